// The entities whose ids change when some nodes go elsewhere, and what has to follow them.
#include "party.h"

#include <stdlib.h>

// The `was` that the node is to have, or null if no save can know it. A bare name is looked for under the parent, so it
// becomes an id.
static dio_node former_ids(const request *asked, site here, id_change change) {
    bool is_new = is_new_node(editor_of(asked), change.from);
    if (is_new)
        note_new_node(editor_of(asked), change.to);
    if (is_new || strchr(change.from, '@'))
        return dio_make_null();
    const dio_node *old = node_at(here.file, dio_route_key(asked->arena, here.route, "was")), *names;
    dio_node ids = dio_make_list(NULL, 0);
    for (uint32_t i = 0, count = old ? dio_node_several(old, &names) : 0; i < count; i++) {
        const char *id = strchr(names[i].text, '/')
                             ? names[i].text
                             : dio_path_join(asked->arena, dio_path_folder(asked->arena, change.from), names[i].text);
        if (id && strcmp(id, change.to) != 0)
            dio_list_node_add(asked->arena, &ids, dio_make_string(asked->arena, id));
    }
    dio_list_node_add(asked->arena, &ids, dio_make_string(asked->arena, change.from));
    return ids.count == 1 ? *ids.items : ids;
}

void free_party(party *self) {
    free(self->nodes.items);
    free(self->ids.items);
    free(self->transforms.items);
}

void join_party(const request *asked, party *self, dio_outline_node node, const char *parent, const char *name) {
    dio_outline_nodes members = {0};
    if (node.group) {
        dio_outline_children(node, &members);
    } else {
        DIO_PUSH(&self->nodes, node);
        DIO_PUSH(&self->ids, (id_change){address_of(editor_of(asked), node, asked->arena),
                                         dio_arena_format(asked->arena, "%s/%s", parent, name)});
    }
    for (uint32_t i = 0; i < members.count; i++)
        join_party(asked, self, members.items[i], parent, numbered_name(members.items[i], asked->arena));
    free(members.items);
}

void follow_new_ids(const request *asked, const party *self, record *patches) {
    site *sites = dio_arena_allocate(asked->arena, (self->nodes.count + 1) * sizeof *sites);
    for (uint32_t i = 0; i < self->nodes.count; i++)
        sites[i] = find_site(asked, self->nodes.items[i]);
    if (self->nodes.count)
        redirect_references(asked, self->nodes.items[0], &self->ids);
    for (uint32_t i = 0; i < self->nodes.count && !has_failed(asked); i++) {
        dio_node was = former_ids(asked, sites[i], self->ids.items[i]);
        dio_route route = dio_route_key(asked->arena, sites[i].route, "was");
        record patch = new_record(asked->arena);
        put_node(&patch, "was", was);
        const char *name = name_in_patch(self->nodes.items[i], dio_path_name(self->ids.items[i].to), asked->arena);
        if (was.kind != DIO_NODE_NULL && patches)
            put_node(patches, dio_arena_format(asked->arena, "+%s", name), patch.node);
        else if (was.kind != DIO_NODE_NULL && sites[i].named.items == sites[i].route.items &&
                 clear_way(asked, sites[i].file, route))
            set_at(asked, sites[i].file, route, was);
    }
}
