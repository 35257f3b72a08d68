// Moving nodes: to another parent, or into a blueprint of their own.
#include "sites.h"

#include <diorama/properties.h>
#include <diorama/vectors.h>

#include <stdlib.h>

void leave_former_name(const request *asked, open_file *file, dio_route route, const char *former) {
    dio_route was = dio_route_key(asked->arena, route, "was");
    const dio_node *old = node_at(file, was), *first;
    dio_route at =
        old && old->kind != DIO_NODE_NULL ? dio_route_index(asked->arena, was, dio_node_several(old, &first)) : was;
    if (clear_way(asked, file, at))
        set_at(asked, file, at, dio_make_string(asked->arena, former));
}

typedef struct redirection {
    const request *asked;
    open_file *file;
    const char *from, *to; // each is `entity(` and an id
    dio_node steps[DIO_MAX_DOCUMENT_DEPTH + 1];
} redirection;

static void redirect_in(redirection *work, const dio_node *node, uint32_t depth) {
    dio_arena *arena = work->asked->arena;
    const char *rest =
        node->kind == DIO_NODE_SCALAR && dio_starts_with(node->text, work->from) ? node->text + strlen(work->from) : "";
    if (*rest == ')' || *rest == '/')
        set_at(work->asked, work->file, dio_make_list(work->steps, depth),
               dio_make_string(arena, dio_arena_format(arena, "%s%s", work->to, rest)));
    for (uint32_t i = 0; (node->kind == DIO_NODE_MAP || node->kind == DIO_NODE_LIST) && i < node->count; i++) {
        work->steps[depth] = node->kind == DIO_NODE_MAP ? node->entries[i].key : dio_make_integer(arena, i);
        redirect_in(work, node->kind == DIO_NODE_MAP ? &node->entries[i].value : &node->items[i], depth + 1);
    }
}

static void redirect_references(const request *asked, open_file *file, const char *from, const char *to) {
    redirection work = {asked, file, .from = dio_arena_format(asked->arena, "entity(%s", from),
                        .to = dio_arena_format(asked->arena, "entity(%s", to)};
    if (!has_failed(asked))
        redirect_in(&work, dio_draft_root(file->draft), 0);
}

// An entity that changes its id keeps its references, and its place in old saves.
static void follow_new_id(const request *asked, site from, open_file *file, dio_route route, const char *old_id,
                          const char *new_id) {
    redirect_references(asked, from.file, old_id, new_id);
    if (file != from.file)
        redirect_references(asked, file, old_id, new_id);
    if (is_new_node(editor_of(asked), old_id))
        note_new_node(editor_of(asked), new_id);
    else if (!strchr(old_id, '@'))
        leave_former_name(asked, file, route, old_id);
}

// The transform that keeps the entity where it is, under the new parent. The world works it out, on a stand-in.
static dio_transform transform_under(dio_game *game, dio_entity entity, dio_entity parent, const dio_transform *own) {
    dio_world *world = dio_game_world(game);
    const dio_component *transform = dio_schema_component(dio_game_schema(game), "std.transform");
    dio_entity stand_in = dio_create(world, dio_game_root(game));
    dio_set_parent(world, stand_in, dio_parent(world, entity));
    dio_set(world, stand_in, transform, own);
    const dio_transform *moved =
        dio_set_parent(world, stand_in, parent) == DIO_LINKED ? dio_get(world, stand_in, transform) : NULL;
    dio_transform result = moved ? *moved : *own;
    dio_destroy(world, stand_in);
    return result;
}

static void override_if_moved(request *asked, const char *address, const char *property, dio_vec3 from, dio_vec3 to) {
    if (dio_vec3_length(dio_vec3_subtract(from, to)) < 1e-5F || !save_changes(asked))
        return;
    const float axes[] = {to.x, to.y, to.z};
    dio_node value = dio_make_list(NULL, 0);
    for (size_t i = 0; i < DIO_COUNT(axes); i++)
        dio_list_node_add(asked->arena, &value, dio_make_number(asked->arena, round(axes[i] * 1e5) / 1e5 + 0.0));
    override_value(asked, find_outline(editor_of(asked), address), property, &value);
}

static bool can_move(const request *asked, dio_outline_node node, dio_outline_node parent) {
    for (dio_outline_node above = parent; above.from; above = dio_outline_parent(above))
        if (is_same_node(above, node))
            refuse_call(asked, "a node cannot be moved into itself");
    bool involves_template = dio_outline_describe(node).kind == DIO_OUTLINE_INSTANCE ||
                             dio_outline_describe(parent).kind == DIO_OUTLINE_TEMPLATE;
    if (involves_template && !is_same_node(dio_outline_parent(node), parent))
        refuse_call(asked, "an instance stays in its template, and nothing else goes there");
    return !has_failed(asked);
}

static void move_item(const request *asked, site from, site next) {
    dio_route list = route_start(from.route, from.route.count - 1);
    dio_node item = *node_at(from.file, from.route);
    uint32_t old = read_count(asked, last_step(from.route), 0);
    uint32_t index = next.file && route_starts_with(next.route, list)
                         ? read_count(asked, &next.route.items[list.count], 0)
                         : node_at(from.file, list)->count;
    change_file(asked, from.file,
                (dio_change){DIO_CHANGE_INSERT, dio_route_index(asked->arena, list, index), .value = item});
    change_file(asked, from.file,
                (dio_change){DIO_CHANGE_REMOVE, .route = dio_route_index(asked->arena, list, old + (index <= old))});
}

// Returns the entry's new route.
static dio_route move_entry(const request *asked, site from, uint32_t firm, site to, const char *name, site next) {
    const dio_entry *entry = entry_at(from.file, from.route);
    remove_at(asked, from.file, from.route, firm, from.route.count);
    dio_route route = route_in_section(asked, to, from.kind == DIO_OUTLINE_INSTANCE ? "instances" : "children", name);
    if (clear_way(asked, to.file, route))
        change_file(asked, to.file,
                    (dio_change){DIO_CHANGE_INSERT, route, .like = entry,
                                 .before = next.named.count ? last_step(next.named)->text : NULL});
    return route;
}

static dio_node move_node(const request *given) {
    request copy = *given, *asked = &copy;
    const char *old_id = asked->parameters[0]->text;
    dio_outline_node node = need_outline(asked, asked->parameters[0]),
                     parent = need_outline(asked, asked->parameters[1]);
    site from = need_own_site(asked, node, "moved"), holder = find_site(asked, dio_outline_parent(node)),
         to = find_site(asked, parent);
    site next = asked->parameters[2] ? find_site(asked, need_outline(asked, asked->parameters[2])) : (site){0};
    if (has_failed(asked) || !can_move(asked, node, parent))
        return dio_make_null();
    label_step(asked, "Move %s", dio_outline_name(node));
    bool stays = is_same_node(entity_round(dio_outline_parent(node)), entity_round(parent));
    const char *name = stays ? last_step(from.route)->text : free_name(asked, parent, dio_outline_name(node), NULL);
    if (is_index_step(last_step(from.route)))
        move_item(asked, from, next);
    dio_route route =
        is_index_step(last_step(from.route)) ? from.route : move_entry(asked, from, holder.firm, to, name, next);
    const char *new_id = stays ? old_id : child_address(asked, parent, from.kind, name);
    if (stays || node.group || has_failed(asked))
        return dio_make_string(asked->arena, new_id);
    follow_new_id(asked, from, to.file, route, old_id, new_id);
    const dio_component *transform = dio_schema_component(dio_game_schema(asked->game), "std.transform");
    dio_entity entity = dio_find_entity(asked->game, old_id, NULL);
    dio_entity new_parent =
        dio_find_entity(asked->game, address_of(editor_of(asked), entity_round(parent), asked->arena), NULL);
    const dio_transform *live = dio_get(dio_game_world(asked->game), entity, transform);
    dio_transform own = live ? *live : *(const dio_transform *)transform->value.defaults;
    dio_transform moved = entity && new_parent ? transform_under(asked->game, entity, new_parent, &own) : own;
    override_if_moved(asked, new_id, "std.transform.position", own.position, moved.position);
    override_if_moved(asked, new_id, "std.transform.rotation", own.rotation, moved.rotation);
    override_if_moved(asked, new_id, "std.transform.scale", own.scale, moved.scale);
    return dio_make_string(asked->arena, new_id);
}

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
    set_at(asked, blueprint, dio_make_list(NULL, 0), dio_make_map(moved, count));
    for (uint32_t i = 0; i < count; i++)
        remove_at(asked, here.file, dio_route_key(asked->arena, here.route, moved[i].key.text), here.route.count,
                  here.route.count + 1);
    change_file(asked, here.file,
                (dio_change){DIO_CHANGE_INSERT, import, dio_make_string(asked->arena, name), .before = first_kept});
}

// The nodes become the children of one, which takes their place. Returns its address.
static const char *extract_children(const request *asked, const dio_outline_nodes *nodes, const site *sites,
                                    open_file *blueprint, const char *name) {
    dio_outline_node parent = dio_outline_parent(nodes->items[0]);
    const char *own = free_name(asked, parent, dio_path_name(name), NULL),
               *address = child_address(asked, parent, DIO_OUTLINE_ENTITY, own);
    record keys = new_record(asked->arena);
    put_text(&keys, "import", name);
    dio_route route = dio_route_key(asked->arena, route_start(sites->route, sites->route.count - 1), own);
    change_file(asked, sites->file,
                (dio_change){DIO_CHANGE_INSERT, route, keys.node, .before = last_step(sites->route)->text});
    dio_route children = dio_route_key(asked->arena, dio_make_list(NULL, 0), "children");
    for (uint32_t i = 0; i < nodes->count && !has_failed(asked); i++) {
        dio_route to = dio_route_key(asked->arena, children, last_step(sites[i].route)->text);
        change_file(asked, blueprint,
                    (dio_change){DIO_CHANGE_INSERT, to, .like = entry_at(sites->file, sites[i].route)});
        change_file(asked, sites->file, (dio_change){DIO_CHANGE_REMOVE, .route = sites[i].route});
    }
    for (uint32_t i = 0; i < nodes->count; i++) {
        const char *old_id = address_of(editor_of(asked), nodes->items[i], asked->arena),
                   *child = dio_outline_name(nodes->items[i]);
        redirect_references(asked, sites->file, old_id, dio_arena_format(asked->arena, "%s/%s", address, child));
        redirect_references(asked, blueprint, old_id, dio_arena_format(asked->arena, "%s/%s", address, child));
    }
    note_new_node(editor_of(asked), address);
    return address;
}

static void gather_siblings(const request *asked, const dio_node *named, dio_outline_nodes *nodes, site *sites) {
    for (uint32_t i = 0; i < named->count && !has_failed(asked); i++) {
        dio_outline_node node = need_outline(asked, &named->items[i]);
        DIO_PUSH(nodes, node);
        sites[i] = need_own_site(asked, node, "made a blueprint");
        if (!has_failed(asked) && (sites[i].kind == DIO_OUTLINE_INSTANCE ||
                                   !is_same_node(dio_outline_parent(node), dio_outline_parent(nodes->items[0]))))
            refuse_call(asked, "a blueprint is made from nodes that have one parent, and are not instances");
    }
    if (!named->count)
        refuse_call(asked, "a blueprint is made from at least one node");
}

static dio_node extract_nodes(const request *asked) {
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
    } else if (blueprint && nodes.count) {
        bool is_one = nodes.count == 1 && !nodes.items->group;
        if (is_one)
            extract_keys(asked, *sites, blueprint, name);
        put_text(&result, "node",
                 is_one ? asked->parameters[0]->items->text : extract_children(asked, &nodes, sites, blueprint, name));
        put_text(&result, "file", blueprint->name);
    }
    free(nodes.items);
    label_step(asked, "Make the blueprint %s", name);
    return result.node;
}

const editor_method move_methods[] = {
    {{"node.move", move_node, 2, {{"node", TEXT}, {"parent", TEXT}, {"before", TEXT}}}, WRITES},
    {{"node.extract", extract_nodes, 2, {{"nodes", LIST}, {"name", TEXT}}}, WRITES},
    {{0}, 0},
};
