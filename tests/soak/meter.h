// What the process has allocated. The linker sends the engine's calls to the allocator, and Lua's, here.
#pragma once

#include <stddef.h>
#include <stdint.h>

// How many blocks the engine has asked for so far. Lua's own are left out, as are those of other libraries.
uint64_t count_allocations(void);
// All that is in use, by the libraries too, once Lua's garbage is collected.
size_t bytes_in_use(void);
