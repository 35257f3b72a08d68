// Property paths, such as `transform.position.x`, `bag.items[0]` and `vars["odd.key"]`: one address for files, C,
// scripts and the protocol.
#pragma once

#include <diorama/values.h>

DIO_BEGIN_API

enum { DIO_MAX_PATH_STEPS = 32 };

typedef struct dio_path_step {
    const char *name; // of a field or a map's key; null for an index
    uint32_t index;
} dio_path_step;

typedef struct dio_path {
    const dio_component *component;
    dio_path_step steps[DIO_MAX_PATH_STEPS]; // within the component
    uint32_t count;
} dio_path;

// Takes apart a path that starts with a component or a shorthand; its names go in `arena`. Faults are reported at
// `place`. Whether the steps lead anywhere shows when they are followed.
bool dio_path_parse(const dio_schema *schema, const char *text, dio_place place, dio_arena *arena, dio_path *path,
                    dio_diagnostics *diagnostics);
// Adds steps such as `.x` or `[0].name` to a path.
bool dio_path_extend(dio_path *path, const char *steps, dio_place place, dio_arena *arena,
                     dio_diagnostics *diagnostics);
// Reports a step that no value of the component could have, such as an unknown field. Returns the type that the path
// leads to, which is `any` if it passes through one, or null.
const dio_type *dio_path_check(const dio_path *path, dio_place place, dio_diagnostics *diagnostics);

// Follows the path within a value of its component. Returns the value that it leads to and describes it in `found`,
// or returns null with an error. With `writing`, shared handles on the way become the value's own, and the last step
// may add a key to a map.
void *dio_path_follow(const dio_path *path, void *component, bool writing, dio_field *found, dio_place place,
                      dio_diagnostics *diagnostics);

DIO_END_API
