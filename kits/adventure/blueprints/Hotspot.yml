comment: A part of the backdrop that can be clicked, in the shape of `pickable`.
import: InteractiveItem
-sprite:
+pickable: {shape: {box: [1, 1]}, layer: -50}
