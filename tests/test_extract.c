// Extracting a blueprint from live entities.
#include "fixture.h"

#include <diorama/layers.h>
#include <diorama/saves.h>
#include <diorama/spawn.h>

#include <stdlib.h>
#include <string.h>

static bool extract(fixture *test, const char *id, const char *file) {
    dio_diagnostics_free(&test->diagnostics);
    return dio_extract(test->game, entity(test, id), path_of(test, file), &test->diagnostics);
}

static const char *respawn(fixture *test, const char *id, const char *file) {
    const char *copy = extract(test, id, file) && dio_reload(test->game, &test->diagnostics)
                           ? try_spawn(test, dio_arena_format(&test->arena, "/%s", file), NULL)
                           : NULL;
    dio_text faults = {0};
    dio_diagnostics_print(&test->diagnostics, DIO_ERROR, &faults);
    if (!copy)
        fail_msg("%s", dio_text_string(&faults));
    return copy;
}

static void the_file_is_what_a_person_would_write(void **state) {
    fixture *test = *state;
    put(test, "boats/flag.png", "");
    put(test, "boats/splash.yml", "note: wet");
    put(test, "boats/raft.yml",
        "sprite: {image: flag.png}\n"
        "health: {max: $(size)}\n"
        "threads: [wait: 1, spawn: splash]\n"
        "triggers: {storm: sunk}\n"
        "states: {sunk: {+health: {hp: 0}, remove: sprite, exit: [send: raised]}}\n"
        "children: {mast: {}, sail: {chase: 'entity(../mast)'}}");
    put(test, "main.yml", "scene: {raft: {type: template, source: boats/raft, instances: {a: {size: 20}}}, pier: {}}");
    start(test);
    step(test, 30);
    assert_true(try_set(test, "main/a/mast", "chase", "{target: main/pier}"));
    assert_true(try_set(test, "main/a", "position", "[1, 2]"));
    const char *copy = respawn(test, "main/a", "copy.yml");
    assert_string_equal(contents(test, "copy.yml"), "components:\n"
                                                    "  transform: {position: [1, 2]}\n"
                                                    "  sprite: {image: /boats/flag.png}\n"
                                                    "  health: {max: 20}\n"
                                                    "threads: [{wait: 1}, {spawn: /boats/splash.yml}]\n"
                                                    "triggers: {storm: sunk}\n"
                                                    "states:\n"
                                                    "  sunk:\n"
                                                    "    add: {-sprite: , +health: {hp: 0}}\n"
                                                    "    exit: [{send: raised}]\n"
                                                    "children:\n"
                                                    "  mast:\n"
                                                    "    components: {chase: {target: entity(main/pier)}}\n"
                                                    "  sail:\n"
                                                    "    components: {chase: {target: entity(../mast)}}\n");
    assert_property(test, dio_arena_format(&test->arena, "%s/sail", copy), "chase.target",
                    dio_arena_format(&test->arena, "%s/mast", copy));
    dio_destroy(test->world, entity(test, "main/a"));
    step(test, 58);
    assert_false(exists(test, "splash@2"));
    step(test, 3);
    assert_property(test, "splash@2", "note.text", "wet");
}

static void what_no_file_can_hold_is_reported(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {a: {health: {}, children: {b: {}, c: {}}}}");
    start(test);
    assert_false(extract(test, "game", "copy.yml"));
    assert_false(extract(test, "main/a", "copy.png"));
    assert_fault(test, DIO_BAD_PATH, "copy.png");
    assert_true(try_set(test, "main/a/c", "parent", "main/a/b"));
    assert_true(extract(test, "main/a", "copy.yml"));
    assert_fault(test, DIO_MISFIT, "'main/a/c' is not owned by its parent");
    const char *before = contents(test, "copy.yml");
    assert_true(
        dio_set_property(test->game, entity(test, "main/a"), "health.max", yaml(test, "0"), false, &test->diagnostics));
    assert_false(extract(test, "main/a", "copy.yml"));
    assert_fault(test, DIO_OUT_OF_RANGE, "'main/a' has: health.max");
    assert_string_equal(contents(test, "copy.yml"), before);

    put(test, "main.yml", "scene: {a: {chase: 'entity(../b)'}, c: {chase: 'entity(../../x)'}}");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_ENTITY, "entity(../b) names nothing");
    assert_fault(test, DIO_UNKNOWN_ENTITY, "leads out of the blueprint");
}

typedef DIO_ARRAY(dio_entity) entities;

static void list_children(fixture *test, dio_entity parent, bool of_state, entities *all);

// A state's children come last in a spawn, wherever play has left them in the original.
static void list_tree(fixture *test, dio_entity root, entities *all) {
    DIO_PUSH(all, root);
    list_children(test, root, false, all);
    list_children(test, root, true, all);
}

static void list_children(fixture *test, dio_entity parent, bool of_state, entities *all) {
    for (dio_entity child = dio_first_child(test->world, parent); child; child = dio_next_sibling(test->world, child))
        if (dio_starts_with(dio_entity_node_name(test->game, child), "mark") == of_state)
            list_tree(test, child, all);
}

typedef struct tree_pair {
    entities clone, spawned;
} tree_pair;

static dio_entity counterpart(void *context, dio_entity of_clone) {
    const tree_pair *trees = context;
    for (uint32_t i = 0; i < trees->clone.count; i++)
        if (trees->clone.items[i] == of_clone)
            return trees->spawned.items[i];
    return of_clone;
}

static void assert_same_entity(fixture *test, tree_pair *trees, uint32_t index, const char *file) {
    dio_entity one = trees->clone.items[index], other = trees->spawned.items[index];
    const char *state = dio_state(test->game, one), *other_state = dio_state(test->game, other);
    assert_string_equal(state ? state : "", other_state ? other_state : "");
    assert_true(dio_parent(test->world, other) == counterpart(trees, dio_parent(test->world, one)));
    const dio_component *at;
    for (uint32_t i = 0; (at = dio_schema_component_at(dio_game_schema(test->game), i)); i++) {
        const void *wanted = dio_get(test->world, one, at), *found = dio_get(test->world, other, at);
        dio_any mapped = {0};
        if (wanted)
            dio_value_map_entities(at->value.type, dio_any_set(&mapped, at->value.type, wanted), counterpart, trees);
        if (!wanted != !found || (wanted && !dio_value_equal(at->value.type, dio_any_value(mapped), found)))
            fail_msg("%s of %s differs, from %s:\n%s", at->name, dio_entity_id(test->game, other, &test->arena), file,
                     contents(test, file));
        dio_value_release(dio_schema_type(dio_game_schema(test->game), "any"), &mapped);
    }
}

static void assert_same_trees(fixture *test, dio_entity clone, dio_entity spawned, const char *file) {
    tree_pair trees = {0};
    list_tree(test, clone, &trees.clone);
    list_tree(test, spawned, &trees.spawned);
    assert_int_equal(trees.clone.count, trees.spawned.count);
    for (uint32_t i = 0; i < trees.clone.count; i++)
        assert_same_entity(test, &trees, i, file);
    free(trees.clone.items);
    free(trees.spawned.items);
}

static void write_random_game(fixture *test) {
    put(test, "parts/hooks.lua", "function poke() end");
    put(test, "parts/dot.png", "");
    put(test, "spark.yml", "{position: [1, 0], children: {tail: {chase: parent}}}");
    put(test, "hat.yml", "{+health: {max: 30}, +bag: {+items: [hat]}, threads: [wait: 9], children: {brim: {}}}");
    put(test, "parts/thing.yml",
        "health: {hp: 3}\nbag: {items: [rope, key]}\nvars: {deep: {a: 1, b: [1, 2.5]}}\nsprite: {image: dot.png}\n"
        "behavior: {source: hooks.lua, on: {poke: poke}}\nthreads: {idle: [{repeat: forever, do: [wait: 1]}]}\n"
        "triggers: [{on: hit, if: 'event.n > 1', do: [set: {note: '$$(ouch)'}]}]\n"
        "states:\n"
        "  calm: {+health: {hp: 9}, +bag: {+items: [tea], -items: [rope]}, triggers: {hit: wild}, threads: [wait: 2]}\n"
        "  wild: {remove: health, chase: self, +vars: {+deep: {a: 2, +b: [x]}}, persist: {tally: {n: 4}},\n"
        "         children: {mark: {chase: parent, children: {ray: {}}}}}\n"
        "  gone: {-bag: , position: [3, 4], +vars: {-deep: , cold: yes}}");
    put(test, "main.yml",
        "scene: {far: {}, a: {import: parts/thing, children: {b: {import: parts/thing, default-state: calm,\n"
        "  children: {c: {}}}, d: {import: parts/thing}}}}");
}

static void play_once(fixture *test, uint64_t *seed) {
    static const char *const states[] = {"calm", "wild", "gone", NULL};
    static const char *const writes[][2] = {
        {"health.hp", "7"},
        {"bag.items", "[key, '$(x)', 'null', '', '012']"},
        {"note", "'$$(a: b) $('"},
        {"vars.odd", "{+a: 1, -b: [1.0, '2', no], '--': {+c: ~}, '$(k)': 0.1, '-1': x}"},
        {"vars.mark", "{$entity: self}"},
        {"vars.deep.a", "1e300"},
        {"scale", "[2, 0.1]"},
        {"static-body", "{shape: {circle: 0.3}}"}};
    entities all = {0}, nameable = {0};
    list_tree(test, entity(test, "main/a"), &all);
    DIO_PUSH(&nameable, entity(test, "main/far"));
    for (uint32_t i = 0; i < all.count; i++)
        if (!strstr(dio_entity_id(test->game, all.items[i], &test->arena), "mark"))
            DIO_PUSH(&nameable, all.items[i]);
    dio_entity chosen = all.items[random_below(seed, all.count)];
    dio_node target = dio_make_entity(&test->arena, nameable.items[random_below(seed, nameable.count)]);
    bool is_brought = strstr(dio_entity_id(test->game, chosen, &test->arena), "mark");
    uint32_t action = random_below(seed, 9), which = random_below(seed, DIO_COUNT(writes));
    if (action < 2)
        dio_set_state(test->game, chosen, states[which % DIO_COUNT(states)], &test->diagnostics);
    else if (action < 4)
        dio_set_property(test->game, chosen, action == 2 ? "chase" : "vars.friend", &target, true, &test->diagnostics);
    else if (action == 4 && !is_brought)
        dio_spawn(dio_find_factory(test->game, "spark", NULL, &test->diagnostics), chosen);
    else if (action == 5 && !is_brought && !dio_is_attached(test->game, chosen, "hat", NULL))
        dio_attach(test->game, chosen, "hat", NULL, NULL, &test->diagnostics);
    else
        dio_set_property(test->game, chosen, writes[which][0], yaml(test, writes[which][1]), true, &test->diagnostics);
    free(all.items);
    free(nameable.items);
}

static void spawning_an_extract_equals_cloning(void **state) {
    static const char *const extensions[] = {"yml", "json", "msgpack"};
    fixture *test = *state;
    const char *wanted = getenv("DIORAMA_ROUNDS");
    write_random_game(test);
    for (uint64_t round = 0; round < (wanted ? strtoull(wanted, NULL, 10) : 30); round++) {
        uint64_t seed = round;
        const char *file = dio_arena_format(&test->arena, "out/copy.%s", extensions[round % DIO_COUNT(extensions)]);
        start(test);
        for (int i = 0; i < 25; i++)
            play_once(test, &seed);
        dio_entity spawned = entity(test, respawn(test, "main/a", file));
        dio_entity clone = dio_clone(test->game, entity(test, "main/a"), &test->diagnostics);
        assert_same_trees(test, clone, spawned, file);
        // What the state had set aside is there too, and the other states do what they did.
        const char *was = dio_state(test->game, clone), *next = was && strcmp(was, "gone") == 0 ? NULL : "gone";
        assert_true(dio_set_state(test->game, clone, next, &test->diagnostics));
        assert_true(dio_set_state(test->game, spawned, next, &test->diagnostics));
        assert_same_trees(test, clone, spawned, file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_file_is_what_a_person_would_write),
        GAME_TEST(what_no_file_can_hold_is_reported),
        GAME_TEST(spawning_an_extract_equals_cloning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
