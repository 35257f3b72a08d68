// The names inside values that the compiler keeps as text: entity references, property paths, steps and events.
#include "../document/lookup.h"
#include "rename.h"

#include <stdlib.h>

void survey_value(survey *work, const dio_type *type, const dio_node *node) {
    if (!node)
        return;
    void *value = dio_allocate(type->size + 1);
    dio_value_copy(type, value, type->defaults);
    reader input = make_reader(work->edits, true);
    input.forgiving = true;
    bool was_reading = work->is_reading;
    work->is_reading = true;
    read_edit(&input, &(dio_field){.declared.name = "", .type = type, .defaults = type->defaults}, value, EDIT_REPLACE,
              node, node->place);
    work->is_reading = was_reading;
    dio_value_release(type, value);
    free(value);
}

static void survey_as(survey *work, const char *type, const dio_node *node) {
    if (node && node->kind == DIO_NODE_SCALAR && node->text[0] != '=')
        survey_value(work, dio_schema_type(work->game->schema, type), node);
}

static const recipe_child *child_named(const survey *work, const recipe *parent, const char *name, size_t length) {
    size_t bare = strcspn(name, "#") < length ? strcspn(name, "#") : length;
    unsigned long ordinal = bare < length ? strtoul(name + bare + 1, NULL, 10) : 1;
    const dio_word *word = dio_dictionary_find(&work->game->library.names, name, bare);
    for (uint32_t i = 0; word && i < parent->child_count; i++)
        if (parent->children[i].name == word - work->game->library.names.words.items &&
            parent->children[i].ordinal == ordinal)
            return &parent->children[i];
    return NULL;
}

static void add_node_use(survey *work, const dio_node *node, const char *name, size_t length, dio_place definition,
                         uint32_t position) {
    use *added = add_use(work, USE_NODE, node, (size_t)(name - node->text), length, NULL);
    if (added) {
        added->definition = definition;
        added->position = position;
    }
}

// Follows `a/b` down from a recipe, and adds a use for each name if the path leads anywhere.
static bool follow_children(survey *work, const recipe *parent, const dio_node *node, const char *path,
                            const char *end) {
    size_t length = strcspn(path, "/") < (size_t)(end - path) ? strcspn(path, "/") : (size_t)(end - path);
    const recipe_child *child = child_named(work, parent, path, length);
    if (!child || (path + length < end && !follow_children(work, child->made, node, path + length + 1, end)))
        return false;
    add_node_use(work, node, path, length, child->place, child->offset);
    return true;
}

// States have no nodes of their own in a factory, so this walks recipes, in the order in which linking walks nodes.
static bool follow_nearest(survey *work, const recipe *root, const dio_node *node, const char *path, const char *end) {
    DIO_ARRAY(const recipe *) queue = {0};
    dio_table queued = {0};
    bool found = false;
    if (root)
        DIO_PUSH(&queue, root);
    for (uint32_t i = 0; i < queue.count && !(found = follow_children(work, queue.items[i], node, path, end)); i++) {
        const recipe *parent = queue.items[i];
        for (uint32_t j = 0; j < parent->child_count; j++)
            if (!dio_table_insert(&queued, (uintptr_t)parent->children[j].made)->number++)
                DIO_PUSH(&queue, parent->children[j].made);
    }
    dio_table_free(&queued);
    free(queue.items);
    return found;
}

static void add_scene_use(survey *work, const dio_node *node, const char *name, size_t length) {
    for (uint32_t i = 0; i < work->game->scenes.count; i++) {
        const scene *listed = &work->game->scenes.items[i];
        if (strlen(listed->name) == length && strncmp(listed->name, name, length) == 0)
            add_node_use(work, node, name, length, listed->place, i + 1);
    }
}

void survey_scene_name(survey *work, const dio_node *name) {
    if (name && name->kind == DIO_NODE_SCALAR)
        add_scene_use(work, name, name->text, name->count);
}

static bool follow_id(survey *work, const dio_node *node, const char *id, const char *whole) {
    origin at = find_authored(&work->game->library, whole);
    const char *end = id + strlen(whole);
    for (; at.from && at.node; at.node = at.from->nodes[at.node].parent) {
        const char *name = end;
        while (name[-1] != '/')
            name--;
        const recipe_child *label = at.from->labels[at.node];
        add_node_use(work, node, name, (size_t)(end - name), label->place, label->offset);
        end = name - 1;
    }
    if (at.from)
        add_scene_use(work, node, id, (size_t)(end - id));
    return at.from;
}

// `../mast` starts from each node that the recipe makes.
static bool follow_relative(survey *work, const dio_node *node, const char *path, const char *end) {
    const factory *within = work->within;
    bool found = false;
    for (uint32_t i = 0; within && i < within->count; i++) {
        if (recipe_at(within, i) != (work->host ? work->host : work->holder))
            continue;
        uint32_t above = i;
        const char *rest = path;
        for (; above && dio_starts_with(rest, "../"); rest += strlen("../"))
            above = within->nodes[above].parent;
        found |= follow_children(work, recipe_at(within, above), node, rest, end);
    }
    return found;
}

void survey_reference(survey *work, const dio_node *reference) {
    const char *id = reference_argument(reference->text, "entity", &work->arena);
    const char *path = id ? id : reference_argument(reference->text, "child", &work->arena);
    if (!path)
        return;
    const char *start = strstr(strchr(reference->text, '(') + 1, path), *end = start + strlen(path);
    bool found = id && dio_starts_with(id, "../") ? follow_relative(work, reference, start, end)
                 : id                             ? follow_id(work, reference, start, id)
                                                  : follow_nearest(work, work->host, reference, start, end) ||
                            follow_nearest(work, work->holder, reference, start, end);
    if (!found)
        add_use(work, USE_UNRESOLVED, reference, 0, 0, NULL);
}

static void add_path_use(survey *work, use_kind kind, const dio_node *node, size_t offset, size_t length,
                         const void *meaning) {
    use *added = add_use(work, kind, node, offset, length, meaning);
    if (added)
        added->in_path = true;
}

destination survey_property_at(survey *work, const dio_node *node, size_t offset, size_t length) {
    dio_path path;
    const char *text = dio_arena_string(&work->arena, node->text + offset, length), *at = text + strcspn(text, ".[");
    if (!dio_path_parse(work->game->schema, text, node->place, &work->arena, &path, &work->ignored))
        return (destination){0};
    add_path_use(work, USE_COMPONENT, node, offset, (size_t)(at - text), path.component);
    destination end = {path.component, NULL, path.component->value.type};
    for (const dio_path_step *step = path.steps; end.type && step < path.steps + path.count; step++) {
        while (end.type->kind == DIO_OPTIONAL)
            end.type = end.type->element;
        // A shorthand's step is not in the text.
        const char *name = step->name ? strstr(at, step->name) : NULL;
        const dio_field *field = step->name && end.type->kind != DIO_MAP ? dio_type_field(end.type, step->name) : NULL;
        if (field && name)
            add_path_use(work, USE_FIELD, node, offset + (size_t)(name - text), strlen(step->name), field);
        at = name ? name + strlen(step->name) : at;
        end.field = field ? field : end.field;
        end.type = field ? field->type : end.type->element;
    }
    return end;
}

static destination survey_property(survey *work, const dio_node *property) {
    return property && property->kind == DIO_NODE_SCALAR ? survey_property_at(work, property, 0, property->count)
                                                         : (destination){0};
}

static void survey_assignment(survey *work, const dio_node *property, const dio_node *value) {
    destination end = survey_property(work, property);
    bool names_relative = property && dio_node_text(property) &&
                          (dio_same_key(property->text, "parent") || dio_same_key(property->text, "owner"));
    const dio_component *outer = work->component;
    work->component = end.component;
    // An expression is Lua, whatever the type.
    value = value && value->kind == DIO_NODE_SCALAR && value->text[0] == '=' ? NULL : value;
    if (value)
        survey_by_role(work, end.field, value);
    if (end.type)
        survey_value(work, end.type, value);
    else if (names_relative)
        survey_as(work, "std.entity", value);
    work->component = outer;
}

void survey_event(survey *work, const dio_node *event) {
    const dio_node *type = value_under(event, "type");
    if (!type || type->kind != DIO_NODE_SCALAR)
        return;
    const dio_message *message = dio_schema_message(work->game->schema, type->text);
    survey_as(work, "std.entity", value_under(event, "to"));
    if (dio_same_name(type->text, "set"))
        survey_assignment(work, value_under(event, "property"), value_under(event, "value"));
    for (uint32_t i = 0; message && i < event->count; i++) {
        const dio_field *field = dio_type_field(message->value.type, event->entries[i].key.text);
        if (field)
            survey_value(work, field->type, &event->entries[i].value);
    }
}

// What is Lua, or goes to a blueprint that is not known yet, can only be pointed out.
static void survey_text(survey *work, const dio_node *node, bool all) {
    if (node && node->kind == DIO_NODE_SCALAR && (all || node->text[0] == '='))
        add_use(work, USE_UNRESOLVED, node, 0, 0, NULL);
    for (uint32_t i = 0; node && node->kind == DIO_NODE_LIST && i < node->count; i++)
        survey_text(work, &node->items[i], all);
    for (uint32_t i = 0; node && node->kind == DIO_NODE_MAP && i < node->count; i++)
        survey_text(work, &node->entries[i].value, all);
}

static bool is_one_of(const char *key, const char *const *words) {
    while (*words && !dio_same_key(key, *words))
        words++;
    return *words;
}

#define IS_ONE_OF(key, ...) is_one_of(key, (const char *const[]){__VA_ARGS__, NULL})

static void survey_action(survey *work, const char *key, const dio_node *value) {
    const dio_step *declared = dio_schema_step(work->game->schema, key);
    bool is_map = value->kind == DIO_NODE_MAP;
    key += dio_starts_with(key, "std.") ? strlen("std.") : 0;
    if (IS_ONE_OF(key, "do", "+do", "else", "steps", "+steps")) {
        survey_steps(work, value);
        return;
    }
    survey_text(work, value, IS_ONE_OF(key, "if", "while"));
    survey_text(work, value_under(value, "parameters"), true);
    if (declared) {
        survey_value(work, declared->value.type, value);
    } else if (IS_ONE_OF(key, "set", "increase")) {
        for (uint32_t i = 0; is_map && i < value->count; i++)
            survey_assignment(work, &value->entries[i].key, &value->entries[i].value);
    } else if (IS_ONE_OF(key, "spawn", "attach", "detach")) {
        survey_as(work, "std.blueprint", is_map ? value_under(value, "blueprint") : value);
    } else if (IS_ONE_OF(key, "on", "destroy")) {
        survey_as(work, "std.entity", value);
    } else if (dio_same_key(key, "scene")) {
        survey_scene_name(work, is_map ? value_under(value, "name") : value);
    } else if (dio_same_key(key, "tween")) {
        survey_property(work, value_under(value, "property"));
    } else if (dio_same_key(key, "send")) {
        survey_event(work, value);
    }
}

// A thread or a trigger reads as a step that holds the others.
void survey_steps(survey *work, const dio_node *node) {
    for (uint32_t i = 0; node->kind == DIO_NODE_LIST && i < node->count; i++)
        survey_steps(work, &node->items[i]);
    for (uint32_t i = 0; node->kind == DIO_NODE_MAP && i < node->count; i++)
        survey_action(work, node->entries[i].key.text, &node->entries[i].value);
}

bool lists_components(const dio_component *component) {
    return strcmp(component->qualified_name, "std.persisted") == 0 ||
           strcmp(component->qualified_name, "std.derived") == 0;
}

void survey_edit(survey *work, const edit *change) {
    const dio_component *component = change->component;
    editor *edits = work->edits;
    dio_arena mark = edits->scratch;
    add_use(work, USE_COMPONENT, &(dio_node){.place = change->key}, 0, 0, component);
    void *value = dio_arena_allocate(&edits->scratch, component->size);
    bool present = true;
    dio_value_copy(component->value.type, value, component->value.defaults);
    work->component = component;
    work->is_reading = true;
    apply_edit(edits, change, value, &present, true);
    work->is_reading = false;
    work->component = NULL;
    if (present)
        dio_value_release(component->value.type, value);
    // A step's names are looked for when it runs, from its file alone.
    edits->where = NULL;
    const dio_node *node = expand(&edits->expander, &edits->scratch, change->node, change->where->scope), *names;
    if (lists_components(component)) {
        for (uint32_t i = 0, count = dio_node_several(node, &names); i < count; i++)
            survey_property(work, &names[i]);
    } else if (strcmp(component->qualified_name, "std.threads") == 0 ||
               strcmp(component->qualified_name, "std.triggers") == 0) {
        for (uint32_t i = 0; !change->inner_key && node->kind == DIO_NODE_MAP && i < node->count; i++)
            survey_steps(work, &node->entries[i].value);
        if (change->inner_key)
            survey_steps(work, node);
    }
    edits->expander.expanded = 0;
    dio_arena_rewind(&edits->scratch, mark);
}
