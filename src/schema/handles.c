// Strings, lists, maps, anys and documents: counted blocks that are copied on write.
#include "../document/inner_nodes.h"
#include "block.h"

#include <stdlib.h>

static dio_block *block_create(const dio_type *element, size_t capacity) {
    dio_block *block = dio_reallocate(NULL, sizeof *block + capacity * (element ? element->size : 1));
    atomic_init(&block->references, 1);
    block->count = 0;
    block->capacity = (uint32_t)capacity;
    block->element = element;
    return block;
}

static void *element_at(dio_block *block, uint32_t index) {
    return block->data + (size_t)index * block->element->size;
}

void block_release(dio_block *block) {
    if (!block || atomic_fetch_sub_explicit(&block->references, 1, memory_order_acq_rel) != 1)
        return;
    for (uint32_t i = 0; block->element && block->element->handle_count && i < block->count; i++)
        dio_value_release(block->element, element_at(block, i));
    free(block);
}

dio_block *block_edit(dio_block **handle, const dio_type *element, uint32_t capacity) {
    dio_block *old = *handle;
    if (!old)
        return *handle = block_create(element, capacity);
    bool shared = atomic_load_explicit(&old->references, memory_order_acquire) > 1;
    if (!shared && capacity <= old->capacity)
        return old;
    size_t room = capacity > old->count ? (size_t)capacity + old->count / 2 : old->count;
    dio_block *block = block_create(element, room);
    block->count = old->count;
    memcpy(block->data, old->data, (size_t)old->count * element->size);
    for (uint32_t i = 0; shared && element->handle_count && i < old->count; i++)
        value_retain(element, element_at(block, i), 1);
    if (shared)
        block_release(old);
    else
        free(old);
    return *handle = block;
}

static void *block_insert(dio_block **handle, const dio_type *element, uint32_t index) {
    dio_block *block = block_edit(handle, element, *handle ? (*handle)->count + 1 : 1);
    if (index > block->count)
        index = block->count;
    char *item = element_at(block, index);
    memmove(item + element->size, item, (size_t)(block->count++ - index) * element->size);
    dio_value_copy(element, item, element->defaults);
    return item;
}

static void block_remove(dio_block **handle, uint32_t index) {
    if (!*handle || index >= (*handle)->count)
        return;
    dio_block *block = block_edit(handle, (*handle)->element, 0);
    char *item = element_at(block, index);
    dio_value_release(block->element, item);
    memmove(item, item + block->element->size, (size_t)(--block->count - index) * block->element->size);
}

const char *dio_string_text(dio_string string) {
    return string.block ? string.block->data : "";
}

uint32_t dio_string_length(dio_string string) {
    return string.block ? string.block->count : 0;
}

void dio_string_set(dio_string *string, const char *text) {
    size_t length = text ? strlen(text) : 0;
    if (length && length == dio_string_length(*string) && memcmp(string->block->data, text, length) == 0)
        return;
    dio_block *block = length ? block_create(NULL, length + 1) : NULL;
    if (block) {
        memcpy(block->data, text, length + 1);
        block->count = (uint32_t)length;
    }
    block_release(string->block);
    string->block = block;
}

uint32_t dio_list_count(dio_list list) {
    return list.block ? list.block->count : 0;
}

const void *dio_list_items(dio_list list) {
    return list.block ? list.block->data : NULL;
}

void *dio_list_edit(dio_list *list) {
    return list->block ? block_edit(&list->block, list->block->element, 0)->data : NULL;
}

void *dio_list_add(dio_list *list, const dio_type *type) {
    return block_insert(&list->block, type->element, UINT32_MAX);
}

void *dio_list_insert(dio_list *list, const dio_type *type, uint32_t index) {
    return block_insert(&list->block, type->element, index);
}

void dio_list_remove(dio_list *list, uint32_t index) {
    block_remove(&list->block, index);
}

uint32_t dio_map_count(dio_map map) {
    return map.block ? map.block->count : 0;
}

const char *dio_map_key(dio_map map, uint32_t index) {
    return index < dio_map_count(map) ? dio_string_text(*(dio_string *)element_at(map.block, index)) : NULL;
}

static void *entry_value(dio_block *block, uint32_t index) {
    return (char *)element_at(block, index) + block->element->fields[1].offset;
}

const void *dio_map_value(dio_map map, uint32_t index) {
    return index < dio_map_count(map) ? entry_value(map.block, index) : NULL;
}

// The map's count if the key is absent.
static uint32_t index_of_key(dio_map map, const char *key) {
    uint32_t index = 0, count = dio_map_count(map);
    while (index < count && strcmp(dio_string_text(*(dio_string *)element_at(map.block, index)), key) != 0)
        index++;
    return index;
}

const void *dio_map_find(dio_map map, const char *key) {
    return dio_map_value(map, index_of_key(map, key));
}

void *map_append(dio_map *map, const dio_type *type, const char *key) {
    char *entry = block_insert(&map->block, type->entry, UINT32_MAX);
    dio_string_set((dio_string *)entry, key);
    return entry + type->entry->fields[1].offset;
}

void *dio_map_edit(dio_map *map, const dio_type *type, const char *key) {
    uint32_t index = index_of_key(*map, key);
    if (index == dio_map_count(*map))
        return map_append(map, type, key);
    return entry_value(block_edit(&map->block, type->entry, 0), index);
}

bool dio_map_remove(dio_map *map, const char *key) {
    uint32_t index = index_of_key(*map, key);
    bool found = index < dio_map_count(*map);
    block_remove(&map->block, index);
    return found;
}

const dio_type *dio_any_type(dio_any any) {
    return any.block ? any.block->element : NULL;
}

const void *dio_any_value(dio_any any) {
    return any.block ? any.block->data : NULL;
}

void *dio_any_edit(dio_any *any) {
    return any->block ? block_edit(&any->block, any->block->element, 0)->data : NULL;
}

void *dio_any_set(dio_any *any, const dio_type *type, const void *value) {
    dio_block *block = block_create(type, 1);
    block->count = 1;
    dio_value_copy(type, block->data, value ? value : type->defaults);
    block_release(any->block);
    any->block = block;
    return block->data;
}

const dio_node *dio_document_root(dio_document document) {
    static const dio_node nothing = {.kind = DIO_NODE_NULL, .text = ""};
    return document.block ? (const dio_node *)document.block->data : &nothing;
}

static bool has_text(const dio_node *node) {
    return node->kind != DIO_NODE_MAP && node->kind != DIO_NODE_LIST;
}

static size_t padded_text(const dio_node *node) {
    return has_text(node) ? ((size_t)node->count + sizeof(void *)) / sizeof(void *) * sizeof(void *) : 0;
}

static size_t bytes_beneath(const dio_node *node) {
    size_t bytes = padded_text(node) + inner_count(node) * sizeof *node;
    for (uint32_t i = 0; i < inner_count(node); i++)
        bytes += bytes_beneath(&node->items[i]);
    return bytes;
}

// Moves what the node points to into `room`, and returns the room that is left.
static char *pack_beneath(dio_node *node, char *room) {
    if (has_text(node)) {
        node->text = memcpy(room, node->text, (size_t)node->count + 1);
        return room + padded_text(node);
    }
    dio_node *inner = (dio_node *)room;
    room += inner_count(node) * sizeof *node;
    for (uint32_t i = 0; i < inner_count(node); i++) {
        inner[i] = node->items[i];
        room = pack_beneath(&inner[i], room);
    }
    node->items = inner;
    return room;
}

void dio_document_set(dio_document *document, const dio_node *root) {
    dio_block *block = block_create(NULL, sizeof *root + bytes_beneath(root));
    pack_beneath(memcpy(block->data, root, sizeof *root), block->data + sizeof *root);
    block_release(document->block);
    document->block = block;
}
