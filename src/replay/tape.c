#include "recording.h"

#include <diorama/replay.h>

#include <stdlib.h>

typedef struct tape {
    ledger files;
    recorder *recorder;
    player *player;
    uint32_t depth; // of deeds: those inside another are the game's own, and come again by themselves
} tape;

bool open_tape(dio_game *game, dio_diagnostics *diagnostics) {
    const dio_game_desc *desc = &game->lasting->desc;
    if (!desc->record && !desc->replay)
        return true;
    tape *self = game->lasting->tape = dio_allocate(sizeof *self);
    game->lasting->witnesses.ledger = &self->files;
    if (desc->record)
        self->recorder = create_recorder(game, &self->files);
    return !desc->replay || (self->player = create_player(game, &self->files, diagnostics));
}

void close_tape(dio_game *game) {
    tape *self = game->lasting->tape;
    if (!self)
        return;
    dio_diagnostics ignored = {0};
    dio_end_recording(game, &ignored);
    dio_diagnostics_free(&ignored);
    destroy_player(self->player);
    free_ledger(&self->files);
    free(self);
}

bool dio_end_recording(dio_game *game, dio_diagnostics *diagnostics) {
    tape *self = game->lasting->tape;
    recorder *ended = self ? self->recorder : NULL;
    if (ended)
        self->recorder = NULL;
    return !ended || end_recorder(ended, diagnostics);
}

bool dio_is_replaying(const dio_game *game) {
    const tape *self = game->lasting->tape;
    return self && self->player && has_more(self->player);
}

bool dio_check_replay(const dio_game *game, dio_diagnostics *diagnostics) {
    const tape *self = game->lasting->tape;
    return !self || !self->player || !report_divergence(self->player, diagnostics);
}

// Scripts run while a game is being loaded too.
static bool comes_from_outside(const dio_game *game) {
    const tape *self = game->lasting->tape;
    return self && !self->depth && !game->ticking && !game->settling && game->lasting->is_loaded;
}

static bool intrudes(const dio_game *game) {
    return dio_is_replaying(game) && !is_performing(game->lasting->tape->player);
}

bool admit_deed(dio_game *game, const deed *done) {
    if (!comes_from_outside(game))
        return true;
    if (intrudes(game))
        return false;
    if (game->lasting->tape->recorder)
        record_deed(game->lasting->tape->recorder, done);
    return true;
}

bool begin_deed(dio_game *game, deed *done, dio_diagnostics *diagnostics) {
    tape *self = game->lasting->tape;
    if (comes_from_outside(game)) {
        if (done->kind == ENTRY_START && self->recorder && !begin_file(self->recorder, diagnostics))
            return false;
        if (intrudes(game) && done->kind != ENTRY_START && done->kind != ENTRY_TICK) {
            dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "this cannot be done while a recording plays");
            return false;
        }
        if (intrudes(game)) {
            // After a load or a reload that differs, the game is left as it is, to be looked at.
            if (!play_up_to(self->player, done, diagnostics) && done->kind == ENTRY_TICK)
                return false;
        }
        if (self->recorder)
            record_deed(self->recorder, done);
        self->files.reloading = done->kind == ENTRY_RELOAD;
    }
    if (self)
        self->depth++;
    return true;
}

bool end_deed(dio_game *game, bool succeeded) {
    tape *self = game->lasting->tape;
    if (self)
        self->depth--;
    if (!comes_from_outside(game))
        return succeeded;
    self->files.reloading = false;
    uint64_t hash = succeeded && (self->recorder || dio_is_replaying(game)) ? dio_quick_hash(game) : 0;
    if (self->recorder)
        record_outcome(self->recorder, succeeded, hash);
    if (dio_is_replaying(game))
        compare_outcome(self->player, hash);
    if (intrudes(game) && succeeded)
        play_remainder(self->player);
    return succeeded;
}

dio_store_result serve_through_tape(dio_game *game, dio_store store, const dio_store_request *request,
                                    dio_text *answer) {
    tape *self = game->lasting->tape;
    dio_store_result outcome = self && self->player ? answer_from_recording(self->player, request, answer)
                                                    : store.serve(store.context, request, answer);
    if (self && self->recorder)
        record_answer(self->recorder, request, outcome, answer);
    return outcome;
}
