// Sound files, decoded a piece at a time from their bytes.
#pragma once

#include <diorama/audio.h>

#include <sndfile.h>

// It must not move while it is open.
typedef struct decoder {
    SNDFILE *file;
    SF_INFO info;
    const dio_text *bytes;
    sf_count_t offset;
} decoder;

// The bytes must outlive it. Returns null, or why they cannot be played.
const char *decoder_open(decoder *self, const dio_text *bytes);
void decoder_close(decoder *self);
double decoder_seconds(const decoder *self);

// Where a clip of this length goes on from when it loops.
double loop_start_of(const dio_audio_playback *playback, double length);
// How many seconds of the clip pass in one of the game's.
float playback_rate(const dio_game *game, dio_entity entity, const dio_audio_playback *playback);
