// Playing a row: a process for each contestant, turns, clocks and checksums.
#define _DEFAULT_SOURCE // for wait4

#include "row.h"

#include <diorama/memory.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

// Floats that are multiplied in another order differ by less than this.
#define TOLERANCE 1e-6

typedef struct player {
    pid_t process; // 0 for one who does not play
    int socket;
} player;

static bool pass(int socket, const trial *message) {
    return send(socket, message, sizeof *message, MSG_NOSIGNAL) == sizeof *message;
}

static bool await(int socket, trial *message) {
    return recv(socket, message, sizeof *message, MSG_WAITALL) == sizeof *message;
}

bool next_round(trial *self) {
    trial turn;
    if (!pass(self->socket, self) || !await(self->socket, &turn))
        return false;
    self->round = turn.round;
    self->cost = 0;
    self->checksum = NAN;
    return true;
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

void start_clock(trial *self) {
    self->cost -= nanoseconds();
}

void stop_clock(trial *self) {
    self->cost += nanoseconds();
}

static double resident_bytes(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    char line[128], *rest = line;
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file)
        return NAN;
    bool has_size = fgets(line, sizeof line, file) && strtod(line, &rest) > 0;
    fclose(file);
    if (!has_size)
        return NAN;
    double resident = strtod(rest, &rest), of_files = strtod(rest, NULL);
    return (resident - of_files) * (double)sysconf(_SC_PAGESIZE);
}

void start_weighing(trial *self) {
    self->cost -= resident_bytes();
}

void stop_weighing(trial *self) {
    self->cost += resident_bytes();
}

uint32_t *shuffled(uint32_t count) {
    uint32_t *order = dio_allocate(count * sizeof *order);
    unsigned short seed[3] = {1, 2, 3};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = (uint32_t)nrand48(seed) % (i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

// Where time is measured, freed memory stays with the process, so that later rounds time the work and not the
// kernel's page faults. Where memory is, each round finds the allocator as a new process would.
static void set_allocator(bool weighs) {
#ifdef __GLIBC__
    if (weighs) {
        mallopt(M_MMAP_THRESHOLD, 128 << 10);
    } else {
        mallopt(M_MMAP_MAX, 0);
        mallopt(M_TRIM_THRESHOLD, -1);
    }
#else
    (void)weighs;
#endif
}

// Returns once the contestant has set up.
static bool start_player(contestant_function *play, uint32_t size, bool weighs, player *started) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
        return false;
    fflush(NULL);
    *started = (player){fork(), ends[0]};
    if (!started->process) {
        close(ends[0]);
        set_allocator(weighs);
        play(&(trial){.size = size, .socket = ends[1]});
        exit(EXIT_SUCCESS);
    }
    close(ends[1]);
    return await(started->socket, &(trial){0});
}

static bool finish_player(player finished, struct rusage *used) {
    int status = 0;
    shutdown(finished.socket, SHUT_RDWR);
    close(finished.socket);
    return finished.process > 0 && wait4(finished.process, &status, 0, used) > 0 && !status;
}

static bool complain(const row *played, uint32_t index, const char *fault) {
    fprintf(stderr, "diorama-bench: in '%s', %s %s\n", played->name, played->contestants[index].name, fault);
    return false;
}

static bool play_round(const row *played, const player *players, trial turn, result *outcome) {
    double expected = played->expected(&turn);
    for (uint32_t i = 0; i < MOST_CONTESTANTS; i++) {
        trial answer;
        if (!players[i].process)
            continue;
        if (!pass(players[i].socket, &turn) || !await(players[i].socket, &answer))
            return complain(played, i, "stopped early");
        if (!(fabs(answer.checksum - expected) <= TOLERANCE * fabs(expected))) {
            char fault[128];
            snprintf(fault, sizeof fault, "has the checksum %.12g, not %.12g", answer.checksum, expected);
            return complain(played, i, fault);
        }
        // The first round only warms the memory.
        if (turn.round > 1)
            outcome->figures[i] = fmin(outcome->figures[i], answer.cost / (played->whole_unit ? 1 : turn.size));
    }
    return true;
}

// EnTT's usual handle has 20 bits for the index, which a row may pass when it is scaled up.
static bool takes_part(contestant who, uint32_t size) {
    return who.play && (size < 1 << 20 || strcmp(who.name, "entt") != 0);
}

bool play_row(const row *played, uint32_t size, result *outcome) {
    player players[MOST_CONTESTANTS] = {0};
    bool good = true;
    outcome->played = played;
    for (uint32_t i = 0; i < MOST_CONTESTANTS; i++) {
        outcome->figures[i] = NAN;
        if (good && takes_part(played->contestants[i], size) &&
            !start_player(played->contestants[i].play, size, played->weighs, &players[i]))
            good = complain(played, i, "could not start");
    }
    for (uint32_t round = 1; good && round <= 1 + ROUNDS; round++)
        good = play_round(played, players, (trial){.size = size, .round = round}, outcome);
    struct rusage used[MOST_CONTESTANTS] = {0};
    for (uint32_t i = 0; i < MOST_CONTESTANTS; i++)
        if (players[i].process && !finish_player(players[i], &used[i]))
            good = complain(played, i, "did not end cleanly");
    outcome->peak_bytes = (double)used[0].ru_maxrss * 1024;
    return good;
}
