// The entities among the arguments of a spawn, an attachment or a scene. Each is kept as a node of the style DIO_ID,
// so that a save, a clone and an extract can follow it. Text that names an entity is one only if it is used as one,
// which a trial compilation shows.
#include "../document/inner_nodes.h"
#include "../document/mentions.h"
#include "factory.h"
#include "trial.h"

#include <xxhash.h>

#include <stdlib.h>

// Text that names an entity.
typedef struct candidate {
    dio_node *node;
    const char *id;
    bool as_entity, as_text; // how it has been read
    bool spliced;            // into a longer text
} candidate;

typedef struct survey {
    factory *open;
    DIO_ARRAY(candidate) candidates;
    uint64_t shape; // a hash of all that the uses can depend on
    dio_arena *arena;
} survey;

static const char *id_spelt_by(const survey *work, const dio_node *node) {
    library *self = work->open->library;
    const char *wrapped = reference_argument(node->text, "entity", work->arena), *id = wrapped ? wrapped : node->text;
    bool is_relative = !wrapped && (strcmp(id, "self") == 0 || strcmp(id, "parent") == 0 || strcmp(id, "owner") == 0);
    return !is_relative && (find_authored(self, id).from || find_by_id(self, id)) ? id : NULL;
}

static void list_candidates(survey *work, dio_node *node, bool is_key) {
    for (uint32_t i = 0; i < inner_count(node); i++)
        list_candidates(work, (dio_node *)&node->items[i], node->kind == DIO_NODE_MAP && i % 2 == 0);
    bool is_text = node->kind == DIO_NODE_SCALAR && node->style != DIO_ID;
    const char *id = is_text && !is_key ? id_spelt_by(work, node) : NULL;
    if (id)
        DIO_PUSH(&work->candidates, (candidate){.node = node, .id = id});
    double number;
    bool may_steer = is_text && (work->open->structural || work->open->authored || is_key ||
                                 !(id || dio_node_number(node, &number)));
    uint32_t form[] = {node->kind, inner_count(node), is_text, id != NULL, id == node->text};
    work->shape = XXH3_64bits_withSeed(form, sizeof form, work->shape);
    if (may_steer)
        work->shape = XXH3_64bits_withSeed(node->text, node->count, work->shape);
}

static bool was_filled_in(dio_place place) {
    for (uint32_t at = place.start; place.file && at + 1 < place.end && at + 1 < place.file->length; at++)
        if (place.file->text[at] == '$' && place.file->text[at + 1] == '(')
            return true;
    return false;
}

// As in `entity($(who))` or `entity($(who)/hand)`.
static void hear_reference(survey *work, const dio_node *reference) {
    const char *id =
        was_filled_in(reference->place) ? reference_argument(reference->text, "entity", work->arena) : NULL;
    for (uint32_t i = 0; id && i < work->candidates.count; i++) {
        candidate *part = &work->candidates.items[i];
        size_t length = strlen(part->id);
        part->as_entity |= part->spliced && strncmp(id, part->id, length) == 0 && (!id[length] || id[length] == '/');
    }
}

// A node's place goes wherever the node is copied to, so in the trial a candidate has its number there.
static void hear(void *data, mention_kind kind, const dio_node *node, const void *meaning) {
    survey *work = data;
    if (kind == MENTION_ENTITY)
        hear_reference(work, node);
    if ((kind != MENTION_VALUE && kind != MENTION_SPLICE) || node->place.file ||
        node->place.start - 1 >= work->candidates.count)
        return;
    candidate *read = &work->candidates.items[node->place.start - 1];
    if (kind == MENTION_SPLICE) {
        read->spliced = true;
        return;
    }
    dio_kind as = ((const dio_type *)meaning)->kind;
    read->as_entity |= as == DIO_ENTITY;
    read->as_text |= as != DIO_ENTITY && as < DIO_VECTOR;
}

// A scene's attributes stand behind its parameters.
static dio_node trial_arguments(const survey *work, const dio_node *given) {
    const dio_node *attributes = work->open->authored ? work->open->arguments->arguments : NULL;
    dio_node all = dio_make_map(NULL, 0);
    for (uint32_t i = 0; i < given->count; i++)
        dio_map_node_add(work->arena, &all, given->entries[i].key.text, given->entries[i].value);
    for (uint32_t i = 0; attributes && i < attributes->count; i++)
        dio_map_node_add(work->arena, &all, attributes->entries[i].key.text, attributes->entries[i].value);
    // Arguments from no file would be copied without their places.
    all.place = work->open->source->keys->place;
    return all;
}

static void try_arguments(survey *work, const dio_node *given, dio_diagnostics *diagnostics) {
    const factory *open = work->open;
    for (uint32_t i = 0; i < work->candidates.count; i++)
        work->candidates.items[i].node->place.start = i + 1;
    dio_node all = trial_arguments(work, given);
    dio_diagnostics before = *diagnostics;
    diagnostics->listener = &(dio_listener){hear, work};
    free_factory(compile_factory(open->library,
                                 &(factory_request){.source = open->source,
                                                    .scene = open->scene,
                                                    .arguments = &all,
                                                    .ignores_unused = true,
                                                    .is_scene = open->authored,
                                                    .use = recipe_at(open, 0)->is_layer ? AS_ATTACHMENT : AS_ENTITY},
                                 diagnostics));
    diagnostics->listener = before.listener;
    take_back_faults(diagnostics, &before);
    open->library->files.attempt++;
    // Where no type settles it, as when a step passes it on, `entity(...)` does. A longer text needs it as it is.
    for (candidate *at = work->candidates.items; at < work->candidates.items + work->candidates.count; at++) {
        if (at->id != at->node->text)
            at->as_entity = !at->spliced && (at->as_entity || !at->as_text);
        at->node->place = DIO_NOWHERE;
    }
}

static void find_uses(survey *work, const dio_node *given, dio_diagnostics *diagnostics) {
    known_uses *known = &work->open->recent_uses[work->shape % DIO_COUNT(work->open->recent_uses)];
    const uint32_t count = work->candidates.count, most_known = 8 * sizeof known->entities;
    bool is_known = known->shape == work->shape;
    if (!is_known)
        try_arguments(work, given, diagnostics);
    if (count > most_known)
        return;
    if (!is_known)
        *known = (known_uses){work->shape, 0};
    for (uint32_t i = 0; i < count; i++) {
        known->entities |= (uint64_t)work->candidates.items[i].as_entity << i;
        work->candidates.items[i].as_entity = known->entities >> i & 1;
    }
}

static void make_id(dio_node *node, const char *id) {
    node->text = id;
    node->count = (uint32_t)strlen(id);
    node->style = DIO_ID;
}

dio_node settled_arguments(factory *open, const dio_node *arguments, dio_arena *arena, dio_diagnostics *diagnostics) {
    dio_node given = lasting_arguments(open->library, arguments, arena);
    survey work = {.open = open, .arena = arena};
    list_candidates(&work, &given, false);
    if (work.candidates.count && open->source)
        find_uses(&work, &given, diagnostics);
    for (uint32_t i = 0; i < work.candidates.count; i++)
        if (work.candidates.items[i].as_entity)
            make_id(work.candidates.items[i].node, work.candidates.items[i].id);
    free(work.candidates.items);
    return given;
}

static void mark_entities(const dio_node *node, dio_text *key) {
    dio_text_put(key, node->style == DIO_ID ? 'e' : '-');
    for (uint32_t i = 0; i < inner_count(node); i++)
        mark_entities(&node->items[i], key);
}

// MessagePack alone would not tell an entity from its id as text.
void add_arguments_key(const dio_node *arguments, dio_text *key) {
    dio_write_messagepack(arguments, key);
    mark_entities(arguments, key);
}

const dio_node *with_mapped_ids(const dio_node *node, id_mapper *map, void *data, dio_arena *arena) {
    const char *id = node->kind == DIO_NODE_SCALAR && node->style == DIO_ID ? map(data, node->text) : NULL;
    dio_node *copy = id && strcmp(id, node->text) != 0 ? dio_arena_copy(arena, node, sizeof *node) : NULL;
    if (copy) {
        make_id(copy, id);
        return copy;
    }
    dio_node *items = NULL;
    for (uint32_t i = 0; i < inner_count(node); i++) {
        const dio_node *mapped = with_mapped_ids(&node->items[i], map, data, arena);
        if (mapped == &node->items[i])
            continue;
        if (!items) {
            copy = dio_arena_copy(arena, node, sizeof *node);
            copy->items = items = dio_arena_copy(arena, node->items, inner_count(node) * sizeof *items);
        }
        items[i] = *mapped;
    }
    return copy ? copy : node;
}
