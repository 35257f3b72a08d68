comment: The words over a speaker's head.
widget: {anchor: entity, layer: 5}
text: {size: 26, bold: yes, align: center, width: 520, outline: 4, line-height: 1.2}
components: [transform]
