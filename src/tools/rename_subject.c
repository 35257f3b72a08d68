// What an old name stands for, and whether it can have the new one.
#include "../blueprint/resolver.h"
#include "../schema/declaring.h"
#include "rename.h"

#include <stdlib.h>

typedef struct finder {
    dio_game *game;
    dio_arena *arena;
    const char *from, *to;
    dio_diagnostics *diagnostics;
    const char *package;   // that has the name, which the game then cannot change
    const dio_type *owner; // of a field
    origin node;
    const char *other_path; // a second blueprint of that name
} finder;

const char *without_extension(dio_arena *arena, const char *path) {
    const char *dot = dio_path_is_document(path) ? strrchr(path, '.') : NULL;
    return dot ? dio_arena_string(arena, path, (size_t)(dot - path)) : path;
}

bool is_subject_blueprint(const subject *renamed, const blueprint *candidate, dio_arena *arena) {
    bool is_part = candidate->kind == BLUEPRINT_ENTRY || candidate->kind == BLUEPRINT_NODE;
    return renamed->path && dio_starts_with(candidate->file->path, renamed->path) &&
           strcmp(without_extension(arena, candidate->file->path), renamed->path) == 0 &&
           (!renamed->is_entry || (is_part && strcmp(candidate->name, renamed->name) == 0));
}

static bool find_component(finder *work, subject *found) {
    const dio_component *component = dio_schema_component(work->game->schema, work->from);
    if (dio_schema_shorthand(work->game->schema, work->from) || (component && component->package))
        work->package = component ? component->package : "std";
    else if (component)
        *found = (subject){.meaning = component, .declared = &component->value.declared};
    return found->declared;
}

// The path starts with a component or a type, and passes through lists, maps and optionals with no step of its own.
static bool find_field(finder *work, subject *found) {
    const dio_schema *schema = work->game->schema;
    const char *at = work->from + strcspn(work->from, ".");
    const char *head = dio_arena_string(work->arena, work->from, (size_t)(at - work->from));
    const dio_component *component = dio_schema_component(schema, head);
    const dio_type *type = component ? component->value.type : dio_schema_type(schema, head);
    const dio_field *field = NULL;
    for (size_t length; type && *at; at += length + 1) {
        while (type->kind == DIO_LIST || type->kind == DIO_MAP || type->kind == DIO_OPTIONAL)
            type = type->element;
        length = strcspn(at + 1, ".");
        field = dio_type_field(work->owner = type, dio_arena_string(work->arena, at + 1, length));
        type = field ? field->type : NULL;
    }
    if (field && (work->owner->package || !field->declared.place.file))
        work->package = work->owner->package ? work->owner->package : "std";
    else if (field)
        *found = (subject){.meaning = field, .declared = &field->declared};
    return found->declared;
}

static bool find_node(finder *work, subject *found) {
    library *self = &work->game->library;
    origin at = work->node = find_authored(self, work->from);
    if (!at.from || (!at.node && at.from == work->game->root_factory))
        return false;
    const recipe_child *label = at.from->labels[at.node];
    const scene *whole = at.node ? NULL : find_scene(work->game, work->from, DIO_NOWHERE, work->diagnostics);
    *found = (subject){.name = name_text(self, label->name),
                       .definition = whole ? whole->place : label->place,
                       .ordinal = label->ordinal > 1 ? label->ordinal : 0,
                       .scene_file = whole ? whole->source : NULL};
    return true;
}

static void offer_blueprint(finder *work, const char *path, const char *name, bool is_entry, subject *found) {
    path = without_extension(work->arena, path);
    if (!found->path)
        *found = (subject){.name = name, .path = path, .is_entry = is_entry};
    else if (strcmp(found->path, path) != 0)
        work->other_path = is_entry ? dio_arena_format(work->arena, "%s#%s", path, name) : path;
}

// A bare name that the search does not find may still be that of one file or one entry.
static void find_anywhere(finder *work, subject *found) {
    library *self = &work->game->library;
    shelved_paths files = list_game_files(work->game);
    for (uint32_t i = 0; i < files.count; i++) {
        const char *path = files.items[i].path, *stem = dio_path_stem(work->arena, path);
        if (dio_path_is_document(path) && !is_declaration_file(path) &&
            (strcmp(stem, work->from) == 0 || strcmp(dio_path_name(path), work->from) == 0))
            offer_blueprint(work, path, stem, false, found);
    }
    free(files.items);
    for (uint32_t i = 0; i < self->unchecked.count; i++) {
        const blueprint *entry = self->unchecked.items[i].named;
        if (entry->kind == BLUEPRINT_ENTRY && strcmp(entry->name, work->from) == 0)
            offer_blueprint(work, entry->file->path, entry->name, true, found);
    }
}

static bool find_file(finder *work, subject *found) {
    library *self = &work->game->library;
    dio_diagnostics ignored = {0};
    dio_node name = dio_make_string(work->arena, work->from);
    const blueprint *entry =
        strchr(work->from, '#') ? find_blueprint(self, (whereabouts){0}, &name, NULL, &ignored) : NULL;
    dio_diagnostics_free(&ignored);
    shelved_path file = entry ? (shelved_path){entry->file->source, entry->file->path}
                              : shelf_search(&self->files, (whereabouts){0}, SEARCH_DOCUMENT, work->from, NULL);
    if (file.path && file.source >= self->files.game_count)
        work->package = "a kit";
    else if (file.path && entry)
        offer_blueprint(work, entry->file->path, entry->name, true, found);
    else if (file.path && dio_path_is_document(file.path) && !is_declaration_file(file.path))
        offer_blueprint(work, file.path, dio_path_stem(work->arena, file.path), false, found);
    else
        find_anywhere(work, found);
    return found->path;
}

static void report_unknown(const finder *work, dio_rename_kind kind) {
    if (work->package) {
        dio_report(work->diagnostics, DIO_REFUSED, DIO_NOWHERE,
                   "'%s' is built in (it comes from %s), so it cannot be renamed", work->from, work->package);
    } else if (work->owner) {
        dio_report_unknown_field(work->diagnostics, work->owner, strrchr(work->from, '.') + 1, DIO_NOWHERE);
    } else if (strchr(work->from, '/') && kind != DIO_RENAME_BLUEPRINT &&
               dio_dictionary_find(&work->game->library.scenes, work->from, strcspn(work->from, "/"))) {
        report_unknown_id(&work->game->library, work->from, DIO_NOWHERE, work->diagnostics);
    } else {
        dio_diagnostic *fault =
            dio_report(work->diagnostics, DIO_UNKNOWN_NAME, DIO_NOWHERE, "the game has no %s '%s'",
                       kind ? dio_rename_kind_name(kind) : "component, field, node or blueprint", work->from);
        dio_suggestion suggestion = {.wanted = work->from};
        for (uint32_t i = 0; i < dio_schema_component_count(work->game->schema); i++)
            dio_suggest(&suggestion, dio_schema_component_at(work->game->schema, i)->name);
        dio_hint(work->diagnostics, fault, "a field is named as in health.hp, and a node by its id, as in cave/door");
        dio_hint_suggestion(work->diagnostics, fault, suggestion);
    }
}

static bool choose_subject(finder *work, dio_rename_kind wanted, subject *found) {
    static bool (*const finders[])(finder *, subject *) = {NULL, find_component, find_field, find_node, find_file};
    for (dio_rename_kind kind = DIO_RENAME_COMPONENT; kind <= DIO_RENAME_BLUEPRINT; kind++) {
        subject candidate = {0};
        if ((wanted && kind != wanted) || !finders[kind](work, &candidate))
            continue;
        candidate.kind = kind;
        candidate.name = candidate.declared ? candidate.declared->name : candidate.name;
        // A scene that has its name from its file follows that.
        bool follows = found->scene_file && is_subject_blueprint(&candidate, found->scene_file, work->arena) &&
                       strcmp(found->name, candidate.name) == 0;
        if (found->kind && !follows) {
            dio_diagnostic *fault =
                dio_report(work->diagnostics, DIO_REFUSED, DIO_NOWHERE, "'%s' is ambiguous: it is both a %s and a %s",
                           work->from, dio_rename_kind_name(found->kind), dio_rename_kind_name(kind));
            dio_hint(work->diagnostics, fault, "say which with --kind %s", dio_rename_kind_name(found->kind));
            return false;
        }
        *found = candidate;
    }
    if (!found->kind)
        report_unknown(work, wanted);
    else if (work->other_path)
        dio_report(work->diagnostics, DIO_REFUSED, DIO_NOWHERE, "'%s' is ambiguous: it may be '%s%s%s' or '%s'",
                   work->from, found->path, found->is_entry ? "#" : "", found->is_entry ? found->name : "",
                   work->other_path);
    return found->kind && !work->other_path;
}

// The new name may repeat what stands before the old one, since only the last part can change.
static const char *last_part(const finder *work, const subject *found) {
    int separator = found->kind == DIO_RENAME_FIELD ? '.' : found->is_entry ? '#' : '/';
    const char *from = strrchr(work->from, separator), *to = strrchr(work->to, separator);
    if (to && found->kind != DIO_RENAME_COMPONENT) {
        const char *before = dio_arena_string(work->arena, work->from, from ? (size_t)(from - work->from) : 0);
        const char *after = dio_arena_string(work->arena, work->to, (size_t)(to - work->to));
        if (found->declared ? !dio_same_name(before, after) : strcmp(before, after) != 0) {
            dio_report(work->diagnostics, DIO_REFUSED, DIO_NOWHERE,
                       "a rename changes only the last part of a name, so '%s' cannot become '%s'", work->from,
                       work->to);
            return NULL;
        }
    }
    to = to && found->kind != DIO_RENAME_COMPONENT ? to + 1 : work->to;
    return found->path && !found->is_entry ? without_extension(work->arena, to) : to;
}

static bool check_spelling(const finder *work, const subject *found) {
    const char *name = found->new_name;
    bool good = *name && !strchr("+-. ", *name) && !dio_ends_with(name, " ") && !strpbrk(name, "/#@()\\") &&
                dio_utf8_valid_length(name, strlen(name)) == strlen(name) && (!found->declared || is_valid_name(name));
    for (const char *at = name; *at; at++)
        good &= (uint8_t)*at >= ' ';
    if (!good)
        dio_report(work->diagnostics, DIO_BAD_NAME, DIO_NOWHERE, "'%s' cannot name a %s", name,
                   dio_rename_kind_name(found->kind));
    else if (strcmp(name, found->name) == 0)
        dio_report(work->diagnostics, DIO_REFUSED, DIO_NOWHERE, "it is named '%s' already", name);
    return good && strcmp(name, found->name) != 0;
}

static bool report_clash(const finder *work, const subject *found, dio_place place, const char *rival) {
    dio_report(work->diagnostics, DIO_DUPLICATE, place, "the name '%s' is taken already, by %s", found->new_name,
               rival);
    return false;
}

static bool check_component_name(const finder *work, const subject *found) {
    const dio_schema *schema = work->game->schema;
    const dio_component *rival = dio_schema_component(schema, found->new_name);
    if (rival && rival != found->meaning)
        return report_clash(work, found, rival->package ? DIO_NOWHERE : rival->value.declared.place,
                            dio_arena_format(work->arena, "the component %s", rival->qualified_name));
    if (dio_schema_shorthand(schema, found->new_name) || dio_same_name(found->new_name, "behavior"))
        return report_clash(work, found, DIO_NOWHERE, "a shorthand");
    return key_of(found->new_name) == KEY_COMPONENT || report_clash(work, found, DIO_NOWHERE, "a key of blueprints");
}

// Numbered siblings change together if one key makes them all. Otherwise only the last can leave the others, since
// their numbers would shift.
static bool check_node_siblings(const finder *work, const subject *found) {
    const factory *from = work->node.from;
    const recipe_child *own = from->labels[work->node.node];
    const recipe *parent = recipe_at(from, from->nodes[work->node.node].parent);
    for (const recipe_child *sibling = parent->children; sibling < parent->children + parent->child_count; sibling++) {
        if (strcmp(name_text(from->library, sibling->name), found->new_name) == 0)
            return report_clash(work, found, sibling->place, "another node with the same parent");
        bool together = sibling->place.file == own->place.file && sibling->place.start == own->place.start;
        if (sibling != own && sibling->name == own->name && (together ? found->ordinal : sibling > own)) {
            dio_diagnostic *fault =
                dio_report(work->diagnostics, DIO_REFUSED, own->place,
                           "'%s' is ambiguous: several nodes are named '%s'", work->from, found->name);
            dio_hint(work->diagnostics, fault,
                     together ? "give this instance an 'id'" : "rename the last of them first");
            return false;
        }
    }
    return true;
}

static bool check_file_name(const finder *work, const subject *found) {
    library *self = &work->game->library;
    const char *folder = dio_path_folder(work->arena, found->path);
    if (!found->is_entry && (strcmp(found->path, without_extension(work->arena, self->game_path)) == 0 ||
                             strcmp(found->path, "config") == 0)) {
        dio_report(work->diagnostics, DIO_REFUSED, DIO_NOWHERE, "'%s' is not a blueprint that can be renamed",
                   work->from);
        return false;
    }
    dio_node name = dio_make_string(
        work->arena, found->is_entry
                         ? dio_arena_format(work->arena, "/%s#%s", found->path, found->new_name)
                         : dio_arena_format(work->arena, "/%s", dio_path_join(work->arena, folder, found->new_name)));
    dio_diagnostics ignored = {0};
    const blueprint *entry = found->is_entry ? find_blueprint(self, (whereabouts){0}, &name, NULL, &ignored) : NULL;
    dio_diagnostics_free(&ignored);
    if (found->is_entry)
        return !entry || report_clash(work, found, entry->keys->place, "an entry or an alias");
    const char *rival = shelf_search(&self->files, (whereabouts){0}, SEARCH_DOCUMENT, name.text, NULL).path;
    return !rival || report_clash(work, found, DIO_NOWHERE, rival);
}

bool find_subject(survey *within, const dio_rename_desc *desc, subject *found, dio_diagnostics *diagnostics) {
    finder work = {
        .game = within->game, .arena = &within->arena, .from = desc->from, .to = desc->to, .diagnostics = diagnostics};
    if (!choose_subject(&work, desc->kind, found) || !(found->new_name = last_part(&work, found)) ||
        !check_spelling(&work, found))
        return false;
    if (found->kind == DIO_RENAME_COMPONENT)
        return check_component_name(&work, found);
    if (found->kind == DIO_RENAME_BLUEPRINT)
        return check_file_name(&work, found);
    if (found->kind == DIO_RENAME_NODE && work.node.node)
        return check_node_siblings(&work, found);
    if (found->kind == DIO_RENAME_NODE)
        return !find_authored(&work.game->library, found->new_name).from ||
               report_clash(&work, found, DIO_NOWHERE, "another scene, or the root");
    const dio_field *rival = dio_type_field(work.owner, found->new_name);
    return !rival || rival == found->meaning || report_clash(&work, found, rival->declared.place, "another field");
}
