row: {gap: 8}
children:
  icon: {icon: {size: [40, 40]}}
  label: {widget: {fill: width}, text: {size: 22, align: start}}
