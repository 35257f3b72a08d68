comment: Another name for GraphicItem.
import: GraphicItem
