// Adding, copying, renaming and deleting nodes.
#include "sites.h"

#include <diorama/rename.h>

#include <stdlib.h>

bool check_name(const request *asked, const char *name) {
    if (!*name || strpbrk(name, "/#@") || operator_of(name) || strstr(name, "$(") || strcmp(name, ".") == 0 ||
        strcmp(name, "..") == 0)
        dio_report(asked->diagnostics, DIO_BAD_NAME, DIO_NOWHERE,
                   "'%s' cannot be a name: a name holds no '/', '#', '@' or '$(', and does not start with '+' or '-'",
                   name);
    return !has_failed(asked);
}

static bool is_name_taken(const request *asked, dio_outline_node holder, const char *name,
                          const dio_dictionary *taken) {
    return dio_outline_find(entity_round(holder), dio_arena_format(asked->arena, "/%s", name)).from ||
           dio_outline_find(entity_round(holder), dio_arena_format(asked->arena, "/#%s", name)).from ||
           (taken && dio_dictionary_find(taken, name, strlen(name)));
}

const char *free_name(const request *asked, dio_outline_node holder, const char *name, dio_dictionary *taken) {
    const char *dash = strrchr(name, '-'), *found = name;
    bool is_numbered = dash && dash > name && dash[1] && !dash[1 + strspn(dash + 1, "0123456789")];
    int stem = (int)(is_numbered ? (size_t)(dash - name) : strlen(name));
    for (uint32_t number = 2; is_name_taken(asked, holder, found, taken); number++)
        found = dio_arena_format(asked->arena, "%.*s-%u", stem, name, number);
    if (taken)
        dio_dictionary_insert(taken, found, strlen(found));
    return found;
}

const char *child_address(const request *asked, dio_outline_node parent, dio_outline_kind kind, const char *name) {
    return dio_arena_format(asked->arena, "%s/%s%s", address_of(editor_of(asked), entity_round(parent), asked->arena),
                            kind == DIO_OUTLINE_GROUP || kind == DIO_OUTLINE_TEMPLATE ? "#" : "", name);
}

bool is_new_node(const editor *self, const char *address) {
    return dio_dictionary_find(&self->store->new_nodes, address, strlen(address));
}

void note_new_node(editor *self, const char *address) {
    dio_dictionary_insert(&self->store->new_nodes, address, strlen(address));
}

static dio_node tell_new_node(const request *asked, const char *address) {
    if (!has_failed(asked))
        note_new_node(editor_of(asked), address);
    return dio_make_string(asked->arena, address);
}

site need_own_site(const request *asked, dio_outline_node node, const char *verb) {
    site here = find_site(asked, node);
    if (!here.file || (here.named.count && here.named.items == here.route.items))
        return here;
    refuse_call(asked, "'%s' cannot be %s here, since it %s", address_of(editor_of(asked), node, asked->arena), verb,
                !dio_outline_parent(node).from ? "is the root of its file"
                : here.named.count             ? "is only a path in a list"
                                               : "comes from a blueprint");
    return (site){0};
}

const dio_entry *entry_at(const open_file *file, dio_route route) {
    const dio_node *holder = node_at(file, route_start(route, route.count - 1));
    for (uint32_t i = 0; holder && holder->kind == DIO_NODE_MAP && i < holder->count; i++)
        if (strcmp(holder->entries[i].key.text, last_step(route)->text) == 0)
            return &holder->entries[i];
    return NULL;
}

static dio_outline_kind kind_of_keys(const dio_node *keys) {
    const dio_entry *type = dio_node_find_key(keys, "type");
    const char *word = type && dio_node_text(&type->value) ? type->value.text : "";
    return dio_same_key(word, "group")      ? DIO_OUTLINE_GROUP
           : dio_same_key(word, "template") ? DIO_OUTLINE_TEMPLATE
                                            : DIO_OUTLINE_ENTITY;
}

// A node takes one line if the one before it does, and otherwise a line for each key.
static dio_node laid_out(const open_file *file, dio_route route, dio_node keys) {
    const dio_node *holder = node_at(file, route_start(route, route.count - 1));
    const dio_node *last =
        holder && holder->kind == DIO_NODE_MAP && holder->count ? &holder->entries[holder->count - 1].value : NULL;
    bool is_terse = last && last->kind == DIO_NODE_MAP && last->count &&
                    last->place.start < last->entries->key.place.start &&
                    dio_place_line(last->place) == dio_place_line(last->entries[last->count - 1].key.place);
    keys.style = is_terse ? DIO_PLAIN : DIO_BLOCK;
    return keys.count || is_terse ? keys : empty_keys(file);
}

// An instance in a list has its name among its keys.
static dio_node with_id(const request *asked, const char *name, const dio_node *keys) {
    record item = new_record(asked->arena);
    put_text(&item, "id", name);
    for (uint32_t i = 0; keys->kind == DIO_NODE_MAP && i < keys->count; i++)
        if (!dio_same_key(keys->entries[i].key.text, "id") && !dio_same_key(keys->entries[i].key.text, "was"))
            put_node(&item, keys->entries[i].key.text, keys->entries[i].value);
    return item.node;
}

static dio_node add_node(const request *asked) {
    dio_outline_node parent = need_outline(asked, asked->parameters[0]);
    bool is_template = parent.group && dio_outline_describe(parent).kind == DIO_OUTLINE_TEMPLATE;
    site holder = is_template ? need_own_site(asked, parent, "given instances") : find_site(asked, parent);
    if (!holder.file || !check_name(asked, asked->parameters[1]->text))
        return dio_make_null();
    const char *name = free_name(asked, parent, asked->parameters[1]->text, NULL);
    dio_node keys = asked->parameters[2] ? *asked->parameters[2] : dio_make_map(NULL, 0);
    dio_amendment change = {
        DIO_AMEND_INSERT, route_in_section(asked, holder, is_template ? "instances" : "children", name), .value = keys};
    if (is_template && is_index_step(&change.route.items[change.route.count - 2])) {
        change.route.count--;
        change.value = with_id(asked, name, &keys);
    } else if (!is_template) {
        change.value = laid_out(holder.file, change.route, keys);
    }
    if (clear_way(asked, holder.file, change.route))
        change_file(asked, holder.file, change);
    label_step(asked, "Add %s", name);
    return tell_new_node(asked,
                         child_address(asked, parent, is_template ? DIO_OUTLINE_INSTANCE : kind_of_keys(&keys), name));
}

typedef struct renaming {
    dio_route route; // in the original
    const char *name;
} renaming;

typedef DIO_ARRAY(renaming) renaming_list;

// The members of a group or a template have their ids beside those of its copy's, so they need other names. The
// innermost come first.
static void rename_members(const request *asked, dio_outline_node holder, dio_dictionary *taken, renaming_list *found) {
    dio_outline_nodes members = {0};
    if (holder.group)
        dio_outline_children(holder, &members);
    for (uint32_t i = 0; i < members.count; i++) {
        rename_members(asked, members.items[i], taken, found);
        site member = find_site(asked, members.items[i]);
        if (member.named.count && member.named.items == member.route.items) {
            renaming next = {member.route, free_name(asked, holder, dio_outline_name(members.items[i]), taken)};
            DIO_PUSH(found, next);
        }
    }
    free(members.items);
}

// Without `was`, since the copy was never called anything else.
static void copy_entry(const request *asked, site here, const char *name, const renaming_list *members) {
    dio_route holder = route_start(here.route, here.route.count - 1), copy = dio_route_key(asked->arena, holder, name);
    const dio_node *map = node_at(here.file, holder);
    const dio_entry *entry = entry_at(here.file, here.route);
    const char *next = entry + 1 < map->entries + map->count ? entry[1].key.text : NULL;
    change_file(asked, here.file, (dio_amendment){DIO_AMEND_INSERT, copy, .like = entry, .before = next});
    remove_at(asked, here.file, dio_route_key(asked->arena, copy, "was"), copy.count, copy.count + 1);
    for (uint32_t i = 0; i < members->count; i++) {
        dio_route route = members->items[i].route;
        dio_node *steps = dio_arena_copy(asked->arena, route.items, route.count * sizeof *steps),
                 called = dio_make_string(asked->arena, members->items[i].name);
        steps[holder.count] = *last_step(copy);
        route.items = steps;
        if (is_index_step(last_step(route)))
            set_at(asked, here.file, dio_route_key(asked->arena, route, "id"), called);
        else
            change_file(asked, here.file, (dio_amendment){DIO_AMEND_RENAME, route, .value = called});
    }
}

static dio_node duplicate_node(const request *asked) {
    dio_outline_node node = need_outline(asked, asked->parameters[0]), parent = dio_outline_parent(node);
    site here = need_own_site(asked, node, "duplicated");
    if (!here.file)
        return dio_make_null();
    dio_dictionary taken = {0};
    renaming_list members = {0};
    const char *name = free_name(asked, parent, dio_outline_name(node), &taken);
    rename_members(asked, node, &taken, &members);
    dio_route list = route_start(here.route, here.route.count - 1);
    // Last, so that no instance that goes by its number gets another.
    if (is_index_step(last_step(here.route)))
        change_file(asked, here.file,
                    (dio_amendment){DIO_AMEND_INSERT,
                                    dio_route_index(asked->arena, list, node_at(here.file, list)->count),
                                    .value = with_id(asked, name, node_at(here.file, here.route))});
    else
        copy_entry(asked, here, name, &members);
    free(members.items);
    dio_dictionary_free(&taken);
    label_step(asked, "Duplicate %s", dio_outline_name(node));
    return tell_new_node(asked, child_address(asked, parent, here.kind, name));
}

static void take_renamed_file(void *context, const char *name, const char *new_name, const dio_text *bytes) {
    const request *asked = context;
    open_file *file = new_name ? NULL : find_file(asked, name);
    if (new_name)
        refuse_call(asked, "%s would have to be renamed too, which 'diorama rename' does", name);
    if (file)
        replace_file_bytes(file, dio_text_string(bytes), bytes->length);
}

static void rename_everywhere(const request *asked, const char *address, const char *name, bool is_new) {
    editor *self = editor_of(asked);
    dio_text summary = {0};
    dio_rename_desc desc = {.from = address,
                            .to = name,
                            .kind = DIO_RENAME_NODE,
                            .dry_run = true,
                            .leaves_no_was = is_new,
                            .take = take_renamed_file,
                            .context = (void *)asked};
    dio_rename(&self->desc, &desc, &summary, asked->diagnostics);
    dio_text_free(&summary);
}

// The id in a scene of what an open blueprint's node makes there, or null.
static const char *id_in_scenes(const request *asked, dio_outline_node node) {
    dio_place place = dio_outline_describe(node).place;
    for (uint32_t i = 0; dio_outline_root(asked->game, i).from; i++)
        for (dio_outline_node at = dio_outline_root(asked->game, i); at.from; at = dio_outline_next(at)) {
            bool is_namesake = at.node && !at.group && strcmp(dio_outline_name(at), dio_outline_name(node)) == 0;
            dio_place other = is_namesake ? dio_outline_describe(at).place : DIO_NOWHERE;
            if (is_namesake && other.file == place.file && other.start == place.start)
                return address_of(editor_of(asked), at, asked->arena);
        }
    return NULL;
}

// Adds to the `was` of the node whose keys are at the route, so that old saves find it.
static void leave_former_name(const request *asked, open_file *file, dio_route route, const char *former) {
    dio_route was = dio_route_key(asked->arena, route, "was");
    const dio_node *old = node_at(file, was), *first;
    dio_route at =
        old && old->kind != DIO_NODE_NULL ? dio_route_index(asked->arena, was, dio_node_several(old, &first)) : was;
    if (clear_way(asked, file, at))
        set_at(asked, file, at, dio_make_string(asked->arena, former));
}

// Nothing refers to a group, and the nodes of a blueprint that no scene has have no ids for the rest of the game.
static void rename_key(const request *asked, dio_outline_node node, const char *name) {
    site here = need_own_site(asked, node, "renamed");
    if (here.file && !node.group) {
        id_change change = {asked->parameters[0]->text,
                            child_address(asked, dio_outline_parent(node), here.kind, name)};
        redirect_references(asked, node, &(id_changes){.items = &change, .count = 1});
    }
    if (here.file && is_name_taken(asked, dio_outline_parent(node), name, NULL))
        refuse_call(asked, "the name '%s' is taken", name);
    else if (here.file && is_index_step(last_step(here.route)))
        set_at(asked, here.file, dio_route_key(asked->arena, here.route, "id"), dio_make_string(asked->arena, name));
    else if (here.file)
        change_file(asked, here.file,
                    (dio_amendment){DIO_AMEND_RENAME, here.route, .value = dio_make_string(asked->arena, name)});
    if (here.file && !node.group && !is_index_step(last_step(here.route)) &&
        !is_new_node(editor_of(asked), asked->parameters[0]->text))
        leave_former_name(asked, here.file,
                          dio_route_key(asked->arena, route_start(here.route, here.route.count - 1), name),
                          dio_outline_name(node));
}

static dio_node rename_node(const request *asked) {
    editor *self = editor_of(asked);
    const char *address = asked->parameters[0]->text, *name = asked->parameters[1]->text;
    dio_outline_node node = need_outline(asked, asked->parameters[0]), parent = dio_outline_parent(node);
    if (!node.from || !check_name(asked, name) || strcmp(name, dio_outline_name(node)) == 0)
        return *asked->parameters[0];
    const char *id = node.group || strcmp(address, "game") == 0 ? NULL
                     : strchr(address, '@')                     ? id_in_scenes(asked, node)
                                                                : address;
    if (id)
        rename_everywhere(asked, id, name, is_new_node(self, address));
    else
        rename_key(asked, node, name);
    const char *renamed = parent.from ? child_address(asked, parent, dio_outline_describe(node).kind, name) : name;
    if (!has_failed(asked) && strcmp(dio_text_string(&self->scene), address) == 0) {
        dio_text_truncate(&self->scene, 0);
        dio_text_add(&self->scene, name);
    }
    label_step(asked, "Rename %s", dio_outline_name(node));
    return is_new_node(self, address) ? tell_new_node(asked, renamed) : dio_make_string(asked->arena, renamed);
}

static dio_node delete_node(const request *asked) {
    dio_outline_node node = need_outline(asked, asked->parameters[0]), parent = dio_outline_parent(node);
    if (node.from && !parent.from)
        return delete_scene(asked, node);
    site here = find_site(asked, node), holder = find_site(asked, parent);
    if (!here.file || !holder.file)
        return dio_make_null();
    if (here.named.items != here.route.items)
        remove_at(asked, here.file, here.route, here.firm, here.route.count);
    if (here.named.count) {
        remove_at(asked, here.file, here.named, holder.firm, here.named.count);
    } else {
        holder = find_site(asked, entity_round(parent));
        const char *name = name_in_patch(node, numbered_name(node, asked->arena), asked->arena);
        dio_route route = route_in_section(asked, holder, "children", dio_arena_format(asked->arena, "-%s", name));
        if (clear_way(asked, holder.file, route))
            set_at(asked, holder.file, route, bare_null());
    }
    label_step(asked, "Delete %s", dio_outline_name(node));
    return dio_make_null();
}

static dio_node edit_node(const request *asked) {
    dio_outline_node node = need_outline(asked, asked->parameters[0]);
    site here = find_site(asked, node);
    if (!clear_way(asked, here.file, dio_route_key(asked->arena, here.route, "import")))
        return dio_make_null();
    make_edits(asked, here.file, here.route, asked->parameters[1]);
    const dio_node *keys = node_at(here.file, here.route);
    if (keys && !keys->count && here.route.count > here.firm)
        remove_at(asked, here.file, here.route, here.firm, here.route.count);
    label_step(asked, "Edit %s", dio_outline_name(node));
    return dio_make_null();
}

const editor_method node_methods[] = {
    {{"node.add", add_node, 2, {{"parent", TEXT}, {"name", TEXT}, {"keys", MAP}}}, WRITES},
    {{"node.duplicate", duplicate_node, 1, {{"node", TEXT}}}, WRITES},
    {{"node.rename", rename_node, 2, {{"node", TEXT}, {"name", TEXT}}}, WRITES},
    {{"node.delete", delete_node, 1, {{"node", TEXT}}}, WRITES},
    {{"node.edit", edit_node, 2, {{"node", TEXT}, {"edits", LIST}}}, WRITES},
    {{0}, 0},
};
