// Working out, from an entity's components, when its threads are due and which events it listens for.
#include "steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool has_new_steps(logic *self, const thread *candidate) {
    return (is_active(candidate) || candidate->status == THREAD_FAILED) && candidate->fingerprint &&
           candidate->fingerprint != fingerprint_of(self, candidate->steps);
}

static bool will_restart(logic *self, const thread *candidate) {
    if (!has_new_steps(self, candidate))
        return false;
    thread trial;
    dio_value_copy(self->thread_type, &trial, candidate);
    bool has_label = find_label(self, &trial);
    dio_value_release(self->thread_type, &trial);
    return !has_label;
}

static void report_restarts_of(logic *self, dio_entity entity, dio_map all, dio_diagnostics *diagnostics) {
    for (uint32_t i = 0; i < dio_map_count(all); i++) {
        const thread *candidate = dio_map_value(all, i);
        if (!will_restart(self, candidate))
            continue;
        dio_arena arena = {0};
        step_list list = steps_in(candidate->steps);
        dio_report(diagnostics, DIO_THREAD_RESTARTED, list.count ? step_at(list, 0)->place : DIO_NOWHERE,
                   "the thread '%s' of '%s' has lost its place: its steps have changed, and it has passed no label",
                   dio_map_key(all, i), dio_entity_id(self->game, entity, &arena));
        dio_arena_free(&arena);
    }
}

void report_restarts(void *state, dio_diagnostics *diagnostics) {
    logic *self = state;
    dio_query *query = dio_query_create(self->world, &(dio_term){.component = self->threads}, 1);
    for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++)
            report_restarts_of(self, batch.entities[i], ((const dio_map *)batch.columns[0])[i], diagnostics);
    dio_query_destroy(query);
}

int64_t due_tick(logic *self, const thread *candidate, float rate) {
    const thread_wait *wait = &candidate->wait;
    if (!(rate > 0))
        return INT64_MAX;
    if (has_new_steps(self, candidate) || candidate->status == THREAD_RUNNING)
        return 0;
    if (candidate->status != THREAD_WAITING || !wait->timed || !(wait->rate > 0))
        return INT64_MAX;
    double due = (double)wait->since + fmax(1, ceil((wait->ticks - TICK_TOLERANCE) / wait->rate)) - 1;
    return due < 0x1p62 ? (int64_t)fmax(due, 0) : INT64_MAX;
}

static bool has_kind(const kind_list *kinds, uint32_t kind) {
    for (uint32_t i = 0; i < kinds->count; i++)
        if (kinds->items[i] == kind)
            return true;
    return false;
}

static void want(logic *self, const char *type) {
    if (!type || !*type)
        return;
    uint32_t kind = dio_event_kind(self->game, type);
    if (!has_kind(&self->wanted, kind))
        DIO_PUSH(&self->wanted, kind);
}

static void want_all_in(logic *self, step_list list) {
    for (uint32_t i = 0; i < list.count; i++) {
        step parsed;
        if (parse_step(self, step_at(list, i), &parsed, NULL))
            want(self, awaited_event(&parsed));
        want_all_in(self, parsed.branches[0]);
        want_all_in(self, parsed.branches[1]);
    }
}

static void want_for(logic *self, const thread *candidate) {
    if (candidate->status == THREAD_WAITING)
        want(self, dio_string_text(candidate->wait.event));
    else if (candidate->status == THREAD_RUNNING && !candidate->fingerprint)
        want_all_in(self, steps_in(candidate->steps));
}

bool awaits(logic *self, const thread *candidate, uint32_t kind) {
    self->wanted.count = 0;
    want_for(self, candidate);
    return has_kind(&self->wanted, kind);
}

// The time that has passed at the old rate is taken off the wait.
static void change_rate(logic *self, dio_entity entity, uint32_t index, float rate) {
    dio_map *all = dio_edit(self->world, entity, self->threads);
    thread_wait *wait = &((thread *)dio_map_edit(all, self->threads->value.type, dio_map_key(*all, index)))->wait;
    wait->ticks = fmax(0, wait->ticks - ((double)clock_of(self) - (double)wait->since) * wait->rate);
    wait->since = clock_of(self);
    wait->rate = rate;
}

static void review_threads(logic *self, dio_entity entity) {
    uint32_t count = dio_map_count(threads_of(self, entity));
    float rate = count ? dio_time_scale(self->game, entity) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const thread *candidate = dio_map_value(threads_of(self, entity), i);
        if (candidate->status == THREAD_WAITING && candidate->wait.timed && candidate->wait.rate != rate) {
            change_rate(self, entity, i, rate);
            candidate = dio_map_value(threads_of(self, entity), i);
        }
        want_for(self, candidate);
        agenda_add(&self->agenda, entity, due_tick(self, candidate, rate));
    }
}

static void listen_for_wanted(logic *self, dio_entity entity) {
    const dio_slot *slot = dio_table_find(&self->listening, entity);
    const dio_word *heard = slot ? &self->kind_sets.words.items[slot->number] : NULL;
    for (uint32_t offset = 0, kind; heard && offset < heard->length; offset += sizeof kind) {
        memcpy(&kind, heard->text + offset, sizeof kind);
        if (!has_kind(&self->wanted, kind))
            dio_stop_listening(self->game, self->module, entity, kind);
    }
    if (!self->wanted.count) {
        dio_table_remove(&self->listening, entity);
        return;
    }
    heard = dio_dictionary_insert(&self->kind_sets, self->wanted.items, self->wanted.count * sizeof(uint32_t));
    dio_table_insert(&self->listening, entity)->number = (uint64_t)(heard - self->kind_sets.words.items);
    for (uint32_t i = 0; i < self->wanted.count; i++)
        dio_listen(self->game, self->module, entity, self->wanted.items[i]);
}

static void review(logic *self, dio_entity entity) {
    self->wanted.count = 0;
    review_threads(self, entity);
    const dio_spawner *spawner = dio_get(self->world, entity, self->spawner);
    const dio_map *triggers = dio_get(self->world, entity, self->triggers);
    if (spawner)
        want(self, dio_string_text(spawner->event));
    for (uint32_t i = 0; triggers && i < dio_map_count(*triggers); i++) {
        const dio_node *events;
        uint32_t count =
            dio_node_several(dio_document_root(((const trigger *)dio_map_value(*triggers, i))->on), &events);
        while (count--)
            want(self, dio_node_text(&events[count]));
    }
    listen_for_wanted(self, entity);
}

void review_changes(logic *self) {
    dio_change change;
    for (size_t i = 0; i < DIO_COUNT(self->time_changes); i++)
        while (dio_observer_next(self->time_changes[i], &change))
            for (dio_entity below = dio_count(self->world, self->threads) ? change.entity : 0; below;
                 below = dio_next_in_tree(self->world, change.entity, below))
                if (dio_get(self->world, below, self->threads))
                    review(self, below);
    for (size_t i = 0; i < DIO_COUNT(self->changes); i++)
        while (dio_observer_next(self->changes[i], &change))
            review(self, change.entity);
}
