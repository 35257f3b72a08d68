comment: An InteractiveItem that stays on the screen, over the room.
import: InteractiveItem
+sprite: {pivot: [0.5, 0.5], layer: 1000}
+drawing: {layer: 1000}
+interactive: {remote: yes, verb: use}
parallax: {factor: [0, 0]}
