comment: An Area on which characters walk.
import: Area
walkable-area: {shape: {box: [1, 1]}}
