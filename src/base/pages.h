// Memory for large arrays.
#pragma once

#include <diorama/memory.h>

enum { HUGE_PAGE = 2 << 20 };

// Not zeroed, and released with free(). With `huge`, as much of it as fills huge pages asks for them.
DIO_NEVER_NULL void *allocate_pages(size_t alignment, size_t size, bool huge);
