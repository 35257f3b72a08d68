#include "clone.h"

#include "../world/slots.h"

#include <stdlib.h>

// The entities that one spawn made stay together under one new number, so that their ids keep their shape.
typedef struct renumbering {
    uint64_t number;
    uint32_t root;
    instance *named; // if it has an id of its own
} renumbering;

typedef struct cloner {
    layer_store *store;
    counterparts pairs;
    dio_table families; // an original's spawn, with its factory's first node -> renumbering
    DIO_ARRAY(instance *) with_arguments;
    dio_arena arena;
} cloner;

static entity_list list_owned(const dio_world *world, dio_entity root, dio_table *owned) {
    entity_list found = {0};
    for (dio_entity entity = root; entity; entity = dio_next_in_tree(world, root, entity))
        if (entity == root || dio_table_find(owned, dio_owner(world, entity))) {
            dio_table_insert(owned, entity)->number = entity;
            DIO_PUSH(&found, entity);
        }
    return found;
}

// A child that a layer brought is named after its host, and so is its copy.
static const char *attached_id(cloner *work, const instance *record, dio_entity original, dio_entity parent) {
    if (!record || !record->id || record->members.items[0] != original ||
        parent == dio_parent(work->store->library->world, original))
        return NULL;
    library *self = work->store->library;
    origin host = origin_of(self, parent), made = origin_of(self, original);
    const char *name = dio_path_name(record->id);
    const char *id = dio_arena_format(&work->arena, "%s/%s", id_in_arena(self, parent, &work->arena), name);
    if (!is_id_taken(self, id) && !child_node(host.from, host.node, name, strlen(name)))
        return id;
    dio_text other = {0};
    name_attached(self, parent, made.from->labels[made.node], &other);
    id = dio_arena_string(&work->arena, other.bytes, other.length);
    dio_text_free(&other);
    return id;
}

static uint64_t new_origin(cloner *work, dio_entity original, dio_entity parent, instance **named) {
    library *self = work->store->library;
    origin made = origin_of(self, original);
    dio_slot *slot = dio_table_insert(&work->families, made.number << NODE_BITS | made.from->first_node);
    const renumbering *family = slot->pointer;
    if (!family || made.node < family->root || made.node >= family->root + recipe_at(made.from, family->root)->size) {
        renumbering started = {++self->world->spawn_count, made.node, NULL};
        const instance *record = find_instance(self, made.number);
        const char *id = attached_id(work, record, original, parent);
        const dio_node *arguments = record && record->arguments.block ? dio_document_root(record->arguments) : NULL;
        instance *added =
            made.node || arguments ? add_instance_record(self, started.number, made.node, arguments, id) : NULL;
        if (arguments)
            DIO_PUSH(&work->with_arguments, added);
        started.named = id ? added : NULL;
        family = dio_arena_copy(&work->arena, &started, sizeof started);
        slot->constant = family;
    }
    *named = family->named;
    return family->number << NODE_BITS | (made.from->first_node + made.node);
}

// What the original only carries, such as a rider, is not copied; what it owns below that moves up.
static dio_entity copy_entity(cloner *work, dio_entity original, bool is_root) {
    dio_world *world = work->store->library->world;
    dio_entity above = dio_parent(world, original);
    while (!is_root && !dio_table_find(&work->pairs.copies, above))
        above = dio_parent(world, above);
    dio_entity parent = copy_of(&work->pairs, above);
    row_image image;
    instance *named = NULL;
    capture_row(world, original, &work->arena, &image);
    dio_entity copy = place_row(world, &image, parent, new_origin(work, original, parent, &named), 0);
    row_image_release(&image);
    if (named)
        DIO_PUSH(&named->members, copy);
    dio_set_owner(world, copy, copy_of(&work->pairs, dio_owner(world, original)));
    if (above != dio_parent(world, original) && dio_get(world, copy, world->transform))
        dio_set_world_position(world, copy, dio_world_position(world, original));
    dio_table_insert(&work->pairs.copies, original)->number = copy;
    return copy;
}

static void forget_uncloned(const dio_type *type, char *value) {
    for (uint32_t i = 0; type->kind == DIO_STRUCT && i < type->field_count; i++)
        if (!type->fields[i].can_clone)
            dio_value_assign(type->fields[i].type, value + type->fields[i].offset, type->fields[i].defaults);
}

static void redirect(cloner *work, dio_entity copy) {
    dio_world *world = work->store->library->world;
    for (const dio_component *at = NULL; (at = dio_next_component(world, copy, at));) {
        char *value = (char *)dio_get(world, copy, at);
        forget_uncloned(at->value.type, value);
        point_into_copy(&work->pairs, at->value.type, value);
    }
}

// The copies' ids are known only once they exist, so until then they have their originals' arguments and factories.
static void redirect_arguments(cloner *work, const dio_entity *copies, uint32_t count) {
    library *self = work->store->library;
    for (uint32_t i = 0; i < work->with_arguments.count; i++) {
        dio_document *held = &work->with_arguments.items[i]->arguments;
        const dio_node *mapped = copys_arguments(&work->pairs, dio_document_root(*held));
        if (mapped != dio_document_root(*held))
            dio_document_set(held, mapped);
    }
    // Compiling may look up ids, which must not find a spawn with some of its entities in each factory.
    for (uint32_t i = 0; i < count; i++)
        copys_factory(&work->pairs, origin_of(self, copies[i]).from);
    for (uint32_t i = 0; i < count; i++) {
        origin made = origin_of(self, copies[i]);
        const factory *from = copys_factory(&work->pairs, made.from);
        if (from != made.from)
            set_origin(self->world, slot_of(copies[i]), made.number << NODE_BITS | (from->first_node + made.node));
    }
}

bool clone_tree(layer_store *store, dio_entity root, scene_remaker *remake_scene, void *data, entity_list *made,
                dio_diagnostics *diagnostics) {
    library *self = store->library;
    cloner work = {store,
                   .pairs = {self, .remake_scene = remake_scene, .remake_data = data, .diagnostics = diagnostics}};
    entity_list originals = list_owned(self->world, root, &work.pairs.copies);
    bool fits = has_room(origin_of(self, root).from, dio_parent(self->world, root), originals.count, diagnostics);
    for (uint32_t i = 0; fits && i < originals.count; i++) {
        dio_entity copy = copy_entity(&work, originals.items[i], !i);
        DIO_PUSH(made, copy);
    }
    redirect_arguments(&work, made->items, made->count);
    for (uint32_t i = 0; fits && i < originals.count; i++) {
        redirect(&work, made->items[i]);
        copy_layers(store, originals.items[i], &work.pairs);
    }
    free(originals.items);
    free(work.with_arguments.items);
    free_counterparts(&work.pairs);
    dio_table_free(&work.families);
    dio_arena_free(&work.arena);
    return fits;
}
