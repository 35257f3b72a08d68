// The scenes that game.yml lists, and their factories. All are compiled when the game loads, so that a fault in the
// last level shows before the first is played, and so that any of them can name the entities of another.
#include "game.h"

#include <math.h>
#include <stdlib.h>

// One entry of `scenes`.
typedef struct listing {
    dio_game *game;
    const dio_type *type;
    const void *value;
    dio_diagnostics *diagnostics;
} listing;

// The text under a key of the entry; null if it is absent, or with an error if it is not text.
static const dio_node *text_of(const listing *entry, const char *key) {
    dio_document written = *(const dio_document *)setting(entry->type, entry->value, key);
    const dio_node *node = dio_document_root(written);
    if (written.block && !dio_node_text(node))
        dio_report_expected(entry->diagnostics, node, "text");
    return dio_node_text(node) ? node : NULL;
}

static const dio_node *read_resources(const listing *entry, const dio_node *name, scene_context *into) {
    shelf *files = &entry->game->library.files;
    whereabouts from = {.holder = name->place.file, .shared = into->shared};
    shelved_path found = shelf_check_name(from, name, entry->diagnostics)
                             ? shelf_search(files, from, SEARCH_DOCUMENT, name->text, NULL)
                             : (shelved_path){0};
    const dio_node *root = found.path ? shelf_document(files, found, name->place, entry->diagnostics)->root : NULL;
    into->resources_missing = !root;
    if (!found.path)
        shelf_hint(files, from, name->text,
                   dio_report(entry->diagnostics, DIO_MISSING_ASSET, name->place,
                              "cannot find the resources '%s'; stand-ins are used", name->text),
                   entry->diagnostics);
    if (root && root->count == 1 && dio_node_find_key(root, "resources"))
        root = &root->entries->value;
    if (root && root->kind != DIO_NODE_MAP && root->kind != DIO_NODE_NULL)
        dio_report_expected(entry->diagnostics, root, "a map of ids to shapes, meshes and materials");
    return root && root->kind == DIO_NODE_MAP ? root : NULL;
}

// Null if the scene adds nothing, so that its spawns share their factories with those of other scenes.
static const scene_context *read_context(const listing *entry) {
    dio_arena *arena = game_arena(entry->game);
    const dio_node *shared = text_of(entry, "shared"), *resources = text_of(entry, "resources");
    scene_context *made = shared || resources ? dio_arena_allocate(arena, sizeof *made) : NULL;
    if (shared && shelf_check_name((whereabouts){0}, shared, entry->diagnostics))
        made->shared = dio_path_join(arena, "", shared->text);
    if (resources)
        made->resources = read_resources(entry, resources, made);
    return made;
}

static const dio_node *read_attributes(const listing *entry) {
    dio_arena *arena = game_arena(entry->game);
    dio_map attributes = *(const dio_map *)setting(entry->type, entry->value, "attributes");
    dio_node map = dio_make_map(NULL, 0);
    for (uint32_t i = 0; i < dio_map_count(attributes); i++)
        dio_map_node_add(arena, &map, dio_map_key(attributes, i),
                         *dio_document_root(*(const dio_document *)dio_map_value(attributes, i)));
    const dio_entry *layer = dio_node_find_key(&map, "render-layer");
    double number = 0;
    if (layer && !(dio_node_number(&layer->value, &number) && fabs(number) <= INT32_MAX && number == floor(number)))
        dio_report_expected(entry->diagnostics, &layer->value, "a whole number");
    return dio_arena_copy(arena, &map, sizeof map);
}

static bool claim_scene_name(dio_game *game, const char *name, dio_place place, dio_diagnostics *diagnostics) {
    if (!check_node_name(name, place, diagnostics))
        return false;
    const scene *twin = NULL;
    for (uint32_t i = 0; i < game->scenes.count; i++)
        twin = strcmp(game->scenes.items[i].name, name) == 0 ? &game->scenes.items[i] : twin;
    if (twin)
        dio_report_duplicate(diagnostics, "scene", name, twin->place, place);
    else if (strcmp(name, "game") == 0)
        dio_report(diagnostics, DIO_BAD_NAME, place, "a scene cannot be named 'game', which is the id of the root");
    else
        return true;
    return false;
}

static void add_scene(const listing *entry) {
    dio_game *game = entry->game;
    const dio_node *source = text_of(entry, "source"), *name = text_of(entry, "name");
    scene added = {.context = read_context(entry),
                   .attributes = read_attributes(entry),
                   .always = *(const bool *)setting(entry->type, entry->value, "always"),
                   .remember = *(const bool *)setting(entry->type, entry->value, "remember"),
                   .place = name     ? name->place
                            : source ? source->place
                                     : game->root_source->keys->place};
    if (source)
        added.source = find_blueprint(
            &game->library,
            (whereabouts){.holder = source->place.file, .shared = added.context ? added.context->shared : NULL}, source,
            NULL, entry->diagnostics);
    else
        dio_report(entry->diagnostics, DIO_MISSING_KEY, added.place, "a scene needs a 'source'");
    added.name = name           ? name->text
                 : added.source ? added.source->name
                 : source       ? dio_path_stem(game_arena(game), source->text)
                                : NULL;
    game->library.scenes_incomplete |= !added.source;
    if (added.name && claim_scene_name(game, added.name, added.place, entry->diagnostics))
        DIO_PUSH(&game->scenes, added);
}

static factory *finish_scene(dio_game *game, factory *made, const factory_request *request,
                             dio_diagnostics *diagnostics) {
    if (made)
        expand_factory(made, request, diagnostics);
    if (!made || !register_factory(made, diagnostics)) {
        game->library.scenes_incomplete = true;
        return NULL;
    }
    dio_dictionary_insert(&game->library.scenes, request->name, strlen(request->name))->value.pointer = made;
    return made;
}

static factory_request request_for(const scene *listed, const dio_node *arguments) {
    return (factory_request){.source = listed->source,
                             .name = listed->name,
                             .scene = listed->context,
                             .arguments = arguments,
                             .ignores_unused = true,
                             .is_scene = true};
}

// Every scene is expanded, whether it is loaded or not, so they count towards the limit together, and beforehand.
static bool resolve_listed(dio_game *game, dio_diagnostics *diagnostics) {
    uint64_t total = game->root_factory ? game->root_factory->count : 0;
    for (uint32_t i = 0; i < game->scenes.count; i++) {
        scene *listed = &game->scenes.items[i];
        factory_request request = request_for(listed, listed->attributes);
        listed->plain = listed->source ? resolve_factory(&game->library, &request, diagnostics) : NULL;
        total += listed->plain ? listed->plain->count : 0;
        if (total > DIO_MAX_ENTITIES) {
            dio_report(diagnostics, DIO_OVER_LIMIT, listed->place,
                       "with '%s', the scenes together have more entities than the limit of 16 million", listed->name);
            return false;
        }
    }
    return true;
}

static void compile_listed(dio_game *game, dio_diagnostics *diagnostics) {
    bool fit = resolve_listed(game, diagnostics);
    for (uint32_t i = 0; i < game->scenes.count; i++) {
        scene *listed = &game->scenes.items[i];
        factory_request request = request_for(listed, listed->attributes);
        if (!fit)
            free_factory(listed->plain);
        listed->plain = listed->current = finish_scene(game, fit ? listed->plain : NULL, &request, diagnostics);
    }
}

void compile_scenes(dio_game *game, dio_diagnostics *diagnostics) {
    const dio_type *type = settings_type(game), *entry_type = dio_type_field(type, "scenes")->type->element;
    dio_list entries = *(const dio_list *)setting(type, game->settings, "scenes");
    for (size_t i = 0; i < dio_list_count(entries); i++)
        add_scene(
            &(listing){game, entry_type, (const char *)dio_list_items(entries) + i * entry_type->size, diagnostics});
    const dio_node *start = text_of(&(listing){game, type, game->settings, diagnostics}, "start");
    if (start)
        game->start = find_scene(game, start->text, start->place, diagnostics);

    factory_request root = {.source = game->root_source, .name = "game", .is_scene = true};
    game->root_factory = finish_scene(game, resolve_factory(&game->library, &root, diagnostics), &root, diagnostics);
    compile_listed(game, diagnostics);
    for (uint32_t i = 0; i < game->library.scenes.words.count; i++)
        link_factory(game->library.scenes.words.items[i].value.pointer, diagnostics);
    for (uint32_t i = 0; game->library.checking && game->scenes.items && i < game->scenes.count; i++)
        check_resources(game, game->scenes.items[i].context, diagnostics);
}

scene *find_scene(const dio_game *game, const char *name, dio_place place, dio_diagnostics *diagnostics) {
    dio_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; i < game->scenes.count; i++) {
        if (strcmp(game->scenes.items[i].name, name) == 0)
            return &game->scenes.items[i];
        dio_suggest(&suggestion, game->scenes.items[i].name);
    }
    unsigned long number = name[strspn(name, "0123456789")] ? 0 : strtoul(name, NULL, 10);
    if (number && number <= game->scenes.count)
        return &game->scenes.items[number - 1];
    dio_hint_suggestion(
        diagnostics, dio_report(diagnostics, DIO_UNKNOWN_NAME, place, "the game has no scene '%s'", name), suggestion);
    return NULL;
}

static const dio_node *merge_parameters(dio_game *game, const dio_node *attributes, const dio_node *parameters) {
    dio_arena *arena = game_arena(game);
    dio_node merged = dio_make_map(NULL, 0), given = lasting_arguments(&game->library, parameters, arena);
    for (uint32_t i = 0; i < attributes->count; i++)
        if (!dio_node_find_key(&given, attributes->entries[i].key.text))
            dio_map_node_add(arena, &merged, attributes->entries[i].key.text, attributes->entries[i].value);
    for (uint32_t i = 0; i < given.count; i++)
        dio_map_node_add(arena, &merged, given.entries[i].key.text, given.entries[i].value);
    return dio_arena_copy(arena, &merged, sizeof merged);
}

factory *scene_factory(dio_game *game, scene *listed, const dio_node *parameters, dio_diagnostics *diagnostics) {
    if (!parameters || parameters->kind == DIO_NODE_NULL || (parameters->kind == DIO_NODE_MAP && !parameters->count))
        return listed->plain;
    if (parameters->kind != DIO_NODE_MAP) {
        dio_report_expected(diagnostics, parameters, "a map of parameters");
        return NULL;
    }
    library *self = &game->library;
    dio_text key = {0};
    dio_text_format(&key, "%u:", listed->plain->first_node);
    add_arguments_key(parameters, &key);
    const dio_word *known = dio_dictionary_find(&self->factories_by_key, key.bytes, key.length);
    factory *made = known ? known->value.pointer : NULL;
    if (!made) {
        uint64_t failures = diagnostics->failures;
        factory_request request = request_for(listed, merge_parameters(game, listed->attributes, parameters));
        self->files.attempt++;
        made = keep_factory(self, compile_factory(self, &request, diagnostics), key.bytes, key.length, failures,
                            diagnostics);
        dio_node given = dio_node_copy(game_arena(game), parameters);
        if (made)
            made->parameters = dio_arena_copy(game_arena(game), &given, sizeof given);
    }
    dio_text_free(&key);
    return made;
}
