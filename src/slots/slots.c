// Slots, and the requests for them that wait until the tick ends.
#include "keeper.h"

#include <stdlib.h>

enum { LONGEST_SLOT_NAME = 100, MOST_REQUESTS = 64 };
static const char extension[] = ".save", previous[] = ".previous";

static size_t own_length(const char *slot) {
    return strlen(slot) - (dio_ends_with(slot, previous) ? strlen(previous) : 0);
}

static bool is_slot_name(const char *name, size_t length) {
    for (size_t i = 0; i < length; i++) {
        uint8_t byte = (uint8_t)name[i], lower = byte | 0x20;
        if (byte < 0x80 && (lower < 'a' || lower > 'z') && (byte < '0' || byte > '9') && !strchr(" -_", byte))
            return false;
    }
    return length && length <= LONGEST_SLOT_NAME && dio_utf8_valid_length(name, length) == length;
}

bool dio_check_slot(const char *slot, bool reading, dio_place place, dio_diagnostics *diagnostics) {
    if (is_slot_name(slot, reading ? own_length(slot) : strlen(slot)))
        return true;
    dio_report(diagnostics, DIO_BAD_NAME, place,
               "'%s' cannot name a slot: a name has 1 to %d bytes of letters, digits, spaces, '-' and '_'", slot,
               LONGEST_SLOT_NAME);
    return false;
}

static dio_store_result ask_for_slot(dio_game *game, const char *slot, dio_store_request request, dio_text *answer,
                                     dio_diagnostics *diagnostics) {
    if (!dio_check_slot(slot, request.action == DIO_STORE_READ, DIO_NOWHERE, diagnostics))
        return DIO_STORE_FAILED;
    dio_text name = {0};
    dio_text_format(&name, "%.*s%s%s", (int)own_length(slot), slot, extension, slot + own_length(slot));
    request.name = name.bytes;
    dio_store_result outcome = ask_store(game, request, answer, diagnostics);
    dio_text_free(&name);
    return outcome;
}

bool dio_save_slot(dio_game *game, const char *slot, const dio_save_desc *desc, dio_diagnostics *diagnostics) {
    dio_text save = {0};
    bool good = dio_save_bytes(game, desc, &save, diagnostics) &&
                ask_for_slot(game, slot, (dio_store_request){DIO_STORE_WRITE, NULL, save.bytes, save.length}, NULL,
                             diagnostics) == DIO_STORE_DONE;
    dio_text_free(&save);
    return good;
}

static bool read_slot(dio_game *game, const char *slot, size_t most, dio_text *bytes, dio_diagnostics *diagnostics) {
    dio_store_result outcome =
        ask_for_slot(game, slot, (dio_store_request){DIO_STORE_READ, .size = most}, bytes, diagnostics);
    if (outcome == DIO_STORE_ABSENT)
        dio_report(diagnostics, DIO_MISSING_FILE, DIO_NOWHERE, "the slot '%s' is empty", slot);
    return outcome == DIO_STORE_DONE;
}

bool dio_load_slot(dio_game *game, const char *slot, dio_diagnostics *diagnostics) {
    dio_text bytes = {0};
    bool good = read_slot(game, slot, SIZE_MAX, &bytes, diagnostics) &&
                dio_load_bytes(game, dio_text_string(&bytes), bytes.length, slot, diagnostics);
    dio_text_free(&bytes);
    return good;
}

bool dio_delete_slot(dio_game *game, const char *slot, dio_diagnostics *diagnostics) {
    return ask_for_slot(game, slot, (dio_store_request){.action = DIO_STORE_DELETE}, NULL, diagnostics) ==
           DIO_STORE_DONE;
}

// Null if there is none.
static const char *first_error(const dio_diagnostics *faults, dio_arena *arena) {
    for (uint32_t i = 0; i < faults->list.count; i++)
        if (faults->list.items[i]->severity == DIO_ERROR)
            return dio_arena_format(arena, "%s", faults->list.items[i]->remark.message);
    return NULL;
}

static dio_node describe_slot(dio_game *game, const char *slot, int64_t seconds, dio_arena *arena) {
    dio_text bytes = {0};
    dio_diagnostics faults = {0};
    dio_node described = dio_make_map(NULL, 0);
    if (!read_slot(game, slot, SAVE_HEADING_SIZE, &bytes, &faults) ||
        !describe_save_bytes(&bytes, slot, arena, &described, &faults))
        dio_map_node_add(arena, &described, "error", dio_make_string(arena, first_error(&faults, arena)));
    dio_map_node_add(arena, &described, "slot", dio_make_string(arena, slot));
    dio_map_node_add(arena, &described, "saved-at", dio_make_integer(arena, seconds));
    dio_diagnostics_free(&faults);
    dio_text_free(&bytes);
    return described;
}

bool dio_list_slots(dio_game *game, dio_arena *arena, dio_node *slots, dio_diagnostics *diagnostics) {
    dio_text lines = {0};
    bool good = ask_store(game, (dio_store_request){DIO_STORE_LIST, .name = extension}, &lines, diagnostics) !=
                DIO_STORE_FAILED;
    *slots = dio_make_list(NULL, 0);
    for (const char *line = dio_text_string(&lines), *end; good && (end = strchr(line, '\n')); line = end + 1) {
        char *name;
        int64_t seconds = strtoll(line, &name, 10);
        ptrdiff_t length = end - ++name - (ptrdiff_t)strlen(extension);
        if (length > 0 && is_slot_name(name, (size_t)length))
            dio_list_node_add(arena, slots,
                              describe_slot(game, dio_arena_string(arena, name, (size_t)length), seconds, arena));
    }
    dio_text_free(&lines);
    return good;
}

static bool add_request(dio_game *game, slot_request request, dio_diagnostics *diagnostics) {
    keeper *self = keeper_of(game);
    if (!dio_check_slot(request.slot, !request.saves, DIO_NOWHERE, diagnostics))
        return false;
    if (self->requests.count == MOST_REQUESTS) {
        dio_report(diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE, "a tick has a limit of %d saves and loads", MOST_REQUESTS);
        return false;
    }
    request.slot = dio_arena_format(&self->request_arena, "%s", request.slot);
    if (request.desc.about) {
        dio_node about = dio_node_copy(&self->request_arena, request.desc.about);
        request.desc.about = dio_arena_copy(&self->request_arena, &about, sizeof about);
    }
    DIO_PUSH(&self->requests, request);
    return true;
}

bool dio_request_save(dio_game *game, const char *slot, const dio_save_desc *desc, dio_diagnostics *diagnostics) {
    return add_request(game, (slot_request){slot, true, .desc = desc ? *desc : (dio_save_desc){0}}, diagnostics);
}

bool dio_request_load(dio_game *game, const char *slot, dio_diagnostics *diagnostics) {
    return add_request(game, (slot_request){.slot = slot}, diagnostics);
}

static void announce(dio_game *game, const slot_request *served, dio_arena *arena) {
    dio_diagnostics faults = {0};
    dio_node data = dio_make_map(NULL, 0);
    dio_map_node_add(arena, &data, "slot", dio_make_string(arena, served->slot));
    if (served->failure) {
        dio_map_node_add(arena, &data, "saving", dio_make_bool(served->saves));
        dio_map_node_add(arena, &data, "reason", dio_make_string(arena, served->failure));
    }
    const char *type = served->failure ? "slot-failed" : served->saves ? "slot-saved" : "slot-loaded";
    dio_send(game, &(dio_event_desc){.type = type, .data = &data}, &faults);
    dio_log_diagnostics(game, &faults);
}

// The outcomes are sent last, since a save would hold those before it and a load would drop them. What a migration asks
// for meanwhile is served too, within the same limit.
void serve_requests(dio_game *game) {
    keeper *self = keeper_of(game);
    for (uint32_t i = 0; i < self->requests.count; i++) {
        dio_diagnostics faults = {0};
        slot_request asked = self->requests.items[i];
        bool good = asked.saves ? dio_save_slot(game, asked.slot, &asked.desc, &faults)
                                : dio_load_slot(game, asked.slot, &faults);
        const char *reason = first_error(&faults, &self->request_arena);
        self->requests.items[i].failure = good ? NULL : reason ? reason : "see the log";
        dio_log_diagnostics(game, &faults);
    }
    for (uint32_t i = 0; i < self->requests.count; i++)
        announce(game, &self->requests.items[i], &self->request_arena);
    self->requests.count = 0;
    dio_arena_clear(&self->request_arena);
}
