#include "hearing.h"
#include "clips.h"

#include <diorama/properties.h>
#include <diorama/query.h>
#include <diorama/vectors.h>
#include <diorama/view.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define QUIETEST_GAIN 1e-4F

// The one with the highest `priority`; of equals, the first.
static dio_entity choose_listener(dio_game *game) {
    const dio_component *component = dio_schema_component(dio_game_schema(game), "std.audio-listener");
    uint32_t offset = dio_type_field(component->value.type, "priority")->offset;
    dio_query *query = dio_query_create(dio_game_world(game), &(dio_term){.component = component}, 1);
    dio_entity chosen = 0;
    int32_t highest = 0;
    for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
        for (size_t i = 0; i < batch.count; i++) {
            int32_t priority = *(const int32_t *)((const char *)batch.columns[0] + i * component->size + offset);
            if (!chosen || priority > highest ||
                (priority == highest && dio_entity_rank(game, batch.entities[i]) < dio_entity_rank(game, chosen))) {
                chosen = batch.entities[i];
                highest = priority;
            }
        }
    dio_query_destroy(query);
    return chosen;
}

typedef struct listener {
    dio_vec3 position, right;
    float depth;   // 0 for a flat camera, whose z says nothing of where the player is
    bool by_angle; // in 3D a sound is panned by its direction, and in 2D by how far to the side it is
} listener;

static listener find_listener(dio_game *game) {
    dio_entity own = choose_listener(game), camera = dio_current_camera(game);
    const dio_camera *lens =
        dio_get(dio_game_world(game), camera, dio_schema_component(dio_game_schema(game), "std.camera"));
    bool has_depth = lens && lens->projection != DIO_FLAT;
    dio_matrix placement = dio_aimed_placement(game, own ? own : camera);
    dio_vec3 right = dio_vec3_unit(dio_matrix_column(&placement, 0), (dio_vec3){1, 0, 0});
    dio_vec3 back = lens && !has_depth ? (dio_vec3){0, 0, 1} : dio_matrix_column(&placement, 2);
    // A character that is mirrored to face left does not swap the player's ears.
    bool mirrored = dio_vec3_dot(dio_vec3_cross(right, dio_matrix_column(&placement, 1)), back) < 0;
    return (listener){dio_matrix_column(&placement, 3), dio_vec3_scale(right, mirrored ? -1 : 1),
                      own || has_depth ? 1 : 0, has_depth};
}

static void place(heard_sound *sound, const dio_audio_emitter *emitter, dio_vec3 position, const listener *ears) {
    dio_vec3 away = dio_vec3_subtract(position, ears->position);
    away.z *= ears->depth;
    float distance = dio_vec3_length(away), sideways = dio_vec3_dot(away, ears->right);
    float nearness = fmaxf(0, (emitter->range - distance) / fmaxf(emitter->range - emitter->near, 1e-6F));
    sound->gain *= distance <= emitter->near ? 1 : fminf(1, nearness * nearness);
    float pan = emitter->pan * sideways / (ears->by_angle ? fmaxf(distance, emitter->near) : emitter->range / 2);
    sound->pan = isnan(pan) ? 0 : fmaxf(-1, fminf(1, pan));
    sound->placed = true;
}

static float bus_gain(const dio_map *buses, const char *name) {
    const dio_audio_bus *bus = buses ? dio_map_find(*buses, name) : NULL;
    return !bus ? 1 : bus->muted ? 0 : fmaxf(bus->volume, 0);
}

// Of equals the same ones win each time, so that none flickers in and out.
static int loudest_first(const void *one, const void *other) {
    const heard_sound *first = one, *second = other;
    if (first->gain != second->gain)
        return first->gain > second->gain ? -1 : 1;
    return (first->entity > second->entity) - (first->entity < second->entity);
}

void find_heard_sounds(dio_game *game, heard_sounds *sounds) {
    dio_world *world = dio_game_world(game);
    const dio_schema *schema = dio_game_schema(game);
    const dio_component *playbacks = dio_schema_component(schema, "std.audio-playback");
    sounds->count = 0;
    if (!dio_count(world, playbacks))
        return;
    const dio_component *emitters = dio_schema_component(schema, "std.audio-emitter");
    const dio_map *buses = dio_get(world, dio_game_root(game), dio_schema_component(schema, "std.audio-buses"));
    listener ears = find_listener(game);
    dio_query *query = dio_query_create(world, &(dio_term){.component = playbacks}, 1);
    for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++) {
            const dio_audio_playback *playback = (const dio_audio_playback *)batch.columns[0] + i;
            const char *bus = dio_string_text(playback->bus);
            heard_sound sound = {.entity = batch.entities[i],
                                 .playback = playback,
                                 .gain = playback->volume * bus_gain(buses, "master") *
                                         (strcmp(bus, "master") == 0 ? 1 : bus_gain(buses, bus)),
                                 .rate = playback_rate(game, batch.entities[i], playback)};
            dio_entity source = dio_alive(world, playback->emitter) ? playback->emitter : sound.entity;
            const dio_audio_emitter *emitter = dio_get(world, source, emitters);
            if (emitter || source != sound.entity)
                place(&sound, emitter ? emitter : emitters->value.defaults, dio_world_position(world, source), &ears);
            if (sound.rate > 0 && sound.gain > QUIETEST_GAIN)
                DIO_PUSH(sounds, sound);
        }
    dio_query_destroy(query);
    if (sounds->count)
        qsort(sounds->items, sounds->count, sizeof *sounds->items, loudest_first);
}
