// Writing a recording as the game is played.
#include "../files/storage.h"
#include "recording.h"

#include <diorama/replay.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

struct recorder {
    dio_game *game;
    ledger *files;
    FILE *file;
    packer waiting;
    uint64_t entry_count;
    int fault; // the errno that ended the writing
};

static const char *location_of(const recorder *self) {
    return self->game->lasting->desc.record;
}

static void end_entry(recorder *self, size_t start) {
    seal(&self->waiting, start, ++self->entry_count);
}

static void flush(recorder *self) {
    if (!self->file)
        return;
    if (!self->fault && (fwrite(self->waiting.bytes, 1, self->waiting.length, self->file) != self->waiting.length ||
                         fflush(self->file) != 0)) {
        self->fault = errno;
        dio_log(self->game, DIO_LOG_WARN, "the recording '%s' ends here: %s", location_of(self), strerror(self->fault));
    }
    self->waiting.length = 0;
}

static void pack_state(packer *out, const file_state *state) {
    if (!state)
        pack_nil(out);
    else if (state->bytes)
        pack_bytes(out, state->bytes, (uint32_t)state->size);
    else
        pack_string(out, path_kinds[state->kind]);
}

static void record_edit(void *data, const char *name, const file_state *before, const file_state *now) {
    recorder *self = data;
    size_t start = begin_entry(&self->waiting, ENTRY_EDIT);
    pack_string(&self->waiting, name);
    pack_state(&self->waiting, before);
    pack_state(&self->waiting, now);
    end_entry(self, start);
}

static void record_read(void *data, const char *name, uint64_t hash) {
    recorder *self = data;
    size_t start = begin_entry(&self->waiting, ENTRY_READ);
    pack_string(&self->waiting, name);
    pack_unsigned(&self->waiting, hash);
    end_entry(self, start);
}

recorder *create_recorder(dio_game *game, ledger *files) {
    recorder *self = dio_allocate(sizeof *self);
    *self = (recorder){.game = game, .files = files};
    files->on_change = record_edit;
    files->on_first_read = record_read;
    files->context = self;
    return self;
}

static void pack_heading(const dio_game *game, packer *out) {
    const dio_game_desc *desc = &game->lasting->desc;
    open_pack map = begin_pack(out);
    pack_key(out, &map, HEADING_KEY);
    pack_integer(out, DIO_REPLAY_FORMAT);
    const char *const texts[][2] = {{"engine", DIO_VERSION}, {"game", game->name}, {"version", game_version(game)}};
    for (size_t i = 0; i < DIO_COUNT(texts); i++) {
        pack_key(out, &map, texts[i][0]);
        pack_string(out, texts[i][1]);
    }
    pack_key(out, &map, "seed");
    pack_unsigned(out, desc->seed);
    pack_key(out, &map, "user-folder");
    pack_bool(out, desc->user_folder);
    pack_key(out, &map, "mods");
    pack_list(out, desc->mod_count);
    dio_arena scratch = {0};
    for (uint32_t i = desc->mod_count; i--;)
        pack_string(out, dio_source_display(dio_game_source(game, i), "", &scratch));
    dio_arena_free(&scratch);
    pack_key(out, &map, "checksum");
    end_map(out, map);
    seal(out, 0, 0);
}

// A slip on the command line must not cost a scene or a save.
static bool may_replace(const char *location, dio_diagnostics *diagnostics) {
    dio_text start = {0};
    bool allowed =
        disk_probe(location) != DIO_PATH_FILE || read_file_start(location, DIO_MAX_NAME, &start, diagnostics);
    if (start.length && !starts_as_recording(&start)) {
        dio_report(diagnostics, DIO_UNWRITABLE, DIO_NOWHERE, "'%s' is not a recording, so it is not replaced by one",
                   location);
        allowed = false;
    }
    dio_text_free(&start);
    return allowed;
}

bool begin_file(recorder *self, dio_diagnostics *diagnostics) {
    if (self->file)
        return true;
    packer heading = {0};
    pack_heading(self->game, &heading);
    if (may_replace(location_of(self), diagnostics) &&
        dio_write_file(location_of(self), heading.bytes, heading.length, diagnostics) &&
        !(self->file = fopen(location_of(self), "abe")))
        dio_report(diagnostics, DIO_UNWRITABLE, DIO_NOWHERE, "cannot write '%s': %s", location_of(self),
                   strerror(errno));
    free(heading.bytes);
    return self->file;
}

void record_deed(recorder *self, const deed *done) {
    packer *out = &self->waiting;
    size_t start = begin_entry(out, done->kind);
    if (done->name)
        pack_string(out, done->name);
    else if (done->kind == ENTRY_START)
        pack_nil(out);
    if (done->kind == ENTRY_INPUT || done->kind == ENTRY_DRIVE)
        pack_float(out, done->value.x);
    switch (done->kind) {
    case ENTRY_DRIVE: pack_float(out, done->value.y); break;
    case ENTRY_START: pack_unsigned(out, self->game->random_state); break;
    case ENTRY_TICK: pack_integer(out, (int64_t)self->game->tick + 1); break;
    case ENTRY_BIND: pack_node(out, done->bindings, NULL, NULL, 0); break;
    case ENTRY_LOAD: pack_bytes(out, done->bytes, (uint32_t)done->size); break;
    default: break;
    }
    end_entry(self, start);
    if (done->kind >= ENTRY_START)
        flush(self);
}

void record_answer(recorder *self, const dio_store_request *request, dio_store_result outcome, const dio_text *answer) {
    size_t start = begin_entry(&self->waiting, ENTRY_STORE);
    pack_string(&self->waiting, store_actions[request->action]);
    pack_string(&self->waiting, request->name);
    pack_string(&self->waiting, store_outcomes[outcome]);
    pack_bytes(&self->waiting, dio_text_string(answer), (uint32_t)answer->length);
    end_entry(self, start);
    flush(self);
}

void record_outcome(recorder *self, bool succeeded, uint64_t hash) {
    size_t start = begin_entry(&self->waiting, succeeded ? ENTRY_HASH : ENTRY_FAILED);
    if (succeeded)
        pack_unsigned(&self->waiting, hash);
    end_entry(self, start);
}

bool end_recorder(recorder *self, dio_diagnostics *diagnostics) {
    end_entry(self, begin_entry(&self->waiting, ENTRY_END));
    flush(self);
    int fault = self->file && fclose(self->file) != 0 && !self->fault ? errno : self->fault;
    if (fault)
        dio_report(diagnostics, DIO_UNWRITABLE, DIO_NOWHERE, "cannot write all of '%s': %s", location_of(self),
                   strerror(fault));
    self->files->on_change = NULL;
    self->files->on_first_read = NULL;
    free(self->waiting.bytes);
    free(self);
    return !fault;
}
