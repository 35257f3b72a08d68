// Pathfinding, through its service.
#include "fixture.h"

#include <diorama/navigation.h>
#include <diorama/saves.h>
#include <diorama/vectors.h>

#include <math.h>
#include <stdlib.h>

#define assert_near(value, expected, margin) assert_float_equal(value, expected, margin)
#define assert_at(point, ...) assert_true(dio_vec3_length(dio_vec3_subtract(point, (dio_vec3){__VA_ARGS__})) < 0.005F)

static const dio_navigation_service *service(fixture *test) {
    return dio_find_service(test->game, "navigation");
}

static dio_walker sized(float radius) {
    dio_walker walker = DIO_DEFAULT_WALKER;
    walker.radius = radius;
    return walker;
}

static dio_walking_path route_of(fixture *test, dio_walker walker, dio_vec3 from, dio_vec3 to) {
    dio_walking_path route;
    assert_true(service(test)->find_path(service(test)->state, &walker, from, to, &route));
    return route;
}

static dio_walking_path walk(fixture *test, float radius, float from_x, float from_y, float to_x, float to_y) {
    return route_of(test, sized(radius), (dio_vec3){from_x, from_y, 0}, (dio_vec3){to_x, to_y, 0});
}

static dio_entity area_at(fixture *test, float radius, float x, float y, float z) {
    dio_walker walker = sized(radius);
    return service(test)->area_at(service(test)->state, &walker, (dio_vec3){x, y, z});
}

static dio_vec3 end_of(dio_walking_path route) {
    return route.points[route.count - 1].position;
}

static void begin(fixture *test, const char *nodes) {
    put(test, "main.yml", dio_arena_format(&test->arena, "scene:\n%s", nodes));
    start(test);
}

static void paths_are_taut_round_corners_and_obstacles(void **state) {
    fixture *test = *state;
    begin(test, "  hall: {walkable-area: {shape: {polygon: [[0, 0], [0, 10], [2, 10], [2, 2], [10, 2], [10, 0]]}}}\n"
                "  yard: {position: [30, 0], walkable-area: {shape: {box: [20, 20]}}}\n"
                "  well: {position: [30, 0], path-obstacle: {shape: {box: [2, 2]}}}\n");
    dio_walking_path route = walk(test, 0, 1, 9, 9, 1);
    assert_true(route.reached);
    assert_int_equal(route.count, 3);
    assert_at(route.points[1].position, 2, 2, 0);
    assert_int_equal(walk(test, 0, 0, 0, 10, 0).count, 2);
    assert_near(walk(test, 0, 25, 0, 35, 0).length, 2 * hypotf(4, 1) + 2, 0.005);
    // Two tangents, two arcs and the side.
    float arc = atanf(0.25F) + asinf(1 / hypotf(4, 1));
    assert_near(walk(test, 1, 25, 0, 35, 0).length, 2 * 4 + 2 * arc + 2, 0.05);
    assert_true(walk(test, 0.95F, 1, 9, 9, 1).reached);
    assert_int_equal(area_at(test, 0, 31.5F, 0, 7), entity(test, "main/yard"));
    assert_int_equal(area_at(test, 1, 31.5F, 0, 0), 0);
    assert_int_equal(area_at(test, 0, 30, 0, 0), 0);
    assert_int_equal(walk(test, 0, 1, 1, 1, 1).count, 1);
}

static void a_goal_out_of_reach_gives_the_nearest_point(void **state) {
    fixture *test = *state;
    begin(test, "  a: {position: [1, 1], walkable-area: {shape: {box: [2, 2]}}}\n"
                "  b: {position: [3, 1], walkable-area: {shape: {box: [2, 2]}}}\n"
                "  corner: {position: [5, 3], walkable-area: {shape: {box: [2, 2]}}}\n");
    assert_int_equal(walk(test, 0.9F, 1, 1, 3, 1).count, 2);
    dio_walking_path route = walk(test, 0, 1, 1, 5, 3);
    assert_false(route.reached);
    assert_at(end_of(route), 4, 2, 0);
    route = walk(test, 0.5F, -3, 1, 3, -5);
    assert_false(route.reached);
    assert_int_equal(route.points[0].area, 0);
    assert_at(route.points[1].position, 0.5F, 1, 0);
    assert_at(end_of(route), 3, 0.5F, 0);
    dio_walker giant = sized(1.1F);
    assert_false(service(test)->find_path(service(test)->state, &giant, (dio_vec3){0}, (dio_vec3){0}, &route));
}

static void a_footpath_is_preferred_and_a_bog_avoided(void **state) {
    fixture *test = *state;
    begin(test, "  path: {position: [0, 4], walkable-area: {shape: {box: [40, 2]}, cost: 0.5}}\n"
                "  meadow: {walkable-area: {shape: {box: [40, 40]}}}\n"
                "  bog: {position: [0, -10], walkable-area: {shape: {box: [4, 4]}, cost: 9}}\n");
    // It meets the footpath at the angle of total reflection, whose sine is the ratio of the costs.
    dio_walking_path route = walk(test, 0, -15, 0, 15, 0);
    assert_near(route.cost, 15 + 6 * sqrtf(0.75F), 0.02);
    assert_int_equal(route.count, 4);
    assert_int_equal(route.points[1].area, entity(test, "main/path"));
    assert_near(walk(test, 0, -5, -10, 5, -10).cost, 2 * hypotf(3, 2) + 4, 0.01);
    assert_int_equal(area_at(test, 0, 0, -10, 0), entity(test, "main/bog"));
    assert_true(try_set(test, "main/meadow", "walkable-area.priority", "1"));
    assert_int_equal(walk(test, 0, -5, -10, 5, -10).count, 2);
}

static void links_are_reported_and_can_close(void **state) {
    fixture *test = *state;
    begin(test, "  here: {walkable-area: {shape: {box: [40, 4]}}}\n"
                "  there: {position: [100, 0], walkable-area: {shape: {box: [4, 4]}}}\n"
                "  door: {position: [-2, 0], path-link: {target: entity(main/mat), cost: 1, one-way: yes}}\n"
                "  back: {position: [101, 0], path-link: {to: [-82, 0], cost: 1}}\n"
                "  mat: {position: [99, 0]}\n");
    dio_walking_path route = walk(test, 0.5F, 0, 0, 18, 0);
    assert_near(route.cost, 2 + 1 + 2 + 1 + 1, 0.001);
    assert_int_equal(route.count, 6);
    assert_int_equal(route.points[2].link, entity(test, "main/door"));
    assert_int_equal(route.points[2].area, entity(test, "main/there"));
    assert_int_equal(route.points[3].link, 0);
    assert_near(walk(test, 0.5F, 18, 0, 0, 0).cost, 18, 0.001);
    dio_destroy(test->world, entity(test, "main/mat"));
    assert_near(walk(test, 0.5F, 0, 0, 18, 0).cost, 18, 0.001);
    assert_true(walk(test, 0.5F, 0, 0, 100, 0).reached);
    assert_true(try_set(test, "main/back", "path-link.enabled", "no"));
    assert_false(walk(test, 0.5F, 0, 0, 100, 0).reached);
}

static void the_ground_is_worked_out_again_only_when_it_changes(void **state) {
    fixture *test = *state;
    begin(test, "  quay: {walkable-area: {shape: {box: [4, 4]}}}\n"
                "  gull: {motion: {velocity: [1, 0]}}\n"
                "  ferry: {position: [6, 0], children: {deck: {walkable-area: {shape: {box: [4, 4]}}}}}\n"
                "  bar: {position: [1, 0], path-obstacle: {shape: {box: [0.1, 9]}, enabled: no}}\n");
    assert_false(walk(test, 0.5F, 0, 0, 5, 0).reached);
    step(test, 2);
    assert_true(try_set(test, "main/quay", "walkable-area.cost", "1"));
    assert_false(walk(test, 0.5F, 0, 0, 5, 0).reached);
    assert_int_equal(service(test)->build_count(service(test)->state), 1);
    assert_true(try_set(test, "main/ferry", "position.x", "4"));
    assert_true(walk(test, 0.5F, 0, 0, 5, 0).reached);
    assert_true(try_set(test, "main/bar", "path-obstacle.enabled", "yes"));
    assert_at(end_of(walk(test, 0.5F, 0, 0, 5, 0)), 0.45F, 0, 0);
    dio_walker walker = {.ignore = entity(test, "main/bar")};
    assert_true(route_of(test, walker, (dio_vec3){0}, (dio_vec3){5, 0, 0}).reached);
    // Neither a change that the walker ignores nor one that is undone has the ground worked out again.
    uint64_t builds = service(test)->build_count(service(test)->state);
    assert_true(try_set(test, "main/bar", "position.y", "0.1"));
    assert_true(route_of(test, walker, (dio_vec3){0}, (dio_vec3){5, 0, 0}).reached);
    assert_true(try_set(test, "main/bar", "path-obstacle.enabled", "no"));
    assert_true(walk(test, 0.5F, 0, 0, 5, 0).reached);
    assert_int_equal(service(test)->build_count(service(test)->state), builds);
    walker = (dio_walker){.within = entity(test, "main/ferry")};
    assert_at(end_of(route_of(test, walker, (dio_vec3){5, 0, 0}, (dio_vec3){0})), 2, 0, 0);
    put(test, "main.yml", "scene: {quay: {walkable-area: {shape: {box: [40, 4]}}}}");
    assert_true(dio_reload(test->game, &test->diagnostics));
    assert_true(walk(test, 0.5F, 0, 0, 15, 0).reached);
}

static void floors_lie_above_each_other(void **state) {
    fixture *test = *state;
    begin(test, "  ground: {walkable-area: {shape: {box: [40, 40]}, plane: xz}}\n"
                "  loft: {position: [5, 3, 0], walkable-area: {shape: {box: [10, 10]}, plane: xz}}\n"
                "  ramp: {position: [-2, 1.5, 0], walkable-area: {shape: {ramp: [4, 3, 2]}, plane: xz}}\n"
                "  wall: {position: [5, 1.5, 0], path-obstacle: {parts: [{shape: {box: [6, 3, 1]},"
                " rotation: {y: 90deg}}]}}\n"
                "  table: {position: [-10, 1, 10], walkable-area: {shape: {box: [2, 2]}, plane: xz}}\n"
                "  slope: {position: [-10, 1.5, -10], rotation: {x: 30deg},"
                " walkable-area: {shape: {box: [2, 6]}, plane: xz}}\n");
    dio_walking_path route = route_of(test, sized(0.3F), (dio_vec3){-8, 0.9F, 0}, (dio_vec3){9, 3, 0});
    assert_int_equal(route.count, 4);
    assert_at(route.points[0].position, -8, 0, 0);
    assert_at(route.points[1].position, -4, 0, 0);
    assert_at(route.points[2].position, 0, 3, 0);
    assert_near(route.cost, 4 + 5 + 9, 0.001);
    // From beneath the loft it goes round the wall, and beside the ramp to where that is low enough.
    route = route_of(test, sized(0.3F), (dio_vec3){8, 0, 0}, (dio_vec3){8, 3, 0});
    assert_true(route.reached);
    assert_true(route.length > 24 && route.length < 29);
    assert_true(route_of(test, sized(0), (dio_vec3){-1, 0, -3}, (dio_vec3){-1, 0, 3}).length > 6.3F);
    assert_true(route_of(test, sized(0), (dio_vec3){-13, 0, 10}, (dio_vec3){-7, 0, 10}).length > 6.4F);
    assert_false(route_of(test, sized(0), (dio_vec3){-13, 0, 10}, (dio_vec3){-10, 1, 10}).reached);
    route = route_of(test, sized(0.3F), (dio_vec3){-15, 0, -15}, (dio_vec3){-10, 2.7F, -12});
    assert_true(route.reached);
    assert_at(end_of(route), -10, 1.5F + 2 / sqrtf(3), -12);
    assert_int_equal(area_at(test, 0, 5, 3.9F, 0), entity(test, "main/loft"));
    assert_int_equal(area_at(test, 0, 5, 0, 0), 0);
    assert_int_equal(area_at(test, 0, 8, 0.9F, 0), entity(test, "main/ground"));
    assert_int_equal(area_at(test, 0, 8, 9, 0), 0);
}

// The first search that fails has the regions worked out, and later ones go by them.
static void what_is_cut_off_is_told_from_what_only_looks_so(void **state) {
    fixture *test = *state;
    begin(test, "  ground: {walkable-area: {shape: {box: [40, 40]}, plane: xz}}\n"
                "  pen: {path-obstacle: &fence {parts: [{shape: {box: [4, 1, 0.2]}, offset: [0, 0.5, 2]},"
                " {shape: {box: [4, 1, 0.2]}, offset: [0, 0.5, -2]}, {shape: {box: [0.2, 1, 4]}, offset: [2, 0.5, 0]},"
                " {shape: {box: [0.2, 1, 3]}, offset: [-2, 0.5, 0.5]}]}}\n"
                "  trap: {position: [10, 0, 0], path-obstacle: *fence, path-link: {from: [0, 0, 4], one-way: yes}}\n"
                "  low: {position: [0, 0, 10], path-obstacle: *fence}\n"
                "  deck: {position: [0, 3, 10], walkable-area: {shape: {box: [8, 2]}, plane: xz}}\n"
                "  ramp: {position: [-7, 1.5, 10], walkable-area: {shape: {ramp: [6, 3, 2]}, plane: xz}}\n");
    const dio_vec3 outside = {0, 0, 5}, trap = {10, 0, 0};
    for (int round = 0; round < 2; round++) {
        // The gate is 0.9 wide.
        assert_true(route_of(test, sized(0.4F), outside, (dio_vec3){0}).reached);
        assert_at(end_of(route_of(test, sized(0.5F), outside, (dio_vec3){1, 0, 0})), 2.6F, 0, 0);
        assert_true(route_of(test, sized(0.5F), outside, trap).reached);
        assert_at(end_of(route_of(test, sized(0.5F), trap, (dio_vec3){10, 0, 9})), 10, 0, 1.4F);
        assert_false(route_of(test, sized(0.5F), outside, (dio_vec3){0, 0, 10}).reached);
        assert_true(route_of(test, sized(0.5F), outside, (dio_vec3){0, 3, 10}).reached);
    }
}

static void faults_are_reported_and_left_out(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene:\n  bow: {walkable-area: {shape: {polygon: [[0, 0], [4, 4], [4, 0], [0, 2]]}}}\n"
        "  bare: {path-obstacle: {}}\n  still: {path-link: {}}\n");
    assert_false(check(test));
    assert_fault(test, DIO_OUT_OF_RANGE, "main.yml:2:");
    assert_fault(test, DIO_LIKELY_SLIP, "has no shape");
    assert_fault(test, DIO_LIKELY_SLIP, "leads nowhere");
    begin(test, "  a: {walkable-area: {shape: {polygon: [[0, 0], [0, 0], [2, 0], [4, 0], [4, 4], [0, 4], [0, 0]]}}}\n"
                "  twin: {position: [2, 2], scale: [-1, 1, 1], walkable-area: {shape: {box: [4, 4]}}}\n"
                "  flat: {scale: [0, 1, 1], walkable-area: {shape: {circle: 9}}, path-obstacle: {shape: {circle: 9}}}\n"
                "  far: {position: [1e30, 0], walkable-area: {shape: {circle: 9}}}\n");
    assert_near(walk(test, 0, 0, 0, 4, 4).length, hypotf(4, 4), 0.001);
    assert_false(walk(test, 0, 0, 0, 3e38F, 4).reached);
    assert_contains(test->log.bytes, "main/far, which is not within");
    assert_int_equal(area_at(test, 0, NAN, 0, 0), 0);
}

static void scripts_ask_for_paths(void **state) {
    fixture *test = *state;
    put(test, "ask.lua",
        "function ask(_, entity)\n"
        "  local path = navigation.find_path(vec(0, 0, 2), {x = 9, y = 0}, {radius = 0.5, within = entity})\n"
        "  local near, area = navigation.nearest(vec(0, 5))\n"
        "  entity.vars = {last = path.points[2].position, reached = path.reached, length = path.length, near = near,\n"
        "    same = area == entity and navigation.area_at(near) == entity and path.points[1].area == entity}\n"
        "  navigation.area_at(near, {width = 1})\n"
        "end\n");
    begin(test, "  a: {walkable-area: {shape: {box: [4, 4]}}, behavior: {source: ask.lua, on: {start: ask}}}\n");
    step(test, 1);
    assert_property(test, "main/a", "vars", "{last: {x: 1.5, y: 0, z: 2}, reached: false, length: 1.5, same: true}");
    assert_property(test, "main/a", "vars.near", "{x: 0, y: 2}");
    assert_contains(test->log.bytes, "ask.lua:6");
}

// Worlds of boxes with whole coordinates, so that many edges coincide, against a search of every cell of a fine grid.
enum { SIDE = 12, FINE = 4, CELLS = SIDE * FINE };

typedef struct grid {
    float costs[SIDE][SIDE]; // zero where one cannot walk
    float radius, turn;
    float least[CELLS][CELLS];
} grid;

static dio_vec3 turned(float turn, float x, float y) {
    return (dio_vec3){x * cosf(turn) - y * sinf(turn), x * sinf(turn) + y * cosf(turn), 0};
}

static float cost_at(const grid *world, float x, float y) {
    return x < 0 || y < 0 || x >= SIDE || y >= SIDE ? 0 : world->costs[(int)x][(int)y];
}

static bool is_clear(const grid *world, float x, float y, float radius) {
    for (int i = (int)x - 1; i <= (int)x + 1; i++)
        for (int j = (int)y - 1; j <= (int)y + 1; j++)
            if (cost_at(world, (float)i, (float)j) == 0 &&
                hypotf(fmaxf(fabsf(x - (float)i - 0.5F) - 0.5F, 0), fmaxf(fabsf(y - (float)j - 0.5F) - 0.5F, 0)) <=
                    radius)
                return false;
    return true;
}

static float middle(int cell) {
    return ((float)cell + 0.5F) / FINE;
}

static void flood(grid *world, int start) {
    static const int ways[8][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    float open[CELLS + 2][CELLS + 2] = {0};
    for (int i = 0; i < CELLS * CELLS; i++) {
        int x = i / CELLS, y = i % CELLS;
        world->least[x][y] = i == start ? 0 : INFINITY;
        open[x + 1][y + 1] =
            is_clear(world, middle(x), middle(y), world->radius) ? cost_at(world, middle(x), middle(y)) : 0;
    }
    DIO_ARRAY(int) queue = {0};
    DIO_PUSH(&queue, start);
    for (uint32_t next = 0; next < queue.count; next++)
        for (int way = 0, x = queue.items[next] / CELLS, y = queue.items[next] % CELLS; way < 8; way++) {
            int u = x + ways[way][0], v = y + ways[way][1];
            if (open[u + 1][v + 1] == 0 || open[x + 1][v + 1] == 0 || open[u + 1][y + 1] == 0)
                continue;
            float cost =
                world->least[x][y] + (way < 4 ? 1 : sqrtf(2)) * (open[x + 1][y + 1] + open[u + 1][v + 1]) / 2 / FINE;
            if (cost < world->least[u][v] - 1e-4F) {
                world->least[u][v] = cost;
                DIO_PUSH(&queue, u * CELLS + v);
            }
        }
    free(queue.items);
}

static void make_world(fixture *test, grid *world, uint64_t *seed, bool weighted) {
    dio_text text = {0};
    dio_text_format(&text, "  all:\n    rotation: {z: %frad}\n    children:\n", (double)world->turn);
    for (uint32_t i = 0; i < 14; i++) {
        bool obstacle = i >= 9;
        uint32_t w = 1 + random_below(seed, obstacle ? 3 : 8), h = 1 + random_below(seed, obstacle ? 3 : 8);
        uint32_t x = random_below(seed, SIDE - w + 1), y = random_below(seed, SIDE - h + 1);
        float cost = obstacle ? 0 : weighted ? (float)(1U << random_below(seed, 3)) / 2 : 1;
        for (uint32_t j = 0; j < w * h; j++)
            world->costs[x + j % w][y + j / w] = cost;
        dio_text_format(&text, "      n%u: {position: [%g, %g], %s: {shape: {box: [%u, %u]}", i, x + w / 2.0,
                        y + h / 2.0, obstacle ? "path-obstacle" : "walkable-area", w, h);
        if (!obstacle)
            dio_text_format(&text, ", cost: %g, priority: %u", (double)cost, i);
        dio_text_format(&text, "}}\n");
    }
    begin(test, text.bytes);
    dio_text_free(&text);
}

static int clear_cell(const grid *world, uint64_t *seed) {
    for (;;) {
        int cell = (int)random_below(seed, CELLS * CELLS);
        if (is_clear(world, middle(cell / CELLS), middle(cell % CELLS), world->radius))
            return cell;
    }
}

static void compare_route(const grid *world, dio_walking_path route, int goal) {
    float least = world->least[goal / CELLS][goal % CELLS];
    assert_int_equal(route.reached, isfinite(least));
    // The grid's paths have only eight directions, and keep to the middles of cells.
    assert_true(!route.reached || (route.cost <= least * 1.03F + 0.01F && route.cost >= least * 0.85F - 0.5F));
    for (uint32_t i = 1; i < route.count; i++)
        for (int sample = 0; sample <= 20; sample++) {
            dio_vec3 from = route.points[i - 1].position, way = dio_vec3_subtract(route.points[i].position, from);
            dio_vec3 at =
                turned(-world->turn, from.x + way.x * (float)sample / 20, from.y + way.y * (float)sample / 20);
            assert_true(is_clear(world, at.x, at.y, fmaxf(world->radius - 0.001F, 0)));
        }
    dio_vec3 end = turned(-world->turn, end_of(route).x, end_of(route).y);
    float x = middle(goal / CELLS), y = middle(goal % CELLS), missed = hypotf(end.x - x, end.y - y);
    for (int i = 0; i < CELLS * CELLS && !route.reached; i++)
        if (isfinite(world->least[i / CELLS][i % CELLS]))
            assert_true(missed <= hypotf(middle(i / CELLS) - x, middle(i % CELLS) - y) + 0.02F);
}

static void paths_agree_with_a_grid_search(void **state) {
    fixture *test = *state;
    uint64_t seed = 7;
    int reached = 0, missed = 0;
    for (int round = 0; round < 16; round++) {
        grid world = {.radius = round & 1 ? 0.3F : 0, .turn = round & 2 ? (float)random_below(&seed, 24) / 4 : 0};
        make_world(test, &world, &seed, round & 4);
        int start = clear_cell(&world, &seed);
        flood(&world, start);
        for (int i = 0; i < 12; i++) {
            int goal = i % 3 ? clear_cell(&world, &seed) : (int)random_below(&seed, CELLS * CELLS);
            dio_walking_path route =
                route_of(test, sized(world.radius), turned(world.turn, middle(start / CELLS), middle(start % CELLS)),
                         turned(world.turn, middle(goal / CELLS), middle(goal % CELLS)));
            compare_route(&world, route, goal);
            reached += route.reached;
            missed += !route.reached;
        }
    }
    assert_true(reached > 50 && missed > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(paths_are_taut_round_corners_and_obstacles),
        GAME_TEST(a_goal_out_of_reach_gives_the_nearest_point),
        GAME_TEST(a_footpath_is_preferred_and_a_bog_avoided),
        GAME_TEST(links_are_reported_and_can_close),
        GAME_TEST(the_ground_is_worked_out_again_only_when_it_changes),
        GAME_TEST(floors_lie_above_each_other),
        GAME_TEST(what_is_cut_off_is_told_from_what_only_looks_so),
        GAME_TEST(faults_are_reported_and_left_out),
        GAME_TEST(scripts_ask_for_paths),
        GAME_TEST(paths_agree_with_a_grid_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
