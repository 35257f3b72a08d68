#include "ode.h"
#include "../physics/solvers.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// How much a constraint gives under the weight of the heaviest body. Without it, the four corners of a box would be
// too many equations.
static const double SOFTNESS = 1e-6;
static const double OVER_RELAXATION = 1.2;

// These stand for ODE's own globals, and so cannot belong to one game.
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static bool complained;

static bool find_function(void *handle, const char *name, void *function) {
    void *found = dlsym(handle, name);
    memcpy(function, &found, sizeof found);
    return found;
}

static void open_ode(physics *self, ode *library) {
    void *handle = dlopen(ODE_FILE, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    bool whole = handle;
#define FIND(name) whole = whole && find_function(handle, #name, &library->name);
    ODE_FUNCTIONS(FIND)
#undef FIND
    if (!whole || !library->dInitODE2(0)) {
        dio_log(self->game, DIO_LOG_ERROR, "bodies in 3D pass through each other, as %s cannot be loaded", ODE_FILE);
    } else {
        library->world = library->dWorldCreate();
        library->joints = library->dJointGroupCreate(0);
        library->dWorldSetCFM(library->world, SOFTNESS);
        library->dWorldSetQuickStepW(library->world, OVER_RELAXATION);
    }
    if (handle)
        dlclose(handle);
}

ode *enter_ode(physics *self) {
    pthread_mutex_lock(&turn);
    if (!self->ode) {
        self->ode = dio_allocate(sizeof *self->ode);
        open_ode(self, self->ode);
    }
    if (self->ode->world)
        return self->ode;
    leave_ode();
    return NULL;
}

void leave_ode(void) {
    pthread_mutex_unlock(&turn);
}

void close_ode(physics *self) {
    const ode *library = self->ode ? enter_ode(self) : NULL;
    if (library) {
        library->dJointGroupDestroy(library->joints);
        library->dWorldDestroy(library->world);
        library->dCloseODE();
        leave_ode();
    }
    free(self->ode);
}

static void note_complaint(int number, const char *format, va_list arguments) {
    (void)number, (void)format, (void)arguments;
    complained = true;
}

// A program that embeds the engine may use ODE too, and finds it as it left it.
bool step_ode(const ode *library, bool exact) {
    dMessageFunction *handler = library->dGetMessageHandler();
    unsigned long seed = library->dRandGetSeed();
    library->dSetMessageHandler(note_complaint);
    library->dRandSetSeed(0);
    complained = false;
    bool stepped = (exact ? library->dWorldStep : library->dWorldQuickStep)(library->world, SUBSTEP_SECONDS);
    library->dRandSetSeed(seed);
    library->dSetMessageHandler(handler);
    return stepped && !complained;
}
