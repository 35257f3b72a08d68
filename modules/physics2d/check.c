// The faults of bodies, regions and joints that their declarations alone cannot tell.
#include "physics.h"

#include <stdlib.h>

typedef struct inspection {
    physics *self;
    const dio_subject *subject;
    dio_diagnostics *diagnostics;
    dio_arena arena;
} inspection;

static const char *path_to(inspection *check, int which, const char *field) {
    return dio_arena_format(&check->arena, "%s.%s", check->self->watched[which]->name, field);
}

static void check_collider(inspection *check, dio_body_kind kind, const void *value) {
    const char *name = check->self->watched[kind]->name;
    collider given = collider_of(kind, value);
    convex_list parts = {0};
    const char *fault = split_shape(&given.shape, cpvzero, &check->arena, &parts);
    free(parts.items);
    bool partial = dio_subject_is_partial(check->subject);
    if (fault && !partial)
        dio_subject_report(check->subject, path_to(check, (int)kind, "shape"), check->diagnostics, DIO_OUT_OF_RANGE,
                           "the shape %s", fault);
    // A static or a kinematic body may get its outlines from code, as from a tilemap.
    if (!given.shape.form && !partial && (kind == DIO_DYNAMIC_BODY || kind == DIO_TRIGGER_REGION))
        dio_subject_report(check->subject, name, check->diagnostics, DIO_LIKELY_SLIP,
                           "the %s has no shape, so it meets nothing", name);
    uint64_t bits;
    if (!read_layers(check->self, given.layers, &bits) || !read_mask(check->self, given.mask, &bits))
        dio_subject_report(check->subject, name, check->diagnostics, DIO_OVER_LIMIT,
                           "this takes the game past the limit of %d layers", MOST_LAYERS);
    const moving_body *moving = kind <= DIO_KINEMATIC_BODY ? value : NULL;
    if (moving && (moving->spin.x != 0 || moving->spin.y != 0))
        dio_hint(check->diagnostics,
                 dio_subject_report(check->subject, path_to(check, (int)kind, "spin"), check->diagnostics,
                                    DIO_LIKELY_SLIP, "a body in 2D only spins about z"),
                 "write it as {z: ...}");
}

// What has a place is read as a file's, whose entity values may name what does not exist yet.
static dio_node placed_at(dio_arena *arena, dio_node node, dio_place place) {
    node.place = place;
    if (node.kind == DIO_NODE_LIST && node.count) {
        dio_node *items = dio_arena_copy(arena, node.items, node.count * sizeof *items);
        for (uint32_t i = 0; i < node.count; i++)
            items[i] = placed_at(arena, items[i], place);
        node.items = items;
    } else if (node.kind == DIO_NODE_MAP && node.count) {
        dio_entry *entries = dio_arena_copy(arena, node.entries, node.count * sizeof *entries);
        for (uint32_t i = 0; i < node.count; i++)
            entries[i].value = placed_at(arena, entries[i].value, place);
        node.entries = entries;
    }
    return node;
}

static void check_region_event(inspection *check, const dio_event_data *event, const char *field) {
    if (!dio_string_length(event->type) || dio_subject_is_partial(check->subject))
        return;
    bool to_other;
    const char *path = path_to(check, DIO_TRIGGER_REGION, field);
    dio_node data = placed_at(&check->arena, region_event_data(check->self, event, &check->arena, &to_other),
                              dio_subject_place(check->subject, path));
    dio_diagnostics faults = {0};
    dio_check_event(check->self->game, &(dio_event_desc){dio_string_text(event->type), &data, .bounded = true},
                    &faults);
    for (uint32_t i = 0; i < faults.list.count; i++) {
        const dio_diagnostic *fault = faults.list.items[i];
        dio_diagnostic *placed =
            dio_subject_report(check->subject, path, check->diagnostics, fault->code, "%s", fault->remark.message);
        if (fault->hint)
            dio_hint(check->diagnostics, placed, "%s", fault->hint);
    }
    dio_diagnostics_free(&faults);
}

static void check_joints(inspection *check, const dio_map *all, bool has_body) {
    const char *name = check->self->watched[JOINTS]->name;
    if (dio_subject_is_partial(check->subject))
        return;
    if (!has_body)
        dio_subject_report(check->subject, name, check->diagnostics, DIO_MISSING_KEY,
                           "joints need a body on the same entity");
    for (uint32_t i = 0; i < dio_map_count(*all); i++) {
        const joint *each = dio_map_value(*all, i);
        const char *path = path_to(check, JOINTS, dio_map_key(*all, i));
        if (each->limits.known && (each->type != HINGE || each->limits.least > each->limits.most))
            dio_subject_report(check->subject, path, check->diagnostics, DIO_OUT_OF_RANGE,
                               "only a hinge has limits, and the least comes first");
        if (each->type == SLIDER && cpveql(flat(each->axis), cpvzero))
            dio_subject_report(check->subject, path, check->diagnostics, DIO_OUT_OF_RANGE, "the slider's axis is zero");
    }
}

void check_subject(void *state, const dio_subject *subject, dio_diagnostics *diagnostics) {
    physics *self = state;
    inspection check = {.self = self, .subject = subject, .diagnostics = diagnostics};
    const dio_component *first_body = NULL;
    for (dio_body_kind kind = DIO_DYNAMIC_BODY; kind <= DIO_TRIGGER_REGION; kind++) {
        const dio_component *component = self->watched[kind];
        const void *value = dio_subject_value(subject, component);
        if (!value)
            continue;
        check_collider(&check, kind, value);
        if (kind == DIO_TRIGGER_REGION) {
            check_region_event(&check, &((const trigger_region *)value)->enter_event, "enter-event");
            check_region_event(&check, &((const trigger_region *)value)->exit_event, "exit-event");
        } else if (first_body) {
            dio_subject_report(subject, component->name, diagnostics, DIO_DUPLICATE,
                               "an entity has one body, and this has both a %s and a %s", first_body->name,
                               component->name);
        } else {
            first_body = component;
        }
    }
    const dio_map *joints = dio_subject_value(subject, self->watched[JOINTS]);
    if (joints)
        check_joints(&check, joints, first_body);
    dio_arena_free(&check.arena);
}
