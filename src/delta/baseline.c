#include "baseline.h"
#include "../schema/registry.h"
#include "../world/hierarchy.h"

typedef struct fixing {
    const made_tree *tree;
    uint32_t node;
    dio_entity entity;
} fixing;

static dio_entity fix_symbol(void *data, dio_entity entity) {
    const fixing *work = data;
    const made_tree *tree = work->tree;
    library *self = tree->from->library;
    uint32_t symbol = symbol_of(entity);
    if (symbol < FIRST_NAMED_SYMBOL)
        return symbol ? find_relative(self->world, work->entity, entity) : entity;
    if (is_given(self, symbol)) {
        resolve_live(self, work->entity, self->schema->basic.entity, &entity, DIO_NOWHERE, NULL);
        return entity;
    }
    return linked_entity(tree->from, work->node, symbol, tree->entities, tree->root, tree->count);
}

// Arguments that no longer fit leave the defaults.
static void lay_deferred(workbench *bench, const made_tree *tree, uint32_t node) {
    factory *from = tree->from;
    const recipe *made = recipe_at(from, node);
    dio_diagnostics ignored = {0};
    editor edits = make_editor(from->library, from->scene, &ignored);
    scope open = *from->arguments;
    from->arguments->arguments = tree->arguments;
    from->arguments->mode = SCOPE_GIVEN;
    for (uint32_t i = 0; i < made->extras->deferred_count; i++) {
        const dio_component *component = made->extras->deferred[i];
        working_part *part = bench_part(bench, component);
        dio_value_release(component->value.type, part->stored.value);
        if ((part->present = replay_edits(&edits, made, component, part->stored.value)))
            link_value(from, node, component->value.type, part->stored.value, &ignored);
    }
    *from->arguments = open;
    dio_arena_free(&edits.scratch);
    dio_diagnostics_free(&ignored);
}

void lay_baseline(workbench *bench, const made_tree *tree, uint32_t node) {
    const recipe *made = recipe_at(tree->from, node);
    for (uint32_t i = 0; i < made->image.part_count; i++)
        bench_add(bench, made->image.parts[i].component, made->image.parts[i].value);
    if (is_own_baseline(made))
        return;
    if (made->extras->deferred_count)
        lay_deferred(bench, tree, node);
    for (uint32_t i = 0; i < bench->parts.count; i++) {
        const row_part *part = &bench->parts.items[i]->stored;
        dio_value_map_entities(part->component->value.type, part->value, fix_symbol,
                               &(fixing){tree, node, bench->entity});
    }
    if (made->extras->default_state)
        apply_persisting(bench, tree->from, made->extras->default_state);
}
