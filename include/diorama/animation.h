// Sprite sheets and clips. These need dio_animation_module among the game's modules.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

typedef struct dio_sheet_frame {
    dio_vec4 region; // of the image, in pixels from its top left
    dio_vec2 offset; // of the region within the whole frame, whose clear edges may have been trimmed off
    dio_vec2 size;   // of the whole frame
    float duration;
} dio_sheet_frame;

typedef struct dio_sheet_tag {
    const char *name;
    int32_t from, to;
    bool reverse, ping_pong;
    int32_t repeat; // how many passes it makes; zero is no end
} dio_sheet_tag;

typedef struct dio_sheet {
    const char *image; // an asset's path
    const dio_sheet_frame *frames;
    const dio_sheet_tag *tags;
    uint32_t frame_count, tag_count; // there is at least one frame
} dio_sheet;

// Reads Aseprite's JSON the first time, and keeps it until the game is reloaded. Returns null if the file is missing
// or broken, which is logged once.
const dio_sheet *dio_find_sheet(dio_game *game, const char *path);

// Has the entity's animation play a clip, and shows its first frame. One that is playing goes on, unless `restart`.
bool dio_play_clip(dio_game *game, dio_entity entity, const char *clip, bool restart, dio_diagnostics *diagnostics);

DIO_END_API
