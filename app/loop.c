#include "loop.h"

#include <diorama/systems.h>

#include <signal.h>

#define TICK_SECONDS (1.0 / DIO_TICKS_PER_SECOND)

// A machine that falls further behind than this slows the game down, rather than drawing ever fewer frames.
enum { MOST_TICKS_A_FRAME = 5 };

// A signal handler has no other way to speak.
static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    (void)number;
    interrupted = true;
}

// A second Ctrl-C ends even a tick that never does.
static void catch_signals(void) {
    sigaction(SIGINT, &(struct sigaction){.sa_handler = interrupt, .sa_flags = (int)(SA_RESTART | SA_RESETHAND)}, NULL);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = interrupt, .sa_flags = SA_RESTART}, NULL);
}

static bool goes_on(const game_loop *self) {
    return self->ticks_left && !interrupted && !dio_game_wants_quit(self->game);
}

// Sleeps until a tick is due, and returns how many are. `due` is the moment of the next.
static int wait_for_ticks(double *due) {
    sleep_until(*due);
    double now = clock_now(), behind = (now - *due) / TICK_SECONDS;
    if (behind >= MOST_TICKS_A_FRAME) {
        *due = now + TICK_SECONDS;
        return MOST_TICKS_A_FRAME;
    }
    int count = 1 + (int)behind;
    *due += count * TICK_SECONDS;
    return count;
}

static void make_heard(const game_loop *self) {
    if (self->speakers)
        self->sound->follow(self->speakers);
}

static void run_tick(game_loop *self) {
    double start = clock_now();
    dio_game_step(self->game);
    make_heard(self);
    add_timing(&self->timings.ticks, start);
    self->ticks_left--;
}

void draw_frame(game_loop *self) {
    double start = clock_now();
    self->timings.last_frame = self->library->draw(self->display);
    double drawn = add_timing(&self->timings.draws, start);
    if (self->has_window) {
        self->library->present(self->display);
        add_timing(&self->timings.presents, drawn);
    }
}

// The systems that go by frames get the time that has really passed, unless the game was held up. Returns now.
static double run_frame_systems(const game_loop *self, double last_frame) {
    double now = clock_now(), most = MOST_TICKS_A_FRAME * TICK_SECONDS;
    float dt = (float)(now - last_frame < most ? now - last_frame : most);
    dio_run_timeline(self->game, DIO_VARIABLE, dt);
    dio_run_timeline(self->game, DIO_RENDER, dt);
    return now;
}

void play(game_loop *self) {
    catch_signals();
    make_heard(self);
    double due = self->timings.since = clock_now(), last_frame = due;
    bool own_frames = self->has_window && !self->lockstep;
    dio_set_own_frames(self->game, own_frames);
    while (goes_on(self)) {
        int ticks = self->real_time ? wait_for_ticks(&due) : 1;
        if (self->has_window && !self->library->poll(self->display))
            break;
        while (ticks-- && goes_on(self))
            run_tick(self);
        if (own_frames)
            last_frame = run_frame_systems(self, last_frame);
        if (self->has_window)
            draw_frame(self);
        if (clock_now() - self->timings.since >= 1)
            log_timings(&self->timings, self->game);
    }
}
