// From the shapes that a body is given to its pieces, and to whether it is in 2D or in 3D.
#include "shaping.h"
#include "placing.h"

#include <diorama/properties.h>
#include <diorama/saves.h>
#include <diorama/scenes.h>

#include <stdlib.h>

shaping shaping_of(dio_body_kind kind, const void *value) {
    const trigger_region *region = value;
    const static_body *still = value;
    const moving_body *moving = value;
    if (kind == DIO_TRIGGER_REGION)
        return (shaping){&region->shape, region->offset, region->parts};
    if (kind == DIO_STATIC_BODY)
        return (shaping){&still->collider.shape, still->collider.offset, still->parts};
    return (shaping){&moving->collider.shape, moving->collider.offset,
                     kind == DIO_DYNAMIC_BODY ? ((const dynamic_body *)value)->parts
                                              : ((const kinematic_body *)value)->parts};
}

unsigned dimensions_of(shaping shapes) {
    const dio_body_part *parts = dio_list_items(shapes.parts);
    unsigned stated = dimensions_of_shape(shapes.shape);
    for (uint32_t i = 0; i < dio_list_count(shapes.parts); i++)
        stated |= dimensions_of_shape(&parts[i].shape);
    return stated;
}

const char *split_shapes(splitting *work, shaping shapes) {
    const dio_body_part *parts = dio_list_items(shapes.parts);
    affine placement = shifting(confined(work->deep, shapes.offset));
    const char *fault = split_shape(work, shapes.shape, &placement);
    for (uint32_t i = 0; !fault && i < dio_list_count(shapes.parts); i++) {
        affine turned = rotation_by_angles(narrow(confined_turn(work->deep, parts[i].rotation)));
        placement =
            (affine){scaled(turned.x, parts[i].scale.x), scaled(turned.y, parts[i].scale.y),
                     scaled(turned.z, work->deep ? parts[i].scale.z : 1), confined(work->deep, parts[i].offset)};
        fault = split_shape(work, &parts[i].shape, &placement);
    }
    return fault;
}

static void split_body(physics *self, body *of, shaping shapes) {
    splitting work = {.deep = of->deep,
                      .meshes = {dio_find_service(self->game, "models"), of->entity, .hollow = of->hollow},
                      .arena = &of->points};
    dio_arena_free(&of->points);
    of->shape_fault = of->stated == (IN_2D | IN_3D) ? "is partly in 2D and partly in 3D" : split_shapes(&work, shapes);
    of->has_meshes = work.meshes.used;
    of->pieces.count = 0;
    for (uint32_t i = 0; i < work.forms.count; i++)
        DIO_PUSH(&of->pieces, (piece){.local = work.forms.items[i]});
    for (uint32_t i = 0; i < of->supplied.count; i++)
        DIO_PUSH(&of->pieces, of->supplied.items[i]);
    for (piece *part = of->pieces.items; part && part < of->pieces.items + of->pieces.count; part++) {
        part->body = of;
        part->placed = form_to_place(&part->local, &of->points);
    }
    free(work.forms.items);
}

void shape_body(physics *self, body *of, shaping shapes) {
    bool hollow = of->kind == DIO_STATIC_BODY || (of->kind == DIO_KINEMATIC_BODY && !of->is_character);
    if (!of->must_split && hollow == of->hollow && dio_value_equal(self->shape_type, &of->shape, shapes.shape) &&
        is_zero(minus(widen(of->offset), widen(shapes.offset))) &&
        dio_value_equal(self->parts_type, &of->parts, &shapes.parts))
        return;
    withdraw_body(self, of);
    dio_value_assign(self->shape_type, &of->shape, shapes.shape);
    dio_value_assign(self->parts_type, &of->parts, &shapes.parts);
    of->offset = shapes.offset;
    of->hollow = hollow;
    of->must_split = false;
    split_body(self, of, shapes);
    if (of->has_meshes && !self->model_changes)
        self->model_changes =
            dio_observer_create(self->world, dio_schema_component(dio_game_schema(self->game), "std.model"),
                                DIO_ADDED | DIO_REMOVED | DIO_CHANGED);
}

static void doubt_meshes(physics *self, body *of) {
    if (of && of->has_meshes)
        of->must_split = of->stale = self->any_stale = true;
}

void watch_meshes(physics *self) {
    dio_change change;
    while (self->model_changes && dio_observer_next(self->model_changes, &change)) {
        doubt_meshes(self, find_body(self, change.entity, false));
        doubt_meshes(self, find_body(self, change.entity, true));
    }
    uint64_t reloads = dio_reload_count(self->game);
    for (uint32_t i = 0; reloads != self->reload_count && i < self->bodies.count; i++)
        doubt_meshes(self, self->bodies.items[i]);
    self->reload_count = reloads;
}

void set_dimension(physics *self, body *of, bool deep) {
    if (of->deep == deep)
        return;
    withdraw_body(self, of);
    of->deep = deep;
    of->must_split = of->stale = true;
}

// The first body of a scene in each dimension.
typedef struct scene_bodies {
    const body *flat, *deep;
} scene_bodies;

static scene_bodies *bodies_beside(physics *self, dio_table *scenes, const body *of) {
    dio_slot *slot = dio_table_insert(scenes, dio_scene_of(self->game, of->entity));
    if (!slot->pointer)
        slot->pointer = dio_arena_allocate(&self->scratch, sizeof(scene_bodies));
    return slot->pointer;
}

static void warn_of_mix(physics *self, const scene_bodies *scene) {
    dio_slot *warned = dio_table_insert(&self->mixed_scenes, dio_scene_of(self->game, scene->flat->entity));
    if (!warned->number)
        dio_log(self->game, DIO_LOG_WARN,
                "'%s' has a shape in 2D and '%s' one in 3D, so they pass through each other; " SHAPES_IN_3D,
                dio_entity_id(self->game, scene->flat->entity, &self->scratch),
                dio_entity_id(self->game, scene->deep->entity, &self->scratch));
    warned->number = true;
}

static void survey_scenes(physics *self, dio_table *scenes) {
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        const body *each = self->bodies.items[i];
        if (each->stated != IN_2D && each->stated != IN_3D)
            continue;
        scene_bodies *scene = bodies_beside(self, scenes, each);
        const body **first = each->stated == IN_2D ? &scene->flat : &scene->deep;
        if (*first)
            continue;
        *first = each;
        if (scene->flat && scene->deep)
            warn_of_mix(self, scene);
    }
}

void choose_dimensions(physics *self) {
    self->stated = 0;
    for (uint32_t i = 0; i < self->bodies.count; i++)
        self->stated |= self->bodies.items[i]->stated;
    bool both = self->stated == (IN_2D | IN_3D);
    dio_arena mark = self->scratch;
    dio_table scenes = {0};
    if (both)
        survey_scenes(self, &scenes);
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        body *each = self->bodies.items[i];
        const scene_bodies *scene = both && !each->stated ? bodies_beside(self, &scenes, each) : NULL;
        set_dimension(self, each,
                      scene ? scene->deep || !scene->flat : (each->stated ? each->stated : self->stated) == IN_3D);
    }
    dio_table_free(&scenes);
    dio_arena_rewind(&self->scratch, mark);
}
