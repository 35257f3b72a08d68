#include "store.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Parsing a large scene takes longer than an edit should, so the latest few stay parsed.
enum { FILES_KEPT = 4 };

store *create_store(void) {
    return dio_allocate(sizeof(store));
}

static void close_file(open_file *file) {
    dio_draft_close(file->draft);
    dio_text_free(&file->disk.bytes);
    dio_text_free(&file->replacement);
    free(file->name);
    free(file->location);
    free(file);
}

void destroy_store(store *self) {
    for (uint32_t i = 0; i < self->files.count; i++)
        close_file(self->files.items[i]);
    for (uint32_t i = 0; i < self->steps.count; i++)
        free_step(&self->steps.items[i]);
    dio_dictionary_free(&self->new_nodes);
    free(self->files.items);
    free(self->steps.items);
    free(self);
}

void tidy_files(store *self) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->files.count; i++) {
        open_file *file = self->files.items[i];
        if (file->is_changed || i + FILES_KEPT < self->files.count) {
            close_file(file);
            continue;
        }
        if (file->draft)
            dio_draft_tidy(file->draft);
        file->is_in_use = false;
        self->files.items[kept++] = file;
    }
    self->files.count = kept;
}

file_state read_file_state(const char *location, dio_diagnostics *diagnostics) {
    file_state state = {.exists = access(location, F_OK) == 0};
    if (state.exists)
        dio_read_file(location, &state.bytes, diagnostics);
    return state;
}

static file_state copy_file_state(const file_state *state) {
    file_state copy = {.exists = state->exists};
    dio_text_append(&copy.bytes, dio_text_string(&state->bytes), state->bytes.length);
    return copy;
}

bool is_same_file_state(const file_state *one, const file_state *other) {
    return one->exists == other->exists && one->bytes.length == other->bytes.length &&
           memcmp(dio_text_string(&one->bytes), dio_text_string(&other->bytes), one->bytes.length) == 0;
}

static bool read_from_source(const request *asked, const dio_source *source, const char *name, file_state *state) {
    const char *label = dio_source_display(source, "", asked->arena);
    size_t length = strlen(label) - dio_ends_with(label, "/");
    const char *path = length && strncmp(name, label, length) == 0 && name[length] == '/'
                           ? dio_path_join(asked->arena, "", name + length + 1)
                           : NULL;
    state->exists = path && dio_source_probe(source, path) == DIO_PATH_FILE &&
                    dio_source_read(source, path, &state->bytes, DIO_NOWHERE, asked->diagnostics);
    return state->exists;
}

// A file that the game reads from outside its folder, or from an archive.
static bool read_from_sources(const request *asked, const char *name, file_state *state) {
    const dio_game *game = editor_of(asked)->loop.game;
    for (uint32_t i = 0; game && dio_game_source(game, i); i++)
        if (read_from_source(asked, dio_game_source(game, i), name, state))
            return true;
    for (uint32_t i = 0; game && dio_game_kit(game, i); i++)
        if (read_from_source(asked, dio_game_kit(game, i), name, state))
            return true;
    return false;
}

// The latest goes last.
static open_file *take_open_file(store *self, const char *name) {
    uint32_t index = 0;
    while (index < self->files.count && strcmp(self->files.items[index]->name, name) != 0)
        index++;
    open_file *file = index < self->files.count ? self->files.items[index] : dio_allocate(sizeof *file);
    if (index < self->files.count)
        memmove(self->files.items + index, self->files.items + index + 1,
                (--self->files.count - index) * sizeof(open_file *));
    else
        file->name = dio_duplicate(name);
    DIO_PUSH(&self->files, file);
    return file;
}

open_file *find_file(const request *asked, const char *name) {
    editor *self = editor_of(asked);
    dio_diagnostics ignored = {0};
    const char *location = confine(self, name, asked->arena, &ignored);
    dio_diagnostics_free(&ignored);
    file_state now = location ? read_file_state(location, asked->diagnostics) : (file_state){0};
    if (!now.exists && read_from_sources(asked, name, &now))
        location = NULL;
    else if (!location)
        confine(self, name, asked->arena, asked->diagnostics);
    open_file *file = has_failed(asked) ? NULL : take_open_file(self->store, name);
    if (file && !file->is_changed) {
        free(file->location);
        file->location = location ? dio_duplicate(location) : NULL;
    }
    // Within a step, nodes of the old draft may be in use; writing it will then fail, as it should.
    if (file && !file->is_changed && !is_same_file_state(&now, &file->disk) && !(file->draft && file->is_in_use)) {
        file_state old = file->disk;
        file->disk = now;
        now = old;
        dio_draft_close(file->draft);
        file->draft = NULL;
    }
    if (file)
        file->is_in_use = true;
    dio_text_free(&now.bytes);
    return file;
}

dio_draft *need_draft(const request *asked, open_file *file) {
    if (file && !file->draft && !dio_path_is_document(file->name) && !dio_ends_with(file->name, ".ecs"))
        refuse_call(asked, "%s is not YAML, JSON or MessagePack, so it is changed by the program that made it",
                    file->name);
    else if (file && !file->draft)
        file->draft =
            dio_draft_open(file->name, dio_text_string(&file->disk.bytes), file->disk.bytes.length, asked->diagnostics);
    return file ? file->draft : NULL;
}

const dio_draft *try_draft(const request *asked, open_file *file) {
    dio_diagnostics ignored = {0};
    const dio_draft *draft = need_draft(&(request){.diagnostics = &ignored, .context = asked->context}, file);
    dio_diagnostics_free(&ignored);
    return draft;
}

bool change_file(const request *asked, open_file *file, dio_amendment change) {
    bool good =
        !has_failed(asked) && need_draft(asked, file) && dio_draft_amend(file->draft, &change, asked->diagnostics);
    if (good)
        file->is_changed = true;
    return good;
}

// The draft is then no longer the file's, and must not be kept if the call fails.
member_comments take_comments(const request *asked, open_file *file, dio_route route, dio_comment_place ahead) {
    file->is_changed = true;
    const char *closing = dio_draft_take_comments(file->draft, route, DIO_COMMENTS_CLOSING, asked->arena);
    return (member_comments){dio_draft_take_comments(file->draft, route, ahead, asked->arena), closing};
}

void put_comments(const request *asked, open_file *file, dio_route route, member_comments comments) {
    if (has_failed(asked))
        return;
    dio_draft_put_comments(file->draft, route, DIO_COMMENTS_CLOSING, comments.closing);
    dio_draft_put_comments(file->draft, route, DIO_COMMENTS_ABOVE, comments.ahead);
}

void replace_file_bytes(open_file *file, const char *bytes, size_t size) {
    dio_text_truncate(&file->replacement, 0);
    dio_text_append(&file->replacement, bytes, size);
    file->is_replaced = file->is_changed = true;
}

// Replacing a file takes only the right to its folder, so a file's own mark is heeded here.
bool is_writable_file(const open_file *file) {
    struct stat status;
    return file->location && (stat(file->location, &status) != 0 || status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH));
}

// Returns whether anything was written.
static bool save_file(const request *asked, open_file *file) {
    editor *self = editor_of(asked);
    file_state after = {.exists = true, .bytes = file->replacement};
    file->replacement = (dio_text){0};
    if (!file->is_replaced)
        dio_draft_write(file->draft, &after.bytes);
    if (file->is_replaced) {
        dio_draft_close(file->draft);
        file->draft = NULL;
    }
    file_change change = {.name = file->name, .location = file->location, .before = file->disk, .after = after};
    bool differs = !is_same_file_state(&file->disk, &after);
    if (differs && !is_writable_file(file))
        dio_report(asked->diagnostics, DIO_UNWRITABLE, DIO_NOWHERE, "%s is read-only, or no part of the game's folder",
                   file->name);
    bool written = differs && !has_failed(asked) && write_change(self, &change, true, asked->diagnostics);
    file->is_replaced = false;
    file->is_changed = has_failed(asked);
    if (!written) {
        dio_text_free(&after.bytes);
        return false;
    }
    change.name = dio_duplicate(file->name);
    change.location = dio_duplicate(file->location);
    DIO_PUSH(&self->store->running.changes, change);
    file->disk = copy_file_state(&after);
    return true;
}

static void report_new_faults(const request *asked, const dio_diagnostics *faults) {
    dio_text text = {0};
    dio_diagnostics_print(faults, DIO_ERROR, &text);
    dio_text_truncate(&text, text.length - 1);
    refuse_call(asked, "the game would have errors, so nothing is changed\n%s", dio_text_string(&text));
    dio_text_free(&text);
}

bool write_changed_files(const request *asked) {
    store *self = editor_of(asked)->store;
    for (uint32_t i = 0; i < self->files.count && !has_failed(asked); i++)
        if (self->files.items[i]->is_changed)
            self->awaits_reload |= save_file(asked, self->files.items[i]);
    return !has_failed(asked);
}

bool save_changes(request *asked) {
    editor *self = editor_of(asked);
    write_changed_files(asked);
    bool written = self->store->awaits_reload;
    self->store->awaits_reload = false;
    if (written && !has_failed(asked) && !take_in_files(self) && !self->store->may_break)
        report_new_faults(asked, &self->faults);
    asked->game = self->loop.game;
    return !has_failed(asked);
}
