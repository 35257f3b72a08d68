// The tree, by the files or by the live entities, a page at a time.
#include "editor.h"

#include <diorama/properties.h>
#include <diorama/scenes.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { USUAL_PAGE = 200 };

// The rows that fall within a page, out of all that are offered.
typedef struct page {
    const editor *owner;
    dio_arena *arena;
    uint32_t offset, limit, total;
    dio_node rows;
} page;

// `game`, the scenes and the open blueprint; none past the last.
static dio_outline_node root_at(const editor *self, uint32_t index) {
    dio_outline_node root = dio_outline_root(self->loop.game, index);
    bool follows_scenes = !root.from && dio_outline_root(self->loop.game, index - 1).from;
    return follows_scenes ? dio_outline_of(self->loop.game, self->subject) : root;
}

const char *address_of(const editor *self, dio_outline_node node, dio_arena *arena) {
    const dio_game *game = self->loop.game;
    dio_text address = {0};
    dio_text_add(&address, node.from == dio_outline_of(game, self->subject).from
                               ? dio_entity_id(game, self->subject, arena)
                               : dio_outline_name((dio_outline_node){.from = node.from}));
    dio_outline_add_path(node, &address);
    const char *kept = dio_arena_string(arena, address.bytes, address.length);
    dio_text_free(&address);
    return kept;
}

dio_outline_node find_outline(const editor *self, const char *address) {
    dio_arena arena = {0};
    dio_outline_node found = {0};
    for (uint32_t i = 0; !found.from && root_at(self, i).from; i++) {
        const char *start = address_of(self, root_at(self, i), &arena);
        if (dio_starts_with(address, start))
            found = dio_outline_find(root_at(self, i), address + strlen(start));
    }
    dio_arena_free(&arena);
    return found;
}

dio_outline_node need_outline(const request *asked, const dio_node *address) {
    bool is_text = address->kind == DIO_NODE_SCALAR;
    dio_outline_node found = is_text ? find_outline(editor_of(asked), address->text) : (dio_outline_node){0};
    if (!is_text)
        dio_report_expected(asked->diagnostics, address, "a node");
    else if (!found.from && dio_find_entity(asked->game, address->text, asked->diagnostics))
        refuse_call(asked, "'%s' was made in play or by a state, so no file has it as a node", address->text);
    return found;
}

static record make_row(const char *address, const char *name, dio_outline_facts facts, dio_arena *arena) {
    static const char *const kinds[] = {"game", "scene", "blueprint", "entity", "group", "template", "instance"};
    record row = new_record(arena);
    put_text(&row, "node", address);
    put_text(&row, "name", name);
    put_text(&row, "kind", kinds[facts.kind]);
    put_number(&row, "children", facts.child_count);
    put_text(&row, "blueprint", facts.blueprint ? facts.blueprint->text : NULL);
    put_flag(&row, "inherited", facts.inherited);
    return row;
}

record describe_row(const editor *self, dio_outline_node node, dio_arena *arena) {
    const char *address = address_of(self, node, arena);
    dio_outline_facts facts = dio_outline_describe(node);
    return make_row(address, facts.ordinal > 1 && !node.group ? dio_path_name(address) : facts.name, facts, arena);
}

record describe_live_row(const editor *self, dio_entity entity, dio_arena *arena) {
    const dio_game *game = self->loop.game;
    const dio_world *world = dio_game_world(game);
    const char *id = dio_entity_id(game, entity, arena);
    dio_outline_facts facts = dio_outline_describe(dio_outline_of(game, entity));
    facts.kind = facts.kind == DIO_OUTLINE_BLUEPRINT && entity != self->subject ? DIO_OUTLINE_ENTITY : facts.kind;
    facts.child_count = 0;
    for (dio_entity child = dio_first_child(world, entity); child; child = dio_next_sibling(world, child))
        facts.child_count++;
    return make_row(id, dio_path_name(id), facts, arena);
}

// Its offset and its limit are the second and the third parameter.
static page open_page(const request *asked) {
    return (page){.owner = editor_of(asked),
                  .arena = asked->arena,
                  .offset = read_count(asked, asked->parameters[1], 0),
                  .limit = read_count(asked, asked->parameters[2], USUAL_PAGE),
                  .rows = dio_make_list(NULL, 0)};
}

static bool takes_next(page *into) {
    return into->total++ >= into->offset && into->rows.count < into->limit;
}

static void offer_node(page *into, dio_outline_node node) {
    if (takes_next(into))
        dio_list_node_add(into->arena, &into->rows, describe_row(into->owner, node, into->arena).node);
}

static void offer_entity(page *into, dio_entity entity) {
    if (takes_next(into))
        dio_list_node_add(into->arena, &into->rows, describe_live_row(into->owner, entity, into->arena).node);
}

static dio_node close_page(const page *filled) {
    record result = new_record(filled->arena);
    put_number(&result, "total", filled->total);
    put_node(&result, "rows", filled->rows);
    return result.node;
}

// The children of none are the roots.
static dio_outline_nodes children_of(const editor *self, dio_outline_node parent) {
    dio_outline_nodes children = {0};
    if (parent.from)
        dio_outline_children(parent, &children);
    for (uint32_t i = 0; !parent.from && root_at(self, i).from; i++)
        DIO_PUSH(&children, root_at(self, i));
    return children;
}

static dio_node list_children(const request *asked) {
    const dio_node *named = asked->parameters[0];
    page found = open_page(asked);
    if (read_flag(asked, asked->parameters[3])) {
        const dio_world *world = dio_game_world(asked->game);
        dio_entity parent = named ? dio_find_entity(asked->game, named->text, asked->diagnostics) : 0;
        for (dio_entity child = dio_first_child(world, parent); child; child = dio_next_sibling(world, child))
            offer_entity(&found, child);
        return close_page(&found);
    }
    dio_outline_nodes children = children_of(found.owner, named ? need_outline(asked, named) : (dio_outline_node){0});
    for (uint32_t i = 0; i < children.count; i++)
        offer_node(&found, children.items[i]);
    free(children.items);
    return close_page(&found);
}

static bool has_text(const char *name, const dio_node *wanted) {
    do {
        if (strncasecmp(name, wanted->text, wanted->count) == 0)
            return true;
    } while (*name++);
    return false;
}

static dio_node search_tree(const request *asked) {
    const dio_node *wanted = asked->parameters[0];
    const dio_world *world = dio_game_world(asked->game);
    page found = open_page(asked);
    bool live = read_flag(asked, asked->parameters[3]);
    for (dio_entity at = live ? dio_first_child(world, 0) : 0; at; at = dio_next_in_tree(world, 0, at))
        if (has_text(dio_entity_node_name(asked->game, at), wanted))
            offer_entity(&found, at);
    for (uint32_t i = 0; !live && root_at(found.owner, i).from; i++)
        for (dio_outline_node at = root_at(found.owner, i); at.from; at = dio_outline_next(at))
            if (has_text(dio_outline_name(at), wanted))
                offer_node(&found, at);
    return close_page(&found);
}

static void add_stop(const request *asked, dio_node *way, const char *address, uint32_t index) {
    record stop = new_record(asked->arena);
    put_text(&stop, "node", address);
    put_number(&stop, "index", index);
    dio_list_node_add(asked->arena, way, stop.node);
}

static void add_way_to_node(const request *asked, dio_outline_node node, dio_node *way) {
    if (!node.from)
        return;
    add_way_to_node(asked, dio_outline_parent(node), way);
    dio_outline_nodes siblings = children_of(editor_of(asked), dio_outline_parent(node));
    for (uint32_t i = 0; i < siblings.count; i++)
        if (is_same_node(siblings.items[i], node))
            add_stop(asked, way, address_of(editor_of(asked), node, asked->arena), i);
    free(siblings.items);
}

// Play can make a chain of any length, so it is climbed without recursion.
static void add_way_to_entity(const request *asked, dio_entity entity, dio_node *way) {
    const dio_world *world = dio_game_world(asked->game);
    DIO_ARRAY(dio_entity) chain = {0};
    for (; entity; entity = dio_parent(world, entity))
        DIO_PUSH(&chain, entity);
    while (chain.count) {
        dio_entity next = chain.items[--chain.count];
        uint32_t index = 0;
        for (dio_entity at = dio_first_child(world, dio_parent(world, next)); at != next;
             at = dio_next_sibling(world, at))
            index++;
        add_stop(asked, way, dio_entity_id(asked->game, next, asked->arena), index);
    }
    free(chain.items);
}

static dio_node locate_node(const request *asked) {
    dio_node way = dio_make_list(NULL, 0);
    if (read_flag(asked, asked->parameters[1]))
        add_way_to_entity(asked, dio_find_entity(asked->game, asked->parameters[0]->text, asked->diagnostics), &way);
    else
        add_way_to_node(asked, need_outline(asked, asked->parameters[0]), &way);
    return way;
}

const editor_method tree_methods[] = {
    {{"tree", list_children, 0, {{"node", TEXT}, {"offset", ANY_VALUE}, {"limit", ANY_VALUE}, {"live", ANY_VALUE}}},
     LIVE},
    {{"tree.search",
      search_tree,
      1,
      {{"text", TEXT}, {"offset", ANY_VALUE}, {"limit", ANY_VALUE}, {"live", ANY_VALUE}}},
     LIVE},
    {{"tree.locate", locate_node, 1, {{"node", TEXT}, {"live", ANY_VALUE}}}, LIVE},
    {{0}, 0},
};
