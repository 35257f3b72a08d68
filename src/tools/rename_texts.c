// The names in strings and documents: those that a type or a built-in field gives a meaning, and those that only look
// as if they had one.
#include "rename.h"

void find_roles(survey *work) {
    static const struct {
        const char *component, *field;
        field_role role;
    } known[] = {
        {"std.text", "value", HOLDS_WORDING},          {"std.bar", "property", HOLDS_PROPERTIES},
        {"std.bar", "max-property", HOLDS_PROPERTIES}, {"std.shader", "properties", HOLDS_PROPERTIES},
        {"std.toggle", "property", HOLDS_PROPERTIES},  {"std.slider", "property", HOLDS_PROPERTIES},
        {"std.button", "send", HOLDS_EVENT},           {"std.button", "do", HOLDS_STEPS},
        {"std.toggle", "send", HOLDS_EVENT},           {"std.toggle", "do", HOLDS_STEPS},
        {"std.slider", "send", HOLDS_EVENT},           {"std.slider", "do", HOLDS_STEPS},
    };
    for (size_t i = 0; i < DIO_COUNT(known); i++) {
        const dio_type *type = dio_schema_component(work->game->schema, known[i].component)->value.type;
        dio_table_insert(&work->roles, (uintptr_t)dio_type_field(type, known[i].field))->number = known[i].role;
    }
}

field_role role_of_field(const survey *work, const dio_field *field) {
    const dio_slot *slot = field ? dio_table_find(&work->roles, (uintptr_t)field) : NULL;
    return slot ? (field_role)slot->number : NO_ROLE;
}

static void for_each_scalar(survey *work, const dio_node *node, void (*visit)(survey *, const dio_node *)) {
    if (node->kind == DIO_NODE_SCALAR)
        visit(work, node);
    for (uint32_t i = 0; node->kind == DIO_NODE_LIST && i < node->count; i++)
        for_each_scalar(work, &node->items[i], visit);
    for (uint32_t i = 0; node->kind == DIO_NODE_MAP && i < node->count; i++)
        for_each_scalar(work, &node->entries[i].value, visit);
}

const char *next_braced(const char *text) {
    while ((text = strchr(text, '{')) && text[1] == '{')
        text += 2;
    return text && strchr(text, '}') ? text + 1 : NULL;
}

static void survey_braces(survey *work, const dio_node *text) {
    uint32_t first = work->uses.count;
    for (const char *at = text->text; (at = next_braced(at)); at = strchr(at, '}'))
        survey_property_at(work, text, (size_t)(at - text->text), strcspn(at, "|}"));
    for (uint32_t i = first; i < work->uses.count; i++)
        work->uses.items[i].in_braces = true;
}

void survey_wording(survey *work, const dio_node *node) {
    for_each_scalar(work, node, survey_braces);
}

static void survey_whole_property(survey *work, const dio_node *property) {
    survey_property_at(work, property, 0, property->count);
}

// A step's names are looked for when it runs, from its file alone.
static void survey_held(survey *work, const dio_node *node, void (*read)(survey *, const dio_node *)) {
    const context *where = work->edits->where;
    work->edits->where = NULL;
    read(work, node);
    work->edits->where = where;
}

void survey_by_role(survey *work, const dio_field *field, const dio_node *node) {
    switch (role_of_field(work, field)) {
    case HOLDS_WORDING: survey_wording(work, node); break;
    case HOLDS_PROPERTIES: for_each_scalar(work, node, survey_whole_property); break;
    case HOLDS_EVENT: survey_held(work, node, survey_event); break;
    case HOLDS_STEPS: survey_held(work, node, survey_steps); break;
    case NO_ROLE: break;
    }
}

// The game's own scripts may take a single word of the game's own values for a name.
static void note_if_like_a_use(survey *work, const dio_node *text) {
    const dio_component *within = work->component;
    bool is_own_word =
        within && (!within->package || strcmp(within->qualified_name, "std.vars") == 0) && !strchr(text->text, ' ');
    if (work->renamed->declared ? next_braced(text->text) || (is_own_word && strchr(text->text, '.'))
                                : is_own_word || strstr(text->text, "entity(") || strstr(text->text, "child("))
        add_use(work, USE_PLAIN_TEXT, text, 0, 0, NULL);
}

static bool is_built_in(const dio_type *type, const char *name) {
    return type->package && strcmp(type->package, "std") == 0 && strcmp(type->declared.name, name) == 0;
}

void survey_by_type(survey *work, const dio_type *type, const dio_node *node) {
    if (is_built_in(type, "steps"))
        survey_held(work, node, survey_steps);
    else if (is_built_in(type, "condition"))
        add_use(work, USE_UNRESOLVED, node, 0, 0, NULL);
    else if (is_built_in(type, "scene-name"))
        survey_scene_name(work, node);
    else if (!type->is_name && (type->kind == DIO_STRING || type->kind == DIO_DOCUMENT))
        for_each_scalar(work, node, note_if_like_a_use);
}
