// The systems that ecs/swarm.yml declares. `diorama gen` writes systems.h.
#include "systems.h"

#include <diorama/input.h>
#include <diorama/transform.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The meadow is a grid of squares, one world unit each, round the origin.
enum { COLUMNS = 160, ROWS = 90 };

// Sums are whole numbers, so that they do not depend on the order in which the agents are counted.
enum { PARTS = 64 };

typedef struct square {
    int32_t agents, x, y; // how many, and the sum of their velocities in PARTS
    dio_vec2 flow;        // their mean velocity
    dio_vec2 force;       // on each of them
} square;

struct crowd_service {
    square squares[ROWS + 2][COLUMNS + 2]; // with an empty border
};

static int cell(float along, int count) {
    float shifted = along + (float)count / 2;
    return 1 + (shifted >= (float)count ? count - 1 : shifted > 0 ? (int)shifted : 0);
}

void hatch_update(const dio_run *run, hatch_main_view self) {
    for (int i = 0; i < self.hive->rate && self.hive->agents > 0; i++, self.hive->agents--) {
        float heading = (float)dio_run_random(run) * 6.2831853F, reach = 9 * sqrtf((float)dio_run_random(run));
        dio_vec2 away = {cosf(heading) * reach, sinf(heading) * reach};
        transform_component place = *self.transform;
        place.position.x += away.x;
        place.position.y += away.y;
        dio_entity young = dio_defer_spawn(run, dio_string_text(self.hive->blueprint));
        defer_set_transform(run, young, &place);
    }
}

// Harder the nearer the edge of the meadow.
static float homeward(float along, int count) {
    float outside = fabsf(along) - (float)count * 0.42F;
    return outside > 0 ? copysignf(outside * 8, -along) : 0;
}

static dio_vec2 middle_of(int row, int column) {
    return (dio_vec2){(float)column - (COLUMNS + 1) / 2.0F, (float)row - (ROWS + 1) / 2.0F};
}

static void add_crush(crowd_service *crowd) {
    for (int row = 1; row <= ROWS; row++) {
        for (int column = 1; column <= COLUMNS; column++) {
            square *here = &crowd->squares[row][column];
            const square *below = &crowd->squares[row - 1][column], *above = &crowd->squares[row + 1][column];
            float share = 1.0F / PARTS / (float)(here->agents + 1), crush = 14 / (float)(here->agents + 25);
            dio_vec2 middle = middle_of(row, column);
            here->flow = (dio_vec2){(float)here->x * share, (float)here->y * share};
            here->force.x = homeward(middle.x, COLUMNS) + crush * (float)(here[-1].agents - here[1].agents);
            here->force.y = homeward(middle.y, ROWS) + crush * (float)(below->agents - above->agents);
        }
    }
}

static void add_lure(crowd_service *crowd, dio_vec3 place, float pull) {
    for (int row = 1; row <= ROWS; row++) {
        for (int column = 1; column <= COLUMNS; column++) {
            dio_vec2 middle = middle_of(row, column), way = {place.x - middle.x, place.y - middle.y};
            float strength = pull * 30 / (way.x * way.x + way.y * way.y + 200);
            crowd->squares[row][column].force.x += way.x * strength;
            crowd->squares[row][column].force.y += way.y * strength;
        }
    }
}

void survey_update(const dio_run *run) {
    crowd_service *crowd = survey_use_crowd(run);
    memset(crowd, 0, sizeof *crowd);
    for (survey_agents_view each = {0}; survey_next_agents(run, &each);) {
        square *here =
            &crowd->squares[cell(each.transform->position.y, ROWS)][cell(each.transform->position.x, COLUMNS)];
        here->agents++;
        here->x += (int32_t)(each.agent->velocity.x * PARTS);
        here->y += (int32_t)(each.agent->velocity.y * PARTS);
    }
    add_crush(crowd);
    dio_diagnostics faults = {0};
    const dio_action *scatter = dio_find_action(run->game, "scatter", &faults);
    dio_log_diagnostics(run->game, &faults);
    for (survey_lures_view each = {0}; survey_next_lures(run, &each);)
        add_lure(crowd, dio_world_position(run->world, each.entity),
                 each.lure->pull * (scatter && scatter->pressed ? -3.0F : 1));
}

void steer_update(const dio_run *run, steer_main_view self) {
    dio_vec3 *place = &self.transform->position;
    dio_vec2 velocity = self.agent->velocity;
    const square *here = &steer_use_crowd(run)->squares[cell(place->y, ROWS)][cell(place->x, COLUMNS)];
    float haste = 1.5F * (self.agent->speed / (sqrtf(velocity.x * velocity.x + velocity.y * velocity.y) + 1) - 1);
    velocity.x += (here->force.x + 3 * (here->flow.x - velocity.x) + velocity.x * haste) * self.dt;
    velocity.y += (here->force.y + 3 * (here->flow.y - velocity.y) + velocity.y * haste) * self.dt;
    self.agent->velocity = velocity;
    place->x += velocity.x * self.dt;
    place->y += velocity.y * self.dt;
}

static float channel(float value) {
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

void tint_update(const dio_run *run, tint_main_view self) {
    (void)run;
    float x = self.agent->velocity.x / self.agent->speed, y = self.agent->velocity.y / self.agent->speed;
    self.sprite->color =
        (dio_color){channel(0.6F + 0.45F * x), channel(0.6F + 0.35F * y), channel(0.75F - 0.4F * x), 0.6F};
}

static void *join(dio_game *game, dio_diagnostics *diagnostics) {
    crowd_service *crowd = dio_allocate(sizeof *crowd);
    provide_crowd(game, crowd);
    hatch_implement(game, NULL, diagnostics);
    survey_implement(game, NULL, diagnostics);
    steer_implement(game, NULL, diagnostics);
    tint_implement(game, NULL, diagnostics);
    return crowd;
}

DIO_PLUGIN(.join = join, .leave = free);
