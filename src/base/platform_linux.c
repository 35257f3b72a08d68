#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for affinity, madvise and memfd_create
#include "platform.h"

#include <diorama/text.h>

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

const char *dio_program_path(dio_arena *arena) {
    char *real = realpath("/proc/self/exe", NULL);
    const char *path = real ? dio_arena_string(arena, real, strlen(real)) : NULL;
    free(real);
    return path;
}

// It allocates nothing, so it is safe after a fork.
size_t dio_mapped_bytes(void) {
    char pages[32] = {0};
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    bool known = read(file, pages, sizeof pages - 1) > 0;
    close(file);
    return known ? strtoull(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

uint32_t processor_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 1;
}

void advise_huge_pages(void *memory, size_t size) {
    madvise(memory, size, MADV_HUGEPAGE); // only advice, so a refusal does no harm
}

const char *make_memory_file(const void *bytes, size_t size, dio_arena *arena, int *descriptor) {
    *descriptor = memfd_create("diorama", MFD_CLOEXEC);
    if (*descriptor < 0 || write(*descriptor, bytes, size) != (ssize_t)size)
        return NULL;
    return dio_arena_format(arena, "/proc/self/fd/%d", *descriptor);
}
