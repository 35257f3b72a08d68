// The peers' contestants. FLECS(spawn) is one's entry in a row, which is empty where that peer is not installed.
#pragma once

#include "../work.h"

DIO_BEGIN_API

contestant_function play_flecs_iterate, play_flecs_iterate_tables, play_flecs_get, play_flecs_get_many,
    play_flecs_spawn, play_flecs_spawn_bulk, play_flecs_spawn_directly, play_flecs_spawn_bulk_directly,
    play_flecs_spawn_tree, play_flecs_destroy_tree, play_flecs_add_remove, play_flecs_add_remove_sparse,
    play_flecs_transform_all, play_flecs_transform_few, play_flecs_load, play_flecs_save, play_flecs_memory;
contestant_function play_entt_iterate, play_entt_iterate_tables, play_entt_get, play_entt_get_many, play_entt_spawn,
    play_entt_spawn_bulk, play_entt_spawn_tree, play_entt_destroy_tree, play_entt_add_remove, play_entt_transform_all,
    play_entt_transform_few, play_entt_memory;

DIO_END_API

// clang-format off
#if HAS_FLECS
#define FLECS(work) {"flecs", play_flecs_##work}
#define FLECS_DIRECT(work) {"flecs-direct", play_flecs_##work##_directly}
#else
#define FLECS(work) {"flecs", NULL}
#define FLECS_DIRECT(work) {"flecs-direct", NULL}
#endif

#if HAS_ENTT
#define ENTT(work) {"entt", play_entt_##work}
#else
#define ENTT(work) {"entt", NULL}
#endif
// clang-format on
