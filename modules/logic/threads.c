// An entity's threads: adding, starting, stopping and ending them.
#include "steps.h"

#include <string.h>

// A thread whose name starts with this is forgotten when it ends.
enum { PASSING_MARK = '~' };

bool is_passing(const char *name) {
    return *name == PASSING_MARK;
}

dio_map threads_of(const logic *self, dio_entity entity) {
    const dio_map *all = dio_get(self->world, entity, self->threads);
    return all ? *all : (dio_map){0};
}

thread *edit_thread(logic *self, dio_entity entity, const char *name) {
    if (!dio_map_find(threads_of(self, entity), name))
        return NULL;
    return dio_map_edit(dio_edit(self->world, entity, self->threads), self->threads->value.type, name);
}

void clear_wait(const logic *self, thread *changed) {
    dio_value_assign(self->wait_type, &changed->wait, self->wait_type->defaults);
}

static void rewind_thread(const logic *self, thread *changed) {
    thread fresh = {.steps = changed->steps};
    dio_value_assign(self->thread_type, changed, &fresh);
}

const char *add_thread(logic *self, dio_entity entity, const char *name, dio_list steps, dio_arena *arena) {
    for (uint32_t number = 1; !name; number++) {
        name = dio_arena_format(arena, "%c%u", PASSING_MARK, number);
        name = dio_map_find(threads_of(self, entity), name) ? NULL : name;
    }
    dio_map *all = dio_add(self->world, entity, self->threads);
    dio_value_assign(self->thread_type, dio_map_edit(all, self->threads->value.type, name), &(thread){.steps = steps});
    return name;
}

void end_thread(logic *self, dio_entity entity, const char *name, enum thread_status status) {
    thread *ended = edit_thread(self, entity, name);
    if (ended && !is_passing(name)) {
        // One that failed tries again from its label once its steps are mended.
        thread left = {.steps = ended->steps, .status = (int32_t)status};
        if (status == THREAD_FAILED) {
            left.label = ended->label;
            left.fingerprint = ended->fingerprint;
        }
        dio_value_assign(self->thread_type, ended, &left);
    } else if (ended) {
        dio_map *all = dio_edit(self->world, entity, self->threads);
        dio_map_remove(all, name);
        if (!dio_map_count(*all))
            dio_remove(self->world, entity, self->threads);
    }
}

void remember_event(const logic *self, thread *woken, const dio_event *event) {
    thread_event kept = {
        .to = event->to, .source = event->source, .data = event->data, .trigger_data = event->trigger_data};
    dio_value_assign(self->event_type, &woken->event, &kept);
    dio_string_set(&woken->event.type, event->type);
    dio_string_set(&woken->event.source_node, event->source_node);
}

static thread *require_thread(logic *self, dio_entity entity, const char *name, dio_diagnostics *diagnostics) {
    thread *found = name ? edit_thread(self, entity, name) : NULL;
    if (found)
        return found;
    dio_suggestion suggestion = {.wanted = name ? name : ""};
    for (uint32_t i = 0; i < dio_map_count(threads_of(self, entity)); i++)
        dio_suggest(&suggestion, dio_map_key(threads_of(self, entity), i));
    dio_hint_suggestion(
        diagnostics,
        dio_report(diagnostics, DIO_UNKNOWN_NAME, DIO_NOWHERE, "the entity has no thread '%s'", suggestion.wanted),
        suggestion);
    return NULL;
}

// A copy that can be saved, since it names entities by id, and whose paths start from `blamed`.
static dio_node adopt(const logic *self, const dio_node *node, dio_place blamed, dio_arena *arena) {
    dio_node copy = *node;
    if (node->kind == DIO_NODE_SCALAR && node->style == DIO_HANDLE) {
        const dio_type *type = dio_schema_type(self->schema, "std.entity");
        dio_diagnostics ignored = {0};
        dio_entity entity = 0;
        dio_read_value(self->game, 0, &(dio_field){.type = type, .defaults = type->defaults}, &entity, node, false,
                       &ignored);
        dio_diagnostics_free(&ignored);
        copy = dio_write_value(self->game, type, &entity, arena);
    } else if (node->kind == DIO_NODE_LIST || node->kind == DIO_NODE_MAP) {
        // A map's entries are its keys and values in turn.
        uint32_t count = node->kind == DIO_NODE_MAP ? 2 * node->count : node->count;
        dio_node *items = dio_arena_allocate(arena, count * sizeof *items);
        for (uint32_t i = 0; i < count; i++)
            items[i] = adopt(self, &node->items[i], blamed, arena);
        copy.items = items;
    }
    copy.place = node->place.file ? node->place : blamed;
    return copy;
}

static bool start_steps(logic *self, dio_entity entity, const char *name, const dio_node *steps, dio_place blamed,
                        dio_diagnostics *diagnostics) {
    uint64_t failures = diagnostics->failures;
    dio_arena arena = {0};
    dio_node adopted = adopt(self, steps, blamed, &arena);
    step_list list = {0};
    list.count = dio_node_several(&adopted, &list.nodes);
    check_steps(&(step_call){.self = self, .checking = true, .arena = &arena, .diagnostics = diagnostics}, list);
    dio_list documents = {0};
    for (uint32_t i = 0; i < list.count; i++)
        dio_document_set(dio_list_add(&documents, self->steps_type), &list.nodes[i]);
    if (diagnostics->failures == failures)
        add_thread(self, entity, name, documents, &arena);
    dio_value_release(self->steps_type, &documents);
    dio_arena_free(&arena);
    return diagnostics->failures == failures;
}

bool start_thread(void *state, dio_entity entity, const char *name, const dio_node *steps, const dio_file *holder,
                  dio_diagnostics *diagnostics) {
    logic *self = state;
    if (!dio_alive(self->world, entity)) {
        dio_report(diagnostics, DIO_UNKNOWN_ENTITY, DIO_NOWHERE, "a thread needs an entity that is there now");
        return false;
    }
    if (steps)
        return start_steps(self, entity, name, steps,
                           diagnostics->blamed.file == holder ? diagnostics->blamed : (dio_place){.file = holder},
                           diagnostics);
    thread *found = require_thread(self, entity, name, diagnostics);
    if (found)
        rewind_thread(self, found);
    return found;
}

bool stop_thread(void *state, dio_entity entity, const char *name, dio_diagnostics *diagnostics) {
    const thread *found = require_thread(state, entity, name, diagnostics);
    if (found && is_active(found))
        end_thread(state, entity, name, THREAD_STOPPED);
    return found;
}
