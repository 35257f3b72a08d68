// Moving nodes to another parent, or among their siblings.
#include "luggage.h"
#include "party.h"

#include <stddef.h>

// Each member gets edits of its own, and the file is parsed again after each.
enum { MOST_MEMBERS_MOVED = 250 };

static const dio_component *transform_component(const dio_game *game) {
    return dio_schema_component(dio_game_schema(game), "std.transform");
}

// As the files have it, wherever play has taken the entity and whichever scene is open.
static dio_transform authored_transform(const dio_game *game, dio_outline_node node) {
    const dio_transform *written = dio_outline_value(node, transform_component(game));
    return *(written ? written : (const dio_transform *)transform_component(game)->value.defaults);
}

// An entity that is where the node is, under stand-ins for its ancestors. `top` owns them all.
static dio_entity make_stand_in(dio_game *game, dio_outline_node node, dio_entity top) {
    dio_outline_node parent = entity_round(dio_outline_parent(node));
    dio_entity above = parent.from ? make_stand_in(game, parent, top) : top,
               made = dio_create(dio_game_world(game), top);
    dio_transform own = authored_transform(game, node);
    dio_set_parent(dio_game_world(game), made, above);
    dio_set(dio_game_world(game), made, transform_component(game), &own);
    return made;
}

// The transform that keeps the node where it is, under the new parent. The world works it out.
static dio_transform transform_under(dio_game *game, dio_outline_node node, dio_outline_node parent) {
    dio_world *world = dio_game_world(game);
    dio_entity top = dio_create(world, dio_game_root(game)), stand_in = make_stand_in(game, node, top);
    const dio_transform *moved = dio_set_parent(world, stand_in, make_stand_in(game, parent, top)) == DIO_LINKED
                                     ? dio_get(world, stand_in, transform_component(game))
                                     : NULL;
    dio_transform result = moved ? *moved : authored_transform(game, node);
    dio_destroy(world, top);
    return result;
}

static void override_if_moved(const request *asked, const char *id, const char *property, size_t offset,
                              const dio_transform *wanted) {
    dio_outline_node node = find_outline(editor_of(asked), id);
    dio_transform now = node.from ? authored_transform(asked->game, node) : *wanted;
    dio_vec3 from = *(const dio_vec3 *)((const char *)&now + offset),
             to = *(const dio_vec3 *)((const char *)wanted + offset);
    if (dio_vec3_length(dio_vec3_subtract(from, to)) < 1e-5F)
        return;
    const float axes[] = {to.x, to.y, to.z};
    // Angles are in turns, and are written in degrees.
    double steps = offset == offsetof(dio_transform, rotation) ? 360e3 : 1e5;
    dio_node value = dio_make_list(NULL, 0);
    for (size_t i = 0; i < DIO_COUNT(axes); i++)
        dio_list_node_add(asked->arena, &value, dio_make_number(asked->arena, round(axes[i] * steps) / steps + 0.0));
    override_value(asked, node, property, &value);
}

// The last goes first, so that each is still written where the outline says.
static void keep_places(request *asked, const party *self) {
    static const struct {
        const char *property;
        size_t offset;
    } parts[] = {{"std.transform.position", offsetof(dio_transform, position)},
                 {"std.transform.rotation", offsetof(dio_transform, rotation)},
                 {"std.transform.scale", offsetof(dio_transform, scale)}};
    for (size_t part = 0; part < DIO_COUNT(parts) && save_changes(asked); part++)
        for (uint32_t i = self->ids.count; i-- && !has_failed(asked);)
            override_if_moved(asked, self->ids.items[i].to, parts[part].property, parts[part].offset,
                              &self->transforms.items[i]);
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

// These return the new route.
static dio_route move_item(const request *asked, site from, site next) {
    dio_route list = route_start(from.route, from.route.count - 1);
    dio_node item = *node_at(from.file, from.route);
    uint32_t old = read_count(asked, last_step(from.route), 0);
    uint32_t index = next.file && route_starts_with(next.route, list)
                         ? read_count(asked, &next.route.items[list.count], 0)
                         : node_at(from.file, list)->count;
    change_file(asked, from.file,
                (dio_amendment){DIO_AMEND_INSERT, dio_route_index(asked->arena, list, index), .value = item});
    change_file(asked, from.file,
                (dio_amendment){DIO_AMEND_REMOVE, .route = dio_route_index(asked->arena, list, old + (index <= old))});
    return dio_route_index(asked->arena, list, index - (index > old));
}

static bool is_in_brackets(const dio_node *node) {
    return (node->kind == DIO_NODE_MAP || node->kind == DIO_NODE_LIST) && node->count && node->place.file &&
           strchr("{[", node->place.file->text[node->place.start]);
}

static bool takes_one_line(const dio_node *node) {
    const dio_node *last =
        node->kind == DIO_NODE_MAP ? &node->entries[node->count - 1].key : &node->items[node->count - 1];
    return dio_place_line(node->place) == dio_place_line(last->place);
}

// Whether it is a block, or has a comment after it.
static bool needs_lines(const dio_node *value) {
    if (value->kind == DIO_NODE_MAP && value->count && !is_in_brackets(value))
        return true;
    const char *after = value->place.file ? value->place.file->text + value->place.end : "";
    return after[strspn(after, " \t")] == '#';
}

// Brackets have no room for a block's lines and comments, so the maps and lists on the way become blocks.
static void open_brackets(const request *asked, open_file *file, dio_route route) {
    for (uint32_t depth = 1; dio_format_of(file->name) == DIO_YAML && depth < route.count; depth++) {
        const dio_node *found = node_at(file, route_start(route, depth));
        if (!found || !is_in_brackets(found) || !takes_one_line(found))
            continue;
        dio_node block = *found;
        block.style = DIO_BLOCK;
        set_at(asked, file, route_start(route, depth), bare_null());
        set_at(asked, file, route_start(route, depth), block);
    }
}

static dio_route move_entry(const request *asked, site from, uint32_t firm, site to, const char *name, site next) {
    const dio_entry *entry = entry_at(from.file, from.route);
    remove_at(asked, from.file, from.route, firm, from.route.count);
    const char *section = from.kind == DIO_OUTLINE_INSTANCE ? "instances" : "children",
               *before = next.named.count ? last_step(next.named)->text : NULL;
    dio_route route = route_in_section(asked, to, section, name),
              sibling = before ? route_in_section(asked, to, section, before) : route;
    // Children may be a list of maps, and then the node joins the one that its sibling is in.
    if (node_at(to.file, sibling))
        route = dio_route_key(asked->arena, route_start(sibling, sibling.count - 1), name);
    if (clear_way(asked, to.file, route) && needs_lines(&entry->value))
        open_brackets(asked, to.file, route);
    change_file(asked, to.file, (dio_amendment){DIO_AMEND_INSERT, route, .like = entry, .before = before});
    return route;
}

static void plan_move(const request *asked, party *moving, dio_outline_node node, dio_outline_node parent,
                      const char *name, bool stays) {
    join_party(asked, moving, node, address_of(editor_of(asked), entity_round(parent), asked->arena), name);
    if (!stays && moving->nodes.count > MOST_MEMBERS_MOVED)
        refuse_call(asked, "'%s' has over %d members, so it is given another parent in a text editor", name,
                    MOST_MEMBERS_MOVED);
    for (uint32_t i = 0; i < moving->nodes.count && !has_failed(asked); i++) {
        dio_outline_node member = moving->nodes.items[i];
        DIO_PUSH(&moving->transforms, stays ? authored_transform(asked->game, member)
                                            : transform_under(asked->game, member, entity_round(parent)));
        if (!stays && find_outline(editor_of(asked), moving->ids.items[i].to).from)
            refuse_call(asked, "there is a '%s' already; rename one of the two first", moving->ids.items[i].to);
    }
}

// Whether the paths of its children are looked for in the folder of some blueprint other than the tree's own.
static bool lends_folder(dio_outline_node node) {
    for (; dio_outline_parent(node).from; node = dio_outline_parent(node)) {
        dio_outline_facts facts = dio_outline_describe(node);
        if (facts.blueprint || facts.inherited)
            return true;
    }
    return false;
}

static dio_node move_node(const request *given) {
    request copy = *given, *asked = &copy;
    dio_outline_node node = need_outline(asked, asked->parameters[0]),
                     parent = need_outline(asked, asked->parameters[1]);
    site from = need_own_site(asked, node, "moved"), holder = find_site(asked, dio_outline_parent(node)),
         to = find_site(asked, parent);
    dio_outline_node sibling = asked->parameters[2] ? need_outline(asked, asked->parameters[2]) : (dio_outline_node){0};
    site next = find_site(asked, sibling);
    if (has_failed(asked) || !can_move(asked, node, parent))
        return dio_make_null();
    if (is_same_node(sibling, node) && is_same_node(dio_outline_parent(node), parent))
        return *asked->parameters[0];
    label_step(asked, "Move %s", dio_outline_name(node));
    bool stays = is_same_node(entity_round(dio_outline_parent(node)), entity_round(parent));
    const char *name =
        stays ? numbered_name(node, asked->arena) : free_name(asked, parent, dio_outline_name(node), NULL);
    const char *address = stays ? asked->parameters[0]->text : child_address(asked, parent, from.kind, name);
    party moving = {0};
    if (!stays || !is_same_node(dio_outline_parent(node), parent))
        plan_move(asked, &moving, node, parent, name, stays);
    bool moves_paths = !stays && !has_failed(asked) &&
                       (from.file != to.file || lends_folder(dio_outline_parent(node)) || lends_folder(parent));
    luggage paths = moves_paths ? pack_luggage(asked, (passage){from.file, &from.route, 1}, &node) : (luggage){0};
    if (!stays)
        follow_new_ids(asked, &moving, NULL);
    if (!has_failed(asked)) {
        member_comments comments = take_comments(asked, from.file, from.route, DIO_COMMENTS_ABOVE);
        dio_route route =
            is_index_step(last_step(from.route))
                ? move_item(asked, from, next)
                : move_entry(asked, from, holder.firm, to, stays ? last_step(from.route)->text : name, next);
        put_comments(asked, to.file, route, comments);
        if (moves_paths)
            deliver_luggage(asked, &paths, (passage){to.file, &route, 1}, address);
        keep_places(asked, &moving);
    }
    free_party(&moving);
    return dio_make_string(asked->arena, address);
}

const editor_method move_methods[] = {
    {{"node.move", move_node, 2, {{"node", TEXT}, {"parent", TEXT}, {"before", TEXT}}}, WRITES},
    {{0}, 0},
};
