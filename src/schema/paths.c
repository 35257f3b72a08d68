// Taking property paths apart, and following them through values.
#include <diorama/paths.h>

#include <stdlib.h>
#include <string.h>

// Reads `.name`, `[3]` or `["key"]`. Returns where the next step starts, or null if this is none of them.
static const char *parse_step(const char *at, dio_arena *arena, dio_path_step *step) {
    *step = (dio_path_step){0};
    if (*at == '.') {
        size_t length = strcspn(++at, ".[");
        step->name = dio_arena_string(arena, at, length);
        return length ? at + length : NULL;
    }
    if (*at++ != '[')
        return NULL;
    if (*at == '"' || *at == '\'') {
        const char *end = strstr(at + 1, *at == '"' ? "\"]" : "']");
        step->name = end ? dio_arena_string(arena, at + 1, (size_t)(end - at - 1)) : NULL;
        return end ? end + 2 : NULL;
    }
    size_t digits = strspn(at, "0123456789");
    step->index = (uint32_t)strtoul(at, NULL, 10);
    return digits && digits < 10 && at[digits] == ']' ? at + digits + 1 : NULL;
}

// Finds the component that the text starts with, under a qualified name or a plain one, and returns the rest.
static const char *parse_head(const dio_schema *schema, const char *text, dio_arena *arena, dio_path *path) {
    size_t plain = strcspn(text, ".["),
           qualified = text[plain] == '.' ? plain + 1 + strcspn(text + plain + 1, ".[") : 0;
    if (qualified && (path->component = dio_schema_component(schema, dio_arena_string(arena, text, qualified))))
        return text + qualified;
    const char *name = dio_arena_string(arena, text, plain);
    const dio_shorthand *shorthand = dio_schema_shorthand(schema, name);
    path->component = shorthand ? shorthand->component : dio_schema_component(schema, name);
    if (shorthand)
        path->steps[path->count++] = (dio_path_step){.name = shorthand->field->declared.name};
    return text + plain;
}

bool dio_path_parse(const dio_schema *schema, const char *text, dio_place place, dio_arena *arena, dio_path *path,
                    dio_diagnostics *diagnostics) {
    path->count = 0;
    const char *at = parse_head(schema, text, arena, path);
    if (!path->component) {
        dio_report_unknown_component(diagnostics, schema, dio_arena_string(arena, text, (size_t)(at - text)), place);
        return false;
    }
    return dio_path_extend(path, at, place, arena, diagnostics);
}

bool dio_path_extend(dio_path *path, const char *steps, dio_place place, dio_arena *arena,
                     dio_diagnostics *diagnostics) {
    const char *at = steps;
    while (at && *at && path->count < DIO_MAX_PATH_STEPS)
        at = parse_step(at, arena, &path->steps[path->count++]);
    if (!at)
        dio_hint(diagnostics,
                 dio_report(diagnostics, DIO_BAD_SYNTAX, place, "a property path cannot go on with '%s'", steps),
                 "paths look like health.hp and bag.items[0]");
    else if (*at)
        dio_report(diagnostics, DIO_OVER_LIMIT, place, "a property path is limited to %d steps", DIO_MAX_PATH_STEPS);
    return at && !*at;
}

// The field that a step names: by its name, or in a vector or a colour by its index too.
static const dio_field *field_of(const dio_type *type, dio_path_step step) {
    if (step.name)
        return dio_type_field(type, step.name);
    return type->element && step.index < type->field_count ? &type->fields[step.index] : NULL;
}

static void report_step(const dio_type *type, dio_path_step step, dio_place place, dio_diagnostics *diagnostics) {
    if (step.name)
        dio_report_unknown_field(diagnostics, type, step.name, place);
    else
        dio_report(diagnostics, DIO_UNKNOWN_FIELD, place, "%s has no item [%u]", type->declared.name, step.index);
}

const dio_type *dio_path_check(const dio_path *path, dio_place place, dio_diagnostics *diagnostics) {
    const dio_type *type = path->component->value.type;
    for (const dio_path_step *step = path->steps; step < path->steps + path->count && type->kind != DIO_ANY; step++) {
        while (type->kind == DIO_OPTIONAL)
            type = type->element;
        const dio_field *field = field_of(type, *step);
        if (field) {
            type = field->type;
        } else if (type->kind == (step->name ? DIO_MAP : DIO_LIST)) {
            type = type->element;
        } else if (type->kind == DIO_EVENT && step->name) {
            type = type->fields[1].type->element;
        } else if (type->kind != DIO_ANY) {
            report_step(type, *step, place, diagnostics);
            return NULL;
        }
    }
    return type;
}

typedef struct walker {
    dio_field *found;
    char *value;
    bool writing, last;
    dio_place place;
    dio_diagnostics *diagnostics;
} walker;

// A range carries on into a list's items and a vector's parts.
static void enter(walker *at, const dio_type *type, const void *value, const void *defaults) {
    at->value = (char *)value;
    at->found->type = type;
    at->found->defaults = defaults;
}

static bool enter_contents(walker *at) {
    for (const dio_type *type; (type = at->found->type)->kind == DIO_OPTIONAL || type->kind == DIO_ANY;) {
        dio_any *any = (dio_any *)at->value;
        if (type->kind == DIO_ANY && any->block) {
            enter(at, dio_any_type(*any), at->writing ? dio_any_edit(any) : dio_any_value(*any),
                  dio_any_type(*any)->defaults);
        } else if (type->kind == DIO_OPTIONAL && (at->writing || *(bool *)at->value)) {
            if (at->writing)
                *(bool *)at->value = true;
            enter(at, type->element, at->value + type->fields[0].offset, type->element->defaults);
        } else {
            dio_report(at->diagnostics, DIO_UNKNOWN_FIELD, at->place, "'%s' is null", at->found->declared.name);
            return false;
        }
    }
    return true;
}

static bool enter_item(walker *at, uint32_t index) {
    dio_list *list = (dio_list *)at->value;
    const dio_type *element = at->found->type->element;
    if (index >= dio_list_count(*list)) {
        dio_report(at->diagnostics, DIO_OUT_OF_RANGE, at->place,
                   "index %u is past the end of '%s', which has %u item%s", index, at->found->declared.name,
                   dio_list_count(*list), dio_list_count(*list) == 1 ? "" : "s");
        return false;
    }
    const char *items = at->writing ? dio_list_edit(list) : dio_list_items(*list);
    enter(at, element, items + (size_t)index * element->size, element->defaults);
    return true;
}

static bool enter_key(walker *at, const char *key) {
    dio_map *map = (dio_map *)at->value;
    const dio_type *type = at->found->type;
    const void *value = dio_map_find(*map, key);
    if (!value && !(at->writing && at->last)) {
        dio_diagnostic *fault = dio_report(at->diagnostics, DIO_UNKNOWN_KEY, at->place, "'%s' has no key '%s'",
                                           at->found->declared.name, key);
        dio_suggestion suggestion = {.wanted = key};
        for (uint32_t i = 0; fault && i < dio_map_count(*map); i++)
            dio_suggest(&suggestion, dio_map_key(*map, i));
        dio_hint_suggestion(at->diagnostics, fault, suggestion);
        return false;
    }
    enter(at, type->element, at->writing ? dio_map_edit(map, type, key) : value, type->element->defaults);
    at->found->declared.name = key;
    return true;
}

static bool enter_field(walker *at, const dio_field *field) {
    dio_field outer = *at->found;
    if (outer.type->kind == DIO_CHOICE && *(int32_t *)at->value != field - outer.type->fields + 1) {
        dio_report(at->diagnostics, DIO_UNKNOWN_FIELD, at->place, "'%s' is not a %s now", outer.declared.name,
                   field->declared.name);
        return false;
    }
    if (outer.type->kind != DIO_VECTOR)
        *at->found = *field;
    at->found->declared = field->declared;
    enter(at, field->type, at->value + field->offset, (const char *)outer.defaults + field->offset);
    return true;
}

static bool take_step(walker *at, dio_path_step step) {
    if (!enter_contents(at))
        return false;
    const dio_type *type = at->found->type;
    const dio_field *field = field_of(type, step);
    if (field)
        return enter_field(at, field);
    if (type->kind == DIO_EVENT && step.name)
        return enter_field(at, &type->fields[1]) && enter_key(at, step.name);
    if (type->kind == (step.name ? DIO_MAP : DIO_LIST))
        return step.name ? enter_key(at, step.name) : enter_item(at, step.index);
    report_step(type, step, at->place, at->diagnostics);
    return false;
}

void *dio_path_follow(const dio_path *path, void *component, bool writing, dio_field *found, dio_place place,
                      dio_diagnostics *diagnostics) {
    *found = path->component->value;
    walker at = {found, component, writing, false, place, diagnostics};
    for (uint32_t i = 0; i < path->count; i++) {
        at.last = i + 1 == path->count;
        if (!take_step(&at, path->steps[i]))
            return NULL;
    }
    return at.value;
}
