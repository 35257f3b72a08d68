// Finding the tree that an entity owns, naming its members, and writing the file.
#include "extraction.h"

#include <diorama/properties.h>
#include <diorama/spawn.h>

const char *unused_name(extraction *work, dio_dictionary *taken, const char *name) {
    if (key_needs_sign(name) || strcmp(name, "..") == 0)
        name = dio_arena_format(&work->arena, "_%s", name);
    for (const char *candidate = name;;) {
        if (!dio_dictionary_insert(taken, candidate, strlen(candidate))->value.number++)
            return candidate;
        dio_slot *uses = &dio_dictionary_find(taken, name, strlen(name))->value;
        uses->number += candidate != name;
        candidate = dio_arena_format(&work->arena, "%s-%u", name, (unsigned)uses->number);
    }
}

extracted *member_of(const extraction *work, dio_entity entity) {
    const dio_slot *slot = entity ? dio_table_find(&work->members, entity) : NULL;
    return slot ? slot->pointer : NULL;
}

static bool is_child_of_state(const extraction *work, dio_entity host, dio_entity entity) {
    int32_t index = find_attachment(&work->game->layers, host, NULL);
    const entity_list *children =
        index < 0 ? NULL : &find_stack(&work->game->layers, host)->layers.items[index].children;
    for (uint32_t i = 0; children && i < children->count; i++)
        if (children->items[i] == entity)
            return true;
    return false;
}

static void join_parent(extraction *work, extracted *member) {
    const dio_world *world = work->game->world;
    extracted *parent = NULL;
    for (dio_entity above = member->entity; !parent;)
        parent = member_of(work, above = dio_parent(world, above));
    member->parent = parent;
    member->depth = parent->depth + 1;
    member->brought = is_child_of_state(work, parent->entity, member->entity) ? member : parent->brought;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = member;
    parent->last_child = member;
    if (dio_owner(world, member->entity) != parent->entity)
        dio_report(work->diagnostics, DIO_MISFIT, DIO_NOWHERE,
                   "'%s' is not owned by its parent, but in a blueprint every child is",
                   dio_entity_id(work->game, member->entity, &work->arena));
}

// Returns the root, or null if the tree is too deep for a file, in which each generation takes two levels.
static extracted *gather(extraction *work, dio_entity root) {
    const dio_world *world = work->game->world;
    for (dio_entity entity = root; entity; entity = dio_next_in_tree(world, root, entity)) {
        if (entity != root && !member_of(work, dio_owner(world, entity)))
            continue;
        extracted *member = dio_arena_copy(&work->arena, &(extracted){.entity = entity}, sizeof *member);
        if (entity != root)
            join_parent(work, member);
        dio_table_insert(&work->members, entity)->pointer = member;
        if (member->depth >= DIO_MAX_DOCUMENT_DEPTH / 2) {
            dio_report(work->diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE,
                       "the blueprint would nest deeper than the limit of %d levels", DIO_MAX_DOCUMENT_DEPTH);
            return NULL;
        }
    }
    return member_of(work, root);
}

static void name_children(extraction *work, const extracted *parent) {
    dio_dictionary names = {0};
    for (extracted *child = parent->first_child; child; child = child->next) {
        child->name = unused_name(work, &names, dio_entity_node_name(work->game, child->entity));
        name_children(work, child);
    }
    dio_dictionary_free(&names);
}

// Reading it back finds what is over a limit.
static bool write_blueprint(extraction *work, const dio_node *keys, const char *location) {
    dio_format format = dio_format_of(location);
    dio_text out = {0};
    if (format == DIO_JSON) {
        dio_write_json(keys, true, &out);
        dio_text_put(&out, '\n');
    } else {
        (format == DIO_YAML ? dio_write_yaml : dio_write_messagepack)(keys, &out);
    }
    if (out.length > DIO_MAX_FILE_BYTES)
        dio_report(work->diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE, "the blueprint would be over the limit of 256 MiB");
    const dio_file *file = out.length > DIO_MAX_FILE_BYTES
                               ? NULL
                               : dio_file_decode(&work->arena, location, out.bytes, out.length,
                                                 format == DIO_MESSAGEPACK, work->diagnostics);
    uint64_t failures = work->diagnostics->failures;
    bool good = file && dio_parse(&work->arena, file, format, work->diagnostics) &&
                work->diagnostics->failures == failures &&
                dio_write_file(location, out.bytes, out.length, work->diagnostics);
    dio_text_free(&out);
    return good;
}

bool dio_extract(dio_game *game, dio_entity entity, const char *location, dio_diagnostics *diagnostics) {
    if (!require_ordinary(game, entity, "extracted", diagnostics))
        return false;
    if (!dio_path_is_document(location)) {
        dio_report(diagnostics, DIO_BAD_PATH, DIO_NOWHERE,
                   "'%s' cannot be a blueprint: its name must end in .yml, .yaml, .json or .msgpack", location);
        return false;
    }
    uint64_t failures = diagnostics->failures;
    extraction work = {game, diagnostics, .thread_type = dio_schema_type(game->schema, "std.thread")};
    const extracted *root = gather(&work, entity);
    if (root) {
        name_children(&work, root);
        dio_node keys = file_entity_keys(&work, root);
        if (diagnostics->failures == failures)
            write_blueprint(&work, &keys, location);
    }
    dio_table_free(&work.members);
    dio_arena_free(&work.arena);
    return diagnostics->failures == failures;
}
