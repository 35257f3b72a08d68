// A game for a row to play in: a temporary folder, with the components of work.h and all of the engine's modules.
#pragma once

#include "work.h"

#include <diorama/query.h>
#include <diorama/scenes.h>
#include <diorama/spawn.h>

typedef struct stage {
    const char *folder;
    dio_paths files;
    dio_arena arena;
    dio_diagnostics diagnostics;
    dio_game *game;
    dio_world *world;
    void (*join)(struct stage *self); // gives the game its C code before it starts; or null
} stage;

// The folder starts with an empty scene in main.json, and the blueprints `unit` and `tree`.
stage open_stage(void);
void put_file(stage *self, const char *path, const char *text);
void start_game(stage *self);
void end_game(stage *self);
// Both opens and starts.
stage start_stage(void);
void close_stage(stage *self);
// Ends the process with the stage's diagnostics unless `good`.
void require(stage *self, bool good);

const dio_component *component_named(stage *self, const char *name);
dio_factory *factory_named(stage *self, const char *name);
// The sum of node_sum over the world, and of extras_sum where an entity has those components.
double world_sum(stage *self);
