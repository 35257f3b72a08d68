// Playing a recording: doing its deeds again, giving the game the answers that it got then, and comparing the hashes.
#include "../files/storage.h"
#include "recording.h"

#include <diorama/input.h>
#include <diorama/saves.h>

#include <stdlib.h>

enum { MOST_FILES_NAMED = 5 };

struct player {
    dio_game *game;
    ledger *files;
    recording played;
    uint32_t next;                   // of its entries
    DIO_ARRAY(const entry *) unused; // the store's answers to this deed that it has not asked for yet
    dio_dictionary last_answers;     // the store's, by action and name
    dio_arena scratch;
    entry_kind doing;
    bool performing;
    const char *divergence, *divergence_hint;
    dio_arena arena;
};

static const entry *upcoming(const player *self) {
    return self->next < self->played.entries.count ? &self->played.entries.items[self->next] : NULL;
}

static bool is_answer(const entry *listed) {
    return listed && listed->kind >= ENTRY_READ && listed->kind <= ENTRY_STORE;
}

static const char *name_in(player *self, const entry *listed) {
    return packed_string(listed->arguments[0], &self->scratch);
}

static void impose(player *self, const char *name, packed state) {
    token read = peek(state);
    uint32_t kind = find_word(state, path_kinds, DIO_COUNT(path_kinds));
    if (read.kind == TOKEN_BYTES)
        impose_file(self->files, name, (file_state){DIO_PATH_FILE, read.text, read.count});
    else if (kind < DIO_COUNT(path_kinds))
        impose_file(self->files, name, (file_state){.kind = (dio_path_kind)kind});
}

// The disk has the files as they were left, or as they have become since.
static void undo_edits(player *self) {
    dio_dictionary undone = {0};
    for (uint32_t i = 0; i < self->played.entries.count; i++) {
        const entry *listed = &self->played.entries.items[i];
        const char *name = listed->kind == ENTRY_EDIT ? name_in(self, listed) : NULL;
        if (name && !dio_dictionary_insert(&undone, name, strlen(name))->value.number++)
            impose(self, name, listed->arguments[1]);
    }
    dio_dictionary_free(&undone);
}

static dio_slot *last_answer(player *self, slice action, slice name) {
    const char *key =
        dio_arena_format(&self->scratch, "%.*s %.*s", (int)action.length, action.text, (int)name.length, name.text);
    return &dio_dictionary_insert(&self->last_answers, key, strlen(key))->value;
}

static void take_answers(player *self) {
    self->unused.count = 0;
    for (const entry *listed; is_answer(listed = upcoming(self)); self->next++) {
        if (listed->kind == ENTRY_EDIT)
            impose(self, name_in(self, listed), listed->arguments[2]);
        if (listed->kind != ENTRY_STORE)
            continue;
        DIO_PUSH(&self->unused, listed);
        last_answer(self, packed_text(listed->arguments[0]), packed_text(listed->arguments[1]))->constant = listed;
    }
}

// A game that has changed may ask for more than it did. It then finds what was last found, or an empty store.
dio_store_result answer_from_recording(player *self, const dio_store_request *request, dio_text *answer) {
    const entry *found = NULL;
    for (uint32_t i = 0; !found && i < self->unused.count; i++) {
        const entry *listed = self->unused.items[i];
        if (listed && slice_is(packed_text(listed->arguments[0]), store_actions[request->action]) &&
            slice_is(packed_text(listed->arguments[1]), request->name)) {
            found = listed;
            self->unused.items[i] = NULL;
        }
    }
    if (!found)
        found = last_answer(self, slice_of(store_actions[request->action]), slice_of(request->name))->constant;
    if (!found)
        return request->action == DIO_STORE_LIST || request->action == DIO_STORE_WRITE ? DIO_STORE_DONE
                                                                                       : DIO_STORE_ABSENT;
    dio_text_append(answer, peek(found->arguments[3]).text, peek(found->arguments[3]).count);
    return (dio_store_result)find_word(found->arguments[2], store_outcomes, DIO_STORE_FAILED);
}

// A mod that lay in the game's folder was written down by its path from there.
static void take_mods(player *self, dio_game_desc *desc) {
    walk mod = walk_of(packed_find(self->played.heading, "mods"), TOKEN_LIST);
    const char **mods = dio_arena_allocate(&self->arena, mod.left * sizeof *mods);
    for (desc->mods = mods; walk_on(&mod); desc->mod_count++) {
        const char *name = packed_string(mod.value, &self->arena);
        const char *inside = dio_arena_format(&self->arena, "%s/%s", desc->path ? desc->path : ".", name);
        mods[desc->mod_count] = disk_probe(inside) == DIO_PATH_ABSENT ? name : inside;
    }
}

player *create_player(dio_game *game, ledger *files, dio_diagnostics *diagnostics) {
    dio_game_desc *desc = &game->lasting->desc;
    player *self = dio_allocate(sizeof *self);
    *self = (player){.game = game, .files = files};
    if (desc->replay_bytes)
        dio_text_append(&self->played.bytes, desc->replay_bytes, desc->replay_size);
    if ((!desc->replay_bytes && !read_file_start(desc->replay, SIZE_MAX, &self->played.bytes, diagnostics)) ||
        !index_recording(&self->played, desc->replay, diagnostics)) {
        destroy_player(self);
        return NULL;
    }
    desc->seed = packed_number(packed_find(self->played.heading, "seed"));
    // It is only ever asked whether there is one: the recording answers for all that was in it.
    desc->user_folder = peek(packed_find(self->played.heading, "user-folder")).integer ? desc->replay : NULL;
    if (!desc->mod_count)
        take_mods(self, desc);
    undo_edits(self);
    take_answers(self);
    return self;
}

void destroy_player(player *self) {
    if (!self)
        return;
    free_recording(&self->played);
    free(self->unused.items);
    dio_dictionary_free(&self->last_answers);
    dio_arena_free(&self->scratch);
    dio_arena_free(&self->arena);
    free(self);
}

bool has_more(const player *self) {
    return upcoming(self) && (!self->divergence || self->game->lasting->desc.record);
}

bool is_performing(const player *self) {
    return self->performing;
}

static void perform(player *self, const entry *listed, dio_diagnostics *diagnostics) {
    dio_game *game = self->game;
    const char *name = name_in(self, listed);
    packed second = listed->arguments[1];
    dio_vec2 value = {(float)peek(second).real, (float)peek(listed->arguments[2]).real};
    self->performing = true;
    switch (listed->kind) {
    case ENTRY_INPUT: dio_input(game, name, value.x, diagnostics); break;
    case ENTRY_DRIVE: dio_drive_action(game, name, value, diagnostics); break;
    case ENTRY_PUSH: dio_push_context(game, name, diagnostics); break;
    case ENTRY_POP: dio_pop_context(game, name); break;
    case ENTRY_LOAD: dio_load_bytes(game, peek(second).text, peek(second).count, name, diagnostics); break;
    case ENTRY_RELOAD: dio_reload(game, diagnostics); break;
    case ENTRY_BIND: {
        dio_node bindings = unpack_node(&second, DIO_NOWHERE, &self->scratch, 0);
        dio_bind_action(game, name, &bindings, diagnostics);
        break;
    }
    default: break;
    }
    self->performing = false;
}

static void take_start(player *self, const entry *listed, deed *next, dio_diagnostics *diagnostics) {
    next->name =
        peek(listed->arguments[0]).kind == TOKEN_TEXT ? packed_string(listed->arguments[0], &self->arena) : NULL;
    self->game->random_state = packed_number(listed->arguments[1]);
    const char *maker = packed_string(packed_find(self->played.heading, "game"), &self->scratch);
    if (strcmp(maker, self->game->name) != 0)
        dio_report(diagnostics, DIO_MISFIT, DIO_NOWHERE, "'%s' was recorded by a game named '%s'",
                   self->game->lasting->desc.replay, maker);
}

bool play_up_to(player *self, deed *next, dio_diagnostics *diagnostics) {
    while (has_more(self)) {
        const entry *listed = upcoming(self);
        dio_arena_clear(&self->scratch);
        self->next += !is_answer(listed);
        take_answers(self);
        self->doing = listed->kind;
        // What failed then changed nothing.
        if (upcoming(self) && upcoming(self)->kind == ENTRY_FAILED && listed->kind != ENTRY_START)
            continue;
        if (listed->kind == next->kind && listed->kind == ENTRY_START)
            take_start(self, listed, next, diagnostics);
        if (listed->kind == next->kind)
            return true;
        dio_diagnostics faults = {0};
        perform(self, listed, &faults);
        dio_log_diagnostics(self->game, &faults);
    }
    return false;
}

void play_remainder(player *self) {
    for (uint32_t i = self->next; i < self->played.entries.count; i++)
        if (self->played.entries.items[i].kind == ENTRY_TICK)
            return;
    play_up_to(self, &(deed){.kind = ENTRY_END}, NULL);
}

static const char *explain_divergence(player *self) {
    dio_text names = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->next; i++) {
        const entry *listed = &self->played.entries.items[i];
        const char *name = listed->kind == ENTRY_READ ? name_in(self, listed) : NULL;
        if (name && !imposed_file(self->files, name) &&
            differs_from(self->files, name, packed_number(listed->arguments[1])) && count++ < MOST_FILES_NAMED)
            dio_text_format(&names, "%s%s", names.length ? ", " : "changed since it was recorded: ", name);
    }
    if (count > MOST_FILES_NAMED)
        dio_text_format(&names, " and %u more", count - MOST_FILES_NAMED);
    const char *engine = packed_string(packed_find(self->played.heading, "engine"), &self->scratch);
    if (!count && strcmp(engine, DIO_VERSION) != 0)
        dio_text_format(&names, "it was recorded with version %s of the engine", engine);
    const char *hint = names.length ? dio_arena_string(&self->arena, names.bytes, names.length)
                                    : "none of the files that it read has changed; look for new files, and for code "
                                      "that depends on the clock or on anything else outside the game";
    dio_text_free(&names);
    return hint;
}

void compare_outcome(player *self, uint64_t hash) {
    const entry *listed = upcoming(self);
    if (!listed || listed->kind != ENTRY_HASH)
        return;
    self->next++;
    if (self->divergence || packed_number(listed->arguments[0]) == hash)
        return;
    self->divergence = dio_arena_format(&self->arena, "tick %llu%s", (unsigned long long)self->game->tick,
                                        self->doing == ENTRY_START    ? ", as it starts"
                                        : self->doing == ENTRY_LOAD   ? ", after loading a save"
                                        : self->doing == ENTRY_RELOAD ? ", after a reload"
                                                                      : "");
    self->divergence_hint = explain_divergence(self);
}

bool report_divergence(const player *self, dio_diagnostics *diagnostics) {
    if (self->divergence)
        dio_hint(diagnostics,
                 dio_report(diagnostics, DIO_DIVERGED, DIO_NOWHERE, "the game first differs from '%s' at %s",
                            self->game->lasting->desc.replay, self->divergence),
                 "%s", self->divergence_hint);
    return self->divergence;
}
