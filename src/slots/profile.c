// The profile: {diorama-profile: FORMAT, version, values, checksum} in MessagePack. A file that cannot be read is never
// lost: it is set aside under another name, or else left alone.
#include "keeper.h"

#include <inttypes.h>
#include <stdlib.h>

#include <xxhash.h>

enum { PROFILE_FORMAT = 1, LARGEST_PROFILE = 16 << 20 };
static const char file_name[] = "profile.msgpack", heading[] = "\x84\xAF"
                                                               "diorama-profile";

void forget_profile(profile *known) {
    free(known->values.bytes);
    free(known->version);
    *known = (profile){0};
}

static void take_profile(profile *known, packed root) {
    dio_arena arena = {0};
    known->version = dio_duplicate(packed_string(packed_find(root, "version"), &arena));
    pack_packed(&known->values, packed_find(root, "values"));
    dio_arena_free(&arena);
}

// Its name comes from its bytes, so that it replaces no other.
static bool set_aside(dio_game *game, const char *name, const dio_text *bytes, dio_diagnostics *faults) {
    dio_arena arena = {0};
    const char *copy =
        dio_arena_format(&arena, "profile-%016" PRIx64 ".broken", XXH3_64bits(dio_text_string(bytes), bytes->length));
    bool good = ask_store(game, (dio_store_request){DIO_STORE_WRITE, copy, dio_text_string(bytes), bytes->length}, NULL,
                          faults) == DIO_STORE_DONE;
    if (good)
        dio_report(faults, DIO_BAD_USER_SETTING, DIO_NOWHERE, "'%s' is damaged; a copy of it is kept as '%s'", name,
                   copy);
    dio_arena_free(&arena);
    return good;
}

// Returns whether the file is damaged.
static bool read_file(dio_game *game, profile *known, const char *name, dio_diagnostics *faults) {
    dio_text bytes = {0};
    dio_store_result outcome =
        ask_store(game, (dio_store_request){DIO_STORE_READ, name, .size = SIZE_MAX}, &bytes, faults);
    packed root = (packed)dio_text_string(&bytes);
    size_t start = strlen(heading);
    bool is_profile =
        outcome == DIO_STORE_DONE && bytes.length > start && memcmp(root + 1, heading + 1, start - 1) == 0;
    bool is_whole = is_profile && has_checksum(root, bytes.length), is_damaged = false;
    // A newer format may have another checksum.
    if (is_profile && root[start] > PROFILE_FORMAT)
        dio_report(faults, DIO_NEWER_FORMAT, DIO_NOWHERE, "'%s' has format %d, which is newer than this engine's %d",
                   name, root[start], PROFILE_FORMAT);
    else if (is_whole && packed_find(root, "values") && peek(packed_find(root, "values")).kind == TOKEN_MAP)
        take_profile(known, root);
    else if (outcome == DIO_STORE_DONE)
        is_damaged = set_aside(game, name, &bytes, faults);
    dio_text_free(&bytes);
    return is_damaged;
}

static profile *profile_of(dio_game *game) {
    profile *known = &keeper_of(game)->profile;
    if (known->is_read)
        return known;
    dio_diagnostics faults = {0};
    known->is_read = true;
    if (read_file(game, known, file_name, &faults))
        read_file(game, known, "profile.msgpack.previous", &faults);
    if (!known->values.length)
        pack_map(&known->values, 0);
    known->is_protected = faults.failures;
    if (known->is_protected)
        dio_report(&faults, DIO_BAD_USER_SETTING, DIO_NOWHERE,
                   "the profile is left as it is, and changes to it last only until the game ends");
    dio_log_diagnostics(game, &faults);
    return known;
}

bool write_profile(dio_game *game, dio_diagnostics *diagnostics) {
    profile *known = &keeper_of(game)->profile;
    bool is_due = known->is_changed && !known->is_protected;
    known->is_changed = false;
    if (!is_due)
        return true;
    packer out = {0};
    pack_raw(&out, heading, strlen(heading));
    pack_integer(&out, PROFILE_FORMAT);
    pack_string(&out, "version");
    pack_string(&out, game_version(game));
    pack_string(&out, "values");
    pack_raw(&out, known->values.bytes, known->values.length);
    pack_string(&out, "checksum");
    pack_unsigned(&out, XXH3_64bits(out.bytes, out.length));
    known->is_unwritten = ask_store(game, (dio_store_request){DIO_STORE_WRITE, file_name, out.bytes, out.length}, NULL,
                                    diagnostics) != DIO_STORE_DONE;
    free(out.bytes);
    return !known->is_unwritten;
}

dio_node dio_profile_get(dio_game *game, const char *key, dio_arena *arena) {
    packed values = profile_of(game)->values.bytes, found = key ? packed_find(values, key) : values;
    return found ? unpack_node(&found, DIO_NOWHERE, arena, 0) : dio_make_null();
}

const char *dio_profile_version(dio_game *game) {
    return profile_of(game)->version;
}

static void pack_as_text(void *out, const dio_node *reference) {
    pack_string(out, reference->text);
}

// The key keeps its place, so that setting what is there changes nothing.
static bool pack_with(packer *out, packed values, const char *key, const dio_node *value) {
    bool is_due = value && value->kind != DIO_NODE_NULL, good = true;
    open_pack map = begin_pack(out);
    for (walk entry = walk_of(values, TOKEN_MAP);;) {
        bool has_more = walk_on(&entry);
        if (has_more && !slice_is(entry.key, key)) {
            map.count++;
            pack_text(out, entry.key);
            pack_packed(out, entry.value);
        } else if (is_due) {
            pack_key(out, &map, key);
            good = pack_node(out, value, pack_as_text, out, 0);
            is_due = false;
        }
        if (!has_more)
            break;
    }
    end_map(out, map);
    return good;
}

bool dio_profile_set(dio_game *game, const char *key, const dio_node *value, dio_diagnostics *diagnostics) {
    profile *known = profile_of(game);
    packer changed = {0}, old = known->values;
    if (!pack_with(&changed, old.bytes, key, value) || changed.length > LARGEST_PROFILE) {
        dio_report(diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE,
                   "'%s' nests too deeply, or would take the profile over the limit of 16 MiB", key);
        free(changed.bytes);
        return false;
    }
    known->is_changed |= changed.length != old.length || memcmp(changed.bytes, old.bytes, old.length) != 0;
    known->values = changed;
    bool good = game->ticking || write_profile(game, diagnostics);
    known->values = good ? changed : old;
    free(good ? old.bytes : changed.bytes);
    return good;
}
