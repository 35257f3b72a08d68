import: BarButton
widget: {size: [0, 54]}
button: {send: {type: verb-chosen, verb: $(key)}}
