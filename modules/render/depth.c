// What has depth is drawn into a picture of its own, in linear colour, and that joins the flat things as one more quad.
#include "gathering.h"

#include <string.h>

// Over the camera's left shoulder, for scenes with no light.
static const dio_vec3 default_light_way = {-0.45F, 0.65F, 0.6F};

// A flat camera sees as far behind itself as in front.
static dio_view view_in_depth(const gathering *self, const destination *into, dio_vec2 size) {
    dio_view seen = self->view;
    seen.viewport = (dio_viewport){0, 0, (int32_t)size.x, (int32_t)size.y};
    if (seen.camera.projection != DIO_FLAT)
        return seen;
    dio_vec3 row = dio_vec3_scale(dio_matrix_column(&seen.eye, 2), -1 / seen.camera.far);
    seen.to_clip = into->seen.to_clip;
    seen.to_clip.columns[0][2] = row.x;
    seen.to_clip.columns[1][2] = row.y;
    seen.to_clip.columns[2][2] = row.z;
    seen.to_clip.columns[3][2] = -dio_vec3_dot(row, dio_matrix_column(&seen.eye, 3));
    seen.camera.near = -seen.camera.far;
    return seen;
}

// The first directional light is taken out of the list, since the shaders have a shorter way with it.
static lamp take_sun(gathering *self, const dio_view *seen) {
    light_lists *lists = &self->kit->lists;
    if (!self->kit->lights.has_sources)
        return (lamp){.color = {0.75F, 0.73F, 0.7F},
                      .direction = dio_vec3_unit(
                          dio_matrix_direction(&seen->eye, dio_vec3_scale(default_light_way, -1)), default_light_way)};
    if (!lists->chosen.count || lists->chosen.items[0].kind != DIO_DIRECTIONAL_LIGHT)
        return (lamp){.direction.y = -1};
    lamp sun = lists->chosen.items[0];
    memmove(lists->chosen.items, lists->chosen.items + 1, --lists->chosen.count * sizeof(lamp));
    return sun;
}

static dio_vec3 fog_color(const gathering *self) {
    dio_color otherwise = self->sky ? self->sky->horizon : self->view.camera.background;
    return linear_of(self->fog->color.present ? self->fog->color.value : otherwise);
}

static scene_block describe_scene(const gathering *self, const dio_view *seen, const lamp *sun) {
    dio_vec3 back = dio_matrix_column(&seen->eye, 2), eye = dio_matrix_column(&seen->eye, 3);
    scene_block scene = {.eye = seen->camera.projection == DIO_PERSPECTIVE ? with_w(eye, 1) : with_w(back, 0),
                         .depth = with_w(dio_vec3_scale(back, -1), dio_vec3_dot(back, eye)),
                         .above = with_w(self->kit->lights.above, 0),
                         .below = with_w(self->kit->lights.below, 0),
                         .sun_way = with_w(dio_vec3_scale(sun->direction, -1), sun->caster.softness),
                         .sun_color = with_w(sun->color, 0)};
    const dio_fog *fog = self->fog;
    if (fog) {
        scene.fog_color = with_w(fog_color(self), 0);
        scene.fog_range = (dio_vec4){.x = fog->start, .y = 1 / fmaxf(fog->end - fog->start, 1e-4F)};
    }
    return scene;
}

// Returns the features that lit things need.
static uint32_t prepare_light(gathering *self, const solid_list *solids, const dio_view *seen) {
    light_lists *lists = &self->kit->lists;
    choose_lamps(lists, &self->kit->lights, &seen->to_clip, dio_matrix_column(&seen->eye, 3), false);
    lamp sun = take_sun(self, seen);
    scene_block scene = describe_scene(self, seen, &sun);
    uint32_t features = draw_shadows(self, solids, seen, &sun, &scene) ? WITH_SUN_SHADOWS : 0;
    return features | upload_lights(lists, &self->kit->lights, &seen->to_clip, &scene, false);
}

// An orthographic view has only one direction, so it is shown as much sky as an ordinary lens takes in.
static void paint_sky(gathering *self, const dio_view *seen) {
    float scale = seen->camera.projection == DIO_PERSPECTIVE ? 1 : 0.5F / seen->half_size.y;
    dio_vec3 inputs[] = {dio_vec3_scale(dio_matrix_column(&seen->eye, 2), -1),
                         dio_vec3_scale(dio_matrix_column(&seen->eye, 0), seen->half_size.x * scale),
                         dio_vec3_scale(dio_matrix_column(&seen->eye, 1), seen->half_size.y * scale),
                         linear_of(self->sky->color),
                         linear_of(self->sky->horizon),
                         linear_of(self->sky->ground)};
    // The ground goes on for ever, and so is all fog.
    if (self->fog)
        inputs[4] = inputs[5] = fog_color(self);
    const program *used = use_variant(&self->kit->solids.programs, self->game, SKY_PROGRAM, 0, NULL);
    glUniform3fv(used->inputs, DIO_COUNT(inputs), &inputs[0].x);
    cover_viewport(&self->kit->solids);
    self->draw_calls++;
}

// Quads write their depth a little further off than they are drawn, so that those in one plane go by their order.
static void paint_passes(gathering *self, const solid_list *solids, const dio_view *seen, uint32_t features,
                         bool with_sky) {
    solid_painter *painter = &self->kit->solids;
    pass wanted = {OPAQUE_PASS, seen->to_clip, .features = features,
                   .point_size = fmaxf((float)seen->viewport.height / 180, 2)};
    pass_report opaque = paint_pass(painter, solids, &wanted);
    if (with_sky)
        paint_sky(self, seen);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 4);
    glColorMask(false, false, false, false);
    wanted.kind = CORE_PASS;
    pass_report cores = paint_pass(painter, solids, &wanted);
    glColorMask(true, true, true, true);
    glPolygonOffset(-1, -4);
    glDepthMask(false);
    glEnable(GL_BLEND);
    wanted.kind = BLENDED_PASS;
    pass_report blended = paint_pass(painter, solids, &wanted);
    glDepthMask(true);
    glDisable(GL_POLYGON_OFFSET_FILL);
    count_calls(self, opaque.calls + cores.calls + blended.calls);
    self->meshes += opaque.meshes + blended.meshes;
    self->sprites += blended.quads;
}

static bool has_scenes_behind(const quad_list *quads) {
    for (uint32_t i = 0; i < quads->order.count; i++)
        if (quads->order.items[i].style.scene_layer < 0)
            return true;
    return false;
}

// Blending with the background is right only in linear colour, so the picture holds that wherever it can.
static void paint_solids(gathering *self, const destination *into, own_picture *picture, dio_entity group) {
    solid_list *solids = into->solids;
    dio_view seen = view_in_depth(self, into, picture->image.size);
    bool in_depth = seen.camera.projection != DIO_FLAT, covers = in_depth && !group && !has_scenes_behind(into->quads);
    stand_quads(solids, &seen);
    prepare_solids(&self->kit->solids, solids);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    uint32_t features = prepare_light(self, solids, &seen);
    seen.camera.background.a = 1;
    target_begin(&picture->in_depth, seen.viewport, covers ? seen.camera.background : (dio_color){0}, true);
    glEnable(GL_FRAMEBUFFER_SRGB);
    paint_passes(self, solids, &seen, features, in_depth && solids->has_sky);
    glDisable(GL_DEPTH_TEST);
    target_end(&picture->in_depth);
    glDisable(GL_FRAMEBUFFER_SRGB);
    target_copy(&picture->in_depth, picture->framebuffer);
}

void draw_sky(gathering *self, dio_entity entity, const void *component) {
    (void)entity;
    if (component == self->sky && is_standing(self))
        self->inherited.into->solids->has_sky = true;
}

void open_depth(gathering *self, destination *into, dio_entity group, dio_vec2 size) {
    bool in_depth = self->view.camera.projection != DIO_FLAT;
    if (!in_depth && !self->has_models)
        return;
    own_picture *picture = find_picture(&self->kit->depths, group, (int32_t)size.x, (int32_t)size.y);
    solids_clear(&picture->solids);
    into->solids = &picture->solids;
    destination *standing = dio_arena_allocate(&self->kit->scratch, sizeof *standing);
    *standing = (destination){.quads = &picture->solids.standing,
                              .solids = into->solids,
                              .flat = into,
                              .pixel = 2 * self->view.half_size.y / size.y};
    into->standing = standing;
    into->depth_picture = picture;
}

void close_depth(gathering *self, const destination *into, dio_entity group) {
    own_picture *picture = into->depth_picture;
    if (!picture || !(into->solids->all.count || into->solids->standing.order.count || into->solids->has_sky))
        return;
    if (!picture->in_depth.samples)
        target_open(&picture->in_depth, group ? 1 : self->samples, true);
    if (!target_resize(&picture->in_depth, (int32_t)picture->image.size.x, (int32_t)picture->image.size.y))
        return;
    paint_solids(self, into, picture, group);
    into->quads->style = (quad_style){.nearest = true};
    // It was drawn with its first row at the bottom.
    quad *added = add_quad(into->quads, 0, &picture->image, 1);
    *added = quad_over(into, into->right, (dio_vec2){-into->up.x, -into->up.y}, &picture->image);
}
