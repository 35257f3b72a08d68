comment: A Thing with a shape, which hears when a RoomObject enters or leaves it.
import: Thing
area: &shape {box: [1, 1]}
trigger-region: {shape: *shape, enter-event: {type: entered, to: self}, exit-event: {type: exited, to: self}}
