// Steps that are made whole or not at all, and going back and forth through them.
#include "store.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Past this the oldest steps are forgotten.
enum { MOST_HISTORY_BYTES = 256 << 20 };

void free_step(history_step *step) {
    for (uint32_t i = 0; i < step->changes.count; i++) {
        file_change *change = &step->changes.items[i];
        dio_text_free(&change->before.bytes);
        dio_text_free(&change->after.bytes);
        free(change->name);
        free(change->location);
    }
    free(step->changes.items);
    free(step->label);
    *step = (history_step){0};
}

const char *undo_label(const store *self) {
    return self->done ? self->steps.items[self->done - 1].label : NULL;
}

const char *redo_label(const store *self) {
    return self->done < self->steps.count ? self->steps.items[self->done].label : NULL;
}

void label_step(const request *asked, const char *format, ...) {
    history_step *running = &editor_of(asked)->store->running;
    if (running->label)
        return;
    dio_text label = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(&label, format, arguments);
    va_end(arguments);
    running->label = dio_duplicate(dio_text_string(&label));
    dio_text_free(&label);
}

// The name must still lead where it did, since a folder on the way may have become a link.
static bool is_as_left(const editor *self, const file_change *change, const file_state *left,
                       dio_diagnostics *diagnostics) {
    dio_arena arena = {0};
    const char *location = confine(self, change->name, &arena, diagnostics);
    file_state now = location ? read_file_state(location, diagnostics) : (file_state){0};
    bool same = location && strcmp(location, change->location) == 0 && is_same_file_state(&now, left);
    if (location && !same)
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "%s has been changed by someone else, so it is left alone",
                   change->name);
    dio_text_free(&now.bytes);
    dio_arena_free(&arena);
    return same;
}

static uint32_t count_missing_folders(const char *location, dio_arena *arena) {
    uint32_t count = 0;
    while (*(location = dio_path_folder(arena, location)) && access(location, F_OK) != 0)
        count++;
    return count;
}

// One that something else has been put in stays, since rmdir fails on it.
static void remove_folders(const char *location, uint32_t count, dio_arena *arena) {
    while (count--)
        rmdir(location = dio_path_folder(arena, location));
}

bool write_change(const editor *self, file_change *change, bool forwards, dio_diagnostics *diagnostics) {
    const file_state *to = forwards ? &change->after : &change->before;
    if (!is_as_left(self, change, forwards ? &change->before : &change->after, diagnostics))
        return false;
    dio_arena arena = {0};
    uint32_t missing = count_missing_folders(change->location, &arena);
    change->folders_made = missing > change->folders_made ? missing : change->folders_made;
    bool good = to->exists
                    ? dio_write_file(change->location, dio_text_string(&to->bytes), to->bytes.length, diagnostics)
                    : unlink(change->location) == 0;
    if (!to->exists && !good)
        dio_report(diagnostics, DIO_UNWRITABLE, DIO_NOWHERE, "cannot delete %s: %s", change->name, strerror(errno));
    if (!to->exists || !good)
        remove_folders(change->location, change->folders_made, &arena);
    dio_arena_free(&arena);
    return good;
}

static file_change *change_in_turn(history_step *step, uint32_t turn, bool forwards) {
    return &step->changes.items[forwards ? turn : step->changes.count - 1 - turn];
}

// Whether no file of the step has been changed since. Only its first turn says how a file was left.
static bool can_replay(const editor *self, history_step *step, bool forwards, dio_diagnostics *diagnostics) {
    dio_dictionary seen = {0};
    bool good = true;
    for (uint32_t turn = 0; good && turn < step->changes.count; turn++) {
        const file_change *change = change_in_turn(step, turn, forwards);
        good = dio_dictionary_insert(&seen, change->location, strlen(change->location))->value.number++ ||
               is_as_left(self, change, forwards ? &change->before : &change->after, diagnostics);
    }
    dio_dictionary_free(&seen);
    return good;
}

static bool replay_step(editor *self, history_step *step, bool forwards, dio_diagnostics *diagnostics) {
    if (!can_replay(self, step, forwards, diagnostics))
        return false;
    uint32_t done = 0;
    while (done < step->changes.count &&
           write_change(self, change_in_turn(step, done, forwards), forwards, diagnostics))
        done++;
    bool whole = done == step->changes.count;
    while (!whole && done--)
        write_change(self, change_in_turn(step, done, forwards), !forwards, diagnostics);
    take_in_files(self);
    return whole;
}

static size_t size_of_step(const history_step *step) {
    size_t size = 0;
    for (uint32_t i = 0; i < step->changes.count; i++)
        size += step->changes.items[i].before.bytes.length + step->changes.items[i].after.bytes.length;
    return size;
}

static void keep_running_step(store *self) {
    while (self->steps.count > self->done)
        free_step(&self->steps.items[--self->steps.count]);
    DIO_PUSH(&self->steps, self->running);
    self->running = (history_step){0};
    uint32_t oldest = self->steps.count - 1;
    for (size_t size = 0; oldest && (size += size_of_step(&self->steps.items[oldest])) < MOST_HISTORY_BYTES;)
        oldest--;
    for (uint32_t i = 0; i < oldest; i++)
        free_step(&self->steps.items[i]);
    self->done = self->steps.count -= oldest;
    memmove(self->steps.items, self->steps.items + oldest, self->steps.count * sizeof *self->steps.items);
}

dio_node call_as_step(const editor_method *called, request *asked) {
    editor *self = editor_of(asked);
    store *files = self->store;
    bool is_broken = is_broken_game(self);
    if (is_broken && !(called->traits & MENDS))
        return refuse_call(asked, "the game has errors; mend those first");
    bool had_preview = self->preview;
    take_back_preview(self);
    files->may_break = is_broken || (files->depth && files->may_break);
    files->depth++;
    dio_node result = called->plain.call(asked);
    save_changes(asked);
    self->revision += had_preview;
    if (--files->depth)
        return result;
    label_step(asked, "%s", called->plain.name);
    if (files->running.changes.count && has_failed(asked))
        replay_step(self, &files->running, false, asked->diagnostics);
    else if (files->running.changes.count)
        keep_running_step(files);
    free_step(&files->running);
    return result;
}

static dio_node travel(const request *asked, bool forwards) {
    editor *self = editor_of(asked);
    store *files = self->store;
    if (files->done == (forwards ? files->steps.count : 0))
        return refuse_call(asked, "there is nothing to %s", forwards ? "redo" : "undo");
    if (replay_step(self, &files->steps.items[files->done - !forwards], forwards, asked->diagnostics))
        files->done = forwards ? files->done + 1 : files->done - 1;
    return dio_make_null();
}

static dio_node undo_step(const request *asked) {
    return travel(asked, false);
}

static dio_node redo_step(const request *asked) {
    return travel(asked, true);
}

static dio_node call_group(const request *asked) {
    const dio_node *calls = asked->parameters[0];
    responder answering = editor_responder(editor_of(asked));
    dio_node results = dio_make_list(NULL, 0);
    if (asked->parameters[2] && read_count(asked, asked->parameters[2], 0) != editor_of(asked)->revision)
        return refuse_call(asked, "the game has been changed by someone else meanwhile, so it is left alone");
    if (asked->parameters[1])
        label_step(asked, "%s", asked->parameters[1]->text);
    for (uint32_t i = 0; i < calls->count && !has_failed(asked); i++) {
        request inner = {.arena = asked->arena, .diagnostics = asked->diagnostics, .context = asked->context};
        dio_node result = dio_make_null();
        dispatch_request(&answering, &inner, &calls->items[i], &result);
        dio_list_node_add(asked->arena, &results, result);
    }
    return results;
}

const editor_method history_methods[] = {
    {{"history.group", call_group, 1, {{"calls", LIST}, {"label", TEXT}, {"revision", ANY_VALUE}}},
     WORLDLESS | WRITES | MENDS},
    {{"history.undo", undo_step, 0, {{0}}}, WORLDLESS},
    {{"history.redo", redo_step, 0, {{0}}}, WORLDLESS},
    {{0}, 0},
};
