#include "marks.h"

#include "../base/mixing.h"

#include <diorama/scratch.h>

#include <stdlib.h>

// Saves hold what it gives, so it must never change.
static uint64_t hash_node(const dio_node *node) {
    uint64_t hash = node->kind == DIO_NODE_NULL ? DIO_NODE_MAP : node->kind;
    for (uint32_t i = 0; i < node->count && node->style != DIO_ID; i++) {
        if (node->kind == DIO_NODE_SCALAR)
            hash = (hash ^ (uint8_t)node->text[i]) * 0x100000001B3U;
        else if (node->kind == DIO_NODE_LIST)
            hash = mix_bits(hash + hash_node(&node->items[i]));
        else if (node->kind == DIO_NODE_MAP && strcmp(node->entries[i].key.text, "comment") != 0)
            hash += mix_bits(hash_node(&node->entries[i].key) + 3 * hash_node(&node->entries[i].value));
    }
    return mix_bits(hash);
}

uint32_t mark_of(const recipe_child *label) {
    return label->written ? (uint32_t)(hash_node(label->written) >> 33) : 0;
}

static bool is_map_of(const dio_type *type, const char *name) {
    const dio_type *element = type->element;
    return element->kind == DIO_STRUCT && element->package && strcmp(element->declared.name, name) == 0 &&
           strcmp(element->package, "std") == 0;
}

bool is_thread_map(const dio_type *type) {
    return is_map_of(type, "thread");
}

static uint32_t mark_of_thread(const dio_type *type, dio_map threads, uint32_t index) {
    const char *thread = dio_map_value(threads, index);
    dio_list steps = *(const dio_list *)(thread + type->element->fields[0].offset);
    const dio_document *items = dio_list_items(steps);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < dio_list_count(steps); i++)
        hash = mix_bits(hash + hash_node(dio_document_root(items[i])));
    return (uint32_t)(hash >> 33);
}

// What follows the last `sign` of the key, if that is a number; otherwise null.
static const char *number_after(const char *key, char sign) {
    const char *found = strrchr(key, sign);
    return found && found[1] && !found[1 + strspn(found + 1, "0123456789")] ? found + 1 : NULL;
}

const char *renamed_key(const layer_rename *renames, const dio_type *type, const char *key, dio_arena *arena) {
    const char *number = renames && (is_thread_map(type) || is_map_of(type, "trigger")) ? number_after(key, '#') : NULL;
    for (; number && renames; renames = renames->next)
        if (slice_is((slice){key, (uint32_t)(number - 1 - key)}, renames->saved))
            return dio_arena_format(arena, "%s#%s", renames->today, number);
    return key;
}

void pack_thread_key(packer *out, char sign, const dio_type *type, dio_map threads, uint32_t index) {
    const char *key = dio_map_key(threads, index);
    if (!number_after(key, '#')) {
        pack_signed_text(out, sign, slice_of(key));
        return;
    }
    dio_scratch space;
    dio_arena arena = dio_scratch_arena(&space);
    pack_signed_text(out, sign, slice_of(dio_arena_format(&arena, "%s@%u", key, mark_of_thread(type, threads, index))));
    dio_arena_free(&arena);
}

typedef struct saved_thread {
    const char *key;
    size_t prefix; // the length of what stands before its number; 0 if it has no mark
    uint32_t mark;
    uint32_t match; // an index among today's, plus one
} saved_thread;

typedef struct todays_thread {
    uint32_t mark;
    bool is_taken;
} todays_thread;

static saved_thread read_thread_key(dio_map threads, slice key, dio_arena *arena) {
    bool has_sign = key.length && (*key.text == '+' || *key.text == '-' || *key.text == '=');
    char *name = dio_arena_string(arena, key.text + has_sign, key.length - has_sign);
    const char *mark = has_sign && *key.text != '=' && !dio_map_find(threads, name) ? number_after(name, '@') : NULL;
    const char *unmarked = mark ? dio_arena_string(arena, name, (size_t)(mark - 1 - name)) : NULL;
    const char *number = unmarked ? number_after(unmarked, '#') : NULL;
    return number ? (saved_thread){unmarked, (size_t)(number - unmarked), .mark = (uint32_t)strtoul(mark, NULL, 10)}
                  : (saved_thread){.key = name};
}

// The rules by which a saved thread finds one of today's, each for those that the ones before have left.
typedef enum likeness { SAME_NUMBER_AND_STEPS, SAME_STEPS, SAME_PLACE } likeness;

// Takes the first that is free and alike. Returns how far the number has shifted, as that of the one before had.
static long find_alike(saved_thread *saved, likeness rule, long shift, dio_map threads, todays_thread *today) {
    long number = (int32_t)strtol(saved->key + saved->prefix, NULL, 10);
    for (uint32_t i = 0; i < dio_map_count(threads); i++) {
        const char *key = dio_map_key(threads, i);
        if (strncmp(key, saved->key, saved->prefix) != 0 || number_after(key, '#') != key + saved->prefix)
            continue;
        long moved = (int32_t)strtol(key + saved->prefix, NULL, 10) - number;
        bool is_alike =
            rule == SAME_PLACE ? moved == shift : today[i].mark == saved->mark && (rule == SAME_STEPS || !moved);
        if (!saved->match && !today[i].is_taken && is_alike) {
            saved->match = i + 1;
            today[i].is_taken = true;
        }
        if (saved->match == i + 1)
            return moved;
    }
    return shift;
}

thread_match *match_threads(const dio_type *type, dio_map threads, packed patch, const layer_rename *renames,
                            bool by_order, dio_arena *arena) {
    walk entry = walk_of(patch, TOKEN_MAP);
    uint32_t count = 0;
    saved_thread *saved = dio_arena_allocate(arena, entry.left * sizeof *saved);
    todays_thread *today = dio_arena_allocate(arena, dio_map_count(threads) * sizeof *today);
    thread_match *matches = dio_arena_allocate(arena, entry.left * sizeof *matches);
    for (; walk_on(&entry); count++) {
        saved_thread read = read_thread_key(threads, entry.key, arena);
        const char *key = renamed_key(renames, type, read.key, arena);
        matches[count].unmarked = read.prefix ? read.key : NULL;
        saved[count] =
            (saved_thread){key, read.prefix ? read.prefix + strlen(key) - strlen(read.key) : 0, .mark = read.mark};
    }
    for (uint32_t i = 0; i < dio_map_count(threads); i++)
        today[i].mark = number_after(dio_map_key(threads, i), '#') ? mark_of_thread(type, threads, i) : 0;
    for (likeness rule = 0; rule <= (by_order ? SAME_PLACE : SAME_STEPS); rule++) {
        long shift = 0;
        for (uint32_t i = 0; i < count; i++)
            shift = saved[i].prefix ? find_alike(&saved[i], rule, shift, threads, today) : shift;
    }
    for (uint32_t i = 0; i < count; i++) {
        const char *key = saved[i].match ? dio_map_key(threads, saved[i].match - 1) : NULL;
        matches[i].key = key ? dio_arena_string(arena, key, strlen(key)) : saved[i].prefix ? NULL : saved[i].key;
    }
    return matches;
}
