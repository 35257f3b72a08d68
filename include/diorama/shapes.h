// Values of the type `shape` as polygons, in which a curve has 16 sides to the turn.
#pragma once

#include <diorama/physics.h>

DIO_BEGIN_API

// In x and y; a solid is seen from the front. It has no points if there is no shape.
dio_polygon dio_shape_outline(const dio_shape *shape, dio_arena *arena);
// In x and z: a solid or a capsule is seen from above, and any other shape is laid flat, with its y along z. Sets
// `height` to that of the solid, whose middle is the origin, or to zero.
dio_polygon dio_shape_footprint(const dio_shape *shape, float *height, dio_arena *arena);
bool dio_polygon_contains(const dio_polygon *polygon, dio_vec2 point);

DIO_END_API
