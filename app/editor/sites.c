// Finding a node's keys in its file, and changing what is there.
#include "sites.h"

const dio_node *node_at(const open_file *file, dio_route route) {
    return file && file->draft ? dio_route_follow(dio_draft_root(file->draft), route) : NULL;
}

bool route_starts_with(dio_route route, dio_route start) {
    bool same = route.count >= start.count;
    for (uint32_t i = 0; same && i < start.count; i++)
        same = strcmp(route.items[i].text, start.items[i].text) == 0;
    return same;
}

bool is_blueprint_key(const char *written, const char *key) {
    const char *meant = dio_blueprint_key(written);
    return meant && strcmp(meant, key) == 0 && operator_of(written) != '-';
}

dio_outline_node entity_round(dio_outline_node node) {
    return (dio_outline_node){.from = node.from, .node = node.node};
}

const char *numbered_name(dio_outline_node node, dio_arena *arena) {
    dio_outline_facts facts = dio_outline_describe(node);
    return facts.ordinal > 1 && !node.group ? dio_arena_format(arena, "%s#%u", facts.name, facts.ordinal) : facts.name;
}

const char *name_in_patch(dio_outline_node node, const char *numbered, dio_arena *arena) {
    bool first_of_node = dio_outline_describe(node).kind == DIO_OUTLINE_INSTANCE &&
                         strcmp(numbered, dio_outline_name(dio_outline_parent(node))) == 0;
    return first_of_node ? dio_arena_format(arena, "%s#1", numbered) : numbered;
}

// The section's name, as this kind of node spells it.
static const char *section_name(site holder, const char *section) {
    if (strcmp(section, "components") == 0)
        return holder.kind == DIO_OUTLINE_GROUP ? "defaults" : section;
    return holder.kind == DIO_OUTLINE_SCENE ? "scene" : section;
}

// A list takes a map of its own for a new key, and a scalar is a list of one.
static dio_route route_in(const request *asked, const dio_node *section, dio_route route, const char *key) {
    const dio_node *items;
    uint32_t count = section->kind == DIO_NODE_MAP ? 0 : dio_node_several(section, &items), index = 0;
    while (index < count && !dio_node_find(&items[index], key))
        index++;
    return dio_route_key(asked->arena,
                         section->kind == DIO_NODE_LIST || count ? dio_route_index(asked->arena, route, index) : route,
                         key);
}

dio_route route_in_section(const request *asked, site holder, const char *section, const char *key) {
    const char *usual = section_name(holder, section);
    const dio_node *keys = node_at(holder.file, holder.route);
    dio_route found = dio_route_key(asked->arena, dio_route_key(asked->arena, holder.route, usual), key);
    for (uint32_t i = 0; keys && keys->kind == DIO_NODE_MAP && i < keys->count && !node_at(holder.file, found); i++) {
        const char *written = keys->entries[i].key.text;
        if (is_blueprint_key(written, usual) || is_blueprint_key(written, section))
            found = route_in(asked, &keys->entries[i].value, dio_route_key(asked->arena, holder.route, written), key);
    }
    return found;
}

static site root_site(const request *asked, dio_outline_node root) {
    static const char *const wrappers[] = {"game", "+game", "template"};
    dio_outline_facts facts = dio_outline_describe(root);
    site found = {.file = find_file(asked, dio_outline_root_file(root)->name),
                  .route = dio_make_list(NULL, 0),
                  .kind = facts.kind};
    if (!need_draft(asked, found.file))
        return (site){0};
    const char *key = facts.root_entry;
    for (size_t i = 0; !key && i < DIO_COUNT(wrappers); i++) {
        const dio_entry *wrapper = dio_node_find_key(node_at(found.file, found.route), wrappers[i]);
        key = wrapper ? wrapper->key.text : NULL;
    }
    found.route = key ? dio_route_key(asked->arena, found.route, key) : found.route;
    found.firm = found.route.count;
    return found;
}

static bool locate_place(const request *asked, const open_file *file, dio_place place, bool is_key, dio_route *route) {
    return place.file && strcmp(place.file->name, file->name) == 0 &&
           dio_draft_locate(file->draft, dio_place_line(place), dio_place_column(place), is_key, asked->arena, route);
}

// The route to the entry or the item that makes the node among its parent's keys; empty if none does.
static dio_route find_maker(const request *asked, site parent, dio_outline_facts facts) {
    dio_route route, none = dio_make_list(NULL, 0);
    // Beside a wrapper, a root has keys that are not under its route.
    dio_route within = parent.kind <= DIO_OUTLINE_BLUEPRINT && !facts.root_entry ? none : parent.route;
    if (facts.inherited)
        return none;
    // The place of an instance in a list is that of its first key, or of its template's.
    if (locate_place(asked, parent.file, facts.place, true, &route) && route_starts_with(route, within) &&
        (facts.kind != DIO_OUTLINE_INSTANCE || route.count == parent.route.count + 2))
        return route;
    if (locate_place(asked, parent.file, facts.keys, false, &route) && route_starts_with(route, within) &&
        route.count > parent.route.count)
        return route;
    // An alias brings it from elsewhere in the file.
    route = route_in_section(asked, parent, facts.kind == DIO_OUTLINE_INSTANCE ? "instances" : "children", facts.name);
    return node_at(parent.file, route) ? route : none;
}

site find_site(const request *asked, dio_outline_node node) {
    if (!node.from)
        return (site){0};
    dio_outline_node parent = dio_outline_parent(node);
    if (!parent.from)
        return root_site(asked, node);
    site outer = find_site(asked, parent);
    if (!outer.file)
        return outer;
    dio_outline_facts facts = dio_outline_describe(node);
    site found = {.file = outer.file, .named = find_maker(asked, outer, facts), .kind = facts.kind};
    // A path that stands alone in `children` has no room for keys.
    if (found.named.count && (facts.kind == DIO_OUTLINE_INSTANCE ||
                              (!is_index_step(last_step(found.named)) &&
                               strcmp(without_operator(last_step(found.named)->text), facts.name) == 0) ||
                              node_at(found.file, found.named)->kind == DIO_NODE_MAP)) {
        found.route = found.named;
        found.firm = found.route.count;
        return found;
    }
    // A name reaches a child whatever group it is in.
    const char *key =
        dio_arena_format(asked->arena, "+%s", name_in_patch(node, numbered_name(node, asked->arena), asked->arena));
    if (parent.group && !node_at(outer.file, route_in_section(asked, outer, "children", key)))
        outer = find_site(asked, entity_round(parent));
    found.route = route_in_section(asked, outer, "children", key);
    found.firm = outer.firm;
    found.kind = facts.kind == DIO_OUTLINE_INSTANCE ? DIO_OUTLINE_ENTITY : facts.kind;
    return found;
}

bool set_at(const request *asked, open_file *file, dio_route route, dio_node value) {
    return change_file(asked, file, (dio_amendment){.kind = DIO_AMEND_SET, .route = route, .value = value});
}

bool clear_way(const request *asked, open_file *file, dio_route route) {
    for (uint32_t depth = 1; file && depth < route.count; depth++) {
        const dio_node *node = node_at(file, route_start(route, depth));
        if (!node || node->kind != DIO_NODE_SCALAR)
            continue;
        record keys = new_record(asked->arena);
        put_node(&keys, "import", *node);
        if (is_index_step(&route.items[depth]))
            set_at(asked, file, route_start(route, depth), dio_make_list(node, 1));
        else if (!node->has_placeholder)
            set_at(asked, file, route_start(route, depth), keys.node);
        else
            refuse_call(asked, "'%s' in %s is a parameter, so it is changed where that is given", node->text,
                        file->name);
    }
    return file && !has_failed(asked);
}

dio_node empty_keys(const open_file *file) {
    return dio_format_of(file->name) == DIO_YAML ? bare_null() : dio_make_map(NULL, 0);
}

static bool goes_when_empty(dio_route holder, uint32_t firm, uint32_t values) {
    if (holder.count <= firm)
        return false;
    return holder.count >= values ? operator_of(last_step(holder)->text) == '+'
                                  : !is_blueprint_key(last_step(holder)->text, "scene");
}

bool remove_at(const request *asked, open_file *file, dio_route route, uint32_t firm, uint32_t values) {
    if (!route.count || !node_at(file, route))
        return !has_failed(asked);
    dio_route holder = route_start(route, route.count - 1);
    for (; node_at(file, holder)->count == 1 && goes_when_empty(holder, firm, values); holder.count--)
        route = holder;
    // A block that is emptied goes back to how it was before it got its first key.
    const dio_node *outer = node_at(file, holder);
    if (outer->count == 1 && holder.count && holder.count < values && outer->kind == DIO_NODE_MAP &&
        outer->place.start == outer->entries->key.place.start)
        return set_at(asked, file, holder, empty_keys(file));
    return change_file(asked, file, (dio_amendment){.kind = DIO_AMEND_REMOVE, .route = route});
}
