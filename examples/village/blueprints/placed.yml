comment: An exemplar at a place, for lists of scenery.
import: $(what)
position: $(at)
rotation: {y: $(turn: 0)}
