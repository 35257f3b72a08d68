// Threads that share out numbered jobs.
#pragma once

#include "platform.h"

#include <diorama/api.h>

typedef struct workers workers;
typedef void job_function(void *context, uint32_t job);

// A crew of `count` threads beside the caller's. As many as the system allows are started when first needed.
DIO_NEVER_NULL workers *workers_create(uint32_t count);
void workers_destroy(workers *crew);
// Does each job once, in any order, on this thread and those of the crew, which may be null. Returns when all are done.
void workers_run(workers *crew, job_function *function, void *context, uint32_t job_count);
