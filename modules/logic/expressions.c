// The values in steps: `= LUA-EXPRESSION`, conditions, and reading what they come to.
#include "steps.h"

static dio_node unknown_at(dio_place place) {
    return (dio_node){.kind = DIO_NODE_UNKNOWN, .text = "", .place = place};
}

const dio_script_service *require_scripts(step_call *call, dio_place place) {
    const dio_script_service *scripts = dio_find_service(call->self->game, "script");
    if (!scripts)
        dio_report(call->diagnostics, DIO_REFUSED, place, "this needs Lua, but the game runs without scripts");
    return scripts;
}

static dio_node run_expression(step_call *call, const char *text, dio_place place) {
    const dio_script_service *scripts = require_scripts(call, place);
    dio_node result = unknown_at(place);
    if (scripts && call->checking) {
        scripts->check_expression(scripts->state, text, place, call->diagnostics);
    } else if (scripts &&
               !scripts->evaluate(scripts->state, text, place, call->entity, call->event, call->arena, &result)) {
        call->diagnostics->failures++; // the script has logged why
        return unknown_at(place);
    }
    result.place = place;
    return result;
}

bool is_expression(const dio_node *node) {
    return node->kind == DIO_NODE_SCALAR && node->text[0] == '=' && node->text[1] != '=';
}

dio_node evaluate(step_call *call, const dio_node *node) {
    dio_node result = *node;
    if (is_expression(node))
        return run_expression(call, node->text + 1, node->place);
    if (node->kind == DIO_NODE_SCALAR && node->text[0] == '=') {
        result.text++;
        result.count--;
    } else if (node->kind == DIO_NODE_LIST) {
        dio_node *items = dio_arena_allocate(call->arena, node->count * sizeof *items);
        for (uint32_t i = 0; i < node->count; i++)
            items[i] = evaluate(call, &node->items[i]);
        result.items = items;
    } else if (node->kind == DIO_NODE_MAP) {
        dio_entry *entries = dio_arena_allocate(call->arena, node->count * sizeof *entries);
        for (uint32_t i = 0; i < node->count; i++)
            entries[i] = (dio_entry){node->entries[i].key, evaluate(call, &node->entries[i].value)};
        result.entries = entries;
    }
    return result;
}

bool holds(step_call *call, const dio_node *condition) {
    bool value = false;
    if (condition->kind != DIO_NODE_SCALAR) {
        dio_report_expected(call->diagnostics, condition, "a Lua expression");
        return false;
    }
    if (dio_node_bool(condition, &value))
        return value;
    dio_node result = run_expression(call, condition->text + is_expression(condition), condition->place);
    if (result.kind == DIO_NODE_SCALAR && result.style == DIO_PLAIN && dio_node_bool(&result, &value))
        return value;
    return result.kind != DIO_NODE_NULL && result.kind != DIO_NODE_UNKNOWN;
}

bool read_as(step_call *call, const char *type_name, const char *what, const dio_node *node, void *value) {
    const dio_type *type = dio_schema_type(call->self->schema, type_name);
    dio_field field = {.declared.name = what, .type = type, .defaults = type->defaults};
    return node && node->kind != DIO_NODE_UNKNOWN &&
           dio_read_value(call->self->game, call->entity, &field, value, node, call->checking, call->diagnostics);
}

dio_entity read_entity(step_call *call, dio_entity from, const char *what, const dio_node *node) {
    // A script names an entity by its id, and that entity may have gone since.
    if (node->kind == DIO_NODE_SCALAR && node->style == DIO_ID)
        return dio_find_entity(call->self->game, node->text, NULL);
    step_call seen_from = *call;
    dio_entity found = 0;
    seen_from.entity = from;
    read_as(&seen_from, "std.entity", what, node, &found);
    return found;
}

const char *read_name(step_call *call, const dio_node *node, const char *what) {
    if (node && (node->kind != DIO_NODE_SCALAR || !node->count))
        dio_report_expected(call->diagnostics, node, what);
    return node && node->kind == DIO_NODE_SCALAR && node->count ? node->text : NULL;
}

const dio_node *require_key(step_call *call, const dio_node *map, const char *key, const char *owner) {
    const dio_entry *entry = dio_node_find_key(map, key);
    if (!entry)
        dio_report(call->diagnostics, DIO_MISSING_KEY, map->place, "'%s' needs '%s'", owner, key);
    return entry ? &entry->value : NULL;
}
