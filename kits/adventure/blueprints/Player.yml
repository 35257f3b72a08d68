comment: The Character whom the player controls.
import: [Character, Inventory]
player:
resident:
+pickable: {enabled: no}
