// Solids as lines, for drawing.
#include "solids.h"

enum { RING_POINTS = 24 };

typedef struct tracer {
    void (*line)(void *context, vec from, vec to);
    void *context;
} tracer;

static void trace_ring(tracer out, vec center, vec u, vec v) {
    vec last = plus(center, u);
    for (int i = 1; i <= RING_POINTS; i++) {
        vec next = moved(moved(center, u, cos(TURN * i / RING_POINTS)), v, sin(TURN * i / RING_POINTS));
        out.line(out.context, last, next);
        last = next;
    }
}

static void trace_round(const solid *shape, tracer out) {
    vec first = shape->points[0], last = shape->points[shape->count - 1];
    vec up = shape->count > 1 ? unit(minus(last, first)) : IN_PLACE.y, side = any_perpendicular(up);
    vec axes[3] = {scaled(side, shape->radius), scaled(up, shape->radius), scaled(cross(side, up), shape->radius)};
    for (int i = 0; i < shape->axis_count; i++)
        axes[shape->axis_count == 2 ? 2 * i : i] = shape->points[shape->count + i];
    for (int i = 0; i < shape->count; i++)
        for (int j = 0; j < (shape->axis_count == 2 ? 1 : 3); j++)
            trace_ring(out, shape->points[i], axes[j], axes[(j + 2) % 3]);
    const vec spokes[] = {axes[0], axes[2], opposite(axes[0]), opposite(axes[2])};
    for (size_t i = 0; shape->count > 1 && i < DIO_COUNT(spokes); i++)
        out.line(out.context, plus(first, spokes[i]), plus(last, spokes[i]));
}

void trace_solid(const solid *shape, void (*line)(void *context, vec from, vec to), void *context) {
    if (!shape->faces) {
        trace_round(shape, (tracer){line, context});
        return;
    }
    for (const uint8_t *face = shape->faces; *face; face += *face + 1)
        for (int i = 0; i < *face; i++) {
            uint8_t from = face[i + 1], to = face[(i + 1) % *face + 1];
            // The face beside it has the same edge the other way round.
            if (from < to || shape->count == 3)
                line(context, shape->points[from], shape->points[to]);
        }
}
