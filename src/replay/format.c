// Sealing entries, and checking and listing those of a file.
#include "../files/storage.h"
#include "recording.h"

#include <diorama/replay.h>

#include <stdlib.h>

#include <xxhash.h>

enum { SEAL_SIZE = 5, UINT_32 = 0xCE };

// An argument is t for text, i for an integer, r for a real, b for bytes, or ? for anything.
static const struct {
    const char *name, *arguments;
} forms[ENTRY_KIND_COUNT] = {
    [ENTRY_INPUT] = {"input", "tr"}, [ENTRY_DRIVE] = {"drive", "trr"}, [ENTRY_PUSH] = {"push", "t"},
    [ENTRY_POP] = {"pop", "t"},      [ENTRY_START] = {"start", "?i"},  [ENTRY_TICK] = {"tick", "i"},
    [ENTRY_BIND] = {"bind", "t?"},   [ENTRY_LOAD] = {"load", "tb"},    [ENTRY_RELOAD] = {"reload", ""},
    [ENTRY_READ] = {"read", "ti"},   [ENTRY_EDIT] = {"edit", "t??"},   [ENTRY_STORE] = {"store", "tttb"},
    [ENTRY_HASH] = {"hash", "i"},    [ENTRY_FAILED] = {"failed", ""},  [ENTRY_END] = {"end", ""},
};

const char *const store_actions[] = {"read", "list", "write", "delete"};
const char *const store_outcomes[] = {"done", "absent", "failed"};
const char *const path_kinds[] = {"absent", "file", "folder"};

static const char first_key[] = "\xAE" HEADING_KEY, last_entry[] = "\x92\xA3"
                                                                   "end\xCE";

uint32_t find_word(packed word, const char *const *words, uint32_t count) {
    uint32_t index = 0;
    while (index < count && !slice_is(packed_text(word), words[index]))
        index++;
    return index;
}

size_t begin_entry(packer *out, entry_kind kind) {
    size_t start = out->length;
    pack_list(out, (uint32_t)strlen(forms[kind].arguments) + 2);
    pack_string(out, forms[kind].name);
    return start;
}

static uint32_t checksum(const uint8_t *bytes, size_t size, uint64_t number) {
    return (uint32_t)XXH3_64bits_withSeed(bytes, size, number);
}

void seal(packer *out, size_t start, uint64_t number) {
    uint32_t sum = checksum(out->bytes + start, out->length - start, number);
    pack_raw(out, (uint8_t[]){UINT_32, (uint8_t)(sum >> 24), (uint8_t)(sum >> 16), (uint8_t)(sum >> 8), (uint8_t)sum},
             SEAL_SIZE);
}

static bool is_sealed(packed start, size_t length, uint64_t number) {
    return length > SEAL_SIZE && start[length - SEAL_SIZE] == UINT_32 &&
           packed_number(start + length - SEAL_SIZE) == checksum(start, length - SEAL_SIZE, number);
}

bool starts_as_recording(const dio_text *bytes) {
    return bytes->length > sizeof first_key && memcmp(bytes->bytes + 1, first_key, strlen(first_key)) == 0;
}

static bool fits(packed argument, char form) {
    token_kind kind = peek(argument).kind;
    return form == '?' || (form == 't' && kind == TOKEN_TEXT) || (form == 'r' && kind == TOKEN_REAL) ||
           (form == 'b' && kind == TOKEN_BYTES) || (form == 'i' && (kind == TOKEN_INTEGER || kind == TOKEN_HUGE));
}

static bool read_entry(packed start, entry *read) {
    walk item = walk_of(start, TOKEN_LIST);
    if (!walk_on(&item))
        return false;
    while (read->kind < ENTRY_KIND_COUNT && !slice_is(packed_text(item.value), forms[read->kind].name))
        read->kind++;
    if (read->kind == ENTRY_KIND_COUNT || item.left != strlen(forms[read->kind].arguments) + 1)
        return false;
    for (size_t i = 0; item.left > 1 && walk_on(&item); i++)
        if (!fits(read->arguments[i] = item.value, forms[read->kind].arguments[i]))
            return false;
    return true;
}

static bool refuse(const char *name, const char *reason, dio_diagnostics *diagnostics) {
    dio_report(diagnostics, DIO_BAD_RECORDING, DIO_NOWHERE, "cannot play '%s': %s", name, reason);
    return false;
}

// The version is read first, since a newer format may have other checksums.
static bool check_heading(const recording *self, const char *name, dio_diagnostics *diagnostics) {
    if (!starts_as_recording(&self->bytes))
        return refuse(name, self->bytes.length ? "it is not a recording, or its start is damaged" : "it is empty",
                      diagnostics);
    uint8_t format = self->heading[sizeof first_key];
    if (format <= DIO_REPLAY_FORMAT)
        return is_sealed(self->heading, packed_length(self->heading, self->bytes.length), 0) ||
               refuse(name, "its heading is damaged or cut short", diagnostics);
    dio_hint(diagnostics,
             dio_report(diagnostics, DIO_NEWER_FORMAT, DIO_NOWHERE,
                        "cannot play '%s': it has format %d, which is newer than this engine's %d", name, format,
                        DIO_REPLAY_FORMAT),
             "it needs a later version of the game");
    return false;
}

// A crash leaves part of an entry, or zeros where the disk had not caught up. A damaged length can look the same, but
// then the file still has its end.
static bool is_cut_off(packed at, packed end) {
    size_t left = (size_t)(end - at), ending = strlen(last_entry) + SEAL_SIZE - 1;
    if (left >= ending && memcmp(end - ending, last_entry, strlen(last_entry)) == 0)
        return false;
    while (left && !at[left - 1])
        left--;
    return !packed_length(at, left);
}

bool index_recording(recording *self, const char *name, dio_diagnostics *diagnostics) {
    self->heading = (packed)dio_text_string(&self->bytes);
    if (!check_heading(self, name, diagnostics))
        return false;
    packed at = skip(self->heading), end = self->heading + self->bytes.length;
    unsigned long long tick = 0;
    bool has_start = false;
    for (;;) {
        entry read = {0};
        size_t length = packed_length(at, (size_t)(end - at));
        if (!is_sealed(at, length, self->entries.count + 1) || !read_entry(at, &read))
            break;
        at += length;
        if (read.kind == ENTRY_END && has_start)
            return at == end || refuse(name, "something else follows its end", diagnostics);
        DIO_PUSH(&self->entries, read);
        has_start |= read.kind == ENTRY_START;
        tick = read.kind == ENTRY_TICK ? packed_number(read.arguments[0]) : tick;
    }
    if (!is_cut_off(at, end)) {
        dio_report(diagnostics, DIO_BAD_RECORDING, DIO_NOWHERE, "cannot play '%s': it is damaged after tick %llu", name,
                   tick);
        return false;
    }
    if (has_start)
        dio_report(diagnostics, DIO_CUT_OFF, DIO_NOWHERE, "'%s' is cut off at tick %llu, as by a crash", name, tick);
    return has_start || refuse(name, "it is cut off before the game's start", diagnostics);
}

void free_recording(recording *self) {
    dio_text_free(&self->bytes);
    free(self->entries.items);
}

// Bytes are shown as the text or the save that they are, or else by their number.
static dio_node describe_argument(packed at, dio_arena *arena) {
    token read = peek(at);
    if (read.kind != TOKEN_BYTES)
        return unpack_node(&at, DIO_NOWHERE, arena, 0);
    const char *text = dio_arena_string(arena, read.text, read.count);
    if (dio_utf8_valid_length(text, strlen(text)) == read.count)
        return dio_make_string(arena, text);
    at = (packed)read.text;
    if (packed_length(at, read.count) == read.count && peek(at).kind == TOKEN_MAP)
        return unpack_node(&at, DIO_NOWHERE, arena, 0);
    dio_node size = dio_make_map(NULL, 0);
    dio_map_node_add(arena, &size, "bytes", dio_make_integer(arena, read.count));
    return size;
}

bool dio_describe_recording(const char *location, dio_arena *arena, dio_node *entries, dio_diagnostics *diagnostics) {
    recording read = {0};
    bool good =
        read_file_start(location, SIZE_MAX, &read.bytes, diagnostics) && index_recording(&read, location, diagnostics);
    *entries = dio_make_list(NULL, 0);
    if (good)
        dio_list_node_add(arena, entries, describe_argument(read.heading, arena));
    for (uint32_t i = 0; good && i < read.entries.count; i++) {
        const entry *listed = &read.entries.items[i];
        dio_node line = dio_make_list(NULL, 0);
        dio_list_node_add(arena, &line, dio_make_string(arena, forms[listed->kind].name));
        for (size_t j = 0; forms[listed->kind].arguments[j]; j++)
            dio_list_node_add(arena, &line, describe_argument(listed->arguments[j], arena));
        dio_list_node_add(arena, entries, line);
    }
    free_recording(&read);
    return good;
}
