// One sound on the device. Every clip is streamed: a voice decodes only what is about to be heard.
#pragma once

#include "clips.h"
#include "hearing.h"

#include <AL/al.h>

enum { VOICE_BUFFERS = 6 };

typedef struct voice {
    dio_entity entity; // null once it only plays out its end
    bool wanted;       // the speakers' mark
    decoder reader;
    bool placed, loops;
    double time; // where the component was when last seen
    float rate;
    sf_count_t loop_start;
    ALuint source, buffers[VOICE_BUFFERS];
    ALuint spare[VOICE_BUFFERS]; // the buffers that are not queued
    int32_t spare_count;
} voice;

// Starts from the component's time. Null if the bytes, which must outlive it, cannot be played.
voice *voice_start(const heard_sound *sound, const dio_text *bytes);
void voice_destroy(voice *self);
// Whether the sound is where this voice would have come to in so many ticks, rather than moved by a script or a load.
bool voice_continues(const voice *self, const heard_sound *sound, uint64_t ticks);
void voice_follow(voice *self, const heard_sound *sound);
// Whether the clip was about to end by itself. The device runs a little behind the tick, and must not lose the end.
bool voice_is_ending(const voice *self);
// Queues what comes next. Returns whether there is anything left to hear.
bool voice_feed(voice *self);
