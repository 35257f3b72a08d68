// What is at a point of the ground, and along a straight line.
#include "ground.h"

#include <stdlib.h>

// Level floors that differ by less than this are one, on which priority and size decide.
#define SAME_FLOOR 0.05

static bool is_level(const feature *area) {
    return area->slope.x == 0 && area->slope.y == 0;
}

static segment box_round(const ground *self, const feature *outline) {
    const flat *points = self->points + outline->first;
    segment box = {points[0], points[0]};
    for (uint32_t i = 1; i < outline->count; i++)
        box = (segment){{fmin(box.from.x, points[i].x), fmin(box.from.y, points[i].y)},
                        {fmax(box.to.x, points[i].x), fmax(box.to.y, points[i].y)}};
    return box;
}

void nav_build_ground(ground *self, const feature_list *found) {
    self->points = dio_allocate((found->points.count + 1) * sizeof(flat));
    for (uint32_t i = 0; i < found->points.count; i++)
        self->points[i] = found->points.items[i];
    self->least_cost = INFINITY;
    for (uint32_t i = 0; i < self->chosen.count; i++) {
        const feature *each = &found->features.items[self->chosen.items[i]];
        DIO_PUSH(&self->features, *each);
        if (each->kind == AREA) {
            DIO_PUSH(&self->areas.items, box_round(self, each));
            if (!is_level(each))
                DIO_PUSH(&self->slopes.items, box_round(self, each));
            self->least_cost = fmin(self->least_cost, each->cost);
        } else if (each->kind == OBSTACLE) {
            DIO_PUSH(&self->obstacles.items, box_round(self, each));
        }
    }
    self->area_count = self->areas.items.count;
    self->obstacle_count = self->obstacles.items.count;
    nav_build_tree(&self->areas);
    nav_build_tree(&self->obstacles);
    nav_find_borders(self);
    nav_lay_rim(self);
}

bool nav_is_built_from(const ground *self, const feature_list *found, const uint32_t *chosen, uint32_t count) {
    bool same = count == self->features.count;
    for (uint32_t i = 0; i < count && same; i++) {
        feature own = self->features.items[i];
        const flat *points = self->points + own.first;
        const feature *other = &found->features.items[chosen[i]];
        own.first = other->first;
        same = same_bytes(&own, other, sizeof own) &&
               same_bytes(points, found->points.items + other->first, own.count * sizeof(flat));
    }
    return same;
}

void nav_free_ground(ground *self) {
    for (uint32_t i = 0; i < self->nodes.count; i++)
        free(self->nodes.items[i].edges.items);
    void *blocks[] = {self->chosen.items, self->features.items, self->points,      self->wall_heights.items,
                      self->verges.items, self->rim.items,      self->nodes.items, self->surfaces.items,
                      self->legs.items,   self->cuts.items};
    for (size_t i = 0; i < DIO_COUNT(blocks); i++)
        free(blocks[i]);
    nav_free_tree(&self->areas);
    nav_free_tree(&self->obstacles);
    nav_free_tree(&self->walls);
    nav_free_tree(&self->seams);
    nav_free_tree(&self->slopes);
    nav_free_regions(&self->regions);
}

bool nav_contains(const ground *self, const feature *outline, flat point) {
    const flat *points = self->points + outline->first;
    bool inside = false;
    for (uint32_t i = 0, j = outline->count - 1; i < outline->count; j = i++) {
        flat way = toward(points[j], points[i]);
        double side = cross(way, toward(points[j], point));
        if (side * side <= SEAL * SEAL * dot(way, way) && distance_to((segment){points[j], points[i]}, point) <= SEAL)
            return true;
        if ((points[j].y > point.y) != (points[i].y > point.y) && (side > 0) == (way.y > 0))
            inside = !inside;
    }
    return inside;
}

static bool outranks(const feature *one, const feature *other) {
    if (one->priority != other->priority)
        return one->priority > other->priority;
    // Rounding must not decide between two of one size.
    return fabs(one->size - other->size) > one->size * 1e-4 ? one->size < other->size : one > other;
}

static int compare_heights(const void *one, const void *other) {
    const spot *a = one, *b = other;
    return a->height != b->height ? (a->height < b->height) - (a->height > b->height)
                                  : (a->area > b->area) - (a->area < b->area);
}

void nav_surfaces_at(const ground *self, flat point, spot_list *into) {
    into->count = 0;
    for (nav_cursor near = nav_near(&self->areas, (segment){point, point}, SEAL); nav_next(&near);) {
        const feature *area = &self->features.items[near.item];
        if (nav_contains(self, area, point))
            DIO_PUSH(into, (spot){point, height_of(area, point), area});
    }
    if (into->count < 2)
        return;
    qsort(into->items, into->count, sizeof(spot), compare_heights);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < into->count;) {
        spot top = into->items[i], best = top;
        double hidden_above = top.area->lowest - fmax(self->height, SAME_FLOOR);
        for (i++; i < into->count && into->items[i].height > hidden_above; i++) {
            spot under = into->items[i];
            double alike = is_level(top.area) && is_level(under.area) ? SAME_FLOOR : SEAL;
            if (top.height - under.height <= alike && outranks(under.area, best.area))
                best = under;
        }
        into->items[kept++] = best;
    }
    into->count = kept;
}

const spot *nav_within_step(const ground *self, const spot_list *surfaces, flat judged, double height) {
    const spot *best = NULL;
    double least = self->step + SEAL;
    for (uint32_t i = 0; i < surfaces->count; i++) {
        double rise = fabs(height_of(surfaces->items[i].area, judged) - height);
        if (rise <= least) {
            least = rise;
            best = &surfaces->items[i];
        }
    }
    return best;
}

static bool stops(const ground *self, uint32_t wall, double height) {
    return height >= self->wall_heights.items[wall].low && height <= self->wall_heights.items[wall].high;
}

bool nav_can_stand(const ground *self, spot place) {
    segment point = {place.at, place.at};
    for (nav_cursor near = nav_near(&self->walls, point, self->radius); nav_next(&near);)
        if (stops(self, near.item, place.height) &&
            distance_to(self->walls.items.items[near.item], place.at) < self->radius - SEAL)
            return false;
    for (nav_cursor near = nav_near(&self->obstacles, point, 0); nav_next(&near);) {
        const feature *obstacle = &self->features.items[self->area_count + near.item];
        if (place.height >= obstacle->lowest - self->height && place.height <= obstacle->highest &&
            nav_contains(self, obstacle, place.at))
            return false;
    }
    return true;
}

// Whether the line comes nearer to the wall than this, and where. Its own ends are judged by nav_can_stand.
static bool brushes(segment line, segment wall, double clearance, double *share) {
    if (crosses(line, wall, share))
        return true;
    const flat ends[] = {wall.from, wall.to};
    for (int i = 0; i < 2; i++) {
        *share = nearest_share(line, ends[i]);
        flat gap = toward(point_at(line, *share), ends[i]);
        if (dot(gap, gap) < clearance * clearance)
            return true;
    }
    return false;
}

static double height_on_legs(const ground *self, segment line, double share) {
    flat point = point_at(line, share);
    uint32_t leg = self->legs.count - 1;
    while (leg && nearest_share(line, self->legs.items[leg].at) > share)
        leg--;
    return height_of(self->legs.items[leg].area, point);
}

static double follow_floors(ground *self, segment line, spot from, spot to) {
    self->cuts.count = self->legs.count = 0;
    nav_add_cuts(&self->seams, line, SEAL, &self->cuts);
    nav_sort_cuts(&self->cuts);
    double length = apart(line.from, line.to), height = from.height, cost = 0, begun = 0;
    for (uint32_t i = 1; i < self->cuts.count; i++) {
        double ended = self->cuts.items[i];
        if ((ended - begun) * length <= SEAL && i + 1 < self->cuts.count)
            continue;
        flat entry = point_at(line, begun);
        nav_surfaces_at(self, point_at(line, (begun + ended) / 2), &self->surfaces);
        const spot *floor = nav_within_step(self, &self->surfaces, entry, height);
        if (!floor)
            return INFINITY;
        spot leg = {entry, height_of(floor->area, entry), floor->area};
        DIO_PUSH(&self->legs, leg);
        height = height_of(leg.area, point_at(line, ended));
        double run = (ended - begun) * length, rise = height - leg.height;
        cost += sqrt(run * run + rise * rise) * leg.area->cost;
        begun = ended;
    }
    return fabs(height - to.height) <= self->step + SEAL ? cost : INFINITY;
}

// Most walks are on one level and end at a wall, so the floors are followed only once that is needed.
double nav_walk(ground *self, spot from, spot to) {
    segment line = {from.at, to.at};
    double cost = -1, share;
    nav_cursor slopes = nav_near(&self->slopes, line, SEAL);
    bool level = !nav_next(&slopes);
    for (nav_cursor near = nav_near(&self->walls, line, self->radius); nav_next(&near);) {
        if (!brushes(line, self->walls.items.items[near.item], self->radius - SEAL, &share))
            continue;
        if (level && stops(self, near.item, from.height))
            return INFINITY;
        if (level)
            continue;
        cost = cost < 0 ? follow_floors(self, line, from, to) : cost;
        if (isinf(cost) || stops(self, near.item, height_on_legs(self, line, share)))
            return INFINITY;
    }
    return cost < 0 ? follow_floors(self, line, from, to) : cost;
}
