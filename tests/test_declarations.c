// Declaring components and types, and what reflection then says of them.
#include "fixture.h"

#include <diorama/components.h>
#include <diorama/lights.h>

static void start_with(fixture *test, const char *declarations, const char *keys) {
    put(test, "ecs/more.yml", declarations);
    put(test, "main.yml", dio_arena_format(&test->arena, "scene: {a: {components: {%s}}}", keys));
    start(test);
}

static void the_built_in_declarations_have_no_faults(void **state) {
    fixture *test = *state;
    dio_schema *schema = dio_schema_create();
    assert_true(dio_read_file(DIORAMA_SOURCE "/src/schema/std.yml", &test->output, &test->diagnostics));
    dio_schema_declare(schema, "std.yml", test->output.bytes, &test->diagnostics);
    dio_diagnostics_print(&test->diagnostics, DIO_WARNING, &test->errors);
    assert_string_equal(dio_text_string(&test->errors), "");
    assert_int_equal(dio_schema_component(schema, "std.transform")->size, sizeof(dio_transform));
    assert_int_equal(dio_schema_component(schema, "std.sprite")->size, sizeof(dio_sprite));
    assert_int_equal(dio_schema_component(schema, "std.camera")->size, sizeof(dio_camera));
    assert_int_equal(dio_schema_component(schema, "std.look-at")->size, sizeof(dio_look_at));
    assert_int_equal(dio_schema_component(schema, "std.light-source")->size, sizeof(dio_light_source));
    assert_int_equal(dio_schema_component(schema, "std.shadow-caster")->size, sizeof(dio_shadow_caster));
    assert_int_equal(dio_schema_component(schema, "std.shadow-map")->size, sizeof(dio_shadow_map));
    assert_int_equal(dio_schema_component(schema, "std.light-map")->size, sizeof(dio_light_map));
    assert_int_equal(dio_schema_component(schema, "std.sky")->size, sizeof(dio_sky));
    assert_int_equal(dio_schema_component(schema, "std.fog")->size, sizeof(dio_fog));
    assert_int_equal(dio_schema_component(schema, "std.follow")->size, sizeof(dio_follow));
    assert_int_equal(dio_schema_component(schema, "std.animation")->size, sizeof(dio_animation));
    assert_int_equal(dio_schema_component(schema, "std.particles")->size, sizeof(dio_particles));
    assert_int_equal(dio_schema_component(schema, "std.shader")->size, sizeof(dio_shader));
    assert_int_equal(dio_schema_type(schema, "std.figure")->size, sizeof(dio_figure));
    dio_schema_destroy(schema);
}

static void a_component_is_laid_out_as_a_c_struct(void **state) {
    fixture *test = *state;
    typedef struct mixed {
        bool flag;
        double wide;
        int16_t narrow;
        dio_vec3 place;
        dio_string text;
        uint8_t last;
    } mixed;
    start_with(test,
               "component: {name: mixed, members: {flag: bool, wide: double, narrow: int16, place: vec3, text: string, "
               "last: {type: uint8, canSave: false, canEdit: no, displayName: Last, description: The end.}}}",
               "mixed: [yes, 0.5, -3, [1, 2, 3], hi, 255]");
    const dio_component *declared = component(test, "mixed");
    const mixed *value = dio_get(test->world, entity(test, "main/a"), declared);
    assert_int_equal(declared->size, sizeof(mixed));
    assert_true(value->flag && value->wide == 0.5 && value->narrow == -3 && value->place.z == 3 && value->last == 255);
    assert_string_equal(dio_string_text(value->text), "hi");
    const dio_field *last = dio_type_field(declared->value.type, "LAST");
    assert_false(last->can_save || last->can_edit);
    assert_string_equal(last->declared.display_name, "Last");
    assert_string_equal(last->declared.description, "The end.");
}

static void declarations_name_each_other_across_files_and_formats(void **state) {
    fixture *test = *state;
    put(test, "gen_src/deep/z.ecs", "---\ntype: {name: Element, values: [fire, ice]}\n---\n...\n");
    put(test, "ecs/z.json",
        "[{\"type\": {\"name\": \"Spell\", \"members\": [{\"of\": \"Element\"}, "
        "{\"then\": \"list<Spell>\"}]}}]");
    put(test, "ecs/notes.txt", "not: [read");
    start_with(test, "component: {name: Spell, type: Spell, defaultValue: ice}\n---\nmessage: {name: Spell}",
               "spell: {then: [{}]}");
    assert_property(test, "main/a", "spell", "{of: ice, then: [{of: fire, then: []}]}");
    assert_non_null(dio_schema_message(dio_game_schema(test->game), "spell"));
}

static void cpp_spellings_of_types_and_defaults_are_understood(void **state) {
    fixture *test = *state;
    start_with(test,
               "component:\n name: Ported\n category: misc\n members:\n"
               " - speed: {type: mutable float, defaultValue: 1.5f, access: protected}\n"
               " - size: {type: 'Halley::Vector2f', defaultValue: [1.0f, 2.f]}\n"
               " - cell: {type: 'Halley::Vector2i', defaultValue: 'Vector2i(3, 4)'}\n"
               " - tags: {type: 'Halley::Vector<Halley::String>', defaultValue: '{}'}\n"
               " - goal: {type: 'std::optional<uint8_t>', defaultValue: 'std::nullopt'}\n"
               " - call: {type: 'Halley::String', defaultValue: 'f(x)'}\n"
               " - tint: {type: 'Halley::Colour4f', defaultValue: '#FF0000'}\n"
               " - prices: 'Halley::HashMap<Halley::String, int>'\n"
               " - mesh: {type: 'Halley::Mesh', defaultValue: 'Mesh::cube()'}\n",
               "ported: {prices: {Axe: 3}}");
    assert_fault(test, DIO_OPAQUE_TYPE, "ecs/more.yml:13:17: warning: 'Halley::Mesh'");
    assert_int_equal(test->diagnostics.warnings, 1);
    assert_property(test, "main/a", "ported",
                    "{speed: 1.5, size: [1, 2], cell: [3, 4], tags: [], goal: null, call: f(x), tint: [1, 0, 0, 1], "
                    "prices: {Axe: 3}, mesh: null}");
    assert_false(try_set(test, "main/a", "ported.mesh", "1"));
    assert_fault(test, DIO_WRONG_TYPE, "opaque");
}

static void former_names_still_load_and_output_has_the_declared_ones(void **state) {
    fixture *test = *state;
    start_with(test,
               "component: {name: ManaPool, was: magic, members: [fullAt: {type: int, was: [cap]}, of: School]}\n"
               "---\ntype: {name: School, values: [fire, deepFrost: {was: ice}]}",
               "MagicComponent: {CAP: 4, of: ICE}");
    assert_property(test, "main/a", "mana-pool", "{fullAt: 4, of: deepFrost}");
    assert_string_equal(component(test, "magic")->name, "ManaPool");
}

static void a_range_takes_the_units_of_its_type(void **state) {
    fixture *test = *state;
    put(test, "ecs/a.yml",
        "component: {name: aim, members: [turn: {type: list<angle>, range: [-90deg, 90deg]},"
        " wait: {type: duration, range: [0ms, 2m]}]}");
    put(test, "main.yml", "scene: {a: {aim: {turn: [-0.25, 90deg], wait: 120}}}");
    start(test);
    assert_false(try_set(test, "main/a", "aim.turn", "[91deg]"));
    assert_fault(test, DIO_OUT_OF_RANGE, "-0.25 to 0.25");
    assert_false(try_set(test, "main/a", "aim.wait", "121"));
    put(test, "ecs/a.yml", "component: {name: aim, type: angle, range: [0, 2m]}");
    assert_false(check(test));
    assert_fault(test, DIO_WRONG_TYPE, "[least, most]");
}

static void a_component_may_have_the_name_of_a_property(void **state) {
    fixture *test = *state;
    put(test, "ecs/a.yml", "component: {name: State, members: [mood: int]}");
    put(test, "main.yml", "scene: {a: {components: {state: 2}}}");
    assert_clean(test);
    assert_fault(test, DIO_HIDDEN_NAME, "ecs/a.yml:1:19: note: every entity has the property 'state'");
    start(test);
    assert_property(test, "main/a", "state", "null");
    assert_property(test, "main/a", "state-component.mood", "2");
}

static void a_declaration_hides_a_built_in_one_with_a_note(void **state) {
    fixture *test = *state;
    start_with(test,
               "component: {name: sprite, type: int}\n---\ncomponent: {name: position, type: string}\n"
               "---\ncomponent: {name: lens, was: camera, type: int}\n---\ntype: {name: shape, values: [round]}",
               "sprite: 3, std.sprite: {layer: 2}, position: goalie, camera: 50, static-body: {shape: {circle: 1}}");
    assert_property(test, "main/a", "sprite", "3");
    assert_property(test, "main/a", "std.sprite.layer", "2");
    assert_property(test, "main/a", "position", "goalie");
    assert_property(test, "main/a", "lens", "50");
    assert_string_equal(component(test, "std.camera")->name, "std.camera");
    assert_clean(test);
    assert_fault(test, DIO_HIDDEN_NAME, "stays reachable as std.sprite");
    assert_fault(test, DIO_HIDDEN_NAME, "'position' hides the shorthand");
    assert_fault(test, DIO_HIDDEN_NAME, "the former name 'camera' hides");
    assert_fault(test, DIO_HIDDEN_NAME, "type 'shape' hides std.shape");
}

static void dependencies_are_added_through_a_ring(void **state) {
    fixture *test = *state;
    start_with(test,
               "component: {name: hen, componentDependencies: [egg]}\n"
               "---\ncomponent: {name: egg, componentDependencies: [hen, health], storage: sparse}",
               "hen: ");
    assert_true(has(test, "main/a", "egg"));
    assert_property(test, "main/a", "health.hp", "10");
    assert_true(try_set(test, "main", "egg", "{}"));
    assert_true(has(test, "main", "hen") && has(test, "main", "health"));
}

static void each_fault_in_a_declaration_is_reported(void **state) {
    fixture *test = *state;
    static const struct {
        const char *text;
        dio_code code;
        const char *words;
    } cases[] = {
        {"compnent: {name: a}", DIO_UNKNOWN_KEY, "did you mean 'component'?"},
        {"component: {members: []}", DIO_MISSING_KEY, "needs a 'name'"},
        {"component: {name: a.b}", DIO_BAD_NAME, "'a.b'"},
        {"component: {name: HealthComponent}", DIO_DUPLICATE, "ecs/test.yml:1:19:"},
        {"component: {name: a, membres: []}", DIO_UNKNOWN_KEY, "did you mean 'members'?"},
        {"component: {name: a, type: int, members: []}", DIO_MISPLACED_KEY, "not both"},
        {"component: {name: a, range: [0, 1]}", DIO_MISPLACED_KEY, "belongs on a member"},
        {"component: {name: a, members: [x: flaot]}", DIO_UNKNOWN_TYPE, "did you mean 'float'?"},
        {"component: {name: a, members: [x: list<int]}", DIO_UNKNOWN_TYPE, "'list<int'"},
        {"component: {name: a, members: [x: {was: y}]}", DIO_MISSING_KEY, "needs a 'type'"},
        {"component: {name: a, members: [x]}", DIO_WRONG_TYPE, "a member"},
        {"component: {name: a, members: [a_b: int, aB: int]}", DIO_DUPLICATE, "member 'aB'"},
        {"component: {name: a, type: int, range: [9, 1]}", DIO_WRONG_TYPE, "[least, most]"},
        {"component: {name: a, type: string, range: [1, 9]}", DIO_MISPLACED_KEY, "type string"},
        {"component: {name: a, type: int, range: [1, 9], defaultValue: 10}", DIO_OUT_OF_RANGE, "1 to 9"},
        {"component: {name: a, type: int, defaultValue: many}", DIO_WRONG_TYPE, "'many'"},
        {"component: {name: a, storage: dense}", DIO_WRONG_TYPE, "'table' or 'sparse'"},
        {"component: {name: a, componentDependencies: [position]}", DIO_UNKNOWN_COMPONENT, "component 'transform'"},
        {"type: {name: a}", DIO_MISSING_KEY, "'values'"},
        {"type: {name: a, values: []}", DIO_WRONG_TYPE, "at least one"},
        {"type: {name: a, values: [x, X]}", DIO_DUPLICATE, "value 'X'"},
        {"type: {name: a, members: [next: optional<a>]}", DIO_CYCLE, "only in a list or a map"},
        {"[type: {name: a, include: a.h, size: 60000}, type: {name: b, members: [x: a, y: a]}]", DIO_OVER_LIMIT,
         "64 KiB"},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        put(test, "ecs/z.yml", cases[i].text);
        assert_false(check(test));
        assert_fault(test, cases[i].code, cases[i].words);
        assert_fault(test, cases[i].code, "ecs/z.yml:1:");
    }
}

static void an_unreadable_declaration_does_not_blame_its_users(void **state) {
    fixture *test = *state;
    put(test, "ecs/test.yml", "component: {name: health");
    put(test, "main.yml", "scene: {a: {health: 1}}");
    assert_false(check(test));
    assert_fault(test, DIO_BAD_SYNTAX, "ecs/test.yml:1:");
    assert_int_equal(test->diagnostics.errors, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_built_in_declarations_have_no_faults),
        GAME_TEST(a_component_is_laid_out_as_a_c_struct),
        GAME_TEST(declarations_name_each_other_across_files_and_formats),
        GAME_TEST(cpp_spellings_of_types_and_defaults_are_understood),
        GAME_TEST(former_names_still_load_and_output_has_the_declared_ones),
        GAME_TEST(a_range_takes_the_units_of_its_type),
        GAME_TEST(a_component_may_have_the_name_of_a_property),
        GAME_TEST(a_declaration_hides_a_built_in_one_with_a_note),
        GAME_TEST(dependencies_are_added_through_a_ring),
        GAME_TEST(each_fault_in_a_declaration_is_reported),
        GAME_TEST(an_unreadable_declaration_does_not_blame_its_users),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
