// `diorama-soak TICKS GAME`: plays a game at random, and fails if its memory grows or if a steady tick allocates.
// With no ticks to play, it looks at the steady ones alone.
#include "meter.h"

#include <diorama/input.h>
#include <diorama/modules.h>
#include <diorama/saves.h>
#include <diorama/scenes.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    QUARTERS = 4,
    SAMPLES = 6,         // of memory, in each quarter
    SLACK = 32 << 10,    // bytes, for what play has changed and for tables that have doubled once more
    SETTLING_TICKS = 75, // before a scene counts as steady
    STEADY_TICKS = 30,
    TICKS_PER_INPUT = 10, // on average
};

typedef struct soak {
    dio_game *game;
    unsigned short seed[3];
    uint32_t scene_count, action_count, errors;
    dio_text save;
    dio_diagnostics faults;
} soak;

static uint32_t below(soak *self, uint32_t bound) {
    return (uint32_t)nrand48(self->seed) % bound;
}

static float anywhere(soak *self) {
    return (float)(2 * erand48(self->seed) - 1);
}

// Random play may well load an empty slot, so these are shown and no more.
static void show_errors(void *context, dio_log_level level, const char *text) {
    soak *self = context;
    if (level >= DIO_LOG_ERROR && self->errors++ < 5)
        fprintf(stderr, "%s\n", text);
}

static const char *scene_name(soak *self, uint32_t index) {
    return dio_arena_format(&self->faults.arena, "%u", index + 1);
}

static void enter(soak *self, uint32_t index) {
    if (self->scene_count)
        dio_change_scene(self->game, scene_name(self, index), NULL, &self->faults);
    dio_game_settle(self->game);
    dio_log_diagnostics(self->game, &self->faults);
    dio_diagnostics_free(&self->faults);
}

static void press_something(soak *self) {
    static const char *const buttons[] = {"mouse.left", "mouse.left", "mouse.right", "key.enter", "key.escape"};
    bool is_down = below(self, 2);
    if (self->action_count && below(self, 3)) {
        const dio_action *action = dio_action_at(self->game, below(self, self->action_count));
        dio_vec2 value = {action->type == DIO_BUTTON ? 1 : anywhere(self), anywhere(self)};
        dio_drive_action(self->game, action->name, is_down ? value : (dio_vec2){0}, &self->faults);
        return;
    }
    dio_input(self->game, "mouse.x", anywhere(self), &self->faults);
    dio_input(self->game, "mouse.y", anywhere(self), &self->faults);
    dio_input(self->game, buttons[below(self, DIO_COUNT(buttons))], is_down, &self->faults);
}

static void play(soak *self, uint32_t ticks) {
    while (ticks--) {
        if (!below(self, TICKS_PER_INPUT))
            press_something(self);
        dio_game_step(self->game);
    }
}

// Ends in the first scene, so that the samples are of like worlds.
static size_t play_and_weigh(soak *self, uint32_t ticks, bool loading) {
    enum { VISITS = 3 };
    for (int visit = 0; visit < VISITS; visit++) {
        enter(self, self->scene_count ? below(self, self->scene_count) : 0);
        play(self, ticks / VISITS / 2);
        dio_save_bytes(self->game, NULL, &self->save, &self->faults);
        play(self, ticks / VISITS / 2);
        if (loading && !visit)
            dio_load_bytes(self->game, self->save.bytes, self->save.length, "the save", &self->faults);
        dio_text_free(&self->save);
    }
    enter(self, 0);
    return bytes_in_use();
}

// A load frees much that could have piled up, so the two middle quarters have none.
static bool memory_is_level(soak *self, uint32_t ticks) {
    size_t least[QUARTERS], most[QUARTERS] = {0};
    printf("  KiB in use, by quarter:");
    for (int quarter = 0; quarter < QUARTERS; quarter++) {
        least[quarter] = SIZE_MAX;
        for (int i = 0; i < SAMPLES; i++) {
            size_t bytes = play_and_weigh(self, ticks / QUARTERS / SAMPLES, quarter == 0 || quarter == QUARTERS - 1);
            least[quarter] = bytes < least[quarter] ? bytes : least[quarter];
            most[quarter] = bytes > most[quarter] ? bytes : most[quarter];
        }
        printf(" %zu-%zu", least[quarter] >> 10, most[quarter] >> 10);
    }
    bool is_level = least[2] <= most[0] + SLACK && least[3] <= most[0] + SLACK;
    puts(is_level ? "" : ": it grows");
    return is_level;
}

// Whatever a game does now and then may allocate, so this goes by the usual tick.
static bool steady_ticks_allocate_nothing(soak *self) {
    bool is_clean = true;
    printf("  steady ticks that allocate, of %d in each scene:", STEADY_TICKS);
    for (uint32_t scene = 0; scene < self->scene_count || !scene; scene++) {
        enter(self, scene);
        int allocating = 0;
        for (int tick = -SETTLING_TICKS; tick < STEADY_TICKS; tick++) {
            uint64_t before = count_allocations();
            dio_game_step(self->game);
            allocating += tick >= 0 && count_allocations() != before;
        }
        printf(" %d", allocating);
        is_clean &= allocating < STEADY_TICKS / 2;
    }
    puts(is_clean ? "" : ": too many");
    return is_clean;
}

int main(int count, char **words) {
    char *end = NULL;
    uint32_t ticks = count == 3 ? (uint32_t)strtoul(words[1], &end, 10) : 0;
    if (!end || *end) {
        fputs("usage: diorama-soak TICKS GAME\n", stderr);
        return 2;
    }
    soak self = {.seed = {1, 2, 3}};
    dio_game_desc desc = {.path = words[2],
                          .kits_folder = DIORAMA_KITS,
                          .plugins_folder = DIORAMA_PLUGINS,
                          .log = show_errors,
                          .log_context = &self};
    desc.modules = dio_engine_modules(&desc.module_count);
    self.game = dio_game_load(&desc, &self.faults);
    bool good = self.game && dio_game_start(self.game, NULL, &self.faults);
    if (good) {
        while (dio_check_scene(self.game, scene_name(&self, self.scene_count), DIO_NOWHERE, &self.faults))
            self.scene_count++;
        while (dio_action_at(self.game, self.action_count))
            self.action_count++;
        dio_diagnostics_free(&self.faults);
        printf("%s, %u ticks\n", dio_game_name(self.game), ticks);
        good = steady_ticks_allocate_nothing(&self);
        good &= !ticks || memory_is_level(&self, ticks);
    }
    dio_diagnostics_print(&self.faults, DIO_ERROR, &self.save);
    fputs(dio_text_string(&self.save), stderr);
    dio_text_free(&self.save);
    dio_diagnostics_free(&self.faults);
    dio_game_destroy(self.game);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
