// The scheduler: cutting a timeline into waves and a wave into tasks, and running them.
#include "../base/mixing.h"
#include "../base/workers.h"
#include "systems.h"

#include <time.h>

// A parallel system is cut into about this many chunks, so that threads which start late still share it evenly.
enum { CHUNKS = 128, LEAST_CHUNK = 16 };
// In seconds. Waking a thread takes about half as long.
static const double WORTH_SHARING = 100e-6;

static bool touches(const dio_system *system, const dio_component *component, bool writing) {
    for (const dio_family *family = system->families; family < system->families + system->family_count; family++)
        for (const dio_term *term = family->terms; term < family->terms + family->term_count; term++)
            if (term->component == component && (writing ? term->access == DIO_WRITE : term->access != DIO_WITHOUT))
                return true;
    return false;
}

static bool share_data(const dio_system *one, const dio_system *other) {
    for (const dio_family *family = one->families; family < one->families + one->family_count; family++)
        for (const dio_term *term = family->terms; term < family->terms + family->term_count; term++)
            if (term->access != DIO_WITHOUT && touches(other, term->component, term->access == DIO_READ))
                return true;
    for (uint32_t i = 0; i < one->service_count; i++)
        for (uint32_t j = 0; j < other->service_count; j++)
            if (one->services[i].service == other->services[j].service &&
                (one->services[i].writes || other->services[j].writes))
                return true;
    return false;
}

static bool sends_to(const dio_system *sender, const dio_system *receiver) {
    for (uint32_t i = 0; i < sender->message_count; i++)
        for (uint32_t j = 0; sender->messages[i].sends && j < receiver->message_count; j++)
            if (receiver->messages[j].receives && sender->messages[i].message == receiver->messages[j].message)
                return true;
    return false;
}

// Every system reads time scales.
static bool must_wait(const dio_system *earlier, const dio_system *later, const dio_component *time_aware) {
    return earlier->changes_structure || later->runs_alone || touches(earlier, time_aware, true) ||
           share_data(earlier, later) || sends_to(earlier, later);
}

void plan_waves(schedule *plan, const dio_component *time_aware) {
    for (size_t timeline = 0; timeline < DIO_COUNT(plan->timelines); timeline++) {
        live_system **systems = plan->timelines[timeline].items;
        for (uint32_t i = 1, first = 0; i < plan->timelines[timeline].count; i++) {
            bool waits = false;
            for (uint32_t j = first; j < i && !waits; j++)
                waits = must_wait(systems[j]->declared, systems[i]->declared, time_aware);
            systems[i]->timing.wave = systems[i - 1]->timing.wave + waits;
            first = waits ? i : first;
        }
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static dio_task *add_task(schedule *plan, live_system *system) {
    if (plan->task_count == plan->tasks.count)
        DIO_PUSH(&plan->tasks, dio_allocate(sizeof(dio_task)));
    dio_task *task = plan->tasks.items[plan->task_count++];
    task->owner = system;
    task->first_slice = task->first_row = task->count = 0;
    task->stream = task->draw_salt = 0;
    task->seconds = 0;
    system->task_count++;
    return task;
}

static const dio_members *main_members(const live_system *system) {
    return &system->members[system->declared->main - system->declared->families];
}

static void add_chunks(schedule *plan, live_system *system) {
    const dio_members *members = main_members(system);
    bool chunked = system->declared->in_chunks && !system->code.update_all;
    uint32_t size = chunked ? members->count / CHUNKS + LEAST_CHUNK : members->count;
    uint32_t slice = 0, row = 0;
    for (uint32_t left = members->count; left;) {
        dio_task *task = add_task(plan, system);
        task->first_slice = slice;
        task->first_row = row;
        task->count = left < size ? left : size;
        left -= task->count;
        for (row += task->count; left && row >= members->slices[slice].count; slice++)
            row -= members->slices[slice].count;
    }
}

static void update_slices(dio_task *task) {
    const live_system *system = task->owner;
    const dio_system *declared = system->declared;
    const dio_slice *whole = &main_members(system)->slices[task->first_slice];
    dio_run run = begin_run(task);
    void *columns[DIO_MAX_TERMS];
    for (uint32_t left = task->count, row = task->first_row; left; whole++, row = 0) {
        dio_slice part =
            cut_slice(declared->main, whole, row, whole->count - row < left ? whole->count - row : left, columns);
        left -= part.count;
        run.dt = part.dt;
        // What is paused is still drawn.
        if (part.dt > 0 || declared->timeline == DIO_RENDER)
            system->code.update(&run, &part);
    }
}

static void run_task(void *data, uint32_t index) {
    const schedule *plan = data;
    dio_task *task = plan->tasks.items[index];
    const live_system *system = task->owner;
    if (index == system->first_task)
        return;
    double start = now();
    if (task->count)
        update_slices(task);
    if (system->code.update_all) {
        dio_run run = begin_run(task);
        system->code.update_all(&run);
    }
    task->seconds = now() - start;
}

static void open_turn(schedule *plan, live_system *system, float dt) {
    const dio_game *game = system->game;
    double start = now();
    uint64_t frame = system->declared->timeline == DIO_FIXED ? 0 : plan->frames;
    system->seed = mix_bits(mix_bits(game->random_state + game->tick * GOLDEN_STEP) +
                            ((uint64_t)(system - plan->all) << 32 | frame));
    system->step = dt;
    system->overflowed = false;
    gather_families(system, dt);
    system->first_task = plan->task_count;
    system->task_count = 0;
    dio_task *first = add_task(plan, system);
    if (system->inbox.count)
        deliver_letters(first);
    if (system->code.update)
        add_chunks(plan, system);
    if (system->code.update_all && system->task_count == 1)
        add_task(plan, system);
    first->seconds = now() - start;
}

// A system that has the game may have brought the matrices up to date before its last write.
static void mark_writes_again(const live_system *system) {
    const dio_system *declared = system->declared;
    if (!declared->runs_alone || declared->source || !touches(declared, system->game->world->transform, true))
        return;
    for (uint32_t i = 0; i < declared->family_count; i++)
        for (dio_batch batch = dio_query_begin(system->families[i].query); dio_query_next(&batch);)
            continue;
}

static void close_turn(const schedule *plan, live_system *system, bool others_have_run) {
    dio_timing *timing = &system->timing;
    double start = now();
    mark_writes_again(system);
    commit_system(system, others_have_run);
    timing->last = now() - start;
    for (uint32_t i = 0; i < system->task_count; i++)
        timing->last += plan->tasks.items[system->first_task + i]->seconds;
    timing->longest = timing->last > timing->longest ? timing->last : timing->longest;
    timing->total += timing->last;
    timing->turns++;
}

static void run_wave(dio_game *game, live_system *const *systems, uint32_t count, float dt) {
    schedule *plan = game->systems;
    double expected = 0;
    plan->task_count = 0;
    for (uint32_t i = 0; i < count; i++)
        supply_time_aware(systems[i]);
    for (uint32_t i = 0; i < count; i++) {
        open_turn(plan, systems[i], dt);
        expected += systems[i]->timing.turns ? systems[i]->timing.last : WORTH_SHARING;
    }
    bool is_shared = plan->task_count > count + 1 && expected >= WORTH_SHARING;
    workers_run(is_shared ? game->world->crew : NULL, run_task, plan, plan->task_count);
    for (uint32_t i = 0; i < count; i++)
        close_turn(plan, systems[i], i + 1 < count);
    dio_game_settle(game);
}

void run_systems(dio_game *game, dio_timeline timeline, float dt) {
    schedule *plan = game->systems;
    live_system **systems = plan->timelines[timeline].items;
    uint32_t count = plan->timelines[timeline].count;
    plan->frames = timeline == DIO_FIXED ? 0 : plan->frames + 1;
    plan->running = true;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && systems[end]->timing.wave == systems[first]->timing.wave)
            end++;
        run_wave(game, systems + first, end - first, dt);
    }
    plan->running = false;
}

static void run_frame(dio_game *game, dio_timeline timeline, float dt) {
    if (!game->systems->timelines[timeline].count)
        return;
    run_systems(game, timeline, dt);
    dio_update_transforms(game->world);
}

// The length of a real frame would never come again, so a recorded game has one frame for each tick.
void run_frames(dio_game *game) {
    if (game->systems->own_frames && !game->lasting->tape)
        return;
    run_frame(game, DIO_VARIABLE, 1.0F / DIO_TICKS_PER_SECOND);
    run_frame(game, DIO_RENDER, 1.0F / DIO_TICKS_PER_SECOND);
}

void dio_set_own_frames(dio_game *game, bool own) {
    if (game->systems)
        game->systems->own_frames = own;
}

void dio_game_run_timeline(dio_game *game, dio_timeline timeline, float dt) {
    if (!game->library.root || game->systems->running || game->lasting->tape ||
        (timeline != DIO_VARIABLE && timeline != DIO_RENDER))
        return;
    game->post.met_limit &= game->ticking;
    run_frame(game, timeline, dt > 0 ? dt : 0);
    calm_storm(game);
}
