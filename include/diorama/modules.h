// The engine's own modules, which are a library of their own: a program that embeds libdiorama may take any or none.
#pragma once

#include <diorama/module.h>

DIO_BEGIN_API

// Runs behaviours and hooks in Lua, and offers the service "script".
extern const dio_module dio_script_module;
// Runs threads, triggers and spawners, and offers the service "logic".
extern const dio_module dio_logic_module;
// Lays out text and widgets and gives them their input, with no display, and offers the service "gui".
extern const dio_module dio_ui_module;
// Moves what has `motion`.
extern const dio_module dio_motion_module;
// Moves bodies and characters in 2D and in 3D, and offers the service "physics".
extern const dio_module dio_physics_module;
// Moves sounds through their clips and fades, with no device, and offers the service "audio".
extern const dio_module dio_audio_module;
// Reads Tiled's maps as blueprints, and offers the service "tilemaps".
extern const dio_module dio_tilemap_module;
// Finds what is under a place on the screen, as the service "picking".
extern const dio_module dio_picking_module;
// Finds paths across walkable areas, as the service "navigation".
extern const dio_module dio_navigation_module;
// Plays clips, moves particles and what has `follow`, and offers the service "animation". It goes after those that move
// things.
extern const dio_module dio_animation_module;
// Reads meshes and model files, plays their clips and moves what is attached to bones, with no display, and offers the
// service "models". It goes after those that move things.
extern const dio_module dio_model_module;

// All of them, in the order in which they are to run.
const dio_module *const *dio_engine_modules(uint32_t *count);

DIO_END_API
