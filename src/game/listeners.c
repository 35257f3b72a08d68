// Events that go to all. Only listeners are visited, so an event costs nothing for the entities that ignore it.
#include "../schema/registry.h"
#include "game.h"

#include <diorama/properties.h>

#include <stdlib.h>

// A handle leaves its top twelve bits clear.
static uint64_t listening_key(const listener *who) {
    return who->entity | (uint64_t)who->module << 52;
}

static bool is_listening(const event_kind *kind, const listener *who) {
    const dio_slot *slot = dio_table_find(&kind->listening, listening_key(who));
    return slot && slot->number == who->ticket;
}

static void stop_listening(event_kind *kind, const listener *who) {
    dio_table_remove(&kind->listening, listening_key(who));
    kind->untidy = true;
}

static int compare_listeners(const void *one, const void *other) {
    const listener *first = one, *second = other;
    if (first->rank != second->rank)
        return first->rank < second->rank ? -1 : 1;
    return (first->module > second->module) - (first->module < second->module);
}

static void tidy(const dio_game *game, event_kind *kind) {
    listener *all = kind->listeners.items;
    uint32_t kept = 0;
    bool in_order = true;
    for (uint32_t i = 0; i < kind->listeners.count; i++) {
        if (!is_alive(game->world, all[i].entity))
            stop_listening(kind, &all[i]);
        if (!is_listening(kind, &all[i]))
            continue;
        in_order &= !kept || compare_listeners(&all[kept - 1], &all[i]) <= 0;
        all[kept++] = all[i];
    }
    if (!in_order)
        qsort(all, kept, sizeof *all, compare_listeners);
    kind->listeners.count = kind->tidy_count = kept;
    kind->untidy = false;
}

void drop_absent_listeners(dio_game *game) {
    for (uint32_t i = 0; i < game->post.kinds.count; i++) {
        event_kind *kind = game->post.kinds.items[i];
        for (uint32_t j = 0; j < kind->listeners.count; j++)
            if (!is_alive(game->world, kind->listeners.items[j].entity))
                stop_listening(kind, &kind->listeners.items[j]);
    }
}

void rank_listeners(dio_game *game) {
    for (uint32_t i = 0; i < game->post.kinds.count; i++) {
        event_kind *kind = game->post.kinds.items[i];
        for (uint32_t j = 0; j < kind->listeners.count; j++)
            kind->listeners.items[j].rank = dio_entity_rank(game, kind->listeners.items[j].entity);
        kind->untidy = true;
    }
}

// Null unless the three make a listener.
static event_kind *describe(const dio_game *game, const dio_module *module, uint32_t kind, listener *who) {
    while (who->module < game->modules.count && game->modules.items[who->module].module != module)
        who->module++;
    bool fits = who->module < game->modules.count && module->receive && is_alive(game->world, who->entity) &&
                kind < game->post.kinds.count;
    return fits ? game->post.kinds.items[kind] : NULL;
}

void dio_listen(dio_game *game, const dio_module *module, dio_entity entity, uint32_t kind) {
    listener added = {.entity = entity};
    event_kind *heard = describe(game, module, kind, &added);
    if (!heard || dio_table_find(&heard->listening, listening_key(&added)))
        return;
    if (heard != game->post.broadcasting && heard->listeners.count > 2 * heard->tidy_count + 64)
        tidy(game, heard);
    added.rank = dio_entity_rank(game, entity);
    dio_table_insert(&heard->listening, listening_key(&added))->number = added.ticket = ++heard->last_ticket;
    DIO_PUSH(&heard->listeners, added);
    heard->untidy = true;
}

void dio_stop_listening(dio_game *game, const dio_module *module, dio_entity entity, uint32_t kind) {
    listener who = {.entity = entity};
    event_kind *heard = describe(game, module, kind, &who);
    if (heard)
        stop_listening(heard, &who);
}

// Returns false if no time passes for the entity.
static bool prepare_tick(dio_game *game, dio_entity entity) {
    const basic_types *basic = &game->schema->basic;
    double dt = (double)dio_time_scale(game, entity) / DIO_TICKS_PER_SECOND;
    dio_any *field = dio_map_edit(dio_any_edit(&game->post.tick.data), basic->map, "dt");
    *(double *)(field->block ? dio_any_edit(field) : dio_any_set(field, basic->real, NULL)) = dt;
    return dt > 0;
}

// Those that begin to listen meanwhile do not get this event.
void broadcast(dio_game *game, const dio_event *event) {
    post_office *post = &game->post;
    event_kind *kind = post->broadcasting = post->kinds.items[event->kind];
    if (kind->untidy)
        tidy(game, kind);
    for (uint32_t i = 0, count = kind->listeners.count; i < count; i++) {
        listener who = kind->listeners.items[i];
        const joined_module *joined = &game->modules.items[who.module];
        bool alive = is_alive(game->world, who.entity);
        kind->untidy |= !alive;
        if (!alive || (post->newborn.count && dio_table_find(&post->newborn, who.entity)) ||
            (kind->untidy && !is_listening(kind, &who)) || (event == &post->tick && !prepare_tick(game, who.entity)))
            continue;
        if (!joined->module->receive(joined->state, who.entity, event) && is_listening(kind, &who))
            stop_listening(kind, &who);
        post->deliveries_left--;
        dio_game_settle(game);
    }
    post->broadcasting = NULL;
}
