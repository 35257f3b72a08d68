# A rectangle in the map, over the tiles that show them.
import: harmful
+trigger-region: {shape: "$(shape)"}
