// What the files that take a snapshot share.
#pragma once

#include "snapshot.h"

typedef struct taken_tree {
    made_tree made;
    slice id;
    bool is_saved; // one of its entities is
    bool in_layer; // a saved layer has brought it
} taken_tree;

// An entity that is alive, or that a remembered scene holds.
typedef struct subject {
    dio_entity entity, parent, owner;
    taken_tree *tree;
    uint32_t node;
    const remembered *memory;
    const scene *remembering;
} subject;

// Siblings that share a name.
typedef struct numbered_group {
    const recipe *parent;
    uint32_t name;
} numbered_group;

typedef struct taker {
    dio_game *game;
    const snapshot_desc *desc;
    packer *out;
    change_writer changes;
    DIO_ARRAY(subject) subjects;
    DIO_ARRAY(const subject *) listeners; // those that have no record
    DIO_ARRAY(taken_tree *) trees;
    dio_table trees_by_key;
    taken_tree *last_tree;
    uint32_t slot_count;   // when the next three were made
    uint8_t *is_listed;    // by slot: it is alive, or a scene will bring it back
    uint8_t *is_saved;     // by slot
    uint32_t *last_placed; // by slot: the last node among its children that stood where it was authored
    dio_dictionary groups; // the id of their first -> numbered_group
    dio_table makers;      // a factory -> its description, packed
    dio_dictionary given;  // the ids of the scenes' nodes that arguments and steps name
    dio_text id;
    workbench bench;
    DIO_ARRAY(row_part) live;
    const dio_component *transient, *persisted, *derived;
    bool saves_only_persisted;
    dio_arena arena;
} taker;

// take_trees.c
taken_tree *tree_of(taker *work, dio_entity entity, uint32_t *node);
taken_tree *scene_tree(taker *work, factory *from);
void pack_node_id(taker *work, const taken_tree *tree, uint32_t node);
void pack_entity_id(void *data, dio_entity entity);
void pack_given_id(void *data, const char *id);
void pack_given(taker *work);
// `marks` is `is_listed` or `is_saved`.
bool is_marked(const taker *work, const uint8_t *marks, dio_entity entity);
// What finds the factory again.
void pack_maker(taker *work, const factory *from);
void pack_spawned(taker *work);
void pack_destroyed(taker *work);
void pack_groups(taker *work);

// take_entities.c
void list_subjects(taker *work);
void pack_entities(taker *work);
void pack_listeners(taker *work);
// Each of these three adds a key to the record, unless nothing differs.
void pack_changes(taker *work, open_pack *record, const char *key, part_list baseline, part_list live);
void pack_changes_from_bench(taker *work, open_pack *record, part_list live);
void pack_own_changes(taker *work, open_pack *record, const subject *who, part_list live);

// take_layers.c
// Adds the entity's layers to its record, and its own changes beneath them.
void pack_layered(taker *work, open_pack *record, const subject *who, const layer_stack *stack, part_list live);
