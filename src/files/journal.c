#include "source.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include <xxhash.h>

// A file can change again without its time changing, for as long as a step of the file system's clock lasts.
#define FINE_STEP 50000000
#define COARSE_STEP 3000000000

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

// Changes whenever the file does. Zero if the file is absent, or was changed too recently for that to be certain.
static uint64_t stamp_of(const char *location) {
    struct timespec now;
    struct stat status;
    if (clock_gettime(CLOCK_REALTIME, &now) != 0 || stat(location, &status) != 0)
        return 0;
    int64_t changed = nanoseconds(status.st_ctim);
    if (changed > nanoseconds(now) - (status.st_ctim.tv_nsec ? FINE_STEP : COARSE_STEP))
        return 0;
    uint64_t facts[] = {status.st_dev, status.st_ino, (uint64_t)status.st_size, (uint64_t)changed,
                        (uint64_t)nanoseconds(status.st_mtim)};
    return XXH3_64bits(facts, sizeof facts);
}

uint64_t identity_of(const char *location) {
    dio_path_kind kind = disk_probe(location);
    if (kind == DIO_PATH_FILE)
        return stamp_of(location);
    char *real = kind == DIO_PATH_FOLDER ? realpath(location, NULL) : NULL;
    uint64_t identity = XXH3_64bits(real, real ? strlen(real) : 0);
    free(real);
    return identity;
}

const char *read_and_digest(const char *location, dio_text *out, answer *read) {
    size_t start = out->length;
    read->stamp = stamp_of(location);
    const char *reason = disk_read(location, DIO_MAX_FILE_BYTES, out);
    read->digest = reason ? 0 : XXH3_64bits(dio_text_string(out) + start, out->length - start);
    read->stamp = reason ? 0 : read->stamp;
    return reason;
}

static answer *answer_to(journal *self, question asked, const char *location) {
    dio_slot *slot = &dio_dictionary_insert(&self->answers[asked], location, strlen(location))->value;
    if (!slot->pointer)
        slot->pointer = dio_arena_allocate(&self->arena, sizeof(answer));
    return slot->pointer;
}

void note_answer(journal *self, question asked, const char *location, uint64_t digest, uint64_t stamp) {
    answer *given = answer_to(self, asked, location);
    if (given->standing == ANSWER_FORGOTTEN)
        *given = (answer){digest, stamp, ANSWER_GIVEN};
    else if (given->digest != digest)
        given->standing = ANSWER_DOUBTED;
}

void free_journal(journal *self) {
    for (size_t i = 0; i < DIO_COUNT(self->answers); i++)
        dio_dictionary_free(&self->answers[i]);
    dio_arena_free(&self->arena);
}

static bool has_same_bytes(const char *location, answer *given) {
    if (given->stamp && given->stamp == stamp_of(location))
        return true;
    dio_text bytes = {0};
    answer read;
    read_and_digest(location, &bytes, &read);
    dio_text_free(&bytes);
    given->stamp = read.digest == given->digest ? read.stamp : 0;
    return read.digest == given->digest;
}

static bool still_holds(const dio_source *source, question asked, const char *location, answer *given) {
    if (given->standing != ANSWER_GIVEN)
        return given->standing == ANSWER_FORGOTTEN;
    switch (asked) {
    case ASKED_KIND: return disk_probe_within(source->root, location) == given->digest;
    case ASKED_NAMES: return digest_of_folder(location) == given->digest;
    case ASKED_IDENTITY: return given->digest && identity_of(location) == given->digest;
    default: return has_same_bytes(location, given);
    }
}

bool find_changed_files(const dio_source *source, dio_paths *changed) {
    // A recording learns of the files only by their being read.
    if (source->unsaved_count || source->told.ledger)
        return false;
    for (question asked = ASKED_KIND; asked <= ASKED_BYTES; asked++) {
        const dio_dictionary *answers = &source->journal->answers[asked];
        for (uint32_t i = 0; i < answers->words.count; i++) {
            const dio_word *word = &answers->words.items[i];
            if (still_holds(source, asked, word->text, word->value.pointer))
                continue;
            if (asked != ASKED_BYTES)
                return false;
            DIO_PUSH(changed, word->text + strlen(source->root) + 1);
        }
    }
    return true;
}

void set_file_standing(const dio_source *source, const char *path, answer_standing standing) {
    char *location = join_location(source->root, path);
    answer_to(source->journal, ASKED_BYTES, location)->standing = standing;
    free(location);
}
