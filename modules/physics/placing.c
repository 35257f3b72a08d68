// Where bodies are: their pieces in the world, and the trees that find those. The trees are Chipmunk's, and that of
// the bodies in 3D sees them from above.
#include "placing.h"

enum { FEW_BODIES = 64 };

static cpVect tree_point(bool deep, vec point) {
    return cpv(point.x, deep ? point.z : point.y);
}

static cpBB tree_bounds(bool deep, extent bounds) {
    cpVect least = tree_point(deep, bounds.least), most = tree_point(deep, bounds.most);
    return cpBBNew(least.x, least.y, most.x, most.y);
}

static cpBB filed_bounds(void *object) {
    const piece *part = object;
    return tree_bounds(part->body->deep, part->filed);
}

// A tree keeps a list of the pairs that overlap in it, unless it is the static partner of another. That list would be
// in the order of its history, and so is of no use here.
void open_tree(physics *self, bool deep) {
    self->trees[deep] = cpBBTreeNew(filed_bounds, NULL);
    self->tree_partners[deep] = cpBBTreeNew(filed_bounds, self->trees[deep]);
}

void close_tree(physics *self, bool deep) {
    cpSpatialIndexFree(self->trees[deep]);
    cpSpatialIndexFree(self->tree_partners[deep]);
}

static cpHashValue hash_of(const piece *part) {
    return (cpHashValue)part / sizeof *part;
}

static void file_piece(physics *self, piece *part, extent needed) {
    bool deep = part->body->deep;
    extent roomy = padded(needed, part->body->thickness / 2);
    // The tree does not know how high a piece in 3D is.
    part->filed.least.y = deep ? needed.least.y : part->filed.least.y;
    part->filed.most.y = deep ? needed.most.y : part->filed.most.y;
    if (cpBBContainsBB(filed_bounds(part), tree_bounds(deep, needed)))
        return;
    cpSpatialIndexRemove(self->trees[deep], part, hash_of(part));
    part->filed = roomy;
    self->newly_filed[deep]++;
    cpSpatialIndexInsert(self->trees[deep], part, hash_of(part));
}

static void place_pieces(body *of, affine placement) {
    of->placement = placement;
    of->bounds = (extent){placement.origin, placement.origin};
    for (uint32_t i = 0; i < of->pieces.count; i++) {
        piece *part = &of->pieces.items[i];
        place_form(&part->local, &placement, &part->placed);
        part->bounds = bounds_of_form(&part->placed);
        of->bounds = i ? joined(of->bounds, part->bounds) : part->bounds;
    }
}

static const char *measure_pieces(body *of) {
    const char *fault = placement_fault((extent){of->placement.origin, of->placement.origin});
    of->thickness = 0;
    for (uint32_t i = 0; !fault && i < of->pieces.count; i++) {
        fault = placement_fault(of->pieces.items[i].bounds);
        of->thickness = greater(thickness_of_form(&of->pieces.items[i].placed), of->thickness);
    }
    bool flattened = !isnormal(volume_scale(&of->placement)) || (of->pieces.count && of->thickness < THINNEST);
    return !fault && flattened ? (of->deep ? "has zero volume" : "has zero area") : fault;
}

// Tiles and bodies come row by row, which would make the tree a list; so they go in shuffled.
static void insert_shuffled(physics *self, bool deep) {
    piece_list *pieces = &self->unfiled;
    for (uint64_t seed = 1; pieces->count;) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        piece **chosen = &pieces->items[(seed >> 33) % pieces->count], *part = *chosen;
        *chosen = pieces->items[--pieces->count];
        cpSpatialIndexInsert(self->trees[deep], part, hash_of(part));
    }
}

static void insert_pieces(physics *self, body *of) {
    for (piece *part = of->pieces.items; part && part < of->pieces.items + of->pieces.count; part++) {
        part->filed = part->bounds;
        DIO_PUSH(&self->unfiled, part);
    }
    insert_shuffled(self, of->deep);
    self->newly_filed[of->deep]++;
    of->active = true;
}

static void list_piece(void *part, void *list) {
    DIO_PUSH((piece_list *)list, part);
}

// Once many bodies have come or moved, one after another. Chipmunk's own way to balance a tree is foiled by one long
// floor.
static void balance_tree(physics *self, bool deep) {
    if (self->newly_filed[deep] < FEW_BODIES + (uint32_t)cpSpatialIndexCount(self->trees[deep]) * 3 / 4)
        return;
    cpSpatialIndexEach(self->trees[deep], list_piece, &self->unfiled);
    for (uint32_t i = 0; i < self->unfiled.count; i++)
        cpSpatialIndexRemove(self->trees[deep], self->unfiled.items[i], hash_of(self->unfiled.items[i]));
    insert_shuffled(self, deep);
    self->newly_filed[deep] = 0;
}

const char *enter_body(physics *self, body *of, affine placement) {
    place_pieces(of, placement);
    const char *fault = measure_pieces(of);
    if (fault)
        withdraw_body(self, of);
    else if (of->active)
        file_travel(self, of, NO_VEC);
    else
        insert_pieces(self, of);
    return fault;
}

void withdraw_body(physics *self, body *of) {
    for (uint32_t i = 0; of->active && i < of->pieces.count; i++)
        cpSpatialIndexRemove(self->trees[of->deep], &of->pieces.items[i], hash_of(&of->pieces.items[i]));
    of->active = false;
}

void move_body(physics *self, body *of, affine motion) {
    place_pieces(of, chained(motion, of->placement));
    of->motion = chained(motion, of->motion);
    file_travel(self, of, NO_VEC);
}

void file_travel(physics *self, body *of, vec travel) {
    for (uint32_t i = 0; of->active && i < of->pieces.count; i++)
        file_piece(self, &of->pieces.items[i], swept_bounds(of->pieces.items[i].bounds, travel, 0));
}

typedef struct finding {
    piece_list *found;
    const extent *bounds;
} finding;

static cpCollisionID collect(void *context, void *found, cpCollisionID id, void *unused) {
    (void)unused;
    const finding *search = context;
    if (bounds_meet(*search->bounds, ((const piece *)found)->filed))
        DIO_PUSH(search->found, found);
    return id;
}

static cpFloat collect_along(void *context, void *found, void *unused) {
    collect(context, found, 0, unused);
    return 1;
}

static bool comes_before(const piece *one, const piece *other) {
    return one->body != other->body ? one->body->index < other->body->index : one < other;
}

// Shell's sort. Most lists are a handful, for which qsort is slow, and for a long one it allocates.
static void sort_pieces(piece_list *pieces) {
    piece **items = pieces->items;
    uint32_t gap = 1;
    while (gap < pieces->count / 9)
        gap = 3 * gap + 1;
    for (; gap; gap /= 3)
        for (uint32_t i = gap; i < pieces->count; i++) {
            piece *held = items[i];
            uint32_t at = i;
            for (; at >= gap && comes_before(held, items[at - gap]); at -= gap)
                items[at] = items[at - gap];
            items[at] = held;
        }
}

void find_all_pieces(physics *self, const extent *const bounds[2], const vec *line) {
    self->nearby.count = 0;
    for (int deep = 0; deep < 2; deep++) {
        balance_tree(self, deep);
        finding search = {&self->nearby, bounds[deep]};
        if (bounds[deep] && line)
            cpSpatialIndexSegmentQuery(self->trees[deep], &search, tree_point(deep, line[0]), tree_point(deep, line[1]),
                                       1, collect_along, NULL);
        else if (bounds[deep])
            cpSpatialIndexQuery(self->trees[deep], &search, tree_bounds(deep, *bounds[deep]), collect, NULL);
    }
    sort_pieces(&self->nearby);
}

void find_pieces(physics *self, bool deep, extent bounds) {
    find_all_pieces(self, (const extent *[]){deep ? NULL : &bounds, deep ? &bounds : NULL}, NULL);
}
