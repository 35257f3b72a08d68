// `save` and `load`. Both happen when the tick ends, so the thread waits until the next, and a save holds nothing of
// the steps after it.
#include "steps.h"

#include <diorama/slots.h>

// Returns the slot if the step is to go ahead.
static const char *begin_request(step_call *call, const dio_node *name, bool reading) {
    const char *slot = read_name(call, name, "the name of a slot");
    if (!slot || !dio_check_slot(slot, reading, name->place, call->diagnostics) || call->checking)
        return NULL;
    // For a thread that an event has started, a wait of no time would end later in this same tick.
    bool is_early = clock_of(call->self) == (int64_t)dio_game_tick(call->self->game);
    call->wait.ticks = is_early ? 2 * dio_time_scale(call->self->game, call->entity) : 0;
    call->wait.timed = true;
    call->credit = 0;
    return slot;
}

void save_step(step_call *call) {
    const dio_node *name = &call->argument;
    dio_save_desc desc = {0};
    if (call->argument.kind == DIO_NODE_MAP) {
        if (!dio_node_check_keys(&call->argument, (const char *const[]){"slot", "about", "entity", NULL}, "'save'",
                                 call->diagnostics))
            return;
        const dio_entry *about = dio_node_find_key(&call->argument, "about"),
                        *alone = dio_node_find_key(&call->argument, "entity");
        name = require_key(call, &call->argument, "slot", "save");
        desc.about = about ? &about->value : NULL;
        desc.entity = alone ? read_entity(call, call->entity, "entity", &alone->value) : 0;
        if (alone && !desc.entity && !call->checking) {
            dio_report(call->diagnostics, DIO_UNKNOWN_ENTITY, alone->value.place, "the entity to save is not there");
            return;
        }
    }
    const char *slot = begin_request(call, name, false);
    if (slot)
        dio_request_save(call->self->game, slot, &desc, call->diagnostics);
}

void load_step(step_call *call) {
    const char *slot = begin_request(call, &call->argument, true);
    if (slot)
        dio_request_load(call->self->game, slot, call->diagnostics);
}
