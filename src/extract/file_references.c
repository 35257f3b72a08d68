// References as a blueprint can hold them: one inside the tree starts from its holder, and so leads into the copy.
#include "extraction.h"

#include <diorama/properties.h>

static const char *path_down(extraction *work, const extracted *from, const extracted *to) {
    return to->parent == from ? to->name
                              : dio_arena_format(&work->arena, "%s/%s", path_down(work, from, to->parent), to->name);
}

// From the subject to a member: so many steps up, and then down a path, which may be null.
typedef struct route {
    uint32_t climb;
    const char *descent;
} route;

static route route_to(extraction *work, const extracted *target) {
    const extracted *shared = work->subject, *other = target;
    while (shared != other)
        if (other->depth > shared->depth)
            other = other->parent;
        else
            shared = shared->parent;
    return (route){work->subject->depth - shared->depth, shared == target ? NULL : path_down(work, shared, target)};
}

static const char *relative_reference(extraction *work, route way) {
    if (!way.descent && way.climb < 2)
        return way.climb ? "parent" : "self";
    const char *path = way.descent;
    for (uint32_t i = 0; i < way.climb; i++)
        path = path ? dio_arena_format(&work->arena, "../%s", path) : "..";
    return dio_arena_format(&work->arena, way.climb ? "entity(%s)" : "child(%s)", path);
}

// A state's children are made after the rest of the tree, so only that state and they themselves can name them.
static bool is_made_in_time(const extraction *work, const extracted *target) {
    const extracted *host = target->brought ? target->brought->parent : NULL;
    for (const extracted *at = work->subject->brought; host && at; at = at->parent->brought)
        if (at->parent == host)
            return true;
    return !host || (host == work->subject && work->in_state);
}

static void warn_of_reference(extraction *work, const char *id, const char *consequence) {
    dio_report(work->diagnostics, DIO_MISFIT, DIO_NOWHERE, "'%s' refers to '%s', %s",
               dio_entity_id(work->game, work->subject->entity, &work->arena), id, consequence);
}

static dio_entity entity_named(extraction *work, const char *id) {
    origin authored = find_authored(&work->game->library, id);
    return authored.from ? authored_entity(authored.from, authored.node) : find_by_id(&work->game->library, id);
}

// Null if a blueprint cannot name it.
static const char *lasting_id(extraction *work, dio_entity entity) {
    library *self = &work->game->library;
    if (!entity || !is_current(self->world, entity))
        return NULL;
    dio_text text = {0};
    add_id(self, entity, &text);
    const char *id = dio_arena_string(&work->arena, text.bytes, text.length);
    dio_text_free(&text);
    bool is_spawned = strchr(id, '@'),
         has_name = !member_of(work, entity) && (is_spawned || find_authored(self, id).from);
    if (!has_name)
        warn_of_reference(work, id, "which a layer has brought and a blueprint cannot name, so that is null");
    else if (is_spawned)
        warn_of_reference(work, id, "which was spawned, and has that id only in this playthrough");
    return has_name ? id : NULL;
}

static dio_node absolute_reference(extraction *work, dio_entity entity) {
    const char *id = lasting_id(work, entity);
    return id ? file_text(work, dio_arena_format(&work->arena, "entity(%s)", id)) : dio_make_null();
}

const char *spelt_member(extraction *work, const char *reference) {
    const char *id = reference_argument(reference, "entity", &work->arena);
    return id && member_of(work, find_by_id(&work->game->library, id)) ? id : NULL;
}

dio_node file_entity(extraction *work, dio_entity entity) {
    static const char *const relatives[FIRST_NAMED_SYMBOL] = {NULL, "self", "parent", "owner"};
    library *self = &work->game->library;
    uint32_t symbol = symbol_of(entity);
    if (symbol) {
        const char *reference = symbol < FIRST_NAMED_SYMBOL ? relatives[symbol] : name_text(self, symbol);
        bool was_given = symbol >= FIRST_NAMED_SYMBOL && is_given(self, symbol);
        if (!was_given && !spelt_member(work, reference))
            return file_text(work, reference);
        entity = entity_named(work, reference_argument(reference, "entity", &work->arena));
    }
    const extracted *member = member_of(work, entity);
    return member && is_made_in_time(work, member) ? file_text(work, relative_reference(work, route_to(work, member)))
                                                   : absolute_reference(work, entity);
}

static void add_call(dio_text *out, const char *function, const char *argument) {
    dio_text_format(out, "%s(\"", function);
    for (const char *at = argument; *at; at++) {
        dio_text_append(out, "\\", *at == '"' || *at == '\\' || *at == '\n');
        dio_text_put(out, *at);
    }
    dio_text_add(out, "\")");
}

static dio_node as_expression(extraction *work, dio_entity entity) {
    const extracted *member = member_of(work, entity);
    const char *id = member ? NULL : lasting_id(work, entity);
    if (!member && !id)
        return dio_make_null();
    route way = member ? route_to(work, member) : (route){0};
    dio_text text = {0};
    dio_text_add(&text, member ? "= entity" : "= game");
    while (way.climb--)
        dio_text_add(&text, ".parent");
    if (id || way.descent)
        add_call(&text, id ? ".find" : ":child", id ? id : way.descent);
    dio_node expression = file_text(work, text.bytes);
    dio_text_free(&text);
    return expression;
}

dio_node file_step_entity(extraction *work, const char *id, step_reading reading) {
    dio_entity entity = entity_named(work, id);
    const extracted *member = member_of(work, entity);
    if (reading == READ_UNTYPED || (member && reading == READ_FROM_TARGET))
        return as_expression(work, entity);
    return member ? file_text(work, relative_reference(work, route_to(work, member)))
                  : absolute_reference(work, entity);
}
