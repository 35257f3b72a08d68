// What contacts, regions and joints share in telling the game.
#pragma once

#include "physics.h"

#include <diorama/events.h>

void send_or_log(physics *self, const dio_event_desc *event);
// Sends an event with those of its data that the game's message of that name has, if there is one.
void send_built_in(physics *self, dio_event_desc event);
// The trigger data of an event that concerns this entity, which may be null.
dio_node data_about(physics *self, dio_entity entity);
void resize_list(dio_list *list, const dio_type *type, uint32_t count);
