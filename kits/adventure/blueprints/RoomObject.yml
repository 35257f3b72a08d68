comment: An InteractiveItem that takes up ground. Paths go round it, and it hears when another touches it.
import: InteractiveItem
collider: &shape {box: [0.6, 0.2]}
kinematic-body: {shape: *shape}
trigger-region: {shape: *shape, enter-event: {type: touched, to: self}, exit-event: {type: parted, to: self}}
path-obstacle: {shape: *shape}
