// What a game knows of its store. It is made when it is first needed, and outlasts every load and reload.
#pragma once

#include "../saves/snapshot.h"

#include <diorama/slots.h>
#include <diorama/store.h>

typedef struct held_file {
    char *name;
    dio_text bytes;
} held_file;

typedef struct slot_request {
    const char *slot;
    bool saves;
    dio_save_desc desc;
    const char *failure; // once it has been served: why it failed, or null
} slot_request;

typedef struct profile {
    packer values; // a map
    char *version;
    bool is_read, is_changed;
    bool is_unwritten; // the last write failed, so it is tried again when the game ends
    bool is_protected; // its file could not be understood or set aside, and so is never written over
} profile;

typedef struct keeper {
    dio_store store;
    DIO_ARRAY(held_file) memory; // the store of a game with no user folder, the oldest first
    DIO_ARRAY(slot_request) requests;
    dio_arena request_arena;
    profile profile;
} keeper;

// keeper.c
DIO_NEVER_NULL keeper *keeper_of(dio_game *game);
// Reports a failure. `answer` may be null.
dio_store_result ask_store(dio_game *game, dio_store_request request, dio_text *answer, dio_diagnostics *diagnostics);

// stores.c
// The context of both is the game.
dio_store_result serve_from_disk(void *data, const dio_store_request *request, dio_text *answer);
dio_store_result serve_from_memory(void *data, const dio_store_request *request, dio_text *answer);

// slots.c
void serve_requests(dio_game *game);

// profile.c
// Does nothing unless it has changed.
bool write_profile(dio_game *game, dio_diagnostics *diagnostics);
void forget_profile(profile *known);
