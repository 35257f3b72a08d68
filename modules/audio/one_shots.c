// Sounds and music that scripts and steps start. Each is an entity that `game` owns, so it outlasts what played it.
#include "audio.h"

#include <diorama/properties.h>
#include <diorama/scenes.h>
#include <diorama/script.h>
#include <diorama/spawn.h>
#include <diorama/transform.h>

#include <string.h>

static dio_entity make_playback(audio *self, dio_entity owner, const dio_sound *sound) {
    dio_diagnostics faults = {0};
    dio_entity made = dio_spawn(dio_find_factory(self->game, NULL, NULL, &faults), owner);
    dio_log_diagnostics(self->game, &faults);
    dio_audio_playback *playback = dio_add(self->world, made, self->playback);
    if (!playback)
        return 0;
    dio_string_set(&playback->clip, dio_string_text(sound->clip));
    dio_string_set(&playback->bus, dio_string_length(sound->bus) ? dio_string_text(sound->bus) : "music");
    playback->volume = sound->fade > 0 ? 0 : sound->volume;
    if (sound->fade > 0)
        playback->fade = (dio_audio_fade){.to = sound->volume, .time = sound->fade};
    playback->pitch = sound->pitch;
    playback->loop = sound->loop;
    playback->destroy = true;
    return made;
}

// Under this, a sound keeps the entity's time without being among the children of everything that makes a noise.
static dio_entity timekeeper_of(const audio *self, dio_entity entity) {
    dio_entity scene = dio_scene_of(self->game, entity);
    while (entity && entity != scene && !dio_get(self->world, entity, self->time_aware))
        entity = dio_parent(self->world, entity);
    return entity;
}

static void place(audio *self, dio_entity made, dio_entity from, const dio_sound *sound) {
    const dio_audio_emitter *emitter = dio_get(self->world, from, self->emitter);
    if (emitter && sound->loop && !sound->at.present) {
        ((dio_audio_playback *)dio_edit(self->world, made, self->playback))->emitter = from;
    } else if (emitter || sound->at.present) {
        dio_set(self->world, made, self->emitter, emitter ? emitter : self->emitter->value.defaults);
        dio_set_world_position(self->world, made,
                               sound->at.present ? sound->at.position : dio_world_position(self->world, from));
    }
}

dio_entity play_sound(void *state, dio_entity from, const dio_sound *sound) {
    audio *self = state;
    from = dio_alive(self->world, from) ? from : dio_current_scene(self->game);
    // A loop has no end of its own, so it ends with what started it.
    dio_entity made = make_playback(self, sound->loop ? from : dio_game_root(self->game), sound);
    if (!made)
        return 0;
    ((dio_audio_playback *)dio_edit(self->world, made, self->playback))->notify = from;
    if (!sound->loop)
        dio_set_parent(self->world, made, timekeeper_of(self, from));
    place(self, made, from, sound);
    return made;
}

static bool is_music(const dio_audio_playback *playback) {
    return playback->playing && !playback->fade.stop && strcmp(dio_string_text(playback->bus), "music") == 0;
}

// Returns the first that plays the clip, which goes on.
static dio_entity fade_out_others(audio *self, const dio_music *music) {
    dio_entity kept = 0;
    for (int pass = 0; pass < 2; pass++)
        for (dio_batch batch = dio_query_begin(self->playbacks); dio_query_next(&batch);)
            for (uint32_t i = 0; i < batch.count; i++) {
                const dio_audio_playback *playback = (const dio_audio_playback *)batch.columns[0] + i;
                dio_entity entity = batch.entities[i];
                if (!is_music(playback) || entity == kept)
                    continue;
                if (pass)
                    ((dio_audio_playback *)dio_edit(self->world, entity, self->playback))->fade =
                        (dio_audio_fade){.time = music->fade, .stop = true};
                else if (strcmp(dio_string_text(playback->clip), dio_string_text(music->clip)) == 0 &&
                         (!kept || dio_entity_rank(self->game, entity) < dio_entity_rank(self->game, kept)))
                    kept = entity;
            }
    return kept;
}

dio_entity play_music(void *state, const dio_music *music) {
    audio *self = state;
    dio_entity player = fade_out_others(self, music);
    if (!player && dio_string_length(music->clip))
        player = make_playback(self, dio_game_root(self->game), &(dio_sound){.clip = music->clip, .pitch = 1});
    dio_audio_playback *playback = dio_edit(self->world, player, self->playback);
    if (!playback)
        return 0;
    playback->fade = music->fade > 0 ? (dio_audio_fade){.to = music->volume, .time = music->fade} : (dio_audio_fade){0};
    playback->volume = music->fade > 0 ? playback->volume : music->volume;
    playback->loop = music->loop;
    playback->loop_start = music->loop_start;
    if (music->independent || dio_get(self->world, player, self->time_aware))
        ((dio_time_aware *)dio_add(self->world, player, self->time_aware))->independent = music->independent;
    return player;
}

static bool sound_step(void *context, dio_entity entity, const void *arguments, dio_map *memory, float dt) {
    (void)dt;
    audio *self = context;
    const dio_sound *sound = arguments;
    const dio_any *started = dio_map_find(*memory, "playback");
    if (started)
        return dio_any_type(*started) != dio_schema_type(dio_game_schema(self->game), "std.entity") ||
               !dio_alive(self->world, *(const dio_entity *)dio_any_value(*started));
    dio_entity made = play_sound(self, entity, sound);
    if (sound->wait) {
        const dio_schema *schema = dio_game_schema(self->game);
        dio_any_set(dio_map_edit(memory, dio_schema_component(schema, "std.vars")->value.type, "playback"),
                    dio_schema_type(schema, "std.entity"), &made);
    }
    return !sound->wait;
}

static bool music_step(void *context, dio_entity entity, const void *arguments, dio_map *memory, float dt) {
    (void)entity, (void)memory, (void)dt;
    play_music(context, arguments);
    return true;
}

void implement_sound_steps(audio *self) {
    const dio_logic_service *logic = dio_find_service(self->game, "logic");
    if (logic) {
        logic->implement_step(logic->state, "std.sound", sound_step, self);
        logic->implement_step(logic->state, "std.music", music_step, self);
    }
}
