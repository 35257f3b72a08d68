// A template node that uses its file's parameters is bound: a copy has the values that they had where a spawner named
// it. What it spawns may outlive the spawner, so the copy remembers those values, and a load can make it again.
#include "../document/inner_nodes.h"
#include "factory.h"
#include "placeholder.h"

#include <xxhash.h>

// What play gives comes from no file.
static bool has_arguments_of_play(const scope *within) {
    for (; within; within = within->outer)
        for (uint32_t i = 0; within->arguments && i < within->arguments->count; i++)
            if (within->arguments->kind == DIO_NODE_MAP && !within->arguments->entries[i].value.place.file)
                return true;
    return false;
}

// The arguments that it was expanded from last only as long as their factory. Its places are kept, for its paths.
static const dio_node *keep(library *self, const dio_node *node) {
    dio_node copy = copy_with_inner_nodes(&self->files.arena, node, true);
    return dio_arena_copy(&self->files.arena, &copy, sizeof copy);
}

static dio_node given_values(editor *edits, const blueprint *node, const scope *within) {
    dio_node values = dio_make_map(NULL, 0);
    for (uint32_t i = 0; i < node->parameter_count; i++) {
        const scope *giver = giver_of(within, node->parameters[i]);
        const dio_node *argument = giver ? find_argument(giver, node->parameters[i]) : NULL;
        if (argument)
            dio_map_node_add(&edits->scratch, &values, node->parameters[i],
                             *expand(&edits->expander, &edits->scratch, argument, giver->outer));
    }
    return values;
}

blueprint *bind_template(editor *edits, const blueprint *node, const scope *within) {
    library *self = edits->library;
    bool met_open = edits->expander.met_open;
    edits->expander.met_open = false;
    const dio_node *keys = expand(&edits->expander, &edits->scratch, node->keys, within);
    const dio_node *defaults =
        node->defaults ? expand(&edits->expander, &edits->scratch, node->defaults, within) : NULL;
    edits->structural |= edits->expander.met_open;
    edits->expander.met_open |= met_open;

    dio_node values = given_values(edits, node, within);
    const dio_file *file = values.count && !has_arguments_of_play(within) ? values.entries->value.place.file : NULL;
    const char *giver = file ? file->path : "";
    dio_text key = {0};
    add_arguments_key(&values, &key);
    dio_text_add(&key, giver);
    // Saves hold the address, so it depends on the values alone, and outlasts an edit of the node.
    unsigned long long hash = XXH3_64bits(key.bytes, key.length);
    dio_text_add(&key, node->address);
    dio_write_json(keys, false, &key);
    if (defaults)
        dio_write_json(defaults, false, &key);
    dio_slot *slot = &dio_dictionary_insert(&self->found, key.bytes, key.length)->value;
    dio_text_free(&key);
    if (slot->pointer)
        return slot->pointer;

    blueprint *bound = slot->pointer = dio_arena_copy(&self->files.arena, node, sizeof *node);
    bound->keys = keep(self, keys);
    bound->defaults = defaults ? keep(self, defaults) : NULL;
    bound->parameter_count = 0;
    bound->address = dio_arena_format(&self->files.arena, "%s~%llx", node->address, hash);
    bound_values given = {node, keep(self, &values), giver};
    bound->binding = dio_arena_copy(&self->files.arena, &given, sizeof given);
    dio_dictionary_insert(&self->template_names, bound->address, strlen(bound->address))->value.pointer = bound;
    return bound;
}

static const blueprint *only_one_from(const library *self, const blueprint *node, const char *giver) {
    const blueprint *found = NULL;
    for (uint32_t i = 0; i < self->template_names.words.count; i++) {
        const blueprint *known = self->template_names.words.items[i].value.constant;
        if (known == found || !known->binding || known->binding->node != node ||
            strcmp(known->binding->giver, giver) != 0)
            continue;
        if (found)
            return NULL;
        found = known;
    }
    return found;
}

const blueprint *bind_again(library *self, const blueprint *node, const dio_node *values, const char *giver,
                            dio_diagnostics *diagnostics) {
    const blueprint *todays = *giver ? only_one_from(self, node, giver) : NULL;
    if (todays)
        return todays;
    uint64_t failures = diagnostics->failures;
    editor edits = make_editor(self, NULL, diagnostics);
    const blueprint *bound = bind_template(&edits, node, &(scope){.arguments = values});
    dio_arena_free(&edits.scratch);
    return diagnostics->failures == failures ? bound : NULL;
}
