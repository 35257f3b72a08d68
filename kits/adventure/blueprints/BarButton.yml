comment: How the Interface's buttons look.
button:
text: {size: 19, bold: yes}
panel: {color: "#262a44e6", padding: [14, 8], radius: 12, border: 2}
