// Events. Each receiver gets each event once, in the order sent; one that is sent during a tick arrives in the next.
#pragma once

#include <diorama/module.h>

DIO_BEGIN_API

typedef struct dio_event {
    const char *type;        // in the declared spelling if it is a message, and otherwise as it was first met
    uint32_t kind;           // the same for types that fold the same
    dio_entity to;           // null if it goes to all
    dio_entity source;       // or null
    const char *source_node; // the name of the source's node, which outlives it; or null
    dio_any data;            // the message's struct if it is declared, and otherwise a map<any>
    dio_any trigger_data;
} dio_event;

// Zero is the default for every member but the type.
typedef struct dio_event_desc {
    const char *type;
    // A map. A key `to` in it is an entity value, seen from the source, and takes the place of the member below; if
    // that entity is null or gone, nobody gets the event.
    const dio_node *data;
    dio_entity to;
    dio_entity source;
    const dio_node *trigger_data;
    const char *source_node; // for a source that is gone, what dio_entity_node_name gave
    bool bounded;            // a message's ranges bind its data
} dio_event_desc;

bool dio_send(dio_game *game, const dio_event_desc *desc, dio_diagnostics *diagnostics);
// Reports what dio_send would, without sending. Entity values are only checked for their form.
bool dio_check_event(dio_game *game, const dio_event_desc *desc, dio_diagnostics *diagnostics);

// The number that events of this type have as their kind.
uint32_t dio_event_kind(dio_game *game, const char *type);
// Has the module's `receive` called for this entity with each event of the kind that goes to all, for as long as that
// returns true. Asking twice is harmless. Listeners are served authored ones first, and then in the order spawned.
void dio_listen(dio_game *game, const dio_module *module, dio_entity entity, uint32_t kind);
// An entity that begins to listen while an event goes round does not get it. Stopping as soon as there is no more need
// keeps that from depending on what it once listened for.
void dio_stop_listening(dio_game *game, const dio_module *module, dio_entity entity, uint32_t kind);

DIO_END_API
