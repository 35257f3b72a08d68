// Loading and unloading scenes. An authored entity's handle stays reserved while its scene is away, so whatever
// refers to it reads null for that time, and finds it again afterwards.
#include "../world/hierarchy.h"
#include "../world/slots.h"
#include "game.h"

#include <diorama/scenes.h>

#include <stdlib.h>

static dio_entity entity_of(const dio_game *game, const scene *listed) {
    dio_entity entity = listed && listed->current ? listed->current->authored[0] : 0;
    return dio_alive(game->world, entity) ? entity : 0;
}

scene *scene_at(const dio_game *game, dio_entity entity) {
    for (uint32_t i = 0; entity && i < game->scenes.count; i++)
        if (entity_of(game, &game->scenes.items[i]) == entity)
            return &game->scenes.items[i];
    return NULL;
}

dio_entity dio_current_scene(const dio_game *game) {
    return game->library.default_owner;
}

dio_entity dio_scene_of(const dio_game *game, dio_entity entity) {
    while (entity && !scene_at(game, entity))
        entity = dio_parent(game->world, entity);
    return entity;
}

const dio_node *dio_scene_attributes(const dio_game *game, dio_entity scene_entity) {
    const scene *listed = scene_at(game, scene_entity);
    return listed ? listed->current->arguments->arguments : NULL;
}

bool dio_check_scene(const dio_game *game, const char *name, dio_place place, dio_diagnostics *diagnostics) {
    return find_scene(game, name, place, diagnostics);
}

void adopt_globals(dio_game *game) {
    for (dio_change change; dio_observer_next(game->new_globals, &change);)
        if (dio_get(game->world, change.entity, game->library.global) && !scene_at(game, change.entity))
            dio_set_owner(game->world, change.entity, game->library.root);
}

static void remember(dio_game *game, scene *listed, dio_entity entity) {
    remembered kept = {entity, dio_parent(game->world, entity), dio_owner(game->world, entity), {0}, false};
    capture_row(game->world, entity, &listed->memory_arena, &kept.image);
    DIO_PUSH(&listed->memory, kept);
}

typedef struct leaving {
    dio_game *game;
    scene *listed;
} leaving;

// Called for each entity that goes with the scene, parents first.
static bool keeps_handle(void *data, dio_entity entity) {
    const leaving *left = data;
    if (left->listed->remember)
        remember(left->game, left->listed, entity);
    else
        forget_layers(&left->game->layers, entity);
    return left->listed->remember || origin_of(&left->game->library, entity).from == left->listed->current;
}

static bool is_global(const dio_game *game, const factory *from, uint32_t node) {
    dio_entity entity = from->authored[node];
    return dio_alive(game->world, entity) ? dio_get(game->world, entity, game->library.global)
                                          : row_image_find(from->nodes[node].image, game->library.global);
}

static void unload(dio_game *game, scene *listed) {
    factory *from = listed->current;
    leaving left = {game, listed};
    adopt_globals(game);
    put_away(game->world, from->authored[0], keeps_handle, &left);
    for (uint32_t node = 1; node < from->count; node++) {
        dio_entity entity = from->authored[node];
        bool stays_behind = dio_alive(game->world, entity) && !is_global(game, from, node) &&
                            dio_owner(game->world, entity) == from->authored[from->nodes[node].parent] &&
                            is_global(game, from, from->nodes[node].parent);
        // A global entity's authored children belong to the scene, though it owns them.
        if (stays_behind)
            put_away(game->world, entity, keeps_handle, &left);
        // What was destroyed in play comes back as a new entity when the scene starts afresh.
        if (!listed->remember && entity && !is_current(game->world, entity) && !is_global(game, from, node))
            from->authored[node] = 0;
    }
    if (!listed->remember)
        drop_events_for(game, from);
    listed->left_at = game->tick;
    drop_absent_listeners(game);
}

void forget_scene(scene *listed) {
    for (uint32_t i = 0; i < listed->memory.count; i++)
        row_image_release(&listed->memory.items[i].image);
    free(listed->memory.items);
    listed->memory.items = NULL;
    listed->memory.count = listed->memory.capacity = 0;
    dio_arena_free(&listed->memory_arena);
}

// An entity whose parent is gone or elsewhere goes under its owner, and one whose owner is gone is gone too.
static void restore(dio_game *game, scene *listed) {
    dio_world *world = game->world;
    for (const remembered *kept = listed->memory.items; kept < listed->memory.items + listed->memory.count; kept++) {
        if (!dio_alive(world, kept->owner)) {
            abandon_entity(world, kept->entity);
            continue;
        }
        bool parent_fits = dio_is_ancestor(world, kept->owner, kept->parent);
        place_row(world, &kept->image, parent_fits ? kept->parent : kept->owner,
                  slot_origin(world, slot_of(kept->entity)), kept->entity);
        dio_set_owner(world, kept->entity, kept->owner);
        resume_in_modules(game, kept->entity, (int64_t)(game->tick - listed->left_at));
        if (kept->is_unstarted && can_listen(game, NULL, kept->entity))
            queue_start(game, kept->entity);
    }
    forget_scene(listed);
}

// Entities that both factories have keep their handles, so references and global entities carry over.
static void carry_over(dio_world *world, factory *old, uint32_t old_node, factory *fresh, uint32_t node) {
    dio_entity entity = fresh->authored[node] = old->authored[old_node];
    if (entity && is_current(world, entity))
        set_origin(world, slot_of(entity), fresh->first_node + node);
    const recipe *made = recipe_at(fresh, node);
    for (const recipe_child *child = made->children; child && child < made->children + made->child_count; child++) {
        uint32_t counterpart = numbered_child(old, old_node, child->name, child->ordinal);
        if (counterpart)
            carry_over(world, old, counterpart, fresh, node + child->offset);
    }
}

void switch_scene_factory(dio_game *game, scene *listed, factory *from) {
    if (from == listed->current)
        return;
    memset(from->authored, 0, from->count * sizeof *from->authored);
    carry_over(game->world, listed->current, 0, from, 0);
    from->successor = NULL;
    listed->current->successor = from;
    listed->current = from;
    dio_dictionary_insert(&game->library.scenes, listed->name, strlen(listed->name))->value.pointer = from;
}

static bool load(dio_game *game, scene *listed, factory *from, dio_diagnostics *diagnostics) {
    if (listed->memory.count) {
        restore(game, listed);
        return true;
    }
    switch_scene_factory(game, listed, from);
    // An entity that was left in a remembered scene is found there, so its own scene does not make it again.
    dio_table elsewhere = {0};
    for (const scene *other = game->scenes.items; other < game->scenes.items + game->scenes.count; other++)
        for (uint32_t i = 0; i < other->memory.count; i++)
            dio_table_insert(&elsewhere, other->memory.items[i].entity);
    bool made = make_scene(from, game->library.root, &elsewhere, diagnostics);
    dio_table_free(&elsewhere);
    return made;
}

// `leaving_count` entities are about to go.
static bool scene_fits(const dio_game *game, const scene *listed, const factory *from, uint32_t leaving_count,
                       dio_diagnostics *diagnostics) {
    uint32_t needed = listed->memory.count ? listed->memory.count : from->count;
    if (needed <= DIO_MAX_ENTITIES - (dio_world_entity_count(game->world) - leaving_count))
        return true;
    dio_report(diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE,
               "loading '%s' would make more entities than the limit of 16 million", listed->name);
    return false;
}

void make_scene_current(dio_game *game, scene *listed) {
    game->current = listed;
    game->library.default_scene = listed->context;
    game->library.default_owner = authored_entity(listed->current, 0);
}

// The global entities, and whatever else the root owns, that were in a scene that has gone.
static void move_in(dio_game *game, dio_entity last_resident, dio_entity into) {
    dio_world *world = game->world;
    dio_entity first =
        last_resident ? dio_next_sibling(world, last_resident) : dio_first_child(world, game->library.root);
    for (dio_entity entity = first, next; entity; entity = next) {
        next = dio_next_sibling(world, entity);
        if (!scene_at(game, entity))
            dio_set_parent(world, entity, into);
    }
}

// The last child of the root that is going to stay there.
static dio_entity last_resident(const dio_game *game) {
    dio_entity last = 0;
    for (dio_entity child = dio_first_child(game->world, game->library.root); child;
         child = dio_next_sibling(game->world, child)) {
        const scene *listed = scene_at(game, child);
        last = !listed || listed->always ? child : last;
    }
    return last;
}

static uint32_t count_leaving(const dio_game *game) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < game->scenes.count; i++) {
        dio_entity root = game->scenes.items[i].always ? 0 : entity_of(game, &game->scenes.items[i]);
        for (dio_entity entity = root; entity; entity = dio_next_in_tree(game->world, root, entity))
            count++;
    }
    return count;
}

static factory *factory_for(dio_game *game, scene *listed, const dio_node *parameters, dio_diagnostics *diagnostics) {
    if (!parameters || parameters->kind != DIO_NODE_MAP)
        return scene_factory(game, listed, parameters, diagnostics);
    dio_arena scratch = {0};
    dio_node given = settled_arguments(listed->plain, parameters, &scratch, diagnostics);
    factory *from = scene_factory(game, listed, &given, diagnostics);
    dio_arena_free(&scratch);
    return from;
}

bool dio_change_scene(dio_game *game, const char *name, const dio_node *parameters, dio_diagnostics *diagnostics) {
    scene *listed = find_scene(game, name, DIO_NOWHERE, diagnostics);
    factory *from = listed ? factory_for(game, listed, parameters, diagnostics) : NULL;
    if (!from || !scene_fits(game, listed, from, count_leaving(game), diagnostics))
        return false;
    dio_entity resident = last_resident(game);
    for (uint32_t i = game->scenes.count; i--;)
        if (!game->scenes.items[i].always && entity_of(game, &game->scenes.items[i]))
            unload(game, &game->scenes.items[i]);
    make_scene_current(game, listed);
    bool loaded = entity_of(game, listed) || load(game, listed, from, diagnostics);
    move_in(game, resident, entity_of(game, listed));
    return loaded;
}

bool dio_load_scene(dio_game *game, const char *name, const dio_node *parameters, dio_diagnostics *diagnostics) {
    scene *listed = find_scene(game, name, DIO_NOWHERE, diagnostics);
    if (entity_of(game, listed)) {
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "the scene '%s' is loaded already", listed->name);
        return false;
    }
    factory *from = listed ? factory_for(game, listed, parameters, diagnostics) : NULL;
    return from && scene_fits(game, listed, from, 0, diagnostics) && load(game, listed, from, diagnostics);
}

bool dio_unload_scene(dio_game *game, const char *name, dio_diagnostics *diagnostics) {
    scene *listed = find_scene(game, name, DIO_NOWHERE, diagnostics);
    if (!listed)
        return false;
    if (listed == game->current || !entity_of(game, listed)) {
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "the scene '%s' %s", listed->name,
                   listed == game->current ? "is the current one; change to another instead" : "is not loaded");
        return false;
    }
    dio_entity resident = 0;
    for (dio_entity child = dio_first_child(game->world, game->library.root); child;
         child = dio_next_sibling(game->world, child))
        resident = child == entity_of(game, listed) ? resident : child;
    unload(game, listed);
    move_in(game, resident, dio_current_scene(game));
    return true;
}

bool loads_at_start(const scene *listed, const scene *first) {
    return !first || listed == first || listed->always;
}

bool load_first_scenes(dio_game *game, const char *name, dio_diagnostics *diagnostics) {
    scene *first = name ? find_scene(game, name, DIO_NOWHERE, diagnostics) : game->start;
    if (name && !first)
        return false;
    if (game->scenes.count)
        make_scene_current(game, first ? first : game->scenes.items);
    else
        game->library.default_owner = authored_entity(game->root_factory, 0);
    bool loaded = make_scene(game->root_factory, 0, NULL, diagnostics);
    for (scene *listed = game->scenes.items; loaded && listed && listed < game->scenes.items + game->scenes.count;
         listed++)
        if (loads_at_start(listed, first))
            loaded = load(game, listed, listed->plain, diagnostics);
    return loaded;
}
