// What compiled code relies on in the declarations, and checking that they still say so.
#pragma once

#include <diorama/schema.h>

DIO_BEGIN_API

typedef enum dio_layout_kind {
    DIO_LAYOUT_COMPONENT,
    DIO_LAYOUT_MESSAGE,
    DIO_LAYOUT_SYSTEM_MESSAGE,
    DIO_LAYOUT_STEP,
    DIO_LAYOUT_TYPE,
    DIO_LAYOUT_SYSTEM,
} dio_layout_kind;

// What compiled code takes a declaration to be.
typedef struct dio_layout {
    dio_layout_kind kind;
    const char *name;
    uint64_t hash;
} dio_layout;

// Both cover all that generated code relies on, and leave out defaults, ranges and descriptions.
uint64_t dio_type_hash(const dio_type *type);
uint64_t dio_system_hash(const dio_system *system);
// Returns the dio_component, dio_message, dio_step, dio_type or dio_system. If it is gone or has changed, reports that
// by name and returns null.
const void *dio_check_layout(const dio_schema *schema, const dio_layout *layout, dio_diagnostics *diagnostics);

// The message that answers a system message which has a `returnType`; otherwise null. Each system that receives the
// one may send the other.
const dio_message *dio_message_reply(const dio_message *message);

DIO_END_API
