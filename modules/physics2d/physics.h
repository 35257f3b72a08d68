// Physics in two dimensions, on Chipmunk's tree, collision tests, contact solver and joints.
//
// It has no cpSpace. A space remembers what no save can hold (the order of its pairs, cached impulses, a pending push
// out of overlap), so a loaded game would drift from one that went on. Here each tick is a function of the components
// alone: a body is a cache of them, all that the solver carries over is written back to them, and everything is
// visited in the order of dio_entity_rank.
//
// The solver works in real time. A body whose time scale is s has s times its velocity and s squared times its gravity
// there, and one whose time stands still is immovable.
#pragma once

#include "components.h"
#include "geometry.h"

#include <diorama/events.h>
#include <diorama/query.h>

enum { SUBSTEPS = 2, MOST_LAYERS = 64 };

// The components that bodies are made from. The first four are in the order of dio_body_kind.
enum { CHARACTER = DIO_TRIGGER_REGION + 1, JOINTS, WATCHED_COUNT };

#define TURN (2 * CP_PI)
#define TICK_SECONDS (1.0 / DIO_TICKS_PER_SECOND)
#define SUBSTEP_SECONDS (TICK_SECONDS / SUBSTEPS)
// Bodies this near are in contact, and they may sink this far into each other before they are pushed apart.
#define CONTACT_RANGE 0.01
#define ALLOWED_DEPTH 0.002
// The bounds within which doubles keep Chipmunk from its assertions.
#define FARTHEST 1e7
#define THINNEST 1e-7
#define FASTEST 1e6
#define LARGEST_NUMBER 1e15

typedef struct body body;

typedef struct piece {
    body *body;
    convex local, placed;
    cpBB bounds;
    cpBB filed;   // what the tree has, which is larger so that it seldom changes
    bool one_way; // as a supplied outline; its body may be too
} piece;

typedef DIO_ARRAY(piece) piece_array;

// A contact that was made during this tick.
typedef struct touch {
    body_contact contact;
    body *other;
    float speed; // at which they met
} touch;

// An entity's body or its trigger region; one that has both has two of these.
struct body {
    dio_entity entity;
    uint64_t rank;
    uint32_t index; // among the bodies
    dio_body_kind kind;
    bool is_character;
    bool stale;   // its components have changed
    bool present; // it has one of them
    bool sound;   // their values make sense
    bool active;  // so does its place, and its pieces are in the tree
    bool blamed;  // its fault has been logged

    dio_shape shape; // that the pieces were made from
    dio_vec3 offset;
    dio_arena points;
    piece_array pieces;
    const char *shape_fault;
    dio_arena supplied_points;
    piece_array supplied;
    bool must_split;

    double friction, bounce;
    uint64_t layers, mask;
    bool one_way;

    cpTransform placement;
    cpBB bounds;
    double thickness; // of the thickest piece

    // The rest lasts for one tick.
    double time_scale;
    cpBody solid;       // at the centre of mass, and unturned when the tick begins
    cpVect gravity;     // in real time
    cpVect drag;        // what a substep leaves of its velocity, and of its spin
    cpVect travel;      // in this substep
    bool hurried;       // something may pass through it in this substep
    bool burdened;      // it touches one that is far heavier
    cpTransform motion; // takes its points from where the tick found them to where they are
    cpVect journey;     // of its origin in this tick
    dio_entity ground;  // of a character
    dio_list last_contacts;
    DIO_ARRAY(touch) touches;
};

typedef DIO_ARRAY(body *) body_list;
typedef DIO_ARRAY(piece *) piece_list;

// Where two pieces meet. The first is a dynamic body's.
typedef struct manifold {
    piece *one, *other;
    cpArbiter arbiter;
    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
    double gaps[CP_MAX_CONTACTS_PER_ARBITER], speed;
} manifold;

typedef struct physics {
    dio_game *game;
    dio_world *world;
    dio_physics service;
    const dio_component *watched[WATCHED_COUNT], *transform, *gravity;
    dio_observer *changes[WATCHED_COUNT];
    const dio_type *shape_type, *event_type, *contacts_type, *entities_type;

    body_list bodies;       // by rank
    dio_table by_entity[2]; // bodies, then regions
    bool any_stale;
    uint64_t transform_version; // that the bodies are placed for
    dio_dictionary layer_names;
    cpSpatialIndex *tree, *tree_partner;

    body_list movers; // the active dynamic and kinematic bodies, in this tick
    DIO_ARRAY(manifold) manifolds;
    DIO_ARRAY(struct tie *) ties;
    dio_table tied_pairs; // that do not collide
    piece_list nearby;    // what find_pieces last found
    DIO_ARRAY(dio_hit) hits;
    DIO_ARRAY(dio_entity) entities;
    dio_arena scratch;
} physics;

static inline bool is_solved(const body *of) {
    return of->kind == DIO_DYNAMIC_BODY && of->time_scale > 0;
}

// An impulse as a component keeps it.
static inline float storable(double impulse) {
    return fabs(impulse) < LARGEST_NUMBER ? (float)impulse + 0.0F : 0;
}

// bodies.c

body *find_body(const physics *self, dio_entity entity, bool region);
body *mark_stale(physics *self, dio_entity entity, bool region);
// Brings every body up to date with its components and its transform.
void refresh_bodies(physics *self);
// The same for one entity that has a body, at a cost that does not grow with the others.
body *refresh_one_body(physics *self, dio_entity entity);
// Reloading and changing scenes renumber entities, and nothing observes that.
void sort_bodies(physics *self);
// Drops the changes that physics has just made itself.
void ignore_changes(physics *self);
void free_bodies(physics *self);
collider collider_of(dio_body_kind kind, const void *value);
// The start of a dynamic or a kinematic body's component.
const moving_body *moving_of(const physics *self, const body *of);
moving_body *edit_moving(physics *self, const body *of);

// placing.c

void open_tree(physics *self);
void close_tree(physics *self);
// Returns what is wrong with a shape that is placed so, or null.
const char *placement_fault(const convex *placed);
// Puts the body where its entity is, or takes it out of play and returns why.
const char *enter_body(physics *self, body *of, cpTransform placement);
void withdraw_body(physics *self, body *of);
void move_body(physics *self, body *of, cpTransform motion);
// Has find_pieces find the body anywhere along this travel too.
void file_travel(physics *self, body *of, cpVect travel);
// Fills `nearby` with at least the pieces in the bounds or along the line, in an order that is always the same.
void find_pieces(physics *self, cpBB bounds);
void find_pieces_along(physics *self, cpVect from, cpVect to);
// Returns the moment of inertia for a mass of 1.
double weigh_body(const body *of, cpVect *center);
// Writes a move in the world, and a turn in radians, to the transform.
void write_pose(physics *self, dio_entity entity, cpVect position, double turn);

// rules.c

// Turns names into bits. Returns false if there are too many names in the game.
bool read_layers(physics *self, dio_list names, uint64_t *bits);
bool read_mask(physics *self, dio_list names, uint64_t *bits);
bool read_mask_names(physics *self, const char *const *names, uint32_t count, uint64_t *bits);
// The name of a field whose number is not finite or is out of its range, or null.
const char *unsound_field(const dio_field *field, const void *value);
bool can_collide(const physics *self, const body *one, const body *other);
bool is_one_way(const piece *part);
// Whether a contact with this normal is on the side that a one-way piece holds.
bool is_from_above(const piece *platform, cpVect normal);
cpVect gravity_at(const physics *self, dio_entity entity);
double time_scale_of(const physics *self, dio_entity entity);

// check.c

void check_subject(void *state, const dio_subject *subject, dio_diagnostics *diagnostics);

// step.c

void step_bodies(physics *self);

// contacts.c

void find_contacts(physics *self, bool first_substep);
// Keeps what the solver made of them among the bodies' touches.
void keep_contacts(physics *self);
void add_touch(body *to, body *other, body_contact contact, double speed);
bool was_touching(const body *one, dio_entity other);

// sweeps.c

// Shortens the movers' travel so that none passes through another.
void limit_travel(physics *self);

// joints.c

typedef enum joint_stage { PREPARE_JOINTS, WARM_JOINTS, SOLVE_JOINTS } joint_stage;

void gather_joints(physics *self);
void run_joints(physics *self, joint_stage stage);
void store_joints(physics *self);
bool are_tied(const physics *self, const body *one, const body *other);

// characters.c

void move_character(physics *self, body *of);

// events.c

// Unless the two have touched already in this tick.
void add_mutual_touch(body *one, body *other, separation where, double speed);
void report_contacts(physics *self);
void report_regions(physics *self);
// The event's data as a map, without `to` if that is `other`, which `to_other` then says.
dio_node region_event_data(physics *self, const dio_event_data *event, dio_arena *arena, bool *to_other);
// Sends an event with those of its data that the game's message of that name has, if there is one.
void send_built_in(physics *self, dio_event_desc event);

// service.c

dio_physics make_service(physics *self);
