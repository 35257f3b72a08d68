// Saves and recordings. Their checksums are put right first, or no change would get past them.
#include "../../src/replay/recording.h"
#include "targets.h"

#include <diorama/properties.h>
#include <diorama/replay.h>
#include <diorama/saves.h>

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { SAVE_SEAL = 9, ENTRY_SEAL = 5, MOST_TICKS = 40 };

// An input may be the save as JSON, in which more changes leave it well formed.
static void pack_save(const char *bytes, size_t size, dio_text *save) {
    dio_arena arena = {0};
    dio_diagnostics ignored = {0};
    const dio_node *root = size && bytes[0] == '{' ? dio_parse_text(&arena, bytes, size, DIO_JSON, &ignored) : NULL;
    if (root)
        dio_write_messagepack(root, save);
    else
        dio_text_append(save, bytes, size);
    dio_diagnostics_free(&ignored);
    dio_arena_free(&arena);
    uint64_t checksum = save->length > SAVE_SEAL ? XXH3_64bits(save->bytes, save->length - SAVE_SEAL) : 0;
    for (size_t i = 1; save->length > SAVE_SEAL && i < SAVE_SEAL; i++, checksum >>= 8)
        save->bytes[save->length - i] = (char)checksum;
}

void fuzz_saves(const char *bytes, size_t size) {
    dio_text save = {0};
    pack_save(bytes, size, &save);
    // With no room to spare, so that a read past the end is seen.
    void *exact = memcpy(dio_allocate(save.length), dio_text_string(&save), save.length);
    if (packed_length(exact, save.length)) {
        dio_game_desc desc = fuzzed_game();
        dio_game *game = start_fuzzed(&desc);
        uint64_t before = dio_quick_hash(game);
        dio_diagnostics diagnostics = {0};
        bool loaded = dio_load_bytes(game, exact, save.length, "the input", &diagnostics);
        drop_faults(&diagnostics, loaded);
        insist(loaded || dio_quick_hash(game) == before, "a load that fails changes nothing");
        if (loaded)
            play_on(game);
        dio_game_destroy(game);
    }
    free(exact);
    dio_text_free(&save);
}

static void seal_again(packed at, size_t size, packer *out) {
    uint64_t number = 0;
    for (size_t length; (length = packed_length(at, size)) > ENTRY_SEAL; at += length, size -= length) {
        size_t start = out->length;
        pack_raw(out, at, length - ENTRY_SEAL);
        seal(out, start, number++);
    }
    if (size)
        pack_raw(out, at, size);
}

void fuzz_recordings(const char *bytes, size_t size) {
    packer sealed = {0};
    seal_again((packed)bytes, size, &sealed);
    dio_game_desc desc = fuzzed_game();
    desc.replay = "the input";
    desc.replay_bytes = sealed.bytes;
    desc.replay_size = sealed.length;
    dio_game *game = sealed.length ? start_fuzzed(&desc) : NULL;
    for (int tick = 0; game && tick < MOST_TICKS && dio_is_replaying(game); tick++)
        dio_game_step(game);
    if (game) {
        dio_diagnostics diagnostics = {0};
        drop_faults(&diagnostics, dio_check_replay(game, &diagnostics));
        insist(!dio_world_verify(dio_game_world(game)), "a replay leaves the world whole");
    }
    dio_game_destroy(game);
    free(sealed.bytes);
}
