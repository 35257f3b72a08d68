// Lines and shapes as triangles. No two of one figure overlap, save at a line's sharpest turns, so that a colour which
// lets the background through is even.
#include "gathering.h"

#include <diorama/module.h>
#include <diorama/physics.h>

#include <stdlib.h>

// A corner reaches out by at most the root of 2 over this, in half widths.
#define SHARPEST_JOIN 0.25F

enum { FEWEST_SIDES = 12, MOST_SIDES = 256 };

// A figure on its way to the destination.
typedef struct pen {
    gathering *frame;
    const figure_space *space;
    const dio_figure *figure;
    uint8_t color[4];
    float pixel; // in the figure's units
} pen;

// Where an edge of a polygon crosses the bottom and the top of a band.
typedef struct crossing {
    float low, high;
} crossing;

static dio_vec3 along(const pen *self, float x, float y) {
    const float(*axes)[4] = self->space->placement->columns;
    return (dio_vec3){axes[0][0] * x + axes[1][0] * y, axes[0][1] * x + axes[1][1] * y,
                      axes[0][2] * x + axes[1][2] * y};
}

static dio_vec3 placed(const pen *self, dio_vec2 point) {
    const float *origin = self->space->placement->columns[3];
    dio_vec3 offset = along(self, point.x + self->figure->at.x, point.y + self->figure->at.y);
    return (dio_vec3){origin[0] + offset.x, origin[1] + offset.y, origin[2] + offset.z};
}

static void add_triangle(const pen *self, dio_vec2 a, dio_vec2 b, dio_vec2 c) {
    quad_list *quads = self->frame->inherited.into->quads;
    const uint8_t *color = self->color;
    quads->style.triangle = true;
    *add_quad(quads, self->space->layer, self->frame->kit->images.white, 0) = (quad){
        placed(self, a), placed(self, b), placed(self, c), {0, 0, 1, 1}, {color[0], color[1], color[2], color[3]}};
    quads->style.triangle = false;
}

static int compare_numbers(const void *one, const void *other) {
    float first = *(const float *)one, second = *(const float *)other;
    return (first > second) - (first < second);
}

static int compare_crossings(const void *one, const void *other) {
    const crossing *first = one, *second = other;
    return compare_numbers(&(float){first->low + first->high}, &(float){second->low + second->high});
}

static float x_at(dio_vec2 from, dio_vec2 to, float y) {
    return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
}

// Cut at the height of each corner, any polygon falls into trapezia.
static void fill_polygon(const pen *self, const dio_vec2 *points, uint32_t count) {
    float *heights = dio_arena_allocate(&self->frame->kit->scratch, count * sizeof *heights);
    crossing *edges = dio_arena_allocate(&self->frame->kit->scratch, count * sizeof *edges);
    for (uint32_t i = 0; i < count; i++)
        heights[i] = isfinite(points[i].y) ? points[i].y : 0;
    qsort(heights, count, sizeof *heights, compare_numbers);
    for (uint32_t band = 0; band + 1 < count; band++) {
        float low = heights[band], high = heights[band + 1];
        uint32_t crossed = 0;
        for (uint32_t i = 0; low < high && i < count; i++) {
            dio_vec2 from = points[i], to = points[(i + 1) % count];
            if ((from.y <= low) != (to.y <= low))
                edges[crossed++] = (crossing){x_at(from, to, low), x_at(from, to, high)};
        }
        qsort(edges, crossed, sizeof *edges, compare_crossings);
        for (uint32_t i = 0; i + 1 < crossed; i += 2) {
            dio_vec2 bottom_right = {edges[i + 1].low, low}, top_left = {edges[i].high, high};
            add_triangle(self, (dio_vec2){edges[i].low, low}, bottom_right, top_left);
            add_triangle(self, top_left, bottom_right, (dio_vec2){edges[i + 1].high, high});
        }
    }
}

static void fill_convex(const pen *self, const dio_vec2 *points, uint32_t count) {
    for (uint32_t i = 2; i < count; i++)
        add_triangle(self, points[0], points[i - 1], points[i]);
}

static dio_vec2 normal_of(dio_vec2 from, dio_vec2 to) {
    float length = hypotf(to.x - from.x, to.y - from.y);
    return length > 0 ? (dio_vec2){(from.y - to.y) / length, (to.x - from.x) / length} : (dio_vec2){0};
}

// From a corner to the line's left edge. A normal is zero where the line has no such part.
static dio_vec2 join_of(dio_vec2 own, dio_vec2 neighbour, float half_width) {
    float agreement = 1 + own.x * neighbour.x + own.y * neighbour.y;
    if (agreement < SHARPEST_JOIN)
        return (dio_vec2){own.x * half_width, own.y * half_width};
    return (dio_vec2){(own.x + neighbour.x) * half_width / agreement, (own.y + neighbour.y) * half_width / agreement};
}

static void stroke(const pen *self, const dio_vec2 *points, uint32_t count, bool closed) {
    float half_width = (self->figure->width > 0 ? self->figure->width : self->pixel) / 2;
    for (uint32_t i = 0; i + !closed < count; i++) {
        dio_vec2 from = points[i], to = points[(i + 1) % count], own = normal_of(from, to), none = {0};
        if (own.x == 0 && own.y == 0)
            continue;
        dio_vec2 start =
            join_of(own, closed || i ? normal_of(points[(i + count - 1) % count], from) : none, half_width);
        dio_vec2 end =
            join_of(own, closed || i + 2 < count ? normal_of(to, points[(i + 2) % count]) : none, half_width);
        dio_vec2 corners[] = {{from.x + start.x, from.y + start.y},
                              {from.x - start.x, from.y - start.y},
                              {to.x - end.x, to.y - end.y},
                              {to.x + end.x, to.y + end.y}};
        fill_convex(self, corners, DIO_COUNT(corners));
    }
}

static void draw_convex(const pen *self, const dio_vec2 *points, uint32_t count) {
    if (self->figure->outline)
        stroke(self, points, count, true);
    else
        fill_convex(self, points, count);
}

// With enough sides that none strays a fifth of a pixel from the curve.
static void draw_circle(const pen *self, float radius) {
    dio_vec2 points[MOST_SIDES];
    uint32_t sides = (uint32_t)fminf(fmaxf(5 * sqrtf(radius / self->pixel), FEWEST_SIDES), MOST_SIDES) / 4 * 4;
    for (uint32_t i = 0; i < sides; i++) {
        float angle = DIO_RADIANS_A_TURN * (float)i / (float)sides;
        points[i] = (dio_vec2){radius * cosf(angle), radius * sinf(angle)};
    }
    draw_convex(self, points, sides);
}

static void draw_image(const pen *self) {
    const dio_figure *figure = self->figure;
    image *shown = image_of(self->frame, figure->image);
    dio_vec4 region = region_within(shown, figure->region);
    float width = figure->rectangle.x > 0 ? figure->rectangle.x : region.z / self->space->unit;
    float height = figure->rectangle.y > 0 ? figure->rectangle.y : region.w / self->space->unit;
    quad shape = {.center = placed(self, (dio_vec2){0}),
                  .right = along(self, width / 2, 0),
                  .up = along(self, 0, self->space->upward * height / 2),
                  .region = region};
    add_if_seen(self->frame, self->space->layer, shown, figure->color, &shape);
}

static pen take_pen(gathering *frame, const figure_space *space, const dio_figure *figure) {
    dio_vec3 normal = dio_vec3_cross(dio_matrix_column(space->placement, 0), dio_matrix_column(space->placement, 1));
    float area = is_standing(frame) ? dio_vec3_length(normal) : fabsf(normal.z);
    pen self = {frame, space, figure, .pixel = pixel_at(frame, space->placement) / sqrtf(area)};
    tint_bytes(frame, figure->color, self.color);
    frame->inherited.into->quads->style.blend = (uint8_t)figure->blend;
    return self;
}

void draw_figure(gathering *frame, const figure_space *space, const dio_figure *figure) {
    pen self = take_pen(frame, space, figure);
    float x = figure->rectangle.x / 2, y = figure->rectangle.y / 2;
    if (figure->image.block)
        draw_image(&self);
    else if (x > 0 || y > 0)
        draw_convex(&self, (const dio_vec2[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4);
    if (figure->circle > 0)
        draw_circle(&self, figure->circle);
    if (figure->outline)
        stroke(&self, dio_list_items(figure->polygon), dio_list_count(figure->polygon), true);
    else if (dio_list_count(figure->polygon))
        fill_polygon(&self, dio_list_items(figure->polygon), dio_list_count(figure->polygon));
    stroke(&self, dio_list_items(figure->line), dio_list_count(figure->line), false);
}

void draw_drawing(gathering *self, dio_entity entity, const void *component) {
    if (optional_value(self, entity, self->canvas))
        return;
    const dio_drawing *drawing = component;
    const dio_figure *figures = dio_list_items(drawing->figures);
    dio_matrix room;
    figure_space space = {placement_of(self, entity, &room), 1, pixels_per_unit(self), drawing->layer};
    for (uint32_t i = 0; i < dio_list_count(drawing->figures); i++)
        draw_figure(self, &space, &figures[i]);
}

static void stroke_body(gathering *frame, dio_body_kind kind, const dio_vec2 *points, uint32_t count) {
    static const dio_matrix world = {{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}};
    static const dio_color colors[] = {[DIO_DYNAMIC_BODY] = {1, 0, 0, 1},
                                       [DIO_KINEMATIC_BODY] = {0, 1, 1, 1},
                                       [DIO_STATIC_BODY] = {0, 1, 0, 1},
                                       [DIO_TRIGGER_REGION] = {1, 1, 0, 1}};
    figure_space space = {.placement = &world, .layer = (int32_t)kind};
    dio_figure figure = {.color = colors[kind]};
    pen self = take_pen(frame, &space, &figure);
    stroke(&self, points, count, count > 2);
}

// Through the game's camera onto the flat picture, so that nothing hides it. What is behind the camera is cut off.
static void draw_edge(void *context, dio_entity entity, dio_body_kind kind, dio_vec3 from, dio_vec3 to) {
    gathering *frame = context;
    const dio_view *seen = &frame->view;
    float near = seen->camera.near, start = dio_project(seen, from).z, end = dio_project(seen, to).z;
    (void)entity;
    if (!(start > near || end > near))
        return;
    dio_vec3 cut = dio_vec3_along(from, dio_vec3_subtract(to, from), (near - start) / (end - start));
    dio_vec3 ends[] = {dio_project(seen, start > near ? from : cut), dio_project(seen, end > near ? to : cut)};
    dio_vec2 points[] = {dio_screen_to_world(&frame->flat_view, (dio_vec2){ends[0].x, ends[0].y}),
                         dio_screen_to_world(&frame->flat_view, (dio_vec2){ends[1].x, ends[1].y})};
    stroke_body(frame, kind, points, DIO_COUNT(points));
}

static void draw_outline(void *context, dio_entity entity, dio_body_kind kind, const dio_polygon *outline) {
    gathering *frame = context;
    if (frame->view.camera.projection == DIO_FLAT) {
        stroke_body(frame, kind, outline->points, outline->count);
        return;
    }
    for (uint32_t i = 0; i < outline->count; i++) {
        dio_vec2 from = outline->points[i], to = outline->points[(i + 1) % outline->count];
        draw_edge(frame, entity, kind, (dio_vec3){from.x, from.y, 0}, (dio_vec3){to.x, to.y, 0});
    }
}

void draw_bodies(gathering *self) {
    const dio_physics_service *physics = dio_find_service(self->game, "physics");
    if (!physics)
        return;
    physics->visit_outlines(physics->state, draw_outline, self);
    physics->visit_edges(physics->state, draw_edge, self);
}
