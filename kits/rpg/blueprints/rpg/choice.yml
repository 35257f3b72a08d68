ui::Choice:
text: {size: 20}
panel: {color: "#4a3f60", radius: 10, padding: [16, 7], border: 0}
button: {do: [call: rpg/screens.lua#choose]}
