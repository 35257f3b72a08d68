position: [$(x), 1.7, -0.12]
model: {mesh: {primitive: $(primitive), vertices: $(points), flat: yes}, material: {color: $(color)}}
children:
  caption: {position: [0, -0.48, 0], text: {value: $(primitive), size: 0.085}}
