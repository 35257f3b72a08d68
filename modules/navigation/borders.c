// Sorts the edges of the areas into walls and seams, by looking at what lies just to each side.
#include "ground.h"

#include <stdlib.h>

// Far enough from an edge to be out of an area that ends there.
#define PROBE (2 * SEAL)

typedef struct sorter {
    ground *made;
    nav_tree edges;
    spot_list inside, outside;
} sorter;

static segment edge_of(const ground *self, const feature *outline, uint32_t index) {
    const flat *points = self->points + outline->first;
    return (segment){points[index], points[(index + 1) % outline->count]};
}

static segment reversed(segment line) {
    return (segment){line.to, line.from};
}

static void add_wall(ground *self, segment line, height_range heights) {
    DIO_PUSH(&self->walls.items, line);
    DIO_PUSH(&self->wall_heights, heights);
}

static void add_brink(ground *self, segment line, const feature *area) {
    double one = height_of(area, line.from), other = height_of(area, line.to), margin = self->step + SEAL;
    add_wall(self, line, (height_range){fmin(one, other) - margin, fmax(one, other) + margin});
}

static void add_seam(ground *self, segment line, const feature *left, const feature *right) {
    bool flush = lie_flush(left, right);
    if (!flush)
        DIO_PUSH(&self->slopes.items, line);
    if (!flush || left->cost != right->cost)
        DIO_PUSH(&self->seams.items, line);
    if (left->cost != right->cost)
        DIO_PUSH(&self->verges, left->cost < right->cost ? (verge){line, left} : (verge){reversed(line), right});
}

static void sort_piece(sorter *self, const feature *area, segment piece) {
    ground *made = self->made;
    flat middle = point_at(piece, 0.5), inward = left_of(direction_of(piece));
    flat inner = moved(middle, inward, PROBE), outer = moved(middle, inward, -PROBE);
    nav_surfaces_at(made, inner, &self->inside);
    bool shows = false;
    for (uint32_t i = 0; i < self->inside.count; i++)
        shows |= self->inside.items[i].area == area;
    if (!shows)
        return;
    nav_surfaces_at(made, outer, &self->outside);
    const spot *beyond = nav_within_step(made, &self->outside, middle, height_of(area, middle));
    if (!beyond)
        add_brink(made, piece, area);
    else if (beyond->area < area || nav_contains(made, beyond->area, inner)) // or else the other's edge makes the seam
        add_seam(made, piece, area, beyond->area);
    // A floor that runs on beneath this one, with no room to walk, ends here too.
    for (uint32_t i = 0; i < self->outside.count; i++) {
        const feature *under = self->outside.items[i].area;
        if (!nav_within_step(made, &self->inside, middle, height_of(under, middle)) && nav_contains(made, under, inner))
            add_brink(made, reversed(piece), under);
    }
}

// Where the side of a ramp becomes too high to step on to.
static void add_step_cuts(ground *self, const feature *area, segment edge) {
    for (nav_cursor near = nav_near(&self->areas, edge, 2 * PROBE); nav_next(&near);) {
        const feature *other = &self->features.items[near.item];
        double first = height_of(area, edge.from) - height_of(other, edge.from);
        double change = height_of(area, edge.to) - height_of(other, edge.to) - first;
        for (int sign = -1; sign <= 1 && fabs(change) > SEAL; sign += 2) {
            double share = (sign * self->step - first) / change;
            if (share > 0 && share < 1)
                DIO_PUSH(&self->cuts, share);
        }
    }
}

static void sort_edge(sorter *self, const feature *area, segment edge) {
    nav_shares *cuts = &self->made->cuts;
    cuts->count = 0;
    nav_add_cuts(&self->edges, edge, PROBE + SEAL, cuts);
    add_step_cuts(self->made, area, edge);
    nav_sort_cuts(cuts);
    segment piece = {edge.from, edge.from};
    for (uint32_t i = 1; i < cuts->count; i++) {
        piece.to = point_at(edge, cuts->items[i]);
        if (apart(piece.from, piece.to) > SEAL) {
            sort_piece(self, area, piece);
            piece.from = piece.to;
        }
    }
}

static void add_obstacle(ground *self, const feature *obstacle) {
    for (uint32_t i = 0; i < obstacle->count; i++) {
        segment edge = edge_of(self, obstacle, i);
        if (apart(edge.from, edge.to) > 0)
            add_wall(self, reversed(edge), (height_range){obstacle->lowest - self->height, obstacle->highest});
    }
}

void nav_find_borders(ground *self) {
    sorter work = {.made = self};
    const feature *features = self->features.items;
    for (uint32_t i = 0; i < self->area_count; i++)
        for (uint32_t j = 0; j < features[i].count; j++)
            DIO_PUSH(&work.edges.items, edge_of(self, &features[i], j));
    nav_build_tree(&work.edges);
    for (uint32_t i = 0; i < self->area_count; i++)
        for (uint32_t j = 0; j < features[i].count; j++)
            sort_edge(&work, &features[i], edge_of(self, &features[i], j));
    for (uint32_t i = 0; i < self->obstacle_count; i++)
        add_obstacle(self, &features[self->area_count + i]);
    nav_build_tree(&self->walls);
    nav_build_tree(&self->seams);
    nav_build_tree(&self->slopes);
    nav_free_tree(&work.edges);
    free(work.inside.items);
    free(work.outside.items);
}
