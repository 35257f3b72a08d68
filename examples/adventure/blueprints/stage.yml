comment: A room whose backdrop fills the view. A point in its picture at [x, y] pixels is at [x, 720 - y] / 100.
import: Room
+sprite: {color: "#ffffff", pivot: [0, 0], size: [12.8, 7.2]}
