// Font files, each opened when it is first needed.
#pragma once

#include <diorama/game.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

// HarfBuzz places glyphs in this many parts of the text's size.
enum { FONT_UNITS = 2048 };

typedef struct font {
    uint32_t number; // from 1, in the order opened
    dio_text bytes;  // unless they are part of the program
    FT_Face face;
    hb_font_t *shaper;
} font;

typedef enum own_font { REGULAR_FONT, HEAVY_FONT, WIDE_COVERAGE_FONT, EAST_ASIAN_FONT, OWN_FONT_COUNT } own_font;

// Ready to use when zeroed but for the game.
typedef struct font_cache {
    dio_game *game;
    FT_Library library;
    dio_dictionary by_path; // holds null for a file that is no font
    font *own[OWN_FONT_COUNT];
    bool tried[OWN_FONT_COUNT];
    uint32_t count;
} font_cache;

// The fonts that are asked for a character, in order, before the engine's own.
typedef struct font_choice {
    dio_string first;
    dio_list fallbacks; // of paths
    bool bold;
} font_choice;

// Null for an empty path, and for a file that is missing or is no font.
font *fonts_find(font_cache *self, dio_string path);
// The first that has the character, or else the one that is to show a box for it.
font *fonts_choose(font_cache *self, const font_choice *choice, uint32_t character);
bool font_has(const font *candidate, uint32_t character);
// Leaves the cache empty and ready to use again.
void fonts_clear(font_cache *self);
