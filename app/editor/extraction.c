// Making a blueprint of some nodes.
#include "luggage.h"
#include "party.h"

#include <stdlib.h>

// All of one node's keys go but those that say where and who it is.
static void extract_keys(const request *asked, site here, open_file *blueprint, const char *name) {
    dio_route import = dio_route_key(asked->arena, here.route, "import");
    clear_way(asked, here.file, import);
    const dio_node *keys = node_at(here.file, here.route);
    dio_entry *moved = dio_arena_allocate(asked->arena, (keys->count + 1) * sizeof *moved);
    uint32_t count = 0;
    const char *first_kept = NULL;
    for (uint32_t i = 0; keys->kind == DIO_NODE_MAP && i < keys->count; i++) {
        const char *key = keys->entries[i].key.text;
        if (!dio_same_key(key, "position") && !dio_same_key(key, "was"))
            moved[count++] = keys->entries[i];
        else if (!first_kept)
            first_kept = key;
    }
    dio_route root = dio_make_list(NULL, 0);
    set_at(asked, blueprint, root, dio_make_map(moved, count));
    for (uint32_t i = 0; i < count && !has_failed(asked); i++)
        put_comments(asked, blueprint, dio_route_key(asked->arena, root, moved[i].key.text),
                     take_comments(asked, here.file, dio_route_key(asked->arena, here.route, moved[i].key.text),
                                   DIO_COMMENTS_AHEAD));
    if (count && !has_failed(asked))
        dio_draft_put_comments(
            blueprint->draft, root, DIO_COMMENTS_CLOSING,
            dio_draft_take_comments(here.file->draft, here.route, DIO_COMMENTS_CLOSING, asked->arena));
    for (uint32_t i = 0; i < count; i++)
        remove_at(asked, here.file, dio_route_key(asked->arena, here.route, moved[i].key.text), here.route.count,
                  here.route.count + 1);
    change_file(asked, here.file,
                (dio_amendment){DIO_AMEND_INSERT, import, dio_make_string(asked->arena, name), .before = first_kept});
}

// Where one of several nodes goes in the blueprint.
static dio_route route_of_child(const request *asked, site child) {
    return dio_route_key(asked->arena, dio_route_key(asked->arena, dio_make_list(NULL, 0), "children"),
                         last_step(child.route)->text);
}

// The nodes become the children of one, which takes their place. Returns its address.
static const char *extract_children(const request *asked, const dio_outline_nodes *nodes, const site *sites,
                                    open_file *blueprint, const char *name) {
    dio_outline_node parent = dio_outline_parent(nodes->items[0]);
    const char *own = free_name(asked, parent, dio_path_name(name), NULL),
               *address = child_address(asked, parent, DIO_OUTLINE_ENTITY, own);
    uint32_t firm = find_site(asked, parent).firm;
    party moving = {0};
    for (uint32_t i = 0; i < nodes->count; i++)
        join_party(asked, &moving, nodes->items[i], address, dio_outline_name(nodes->items[i]));
    // The former ids are this copy's alone, so they stay out of the blueprint.
    record keys = new_record(asked->arena), patches = new_record(asked->arena);
    follow_new_ids(asked, &moving, &patches);
    free_party(&moving);
    put_text(&keys, "import", name);
    if (patches.node.count) {
        patches.node.style = keys.node.style = DIO_BLOCK;
        put_node(&keys, "children", patches.node);
    }
    for (uint32_t i = 0; i < nodes->count && !has_failed(asked); i++) {
        dio_route to = route_of_child(asked, sites[i]);
        member_comments comments = take_comments(asked, sites->file, sites[i].route, DIO_COMMENTS_ABOVE);
        change_file(asked, blueprint,
                    (dio_amendment){DIO_AMEND_INSERT, to, .like = entry_at(sites->file, sites[i].route)});
        put_comments(asked, blueprint, to, comments);
    }
    dio_route route = dio_route_key(asked->arena, route_start(sites->route, sites->route.count - 1), own);
    change_file(asked, sites->file,
                (dio_amendment){DIO_AMEND_INSERT, route, keys.node, .before = last_step(sites->route)->text});
    // The last goes first, since an item of a list goes with its only node, and those after it move up.
    for (uint32_t i = nodes->count; i--;)
        remove_at(asked, sites->file, sites[i].route, firm, sites[i].route.count);
    note_new_node(editor_of(asked), address);
    return address;
}

static int compare_nodes(const void *first, const void *second) {
    dio_place one = dio_outline_describe(*(const dio_outline_node *)first).place,
              other = dio_outline_describe(*(const dio_outline_node *)second).place;
    return (one.start > other.start) - (one.start < other.start);
}

// In the file's order, however they were picked.
static void gather_siblings(const request *asked, const dio_node *named, dio_outline_nodes *nodes, site *sites) {
    for (uint32_t i = 0; i < named->count && !has_failed(asked); i++)
        DIO_PUSH(nodes, need_outline(asked, &named->items[i]));
    if (nodes->count && !has_failed(asked))
        qsort(nodes->items, nodes->count, sizeof *nodes->items, compare_nodes);
    for (uint32_t i = 0; i < nodes->count && !has_failed(asked); i++) {
        dio_outline_node node = nodes->items[i];
        sites[i] = need_own_site(asked, node, "made a blueprint");
        if (!has_failed(asked) && (sites[i].kind == DIO_OUTLINE_INSTANCE ||
                                   !is_same_node(dio_outline_parent(node), dio_outline_parent(nodes->items[0]))))
            refuse_call(asked, "a blueprint is made from nodes that have one parent, and are not instances");
    }
    if (!named->count)
        refuse_call(asked, "a blueprint is made from at least one node");
    if (has_failed(asked) || !nodes->count || (nodes->count == 1 && !nodes->items->group))
        return;
    for (dio_outline_node above = dio_outline_parent(*nodes->items); above.group; above = dio_outline_parent(above)) {
        site group = find_site(asked, above);
        if (node_at(group.file, dio_route_key(asked->arena, group.route, "defaults")))
            refuse_call(asked, "they would lose the defaults of '%s'; make a blueprint of that group instead",
                        dio_outline_name(above));
    }
}

static bool has_blueprint(const request *asked, const char *name) {
    dio_diagnostics faults = {0};
    bool is_there = dio_find_factory(asked->game, name, NULL, &faults);
    for (uint32_t i = 0; i < faults.list.count; i++)
        is_there |= faults.list.items[i]->remark.file != NULL;
    dio_diagnostics_free(&faults);
    return is_there;
}

// Returns the address of the node that imports the blueprint.
static const char *fill_blueprint(request *asked, const dio_outline_nodes *nodes, const site *sites,
                                  open_file *blueprint, const char *name) {
    bool is_one = nodes->count == 1 && !nodes->items->group;
    dio_route *from = dio_arena_allocate(asked->arena, 2 * sizeof *from * nodes->count), *to = from + nodes->count;
    for (uint32_t i = 0; i < nodes->count; i++) {
        from[i] = sites[i].route;
        to[i] = is_one ? dio_make_list(NULL, 0) : route_of_child(asked, sites[i]);
    }
    luggage paths = pack_luggage(asked, (passage){sites->file, from, nodes->count}, nodes->items);
    if (is_one)
        extract_keys(asked, *sites, blueprint, name);
    const char *address =
        is_one ? asked->parameters[0]->items->text : extract_children(asked, nodes, sites, blueprint, name);
    deliver_luggage(asked, &paths, (passage){blueprint, to, nodes->count}, address);
    return address;
}

static dio_node extract_nodes(const request *given) {
    request copy = *given, *asked = &copy;
    const char *name = asked->parameters[1]->text, *folder = dio_blueprint_folder(asked->game);
    dio_outline_nodes nodes = {0};
    site *sites = dio_arena_allocate(asked->arena, (asked->parameters[0]->count + 1) * sizeof *sites);
    gather_siblings(asked, asked->parameters[0], &nodes, sites);
    open_file *blueprint =
        check_name(asked, dio_path_name(name))
            ? find_file(asked, name_in_game(asked, dio_arena_format(asked->arena, "%s%s%s.yml", folder,
                                                                    *folder ? "/" : "", name)))
            : NULL;
    record result = new_record(asked->arena);
    if (blueprint && blueprint->disk.exists) {
        refuse_call(asked, "%s exists already", blueprint->name);
    } else if (blueprint && has_blueprint(asked, name)) {
        refuse_call(asked, "there is a blueprint '%s' already, which this one would hide", name);
    } else if (blueprint && nodes.count && !has_failed(asked)) {
        put_text(&result, "node", fill_blueprint(asked, &nodes, sites, blueprint, name));
        put_text(&result, "file", blueprint->name);
    }
    free(nodes.items);
    label_step(asked, "Make the blueprint %s", name);
    return result.node;
}

const editor_method extraction_methods[] = {
    {{"node.extract", extract_nodes, 2, {{"nodes", LIST}, {"name", TEXT}}}, WRITES},
    {{0}, 0},
};
