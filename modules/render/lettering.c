// Text and widgets, from the pieces that the service "gui" paints.
#include "gathering.h"

#include <diorama/module.h>

// Where a piece's box lies: its origin, and one unit of it across and down.
typedef struct frame_of_reference {
    dio_vec3 origin, across, down;
} frame_of_reference;

// Along one axis: the cuts between a piece's slices, in its box and in its source.
typedef struct cuts {
    float box[4], source[4];
} cuts;

// Its one channel stands for all four, which makes it white with its colours multiplied by their alpha.
static void update_atlas(image *atlas, const dio_gui_picture *picture) {
    static const GLint all_red[] = {GL_RED, GL_RED, GL_RED, GL_RED};
    int32_t side = picture->atlas_side, from = picture->changed_from, to = picture->changed_to;
    bool resized = atlas->size.x != (float)side;
    if (!side || (!resized && from == to))
        return;
    if (!atlas->texture)
        glGenTextures(1, &atlas->texture);
    glBindTexture(GL_TEXTURE_2D, atlas->texture);
    if (!resized) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, from, side, to - from, GL_RED, GL_UNSIGNED_BYTE,
                        picture->atlas + (ptrdiff_t)from * side);
        return;
    }
    atlas->size = (dio_vec2){(float)side, (float)side};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, side, side, 0, GL_RED, GL_UNSIGNED_BYTE, picture->atlas);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, all_red);
}

// Edges that are too thick for the box share it.
static cuts cut(dio_vec2 box, dio_vec2 source, dio_vec2 edges, float scale) {
    scale = edges.x + edges.y > 0 ? fminf(scale, box.y / (edges.x + edges.y)) : 0;
    return (cuts){{box.x, box.x + roundf(edges.x * scale), box.x + box.y - roundf(edges.y * scale), box.x + box.y},
                  {source.x, source.x + edges.x, source.x + source.y - edges.y, source.x + source.y}};
}

static void add_slices(gathering *self, const dio_gui_piece *piece, frame_of_reference frame) {
    image *source = piece->from_atlas ? &self->kit->letters.atlas : image_of(self, piece->image);
    dio_box box = piece->box, region = piece->region;
    region.width = region.width > 0 ? region.width : source->size.x - region.x;
    region.height = region.height > 0 ? region.height : source->size.y - region.y;
    cuts x = cut((dio_vec2){box.x, box.width}, (dio_vec2){region.x, region.width},
                 (dio_vec2){piece->slice.left, piece->slice.right}, piece->slice_scale);
    cuts y = cut((dio_vec2){box.y, box.height}, (dio_vec2){region.y, region.height},
                 (dio_vec2){piece->slice.top, piece->slice.bottom}, piece->slice_scale);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            dio_vec2 half = {(x.box[column + 1] - x.box[column]) / 2, (y.box[row + 1] - y.box[row]) / 2};
            if (!(half.x > 0 && half.y > 0))
                continue;
            quad shape = {.center = dio_vec3_along(dio_vec3_along(frame.origin, frame.across, x.box[column] + half.x),
                                                   frame.down, y.box[row] + half.y),
                          .right = dio_vec3_along((dio_vec3){0}, frame.across, half.x),
                          .up = dio_vec3_along((dio_vec3){0}, frame.down, -half.y),
                          .region = {x.source[column], y.source[row], x.source[column + 1] - x.source[column],
                                     y.source[row + 1] - y.source[row]}};
            add_if_seen(self, piece->layer, source, piece->color, &shape);
        }
}

void prepare_lettering(gathering *self, const destination *into) {
    const dio_gui_service *gui = dio_find_service(self->game, "gui");
    lettering *letters = &self->kit->letters;
    float pixel = into->standing && self->view.camera.projection != DIO_FLAT ? into->standing->pixel : into->pixel;
    letters->picture = gui ? gui->paint(gui->state, &self->view, 1 / pixel) : (dio_gui_picture){0};
    update_atlas(&letters->atlas, &letters->picture);
    dio_table_free(&letters->first_piece);
    for (uint32_t i = letters->picture.count; i--;)
        if (letters->picture.pieces[i].space == DIO_IN_WORLD)
            dio_table_insert(&letters->first_piece, letters->picture.pieces[i].entity)->number = i;
}

void draw_text(gathering *self, dio_entity entity, const void *component) {
    (void)component;
    const lettering *letters = &self->kit->letters;
    const dio_slot *first = dio_table_find(&letters->first_piece, entity);
    if (!first)
        return;
    dio_matrix room;
    const float(*axes)[4] = placement_of(self, entity, &room)->columns;
    frame_of_reference frame = {{axes[3][0], axes[3][1], axes[3][2]},
                                {axes[0][0], axes[0][1], axes[0][2]},
                                {-axes[1][0], -axes[1][1], -axes[1][2]}};
    self->inherited.into->quads->style.nearest = false;
    self->inherited.into->quads->style.lit &= self->inherited.lit == LIT_ALWAYS;
    const dio_gui_piece *pieces = letters->picture.pieces;
    for (uint64_t i = first->number; i < letters->picture.count && pieces[i].entity == entity; i++)
        add_slices(self, &pieces[i], frame);
}

// In pixels from the window's top left. It is not a number behind the camera, and so is not drawn.
static dio_vec3 place_on_screen(gathering *self, dio_entity entity) {
    dio_matrix room;
    dio_vec3 seen = dio_project(&self->view, dio_matrix_column(placement_of(self, entity, &room), 3));
    dio_vec2 window = self->view.window;
    if (seen.z < 0 && self->view.camera.projection != DIO_FLAT)
        return (dio_vec3){NAN, NAN, 0};
    return (dio_vec3){roundf((1 + seen.x) / 2 * window.x), roundf((1 - seen.y) / 2 * window.y), 0};
}

void paint_widgets(gathering *self) {
    lettering *letters = &self->kit->letters;
    const dio_camera *camera = &self->view.camera;
    dio_vec2 window = self->view.window;
    destination screen = {.quads = &letters->on_screen,
                          .seen.to_clip = {{{2 / window.x}, {0, -2 / window.y}, {0}, {-1, 1, 0, 1}}}};
    self->inherited = (heritage){.into = &screen, .tint = {1, 1, 1, 1}};
    quads_clear(screen.quads);
    for (uint32_t i = 0; i < letters->picture.count; i++) {
        const dio_gui_piece *piece = &letters->picture.pieces[i];
        dio_vec3 origin = piece->space == DIO_AT_ENTITY ? place_on_screen(self, piece->entity) : (dio_vec3){0};
        screen.quads->style.nearest = !piece->from_atlas && is_nearest(camera);
        if (piece->space != DIO_IN_WORLD)
            add_slices(self, piece, (frame_of_reference){origin, {1, 0, 0}, {0, 1, 0}});
    }
    self->inherited.into = NULL;
    if (!screen.quads->order.count)
        return;
    glViewport(0, 0, (GLsizei)window.x, (GLsizei)window.y);
    self->draw_calls += paint_quads(&self->kit->painter, screen.quads, &screen.seen);
}

void close_lettering(lettering *self) {
    glDeleteTextures(1, &self->atlas.texture);
    dio_table_free(&self->first_piece);
    quads_free(&self->on_screen);
}
