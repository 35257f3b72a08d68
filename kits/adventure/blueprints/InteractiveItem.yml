comment: A GraphicItem that can be clicked, in its sprite or in the mask or the shape of `pickable`.
import: GraphicItem
interactive:
pickable:
responses: []
