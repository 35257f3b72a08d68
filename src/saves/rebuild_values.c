// Giving each planned entity its components: its baseline, then its changes, and then each layer with its own.
#include "../game/systems.h"
#include "../schema/registry.h"
#include "plan.h"

#include <stdlib.h>

typedef struct builder {
    plan *plan;
    change_reader changes;
    workbench bench;
    const saved_entity *record; // that is being read
    volume *from;
} builder;

// A spawned entity that a save leaves out was transient, which is no fault.
static bool find_entity(void *data, slice id, dio_entity *found) {
    const builder *work = data;
    uint32_t index = resolve_id(work->plan, work->from, id);
    const planned_tree *tree = &work->plan->trees.items[work->plan->targets.items[index].tree];
    *found = !index                                             ? 0
             : tree->made.from->authored == tree->made.entities ? authored_entity(tree->made.from, index - tree->first)
                                                                : work->plan->entities[index];
    return index || work->from->style.everything || memchr(id.text, '@', id.length);
}

static const char *find_id(void *data, const char *saved) {
    builder *work = data;
    return todays_id(work->plan, work->from, saved, &work->changes.scratch);
}

static const dio_file *find_file(void *data, const char *path) {
    dio_diagnostics ignored = {0};
    const dio_file *found = dio_read_text_asset(((builder *)data)->plan->game, path, DIO_NOWHERE, &ignored);
    dio_diagnostics_free(&ignored);
    return found;
}

static void misfit(void *data, const key_trail *keys, packed value, const char *reason) {
    const builder *work = data;
    keep_value(work->plan, work->record, keys, value, reason);
}

static void begin(builder *work, plan *whole) {
    *work = (builder){whole,
                      {&whole->game->library, .find_entity = find_entity, .find_id = find_id, .find_file = find_file,
                       .misfit = misfit, .context = work},
                      {.library = &whole->game->library, .is_whole = true},
                      .from = whole->volumes};
}

static void end(builder *work) {
    bench_discard(&work->bench);
    dio_arena_free(&work->changes.scratch);
}

static void lay_changes(builder *work, const saved_entity *record, packed changes) {
    if (!changes)
        return;
    work->record = record;
    work->from = record->from;
    work->changes.style = record->from->style;
    work->changes.all_or_nothing = record->from->is_leftovers && !record->parent;
    read_changes(&work->changes, &work->bench, changes);
}

static void note_brought(undo_log *log, packed names) {
    for (walk item = walk_of(names, TOKEN_LIST); walk_on(&item);)
        for (undo *made = log->entries.items; made && made < log->entries.items + log->entries.count; made++)
            if (made->kind == UNDO_NEED && !brings(log, made->component) &&
                slice_is(packed_text(item.value), made->component->qualified_name))
                made->active = true;
}

static void lay_layer(builder *work, const planned_layer *planned) {
    applied_layer layer = planned->layer;
    dio_arena *arena = &work->plan->arena;
    layer_rename renamed = {work->changes.renames, planned->saved_prefix, layer_prefix(layer.name, layer.copy, arena)};
    if (renamed.saved)
        work->changes.renames = dio_arena_copy(arena, &renamed, sizeof renamed);
    lay_changes(work, planned->record, packed_find(planned->entry, "aside"));
    reapply_layer(&work->bench, &layer);
    note_brought(&layer.log, packed_find(planned->entry, "brought"));
    lay_changes(work, planned->record, packed_find(planned->entry, "components"));
    for (uint32_t i = 0; i < planned->child_count; i++)
        if (work->plan->entities[planned->children[i]])
            DIO_PUSH(&layer.children, work->plan->entities[planned->children[i]]);
    layer_stack *stack = stack_for(&work->plan->game->layers, work->bench.entity);
    stack->state = planned->state ? planned->state : stack->state;
    DIO_PUSH(&stack->layers, layer);
}

// Whether today's game has a node that the saved one had not. What is transient is never in a save, so it is not new.
static bool is_added(const plan *whole, uint32_t index) {
    const target *planned = &whole->targets.items[index];
    if (planned->record || planned->is_listed || planned->presence != PRESENT ||
        !whole->volumes[whole->desc->part.root != NULL].listeners)
        return false;
    const dio_component *transient = dio_schema_component(whole->game->schema, "std.transient");
    for (uint32_t at = index; at && !whole->targets.items[at].record; at = whole->targets.items[at].parent)
        if (row_image_find(factory_of(whole, at)->nodes[node_of(whole, at)].image, transient) &&
            !whole->desc->is_reload)
            return false;
    return true;
}

static void remember(builder *work, uint32_t index) {
    const plan *whole = work->plan;
    const target *planned = &whole->targets.items[index];
    const saved_entity *record = record_of(whole, index);
    scene *listed = &whole->game->scenes.items[planned->memory - 1];
    remembered kept = {work->bench.entity,
                       whole->entities[planned->parent],
                       whole->entities[planned->owner],
                       {0},
                       record ? packed_find(record->start, "unstarted") != NULL : is_added(whole, index)};
    part_list parts = bench_freeze(&work->bench, &work->bench.arena);
    if (row_image_create(whole->game->world, &listed->memory_arena, parts.items, parts.count, &kept.image))
        DIO_PUSH(&listed->memory, kept);
    else
        release_parts(parts);
}

static void build(builder *work, uint32_t index) {
    plan *whole = work->plan;
    const target *planned = &whole->targets.items[index];
    const saved_entity *record = record_of(whole, index);
    prefetch_recipes(factory_of(whole, index), node_of(whole, index));
    bench_reuse(&work->bench, whole->entities[index]);
    lay_baseline(&work->bench, &whole->trees.items[planned->tree].made, node_of(whole, index));
    for (uint32_t next = record ? record->next : 0; next; next = whole->records.items[next - 1].next)
        lay_changes(work, &whole->records.items[next - 1], whole->records.items[next - 1].components);
    if (record)
        lay_changes(work, record, record->components);
    for (uint32_t i = 0; i < planned->layer_count; i++)
        lay_layer(work, &planned->layers[i]);
    work->changes.renames = NULL;
    // What play added starts from today's defaults, where a field that the save lacks may say `self`.
    bench_resolve(&work->bench);
    if (planned->memory)
        remember(work, index);
    else
        bench_replace(&work->bench);
}

// A scene remembers parents first, and siblings in their order.
static void build_remembered(builder *work, uint32_t index, uint8_t *is_built) {
    const target *planned = &work->plan->targets.items[index];
    if (planned->presence != PRESENT || !planned->memory || is_built[index])
        return;
    is_built[index] = true;
    if (!work->plan->targets.items[planned->parent].record || !planned->is_moved)
        build_remembered(work, planned->parent, is_built);
    build(work, index);
}

static void finish_entity(builder *work, const saved_entity *record) {
    const plan *whole = work->plan;
    dio_game *game = whole->game;
    dio_vec3 position = {0};
    packed at = whole->targets.items[record->target].is_orphan ? record->at : NULL;
    if (at && read_whole(&work->changes, dio_schema_type(game->schema, "std.vec3"), &position, &at))
        dio_set_world_position(game->world, whole->entities[record->target], position);
    if (record->from->is_part && dio_alive(game->world, whole->entities[record->target]))
        resume_in_modules(
            game, whole->entities[record->target],
            (int64_t)(game->tick -
                      (packed_number(packed_find(packed_find(record->from->root, "about"), "tick")) & INT64_MAX >> 2)));
}

void rebuild_values(plan *whole) {
    builder work;
    begin(&work, whole);
    uint8_t *is_built = dio_allocate(whole->targets.count);
    for (uint32_t i = 1; i < whole->targets.count; i++)
        if (whole->targets.items[i].presence == PRESENT && !whole->targets.items[i].memory)
            build(&work, i);
    for (const saved_entity *record = whole->records.items;
         record && record < whole->records.items + whole->records.count; record++) {
        build_remembered(&work, record->target, is_built);
        if (record->target && (record->at || record->from->is_part))
            finish_entity(&work, record);
    }
    for (uint32_t i = 1; i < whole->targets.count; i++)
        build_remembered(&work, i, is_built);
    free(is_built);
    end(&work);
}

static bool read_member(builder *work, packed entry, const char *key, const dio_type *type, void *value) {
    packed at = packed_find(entry, key);
    return !at || read_whole(&work->changes, type, value, &at);
}

// Its data takes the type that its message has today.
static bool read_data(builder *work, packed entry, const dio_message *message, dio_any *data) {
    packed at = packed_find(entry, "data"), inner = packed_find(at, "$value");
    if (!message)
        return read_member(work, entry, "data", work->plan->game->schema->basic.any, data);
    void *value = dio_any_set(data, message->value.type, NULL);
    return !at || read_whole(&work->changes, message->value.type, value, inner ? &inner : &at);
}

static void read_event(builder *work, packed entry) {
    dio_game *game = work->plan->game;
    const basic_types *basic = &game->schema->basic;
    const char *type = packed_string(packed_find(entry, "type"), &work->plan->arena);
    packed itself = packed_find(entry, "system-itself"), system_name = itself ? itself : packed_find(entry, "system");
    packed source_node = packed_find(entry, "source-node");
    if (!*type || strlen(type) >= DIO_MAX_NAME / 2)
        return;
    dio_event event = {.kind = dio_event_kind(game, type)};
    const event_kind *kind = game->post.kinds.items[event.kind];
    const dio_system *system =
        system_name ? dio_schema_system(game->schema, packed_string(system_name, &work->plan->arena)) : NULL;
    const dio_message *message = (itself ? dio_schema_system_message : dio_schema_message)(game->schema, type);
    event.type = kind->type;
    if (source_node)
        event.source_node = name_text(
            &game->library, intern(&game->library, packed_text(source_node).text, packed_text(source_node).length));
    bool fits = read_member(work, entry, "to", basic->entity, &event.to);
    fits &= read_member(work, entry, "source", basic->entity, &event.source);
    fits &= read_data(work, entry, message, &event.data);
    fits &= read_member(work, entry, "trigger-data", basic->any, &event.trigger_data);
    if (!fits)
        dio_report(work->plan->diagnostics, DIO_MISFIT, DIO_NOWHERE, "a waiting event '%s' no longer fits: %s", type,
                   work->changes.reason);
    work->changes.reason = NULL;
    if (fits && (event.to || !packed_find(entry, "to")) && (system || !system_name))
        restore_event(game, system, message, &event);
    else
        release_event(&event);
}

// Whether a game that starts would give it `start`. One that only an attachment has made a listener gets none.
static bool is_born_listening(const plan *whole, uint32_t index) {
    const recipe *made = recipe_at(factory_of(whole, index), node_of(whole, index));
    return !whole->trees.items[whole->targets.items[index].tree].made.number &&
           (made->extras->default_state || can_listen(whole->game, made, 0));
}

void rebuild_events(plan *whole) {
    dio_game *game = whole->game;
    builder work;
    begin(&work, whole);
    work.changes.style = whole->volumes->style;
    drop_waiting_events(game);
    for (walk item = walk_of(packed_find(whole->volumes->root, "events"), TOKEN_LIST); walk_on(&item);)
        read_event(&work, item.value);
    dio_table starting = {0};
    for (uint32_t i = 0; !game->tick && i < game->post.waiting.count; i++)
        if (game->post.waiting.items[i].kind == game->post.start)
            dio_table_insert(&starting, game->post.waiting.items[i].to);
    // What an edit or a new version adds has been made, which a save's entities have not.
    for (uint32_t i = 1; !whole->desc->is_reload && i < whole->targets.count; i++)
        if (!whole->targets.items[i].record && can_listen(game, NULL, whole->entities[i]) && is_added(whole, i))
            queue_start(game, whole->entities[i]);
    // Before the first tick, all is yet to start.
    for (uint32_t i = 1; whole->desc->is_reload && i < whole->targets.count; i++)
        if ((whole->targets.items[i].is_new ||
             (!game->tick && is_born_listening(whole, i) && !dio_table_find(&starting, whole->entities[i]))) &&
            can_listen(game, NULL, whole->entities[i]))
            queue_start(game, whole->entities[i]);
    dio_table_free(&starting);
    end(&work);
}
