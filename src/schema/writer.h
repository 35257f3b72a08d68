// Values as nodes, in the forms that results use: a struct has all its fields, vectors and colours are lists, enums
// are names, and entities are ids or null. What is written can be read back.
#pragma once

#include <diorama/values.h>

typedef struct writer {
    dio_arena *arena;
    // The entity's id, in the arena, or null if it reads as null. Without this, every entity is null.
    const char *(*id_of)(void *context, dio_entity entity, dio_arena *arena);
    void *context;
} writer;

dio_node write_value(const writer *output, const dio_type *type, const void *value);
