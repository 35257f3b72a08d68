// Finding the recipes that hold the scalars which have changed, and giving them their new values.
#include "revision.h"

#include <stdlib.h>

static bool is_revised(const revision *work, const dio_file *file) {
    for (uint32_t i = 0; i < work->documents.count; i++)
        if (work->documents.items[i].read->file == file)
            return true;
    return false;
}

static bool holds_revised(revision *work, const dio_node *node) {
    bool holds = false;
    for (uint32_t i = 0; node->kind == DIO_NODE_LIST && i < node->count; i++)
        holds |= holds_revised(work, &node->items[i]);
    for (uint32_t i = 0; node->kind == DIO_NODE_MAP && i < node->count; i++)
        holds |= holds_revised(work, &node->entries[i].value);
    const dio_slot *found = dio_table_find(&work->scalars_by_node, (uintptr_t)node);
    if (found)
        work->scalars.items[found->number].is_used = true;
    return holds || found;
}

// Each field that differs must be one that can simply be copied to an entity.
static bool differs_plainly(const dio_type *type, const char *one, const char *other) {
    if (type->kind != DIO_STRUCT)
        return (type->kind != DIO_MAP && type->kind != DIO_DOCUMENT && !type->has_entities) ||
               dio_value_equal(type, one, other);
    for (const dio_field *field = type->fields; field < type->fields + type->field_count; field++)
        if (!differs_plainly(field->type, one + field->offset, other + field->offset))
            return false;
    return true;
}

static bool is_deferred(const recipe *made, const dio_component *component) {
    for (uint32_t i = 0; i < made->extras->deferred_count; i++)
        if (made->extras->deferred[i] == component)
            return true;
    return false;
}

static bool revise_part(revision *work, const factory *from, const recipe *made, const dio_component *component,
                        dio_diagnostics *faults) {
    for (uint32_t i = work->parts.count; i-- && work->parts.items[i].made == made;)
        if (work->parts.items[i].component == component)
            return true;
    if (made->is_layer || is_deferred(made, component))
        return false;
    const void *old = row_image_find(&made->image, component);
    void *value = dio_arena_allocate(&work->arena, component->size);
    editor edits = make_editor(work->library, from->scene, faults);
    bool is_present = replay_edits(&edits, made, component, value);
    dio_arena_free(&edits.scratch);
    if (!is_present || !old) {
        dio_value_release(component->value.type, value);
        return !is_present && !old;
    }
    if (!dio_table_find(&work->parts_by_recipe, (uintptr_t)made))
        dio_table_insert(&work->parts_by_recipe, (uintptr_t)made)->number = work->parts.count;
    DIO_PUSH(&work->parts, (revised_part){from, made, component, value});
    return differs_plainly(component->value.type, old, value);
}

static bool revise_recipe(revision *work, const factory *from, const recipe *made, dio_diagnostics *faults) {
    for (const edit *change = made->edits; change; change = change->next)
        if (is_revised(work, change->node->place.file) && holds_revised(work, change->node) &&
            !revise_part(work, from, made, change->component, faults))
            return false;
    return true;
}

static bool revise_factory(revision *work, const factory *from, dio_diagnostics *faults) {
    bool good = true, is_own = from->source && is_revised(work, from->source->file);
    const recipe_list *affected = is_own ? &from->recipes : &from->borrowers;
    for (uint32_t i = 0; good && i < affected->count; i++)
        good = revise_recipe(work, from, affected->items[i], faults);
    return good;
}

// Numbered siblings are told apart by what is written for each, so an edit there may change which is which.
static bool changes_a_mark(revision *work, const factory *from, uint32_t node) {
    for (; node; node = from->nodes[node].parent) {
        const recipe_child *label = from->labels[node];
        if (label->numbered && label->written && holds_revised(work, label->written))
            return true;
    }
    return false;
}

static bool index_nodes(revision *work, const factory *from) {
    for (uint32_t node = 0; node < from->count; node++) {
        const dio_slot *found = dio_table_find(&work->parts_by_recipe, (uintptr_t)recipe_at(from, node));
        if (found && changes_a_mark(work, from, node))
            return false;
        work->parts_by_node[from->first_node + node] = found ? (uint32_t)found->number + 1 : 0;
    }
    return true;
}

static void exchange_values(revision *work) {
    for (uint32_t i = 0; i < work->parts.count; i++) {
        revised_part *part = &work->parts.items[i];
        void *held = (void *)row_image_find(&part->made->image, part->component);
        void *was = dio_arena_copy(&work->arena, held, part->component->size);
        memcpy(held, part->other, part->component->size);
        part->other = was;
    }
    work->has_values = !work->has_values;
}

bool revise_recipes(revision *work, dio_diagnostics *faults) {
    const library *self = work->library;
    exchange_texts(work);
    for (uint32_t i = 0; work->scalars.count && i < self->factories.count; i++)
        if (!revise_factory(work, self->factories.items[i], faults))
            return false;
    for (uint32_t i = 0; i < work->scalars.count; i++)
        if (!work->scalars.items[i].is_used)
            return false;
    work->parts_by_node = dio_arena_allocate(&work->arena, self->node_count * sizeof *work->parts_by_node);
    for (uint32_t i = 0; work->parts.count && i < self->factories.count; i++)
        if (!index_nodes(work, self->factories.items[i]))
            return false;
    exchange_values(work);
    return true;
}

void validate_revised(const revision *work, dio_diagnostics *faults) {
    for (uint32_t i = 0; i < work->parts.count; i++) {
        const revised_part *part = &work->parts.items[i];
        if (!part->from->structural && (!i || part[-1].made != part->made))
            validate_recipe(part->from, part->made, faults);
    }
}

void end_revision(revision *work, bool kept) {
    if (!kept && work->has_values)
        exchange_values(work);
    if (!kept && work->has_texts)
        exchange_texts(work);
    for (uint32_t i = 0; i < work->parts.count; i++)
        dio_value_release(work->parts.items[i].component->value.type, work->parts.items[i].other);
    for (uint32_t i = 0; i < work->documents.count; i++)
        dio_arena_free(&work->documents.items[i].other_arena);
    free(work->documents.items);
    free(work->scalars.items);
    free(work->parts.items);
    dio_table_free(&work->scalars_by_node);
    dio_table_free(&work->parts_by_recipe);
    dio_arena_free(&work->arena);
}
