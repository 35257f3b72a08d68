// What systems send and defer. Each task keeps its own list, and the lists are carried out on the game's thread.
#include "../base/mixing.h"
#include "../world/hierarchy.h"
#include "systems.h"

#include <diorama/properties.h>
#include <diorama/scenes.h>
#include <diorama/spawn.h>

// An entity that is yet to be spawned is the index of that command, under a generation that no entity or symbol has.
#define PENDING_MARK ((dio_entity)(UINT32_MAX - 1) << 32)

static command *add_command(const dio_run *run, command_kind kind, dio_entity entity) {
    dio_task *task = run->task;
    DIO_PUSH(&task->commands, (command){.kind = kind, .visited = run->entity, .entity = entity, .task = task});
    return &task->commands.items[task->commands.count - 1];
}

static void *keep_value(const dio_run *run, const dio_type *type, const void *value) {
    void *kept = dio_arena_allocate(&run->task->arena, type->size);
    dio_value_copy(type, kept, value);
    return kept;
}

void dio_run_send(const dio_run *run, uint32_t message, dio_entity to, const void *data) {
    const dio_system *system = run->system;
    if (message >= system->message_count || !system->messages[message].sends) {
        dio_report(&run->task->faults, DIO_REFUSED, system->declared.place,
                   "system '%s' sends a message that it does not declare with 'send'", system->declared.name);
        return;
    }
    const dio_message *sent = system->messages[message].message;
    command *added = add_command(run, COMMAND_SEND, sent->to_systems ? DIO_EVERYONE : to);
    added->message = sent;
    added->data = keep_value(run, sent->value.type, data ? data : sent->value.defaults);
}

void dio_defer_set(const dio_run *run, dio_entity entity, const dio_component *component, const void *value) {
    if (!component)
        return;
    command *added = add_command(run, COMMAND_SET, entity);
    added->component = component;
    added->data = value ? keep_value(run, component->value.type, value) : NULL;
}

void dio_defer_remove(const dio_run *run, dio_entity entity, const dio_component *component) {
    add_command(run, COMMAND_REMOVE, entity)->component = component;
}

void dio_defer_destroy(const dio_run *run, dio_entity entity) {
    add_command(run, COMMAND_DESTROY, entity);
}

dio_entity dio_defer_spawn(const dio_run *run, const char *name) {
    add_command(run, COMMAND_SPAWN, 0)->blueprint = name ? dio_arena_string(&run->task->arena, name, strlen(name)) : "";
    return PENDING_MARK | (run->task->commands.count - 1);
}

void dio_defer(const dio_run *run, dio_entity entity, dio_deferred_function *function, const void *data, size_t size) {
    command *added = add_command(run, COMMAND_CALL, entity);
    added->function = function;
    added->data = size ? dio_arena_copy(&run->task->arena, data, size) : NULL;
}

const dio_component *dio_run_component(const dio_run *run, const dio_layout *layout) {
    dio_slot *known = dio_table_insert(&run->task->components, (uintptr_t)layout);
    if (!known->constant && layout->kind == DIO_LAYOUT_COMPONENT)
        known->constant = dio_check_layout(dio_world_schema(run->world), layout, &run->task->faults);
    return known->constant;
}

double dio_run_random(const dio_run *run) {
    dio_task *task = run->task;
    uint64_t rank = run->entity ? dio_entity_rank(task->owner->game, run->entity) + 1 : 0;
    // Code that names no entity still gets other numbers in each chunk.
    uint64_t chunk = run->entity ? 0 : (uint64_t)task->first_slice << 32 | task->first_row;
    uint64_t stream = mix_bits(mix_bits(mix_bits(task->owner->seed + task->draw_salt) + rank) + chunk);
    if (task->stream != stream)
        task->draws = 0;
    task->stream = stream;
    return fraction_of(mix_bits(stream + ++task->draws * GOLDEN_STEP));
}

static dio_entity resolve(void *data, dio_entity entity) {
    const dio_task *task = data;
    if ((entity ^ PENDING_MARK) >> 32)
        return entity;
    const command *spawn = slot_of(entity) < task->commands.count ? &task->commands.items[slot_of(entity)] : NULL;
    return spawn && spawn->kind == COMMAND_SPAWN ? spawn->entity : 0;
}

typedef struct committer {
    dio_game *game;
    dio_diagnostics faults;
    const char *blueprint; // that was last spawned
    dio_factory *factory;
    bool changed_structure;
} committer;

static void send(committer *self, const command *sent, dio_entity to, const char *source_node) {
    const dio_type *type = sent->message->value.type;
    dio_event event = {.kind = dio_event_kind(self->game, sent->message->value.declared.name),
                       .to = to == DIO_EVERYONE ? 0 : to,
                       .source = sent->visited,
                       .source_node = source_node};
    event.type = self->game->post.kinds.items[event.kind]->type;
    dio_any_set(&event.data, type, sent->data);
    post_event(self->game, sent->message, &event, &self->faults);
}

// Spawns of one blueprint come in runs, so it is looked for once a run.
static dio_entity spawn(committer *self, const char *name, dio_entity owner) {
    if (!self->blueprint || strcmp(name, self->blueprint) != 0)
        self->factory = dio_find_factory(self->game, *name ? name : NULL, NULL, &self->faults);
    self->blueprint = name;
    dio_entity made = dio_spawn(self->factory, owner);
    // The slower call says why. With no factory, the rest of the run fails at once.
    if (!made && !(made = dio_spawn_with(self->factory, owner, NULL, &self->faults)))
        self->factory = NULL;
    return made;
}

// What must be known of the visited entity, which an earlier command may destroy.
static void look_ahead(const dio_game *game, command *due) {
    if (due->kind == COMMAND_SEND)
        due->source_node = dio_entity_node_name(game, due->visited);
    else if (due->kind == COMMAND_SPAWN)
        due->owner = dio_scene_of(game, due->visited);
}

// Whom `self` means in the command's value. For a message, that is as in dio_send.
static dio_entity self_of(const dio_game *game, const command *due, dio_entity target) {
    if (due->kind == COMMAND_SEND && due->visited)
        return due->visited;
    return target == DIO_EVERYONE ? game->library.root : target;
}

static void carry_out(committer *self, command *due) {
    dio_game *game = self->game;
    dio_entity entity = resolve(due->task, due->entity);
    const dio_type *type = due->kind == COMMAND_SEND               ? due->message->value.type
                           : due->kind == COMMAND_SET && due->data ? due->component->value.type
                                                                   : NULL;
    if (type && type->has_entities) {
        dio_value_map_entities(type, due->data, resolve, due->task);
        resolve_relatives(game->world, self_of(game, due, entity), type, due->data);
    }
    self->changed_structure |= due->kind != COMMAND_SEND;
    switch (due->kind) {
    case COMMAND_SEND:
        if (entity)
            send(self, due, entity, due->source_node);
        break;
    case COMMAND_SPAWN: due->entity = spawn(self, due->blueprint, due->owner); break;
    case COMMAND_SET:
        if (due->data)
            dio_set(game->world, entity, due->component, due->data);
        else
            dio_add(game->world, entity, due->component);
        break;
    case COMMAND_REMOVE: dio_remove(game->world, entity, due->component); break;
    case COMMAND_DESTROY:
        if (is_alive(game->world, entity))
            dio_destroy_entity(game, entity, &self->faults);
        break;
    case COMMAND_CALL: due->function(game, entity, due->data); break;
    }
    if (type)
        dio_value_release(type, due->data);
}

// What messages led to comes first, as it happened. The rest goes by the entity that was being visited.
static void list_commands(const live_system *system, keyed_list *order) {
    dio_task **tasks = system->game->systems->tasks.items + system->first_task;
    order->count = 0;
    for (uint32_t i = 0; i < system->task_count; i++) {
        for (uint32_t j = 0; j < tasks[i]->commands.count; j++) {
            command *due = &tasks[i]->commands.items[j];
            look_ahead(system->game, due);
            // A script has visited its entities in order, and may have ended some by now.
            bool ranked = i && due->visited && !system->declared->source;
            DIO_PUSH(order, (keyed){ranked ? dio_entity_rank(system->game, due->visited) : 0, due});
        }
    }
    sort_keyed(order);
}

void commit_system(live_system *system, bool others_have_run) {
    dio_game *game = system->game;
    schedule *plan = game->systems;
    const dio_declared *declared = &system->declared->declared;
    committer self = {.game = game, .faults.blamed = declared->place};
    list_commands(system, &plan->order);
    for (uint32_t i = 0; i < plan->order.count; i++)
        carry_out(&self, (command *)plan->order.items[i].item);
    if (self.changed_structure && others_have_run && !system->warned) {
        system->warned = true;
        dio_report(
            &self.faults, DIO_UNDECLARED_ACCESS, declared->place,
            "system '%s' defers changes, which the systems after it see too late unless it has 'access: [structure]'",
            declared->name);
    }
    for (uint32_t i = 0; i < system->task_count; i++) {
        dio_task *task = plan->tasks.items[system->first_task + i];
        // Every chunk would meet the same fault, in every turn.
        if (task->faults.failures) {
            if (!system->faulted)
                dio_log_diagnostics(game, &task->faults);
            system->faulted = true;
            dio_diagnostics_free(&task->faults);
        }
        task->commands.count = 0;
        dio_arena_clear(&task->arena);
    }
    dio_log_diagnostics(game, &self.faults);
}
