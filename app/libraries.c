// The engine's own shared libraries, which lie beside the program and are loaded when they are first needed.
#include "commands.h"
#include "loop.h"

#include <dlfcn.h>
#include <string.h>

// It stays loaded, since graphics drivers leave threads and exit handlers behind.
const void *load_own_library(const char *file, const char *symbol, dio_arena *arena, const char **reason) {
    void *handle = dlopen(dio_arena_format(arena, "%s/%s", program_folder(arena), file), RTLD_NOW);
    const char *const *version = handle ? dlsym(handle, symbol) : NULL;
    *reason = !version ? dlerror() : strcmp(*version, DIO_VERSION) != 0 ? "it belongs to another version" : NULL;
    return *reason ? NULL : version;
}

const dio_display_functions *load_display_library(dio_arena *arena, dio_diagnostics *diagnostics) {
    const char *reason;
    const dio_display_functions *library = load_own_library(DIO_DISPLAY_LIBRARY, "dio_display_library", arena, &reason);
    if (library)
        return library;
    dio_hint(diagnostics,
             dio_report(diagnostics, DIO_NO_GRAPHICS, DIO_NOWHERE, "cannot load the library that draws: %s", reason),
             DIO_DISPLAY_LIBRARY " goes beside the program, and needs SDL2, SDL2_image and libepoxy; "
                                 "--headless runs without it");
    return NULL;
}

// A game plays the same without them.
void open_speakers(game_loop *loop, dio_arena *arena) {
    const char *reason;
    if (!(loop->sound = load_own_library(DIO_SPEAKERS_LIBRARY, "dio_speakers_library", arena, &reason)))
        dio_log(loop->game, DIO_LOG_WARN, "cannot load the library that plays sound: %s", reason);
    else if (!(loop->speakers = loop->sound->open(loop->game, DIO_SOUND_CARD)))
        dio_log(loop->game, DIO_LOG_INFO, "there is no sound card; playing in silence");
}
