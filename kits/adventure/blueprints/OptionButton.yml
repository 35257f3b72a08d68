import: BarButton
text: {size: 21, align: left}
+panel: {padding: [16, 5], border: 0}
button: {send: {type: option-chosen, number: $(key)}}
