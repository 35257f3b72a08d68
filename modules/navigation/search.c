// A* over the graph, and the straightening of what it finds.
//
// Trying a walk is the dear part, so each waits in the heap at the least that it could cost, and most are never tried.
// The ground remembers those that were. One that is known to be open still waits its turn, so that ties between paths
// do not depend on what was asked before.
#include "ground.h"

#include <stdlib.h>

// Costs that differ by less than this share are equal.
#define ALIKE 1e-7
#define UNTRIED (-1.0)

typedef struct visit {
    double cost;
    uint32_t from; // a node, or NAV_NONE for the start
    const feature *link;
    bool closed;
} visit;

typedef struct untried_walk {
    uint32_t from, to;
    double *cost; // where the ground remembers it; null from the start
} untried_walk;

typedef struct search {
    ground *on;
    spot start, goal;
    visit *visits; // one for each node, and then the goal's
    DIO_ARRAY(untried_walk) walks;
    nav_heap open;     // of visits, and past those of walks
    double by_link;    // the least way to the goal from any link's end
    dio_table regions; // that may be reached; empty until that is asked
    uint32_t tried;    // walks that the ground did not know
    bool has_failed;
} search;

// Whether a path from the point could bend at the node: at a corner, only by wrapping round it.
static bool may_bend(const ground *self, const nav_node *node, flat point) {
    if (node->kind != CORNER)
        return true;
    flat way = toward(node->place.at, point);
    // A point may stand between the walker's circle and the polygon that the rim makes of it.
    double one = cross(node->in, way), other = cross(node->out, way), slack = self->radius * 0.04 + 2 * SEAL;
    return one * other <= 0 || fabs(one) <= slack || fabs(other) <= slack;
}

static void explore(ground *self, uint32_t index) {
    nav_node *node = &self->nodes.items[index];
    for (uint32_t i = 0; i < self->nodes.count && !node->explored; i++) {
        const nav_node *other = &self->nodes.items[i];
        if (i != index && may_bend(self, node, other->place.at) && may_bend(self, other, node->place.at))
            DIO_PUSH(&node->edges, (nav_edge){.to = i, .cost = UNTRIED});
    }
    node->explored = true;
}

static double estimate(const search *self, uint32_t index) {
    double way = index < self->on->nodes.count ? apart(self->on->nodes.items[index].place.at, self->goal.at) : 0;
    return (way < self->by_link ? way : self->by_link) * self->on->least_cost;
}

static void offer(search *self, uint32_t index, visit way) {
    if (!self->visits[index].closed && way.cost < self->visits[index].cost) {
        self->visits[index] = way;
        nav_push(&self->open, way.cost + estimate(self, index), index);
    }
}

static spot place_of(const search *self, uint32_t index) {
    return index == NAV_NONE ? self->start : self->on->nodes.items[index].place;
}

static double cost_to(const search *self, uint32_t index) {
    return index == NAV_NONE ? 0 : self->visits[index].cost;
}

static void put_off(search *self, untried_walk walk) {
    if (self->visits[walk.to].closed)
        return;
    double least = cost_to(self, walk.from) +
                   apart(place_of(self, walk.from).at, place_of(self, walk.to).at) * self->on->least_cost;
    if (least >= self->visits[walk.to].cost)
        return;
    nav_push(&self->open, least + estimate(self, walk.to), self->on->nodes.count + 1 + self->walks.count);
    DIO_PUSH(&self->walks, walk);
}

static void try_walk(search *self, untried_walk walk) {
    if (self->visits[walk.to].closed)
        return;
    double cost = walk.cost ? *walk.cost : UNTRIED;
    self->tried += cost < 0;
    if (cost < 0)
        cost = nav_walk(self->on, place_of(self, walk.from), place_of(self, walk.to));
    if (walk.cost)
        *walk.cost = cost;
    offer(self, walk.to, (visit){.cost = cost_to(self, walk.from) + cost, .from = walk.from});
}

static void begin(search *self) {
    const ground *on = self->on;
    self->open.count = self->walks.count = 0;
    self->by_link = INFINITY;
    for (uint32_t i = 0; i <= on->nodes.count; i++) {
        self->visits[i] = (visit){.cost = INFINITY};
        if (i < on->nodes.count && on->nodes.items[i].kind == LINK_END)
            self->by_link = fmin(self->by_link, apart(on->nodes.items[i].place.at, self->goal.at));
    }
    offer(self, on->nodes.count, (visit){.cost = nav_walk(self->on, self->start, self->goal), .from = NAV_NONE});
    for (uint32_t i = 0; i < on->nodes.count; i++)
        if (may_bend(on, &on->nodes.items[i], self->start.at))
            put_off(self, (untried_walk){.from = NAV_NONE, .to = i});
}

static void leave(search *self, uint32_t index) {
    ground *on = self->on;
    const nav_node *node = &on->nodes.items[index];
    double cost = self->visits[index].cost;
    explore(on, index);
    for (uint32_t i = 0; i < node->edges.count; i++) {
        nav_edge *edge = &node->edges.items[i];
        if (edge->link)
            offer(self, edge->to, (visit){.cost = cost + edge->cost, .from = index, .link = edge->link});
        else if (isfinite(edge->cost))
            put_off(self, (untried_walk){index, edge->to, &edge->cost});
    }
    if (may_bend(on, node, self->goal.at))
        offer(self, on->nodes.count, (visit){.cost = cost + nav_walk(on, node->place, self->goal), .from = index});
}

static bool is_in_open_region(search *self) {
    if (!self->regions.count)
        self->regions = nav_regions_from(self->on, self->start);
    return nav_lies_in(self->on, &self->regions, self->goal);
}

// Finding the regions costs about as much as trying a walk for each wall, so most searches end sooner without them.
static bool gives_up(search *self) {
    return self->tried > self->on->walls.items.count && !nav_has_regions(self->on) && !is_in_open_region(self);
}

// If it sets `has_failed`, the closed nodes are all that can be reached.
static bool run(search *self) {
    uint32_t goal = self->on->nodes.count;
    for (begin(self); self->open.count;) {
        uint32_t index = nav_pop(&self->open).index;
        if (index == goal)
            return true;
        if (gives_up(self))
            return false;
        if (index > goal) {
            try_walk(self, self->walks.items[index - goal - 1]);
        } else if (!self->visits[index].closed) {
            self->visits[index].closed = true;
            leave(self, index);
        }
    }
    self->has_failed = true;
    return false;
}

// After a search that failed. Seams make paths cheaper, but lead nowhere new.
static bool can_reach(const search *self, spot place) {
    for (uint32_t i = 0; i < self->on->nodes.count; i++) {
        const nav_node *node = &self->on->nodes.items[i];
        if (self->visits[i].closed && node->kind != ON_SEAM && may_bend(self->on, node, place.at) &&
            isfinite(nav_walk(self->on, node->place, place)))
            return true;
    }
    return isfinite(nav_walk(self->on, self->start, place));
}

// False only if a search would fail.
static bool is_worth_a_search(search *self) {
    if (self->has_failed)
        return is_in_open_region(self) && can_reach(self, self->goal);
    return !nav_has_regions(self->on) || is_in_open_region(self);
}

static void trace_back(const search *self, nav_path *path) {
    uint32_t goal = self->on->nodes.count, count = 1;
    for (uint32_t at = goal; at != NAV_NONE; at = self->visits[at].from)
        count++;
    DIO_RESERVE(&path->stops, count);
    path->stops.count = count;
    path->stops.items[--count] = (path_stop){.place = self->goal};
    for (uint32_t at = self->visits[goal].from; at != NAV_NONE; at = self->visits[at].from) {
        const nav_node *node = &self->on->nodes.items[at];
        path->stops.items[--count] =
            (path_stop){node->place, self->visits[at].link, node->kind == ON_SEAM ? node->in : (flat){0}};
    }
}

static double cost_through(ground *self, const path_stop *stop, spot place) {
    return nav_walk(self, stop[-1].place, place) + nav_walk(self, place, stop[1].place);
}

static bool is_plain(const path_stop *stop) {
    return !stop->link && !stop[1].link;
}

static void drop_needless_stops(ground *self, nav_path *path) {
    path_stop *stops = path->stops.items;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < path->stops.count; i++) {
        stops[kept++] = stops[i];
        path_stop *middle = &stops[kept - 2];
        if (kept > 2 && is_plain(middle) &&
            nav_walk(self, middle[-1].place, middle[1].place) <=
                cost_through(self, middle, middle->place) * (1 + ALIKE))
            *middle = stops[--kept];
    }
    path->stops.count = kept;
}

// Nodes are few on a seam, so the best place to cross it lies between two.
static void slide(ground *self, path_stop *stop) {
    double least = cost_through(self, stop, stop->place);
    for (int halvings = 0; halvings < 7; halvings++)
        for (int sign = -1; sign <= 1; sign += 2) {
            flat point = moved(stop->place.at, stop->slide, sign * ldexp(self->spacing, -halvings));
            nav_surfaces_at(self, point, &self->surfaces);
            const spot *floor = nav_within_step(self, &self->surfaces, stop->place.at, stop->place.height);
            spot place = floor ? *floor : stop->place;
            double cost = floor && nav_can_stand(self, place) ? cost_through(self, stop, place) : INFINITY;
            if (cost < least * (1 - ALIKE)) {
                least = cost;
                stop->place = place;
                break;
            }
        }
}

static void straighten(ground *self, nav_path *path) {
    drop_needless_stops(self, path);
    for (int round = 0; round < 2; round++)
        for (uint32_t i = 1; i + 1 < path->stops.count; i++) {
            path_stop *stop = &path->stops.items[i];
            if (is_plain(stop) && dot(stop->slide, stop->slide) > 0)
                slide(self, stop);
        }
    drop_needless_stops(self, path);
}

// Adds a stop wherever the slope changes, and sums the cost.
static nav_path laid_on_floors(ground *self, nav_path plan) {
    nav_path path = {.reached = plan.reached};
    DIO_PUSH(&path.stops, plan.stops.items[0]);
    for (uint32_t i = 1; i < plan.stops.count; i++) {
        path_stop next = plan.stops.items[i];
        spot last = plan.stops.items[i - 1].place;
        path.cost += next.link ? next.link->cost : nav_walk(self, last, next.place);
        for (uint32_t leg = 1; !next.link && leg < self->legs.count; leg++)
            if (!lie_flush(self->legs.items[leg - 1].area, self->legs.items[leg].area))
                DIO_PUSH(&path.stops, (path_stop){.place = self->legs.items[leg]});
        if (next.link || apart(last.at, next.place.at) > 0)
            DIO_PUSH(&path.stops, next);
    }
    free(plan.stops.items);
    return path;
}

nav_path nav_search(ground *self, spot start, flat goal, double goal_height) {
    search work = {self, start, .visits = dio_allocate((self->nodes.count + 1) * sizeof(visit))};
    nav_path path = {0};
    DIO_PUSH(&path.stops, (path_stop){.place = start});
    nearest_spots goals = nav_begin_nearest(self, goal, goal_height, INFINITY);
    while (nav_next_nearest(&goals)) {
        work.goal = goals.place;
        if (is_worth_a_search(&work) && run(&work)) {
            trace_back(&work, &path);
            path.reached = goals.distance <= NEAR_ENOUGH;
            break;
        }
    }
    nav_end_nearest(&goals);
    dio_table_free(&work.regions);
    free(work.visits);
    free(work.walks.items);
    free(work.open.items);
    straighten(self, &path);
    return laid_on_floors(self, path);
}
