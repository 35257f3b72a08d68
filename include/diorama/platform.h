// What the engine asks of the operating system beyond POSIX.
#pragma once

#include <diorama/memory.h>

DIO_BEGIN_API

// The running executable, with links resolved, or null if the system does not tell.
const char *dio_program_path(dio_arena *arena);
// How much address space the process has mapped, or 0 if the system does not tell.
size_t dio_mapped_bytes(void);

DIO_END_API
