// Steps are kept as they were written, so the paths in them are looked for later than those in other values, and must
// find their way back to the folder of the blueprint that was instantiated.
#include "game.h"

#include <string.h>

// The home of the recipe's last thread or trigger that the file wrote, or null.
static const char *home_in(const recipe *made, const dio_file *holder) {
    const char *home = NULL;
    for (const edit *change = made->edits; change; change = change->next) {
        const blueprint *entered = change->where->entered;
        if (change->inner_key && (change->key.file == holder || (entered && entered->file == holder)))
            home = change->where->home;
    }
    return home;
}

// Null if the home adds nothing to the search.
static const char *find_at_home(library *self, const char *home, const dio_node *name, dio_kind kind,
                                dio_arena *arena) {
    const dio_file *holder = name->place.file;
    if (!home || strcmp(home, dio_path_folder(arena, holder->path)) == 0)
        return NULL;
    size_t length = strcspn(name->text, "#");
    const char *path = dio_arena_string(arena, name->text, length);
    search_kind sought = kind == DIO_ASSET ? SEARCH_ASSET : SEARCH_DOCUMENT;
    const char *with =
        shelf_search(&self->files, (whereabouts){.home = home, .holder = holder}, sought, path, NULL).path;
    const char *without = shelf_search(&self->files, (whereabouts){.holder = holder}, sought, path, NULL).path;
    if (!length || !with || (without && strcmp(with, without) == 0))
        return NULL;
    dio_diagnostics ignored = {0};
    bool is_template = kind != DIO_ASSET && find_template_node(self, holder, name, &ignored);
    dio_diagnostics_free(&ignored);
    return is_template ? NULL : dio_arena_format(arena, "/%s%s", with, name->text + length);
}

static dio_node renamed(const dio_node *name, const char *text) {
    dio_node copy = *name;
    copy.text = text ? text : name->text;
    copy.count = (uint32_t)strlen(copy.text);
    return copy;
}

// Steps that a script has written have no home.
static bool is_from_document(const dio_node *name) {
    return name->place.file && dio_path_is_document(name->place.file->path);
}

dio_node dio_locate_name(dio_game *game, dio_entity entity, const dio_node *name, dio_kind kind, dio_arena *arena) {
    if (!is_from_document(name) || !dio_alive(game->world, entity))
        return *name;
    const dio_file *holder = name->place.file;
    const layer_stack *stack = find_stack(&game->layers, entity);
    const char *home = NULL;
    for (uint32_t i = stack ? stack->layers.count : 0; !home && i--;)
        home = home_in(stack->layers.items[i].applied.made, holder);
    origin made = origin_of(&game->library, entity);
    const recipe *own = recipe_at(made.from, made.node);
    home = home ? home : home_in(own, holder);
    // A state's exit steps outlast it.
    for (uint32_t i = 0; !home && i < own->extras->state_count; i++)
        home = home_in(own->extras->states[i].layer, holder);
    return renamed(name, find_at_home(&game->library, home, name, kind, arena));
}

dio_node dio_subject_locate_name(const dio_subject *subject, const dio_node *name, dio_kind kind, dio_arena *arena) {
    library *self = subject->from->library;
    if (!is_from_document(name))
        return *name;
    const char *found = find_at_home(self, home_in(subject->made, name->place.file), name, kind, arena);
    // A fragment's user may supply the file.
    for (uint32_t i = 0; !found && subject->from->in_fragment && i < self->user_folders.words.count; i++)
        found = find_at_home(self, self->user_folders.words.items[i].text, name, kind, arena);
    return renamed(name, found);
}
