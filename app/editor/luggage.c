// Comparing what paths lead to before and after their nodes move, and mending or refusing what differs.
#include "luggage.h"

#include <stdlib.h>

// A use in the nodes' own text, with a name for its scalar that holds in the new place too.
typedef struct carried_use {
    const char *scalar;
    dio_file_use use;
} carried_use;

typedef struct named_scalar {
    const char *name;
    dio_route route;
    const dio_node *node;
} named_scalar;

// A passage's scalars, and the uses in those.
typedef struct inventory {
    DIO_ARRAY(named_scalar) scalars;
    DIO_ARRAY(carried_use) uses; // in the order of the scalars
    const char *wanted_template;
} inventory;

// `a: imp` may become `a: {import: imp}` on the way, so that key is no part of a name.
static void name_scalars(dio_arena *arena, const dio_node *node, dio_route route, const char *name, inventory *into) {
    if (node->kind == DIO_NODE_SCALAR)
        DIO_PUSH(&into->scalars, (named_scalar){name, route, node});
    for (uint32_t i = 0; node->kind == DIO_NODE_LIST && i < node->count; i++)
        name_scalars(arena, &node->items[i], dio_route_index(arena, route, i),
                     dio_arena_format(arena, "%s\n%u", name, i), into);
    for (uint32_t i = 0; node->kind == DIO_NODE_MAP && i < node->count; i++) {
        const char *key = node->entries[i].key.text;
        name_scalars(arena, &node->entries[i].value, dio_route_key(arena, route, key),
                     strcmp(key, "import") == 0 ? name : dio_arena_format(arena, "%s\n%s", name, key), into);
    }
}

static bool holds_offset(passage text, uint32_t offset) {
    for (uint32_t i = 0; i < text.count; i++) {
        const dio_node *node = node_at(text.file, text.routes[i]);
        if (node && node->place.start <= offset && offset < node->place.end)
            return true;
    }
    return false;
}

static int compare_offsets(const void *one, const void *other) {
    const dio_file_use *first = one, *second = other;
    return first->offset != second->offset ? first->offset < second->offset ? -1 : 1
                                           : strcmp(first->target, second->target);
}

static uint32_t first_use_from(const dio_file_uses *sorted, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = sorted->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (sorted->items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The file must be on disk as its draft has it.
static inventory take_inventory(const request *asked, passage text) {
    const editor *self = editor_of(asked);
    inventory found = {0};
    for (uint32_t i = 0; i < text.count; i++)
        if (node_at(text.file, text.routes[i]))
            name_scalars(asked->arena, node_at(text.file, text.routes[i]), text.routes[i],
                         dio_arena_format(asked->arena, "%u", i), &found);
    dio_file_uses all = {0};
    if (found.scalars.count)
        dio_list_file_uses(&self->desc, text.file->name, self->blueprint.length ? self->blueprint.bytes : NULL,
                           asked->arena, &all);
    // A template node that goes along is the same one in either file.
    for (uint32_t i = 0; i < all.count; i++)
        if (all.items[i].definition && holds_offset(text, all.items[i].definition)) {
            all.items[i].target = strrchr(all.items[i].target, '#');
            found.wanted_template =
                holds_offset(text, all.items[i].offset) ? found.wanted_template : all.items[i].target + 1;
        }
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, compare_offsets);
    for (uint32_t i = 0; i < found.scalars.count; i++) {
        dio_place place = found.scalars.items[i].node->place;
        for (uint32_t j = first_use_from(&all, place.start); j < all.count && all.items[j].offset < place.end; j++)
            DIO_PUSH(&found.uses, (carried_use){found.scalars.items[i].name, all.items[j]});
    }
    free(all.items);
    return found;
}

static void free_inventory(inventory *self) {
    free(self->scalars.items);
    free(self->uses.items);
}

static dio_node list_doubtful(const request *asked, const inventory *found, const dio_file *holder) {
    dio_node doubtful = dio_make_list(NULL, 0);
    for (uint32_t i = 0, next = 0; i < found->scalars.count; i++) {
        const named_scalar *scalar = &found->scalars.items[i];
        bool is_path = false;
        for (; next < found->uses.count && found->uses.items[next].scalar == scalar->name; next++)
            is_path |= found->uses.items[next].use.kind != DIO_USES_NO_FILE;
        const char *text = scalar->node->text;
        if (!is_path && (dio_starts_with(text, "./") || dio_starts_with(text, "../")) &&
            dio_find_asset(asked->game, text, holder))
            dio_list_node_add(asked->arena, &doubtful,
                              dio_make_string(asked->arena, dio_arena_format(asked->arena, "%s", text)));
    }
    return doubtful;
}

luggage pack_luggage(const request *asked, passage from, const dio_outline_node *nodes) {
    inventory found = take_inventory(asked, from);
    dio_file_uses borrowed = {0};
    for (uint32_t i = 0; i < from.count; i++)
        dio_outline_file_uses(nodes[i], asked->arena, &borrowed);
    luggage packed = {.from = from,
                      .written = dio_arena_copy(asked->arena, found.uses.items, found.uses.count * sizeof(carried_use)),
                      .written_count = found.uses.count,
                      .borrowed = dio_arena_copy(asked->arena, borrowed.items, borrowed.count * sizeof(dio_file_use)),
                      .borrowed_count = borrowed.count,
                      .wanted_template = found.wanted_template,
                      .doubtful = list_doubtful(asked, &found, dio_outline_root_file(*nodes))};
    free(borrowed.items);
    free_inventory(&found);
    return packed;
}

// What one path leads to, in all its readings before the change and after.
typedef struct comparison {
    const char *lost, *gained; // a target of only the one or the other, or null
    bool is_text;              // it was read as a string too
    bool is_read[2];
} comparison;

enum { BEFORE, AFTER };

typedef struct ledger {
    dio_arena *arena;
    dio_dictionary paths;   // a name for one -> its comparison
    dio_dictionary targets; // that name, a line end and a target -> a bit each for BEFORE and AFTER
} ledger;

static comparison *comparison_of(ledger *self, const char *path) {
    dio_slot *slot = &dio_dictionary_insert(&self->paths, path, strlen(path))->value;
    return slot->pointer ? slot->pointer : (slot->pointer = dio_arena_allocate(self->arena, sizeof(comparison)));
}

static void enter_use(ledger *self, const char *path, const dio_file_use *use, int side) {
    comparison *entry = comparison_of(self, path);
    entry->is_text |= side == BEFORE && use->kind == DIO_USES_NO_FILE;
    entry->is_read[side] = true;
    const char *key = dio_arena_format(self->arena, "%s\n%s", path, use->target);
    if (*use->target)
        dio_dictionary_insert(&self->targets, key, strlen(key))->value.number |= 1U << side;
}

static void settle_ledger(ledger *self) {
    for (uint32_t i = 0; i < self->targets.words.count; i++) {
        const dio_word *word = &self->targets.words.items[i];
        const char *target = strrchr(word->text, '\n');
        comparison *entry =
            comparison_of(self, dio_arena_string(self->arena, word->text, (size_t)(target - word->text)));
        if (word->value.number != (1U << BEFORE | 1U << AFTER))
            *(word->value.number == 1U << BEFORE ? &entry->lost : &entry->gained) =
                dio_arena_format(self->arena, "%s", target + 1);
    }
}

static void free_ledger(ledger *self) {
    dio_dictionary_free(&self->paths);
    dio_dictionary_free(&self->targets);
}

static void refuse_path(const request *asked, const dio_file_use *path, const comparison *change, const char *why) {
    refuse_call(asked, "the path '%s' in %s would lead to %s rather than '%s', and %s", path->text, path->file,
                change->gained ? dio_arena_format(asked->arena, "'%s'", change->gained + 1) : "nothing",
                (change->lost ? change->lost : path->target) + 1, why);
}

static const char *written_name(const carried_use *carried, dio_arena *arena) {
    return dio_arena_format(arena, "%s\n%s=", carried->scalar, carried->use.field);
}

// Null if the path has kept its file, or had none.
static const comparison *stray(ledger *changes, const carried_use *carried) {
    const char *name = written_name(carried, changes->arena),
               *key = dio_arena_format(changes->arena, "%s\n%s", name, carried->use.target);
    const comparison *change = comparison_of(changes, name);
    const dio_word *own = dio_dictionary_find(&changes->targets, key, strlen(key));
    // A default may list several, of which only some are lost.
    return own && (change->lost ? own->value.number == 1U << BEFORE : change->gained != NULL) ? change : NULL;
}

// Returns whether any of this kind could be written from the root.
static bool root_strays(const request *asked, const luggage *self, open_file *file, const inventory *now,
                        ledger *changes, dio_file_use_kind kind) {
    dio_dictionary scalars = {0};
    for (uint32_t i = 0; i < now->scalars.count; i++)
        dio_dictionary_insert(&scalars, now->scalars.items[i].name, strlen(now->scalars.items[i].name))
            ->value.constant = &now->scalars.items[i];
    bool any = false;
    for (uint32_t i = 0; i < self->written_count && !has_failed(asked); i++) {
        const carried_use *carried = &self->written[i];
        const comparison *change = carried->use.kind == kind ? stray(changes, carried) : NULL;
        const dio_word *known = dio_dictionary_find(&scalars, carried->scalar, strlen(carried->scalar));
        if (!change || change->is_text || !known)
            continue;
        dio_route route = ((const named_scalar *)known->value.constant)->route;
        const char *old = node_at(file, route)->text, *rooted = root_path_in(old, &carried->use, asked->arena);
        if (rooted != old)
            any = set_at(asked, file, route, dio_make_string(asked->arena, rooted));
    }
    dio_dictionary_free(&scalars);
    return any;
}

// Returns whether it has changed the text, which is then to be read again. Blueprints go first, since the paths
// beside an import are looked for in its folder.
static bool mend_written(const request *asked, const luggage *self, passage to) {
    inventory now = take_inventory(asked, to);
    ledger changes = {.arena = asked->arena};
    for (uint32_t i = 0; i < self->written_count; i++)
        enter_use(&changes, written_name(&self->written[i], asked->arena), &self->written[i].use, BEFORE);
    for (uint32_t i = 0; i < now.uses.count; i++)
        enter_use(&changes, written_name(&now.uses.items[i], asked->arena), &now.uses.items[i].use, AFTER);
    settle_ledger(&changes);
    bool has_changed = root_strays(asked, self, to.file, &now, &changes, DIO_USES_BLUEPRINT) ||
                       root_strays(asked, self, to.file, &now, &changes, DIO_USES_ASSET);
    for (uint32_t i = 0; !has_changed && i < self->written_count && !has_failed(asked); i++) {
        const comparison *change = stray(&changes, &self->written[i]);
        if (change)
            refuse_path(asked, &self->written[i].use, change,
                        change->is_text ? "it also serves as text, so it is not rewritten"
                                        : "no one path from the root can stand for it");
    }
    free_ledger(&changes);
    free_inventory(&now);
    return has_changed;
}

static const char *borrowed_name(const dio_file_use *use, dio_arena *arena) {
    return dio_arena_format(arena, "%s\n%u\n%s", use->file, use->offset, use->text);
}

// A path in an imported file is looked for first in the folder of the blueprint being made, which may now be another.
static void check_borrowed(const request *asked, const luggage *self, passage to, const char *address) {
    dio_file_uses now = {0};
    dio_outline_file_uses(find_outline(editor_of(asked), address), asked->arena, &now);
    ledger changes = {.arena = asked->arena};
    for (uint32_t i = 0; i < self->borrowed_count; i++)
        enter_use(&changes, borrowed_name(&self->borrowed[i], asked->arena), &self->borrowed[i], BEFORE);
    for (uint32_t i = 0; i < now.count; i++)
        enter_use(&changes, borrowed_name(&now.items[i], asked->arena), &now.items[i], AFTER);
    settle_ledger(&changes);
    for (uint32_t i = 0; i < self->borrowed_count && !has_failed(asked); i++) {
        const dio_file_use *use = &self->borrowed[i];
        const comparison *change = comparison_of(&changes, borrowed_name(use, asked->arena));
        if (change->lost && change->is_read[AFTER] && strcmp(use->file, self->from.file->name) != 0 &&
            strcmp(use->file, to.file->name) != 0)
            refuse_path(asked, use, change, "other nodes may share that file, so it is not rewritten");
    }
    free_ledger(&changes);
    free(now.items);
}

void deliver_luggage(request *asked, const luggage *self, passage to, const char *address) {
    bool has_left = self->from.file != to.file, has_paths = false;
    if (has_left && self->wanted_template && !has_failed(asked))
        refuse_call(asked, "the template '%s' is named elsewhere in %s, so it stays in that file",
                    self->wanted_template, self->from.file->name);
    for (uint32_t i = 0; i < self->written_count; i++)
        has_paths |= *self->written[i].use.target != '\0';
    while (has_paths && write_changed_files(asked) && mend_written(asked, self, to)) {
    }
    if (save_changes(asked))
        check_borrowed(asked, self, to, address);
    for (uint32_t i = 0; has_left && i < self->doubtful.count && !has_failed(asked); i++)
        dio_log(asked->game, DIO_LOG_WARN,
                "'%s' has gone to %s as it was written, since nothing says that it is a path",
                self->doubtful.items[i].text, to.file->name);
}
