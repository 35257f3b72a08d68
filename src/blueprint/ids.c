// Ids, both ways. None is stored: an entity's origin leads to a node, and the names above that node are its id.
#include "../document/inner_nodes.h"
#include "factory.h"

#include <stdlib.h>

// In the index of spawned entities, this node stands for whichever one a spawn has.
enum { ANY_NODE = MOST_NODES - 1 };

origin origin_at(const library *self, uint64_t packed) {
    uint32_t node = packed & (MOST_NODES - 1), low = 0, high = self->factories.count - 1;
    while (low < high) {
        uint32_t middle = (low + high + 1) / 2;
        if (self->factories.items[middle]->first_node <= node)
            low = middle;
        else
            high = middle - 1;
    }
    factory *from = self->factories.items[low];
    return (origin){from, node - from->first_node, packed >> NODE_BITS};
}

origin origin_of(const library *self, dio_entity entity) {
    return origin_at(self, slot_origin(self->world, slot_of(entity)));
}

void add_node_path(const factory *from, uint32_t root, uint32_t node, dio_text *out) {
    if (node == root)
        return;
    add_node_path(from, root, from->nodes[node].parent, out);
    dio_text_put(out, '/');
    dio_text_add(out, name_text(from->library, from->labels[node]->name));
    if (from->labels[node]->ordinal > 1)
        dio_text_format(out, "#%u", from->labels[node]->ordinal);
}

void add_id(const library *self, dio_entity entity, dio_text *out) {
    origin made = origin_of(self, entity);
    const instance *record = find_instance(self, made.number);
    uint32_t root = record ? record->root : 0;
    dio_text_add(out, record && record->id ? record->id : name_text(self, made.from->labels[root]->name));
    if (made.number && !(record && record->id))
        dio_text_format(out, "@%llu", (unsigned long long)made.number);
    add_node_path(made.from, root, made.node, out);
}

void add_free_name(origin host, const recipe_child *label, bool (*is_taken)(const void *data, const char *id),
                   const void *data, dio_text *id) {
    dio_text_put(id, '/');
    size_t start = id->length;
    for (uint32_t ordinal = label->ordinal;; ordinal++) {
        dio_text_truncate(id, start);
        dio_text_add(id, name_text(host.from->library, label->name));
        if (ordinal > 1)
            dio_text_format(id, "#%u", ordinal);
        if (!child_node(host.from, host.node, id->bytes + start, id->length - start) && !is_taken(data, id->bytes))
            return;
    }
}

static void name_handles(const library *self, dio_node *node, dio_arena *arena) {
    for (uint32_t i = 0; i < inner_count(node); i++)
        name_handles(self, (dio_node *)&node->items[i], arena);
    if (node->kind != DIO_NODE_SCALAR || node->style != DIO_HANDLE)
        return;
    const char *id = id_in_arena((void *)self, strtoull(node->text, NULL, 10), arena);
    *node = id ? dio_make_string(arena, id) : dio_make_null();
    if (id)
        node->style = DIO_ID;
}

dio_node lasting_arguments(const library *self, const dio_node *arguments, dio_arena *arena) {
    dio_node copy = literal_copy(arena, arguments);
    name_handles(self, &copy, arena);
    return copy;
}

const char *descend_path(origin *at, const char *path) {
    while (*path) {
        size_t length = strcspn(path + 1, "/");
        uint32_t child = child_node(at->from, at->node, path + 1, length);
        if (!child)
            break;
        at->node = child;
        path += 1 + length;
    }
    return path;
}

static const char *descend_authored(const library *self, const char *id, origin *at) {
    size_t length = strcspn(id, "/");
    const dio_word *scene = dio_dictionary_find(&self->scenes, id, length);
    *at = (origin){.from = scene ? scene->value.pointer : NULL};
    return at->from ? descend_path(at, id + length) : id;
}

origin find_authored(const library *self, const char *id) {
    origin at;
    return *descend_authored(self, id, &at) ? (origin){0} : at;
}

// Spawning never pays for this: the slots are scanned when an id of a newer spawn is first asked for.
static void index_spawned(library *self, uint64_t number) {
    const dio_world *world = self->world;
    if (number <= self->spawned_through)
        return;
    if (self->spawned.count > 4 * world->slot_count) {
        dio_table_free(&self->spawned);
        self->spawned_through = 0;
    }
    for (uint32_t slot = 1; slot < world->slot_count; slot++) {
        uint64_t packed = slot_origin(world, slot);
        if (packed >> NODE_BITS > self->spawned_through && is_in_use(world, slot)) {
            dio_table_insert(&self->spawned, packed)->number = entity_at(world, slot);
            dio_table_insert(&self->spawned, packed | ANY_NODE)->number = packed;
        }
    }
    self->spawned_through = world->spawn_count;
}

// `path` is what follows the id of the spawn's root.
static dio_entity find_in_spawn(library *self, uint64_t number, const char *path) {
    if (!number || number > self->world->spawn_count)
        return 0;
    index_spawned(self, number);
    const dio_slot *any = dio_table_find(&self->spawned, number << NODE_BITS | ANY_NODE);
    if (!any)
        return 0;
    origin at = origin_at(self, any->number);
    const instance *record = find_instance(self, number);
    at.node = record ? record->root : 0;
    const dio_slot *found = *descend_path(&at, path)
                                ? NULL
                                : dio_table_find(&self->spawned, number << NODE_BITS | (at.from->first_node + at.node));
    return found ? found->number : 0;
}

static dio_entity find_spawned(library *self, const char *id) {
    const char *mark = id + strcspn(id, "@/");
    char *path = NULL;
    uint64_t number = *mark == '@' ? strtoull(mark + 1, &path, 10) : 0;
    dio_entity found = number && (!*path || *path == '/') ? find_in_spawn(self, number, path) : 0;
    if (!dio_alive(self->world, found))
        return 0;
    // The name before the number counts too.
    dio_text own = {0};
    add_id(self, found, &own);
    bool same = strcmp(own.bytes, id) == 0;
    dio_text_free(&own);
    return same ? found : 0;
}

// The children that a layer brings have their host's id in front of theirs.
static dio_entity find_attached(library *self, const char *id) {
    for (size_t length = strlen(id); self->instances_by_id.words.count && length; length--) {
        const dio_word *word =
            !id[length] || id[length] == '/' ? dio_dictionary_find(&self->instances_by_id, id, length) : NULL;
        dio_entity found = word ? find_in_spawn(self, word->value.number, id + length) : 0;
        if (dio_alive(self->world, found))
            return found;
    }
    return 0;
}

dio_entity find_by_id(library *self, const char *id) {
    if (self->is_planning)
        return 0;
    origin authored = find_authored(self, id);
    dio_entity found = authored.from ? authored.from->authored[authored.node] : find_spawned(self, id);
    return dio_alive(self->world, found) ? found : find_attached(self, id);
}

dio_diagnostic *report_unknown_id(library *self, const char *id, dio_place place, dio_diagnostics *diagnostics) {
    origin at;
    const char *rest = descend_authored(self, id, &at);
    dio_diagnostic *fault = dio_report(diagnostics, DIO_UNKNOWN_ENTITY, place, "there is no entity '%s'", id);
    if (at.from && !*rest)
        dio_hint(diagnostics, fault, "it was destroyed, or its scene is not loaded");
    if (!fault || !*rest || diagnostics->errors > MOST_SEARCHED_HINTS)
        return fault;
    dio_arena scratch = {0};
    rest += at.from != NULL;
    size_t length = strcspn(rest, "/");
    dio_suggestion suggestion = {.wanted = dio_arena_string(&scratch, rest, length)};
    for (uint32_t i = 0; !at.from && i < self->scenes.words.count; i++)
        dio_suggest(&suggestion, self->scenes.words.items[i].text);
    for (uint32_t i = 0; at.from && i < recipe_at(at.from, at.node)->child_count; i++)
        dio_suggest(&suggestion, name_text(self, recipe_at(at.from, at.node)->children[i].name));
    if (suggestion.best)
        dio_hint(diagnostics, fault, "did you mean '%.*s%s%s'?", (int)(rest - id), id, suggestion.best, rest + length);
    else if (!at.from && !strchr(id, '@'))
        dio_hint(diagnostics, fault, "an id starts with the name of a scene, as in 'cave/player'");
    dio_arena_free(&scratch);
    return fault;
}
