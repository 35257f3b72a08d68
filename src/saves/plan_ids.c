// What a saved id stands for in today's game, whose nodes may have been renamed, moved or renumbered.
#include "plan.h"

#include <stdlib.h>

// One name of a path.
typedef struct segment {
    slice whole, name;
    uint32_t ordinal;
    bool has_mark; // it is NAME#@MARK, and the ordinal is that mark
} segment;

static segment segment_at(slice id, uint32_t start) {
    const char *text = id.text + start, *slash = memchr(text, '/', id.length - start);
    uint32_t length = slash ? (uint32_t)(slash - text) : id.length - start;
    const char *sign = memchr(text, '#', length);
    segment read = {{text, length}, {text, sign ? (uint32_t)(sign - text) : length}, sign ? 0 : 1, false};
    for (const char *at = sign ? sign + 1 : text + length; at < text + length; at++) {
        read.has_mark |= *at == '@';
        read.ordinal = *at == '@' ? 0 : read.ordinal * 10 + (uint32_t)(*at - '0');
    }
    return read;
}

bool was_named(const dio_node *was, slice name) {
    const dio_node *names;
    for (uint32_t count = dio_node_several(was, &names); count--;)
        if (dio_node_text(&names[count]) && slice_is(name, names[count].text))
            return true;
    return false;
}

// A former name belongs to its parent, and a former id, which has a slash, to the factory.
static dio_slot *former_slot(plan *work, const factory *within, uint32_t parent, slice name, bool adding) {
    dio_text key = {0};
    dio_text_format(&key, "%u:%.*s", within->first_node + parent, (int)name.length, name.text);
    dio_word *word = adding ? dio_dictionary_insert(&work->former_names, key.bytes, key.length)
                            : dio_dictionary_find(&work->former_names, key.bytes, key.length);
    dio_text_free(&key);
    return word ? &word->value : NULL;
}

static uint32_t former_node(plan *work, const factory *within, uint32_t parent, slice name) {
    bool is_indexed = dio_table_insert(&work->indexed, within->first_node)->number++;
    for (uint32_t node = within->count; !is_indexed && --node;) {
        const dio_node *names;
        for (uint32_t count = dio_node_several(within->labels[node]->was, &names); count--;)
            if (dio_node_text(&names[count]))
                former_slot(work, within, strchr(names[count].text, '/') ? 0 : within->nodes[node].parent,
                            slice_of(names[count].text), true)
                    ->number = node;
    }
    const dio_slot *found = work->former_names.words.count ? former_slot(work, within, parent, name, false) : NULL;
    return found ? (uint32_t)found->number : 0;
}

static bool is_named(const factory *within, uint32_t node, slice name) {
    const dio_word *own = &within->library->names.words.items[within->labels[node]->name];
    return same_slice(name, (slice){own->text, own->length});
}

// Some child that has the name, or had it; or 0. `hint` is a node that may be the one, or the sibling before it.
static uint32_t child_named(plan *work, factory *within, uint32_t parent, slice name, uint32_t hint) {
    while (hint > parent && within->nodes[hint].parent > parent)
        hint = within->nodes[hint].parent;
    hint = hint > parent ? hint : parent + 1;
    for (int tries = 2; tries-- && hint < within->count && within->nodes[hint].parent == parent;
         hint += recipe_at(within, hint)->size)
        if (is_named(within, hint, name))
            return hint;
    uint32_t found = child_node(within, parent, slice_string(work, name), name.length);
    return found ? found : former_node(work, within, parent, name);
}

static uint32_t marked_child(const factory *within, uint32_t parent, uint32_t name, uint32_t mark) {
    const recipe *made = recipe_at(within, parent);
    for (uint32_t i = 0; i < made->child_count; i++)
        if (made->children[i].name == name && mark_of(&made->children[i]) == mark)
            return parent + made->children[i].offset;
    return 0;
}

static uint32_t descend_one(plan *work, volume *from, slice id, segment step, factory *within, uint32_t parent,
                            uint32_t hint) {
    uint32_t found = step.ordinal > 1 && !step.has_mark && work->former_names.words.count
                         ? former_node(work, within, parent, step.whole)
                         : 0;
    uint32_t namesake = found ? 0 : child_named(work, within, parent, step.name, hint);
    if (!namesake)
        return found || step.ordinal == 1 ? found : former_node(work, within, parent, step.whole);
    const recipe_child *label = within->labels[namesake];
    slice group = {id.text, (uint32_t)(step.name.text - id.text) + step.name.length};
    if (step.has_mark)
        return marked_child(within, parent, label->name, step.ordinal);
    if (from->groups.words.count && saved_mark(from, group, step.ordinal))
        found = match_numbered(work, from, group, within, parent, label->name, step.ordinal);
    else
        found = label->ordinal == step.ordinal ? namesake : numbered_child(within, parent, label->name, step.ordinal);
    return found || step.ordinal == 1 ? found : former_node(work, within, parent, step.whole);
}

// Follows the id from `*at`, where it has a slash or ends, for as long as it leads anywhere.
static uint32_t descend(plan *work, volume *from, slice id, uint32_t *at, factory *within, uint32_t node,
                        uint32_t hint) {
    while (*at < id.length) {
        segment step = segment_at(id, *at + 1);
        uint32_t child = descend_one(work, from, id, step, within, node, hint);
        if (!child)
            break;
        node = child;
        *at += 1 + step.whole.length;
    }
    return node;
}

bool resolve_node(plan *work, volume *from, factory *within, slice path, uint32_t *node) {
    uint32_t at = segment_at(path, 0).whole.length;
    *node = descend(work, from, path, &at, within, 0, 0);
    return at == path.length;
}

static uint32_t target_in(const planned_tree *tree, uint32_t node) {
    return node - tree->made.root < tree->made.count ? tree->first + node - tree->made.root : 0;
}

// A node that has moved gives its former id: a scene's node the whole of it, and a blueprint's the part after its root.
static uint32_t find_moved(plan *work, volume *from, slice id, uint32_t at, uint32_t own_tree, uint32_t root_length) {
    for (uint32_t slash = own_tree > 0; at < id.length; slash = 1) {
        at += slash + segment_at(id, at + slash).whole.length;
        for (uint32_t i = 0; i <= work->game->scenes.count + 1; i++) {
            bool is_own = i > work->game->scenes.count;
            const planned_tree *tree =
                is_own ? (own_tree ? &work->trees.items[own_tree - 1] : NULL) : &work->trees.items[i];
            slice former = is_own ? (slice){id.text + root_length + 1, at - root_length - 1} : (slice){id.text, at};
            uint32_t node = tree && tree->made.from && memchr(former.text, '/', former.length)
                                ? former_node(work, tree->made.from, 0, former)
                                : 0;
            uint32_t rest = at;
            node = node ? descend(work, from, id, &rest, tree->made.from, node, 0) : 0;
            if (node && rest == id.length)
                return target_in(tree, node);
        }
    }
    return 0;
}

// The index, plus one, of the tree whose id is the longest start of this one.
static uint32_t find_tree(plan *work, slice id, uint32_t *length) {
    for (*length = work->has_layer_ids ? id.length : segment_at(id, 0).whole.length;;) {
        slice start = {id.text, *length};
        if (work->last.tree && same_slice(start, work->last.id))
            return work->last.tree;
        const dio_word *word = dio_dictionary_find(&work->trees_by_id, start.text, start.length);
        if (word) {
            work->last.id = (slice){word->text, word->length};
            work->last.node = 0;
            return work->last.tree = (uint32_t)word->value.number;
        }
        while (*length && id.text[--*length] != '/') {
        }
        if (!*length)
            return 0;
    }
}

uint32_t resolve_id(plan *work, volume *from, slice id) {
    uint32_t root_length, index = find_tree(work, id, &root_length), at = root_length;
    const planned_tree *tree = index ? &work->trees.items[index - 1] : NULL;
    if (tree && !tree->made.from)
        return 0;
    uint32_t node = tree ? descend(work, from, id, &at, tree->made.from, tree->made.root, work->last.node) : 0;
    if (!tree || at < id.length)
        return find_moved(work, from, id, at, index, root_length);
    work->last.node = node == tree->made.root ? work->last.node : node;
    return target_in(tree, node);
}

void add_lasting_id(volume *from, slice id, dio_text *out) {
    for (uint32_t at = 0; at < id.length;) {
        segment step = segment_at(id, at);
        packed mark = step.has_mark ? NULL : saved_mark(from, (slice){id.text, at + step.name.length}, step.ordinal);
        dio_text_append(out, "/", at > 0);
        dio_text_append(out, step.whole.text, mark ? step.name.length : step.whole.length);
        if (mark)
            dio_text_format(out, "#@%u", (uint32_t)packed_number(mark));
        at += step.whole.length + 1;
    }
}
