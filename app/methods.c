// The protocol's methods.
#include "protocol.h"

#include <diorama/events.h>
#include <diorama/gui.h>
#include <diorama/input.h>
#include <diorama/layers.h>
#include <diorama/picking.h>
#include <diorama/properties.h>
#include <diorama/query.h>
#include <diorama/saves.h>
#include <diorama/scenes.h>
#include <diorama/spawn.h>
#include <diorama/systems.h>

#include <inttypes.h>
#include <math.h>

static const char *text_at(const request *asked, int index) {
    return asked->parameters[index]->text;
}

static dio_entity entity_at(const request *asked, int index) {
    return asked->parameters[index] ? dio_find_entity(asked->game, text_at(asked, index), asked->diagnostics) : 0;
}

static const dio_component *component_at(const request *asked, int index) {
    const dio_schema *schema = dio_game_schema(asked->game);
    const dio_component *component = dio_schema_component(schema, text_at(asked, index));
    if (!component)
        dio_report_unknown_component(asked->diagnostics, schema, text_at(asked, index), DIO_NOWHERE);
    return component;
}

static bool failed(const request *asked) {
    return asked->diagnostics->failures;
}

static dio_node id_of(const request *asked, dio_entity entity) {
    const char *id = dio_entity_id(asked->game, entity, asked->arena);
    return id ? dio_make_string(asked->arena, id) : dio_make_null();
}

static dio_node step(const request *asked) {
    double ticks = 1;
    const dio_node *given = asked->parameters[0];
    if (given && (!dio_node_number(given, &ticks) || ticks < 0 || ticks > UINT32_MAX || ticks != floor(ticks)))
        dio_report_expected(asked->diagnostics, given, "a whole number of ticks, from 0");
    for (uint32_t i = 0; !failed(asked) && i < (uint32_t)ticks; i++)
        dio_game_advance(asked->game);
    return dio_make_integer(asked->arena, (int64_t)dio_game_tick(asked->game));
}

static dio_node get(const request *asked) {
    dio_node value = dio_make_null();
    dio_entity entity = entity_at(asked, 0);
    if (entity)
        dio_get_property(asked->game, entity, text_at(asked, 1), asked->arena, &value, asked->diagnostics);
    return value;
}

static dio_node set(const request *asked) {
    dio_entity entity = entity_at(asked, 0);
    if (entity)
        dio_set_property(asked->game, entity, text_at(asked, 1), asked->parameters[2], true, asked->diagnostics);
    return dio_make_null();
}

static dio_node has(const request *asked) {
    dio_entity entity = dio_find_entity(asked->game, text_at(asked, 0), NULL);
    return dio_make_bool(asked->parameters[1]
                             ? dio_get(dio_game_world(asked->game), entity, component_at(asked, 1)) != NULL
                             : entity != 0);
}

static dio_node remove_component(const request *asked) {
    dio_entity entity = entity_at(asked, 0);
    const dio_component *component = component_at(asked, 1);
    if (entity && component && !dio_remove(dio_game_world(asked->game), entity, component))
        dio_report(asked->diagnostics, DIO_NO_TARGET, DIO_NOWHERE, "'%s' has no component '%s' to remove",
                   text_at(asked, 0), component->name);
    return dio_make_null();
}

static dio_node destroy(const request *asked) {
    dio_entity entity = entity_at(asked, 0);
    if (entity)
        dio_destroy_entity(asked->game, entity, asked->diagnostics);
    return dio_make_null();
}

// In the order of the tree, which unlike that of storage does not depend on what has happened to the entities.
static dio_node find(const request *asked) {
    const dio_world *world = dio_game_world(asked->game);
    const dio_component *component = component_at(asked, 0);
    dio_node ids = dio_make_list(NULL, 0);
    for (dio_entity entity = dio_first_child(world, 0); component && entity;
         entity = dio_next_in_tree(world, 0, entity))
        if (dio_get(world, entity, component))
            dio_list_node_add(asked->arena, &ids, id_of(asked, entity));
    return ids;
}

static dio_node count(const request *asked) {
    return dio_make_integer(asked->arena, dio_count(dio_game_world(asked->game), component_at(asked, 0)));
}

static dio_node spawn(const request *asked) {
    dio_entity owner = entity_at(asked, 2);
    dio_factory *from =
        failed(asked) ? NULL : dio_find_factory(asked->game, text_at(asked, 0), NULL, asked->diagnostics);
    return id_of(asked, dio_spawn_with(from, owner, asked->parameters[1], asked->diagnostics));
}

static dio_node clone_entity(const request *asked) {
    dio_entity entity = entity_at(asked, 0);
    return id_of(asked, entity ? dio_clone(asked->game, entity, asked->diagnostics) : 0);
}

static dio_node attach(const request *asked) {
    dio_entity entity = entity_at(asked, 0);
    if (entity)
        dio_attach(asked->game, entity, text_at(asked, 1), NULL, asked->parameters[2], asked->diagnostics);
    return dio_make_null();
}

static dio_node detach(const request *asked) {
    dio_entity entity = entity_at(asked, 0);
    if (entity)
        dio_detach(asked->game, entity, text_at(asked, 1), NULL, asked->diagnostics);
    return dio_make_null();
}

static dio_node send(const request *asked) {
    dio_event_desc desc = {
        .type = text_at(asked, 0), .data = asked->parameters[1], .to = entity_at(asked, 2), .bounded = true};
    if (!failed(asked))
        dio_send(asked->game, &desc, asked->diagnostics);
    return dio_make_null();
}

static dio_node input(const request *asked) {
    double value = 0;
    bool pressed = false;
    if (dio_node_number(asked->parameters[1], &value) || dio_node_bool(asked->parameters[1], &pressed))
        dio_input(asked->game, text_at(asked, 0), pressed ? 1 : (float)value, asked->diagnostics);
    else
        dio_report_expected(asked->diagnostics, asked->parameters[1], "a number");
    return dio_make_null();
}

static dio_node scene(const request *asked) {
    dio_change_scene(asked->game, text_at(asked, 0), asked->parameters[1], asked->diagnostics);
    return dio_make_null();
}

static dio_node explain(const request *asked) {
    dio_node layers = dio_make_null();
    dio_entity entity = entity_at(asked, 0);
    if (entity)
        dio_explain(asked->game, entity, text_at(asked, 1), asked->arena, &layers, asked->diagnostics);
    return layers;
}

static dio_node warnings_of(const request *asked) {
    dio_node result = dio_make_map(NULL, 0), warnings = dio_make_list(NULL, 0);
    dio_text text = {0};
    for (uint32_t i = 0; i < asked->diagnostics->list.count; i++) {
        dio_text_truncate(&text, 0);
        dio_diagnostic_print(asked->diagnostics->list.items[i], &text);
        dio_text_truncate(&text, text.length - 1);
        if (asked->diagnostics->list.items[i]->severity == DIO_WARNING)
            dio_list_node_add(asked->arena, &warnings, dio_make_string(asked->arena, text.bytes));
    }
    dio_text_free(&text);
    dio_map_node_add(asked->arena, &result, "warnings", warnings);
    return result;
}

static dio_node reload(const request *asked) {
    dio_reload(asked->game, asked->diagnostics);
    return warnings_of(asked);
}

static dio_node save(const request *asked) {
    dio_save_desc desc = {.entity = asked->parameters[1] ? entity_at(asked, 1) : 0};
    if (desc.entity || !asked->parameters[1])
        dio_save(asked->game, text_at(asked, 0), &desc, asked->diagnostics);
    return warnings_of(asked);
}

static dio_node load(const request *asked) {
    dio_load(asked->game, text_at(asked, 0), asked->diagnostics);
    return warnings_of(asked);
}

static dio_node extract(const request *asked) {
    dio_entity entity = entity_at(asked, 0);
    if (entity)
        dio_extract(asked->game, entity, text_at(asked, 1), asked->diagnostics);
    return dio_make_null();
}

static dio_node dump(const request *asked) {
    return dio_dump_node(asked->game, asked->arena);
}

static dio_node hash(const request *asked) {
    return dio_make_string(asked->arena, dio_arena_format(asked->arena, "%016" PRIx64, dio_hash(asked->game)));
}

dio_node describe_timings(const request *asked) {
    static const char *const timelines[] = {"fixed", "variable", "render"};
    dio_arena *arena = asked->arena;
    dio_node all = dio_make_list(NULL, 0);
    const dio_timing *timing;
    for (uint32_t i = 0; (timing = dio_system_timing(asked->game, i)); i++) {
        dio_node row = dio_make_map(NULL, 0);
        dio_map_node_add(arena, &row, "system", dio_make_string(arena, timing->system->declared.name));
        dio_map_node_add(arena, &row, "timeline", dio_make_string(arena, timelines[timing->system->timeline]));
        dio_map_node_add(arena, &row, "wave", dio_make_integer(arena, timing->wave));
        dio_map_node_add(arena, &row, "entities", dio_make_integer(arena, timing->entities));
        dio_map_node_add(arena, &row, "turns", dio_make_integer(arena, (int64_t)timing->turns));
        dio_map_node_add(arena, &row, "last", dio_make_number(arena, timing->last));
        dio_map_node_add(arena, &row, "longest", dio_make_number(arena, timing->longest));
        dio_map_node_add(arena, &row, "total", dio_make_number(arena, timing->total));
        dio_list_node_add(arena, &all, row);
    }
    return all;
}

static dio_node numbers_node(dio_arena *arena, const float *numbers, size_t count) {
    dio_node list = dio_make_list(NULL, 0);
    for (size_t i = 0; i < count; i++)
        dio_list_node_add(arena, &list, dio_make_number(arena, round(numbers[i] * 1e4) / 1e4));
    return list;
}

static dio_node widget(const request *asked) {
    const dio_gui_service *gui = dio_find_service(asked->game, "gui");
    dio_arena *arena = asked->arena;
    dio_widget_report seen = gui->describe(gui->state, entity_at(asked, 0), arena);
    const float box[] = {seen.box.x, seen.box.y, seen.box.width, seen.box.height},
                at[] = {seen.pointer.x, seen.pointer.y};
    dio_node result = dio_make_map(NULL, 0);
    dio_map_node_add(arena, &result, "text", seen.text ? dio_make_string(arena, seen.text) : dio_make_null());
    dio_map_node_add(arena, &result, "focused", dio_make_bool(seen.focused));
    dio_map_node_add(arena, &result, "box",
                     seen.on_screen ? numbers_node(arena, box, DIO_COUNT(box)) : dio_make_null());
    dio_map_node_add(arena, &result, "pointer",
                     seen.on_screen ? numbers_node(arena, at, DIO_COUNT(at)) : dio_make_null());
    return result;
}

static dio_node pick_node(const request *asked, const dio_pick *hit) {
    dio_arena *arena = asked->arena;
    const float point[] = {hit->point.x, hit->point.y, hit->point.z},
                normal[] = {hit->normal.x, hit->normal.y, hit->normal.z};
    dio_node result = dio_make_map(NULL, 0);
    dio_map_node_add(arena, &result, "id", id_of(asked, hit->entity));
    dio_map_node_add(arena, &result, "part", id_of(asked, hit->part));
    dio_map_node_add(arena, &result, "point", numbers_node(arena, point, DIO_COUNT(point)));
    dio_map_node_add(arena, &result, "normal", numbers_node(arena, normal, DIO_COUNT(normal)));
    dio_map_node_add(arena, &result, "distance", numbers_node(arena, &hit->distance, 1).items[0]);
    dio_map_node_add(arena, &result, "widget", dio_make_bool(hit->widget));
    return result;
}

static dio_node pick(const request *asked) {
    double at[2] = {0};
    for (int i = 0; i < 2; i++)
        if (!dio_node_number(asked->parameters[i], &at[i]) || !(fabs(at[i]) <= 1))
            dio_report_expected(asked->diagnostics, asked->parameters[i], "a place on the screen, from -1 to 1");
    dio_pick_filter filter = {.with = asked->parameters[2] ? component_at(asked, 2) : NULL};
    if (failed(asked))
        return dio_make_null();
    const dio_picking_service *picking = dio_find_service(asked->game, "picking");
    dio_view view = dio_current_view(asked->game);
    dio_picks hits = picking->at(picking->state, &view, (dio_vec2){(float)at[0], (float)at[1]}, &filter);
    dio_node *items = dio_arena_allocate(asked->arena, hits.count * sizeof *items);
    for (uint32_t i = 0; i < hits.count; i++)
        items[i] = pick_node(asked, &hits.items[i]);
    return dio_make_list(items, hits.count);
}

static const method methods[] = {
    {"step", step, 0, {{"ticks", ANY_VALUE}}},
    {"get", get, 2, {{"id", TEXT}, {"property", TEXT}}},
    {"set", set, 3, {{"id", TEXT}, {"property", TEXT}, {"value", ANY_VALUE}}},
    {"has", has, 1, {{"id", TEXT}, {"component", TEXT}}},
    {"remove", remove_component, 2, {{"id", TEXT}, {"component", TEXT}}},
    {"destroy", destroy, 1, {{"id", TEXT}}},
    {"find", find, 1, {{"component", TEXT}}},
    {"count", count, 1, {{"component", TEXT}}},
    {"spawn", spawn, 1, {{"blueprint", TEXT}, {"parameters", MAP}, {"owner", TEXT}}},
    {"clone", clone_entity, 1, {{"id", TEXT}}},
    {"attach", attach, 2, {{"id", TEXT}, {"blueprint", TEXT}, {"parameters", MAP}}},
    {"detach", detach, 2, {{"id", TEXT}, {"blueprint", TEXT}}},
    {"send", send, 1, {{"type", TEXT}, {"data", MAP}, {"to", TEXT}}},
    {"input", input, 2, {{"control", TEXT}, {"value", ANY_VALUE}}},
    {"widget", widget, 1, {{"id", TEXT}}},
    {"pick", pick, 2, {{"x", ANY_VALUE}, {"y", ANY_VALUE}, {"with", TEXT}}},
    {"scene", scene, 1, {{"name", TEXT}, {"parameters", MAP}}},
    {"explain", explain, 2, {{"id", TEXT}, {"property", TEXT}}},
    {"reload", reload, 0, {{0}}},
    {"save", save, 1, {{"file", TEXT}, {"id", TEXT}}},
    {"load", load, 1, {{"file", TEXT}}},
    {"extract", extract, 2, {{"id", TEXT}, {"file", TEXT}}},
    {"dump", dump, 0, {{0}}},
    {"hash", hash, 0, {{0}}},
    {"timings", describe_timings, 0, {{0}}},
};

const method *method_at(size_t index) {
    return index < DIO_COUNT(methods) ? &methods[index] : NULL;
}
