#include "plane.h"

#include <stdlib.h>
#include <string.h>

// Branches lie in the order of a walk, so that a search needs no stack.
typedef struct nav_branch {
    flat middle, half;
    uint32_t item; // of a leaf
    uint32_t end;  // the first branch that is not below this one
} branch;

double nav_winding(const flat *points, uint32_t count) {
    double sum = 0;
    for (uint32_t i = 2; i < count; i++)
        sum += cross(toward(points[0], points[i - 1]), toward(points[0], points[i]));
    return sum;
}

static int compare_points(const void *one, const void *other) {
    const flat *a = one, *b = other;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

uint32_t nav_hull(flat *points, uint32_t count) {
    qsort(points, count, sizeof *points, compare_points);
    flat *hull = dio_allocate(((size_t)count * 2 + 1) * sizeof *hull);
    uint32_t size = 0;
    for (int side = 0; side < 2 && count; side++) {
        for (uint32_t i = 0, first = size; i < count; i++) {
            flat next = points[side ? count - 1 - i : i];
            while (size >= first + 2 && nav_winding((flat[]){hull[size - 2], hull[size - 1], next}, 3) <= 1e-9)
                size--;
            hull[size++] = next;
        }
        size--;
    }
    size = size < count ? size : count;
    memcpy(points, hull, size * sizeof *hull);
    free(hull);
    return size;
}

static bool comes_before(nav_entry one, nav_entry other) {
    return one.key != other.key ? one.key < other.key : one.index < other.index;
}

static int compare_entries(const void *one, const void *other) {
    const nav_entry *a = one, *b = other;
    return comes_before(*b, *a) - comes_before(*a, *b);
}

// Puts first those whose keys are below the middle, and returns how many they are. If that leaves one side with few,
// it halves them by their order, which is slower.
static uint32_t divide(nav_entry *entries, uint32_t count, double middle) {
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++)
        if (entries[i].key < middle) {
            nav_entry swapped = entries[i];
            entries[i] = entries[below];
            entries[below++] = swapped;
        }
    if (below > count / 8 && count - below > count / 8)
        return below;
    qsort(entries, count, sizeof *entries, compare_entries);
    return count / 2;
}

static void widen(double *low, double *high, double value) {
    *low = value < *low ? value : *low;
    *high = value > *high ? value : *high;
}

// NOLINTNEXTLINE(misc-no-recursion): each level sheds at least an eighth of the items
static void add_branch(nav_tree *tree, nav_entry *entries, uint32_t count) {
    flat low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        segment item = tree->items.items[entries[i].index];
        widen(&low.x, &high.x, item.from.x);
        widen(&low.x, &high.x, item.to.x);
        widen(&low.y, &high.y, item.from.y);
        widen(&low.y, &high.y, item.to.y);
    }
    flat half = moved((flat){0}, toward(low, high), 0.5);
    uint32_t own = tree->branches.count;
    DIO_PUSH(&tree->branches, (branch){moved(low, half, 1), half, .item = count == 1 ? entries->index : NAV_NONE});
    if (count > 1) {
        for (uint32_t i = 0; i < count; i++) {
            flat middle = point_at(tree->items.items[entries[i].index], 0.5);
            entries[i].key = half.x > half.y ? middle.x : middle.y;
        }
        uint32_t first = divide(entries, count, half.x > half.y ? low.x + half.x : low.y + half.y);
        add_branch(tree, entries, first);
        add_branch(tree, entries + first, count - first);
    }
    tree->branches.items[own].end = tree->branches.count;
}

void nav_build_tree(nav_tree *tree) {
    if (!tree->items.count)
        return;
    nav_entry *entries = dio_allocate(tree->items.count * sizeof *entries);
    for (uint32_t i = 0; i < tree->items.count; i++)
        entries[i].index = i;
    add_branch(tree, entries, tree->items.count);
    free(entries);
}

void nav_free_tree(nav_tree *tree) {
    free(tree->items.items);
    free(tree->branches.items);
}

nav_cursor nav_near(const nav_tree *tree, segment line, double reach) {
    flat middle = point_at(line, 0.5);
    return (nav_cursor){.tree = tree, .middle = middle, .half = toward(middle, line.to), .reach = reach};
}

bool nav_next(nav_cursor *cursor) {
    flat size = {fabs(cursor->half.x), fabs(cursor->half.y)};
    for (uint32_t next = cursor->next; next < cursor->tree->branches.count;) {
        const branch *at = &cursor->tree->branches.items[next];
        flat gap = toward(cursor->middle, at->middle), half = {at->half.x + cursor->reach, at->half.y + cursor->reach};
        bool meets = fabs(gap.x) <= half.x + size.x && fabs(gap.y) <= half.y + size.y &&
                     fabs(cross(gap, cursor->half)) <= half.x * size.y + half.y * size.x;
        next = meets ? next + 1 : at->end;
        if (meets && at->item != NAV_NONE) {
            cursor->next = next;
            cursor->item = at->item;
            return true;
        }
    }
    return false;
}

void nav_add_cuts(const nav_tree *tree, segment line, double reach, nav_shares *cuts) {
    for (nav_cursor near = nav_near(tree, line, reach); nav_next(&near);) {
        segment other = tree->items.items[near.item];
        double share;
        if (crosses(line, other, &share))
            DIO_PUSH(cuts, share);
        if (distance_to(line, other.from) <= reach)
            DIO_PUSH(cuts, nearest_share(line, other.from));
        if (distance_to(line, other.to) <= reach)
            DIO_PUSH(cuts, nearest_share(line, other.to));
    }
}

static int compare_shares(const void *one, const void *other) {
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

void nav_sort_cuts(nav_shares *cuts) {
    DIO_PUSH(cuts, 0);
    DIO_PUSH(cuts, 1);
    if (cuts->count > 2)
        qsort(cuts->items, cuts->count, sizeof *cuts->items, compare_shares);
}

void nav_push(nav_heap *heap, double key, uint32_t index) {
    nav_entry added = {key, index};
    uint32_t at = heap->count;
    DIO_PUSH(heap, added);
    for (; at && comes_before(added, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = added;
}

nav_entry nav_pop(nav_heap *heap) {
    nav_entry first = heap->items[0], last = heap->items[--heap->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && comes_before(heap->items[child + 1], heap->items[child]);
        if (!comes_before(heap->items[child], last))
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return first;
}
