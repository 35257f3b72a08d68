// Seeded properties of saving and reloading, over random games, random play and random edits.
#include "fixture.h"

#include <diorama/layers.h>
#include <diorama/saves.h>
#include <diorama/scenes.h>
#include <diorama/spawn.h>

#include <stdlib.h>
#include <string.h>

#define PICK(seed, ...) pick(seed, (const char *const[]){__VA_ARGS__}, DIO_COUNT(((const char *const[]){__VA_ARGS__})))

static const char *pick(uint64_t *seed, const char *const *choices, size_t count) {
    return choices[random_below(seed, (uint32_t)count)];
}

// DIORAMA_ROUNDS gives the last seed, for a long run, and DIORAMA_SEED the first.
static uint64_t setting(const char *name, uint64_t usual) {
    const char *wanted = getenv(name);
    return wanted ? strtoull(wanted, NULL, 10) : usual;
}

// Each choice has a generator of its own, and an edition makes one in four of them anew: it is the same game, edited.
typedef struct author {
    fixture *test;
    uint64_t game, edition, choices;
    dio_text text;
} author;

static uint64_t *next_choice(author *work) {
    uint64_t *seed = dio_arena_allocate(&work->test->arena, sizeof *seed);
    *seed = work->game * 7919 + ++work->choices * 104729;
    uint64_t change = *seed + work->edition * 31;
    if (work->edition && !random_below(&change, 4))
        *seed = change;
    return seed;
}

#define SAY(work, ...) dio_text_add(&(work)->text, PICK(next_choice(work), __VA_ARGS__))

static void say_values(author *work) {
    SAY(work, "", "health: {hp: 3}, ", "+health: {max: 7}, ", "health: {hp: 4, max: 9}, ");
    SAY(work, "", "", "note: one, ", "note: two, ");
    SAY(work, "", "", "+bag: {+items: [rope]}, ", "bag: {items: [map, key]}, ");
    SAY(work, "", "position: [1, 2], ", "position: [0, 5], scale: [2, 2], ");
    SAY(work, "", "", "", "+vars: {a: 1, b: [x, {c: 2.5}]}, ", "+vars: {b: yes}, ", "mood: {kind: sad}, ",
        "mood: {}, ");
    SAY(work, "", "", "", "chase: {target: parent}, ", "chase: {target: self}, ",
        "chase: {target: 'entity(b/post)'}, ");
}

static void say_logic(author *work) {
    SAY(work, "", "", "threads: [{repeat: forever, do: [wait: 0.11, increase: {vars.n: 1}]}], ",
        "threads: {t: [wait: {event: ping}, set: {note: pinged}, wait: 0.2, send: pong]}, ",
        "threads: [set: {position: [0, 0]}, tween: {property: position.x, by: 3, time: 0.4, ease: out-back}], ");
    SAY(work, "", "", "", "triggers: [{on: pong, do: [wait: 0.1, increase: {vars.pongs: 1}, spawn: spark]}], ",
        "triggers: [{on: hit, do: [wait: 0.05, set: {vars.hit: '= event.at.y + math.random(9)'}]}], ");
}

static void say_layer(author *work) {
    say_values(work);
    say_logic(work);
    SAY(work, "", "", "children: {mark: {tally: {n: 1}}}, ", "children: {mark: {}, halo: {children: {ray: {}}}}, ");
}

static void say_entity(author *work) {
    say_values(work);
    say_logic(work);
    dio_text_add(&work->text, "states: {calm: {");
    say_layer(work);
    SAY(work, "", "persist: {tally: {n: 5}}, ", "exit: [wait: 0.1, increase: {vars.exits: 1}], ");
    dio_text_add(&work->text, "}, wild: {");
    say_layer(work);
    SAY(work, "", "remove: [note], ", "exit: [send: ping], ");
    dio_text_add(&work->text, "}}, ");
    SAY(work, "", "", "default-state: calm, ", "default-state: wild, ");
}

static void finish_file(author *work, const char *path) {
    dio_text_add(&work->text, "}");
    put(work->test, path, work->text.bytes);
    dio_text_truncate(&work->text, 0);
    dio_text_add(&work->text, "{");
}

static void write_scene(author *work, const char *path) {
    say_values(work);
    dio_text_add(&work->text, "scene: {post: {}, ");
    SAY(work, "", "cat: {import: beast}, ", "cat: {import: beast, +health: {hp: 1}}, ");
    SAY(work, "", "hero: {import: beast, global: }, ",
        "hero: {import: beast, global: , +children: {+tail: {global: }}}, ");
    SAY(work, "", "coin: {type: template, source: coin, instances: [worth: 1, worth: 2]}, ",
        "coin: {type: template, source: coin, instances: [worth: 3, worth: 2, worth: 1]}, ");
    dio_text_add(&work->text, "own: {");
    say_entity(work);
    SAY(work, "}, ", "}, last: {tally: {}}, ", "children: [spark, spark]}, ");
    dio_text_add(&work->text, "}");
    finish_file(work, path);
}

static void write_game(fixture *test, uint64_t game, uint64_t edition) {
    author work = {test, game, edition, 0, {0}};
    put(test, "game.yml",
        "game: {start: a, scenes: [source: a.yml, {source: b.yml, remember: yes}, {source: c.yml, always: yes}]}");
    put(test, "coin.yml", "{tally: {n: $(worth: 0)}, children: {shine: {chase: {target: parent}}}}");
    put(test, "leash.yml", "{chase: {target: $(who)}, threads: [wait: 0.2, {increase: {vars.tugs: 1}, on: $(who)}]}");
    put(test, "hound.yml", "{import: $(kind: leash), states: {wild: {+vars: {prey: $(who)}}}}");
    put(test, "spark.yml", "{note: spark, threads: [wait: 0.3, destroy: self]}");
    put(test, "ecs/more.yml",
        PICK(next_choice(&work),
             "type: {name: Kind, values: [glad, sad]}\n---\ncomponent: {name: mood, members: [kind: Kind]}\n"
             "---\nmessage: {name: hit, members: [at: vec2]}",
             "type: {name: Kind, values: [odd, sad, glad]}\n---\nmessage: {name: hit, members: [n: int, at: "
             "vec3]}\n---\n"
             "component: {name: mood, storage: sparse, members: [depth: {type: float, defaultValue: 2}, kind: Kind]}"));
    dio_text_add(&work.text, "{children: {tail: {");
    say_values(&work);
    SAY(&work, "}}, ", "}, horn: {}}, ");
    say_entity(&work);
    finish_file(&work, "beast.yml");
    static const char *const layers[] = {"curse.yml", "charm.yml"}, *const scenes[] = {"a.yml", "b.yml", "c.yml"};
    for (size_t i = 0; i < DIO_COUNT(layers); i++) {
        say_layer(&work);
        finish_file(&work, layers[i]);
    }
    for (size_t i = 0; i < DIO_COUNT(scenes); i++)
        write_scene(&work, scenes[i]);
    dio_text_free(&work.text);
}

static dio_entity any_entity(fixture *test, uint64_t *seed) {
    dio_entity found = dio_game_root(test->game);
    for (uint32_t skipped = random_below(seed, dio_world_entity_count(test->world)); skipped--;)
        found = dio_next_in_tree(test->world, 0, found);
    return found;
}

static void set_something(fixture *test, uint64_t *seed, const char *id) {
    static const char *const changes[][2] = {{"health.hp", "6"},
                                             {"health", "{max: 50}"},
                                             {"note", "played"},
                                             {"bag.items", "[key, gem, rope]"},
                                             {"position.x", "0.1"},
                                             {"vars.z", "{$odd: [1]}"},
                                             {"vars.a", "'1'"},
                                             {"vars", "{b: 1, a: null}"},
                                             {"mood", "{kind: sad}"},
                                             {"state", "calm"},
                                             {"state", "wild"},
                                             {"state", "null"},
                                             {"time-aware.time-scale", "0.5"},
                                             {"time-aware.time-scale", "0"},
                                             {"time-aware.time-scale", "1"}};
    uint32_t index = random_below(seed, DIO_COUNT(changes));
    try_set(test, id, changes[index][0], changes[index][1]);
}

// Has a new entity, or a layer, take an entity as its argument.
static void give_entity(fixture *test, uint64_t *seed, dio_entity one, dio_entity given) {
    dio_node arguments = dio_make_map(NULL, 0);
    dio_map_node_add(&test->arena, &arguments, "who", dio_make_entity(&test->arena, given));
    if (random_below(seed, 2))
        dio_attach(test->game, one, "leash", NULL, &arguments, &test->diagnostics);
    else
        dio_spawn_with(dio_find_factory(test->game, PICK(seed, "leash", "hound"), NULL, &test->diagnostics), one,
                       &arguments, &test->diagnostics);
}

// Much of it is refused, which must be no different after a load either.
static void play(fixture *test, uint64_t seed, int moves) {
    while (moves--) {
        dio_game *game = test->game;
        dio_entity one = any_entity(test, &seed), other = any_entity(test, &seed);
        const char *id = dio_entity_id(game, one, &test->arena), *other_id = dio_entity_id(game, other, &test->arena);
        dio_diagnostics *faults = &test->diagnostics;
        switch (random_below(&seed, 21)) {
        case 0: dio_spawn(dio_find_factory(game, PICK(&seed, "beast", "coin"), NULL, faults), one); break;
        case 1:
            dio_spawn_with(dio_find_factory(game, "coin", NULL, faults), one, yaml(test, "worth: 8"), faults);
            break;
        case 2: dio_destroy_entity(game, one, faults); break;
        case 3:
            if (dio_world_entity_count(test->world) < 80)
                dio_clone(game, one, faults);
            break;
        case 4: try_set(test, id, PICK(&seed, "parent", "owner"), other_id); break;
        case 5: try_set(test, id, "chase", other_id); break;
        case 6: dio_remove(test->world, one, component(test, PICK(&seed, "health", "note", "bag", "transform"))); break;
        case 7:
        case 8: dio_attach(game, one, PICK(&seed, "curse", "charm"), NULL, NULL, faults); break;
        case 9: dio_detach(game, one, PICK(&seed, "curse", "charm", "leash"), NULL, faults); break;
        case 10: try_send(test, PICK(&seed, "ping", "pong"), "{}", random_below(&seed, 2) ? id : NULL); break;
        case 11: try_send(test, "hit", "{at: [1, 2]}", NULL); break;
        case 12:
            (random_below(&seed, 3) ? dio_change_scene : dio_load_scene)(game, PICK(&seed, "a", "b"), NULL, faults);
            break;
        case 13:
        case 14: step(test, (int)random_below(&seed, 9)); break;
        case 15: give_entity(test, &seed, one, other); break;
        default: set_something(test, &seed, id);
        }
        dio_game_settle(game);
        dio_diagnostics_free(faults);
    }
}

static const char *dump(fixture *test) {
    dio_text text = {0};
    assert_null(dio_world_verify(test->world));
    dio_dump(test->game, &text);
    const char *kept = dio_arena_string(&test->arena, text.bytes, text.length);
    dio_text_free(&text);
    return kept;
}

static void assert_same_text(const char *found, const char *expected, const char *when, uint64_t seed) {
    size_t same = 0;
    while (found[same] && found[same] == expected[same])
        same++;
    if (found[same] == expected[same])
        return;
    while (same && found[same - 1] != '\n')
        same--;
    fail_msg("%s, with seed %d, expected\n%.*s\nbut found\n%.*s", when, (int)seed, (int)strcspn(expected + same, "\n"),
             expected + same, (int)strcspn(found + same, "\n"), found + same);
}

static void assert_same_world(fixture *test, const char *expected, const char *when, uint64_t seed) {
    assert_same_text(dump(test), expected, when, seed);
}

static void expect(fixture *test, bool worked) {
    dio_text text = {0};
    dio_diagnostics_print(&test->diagnostics, DIO_ERROR, &text);
    if (!worked)
        fail_msg("%s", dio_text_string(&text));
    dio_text_free(&text);
}

static void load(fixture *test, const dio_text *save) {
    dio_diagnostics_free(&test->diagnostics);
    expect(test, dio_load_bytes(test->game, save->bytes, save->length, "the save", &test->diagnostics));
}

static void saving_loading_and_going_on_equals_going_on(void **state) {
    fixture *test = *state;
    for (uint64_t seed = setting("DIORAMA_SEED", 1); seed <= setting("DIORAMA_ROUNDS", 12); seed++) {
        dio_text save = {0};
        write_game(test, seed, 0);
        start(test);
        play(test, seed, 80);
        expect(test, dio_save_bytes(test->game, NULL, &save, &test->diagnostics));
        const char *saved = dump(test);
        play(test, seed + 1000, 60);
        const char *later = dump(test);
        if (seed % 2)
            start(test);
        load(test, &save);
        assert_int_equal(test->diagnostics.warnings, 0);
        assert_same_world(test, saved, "after the load", seed);
        play(test, seed + 1000, 60);
        assert_same_world(test, later, "going on", seed);
        dio_text_free(&save);
    }
}

static void reloading_what_means_the_same_is_invisible(void **state) {
    fixture *test = *state;
    for (uint64_t seed = setting("DIORAMA_SEED", 1); seed <= setting("DIORAMA_ROUNDS", 6); seed++) {
        write_game(test, seed, 0);
        start(test);
        play(test, seed, 80);
        play(test, seed + 1000, 60);
        const char *later = dump(test);
        start(test);
        play(test, seed, 80);
        const char *before = dump(test);
        put(test, seed % 2 ? "ecs/new.yml" : "spark.yml",
            seed % 2 ? dio_arena_format(&test->arena, "# %d", (int)seed)
                     : "\n{threads: [wait: 0.3, destroy: self], note: spark}");
        expect(test, dio_reload(test->game, &test->diagnostics));
        assert_int_equal(dio_schema_change_count(test->game), seed % 2);
        assert_same_world(test, before, "after the reload", seed);
        play(test, seed + 1000, 60);
        assert_same_world(test, later, "going on", seed);
    }
}

static void reloading_an_untouched_world_equals_starting_cold(void **state) {
    fixture *test = *state;
    for (uint64_t seed = setting("DIORAMA_SEED", 1); seed <= setting("DIORAMA_ROUNDS", 10); seed++) {
        write_game(test, seed, 0);
        start(test);
        write_game(test, seed, 1);
        expect(test, dio_reload(test->game, &test->diagnostics));
        const char *reloaded = dump(test);
        start(test);
        assert_same_world(test, reloaded, "starting cold", seed);
    }
}

static void reloading_twice_equals_once(void **state) {
    fixture *test = *state;
    for (uint64_t seed = setting("DIORAMA_SEED", 1); seed <= setting("DIORAMA_ROUNDS", 8); seed++) {
        write_game(test, seed, 0);
        start(test);
        play(test, seed, 80);
        write_game(test, seed, 1);
        expect(test, dio_reload(test->game, &test->diagnostics));
        const char *once = dump(test);
        put(test, "coin.yml", dio_arena_format(&test->arena, "\n%s", contents(test, "coin.yml")));
        expect(test, dio_reload(test->game, &test->diagnostics));
        assert_same_world(test, once, "after the second reload", seed);
        play(test, seed + 1000, 30);
        assert_null(dio_world_verify(test->world));
    }
}

// Replaces a digit of the file, at times with what is no number or is out of range. Returns the text from before.
static const char *edit_a_number(fixture *test, uint64_t *seed, const char *path) {
    const char *text = contents(test, path);
    size_t at = random_below(seed, (uint32_t)strlen(text));
    at += strcspn(text + at, "0123456789");
    if (text[at])
        put(test, path,
            dio_arena_format(&test->arena, "%.*s%s%s", (int)at, text, PICK(seed, "0", "2", "6", "8", "31", "9x"),
                             text + at + 1));
    return text;
}

static void describe_all(fixture *test, dio_text *story) {
    dio_diagnostics_print(&test->diagnostics, DIO_WARNING, story);
    dio_text_format(story, "%d reloads\n%s", (int)dio_reload_count(test->game), dump(test));
    for (dio_entity at = 0; (at = dio_next_in_tree(test->world, 0, at));) {
        dio_node layers;
        expect(test, dio_explain(test->game, at, "health.max", &test->arena, &layers, &test->diagnostics));
        dio_write_json(&layers, false, story);
        dio_text_put(story, '\n');
    }
}

// The general way is a load, after which a save also lists the children of a destroyed global entity as destroyed. So
// the saves are compared after both have had one.
static void describe_save(fixture *test, dio_text *story) {
    dio_text save = {0};
    expect(test, dio_save_bytes(test->game, NULL, &save, &test->diagnostics));
    load(test, &save);
    dio_text_truncate(&save, 0);
    expect(test, dio_save_bytes(test->game, NULL, &save, &test->diagnostics));
    for (size_t i = 0; i < save.length; i++) {
        uint8_t byte = (uint8_t)save.bytes[i];
        dio_text_format(story, byte >= ' ' && byte < 0x7F ? "%c" : "<%x>", byte);
        dio_text_append(story, "\n", i % 200 == 199);
    }
    dio_text_free(&save);
}

// Returns how many edits took the short way, which alone keeps the factories. A line that moves forces the general way.
static int tell_of_edits(fixture *test, uint64_t seed, bool is_forced, dio_text *story) {
    int short_count = 0;
    write_game(test, seed, 0);
    start(test);
    play(test, seed, (int)(seed % 4) * 20);
    for (int edits = 0; edits < 6; edits++) {
        const char *path = PICK(&seed, "beast.yml", "beast.yml", "a.yml", "b.yml", "c.yml", "curse.yml", "coin.yml");
        const char *before = edit_a_number(test, &seed, path);
        const dio_factory *spark = dio_find_factory(test->game, "spark", NULL, &test->diagnostics);
        if (is_forced)
            put(test, "game.yml", dio_arena_format(&test->arena, "\n%s", contents(test, "game.yml")));
        dio_diagnostics_free(&test->diagnostics);
        if (!dio_reload(test->game, &test->diagnostics))
            put(test, path, before);
        else if (strcmp(before, contents(test, path)) != 0)
            short_count += spark == dio_find_factory(test->game, "spark", NULL, &test->diagnostics);
        describe_all(test, story);
        play(test, seed, 6);
    }
    describe_all(test, story);
    describe_save(test, story);
    return short_count;
}

static void both_ways_of_reloading_agree(void **state) {
    fixture *test = *state;
    int short_count = 0;
    for (uint64_t seed = setting("DIORAMA_SEED", 1); seed <= setting("DIORAMA_ROUNDS", 8); seed++) {
        dio_text general = {0}, chosen = {0};
        assert_int_equal(tell_of_edits(test, seed, true, &general), 0);
        short_count += tell_of_edits(test, seed, false, &chosen);
        assert_same_text(chosen.bytes, general.bytes, "the short way", seed);
        dio_text_free(&general);
        dio_text_free(&chosen);
    }
    assert_true(short_count > 0);
}

static void save_and_load_afresh(fixture *test) {
    dio_text save = {0};
    expect(test, dio_save_bytes(test->game, NULL, &save, &test->diagnostics));
    start(test);
    load(test, &save);
    dio_text_free(&save);
}

// Whatever the later version makes of a save, its own saves are then exact.
static void any_save_loads_into_a_later_version(void **state) {
    fixture *test = *state;
    for (uint64_t seed = setting("DIORAMA_SEED", 1); seed <= setting("DIORAMA_ROUNDS", 8); seed++) {
        dio_text old = {0};
        write_game(test, seed, 0);
        start(test);
        play(test, seed, 80);
        expect(test, dio_save_bytes(test->game, NULL, &old, &test->diagnostics));
        write_game(test, seed, 1);
        start(test);
        load(test, &old);
        // A leftover fits again once a layer's new child has come to have the id that it names.
        if (dio_diagnostics_find(&test->diagnostics, DIO_MISFIT))
            save_and_load_afresh(test);
        const char *loaded = dump(test);
        save_and_load_afresh(test);
        assert_same_world(test, loaded, "after its own save", seed);
        play(test, seed + 1000, 30);
        dio_text_free(&old);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(saving_loading_and_going_on_equals_going_on),
        GAME_TEST(reloading_what_means_the_same_is_invisible),
        GAME_TEST(reloading_an_untouched_world_equals_starting_cold),
        GAME_TEST(reloading_twice_equals_once),
        GAME_TEST(both_ways_of_reloading_agree),
        GAME_TEST(any_save_loads_into_a_later_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
