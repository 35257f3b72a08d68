// Making a factory's entities: one tree, many, a scene, or the children of a layer.
#include "../world/slots.h"
#include "factory.h"

#include <diorama/spawn.h>

#include <stdlib.h>

// Room on the library's stack for an entity for each node. The hooks may spawn in turn, which moves the stack, so a
// tree is known by its index there.
static inline uint32_t push_tree(library *self, uint32_t count) {
    DIO_RESERVE(&self->made, self->made.count + count);
    return (self->made.count += count) - count;
}

// Everything after the bytes are copied. Nodes whose entity is null in the tree were not made this time.
static void finish_tree(const factory *from, uint32_t tree, const dio_entity *targets) {
    library *self = from->library;
    for (uint32_t i = 0; i < from->globals.count; i++)
        dio_set_owner(self->world, self->made.items[tree + from->globals.items[i]], self->root);
    for (uint32_t i = 0; i < from->referring.count; i++)
        if (self->made.items[tree + from->referring.items[i]])
            fix_references(from, from->referring.items[i], targets ? targets : self->made.items + tree);
    for (uint32_t i = 0; i < from->special.count; i++) {
        dio_entity entity = self->made.items[tree + from->special.items[i]];
        if (is_alive(self->world, entity))
            self->hooks.finish(self->hooks.context, entity, recipe_at(from, from->special.items[i]));
    }
}

__attribute__((noinline)) static dio_entity make_tree(const factory *from, dio_entity owner) {
    library *self = from->library;
    dio_world *world = self->world;
    uint32_t tree = push_tree(self, from->count);
    place_tree(world, from->nodes, from->count, owner, ++world->spawn_count << NODE_BITS | from->first_node,
               self->made.items + tree);
    dio_entity root = self->made.items[tree];
    if (!from->only_copies)
        finish_tree(from, tree, NULL);
    self->made.count = tree;
    return root;
}

bool has_room(const factory *from, dio_entity owner, uint64_t count, dio_diagnostics *diagnostics) {
    dio_world *world = from->library->world;
    if (!is_alive(world, owner))
        dio_report(diagnostics, DIO_UNKNOWN_ENTITY, DIO_NOWHERE, "the owner of a new entity must be alive");
    else if (count > DIO_MAX_ENTITIES || !reserve_slots(world, (uint32_t)count))
        dio_report(diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE,
                   "this would make more entities than the limit of 16 million");
    else
        return true;
    return false;
}

static factory *find_plain(factory *from, dio_diagnostics *diagnostics) {
    factory *today = from->plain ? NULL : todays_factory(from, diagnostics);
    if (today) {
        from->library->files.attempt++;
        from->plain = today->plain ? today->plain : closed_factory(today, NULL, AS_ENTITY, diagnostics);
    }
    return from->plain;
}

__attribute__((cold, noinline)) static factory *find_plain_quietly(factory *from) {
    dio_diagnostics ignored = {0};
    factory *plain = find_plain(from, &ignored);
    dio_diagnostics_free(&ignored);
    return plain;
}

static bool is_one_copy(const factory *from) {
    return from->count == 1 && from->only_copies;
}

dio_entity dio_spawn(dio_factory *from, dio_entity owner) {
    const factory *plain = !from ? NULL : from->plain ? from->plain : find_plain_quietly(from);
    if (!plain)
        return 0;
    library *self = plain->library;
    owner = owner ? owner : self->default_owner;
    dio_world *world = self->world;
    if (!is_alive(world, owner) || !reserve_slots(world, plain->count))
        return 0;
    if (is_one_copy(plain))
        return place_row(world, plain->nodes->image, owner, ++world->spawn_count << NODE_BITS | plain->first_node, 0);
    return make_tree(plain, owner);
}

bool dio_spawn_many(dio_factory *from, dio_entity owner, uint32_t count, dio_entity *roots,
                    dio_diagnostics *diagnostics) {
    const factory *plain = from ? find_plain(from, diagnostics) : NULL;
    if (!plain)
        return false;
    dio_world *world = plain->library->world;
    owner = owner ? owner : plain->library->default_owner;
    if (!has_room(plain, owner, (uint64_t)count * plain->count, diagnostics))
        return false;
    if (count && is_one_copy(plain)) {
        const dio_entity *made = place_rows(world, plain->nodes->image, count, owner,
                                            (world->spawn_count + 1) << NODE_BITS | plain->first_node);
        world->spawn_count += count;
        if (roots)
            memcpy(roots, made, count * sizeof *roots);
        return true;
    }
    for (uint32_t i = 0; i < count; i++) {
        dio_entity root = dio_spawn(from, owner);
        if (roots)
            roots[i] = root;
    }
    return true;
}

typedef struct deferred_value {
    uint32_t node;
    row_part part;
    bool present;
} deferred_value;

typedef DIO_ARRAY(deferred_value) deferred_values;

// Works out the components that depend on the arguments before anything is made, so that a fault changes nothing.
static void read_deferred(editor *edits, factory *from, const dio_node *arguments, deferred_values *values) {
    scope open = *from->arguments;
    from->arguments->arguments = arguments;
    from->arguments->mode = SCOPE_GIVEN;
    check_arguments(from->arguments, name_text(from->library, from->labels[0]->name), edits->diagnostics);
    for (uint32_t i = 0; i < from->deferred.count; i++) {
        uint32_t node = from->deferred.items[i];
        const recipe *made = recipe_at(from, node);
        for (uint32_t j = 0; j < made->extras->deferred_count; j++) {
            const dio_component *component = made->extras->deferred[j];
            void *value = dio_arena_allocate(&edits->scratch, component->size);
            bool present = replay_edits(edits, made, component, value);
            if (present && component->value.type->has_entities)
                link_value(from, node, component->value.type, value, edits->diagnostics);
            DIO_PUSH(values, (deferred_value){node, {component, value}, present});
        }
    }
    *from->arguments = open;
}

static dio_entity make_with_values(const factory *from, dio_entity owner, const dio_node *arguments,
                                   const deferred_values *values) {
    library *self = from->library;
    dio_world *world = self->world;
    uint32_t tree = push_tree(self, from->count);
    add_instance_record(self, ++world->spawn_count, 0, arguments, NULL);
    place_tree(world, from->nodes, from->count, owner, world->spawn_count << NODE_BITS | from->first_node,
               self->made.items + tree);
    for (const deferred_value *at = values->items; at && at < values->items + values->count; at++)
        if (at->present)
            dio_set(world, self->made.items[tree + at->node], at->part.component, at->part.value);
    dio_entity root = self->made.items[tree];
    finish_tree(from, tree, NULL);
    self->made.count = tree;
    return root;
}

static dio_entity spawn_deferred(factory *from, dio_entity owner, const dio_node *arguments,
                                 dio_diagnostics *diagnostics) {
    uint64_t failures = diagnostics->failures;
    editor edits = make_editor(from->library, from->scene, diagnostics);
    deferred_values values = {0};
    read_deferred(&edits, from, arguments, &values);
    dio_entity root = 0;
    if (diagnostics->failures == failures && has_room(from, owner, from->count, diagnostics))
        root = make_with_values(from, owner, arguments, &values);
    for (uint32_t i = 0; i < values.count; i++)
        dio_value_release(values.items[i].part.component->value.type, values.items[i].part.value);
    free(values.items);
    dio_arena_free(&edits.scratch);
    return root;
}

dio_entity dio_spawn_with(dio_factory *from, dio_entity owner, const dio_node *arguments,
                          dio_diagnostics *diagnostics) {
    if (!(from = todays_factory(from, diagnostics)))
        return 0;
    if (arguments && arguments->kind != DIO_NODE_MAP && arguments->kind != DIO_NODE_NULL) {
        dio_report_expected(diagnostics, arguments, "a map of parameters");
        return 0;
    }
    library *self = from->library;
    self->files.attempt++;
    owner = owner ? owner : self->default_owner;
    bool has_arguments = arguments && arguments->kind == DIO_NODE_MAP && arguments->count;
    dio_arena scratch = {0};
    dio_node given = has_arguments ? settled_arguments(from, arguments, &scratch, diagnostics) : dio_make_null();
    dio_entity root = 0;
    if (has_arguments && !from->structural) {
        root = spawn_deferred(from, owner, &given, diagnostics);
    } else {
        const factory *closed =
            has_arguments ? closed_factory(from, &given, AS_ENTITY, diagnostics) : find_plain(from, diagnostics);
        root = closed && has_room(closed, owner, closed->count, diagnostics) ? make_tree(closed, owner) : 0;
    }
    dio_arena_free(&scratch);
    return root;
}

dio_entity make_scene(factory *scene, dio_entity parent, const dio_table *elsewhere, dio_diagnostics *diagnostics) {
    library *self = scene->library;
    dio_world *world = self->world;
    if (!reserve_slots(world, scene->count)) {
        dio_report(diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE,
                   "loading '%s' would make more entities than the limit of 16 million",
                   name_text(self, scene->labels[0]->name));
        return 0;
    }
    uint32_t tree = push_tree(self, scene->count);
    for (uint32_t node = 0; node < scene->count; node++) {
        prefetch_recipes(scene, node);
        dio_entity known = scene->authored[node], above = node ? scene->authored[scene->nodes[node].parent] : parent;
        // A handle that is not dormant is a global entity's, which is made only once.
        bool is_due =
            (!known || (is_current(world, known) && !is_alive(world, known))) && (!node || is_alive(world, above));
        is_due = is_due && !(elsewhere && dio_table_find(elsewhere, known));
        self->made.items[tree + node] =
            is_due ? place_row(world, scene->nodes[node].image, above, scene->first_node + node, known) : 0;
        if (is_due)
            scene->authored[node] = self->made.items[tree + node];
    }
    if (!parent)
        self->root = scene->authored[0];
    finish_tree(scene, tree, scene->authored);
    self->made.count = tree;
    return scene->authored[0];
}

static bool is_taken(const void *self, const char *id) {
    return is_id_taken(self, id);
}

void name_attached(library *self, dio_entity host, const recipe_child *label, dio_text *id) {
    add_id(self, host, id);
    add_free_name(origin_of(self, host), label, is_taken, self, id);
}

bool make_layer_children(factory *from, dio_entity host, entity_list *made, dio_diagnostics *diagnostics) {
    library *self = from->library;
    dio_world *world = self->world;
    if (!has_room(from, host, from->count - 1, diagnostics))
        return false;
    uint32_t tree = push_tree(self, from->count);
    self->made.items[tree] = host;
    for (uint32_t root = 1; root < from->count; root += recipe_at(from, root)->size) {
        dio_text id = {0};
        name_attached(self, host, from->labels[root], &id);
        instance *record = add_instance_record(self, ++world->spawn_count, root, NULL, id.bytes);
        dio_text_free(&id);
        dio_entity *entities = self->made.items + tree;
        for (uint32_t node = root; node < root + recipe_at(from, root)->size; node++)
            entities[node] = place_row(world, from->nodes[node].image, entities[from->nodes[node].parent],
                                       world->spawn_count << NODE_BITS | (from->first_node + node), 0);
        for (uint32_t i = 0; i < recipe_at(from, root)->size; i++)
            DIO_PUSH(&record->members, entities[root + i]);
        DIO_PUSH(made, entities[root]);
    }
    finish_tree(from, tree, NULL);
    self->made.count = tree;
    return true;
}
