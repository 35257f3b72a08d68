#include "keeper.h"

#include "../replay/tape.h"

#include <stdlib.h>

static void flush_profile(dio_game *game) {
    if (!keeper_of(game)->profile.is_changed)
        return;
    dio_diagnostics faults = {0};
    write_profile(game, &faults);
    dio_log_diagnostics(game, &faults);
}

static void after_tick(dio_game *game) {
    serve_requests(game);
    flush_profile(game);
}

static void close_keeper(dio_game *game) {
    keeper *self = keeper_of(game);
    self->profile.is_changed |= self->profile.is_unwritten;
    flush_profile(game);
    forget_profile(&self->profile);
    for (uint32_t i = 0; i < self->memory.count; i++) {
        free(self->memory.items[i].name);
        dio_text_free(&self->memory.items[i].bytes);
    }
    free(self->memory.items);
    free(self->requests.items);
    dio_arena_free(&self->request_arena);
    free(self);
}

keeper *keeper_of(dio_game *game) {
    lasting *kept = game->lasting;
    if (!kept->keeper) {
        kept->keeper = dio_allocate(sizeof *kept->keeper);
        kept->keeper->store = (dio_store){kept->desc.user_folder ? serve_from_disk : serve_from_memory, game};
        kept->after_tick = after_tick;
        kept->close_keeper = close_keeper;
    }
    return kept->keeper;
}

dio_store dio_use_store(dio_game *game, dio_store store) {
    keeper *self = keeper_of(game);
    dio_store previous = self->store;
    flush_profile(game);
    forget_profile(&self->profile);
    self->store = store;
    return previous;
}

dio_store_result ask_store(dio_game *game, dio_store_request request, dio_text *answer, dio_diagnostics *diagnostics) {
    dio_text unwanted = {0};
    answer = answer ? answer : &unwanted;
    dio_text_truncate(answer, 0);
    dio_store_result outcome = serve_through_tape(game, keeper_of(game)->store, &request, answer);
    if (outcome == DIO_STORE_FAILED)
        dio_report(diagnostics, request.action >= DIO_STORE_WRITE ? DIO_UNWRITABLE : DIO_UNREADABLE, DIO_NOWHERE, "%s",
                   dio_text_string(answer));
    dio_text_free(&unwanted);
    return outcome;
}
