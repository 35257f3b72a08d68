// The declared systems of a game: setting them up, giving them their code and services, and ending them.
#include "systems.h"

#include "../base/workers.h"

#include <stdlib.h>

static void open_system(dio_game *game, live_system *system, const dio_system *declared) {
    dio_arena *arena = &game->systems->arena;
    *system = (live_system){.declared = declared,
                            .game = game,
                            .families = dio_arena_allocate(arena, declared->family_count * sizeof *system->families),
                            .members = dio_arena_allocate(arena, declared->family_count * sizeof *system->members),
                            .services = dio_arena_allocate(arena, declared->service_count * sizeof *system->services),
                            .timing.system = declared};
    for (uint32_t i = 0; i < declared->family_count; i++) {
        dio_family family = declared->families[i];
        // A script writes by handle, which marks just what it changes.
        for (uint32_t j = 0; declared->source && j < family.term_count; j++)
            family.terms[j].access = family.terms[j].access == DIO_WRITE ? DIO_READ : family.terms[j].access;
        system->families[i].query = dio_query_create(game->world, family.terms, family.term_count);
        system->families[i].timeless = query_timeless(game, family);
    }
    subscribe(system);
    DIO_PUSH(&game->systems->timelines[declared->timeline], system);
}

void open_systems(dio_game *game, const dio_game_desc *desc) {
    schedule *plan = game->systems = dio_allocate(sizeof *plan);
    dio_set_threads(game, desc->threads);
    while (dio_schema_system_at(game->schema, plan->count))
        plan->count++;
    plan->all = dio_arena_allocate(&plan->arena, plan->count * sizeof *plan->all);
    plan->time_scales = dio_query_create(game->world, &(dio_term){.component = game->time_aware}, 1);
    for (uint32_t i = 0; i < plan->count; i++)
        open_system(game, &plan->all[i], dio_schema_system_at(game->schema, i));
    plan_waves(plan, game->time_aware);
}

void log_system_timings(const dio_game *game) {
    const dio_timing *timing;
    for (uint32_t i = 0; game->config.profiling && (timing = dio_system_timing(game, i)); i++)
        if (timing->turns)
            dio_log(game, DIO_LOG_INFO, "system '%s': %llu turns, %.3f ms on average, %.3f ms at most",
                    timing->system->declared.name, (unsigned long long)timing->turns,
                    timing->total / (double)timing->turns * 1e3, timing->longest * 1e3);
}

static void close_system(live_system *system) {
    for (uint32_t i = 0; i < system->declared->family_count; i++) {
        free(system->families[i].slices.items);
        dio_query_destroy(system->families[i].query);
        dio_query_destroy(system->families[i].timeless);
    }
    dio_arena_free(&system->columns);
    free_letters(&system->inbox);
    free_letters(&system->opened);
}

static void free_task(dio_task *task) {
    free(task->commands.items);
    free(task->order.items);
    dio_arena_free(&task->arena);
    dio_table_free(&task->components);
    free(task);
}

void close_systems(dio_game *game) {
    schedule *plan = game->systems;
    if (!plan)
        return;
    dio_query_destroy(plan->time_scales);
    for (uint32_t i = 0; i < plan->count; i++)
        close_system(&plan->all[i]);
    for (uint32_t i = 0; i < plan->tasks.count; i++)
        free_task(plan->tasks.items[i]);
    for (size_t i = 0; i < DIO_COUNT(plan->timelines); i++)
        free(plan->timelines[i].items);
    free(plan->tasks.items);
    free(plan->order.items);
    dio_table_free(&plan->subscribers);
    dio_arena_free(&plan->arena);
    free(plan);
    game->systems = NULL;
}

static live_system *find_system(const dio_game *game, const char *name, dio_diagnostics *diagnostics) {
    const dio_system *declared = dio_schema_system(game->schema, name);
    dio_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; game->systems && i < game->systems->count; i++) {
        if (game->systems->all[i].declared == declared)
            return &game->systems->all[i];
        dio_suggest(&suggestion, game->systems->all[i].declared->declared.name);
    }
    dio_hint_suggestion(diagnostics,
                        dio_report(diagnostics, DIO_UNKNOWN_NAME, DIO_NOWHERE,
                                   "there is code for a system '%s', which is not declared", name),
                        suggestion);
    return NULL;
}

bool dio_implement_system(dio_game *game, const dio_system_code *code, void *state, dio_diagnostics *diagnostics) {
    uint64_t failures = diagnostics->failures;
    live_system *system = find_system(game, code->name ? code->name : "", diagnostics);
    // A script takes the place of C code, so that a mod can replace a compiled system.
    if (!system || (system->declared->source && system->code.name))
        return system;
    const dio_declared *declared = &system->declared->declared;
    for (uint32_t i = 0; i < code->layout_count; i++)
        dio_check_layout(game->schema, code->layouts[i], diagnostics);
    if (system->code.name)
        dio_report(diagnostics, DIO_DUPLICATE, declared->place, "system '%s' has code already", declared->name);
    if (diagnostics->failures == failures && code->update && system->declared->strategy == DIO_GLOBAL)
        dio_report(diagnostics, DIO_REFUSED, declared->place, "system '%s' is global, so its code is 'update_all'",
                   declared->name);
    if (diagnostics->failures != failures)
        return false;
    system->code = *code;
    system->code.name = declared->name;
    system->state = state;
    return true;
}

// Code that gave no layouts was written for the declarations as they were.
static void require_same_layouts(const dio_game *game, const dio_system *old, dio_diagnostics *diagnostics) {
    dio_check_layout(game->schema, &(dio_layout){DIO_LAYOUT_SYSTEM, old->declared.name, dio_system_hash(old)},
                     diagnostics);
    for (uint32_t i = 0; i < old->family_count; i++) {
        for (uint32_t j = 0; j < old->families[i].term_count; j++) {
            const dio_component *used = old->families[i].terms[j].component;
            if (old->families[i].terms[j].access != DIO_WITHOUT)
                dio_check_layout(
                    game->schema,
                    &(dio_layout){DIO_LAYOUT_COMPONENT, used->qualified_name, dio_type_hash(used->value.type)},
                    diagnostics);
        }
    }
    for (uint32_t i = 0; i < old->message_count; i++) {
        const dio_message *used = old->messages[i].message;
        if (used)
            dio_check_layout(game->schema,
                             &(dio_layout){used->to_systems ? DIO_LAYOUT_SYSTEM_MESSAGE : DIO_LAYOUT_MESSAGE,
                                           used->value.declared.name, dio_type_hash(used->value.type)},
                             diagnostics);
    }
}

// The wave has been planned anew, for the systems that there are now.
static void carry_timing(dio_timing *timing, dio_timing old) {
    old.system = timing->system;
    old.wave = timing->wave;
    *timing = old;
}

void carry_systems(dio_game *game, const schedule *previous, dio_diagnostics *diagnostics) {
    dio_set_threads(game, previous->threads);
    dio_set_own_frames(game, previous->own_frames);
    for (const live_system *old = previous->all; old < previous->all + previous->count; old++) {
        const dio_system *declared = dio_schema_system(game->schema, old->declared->declared.name);
        live_system *system = declared ? find_system(game, declared->declared.name, diagnostics) : NULL;
        if (system && !system->code.name && !old->declared->source && !declared->source && old->code.name) {
            if (!old->code.layout_count)
                require_same_layouts(game, old->declared, diagnostics);
            dio_implement_system(game, &old->code, old->state, diagnostics);
        }
        if (system)
            carry_timing(&system->timing, old->timing);
    }
}

static void report_idle(const live_system *system, dio_code code, dio_diagnostics *diagnostics) {
    const dio_system *declared = system->declared;
    dio_hint(
        diagnostics,
        dio_report(diagnostics, code, declared->declared.place, "system '%s' has no code", declared->declared.name),
        "%s",
        declared->source ? "this program has no module that runs scripts"
                         : "give it a script with 'source', or implement it in a plugin that game.yml names");
}

// A service that is a script is the script module's to hand over.
static void find_services(live_system *system, dio_code code, dio_diagnostics *diagnostics) {
    const dio_system *declared = system->declared;
    for (uint32_t i = 0; i < declared->service_count; i++) {
        const dio_service_use *use = &declared->services[i];
        const char *name = use->service->declared.name;
        system->services[i] = use->service->source ? NULL : dio_find_service(system->game, name);
        if (use->service->source && !declared->source)
            dio_report(diagnostics, DIO_REFUSED, use->place,
                       "service '%s' is a script, which only a system in Lua can use", name);
        else if (!use->service->source && !system->services[i])
            dio_report(diagnostics, code, use->place, "nothing provides the service '%s' that system '%s' needs", name,
                       declared->declared.name);
    }
}

bool ready_systems(dio_game *game, bool starting, dio_diagnostics *diagnostics) {
    uint64_t failures = diagnostics->failures;
    dio_code code = starting ? DIO_NO_CODE : DIO_NO_CODE_YET;
    for (uint32_t i = 0; i < game->systems->count; i++) {
        live_system *system = &game->systems->all[i];
        if (system->code.name)
            find_services(system, code, diagnostics);
        else
            report_idle(system, code, diagnostics);
    }
    return diagnostics->failures == failures;
}

void dio_set_threads(dio_game *game, uint32_t count) {
    enum { MOST_THREADS = 256 };
    schedule *plan = game->systems;
    if (!plan)
        return;
    count = count ? count : processor_count();
    plan->threads = count < MOST_THREADS ? count : MOST_THREADS;
    workers_destroy(game->world->crew);
    game->world->crew = plan->threads > 1 ? workers_create(plan->threads - 1) : NULL;
}

const dio_timing *dio_system_timing(const dio_game *game, uint32_t index) {
    return game->systems && index < game->systems->count ? &game->systems->all[index].timing : NULL;
}
