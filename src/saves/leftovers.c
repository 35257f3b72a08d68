// What a save holds and today's game has no place for. It is reported by name and goes into later saves, in the form
// of a snapshot's own sections, so a later version that has a place for it again simply loads it.
#include "plan.h"

#include <stdlib.h>

// A reload takes away what the edit took away.
static packer *open_leftover(plan *work, const volume *from, enum kept_section section) {
    if (from->style.everything)
        return NULL;
    work->kept_counts[section]++;
    return &work->kept[section];
}

static void pack_lasting_id(packer *out, volume *from, packed id) {
    dio_text text = {0};
    add_lasting_id(from, packed_text(id), &text);
    pack_string(out, dio_text_string(&text));
    dio_text_free(&text);
}

static void note_lost(plan *work, const saved_entity *record, const char *property, packed value) {
    dio_arena *arena = work->desc->lost_arena;
    if (!work->desc->lost)
        return;
    dio_node lost = dio_make_map(NULL, 0);
    dio_map_node_add(arena, &lost, "id", dio_make_string(arena, packed_string(record->id, arena)));
    if (property)
        dio_map_node_add(arena, &lost, "property", dio_make_string(arena, property));
    dio_map_node_add(arena, &lost, "value", value ? unpack_node(&value, DIO_NOWHERE, arena, 0) : dio_make_null());
    dio_list_node_add(arena, work->desc->lost, lost);
}

static void report_misfit(plan *work, const saved_entity *record, const char *property, const char *reason) {
    dio_report(work->diagnostics, DIO_MISFIT, DIO_NOWHERE, "%s%s%s'%s' no longer fits: %s", property ? "'" : "",
               property ? property : "", property ? "' of " : "", packed_string(record->id, &work->arena), reason);
}

void keep_entity(plan *work, const saved_entity *record, const char *reason) {
    packer *out = open_leftover(work, record->from, KEPT_ENTITIES);
    if (!out)
        return;
    report_misfit(work, record, NULL, reason);
    note_lost(work, record, NULL, record->components);
    walk entry = walk_of(record->start, TOKEN_MAP);
    pack_map(out, entry.left);
    while (walk_on(&entry)) {
        pack_text(out, entry.key);
        if (peek(entry.value).kind == TOKEN_TEXT &&
            (entry.value == record->id || entry.value == record->parent || entry.value == record->owner))
            pack_lasting_id(out, record->from, entry.value);
        else
            pack_packed(out, entry.value);
    }
}

// Nothing is lost while the entity stays away, so this is kept without a word.
void keep_loss(plan *work, const saved_loss *loss) {
    packer *out = open_leftover(work, loss->from, KEPT_DESTROYED);
    if (out)
        pack_lasting_id(out, loss->from, loss->id);
}

void keep_tree(plan *work, const planned_tree *tree) {
    packer *out = open_leftover(work, tree->from, KEPT_SPAWNED);
    if (out)
        pack_packed(out, tree->entry);
    else if (!tree->made.from && !tree->listed && !packed_find(tree->entry, "in-layer"))
        dio_report(work->diagnostics, DIO_MISFIT, DIO_NOWHERE, "'%s' goes with the node that it was made from",
                   packed_string(packed_find(tree->entry, "id"), &work->arena));
}

static packer *open_record(plan *work, const saved_entity *record, uint32_t entries) {
    packer *out = open_leftover(work, record->from, KEPT_ENTITIES);
    if (out) {
        pack_map(out, 1 + entries);
        pack_string(out, "id");
        pack_lasting_id(out, record->from, record->id);
    }
    return out;
}

static void follow_trail(const key_trail *keys, dio_text *property, packer *out) {
    if (keys->outer)
        follow_trail(keys->outer, property, out);
    bool has_sign = keys->has_sign && keys->key.length;
    dio_text_append(property, ".", keys->outer != NULL);
    if (keys->unmarked)
        dio_text_add(property, keys->unmarked);
    else
        dio_text_append(property, keys->key.text + has_sign, keys->key.length - has_sign);
    if (out) {
        pack_map(out, 1);
        pack_text(out, keys->key);
    }
}

void keep_value(plan *work, const saved_entity *record, const key_trail *keys, packed value, const char *reason) {
    packer *out = open_record(work, record, 1);
    dio_text path = {0};
    if (out)
        pack_string(out, "components");
    follow_trail(keys, &path, out);
    if (out)
        pack_packed(out, value);
    const char *property = dio_text_string(&path);
    property += dio_starts_with(property, "std.") ? strlen("std.") : 0;
    report_misfit(work, record, property, reason);
    note_lost(work, record, property, value);
    dio_text_free(&path);
}

void keep_layer(plan *work, const saved_entity *record, packed state, packed layer, const char *reason) {
    packer *out = open_record(work, record, (state ? 1U : 0U) + (layer ? 1U : 0U));
    report_misfit(work, record, state ? "state" : NULL, reason);
    if (state)
        note_lost(work, record, "state", state);
    if (out && state) {
        pack_string(out, "state");
        pack_packed(out, state);
    }
    if (out && layer) {
        pack_string(out, "layers");
        pack_list(out, 1);
        pack_packed(out, layer);
    }
}

void store_leftovers(plan *work) {
    static const char *const sections[] = {
        [KEPT_ENTITIES] = "entities", [KEPT_DESTROYED] = "destroyed", [KEPT_SPAWNED] = "spawned"};
    dio_text *stored = &work->game->leftovers;
    packed earlier = work->desc->is_own && stored->length ? (packed)stored->bytes : NULL;
    packer out = {0};
    uint32_t total = 0;
    pack_map(&out, DIO_COUNT(sections));
    for (size_t i = 0; i < DIO_COUNT(sections); i++) {
        walk item = walk_of(packed_find(earlier, sections[i]), TOKEN_LIST);
        total += item.left + work->kept_counts[i];
        pack_string(&out, sections[i]);
        pack_list(&out, item.left + work->kept_counts[i]);
        while (walk_on(&item))
            pack_packed(&out, item.value);
        pack_raw(&out, work->kept[i].bytes, work->kept[i].length);
    }
    dio_text_free(stored);
    if (total)
        dio_text_append(stored, out.bytes, out.length);
    free(out.bytes);
}
