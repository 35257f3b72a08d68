// Checking a scene's resources. An entry has no type until a `ref` names it, so one that nothing names yet is read as
// whatever its first key suggests.
#include "game.h"

static bool looks_like(const dio_type *type, const dio_node *entry) {
    const char *key = entry->entries->key.text;
    return dio_type_field(type, key) || dio_same_name(key, type->declared.name);
}

// Reads the entry as a `ref` would.
static void read_entry(dio_game *game, const scene_context *where, const dio_type *type, const dio_entry *entry,
                       dio_diagnostics *diagnostics) {
    editor edits = make_editor(&game->library, where, diagnostics);
    reader input = make_reader(&edits, true);
    dio_node reference = dio_make_map(NULL, 0);
    dio_map_node_add(&edits.scratch, &reference, "ref", entry->key);
    reference.place = entry->value.place;
    void *value = dio_arena_allocate(&edits.scratch, type->size);
    read_edit(&input, &(dio_field){.declared.name = entry->key.text, .type = type, .defaults = type->defaults}, value,
              EDIT_REPLACE, &reference, entry->key.place);
    dio_value_release(type, value);
    dio_arena_free(&edits.scratch);
}

static void check_entry(dio_game *game, const scene_context *where, const dio_entry *entry,
                        dio_diagnostics *diagnostics) {
    const dio_type *shape = dio_schema_type(game->schema, "std.shape"), *likeliest = NULL, *type;
    const dio_node *key = &entry->value.entries->key;
    dio_suggestion suggestion = {.wanted = key->text};
    for (uint32_t i = 0; (type = dio_schema_type_at(game->schema, i)); i++) {
        if (type != shape && !type->takes_resource)
            continue;
        for (uint32_t j = 0; j < type->field_count; j++)
            dio_suggest(&suggestion, type->fields[j].declared.name);
        dio_diagnostics trial = {0};
        read_entry(game, where, type, entry, &trial);
        bool fits = !trial.failures;
        dio_diagnostics_free(&trial);
        if (fits)
            return;
        likeliest = !likeliest && looks_like(type, &entry->value) ? type : likeliest;
    }
    if (likeliest)
        read_entry(game, where, likeliest, entry, diagnostics);
    else
        dio_hint_suggestion(
            diagnostics,
            dio_report(diagnostics, DIO_UNKNOWN_KEY, key->place, "no shape, mesh or material has a '%s'", key->text),
            suggestion);
}

void check_resources(dio_game *game, const scene_context *where, dio_diagnostics *diagnostics) {
    const dio_node *all = where ? where->resources : NULL;
    for (uint32_t i = 0; all && i < all->count; i++)
        if (all->entries[i].value.kind == DIO_NODE_MAP && all->entries[i].value.count)
            check_entry(game, where, &all->entries[i], diagnostics);
}
