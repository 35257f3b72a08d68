// Values as files spell them. What is sent keeps its spelling, unless a file would read that otherwise, or the value
// that it replaces has a form of its own to keep.
#include "sites.h"

#include <diorama/properties.h>

#include <math.h>

typedef struct speller {
    const request *asked;
    const char *address;
    dio_arena *arena;
} speller;

const char *sole_parameter(const dio_node *node, dio_arena *arena) {
    if (node->kind != DIO_NODE_SCALAR || !dio_starts_with(node->text, "$(") ||
        strchr(node->text, ')') != node->text + node->count - 1)
        return NULL;
    const char *name = node->text + 2 + strspn(node->text + 2, " ");
    return dio_arena_string(arena, name, strcspn(name, " :)"));
}

bool is_written_as_pairs(const dio_type *type, const dio_node *written) {
    char name[DIO_MAX_NAME] = {0};
    size_t length = written && written->kind == DIO_NODE_SCALAR ? strcspn(written->text, "= ") : sizeof name;
    if (length >= sizeof name || written->text[length] != '=')
        return false;
    return dio_type_field(type, memcpy(name, written->text, length));
}

static dio_node plain_scalar(dio_arena *arena, const char *text, size_t length) {
    dio_node node = dio_make_string(arena, dio_arena_string(arena, text, length));
    node.style = DIO_PLAIN;
    return node;
}

dio_node fields_as_map(const dio_type *type, const dio_node *written, dio_arena *arena) {
    record map = new_record(arena);
    const dio_node *items;
    if (written->kind == DIO_NODE_MAP)
        return *written;
    if (!is_written_as_pairs(type, written)) {
        for (uint32_t i = 0; i < dio_node_several(written, &items) && i < type->field_count; i++)
            put_node(&map, type->fields[i].declared.name, items[i]);
        return map.node;
    }
    for (const char *at = written->text, *equals; (equals = strchr(at, '='));) {
        bool quoted = equals[1] == '"' || equals[1] == '\'';
        const char *value = equals + 1 + quoted;
        size_t length = strcspn(value, !quoted ? " \t\n" : equals[1] == '"' ? "\"" : "'");
        bool has_comma = !quoted && length && value[length - 1] == ',' && value[length];
        put_node(&map, dio_arena_string(arena, at, (size_t)(equals - at)),
                 plain_scalar(arena, value, length - has_comma));
        at = value + length + (quoted && value[length]);
        at += strspn(at, ", \t\n");
    }
    return map.node;
}

dio_node map_as_pairs(const dio_node *map, dio_arena *arena) {
    dio_text pairs = {0};
    bool fits = map->count;
    for (uint32_t i = 0; fits && i < map->count; i++) {
        const dio_entry *entry = &map->entries[i];
        fits = entry->value.kind == DIO_NODE_SCALAR && entry->value.count && !strpbrk(entry->value.text, " \t\n,\"'") &&
               !operator_of(entry->key.text);
        if (fits)
            dio_text_format(&pairs, "%s%s=%s", i ? " " : "", entry->key.text, entry->value.text);
    }
    dio_node spelt = fits ? dio_make_string(arena, pairs.bytes) : *map;
    dio_text_free(&pairs);
    return spelt;
}

// `$(` would start a parameter.
static dio_node spell_text(const speller *work, const dio_node *value) {
    dio_text text = {0};
    for (const char *at = value->text; *at; at++)
        dio_text_append(&text, dio_starts_with(at, "$(") ? "$$" : at, dio_starts_with(at, "$(") ? 2 : 1);
    dio_node spelt = dio_make_string(work->arena, dio_text_string(&text));
    spelt.style = value->style;
    dio_text_free(&text);
    return spelt;
}

// The id of a spawned tree is not the same twice, so a reference within one is relative.
static dio_node spell_reference(const speller *work, const dio_node *value) {
    const char *id = value->text, *from = work->address;
    if (strchr(id, '(') || strcmp(id, "self") == 0 || strcmp(id, "parent") == 0 || strcmp(id, "owner") == 0)
        return *value;
    size_t root = strcspn(from, "/");
    if (!memchr(from, '@', root) || strncmp(id, from, root) != 0 || (id[root] && id[root] != '/'))
        return dio_make_string(work->arena, dio_arena_format(work->arena, "entity(%s)", id));
    const char *climb = "";
    for (; !dio_starts_with(id, from) || (id[strlen(from)] && id[strlen(from)] != '/');
         from = dio_path_folder(work->arena, from))
        climb = dio_arena_format(work->arena, "%s%s..", climb, *climb ? "/" : "");
    const char *rest = id + strlen(from);
    return dio_make_string(work->arena, *climb  ? dio_arena_format(work->arena, "entity(%s%s)", climb, rest)
                                        : *rest ? dio_arena_format(work->arena, "child(%s)", rest + 1)
                                                : "self");
}

// With no more digits than the field can hold; and an angle in degrees, if it was.
static dio_node spell_number(const speller *work, const dio_type *type, const dio_node *value, const dio_node *old) {
    double number;
    char text[DIO_NUMBER_TEXT];
    if (value->style != DIO_PLAIN || !dio_node_number(value, &number) || type->size != sizeof(float))
        return *value;
    if (type->kind == DIO_ANGLE && old && old->kind == DIO_NODE_SCALAR && dio_ends_with(old->text, "deg")) {
        dio_print_double(round(number * 360 * 1e3) / 1e3, text);
        return dio_make_string(work->arena, dio_arena_format(work->arena, "%sdeg", text));
    }
    return plain_scalar(work->arena, text, dio_print_float((float)number, text));
}

static dio_node spell_color(const speller *work, const dio_node *value, const dio_node *old) {
    if (value->kind != DIO_NODE_LIST || !old || old->kind != DIO_NODE_SCALAR || *old->text != '#')
        return *value;
    const char *hex = "#";
    for (uint32_t i = 0; i < value->count; i++) {
        double channel = 0;
        if (!dio_node_number(&value->items[i], &channel) || channel < 0 || channel > 1)
            return *value;
        if (i < 3 || channel < 1)
            hex = dio_arena_format(work->arena, "%s%02x", hex, (unsigned)lround(channel * UINT8_MAX));
    }
    return dio_make_string(work->arena, hex);
}

static dio_node spell(const speller *work, const dio_type *type, const void *defaults, const dio_node *value,
                      const dio_node *old);

static bool is_default(const speller *work, const dio_type *type, const void *defaults, const dio_node *value) {
    dio_node usual = dio_write_value(work->asked->game, type, defaults, work->arena);
    return dio_same_json(&usual, value);
}

// What is left out takes its default, so a field that has that is written only if it was before.
static dio_node spell_fields(const speller *work, const dio_type *type, const char *defaults, const dio_node *value,
                             const dio_node *old) {
    dio_node given = fields_as_map(type, value, work->arena),
             before = old ? fields_as_map(type, old, work->arena) : dio_make_null();
    record spelt = new_record(work->arena);
    for (uint32_t i = 0; i < given.count; i++) {
        const dio_entry *entry = &given.entries[i], *was = dio_node_find_key(&before, entry->key.text);
        const dio_field *field = dio_type_field(type, entry->key.text);
        if (!field)
            put_node(&spelt, entry->key.text, entry->value);
        else if (was || type->kind == DIO_CHOICE || type->takes_resource ||
                 !is_default(work, field->type, defaults + field->offset, &entry->value))
            put_node(&spelt, was ? was->key.text : entry->key.text,
                     spell(work, field->type, defaults + field->offset, &entry->value, was ? &was->value : NULL));
    }
    return is_written_as_pairs(type, old) ? map_as_pairs(&spelt.node, work->arena) : spelt.node;
}

static dio_node spell_vector(const speller *work, const dio_type *type, const char *defaults, const dio_node *value,
                             const dio_node *old) {
    if (value->kind == DIO_NODE_MAP || (old && old->kind == DIO_NODE_MAP && old->count) ||
        is_written_as_pairs(type, old))
        return spell_fields(work, type, defaults, value, old);
    uint32_t had = old && old->kind == DIO_NODE_LIST ? old->count : 0, count = value->count;
    while (count > 2 && count > had &&
           is_default(work, type->element, defaults + type->fields[count - 1].offset, &value->items[count - 1]))
        count--;
    dio_node list = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < count; i++)
        dio_list_node_add(work->arena, &list,
                          spell(work, type->element, NULL, &value->items[i], i < had ? &old->items[i] : NULL));
    return list;
}

// The members of a list or a map, of a declared type or of `any`.
static dio_node spell_members(const speller *work, const dio_type *element, const dio_node *value,
                              const dio_node *old) {
    dio_node spelt = value->kind == DIO_NODE_MAP ? dio_make_map(NULL, 0) : dio_make_list(NULL, 0);
    bool had_items = old && old->kind == DIO_NODE_LIST;
    for (uint32_t i = 0; value->kind == DIO_NODE_LIST && i < value->count; i++)
        dio_list_node_add(work->arena, &spelt,
                          spell(work, element, element->defaults, &value->items[i],
                                had_items && i < old->count ? &old->items[i] : NULL));
    for (uint32_t i = 0; value->kind == DIO_NODE_MAP && i < value->count; i++)
        dio_map_node_add(work->arena, &spelt, value->entries[i].key.text,
                         spell(work, element, element->defaults, &value->entries[i].value,
                               dio_node_find(old, value->entries[i].key.text)));
    return spelt;
}

static dio_node spell_scalar(const speller *work, const dio_type *type, const dio_node *value, const dio_node *old) {
    if (type->kind == DIO_ENTITY)
        return spell_reference(work, value);
    if (type->kind == DIO_REAL || type->kind == DIO_ANGLE || type->kind == DIO_DURATION)
        return spell_number(work, type, value, old);
    if (value->style != DIO_ID)
        return spell_text(work, value);
    record marked = new_record(work->arena);
    put_node(&marked, "$entity", spell_reference(work, value));
    return marked.node;
}

static dio_node spell(const speller *work, const dio_type *type, const void *defaults, const dio_node *value,
                      const dio_node *old) {
    if (type->kind == DIO_OPTIONAL)
        return spell(work, type->element, type->element->defaults, value, old);
    if (value->kind == DIO_NODE_NULL || type->kind == DIO_DOCUMENT)
        return *value;
    if (value->kind == DIO_NODE_SCALAR)
        return spell_scalar(work, type, value, old);
    defaults = defaults ? defaults : type->defaults;
    switch (type->kind) {
    case DIO_COLOR: return spell_color(work, value, old);
    case DIO_VECTOR: return spell_vector(work, type, defaults, value, old);
    case DIO_STRUCT:
    case DIO_CHOICE: return value->kind == DIO_NODE_MAP ? spell_fields(work, type, defaults, value, old) : *value;
    case DIO_LIST:
    case DIO_MAP: return spell_members(work, type->element, value, old);
    case DIO_ANY: return spell_members(work, type, value, old);
    default: return *value;
    }
}

dio_node spell_value(const request *asked, const char *address, const dio_field *field, const dio_node *value,
                     const dio_node *old) {
    return spell(&(speller){asked, address, asked->arena}, field->type, field->defaults, value, old);
}
