// The device. It only follows the components: a sound that cannot be heard has no voice, and one that can again starts
// from where its component has got to. So pausing, seeking and loading need nothing of their own.
#include "voice.h"

#include <diorama/saves.h>

#include <AL/alc.h>
#include <AL/alext.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_HEARD = 64, MOST_VOICES = 2 * MOST_HEARD };

struct dio_speakers {
    dio_game *game;
    ALCdevice *device;
    ALCcontext *context;
    dio_dictionary clips; // the bytes of each path, which are emptied if they cannot be played
    uint64_t reloads, tick;
    heard_sounds heard;
    DIO_ARRAY(voice *) voices;
};

static void forget_clips(dio_speakers *self) {
    while (self->voices.count)
        voice_destroy(self->voices.items[--self->voices.count]);
    for (uint32_t i = 0; i < self->clips.words.count; i++) {
        dio_text_free(self->clips.words.items[i].value.pointer);
        free(self->clips.words.items[i].value.pointer);
    }
    dio_dictionary_free(&self->clips);
}

// The tick warns of a clip that cannot be read.
static void read_clip(dio_speakers *self, const char *path, dio_text *bytes) {
    dio_diagnostics ignored = {0};
    dio_read_asset(self->game, path, bytes, &ignored);
    dio_diagnostics_free(&ignored);
}

static dio_text *bytes_of(dio_speakers *self, const char *path) {
    dio_slot *slot = &dio_dictionary_insert(&self->clips, path, strlen(path))->value;
    if (!slot->pointer)
        read_clip(self, path, slot->pointer = dio_allocate(sizeof(dio_text)));
    return slot->pointer;
}

// An edit elsewhere in the game must not make the music skip.
static bool have_clips_changed(dio_speakers *self) {
    bool changed = false;
    for (uint32_t i = 0; !changed && i < self->clips.words.count; i++) {
        const dio_text *old = self->clips.words.items[i].value.pointer;
        dio_text now = {0};
        read_clip(self, self->clips.words.items[i].text, &now);
        changed = now.length != old->length || (now.length && memcmp(now.bytes, old->bytes, now.length) != 0);
        dio_text_free(&now);
    }
    return changed;
}

static void give_voice(dio_speakers *self, const heard_sound *sound, uint64_t ticks) {
    dio_text *bytes = bytes_of(self, dio_string_text(sound->playback->clip));
    voice *found = NULL;
    for (uint32_t i = 0; !found && i < self->voices.count; i++) {
        voice *candidate = self->voices.items[i];
        if (candidate->entity == sound->entity && candidate->reader.bytes == bytes &&
            voice_continues(candidate, sound, ticks))
            found = candidate;
    }
    if (!found && bytes->length && self->voices.count < MOST_VOICES) {
        if ((found = voice_start(sound, bytes)))
            DIO_PUSH(&self->voices, found);
        else
            dio_text_free(bytes);
    }
    if (found) {
        found->wanted = true;
        voice_follow(found, sound);
    }
}

static uint32_t follow(dio_speakers *self) {
    if (self->reloads != dio_reload_count(self->game) && have_clips_changed(self))
        forget_clips(self);
    self->reloads = dio_reload_count(self->game);
    uint64_t tick = dio_game_tick(self->game), ticks = tick - self->tick;
    self->tick = tick;
    find_heard_sounds(self->game, &self->heard);
    for (uint32_t i = 0; i < self->heard.count && i < MOST_HEARD; i++)
        give_voice(self, &self->heard.items[i], ticks <= DIO_TICKS_PER_SECOND ? ticks : 0);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->voices.count; i++) {
        voice *one = self->voices.items[i];
        bool wanted = one->wanted;
        one->wanted = false;
        one->entity = wanted ? one->entity : 0;
        if (wanted ? (voice_feed(one), true) : voice_is_ending(one) && voice_feed(one))
            self->voices.items[kept++] = one;
        else
            voice_destroy(one);
    }
    return self->voices.count = kept;
}

static void close_speakers(dio_speakers *self) {
    forget_clips(self);
    alcMakeContextCurrent(NULL);
    if (self->context)
        alcDestroyContext(self->context);
    if (self->device)
        alcCloseDevice(self->device);
    free(self->heard.items);
    free(self->voices.items);
    free(self);
}

static dio_speakers *open_speakers(dio_game *game, dio_speakers_kind kind) {
    static const ALCint card[] = {ALC_STEREO_SOURCES, MOST_VOICES, 0};
    static const ALCint loopback[] = {ALC_FORMAT_CHANNELS_SOFT,
                                      ALC_STEREO_SOFT,
                                      ALC_FORMAT_TYPE_SOFT,
                                      ALC_FLOAT_SOFT,
                                      ALC_FREQUENCY,
                                      DIO_LOOPBACK_RATE,
                                      0};
    dio_speakers *self = dio_allocate(sizeof *self);
    self->game = game;
    self->device = kind == DIO_LOOPBACK ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL);
    self->context = self->device ? alcCreateContext(self->device, kind == DIO_LOOPBACK ? loopback : card) : NULL;
    if (!self->context || !alcMakeContextCurrent(self->context)) {
        close_speakers(self);
        return NULL;
    }
    alDistanceModel(AL_NONE);
    return self;
}

static void render(dio_speakers *self, float *samples, uint32_t frames) {
    alcRenderSamplesSOFT(self->device, samples, (ALCsizei)frames);
}

const dio_speakers_functions dio_speakers_library = {DIO_VERSION, open_speakers, close_speakers, follow, render};
