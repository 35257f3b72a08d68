comment: A part of the backdrop that covers whoever stands higher in the room than its position.
import: Thing
walk-behind:
children:
  cutout: {sprite: {color: "#00000000"}, drawing: {}, pickable: {enabled: no}}
