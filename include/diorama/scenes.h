// Changing scenes, and loading one on top of the others. A scene is known by its name, or by its number from 1.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

// Unloads every scene that is not marked `always`, and loads this one. Global entities move into it. `parameters` is
// a map that is laid over the scene's attributes, or null.
bool dio_change_scene(dio_game *game, const char *name, const dio_node *parameters, dio_diagnostics *diagnostics);
// Loads a scene beside those that are loaded, which must not include it.
bool dio_load_scene(dio_game *game, const char *name, const dio_node *parameters, dio_diagnostics *diagnostics);
// Unloads any scene but the current one.
bool dio_unload_scene(dio_game *game, const char *name, dio_diagnostics *diagnostics);
// Reports a name that no scene has, at `place`.
bool dio_check_scene(const dio_game *game, const char *name, dio_place place, dio_diagnostics *diagnostics);

// The entity of the current scene, or the root if the game has no scenes.
dio_entity dio_current_scene(const dio_game *game);
// The entity of the scene that this one is in now, or null.
dio_entity dio_scene_of(const dio_game *game, dio_entity entity);
// A map of the attributes and parameters that a loaded scene has, which lasts until it is next loaded; or null.
const dio_node *dio_scene_attributes(const dio_game *game, dio_entity scene);

DIO_END_API
