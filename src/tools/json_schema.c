// Whole schemas. grammar.yml has the shape of each kind of file, and reflection fills in the rest.
#include "json_schema.h"
#include "../blueprint/resolver.h"
#include "../schema/declaring.h"

// The text of grammar.yml, which the build turns into an array.
extern const char file_grammar[];

static dio_node translate(schema_maker *maker, const dio_node *rule);

static bool is_blueprint_key(const dio_schema *schema, const char *name) {
    (void)schema;
    return key_of(name) != KEY_COMPONENT && key_of(name) < KEY_SCENE;
}

static bool is_game_key(const dio_schema *schema, const char *name) {
    return is_blueprint_key(schema, name) || is_game_setting(schema, name) || dio_same_key(name, "game");
}

// `+?name` in the grammar is both `name` and `+name`.
static void add_written_key(schema_maker *maker, key_set *keys, const char *written, const char *name, bool offered,
                            dio_node value) {
    bool has_sign = *written == '+' || *written == '-';
    if (!has_sign || written[1] == '?')
        add_key(maker, keys, name, (key_form){.offered = offered}, value);
    if (has_sign)
        add_key(maker, keys, name, (key_form){.sign = *written}, value);
}

static void add_written_keys(schema_maker *maker, key_set *keys, const dio_node *map, bool with_aliases) {
    for (const dio_entry *entry = map->entries; entry < map->entries + map->count; entry++) {
        const char *name = entry->key.text + strspn(entry->key.text, "+-?"), *alias;
        dio_node value = translate(maker, &entry->value);
        // Where a component has the name of a key that only some layers have, the key may be either.
        if (with_aliases && key_of(name) >= KEY_SCENE && dio_schema_component(maker->schema, name))
            continue;
        add_written_key(maker, keys, entry->key.text, name, true, value);
        for (size_t i = 0; with_aliases && (alias = key_spelling(i)); i++)
            if (key_of(alias) == key_of(name) && strcmp(alias, name) != 0)
                add_written_key(maker, keys, entry->key.text, alias, false, value);
    }
}

// A declared step hides a built-in one. Its arguments may be expressions, so only its name is known.
static void add_steps(schema_maker *maker, key_set *keys) {
    const dio_node *built_in = dio_node_find(maker->grammar, "built-in-steps");
    for (const dio_entry *entry = built_in->entries; entry < built_in->entries + built_in->count; entry++) {
        dio_node value = translate(maker, &entry->value);
        add_key(maker, keys, dio_arena_format(maker->arena, "std.%s", entry->key.text), (key_form){0}, value);
        if (!dio_schema_step(maker->schema, entry->key.text))
            add_key(maker, keys, entry->key.text, (key_form){.offered = true}, value);
    }
    const dio_step *step;
    for (uint32_t i = 0; (step = dio_schema_step_at(maker->schema, i)); i++) {
        const dio_declared *declared = &step->value.declared;
        dio_node value = dio_make_map(NULL, 0);
        set_text(maker, &value, "description", declared->description);
        for (uint32_t j = 0; j <= declared->was_count; j++)
            add_key(maker, keys, j ? declared->was[j - 1] : declared->name, (key_form){.offered = !j}, value);
    }
}

// The reader's own lists say which keys there are. One that the grammar does not describe may hold anything.
static void add_declarations(schema_maker *maker, key_set *kinds) {
    const declaration_kind *kind;
    for (size_t i = 0; (kind = declaration_kind_at(i)); i++) {
        const dio_node *own =
            dio_node_find(maker->grammar, dio_arena_format(maker->arena, "%s-declaration", kind->key));
        dio_node schema = own ? translate(maker, own) : of_types(maker, "object");
        key_set keys = no_keys();
        for (const char *const *key = kind->keys; key && *key; key++) {
            const dio_node *rule = dio_node_find(dio_node_find(maker->grammar, "declaration-keys"), *key);
            add_key(maker, &keys, *key, (key_form){.offered = true},
                    rule ? translate(maker, rule) : dio_make_bool(true));
        }
        if (kind->keys)
            close_keys(maker, &schema, keys);
        add_key(maker, kinds, kind->key, (key_form){.offered = true}, schema);
    }
}

static void add_key_set(schema_maker *maker, key_set *keys, const dio_node *set) {
    if (set->kind == DIO_NODE_MAP) {
        add_written_keys(maker, keys, set, false);
    } else if (strcmp(set->text, "components") == 0) {
        add_components(maker, keys, NULL);
    } else if (strcmp(set->text, "loose-components") == 0) {
        add_components(maker, keys, is_blueprint_key);
    } else if (strcmp(set->text, "settings") == 0) {
        add_fields(maker, keys, dio_schema_type(maker->schema, "std.game-settings"), NULL);
        add_components(maker, keys, is_game_key);
    } else if (strcmp(set->text, "steps") == 0) {
        add_steps(maker, keys);
    } else if (strcmp(set->text, "declarations") == 0) {
        add_declarations(maker, keys);
    } else {
        add_written_keys(maker, keys, dio_node_find(maker->grammar, set->text), true);
    }
}

static dio_node define(schema_maker *maker, const char *name) {
    const dio_node *rule = dio_node_find(maker->grammar, name);
    const dio_type *type = rule ? NULL : dio_schema_type(maker->schema, name);
    if (type)
        return value_schema(maker, type, NULL);
    if (claim_definition(maker, name)) {
        dio_node schema = rule                                  ? translate(maker, rule)
                          : strcmp(name, "component-name") == 0 ? component_name_schema(maker)
                                                                : fields_beside_schema(maker);
        set_node(maker, &maker->definitions, name, schema);
    }
    return reference_to(maker, name);
}

static dio_node translate_words(schema_maker *maker, const dio_node *words) {
    dio_text pattern = {0};
    for (uint32_t i = 0; i < words->count; i++)
        add_all_spellings(&(dio_declared){.name = words->items[i].text}, &pattern);
    dio_node schema = words_schema(maker, map_of(maker, "enum", *words), pattern.bytes, "one of the listed words");
    dio_text_free(&pattern);
    return schema;
}

static void translate_entry(schema_maker *maker, const dio_entry *entry, dio_node *schema) {
    const char *keyword = entry->key.text;
    if (strcmp(keyword, "keys") == 0) {
        key_set keys = no_keys();
        const dio_node *sets;
        for (uint32_t i = 0, count = dio_node_several(&entry->value, &sets); i < count; i++)
            add_key_set(maker, &keys, &sets[i]);
        close_keys(maker, schema, keys);
    } else if (strcmp(keyword, "is") == 0) {
        dio_node *inner = dio_arena_allocate(maker->arena, sizeof *inner);
        *inner = entry->value.kind == DIO_NODE_LIST ? translate_words(maker, &entry->value)
                                                    : define(maker, entry->value.text);
        set_node(maker, schema, "allOf", dio_make_list(inner, 1));
    } else if (strcmp(keyword, "types") == 0) {
        set_node(maker, schema, "type", of_types(maker, entry->value.text).entries->value);
    } else if (strcmp(keyword, "expected") == 0) {
        limit_strings(maker, schema, NULL, entry->value.text);
    } else {
        set_node(maker, schema, keyword, translate(maker, &entry->value));
    }
}

static dio_node translate(schema_maker *maker, const dio_node *rule) {
    if (rule->kind != DIO_NODE_MAP && rule->kind != DIO_NODE_LIST)
        return *rule;
    dio_node made = {.kind = rule->kind};
    for (uint32_t i = 0; i < rule->count; i++)
        if (rule->kind == DIO_NODE_LIST)
            dio_list_node_add(maker->arena, &made, translate(maker, &rule->items[i]));
        else
            translate_entry(maker, &rule->entries[i], &made);
    return made.count == 1 && dio_node_find(rule, "is") ? made.entries->value.items[0] : made;
}

const char *dio_json_schema_kind(uint32_t index) {
    static const char *const kinds[] = {"game", "scene", "blueprint", "catalogue", "declarations"};
    return index < DIO_COUNT(kinds) ? kinds[index] : NULL;
}

dio_node dio_json_schema(const dio_schema *schema, const char *kind, dio_arena *arena) {
    dio_diagnostics none = {0}; // the tests hold grammar.yml to having none
    schema_maker maker = {.schema = schema,
                          .arena = arena,
                          .grammar = dio_parse_text(arena, file_grammar, strlen(file_grammar), DIO_YAML, &none),
                          .definitions = dio_make_map(NULL, 0)};
    dio_diagnostics_free(&none);
    const dio_node *rule = dio_node_find(dio_node_find(maker.grammar, "files"), kind);
    if (!rule)
        return dio_make_null();
    dio_node whole = map_of(&maker, "$schema", dio_make_string(arena, "http://json-schema.org/draft-07/schema#"));
    set_node(&maker, &whole, "allowComments", dio_make_bool(true));
    set_node(&maker, &whole, "allowTrailingCommas", dio_make_bool(true));
    for (uint32_t i = 0; i < rule->count; i++)
        translate_entry(&maker, &rule->entries[i], &whole);
    set_node(&maker, &whole, "definitions", maker.definitions);
    dio_dictionary_free(&maker.names);
    dio_table_free(&maker.named);
    return whole;
}
