#include "events.h"

#include <diorama/properties.h>

void send_or_log(physics *self, const dio_event_desc *event) {
    dio_diagnostics faults = {0};
    dio_send(self->game, event, &faults);
    dio_log_diagnostics(self->game, &faults);
}

void send_built_in(physics *self, dio_event_desc event) {
    const dio_message *message = dio_schema_message(dio_game_schema(self->game), event.type);
    dio_node data = dio_make_map(NULL, 0);
    for (const dio_entry *entry = event.data->entries; entry < event.data->entries + event.data->count; entry++)
        if (!message || dio_type_field(message->value.type, entry->key.text))
            dio_map_node_add(&self->scratch, &data, entry->key.text, entry->value);
    event.data = &data;
    send_or_log(self, &event);
}

dio_node data_about(physics *self, dio_entity entity) {
    dio_node map = dio_make_map(NULL, 0);
    dio_map_node_add(&self->scratch, &map, "entity",
                     entity ? dio_make_entity(&self->scratch, entity) : dio_make_null());
    return map;
}

void resize_list(dio_list *list, const dio_type *type, uint32_t count) {
    while (dio_list_count(*list) > count)
        dio_list_remove(list, dio_list_count(*list) - 1);
    while (dio_list_count(*list) < count)
        dio_list_add(list, type);
}
