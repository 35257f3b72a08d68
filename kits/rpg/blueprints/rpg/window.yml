comment: Its states are the styles of a document's page.
ui::Window:
visible: yes
menu: {backdrop: "#14101e66"}
widget: {size: [620, 0], layer: 10}
panel: {color: "#2a2338f2", border-color: "#c9a46a", border: 2}
time-aware: {independent: yes}
children:
  head:
    row: {gap: 20, align: start}
    children:
      portrait: {icon: {size: [96, 96]}}
      words:
        widget: {fill: width}
        column: {gap: 6}
        children:
          title: {text: {size: 28, bold: yes, align: start, color: "#ffd98a"}}
          text: {text: {size: 22, align: start}}
  rows: {column: {gap: 6}}
  choices: {column: {gap: 6}}
states:
  letter: {import: ./page, +panel: {color: "#f4ead0", radius: 2}}
  book: {import: ./page, +panel: {color: "#ead9b0", border-color: "#6b3226", border: 10}}
  scroll: {import: ./page, +panel: {color: "#e2c892", radius: 40}, +widget: {size: [460, 0]}}
