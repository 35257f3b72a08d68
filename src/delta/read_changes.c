// Laying packed changes over a baseline, which may be a later version of the one that they were measured from.
#include "changes.h"

static slice unsigned_key(slice key) {
    return key.length ? (slice){key.text + 1, key.length - 1} : key;
}

static void report(change_reader *input, const key_trail *keys, packed value) {
    input->misfit(input->context, keys, value, input->reason);
    input->reason = NULL;
}

// Reads into a copy, so that a value which does not fit changes nothing. With `compare`, it only says whether the two
// are equal.
static bool try_value(change_reader *input, const dio_type *type, void *value, packed *at, bool compare) {
    uint64_t small[8];
    void *copy = type->size <= sizeof small ? small : dio_arena_allocate(&input->scratch, type->size);
    copy_value(copy, value, type->size);
    value_retain(type, copy, 1);
    bool good = read_whole(input, type, copy, at) && !(input->all_or_nothing && input->reason) &&
                (!compare || dio_value_equal(type, copy, value));
    if (type->handle_count)
        dio_value_release(type, good && !compare ? value : copy);
    if (good && !compare)
        copy_value(value, copy, type->size);
    return good;
}

static dio_entity null_if_dead(void *world, dio_entity entity) {
    return is_current(world, entity) ? entity : 0;
}

static packed read_field(change_reader *input, const key_trail *keys, const dio_type *type, void *value, packed start) {
    packed at = start;
    if (input->style.with_authored) {
        dio_value_map_entities(type, value, null_if_dead, input->library->world);
        if (unpack(&at).kind != TOKEN_LIST)
            return NULL;
        // A new type or another first enumerator changes what blank is, but nobody has edited the value.
        bool is_as_authored = unpack(&at).integer && is_blank_scalar(type, value);
        if (is_as_authored)
            at = skip(at);
        else
            is_as_authored = try_value(input, type, value, &at, true);
        input->reason = NULL;
        if (!is_as_authored)
            return NULL;
    }
    if (is_float_vector(type) && unpack_floats(&at, value, type->field_count))
        return at;
    try_value(input, type, value, &at, false);
    if (input->reason)
        report(input, keys, start);
    return at;
}

static packed read_patch(change_reader *input, const key_trail *keys, const dio_type *type, void *value, packed start);

static void reorder(change_reader *input, const dio_type *type, dio_map *map, packed order) {
    dio_map sorted = {0};
    for (walk item = walk_of(order, TOKEN_LIST); walk_on(&item);) {
        const char *key =
            renamed_key(input->renames, type, packed_string(item.value, &input->scratch), &input->scratch);
        if (dio_map_find(*map, key))
            dio_value_assign(type->element, dio_map_edit(&sorted, type, key), dio_map_find(*map, key));
    }
    for (uint32_t i = 0; dio_map_count(sorted) < dio_map_count(*map) && i < dio_map_count(*map); i++)
        dio_value_assign(type->element, dio_map_edit(&sorted, type, dio_map_key(*map, i)), dio_map_value(*map, i));
    dio_value_release(type, map);
    *map = sorted;
}

static void add_entry(change_reader *input, const key_trail *keys, const dio_type *type, dio_map *map, const char *key,
                      packed value) {
    bool is_new = !dio_map_find(*map, key);
    packed at = value;
    if (!try_value(input, type->element, dio_map_edit(map, type, key), &at, false) && is_new)
        dio_map_remove(map, key);
    if (input->reason)
        report(input, keys, value);
}

// Its author never wrote its key, so this says where it stood.
static const char *describe_lost_thread(change_reader *input, const char *key) {
    int length = (int)strcspn(key, "@#");
    const char *holder = length ? dio_arena_format(&input->scratch, "'%.*s'", length, key) : "its blueprint";
    return dio_arena_format(&input->scratch, "that was unnamed thread %s of %s, which does not have it any more",
                            strrchr(key, '#') + 1, holder);
}

// `key` is the entry's today, or null for one that is gone.
static void patch_entry(change_reader *input, const key_trail *keys, const dio_type *type, dio_map *map,
                        const char *key, packed value) {
    char sign = (char)(keys->key.length ? *keys->key.text : 0);
    bool is_there = key && dio_map_find(*map, key), reloading = input->style.with_authored;
    bool is_one_field = type->element->kind != DIO_STRUCT && type->element->kind != DIO_MAP;
    if (slice_is(keys->key, "order")) {
        reorder(input, type, map, value);
    } else if (sign == '-') {
        if (is_there)
            dio_map_remove(map, key);
    } else if (sign == '+' && is_there) {
        read_patch(input, keys, type->element, dio_map_edit(map, type, key), value);
    } else if ((sign == '=' && !(reloading && is_there)) || (sign == '+' && is_one_field && !reloading)) {
        add_entry(input, keys, type, map, key, value);
    } else if (!reloading) {
        input->reason =
            keys->unmarked ? describe_lost_thread(input, keys->unmarked) : "its blueprint does not have it any more";
        report(input, keys, value);
    }
}

static void patch_entries(change_reader *input, const key_trail *keys, const dio_type *type, dio_map *map, walk *entry,
                          packed start) {
    const thread_match *matches =
        is_thread_map(type) ? match_threads(type, *map, start, input->renames, !input->all_or_nothing, &input->scratch)
                            : NULL;
    while (walk_on(entry)) {
        slice name = unsigned_key(entry->key);
        thread_match match =
            matches ? *matches++
                    : (thread_match){.key = renamed_key(input->renames, type,
                                                        dio_arena_string(&input->scratch, name.text, name.length),
                                                        &input->scratch)};
        patch_entry(input, &(key_trail){keys, entry->key, true, match.unmarked}, type, map, match.key, entry->value);
    }
}

// Returns where the patch ends, or null if that is not known.
static packed read_patch(change_reader *input, const key_trail *keys, const dio_type *type, void *value, packed start) {
    if ((type->kind != DIO_STRUCT && type->kind != DIO_MAP) || peek(start).kind != TOKEN_MAP ||
        input->depth >= DEEPEST_PACKING / 2)
        return read_field(input, keys, type, value, start);
    const dio_field *expected = type->fields;
    walk entry = walk_of(start, TOKEN_MAP);
    input->depth++;
    if (type->kind == DIO_MAP)
        patch_entries(input, keys, type, value, &entry, start);
    while (type->kind == DIO_STRUCT && walk_on(&entry)) {
        key_trail inner = {keys, .key = entry.key};
        const dio_field *field = find_packed_field(input, type, entry.key, &expected);
        if (field && (field->can_save || input->style.everything))
            entry.next = read_patch(input, &inner, field->type, (char *)value + field->offset, entry.value);
        else if (!field)
            report(input, &inner, entry.value);
    }
    input->depth--;
    return entry.next;
}

static const dio_component *find_component(change_reader *input, slice name, size_t index) {
    index %= DIO_COUNT(input->recent);
    if (!same_slice(input->recent[index].name, name)) {
        input->recent[index].name = name;
        input->recent[index].component =
            dio_schema_component(input->library->schema, dio_arena_string(&input->scratch, name.text, name.length));
    }
    return input->recent[index].component;
}

static void bring(workbench *bench, const dio_component *component) {
    working_part *part = bench_part(bench, component);
    if (!part->present)
        dio_value_copy(component->value.type, part->stored.value, component->value.defaults);
    part->present = true;
}

static void drop(working_part *part) {
    dio_value_release(part->stored.component->value.type, part->stored.value);
    part->present = false;
}

static packed read_part(change_reader *input, workbench *bench, const key_trail *keys, const dio_component *component,
                        packed value) {
    const dio_type *type = component->value.type;
    working_part *part = bench_part(bench, component);
    bool is_lost = *keys->key.text == '+' && !part->present;
    // A map may have keys that play added, which outlive those that the blueprint gave it.
    if (is_lost && type->kind != DIO_MAP) {
        input->reason = "its blueprint does not have the component any more";
        if (!input->style.with_authored)
            report(input, keys, value);
        input->reason = NULL;
        return NULL;
    }
    for (uint32_t i = 0; !part->present && i < component->dependency_count; i++)
        bring(bench, component->dependencies[i]);
    if (!part->present)
        bring(bench, component);
    packed end = read_patch(input, keys, type, part->stored.value, value);
    if (is_lost && !dio_map_count(*(dio_map *)part->stored.value))
        drop(part);
    return end;
}

packed read_changes(change_reader *input, workbench *bench, packed changes) {
    walk entry = walk_of(changes, TOKEN_MAP);
    bool removes = false;
    input->entity = bench->entity;
    for (size_t index = 0; walk_on(&entry); index++) {
        char sign = (char)(entry.key.length ? *entry.key.text : 0);
        key_trail keys = {.key = entry.key, .has_sign = sign == '+' || sign == '-'};
        const dio_component *component =
            find_component(input, keys.has_sign ? unsigned_key(entry.key) : entry.key, index);
        removes |= sign == '-';
        if (component && sign != '-') {
            entry.next = read_part(input, bench, &keys, component, entry.value);
        } else if (sign != '-') {
            input->reason = "the component is not declared any more";
            report(input, &keys, entry.value);
        }
    }
    // Last, since adding a component brings its dependencies.
    for (walk removal = walk_of(removes ? changes : NULL, TOKEN_MAP); walk_on(&removal);) {
        const dio_component *component =
            removal.key.length && *removal.key.text == '-' ? find_component(input, unsigned_key(removal.key), 0) : NULL;
        if (component)
            drop(bench_part(bench, component));
    }
    dio_arena_clear(&input->scratch);
    return entry.next;
}
