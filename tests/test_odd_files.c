// Files as people save and type them. tests/odd has one of each kind, and each change here gives the same world as
// those do, or a message that names the cause.
#include "fixture.h"

#include <diorama/properties.h>

#include <iconv.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const files[] = {"config.yml",
                                    "game.yml",
                                    "main.yml",
                                    "ecs/things.yml",
                                    "blueprints/stall.yml",
                                    "blueprints/barrel.json",
                                    "blueprints/things.exem.yml",
                                    "steps/open.yml",
                                    "story/talk.yml",
                                    "story/letter.txt",
                                    "languages/fr.yml",
                                    "scripts/probe.lua",
                                    "scripts/words.lua",
                                    "art/sail.mesh.yaml",

                                    "art/glow.glsl",
                                    "art/rock.tsx",
                                    "maps/yard.tmx",
                                    "maps/cellar.tmj"};

static const char *clean_text(fixture *test, const char *path) {
    dio_text text = {0};
    assert_true(
        dio_read_file(dio_arena_format(&test->arena, DIORAMA_SOURCE "/tests/odd/%s", path), &text, &test->diagnostics));
    const char *kept = dio_arena_string(&test->arena, text.bytes, text.length);
    dio_text_free(&text);
    return kept;
}

static const char *replaced(fixture *test, const char *text, const char *old, const char *new) {
    const char *at = strstr(text, old);
    return at ? dio_arena_format(&test->arena, "%.*s%s%s", (int)(at - text), text, new,
                                 replaced(test, at + strlen(old), old, new))
              : text;
}

// All that the game says as it loads and runs, and then its world. It stops at the first errors.
static const char *outcome(fixture *test) {
    dio_text_truncate(&test->log, 0);
    dio_diagnostics_free(&test->diagnostics);
    dio_game_destroy(test->game);
    test->game = dio_game_load(&test->desc, &test->diagnostics);
    bool started = test->game && dio_game_start(test->game, NULL, &test->diagnostics);
    if (started) {
        step(test, 2);
        const dio_file *shader = dio_read_text_asset(test->game, "art/glow.glsl", DIO_NOWHERE, &test->diagnostics);
        assert_true(!shader || dio_starts_with(shader->text, "// Une lumière"));
    }
    dio_diagnostics_print(&test->diagnostics, DIO_WARNING, &test->log);
    if (started)
        dio_dump(test->game, &test->log);
    return dio_arena_string(&test->arena, test->log.bytes, test->log.length);
}

static const char *put_clean_game(fixture *test) {
    for (size_t i = 0; i < DIO_COUNT(files); i++)
        put(test, files[i], clean_text(test, files[i]));
    put(test, "art/rock.svg", clean_text(test, "art/rock.svg"));
    return outcome(test);
}

typedef struct saved_form {
    const char *encoding, *mark, *line_end;
    const char *complaint; // null if it makes no difference
} saved_form;

static void put_in_form(fixture *test, const char *path, saved_form form) {
    char *in =
        dio_arena_format(&test->arena, "%s%s", form.mark, replaced(test, clean_text(test, path), "\n", form.line_end));
    size_t left = strlen(in), room = 2 * left;
    char *bytes = dio_arena_allocate(&test->arena, room), *out = bytes;
    iconv_t converter = iconv_open(form.encoding, "UTF-8");
    assert_int_equal(iconv(converter, &in, &left, &out, &room), 0);
    iconv_close(converter);
    put_bytes(test, path, bytes, (size_t)(out - bytes));
}

static void the_clean_game_says_what_its_files_do(void **state) {
    fixture *test = *state;
    assert_int_equal(*put_clean_game(test), '{');
    assert_property(
        test, "main/café", "vars",
        "{words: \"déjà\\nvu\", play: Démarrer, letter: \"Chère Zoé,\\nthe stall is open.\\n\", sail: {y: 3},"
        " numbers: '1.50 2.5 vec(0.5, 1) 3.5 nil', letters: IIiifalse, sign: ouvert à tous}");
    assert_true(exists(test, "main/map/pavé") && exists(test, "main/cellar/dallé"));
}

static void marks_and_line_ends_make_no_difference(void **state) {
    static const saved_form forms[] = {{"UTF-8", "\uFEFF", "\n", NULL},
                                       {"UTF-8", "", "\r\n", NULL},
                                       {"UTF-8", "", "\r", NULL},
                                       {"UTF-16LE", "\uFEFF", "\r\n", NULL},
                                       {"UTF-16BE", "\uFEFF", "\n", NULL}};
    fixture *test = *state;
    const char *clean = put_clean_game(test);
    for (size_t i = 0; i < DIO_COUNT(forms); i++) {
        for (size_t file = 0; file < DIO_COUNT(files); file++)
            put_in_form(test, files[file], forms[i]);
        assert_string_equal(outcome(test), clean);
    }
}

// A mesh's fault stands at the blueprint that names it, and has the line in its words.
static void assert_names_line(fixture *test, const char *said, const char *path, int line) {
    bool is_mesh = strstr(path, ".mesh");
    assert_contains(said, path);
    if (!is_mesh || !strstr(said, dio_arena_format(&test->arena, "on line %d,", line)))
        assert_contains(said, dio_arena_format(&test->arena, "%s:%d:", path, line));
}

static int line_of(const char *text, const char *at) {
    int line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

static void an_encoding_that_cannot_be_told_is_named(void **state) {
    static const saved_form forms[] = {{"ISO-8859-1", "", "\n", "Latin-1"},
                                       {"UTF-16LE", "", "\r\n", "UTF-16 with no byte-order mark"},
                                       {"UTF-16BE", "", "\n", "UTF-16 with no byte-order mark"}};
    fixture *test = *state;
    put_clean_game(test);
    for (size_t i = 0; i < 2 * DIO_COUNT(files); i++) {
        const char *path = files[i / 2], *text = clean_text(test, path);
        saved_form form = forms[i % 2 ? 1 + i / 2 % 2 : 0];
        put_in_form(test, path, form);
        const char *said = outcome(test);
        assert_contains(said, form.complaint);
        assert_names_line(test, said, path, i % 2 ? 1 : line_of(text, strchr(text, '\xC3')));
        put(test, path, text);
    }
}

static const struct slip {
    const char *path, *meant, *typed;
    const char *complaint; // null if it makes no difference
} slips[] = {
    {"config.yml", "  resolution", "\tresolution", "not tabs"},
    {"blueprints/barrel.json", "  \"item", "\t\"item", NULL},
    {"scripts/probe.lua", "  vars.play", "\tvars.play", NULL},
    {"maps/yard.tmx", "  <layer", "\t<layer", NULL},

    {"config.yml", "\".\"", "“.”", "typographic quotes"},
    {"main.yml", "\"stall\"", "‘stall’", "typographic quotes"},
    {"languages/fr.yml", "play:", "“play”:", "typographic quotes"},
    {"blueprints/barrel.json", "\"price\"", "“price”", "typographic quotes"},
    {"scripts/probe.lua", "\"menu.play\"", "“menu.play”", "typographic quotes"},
    {"maps/yard.tmx", "\"things\"", "“things”", "typographic quotes"},

    {"game.yml", "-1.5", "–1.5", "typographic dash"},
    {"main.yml", "-2.5", "−2.5", "typographic minus"},
    {"ecs/things.yml", "item-info", "item‑info", "typographic dash"},
    {"steps/open.yml", "- wait", "– wait", "typographic dash"},
    {"blueprints/stall.yml", "- \"crème\"\n    -", "– crème\n    –", "typographic dash"},
    {"scripts/probe.lua", "price - 1", "price – 1", "typographic dash"},

    {"main.yml", "  stool", "  \u00A0stool", "non-breaking space"},
    {"main.yml", "depth: ", "depth:\u00A0", "non-breaking space"},
    {"languages/fr.yml", "  play", "\u00A0 play", "non-breaking space"},
    {"story/talk.yml", "leave: yes", "leave: yes\u00A0", "non-breaking space"},
    {"blueprints/barrel.json", " 3.5", "\u00A03.5", "non-breaking space"},
    {"scripts/probe.lua", "vars.play =", "vars.play\u00A0=", "non-breaking space"},
    {"art/sail.mesh.yaml", "[2.5, 0]", "[2.5,\u202F0]", "non-breaking space"},
    {"main.yml", "  sail:", "  sa\u200Bil:", "zero-width space"},
    {"main.yml", "exem#Stool", "exem#St\u200Bool", "zero-width space"},
    {"blueprints/barrel.json", "price", "pri\u200Bce", "zero-width space"},
    {"steps/open.yml", "- wait", "- \uFEFFwait", "byte-order mark"},

    {"blueprints/stall.yml", "2.5", "2,5", "decimal point"},
    {"blueprints/things.exem.yml", "4.5", "4,5", "decimal point"},
    {"blueprints/barrel.json", "3.5", "3,5", "decimal point"},
    {"ecs/things.yml", "1.5", "1,5", "decimal point"},
    {"steps/open.yml", "0.5", "0,5", "decimal point"},
    {"game.yml", "[0, -1.5]", "[0, -1,5]", "decimal point"},
    {"main.yml", "[1.5, -2]", "[1,5, 2,5]", "decimal point"},
    {"main.yml", "[1.5, -2]", "[1,5, -2]", "decimal point"},
    {"main.yml", "[1.5, -2]", "[1.5,-2, 0]", NULL},
    {"main.yml", "-2.5", "-2,5", "decimal point"},
    {"art/sail.mesh.yaml", "2.5", "2,5", "decimal point"},
    {"maps/yard.tmx", "8.5", "8,5", "decimal point"},
    {"maps/cellar.tmj", "0.5", "0,5", "decimal point"},

    {"config.yml", "\".\"", "., art\\more", "backslash"},
    {"main.yml", "steps/open", "steps\\open", "backslash"},
    {"main.yml", "art/sail", "art\\sail", "backslash"},
    {"scripts/probe.lua", "scripts/words", "scripts\\\\words", "backslash"},
    {"maps/yard.tmx", "../art/", "..\\art\\", "backslash"},

    {"config.yml", "\".\"", "., Art", "'art'? Paths are exact, in letter case"},
    {"game.yml", "story/talk", "Story/Talk", "'story/talk'? Paths are exact, in letter case"},
    {"main.yml", "scripts/probe.lua", "Scripts/probe.LUA", "'scripts/probe.lua'? Paths are exact, in letter case"},
    {"scripts/probe.lua", "scripts/words", "Scripts/words", "letter case"},
    {"maps/yard.tmx", "../art/", "../Art/", "letter case"},
    {"art/rock.tsx", "rock.svg", "Rock.SVG", "letter case"},
};

static void a_slip_is_named_with_its_line(void **state) {
    fixture *test = *state;
    const char *clean = put_clean_game(test);
    for (const struct slip *each = slips; each < slips + DIO_COUNT(slips); each++) {
        const char *text = clean_text(test, each->path), *at = strstr(text, each->meant);
        assert_non_null(at);
        put(test, each->path, replaced(test, text, each->meant, each->typed));
        const char *said = outcome(test);
        if (each->complaint) {
            if (!strstr(said, each->complaint))
                fail_msg("%s in %s gives:\n%s", each->typed, each->path, said);
            assert_names_line(test, said, each->path, line_of(text, at));
        } else {
            assert_string_equal(said, clean);
        }
        put(test, each->path, text);
    }
}

// It is apart from the others since each import takes a process. Modelling programs write Latin-1 and decimal commas.
static void a_model_in_text_is_read_in_any_form(void **state) {
    static const saved_form forms[] = {
        {"UTF-8", "\uFEFF", "\r\n", NULL},
        {"UTF-16BE", "\uFEFF", "\r", NULL},
        {"ISO-8859-1", "", "\n", NULL},
        {"UTF-16LE", "", "\n", "on line 1, this looks like UTF-16 with no byte-order mark"}};
    fixture *test = *state;
    put(test, "art/glow.glsl", clean_text(test, "art/glow.glsl"));
    put(test, "main.yml",
        "scene: {a: {model: art/flag.obj, threads: [set: {vars.x: '= select(2, models.bounds(entity)).x'}]}}");
    for (size_t i = 0; i < DIO_COUNT(forms); i++) {
        put_in_form(test, "art/flag.obj", forms[i]);
        assert_contains(outcome(test), forms[i].complaint ? forms[i].complaint : "{\"x\":1.5}");
    }
}

static void folders_may_have_spaces_and_accents(void **state) {
    static const char *const names[] = {"mes jeux/\u00E9t\u00E9", "mes jeux/e\u0301te\u0301"};
    fixture *test = *state;
    for (size_t i = 0; i < DIO_COUNT(names); i++) {
        const char *home = test->desc.path = path_of(test, names[i]);
        put(test, dio_arena_format(&test->arena, "%s/game.yml", names[i]), "game: {scenes: [main]}");
        put(test, dio_arena_format(&test->arena, "%s/%s/orc.yml", names[i], names[i]), "vars: {n: 3}");
        const char *scene = dio_arena_format(&test->arena, "%s/main.yml", home + strlen(test->folder) + 1);
        put(test, scene, dio_arena_format(&test->arena, "scene: {a: {import: %s/orc}}", names[i]));
        start(test);
        assert_property(test, "main/a", "vars.n", "3");
        put(test, scene, dio_arena_format(&test->arena, "scene: {a: {import: %s/orc}}", names[!i]));
        assert_false(check(test));
        assert_fault(test, DIO_MISSING_FILE, "main.yml:1:21:");
        assert_fault(test, DIO_MISSING_FILE, "an accent as a character of its own");
    }
}

static void a_name_that_the_engine_looks_for_is_not_passed_over_in_silence(void **state) {
    fixture *test = *state;
    put(test, "Config.yml", "graphics: {vsync: no}");
    put(test, "Languages/fr.yml", "{}");
    assert_true(check(test));
    assert_fault(test, DIO_LIKELY_SLIP, "'Config.yml' is not taken for 'config.yml'");
    assert_fault(test, DIO_LIKELY_SLIP, "'Languages' is not taken for 'languages'");
    assert_int_equal(rename(path_of(test, "game.yml"), path_of(test, "Game.yml")), 0);
    assert_false(check(test));
    assert_fault(test, DIO_MISSING_FILE, "'Game.yml'? Paths are exact");
}

// German has a decimal comma. Turkish has one too, and in its one-byte encoding another capital for `i`.
static void a_hosts_locale_makes_no_difference(void **state) {
    fixture *test = *state;
    const char *clean = put_clean_game(test);
    static const char *const locales[] = {"de_DE", "tr_TR"};
    setenv("LOCPATH", DIORAMA_LOCALES, 1);
    for (size_t i = 0; i < DIO_COUNT(locales); i++) {
        assert_non_null(setlocale(LC_ALL, locales[i]));
        const char *said = outcome(test);
        assert_string_equal(dio_arena_format(&test->arena, "%.1f", 1.5), "1,5");
        assert_non_null(setlocale(LC_ALL, "C"));
        assert_string_equal(said, clean);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_clean_game_says_what_its_files_do),
        GAME_TEST(marks_and_line_ends_make_no_difference),
        GAME_TEST(an_encoding_that_cannot_be_told_is_named),
        GAME_TEST(a_slip_is_named_with_its_line),
        GAME_TEST(a_model_in_text_is_read_in_any_form),
        GAME_TEST(folders_may_have_spaces_and_accents),
        GAME_TEST(a_name_that_the_engine_looks_for_is_not_passed_over_in_silence),
        GAME_TEST(a_hosts_locale_makes_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
