// Systems whose `source` is a script. Their entities are visited by handle, in an order that a save keeps.
#include "systems.h"

#include "shortcut.h"

#include <diorama/properties.h>

#include <stdlib.h>
#include <string.h>

enum {
    VISITS_PER_CALL = 1024, // which share the time limit
    WORTH_A_SHORTCUT = 32,  // entities
};

static const script_file *find_file(const script_system *self, const dio_node *function, dio_diagnostics *diagnostics) {
    const char *name;
    return script_find_function(self->host, function, &name, diagnostics);
}

static const script_file *require_file(lua_State *lua, const script_system *self, const dio_node *function) {
    dio_diagnostics faults = {0};
    const script_file *file = find_file(self, function, &faults);
    script_raise_if(lua, &faults);
    return file;
}

static void push_families(lua_State *lua, const script_turn *job) {
    script_system *self = job->system;
    if (self->families != LUA_NOREF) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, self->families);
        return;
    }
    lua_newtable(lua);
    for (uint32_t i = 0; i < self->declared->family_count; i++) {
        const dio_visit *members = dio_run_in_order(&job->run, i);
        script_push_name(lua, self->declared->families[i].declared.name);
        lua_createtable(lua, (int)job->run.families[i].count, 0);
        for (uint32_t j = 0, count = 0; j < job->run.families[i].count; j++) {
            if (!dio_alive(job->run.world, members[j].entity))
                continue;
            script_push_entity(lua, members[j].entity);
            lua_rawseti(lua, -2, ++count);
        }
        lua_rawset(lua, -3);
    }
    lua_pushvalue(lua, -1);
    self->families = luaL_ref(lua, LUA_REGISTRYINDEX);
}

static void push_services(lua_State *lua, const script_system *self) {
    lua_newtable(lua);
    for (uint32_t i = 0; i < self->declared->service_count; i++) {
        if (!self->services[i].text)
            continue;
        int module = require_file(lua, self, &self->services[i])->module;
        script_push_name(lua, self->declared->services[i].service->declared.name);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, module);
        lua_rawset(lua, -3);
    }
}

// Listing the families takes time, so the function at `index` gets them, and then the services, only if it has
// parameters for them after the first `given`. Returns how many were pushed.
static int push_extras(lua_State *lua, const script_turn *job, int index, int given) {
    lua_Debug about;
    lua_pushvalue(lua, index);
    lua_getinfo(lua, ">u", &about);
    int wanted = about.isvararg ? 2 : about.nparams - given;
    if (wanted > 0)
        push_families(lua, job);
    if (wanted > 1)
        push_services(lua, job->system);
    return wanted < 0 ? 0 : wanted > 2 ? 2 : wanted;
}

// A state or a change of scene takes effect at once, so an entity may have left the family since it was gathered.
static bool is_member(const script_turn *job, dio_entity entity) {
    const dio_family *family = job->system->declared->main;
    for (const dio_term *term = family->terms; term < family->terms + family->term_count; term++)
        if (!term->optional &&
            (dio_get(job->run.world, entity, term->component) != NULL) == (term->access == DIO_WITHOUT))
            return false;
    return dio_alive(job->run.world, entity);
}

// An error leaves `next` after the entity that had it, for another call to go on from.
static void visit_entities(lua_State *lua, script_call *call) {
    script_turn *job = call->context;
    script_system *self = job->system;
    const dio_visit *first = job->next, *end = job->end - first > VISITS_PER_CALL ? first + VISITS_PER_CALL : job->end;
    job->next = job->end;
    script_push_named_function(lua, &self->update);
    int extras = push_extras(lua, job, 1, 2);
    lua_pushvalue(lua, 1);
    shortcut way = {0};
    // It is given up for this call once Lua has had to take over for most.
    int credit = end - first >= WORTH_A_SHORTCUT && !job->failed && open_shortcut(lua, &self->turn_arena, &way)
                     ? WORTH_A_SHORTCUT
                     : 0;
    for (job->next = first; job->next < end;) {
        dio_visit visit = *job->next++;
        if ((visit.dt <= 0 && self->declared->timeline != DIO_RENDER) ||
            (self->disturbed && !is_member(job, visit.entity)))
            continue;
        if (credit && take_shortcut(&way, visit.entity, visit.dt)) {
            credit++;
            continue;
        }
        credit -= credit > 0;
        self->disturbed = true;
        call->entity = job->run.entity = visit.entity;
        call->node_name = dio_entity_node_name(self->host->game, visit.entity);
        lua_pushvalue(lua, 1);
        script_push_entity(lua, visit.entity);
        lua_pushnumber(lua, visit.dt);
        for (int i = 0; i < extras; i++)
            lua_pushvalue(lua, 2 + i);
        lua_call(lua, 2 + extras, 0);
    }
}

static void update_once(lua_State *lua, script_call *call) {
    const script_turn *job = call->context;
    script_push_named_function(lua, &job->system->update);
    push_families(lua, job);
    lua_pushnumber(lua, job->run.dt);
    push_services(lua, job->system);
    lua_call(lua, 3, 0);
}

// `on_play_animation`, or any spelling that folds the same; of several, the least. If there is none, the name to ask
// for.
static void find_handler(lua_State *lua, const script_turn *job) {
    script_system *self = job->system;
    const char *wanted = dio_arena_format(&self->turn_arena, "on_%s", self->declared->messages[job->message].name),
               *best = NULL;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, require_file(lua, self, &self->update)->globals);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *name = lua_type(lua, -2) == LUA_TSTRING && lua_isfunction(lua, -1) ? lua_tostring(lua, -2) : NULL;
        if (name && dio_same_key(name, wanted) && (!best || strcmp(name, best) < 0))
            best = name;
    }
    lua_pop(lua, 1);
    self->handlers[job->message] = best ? best : wanted;
}

// Sends the value on the top of the stack to the entity that asked, or to all if none did.
static void send_reply(lua_State *lua, const dio_message *reply, dio_entity asker) {
    lua_pushstring(lua, reply->value.declared.name);
    lua_createtable(lua, 0, 1);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "value");
    script_send(lua, lua_gettop(lua) - 1, asker);
}

static void handle_message(lua_State *lua, script_call *call) {
    const script_turn *job = call->context;
    script_system *self = job->system;
    const script_file *file = require_file(lua, self, &self->update);
    if (!self->handlers[job->message])
        find_handler(lua, job);
    script_push_function(lua, file, self->handlers[job->message]);
    script_push_event(lua, job->run.event);
    script_push_entity(lua, call->entity);
    lua_call(lua, 2 + push_extras(lua, job, 1, 2), 1);
    const dio_message *reply = dio_message_reply(self->declared->messages[job->message].message);
    if (reply)
        send_reply(lua, reply, job->run.event->source);
}

static bool is_off(const script_system *self) {
    return self->host->turned_off.words.count &&
           dio_dictionary_find(&self->host->turned_off, self->off_key, strlen(self->off_key));
}

static void run_protected(script_turn *job, void (*function)(lua_State *lua, script_call *call)) {
    script_system *self = job->system;
    if (is_off(self)) {
        job->next = job->end;
        return;
    }
    script_call call = {.run = function,
                        .context = job,
                        .entity = job->run.entity,
                        .place = self->update.place,
                        .read_only = self->read_only,
                        .turn = job};
    job->failed = !script_run(self->host, &call);
    if (!call.overran)
        return;
    dio_dictionary_insert(&self->host->turned_off, self->off_key, strlen(self->off_key));
    dio_log(self->host->game, DIO_LOG_ERROR, "system '%s' is off until the next reload", self->declared->declared.name);
}

static void receive(const dio_run *run, uint32_t message, const dio_slice *slice) {
    (void)slice;
    script_system *self = run->state;
    self->disturbed = true;
    run_protected(&(script_turn){.system = self, .run = *run, .message = message}, handle_message);
}

static void look_for_update(lua_State *lua, script_call *call) {
    script_turn *job = call->context;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, require_file(lua, job->system, &job->system->update)->globals);
    job->only_receives = lua_getfield(lua, -1, "update") == LUA_TNIL;
}

static bool receives_anything(const dio_system *system) {
    for (uint32_t i = 0; i < system->message_count; i++)
        if (system->messages[i].receives)
            return true;
    return false;
}

// A system that has messages to handle needs no `update`.
static bool has_update(script_system *self) {
    script_turn job = {.system = self};
    if (receives_anything(self->declared) && !strchr(self->declared->source->text, '#'))
        script_run(self->host, &(script_call){.run = look_for_update, .context = &job, .place = self->update.place});
    return !job.only_receives;
}

static void update(const dio_run *run) {
    script_system *self = run->state;
    const dio_system *declared = self->declared;
    script_turn job = {.system = self, .run = *run};
    if (declared->strategy == DIO_GLOBAL && has_update(self)) {
        run_protected(&job, update_once);
    } else if (declared->strategy != DIO_GLOBAL && has_update(self)) {
        uint32_t family = (uint32_t)(declared->main - declared->families);
        job.next = dio_run_in_order(run, family);
        job.end = job.next + run->families[family].count;
        for (; job.next < job.end; dio_arena_clear(&self->turn_arena))
            run_protected(&job, visit_entities);
    }
    luaL_unref(self->host->lua, LUA_REGISTRYINDEX, self->families);
    self->families = LUA_NOREF;
    self->disturbed = false;
    memset(self->handlers, 0, declared->message_count * sizeof *self->handlers);
    dio_table_free(&self->leaving);
    self->leaving = (dio_table){0};
    dio_arena_clear(&self->turn_arena);
}

static dio_node name_function(dio_arena *arena, const dio_node *source) {
    dio_node function = *source;
    function.text = strchr(source->text, '#') ? source->text : dio_arena_format(arena, "%s#update", source->text);
    function.count = (uint32_t)strlen(function.text);
    return function;
}

static void mark_read_only(script_system *self) {
    const dio_system *declared = self->declared;
    self->read_only = dio_arena_allocate(&self->arena, dio_schema_component_count(self->host->schema));
    for (dio_access access = DIO_READ; access <= DIO_WRITE; access++)
        for (const dio_family *family = declared->families; family < declared->families + declared->family_count;
             family++)
            for (const dio_term *term = family->terms; term < family->terms + family->term_count; term++)
                if (term->access == access)
                    self->read_only[term->component->index] = access == DIO_READ;
}

static void add_system(script_host *host, const dio_system *declared) {
    script_system *self = dio_allocate(sizeof *self);
    *self = (script_system){.host = host, .declared = declared, .families = LUA_NOREF, .next = host->systems};
    host->systems = self;
    self->update = name_function(&self->arena, declared->source);
    self->off_key = dio_arena_format(&self->arena, "the system %s", declared->declared.name);
    self->handlers = dio_arena_allocate(&self->arena, declared->message_count * sizeof *self->handlers);
    self->services = dio_arena_allocate(&self->arena, declared->service_count * sizeof *self->services);
    for (uint32_t i = 0; i < declared->service_count; i++)
        if (declared->services[i].service->source)
            self->services[i] = name_function(&self->arena, declared->services[i].service->source);
    mark_read_only(self);
    dio_diagnostics none = {0};
    dio_implement_system(host->game,
                         &(dio_system_code){.name = declared->declared.name, .update_all = update, .receive = receive},
                         self, &none);
    dio_log_diagnostics(host->game, &none);
}

void script_add_systems(script_host *host) {
    const dio_system *declared;
    for (uint32_t i = 0; (declared = dio_schema_system_at(host->schema, i)); i++)
        if (declared->source)
            add_system(host, declared);
}

static void look_for_handler(lua_State *lua, script_call *call) {
    find_handler(lua, call->context);
}

static void check_system(script_system *self, dio_diagnostics *diagnostics) {
    const dio_system *declared = self->declared;
    script_host *host = self->host;
    for (uint32_t i = 0; i < declared->service_count; i++)
        if (self->services[i].text)
            find_file(self, &self->services[i], diagnostics);
    const script_file *file = find_file(self, &self->update, diagnostics);
    if (file && has_update(self))
        host->service.check_function(host, &self->update, diagnostics);
    for (uint32_t i = 0; file && i < declared->message_count; i++) {
        script_turn job = {.system = self, .message = i};
        if (!declared->messages[i].receives ||
            !script_run(host, &(script_call){.run = look_for_handler, .context = &job}))
            continue;
        const char *complaint = script_missing_function(host, file, self->handlers[i], &self->turn_arena);
        self->handlers[i] = NULL;
        if (complaint)
            dio_report(diagnostics, DIO_UNKNOWN_NAME, self->update.place, "system '%s' receives '%s', but %s",
                       declared->declared.name, declared->messages[i].name, complaint);
    }
}

void script_check_systems(script_host *host, dio_diagnostics *diagnostics) {
    for (script_system *self = host->systems; self; self = self->next)
        check_system(self, diagnostics);
}

void script_free_systems(script_host *host) {
    while (host->systems) {
        script_system *self = host->systems;
        host->systems = self->next;
        dio_arena_free(&self->turn_arena);
        dio_arena_free(&self->arena);
        free(self);
    }
}
