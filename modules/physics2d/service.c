// The service "physics": queries, impulses, and outlines in and out.
#include "physics.h"

#include <diorama/properties.h>

#include <stdlib.h>

// A probe as convex parts in the world.
typedef struct search {
    const dio_probe *probe;
    convex_list parts;
    dio_arena points;
    cpBB bounds;
    uint64_t mask;
} search;

static bool refuse(dio_diagnostics *diagnostics, const char *subject, const char *fault) {
    dio_report(diagnostics, DIO_OUT_OF_RANGE, DIO_NOWHERE, "the %s %s", subject, fault);
    return false;
}

static bool check_point(dio_vec3 point, const char *name, dio_diagnostics *diagnostics) {
    cpVect place = flat(point);
    const char *fault = placement_fault(&(convex){&place, 1, 0});
    return !fault || refuse(diagnostics, name, fault);
}

static bool begin_search(physics *self, const dio_probe *probe, search *made, dio_diagnostics *diagnostics) {
    refresh_bodies(self);
    self->hits.count = 0;
    *made = (search){.probe = probe};
    if (!read_mask_names(self, probe->mask, probe->mask_count, &made->mask))
        return refuse(diagnostics, "mask", "would take the game past the limit of 64 layers");
    const char *fault = probe->shape ? split_shape(probe->shape, cpvzero, &made->points, &made->parts) : NULL;
    if (!made->parts.count)
        DIO_PUSH(&made->parts, (convex){dio_arena_allocate(&made->points, sizeof(cpVect)), 1, 0});
    for (uint32_t i = 0; !fault && i < made->parts.count; i++) {
        convex local = made->parts.items[i], *placed = &made->parts.items[i];
        placed->points = dio_arena_allocate(&made->points, MOST_CORNERS * sizeof(cpVect));
        place_convex(&local, cpTransformRigid(flat(probe->position), probe->rotation.z * TURN), placed);
        fault = placement_fault(placed);
        made->bounds = i ? cpBBMerge(made->bounds, bounds_of(placed)) : bounds_of(placed);
    }
    return !fault || refuse(diagnostics, probe->shape ? "shape" : "point", fault);
}

static void end_search(physics *self, search *done, dio_hits *hits) {
    free(done->parts.items);
    dio_arena_free(&done->points);
    *hits = (dio_hits){self->hits.items, self->hits.count};
}

static bool is_wanted(const search *query, const body *other) {
    for (uint32_t i = 0; i < query->probe->ignored_count; i++)
        if (query->probe->ignored[i] == other->entity)
            return false;
    return other->kind == DIO_TRIGGER_REGION ? query->probe->regions : query->mask & other->layers;
}

// An entity's pieces are found one after another, and the nearest or deepest stands for them all.
static void add_hit(physics *self, dio_entity entity, separation at, double distance) {
    dio_hit hit = {entity, deep(at.point), deep(at.normal), (float)distance + 0.0F};
    dio_hit *last = self->hits.count ? &self->hits.items[self->hits.count - 1] : NULL;
    if (!last || last->entity != entity)
        DIO_PUSH(&self->hits, hit);
    else if (hit.distance < last->distance)
        *last = hit;
}

static bool overlap(void *state, const dio_probe *probe, dio_hits *hits, dio_diagnostics *diagnostics) {
    physics *self = state;
    search query;
    bool sound = begin_search(self, probe, &query, diagnostics);
    if (sound)
        find_pieces(self, query.bounds);
    for (uint32_t i = 0; sound && i < self->nearby.count; i++) {
        const piece *other = self->nearby.items[i];
        for (uint32_t j = 0; j < query.parts.count && is_wanted(&query, other->body); j++) {
            separation at = measure(&query.parts.items[j], cpvzero, &other->placed);
            if (at.gap <= 0)
                add_hit(self, other->body->entity, at, at.gap);
        }
    }
    end_search(self, &query, hits);
    return sound;
}

// By insertion, which keeps hits at the same distance in the order of their ranks.
static void sort_hits(physics *self) {
    dio_hit *hits = self->hits.items;
    for (uint32_t i = 1; i < self->hits.count; i++)
        for (uint32_t j = i; j && hits[j].distance < hits[j - 1].distance; j--) {
            dio_hit later = hits[j - 1];
            hits[j - 1] = hits[j];
            hits[j] = later;
        }
}

// A ray that starts inside a body would meet the cuts between its pieces. One that comes out and back in counts.
static bool comes_from_inside(const physics *self, const piece *met, separation at) {
    cpVect before = cpvadd(at.point, cpvmult(at.normal, ALLOWED_DEPTH / 10));
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        const piece *other = self->nearby.items[i];
        if (other->body == met->body && other != met && cpBBContainsVect(other->bounds, before) &&
            measure_point(before, &other->placed).gap < 0)
            return true;
    }
    return false;
}

static void cast_part(physics *self, const search *query, const convex *part, cpVect travel, const piece *other) {
    bool ray = part->count == 1 && part->radius == 0;
    impact hit;
    if (!is_wanted(query, other->body) || !sweep(part, cpvzero, travel, &other->placed, 0, 0, &hit) ||
        (ray && (hit.first_gap < 0 || comes_from_inside(self, other, hit.at))) ||
        (is_one_way(other) && (hit.first_gap < 0 || !is_from_above(other, hit.at.normal))))
        return;
    add_hit(self, other->body->entity, hit.at, hit.fraction * cpvlength(travel));
}

static bool cast(void *state, const dio_probe *probe, dio_vec3 to, dio_hits *hits, dio_diagnostics *diagnostics) {
    physics *self = state;
    search query;
    bool sound = begin_search(self, probe, &query, diagnostics) && check_point(to, "end", diagnostics);
    cpVect travel = cpvsub(flat(to), flat(probe->position));
    if (sound && probe->shape)
        find_pieces(self, swept_bounds(query.bounds, travel, 0));
    else if (sound)
        find_pieces_along(self, flat(probe->position), flat(to));
    for (uint32_t i = 0; sound && i < self->nearby.count; i++)
        for (uint32_t j = 0; j < query.parts.count; j++)
            cast_part(self, &query, &query.parts.items[j], travel, self->nearby.items[i]);
    sort_hits(self);
    end_search(self, &query, hits);
    return sound;
}

// One that is left out of play takes the impulse without a word, and without effect.
static bool give_impulse(physics *self, dio_entity entity, cpVect impulse, const dio_vec3 *at, double angular,
                         dio_diagnostics *diagnostics) {
    if (!dio_get(self->world, entity, self->watched[DIO_DYNAMIC_BODY])) {
        const char *id = dio_entity_id(self->game, entity, &self->scratch);
        dio_report(diagnostics, DIO_WRONG_KIND, DIO_NOWHERE, "'%s' has no dynamic-body to push", id ? id : "null");
        return false;
    }
    if (!(cpvlength(impulse) + fabs(angular) <= LARGEST_NUMBER))
        return refuse(diagnostics, "impulse", "is out of range, or not a number");
    if (at && !check_point(*at, "point", diagnostics))
        return false;
    const body *of = refresh_one_body(self, entity);
    if (!of->active)
        return true;
    dynamic_body *value = (dynamic_body *)edit_moving(self, of);
    cpVect center;
    double moment = weigh_body(of, &center) * value->moving.mass;
    angular += at ? cpvcross(cpvsub(flat(*at), center), impulse) : 0;
    dio_vec3 *velocity = &value->moving.velocity;
    dio_vec3 changed = deep(cpvclamp(cpvadd(flat(*velocity), cpvmult(impulse, 1.0 / value->moving.mass)), FASTEST));
    *velocity = (dio_vec3){changed.x, changed.y, velocity->z};
    if (!value->fixed_rotation)
        value->moving.spin.z = (float)cpfclamp(value->moving.spin.z + angular / moment / TURN, -FASTEST, FASTEST);
    return true;
}

static bool apply_linear_impulse(void *state, dio_entity entity, dio_vec3 impulse, const dio_vec3 *at,
                                 dio_diagnostics *diagnostics) {
    return give_impulse(state, entity, flat(impulse), at, 0, diagnostics);
}

static bool apply_angular_impulse(void *state, dio_entity entity, dio_vec3 impulse, dio_diagnostics *diagnostics) {
    return give_impulse(state, entity, cpvzero, NULL, impulse.z, diagnostics);
}

static bool set_outlines(void *state, dio_entity entity, const dio_outline *outlines, uint32_t count,
                         dio_diagnostics *diagnostics) {
    physics *self = state;
    dio_arena points = {0};
    convex_list parts = {0};
    piece_array pieces = {0};
    const char *fault = NULL;
    for (uint32_t i = 0; !fault && i < count; i++) {
        fault = split_outline(outlines[i].points, outlines[i].count, cpvzero, &points, &parts);
        for (uint32_t j = pieces.count; j < parts.count; j++)
            DIO_PUSH(&pieces, (piece){.local = parts.items[j], .one_way = outlines[i].one_way});
    }
    free(parts.items);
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
    return !fault || refuse(diagnostics, "outline", fault);
}

static void visit_outlines(void *state, dio_outline_visitor *visit, void *context) {
    physics *self = state;
    refresh_bodies(self);
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        const body *each = self->bodies.items[i];
        for (uint32_t j = 0; each->active && j < each->pieces.count; j++) {
            cpVect room[MOST_CORNERS];
            dio_vec2 points[MOST_CORNERS];
            convex polygon = as_polygon(&each->pieces.items[j].placed, room);
            for (int k = 0; k < polygon.count; k++)
                points[k] = (dio_vec2){(float)polygon.points[k].x, (float)polygon.points[k].y};
            visit(context, each->entity, each->kind,
                  &(dio_outline){points, (uint32_t)polygon.count, is_one_way(&each->pieces.items[j])});
        }
    }
}

dio_physics make_service(physics *self) {
    return (dio_physics){self,         cast,          overlap, apply_linear_impulse, apply_angular_impulse,
                         set_outlines, visit_outlines};
}
