// Sound. All that play depends on is in components and advances in the tick, with no device, so a game plays the same
// with and without a sound card. The structs mirror their declarations in std.yml, which describes the fields.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

typedef struct dio_audio_fade {
    float to, time;
    bool stop;
} dio_audio_fade;

typedef struct dio_audio_playback {
    dio_string clip;
    float volume, pitch;
    bool loop;
    dio_string bus;
    bool playing;
    double time;
    float loop_start;
    dio_audio_fade fade;
    dio_entity emitter, notify;
    bool destroy;
} dio_audio_playback;

typedef struct dio_audio_emitter {
    float range, near, pan;
} dio_audio_emitter;

// An element of `audio-buses`.
typedef struct dio_audio_bus {
    float volume;
    bool muted;
    dio_audio_fade fade;
} dio_audio_bus;

// The arguments of the step `sound`.
typedef struct dio_sound {
    dio_string clip;
    float volume, pitch;
    bool loop;
    dio_string bus;
    float fade;
    struct {
        bool present;
        dio_vec3 position;
    } at;
    bool wait;
} dio_sound;

// The arguments of the step `music`.
typedef struct dio_music {
    dio_string clip;
    float volume, fade;
    bool loop;
    float loop_start;
    bool independent;
} dio_music;

// The service "audio".
typedef struct dio_audio_service {
    void *state;
    // Makes an entity that plays the sound and is then destroyed. `from` may be null. Returns null if the world is
    // full.
    dio_entity (*play)(void *state, dio_entity from, const dio_sound *sound);
    // Fades out the bus `music`, but for this clip if it is playing there. Returns the entity that plays it, or null.
    dio_entity (*play_music)(void *state, const dio_music *music);
    // In seconds. The path is from the sources' root.
    double (*length)(void *state, const char *clip);
} dio_audio_service;

// What makes the components heard is a shared library of its own, loaded as the display's is: look up
// `dio_speakers_library` in it.
#define DIO_SPEAKERS_LIBRARY "diorama-speakers.so"

enum { DIO_LOOPBACK_RATE = 48000 };

typedef struct dio_speakers dio_speakers;

typedef enum dio_speakers_kind { DIO_SOUND_CARD, DIO_LOOPBACK } dio_speakers_kind;

// A process has one set of speakers at a time.
typedef struct dio_speakers_functions {
    const char *version; // the DIO_VERSION that the library was built with
    // Null if there is no device. The game must outlive them.
    dio_speakers *(*open)(dio_game *game, dio_speakers_kind kind);
    void (*close)(dio_speakers *speakers);
    // Makes what is heard match the world, which it does not change. Call it after each tick. Returns how many sounds
    // are heard.
    uint32_t (*follow)(dio_speakers *speakers);
    // Of a loopback: mixes the next frames, each a left and a right sample.
    void (*render)(dio_speakers *speakers, float *samples, uint32_t frames);
} dio_speakers_functions;

extern const dio_speakers_functions dio_speakers_library;

DIO_END_API
