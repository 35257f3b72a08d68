// The rim, the nodes of the graph, and the places to stand that are nearest to a point.
#include "ground.h"

#include <stdlib.h>

#define HALF_TURN 3.14159265358979323846
// About how many nodes all seams share, beside those at their corners.
enum { SEAM_NODES = 96 };
// How far a link's end may be from a place to stand, beyond the walker's width.
#define LINK_REACH 0.5

static flat turned_right(flat way, double angle) {
    return moved(moved((flat){0}, way, cos(angle)), left_of(way), -sin(angle));
}

// One on each floor there that is within the range.
static void add_nodes(ground *self, flat point, height_range heights, nav_node node) {
    nav_surfaces_at(self, point, &self->surfaces);
    for (uint32_t i = 0; i < self->surfaces.count; i++) {
        node.place = self->surfaces.items[i];
        if (node.place.height >= heights.low && node.place.height <= heights.high && nav_can_stand(self, node.place))
            DIO_PUSH(&self->nodes, node);
    }
}

// The rim goes round a corner on a polygon that touches the walker's circle from outside.
static void round_corner(ground *self, nav_tree *rim, uint32_t wall, flat corner, flat way, double turn) {
    int count = (int)ceil(turn / (self->radius > LEAST_RADIUS ? HALF_TURN / 6 : HALF_TURN / 2) - 1e-3);
    count = count ? count : 1;
    double each = turn / count;
    flat last = moved(corner, left_of(way), self->radius);
    for (int i = 0; i < count; i++) {
        flat point = moved(corner, left_of(turned_right(way, each / 2)), self->radius / cos(each / 2));
        nav_node node = {.kind = CORNER, .in = way, .out = turned_right(way, each)};
        add_nodes(self, point, self->wall_heights.items[wall], node);
        DIO_PUSH(&rim->items, (segment){last, point});
        last = point;
        way = node.out;
    }
    DIO_PUSH(&rim->items, (segment){last, moved(corner, left_of(way), self->radius)});
}

// From no turn to a half. One to the left counts as none.
static double right_turn(flat way, flat next) {
    double angle = atan2(-cross(way, next), dot(way, next));
    return angle < 1e-6 - HALF_TURN ? HALF_TURN : fmax(angle, 0);
}

// Goes beside a wall, and on to those that begin where it ends, or round its end if none does.
static void follow_wall(ground *self, nav_tree *rim, uint32_t wall) {
    segment line = self->walls.items.items[wall];
    height_range heights = self->wall_heights.items[wall];
    flat way = direction_of(line), side = left_of(way);
    DIO_PUSH(&rim->items, (segment){moved(line.from, side, self->radius), moved(line.to, side, self->radius)});
    double turn = -1;
    for (nav_cursor near = nav_near(&self->walls, (segment){line.to, line.to}, LEAST_RADIUS); nav_next(&near);) {
        segment next = self->walls.items.items[near.item];
        height_range its = self->wall_heights.items[near.item];
        if (near.item == wall || apart(next.from, line.to) > LEAST_RADIUS || its.low > heights.high ||
            its.high < heights.low)
            continue;
        // The wall's own back, as at the side of a ramp, is no way on if there is another.
        double angle = right_turn(way, direction_of(next));
        turn = angle < HALF_TURN - 1e-6 ? fmax(turn, angle) : turn;
    }
    if (fabs(turn) > 1e-6)
        round_corner(self, rim, wall, line.to, way, turn < 0 ? HALF_TURN : turn);
}

static void cut_rim(ground *self, nav_tree *rim) {
    nav_build_tree(rim);
    for (uint32_t i = 0; i < rim->items.count; i++) {
        segment line = rim->items.items[i];
        self->cuts.count = 0;
        nav_add_cuts(rim, line, SEAL / 4, &self->cuts);
        nav_sort_cuts(&self->cuts);
        for (uint32_t j = 1; j < self->cuts.count; j++)
            if (self->cuts.items[j] - self->cuts.items[j - 1] > 1e-9)
                DIO_PUSH(&self->rim,
                         (segment){point_at(line, self->cuts.items[j - 1]), point_at(line, self->cuts.items[j])});
    }
}

static void add_seam_node(ground *self, const verge *beside, flat point, flat inward) {
    double height = height_of(beside->area, point);
    flat way = direction_of(beside->line);
    add_nodes(self, moved(point, inward, 2 * SEAL),
              (height_range){height - self->step - SEAL, height + self->step + SEAL},
              (nav_node){.kind = ON_SEAM, .in = way, .out = way});
}

// A seam that turns right bulges into the cheaper area, so that paths bend round it.
static void mark_seam_corner(ground *self, const nav_tree *lines, const verge *beside) {
    flat end = beside->line.to, way = direction_of(beside->line);
    for (nav_cursor near = nav_near(lines, (segment){end, end}, LEAST_RADIUS); nav_next(&near);) {
        segment next = lines->items.items[near.item];
        double turn = apart(next.from, end) <= LEAST_RADIUS ? right_turn(way, direction_of(next)) : 0;
        if (turn > 1e-3 && turn < HALF_TURN - 1e-3)
            add_seam_node(self, beside, end, moved((flat){0}, left_of(turned_right(way, turn / 2)), 1 / cos(turn / 2)));
    }
}

// The spacing runs on from one piece to the next, so that a seam of many short pieces gets no more nodes.
static void mark_seams(ground *self) {
    nav_tree lines = {0};
    double total = 0;
    for (uint32_t i = 0; i < self->verges.count; i++) {
        segment line = self->verges.items[i].line;
        DIO_PUSH(&lines.items, line);
        total += apart(line.from, line.to);
    }
    nav_build_tree(&lines);
    self->spacing = total / SEAM_NODES;
    double owed = self->spacing / 2;
    for (uint32_t i = 0; i < self->verges.count; i++) {
        const verge *beside = &self->verges.items[i];
        flat way = direction_of(beside->line);
        double length = apart(beside->line.from, beside->line.to);
        while (owed < length) {
            add_seam_node(self, beside, moved(beside->line.from, way, owed), left_of(way));
            owed += self->spacing;
        }
        owed -= length;
        mark_seam_corner(self, &lines, beside);
    }
    nav_free_tree(&lines);
}

static void add_link(ground *self, const feature *link) {
    nav_node start = {.kind = LINK_END}, end = start;
    double reach = LINK_REACH + 2 * self->radius;
    if (isinf(nav_nearest(self, self->points[link->first], link->lowest, reach, &start.place)) ||
        isinf(nav_nearest(self, self->points[link->first + 1], link->highest, reach, &end.place)))
        return;
    DIO_PUSH(&start.edges, (nav_edge){self->nodes.count + 1, link->cost, link});
    if (!link->one_way)
        DIO_PUSH(&end.edges, (nav_edge){self->nodes.count, link->cost, link});
    DIO_PUSH(&self->nodes, start);
    DIO_PUSH(&self->nodes, end);
}

void nav_lay_rim(ground *self) {
    nav_tree rim = {0};
    for (uint32_t i = 0; i < self->walls.items.count; i++)
        follow_wall(self, &rim, i);
    cut_rim(self, &rim);
    nav_free_tree(&rim);
    mark_seams(self);
    for (uint32_t i = self->area_count + self->obstacle_count; i < self->features.count; i++)
        add_link(self, &self->features.items[i]);
}

// The heap's indices are the pieces of the rim, then one for all of them at once, then the spots that were found.
static void offer_floors(nearest_spots *search, flat point) {
    ground *self = search->on;
    nav_surfaces_at(self, point, &self->surfaces);
    for (uint32_t i = 0; i < self->surfaces.count; i++) {
        spot place = self->surfaces.items[i];
        double above = search->wanted.height - place.height;
        double off = fmax(fmax(above - self->height, -above - self->step), 0);
        double distance = hypot(apart(point, search->wanted.at), off) + fabs(above) * 1e-9;
        if (distance <= search->reach && nav_can_stand(self, place)) {
            nav_push(&search->heap, distance, self->rim.count + 1 + search->found.count);
            DIO_PUSH(&search->found, place);
        }
    }
}

static void offer_rim(nearest_spots *search) {
    for (uint32_t i = 0; i < search->on->rim.count; i++) {
        double distance = distance_to(search->on->rim.items[i], search->wanted.at);
        if (distance <= search->reach)
            nav_push(&search->heap, distance, i);
    }
}

nearest_spots nav_begin_nearest(ground *self, flat point, double height, double reach) {
    nearest_spots search = {self, {.at = point, .height = height}, .reach = reach};
    offer_floors(&search, point);
    nav_push(&search.heap, SEAL, self->rim.count);
    return search;
}

bool nav_next_nearest(nearest_spots *search) {
    uint32_t pieces = search->on->rim.count;
    while (search->heap.count) {
        nav_entry next = nav_pop(&search->heap);
        if (next.index > pieces) {
            search->place = search->found.items[next.index - pieces - 1];
            search->distance = next.key;
            return true;
        }
        if (next.index == pieces) {
            offer_rim(search);
        } else {
            segment piece = search->on->rim.items[next.index];
            offer_floors(search, point_at(piece, nearest_share(piece, search->wanted.at)));
        }
    }
    return false;
}

void nav_end_nearest(nearest_spots *search) {
    free(search->heap.items);
    free(search->found.items);
}

double nav_nearest(ground *self, flat point, double height, double reach, spot *place) {
    nearest_spots search = nav_begin_nearest(self, point, height, reach);
    double distance = nav_next_nearest(&search) ? search.distance : INFINITY;
    *place = search.place;
    nav_end_nearest(&search);
    return distance;
}
