// What lies in an entity's own plane: sprites, tiles, figures and text.
#include "picker.h"

#include <diorama/gui.h>
#include <diorama/shapes.h>
#include <diorama/sprites.h>
#include <diorama/tilemaps.h>

#include <string.h>

// In pixels of the window: a line is hit at least this far to each side.
#define LINE_REACH 2
#define WHOLE_MAP 1e7F

// A part of an image, as a parallelogram.
typedef struct patch {
    dio_vec2 center, right, up;
    const char *image;
    dio_vec4 region;
} patch;

static const known_image *image_at(picker *self, const char *path, bool decoded) {
    dio_slot *slot = &dio_dictionary_insert(&self->images, path, strlen(path))->value;
    known_image *known = slot->pointer;
    if (known && (known->plain || known->decoded || !decoded))
        return known;
    known = slot->pointer = known ? known : dio_arena_allocate(&self->kept, sizeof *known);
    known->decoded = decoded;
    known->plain = !*path || !(decoded ? dio_read_image : dio_measure_image)(self->game, path, &known->pixels);
    if (known->plain && decoded && *path)
        dio_log(self->game, DIO_LOG_WARN, "picking by the whole rectangle of '%s': %s", path, known->pixels.fault);
    return known;
}

static dio_vec2 size_of(const known_image *image) {
    return image->plain ? (dio_vec2){DIO_PLAIN_IMAGE_SIDE, DIO_PLAIN_IMAGE_SIDE}
                        : (dio_vec2){(float)image->pixels.width, (float)image->pixels.height};
}

// At shares of the region from its top left. An image that cannot be read is white.
static const uint8_t *pixel_of(picker *self, const char *path, dio_vec4 region, dio_vec2 share) {
    static const uint8_t white[] = {255, 255, 255, 255};
    const known_image *image = image_at(self, path, true);
    if (image->plain)
        return white;
    dio_vec2 size = size_of(image);
    region = dio_region_within(size, region);
    float x = fminf(fmaxf(region.x + fminf(share.x * region.z, region.z - 0.5F), 0), size.x - 1);
    float y = fminf(fmaxf(region.y + fminf(share.y * region.w, region.w - 0.5F), 0), size.y - 1);
    return image->pixels.bytes + 4 * ((size_t)y * (size_t)image->pixels.width + (size_t)x);
}

void pick_meet_plane(quarry *self) {
    dio_vec3 x = dio_matrix_column(&self->placement, 0), y = dio_matrix_column(&self->placement, 1);
    dio_ray ray = self->seen->ray, own = {0};
    // With the ray for its third axis, the ray's own start says it all.
    dio_matrix space = dio_matrix_of_columns(x, y, ray.direction, dio_matrix_column(&self->placement, 3));
    self->meets = !self->by->measuring && pick_ray_within(&space, ray, &own);
    self->point = (dio_vec2){own.origin.x, own.origin.y};
    self->distance = -own.origin.z;
}

static void hit_plane(const quarry *self) {
    pick_add_hit(self, self->distance, pick_normal_from(&self->placement, (dio_vec3){0, 0, 1}));
}

static bool shows(const quarry *self, dio_color color) {
    return self->by->measuring || color.a * self->inherited.opacity * 255 >= 0.5F;
}

// Whether the point is on it, and opaque enough there. While measuring, it is added to the bounds instead.
static bool covers(const quarry *self, const patch *shown) {
    for (int i = 0; self->by->measuring && i < 4; i++) {
        float across = i & 1 ? 1 : -1, upward = i & 2 ? 1 : -1;
        pick_include(self, (dio_vec3){shown->center.x + shown->right.x * across + shown->up.x * upward,
                                      shown->center.y + shown->right.y * across + shown->up.y * upward, 0});
    }
    dio_vec2 away = {self->point.x - shown->center.x, self->point.y - shown->center.y};
    float area = shown->right.x * shown->up.y - shown->right.y * shown->up.x;
    float across = (away.x * shown->up.y - away.y * shown->up.x) / area;
    float upward = (shown->right.x * away.y - shown->right.y * away.x) / area;
    if (!self->meets || !(fabsf(across) <= 1 && fabsf(upward) <= 1))
        return false;
    float least =
        self->pickable && self->pickable->alpha.present ? self->pickable->alpha.value : self->by->filter.alpha;
    return !(least > 0) || (float)pixel_of(self->by, shown->image, shown->region,
                                           (dio_vec2){(1 + across) / 2, (1 - upward) / 2})[3] >= least * 255;
}

// `at` is in shares of the whole frame, from its bottom left.
static bool passes_mask(const quarry *self, dio_vec2 at) {
    if (!self->pickable || !self->pickable->mask.block)
        return true;
    const uint8_t *pixel =
        pixel_of(self->by, dio_string_text(self->pickable->mask), (dio_vec4){0}, (dio_vec2){at.x, 1 - at.y});
    return pixel[3] > INT8_MAX && (pixel[0] > INT8_MAX || pixel[1] > INT8_MAX || pixel[2] > INT8_MAX);
}

static void pick_sprite(quarry self, const dio_sprite *sprite) {
    const dio_canvas *canvas = pick_value(self.by, self.entity, PICK_CANVAS);
    bool has_sheet = sprite->sheet.block && !canvas;
    const dio_sheet *sheet = has_sheet ? dio_find_sheet(self.by->game, dio_string_text(sprite->sheet)) : NULL;
    const char *path = canvas || (has_sheet && !sheet) ? ""
                       : sheet && !sprite->image.block ? sheet->image
                                                       : dio_string_text(sprite->image);
    const known_image *image = image_at(self.by, path, false);
    dio_sheet_frame frame = dio_sprite_frame(
        sprite, sheet, canvas ? (dio_vec2){(float)canvas->width, (float)canvas->height} : size_of(image));
    dio_sprite_layout layout =
        dio_lay_out_sprite(sprite, &frame, image->plain && !canvas, self.seen->view.camera.pixels_per_unit);
    dio_vec2 size = layout.size,
             at = {self.point.x / size.x + sprite->pivot.x, self.point.y / size.y + sprite->pivot.y};
    dio_vec2 copy = {sprite->repeat & DIO_REPEAT_X ? floorf(at.x) : 0,
                     sprite->repeat & DIO_REPEAT_Y ? floorf(at.y) : 0};
    copy = self.meets ? copy : (dio_vec2){0};
    patch shown = {{(layout.middle.x + copy.x) * size.x, (layout.middle.y + copy.y) * size.y},
                   {layout.half.x * size.x, 0},
                   {0, layout.half.y * size.y},
                   path,
                   frame.region};
    self.layer = sprite->layer;
    if (shows(&self, sprite->color) && covers(&self, &shown) &&
        passes_mask(&self, (dio_vec2){at.x - copy.x, at.y - copy.y}))
        hit_plane(&self);
}

static void pick_tile(void *context, const dio_tile_picture *tile) {
    if (covers(context, &(patch){tile->center, tile->right, tile->up, dio_string_text(tile->image), tile->region}))
        hit_plane(context);
}

static void pick_tiles(quarry self, int32_t layer) {
    const dio_tilemap_service *tilemaps = dio_find_service(self.by->game, "tilemaps");
    dio_vec4 box = self.by->measuring ? (dio_vec4){-WHOLE_MAP, -WHOLE_MAP, WHOLE_MAP, WHOLE_MAP}
                                      : (dio_vec4){self.point.x, self.point.y, self.point.x, self.point.y};
    self.layer = layer;
    if (tilemaps && isfinite(box.x + box.y) && shows(&self, (dio_color){.a = 1}))
        tilemaps->paint(tilemaps->state, self.entity, box, pick_tile, &self);
}

void pick_outline(const quarry *self, const dio_polygon *outline, dio_vec2 offset) {
    for (uint32_t i = 0; self->by->measuring && i < outline->count; i++)
        pick_include(self, (dio_vec3){outline->points[i].x + offset.x, outline->points[i].y + offset.y, 0});
    if (self->meets && dio_polygon_contains(outline, (dio_vec2){self->point.x - offset.x, self->point.y - offset.y}))
        hit_plane(self);
}

// In the entity's units, where the ray meets it.
static float pixel_size(const quarry *self) {
    const dio_view *view = &self->seen->view;
    float size = 2 * view->half_size.y / (float)view->viewport.height;
    return size * (view->camera.projection == DIO_PERSPECTIVE ? self->distance : 1) /
           dio_vec3_length(dio_matrix_column(&self->placement, 1));
}

static void pick_stroke(const quarry *self, const dio_figure *figure, dio_polygon line, bool closed) {
    float reach = fmaxf(figure->width / 2, self->meets ? LINE_REACH * pixel_size(self) : 0);
    for (uint32_t i = 0; i + !closed < line.count; i++) {
        dio_vec2 from = line.points[i], to = line.points[(i + 1) % line.count];
        dio_vec2 half = {(to.x - from.x) / 2, (to.y - from.y) / 2};
        float share = reach / hypotf(half.x, half.y);
        // It is as much longer as it is wider, which fills the corners.
        patch strip = {{figure->at.x + from.x + half.x, figure->at.y + from.y + half.y},
                       {half.x * (1 + share), half.y * (1 + share)},
                       {-half.y * share, half.x * share},
                       .image = ""};
        if (covers(self, &strip))
            hit_plane(self);
    }
}

static void pick_closed(const quarry *self, const dio_figure *figure, dio_polygon outline) {
    if (figure->outline)
        pick_stroke(self, figure, outline, true);
    else
        pick_outline(self, &outline, figure->at);
}

static void pick_figure(const quarry *self, const dio_figure *figure) {
    dio_arena *arena = &self->by->scratch;
    dio_vec2 size = figure->rectangle;
    if (figure->image.block) {
        const char *path = dio_string_text(figure->image);
        dio_vec4 region = dio_region_within(size_of(image_at(self->by, path, false)), figure->region);
        float unit = self->seen->view.camera.pixels_per_unit;
        size = (dio_vec2){size.x > 0 ? size.x : region.z / unit, size.y > 0 ? size.y : region.w / unit};
        if (covers(self, &(patch){figure->at, {size.x / 2, 0}, {0, size.y / 2}, path, region}))
            hit_plane(self);
    } else if (size.x > 0 || size.y > 0) {
        pick_closed(self, figure, dio_shape_outline(&(dio_shape){.form = DIO_BOX, .box = size}, arena));
    }
    if (figure->circle > 0)
        pick_closed(self, figure, dio_shape_outline(&(dio_shape){.form = DIO_CIRCLE, .circle = figure->circle}, arena));
    pick_closed(self, figure, (dio_polygon){dio_list_items(figure->polygon), .count = dio_list_count(figure->polygon)});
    pick_stroke(self, figure, (dio_polygon){dio_list_items(figure->line), .count = dio_list_count(figure->line)},
                false);
}

static void pick_drawing(quarry self, const dio_drawing *drawing) {
    const dio_figure *figures = dio_list_items(drawing->figures);
    self.layer = drawing->layer;
    for (uint32_t i = 0; i < dio_list_count(drawing->figures); i++)
        if (shows(&self, figures[i].color))
            pick_figure(&self, &figures[i]);
}

static void pick_text(quarry self) {
    const dio_gui_service *gui = dio_find_service(self.by->game, "gui");
    dio_box box;
    if (!gui || !shows(&self, (dio_color){.a = 1}) || !gui->measure_text(gui->state, self.entity, &box, &self.layer))
        return;
    dio_vec2 half = {box.width / 2, box.height / 2};
    if (covers(&self, &(patch){{box.x + half.x, -box.y - half.y}, {half.x, 0}, {0, half.y}, .image = ""}))
        hit_plane(&self);
}

void pick_flats(quarry *self) {
    const picker *by = self->by;
    pick_meet_plane(self);
    if (!self->meets && !by->measuring)
        return;
    const dio_tile_layer *tiles = pick_value(by, self->entity, PICK_TILE_LAYER);
    const dio_map_tile *tile = pick_value(by, self->entity, PICK_MAP_TILE);
    const dio_sprite *sprite = pick_value(by, self->entity, PICK_SPRITE);
    const dio_drawing *drawing = pick_value(by, self->entity, PICK_DRAWING);
    if (tiles || tile)
        pick_tiles(*self, tiles ? tiles->layer : tile->layer);
    if (sprite)
        pick_sprite(*self, sprite);
    if (drawing && !pick_value(by, self->entity, PICK_CANVAS))
        pick_drawing(*self, drawing);
    if (pick_value(by, self->entity, PICK_TEXT))
        pick_text(*self);
}
