comment: Scenery that covers whoever stands higher in the room than its position, and is covered by the others.
import: GraphicItem
