// The bodies as a cache of their components. One whose values make no sense is logged once, and left out of play
// until they do, so that nothing unsound ever reaches a solver.
#include "bodies.h"
#include "placing.h"
#include "rules.h"
#include "shaping.h"

#include <diorama/properties.h>

#include <stdlib.h>
#include <string.h>

body *mark_stale(physics *self, dio_entity entity, bool region) {
    dio_slot *slot = dio_table_insert(&self->by_entity[region], entity);
    if (!slot->pointer) {
        body *made = slot->pointer = dio_allocate(sizeof *made);
        *made = (body){.entity = entity, .kind = region ? DIO_TRIGGER_REGION : DIO_STATIC_BODY, .index = UINT32_MAX};
        DIO_PUSH(&self->bodies, made);
    }
    body *marked = slot->pointer;
    marked->stale = self->any_stale = true;
    return marked;
}

const moving_body *moving_of(const physics *self, const body *of) {
    return dio_get(self->world, of->entity, self->watched[of->kind]);
}

moving_body *edit_moving(physics *self, const body *of) {
    return dio_edit(self->world, of->entity, self->watched[of->kind]);
}

void store_velocity(physics *self, const body *of, vec velocity) {
    dio_vec3 *stored = &edit_moving(self, of)->velocity, given = narrow(at_most(velocity, FASTEST));
    *stored = (dio_vec3){given.x, given.y, of->deep ? given.z : stored->z};
}

void store_spin(physics *self, const body *of, vec turns) {
    dio_vec3 *stored = &edit_moving(self, of)->spin, given = narrow(at_most(turns, FASTEST));
    *stored = of->deep ? given : (dio_vec3){stored->x, stored->y, given.z};
}

static void free_body(physics *self, body *gone) {
    withdraw_body(self, gone);
    dio_table_remove(&self->by_entity[gone->kind == DIO_TRIGGER_REGION], gone->entity);
    dio_value_release(self->shape_type, &gone->shape);
    dio_value_release(self->parts_type, &gone->parts);
    dio_arena_free(&gone->points);
    dio_arena_free(&gone->supplied_points);
    free(gone->pieces.items);
    free(gone->supplied.items);
    free(gone->touches.items);
    free(gone);
}

void free_bodies(physics *self) {
    for (uint32_t i = 0; i < self->bodies.count; i++)
        free_body(self, self->bodies.items[i]);
    free(self->bodies.items);
    for (size_t i = 0; i < DIO_COUNT(self->by_entity); i++)
        dio_table_free(&self->by_entity[i]);
}

static void blame(physics *self, body *of, const char *subject, const char *fault) {
    if (!of->blamed)
        dio_log(self->game, DIO_LOG_ERROR, "the %s of '%s' is left out of physics: its %s %s",
                self->watched[of->kind]->name, dio_entity_id(self->game, of->entity, &self->scratch), subject, fault);
    of->blamed = true;
}

static bool check_numbers(physics *self, body *of, int which) {
    const void *value = dio_get(self->world, of->entity, self->watched[which]);
    const char *field = value ? unsound_field(&self->watched[which]->value, value) : NULL;
    if (field)
        blame(self, of, field, "is out of range, or not a number");
    return !field;
}

// An entity that has several bodies, which only code can bring about, is the first of them.
static const void *find_component(const physics *self, body *of) {
    if (of->kind == DIO_TRIGGER_REGION)
        return dio_get(self->world, of->entity, self->watched[of->kind]);
    for (of->kind = DIO_DYNAMIC_BODY;; of->kind++) {
        const void *value = dio_get(self->world, of->entity, self->watched[of->kind]);
        if (value || of->kind == DIO_STATIC_BODY)
            return value;
    }
}

static void read_dimensions(const physics *self, body *of) {
    const void *value = find_component(self, of);
    unsigned stated = value ? dimensions_of(shaping_of(of->kind, value)) | (of->supplied.count ? IN_2D : 0) : 0;
    of->must_split |= stated != of->stated;
    of->stated = stated;
}

static bool read_body(physics *self, body *of) {
    const void *value = find_component(self, of);
    of->present = value;
    if (!value || !check_numbers(self, of, (int)of->kind) ||
        (of->kind != DIO_TRIGGER_REGION && !(check_numbers(self, of, CHARACTER) && check_numbers(self, of, JOINTS))))
        return false;
    collider given = collider_of(of->kind, value);
    of->friction = given.friction;
    of->bounce = given.bounce;
    of->is_character = of->kind == DIO_KINEMATIC_BODY && dio_get(self->world, of->entity, self->watched[CHARACTER]);
    shape_body(self, of, shaping_of(of->kind, value));
    of->one_way = of->kind == DIO_STATIC_BODY      ? ((const static_body *)value)->one_way
                  : of->kind == DIO_KINEMATIC_BODY ? ((const kinematic_body *)value)->one_way
                                                   : false;
    of->time_scale = 0;
    of->asleep = false;
    of->inverse_mass = 0;
    of->flat = (cpBody){.transform = cpTransformIdentity};
    of->motion = IN_PLACE;
    of->velocity = of->spin = of->travel = of->journey = NO_VEC;
    of->last_contacts = (dio_list){0};
    bool named = read_layers(self, given.layers, &of->layers) && read_mask(self, given.mask, &of->mask);
    if (!named)
        blame(self, of, "layers", "would take the game past the limit of 64");
    if (of->shape_fault)
        blame(self, of, "shape", of->shape_fault);
    return named && !of->shape_fault;
}

static void place_body(physics *self, body *of) {
    affine placement = placement_in(of->deep, dio_world_matrix(self->world, of->entity));
    if (of->active && memcmp(&placement, &of->placement, sizeof placement) == 0)
        return;
    const char *fault = enter_body(self, of, placement);
    // A scale of zero is how things appear and vanish, and no fault.
    if (fault && volume_scale(&placement) != 0)
        blame(self, of, "shape", fault);
    of->blamed &= fault != NULL;
}

static int compare_bodies(const void *one, const void *other) {
    const body *first = *(body *const *)one, *second = *(body *const *)other;
    if (first->rank != second->rank)
        return first->rank < second->rank ? -1 : 1;
    return (int)first->kind - (int)second->kind;
}

void sort_bodies(physics *self) {
    bool sorted = true;
    body **bodies = self->bodies.items;
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        bodies[i]->rank = dio_entity_rank(self->game, bodies[i]->entity);
        sorted = sorted && (!i || compare_bodies(&bodies[i - 1], &bodies[i]) <= 0);
    }
    if (!sorted)
        qsort(bodies, self->bodies.count, sizeof *bodies, compare_bodies);
    for (uint32_t i = 0; i < self->bodies.count; i++)
        bodies[i]->index = i;
}

void ignore_changes(physics *self) {
    dio_change change;
    for (int i = 0; i < WATCHED_COUNT; i++)
        while (dio_observer_next(self->changes[i], &change))
            continue;
}

// Returns whether the body is still wanted. Outlines wait for a body that comes later.
static bool refresh_body(physics *self, body *of) {
    of->stale = false;
    of->sound = read_body(self, of);
    if (of->sound)
        place_body(self, of);
    else
        withdraw_body(self, of);
    return of->present || (of->supplied.count && dio_alive(self->world, of->entity));
}

body *refresh_one_body(physics *self, dio_entity entity) {
    body *of = mark_stale(self, entity, false);
    unsigned before = of->stated;
    read_dimensions(self, of);
    if (of->stated)
        set_dimension(self, of, of->stated == IN_3D);
    // A new capsule must learn from the others which it is in.
    if (!of->stated && (before || !of->present))
        refresh_bodies(self);
    else
        refresh_body(self, of);
    return of;
}

void refresh_bodies(physics *self) {
    dio_change change;
    for (int i = 0; i < WATCHED_COUNT; i++)
        while (dio_observer_next(self->changes[i], &change))
            mark_stale(self, change.entity, i == DIO_TRIGGER_REGION);
    watch_meshes(self);
    if (!self->bodies.count)
        return;
    uint64_t version = dio_transform_version(self->world);
    bool displaced = version != self->transform_version, renumbered = false;
    if (!displaced && !self->any_stale)
        return;
    for (uint32_t i = 0; self->any_stale && i < self->bodies.count; i++)
        if (self->bodies.items[i]->stale)
            read_dimensions(self, self->bodies.items[i]);
    // Where there are both, a capsule may have moved to another scene.
    if (self->any_stale || self->stated == (IN_2D | IN_3D))
        choose_dimensions(self);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        body *each = self->bodies.items[i];
        if (each->stale || !each->present) {
            if (!refresh_body(self, each)) {
                free_body(self, each);
                continue;
            }
        } else if (displaced && each->sound) {
            place_body(self, each);
        }
        renumbered |= each->index != kept;
        self->bodies.items[kept++] = each;
    }
    self->bodies.count = kept;
    self->transform_version = version;
    self->any_stale = false;
    if (renumbered)
        sort_bodies(self);
}
