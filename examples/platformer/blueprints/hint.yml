text: {value: "$(says)", size: 0.36, bold: yes, outline: 0.06, outline-color: "#2f2450"}
