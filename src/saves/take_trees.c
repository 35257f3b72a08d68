// The trees in a snapshot: the ids of their entities, what made them, and which of their nodes are gone.
#include "taking.h"

#include <stdlib.h>

static slice name_slice(const library *self, uint32_t name) {
    return (slice){self->names.words.items[name].text, self->names.words.items[name].length};
}

static void add_number(dio_text *text, char sign, uint64_t number) {
    char digits[DIO_NUMBER_TEXT], *at = digits + sizeof digits;
    do
        *--at = (char)('0' + number % 10);
    while (number /= 10);
    *--at = sign;
    dio_text_append(text, at, (size_t)(digits + sizeof digits - at));
}

static taken_tree *find_tree(taker *work, factory *from, uint64_t number) {
    if (work->last_tree && work->last_tree->made.from == from && work->last_tree->made.number == number)
        return work->last_tree;
    dio_slot *slot = dio_table_insert(&work->trees_by_key, number << NODE_BITS | from->first_node);
    if (slot->pointer)
        return work->last_tree = slot->pointer;
    const library *self = from->library;
    const instance *record = number ? find_instance(self, number) : NULL;
    taken_tree *tree = slot->pointer = dio_arena_allocate(&work->arena, sizeof *tree);
    uint32_t root = record ? record->root : 0, count = recipe_at(from, root)->size;
    tree->made = (made_tree){from,
                             root,
                             count,
                             number,
                             number ? dio_arena_allocate(&work->arena, count * sizeof(dio_entity)) : from->authored,
                             record && record->arguments.block ? dio_document_root(record->arguments) : NULL};
    tree->id = record && record->id ? slice_of(record->id) : name_slice(self, from->labels[root]->name);
    if (number && !(record && record->id)) {
        dio_text_truncate(&work->id, 0);
        dio_text_append(&work->id, tree->id.text, tree->id.length);
        add_number(&work->id, '@', number);
        tree->id = (slice){dio_arena_copy(&work->arena, work->id.bytes, work->id.length), (uint32_t)work->id.length};
    }
    DIO_PUSH(&work->trees, tree);
    return work->last_tree = tree;
}

taken_tree *scene_tree(taker *work, factory *from) {
    return find_tree(work, from, 0);
}

taken_tree *tree_of(taker *work, dio_entity entity, uint32_t *node) {
    origin made = origin_of(&work->game->library, entity);
    *node = made.node;
    return find_tree(work, made.from, made.number);
}

// Numbers may shift in another version, so each group that an id passes through is noted.
static void add_path(taker *work, const factory *from, uint32_t root, uint32_t node) {
    if (node == root)
        return;
    const recipe_child *label = from->labels[node];
    slice name = name_slice(from->library, label->name);
    add_path(work, from, root, from->nodes[node].parent);
    dio_text_put(&work->id, '/');
    dio_text_append(&work->id, name.text, name.length);
    dio_slot *noted =
        label->numbered ? &dio_dictionary_insert(&work->groups, work->id.bytes, work->id.length)->value : NULL;
    if (noted && !noted->pointer)
        noted->pointer =
            dio_arena_copy(&work->arena, &(numbered_group){recipe_at(from, from->nodes[node].parent), label->name},
                           sizeof(numbered_group));
    if (label->ordinal > 1)
        add_number(&work->id, '#', label->ordinal);
}

static void pack_path(taker *work, slice start, const factory *from, uint32_t root, uint32_t node) {
    if (node == root) {
        pack_text(work->out, start);
        return;
    }
    dio_text_truncate(&work->id, 0);
    dio_text_append(&work->id, start.text, start.length);
    add_path(work, from, root, node);
    pack_text(work->out, (slice){work->id.bytes, (uint32_t)work->id.length});
}

void pack_node_id(taker *work, const taken_tree *tree, uint32_t node) {
    pack_path(work, tree->id, tree->made.from, tree->made.root, node);
}

void pack_entity_id(void *data, dio_entity entity) {
    uint32_t node;
    const taken_tree *tree = tree_of(data, entity, &node);
    pack_node_id(data, tree, node);
}

// A scene's node is packed as such even while it is away, so that its numbered siblings are noted.
void pack_given_id(void *data, const char *id) {
    taker *work = data;
    library *self = &work->game->library;
    origin authored = find_authored(self, id);
    dio_entity entity = authored.from ? authored.from->authored[authored.node] : find_by_id(self, id);
    if (authored.from && !work->desc->style.everything && (!entity || is_current(self->world, entity)))
        dio_dictionary_insert(&work->given, id, strlen(id));
    if (authored.from)
        pack_node_id(work, scene_tree(work, authored.from), authored.node);
    else if (entity)
        pack_entity_id(work, entity);
    else
        pack_string(work->out, id);
}

void pack_given(taker *work) {
    pack_list(work->out, work->given.words.count);
    for (uint32_t i = 0; i < work->given.words.count; i++)
        pack_string(work->out, work->given.words.items[i].text);
}

// A node's id as it would be if the factory's root were named as the factory is.
static void pack_node_path(taker *work, const factory *from, uint32_t node) {
    pack_path(work, name_slice(from->library, from->labels[0]->name), from, 0, node);
}

static void pack_arguments(taker *work, open_pack *map, const dio_node *arguments) {
    if (!arguments || !arguments->count)
        return;
    pack_key(work->out, map, "arguments");
    write_nodes(&work->changes, arguments);
}

static void pack_state_maker(taker *work, open_pack *map, const factory *from) {
    uint32_t node;
    const recipe_state *state = state_with_layer(from->host, recipe_at(from, 0), &node);
    if (!state)
        return;
    pack_key(work->out, map, "state");
    pack_string(work->out, name_text(from->library, state->name));
    pack_key(work->out, map, "of");
    pack_maker(work, from->host);
    pack_key(work->out, map, "node");
    pack_node_path(work, from->host, node);
}

static void pack_blueprint_maker(taker *work, open_pack *map, const factory *from) {
    const dio_game *game = work->game;
    pack_key(work->out, map, recipe_at(from, 0)->is_layer ? "attached" : "blueprint");
    pack_string(work->out, from->source->address);
    pack_arguments(work, map, from->arguments->arguments);
    const bound_values *bound = from->source->binding;
    if (bound) {
        pack_key(work->out, map, "bound");
        write_nodes(&work->changes, bound->values);
    }
    if (bound && *bound->giver) {
        pack_key(work->out, map, "bound-in");
        pack_string(work->out, bound->giver);
    }
    for (uint32_t i = 0; from->scene && i < game->scenes.count; i++)
        if (game->scenes.items[i].context == from->scene) {
            pack_key(work->out, map, "in");
            pack_string(work->out, game->scenes.items[i].name);
        }
}

void pack_maker(taker *work, const factory *from) {
    packer *out = work->out;
    const dio_slot *known = dio_table_find(&work->makers, from->first_node);
    if (known) {
        pack_packed(out, known->constant);
        return;
    }
    open_pack map = begin_pack(out);
    if (from->host) {
        pack_state_maker(work, &map, from);
    } else if (from->authored) {
        pack_key(out, &map, "scene");
        pack_text(out, name_slice(from->library, from->labels[0]->name));
        pack_arguments(work, &map, from->parameters);
    } else if (from->source) {
        pack_blueprint_maker(work, &map, from);
    }
    end_map(out, map);
    dio_table_insert(&work->makers, from->first_node)->constant =
        dio_arena_copy(&work->arena, out->bytes + map.start, out->length - map.start);
}

static void pack_tree(taker *work, const taken_tree *tree) {
    packer *out = work->out;
    open_pack map = begin_pack(out);
    pack_key(out, &map, "id");
    pack_text(out, tree->id);
    pack_key(out, &map, "number");
    pack_integer(out, (int64_t)tree->made.number);
    pack_key(out, &map, "from");
    pack_maker(work, tree->made.from);
    if (tree->made.root) {
        pack_key(out, &map, "node");
        pack_node_path(work, tree->made.from, tree->made.root);
    }
    if (tree->in_layer) {
        pack_key(out, &map, "in-layer");
        pack_bool(out, true);
    }
    pack_arguments(work, &map, tree->made.arguments);
    end_map(out, map);
}

void pack_spawned(taker *work) {
    open_pack list = begin_pack(work->out);
    for (uint32_t i = 0; i < work->trees.count; i++)
        if (work->trees.items[i]->made.number && work->trees.items[i]->is_saved) {
            list.count++;
            pack_tree(work, work->trees.items[i]);
        }
    end_list(work->out, list);
}

bool is_marked(const taker *work, const uint8_t *marks, dio_entity entity) {
    return entity && slot_of(entity) < work->slot_count && is_current(work->game->world, entity) &&
           marks[slot_of(entity)];
}

// In a scene that is away, a node with no entity is only waiting to be made. What is transient comes back even if it
// was destroyed, and so does all below it.
static void pack_destroyed_in(taker *work, const taken_tree *tree, open_pack *list) {
    const made_tree *made = &tree->made;
    const dio_world *world = work->game->world;
    bool is_away = !made->number && !is_alive(world, made->entities[0]);
    for (uint32_t node = made->root + 1; node < made->root + made->count; node++) {
        dio_entity entity = made->entities[node - made->root],
                   parent = made->entities[made->from->nodes[node].parent - made->root];
        if (is_away ? !entity || is_current(world, entity) : is_marked(work, work->is_listed, entity))
            continue;
        if (!work->desc->style.everything && row_image_find(made->from->nodes[node].image, work->transient)) {
            node += recipe_at(made->from, node)->size - 1;
        } else if (is_marked(work, work->is_saved, parent) ||
                   (!work->desc->only && !is_marked(work, work->is_listed, parent))) {
            list->count++;
            pack_node_id(work, tree, node);
        }
    }
}

void pack_destroyed(taker *work) {
    open_pack list = begin_pack(work->out);
    for (uint32_t i = 0; i < work->trees.count; i++)
        if (work->trees.items[i]->is_saved || !work->trees.items[i]->made.number)
            pack_destroyed_in(work, work->trees.items[i], &list);
    end_list(work->out, list);
}

void pack_groups(taker *work) {
    pack_map(work->out, work->groups.words.count);
    for (uint32_t i = 0; i < work->groups.words.count; i++) {
        const dio_word *word = &work->groups.words.items[i];
        const numbered_group *group = word->value.constant;
        pack_text(work->out, (slice){word->text, word->length});
        open_pack marks = begin_pack(work->out);
        for (uint32_t j = 0; j < group->parent->child_count; j++)
            if (group->parent->children[j].name == group->name) {
                marks.count++;
                pack_integer(work->out, mark_of(&group->parent->children[j]));
            }
        end_list(work->out, marks);
    }
}
