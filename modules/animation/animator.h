// What changes the picture in a tick. All of its state is in components, so it needs no display and saves by itself.
#pragma once

#include "../ranking/ranking.h"

#include <diorama/animation.h>
#include <diorama/components.h>
#include <diorama/module.h>
#include <diorama/query.h>

typedef struct animator {
    dio_game *game;
    dio_world *world;
    const dio_component *sprite, *animation, *follow, *look_at, *camera;
    const dio_type *particle_list;
    const dio_component *shadow_caster, *light_source, *dynamic_shadow, *model, *light_map, *shadow_map;
    dio_query *animated, *followers, *lookers, *emitters, *shaded, *cameras;
    ranking ranked; // scratch, for work whose order shows
    dio_arena scratch;
    dio_dictionary sheets; // by path
    dio_arena sheet_memory;
    dio_dictionary logged; // the names of clips that were missing
} animator;

// module.c

// The seconds of its own time that a tick lasts for the entity.
float own_tick(const animator *self, dio_entity entity);
void add_ranked(animator *self, dio_entity entity, const char *clip);
// Adds all that the query finds, and sorts them.
void rank_all(animator *self, dio_query *query);
// Sends the event to each ranked entity in order, and empties the list.
void tell_ranked(animator *self, const char *type);

// sheets.c

// Null if the file is missing or has faults. Those go to the diagnostics, or if that is null once to the log.
const dio_sheet *find_sheet(animator *self, const char *path, dio_diagnostics *diagnostics);

// clips.c

void advance_clips(animator *self);
void validate_clips(animator *self, const dio_subject *subject, dio_diagnostics *diagnostics);

// follow.c, aiming.c

void advance_followers(animator *self);
void advance_lookers(animator *self);

// staging.c

void validate_staging(const animator *self, const dio_subject *subject, dio_diagnostics *diagnostics);

// particles.c

void advance_particles(animator *self);
