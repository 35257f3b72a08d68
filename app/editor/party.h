// What moving nodes and making a blueprint of them share.
#pragma once

#include "sites.h"

#include <diorama/vectors.h>

// The entities that go when some nodes do: those, or the members of those that are groups and templates.
typedef struct party {
    dio_outline_nodes nodes;
    id_changes ids;
    DIO_ARRAY(dio_transform) transforms; // that they are to have
} party;

// `name` is the node's new one, under the entity with the id `parent`.
void join_party(const request *asked, party *self, dio_outline_node node, const char *parent, const char *name);
// They keep their references, and their places in old saves. This comes first, while the outline fits the files. With
// `patches`, each `was` goes there rather than among the node's own keys.
void follow_new_ids(const request *asked, const party *self, record *patches);
void free_party(party *self);
