// The pieces of a JSON Schema, and patterns for folded names. Patterns keep to what ECMAScript and Python share.
#include "json_schema.h"

#include <string.h>

#define SEPARATORS "[-_:]*"

void set_node(schema_maker *maker, dio_node *map, const char *key, dio_node value) {
    dio_map_node_add(maker->arena, map, key, value);
}

void set_text(schema_maker *maker, dio_node *map, const char *key, const char *text) {
    if (text)
        set_node(maker, map, key, dio_make_string(maker->arena, text));
}

dio_node map_of(schema_maker *maker, const char *key, dio_node value) {
    dio_node map = dio_make_map(NULL, 0);
    set_node(maker, &map, key, value);
    return map;
}

dio_node list_of(schema_maker *maker, dio_node first, dio_node second) {
    dio_node list = dio_make_list(NULL, 0);
    dio_list_node_add(maker->arena, &list, first);
    dio_list_node_add(maker->arena, &list, second);
    return list;
}

dio_node any_of(schema_maker *maker, dio_node one, dio_node other) {
    return map_of(maker, "anyOf", list_of(maker, one, other));
}

dio_node of_types(schema_maker *maker, const char *names) {
    dio_node list = dio_make_list(NULL, 0);
    for (size_t length; (length = strcspn(names, " ")); names += length + (names[length] == ' '))
        dio_list_node_add(maker->arena, &list,
                          dio_make_string(maker->arena, dio_arena_string(maker->arena, names, length)));
    return map_of(maker, "type", list.count == 1 ? list.items[0] : list);
}

void limit_strings(schema_maker *maker, dio_node *schema, const char *pattern, const char *expected) {
    set_text(maker, schema, "pattern",
             pattern ? dio_arena_format(maker->arena, "^(?:%s)$|%s", pattern, PARAMETER_PATTERN) : PARAMETER_PATTERN);
    set_text(maker, schema, "patternErrorMessage", dio_arena_format(maker->arena, "Expected %s.", expected));
}

static void add_literal(char byte, dio_text *out) {
    if (strchr("$^.*+?()[]{}|\\", byte))
        dio_text_put(out, '\\');
    dio_text_put(out, byte);
}

static void add_letters(const char *name, dio_text *out) {
    char folded[DIO_MAX_NAME];
    dio_fold(name, strlen(name), folded);
    dio_text_add(out, "_*");
    for (const char *at = folded; *at; at++) {
        if (*at >= 'a' && *at <= 'z')
            dio_text_format(out, "[%c%c]", *at, *at - 'a' + 'A');
        else
            add_literal(*at, out);
        if ((at[1] & 0xC0) != 0x80)
            dio_text_add(out, SEPARATORS);
    }
}

void add_spellings(const char *name, dio_text *out) {
    add_letters(name, out);
    dio_text_add(out, SUFFIX_PATTERN "?");
}

void add_all_spellings(const dio_declared *declared, dio_text *out) {
    for (uint32_t i = 0; i <= declared->was_count; i++) {
        dio_text_add(out, out->length ? "|" : "");
        add_spellings(i ? declared->was[i - 1] : declared->name, out);
    }
}

key_set no_keys(void) {
    return (key_set){dio_make_map(NULL, 0), dio_make_map(NULL, 0)};
}

void add_key(schema_maker *maker, key_set *keys, const char *name, key_form form, dio_node schema) {
    const char sign[] = {form.sign, '\0'};
    const char *suffix = form.needs_suffix && !dio_ends_with(name, "Component") ? "Component" : "";
    const char *offer = dio_arena_format(maker->arena, "%s%s%s", sign, name, suffix);
    dio_text pattern = {0};
    dio_text_put(&pattern, '^');
    // A key that both keywords matched would be validated twice at each level, which adds up exponentially.
    if (form.offered && !dio_node_find(&keys->properties, offer)) {
        set_node(maker, &keys->properties, offer, schema);
        dio_text_add(&pattern, "(?!");
        for (const char *at = offer; *at; at++)
            add_literal(*at, &pattern);
        dio_text_add(&pattern, "$)");
    }
    if (form.sign)
        add_literal(form.sign, &pattern);
    add_letters(name, &pattern);
    dio_text_format(&pattern, "%s%s$", form.needs_suffix ? SUFFIX_PATTERN : "", form.tail ? form.tail : "");
    if (!dio_node_find(&keys->patterns, pattern.bytes))
        set_node(maker, &keys->patterns, pattern.bytes, schema);
    dio_text_free(&pattern);
}

// Keys with the same schema share a pattern, since validators keep only a few hundred compiled.
static dio_node join_patterns(schema_maker *maker, const dio_node *patterns) {
    dio_node joined = dio_make_map(NULL, 0);
    dio_dictionary seen = {0};
    dio_text json = {0};
    dio_text *keys = dio_arena_allocate(maker->arena, patterns->count * sizeof *keys);
    for (const dio_entry *entry = patterns->entries; entry < patterns->entries + patterns->count; entry++) {
        dio_text_truncate(&json, 0);
        dio_write_json(&entry->value, false, &json);
        dio_slot *position = &dio_dictionary_insert(&seen, json.bytes, json.length)->value;
        if (position->number) {
            dio_text_put(&keys[position->number - 1], '|');
        } else {
            set_node(maker, &joined, "", entry->value);
            position->number = joined.count;
        }
        dio_text_add(&keys[position->number - 1], entry->key.text);
    }
    for (uint32_t i = 0; i < joined.count; i++) {
        *(dio_node *)&joined.entries[i].key = dio_make_string(maker->arena, keys[i].bytes);
        dio_text_free(&keys[i]);
    }
    dio_text_free(&json);
    dio_dictionary_free(&seen);
    return joined;
}

void close_keys(schema_maker *maker, dio_node *schema, key_set keys) {
    set_node(maker, &keys.patterns, PARAMETER_PATTERN, dio_make_bool(true));
    set_node(maker, schema, "properties", keys.properties);
    set_node(maker, schema, "patternProperties", join_patterns(maker, &keys.patterns));
    set_node(maker, schema, "additionalProperties", dio_make_bool(false));
}

bool claim_definition(schema_maker *maker, const char *name) {
    return !dio_dictionary_insert(&maker->names, name, strlen(name))->value.number++;
}

dio_node reference_to(schema_maker *maker, const char *name) {
    return map_of(maker, "$ref",
                  dio_make_string(maker->arena, dio_arena_format(maker->arena, "#/definitions/%s", name)));
}
