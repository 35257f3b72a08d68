// The engine's two stores: the game's folder among the user's files, and memory.
#include "../files/storage.h"
#include "keeper.h"

#include <stdlib.h>

typedef struct listed_file {
    const char *name;
    int64_t written; // in nanoseconds since 1970
} listed_file;

typedef struct listing {
    const char *folder, *ending;
    dio_arena *arena;
    DIO_ARRAY(listed_file) files;
} listing;

static void list_file(void *data, const char *name) {
    listing *found = data;
    const char *location = dio_arena_format(found->arena, "%s/%s", found->folder, name);
    if (dio_ends_with(name, found->ending) && !strchr(name, '\n') && disk_probe(location) == DIO_PATH_FILE)
        DIO_PUSH(&found->files, (listed_file){dio_path_name(location), disk_written_at(location)});
}

static int compare_files(const void *left, const void *right) {
    const listed_file *one = left, *other = right;
    return one->written == other->written ? strcmp(one->name, other->name) : one->written > other->written ? -1 : 1;
}

static void list_folder(const char *folder, const char *ending, dio_arena *arena, dio_text *answer) {
    listing found = {folder, ending, .arena = arena};
    disk_list(folder, list_file, &found);
    if (found.files.count)
        qsort(found.files.items, found.files.count, sizeof *found.files.items, compare_files);
    for (uint32_t i = 0; i < found.files.count; i++)
        dio_text_format(answer, "%lld %s\n", (long long)(found.files.items[i].written / 1000000000),
                        found.files.items[i].name);
    free(found.files.items);
}

dio_store_result serve_from_disk(void *data, const dio_store_request *request, dio_text *answer) {
    dio_arena arena = {0};
    dio_diagnostics faults = {0};
    const char *folder = player_folder(data, &arena),
               *location = dio_arena_format(&arena, "%s/%s", folder, request->name);
    dio_store_result outcome = DIO_STORE_DONE;
    if (request->action == DIO_STORE_LIST)
        list_folder(folder, request->name, &arena, answer);
    else if (request->action == DIO_STORE_WRITE)
        write_file_keeping_previous(location, request->bytes, request->size, &faults);
    else if (disk_probe(location) == DIO_PATH_ABSENT)
        outcome = DIO_STORE_ABSENT;
    else if (request->action == DIO_STORE_READ)
        read_file_start(location, request->size, answer, &faults);
    else if (delete_file(dio_arena_format(&arena, "%s.previous", location), &faults))
        delete_file(location, &faults);
    if (faults.list.count) {
        outcome = DIO_STORE_FAILED;
        dio_text_truncate(answer, 0);
        dio_text_add(answer, faults.list.items[0]->remark.message);
    }
    dio_diagnostics_free(&faults);
    dio_arena_free(&arena);
    return outcome;
}

static held_file *find_held(const keeper *self, const char *name) {
    for (uint32_t i = 0; i < self->memory.count; i++)
        if (strcmp(self->memory.items[i].name, name) == 0)
            return &self->memory.items[i];
    return NULL;
}

static bool drop_held(keeper *self, const char *name) {
    held_file *file = find_held(self, name);
    if (!file)
        return false;
    free(file->name);
    dio_text_free(&file->bytes);
    memmove(file, file + 1, (size_t)(self->memory.items + --self->memory.count - file) * sizeof *file);
    return true;
}

static bool change_held(keeper *self, const dio_store_request *request) {
    dio_text previous = {0};
    dio_text_format(&previous, "%s.previous", request->name);
    drop_held(self, previous.bytes);
    held_file *old = find_held(self, request->name);
    if (request->action == DIO_STORE_WRITE && old) {
        free(old->name);
        old->name = dio_duplicate(previous.bytes);
    }
    dio_text_free(&previous);
    if (request->action == DIO_STORE_DELETE)
        return drop_held(self, request->name);
    held_file added = {.name = dio_duplicate(request->name)};
    dio_text_append(&added.bytes, request->bytes, request->size);
    DIO_PUSH(&self->memory, added);
    return true;
}

// It has no clock, so that tests repeat.
dio_store_result serve_from_memory(void *data, const dio_store_request *request, dio_text *answer) {
    keeper *self = keeper_of(data);
    if (request->action == DIO_STORE_LIST) {
        for (uint32_t i = self->memory.count; i--;)
            if (dio_ends_with(self->memory.items[i].name, request->name))
                dio_text_format(answer, "0 %s\n", self->memory.items[i].name);
        return DIO_STORE_DONE;
    }
    if (request->action != DIO_STORE_READ)
        return change_held(self, request) ? DIO_STORE_DONE : DIO_STORE_ABSENT;
    const held_file *file = find_held(self, request->name);
    if (file)
        dio_text_append(answer, file->bytes.bytes,
                        file->bytes.length < request->size ? file->bytes.length : request->size);
    return file ? DIO_STORE_DONE : DIO_STORE_ABSENT;
}
