comment: A Thing that is seen. The library `draw` draws upon its sprite.
import: Thing
sprite: {pivot: [0.5, 0]}
drawing:
