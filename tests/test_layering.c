// Random stacks of layers, against a resolver that follows the manual word for word and shares nothing.
// DIORAMA_ROUNDS asks for a longer run.
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 25, FILES = 6, NODES = 8, MOST_STEPS = 4, MOST_ITEMS = 64, MOST_CHILDREN = 64, MOST_LAYERS = 32 };

// One key. The first three act on `health`, the next three on `bag`, and the last three on a child.
typedef enum step_kind {
    SET_HEALTH,
    PATCH_HEALTH,
    DROP_HEALTH,
    SET_ITEM,
    ADD_ITEM,
    DROP_ITEM,
    ADD_CHILD,
    PATCH_CHILD,
    DROP_CHILD,
} step_kind;

typedef struct key {
    step_kind kind;
    int field, number; // a number of 0 takes the field back to its default; for an item or a child it is the name
    const struct keys *inner;
} key;

typedef struct keys {
    int imports[3], import_count;
    key steps[MOST_STEPS];
    int step_count;
} keys;

// The layers of an entity, outermost last.
typedef struct stack {
    const keys *layers[MOST_LAYERS];
    int count;
} stack;

typedef struct model {
    bool has_health, has_bag;
    int health[2], items[MOST_ITEMS], item_count;
    int names[MOST_CHILDREN], child_count;
    stack *children[MOST_CHILDREN];
    bool applied[FILES];
} model;

typedef struct trial {
    fixture *test;
    uint64_t seed;
    keys files[FILES];
    bool faulty; // a `+` or a `-` had nothing to act on
    int compared;
} trial;

static int pick(trial *game, int bound) {
    return (int)random_below(&game->seed, (uint32_t)bound);
}

static int index_of(const int *numbers, int count, int wanted) {
    for (int i = 0; i < count; i++)
        if (numbers[i] == wanted)
            return i;
    return -1;
}

static void edit_children(trial *game, model *entity, key step) {
    int at = index_of(entity->names, entity->child_count, step.number);
    if (step.kind == ADD_CHILD) {
        at = entity->child_count++;
        assert_true(at < MOST_CHILDREN);
        entity->names[at] = step.number;
        entity->children[at] = dio_arena_allocate(&game->test->arena, sizeof(stack));
    }
    if (at < 0) {
        game->faulty = true;
    } else if (step.kind != DROP_CHILD) {
        entity->children[at]->layers[entity->children[at]->count++] = step.inner;
    } else {
        size_t after = (size_t)(--entity->child_count - at);
        memmove(entity->names + at, entity->names + at + 1, after * sizeof *entity->names);
        memmove(entity->children + at, entity->children + at + 1, after * sizeof *entity->children);
    }
}

static void edit_health(trial *game, model *entity, key step, bool again) {
    game->faulty |= step.kind == DROP_HEALTH && !entity->has_health && !again;
    if (step.kind == SET_HEALTH || !entity->has_health)
        entity->health[0] = entity->health[1] = 10;
    entity->health[step.field] = step.number ? step.number : 10;
    entity->has_health = step.kind != DROP_HEALTH;
}

static void edit_bag(trial *game, model *entity, key step, bool again) {
    entity->has_bag = true;
    if (step.kind == SET_ITEM)
        entity->item_count = 0;
    int at = index_of(entity->items, entity->item_count, step.number);
    if (step.kind != DROP_ITEM && !(again && at >= 0))
        entity->items[entity->item_count++] = step.number;
    else if (step.kind == DROP_ITEM && at >= 0)
        memmove(entity->items + at, entity->items + at + 1, (size_t)(--entity->item_count - at) * sizeof(int));
    else
        game->faulty |= !again;
}

static void apply_keys(trial *game, model *entity, const keys *layer, bool again) {
    for (const key *step = layer->steps; step < layer->steps + layer->step_count; step++)
        if (step->kind <= DROP_HEALTH)
            edit_health(game, entity, *step, again);
        else if (step->kind <= DROP_ITEM)
            edit_bag(game, entity, *step, again);
        else if (!again)
            edit_children(game, entity, *step);
}

// A file that something outside this list has applied is passed over. One that the list itself has reached, and then
// names, has its components applied again. In a node's list, all that the entity has so far counts as reached.
static void apply_layer(trial *game, model *entity, const keys *layer, bool is_node) {
    bool before[FILES];
    memcpy(before, entity->applied, sizeof before);
    for (int i = 0; i < layer->import_count; i++) {
        int file = layer->imports[i];
        if (!entity->applied[file])
            apply_layer(game, entity, &game->files[file], false);
        else if (is_node || !before[file])
            apply_keys(game, entity, &game->files[file], true);
        entity->applied[file] = true;
    }
    apply_keys(game, entity, layer, false);
}

static void compare(trial *game, const model *entity, const char *id) {
    fixture *test = game->test;
    assert_int_equal(has(test, id, "health"), entity->has_health);
    assert_int_equal(has(test, id, "bag"), entity->has_bag);
    if (entity->has_health)
        assert_property(test, id, "health",
                        dio_arena_format(&test->arena, "{hp: %d, max: %d}", entity->health[0], entity->health[1]));
    const char *items = "";
    for (int i = 0; i < entity->item_count; i++)
        items = dio_arena_format(&test->arena, "%si%d, ", items, entity->items[i]);
    if (entity->has_bag)
        assert_property(test, id, "bag.items", dio_arena_format(&test->arena, "[%s]", items));
    game->compared++;
}

// With an id, the result is compared with the running game.
static void resolve(trial *game, const stack *layers, const char *id) {
    model entity = {0};
    for (int i = 0; i < layers->count; i++)
        apply_layer(game, &entity, layers->layers[i], true);
    dio_arena *arena = &game->test->arena;
    const char *children = "";
    for (int i = 0; i < entity.child_count; i++) {
        int ordinal = 1;
        for (int j = 0; j < i; j++)
            ordinal += entity.names[j] == entity.names[i];
        const char *child = id ? dio_arena_format(arena, "%s/c%d%s", id, entity.names[i],
                                                  ordinal > 1 ? dio_arena_format(arena, "#%d", ordinal) : "")
                               : NULL;
        resolve(game, entity.children[i], child);
        children = id ? dio_arena_format(arena, "%s%s, ", children, child) : "";
    }
    if (!id)
        return;
    compare(game, &entity, id);
    assert_property(game->test, id, "children", dio_arena_format(arena, "[%s]", children));
}

static bool is_faulty(trial *game, const keys *layer) {
    game->faulty = false;
    resolve(game, &(stack){{layer}, 1}, NULL);
    return game->faulty;
}

static void invent(trial *game, keys *layer, int limit, int depth, bool sound);

// Subject 0 is `health` and 1 is `bag`. Each of the others is a pair of names for a child.
static key invent_step(trial *game, int subject, int limit, int depth) {
    key step = {.kind = (step_kind)(3 * (subject < 2 ? subject : 2) + pick(game, 3)), .field = pick(game, 2)};
    step.number = subject == 0 ? pick(game, 9) : subject == 1 ? pick(game, 3) : 2 * subject + pick(game, 2);
    if (step.kind == ADD_CHILD || step.kind == PATCH_CHILD) {
        keys *inner = dio_arena_allocate(&game->test->arena, sizeof *inner);
        invent(game, inner, limit, depth + 1, step.kind == ADD_CHILD);
        step.inner = inner;
    }
    return step;
}

// It imports only files before `limit`. If it is to be `sound`, whatever would make it faulty is taken back.
static void invent(trial *game, keys *layer, int limit, int depth, bool sound) {
    *layer = (keys){0};
    for (int tries = limit ? pick(game, depth ? 2 : 4) : 0; tries; tries--) {
        layer->imports[layer->import_count++] = pick(game, depth ? (limit + 2) / 3 : limit);
        layer->import_count -= sound && is_faulty(game, layer);
    }
    for (int subject = 0; subject < MOST_STEPS - depth; subject++) {
        if (!pick(game, 4))
            continue;
        layer->steps[layer->step_count++] = invent_step(game, subject, limit, depth);
        layer->step_count -= sound && is_faulty(game, layer);
    }
}

static void write_component(key step, dio_text *out) {
    const char *field = step.field ? "max" : "hp", *sign = step.kind == PATCH_HEALTH ? "+" : "";
    if (step.kind == DROP_HEALTH)
        dio_text_add(out, "-health: , ");
    else if (step.kind < DROP_HEALTH && step.number)
        dio_text_format(out, "%shealth: {%s: %d}, ", sign, field, step.number);
    else if (step.kind < DROP_HEALTH)
        dio_text_format(out, "%shealth: {-%s: }, ", sign, field);
    else if (step.kind == SET_ITEM)
        dio_text_format(out, "%sbag: {items: [i%d]}, ", step.field ? "+" : "", step.number);
    else if (step.kind <= DROP_ITEM)
        dio_text_format(out, "+bag: {%citems: [i%d]}, ", step.kind == ADD_ITEM ? '+' : '-', step.number);
}

static void write_keys(trial *game, const keys *layer, dio_text *out) {
    bool wrapped = pick(game, 2);
    dio_text_add(out, wrapped ? "{components: {" : "{");
    for (int i = 0; i < layer->step_count; i++)
        write_component(layer->steps[i], out);
    dio_text_add(out, wrapped ? "}, children: {" : "children: {");
    for (const key *step = layer->steps; step < layer->steps + layer->step_count; step++) {
        if (step->kind < ADD_CHILD)
            continue;
        dio_text_format(out, "%sc%d: ", step->kind == ADD_CHILD ? "" : step->inner ? "+" : "-", step->number);
        if (step->inner)
            write_keys(game, step->inner, out);
        dio_text_add(out, ", ");
    }
    dio_text_add(out, "}, import: [");
    for (int i = 0; i < layer->import_count; i++)
        dio_text_format(out, "f%d, ", layer->imports[i]);
    dio_text_add(out, "]}");
}

static void put_file(trial *game, int file) {
    dio_text text = {0};
    invent(game, &game->files[file], file, 0, true);
    write_keys(game, &game->files[file], &text);
    put(game->test, dio_arena_format(&game->test->arena, "f%d.yml", file), text.bytes);
    dio_text_free(&text);
}

static void put_scene(trial *game, const keys *nodes, int count) {
    dio_text text = {0};
    dio_text_add(&text, "scene:");
    for (int i = 0; i < count; i++) {
        dio_text_format(&text, "\n  n%d: ", i);
        write_keys(game, &nodes[i], &text);
    }
    put(game->test, "main.yml", text.bytes);
    dio_text_free(&text);
}

static void try_round(trial *game) {
    fixture *test = game->test;
    keys nodes[NODES];
    for (int i = 0; i < FILES; i++)
        put_file(game, i);
    for (int i = 0; i < NODES; i++)
        invent(game, &nodes[i], FILES, 0, true);
    put_scene(game, nodes, NODES);
    start(test);
    for (int i = 0; i < NODES; i++)
        resolve(game, &(stack){{&nodes[i]}, 1}, dio_arena_format(&test->arena, "main/n%d", i));
    for (int i = 0; i < FILES; i++) {
        const char *spawned = try_spawn(test, dio_arena_format(&test->arena, "f%d", i), NULL);
        assert_non_null(spawned);
        resolve(game, &(stack){{&game->files[i]}, 1}, spawned);
    }
    do
        invent(game, nodes, FILES, 0, false);
    while (!is_faulty(game, nodes));
    put_scene(game, nodes, 1);
    assert_false(check(test));
    assert_fault(test, DIO_NO_TARGET, "");
}

static void random_layers_resolve_as_the_manual_says(void **state) {
    const char *rounds = getenv("DIORAMA_ROUNDS");
    trial game = {.test = *state};
    for (long round = 0; round < (rounds ? strtol(rounds, NULL, 10) : ROUNDS); round++) {
        game.seed = (uint64_t)round;
        dio_arena mark = game.test->arena;
        try_round(&game);
        dio_arena_rewind(&game.test->arena, mark);
    }
    // Most of the entities are children, so the layers had something to act on.
    assert_true(game.compared > 2 * ROUNDS * (NODES + FILES));
}

int main(void) {
    const struct CMUnitTest tests[] = {GAME_TEST(random_layers_resolve_as_the_manual_says)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
