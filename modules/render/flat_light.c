// Light among sprites. All that falls on the view is drawn into one picture, which lit quads are multiplied by.
//
// A light's shadows are one row of an image, with the distance that each of its rays gets. That comes from a picture of
// what throws them, so it follows the outline of any sprite, tile, letter or figure.
#include "gathering.h"

enum { RAYS = 1024, MOST_FLAT_CASTERS = 16, THROWERS_SIDE = 512 };
// The keys of the pictures that all views share.
enum { THROWERS_PICTURE, SHADOWS_PICTURE };

// What a view shows of the plane z = 0: its middle, and the steps to its right and its top.
typedef struct view_plane {
    dio_vec3 center, right, up;
} view_plane;

static view_plane plane_of(const view *seen) {
    const float(*m)[4] = seen->to_clip.columns;
    float area = m[0][0] * m[1][1] - m[1][0] * m[0][1];
    dio_vec3 right = {m[1][1] / area, -m[0][1] / area, 0}, up = {-m[1][0] / area, m[0][0] / area, 0};
    return (view_plane){dio_vec3_along(dio_vec3_scale(right, -m[3][0]), up, -m[3][1]), right, up};
}

static void copy_throwers(quad_list *into, const quad_list *from, const view *seen) {
    for (const quad_entry *at = from->order.items; at < from->order.items + from->order.count; at++) {
        const quad *shape = &from->shapes.items[at->index];
        if (!at->style.throws || at->style.blend != DIO_BLEND_NORMAL ||
            !(at->style.triangle || coverage_of(seen, shape) > 0))
            continue;
        into->style = (quad_style){.triangle = at->style.triangle};
        *add_quad(into, 0, at->image, 0) = *shape;
    }
}

// A directional light's picture lies round the view, and is turned so that its rays run along x.
static void shade_flat_lamp(gathering *self, const quad_list *quads, lamp *light, view_plane plane, uint32_t row) {
    bool parallel = light->kind == DIO_DIRECTIONAL_LIGHT;
    float reach = parallel ? 1.5F * dio_vec3_length(dio_vec3_add(plane.right, plane.up)) : light->radius;
    dio_vec3 x = parallel ? light->direction : (dio_vec3){1, 0, 0}, y = {-x.y, x.x, 0};
    if (parallel) {
        float texel = 2 * reach / THROWERS_SIDE;
        light->position = dio_vec3_along(dio_vec3_scale(x, roundf(dio_vec3_dot(plane.center, x) / texel) * texel), y,
                                         roundf(dio_vec3_dot(plane.center, y) / texel) * texel);
    }
    dio_matrix placement = dio_matrix_of_columns(x, y, (dio_vec3){0, 0, 1}, light->position);
    view seen = {.to_clip = dio_make_view(&(dio_camera){.height = 2 * reach}, &placement, (dio_vec2){1, 1}).to_clip};
    own_picture *throwers = find_picture(&self->kit->flat_shadows, THROWERS_PICTURE, THROWERS_SIDE, THROWERS_SIDE);
    own_picture *shadows = find_fine_picture(&self->kit->flat_shadows, SHADOWS_PICTURE, RAYS, MOST_FLAT_CASTERS);
    copy_throwers(&throwers->quads, quads, &seen);
    if (!throwers->quads.order.count)
        return;
    begin_picture(throwers, true);
    self->draw_calls += 1 + paint_quads(&self->kit->painter, &throwers->quads, &seen);
    begin_picture(shadows, false);
    glViewport(0, (GLint)row, RAYS, 1);
    glUniform1i(use_variant(&self->kit->solids.programs, self->game, FLAT_SHADOW_PROGRAM, 0, NULL)->parallel, parallel);
    bind_texture(0, throwers->image.texture, self->kit->painter.linear);
    cover_viewport(&self->kit->solids);
    light->shadow = row + 1;
    light->texel = 1 / reach;
}

static bool has_lit_quads(const quad_list *quads) {
    for (uint32_t i = 0; i < quads->order.count; i++)
        if (is_lit_style(quads->order.items[i].style))
            return true;
    return false;
}

void prepare_flat_light(gathering *self, const quad_list *quads, const view *seen, dio_viewport viewport,
                        dio_entity group) {
    render_kit *kit = self->kit;
    if (!kit->lights.lights_sprites || !has_lit_quads(quads))
        return;
    view_plane plane = plane_of(seen);
    choose_lamps(&kit->lists, &kit->lights, &seen->to_clip, plane.center, true);
    uint32_t rows = 0;
    for (lamp *at = kit->lists.chosen.items; at && at < kit->lists.chosen.items + kit->lists.chosen.count; at++)
        if (at->casts && rows < MOST_FLAT_CASTERS &&
            (at->kind != DIO_DIRECTIONAL_LIGHT || dio_vec3_length(at->direction) > 0)) {
            shade_flat_lamp(self, quads, at, plane, rows);
            rows += at->shadow != 0;
        }
    scene_block scene = {.above = with_w(kit->lights.flat_ambient, 0)};
    uint32_t features = upload_lights(&kit->lists, &kit->lights, &seen->to_clip, &scene, true) | WITH_LAMPS;
    own_picture *light =
        find_picture(&kit->flat_light, group, viewport.x + viewport.width, viewport.y + viewport.height);
    if (rows)
        bind_texture(0, find_fine_picture(&kit->flat_shadows, SHADOWS_PICTURE, RAYS, MOST_FLAT_CASTERS)->image.texture,
                     0);
    begin_picture(light, false);
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    const dio_vec3 inputs[] = {plane.center, plane.right, plane.up};
    glUniform3fv(use_variant(&kit->solids.programs, self->game, FLAT_LIGHT_PROGRAM, features, NULL)->inputs,
                 DIO_COUNT(inputs), &inputs[0].x);
    cover_viewport(&kit->solids);
    self->draw_calls++;
    kit->painter.light = light->image.texture;
}
