comment: For a scene to import. What is lower in it covers what is higher, and all covers its own sprite.
import: Thing
y-sort:
sprite: {layer: -100, color: "#00000000"}
