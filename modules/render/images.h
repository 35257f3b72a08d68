// Image files as textures, each read when it is first drawn.
#pragma once

#include <diorama/models.h>

#include <epoxy/gl.h>

typedef struct image {
    GLuint texture; // its colours are multiplied by their alpha, so that filtering leaves no dark fringes
    dio_vec2 size;  // in pixels
    uint64_t batch; // the painter's: the last batch that used it,
    uint8_t slot;   // and its place there
} image;

typedef struct image_cache {
    dio_game *game;
    dio_dictionary by_path;
    image *white, *stand_in;
} image_cache;

void images_open(image_cache *self, dio_game *game);
void images_close(image_cache *self);
// White for an empty path, and the stand-in, with one warning, for a file that is missing or broken.
DIO_NEVER_NULL image *find_image(image_cache *self, dio_string path);
DIO_NEVER_NULL image *find_image_at(image_cache *self, const char *path);
// For a material, whose colours are not multiplied by their alpha.
DIO_NEVER_NULL image *find_texture(image_cache *self, const dio_texture *texture, bool is_color);
// Has each read again when it is next asked for.
void forget_images(image_cache *self);

// `pixels` are rows of red, green and blue bytes from the top down.
bool write_png(const char *location, uint8_t *pixels, int32_t width, int32_t height, dio_diagnostics *diagnostics);
