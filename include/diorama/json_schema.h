// JSON Schemas (draft 7) of a game's files, with which a text editor validates and completes them.
#pragma once

#include <diorama/schema.h>

DIO_BEGIN_API

// The kinds of file that have one: "game", "scene", "blueprint", "catalogue" and "declarations". Null past the last.
const char *dio_json_schema_kind(uint32_t index);
// The whole schema for that kind of file, in `arena`; a null node if there is no such kind.
dio_node dio_json_schema(const dio_schema *schema, const char *kind, dio_arena *arena);

DIO_END_API
