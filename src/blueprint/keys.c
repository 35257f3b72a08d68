// The keys of a blueprint with their aliases, and reading which of them a layer has.
#include "../base/bytes.h"
#include "resolver.h"

static const struct {
    const char *name;
    blueprint_key key;
} spellings[] = {
    {"import", KEY_IMPORT},
    {"imports", KEY_IMPORT},
    {"modules", KEY_IMPORT},
    {"merge", KEY_IMPORT},
    {"archetypes", KEY_IMPORT},
    {"extends", KEY_IMPORT},
    {"exemplar", KEY_IMPORT},
    {"components", KEY_COMPONENTS},
    {"component", KEY_COMPONENTS},
    {"aspects", KEY_COMPONENTS},
    {"children", KEY_CHILDREN},
    {"states", KEY_STATES},
    {"state", KEY_STATES},
    {"default-state", KEY_DEFAULT_STATE},
    {"threads", KEY_THREADS},
    {"do", KEY_THREADS},
    {"execute", KEY_THREADS},
    {"triggers", KEY_TRIGGERS},
    {"type", KEY_TYPE},
    {"source", KEY_SOURCE},
    {"instances", KEY_INSTANCES},
    {"defaults", KEY_DEFAULTS},
    {"was", KEY_WAS},
    {"display-name", KEY_DISPLAY_NAME},
    {"comment", KEY_COMMENT},
    {"$schema", KEY_COMMENT},
    {"scene", KEY_SCENE},
    {"alias", KEY_ALIAS},
    {"add", KEY_ADD},
    {"remove", KEY_REMOVE},
    {"persist", KEY_PERSIST},
    {"exit", KEY_EXIT},
};

static void find_component(library *self, const char *written, key_meaning *meaning) {
    const dio_schema *schema = self->schema;
    const dio_component *behaviors = dio_schema_component(schema, "std.behaviors");
    const dio_shorthand *shorthand = dio_schema_shorthand(schema, meaning->name);
    const char *inner = NULL;
    meaning->component = dio_schema_component(schema, meaning->name);
    meaning->merges = meaning->component == behaviors;
    if (shorthand) {
        meaning->component = shorthand->component;
        meaning->shorthand = true;
        inner = shorthand->field->declared.name;
    } else if (!meaning->component && dio_same_name(meaning->name, "behavior")) {
        meaning->component = behaviors;
        inner = "main";
    }
    if (inner)
        meaning->inner_key =
            dio_arena_format(&self->files.arena, "%.*s%s", (int)(meaning->name - written), written, inner);
}

blueprint_key key_of(const char *written) {
    edit_kind kind;
    const char *name = split_operator(written, &kind);
    for (size_t i = 0; i < DIO_COUNT(spellings); i++)
        if (dio_same_key(name, spellings[i].name))
            return spellings[i].key;
    return KEY_COMPONENT;
}

const char *key_spelling(size_t index) {
    return index < DIO_COUNT(spellings) ? spellings[index].name : NULL;
}

bool is_game_setting(const dio_schema *schema, const char *written) {
    edit_kind kind;
    const char *name = split_operator(written, &kind);
    const dio_field *field = dio_type_field(dio_schema_type(schema, "std.game-settings"), name);
    return field && dio_same_key(field->declared.name, name);
}

__attribute__((noinline)) static const key_meaning *learn_meaning(library *self, const dio_node *key) {
    dio_word *word = dio_dictionary_insert(&self->meanings, key->text, key->count);
    if (word->value.pointer)
        return word->value.pointer;
    key_meaning *meaning = word->value.pointer = dio_arena_allocate(&self->files.arena, sizeof *meaning);
    meaning->written = word->text;
    meaning->written_length = word->length;
    meaning->name = split_operator(word->text, &meaning->kind);
    meaning->key = key_of(word->text);
    find_component(self, word->text, meaning);
    return meaning;
}

const key_meaning *meaning_of(library *self, const dio_node *key) {
    const key_meaning **recent =
        &self->recent_meanings[glance_at(key->text, key->count) % DIO_COUNT(self->recent_meanings)];
    if (!*recent || (*recent)->written_length != key->count || !same_bytes((*recent)->written, key->text, key->count))
        *recent = learn_meaning(self, key);
    return *recent;
}

dio_diagnostic *fault_in(resolver *work, const context *where, dio_code code, dio_place place, const char *format,
                         ...) {
    dio_diagnostics *diagnostics = work->editor.diagnostics;
    dio_text message = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(&message, format, arguments);
    va_end(arguments);
    const dio_trail *outer = diagnostics->trail;
    diagnostics->trail = &where->trail;
    dio_diagnostic *fault = dio_report(diagnostics, code, place, "%s", dio_text_string(&message));
    diagnostics->trail = outer;
    dio_text_free(&message);
    return fault;
}

void report_unknown_key(resolver *work, const dio_node *key, const char *name, bool in_blueprint) {
    const dio_schema *schema = work->editor.library->schema;
    dio_diagnostics *diagnostics = work->editor.diagnostics;
    if (!in_blueprint) {
        dio_diagnostic *fault = dio_report_unknown_component(diagnostics, schema, name, key->place);
        if (meaning_of(work->editor.library, key)->key != KEY_COMPONENT)
            dio_hint(diagnostics, fault, "'%s' is a key of the blueprint, and belongs beside 'components', not in it",
                     name);
        return;
    }
    dio_diagnostic *fault =
        dio_report(diagnostics, DIO_UNKNOWN_COMPONENT, key->place, "unknown component or key '%s'", name);
    dio_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; fault && i < dio_schema_component_count(schema); i++)
        dio_suggest(&suggestion, dio_schema_component_at(schema, i)->name);
    for (uint32_t i = 0; fault && dio_schema_shorthand_at(schema, i); i++)
        dio_suggest(&suggestion, dio_schema_shorthand_at(schema, i)->name);
    const dio_type *settings = dio_schema_type(schema, "std.game-settings");
    const char *game_path = work->editor.library->game_path;
    for (uint32_t i = 0;
         fault && key->place.file && strcmp(key->place.file->path, game_path) == 0 && i < settings->field_count; i++)
        dio_suggest(&suggestion, settings->fields[i].declared.name);
    for (size_t i = 0; fault && i < DIO_COUNT(spellings); i++)
        if (!dio_same_key(name, spellings[i].name))
            dio_suggest(&suggestion, spellings[i].name);
    dio_hint(diagnostics, fault, "a component is declared under ecs/, and a child goes under 'children'%s",
             work->depth == 1 ? " or, in a scene's file, under 'scene'" : "");
    dio_hint_suggestion(diagnostics, fault, suggestion);
}

dio_diagnostic *report_no_target(resolver *work, const draft *entity, const dio_node *key, const char *what,
                                 const char *name) {
    // A fragment that imports its children has a base of its own, and that is what it means to patch.
    bool has_base = work->depth == 1 && !entity->is_layer && entity->inherited && entity->layers.count > 1;
    work->editor.library->forgiven += work->editor.forgiving && has_base;
    if ((work->editor.forgiving && !(has_base && work->stands_alone)) || entity->incomplete)
        return NULL;
    return dio_report(work->editor.diagnostics, DIO_NO_TARGET, key->place, "there is no %s '%s' to %s", what, name,
                      key->text[0] == '+' ? "patch" : "remove");
}

const dio_node *settle_fully(resolver *work, const dio_node *node, const context *where) {
    if (!node->has_placeholder)
        return node;
    editor *edits = &work->editor;
    edits->expander.met_open = false;
    node = expand(&edits->expander, work->arena, node, where->scope);
    edits->structural |= edits->expander.met_open;
    return node;
}

// Any word is a kind, so a slip in one of the three that are not would pass unnoticed.
static void check_spelling(resolver *work, const dio_node *kind) {
    dio_suggestion suggestion = {.wanted = kind->text};
    dio_suggest(&suggestion, "entity");
    dio_suggest(&suggestion, "group");
    dio_suggest(&suggestion, "template");
    if (suggestion.best && suggestion.distance <= 1)
        dio_hint_suggestion(work->editor.diagnostics,
                            dio_report(work->editor.diagnostics, DIO_LIKELY_SLIP, kind->place,
                                       "'%s' is taken for the blueprint's kind", kind->text),
                            suggestion);
}

static void read_type(resolver *work, layer *opened, const dio_entry *entry) {
    const dio_node *type = settle(work, &entry->value, opened->where);
    opened->has_unknowns |= type->kind == DIO_NODE_UNKNOWN;
    if (!dio_node_text(type))
        dio_report_expected(work->editor.diagnostics, type, "entity, group, template or the blueprint's kind");
    else if (dio_same_key(type->text, "group"))
        opened->type = NODE_GROUP;
    else if (dio_same_key(type->text, "template"))
        opened->type = NODE_TEMPLATE;
    else if (!dio_same_key(type->text, "entity"))
        opened->blueprint_kind = type->text;
    if (opened->blueprint_kind)
        check_spelling(work, type);
}

static bool takes_operator(blueprint_key key, edit_kind kind) {
    bool section = key == KEY_CHILDREN || key == KEY_STATES || key == KEY_THREADS || key == KEY_TRIGGERS;
    if (kind == EDIT_REPLACE || section || key == KEY_COMPONENT || key >= KEY_SCENE)
        return true;
    return kind == EDIT_PATCH ? key == KEY_COMPONENTS || key == KEY_IMPORT || key == KEY_DEFAULTS
                              : key == KEY_DISPLAY_NAME || key == KEY_DEFAULT_STATE || key == KEY_COMPONENTS;
}

// A layer may have both `import` and `extends`, which add up; it may not have one word twice.
static bool is_repeated(resolver *work, const layer *opened, uint32_t index) {
    const key_meaning *meaning = opened->meanings[index];
    for (uint32_t i = 0; i < index; i++) {
        const key_meaning *earlier = opened->meanings[i];
        if (earlier && earlier->key == meaning->key && earlier->kind == meaning->kind &&
            dio_same_key(earlier->name, meaning->name)) {
            dio_report_duplicate(work->editor.diagnostics, "key", meaning->name, opened->keys->entries[i].key.place,
                                 opened->keys->entries[index].key.place);
            return true;
        }
    }
    return false;
}

// Returns false if the entry is to be passed over.
static bool take_key(resolver *work, layer *opened, uint32_t index) {
    const key_meaning *meaning = opened->meanings[index];
    const dio_entry *entry = &opened->keys->entries[index];
    if (meaning->key == KEY_COMPONENT)
        return true;
    opened->has_sections = true;
    if (!takes_operator(meaning->key, meaning->kind)) {
        dio_report(work->editor.diagnostics, DIO_BAD_OPERATOR, entry->key.place, "'%s' takes no '%c'", meaning->name,
                   entry->key.text[0]);
        return false;
    }
    if (is_repeated(work, opened, index))
        return false;
    switch (meaning->key) {
    case KEY_IMPORT: opened->has_imports = true; break;
    case KEY_TYPE: read_type(work, opened, entry); break;
    case KEY_SOURCE: opened->source = entry; break;
    case KEY_INSTANCES: opened->instances = entry; break;
    case KEY_DEFAULTS: opened->defaults = entry; break;
    case KEY_WAS: opened->was = entry; break;
    default: break;
    }
    return true;
}

static bool belongs(const resolver *work, const layer *opened, const key_meaning *meaning) {
    if (opened->kind == LAYER_INSTANCE)
        return is_instance_key(meaning->name);
    if (opened->of && opened->of->kind == BLUEPRINT_GAME)
        return !is_game_setting(work->editor.library->schema, meaning->name);
    return true;
}

static void check_placement(resolver *work, layer *opened) {
    dio_diagnostics *diagnostics = work->editor.diagnostics;
    const dio_entry *stray = opened->source ? opened->source : opened->instances;
    if (stray && opened->type != NODE_TEMPLATE) {
        if (!opened->has_unknowns)
            dio_hint(diagnostics,
                     dio_report(diagnostics, DIO_MISPLACED_KEY, stray->key.place, "'%s' belongs on a template node",
                                stray->key.text),
                     "add 'type: template' beside it, or use 'import' for a single entity");
        opened->source = opened->instances = NULL;
    }
    if (opened->type == NODE_TEMPLATE && !opened->source && !opened->has_unknowns)
        dio_report(diagnostics, DIO_MISSING_KEY, opened->keys->place, "a template node needs a 'source'");
    const dio_node *names = NULL;
    for (uint32_t i = 0, count = opened->was ? dio_node_several(&opened->was->value, &names) : 0; i < count; i++)
        if (!dio_node_text(&names[i]))
            dio_report_expected(diagnostics, &names[i], "a former name or id");
}

const layer *open_layer(resolver *work, const dio_node *keys, const context *where, layer_kind kind,
                        const blueprint *of) {
    dio_diagnostics *diagnostics = work->editor.diagnostics;
    const dio_trail *outer = diagnostics->trail;
    diagnostics->trail = &where->trail;
    keys = settle(work, keys, where);
    layer *opened = arena_take(&work->editor.scratch, sizeof *opened);
    *opened = (layer){.keys = keys, .where = where, .kind = kind, .of = of};
    if (keys->kind == DIO_NODE_MAP && kind != LAYER_DEFAULTS) {
        opened->meanings = arena_take(&work->editor.scratch, keys->count * sizeof *opened->meanings);
        for (uint32_t i = 0; i < keys->count; i++) {
            const dio_node *key = settle(work, &keys->entries[i].key, where);
            bool is_named = key->kind == DIO_NODE_SCALAR || dio_node_text(key);
            opened->has_unknowns |= key->kind == DIO_NODE_UNKNOWN;
            opened->meanings[i] = is_named ? meaning_of(work->editor.library, key) : NULL;
            if (opened->meanings[i] && (!belongs(work, opened, opened->meanings[i]) || !take_key(work, opened, i)))
                opened->meanings[i] = NULL;
        }
        check_placement(work, opened);
    } else if (keys->kind != DIO_NODE_NULL && kind != LAYER_DEFAULTS) {
        dio_report_expected(diagnostics, keys, "a blueprint, which is a map of keys and components");
    }
    diagnostics->trail = outer;
    return opened;
}
