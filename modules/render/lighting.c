// Finding the lights, and the maps of light and shade.
#include "gathering.h"

#include <diorama/properties.h>
#include <diorama/query.h>

#include <stdlib.h>

// Linear. Where there are lights but none is ambient, what they miss can still be made out.
#define DIM_AMBIENT 0.1F

enum { MOST_PATCH_CORNERS = 256 };

typedef void finder(gathering *self, dio_entity entity, const void *component);

typedef struct finding {
    uint64_t rank;
    dio_entity entity;
} finding;

static int compare_findings(const void *one, const void *other) {
    const finding *first = one, *second = other;
    return (first->rank > second->rank) - (first->rank < second->rank);
}

// In an order that does not change as entities move in storage. Returns whether any has it, visible or not.
static bool find_each(gathering *self, const char *name, finder *found) {
    const dio_component *component = component_if_used(self->world, name);
    if (!component)
        return false;
    finding *all = dio_arena_allocate(&self->kit->scratch, dio_count(self->world, component) * sizeof *all);
    uint32_t count = 0;
    dio_query *query = dio_query_create(self->world, &(dio_term){.component = component}, 1);
    for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++)
            if (dio_is_visible(self->game, batch.entities[i]))
                all[count++] = (finding){dio_entity_rank(self->game, batch.entities[i]), batch.entities[i]};
    dio_query_destroy(query);
    qsort(all, count, sizeof *all, compare_findings);
    for (uint32_t i = 0; i < count; i++)
        found(self, all[i].entity, dio_get(self->world, all[i].entity, component));
    return true;
}

static void add_ambient(gathering *self, const dio_light_source *source, dio_vec3 color) {
    lighting *lights = &self->kit->lights;
    dio_vec3 below =
        source->ground_color.present ? dio_vec3_scale(linear_of(source->ground_color.value), source->intensity) : color;
    if (!self->has_ambient)
        lights->above = lights->below = (dio_vec3){0};
    self->has_ambient = true;
    lights->flat_ambient = lights->above = dio_vec3_add(lights->above, color);
    lights->below = dio_vec3_add(lights->below, below);
}

// Among sprites, a light that nothing aims shines along its x axis.
static dio_vec3 flat_direction(gathering *self, dio_entity entity, const dio_light_source *source, dio_vec3 direction) {
    dio_matrix room;
    if (dio_vec3_length(source->direction) == 0 && !optional_value(self, entity, self->look_at))
        direction = dio_matrix_column(placement_of(self, entity, &room), 0);
    return dio_vec3_unit((dio_vec3){direction.x, direction.y, 0}, (dio_vec3){0});
}

static void add_source(gathering *self, dio_entity entity, const void *component) {
    const dio_light_source *source = component;
    dio_vec3 color = dio_vec3_scale(linear_of(source->color), source->intensity), ahead = {0, 0, -1};
    if (source->type == DIO_AMBIENT_LIGHT) {
        add_ambient(self, source, color);
        return;
    }
    dio_matrix placement = aimed_placement_of(self, entity);
    dio_vec3 direction =
        dio_vec3_unit(dio_matrix_direction(&placement, dio_vec3_unit(source->direction, ahead)), ahead);
    const dio_shadow_caster *caster = optional_value(self, entity, self->caster);
    lamp made = {.kind = source->type,
                 .position = dio_matrix_point(&placement, source->offset),
                 .color = color,
                 .direction = direction,
                 .flat_direction = flat_direction(self, entity, source, direction),
                 .radius = fminf(source->radius, 1e9F),
                 .angle = fminf(fmaxf(source->angle, 1e-3F), 0.47F),
                 .softness = fminf(fmaxf(source->softness, 0), 1),
                 .casts = caster,
                 .rank = self->kit->lights.lamps.count};
    if (caster)
        made.caster = (dio_shadow_caster){fminf(fmaxf(caster->softness, 0), 8), fmaxf(caster->distance, 1e-3F)};
    bool endless = made.kind == DIO_DIRECTIONAL_LIGHT;
    float brightness = color.x + color.y + color.z;
    if (!(brightness > 0 && isfinite(brightness + dio_vec3_length(made.position)) &&
          (endless || source->radius > 1e-6F)))
        return;
    DIO_PUSH(&self->kit->lights.lamps, made);
    float reach = endless ? 4 * hypotf(self->view.half_size.x, self->view.half_size.y) : made.radius;
    self->kit->lights.shadow_reach = fmaxf(self->kit->lights.shadow_reach, caster ? reach : 0);
}

static void set_corners(gathering *self, light_patch *patch, const dio_vec2 *corners, uint32_t count) {
    patch->corner_count = count < MOST_PATCH_CORNERS ? count : MOST_PATCH_CORNERS;
    dio_vec2 *kept = dio_arena_allocate(&self->kit->scratch, (patch->corner_count + 1) * sizeof *kept);
    for (uint32_t i = 0; i < patch->corner_count; i++)
        kept[i] = corners[(uint64_t)i * count / patch->corner_count];
    patch->corners = kept;
}

static void set_box(gathering *self, light_patch *patch, dio_vec2 least, dio_vec2 most) {
    set_corners(self, patch, (dio_vec2[]){least, {most.x, least.y}, most, {least.x, most.y}}, 4);
}

static void set_round(gathering *self, light_patch *patch, float radius, float height) {
    float end = fmaxf(height / 2 - radius, 0);
    patch->rounding = radius;
    set_corners(self, patch, (dio_vec2[]){{0, -end}, {0, end}}, end > 0 ? 2 : 1);
}

static void set_mesh(gathering *self, light_patch *patch, const void *mesh, dio_entity entity) {
    const dio_model *model = self->models ? dio_model_of_shape(self->models, mesh, entity) : NULL;
    if (!model)
        return;
    dio_bounds box = model->bounds;
    set_box(self, patch, (dio_vec2){box.least.x, box.least.y}, (dio_vec2){box.most.x, box.most.y});
}

// A solid counts as its outline from the front.
static void add_patch(gathering *self, dio_entity entity, const dio_shape *shape, light_patch patch) {
    dio_vec2 half = shape->form == DIO_RAMP       ? (dio_vec2){shape->ramp.x / 2, shape->ramp.y / 2}
                    : shape->form == DIO_CYLINDER ? (dio_vec2){shape->cylinder.radius, shape->cylinder.height / 2}
                                                  : (dio_vec2){shape->box.x / 2, shape->box.y / 2};
    dio_list points = shape->form == DIO_TRIANGLE ? shape->triangle : shape->polygon.vertices;
    switch (shape->form) {
    case DIO_BOX:
    case DIO_CYLINDER: set_box(self, &patch, (dio_vec2){-half.x, -half.y}, half); break;
    case DIO_RAMP: set_corners(self, &patch, (dio_vec2[]){{-half.x, -half.y}, {half.x, -half.y}, half}, 3); break;
    case DIO_CIRCLE: set_round(self, &patch, shape->circle, 0); break;
    case DIO_SPHERE: set_round(self, &patch, shape->sphere, 0); break;
    case DIO_CAPSULE: set_round(self, &patch, shape->capsule.radius, shape->capsule.height); break;
    case DIO_MESH: set_mesh(self, &patch, &shape->mesh, entity); break;
    default: set_corners(self, &patch, dio_list_items(points), dio_list_count(points));
    }
    dio_matrix room;
    patch.placement = *placement_of(self, entity, &room);
    patch.depth = shape->form == DIO_BOX && shape->box_depth.present ? shape->box_depth.value : patch.depth;
    patch.softness = fmaxf(patch.softness / 2, 1e-5F);
    if (patch.corner_count)
        DIO_PUSH(&self->kit->lights.patches, patch);
}

static void add_light_map(gathering *self, dio_entity entity, const void *component) {
    const dio_light_map *map = component;
    dio_vec3 light = dio_vec3_scale(linear_of(map->color), fmaxf(map->brightness * map->color.a, 0));
    add_patch(self, entity, &map->shape,
              (light_patch){.softness = map->softness, .depth = map->depth, .effect = with_w(light, 0)});
}

static void add_shadow_map(gathering *self, dio_entity entity, const void *component) {
    const dio_shadow_map *map = component;
    add_patch(
        self, entity, &map->shape,
        (light_patch){.softness = map->softness, .depth = map->depth, .effect.w = fminf(fmaxf(map->darkness, 0), 1)});
}

static void note_sky(gathering *self, dio_entity entity, const void *component) {
    (void)entity;
    if (self->sky)
        return;
    self->sky = component;
    if (self->has_ambient)
        return;
    dio_vec3 haze = dio_vec3_scale(linear_of(self->sky->horizon), 0.3F);
    self->kit->lights.above = dio_vec3_along(haze, linear_of(self->sky->color), 0.3F);
    self->kit->lights.below = dio_vec3_along(dio_vec3_scale(haze, 0.3F), linear_of(self->sky->ground), 0.6F);
}

static void note_fog(gathering *self, dio_entity entity, const void *component) {
    (void)entity;
    self->fog = self->fog ? self->fog : component;
}

void gather_lights(gathering *self) {
    lighting *lights = &self->kit->lights;
    lights->lamps.count = lights->patches.count = 0;
    lights->shadow_reach = 0;
    lights->has_sources = find_each(self, "std.light-source", add_source);
    bool has_light = find_each(self, "std.light-map", add_light_map) | lights->has_sources;
    lights->lights_sprites = find_each(self, "std.shadow-map", add_shadow_map) | has_light;
    if (!self->has_ambient) {
        dio_vec3 dim = {DIM_AMBIENT, DIM_AMBIENT, DIM_AMBIENT};
        lights->flat_ambient = has_light ? dim : (dio_vec3){1, 1, 1};
        lights->above = lights->has_sources ? dim : (dio_vec3){0.34F, 0.36F, 0.4F};
        lights->below = lights->has_sources ? dim : (dio_vec3){0.16F, 0.15F, 0.14F};
    }
    find_each(self, "std.sky", note_sky);
    find_each(self, "std.fog", note_fog);
}
