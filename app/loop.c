#include "loop.h"

#include <diorama/replay.h>
#include <diorama/systems.h>

#include <signal.h>

#define TICK_SECONDS (1.0 / DIO_TICKS_PER_SECOND)

// A machine that falls further behind than this slows the game down, rather than drawing ever fewer frames.
enum { MOST_TICKS_A_FRAME = 5 };
// Without vsync. More would only heat the room.
enum { MOST_FRAMES_A_SECOND = 500 };

// A signal handler has no other way to speak.
static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    (void)number;
    interrupted = true;
}

// A second Ctrl-C ends even a tick that never does.
void catch_signals(void) {
    sigaction(SIGINT, &(struct sigaction){.sa_handler = interrupt, .sa_flags = (int)(SA_RESTART | SA_RESETHAND)}, NULL);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = interrupt, .sa_flags = SA_RESTART}, NULL);
}

bool is_interrupted(void) {
    return interrupted;
}

static bool goes_on(const game_loop *self) {
    return self->ticks_left && !interrupted && !dio_game_wants_quit(self->game) &&
           (!self->is_replay || dio_is_replaying(self->game));
}

// Some drivers do not wait for the screen when asked to. Going a little faster than it leaves the pace to those that
// do.
static double frame_seconds(const game_loop *self) {
    double rate = self->refresh_rate > 0 ? self->refresh_rate : DIO_TICKS_PER_SECOND;
    return 1 / (dio_game_config(self->game)->vsync ? rate * 1.05 : MOST_FRAMES_A_SECOND);
}

int wait_for_ticks(double moment, double *due) {
    sleep_until(moment);
    double now = clock_now(), behind = (now - *due) / TICK_SECONDS;
    if (behind < 0)
        return 0;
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

double run_tick(game_loop *self) {
    double start = clock_now();
    dio_game_step(self->game);
    if (!dio_is_fast_forwarding(self->game))
        make_heard(self);
    self->ticks_left--;
    double seconds = add_timing(&self->timings.ticks, start) - start;
    if (self->visitor)
        self->visitor->note_tick(self->visitor_state, seconds);
    return seconds;
}

// It breaks off now and then, so that the window stays alive.
static void fast_forward(game_loop *self, double woken) {
    while (dio_is_fast_forwarding(self->game) && goes_on(self) && clock_now() - woken < 0.1)
        run_tick(self);
}

static void finish_frame(game_loop *self, double start, dio_frame frame) {
    self->timings.last_frame = frame;
    self->refresh_rate = frame.refresh_rate;
    double drawn = add_timing(&self->timings.draws, start);
    if (self->visitor)
        self->visitor->note_draw(self->visitor_state, drawn - start);
    if (self->has_window) {
        self->library->present(self->display);
        add_timing(&self->timings.presents, drawn);
    }
}

void draw_frame(game_loop *self) {
    double start = clock_now();
    finish_frame(self, start, self->library->draw(self->display));
}

// The picture is a tick behind the clock, and so lies between the last two ticks.
static void draw_between_ticks(game_loop *self, double seconds_to_tick) {
    double start = clock_now();
    float lag = seconds_to_tick > 0 ? (float)(seconds_to_tick / TICK_SECONDS) : 0;
    finish_frame(self, start, self->library->draw_between(self->display, lag));
}

// The systems that go by frames get the time that has really passed, unless the game was held up. Returns now.
static double run_frame_systems(const game_loop *self, double last_frame) {
    double now = clock_now(), most = MOST_TICKS_A_FRAME * TICK_SECONDS;
    float dt = (float)(now - last_frame < most ? now - last_frame : most);
    dio_game_run_timeline(self->game, DIO_VARIABLE, dt);
    dio_game_run_timeline(self->game, DIO_RENDER, dt);
    return now;
}

void play(game_loop *self) {
    catch_signals();
    make_heard(self);
    double due = self->timings.since = clock_now(), last_frame = due, woken = 0;
    bool own_frames = self->has_window && !self->lockstep;
    dio_set_own_frames(self->game, own_frames);
    while (goes_on(self)) {
        int ticks = self->real_time ? wait_for_ticks(self->has_window ? woken + frame_seconds(self) : due, &due) : 1;
        woken = clock_now();
        if (self->has_window && !self->library->poll(self->display))
            break;
        follow_edits(self);
        bool moves = !self->visitor || self->visitor->visit(self->visitor_state);
        while (moves && ticks-- && goes_on(self))
            run_tick(self);
        if (moves)
            fast_forward(self, woken);
        if (own_frames && moves)
            last_frame = run_frame_systems(self, last_frame);
        if (self->has_window)
            draw_between_ticks(self, moves ? due - woken : 0);
        if (clock_now() - self->timings.since >= 1)
            log_timings(&self->timings, self->game);
    }
}
