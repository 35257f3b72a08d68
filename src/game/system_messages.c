// Each system has an inbox, which gets a share of every event that it receives as that is sent. It is emptied when the
// system's turn comes, so nothing arrives twice or never, however the timelines interleave.
#include "../schema/registry.h"
#include "systems.h"

#include <stdlib.h>

static uint64_t subject_key(const dio_message *message, uint32_t kind) {
    return message ? (uintptr_t)message : kind;
}

void subscribe(live_system *system) {
    schedule *plan = system->game->systems;
    for (uint32_t i = 0; i < system->declared->message_count; i++) {
        const dio_message_use *use = &system->declared->messages[i];
        if (!use->receives || (use->message && ((const message_record *)use->message)->for_peers))
            continue;
        dio_slot *slot =
            dio_table_insert(&plan->subscribers, subject_key(use->message, dio_event_kind(system->game, use->name)));
        slot->constant = dio_arena_copy(&plan->arena, &(subscriber){system, i, slot->constant}, sizeof(subscriber));
    }
}

static void add_letter(live_system *system, uint32_t message, const dio_event *event) {
    const dio_type *any = system->game->schema->basic.any;
    int32_t limit = dio_game_limits(system->game)->deliveries;
    if (system->inbox.count < (uint32_t)limit) {
        value_retain(any, &event->data, 1);
        value_retain(any, &event->trigger_data, 1);
        DIO_PUSH(&system->inbox, (letter){*event, message});
    } else if (!system->overflowed) {
        // Once between two of its turns, so a system that never gets one does not keep costing others their events.
        system->overflowed = system->game->post.met_limit = true;
        dio_log(system->game, DIO_LOG_ERROR,
                "%d messages are waiting for system '%s', which is the limit of deliveries, so more are dropped", limit,
                system->declared->declared.name);
    }
}

void post_to_system(dio_game *game, const dio_system *system, const dio_message *message, const dio_event *event) {
    const dio_slot *slot =
        game->systems ? dio_table_find(&game->systems->subscribers, subject_key(message, event->kind)) : NULL;
    for (const subscriber *at = slot ? slot->constant : NULL; at; at = at->next)
        if (!system || at->system->declared == system)
            add_letter(at->system, at->message, event);
}

static void drop_letters(letter_list *letters) {
    for (uint32_t i = 0; i < letters->count; i++)
        release_event(&letters->items[i].event);
    letters->count = 0;
}

bool empty_inboxes(dio_game *game) {
    bool had_letters = false;
    for (uint32_t i = 0; game->systems && i < game->systems->count; i++) {
        had_letters |= game->systems->all[i].inbox.count > 0;
        drop_letters(&game->systems->all[i].inbox);
    }
    return had_letters;
}

void free_letters(letter_list *letters) {
    drop_letters(letters);
    free(letters->items);
}

// Nothing happens unless the entity is in the family.
static void deliver_to(dio_run run, const letter *sent, const dio_family *family, dio_entity entity) {
    const live_system *system = run.task->owner;
    void *columns[DIO_MAX_TERMS];
    if (!is_alive(run.world, entity))
        return;
    for (uint32_t i = 0; i < family->term_count; i++) {
        const dio_term *term = &family->terms[i];
        columns[i] = (void *)dio_get(run.world, entity, term->component);
        if (term->access == DIO_WITHOUT ? columns[i] != NULL : !columns[i] && !term->optional)
            return;
    }
    run.entity = entity;
    run.dt = system->step * dio_time_scale(system->game, entity);
    system->code.receive(&run, sent->message, &(dio_slice){1, run.dt, &entity, columns});
}

void deliver_letters(dio_task *task) {
    live_system *system = task->owner;
    letter_list due = system->inbox;
    system->inbox = system->opened;
    dio_run run = begin_run(task);
    const dio_family *listed = NULL;
    const dio_visit *everyone = NULL;
    for (uint32_t i = 0; system->code.receive && i < due.count; i++) {
        const letter *sent = &due.items[i];
        const dio_family *family = system->declared->messages[sent->message].family;
        task->draw_salt = i + 1;
        run.event = &sent->event;
        if (!family) {
            system->code.receive(&run, sent->message, NULL);
        } else if (sent->event.to) {
            deliver_to(run, sent, family, sent->event.to);
        } else {
            uint32_t index = (uint32_t)(family - system->declared->families);
            everyone = family == listed ? everyone : dio_run_in_order(&run, index);
            listed = family;
            for (uint32_t j = 0; j < system->members[index].count; j++)
                deliver_to(run, sent, family, everyone[j].entity);
        }
    }
    drop_letters(&due);
    system->opened = due;
}
