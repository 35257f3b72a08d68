// What only the core needs of the operating system beyond POSIX. A port supplies these, and diorama/platform.h.
#pragma once

#include <diorama/platform.h>

// How many processors this process may run on.
uint32_t processor_count(void);
void advise_huge_pages(void *memory, size_t size);
// Makes a file that is on no disk, and returns a path to it that holds until `descriptor` is closed; or null.
const char *make_memory_file(const void *bytes, size_t size, dio_arena *arena, int *descriptor);
