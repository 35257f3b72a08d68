// The registry through which modules join a game.
#include "game.h"

#include <stdlib.h>

static void validate(void *data, const factory *from, const recipe *made, const recipe *host,
                     dio_diagnostics *diagnostics) {
    dio_game *game = data;
    if (game->library.checking)
        note_given_names(&game->library, made);
    for (uint32_t i = 0; i < game->modules.count; i++)
        if (game->modules.items[i].module->validate)
            game->modules.items[i].module->validate(game->modules.items[i].state, &(dio_subject){from, made, host},
                                                    diagnostics);
}

static bool translate(void *data, const dio_file *file, const dio_node **root, dio_diagnostics *diagnostics) {
    const dio_game *game = data;
    for (const joined_module *at = game->modules.items; at && at < game->modules.items + game->modules.count; at++)
        if (at->module->translate && at->module->translate(at->state, file, root, diagnostics))
            return true;
    return false;
}

static void join(dio_game *game, const dio_module *module) {
    void *state = module->create ? module->create(game, module) : module->context;
    DIO_PUSH(&game->modules, (joined_module){module, state});
}

static bool is_renewed(const dio_module *module) {
    return module->renews && module->create;
}

// A service stays until something provides another of its name, as whatever is made anew does.
void join_modules(dio_game *game, const dio_game *previous, bool all_new) {
    const dio_game_desc *desc = &game->lasting->desc;
    game->library.hooks.context = game;
    game->library.hooks.validate = validate;
    game->library.files.translate = translate;
    game->library.files.context = game;
    for (uint32_t i = 0; previous && i < previous->services.words.count; i++)
        dio_provide_service(game, previous->services.words.items[i].text,
                            previous->services.words.items[i].value.pointer);
    for (uint32_t i = 0; all_new && i < desc->module_count; i++)
        join(game, desc->modules[i]);
    for (uint32_t i = 0; previous && !all_new && i < previous->modules.count; i++) {
        if (is_renewed(previous->modules.items[i].module))
            join(game, previous->modules.items[i].module);
        else
            DIO_PUSH(&game->modules, previous->modules.items[i]);
    }
}

void prepare_modules(dio_game *game, dio_diagnostics *diagnostics) {
    for (uint32_t i = 0; i < game->modules.count; i++)
        if (game->modules.items[i].module->prepare)
            game->modules.items[i].module->prepare(game->modules.items[i].state, game->library.checking, diagnostics);
}

void resume_in_modules(dio_game *game, dio_entity entity, int64_t ticks_away) {
    for (uint32_t i = 0; ticks_away && i < game->modules.count; i++)
        if (game->modules.items[i].module->resume)
            game->modules.items[i].module->resume(game->modules.items[i].state, entity, ticks_away);
}

void leave_modules(dio_game *game, bool all) {
    while (game->modules.count) {
        joined_module last = game->modules.items[--game->modules.count];
        if (last.module->destroy && (all || is_renewed(last.module)))
            last.module->destroy(last.state);
    }
    free(game->modules.items);
    dio_dictionary_free(&game->services);
}

void dio_provide_service(dio_game *game, const char *name, void *service) {
    dio_dictionary_insert(&game->services, name, strlen(name))->value.pointer = service;
}

void *dio_find_service(const dio_game *game, const char *name) {
    const dio_word *word = dio_dictionary_find(&game->services, name, strlen(name));
    return word ? word->value.pointer : NULL;
}
