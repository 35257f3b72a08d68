// Sending events, and delivering them when a tick begins.
#include "../schema/registry.h"
#include "game.h"

#include <diorama/properties.h>

#include <stdlib.h>

uint32_t dio_event_kind(dio_game *game, const char *type) {
    post_office *post = &game->post;
    const dio_message *message = dio_schema_message(game->schema, type);
    if (!message)
        message = dio_schema_system_message(game->schema, type);
    if (message)
        type = message->value.declared.name;
    dio_slot *slot = names_insert(&post->kinds_by_name, type);
    if (!slot->number) {
        event_kind *kind = dio_allocate(sizeof *kind);
        *kind = (event_kind){.type = dio_arena_string(&post->types, type, strlen(type)), .message = message};
        DIO_PUSH(&post->kinds, kind);
        slot->number = post->kinds.count;
    }
    return (uint32_t)slot->number - 1;
}

void open_post(dio_game *game) {
    static const char *const built_in[] = {
        "action",         "user-input",    "state-changed",      "collided",
        "region-entered", "region-exited", "animation-finished", "particles-finished"};
    post_office *post = &game->post;
    for (size_t i = 0; i < DIO_COUNT(built_in); i++)
        dio_event_kind(game, built_in[i]);
    post->start = dio_event_kind(game, "start");
    post->set = dio_event_kind(game, "set");
    post->tick = (dio_event){.type = "tick", .kind = dio_event_kind(game, "tick")};
    dio_any_set(&post->tick.data, game->schema->basic.map, NULL);
}

void release_event(const dio_event *event) {
    block_release(event->data.block);
    block_release(event->trigger_data.block);
}

void drop_waiting_events(dio_game *game) {
    post_office *post = &game->post;
    while (post->waiting.count)
        release_event(&post->waiting.items[--post->waiting.count]);
    post->starts_waiting = 0;
    empty_inboxes(game);
}

static void drop_from(const dio_game *game, event_list *list, uint32_t kept, const factory *unloaded) {
    for (uint32_t i = kept; i < list->count; i++) {
        dio_entity to = list->items[i].to;
        if (to && is_current(game->world, to) && !is_alive(game->world, to) &&
            origin_of(&game->library, to).from == unloaded)
            release_event(&list->items[i]);
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

void drop_events_for(dio_game *game, const factory *unloaded) {
    post_office *post = &game->post;
    drop_from(game, &post->delivering, post->next_due, unloaded);
    drop_from(game, &post->waiting, 0, unloaded);
    post->starts_waiting = 0;
    for (uint32_t i = 0; i < post->waiting.count; i++)
        post->starts_waiting += post->waiting.items[i].kind == post->start;
}

void restore_event(dio_game *game, const dio_system *system, const dio_message *message, const dio_event *event) {
    if (system) {
        post_to_system(game, system, message, event);
        release_event(event);
    } else {
        DIO_PUSH(&game->post.waiting, *event);
        game->post.starts_waiting += event->kind == game->post.start;
    }
}

void close_post(dio_game *game) {
    post_office *post = &game->post;
    drop_waiting_events(game);
    dio_arena_free(&post->types);
    release_event(&post->tick);
    for (uint32_t i = 0; i < post->kinds.count; i++) {
        free(post->kinds.items[i]->listeners.items);
        dio_table_free(&post->kinds.items[i]->listening);
        free(post->kinds.items[i]);
    }
    free(post->kinds.items);
    free(post->waiting.items);
    free(post->delivering.items);
    dio_table_free(&post->newborn);
    dio_dictionary_free(&post->kinds_by_name);
}

void queue_start(dio_game *game, dio_entity entity) {
    dio_event start = {.type = "start",
                       .kind = game->post.start,
                       .to = entity,
                       .source = entity,
                       .source_node = dio_entity_node_name(game, entity)};
    DIO_PUSH(&game->post.waiting, start);
    game->post.starts_waiting++;
    if (game->post.delivering.count)
        dio_table_insert(&game->post.newborn, entity);
}

// The data without `to`, which is left in `to`.
static dio_node split_data(const dio_node *data, const dio_node **to, dio_arena *arena, dio_diagnostics *diagnostics) {
    dio_entry *entries = dio_arena_allocate(arena, data->count * sizeof *entries);
    dio_node rest = {.kind = DIO_NODE_MAP, .entries = entries, .place = data->place};
    for (const dio_entry *entry = data->entries; entry < data->entries + data->count; entry++) {
        if (dio_same_key(entry->key.text, "to"))
            *to = &entry->value;
        else if (is_added_when_sent(entry->key.text) || strcmp(entry->key.text, "type") == 0)
            dio_report(diagnostics, DIO_MISPLACED_KEY, entry->key.place,
                       "an event's data cannot have '%s', which every event has already", entry->key.text);
        else
            entries[rest.count++] = *entry;
    }
    return rest;
}

static void read_part(dio_game *game, dio_entity self, const dio_event_desc *desc, const dio_type *type, void *value,
                      const dio_node *node, dio_diagnostics *diagnostics) {
    dio_field field = {.declared.name = desc->type, .type = type, .defaults = type->defaults};
    read_live(game, self, NULL, &field, value, node, desc->bounded, diagnostics);
}

// `self` is null when the event is only checked. Returns whether anyone is to get it.
static bool read_event(dio_game *game, const dio_event_desc *desc, dio_entity self, dio_event *event,
                       dio_diagnostics *diagnostics) {
    const basic_types *basic = &game->schema->basic;
    if (!desc->type || !*desc->type || strlen(desc->type) >= DIO_MAX_NAME / 2) {
        dio_report(diagnostics, DIO_BAD_NAME, desc->data ? desc->data->place : DIO_NOWHERE,
                   "an event's type is a name of 1 to 127 bytes");
        return false;
    }
    uint32_t index = dio_event_kind(game, desc->type);
    const event_kind *kind = game->post.kinds.items[index];
    *event = (dio_event){kind->type, index, desc->to, desc->source, dio_entity_node_name(game, desc->source), {0}, {0}};
    event->source_node = event->source_node ? event->source_node : desc->source_node;
    const dio_type *type = kind->message ? kind->message->value.type : basic->map;
    dio_arena scratch = {0};
    const dio_node *to = NULL;
    dio_node data = !desc->data                        ? dio_make_null()
                    : desc->data->kind == DIO_NODE_MAP ? split_data(desc->data, &to, &scratch, diagnostics)
                                                       : *desc->data;
    void *value = dio_any_set(&event->data, type, NULL);
    if (data.kind != DIO_NODE_NULL || kind->message)
        read_part(game, self, desc, type, value, &data, diagnostics);
    if (desc->trigger_data)
        read_part(game, self, desc, basic->any, &event->trigger_data, desc->trigger_data, diagnostics);
    if (to)
        read_part(game, self, desc, basic->entity, &event->to, to, diagnostics);
    dio_arena_free(&scratch);
    return !to || event->to;
}

bool dio_check_event(dio_game *game, const dio_event_desc *desc, dio_diagnostics *diagnostics) {
    uint64_t failures = diagnostics->failures;
    dio_event event = {0};
    read_event(game, desc, 0, &event, diagnostics);
    release_event(&event);
    return diagnostics->failures == failures;
}

void post_event(dio_game *game, const dio_message *message, const dio_event *event, dio_diagnostics *diagnostics) {
    post_office *post = &game->post;
    int32_t limit = dio_game_limits(game)->deliveries;
    bool full = post->waiting.count - post->starts_waiting >= (uint32_t)limit;
    post->met_limit |= full;
    if (full)
        dio_report(diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE,
                   "%d events are waiting, which is the limit of deliveries in a tick", limit);
    else
        post_to_system(game, NULL, message, event);
    if (!full && game->lasting->tap.event)
        game->lasting->tap.event(game->lasting->tap.context, event);
    if (full || (message && message->to_systems))
        release_event(event);
    else
        DIO_PUSH(&post->waiting, *event);
}

bool dio_send(dio_game *game, const dio_event_desc *desc, dio_diagnostics *diagnostics) {
    uint64_t failures = diagnostics->failures;
    dio_event event = {0};
    bool wanted = read_event(game, desc,
                             desc->source ? desc->source
                             : desc->to   ? desc->to
                                          : game->library.root,
                             &event, diagnostics);
    if (wanted && diagnostics->failures == failures)
        post_event(game, game->post.kinds.items[event.kind]->message, &event, diagnostics);
    else
        release_event(&event);
    return diagnostics->failures == failures;
}

static void write_property(dio_game *game, const dio_event *event) {
    dio_arena scratch = {0};
    dio_diagnostics diagnostics = {0};
    dio_node data = dio_write_value(game, game->schema->basic.any, &event->data, &scratch);
    const dio_node *property = dio_node_find(&data, "property"), *value = dio_node_find(&data, "value"),
                   null = dio_make_null();
    dio_entity target = event->to ? event->to : event->source;
    if (!property || property->kind != DIO_NODE_SCALAR || !target)
        dio_report(&diagnostics, DIO_MISSING_KEY, DIO_NOWHERE, "a 'set' event needs 'to', 'property' and 'value'");
    else if (is_alive(game->world, target))
        dio_set_property(game, target, property->text, value ? value : &null, false, &diagnostics);
    for (uint32_t i = 0; event->source_node && i < diagnostics.list.count; i++)
        if (!diagnostics.list.items[i]->hint)
            dio_hint(&diagnostics, diagnostics.list.items[i], "the 'set' event came from '%s'", event->source_node);
    dio_log_diagnostics(game, &diagnostics);
    dio_arena_free(&scratch);
}

static void deliver(dio_game *game, const dio_event *event) {
    if (event->kind == game->post.set && !game->post.kinds.items[event->kind]->message)
        write_property(game, event);
    if (!event->to)
        broadcast(game, event);
    for (uint32_t i = 0; i < game->modules.count && is_alive(game->world, event->to); i++)
        if (game->modules.items[i].module->receive)
            game->modules.items[i].module->receive(game->modules.items[i].state, event->to, event);
    game->post.deliveries_left -= event->to && event->kind != game->post.start;
    dio_game_settle(game);
}

// A `start` goes ahead of the rest, so it is the first that its entity hears.
static void take_due(dio_game *game) {
    post_office *post = &game->post;
    const dio_event *all = post->waiting.items;
    for (uint32_t i = 0; post->starts_waiting && i < post->waiting.count; i++)
        if (all[i].kind == post->start)
            DIO_PUSH(&post->delivering, all[i]);
    for (uint32_t i = 0; i < post->waiting.count; i++)
        if (!post->starts_waiting || all[i].kind != post->start)
            DIO_PUSH(&post->delivering, all[i]);
    post->waiting.count = post->starts_waiting = 0;
}

// The `start` of an entity in a remembered scene waits until that is back.
static bool must_wait(const dio_game *game, const dio_event *event) {
    return event->kind == game->post.start && event->to && is_current(game->world, event->to) &&
           !is_alive(game->world, event->to);
}

void deliver_events(dio_game *game) {
    post_office *post = &game->post;
    take_due(game);
    post->deliveries_left = dio_game_limits(game)->deliveries;
    for (uint32_t dropped = 0; post->next_due < post->delivering.count;) {
        const dio_event *event = &post->delivering.items[post->next_due++];
        if (must_wait(game, event)) {
            DIO_PUSH(&post->waiting, *event);
            post->starts_waiting++;
            continue;
        }
        bool fits = post->deliveries_left > 0 || event->kind == post->start;
        post->met_limit |= !fits;
        if (fits)
            deliver(game, event);
        else if (!dropped++)
            dio_log(game, DIO_LOG_ERROR,
                    "this tick has reached the limit of %d deliveries, so '%s' and the events after it are dropped",
                    dio_game_limits(game)->deliveries, event->type);
        release_event(event);
    }
    post->delivering.count = post->next_due = 0;
    broadcast(game, &post->tick);
    dio_table_free(&post->newborn);
    post->newborn = (dio_table){0};
}

// Events that breed would otherwise fill every tick from now on, and leave no room for any other.
void calm_storm(dio_game *game) {
    post_office *post = &game->post;
    if (!post->met_limit)
        return;
    bool had_letters = empty_inboxes(game);
    if (had_letters || post->waiting.count > post->starts_waiting)
        dio_log(game, DIO_LOG_ERROR,
                "this tick has met the limit of deliveries, so the events and messages that are waiting are dropped");
    uint32_t kept = 0;
    for (uint32_t i = 0; i < post->waiting.count; i++) {
        if (post->waiting.items[i].kind == post->start)
            post->waiting.items[kept++] = post->waiting.items[i];
        else
            release_event(&post->waiting.items[i]);
    }
    post->waiting.count = kept;
}
