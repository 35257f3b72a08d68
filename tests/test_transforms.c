// World matrices against plain arithmetic, through seeded runs of writes and changes to the tree.
#include "fixture.h"

#include <diorama/query.h>
#include <diorama/spawn.h>
#include <diorama/transform.h>

#include <math.h>

enum { CROWD = 150 };

typedef struct point {
    double at[3];
} point;

// Where an entity's origin and the tips of its three axes are.
typedef struct frame {
    point corners[4];
} frame;

typedef struct run {
    dio_world *world;
    uint64_t seed;
    const dio_component *transform, *health, *rare;
    dio_factory *tree, *single;
    dio_entity top;
    bool uniform; // scales are the same along each axis, so there is no shear for a new parent to lose
} run;

static void turn(double *first, double *second, double turns) {
    double sine = sin(turns * 2 * M_PI), cosine = cos(turns * 2 * M_PI), old = *first;
    *first = old * cosine - *second * sine;
    *second = old * sine + *second * cosine;
}

static point apply(const dio_transform *transform, point from) {
    double x = from.at[0] * transform->scale.x, y = from.at[1] * transform->scale.y;
    double z = from.at[2] * transform->scale.z;
    turn(&y, &z, transform->rotation.x);
    turn(&z, &x, transform->rotation.y);
    turn(&x, &y, transform->rotation.z);
    return (point){{x + transform->position.x, y + transform->position.y, z + transform->position.z}};
}

static frame frame_of(const run *self, dio_entity entity) {
    frame placed = {{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}, {{0, 0, 0}}}};
    for (; entity; entity = dio_parent(self->world, entity)) {
        const dio_transform *transform = dio_get(self->world, entity, self->transform);
        for (int i = 0; transform && i < 4; i++)
            placed.corners[i] = apply(transform, placed.corners[i]);
    }
    return placed;
}

static void assert_matrix(const dio_matrix *matrix, frame expected) {
    for (int i = 0; i < 4; i++) {
        assert_true(matrix->columns[i][3] == (i == 3 ? 1.0F : 0.0F));
        for (int j = 0; j < 3; j++) {
            double wanted = expected.corners[i].at[j] - (i < 3 ? expected.corners[3].at[j] : 0);
            if (!(fabs(matrix->columns[i][j] - wanted) <= 2e-3 * (1 + fabs(wanted))))
                fail_msg("column %d, row %d is %g, not %g", i, j, matrix->columns[i][j], wanted);
        }
    }
}

static float between(run *self, float low, float high) {
    return low + (high - low) * (float)random_below(&self->seed, 17) / 16;
}

static dio_vec3 vector_between(run *self, float low, float high) {
    float x = between(self, low, high), y = between(self, low, high);
    return (dio_vec3){x, y, between(self, low, high)};
}

static dio_transform random_transform(run *self) {
    dio_transform made = {.position = vector_between(self, -4, 4)};
    made.rotation = vector_between(self, -1, 1);
    made.scale = vector_between(self, 0.8F, 1.25F);
    if (self->uniform)
        made.scale.y = made.scale.z = made.scale.x;
    if (!random_below(&self->seed, 4))
        made.scale.y *= -1;
    return made;
}

static dio_entity pick(run *self) {
    dio_entity at = self->top;
    for (uint32_t left = random_below(&self->seed, dio_world_entity_count(self->world)); left; left--) {
        at = dio_next_in_tree(self->world, self->top, at);
        at = at ? at : self->top;
    }
    return at;
}

// The filters give all of the transforms, whole tables of a few, and single rows.
static void write_by_query(run *self) {
    dio_term terms[] = {{self->transform, DIO_WRITE, false},
                        {random_below(&self->seed, 2) ? self->health : self->rare, DIO_READ, false}};
    dio_query *query = dio_query_create(self->world, terms, random_below(&self->seed, 4) ? 2 : 1);
    for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++)
            ((dio_transform *)batch.columns[0])[i] = random_transform(self);
    dio_query_destroy(query);
}

static void reparent(run *self, dio_entity moved) {
    frame before = frame_of(self, moved);
    dio_set_owner(self->world, moved, self->top);
    dio_set_parent(self->world, moved, pick(self));
    dio_matrix after = dio_current_matrix(self->world, moved);
    for (int j = 0; j < 3; j++)
        assert_float_equal(after.columns[3][j], before.corners[3].at[j], 2e-3);
    if (self->uniform)
        assert_matrix(&after, before);
}

static void destroy_above(run *self, dio_entity survivor) {
    dio_entity parent = dio_parent(self->world, survivor);
    frame before = frame_of(self, survivor);
    if (!parent || parent == self->top)
        return;
    assert_int_equal(dio_set_owner(self->world, survivor, self->top), DIO_LINKED);
    dio_destroy(self->world, parent);
    assert_float_equal(dio_world_position(self->world, survivor).y, before.corners[3].at[1], 2e-3);
}

static void place(run *self, dio_entity moved) {
    dio_vec3 wanted = vector_between(self, -4, 4);
    assert_true(dio_set_world_position(self->world, moved, wanted));
    point got = frame_of(self, moved).corners[3];
    assert_true(fabs(got.at[0] - wanted.x) + fabs(got.at[1] - wanted.y) + fabs(got.at[2] - wanted.z) < 2e-3);
}

static void change_something(run *self, dio_diagnostics *diagnostics) {
    dio_entity chosen = pick(self);
    dio_transform fresh = random_transform(self);
    bool crowded = dio_world_entity_count(self->world) > CROWD;
    switch (random_below(&self->seed, crowded ? 9 : 12)) {
    case 0: dio_set(self->world, chosen, self->transform, &fresh); break;
    case 1: *(dio_transform *)dio_add(self->world, chosen, self->transform) = fresh; break;
    case 2: dio_remove(self->world, chosen, random_below(&self->seed, 2) ? self->transform : self->health); break;
    case 3: dio_add(self->world, chosen, random_below(&self->seed, 2) ? self->rare : self->health); break;
    case 4: write_by_query(self); break;
    case 5:
    case 6: reparent(self, chosen); break;
    case 7: destroy_above(self, chosen); break;
    case 8: place(self, chosen); break;
    case 9: dio_create(self->world, chosen); break;
    case 10: dio_spawn(self->tree, chosen); break;
    default: assert_true(dio_spawn_many(self->single, chosen, 3, NULL, diagnostics));
    }
}

static void matrices_follow_every_kind_of_change(void **state) {
    fixture *test = *state;
    put(test, "ecs/rare.yml", "component: {name: rare, storage: sparse}");
    put(test, "single.yml", "{position: [1, 2, 3], health: }");
    put(test, "tree.yml", "children: {arm: {rotation: {z: 0.1}, children: {hand: {position: [1]}, ring: {}}}}");
    for (uint64_t seed = 1; seed <= 4; seed++) {
        start(test);
        run self = {
            test->world,        seed, component(test, "transform"), component(test, "health"), component(test, "rare"),
            .uniform = seed % 2};
        self.tree = dio_find_factory(test->game, "tree", NULL, &test->diagnostics);
        self.single = dio_find_factory(test->game, "single", NULL, &test->diagnostics);
        self.top = dio_create(test->world, 0);
        for (int round = 0; round < 150; round++) {
            for (uint32_t left = 1 + random_below(&self.seed, 4); left; left--)
                change_something(&self, &test->diagnostics);
            for (dio_entity at = self.top; at; at = dio_next_in_tree(test->world, self.top, at))
                assert_matrix(dio_world_matrix(test->world, at), frame_of(&self, at));
            assert_null(dio_world_verify(test->world));
        }
    }
}

static void quarter_turns_are_exact_and_counter_clockwise(void **state) {
    (void)state;
    dio_matrix turned = dio_transform_matrix(&(dio_transform){.rotation.z = 1000.25F, .scale = {1, 1, 1}});
    assert_true(turned.columns[0][0] == 0 && turned.columns[0][1] == 1 && turned.columns[1][0] == -1);
}

// The first is worked out in the widest registers that the processor has, and the second in those that all have.
static void a_matrix_is_the_same_at_every_vector_width(void **state) {
    fixture *test = *state;
    start(test);
    run self = {test->world, 1, .transform = component(test, "transform")};
    dio_entity roots[CROWD];
    for (int i = 0; i < CROWD; i++) {
        dio_transform pose = random_transform(&self);
        pose.rotation.y += (float)i / 997;
        dio_set(test->world, roots[i] = dio_create(test->world, 0), self.transform, &pose);
    }
    for (int i = 0; i < CROWD; i++) {
        dio_matrix narrow = dio_transform_matrix(dio_get(test->world, roots[i], self.transform));
        assert_memory_equal(dio_world_matrix(test->world, roots[i]), &narrow, sizeof narrow);
    }
}

static void a_flat_parent_cannot_place_its_child(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {flat: {scale: [0, 1, 1], children: {a: {position: [1, 2]}}}}");
    start(test);
    assert_false(dio_set_world_position(test->world, entity(test, "main/flat/a"), (dio_vec3){5, 5, 5}));
    assert_property(test, "main/flat/a", "position", "[1, 2, 0]");
}

static void a_flat_parent_keeps_the_place_on_its_other_axes(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene:\n hero: {position: [1, 1]}\n card: {position: [1, 1], scale: [4, 4, 0]}\n"
        " raft: {position: [5, 5], scale: [2, 2, 0], children: {mast: {position: [1, 0, 3], rotation: [0, 0, 0.1]}}}\n"
        " mirror: {position: [5, 5], scale: [-2, 2, 0]}\n line: {position: [5, 5], scale: [0, 2, 1]}");
    start(test);
    static const char *const parents[] = {"main/raft", "main/raft/mast", "main/mirror", "main"};
    for (size_t i = 0; i < DIO_COUNT(parents); i++) {
        assert_true(try_set(test, "main/hero", "parent", parents[i]));
        assert_property(test, "main/hero", "world-position", "[1, 1, 0]");
        assert_true(try_set(test, "main/hero", "world-position", "[3, -4]"));
        assert_property(test, "main/hero", "world-position", "[3, -4, 0]");
        assert_true(try_set(test, "main/hero", "world-position", "[1, 1]"));
    }
    assert_property(test, "main/hero", "transform", "{rotation: [0, 0, 0], scale: [1, 1, 1]}");
    assert_true(try_set(test, "main/card", "parent", "main/raft"));
    assert_property(test, "main/card", "transform", "{position: [-2, -2, 0], scale: [2, 2, 0]}");
    assert_false(try_set(test, "main/card", "world-position", "[1, 1, 1]"));
    assert_true(try_set(test, "main/hero", "parent", "main/line"));
    assert_property(test, "main/hero", "world-position", "[5, 1, 0]");
    assert_true(try_set(test, "main/line", "scale.x", "1"));
    assert_property(test, "main/hero", "world-position", "[1, 1, 0]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(matrices_follow_every_kind_of_change),
        GAME_TEST(quarter_turns_are_exact_and_counter_clockwise),
        GAME_TEST(a_matrix_is_the_same_at_every_vector_width),
        GAME_TEST(a_flat_parent_cannot_place_its_child),
        GAME_TEST(a_flat_parent_keeps_the_place_on_its_other_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
