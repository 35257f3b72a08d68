# Shows the title of the exhibit that it is in.
position: [0, 0.62, 0.41]
model: {mesh: {box: [0.74, 0.22, 0.02]}, material: {color: "#2a2024"}}
children:
  words: {position: [0, 0, 0.015], text: {value: "{exhibit.title}", size: 0.115, color: "#ffdf9e", shadow: [0, 0]}}
