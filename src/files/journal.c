#include "journal.h"

#include <sys/stat.h>
#include <time.h>

#include <xxhash.h>

// A file can change again without its time changing, for as long as a step of the file system's clock lasts.
#define FINE_STEP 50000000
#define COARSE_STEP 3000000000

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

uint64_t stamp_of(const char *location) {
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

void set_standing(journal *self, question asked, const char *location, answer_standing standing) {
    answer_to(self, asked, location)->standing = standing;
}

void free_journal(journal *self) {
    for (size_t i = 0; i < DIO_COUNT(self->answers); i++)
        dio_dictionary_free(&self->answers[i]);
    dio_arena_free(&self->arena);
}
