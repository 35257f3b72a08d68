// Moves each sound through its clip and its fade. That happens at the start of a tick, so a sound which begins during
// one is still at its start when the speakers first see it.
#include "audio.h"
#include "clips.h"

#include <diorama/events.h>
#include <diorama/modules.h>
#include <diorama/properties.h>
#include <diorama/saves.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A clip that cannot be played is this much silence, so that what waits for its end goes on.
#define STAND_IN_SECONDS 0.25
// Sixty sixtieths must make a second, however they round.
#define TIME_TOLERANCE 1e-4

typedef struct clip_facts {
    double seconds;
    const char *fault; // why it cannot be played, or null
    bool reported;
} clip_facts;

// A reload is checked before it is counted, so one that `doubts` reads a faulty clip again: it may have been mended.
static clip_facts *examine(audio *self, const char *path, bool doubts) {
    if (self->reloads != dio_reload_count(self->game)) {
        self->reloads = dio_reload_count(self->game);
        dio_dictionary_free(&self->clips);
        dio_arena_free(&self->facts);
    }
    dio_slot *slot = &dio_dictionary_insert(&self->clips, path, strlen(path))->value;
    if (slot->pointer && !(doubts && ((clip_facts *)slot->pointer)->fault))
        return slot->pointer;
    clip_facts *facts = slot->pointer = dio_arena_allocate(&self->facts, sizeof *facts);
    dio_text bytes = {0};
    dio_diagnostics faults = {0};
    decoder reader = {0};
    const char *fault = dio_read_asset(self->game, path, &bytes, &faults) ? decoder_open(&reader, &bytes)
                        : faults.list.count                               ? faults.list.items[0]->remark.message
                                                                          : NULL;
    facts->seconds = reader.file ? decoder_seconds(&reader) : STAND_IN_SECONDS;
    facts->fault = fault ? dio_arena_format(&self->facts, "cannot play '%s': %s", path, fault) : NULL;
    decoder_close(&reader);
    dio_diagnostics_free(&faults);
    dio_text_free(&bytes);
    return facts;
}

static double length_of(void *state, const char *path) {
    audio *self = state;
    clip_facts *facts = examine(self, path, false);
    if (facts->fault && !facts->reported)
        dio_log(self->game, DIO_LOG_WARN, "%s", facts->fault);
    facts->reported = true;
    return facts->seconds;
}

static void validate(void *state, const dio_subject *subject, dio_diagnostics *diagnostics) {
    audio *self = state;
    const dio_audio_playback *playback = dio_subject_value(subject, self->playback);
    clip_facts *facts = playback && playback->clip.block ? examine(self, dio_string_text(playback->clip), true) : NULL;
    if (facts && facts->fault) {
        dio_subject_report(subject, "std.audio-playback.clip", diagnostics, DIO_MISSING_ASSET, "%s", facts->fault);
        facts->reported = true;
    }
}

static bool is_fading(const dio_audio_fade *fade) {
    return fade->time > 0 || fade->stop;
}

// Returns whether the fade has ended, and asks to stop.
static bool advance_fade(float *volume, dio_audio_fade *fade, float dt) {
    if (fade->time > dt + TIME_TOLERANCE) {
        *volume += (fade->to - *volume) * dt / fade->time;
        fade->time -= dt;
        return false;
    }
    bool stops = fade->stop;
    *volume = fade->time > 0 ? fade->to : *volume;
    *fade = (dio_audio_fade){0};
    return stops;
}

// Returns whether it has finished.
static bool advance(audio *self, dio_entity entity, dio_audio_playback *playback, float rate) {
    float dt = dio_time_scale(self->game, entity) / DIO_TICKS_PER_SECOND;
    if (is_fading(&playback->fade) && advance_fade(&playback->volume, &playback->fade, dt))
        return true;
    double length = length_of(self, dio_string_text(playback->clip)), start = loop_start_of(playback, length);
    playback->time = fmin(fmax(playback->time, 0), length) + (double)rate / DIO_TICKS_PER_SECOND;
    if (playback->time < length - TIME_TOLERANCE)
        return false;
    playback->time = start + fmod(fmax(playback->time - length, 0), length - start);
    return !playback->loop;
}

static void finish(audio *self, dio_entity entity) {
    dio_audio_playback *playback = dio_edit(self->world, entity, self->playback);
    if (!playback)
        return;
    playback->playing = false;
    playback->time = 0;
    playback->fade = (dio_audio_fade){0};
    dio_arena arena = {0};
    dio_diagnostics faults = {0};
    dio_node data = dio_make_map(NULL, 0);
    dio_map_node_add(&arena, &data, "clip", dio_make_string(&arena, dio_string_text(playback->clip)));
    dio_entity to = dio_alive(self->world, playback->notify) ? playback->notify : entity;
    bool destroys = playback->destroy;
    if (to != entity || !destroys)
        dio_send(self->game, &(dio_event_desc){.type = "sound-finished", .data = &data, .to = to, .source = entity},
                 &faults);
    if (destroys)
        dio_destroy_entity(self->game, entity, &faults);
    dio_log_diagnostics(self->game, &faults);
    dio_arena_free(&arena);
}

static void advance_playbacks(audio *self) {
    self->finished.count = 0;
    for (dio_batch batch = dio_query_begin(self->playbacks); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++) {
            dio_entity entity = batch.entities[i];
            const dio_audio_playback *playback = (const dio_audio_playback *)batch.columns[0] + i;
            float rate = playback_rate(self->game, entity, playback);
            // One that is paused is silent already, so it need not fade before it stops.
            if (rate > 0 ? advance(self, entity, dio_edit(self->world, entity, self->playback), rate)
                         : playback->fade.stop && (!playback->playing || !(playback->fade.time > 0)))
                rank_entity(self->game, &self->finished, entity, NULL);
        }
    sort_ranking(&self->finished);
    for (uint32_t i = 0; i < self->finished.count; i++)
        finish(self, self->finished.items[i].entity);
}

// Whatever the time scale, so that a pause menu can turn the music down.
static void advance_buses(audio *self) {
    dio_entity root = dio_game_root(self->game);
    const dio_map *buses = dio_get(self->world, root, self->buses);
    for (uint32_t i = 0; buses && i < dio_map_count(*buses); i++) {
        if (!is_fading(&((const dio_audio_bus *)dio_map_value(*buses, i))->fade))
            continue;
        dio_audio_bus *bus =
            dio_map_edit(dio_edit(self->world, root, self->buses), self->buses->value.type, dio_map_key(*buses, i));
        bus->muted |= advance_fade(&bus->volume, &bus->fade, 1.0F / DIO_TICKS_PER_SECOND);
    }
}

static void update(void *state, dio_phase phase) {
    if (phase == DIO_PHASE_INPUT) {
        advance_playbacks(state);
        advance_buses(state);
    }
}

static void *create(dio_game *game, const dio_module *module) {
    (void)module;
    const dio_schema *schema = dio_game_schema(game);
    audio *self = dio_allocate(sizeof *self);
    *self = (audio){.game = game,
                    .world = dio_game_world(game),
                    .playback = dio_schema_component(schema, "std.audio-playback"),
                    .emitter = dio_schema_component(schema, "std.audio-emitter"),
                    .buses = dio_schema_component(schema, "std.audio-buses"),
                    .time_aware = dio_schema_component(schema, "std.time-aware"),
                    .service = {self, play_sound, play_music, length_of}};
    self->playbacks = dio_query_create(self->world, &(dio_term){.component = self->playback}, 1);
    dio_provide_service(game, "audio", &self->service);
    implement_sound_steps(self);
    return self;
}

static void destroy(void *state) {
    audio *self = state;
    dio_query_destroy(self->playbacks);
    dio_dictionary_free(&self->clips);
    dio_arena_free(&self->facts);
    free(self->finished.items);
    free(self);
}

const dio_module dio_audio_module = {
    .name = "audio", .create = create, .destroy = destroy, .validate = validate, .update = update};
