// Finding what a frame shows. The tree is walked parents first, and each component that can be seen has a drawer that
// turns it into quads. To add a kind, write its drawer and list it in walk.c.
#pragma once

#include "history.h"
#include "painter.h"
#include "pictures.h"
#include "solid_painter.h"

#include <diorama/animation.h>
#include <diorama/gui.h>
#include <diorama/view.h>

enum { RECENT_BITS = 6 };

typedef struct lettering {
    image atlas;
    dio_gui_picture picture; // of this frame
    dio_table first_piece;   // of each entity that has text in the world
    quad_list on_screen;
} lettering;

typedef struct depth_atlas {
    GLuint texture, framebuffer;
    int32_t side;
} depth_atlas;

// What lasts from one frame to the next. All but `images` and the painters is ready to use when zeroed.
typedef struct render_kit {
    image_cache images;
    quad_painter painter;
    solid_painter solids;
    dio_dictionary shaders; // by path
    picture_cache canvases, groups, depths, flat_light, flat_shadows;
    lighting lights;
    light_lists lists;
    depth_atlas shadows;
    history history;
    lettering letters;
    DIO_ARRAY(struct visit) visits;
    dio_arena scratch; // emptied after each frame
} render_kit;

// Where quads go: into the window's picture, a render group's or a canvas. The first two may have a twin for
// what stands in depth, which has no view of its own.
typedef struct destination {
    quad_list *quads;
    view seen;
    dio_vec2 center, right, up;                // the last two lead to the middle of its edges
    float pixel;                               // its size in the world; in perspective, at a distance of 1
    solid_list *solids;                        // which the twins share
    const struct destination *standing, *flat; // each of the twins leads to the other
    own_picture *depth_picture;
} destination;

typedef enum lit_choice { LIT_BY_DEFAULT, LIT_ALWAYS, LIT_NEVER } lit_choice;

// What an entity gets from those above it.
typedef struct heritage {
    const destination *into;
    dio_color tint;
    dio_vec2 shift; // by parallax
    int32_t scene_layer;
    uint8_t lit; // a lit_choice
    bool throws; // shadows
} heritage;

// The sprites of one blueprint share their path's memory, so its address finds the file without hashing the text.
typedef struct recent_file {
    const void *path;
    image *image;
    const dio_sheet *sheet;
} recent_file;

// One frame's.
typedef struct gathering {
    dio_game *game;
    dio_world *world;
    render_kit *kit;
    dio_models *models;
    dio_view view;
    dio_view flat_view; // the same, unless that has depth
    int32_t samples;
    bool between_ticks, has_models, has_ambient;
    const dio_sky *sky;
    const dio_fog *fog;
    heritage inherited; // by the entity that is being drawn, with its own part included
    // Each is null if no entity has it.
    const dio_component *visible, *tint, *parallax, *y_sort, *group, *shader, *canvas, *drawing;
    const dio_component *lit, *thrower, *caster, *billboard, *look_at;
    recent_file recent_images[1 << RECENT_BITS], recent_sheets[1 << RECENT_BITS];
    image *forced_image; // takes the place of each of the entity's, when its shader is broken
    uint32_t sprites, meshes, draw_calls, mesh_calls;
} gathering;

// The style of the destination's quads is set for the entity beforehand, and the drawer may change it.
typedef void drawer(gathering *self, dio_entity entity, const void *component);

// walk.c

// Null where no entity has it.
const dio_component *component_if_used(const dio_world *world, const char *name);
// Comes before anything is placed.
void find_components(gathering *frame);
void gather_world(gathering *frame, const destination *into);

// gathering.c

// Where the entity is to be drawn: between ticks, and with its parallax. The result may be in `room`.
const dio_matrix *moving_placement_of(gathering *self, dio_entity entity, dio_matrix *room);
// The same, turned to the camera if it is a billboard.
const dio_matrix *placement_of(gathering *self, dio_entity entity, dio_matrix *room);
// The same for a camera or a light, turned as its `look-at` says.
dio_matrix aimed_placement_of(gathering *self, dio_entity entity);
// A flat view of all that may matter in a plane, for what has no end. The result may be in `room`.
const view *view_of_plane(const gathering *self, const dio_matrix *placement, view *room);
// The size of a pixel in the world at that place.
float pixel_at(const gathering *self, const dio_matrix *placement);
// A quad in the middle of a flat destination that shows all of an image.
quad quad_over(const destination *into, dio_vec2 right, dio_vec2 up, const image *shown);
DIO_NEVER_NULL image *image_of(gathering *self, dio_string path);
// The sheet, or null, with its image.
const recent_file *sheet_of(gathering *self, dio_string path);
// A width or a height of zero reaches to the image's edge.
dio_vec4 region_within(const image *shown, dio_vec4 region);
// Tints the quad, and adds it if it can be seen. Returns whether it is in a flat view.
bool add_if_seen(gathering *self, int32_t layer, image *shown, dio_color color, const quad *shape);
// The colour's bytes, with the inherited tint.
void tint_bytes(const gathering *self, dio_color color, uint8_t bytes[4]);
// Moves the view so that the world's origin lies at the corner of a pixel, if it snaps.
void snap_view(view *seen, dio_vec2 size);

// A flat scene over a 3D one goes by the flat camera.
static inline float pixels_per_unit(const gathering *self) {
    return (self->inherited.into && self->inherited.into->flat ? &self->view : &self->flat_view)
        ->camera.pixels_per_unit;
}

static inline bool is_nearest(const dio_camera *camera) {
    return camera->filter ? camera->filter == DIO_FILTER_NEAREST : camera->pixel_perfect;
}

static inline bool is_standing(const gathering *self) {
    return self->inherited.into && self->inherited.into->flat;
}

// For one pass over meshes.
static inline void count_calls(gathering *self, uint32_t calls) {
    self->draw_calls += calls;
    self->mesh_calls = calls > self->mesh_calls ? calls : self->mesh_calls;
}

// Null where no entity has the component, which spares asking each.
static inline const void *optional_value(const gathering *self, dio_entity entity, const dio_component *component) {
    return component ? dio_get(self->world, entity, component) : NULL;
}

// sprites.c, particles.c, tiles.c, solids.c

drawer draw_model, draw_sprite, draw_particles, draw_tile_layer, draw_map_tile;

// figures.c

drawer draw_drawing;
// `upward` is 1 where y is up, and -1 on a canvas. `unit` is how many pixels of an image make a unit.
typedef struct figure_space {
    const dio_matrix *placement;
    float upward, unit;
    int32_t layer;
} figure_space;
void draw_figure(gathering *frame, const figure_space *space, const dio_figure *figure);
// Outlines what physics has, over all else.
void draw_bodies(gathering *self);

// lettering.c

// Comes before the walk.
void prepare_lettering(gathering *self, const destination *into);
drawer draw_text;
// Over the whole window, once the world is painted.
void paint_widgets(gathering *self);
void close_lettering(lettering *self);

// canvases.c

// Brings the canvas up to date with the entity's drawing.
DIO_NEVER_NULL image *canvas_image(gathering *self, dio_entity entity, const dio_canvas *canvas);

// groups.c

// Returns where the quads of the entity and those below it are to go, which lasts for the frame.
const destination *open_group(gathering *self, dio_entity entity, const destination *outer);
// Paints those, and adds the picture to what the gathering now inherits.
void close_group(gathering *self, dio_entity entity, const destination *inner);

// depth.c

// Gives the destination its twin, if the frame may need one. The group is null for the window's picture.
void open_depth(gathering *self, destination *into, dio_entity group, dio_vec2 size);
// Paints what has depth, and adds that picture to the destination's quads.
void close_depth(gathering *self, const destination *into, dio_entity group);
drawer draw_sky;

// lighting.c, shadows.c, flat_light.c

void gather_lights(gathering *self);
// For the sun and the chosen lamps. Returns whether the sun has any.
bool draw_shadows(gathering *frame, const solid_list *solids, const dio_view *seen, const lamp *sun,
                  scene_block *scene);
// Comes just before the quads are painted, and leaves another framebuffer bound.
void prepare_flat_light(gathering *self, const quad_list *quads, const view *seen, dio_viewport viewport,
                        dio_entity group);

// effects.c

// Sets the effect of the list's style from the entity's shader, and `forced_image` if that is broken.
void apply_shader(gathering *self, dio_entity entity, const dio_shader *shader, quad_list *quads);
// Leaves the cache ready to use again.
void free_shaders(dio_dictionary *shaders);
