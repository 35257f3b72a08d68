comment: A WalkableArea that carries those who stand on it.
import: WalkableArea
+walkable-area: {priority: 1}
platform:
y-sort:
