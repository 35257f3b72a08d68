// Saves as bytes and as files: the checksum, the format's version, and what is done before and after loading one.
#include "../files/storage.h"
#include "../game/systems.h"
#include "../replay/tape.h"
#include "snapshot.h"

#include <diorama/module.h>
#include <diorama/properties.h>

#include <stdlib.h>

#include <xxhash.h>

// A save starts with its map's header and this key, and ends with a checksum of all the bytes before it.
static const char first_key[] = "\xAC"
                                "diorama-save";
enum { CHECKSUM_SIZE = 9 };

bool is_between_ticks(dio_game *game, const char *what, dio_diagnostics *diagnostics) {
    if (!game->library.root || game->ticking || game->settling || game->systems->running) {
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "a game cannot be %s %s", what,
                   game->library.root ? "in the middle of a tick" : "before it has started");
        return false;
    }
    dio_game_settle(game);
    return true;
}

bool take_own_snapshot(dio_game *game, const snapshot_desc *desc, packer *out, snapshot *taken,
                       dio_diagnostics *diagnostics) {
    bool good = take_snapshot(game, desc, out, diagnostics);
    pack_nil(out);
    *taken = (snapshot){out->bytes, desc->style};
    return good;
}

static bool pack_save(dio_game *game, const dio_save_desc *desc, packer *out, dio_diagnostics *diagnostics) {
    snapshot_desc taken = {.only = desc ? desc->entity : 0, .about = desc ? desc->about : NULL};
    if (!is_between_ticks(game, "saved", diagnostics) || (taken.only && !require_alive(game, taken.only, diagnostics)))
        return false;
    taken.only = taken.only == game->library.root ? 0 : taken.only;
    // Growing by steps would copy a large save several times.
    grow_packer(out, taken.only ? 0 : game->lasting->last_save_size / 8 * 9);
    if (!take_snapshot(game, &taken, out, diagnostics))
        return false;
    game->lasting->last_save_size = taken.only ? game->lasting->last_save_size : out->length;
    pack_unsigned(out, XXH3_64bits(out->bytes, out->length));
    return true;
}

bool dio_save_bytes(dio_game *game, const dio_save_desc *desc, dio_text *out, dio_diagnostics *diagnostics) {
    packer save = {0};
    bool good = pack_save(game, desc, &save, diagnostics);
    if (good && !out->bytes) {
        *pack_room(&save, 1) = 0;
        *out = (dio_text){.bytes = (char *)save.bytes, .length = save.length - 1, .capacity = save.capacity};
        return true;
    }
    if (good)
        dio_text_append(out, save.bytes, save.length);
    free(save.bytes);
    return good;
}

bool dio_save(dio_game *game, const char *location, const dio_save_desc *desc, dio_diagnostics *diagnostics) {
    packer save = {0};
    bool good = pack_save(game, desc, &save, diagnostics) &&
                write_file_keeping_previous(location, save.bytes, save.length, diagnostics);
    free(save.bytes);
    return good;
}

static bool refuse(const char *name, const char *reason, dio_diagnostics *diagnostics) {
    dio_report(diagnostics, DIO_BAD_SAVE, DIO_NOWHERE, "cannot load '%s': %s", name, reason);
    return false;
}

// Returns where the format's version ends, or null. The version is read first, since a newer format may have another
// checksum.
static packed check_format(const uint8_t *bytes, size_t size, const char *name, dio_diagnostics *diagnostics) {
    size_t header = size && bytes[0] == 0xDE ? 3 : 1, start = header + strlen(first_key);
    if (size <= start || memcmp(bytes + header, first_key, strlen(first_key)) != 0) {
        refuse(name, size ? "it is not a save, or its start is damaged" : "it is empty", diagnostics);
    } else if (bytes[start] > DIO_SAVE_FORMAT) {
        dio_hint(diagnostics,
                 dio_report(diagnostics, DIO_NEWER_FORMAT, DIO_NOWHERE,
                            "cannot load '%s': it has format %d, which is newer than this engine's %d", name,
                            bytes[start], DIO_SAVE_FORMAT),
                 "it needs a later version of the game");
    } else {
        return bytes + start + 1;
    }
    return NULL;
}

bool has_checksum(const uint8_t *bytes, size_t size) {
    packed checksum = size > CHECKSUM_SIZE ? bytes + size - CHECKSUM_SIZE : NULL;
    return checksum && *checksum == 0xCF && packed_number(checksum) == XXH3_64bits(bytes, size - CHECKSUM_SIZE) &&
           packed_length(bytes, size) == size;
}

static bool check_save(const uint8_t *bytes, size_t size, const char *name, dio_diagnostics *diagnostics) {
    if (!check_format(bytes, size, name, diagnostics))
        return false;
    if (!has_checksum(bytes, size))
        return refuse(name, "it is damaged or cut short, since its checksum is wrong", diagnostics);
    return true;
}

// The rest of the world is restored with it, as it is now.
static bool restore_part(dio_game *game, restore_desc *desc, packed id, dio_diagnostics *diagnostics) {
    dio_arena arena = {0};
    packer rest = {0};
    dio_entity replaced = dio_find_entity(game, packed_string(id, &arena), NULL);
    desc->part = desc->whole;
    desc->is_own = true;
    bool good = take_own_snapshot(game, &(snapshot_desc){.style.everything = true, .except = replaced}, &rest,
                                  &desc->whole, diagnostics) &&
                restore_snapshot(game, desc, diagnostics);
    free(rest.bytes);
    dio_arena_free(&arena);
    return good;
}

static bool restore_save(dio_game *game, restore_desc desc, dio_diagnostics *diagnostics) {
    packed alone = packed_find(packed_find(desc.whole.root, "about"), "entity");
    return alone ? restore_part(game, &desc, alone, diagnostics) : restore_snapshot(game, &desc, diagnostics);
}

// What the game has dealt with is not lost, and so is no longer a warning.
static void settle_misfits(dio_game *game, uint32_t first, dio_diagnostics *diagnostics) {
    dio_text_free(&game->leftovers);
    for (uint32_t i = first; i < diagnostics->list.count; i++) {
        dio_diagnostic *fault = diagnostics->list.items[i];
        if (fault->code == DIO_MISFIT && fault->severity == DIO_WARNING) {
            fault->severity = DIO_NOTE;
            diagnostics->warnings--;
            dio_hint(diagnostics, fault, "the game's migration has dealt with it");
        }
    }
}

static bool migrate(dio_game *game, const char *version, const dio_node *lost, uint32_t first_fault,
                    dio_diagnostics *diagnostics) {
    for (uint32_t i = 0; i < game->modules.count; i++) {
        const joined_module *joined = &game->modules.items[i];
        game->ticking = true;
        dio_migration_result result =
            joined->module->migrate ? joined->module->migrate(joined->state, version, lost, diagnostics) : DIO_MIGRATED;
        game->ticking = false;
        if (result == DIO_MIGRATION_FAILED)
            return false;
        if (result == DIO_MIGRATED_ALL)
            settle_misfits(game, first_fault, diagnostics);
    }
    dio_game_settle(game);
    return true;
}

// The game's own code runs on the loaded world, so the world from before is kept to go back to if that fails.
static bool restore_and_migrate(dio_game *game, packed root, const char *version, dio_diagnostics *diagnostics) {
    dio_arena arena = {0};
    dio_node lost = dio_make_list(NULL, 0);
    dio_text leftovers = {0};
    packer before = {0};
    restore_desc back = {.is_own = true};
    dio_text_append(&leftovers, game->leftovers.bytes, game->leftovers.length);
    uint32_t first_fault = diagnostics->list.count;
    bool loaded =
        take_own_snapshot(game, &(snapshot_desc){.style.everything = true}, &before, &back.whole, diagnostics) &&
        restore_save(game, (restore_desc){.whole.root = root, .lost = &lost, .lost_arena = &arena}, diagnostics);
    bool good = loaded && migrate(game, version, &lost, first_fault, diagnostics);
    if (loaded && !good) {
        dio_text_truncate(&game->leftovers, 0);
        dio_text_append(&game->leftovers, leftovers.bytes, leftovers.length);
        restore_snapshot(game, &back, diagnostics);
    }
    free(before.bytes);
    dio_text_free(&leftovers);
    dio_arena_free(&arena);
    return good;
}

bool dio_load_bytes(dio_game *game, const void *bytes, size_t size, const char *name, dio_diagnostics *diagnostics) {
    if (!is_between_ticks(game, "loaded", diagnostics) || !check_save(bytes, size, name, diagnostics) ||
        !begin_deed(game, &(deed){ENTRY_LOAD, .name = dio_path_name(name), .bytes = bytes, .size = size}, diagnostics))
        return false;
    dio_arena arena = {0};
    packed about = packed_find(bytes, "about");
    const char *version = packed_string(packed_find(about, "version"), &arena);
    if (!slice_is(packed_text(packed_find(about, "game")), game->name))
        dio_report(diagnostics, DIO_MISFIT, DIO_NOWHERE, "'%s' was saved by a game named '%s'", name,
                   packed_string(packed_find(about, "game"), &arena));
    bool good = strcmp(version, game_version(game)) == 0
                    ? restore_save(game, (restore_desc){.whole.root = bytes}, diagnostics)
                    : restore_and_migrate(game, bytes, version, diagnostics);
    dio_arena_free(&arena);
    return end_deed(game, good);
}

bool dio_load(dio_game *game, const char *location, dio_diagnostics *diagnostics) {
    dio_text bytes = {0};
    uint32_t listed = diagnostics->list.count;
    bool good = read_file_start(location, SIZE_MAX, &bytes, diagnostics) &&
                dio_load_bytes(game, dio_text_string(&bytes), bytes.length, location, diagnostics);
    dio_text_truncate(&bytes, 0);
    dio_text_format(&bytes, "%s.previous", location);
    if (diagnostics->list.count > listed && diagnostics->list.items[listed]->code == DIO_BAD_SAVE &&
        disk_probe(bytes.bytes) == DIO_PATH_FILE)
        dio_hint(diagnostics, diagnostics->list.items[listed], "the save before it is '%s'", bytes.bytes);
    dio_text_free(&bytes);
    return good;
}

bool describe_save_bytes(const dio_text *bytes, const char *name, dio_arena *arena, dio_node *description,
                         dio_diagnostics *diagnostics) {
    packed at = check_format((packed)dio_text_string(bytes), bytes->length, name, diagnostics);
    size_t left = at ? bytes->length - (size_t)(at - (packed)bytes->bytes) : 0, key = packed_length(at, left);
    bool good = at && key && packed_length(at + key, left - key) && peek(at + key).kind == TOKEN_MAP;
    if (good) {
        *description = dio_make_map(NULL, 0);
        dio_map_node_add(arena, description, "format", dio_make_integer(arena, at[-1]));
        for (walk entry = walk_of(at + key, TOKEN_MAP); walk_on(&entry);) {
            entry.next = entry.value;
            dio_map_node_add(arena, description, dio_arena_string(arena, entry.key.text, entry.key.length),
                             unpack_node(&entry.next, DIO_NOWHERE, arena, 0));
        }
    } else if (at) {
        refuse(name, "it is damaged or cut short", diagnostics);
    }
    return good;
}

bool dio_describe_save(const char *location, dio_arena *arena, dio_node *description, dio_diagnostics *diagnostics) {
    dio_text bytes = {0};
    bool good = read_file_start(location, SAVE_HEADING_SIZE, &bytes, diagnostics) &&
                describe_save_bytes(&bytes, location, arena, description, diagnostics);
    dio_text_free(&bytes);
    return good;
}
