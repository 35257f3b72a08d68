// The service "physics": queries, impulses, and outlines in and out.
#include "service.h"
#include "bodies.h"
#include "dynamics.h"
#include "queries.h"
#include "rules.h"

#include <diorama/properties.h>

#include <stdlib.h>

// One that is left out of play takes the impulse without a word, and without effect.
static bool give_impulse(physics *self, dio_entity entity, dio_vec3 linear, const dio_vec3 *at, dio_vec3 angular,
                         dio_diagnostics *diagnostics) {
    if (!dio_get(self->world, entity, self->watched[DIO_DYNAMIC_BODY])) {
        const char *id = dio_entity_id(self->game, entity, &self->scratch);
        dio_report(diagnostics, DIO_WRONG_KIND, DIO_NOWHERE, "'%s' has no dynamic-body to push", id ? id : "null");
        return false;
    }
    body *of = refresh_one_body(self, entity);
    vec impulse = confined(of->deep, linear), torque = confined_turn(of->deep, angular);
    if (!(length_of(impulse) + length_of(torque) <= LARGEST_NUMBER))
        return refuse_argument(diagnostics, "impulse", "is out of range, or not a number");
    if (at && !check_point(confined(of->deep, *at), "point", diagnostics))
        return false;
    if (!of->active)
        return true;
    const dynamic_body *value = (const dynamic_body *)moving_of(self, of);
    weigh_body(of);
    torque = at ? cross(minus(confined(of->deep, *at), of->center), impulse) : torque;
    store_velocity(self, of, moved(confined(of->deep, value->moving.velocity), impulse, 1.0 / value->moving.mass));
    if (!value->fixed_rotation)
        store_spin(
            self, of,
            moved(confined_turn(of->deep, value->moving.spin), spin_from(of, torque), 1 / TURN / value->moving.mass));
    return true;
}

static bool apply_linear_impulse(void *state, dio_entity entity, dio_vec3 impulse, const dio_vec3 *at,
                                 dio_diagnostics *diagnostics) {
    return give_impulse(state, entity, impulse, at, (dio_vec3){0}, diagnostics);
}

static bool apply_angular_impulse(void *state, dio_entity entity, dio_vec3 impulse, dio_diagnostics *diagnostics) {
    return give_impulse(state, entity, (dio_vec3){0}, NULL, impulse, diagnostics);
}

static bool set_outlines(void *state, dio_entity entity, const dio_polygon *outlines, uint32_t count,
                         dio_diagnostics *diagnostics) {
    physics *self = state;
    dio_arena points = {0};
    splitting work = {.arena = &points};
    piece_array pieces = {0};
    const char *fault = NULL;
    for (uint32_t i = 0; !fault && i < count; i++) {
        fault = split_supplied(&work, &outlines[i]);
        for (uint32_t j = pieces.count; j < work.forms.count; j++)
            DIO_PUSH(&pieces, (piece){.local = work.forms.items[j], .one_way = outlines[i].one_way});
    }
    free(work.forms.items);
    if (!fault && dio_alive(self->world, entity)) {
        body *of = mark_stale(self, entity, false);
        dio_arena old_points = of->supplied_points;
        piece_array old_pieces = of->supplied;
        of->supplied_points = points, of->supplied = pieces;
        of->must_split = true;
        points = old_points, pieces = old_pieces;
    }
    dio_arena_free(&points);
    free(pieces.items);
    return !fault || refuse_argument(diagnostics, "outline", fault);
}

static void visit_outlines(void *state, dio_polygon_visitor *visit, void *context) {
    physics *self = state;
    refresh_bodies(self);
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        const body *each = self->bodies.items[i];
        for (uint32_t j = 0; each->active && !each->deep && j < each->pieces.count; j++) {
            cpVect room[MOST_CORNERS];
            dio_vec2 points[MOST_CORNERS];
            convex polygon = as_polygon(&each->pieces.items[j].placed.flat, room);
            for (int k = 0; k < polygon.count; k++)
                points[k] = (dio_vec2){(float)polygon.points[k].x, (float)polygon.points[k].y};
            visit(context, each->entity, each->kind,
                  &(dio_polygon){points, (uint32_t)polygon.count, is_one_way(&each->pieces.items[j])});
        }
    }
}

typedef struct edge_visit {
    dio_edge_visitor *visit;
    void *context;
    const body *of;
} edge_visit;

static void pass_edge(void *context, vec from, vec to) {
    const edge_visit *going = context;
    going->visit(going->context, going->of->entity, going->of->kind, narrow(from), narrow(to));
}

static void visit_edges(void *state, dio_edge_visitor *visit, void *context) {
    physics *self = state;
    refresh_bodies(self);
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        const body *each = self->bodies.items[i];
        for (uint32_t j = 0; each->active && each->deep && j < each->pieces.count; j++)
            trace_solid(&each->pieces.items[j].placed.solid, pass_edge, &(edge_visit){visit, context, each});
    }
}

dio_physics_service make_service(physics *self) {
    return (dio_physics_service){
        self,         cast_probe,     find_overlaps, apply_linear_impulse, apply_angular_impulse,
        set_outlines, visit_outlines, visit_edges};
}
