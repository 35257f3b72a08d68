#include "survey.h"

#include "../ranking/ranking.h"

#include <diorama/properties.h>
#include <diorama/saves.h>
#include <diorama/shapes.h>
#include <diorama/vectors.h>

#include <stdlib.h>

enum { MOST_POINTS = 4096 };
#define FURTHEST 1e7F
// A floor on top of an obstacle is clear of it, give or take this much.
#define CLEAR_OF_TOP 0.01

survey nav_open_survey(dio_game *game) {
    static const char *const names[FEATURE_KINDS] = {"std.walkable-area", "std.path-obstacle", "std.path-link"};
    survey self = {.game = game};
    for (int kind = 0; kind < FEATURE_KINDS; kind++) {
        self.components[kind] = dio_schema_component(dio_game_schema(game), names[kind]);
        self.observers[kind] =
            dio_observer_create(dio_game_world(game), self.components[kind], DIO_ADDED | DIO_REMOVED | DIO_CHANGED);
    }
    return self;
}

static void free_features(feature_list *list) {
    free(list->features.items);
    free(list->points.items);
}

void nav_close_survey(survey *self) {
    for (int kind = 0; kind < FEATURE_KINDS; kind++)
        dio_observer_destroy(self->observers[kind]);
    free(self->anchors.items);
    free_features(&self->found);
    dio_table_free(&self->blamed);
}

void nav_note_changes(survey *self) {
    dio_change change;
    for (int kind = 0; kind < FEATURE_KINDS; kind++)
        while (dio_observer_next(self->observers[kind], &change))
            self->edited = true;
}

static bool is_in_range(dio_vec3 point) {
    return fabsf(point.x) <= FURTHEST && fabsf(point.y) <= FURTHEST && fabsf(point.z) <= FURTHEST;
}

static segment edge_of(const dio_polygon *outline, uint32_t index) {
    dio_vec2 from = outline->points[index], to = outline->points[(index + 1) % outline->count];
    return (segment){{from.x, from.y}, {to.x, to.y}};
}

static bool straddles(segment line, segment other) {
    flat way = toward(line.from, line.to);
    return cross(way, toward(line.from, other.from)) * cross(way, toward(line.from, other.to)) < 0;
}

static const char *fault_of(const dio_shape *shape, const dio_polygon *outline) {
    if (shape->form != DIO_POLYGON)
        return shape->form && !outline->count ? "is a mesh, and paths need an outline or a plain solid" : NULL;
    if (outline->count > MOST_POINTS)
        return "has more points than the limit of 4096";
    nav_tree edges = {0};
    for (uint32_t i = 0; i < outline->count; i++)
        DIO_PUSH(&edges.items, edge_of(outline, i));
    const char *fault = NULL;
    for (uint32_t i = 0; i < outline->count; i++)
        if (!is_in_range((dio_vec3){outline->points[i].x, outline->points[i].y, 0}))
            fault = "has a point that is not within 10,000,000 units";
    if (!fault && outline->count > 3)
        nav_build_tree(&edges);
    for (uint32_t i = 0; i < outline->count && !fault; i++)
        for (nav_cursor near = nav_near(&edges, edges.items.items[i], 0); nav_next(&near);)
            if (straddles(edges.items.items[i], edges.items.items[near.item]) &&
                straddles(edges.items.items[near.item], edges.items.items[i]))
                fault = "crosses itself";
    nav_free_tree(&edges);
    return fault;
}

static void blame(survey *self, const feature *made, const char *fault) {
    dio_slot *blamed = dio_table_insert(&self->blamed, made->entity);
    dio_arena arena = {0};
    if (!blamed->number++)
        dio_log(self->game, DIO_LOG_WARN, "paths leave out the %s of %s, which %s", self->components[made->kind]->name,
                dio_entity_id(self->game, made->entity, &arena), fault);
    dio_arena_free(&arena);
}

// Adds the outline's points at this level of the entity's own y, if it lies flat.
static bool add_points(survey *self, feature *made, const dio_matrix *matrix, const dio_polygon *outline, float level) {
    for (uint32_t i = 0; i < outline->count; i++) {
        dio_vec2 own = outline->points[i];
        dio_vec3 point = dio_matrix_point(matrix, made->plane == DIO_PLANE_XY ? (dio_vec3){own.x, own.y, 0}
                                                                              : (dio_vec3){own.x, level, own.y});
        if (!is_in_range(point)) {
            blame(self, made, "is not within 10,000,000 units of the origin");
            return false;
        }
        DIO_PUSH(&self->found.points, in_plane(made->plane, point));
        made->lowest = fmin(made->lowest, height_in(made->plane, point));
        made->highest = fmax(made->highest, height_in(made->plane, point));
    }
    return true;
}

static feature begin_feature(const survey *self, dio_entity entity, feature_kind kind, dio_walking_plane plane) {
    return (feature){entity, kind, plane, self->found.points.count, .lowest = INFINITY, .highest = -INFINITY};
}

// Keeps it unless it has no area, as at a scale of zero or seen on edge.
static void finish_outline(survey *self, feature made, bool is_hull) {
    if (self->found.points.count - made.first < 3)
        return;
    flat *points = self->found.points.items + made.first;
    made.count = self->found.points.count - made.first;
    made.count = is_hull ? nav_hull(points, made.count) : made.count;
    double winding = nav_winding(points, made.count), girth = 0;
    for (uint32_t i = 0; i < made.count; i++)
        girth += apart(points[i], points[(i + 1) % made.count]);
    for (uint32_t i = 0; winding < 0 && i < made.count / 2; i++) {
        flat swapped = points[i];
        points[i] = points[made.count - 1 - i];
        points[made.count - 1 - i] = swapped;
    }
    made.size = fabs(winding);
    if (made.size > girth * (made.kind == AREA ? SEAL : 1e-7))
        DIO_PUSH(&self->found.features, made);
}

static bool outline_in(survey *self, const feature *made, const dio_shape *shape, dio_polygon *outline, float *height,
                       dio_arena *arena) {
    *height = 0;
    *outline =
        made->plane == DIO_PLANE_XY ? dio_shape_outline(shape, arena) : dio_shape_footprint(shape, height, arena);
    const char *fault = fault_of(shape, outline);
    if (fault)
        blame(self, made, fault);
    return !fault;
}

static dio_matrix placement_of(const survey *self, dio_entity entity, dio_transform own) {
    dio_matrix inner = dio_transform_matrix(&own);
    return dio_matrix_compose(dio_world_matrix(dio_game_world(self->game), entity), &inner);
}

// The plane through the entity's x and z at this point.
static void set_slope(feature *made, const dio_matrix *matrix, dio_vec3 through) {
    const float *x = matrix->columns[0], *z = matrix->columns[2];
    double whole = cross((flat){x[0], x[2]}, (flat){z[0], z[2]});
    if (made->highest - made->lowest > SEAL && whole != 0)
        made->slope = (flat){cross((flat){x[1], x[2]}, (flat){z[1], z[2]}) / whole,
                             cross((flat){x[0], x[1]}, (flat){z[0], z[1]}) / whole};
    made->base = through.y - dot(made->slope, in_plane(DIO_PLANE_XZ, through));
}

static void add_area(survey *self, dio_entity entity, const dio_walkable_area *area, dio_arena *arena) {
    feature made = begin_feature(self, entity, AREA, area->plane == DIO_PLANE_XZ ? DIO_PLANE_XZ : DIO_PLANE_XY);
    dio_polygon outline;
    float height;
    if (!area->enabled || !outline_in(self, &made, &area->shape, &outline, &height, arena))
        return;
    if (!(area->cost > 0 && isfinite(area->cost))) {
        blame(self, &made, "has a cost that is not a number above zero");
        return;
    }
    made.cost = area->cost;
    made.priority = area->priority;
    dio_matrix matrix = placement_of(self, entity, (dio_transform){area->offset, .scale = {1, 1, 1}});
    // A solid is walked on its top, which for a ramp is the box's middle, sheared.
    bool is_ramp = area->shape.form == DIO_RAMP && made.plane == DIO_PLANE_XZ;
    for (int i = 0; is_ramp && i < 3; i++)
        matrix.columns[0][i] += matrix.columns[1][i] * area->shape.ramp.y / area->shape.ramp.x;
    float level = is_ramp ? 0 : height / 2;
    if (!add_points(self, &made, &matrix, &outline, level))
        return;
    if (made.plane == DIO_PLANE_XZ)
        set_slope(&made, &matrix, dio_matrix_point(&matrix, (dio_vec3){.y = level}));
    finish_outline(self, made, false);
}

static void add_part(survey *self, feature made, const dio_body_part *part, float rise, dio_arena *arena) {
    dio_matrix matrix = placement_of(self, made.entity, (dio_transform){part->offset, part->rotation, part->scale});
    dio_polygon outline;
    float height;
    made.first = self->found.points.count;
    if (!outline_in(self, &made, &part->shape, &outline, &height, arena) ||
        !add_points(self, &made, &matrix, &outline, -height / 2) ||
        (height > 0 && !add_points(self, &made, &matrix, &outline, height / 2)))
        return;
    if (made.plane == DIO_PLANE_XZ)
        made.highest += (height > 0 ? 0 : rise) - CLEAR_OF_TOP;
    finish_outline(self, made, height > 0);
}

static void add_obstacle(survey *self, feature made, const dio_path_obstacle *obstacle, dio_arena *arena) {
    if (!obstacle->enabled)
        return;
    add_part(self, made, &(dio_body_part){obstacle->shape, obstacle->offset, .scale = {1, 1, 1}}, obstacle->height,
             arena);
    const dio_body_part *parts = dio_list_items(obstacle->parts);
    for (uint32_t i = 0; i < dio_list_count(obstacle->parts); i++)
        add_part(self, made, &parts[i], obstacle->height, arena);
}

static void add_anchor(survey *self, dio_entity entity) {
    DIO_PUSH(&self->anchors, (anchor){entity, *dio_world_matrix(dio_game_world(self->game), entity)});
}

static void add_link(survey *self, feature made, const dio_path_link *link) {
    dio_world *world = dio_game_world(self->game);
    dio_entity target = link->target.present ? link->target.value : made.entity;
    if (!link->enabled || !dio_alive(world, target))
        return;
    add_anchor(self, target);
    dio_vec3 from = dio_matrix_point(dio_world_matrix(world, made.entity), link->from);
    dio_vec3 to = dio_matrix_point(dio_world_matrix(world, target), link->to);
    made.lowest = height_in(made.plane, from);
    made.highest = height_in(made.plane, to);
    double length = hypot(apart(in_plane(made.plane, from), in_plane(made.plane, to)), made.highest - made.lowest);
    made.cost = link->cost.present ? link->cost.value : length;
    made.count = 2;
    made.one_way = link->one_way;
    if (!is_in_range(from) || !is_in_range(to) || !(made.cost >= 0 && isfinite(made.cost))) {
        blame(self, &made, "has an end or a cost that is out of range");
        return;
    }
    DIO_PUSH(&self->found.points, in_plane(made.plane, from));
    DIO_PUSH(&self->found.points, in_plane(made.plane, to));
    DIO_PUSH(&self->found.features, made);
}

static bool has_areas_in(const feature_list *list, dio_walking_plane plane) {
    for (uint32_t i = 0; i < list->features.count && list->features.items[i].kind == AREA; i++)
        if (list->features.items[i].plane == plane)
            return true;
    return false;
}

static void add_all_of(survey *self, feature_kind kind) {
    dio_world *world = dio_game_world(self->game);
    ranking all = {0};
    dio_query *query = dio_query_create(world, &(dio_term){.component = self->components[kind]}, 1);
    for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++)
            rank_entity(self->game, &all, batch.entities[i], NULL);
    dio_query_destroy(query);
    sort_ranking(&all);
    const bool used[] = {has_areas_in(&self->found, DIO_PLANE_XY), has_areas_in(&self->found, DIO_PLANE_XZ)};
    dio_arena arena = {0};
    for (uint32_t i = 0; i < all.count; i++, dio_arena_clear(&arena)) {
        dio_entity entity = all.items[i].entity;
        const void *value = dio_get(world, entity, self->components[kind]);
        add_anchor(self, entity);
        if (kind == AREA)
            add_area(self, entity, value, &arena);
        for (dio_walking_plane plane = DIO_PLANE_XY; plane <= DIO_PLANE_XZ; plane++)
            if (used[plane] && kind == OBSTACLE)
                add_obstacle(self, begin_feature(self, entity, kind, plane), value, &arena);
            else if (used[plane] && kind == LINK)
                add_link(self, begin_feature(self, entity, kind, plane), value);
    }
    dio_arena_free(&arena);
    free(all.items);
}

static bool has_moved(survey *self) {
    dio_world *world = dio_game_world(self->game);
    uint64_t before = self->transform_version;
    self->transform_version = dio_transform_version(world);
    for (uint32_t i = 0; i < self->anchors.count; i++) {
        const anchor *each = &self->anchors.items[i];
        if (!dio_alive(world, each->entity) ||
            (before != self->transform_version &&
             !same_bytes(&each->matrix, dio_world_matrix(world, each->entity), sizeof each->matrix)))
            return true;
    }
    return false;
}

bool nav_update_survey(survey *self) {
    nav_note_changes(self);
    if (!has_moved(self) && !self->edited && self->reload_count == dio_reload_count(self->game))
        return false;
    feature_list old = self->found, *now = &self->found;
    *now = (feature_list){0};
    self->edited = false;
    self->reload_count = dio_reload_count(self->game);
    self->anchors.count = 0;
    for (feature_kind kind = AREA; kind < FEATURE_KINDS; kind++)
        add_all_of(self, kind);
    bool same = old.features.count == now->features.count && old.points.count == now->points.count &&
                same_bytes(old.features.items, now->features.items, old.features.count * sizeof(feature)) &&
                same_bytes(old.points.items, now->points.items, old.points.count * sizeof(flat));
    free_features(&old);
    return !same;
}

static void check_shape(const dio_subject *subject, const char *name, const dio_shape *shape,
                        dio_diagnostics *diagnostics) {
    dio_arena arena = {0};
    dio_polygon outline = dio_shape_outline(shape, &arena);
    const char *fault = fault_of(shape, &outline);
    if (!shape->form)
        dio_subject_report(subject, name, diagnostics, DIO_LIKELY_SLIP,
                           "this has no shape, so paths take no notice of it");
    else if (fault)
        dio_subject_report(subject, dio_arena_format(&arena, "%s.shape", name), diagnostics, DIO_OUT_OF_RANGE,
                           "the shape %s", fault);
    dio_arena_free(&arena);
}

void nav_check_subject(const survey *self, const dio_subject *subject, dio_diagnostics *diagnostics) {
    const dio_walkable_area *area = dio_subject_value(subject, self->components[AREA]);
    const dio_path_obstacle *obstacle = dio_subject_value(subject, self->components[OBSTACLE]);
    const dio_path_link *link = dio_subject_value(subject, self->components[LINK]);
    if (dio_subject_is_partial(subject))
        return;
    if (area && area->enabled)
        check_shape(subject, self->components[AREA]->name, &area->shape, diagnostics);
    uint32_t part_count = obstacle ? dio_list_count(obstacle->parts) : 0;
    dio_arena arena = {0};
    for (uint32_t i = 0; i < part_count; i++)
        check_shape(subject, dio_arena_format(&arena, "%s.parts[%u]", self->components[OBSTACLE]->name, i),
                    &((const dio_body_part *)dio_list_items(obstacle->parts))[i].shape, diagnostics);
    dio_arena_free(&arena);
    if (obstacle && obstacle->enabled && (obstacle->shape.form || !part_count))
        check_shape(subject, self->components[OBSTACLE]->name, &obstacle->shape, diagnostics);
    if (link && link->enabled && !link->target.present && same_bytes(&link->from, &link->to, sizeof link->to))
        dio_hint(diagnostics,
                 dio_subject_report(subject, self->components[LINK]->name, diagnostics, DIO_LIKELY_SLIP,
                                    "the link leads nowhere, since both of its ends are at one point"),
                 "give it a `to` or a `target`");
}
