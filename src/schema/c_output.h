// What the writers of C headers share. All that a user wrote passes through c_names.c, so it stays a name or text.
#pragma once

#include <diorama/layouts.h>

typedef struct c_output {
    const dio_schema *schema;
    dio_diagnostics *diagnostics;
    dio_text *out;          // the header being written
    dio_dictionary claimed; // each name at file scope, with the place that it is for
    dio_table written;      // the types
    dio_arena arena;
} c_output;

// c_names.c
DIO_PRINTF(2) void c_put(c_output *self, const char *format, ...);
// `sprite_animation` for `SpriteAnimation`.
const char *c_words(c_output *self, const char *name);
// The same, and no keyword.
const char *c_member(c_output *self, const char *name);
const char *c_capitals(c_output *self, const char *words);
// A name at file scope, which is reported at `place` if something else has it.
DIO_PRINTF(3) const char *c_claim(c_output *self, dio_place place, const char *format, ...);
// A string literal.
const char *c_quoted(c_output *self, const char *text);
// Text that can end a line after `//`.
const char *c_remark(c_output *self, const char *text);
void c_describe(c_output *self, const dio_declared *declared, const char *indent);
// Includes the header where there is one, and otherwise declares `fallback`.
void c_include(c_output *self, const char *header, dio_place place, const char *fallback);
// The name by which a header that is included knows a declaration.
const char *c_foreign_name(c_output *self, const char *name);

// c_types.c
const char *c_type_name(c_output *self, const dio_type *type);
const char *c_component_name(c_output *self, const dio_component *component);
// Without `_message` or `_system_message`.
const char *c_message_words(c_output *self, const dio_message *message);
const char *c_message_name(c_output *self, const dio_message *message);
// Defines each type that a value of this one needs, unless that has been done; and this one too, if `itself`.
void c_define_types(c_output *self, const dio_type *type, bool itself);
// Defines `name` as the value's type, with its layout as `name`_layout.
void c_define_value(c_output *self, const dio_field *value, const char *name, const char *layout_kind,
                    const char *qualified_name);

// c_systems.c
const char *c_service_name(c_output *self, const dio_service *service);
void c_define_system(c_output *self, const dio_system *system);
