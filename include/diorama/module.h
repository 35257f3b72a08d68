// How code joins a game. The engine's own modules have nothing but this and the rest of the public API, so whatever
// they do, another can.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

// The parts of a tick, in order. Waiting events and then `tick` are delivered between the first two, and transforms
// are brought up to date after the last.
typedef enum dio_phase { DIO_PHASE_INPUT, DIO_PHASE_THREADS, DIO_PHASE_SYSTEMS, DIO_PHASE_PHYSICS } dio_phase;

// A blueprint's entity, or one of its states, whose components a module may find fault with.
typedef struct dio_subject dio_subject;

struct dio_event;

typedef enum dio_migration_result {
    DIO_MIGRATED,
    DIO_MIGRATED_ALL, // what did not fit has been dealt with, and need not be kept for later saves
    DIO_MIGRATION_FAILED,
} dio_migration_result;

// Every function may be null. Modules are called in the order in which the game was given them.
typedef struct dio_module {
    const char *name;
    // Called once the schema and the world exist, before any blueprint is read; also when the game is only checked.
    // Returns the state that the other functions get.
    void *(*create)(dio_game *game, const struct dio_module *module);
    void (*destroy)(void *state);
    void (*validate)(void *state, const dio_subject *subject, dio_diagnostics *diagnostics);
    // Called for the whole game, after its blueprints are read. This and `validate` are called in each reload too,
    // which may yet fail, and must not touch an entity.
    void (*prepare)(void *state, bool checking, dio_diagnostics *diagnostics);
    void (*update)(void *state, dio_phase phase);
    // The time to ask observers: between the phases, after each delivery, and after changes from outside a tick.
    void (*settle)(void *state);
    // Gets each event that is sent to an entity, and those to all that it listens for. Returns whether the entity
    // still listens for this kind. Anything may be done to the game meanwhile.
    bool (*receive)(void *state, dio_entity entity, const struct dio_event *event);
    // The entity is about to leave its state, whose `exit` steps are now among its threads.
    void (*leave_state)(void *state, dio_entity entity);
    // The entity is back with the values that it had this many ticks ago, as in a remembered scene. No time has passed
    // for it, so any tick that its components hold must move on by as much.
    void (*resume)(void *state, dio_entity entity, int64_t ticks_away);
    // A save has been loaded or the files reloaded. Warns of what play had done that cannot go on; changes nothing.
    void (*report_misfits)(void *state, dio_diagnostics *diagnostics);
    // A save of another `version` of the game has been loaded. `lost` lists what did not fit, as {id, property, value}.
    // If this fails, the game goes back to how it was before.
    dio_migration_result (*migrate)(void *state, const char *version, const dio_node *lost,
                                    dio_diagnostics *diagnostics);
    // Gets each change of a control before the actions do. Returns true to take it: until the control next changes,
    // it is at rest to them.
    bool (*intercept)(void *state, const char *control, float value);
    // Offered each file that is named as a blueprint and is not YAML, JSON or MessagePack. Returns whether it is of
    // the module's kind, and then sets `blueprint` to its keys, which last until the next reload, or null after a
    // fault.
    bool (*translate)(void *state, const dio_file *file, const dio_node **blueprint, dio_diagnostics *diagnostics);
    // Each reload makes it anew, beside the old one, and destroys whichever loses. Other modules stay, unless the
    // declarations change.
    bool renews;
    void *context; // the module's own
} dio_module;

// The subject's value of a component, or null. Its entity references are not resolved yet.
const void *dio_subject_value(const dio_subject *subject, const dio_component *component);
// Where the property was set, or nowhere.
dio_place dio_subject_place(const dio_subject *subject, const char *property);
// Reports a fault where the property was set, with the chain of imports that led there. It is left out if the
// property is a field that could not be read, which has had its error.
DIO_PRINTF(5)
dio_diagnostic *dio_subject_report(const dio_subject *subject, const char *property, dio_diagnostics *diagnostics,
                                   dio_code code, const char *format, ...);
// Whether layers that are not known yet may give what its values lack: it is a fragment, a state or an attachment.
bool dio_subject_is_partial(const dio_subject *subject);
// If the subject is the root of its scene or blueprint, visits it and all below it; for any other it does nothing.
void dio_subject_visit_tree(const dio_subject *subject, void (*visit)(void *data, const dio_subject *each), void *data);
// Calls `visit` for each child that the subject's blueprint has.
void dio_subject_visit_children(const dio_subject *subject, void (*visit)(void *data, const dio_subject *child),
                                void *data);
// Reports, at `place`, a state that the entity does not have.
bool dio_subject_check_state(const dio_subject *subject, const char *state, dio_place place,
                             dio_diagnostics *diagnostics);

// A name that a thread or a trigger holds is looked for first in the folder of the blueprint that was instantiated.
// These return it as a path from the sources' root if that makes a difference, and otherwise as it is. `kind` is
// DIO_ASSET or DIO_BLUEPRINT.
dio_node dio_locate_name(dio_game *game, dio_entity entity, const dio_node *name, dio_kind kind, dio_arena *arena);
dio_node dio_subject_locate_name(const dio_subject *subject, const dio_node *name, dio_kind kind, dio_arena *arena);

// A service is anything that one module offers the others by name. It must outlive the game's modules.
void dio_provide_service(dio_game *game, const char *name, void *service);
void *dio_find_service(const dio_game *game, const char *name);

DIO_END_API
