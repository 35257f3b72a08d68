// Physics in two and in three dimensions. This folder has all that the two share; physics2d and physics3d each have
// their geometry and their solver.
//
// No library keeps a world from one tick to the next. One would remember what no save can hold (the order of its pairs,
// cached impulses, a pending push out of overlap), so a loaded game would drift from one that went on. Here each tick
// is a function of the components alone: a body is a cache of them, all that the solver carries over is written back to
// them, and everything is visited in the order of dio_entity_rank.
//
// The solvers work in real time. A body whose time scale is s has s times its velocity and s squared times its gravity
// there, and one whose time stands still is immovable.
#pragma once

#include "components.h"
#include "forms.h"

#include <diorama/events.h>
#include <diorama/query.h>

enum { SUBSTEPS = 2, MOST_LAYERS = 64 };

// The components that bodies are made from. The first four are in the order of dio_body_kind.
enum { CHARACTER = DIO_TRIGGER_REGION + 1, JOINTS, WATCHED_COUNT };

#define TICK_SECONDS (1.0 / DIO_TICKS_PER_SECOND)
#define SUBSTEP_SECONDS (TICK_SECONDS / SUBSTEPS)
// Bodies may sink this far into each other before they are pushed apart.
#define ALLOWED_DEPTH 0.002
// Below this speed nothing bounces, so that things come to rest.
#define SLOWEST_BOUNCE 0.5
#define FASTEST 1e6
#define LARGEST_NUMBER 1e15
#define SHAPES_IN_3D "those in 3D are a box of three numbers, sphere, cylinder, ramp and mesh"

typedef struct body body;

typedef struct piece {
    body *body;
    form local, placed;
    extent bounds;
    extent filed; // what the tree has, which is larger so that it seldom changes
    bool one_way; // as a supplied outline; its body may be too
} piece;

typedef DIO_ARRAY(piece) piece_array;

// A contact that was made during this tick.
typedef struct touch {
    body_contact contact;
    body *other;
    float speed; // at which they met
} touch;

// The fields of a body or a region that say what its shapes are.
typedef struct shaping {
    const dio_shape *shape;
    dio_vec3 offset;
    dio_list parts;
} shaping;

// An entity's body or its trigger region; one that has both has two of these.
struct body {
    dio_entity entity;
    uint64_t rank;
    uint32_t index; // among the bodies
    dio_body_kind kind;
    bool is_character, one_way;
    bool stale;      // its components have changed
    bool present;    // it has one of them
    bool sound;      // their values make sense
    bool active;     // so does its place, and its pieces are in the tree
    bool blamed;     // its fault has been logged
    bool deep;       // it is in 3D
    unsigned stated; // the dimensions that its shapes speak for

    dio_shape shape; // these four are what the pieces were made from
    dio_vec3 offset;
    dio_list parts;
    bool hollow;
    bool has_meshes, must_split;
    dio_arena points;
    piece_array pieces;
    const char *shape_fault;
    dio_arena supplied_points;
    piece_array supplied;

    double friction, bounce;
    uint64_t layers, mask;

    affine placement;
    extent bounds;
    double thickness; // of the thickest piece

    // The rest lasts for one tick.
    double time_scale;
    bool asleep;
    bool restless; // a joint or a change nearby keeps it from sleeping
    bool warm;     // it has been through a substep
    bool turns;
    bool hurried;  // something may pass through it in this substep
    bool burdened; // in 2D, it touches one that is far heavier
    vec center;    // of mass
    vec velocity, spin;
    vec push, twist;     // more of both, for this substep alone, that take it out of an overlap
    double inverse_mass; // zero unless it is solved
    affine inertia;      // for a mass of 1
    vec gravity;
    double drag, spin_drag; // what a substep leaves
    vec travel;             // in this substep
    affine motion;          // takes its points from where the tick found them to where they are
    vec journey;            // of its origin in this tick
    dio_entity ground;      // of a character
    dio_list last_contacts;
    DIO_ARRAY(touch) touches;
    cpBody flat; // as Chipmunk has it
};

typedef DIO_ARRAY(body *) body_list;
typedef DIO_ARRAY(piece *) piece_list;

// Where two pieces meet. The first is a dynamic body's.
typedef struct manifold {
    piece *one, *other;
    vec normal; // out of the other
    double friction, bounce;
    double speed; // at which they near each other
    int count;
    struct meeting_point {
        vec point; // on the other
        double gap;
        uint32_t feature;
        double impulse[2]; // that a solver ended with, and may begin the next substep with
    } points[MOST_PLACES];
} manifold;

// A joint in the course of one tick.
typedef struct tie {
    body *owner, *other; // the other end is null where it is no body
    affine fixed;        // and then this is its placement
    uint32_t index;      // among the owner's joints
    joint settings;
    double pace;  // the time scale that it works at
    double force; // with which it held, in real time
    struct flat_tie *flat;
} tie;

typedef struct physics {
    dio_game *game;
    dio_world *world;
    dio_physics_service service;
    const dio_component *watched[WATCHED_COUNT], *transform, *gravity;
    dio_observer *changes[WATCHED_COUNT];
    dio_observer *model_changes; // null until a body has a mesh
    const dio_type *shape_type, *parts_type, *event_type, *contacts_type, *entities_type;

    body_list bodies;       // by rank
    dio_table by_entity[2]; // bodies, then regions
    bool any_stale;
    unsigned stated;            // by all bodies together
    dio_table mixed_scenes;     // that have had their warning
    uint64_t transform_version; // that the bodies are placed for
    uint64_t reload_count;      // that their meshes are from
    dio_dictionary layer_names;
    cpSpatialIndex *trees[2], *tree_partners[2]; // in 2D, then in 3D
    uint32_t newly_filed[2];                     // how often, since each was balanced

    body_list movers; // the active dynamic and kinematic bodies, in this tick
    uint32_t sleepers;
    DIO_ARRAY(manifold) manifolds;
    DIO_ARRAY(tie) ties;
    dio_table tied_pairs; // that do not collide
    piece_list nearby;    // what find_pieces last found
    DIO_ARRAY(dio_hit) hits;
    form_list probe_forms[2]; // kept from one search to the next for their memory
    DIO_ARRAY(dio_entity) entities;
    dio_arena scratch;
    struct ode *ode; // null until it is needed
} physics;

// It is dynamic, and its time passes.
static inline bool is_free(const body *of) {
    return of->kind == DIO_DYNAMIC_BODY && of->time_scale > 0;
}

static inline bool is_solved(const body *of) {
    return is_free(of) && !of->asleep;
}

static inline vec velocity_at(const body *of, vec point) {
    return plus(of->velocity, cross(of->spin, minus(point, of->center)));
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
// The start of a dynamic or a kinematic body's component.
const moving_body *moving_of(const physics *self, const body *of);
moving_body *edit_moving(physics *self, const body *of);
// A body in 2D leaves alone what is out of its plane.
void store_velocity(physics *self, const body *of, vec velocity);
void store_spin(physics *self, const body *of, vec turns);

// shaping.c

shaping shaping_of(dio_body_kind kind, const void *value);
unsigned dimensions_of(shaping shapes);
const char *split_shapes(splitting *work, shaping shapes);
// Makes the body's pieces anew, unless they were made from just these.
void shape_body(physics *self, body *of, shaping shapes);
// Marks the bodies whose meshes may have changed.
void watch_meshes(physics *self);
void set_dimension(physics *self, body *of, bool deep);
// Puts each body in 2D or in 3D.
void choose_dimensions(physics *self);

// placing.c

void open_tree(physics *self, bool deep);
void close_tree(physics *self, bool deep);
// Puts the body where its entity is, or takes it out of play and returns why.
const char *enter_body(physics *self, body *of, affine placement);
void withdraw_body(physics *self, body *of);
void move_body(physics *self, body *of, affine motion);
// Has find_pieces find the body anywhere along this travel too.
void file_travel(physics *self, body *of, vec travel);
// Fills `nearby` with at least the pieces in the bounds, in an order that is always the same.
void find_pieces(physics *self, bool deep, extent bounds);
// The same for those in 2D and in 3D. Either bounds may be null, and so may `line`: two points that they lie between.
void find_all_pieces(physics *self, const extent *const bounds[2], const vec *line);
// Sets its centre and its inertia.
void weigh_body(body *of);
// By how much an angular impulse changes the spin of a mass of 1.
vec spin_from(const body *of, vec angular_impulse);
// Writes a place and a further turn in the world to the transform.
void write_pose(physics *self, const body *of, vec position, vec turn);

// rules.c

// Turns names into bits. Returns false if there are too many names in the game.
bool read_layers(physics *self, dio_list names, uint64_t *bits);
bool read_mask(physics *self, dio_list names, uint64_t *bits);
bool read_mask_names(physics *self, const char *const *names, uint32_t count, uint64_t *bits);
collider collider_of(dio_body_kind kind, const void *value);
// The name of a field whose number is not finite or is out of its range, or null.
const char *unsound_field(const dio_field *field, const void *value);
bool can_collide(const physics *self, const body *one, const body *other);
bool is_one_way(const piece *part);
// Whether a contact with this normal is on the side that a one-way piece holds.
bool is_from_above(const piece *platform, vec normal);
vec gravity_at(const physics *self, const body *of);
double time_scale_of(const physics *self, dio_entity entity);

// check.c

void check_subject(void *state, const dio_subject *subject, dio_diagnostics *diagnostics);

// step.c

void step_bodies(physics *self);
// Reads what the solver needs of a dynamic body.
void load_dynamic(physics *self, body *of);
// Adds a substep's gravity and damping.
void accelerate_body(body *of);

// sleep.c

void find_sleepers(physics *self);
void wake_body(physics *self, body *of);
// Wakes all that what is awake may touch in this substep.
void wake_neighbours(physics *self);
// Counts how long each body has lain still.
void store_rests(physics *self);

// contacts.c

void find_contacts(physics *self);
// Keeps what the solver made of them among the bodies' touches.
void keep_contacts(physics *self);
void add_touch(body *to, body *other, body_contact contact, double speed);
bool was_touching(const body *one, dio_entity other);

// sweeps.c

// Shortens the movers' travel so that none passes through another.
void limit_travel(physics *self);

// joints.c

void gather_joints(physics *self);
void store_joints(physics *self);
bool are_tied(const physics *self, const body *one, const body *other);
// Of the other end, as it is now.
const affine *far_placement(const tie *link);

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

dio_physics_service make_service(physics *self);

// The solvers, in physics2d and physics3d. Each takes its own bodies through a substep of acceleration, contacts and
// joints, and changes their velocities but not their places.

void solve_flat(physics *self);
void solve_deep(physics *self);
void close_ode(physics *self);
