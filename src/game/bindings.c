// The controls that a player has chosen, kept as input.yml in the game's folder among the user's settings: a map of
// actions to bindings. Entries that this version of the game cannot use stay in the file.
#include "actions.h"

#include "../files/storage.h"
#include "../replay/tape.h"

#include <stdlib.h>

static const char *bindings_path(const dio_game *game, dio_arena *arena) {
    return dio_arena_format(arena, "%s/input.yml", player_folder(game, arena));
}

static dio_store_result serve_file(void *location, const dio_store_request *request, dio_text *answer) {
    bool reads = request->action == DIO_STORE_READ;
    if (reads && disk_probe(location) == DIO_PATH_ABSENT)
        return DIO_STORE_ABSENT;
    dio_diagnostics faults = {0};
    bool done = reads ? dio_read_file(location, answer, &faults)
                      : dio_write_file(location, request->bytes, request->size, &faults);
    if (!done) {
        dio_text_truncate(answer, 0);
        dio_text_add(answer, faults.list.items[0]->remark.message);
    }
    dio_diagnostics_free(&faults);
    return done ? DIO_STORE_DONE : DIO_STORE_FAILED;
}

// By way of the tape, so that a replay has the bindings of whoever recorded it, and changes nobody's.
static dio_store_result use_file(dio_game *game, const char *path, dio_store_request request, dio_text *answer) {
    request.name = dio_path_name(path);
    return serve_through_tape(game, (dio_store){serve_file, (char *)path}, &request, answer);
}

static bool write_stored(dio_game *game, const char *path, const dio_text *bytes, dio_diagnostics *diagnostics) {
    dio_text reason = {0};
    dio_store_request request = {DIO_STORE_WRITE, .bytes = bytes->bytes, .size = bytes->length};
    bool written = use_file(game, path, request, &reason) == DIO_STORE_DONE;
    if (!written)
        dio_report(diagnostics, DIO_UNWRITABLE, DIO_NOWHERE, "%s", dio_text_string(&reason));
    dio_text_free(&reason);
    return written;
}

// Null if the file is not there, or with an error if it cannot be read. Its bytes are left in `bytes`.
static const dio_node *read_stored(dio_game *game, const char *path, dio_text *bytes, dio_arena *arena,
                                   dio_diagnostics *diagnostics) {
    dio_store_result result = use_file(game, path, (dio_store_request){DIO_STORE_READ, .size = SIZE_MAX}, bytes);
    if (result == DIO_STORE_FAILED)
        dio_report(diagnostics, DIO_UNREADABLE, DIO_NOWHERE, "%s", dio_text_string(bytes));
    const dio_file *file = result == DIO_STORE_DONE
                               ? dio_file_decode(arena, path, dio_text_string(bytes), bytes->length, false, diagnostics)
                               : NULL;
    const dio_node *root = file ? dio_parse(arena, file, DIO_YAML, diagnostics) : NULL;
    if (root && root->kind != DIO_NODE_MAP && root->kind != DIO_NODE_NULL)
        dio_report_expected(diagnostics, root, "a map of actions to controls");
    return root && root->kind == DIO_NODE_MAP ? root : NULL;
}

static void choose(dio_game *game, action *rebound, const dio_node *chosen, binding_list bindings) {
    dio_arena scratch = {0};
    dio_node copy = chosen ? dio_node_copy(&scratch, chosen) : dio_make_null();
    block_release(rebound->chosen.block);
    rebound->chosen.block = NULL;
    if (chosen)
        dio_document_set(&rebound->chosen, &copy);
    free(rebound->bindings.items);
    rebound->bindings = bindings;
    game->input->levels_stale = true;
    dio_arena_free(&scratch);
}

void load_bindings(dio_game *game, dio_diagnostics *diagnostics) {
    dio_arena arena = {0};
    dio_text bytes = {0};
    dio_diagnostics faults = {0};
    const dio_node *stored = read_stored(game, bindings_path(game, &arena), &bytes, &arena, &faults);
    for (uint32_t i = 0; stored && i < stored->count; i++) {
        faults.blamed = stored->entries[i].key.place;
        action *rebound = find_action(game, stored->entries[i].key.text, &faults);
        binding_list bindings = {0};
        if (rebound && read_bindings(&stored->entries[i].value, rebound->shown.type, &bindings, &faults))
            choose(game, rebound, &stored->entries[i].value, bindings);
        else
            free(bindings.items);
    }
    for (uint32_t i = 0; i < faults.list.count; i++) {
        const dio_remark *remark = &faults.list.items[i]->remark;
        dio_report(diagnostics, DIO_BAD_USER_SETTING, DIO_NOWHERE, "%s%s; the default controls are used in its place",
                   remark->file ? dio_arena_format(&arena, "%s:%u: ", remark->file, remark->line) : "",
                   remark->message);
    }
    dio_diagnostics_free(&faults);
    dio_text_free(&bytes);
    dio_arena_free(&arena);
}

static bool store_choice(dio_game *game, const char *name, const dio_node *chosen, dio_diagnostics *diagnostics) {
    dio_arena arena = {0};
    dio_text bytes = {0}, out = {0};
    dio_diagnostics faults = {0};
    const char *path = bindings_path(game, &arena);
    const dio_node *stored = read_stored(game, path, &bytes, &arena, &faults);
    dio_node all = dio_make_map(NULL, 0);
    for (uint32_t i = 0; stored && i < stored->count; i++)
        if (!dio_same_key(stored->entries[i].key.text, name))
            dio_map_node_add(&arena, &all, stored->entries[i].key.text, stored->entries[i].value);
    if (chosen)
        dio_map_node_add(&arena, &all, name, *chosen);
    dio_write_yaml(&all, &out);
    const dio_diagnostic *unreadable = dio_diagnostics_find(&faults, DIO_UNREADABLE);
    if (unreadable)
        dio_report(diagnostics, DIO_UNREADABLE, DIO_NOWHERE, "%s", unreadable->remark.message);
    // A file that could not be understood may be one that its user can still mend.
    bool good =
        !unreadable &&
        (!faults.failures || write_stored(game, dio_arena_format(&arena, "%s.broken", path), &bytes, diagnostics)) &&
        write_stored(game, path, &out, diagnostics);
    dio_diagnostics_free(&faults);
    dio_text_free(&bytes);
    dio_text_free(&out);
    dio_arena_free(&arena);
    return good;
}

const dio_node *dio_action_bindings(const dio_game *game, const char *name, dio_diagnostics *diagnostics) {
    const action *found = find_action(game, name, diagnostics);
    return !found ? NULL : found->chosen.block ? dio_document_root(found->chosen) : found->defaults;
}

static bool bind(dio_game *game, const char *name, const dio_node *chosen, dio_diagnostics *diagnostics) {
    action *rebound = find_action(game, name, diagnostics);
    chosen = chosen && chosen->kind != DIO_NODE_NULL ? chosen : NULL;
    binding_list bindings = {0};
    if (!rebound || !read_bindings(chosen ? chosen : rebound->defaults, rebound->shown.type, &bindings, diagnostics) ||
        (game->lasting->desc.user_folder && !store_choice(game, rebound->shown.name, chosen, diagnostics))) {
        free(bindings.items);
        return false;
    }
    choose(game, rebound, chosen, bindings);
    return true;
}

bool dio_bind_action(dio_game *game, const char *name, const dio_node *chosen, dio_diagnostics *diagnostics) {
    dio_node none = dio_make_null();
    return begin_deed(game, &(deed){ENTRY_BIND, .name = name, .bindings = chosen ? chosen : &none}, diagnostics) &&
           end_deed(game, bind(game, name, chosen, diagnostics));
}
