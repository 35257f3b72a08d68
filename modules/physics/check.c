// The faults of bodies, regions and joints that their declarations alone cannot tell.
#include "check.h"
#include "regions.h"
#include "rules.h"
#include "shaping.h"

#include <diorama/events.h>

#include <stdlib.h>

typedef struct inspection {
    physics *self;
    const dio_subject *subject;
    dio_diagnostics *diagnostics;
    dio_arena arena;
    unsigned dimensions; // that its body speaks for
} inspection;

static const char *path_to(inspection *check, int which, const char *field) {
    return dio_arena_format(&check->arena, "%s.%s", check->self->watched[which]->name, field);
}

// As far as the entity's own transform tells. A scale of zero is how things appear and vanish.
static const char *find_placing_fault(inspection *check, const splitting *work) {
    const dio_transform *transform = dio_subject_value(check->subject, check->self->transform);
    dio_matrix matrix = dio_transform_matrix(transform ? transform : check->self->transform->value.defaults);
    affine placement = placement_in(work->deep, &matrix);
    double thickness = 0;
    for (uint32_t i = 0; i < work->forms.count; i++) {
        form placed = form_to_place(&work->forms.items[i], &check->arena);
        place_form(&work->forms.items[i], &placement, &placed);
        const char *fault = placement_fault(bounds_of_form(&placed));
        if (fault)
            return fault;
        thickness = greater(thickness, thickness_of_form(&placed));
    }
    return work->forms.count && thickness < THINNEST && volume_scale(&placement) != 0 ? "is too thin at this scale"
                                                                                      : NULL;
}

static bool lacks_own_model(const inspection *check, const dio_shape *shape) {
    const dio_field *mesh = dio_type_field(check->self->shape_type, "mesh");
    return shape->form == DIO_MESH && dio_value_equal(mesh->type, shape->mesh, mesh->defaults) &&
           !dio_subject_value(check->subject, dio_schema_component(dio_game_schema(check->self->game), "std.model"));
}

static const char *find_shape_fault(inspection *check, dio_body_kind kind, shaping shapes) {
    if (dimensions_of(shapes) == (IN_2D | IN_3D))
        return "is partly in 2D and partly in 3D; " SHAPES_IN_3D;
    if (lacks_own_model(check, shapes.shape))
        return NO_OWN_MODEL;
    // Only a mesh that stands for its hull can be unfit.
    bool filled = kind == DIO_DYNAMIC_BODY || kind == DIO_TRIGGER_REGION;
    splitting work = {.deep = dimensions_of(shapes) != IN_2D,
                      .meshes.models = filled ? dio_find_service(check->self->game, "models") : NULL,
                      .arena = &check->arena};
    const char *fault = split_shapes(&work, shapes);
    fault = fault ? fault : find_placing_fault(check, &work);
    free(work.forms.items);
    return fault;
}

static void check_shapes(inspection *check, dio_body_kind kind, shaping shapes) {
    const char *name = check->self->watched[kind]->name, *fault = find_shape_fault(check, kind, shapes);
    bool has_parts = dio_list_count(shapes.parts);
    if (fault)
        dio_subject_report(check->subject, path_to(check, (int)kind, has_parts ? "parts" : "shape"), check->diagnostics,
                           DIO_OUT_OF_RANGE, "the shape %s", fault);
    // A static or a kinematic body may get its outlines from code, as from a tilemap.
    if (!shapes.shape->form && !has_parts && (kind == DIO_DYNAMIC_BODY || kind == DIO_TRIGGER_REGION))
        dio_subject_report(check->subject, name, check->diagnostics, DIO_LIKELY_SLIP,
                           "the %s has no shape, so it meets nothing", name);
}

static void check_numbers(inspection *check, int which) {
    const dio_component *component = check->self->watched[which];
    const void *value = dio_subject_value(check->subject, component);
    const char *field = value ? unsound_field(&component->value, value) : NULL;
    if (field)
        dio_subject_report(check->subject, component->name, check->diagnostics, DIO_OUT_OF_RANGE,
                           "'%s' is out of the range that physics can work with", field);
}

static void check_collider(inspection *check, dio_body_kind kind, const void *value) {
    const char *name = check->self->watched[kind]->name;
    collider given = collider_of(kind, value);
    shaping shapes = shaping_of(kind, value);
    if (!dio_subject_is_partial(check->subject))
        check_shapes(check, kind, shapes);
    check->dimensions |= kind == DIO_TRIGGER_REGION ? 0 : dimensions_of(shapes);
    uint64_t bits;
    if (!read_layers(check->self, given.layers, &bits) || !read_mask(check->self, given.mask, &bits))
        dio_subject_report(check->subject, name, check->diagnostics, DIO_OVER_LIMIT,
                           "this takes the game past the limit of %d layers", MOST_LAYERS);
    const moving_body *moving = kind <= DIO_KINEMATIC_BODY ? value : NULL;
    if (moving && dimensions_of(shapes) == IN_2D && (moving->spin.x != 0 || moving->spin.y != 0))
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
        bool has_axis = each->type == SLIDER || (each->type == HINGE && check->dimensions == IN_3D);
        if (has_axis && is_zero(confined(check->dimensions != IN_2D, each->axis)))
            dio_subject_report(check->subject, path, check->diagnostics, DIO_OUT_OF_RANGE, "the %s's axis is zero",
                               each->type == SLIDER ? "slider" : "hinge");
    }
}

typedef struct census {
    const physics *self;
    dio_diagnostics *diagnostics;
    uint32_t counts[2]; // of the bodies and regions in 2D, and in 3D
    bool blaming;
} census;

// The first of the fewer kind is the likeliest to be the slip.
static void count_dimensions(void *context, const dio_subject *subject) {
    census *all = context;
    for (dio_body_kind kind = DIO_DYNAMIC_BODY; kind <= DIO_TRIGGER_REGION; kind++) {
        const dio_component *component = all->self->watched[kind];
        const void *value = dio_subject_value(subject, component);
        unsigned stated = value ? dimensions_of(shaping_of(kind, value)) : 0;
        bool deep = stated == IN_3D;
        if (stated != IN_2D && !deep)
            continue;
        all->counts[deep] += !all->blaming;
        if (!all->blaming || deep != (all->counts[1] < all->counts[0]))
            continue;
        dio_hint(all->diagnostics,
                 dio_subject_report(subject, component->name, all->diagnostics, DIO_LIKELY_SLIP,
                                    "this shape is in %dD, so it never meets those in %dD beside it", 2 + deep,
                                    3 - deep),
                 SHAPES_IN_3D);
        all->diagnostics = NULL;
        return;
    }
}

static void blame_mix(void *context, const dio_subject *subject) {
    if (((const census *)context)->diagnostics)
        count_dimensions(context, subject);
}

static void check_mix(const physics *self, const dio_subject *subject, dio_diagnostics *diagnostics) {
    census all = {.self = self, .diagnostics = diagnostics};
    dio_subject_visit_tree(subject, count_dimensions, &all);
    all.blaming = true;
    if (all.counts[0] && all.counts[1])
        dio_subject_visit_tree(subject, blame_mix, &all);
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
        check_numbers(&check, (int)kind);
        if (kind == DIO_TRIGGER_REGION) {
            check_region_event(&check, &((const trigger_region *)value)->enter_event, "enter-event");
            check_region_event(&check, &((const trigger_region *)value)->exit_event, "exit-event");
        } else if (first_body) {
            // The body that a character brings is written nowhere.
            const dio_component *written = dio_subject_place(subject, component->name).file ? component : first_body;
            dio_subject_report(subject, written->name, diagnostics, DIO_DUPLICATE,
                               "an entity has one body, and this has both a %s and a %s", first_body->name,
                               component->name);
        } else {
            first_body = component;
        }
    }
    const dio_map *joints = dio_subject_value(subject, self->watched[JOINTS]);
    if (joints)
        check_joints(&check, joints, first_body);
    if (first_body) {
        check_numbers(&check, CHARACTER);
        check_numbers(&check, JOINTS);
    }
    check_mix(self, subject, diagnostics);
    dio_arena_free(&check.arena);
}
