// A thread joins a shift only while it is open, so the caller never waits for one that wakes too late to help.
#include "workers.h"

#include <diorama/memory.h>

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct shift {
    job_function *function;
    void *context;
    uint32_t job_count;
    atomic_uint next_job;
} shift;

struct workers {
    pthread_mutex_t lock; // guards the four members after the conditions
    pthread_cond_t opened, emptied;
    shift *open;
    uint64_t shift_number;
    uint32_t working;
    bool dismissed;
    uint32_t count, wanted;
    pthread_t threads[];
};

static void work(shift *jobs) {
    for (uint32_t job; (job = atomic_fetch_add_explicit(&jobs->next_job, 1, memory_order_relaxed)) < jobs->job_count;)
        jobs->function(jobs->context, job);
}

static void *serve(void *argument) {
    workers *crew = argument;
    pthread_mutex_lock(&crew->lock);
    for (uint64_t served = 0; !crew->dismissed;) {
        shift *jobs = crew->open;
        if (!jobs || served == crew->shift_number) {
            pthread_cond_wait(&crew->opened, &crew->lock);
            continue;
        }
        served = crew->shift_number;
        crew->working++;
        pthread_mutex_unlock(&crew->lock);
        work(jobs);
        pthread_mutex_lock(&crew->lock);
        if (!--crew->working)
            pthread_cond_signal(&crew->emptied);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

workers *workers_create(uint32_t count) {
    workers *crew = dio_allocate(sizeof *crew + count * sizeof *crew->threads);
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->opened, NULL);
    pthread_cond_init(&crew->emptied, NULL);
    crew->wanted = count;
    return crew;
}

static void start_threads(workers *crew) {
    // Signals from outside are for the program's own threads, while a fault must still reach its crash handler.
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < DIO_COUNT(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    while (crew->count < crew->wanted && pthread_create(&crew->threads[crew->count], NULL, serve, crew) == 0)
        crew->count++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    crew->wanted = crew->count;
}

void workers_destroy(workers *crew) {
    if (!crew)
        return;
    pthread_mutex_lock(&crew->lock);
    crew->dismissed = true;
    pthread_cond_broadcast(&crew->opened);
    pthread_mutex_unlock(&crew->lock);
    for (uint32_t i = 0; i < crew->count; i++)
        pthread_join(crew->threads[i], NULL);
    pthread_cond_destroy(&crew->opened);
    pthread_cond_destroy(&crew->emptied);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

void workers_run(workers *crew, job_function *function, void *context, uint32_t job_count) {
    shift jobs = {function, context, job_count, 0};
    if (!crew) {
        work(&jobs);
        return;
    }
    if (crew->count < crew->wanted)
        start_threads(crew);
    pthread_mutex_lock(&crew->lock);
    crew->open = &jobs;
    crew->shift_number++;
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(&crew->opened);
    work(&jobs);
    pthread_mutex_lock(&crew->lock);
    crew->open = NULL;
    while (crew->working)
        pthread_cond_wait(&crew->emptied, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}
