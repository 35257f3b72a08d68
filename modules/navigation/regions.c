// Which places no path can join, told without a search.
//
// Areas that a walker might step between are one storey. A wall that stops every floor of a storey near it is a barrier
// there, and barriers with no room between them are joined. A loop of those parts its inside from its outside. So each
// loop gets a random key, and a region is the exclusive or of the keys of the loops round a place: those that a ray
// from it crosses an odd number of times. Where in doubt, places are in one region, and the search decides.
#include "ground.h"

#include <stdlib.h>
#include <xxhash.h>

// Past this a barrier closes no more loops, or a fine curve would have some for each pair of its sides.
enum { MOST_JOINS = 32 };

// Half of the way between two barriers: from the start of one, along it, and out to the middle of the gap.
typedef struct half_join {
    flat foot, middle;
    uint64_t key;  // of all the loops that it is part of
    uint32_t next; // of the same barrier, as an index plus one
} half_join;

typedef struct barrier {
    uint32_t storey;
    uint32_t joins, join_count; // the first is an index plus one
    uint32_t parent, way_in;    // while they are built: the barrier and the first half by which it was reached
    uint64_t keys;              // and those of the loops that leave what was reached through it
    enum { UNSEEN, QUEUED, JOINED } progress;
} barrier;

static uint64_t key_for(uint32_t number, uint64_t kind) {
    return XXH3_64bits_withSeed(&number, sizeof number, kind);
}

static uint32_t storey_of(const regions *self, uint32_t area) {
    while (self->storeys[area] != area)
        area = self->storeys[area] = self->storeys[self->storeys[area]];
    return area;
}

static bool may_step_between(const ground *on, uint32_t one, uint32_t other) {
    segment a = on->areas.items.items[one], b = on->areas.items.items[other];
    const feature *first = &on->features.items[one], *second = &on->features.items[other];
    double gap = fmax(fmax(a.from.x - b.to.x, b.from.x - a.to.x), fmax(a.from.y - b.to.y, b.from.y - a.to.y));
    return gap <= NEAR_ENOUGH &&
           fmax(first->lowest - second->highest, second->lowest - first->highest) <= on->step + NEAR_ENOUGH;
}

static void find_storeys(const ground *on, regions *self) {
    self->storeys = dio_allocate(on->area_count * sizeof *self->storeys);
    for (uint32_t i = 0; i < on->area_count; i++) {
        segment box = on->areas.items.items[i];
        double reach = fmin(box.to.x - box.from.x, box.to.y - box.from.y) + NEAR_ENOUGH;
        self->storeys[i] = i;
        for (nav_cursor near = nav_near(&on->areas, box, reach); nav_next(&near);)
            if (near.item < i && may_step_between(on, i, near.item))
                self->storeys[storey_of(self, near.item)] = i;
    }
}

static bool stops_all_of(const ground *on, uint32_t wall, const feature *area) {
    segment line = on->walls.items.items[wall];
    double one = height_of(area, line.from), other = height_of(area, line.to);
    double aside = on->radius * apart(area->slope, (flat){0});
    return fmin(one, other) - aside >= on->wall_heights.items[wall].low &&
           fmax(one, other) + aside <= on->wall_heights.items[wall].high;
}

static void find_barriers(const ground *on, regions *self) {
    // By storey: the last wall, plus one, that it may pass or has had made a barrier.
    uint32_t *settled = dio_allocate(on->area_count * sizeof *settled);
    for (uint32_t wall = 0; wall < on->walls.items.count; wall++) {
        segment line = on->walls.items.items[wall];
        nav_cursor all = nav_near(&on->areas, line, on->radius + NEAR_ENOUGH);
        for (nav_cursor near = all; nav_next(&near);)
            if (!stops_all_of(on, wall, &on->features.items[near.item]))
                settled[storey_of(self, near.item)] = wall + 1;
        for (nav_cursor near = all; nav_next(&near);) {
            uint32_t storey = storey_of(self, near.item);
            if (settled[storey] == wall + 1)
                continue;
            settled[storey] = wall + 1;
            DIO_PUSH(&self->lines.items, line);
            DIO_PUSH(&self->barriers, (barrier){.storey = storey});
            self->right = fmax(self->right, fmax(line.from.x, line.to.x) + on->radius);
        }
    }
    free(settled);
    nav_build_tree(&self->lines);
}

static double squared_length(segment line) {
    return dot(toward(line.from, line.to), toward(line.from, line.to));
}

// From the one to the other, where they are nearest.
static segment gap_between(segment one, segment other) {
    double share;
    if (crosses(one, other, &share))
        return (segment){point_at(one, share), point_at(other, nearest_share(other, point_at(one, share)))};
    const segment ways[] = {{one.from, point_at(other, nearest_share(other, one.from))},
                            {one.to, point_at(other, nearest_share(other, one.to))},
                            {point_at(one, nearest_share(one, other.from)), other.from},
                            {point_at(one, nearest_share(one, other.to)), other.to}};
    segment least = ways[0];
    for (size_t i = 1; i < DIO_COUNT(ways); i++)
        least = squared_length(ways[i]) < squared_length(least) ? ways[i] : least;
    return least;
}

static void add_half(regions *self, barrier *to, flat foot, flat middle, uint64_t key) {
    DIO_PUSH(&self->halves, (half_join){foot, middle, key, to->joins});
    to->joins = self->halves.count;
    to->join_count++;
}

// Joins the barrier to its neighbours. One that has been reached another way already closes a loop.
static void join(const ground *on, regions *self, uint32_t index, uint32_t *queue, uint32_t *queued) {
    barrier *own = &self->barriers.items[index];
    segment line = self->lines.items.items[index];
    double widest = 2 * (on->radius - 2 * SEAL);
    own->progress = JOINED;
    for (nav_cursor near = nav_near(&self->lines, line, widest); nav_next(&near);) {
        barrier *other = &self->barriers.items[near.item];
        bool closes = other->progress == QUEUED;
        if (other->storey != own->storey || other->progress == JOINED || (closes && own->join_count >= MOST_JOINS))
            continue;
        segment gap = gap_between(line, self->lines.items.items[near.item]);
        if (squared_length(gap) >= widest * widest)
            continue;
        uint64_t key = closes ? key_for(self->halves.count, 0) : 0;
        own->keys ^= key;
        other->keys ^= key;
        if (!closes) {
            *other = (barrier){own->storey, .parent = index, .way_in = self->halves.count, .progress = QUEUED};
            queue[(*queued)++] = near.item;
        }
        add_half(self, own, gap.from, point_at(gap, 0.5), key);
        add_half(self, other, gap.to, point_at(gap, 0.5), key);
    }
}

// A loop runs back from the join that closes it through those by which its two barriers were reached.
static void find_loops(const ground *on, regions *self) {
    uint32_t *queue = dio_allocate((self->barriers.count + 1) * sizeof *queue);
    for (uint32_t first = 0; first < self->barriers.count; first++) {
        uint32_t queued = self->barriers.items[first].progress == UNSEEN;
        queue[0] = first;
        for (uint32_t i = 0; i < queued; i++)
            join(on, self, queue[i], queue, &queued);
        while (queued > 1) {
            const barrier *last = &self->barriers.items[queue[--queued]];
            self->halves.items[last->way_in].key = self->halves.items[last->way_in + 1].key = last->keys;
            self->barriers.items[last->parent].keys ^= last->keys;
        }
    }
    free(queue);
}

static bool passes_right_of(flat point, flat from, flat to) {
    return (from.y > point.y) != (to.y > point.y) &&
           (cross(toward(from, to), toward(from, point)) > 0) == (to.y > from.y);
}

// Never UINT64_MAX, which no table holds.
static uint64_t region_of(const ground *on, spot place) {
    const regions *self = &on->regions;
    uint32_t storey = storey_of(self, (uint32_t)(place.area - on->features.items));
    uint64_t region = key_for(storey, 1);
    segment ray = {place.at, {fmax(place.at.x, self->right), place.at.y}};
    for (nav_cursor near = nav_near(&self->lines, ray, on->radius); nav_next(&near);) {
        const barrier *each = &self->barriers.items[near.item];
        flat start = self->lines.items.items[near.item].from;
        for (uint32_t next = each->storey == storey ? each->joins : 0; next;) {
            const half_join *half = &self->halves.items[next - 1];
            if (passes_right_of(place.at, start, half->foot) != passes_right_of(place.at, half->foot, half->middle))
                region ^= half->key;
            next = half->next;
        }
    }
    return region >> 1;
}

static void find_regions(ground *on) {
    regions *self = &on->regions;
    self->right = -INFINITY;
    find_storeys(on, self);
    find_barriers(on, self);
    find_loops(on, self);
    for (const nav_node *node = on->nodes.items; node && node < on->nodes.items + on->nodes.count; node++)
        if (node->edges.count && node->edges.items->link)
            DIO_PUSH(&self->passages, (passage){region_of(on, node->place),
                                                region_of(on, on->nodes.items[node->edges.items->to].place)});
}

dio_table nav_regions_from(ground *self, spot start) {
    if (!nav_has_regions(self))
        find_regions(self);
    dio_table open = {0};
    dio_table_insert(&open, region_of(self, start));
    for (uint32_t known = 0; known < open.count;) {
        known = open.count;
        for (uint32_t i = 0; i < self->regions.passages.count; i++)
            if (dio_table_find(&open, self->regions.passages.items[i].from))
                dio_table_insert(&open, self->regions.passages.items[i].to);
    }
    return open;
}

bool nav_lies_in(const ground *self, const dio_table *open, spot place) {
    return dio_table_find(open, region_of(self, place));
}

void nav_free_regions(regions *self) {
    nav_free_tree(&self->lines);
    free(self->storeys);
    free(self->barriers.items);
    free(self->halves.items);
    free(self->passages.items);
}
