#include "meter.h"

#include <lua.h>

#include <malloc.h>
#include <stdatomic.h>
#include <stdbool.h>

// A wrapped function has no argument to carry these.
static _Atomic uint64_t allocations;
static _Thread_local bool is_for_lua;
static lua_Alloc lua_allocator;
static void *lua_data;
static lua_State *lua;

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, readability-identifier-naming)
#define COUNTED(function, parameters, arguments)                                                                       \
    void *__real_##function parameters;                                                                                \
    void *__wrap_##function parameters;                                                                                \
    void *__wrap_##function parameters {                                                                               \
        allocations += !is_for_lua;                                                                                    \
        return __real_##function arguments;                                                                            \
    }

COUNTED(malloc, (size_t size), (size))
COUNTED(calloc, (size_t count, size_t size), (count, size))
COUNTED(realloc, (void *block, size_t size), (block, size))
COUNTED(aligned_alloc, (size_t alignment, size_t size), (alignment, size))

static void *allocate_for_lua(void *data, void *block, size_t old_size, size_t size) {
    is_for_lua = true;
    void *resized = lua_allocator(data, block, old_size, size);
    is_for_lua = false;
    return resized;
}

lua_State *__real_lua_newstate(lua_Alloc allocator, void *data);
lua_State *__wrap_lua_newstate(lua_Alloc allocator, void *data);
lua_State *__wrap_lua_newstate(lua_Alloc allocator, void *data) {
    lua_allocator = allocator;
    lua_data = data;
    return lua = __real_lua_newstate(allocate_for_lua, data);
}

size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, readability-identifier-naming)

uint64_t count_allocations(void) {
    return allocations;
}

size_t bytes_in_use(void) {
    if (lua) {
        lua_gc(lua, LUA_GCCOLLECT);
        // When it has to refuse a block, the allocator lets go of those that it keeps spare.
        lua_allocator(lua_data, NULL, 0, SIZE_MAX);
    }
    if (__sanitizer_get_current_allocated_bytes)
        return __sanitizer_get_current_allocated_bytes();
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}
