// The limits on a script's memory and time.
//
// A hook that is always set slows Lua's loops severalfold, so there is none until a call has run too long. A thread
// watches for that, and then sets one that raises an error at every instruction, which no pcall can outlast.
#include "host.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

typedef struct script_watchdog {
    _Atomic uint64_t call;    // counts the starts and the ends of calls, so it is odd while one runs
    _Atomic uint64_t overdue; // the last call that ran too long
    _Atomic clockid_t caller_clock;
    // Setting a hook walks the coroutine's frames, so Lua frees nothing meanwhile: while this is set, the allocator
    // takes the lock. It is set a whole round before the hook, to give a free that missed it the time to end.
    atomic_bool alarmed;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    pthread_t thread;
    bool started, ending;
    double limit;
} script_watchdog;

// Each of Lua's blocks has its number in front, which orders tables and functions where an address must not.
uint64_t script_allocation_number(const void *block) {
    return ((const uint64_t *)block)[-1];
}

static inline void *resize(script_host *host, void *block, size_t old_size, size_t size) {
    uint64_t *header = block ? (uint64_t *)block - 1 : NULL;
    if (!size) {
        give_block(&host->spares, header, block_size(sizeof *header + old_size));
        return NULL;
    }
    size = block_size(sizeof *header + size);
    header = block ? realloc(header, size) : take_block(&host->spares, size);
    if (header && !block)
        *header = ++host->allocations;
    return header ? header + 1 : NULL;
}

static void *allocate(void *data, void *block, size_t old_size, size_t size) {
    script_host *host = data;
    if (!block && !size)
        return NULL;
    // With no block, Lua passes the type of the new object in place of a size.
    size_t before = block ? old_size : 0;
    if (size > before && (size > host->memory_limit || host->memory_used + (size - before) > host->memory_limit)) {
        free_spares(&host->spares);
        return NULL;
    }
    bool alarmed = block && atomic_load(&host->watchdog->alarmed);
    if (alarmed)
        pthread_mutex_lock(&host->watchdog->lock);
    void *resized = resize(host, block, old_size, size);
    if (alarmed)
        pthread_mutex_unlock(&host->watchdog->lock);
    if (resized || !size)
        host->memory_used += size - before;
    return resized;
}

void script_charge(lua_State *lua, size_t bytes) {
    script_host *host = script_host_of(lua);
    host->handed_over += bytes;
    if (host->handed_over > host->memory_limit)
        script_raise(lua, "one call has given the game more than the limit of %zu MiB (limits.script-memory)",
                     host->memory_limit >> 20);
    script_check_clock(lua);
}

bool script_overdue(const script_host *host) {
    const script_watchdog *watchdog = host->watchdog;
    return atomic_load_explicit(&watchdog->overdue, memory_order_relaxed) ==
           atomic_load_explicit(&watchdog->call, memory_order_relaxed);
}

void script_check_clock(lua_State *lua) {
    if (script_overdue(script_host_of(lua))) {
        lua_pushliteral(lua, "the script has run too long");
        lua_error(lua);
    }
}

// A hook can be left over from an earlier call, and then takes itself off.
static void interrupt(lua_State *lua, lua_Debug *activity) {
    (void)activity;
    script_check_clock(lua);
    lua_sethook(lua, NULL, 0, 0);
}

static double read_clock(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void rest(script_watchdog *watchdog, double seconds) {
    double whole, fraction = modf(read_clock(CLOCK_MONOTONIC) + seconds, &whole);
    pthread_cond_timedwait(&watchdog->wake, &watchdog->lock,
                           &(struct timespec){.tv_sec = (time_t)whole, .tv_nsec = (long)(fraction * 1e9)});
}

// A call's time is what its thread has had of the processor, so a busy machine or a debugger makes none overdue.
static void *watch(void *data) {
    script_host *host = data;
    script_watchdog *watchdog = host->watchdog;
    double round = fmin(fmax(watchdog->limit / 16, 0.001), 0.05), first_seen = 0;
    pthread_mutex_lock(&watchdog->lock);
    for (uint64_t watched = 0; !watchdog->ending; rest(watchdog, round)) {
        uint64_t call = atomic_load(&watchdog->call);
        double used = call % 2 ? read_clock(atomic_load(&watchdog->caller_clock)) : 0;
        first_seen = call == watched ? first_seen : used;
        watched = call;
        bool late = used - first_seen >= watchdog->limit;
        if (late)
            atomic_store(&watchdog->overdue, call);
        if (atomic_exchange(&watchdog->alarmed, late) && late)
            lua_sethook(atomic_load(&host->running), interrupt, LUA_MASKCOUNT | LUA_MASKCALL, 1);
    }
    pthread_mutex_unlock(&watchdog->lock);
    return NULL;
}

static void count_call(script_watchdog *watchdog) {
    atomic_store_explicit(&watchdog->call, atomic_load_explicit(&watchdog->call, memory_order_relaxed) + 1,
                          memory_order_release);
}

void script_start_clock(script_host *host) {
    script_watchdog *watchdog = host->watchdog;
    clockid_t clock = CLOCK_MONOTONIC;
    pthread_getcpuclockid(pthread_self(), &clock);
    atomic_store_explicit(&watchdog->caller_clock, clock, memory_order_relaxed);
    // The first call is the one that makes the sandbox, and a game with no scripts makes no other.
    if (!watchdog->started && atomic_load(&watchdog->call))
        watchdog->started = pthread_create(&watchdog->thread, NULL, watch, host) == 0;
    host->handed_over = 0;
    count_call(watchdog);
}

void script_stop_clock(script_host *host) {
    count_call(host->watchdog);
}

lua_State *script_open_state(script_host *host) {
    const dio_limits *limits = dio_game_limits(host->game);
    script_watchdog *watchdog = host->watchdog = dio_allocate(sizeof *watchdog);
    watchdog->limit = limits->script_time;
    atomic_init(&watchdog->overdue, UINT64_MAX);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&watchdog->wake, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&watchdog->lock, NULL);

    host->memory_limit = (size_t)(limits->script_memory > 1 ? limits->script_memory : 1) << 20;
    host->plain_locale = newlocale(LC_ALL_MASK, "C", 0);
    host->lua = lua_newstate(allocate, host);
    *(script_host **)lua_getextraspace(host->lua) = host;
    atomic_init(&host->running, host->lua);
    return host->lua;
}

void script_close_state(script_host *host) {
    script_watchdog *watchdog = host->watchdog;
    pthread_mutex_lock(&watchdog->lock);
    watchdog->ending = true;
    pthread_cond_signal(&watchdog->wake);
    pthread_mutex_unlock(&watchdog->lock);
    if (watchdog->started)
        pthread_join(watchdog->thread, NULL);
    lua_close(host->lua);
    free_spares(&host->spares);
    if (host->plain_locale)
        freelocale(host->plain_locale);
    pthread_cond_destroy(&watchdog->wake);
    pthread_mutex_destroy(&watchdog->lock);
    free(watchdog);
}
