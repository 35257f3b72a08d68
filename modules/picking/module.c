// The service. A reload makes the module anew, so the images that it keeps are never stale.
#include "picker.h"

#include <diorama/gui.h>
#include <diorama/modules.h>
#include <diorama/query.h>

#include <stdlib.h>

static void begin_query(picker *self, const dio_pick_filter *filter) {
    for (pick_part part = 0; part < PICK_PART_COUNT; part++)
        self->used[part] = dio_count(self->world, self->components[part]) ? self->components[part] : NULL;
    self->models = dio_find_service(self->game, "models");
    dio_arena_clear(&self->scratch);
    self->filter = filter ? *filter : (dio_pick_filter){0};
    self->found.count = self->sequence = 0;
    self->measuring = self->measured = false;
}

// The view of the scenes whose `render-layer` is not 0.
static dio_view overlay_of(const picker *self, const dio_view *view) {
    if (view->camera.projection == DIO_FLAT)
        return *view;
    dio_entity camera = dio_flat_camera(self->game);
    dio_matrix placement = dio_current_matrix(self->world, camera);
    return dio_view_through(self->game, camera, &placement, view->window);
}

static sight sight_through(dio_view view, dio_vec2 point) {
    sight seen = {view, dio_screen_ray(&view, point), -INFINITY, INFINITY, view.camera.projection != DIO_FLAT};
    float x = (point.x + 1) / 2 * view.window.x - (float)view.viewport.x;
    float y = (point.y + 1) / 2 * view.window.y - (float)view.viewport.y;
    if (seen.by_distance) {
        float slant = -dio_vec3_dot(seen.ray.direction, dio_matrix_column(&view.eye, 2));
        seen.least = view.camera.near / slant;
        seen.most = view.camera.far / slant;
    }
    // Nothing shows on the black bars.
    if (!(x >= 0 && y >= 0 && x <= (float)view.viewport.width && y <= (float)view.viewport.height))
        seen.least = seen.most = NAN;
    return seen;
}

typedef struct widget_search {
    picker *by;
    dio_vec2 point;
} widget_search;

static void pick_widget(void *context, dio_entity widget, dio_entity followed, dio_box box) {
    const widget_search *search = context;
    picker *self = search->by;
    const dio_view *view = &self->world_sight.view;
    dio_vec3 origin = followed ? dio_project(view, dio_world_position(self->world, followed)) : (dio_vec3){-1, 1, 0};
    float x = (search->point.x - origin.x) / 2 * view->window.x - box.x;
    float y = (origin.y - search->point.y) / 2 * view->window.y - box.y;
    bool hit =
        x >= 0 && y >= 0 && x < box.width && y < box.height && (origin.z >= 0 || view->camera.projection == DIO_FLAT);
    for (dio_entity at = widget; hit && at; at = dio_parent(self->world, at))
        hit = pick_allows(self, at);
    dio_pick pick = {.part = widget, .point = {search->point.x, search->point.y, 0}, .normal.z = 1, .widget = true};
    if (hit)
        pick_add_candidate(self, (candidate){pick, .stacked.sequence = ++self->sequence});
}

static dio_picks at(void *state, const dio_view *view, dio_vec2 point, const dio_pick_filter *filter) {
    picker *self = state;
    begin_query(self, filter);
    self->world_sight = sight_through(*view, point);
    self->overlay_sight = sight_through(overlay_of(self, view), point);
    pick_walk(self, dio_game_root(self->game));
    const dio_gui_service *gui = dio_find_service(self->game, "gui");
    if (gui && !self->filter.no_widgets)
        gui->visit_widgets(gui->state, view->window, pick_widget, &(widget_search){self, point});
    return pick_sorted(self);
}

static dio_picks along(void *state, const dio_view *view, dio_vec3 from, dio_vec3 to, const dio_pick_filter *filter) {
    picker *self = state;
    begin_query(self, filter);
    dio_vec3 way = dio_vec3_subtract(to, from);
    self->world_sight = (sight){*view, {from, dio_vec3_unit(way, (dio_vec3){0, 0, -1})}, 0, dio_vec3_length(way), true};
    self->overlay_sight = self->world_sight;
    // What is laid over a 3D world is no part of it.
    if (view->camera.projection != DIO_FLAT)
        self->overlay_sight.most = NAN;
    pick_walk(self, dio_game_root(self->game));
    for (uint32_t i = 0; i < self->found.count; i++)
        self->found.items[i].tier = 0;
    return pick_sorted(self);
}

static bool bounds(void *state, const dio_view *view, dio_entity entity, dio_bounds *box) {
    picker *self = state;
    begin_query(self, &(dio_pick_filter){.disabled_too = true});
    self->measuring = true;
    self->world_sight = (sight){.view = *view};
    self->overlay_sight = (sight){.view = overlay_of(self, view)};
    pick_walk(self, entity);
    *box = self->measured ? self->bounds : (dio_bounds){0};
    return self->measured;
}

static void *create(dio_game *game, const dio_module *module) {
    (void)module;
    static const char *const names[PICK_PART_COUNT] = {
        "std.tile-layer", "std.map-tile",     "std.sprite",  "std.drawing",  "std.text",
        "std.model",      "std.pickable",     "std.visible", "std.tint",     "std.parallax",
        "std.y-sort",     "std.render-group", "std.canvas",  "std.billboard"};
    picker *self = dio_allocate(sizeof *self);
    *self = (picker){{self, at, along, bounds}, game, .world = dio_game_world(game)};
    for (pick_part part = 0; part < PICK_PART_COUNT; part++)
        self->components[part] = dio_schema_component(dio_game_schema(game), names[part]);
    dio_provide_service(game, "picking", &self->service);
    return self;
}

static void destroy(void *state) {
    picker *self = state;
    for (uint32_t i = 0; i < self->images.words.count; i++)
        free(((known_image *)self->images.words.items[i].value.pointer)->pixels.bytes);
    dio_dictionary_free(&self->images);
    dio_arena_free(&self->kept);
    dio_arena_free(&self->scratch);
    free(self->found.items);
    free(self->picks.items);
    free(self->stack.items);
    free(self);
}

static void validate(void *state, const dio_subject *subject, dio_diagnostics *diagnostics) {
    const picker *self = state;
    const dio_pickable *pickable = dio_subject_value(subject, self->components[PICK_PICKABLE]);
    if (pickable && pickable->mask.block && !dio_subject_is_partial(subject) &&
        (pickable->shape.present || !dio_subject_value(subject, self->components[PICK_SPRITE])))
        dio_subject_report(subject, "std.pickable.mask", diagnostics, DIO_LIKELY_SLIP,
                           "the mask does nothing: it needs a sprite, and no shape beside it");
}

const dio_module dio_picking_module = {
    .name = "picking", .create = create, .destroy = destroy, .validate = validate, .renews = true};
