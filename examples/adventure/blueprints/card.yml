comment: The words and the buttons of the title and the ending.
widget: {offset: [-250, 70], size: [640, 0]}
menu:
column: {align: center, gap: 10}
children:
  heading: {text: {size: 66, bold: yes, color: "#ffc93c", outline: 6, outline-color: "#241f3d", align: center}}
  motto: {text: {size: 23, align: center}, widget: {size: [0, 76]}}
