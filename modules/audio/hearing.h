// How each sound that is playing reaches the listener.
#pragma once

#include <diorama/audio.h>

typedef struct heard_sound {
    dio_entity entity;
    const dio_audio_playback *playback;
    float gain, rate;
    bool placed; // it has an emitter, and so is heard in mono
    float pan;   // from -1 at the left to 1
} heard_sound;

typedef DIO_ARRAY(heard_sound) heard_sounds;

// Replaces the list by the sounds that can be heard, the loudest first.
void find_heard_sounds(dio_game *game, heard_sounds *sounds);
