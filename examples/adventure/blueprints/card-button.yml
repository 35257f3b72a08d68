import: BarButton
+text: {size: 24}
widget: {size: [240, 54]}
