// Taking a snapshot: the game's own state, and the sections in their order.
#include "../game/actions.h"
#include "../game/systems.h"
#include "../schema/registry.h"
#include "taking.h"

#include <stdlib.h>

enum { LARGEST_ABOUT = 32 * 1024 };

static void pack_heading(taker *work, open_pack *map, dio_diagnostics *diagnostics) {
    const dio_game *game = work->game;
    packer *out = work->out;
    pack_key(out, map, "diorama-save");
    pack_integer(out, DIO_SAVE_FORMAT);
    pack_key(out, map, "about");
    open_pack about = begin_pack(out);
    pack_key(out, &about, "game");
    pack_string(out, game->name);
    pack_key(out, &about, "version");
    pack_string(out, game_version(game));
    pack_key(out, &about, "tick");
    pack_integer(out, (int64_t)game->tick);
    if (work->desc->only) {
        pack_key(out, &about, "entity");
        pack_entity_id(work, work->desc->only);
    }
    if (work->desc->about) {
        pack_key(out, &about, "about");
        work->changes.too_deep |= !pack_node(out, work->desc->about, NULL, NULL, 0);
    }
    end_map(out, about);
    if (!work->desc->style.everything && out->length - about.start > LARGEST_ABOUT + 1024)
        dio_report(diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE,
                   "what a save says about itself is over the limit of 32 KiB");
}

static void pack_scenes(taker *work) {
    const dio_game *game = work->game;
    packer *out = work->out;
    pack_list(out, game->scenes.count);
    for (const scene *listed = game->scenes.items; listed && listed < game->scenes.items + game->scenes.count;
         listed++) {
        open_pack entry = begin_pack(out);
        pack_key(out, &entry, "from");
        pack_maker(work, listed->current);
        if (listed == game->current) {
            pack_key(out, &entry, "current");
            pack_bool(out, true);
        }
        if (listed->memory.count) {
            pack_key(out, &entry, "left-at");
            pack_integer(out, (int64_t)listed->left_at);
        }
        end_map(out, entry);
    }
}

// One whose receiver has gone is not worth keeping, and without it would go to all.
static void pack_event(taker *work, open_pack *list, const dio_event *event, const char *system_key,
                       const char *system) {
    const basic_types *basic = &work->game->schema->basic;
    packer *out = work->out;
    if (event->to && !is_current(work->game->world, event->to))
        return;
    list->count++;
    open_pack entry = begin_pack(out);
    const struct {
        const char *key, *text;
    } names[] = {{"type", event->type}, {system_key, system}, {"source-node", event->source_node}};
    for (size_t i = 0; i < DIO_COUNT(names); i++)
        if (names[i].text) {
            pack_key(out, &entry, names[i].key);
            pack_string(out, names[i].text);
        }
    const struct {
        const char *key;
        const dio_type *type;
        const void *value;
        bool is_set;
    } values[] = {{"to", basic->entity, &event->to, event->to},
                  {"source", basic->entity, &event->source, event->source},
                  {"data", basic->any, &event->data, event->data.block},
                  {"trigger-data", basic->any, &event->trigger_data, event->trigger_data.block}};
    for (size_t i = 0; i < DIO_COUNT(values); i++)
        if (values[i].is_set) {
            pack_key(out, &entry, values[i].key);
            write_whole(&work->changes, values[i].type, values[i].value);
        }
    end_map(out, entry);
}

static void pack_events(taker *work) {
    const dio_game *game = work->game;
    open_pack list = begin_pack(work->out);
    for (uint32_t i = 0; i < game->post.waiting.count; i++)
        pack_event(work, &list, &game->post.waiting.items[i], NULL, NULL);
    for (const live_system *system = game->systems->all; system < game->systems->all + game->systems->count; system++) {
        for (uint32_t i = 0; i < system->inbox.count; i++) {
            // A message and a system message may have one name.
            const letter *waiting = &system->inbox.items[i];
            const dio_message *message = system->declared->messages[waiting->message].message;
            pack_event(work, &list, &waiting->event, message && message->to_systems ? "system-itself" : "system",
                       system->declared->declared.name);
        }
    }
    end_list(work->out, list);
}

static void pack_game(taker *work, open_pack *map) {
    const dio_game *game = work->game;
    packer *out = work->out;
    pack_key(out, map, "spawn-count");
    pack_integer(out, (int64_t)game->world->spawn_count);
    pack_key(out, map, "random");
    pack_unsigned(out, game->random_state);
    pack_key(out, map, "contexts");
    pack_list(out, game->input->contexts.count);
    for (uint32_t i = 0; i < game->input->contexts.count; i++)
        pack_string(out, game->input->contexts.items[i]);
    pack_key(out, map, "scenes");
    pack_scenes(work);
    pack_key(out, map, "events");
    pack_events(work);
    if (game->leftovers.length && !work->desc->style.everything) {
        pack_key(out, map, "kept");
        pack_raw(out, game->leftovers.bytes, game->leftovers.length);
    }
}

static void free_taker(taker *work) {
    bench_discard(&work->bench);
    free(work->subjects.items);
    free(work->listeners.items);
    free(work->trees.items);
    free(work->is_listed);
    free(work->is_saved);
    free(work->last_placed);
    free(work->live.items);
    dio_table_free(&work->trees_by_key);
    dio_table_free(&work->makers);
    dio_dictionary_free(&work->groups);
    dio_dictionary_free(&work->given);
    dio_text_free(&work->id);
    dio_arena_free(&work->arena);
}

bool take_snapshot(dio_game *game, const snapshot_desc *desc, packer *out, dio_diagnostics *diagnostics) {
    // The later sections list what the earlier ones have met.
    static const struct {
        const char *key;
        void (*pack)(taker *work);
    } sections[] = {{"entities", pack_entities}, {"listeners", pack_listeners}, {"destroyed", pack_destroyed},
                    {"spawned", pack_spawned},   {"given", pack_given},         {"numbered", pack_groups}};
    uint64_t failures = diagnostics->failures;
    uint32_t slots = game->world->slot_count;
    taker work = {.game = game,
                  .desc = desc,
                  .out = out,
                  .changes = {out, &game->library, desc->style, pack_entity_id, pack_given_id, .context = &work},
                  .slot_count = slots,
                  .is_listed = dio_allocate(slots),
                  .is_saved = dio_allocate(slots),
                  .last_placed = dio_allocate(slots * sizeof(uint32_t)),
                  .bench = {.library = &game->library, .is_whole = true},
                  .transient = dio_schema_component(game->schema, "std.transient"),
                  .persisted = dio_schema_component(game->schema, "std.persisted"),
                  .derived = dio_schema_component(game->schema, "std.derived"),
                  .saves_only_persisted = !desc->style.everything && *(const int32_t *)game_setting(game, "save")};
    list_subjects(&work);
    open_pack map = begin_pack(out);
    pack_heading(&work, &map, diagnostics);
    if (!desc->only)
        pack_game(&work, &map);
    for (size_t i = 0; i < DIO_COUNT(sections); i++) {
        pack_key(out, &map, sections[i].key);
        sections[i].pack(&work);
    }
    pack_key(out, &map, "checksum");
    end_map(out, map);
    if (work.changes.too_deep)
        dio_report(diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE,
                   "a value nests deeper than the limit of %d levels for saving", DEEPEST_PACKING / 2);
    free_taker(&work);
    return diagnostics->failures == failures;
}
