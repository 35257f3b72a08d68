// The globals that a file of tests has beyond a script's: declaring tests, passing time, and playing the player.
#include "testing.h"

#include <diorama/gui.h>
#include <diorama/input.h>

#include <math.h>
#include <string.h>

// Each step starts the clock of the time limit afresh, so this is what ends a test that would step for ever.
enum { LONGEST_TEST = 60 * 60 * DIO_TICKS_PER_SECOND, DEFAULT_WAIT_SECONDS = 10 };

static const char *keep_text(lua_State *lua, int index) {
    const char *text = script_check_text(lua, index);
    script_charge(lua, strlen(text) + sizeof(script_test));
    return dio_arena_string(&script_host_of(lua)->trial->arena, text, strlen(text));
}

static void read_options(lua_State *lua, script_test *test) {
    for (lua_pushnil(lua); lua_next(lua, 2); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        if (strcmp(key, "scene") == 0 && lua_isstring(lua, -1)) {
            test->scene = keep_text(lua, -1);
        } else if (strcmp(key, "seed") == 0 && lua_isinteger(lua, -1)) {
            test->has_seed = true;
            test->seed = (uint64_t)lua_tointeger(lua, -1);
        } else {
            script_raise(lua, "a test's options are 'scene', which is a name, and 'seed', which is a whole number");
        }
    }
}

static int declare(lua_State *lua) {
    const script_host *host = script_host_of(lua);
    script_trial *trial = host->trial;
    if (!host->call->loading || trial->call)
        script_raise(lua, "a test is declared at the top level of its file");
    script_test test = {.name = keep_text(lua, 1)};
    int function = lua_istable(lua, 2) ? 3 : 2;
    luaL_checktype(lua, function, LUA_TFUNCTION);
    if (function == 3)
        read_options(lua, &test);
    for (uint32_t i = 0; i < trial->tests.count; i++)
        if (strcmp(trial->tests.items[i].name, test.name) == 0)
            script_raise(lua, "this file has a test named '%s' already", test.name);
    lua_settop(lua, function);
    test.function = luaL_ref(lua, LUA_REGISTRYINDEX);
    // Those of a file that is required run when that file's turn comes.
    if (host->call->place.file == trial->file)
        DIO_PUSH(&trial->tests, test);
    return 0;
}

// The test's own call is set aside meanwhile, so each handler is an outermost call with its own time limit.
static void run_ticks(lua_State *lua, double ticks) {
    dio_game *game = script_game(lua);
    script_host *host = script_host_of(lua);
    script_call *call = host->call;
    if (call != host->trial->call)
        script_raise(lua, "only the test itself can make time pass");
    if (!(ticks >= 0))
        script_raise(lua, "time cannot run backwards");
    if ((double)dio_game_tick(game) + ticks > LONGEST_TEST)
        script_raise(lua, "a test is limited to an hour of the game's time");
    script_check_clock(lua);
    if (ticks < 1)
        return;
    script_stop_clock(host);
    host->call = NULL;
    for (int left = (int)ticks; left && dio_game_tick(game) < LONGEST_TEST; left--)
        dio_game_advance(game);
    host->call = call;
    script_start_clock(host);
}

static int step(lua_State *lua) {
    run_ticks(lua, (double)luaL_optinteger(lua, 1, 1));
    return 0;
}

static int wait_seconds(lua_State *lua) {
    run_ticks(lua, round(luaL_checknumber(lua, 1) * DIO_TICKS_PER_SECOND));
    return 0;
}

static int wait_until(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    double seconds = luaL_optnumber(lua, 2, DEFAULT_WAIT_SECONDS);
    for (int ticks = 0;; ticks++) {
        lua_settop(lua, 1);
        lua_pushvalue(lua, 1);
        lua_call(lua, 0, 1);
        if (lua_toboolean(lua, -1))
            return 1;
        if (ticks >= round(seconds * DIO_TICKS_PER_SECOND))
            script_raise(lua, "the condition is still not true after %g s", seconds);
        run_ticks(lua, 1);
    }
}

static int drive(lua_State *lua, script_vector value) {
    dio_diagnostics faults = {0};
    dio_drive_action(script_game(lua), script_check_text(lua, 1),
                     (dio_vec2){(float)value.parts[0], (float)value.parts[1]}, &faults);
    return script_finish(lua, &faults);
}

static int press(lua_State *lua) {
    script_vector value = {0};
    if (lua_isnone(lua, 2) || !script_to_vector(lua, 2, &value))
        value.parts[0] = luaL_optnumber(lua, 2, 1);
    return drive(lua, value);
}

static int release(lua_State *lua) {
    return drive(lua, (script_vector){0});
}

static int tap(lua_State *lua) {
    press(lua);
    run_ticks(lua, 1);
    release(lua);
    run_ticks(lua, 1);
    return 0;
}

static int control(lua_State *lua) {
    dio_diagnostics faults = {0};
    dio_input(script_game(lua), script_check_text(lua, 1), (float)luaL_checknumber(lua, 2), &faults);
    return script_finish(lua, &faults);
}

static int click(lua_State *lua) {
    dio_game *game = script_game(lua);
    const dio_gui_service *gui = dio_find_service(game, "gui");
    dio_entity widget = script_check_living(lua, 1);
    dio_widget_report seen = gui ? gui->describe(gui->state, widget, script_scratch(lua)) : (dio_widget_report){0};
    if (!seen.on_screen)
        script_raise(lua, "only a widget that is showing can be clicked");
    dio_diagnostics faults = {0};
    dio_input(game, "mouse.x", seen.pointer.x, &faults);
    dio_input(game, "mouse.y", seen.pointer.y, &faults);
    script_raise_if(lua, &faults);
    for (int down = 1; down >= 0; down--) {
        dio_input(game, "mouse.left", (float)down, &faults);
        run_ticks(lua, 1);
    }
    return 0;
}

static int has_quit(lua_State *lua) {
    lua_pushboolean(lua, dio_game_wants_quit(script_game(lua)));
    return 1;
}

static int expect_error(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    const char *words = luaL_optstring(lua, 2, "");
    lua_pushvalue(lua, 1);
    if (lua_pcall(lua, 0, 0, 0) == LUA_OK)
        script_raise(lua, "expected an error, but there was none");
    const char *message = script_push_text(lua, -1, NULL);
    if (!strstr(message, words))
        script_raise(lua, "expected an error with '%s' in it, but got: %s", words, message);
    return 0;
}

static int expect_log(lua_State *lua) {
    const script_trial *trial = script_host_of(lua)->trial;
    const char *words = luaL_checkstring(lua, 1);
    bool found = false;
    for (uint32_t i = 0; i < trial->log.count; i++)
        if (strstr(trial->log.items[i].text, words))
            found = trial->log.items[i].expected = true;
    if (!found)
        script_raise(lua, "expected the game to have logged '%s'", words);
    return 0;
}

// The tests' folder need not be in the sources, and the files beside a test have its globals too.
static int require_beside(lua_State *lua) {
    script_host *host = script_host_of(lua);
    script_trial *trial = host->trial;
    const char *name = luaL_checkstring(lua, 1);
    dio_arena *scratch = script_scratch(lua);
    const char *path =
        dio_path_join(scratch, dio_path_folder(scratch, trial->file->path), script_module_path(name, scratch));
    if (!path || !dio_starts_with(path, "tests/") || dio_source_probe(trial->source, path) != DIO_PATH_FILE)
        return script_require(lua);
    dio_diagnostics faults = {0};
    const dio_file *text = script_read_test_file(trial, path, &faults);
    const script_file *file = text ? script_load_text(host, text, script_add_test_globals, &faults) : NULL;
    script_raise_if(lua, &faults);
    script_charge(lua, text ? text->length : 0);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, file ? file->module : LUA_NOREF);
    return 1;
}

int script_add_test_globals(lua_State *lua) {
    static const luaL_Reg functions[] = {{"click", click},
                                         {"control", control},
                                         {"expect", script_expect},
                                         {"expect_error", expect_error},
                                         {"expect_log", expect_log},
                                         {"has_quit", has_quit},
                                         {"press", press},
                                         {"release", release},
                                         {"require", require_beside},
                                         {"step", step},
                                         {"tap", tap},
                                         {"test", declare},
                                         {"wait", wait_seconds},
                                         {"wait_until", wait_until},
                                         {0}};
    luaL_setfuncs(lua, functions, 0);
    return 0;
}
