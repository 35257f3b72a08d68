import: BarButton
widget: {size: [54, 54]}
+panel: {padding: 3}
button: {send: {type: item-chosen, item: $(key)}}
children:
  picture: {icon: {size: [48, 48]}}
