// The tree as the files have it. A factory has only entities, so its groups and templates are put back among them.
#include "factory.h"
#include "resolver.h"

#include <diorama/outline.h>

#include <stdlib.h>

static const recipe_group *holder_of(dio_outline_node node) {
    return node.group ? node.group->outer : node.from->labels[node.node]->group;
}

dio_outline_node dio_outline_parent(dio_outline_node child) {
    if (!child.from || (!child.node && !child.group))
        return (dio_outline_node){0};
    return (dio_outline_node){child.from, child.group ? child.node : child.from->nodes[child.node].parent,
                              holder_of(child)};
}

void dio_outline_children(dio_outline_node parent, dio_outline_nodes *children) {
    const recipe *made = recipe_at(parent.from, parent.node);
    const recipe_group *next = made->extras->groups;
    for (uint32_t i = 0; i <= made->child_count; i++) {
        for (; next && (next->position <= i || i == made->child_count); next = next->next)
            if (next->outer == parent.group)
                DIO_PUSH(children, (dio_outline_node){parent.from, parent.node, next});
        if (i < made->child_count && made->children[i].group == parent.group)
            DIO_PUSH(children, (dio_outline_node){parent.from, parent.node + made->children[i].offset, NULL});
    }
}

dio_outline_node dio_outline_next(dio_outline_node previous) {
    const recipe_group *next =
        previous.group ? previous.group->next : recipe_at(previous.from, previous.node)->extras->groups;
    if (next)
        return (dio_outline_node){previous.from, previous.node, next};
    return previous.node + 1 < previous.from->count ? (dio_outline_node){previous.from, previous.node + 1, NULL}
                                                    : (dio_outline_node){0};
}

const char *dio_outline_name(dio_outline_node node) {
    return name_text(node.from->library, node.group ? node.group->name : node.from->labels[node.node]->name);
}

const dio_file *dio_outline_root_file(dio_outline_node node) {
    return node.from->source ? node.from->source->file : NULL;
}

static uint32_t ordinal_of(dio_outline_node node) {
    if (!node.group)
        return node.from->labels[node.node]->ordinal;
    uint32_t ordinal = 1;
    for (const recipe_group *at = recipe_at(node.from, node.node)->extras->groups; at != node.group; at = at->next)
        ordinal += at->name == node.group->name;
    return ordinal;
}

void dio_outline_add_path(dio_outline_node node, dio_text *out) {
    add_node_path(node.from, 0, node.node, out);
    if (node.group)
        dio_text_format(out, "/#%s", dio_outline_name(node));
    if (node.group && ordinal_of(node) > 1)
        dio_text_format(out, "#%u", ordinal_of(node));
}

static dio_outline_node find_group(dio_outline_node holder, const char *name) {
    size_t length = strcspn(name, "#");
    unsigned long ordinal = name[length] ? strtoul(name + length + 1, NULL, 10) : 1;
    for (holder.group = recipe_at(holder.from, holder.node)->extras->groups; holder.group;
         holder.group = holder.group->next) {
        const char *own = dio_outline_name(holder);
        if (strncmp(own, name, length) == 0 && !own[length] && !--ordinal)
            return holder;
    }
    return (dio_outline_node){0};
}

dio_outline_node dio_outline_find(dio_outline_node start, const char *path) {
    if (!start.from || (*path && *path != '/'))
        return (dio_outline_node){0};
    origin at = {(factory *)start.from, start.node, 0};
    const char *rest = descend_path(&at, path);
    dio_outline_node found = {at.from, at.node, NULL};
    return !*rest ? found : rest[1] == '#' ? find_group(found, rest + 2) : (dio_outline_node){0};
}

static const dio_node *keys_of(dio_outline_node node) {
    if (node.group)
        return node.group->keys;
    return node.node ? node.from->labels[node.node]->written : node.from->source ? node.from->source->keys : NULL;
}

static const dio_node *blueprint_of(const dio_node *keys) {
    for (uint32_t i = 0; keys && keys->kind == DIO_NODE_MAP && i < keys->count; i++) {
        blueprint_key key = key_of(keys->entries[i].key.text);
        const dio_node *first;
        if ((key == KEY_IMPORT || key == KEY_SOURCE) && dio_node_several(&keys->entries[i].value, &first))
            return first->kind == DIO_NODE_SCALAR ? first : NULL;
    }
    return keys && keys->kind == DIO_NODE_SCALAR ? keys : NULL;
}

static bool is_instance(dio_outline_node node) {
    return !node.group && holder_of(node) && holder_of(node)->is_template;
}

// The end of a map is not to be trusted where its last value is a YAML alias, so the entries are asked.
static bool lies_in(dio_place place, const dio_node *keys) {
    if (place.file != keys->place.file || place.start < keys->place.start)
        return false;
    bool within = place.start < keys->place.end;
    for (uint32_t i = 0; !within && keys->kind == DIO_NODE_MAP && i < keys->count; i++)
        within = place.start == keys->entries[i].key.place.start ||
                 (keys->entries[i].value.place.start >= keys->place.start && lies_in(place, &keys->entries[i].value));
    return within;
}

static bool is_inherited(dio_outline_node node, dio_place place) {
    const blueprint *root = node.from->source;
    if (!root || place.file != root->file || (root->kind == BLUEPRINT_ENTRY && !lies_in(place, root->keys)))
        return true;
    // What a template node's own keys bring is shared by all its instances.
    while ((node = dio_outline_parent(node)).from)
        if (is_instance(node) && keys_of(node)->place.file == place.file)
            return !lies_in(place, keys_of(node));
    return false;
}

static dio_outline_kind kind_of(dio_outline_node node) {
    if (node.group)
        return node.group->is_template ? DIO_OUTLINE_TEMPLATE : DIO_OUTLINE_GROUP;
    if (node.node)
        return is_instance(node) ? DIO_OUTLINE_INSTANCE : DIO_OUTLINE_ENTITY;
    if (!node.from->authored)
        return DIO_OUTLINE_BLUEPRINT;
    return strcmp(dio_outline_name(node), "game") == 0 ? DIO_OUTLINE_GAME : DIO_OUTLINE_SCENE;
}

dio_outline_facts dio_outline_describe(dio_outline_node node) {
    const recipe *made = recipe_at(node.from, node.node);
    const blueprint *root = node.from->source;
    const dio_node *keys = keys_of(node);
    dio_outline_facts facts = {.kind = kind_of(node),
                               .name = dio_outline_name(node),
                               .ordinal = ordinal_of(node),
                               .child_count = node.group ? node.group->size : made->child_count,
                               .keys = keys ? keys->place : DIO_NOWHERE,
                               .root_entry = root && root->kind == BLUEPRINT_ENTRY ? root->name : NULL,
                               .blueprint = blueprint_of(is_instance(node) ? holder_of(node)->keys : keys),
                               .type = node.group ? NULL : made->extras->kind};
    for (const recipe_group *at = made->extras->groups; at && !node.group; at = at->next)
        facts.child_count += !at->outer - at->entity_count;
    facts.place = node.group ? node.group->place : node.node ? node.from->labels[node.node]->place : facts.keys;
    facts.inherited = (node.group || node.node) && is_inherited(node, facts.place);
    return facts;
}

const void *dio_outline_value(dio_outline_node node, const dio_component *component) {
    return node.group ? NULL : row_image_find(node.from->nodes[node.node].image, component);
}

const char *dio_outline_state(dio_outline_node node, uint32_t index) {
    const recipe_extras *extras = recipe_at(node.from, node.node)->extras;
    return !node.group && index < extras->state_count ? name_text(node.from->library, extras->states[index].name)
                                                      : NULL;
}

const char *dio_blueprint_key(const char *written) {
    blueprint_key key = key_of(written);
    for (size_t i = 0; key != KEY_COMPONENT && key_spelling(i); i++)
        if (key_of(key_spelling(i)) == key)
            return key_spelling(i);
    return NULL;
}
