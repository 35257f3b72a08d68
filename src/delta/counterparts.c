#include "counterparts.h"

#include "../blueprint/trial.h"

dio_entity copy_of(void *pairs, dio_entity original) {
    const dio_slot *copy =
        original == UINT64_MAX ? NULL : dio_table_find(&((const counterparts *)pairs)->copies, original);
    return copy ? copy->number : original;
}

static const char *copys_id(void *data, const char *id) {
    counterparts *pairs = data;
    dio_entity original = find_by_id(pairs->library, id), copy = original ? copy_of(pairs, original) : 0;
    return copy == original ? NULL : id_in_arena(pairs->library, copy, &pairs->arena);
}

const dio_node *copys_arguments(counterparts *pairs, const dio_node *arguments) {
    return arguments ? with_mapped_ids(arguments, copys_id, pairs, &pairs->arena) : NULL;
}

const recipe_state *copys_state(counterparts *pairs, const factory *from, const recipe *layer) {
    const factory *remade = copys_factory(pairs, from);
    uint32_t node;
    const recipe_state *state = remade == from ? NULL : state_with_layer(from, layer, &node);
    return state ? recipe_at(remade, node)->extras->states + (state - recipe_at(from, node)->extras->states) : NULL;
}

static factory *remake_for_state(counterparts *pairs, factory *from) {
    const recipe_state *state = copys_state(pairs, from->host, recipe_at(from, 0));
    return state ? state_factory(copys_factory(pairs, from->host), state->layer, pairs->diagnostics) : from;
}

static factory *remake(counterparts *pairs, factory *from) {
    if (from->host)
        return remake_for_state(pairs, from);
    const dio_node *given = from->authored ? from->parameters : from->arguments->arguments;
    const dio_node *mapped = copys_arguments(pairs, given);
    if (mapped == given)
        return from;
    return from->authored ? pairs->remake_scene(pairs->remake_data, from, mapped, pairs->diagnostics)
                          : closed_factory(from, mapped, recipe_at(from, 0)->is_layer ? AS_ATTACHMENT : AS_ENTITY,
                                           pairs->diagnostics);
}

// An id that is also used as a name may make another tree.
static bool has_same_nodes(const factory *one, const factory *other) {
    for (uint32_t node = 0; one->count == other->count && node < one->count; node++)
        if (one->labels[node]->name != other->labels[node]->name ||
            one->nodes[node].parent != other->nodes[node].parent ||
            recipe_at(one, node)->extras->state_count != recipe_at(other, node)->extras->state_count)
            return false;
    return one->count == other->count;
}

factory *copys_factory(counterparts *pairs, const factory *from) {
    factory *same = (factory *)from;
    if (!from->arguments->arguments)
        return same;
    const dio_slot *known = dio_table_find(&pairs->factories, from->first_node);
    if (known)
        return known->pointer;
    dio_diagnostics before = *pairs->diagnostics;
    factory *made = remake(pairs, same);
    if (made != same && !(made && has_same_nodes(made, same))) {
        take_back_faults(pairs->diagnostics, &before);
        dio_report(pairs->diagnostics, DIO_MISFIT, from->source->keys->place,
                   "'%s' cannot be made with the clone's entities as its parameters, so it keeps the original's",
                   from->source->name);
        made = same;
    }
    return dio_table_insert(&pairs->factories, from->first_node)->pointer = made;
}

// A block is shared with the original, so it is looked through first, and edited only if something in it changes.
static bool redirect_documents(counterparts *pairs, const dio_type *type, char *value, bool editing) {
    bool changes = false;
    dio_block **handle = (dio_block **)value;
    if (type->kind == DIO_DOCUMENT) {
        const dio_node *root = dio_document_root(*(dio_document *)value), *mapped = copys_arguments(pairs, root);
        if ((changes = mapped != root) && editing)
            dio_document_set((dio_document *)value, mapped);
    } else if (type->kind >= DIO_LIST && type->kind <= DIO_ANY) {
        const dio_type *element = *handle ? (*handle)->element : NULL;
        for (size_t i = 0; element && element->handle_count && i < (*handle)->count; i++) {
            if (!redirect_documents(pairs, element, (*handle)->data + i * element->size, false))
                continue;
            changes = true;
            if (editing)
                redirect_documents(pairs, element, block_edit(handle, element, 0)->data + i * element->size, true);
        }
    } else {
        for (uint32_t i = 0; type->handle_count && i < type->field_count; i++)
            changes |= redirect_documents(pairs, type->fields[i].type, value + type->fields[i].offset, editing);
    }
    return changes;
}

void point_into_copy(counterparts *pairs, const dio_type *type, void *value) {
    dio_value_map_entities(type, value, copy_of, pairs);
    redirect_documents(pairs, type, value, true);
}

void free_counterparts(counterparts *pairs) {
    dio_table_free(&pairs->copies);
    dio_table_free(&pairs->factories);
    dio_arena_free(&pairs->arena);
}
