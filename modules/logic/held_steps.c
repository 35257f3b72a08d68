// Checking the values of the types `steps` and `condition`, in whatever component they lie.
#include "steps.h"

// `seen` ends the search in a type that holds itself.
static bool holds_logic(const logic *self, const dio_type *type, dio_table *seen) {
    if (type == self->held_steps_type || type == self->condition_type)
        return true;
    if (dio_table_insert(seen, (uintptr_t)type)->number++)
        return false;
    bool found = type->element && holds_logic(self, type->element, seen);
    for (uint32_t i = 0; !found && i < type->field_count; i++)
        found = holds_logic(self, type->fields[i].type, seen);
    return found;
}

void find_step_holders(logic *self) {
    self->held_steps_type = dio_schema_type(self->schema, "std.steps");
    self->condition_type = dio_schema_type(self->schema, "std.condition");
    const dio_component *component;
    for (uint32_t i = 0; (component = dio_schema_component_at(self->schema, i)); i++) {
        dio_table seen = {0};
        if (holds_logic(self, component->value.type, &seen))
            DIO_PUSH(&self->step_holders, i);
        dio_table_free(&seen);
    }
}

static void check_value(step_call *call, const dio_type *type, const char *value) {
    const dio_list *list = (const dio_list *)value;
    const dio_map *map = (const dio_map *)value;
    if (type == call->self->held_steps_type)
        check_steps(call, steps_in(*list));
    else if (type == call->self->condition_type && ((const dio_document *)value)->block)
        holds(call, dio_document_root(*(const dio_document *)value));
    else if (type->kind == DIO_LIST)
        for (size_t i = 0; i < dio_list_count(*list); i++)
            check_value(call, type->element, (const char *)dio_list_items(*list) + i * type->element->size);
    else if (type->kind == DIO_MAP)
        for (uint32_t i = 0; i < dio_map_count(*map); i++)
            check_value(call, type->element, dio_map_value(*map, i));
    else
        for (uint32_t i = 0; i < type->field_count; i++)
            check_value(call, type->fields[i].type, value + type->fields[i].offset);
}

void check_held_steps(const step_call *call) {
    // A script may run them on any entity, so the holder's states do not bind them.
    step_call loose = *call;
    loose.subject = NULL;
    for (uint32_t i = 0; i < call->self->step_holders.count; i++) {
        const dio_component *holder = dio_schema_component_at(call->self->schema, call->self->step_holders.items[i]);
        const void *value = dio_subject_value(call->subject, holder);
        if (value)
            check_value(&loose, holder->value.type, value);
    }
}
