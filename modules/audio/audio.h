// The part of sound that runs in the tick.
#pragma once

#include "../ranking/ranking.h"

#include <diorama/audio.h>
#include <diorama/query.h>

typedef struct audio {
    dio_game *game;
    dio_world *world;
    const dio_component *playback, *emitter, *buses, *time_aware;
    dio_query *playbacks;
    dio_audio_service service;
    dio_dictionary clips; // the clip_facts of each path
    dio_arena facts;
    uint64_t reloads; // when the clips were read
    ranking finished;
} audio;

// one_shots.c
dio_entity play_sound(void *state, dio_entity from, const dio_sound *sound);
dio_entity play_music(void *state, const dio_music *music);
void implement_sound_steps(audio *self);
