// The library `sound`. Its options are read as the arguments of the steps `sound` and `music` are.
#include "binding.h"

#include <diorama/audio.h>

enum { SOUND_BYTES = 512 };

static const dio_audio_service *check_audio(lua_State *lua) {
    return script_need_service(lua, "audio", "this game runs without sound");
}

static const char *check_clip(lua_State *lua) {
    const char *name = script_check_text(lua, 1);
    const char *path = dio_find_asset(script_game(lua), name, script_calling_file(lua));
    if (!path)
        dio_log(script_game(lua), DIO_LOG_WARN, "cannot find the sound '%s'", name);
    return path ? path : name;
}

static const dio_field *arguments_of(lua_State *lua, const char *step) {
    return &dio_schema_step(dio_game_schema(script_game(lua)), step)->value;
}

// The caller releases them.
static void *read_options(lua_State *lua, const dio_field *arguments) {
    if (lua_isnil(lua, 2)) {
        lua_newtable(lua);
        lua_replace(lua, 2);
    }
    luaL_checktype(lua, 2, LUA_TTABLE);
    script_charge(lua, SOUND_BYTES);
    script_scratch(lua);
    return script_to_value(lua, 2, script_host_of(lua)->call->entity, arguments);
}

static int play(lua_State *lua) {
    lua_settop(lua, 3);
    const dio_audio_service *audio = check_audio(lua);
    const char *clip = check_clip(lua);
    dio_entity from = lua_isnil(lua, 3) ? script_host_of(lua)->call->entity : script_check_living(lua, 3);
    const dio_field *arguments = arguments_of(lua, "std.sound");
    dio_sound *sound = read_options(lua, arguments);
    dio_string_set(&sound->clip, clip);
    bool waits = sound->wait;
    dio_entity made = waits ? 0 : audio->play(audio->state, from, sound);
    dio_value_release(arguments->type, sound);
    if (waits)
        script_raise(lua, "only a thread can wait for a sound; a script gets the event 'sound-finished'");
    script_push_entity(lua, made);
    return 1;
}

static int music(lua_State *lua) {
    lua_settop(lua, 2);
    const dio_audio_service *audio = check_audio(lua);
    const char *clip = lua_isnil(lua, 1) ? "" : check_clip(lua);
    const dio_field *arguments = arguments_of(lua, "std.music");
    dio_music *options = read_options(lua, arguments);
    dio_string_set(&options->clip, clip);
    dio_entity made = audio->play_music(audio->state, options);
    dio_value_release(arguments->type, options);
    script_push_entity(lua, made);
    return 1;
}

static float check_amount(lua_State *lua, int index) {
    lua_Number amount = luaL_optnumber(lua, index, 0);
    luaL_argcheck(lua, amount >= 0 && amount <= 1e9, index, "a number from 0 up expected");
    return (float)amount;
}

static const dio_component *check_writable(lua_State *lua, const char *name) {
    const dio_component *component = script_check_component(lua, name);
    script_check_writable(lua, component);
    return component;
}

// Null for a sound that has ended, which a script cannot be expected to know.
static dio_audio_playback *edit_playback(lua_State *lua) {
    return dio_edit(dio_game_world(script_game(lua)), lua_isnil(lua, 1) ? 0 : script_check_entity(lua, 1),
                    check_writable(lua, "std.audio-playback"));
}

static int stop(lua_State *lua) {
    float time = check_amount(lua, 2);
    dio_audio_playback *playback = edit_playback(lua);
    if (playback)
        playback->fade = (dio_audio_fade){.time = time, .stop = true};
    return 0;
}

static int volume(lua_State *lua) {
    dio_game *game = script_game(lua);
    const dio_map *buses =
        dio_get(dio_game_world(game), dio_game_root(game), script_check_component(lua, "std.audio-buses"));
    const char *name = script_check_text(lua, 1);
    const dio_audio_bus *bus = buses ? dio_map_find(*buses, name) : NULL;
    lua_pushnumber(lua, bus ? bus->volume : 1);
    return 1;
}

static int set_volume(lua_State *lua) {
    dio_game *game = script_game(lua);
    luaL_checknumber(lua, 2);
    dio_audio_fade fade = {.to = check_amount(lua, 2), .time = check_amount(lua, 3)};
    if (lua_type(lua, 1) == LUA_TSTRING) {
        const dio_component *buses = check_writable(lua, "std.audio-buses");
        const char *name = script_check_text(lua, 1);
        script_charge(lua, SOUND_BYTES + lua_rawlen(lua, 1));
        dio_audio_bus *bus =
            dio_map_edit(dio_add(dio_game_world(game), dio_game_root(game), buses), buses->value.type, name);
        bus->volume = fade.time > 0 ? bus->volume : fade.to;
        bus->fade = fade.time > 0 ? fade : (dio_audio_fade){0};
        return 0;
    }
    dio_audio_playback *playback = edit_playback(lua);
    if (playback) {
        playback->volume = fade.time > 0 ? playback->volume : fade.to;
        playback->fade = fade.time > 0 ? fade : (dio_audio_fade){0};
    }
    return 0;
}

static int length(lua_State *lua) {
    const dio_audio_service *audio = check_audio(lua);
    lua_pushnumber(lua, audio->length(audio->state, check_clip(lua)));
    return 1;
}

void script_open_sound(lua_State *lua) {
    static const luaL_Reg functions[] = {{"length", length},
                                         {"music", music},
                                         {"play", play},
                                         {"set_volume", set_volume},
                                         {"stop", stop},
                                         {"volume", volume},
                                         {0}};
    script_add_library(lua, "sound", functions);
}
