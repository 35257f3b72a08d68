// Documents and values: what has been read can be written, and then reads the same.
#include "targets.h"

#include <diorama/properties.h>

#include <stdlib.h>
#include <string.h>

static const dio_node *parse(dio_arena *arena, const char *bytes, size_t size, dio_format format) {
    dio_diagnostics diagnostics = {0};
    const dio_file *file = dio_file_decode(arena, "input", bytes, size, format == DIO_MESSAGEPACK, &diagnostics);
    const dio_node *root = file ? dio_parse(arena, file, format, &diagnostics) : NULL;
    bool is_clean = root && !diagnostics.errors;
    drop_faults(&diagnostics, root);
    return is_clean ? root : NULL;
}

static void write_as(dio_format format, const dio_node *root, dio_text *out) {
    if (format == DIO_JSON)
        dio_write_json(root, true, out);
    else if (format == DIO_YAML)
        dio_write_yaml(root, out);
    else
        dio_write_messagepack(root, out);
}

static bool have_one_shape(const dio_node *one, const dio_node *other) {
    if (one->kind != other->kind)
        return false;
    if (one->kind == DIO_NODE_SCALAR)
        return one->style != DIO_QUOTED || strcmp(one->text, other->text) == 0;
    if (one->kind == DIO_NODE_NULL)
        return true;
    bool same = one->count == other->count;
    for (uint32_t i = 0; same && i < one->count; i++)
        same = one->kind == DIO_NODE_LIST ? have_one_shape(&one->items[i], &other->items[i])
                                          : strcmp(one->entries[i].key.text, other->entries[i].key.text) == 0 &&
                                                have_one_shape(&one->entries[i].value, &other->entries[i].value);
    return same;
}

void fuzz_json(const char *bytes, size_t size) {
    dio_arena arena = {0};
    const dio_node *root = parse(&arena, bytes, size, DIO_JSON);
    for (dio_format format = DIO_YAML; root && format <= DIO_MESSAGEPACK; format++) {
        dio_text written = {0};
        write_as(format, root, &written);
        const dio_node *again = parse(&arena, dio_text_string(&written), written.length, format);
        insist(again && have_one_shape(root, again), "a document is the same in every format");
        dio_text_free(&written);
    }
    parse(&arena, bytes, size, DIO_MESSAGEPACK);
    dio_arena_free(&arena);
}

static void read_and_write(dio_game *game, const dio_field *field, const dio_node *node, dio_arena *arena) {
    dio_entity self = dio_find_entity(game, "main/hero", NULL);
    void *value = dio_arena_allocate(arena, field->type->size), *again = dio_arena_allocate(arena, field->type->size);
    dio_value_copy(field->type, value, field->defaults);
    dio_value_copy(field->type, again, field->defaults);
    dio_diagnostics diagnostics = {0};
    bool read = dio_read_value(game, self, field, value, node, true, &diagnostics);
    drop_faults(&diagnostics, read);
    if (read) {
        dio_node written = dio_write_value(game, field->type, value, arena);
        insist(dio_read_value(game, self, field, again, &written, false, &diagnostics), "a written value can be read");
        drop_faults(&diagnostics, true);
    }
    dio_value_release(field->type, value);
    dio_value_release(field->type, again);
}

static dio_game *lasting_game;

static void end_lasting_game(void) {
    dio_game_destroy(lasting_game);
}

// A map of properties to values, in YAML. Reading changes nothing, so one game serves for all inputs.
void fuzz_values(const char *bytes, size_t size) {
    if (!lasting_game) {
        dio_game_desc desc = fuzzed_game();
        lasting_game = start_fuzzed(&desc);
        insist(lasting_game && atexit(end_lasting_game) == 0, "the game starts");
    }
    dio_arena arena = {0};
    const dio_node *root = parse(&arena, bytes, size, DIO_YAML);
    for (uint32_t i = 0; root && root->kind == DIO_NODE_MAP && i < root->count; i++) {
        const dio_entry *given = &root->entries[i];
        dio_diagnostics diagnostics = {0};
        dio_field field = {0};
        bool exists = dio_check_property(lasting_game, given->key.text, given->key.place, &field, &diagnostics);
        drop_faults(&diagnostics, exists);
        if (exists && field.type && field.defaults)
            read_and_write(lasting_game, &field, &given->value, &arena);
    }
    dio_arena_free(&arena);
}
