// The order of drawing is that of the tree. A query would give the order in storage, which changes when an entity gains
// a component or another is destroyed. The walk keeps a stack of its own, since a tree may be of any depth.
#include "gathering.h"

#include <diorama/query.h>
#include <diorama/sprites.h>

#include <stdlib.h>

// In the order in which one entity's are drawn.
static const struct {
    const char *component;
    drawer *draw;
} drawers[] = {
    {"std.tile-layer", draw_tile_layer}, {"std.map-tile", draw_map_tile},
    {"std.sprite", draw_sprite},         {"std.drawing", draw_drawing},
    {"std.particles", draw_particles},   {"std.text", draw_text},
    {"std.model", draw_model},           {"std.sky", draw_sky},
};

typedef enum visit_kind {
    WITH_SIBLINGS, // the entity, all below it, and then the same for its later siblings
    WITH_CHILDREN,
    ALONE,
    END_OF_GROUP,
} visit_kind;

typedef struct visit {
    dio_entity entity;
    visit_kind kind;
    heritage inherited;       // from its parent; for the end of a group, with its own part
    const destination *inner; // of a group
    float y;                  // with the next, for sorting
    uint32_t place;
} visit;

typedef struct walk {
    gathering *frame;
    struct {
        const dio_component *component;
        drawer *draw;
    } used[DIO_COUNT(drawers)];
    uint32_t used_count;
    uint64_t left; // components that are still to be drawn
    bool nearest;
} walk;

const dio_component *component_if_used(const dio_world *world, const char *name) {
    const dio_component *component = dio_schema_component(dio_world_schema(world), name);
    return dio_count(world, component) ? component : NULL;
}

// Adds the entity's own part. Returns false if it is hidden.
static inline bool inherit(const gathering *frame, dio_entity entity, heritage *inherited) {
    const bool *visible = optional_value(frame, entity, frame->visible);
    const dio_color *tint = optional_value(frame, entity, frame->tint);
    const dio_vec2 *factor = optional_value(frame, entity, frame->parallax);
    const bool *lit = optional_value(frame, entity, frame->lit);
    inherited->lit = lit ? *lit ? LIT_ALWAYS : LIT_NEVER : inherited->lit;
    inherited->throws |= frame->thrower && dio_get(frame->world, entity, frame->thrower);
    if (tint)
        inherited->tint = (dio_color){inherited->tint.r * tint->r, inherited->tint.g * tint->g,
                                      inherited->tint.b * tint->b, inherited->tint.a * tint->a};
    if (factor && !inherited->into->flat)
        inherited->shift = dio_parallax_shift(frame->flat_view.center, *factor);
    return !visible || *visible;
}

static void push(gathering *frame, visit next) {
    DIO_PUSH(&frame->kit->visits, next);
}

// Through a camera with depth, the scenes of layer 0 stand in it and the others are flat.
static const destination *twin_for(const gathering *frame, const destination *into, int32_t scene_layer) {
    const destination *flat = into->flat ? into->flat : into;
    return frame->view.camera.projection != DIO_FLAT && !scene_layer ? flat->standing : flat;
}

static void push_each_child(gathering *frame, dio_entity parent, heritage inherited) {
    bool is_root = parent == dio_game_root(frame->game);
    for (dio_entity at = dio_first_child(frame->world, parent); at; at = dio_next_sibling(frame->world, at)) {
        float y = dio_world_matrix(frame->world, at)->columns[3][1];
        visit next = {at, WITH_CHILDREN, inherited, .y = isnan(y) ? 0 : y, .place = frame->kit->visits.count};
        next.inherited.scene_layer = is_root ? dio_scene_layer(frame->game, at) : inherited.scene_layer;
        next.inherited.into = twin_for(frame, inherited.into, next.inherited.scene_layer);
        push(frame, next);
    }
}

// The stack's top is drawn first.
static int compare_heights(const void *one, const void *other) {
    const visit *first = one, *second = other;
    return first->y != second->y ? (first->y > second->y ? 1 : -1) : first->place < second->place ? 1 : -1;
}

// The children of a child that is y-sorted too are sorted among their aunts.
static void push_sorted_children(gathering *frame, dio_entity parent, heritage inherited) {
    uint32_t first = frame->kit->visits.count;
    push_each_child(frame, parent, inherited);
    for (uint32_t i = first; i < frame->kit->visits.count; i++) {
        visit child = frame->kit->visits.items[i];
        if (dio_get(frame->world, child.entity, frame->y_sort) && !optional_value(frame, child.entity, frame->group) &&
            inherit(frame, child.entity, &child.inherited)) {
            frame->kit->visits.items[i].kind = ALONE;
            push_each_child(frame, child.entity, child.inherited);
        }
    }
    qsort(frame->kit->visits.items + first, frame->kit->visits.count - first, sizeof(visit), compare_heights);
}

// Scenes are children of the root, and each may have a layer.
static void push_scenes(gathering *frame, dio_entity root, heritage inherited) {
    uint32_t low = frame->kit->visits.count;
    push_each_child(frame, root, inherited);
    for (uint32_t high = frame->kit->visits.count - 1; low < high; low++, high--) {
        visit swapped = frame->kit->visits.items[low];
        frame->kit->visits.items[low] = frame->kit->visits.items[high];
        frame->kit->visits.items[high] = swapped;
    }
}

static void push_children(gathering *frame, dio_entity parent, dio_entity first) {
    if (optional_value(frame, parent, frame->y_sort))
        push_sorted_children(frame, parent, frame->inherited);
    else if (parent == dio_game_root(frame->game))
        push_scenes(frame, parent, frame->inherited);
    else
        push(frame, (visit){.entity = first, .kind = WITH_SIBLINGS, .inherited = frame->inherited});
}

// Flat scenes that lie over the world, as a HUD does, keep their own colours unless they ask for light.
static inline bool takes_light(const gathering *frame) {
    const heritage *from = &frame->inherited;
    if (!frame->kit->lights.lights_sprites || from->lit == LIT_NEVER)
        return false;
    return from->lit == LIT_ALWAYS ||
           (frame->view.camera.projection == DIO_FLAT ? from->scene_layer <= 0 : !from->scene_layer);
}

static inline void set_style(const walk *self, dio_entity entity, quad_list *quads, bool shaded) {
    gathering *frame = self->frame;
    quads->style = (quad_style){.scene_layer = frame->inherited.scene_layer,
                                .nearest = self->nearest,
                                .lit = takes_light(frame),
                                .throws = frame->inherited.throws};
    frame->forced_image = NULL;
    const dio_shader *shader = shaded ? optional_value(frame, entity, frame->shader) : NULL;
    if (shader)
        apply_shader(frame, entity, shader, quads);
}

static inline void draw_entity(walk *self, dio_entity entity, bool shaded) {
    for (uint32_t i = 0; i < self->used_count; i++) {
        const void *value = dio_get(self->frame->world, entity, self->used[i].component);
        if (value) {
            const destination *into = self->frame->inherited.into;
            set_style(self, entity, self->used[i].draw == draw_model ? &into->solids->standing : into->quads, shaded);
            self->used[i].draw(self->frame, entity, value);
            self->left--;
        }
    }
}

// The group's tint and shader are for its picture as a whole.
static void begin_group(gathering *frame, dio_entity entity) {
    const destination *outer = frame->inherited.into;
    frame->inherited.into = outer->flat ? outer->flat : outer;
    const destination *inner = open_group(frame, entity, frame->inherited.into);
    push(frame, (visit){.entity = entity, .kind = END_OF_GROUP, .inherited = frame->inherited, .inner = inner});
    frame->inherited.into = twin_for(frame, inner, frame->inherited.scene_layer);
    frame->inherited.tint = (dio_color){1, 1, 1, 1};
}

// Goes along the siblings until one has more to it than itself.
static void pay_visit(walk *self, visit paid) {
    gathering *frame = self->frame;
    for (dio_entity entity = paid.entity; entity && self->left; entity = paid.entity) {
        paid.entity = paid.kind == WITH_SIBLINGS ? dio_next_sibling(frame->world, entity) : 0;
        frame->inherited = paid.inherited;
        if (!inherit(frame, entity, &frame->inherited))
            continue;
        dio_entity child = paid.kind == ALONE ? 0 : dio_first_child(frame->world, entity);
        bool is_group = optional_value(frame, entity, frame->group);
        if ((child || is_group) && paid.entity)
            push(frame, paid);
        if (is_group)
            begin_group(frame, entity);
        draw_entity(self, entity, !is_group);
        if (child)
            push_children(frame, entity, child);
        if (child || is_group)
            return;
    }
}

void find_components(gathering *frame) {
    const dio_world *world = frame->world;
    frame->visible = component_if_used(world, "std.visible");
    frame->tint = component_if_used(world, "std.tint");
    frame->parallax = component_if_used(world, "std.parallax");
    frame->y_sort = component_if_used(world, "std.y-sort");
    frame->group = component_if_used(world, "std.render-group");
    frame->shader = component_if_used(world, "std.shader");
    frame->canvas = component_if_used(world, "std.canvas");
    frame->drawing = component_if_used(world, "std.drawing");
    frame->lit = component_if_used(world, "std.lit");
    frame->thrower = component_if_used(world, "std.dynamic-shadow");
    frame->caster = component_if_used(world, "std.shadow-caster");
    frame->billboard = component_if_used(world, "std.billboard");
    frame->look_at = component_if_used(world, "std.look-at");
    frame->has_models = component_if_used(world, "std.model");
}

static walk begin_walk(gathering *frame) {
    const dio_world *world = frame->world;
    walk self = {frame, .nearest = is_nearest(&frame->view.camera)};
    for (size_t i = 0; i < DIO_COUNT(drawers); i++) {
        const dio_component *component = self.used[self.used_count].component =
            component_if_used(world, drawers[i].component);
        self.used[self.used_count].draw = drawers[i].draw;
        self.used_count += component != NULL;
        self.left += dio_count(world, component);
    }
    return self;
}

void gather_world(gathering *frame, const destination *into) {
    walk self = begin_walk(frame);
    heritage nothing = {.into = twin_for(frame, into, 0), .tint = {1, 1, 1, 1}};
    push(frame, (visit){.entity = dio_first_child(frame->world, 0), .kind = WITH_SIBLINGS, .inherited = nothing});
    while (frame->kit->visits.count) {
        visit next = frame->kit->visits.items[--frame->kit->visits.count];
        if (next.kind != END_OF_GROUP) {
            pay_visit(&self, next);
            continue;
        }
        frame->inherited = next.inherited;
        set_style(&self, next.entity, next.inherited.into->quads, true);
        close_group(frame, next.entity, next.inner);
    }
    frame->inherited = nothing;
    frame->forced_image = NULL;
    frame->inherited.into = into;
    into->quads->style = (quad_style){.scene_layer = INT32_MAX};
    if (dio_game_config(frame->game)->debug)
        draw_bodies(frame);
    close_depth(frame, into, 0);
}
