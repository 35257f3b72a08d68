// `model` components and standing quads as instances of meshes.
#include "gathering.h"

#include <stdlib.h>

// Quads that lie in one plane must get one distance despite rounding, so that their layers decide.
#define DISTANCE_STEPS_A_UNIT 61.8F

static uint64_t mix_bits(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

// `paint` tells materials or images apart. Returns whether the look is new.
static bool find_look(solid_list *self, const look *wanted, uint64_t paint, uint32_t *number) {
    quad_style style = wanted->style;
    uint64_t flags = (uint64_t)style.effect << 32 | (uint64_t)style.blend << 24 | wanted->features << 3 |
                     (uint32_t)(style.nearest << 2 | wanted->blended << 1 | wanted->mirrored);
    dio_slot *slot =
        dio_table_insert(&self->look_numbers, mix_bits(mix_bits(mix_bits(0, wanted->mesh->id), paint), flags) >> 1);
    bool is_new = !slot->number;
    if (is_new) {
        DIO_PUSH(&self->looks, *wanted);
        slot->number = self->looks.count;
    }
    *number = (uint32_t)slot->number - 1;
    return is_new;
}

static solid *add_solid(solid_list *self, const dio_matrix *placement, dio_bounds bounds, bool throws) {
    self->has_throwers |= throws;
    DIO_PUSH(&self->all, (solid){.drawn.rows = {row_of(placement, 0), row_of(placement, 1), row_of(placement, 2)},
                                 .bounds = bounds,
                                 .throws = throws});
    return &self->all.items[self->all.count - 1];
}

static void load_textures(gathering *self, look *into) {
    for (int role = 0; role < DIO_TEXTURE_ROLES; role++) {
        const dio_texture *texture = &into->material->textures[role];
        bool is_color = role == DIO_TEXTURE_COLOR || role == DIO_TEXTURE_EMISSIVE;
        if (!texture->path || (role == DIO_TEXTURE_NORMAL && !into->mesh->tangents))
            continue;
        const image *found = find_texture(&self->kit->images, texture, is_color);
        into->images[role] = is_color || found != self->kit->images.stand_in ? found : NULL;
    }
    into->images[DIO_TEXTURE_COLOR] = self->forced_image ? self->forced_image : into->images[DIO_TEXTURE_COLOR];
    for (int role = 0; role < DIO_TEXTURE_ROLES; role++)
        into->features |= into->images[role] ? 1U << role : 0;
}

static uint32_t look_of_piece(gathering *self, solid_list *solids, const dio_piece *piece,
                              const dio_matrix *placement) {
    const dio_material *material = piece->material;
    dio_vec3 normal = dio_vec3_cross(dio_matrix_column(placement, 0), dio_matrix_column(placement, 1));
    uint32_t effect = solids->standing.style.effect, number = 0;
    bool is_lit = self->inherited.lit != LIT_NEVER && !material->unlit && piece->mesh->normals;
    look wanted = {.mesh = piece->mesh,
                   .material = material,
                   .style.effect = effect,
                   .features = (piece->joints ? WITH_SKIN : 0U) | (is_lit ? WITH_LIGHT : 0U) |
                               (material->alpha == DIO_ALPHA_MASK || effect ? WITH_MASK : 0U),
                   .blended = material->alpha == DIO_ALPHA_BLEND || self->inherited.tint.a < 1,
                   .mirrored = dio_vec3_dot(normal, dio_matrix_column(placement, 2)) < 0};
    if (find_look(solids, &wanted, material->id + (self->forced_image != NULL), &number))
        load_textures(self, &solids->looks.items[number]);
    return number;
}

static void add_piece(gathering *self, solid_list *solids, const dio_piece *piece, const dio_matrix *owner,
                      dio_color tint) {
    const dio_matrix *own = &piece->matrix;
    dio_matrix placement = dio_matrix_of_columns(
        dio_matrix_direction(owner, dio_matrix_column(own, 0)), dio_matrix_direction(owner, dio_matrix_column(own, 1)),
        dio_matrix_direction(owner, dio_matrix_column(own, 2)), dio_matrix_point(owner, dio_matrix_column(own, 3)));
    const dio_material *material = piece->material;
    solid *added = add_solid(solids, &placement, dio_transform_bounds(owner, piece->bounds), self->inherited.throws);
    dio_color color = self->forced_image ? (dio_color){1, 1, 1, 1} : material->color;
    color.a = material->alpha == DIO_ALPHA_OPAQUE ? 1 : color.a;
    added->look = look_of_piece(self, solids, piece, &placement);
    added->drawn.color = (dio_color){color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a};
    added->drawn.region =
        (dio_vec4){material->uv_offset.x, material->uv_offset.y, material->uv_scale.x, material->uv_scale.y};
    uint32_t first_joint = solids->joints.count / 3;
    added->drawn.first_joint = (float)first_joint;
    added->distance =
        dio_project(&self->view, dio_vec3_scale(dio_vec3_add(added->bounds.least, added->bounds.most), 0.5F)).z;
    for (uint32_t i = 0; piece->joints && i < piece->joint_count * 3; i++)
        DIO_PUSH(&solids->joints, row_of(&piece->joints[i / 3], (int)(i % 3)));
}

void draw_model(gathering *self, dio_entity entity, const void *component) {
    (void)component;
    const dio_model *model = self->models ? dio_posed_model(self->models, entity, &self->kit->scratch) : NULL;
    dio_color tint = self->inherited.tint;
    if (!model || !(tint.a > 0))
        return;
    if (tint.r != 1 || tint.g != 1 || tint.b != 1)
        tint = linear_color(tint);
    dio_matrix room;
    const dio_matrix *placement = moving_placement_of(self, entity, &room);
    for (uint32_t i = 0; i < model->piece_count; i++)
        add_piece(self, self->inherited.into->solids, &model->pieces[i], placement, tint);
}

static void stand_quad(solid_list *self, const quad_entry *entry, const dio_view *seen) {
    const quad *shape = &self->standing.shapes.items[entry->index];
    quad_style style = entry->style;
    dio_vec3 right = style.triangle ? dio_vec3_subtract(shape->right, shape->center) : shape->right;
    dio_vec3 up = style.triangle ? dio_vec3_subtract(shape->up, shape->center) : shape->up;
    dio_vec3 normal = dio_vec3_unit(dio_vec3_cross(right, up), (dio_vec3){0});
    dio_matrix placement = dio_matrix_of_columns(right, up, normal, shape->center);
    look wanted = {.mesh = style.triangle ? &unit_triangle : &unit_square,
                   .images = {entry->image},
                   .style = style,
                   .features = WITH_SPRITE | (is_lit_style(style) ? WITH_LIGHT : 0U),
                   .blended = true};
    solid *added = add_solid(self, &placement, dio_transform_bounds(&placement, wanted.mesh->bounds), style.throws);
    find_look(self, &wanted, (uintptr_t)entry->image, &added->look);
    const uint8_t *bytes = shape->color;
    dio_vec3 color = linear_of((dio_color){(float)bytes[0] / 255, (float)bytes[1] / 255, (float)bytes[2] / 255, 1});
    dio_vec2 size = entry->image->size;
    added->drawn.color = (dio_color){color.x, color.y, color.z, (float)bytes[3] / 255};
    added->drawn.region = (dio_vec4){shape->region.x / size.x, shape->region.y / size.y, shape->region.z / size.x,
                                     shape->region.w / size.y};
    float to_plane = fabsf(dio_vec3_dot(normal, dio_vec3_subtract(shape->center, dio_matrix_column(&seen->eye, 3))));
    added->distance = roundf(to_plane * DISTANCE_STEPS_A_UNIT) / DISTANCE_STEPS_A_UNIT;
    added->layer = entry->layer;
}

void stand_quads(solid_list *self, const dio_view *seen) {
    for (uint32_t i = 0; i < self->standing.order.count; i++)
        stand_quad(self, &self->standing.order.items[i], seen);
}

void solids_clear(solid_list *self) {
    self->all.count = self->looks.count = self->joints.count = 0;
    self->has_throwers = self->has_sky = false;
    dio_table_free(&self->look_numbers);
    quads_clear(&self->standing);
}

void solids_free(solid_list *self) {
    free(self->all.items);
    free(self->looks.items);
    free(self->joints.items);
    dio_table_free(&self->look_numbers);
    quads_free(&self->standing);
}
