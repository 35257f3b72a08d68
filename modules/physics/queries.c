#include "queries.h"
#include "bodies.h"
#include "placing.h"
#include "rules.h"
#include "shaping.h"

#include <diorama/scratch.h>

// A probe as convex parts in the world: in 2D, then in 3D. A point and a capsule are in both.
typedef struct search {
    const dio_probe *probe;
    splitting shapes[2];
    vec travel[2];
    dio_arena points;
    dio_scratch space;
    uint64_t mask;
} search;

bool refuse_argument(dio_diagnostics *diagnostics, const char *subject, const char *fault) {
    dio_report(diagnostics, DIO_OUT_OF_RANGE, DIO_NOWHERE, "the %s %s", subject, fault);
    return false;
}

bool check_point(vec point, const char *name, dio_diagnostics *diagnostics) {
    const char *fault = placement_fault((extent){point, point});
    return !fault || refuse_argument(diagnostics, name, fault);
}

static const char *split_probe(physics *self, search *query, bool deep, extent *bounds) {
    const dio_probe *probe = query->probe;
    splitting *work = &query->shapes[deep];
    *work = (splitting){.deep = deep,
                        .meshes.models = dio_find_service(self->game, "models"),
                        .arena = &query->points,
                        .forms = work->forms};
    affine placement = rotation_by_angles(narrow(confined_turn(deep, probe->rotation)));
    placement.origin = confined(deep, probe->position);
    const char *fault = probe->shape ? split_shape(work, probe->shape, &placement) : NULL;
    if (!work->forms.count)
        DIO_PUSH(&work->forms, point_form(deep, placement.origin, &query->points));
    for (uint32_t i = 0; !fault && i < work->forms.count; i++) {
        extent part = bounds_of_form(&work->forms.items[i]);
        fault = placement_fault(part);
        *bounds = i ? joined(*bounds, part) : part;
    }
    return fault;
}

// Leaves in `nearby` all that it may meet.
static bool begin_search(physics *self, const dio_probe *probe, dio_vec3 to, search *made,
                         dio_diagnostics *diagnostics) {
    refresh_bodies(self);
    self->hits.count = self->nearby.count = 0;
    *made = (search){.probe = probe, .mask = mask_of(self, probe->mask, probe->mask_count)};
    made->points = dio_scratch_arena(&made->space);
    for (size_t i = 0; i < DIO_COUNT(made->shapes); i++)
        made->shapes[i].forms = (form_list){self->probe_forms[i].items, 0, self->probe_forms[i].capacity};
    unsigned stated = probe->shape ? dimensions_of_shape(probe->shape) : 0;
    if (stated && self->stated && !(stated & self->stated))
        return refuse_argument(diagnostics, "shape",
                               stated == IN_2D ? "is in 2D, and every body in 3D; " SHAPES_IN_3D
                                               : "is in 3D, and every body in 2D");
    unsigned wanted = stated ? stated : self->stated & IN_3D ? self->stated : IN_2D;
    extent bounds[2] = {0};
    const extent *searched[2] = {0};
    for (int deep = 0; deep < 2; deep++) {
        if (!(wanted & (deep ? IN_3D : IN_2D)))
            continue;
        const char *fault = split_probe(self, made, deep, &bounds[deep]);
        if (fault)
            return refuse_argument(diagnostics, probe->shape ? "shape" : "point", fault);
        if (!check_point(confined(deep, to), "end", diagnostics))
            return false;
        made->travel[deep] = minus(confined(deep, to), confined(deep, probe->position));
        bounds[deep] = swept_bounds(bounds[deep], made->travel[deep], 0);
        searched[deep] = &bounds[deep];
    }
    find_all_pieces(self, searched, probe->shape ? NULL : (const vec[]){widen(probe->position), widen(to)});
    return true;
}

static void end_search(physics *self, search *done, dio_hits *hits) {
    for (size_t i = 0; i < DIO_COUNT(done->shapes); i++)
        self->probe_forms[i] = done->shapes[i].forms;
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
    dio_hit hit = {entity, narrow(at.point), narrow(at.normal), (float)distance + 0.0F};
    dio_hit *last = self->hits.count ? &self->hits.items[self->hits.count - 1] : NULL;
    if (!last || last->entity != entity)
        DIO_PUSH(&self->hits, hit);
    else if (hit.distance < last->distance)
        *last = hit;
}

bool find_overlaps(void *state, const dio_probe *probe, dio_hits *hits, dio_diagnostics *diagnostics) {
    physics *self = state;
    search query;
    bool sound = begin_search(self, probe, probe->position, &query, diagnostics);
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        const piece *other = self->nearby.items[i];
        const form_list *parts = &query.shapes[other->body->deep].forms;
        for (uint32_t j = 0; j < parts->count && is_wanted(&query, other->body); j++) {
            separation at = measure(&parts->items[j], NO_VEC, &other->placed);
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
    vec before = plus(at.point, scaled(at.normal, ALLOWED_DEPTH / 10));
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        const piece *other = self->nearby.items[i];
        if (other->body == met->body && other != met && is_near(other->bounds, before, 0) &&
            measure_point(before, &other->placed).gap < 0)
            return true;
    }
    return false;
}

static void cast_part(physics *self, const search *query, const form *part, const piece *other) {
    bool ray = !query->probe->shape || !query->probe->shape->form;
    vec travel = query->travel[part->deep];
    impact hit;
    if (!is_wanted(query, other->body) || !sweep(part, NO_VEC, travel, &other->placed, 0, 0, &hit) ||
        (ray && (hit.first_gap < 0 || comes_from_inside(self, other, hit.at))) ||
        (is_one_way(other) && (hit.first_gap < 0 || !is_from_above(other, hit.at.normal))))
        return;
    add_hit(self, other->body->entity, hit.at, hit.fraction * length_of(travel));
}

bool cast_probe(void *state, const dio_probe *probe, dio_vec3 to, dio_hits *hits, dio_diagnostics *diagnostics) {
    physics *self = state;
    search query;
    bool sound = begin_search(self, probe, to, &query, diagnostics);
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        const form_list *parts = &query.shapes[self->nearby.items[i]->body->deep].forms;
        for (uint32_t j = 0; j < parts->count; j++)
            cast_part(self, &query, &parts->items[j], self->nearby.items[i]);
    }
    sort_hits(self);
    end_search(self, &query, hits);
    return sound;
}
