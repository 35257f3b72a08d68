// The short way to reload, for the commonest edits: values in blueprints, scripts and assets. The library stays and is
// revised in place. At any doubt or fault all is put back, and the general way does the work and the reporting.
#include "../blueprint/revision.h"
#include "../files/journal.h"
#include "../files/watcher.h"
#include "../game/systems.h"
#include "snapshot.h"

#include <stdlib.h>

typedef struct dropped_text {
    uint32_t index;
    const dio_file *file;
} dropped_text;

typedef struct retuning {
    dio_game *game;
    dio_watcher *watching;
    dio_game other; // has the modules and systems that are not in the game now
    revision revised;
    DIO_ARRAY(shelved_path) changed;
    DIO_ARRAY(dropped_text) dropped; // from the game's text assets
    bool has_assets;                 // some file other than a document has changed
    dio_diagnostics faults;
} retuning;

static bool is_faultless(const retuning *work) {
    return !work->faults.failures && !has_warnings(&work->faults, 0);
}

// What a module has translated lasts only until a reload, and may depend on any asset.
static bool has_translations(const shelved_source *shelved) {
    for (uint32_t i = 0; i < shelved->documents.words.count; i++)
        if (!dio_path_is_document(shelved->documents.words.items[i].text))
            return true;
    return false;
}

static bool find_changes(retuning *work) {
    const shelf *files = &work->game->library.files;
    dio_paths paths = {0};
    bool good = find_changed_files(work->game->home, &paths) && !paths.count;
    for (uint32_t source = 0; good && source < files->sources.count; source++) {
        good = !has_translations(&files->sources.items[source]) &&
               find_changed_files(files->sources.items[source].source, &paths);
        while (good && paths.count) {
            const char *path = paths.items[--paths.count];
            good = !is_among_declarations(path);
            DIO_PUSH(&work->changed, (shelved_path){source, path});
        }
    }
    free(paths.items);
    return good;
}

static void drop_text(retuning *work, shelved_path changed) {
    dio_dictionary *texts = &work->game->text_assets;
    for (uint32_t i = 0; i < texts->words.count; i++) {
        const dio_file *file = texts->words.items[i].value.constant;
        if (file && file->source == changed.source && strcmp(file->path, changed.path) == 0) {
            DIO_PUSH(&work->dropped, (dropped_text){i, file});
            texts->words.items[i].value.constant = NULL;
        }
    }
}

static bool read_changed(retuning *work, shelved_path changed) {
    const shelved_source *shelved = &work->game->library.files.sources.items[changed.source];
    const dio_word *known = dio_dictionary_find(&shelved->documents, changed.path, strlen(changed.path));
    set_file_standing(shelved->source, changed.path, ANSWER_FORGOTTEN);
    drop_text(work, changed);
    work->has_assets |= !known;
    return !known || compare_document(&work->revised, known->value.pointer, &work->faults);
}

static void put_files_back(retuning *work) {
    for (uint32_t i = 0; i < work->dropped.count; i++)
        work->game->text_assets.words.items[work->dropped.items[i].index].value.constant = work->dropped.items[i].file;
    for (uint32_t i = 0; i < work->changed.count; i++)
        set_file_standing(work->game->library.files.sources.items[work->changed.items[i].source].source,
                          work->changed.items[i].path, ANSWER_DOUBTED);
}

static bool edits_component(const recipe *made, const dio_component *component) {
    for (const edit *change = made->edits; change; change = change->next)
        if (change->component == component)
            return true;
    return false;
}

// Whether a layer stands between the entity's value and its blueprint's.
static bool is_covered(retuning *work, dio_entity entity, const revised_part *part, void *value) {
    (void)value;
    const recipe_state *first = part->made->extras->default_state;
    const layer_stack *stack = find_stack(&work->game->layers, entity);
    for (uint32_t i = 0; stack && i < stack->layers.count; i++) {
        const applied_layer *layer = &stack->layers.items[i];
        if (log_touches(&layer->log, part->component) || edits_component(layer->applied.made, part->component))
            return true;
    }
    return first && edits_component(first->layer, part->component);
}

// A field whose authored value has changed takes the new one. Returns whether that changes `live`.
static bool take_fields(const dio_type *type, char *live, const char *old, const char *now) {
    if (type->kind != DIO_STRUCT) {
        bool takes = !dio_value_equal(type, old, now) && !dio_value_equal(type, live, now);
        if (takes)
            dio_value_assign(type, live, now);
        return takes;
    }
    bool changes = false;
    for (const dio_field *field = type->fields; field < type->fields + type->field_count; field++)
        changes |= take_fields(field->type, live + field->offset, old + field->offset, now + field->offset);
    return changes;
}

static bool update_part(retuning *work, dio_entity entity, const revised_part *part, void *value) {
    dio_world *world = work->game->world;
    const dio_type *type = part->component->value.type;
    void *copy = dio_arena_allocate(&work->revised.arena, type->size);
    if (!value)
        return false;
    dio_value_copy(type, copy, value);
    if (take_fields(type, copy, part->other, row_image_find(&part->made->image, part->component))) {
        if (is_alive(world, entity))
            dio_set(world, entity, part->component, copy);
        else
            dio_value_assign(type, value, copy);
    }
    dio_value_release(type, copy);
    return false;
}

// `value` is the entity's own, or null. Returns true to stop.
typedef bool part_visitor(retuning *work, dio_entity entity, const revised_part *part, void *value);

static bool visit_entity(retuning *work, part_visitor *visit, uint32_t slot, const row_image *memory) {
    const dio_world *world = work->game->world;
    const revision *revised = &work->revised;
    uint32_t first = revised->parts_by_node[slot_origin(world, slot) & (MOST_NODES - 1)];
    dio_entity entity = first ? entity_at(world, slot) : 0;
    if (!first || (!memory && !is_alive(world, entity)))
        return false;
    const revised_part *parts = revised->parts.items;
    for (uint32_t i = first - 1; i < revised->parts.count && parts[i].made == parts[first - 1].made; i++) {
        const dio_component *component = parts[i].component;
        if (visit(work, entity, &parts[i],
                  (void *)(memory ? row_image_find(memory, component) : dio_get(world, entity, component))))
            return true;
    }
    return false;
}

// Visits each revised component of each entity that is alive or remembered. Returns whether it was stopped.
static bool visit_parts(retuning *work, part_visitor *visit) {
    const dio_game *game = work->game;
    const dio_world *world = game->world;
    if (!work->revised.parts.count)
        return false;
    for (uint32_t slot = 1; slot < world->slot_count; slot++)
        if (is_in_use(world, slot) && visit_entity(work, visit, slot, NULL))
            return true;
    for (uint32_t i = 0; i < game->scenes.count; i++) {
        for (uint32_t j = 0; j < game->scenes.items[i].memory.count; j++) {
            const remembered *kept = &game->scenes.items[i].memory.items[j];
            if (is_current(world, kept->entity) && visit_entity(work, visit, slot_of(kept->entity), &kept->image))
                return true;
        }
    }
    return false;
}

static void exchange_modules(retuning *work) {
    dio_game *game = work->game, *other = &work->other, was = *game;
    game->systems = other->systems;
    game->modules = other->modules;
    game->services = other->services;
    *other = was;
}

// Ends the modules and systems that are in the game, and leaves the others there.
static void end_modules(retuning *work) {
    close_systems(work->game);
    leave_modules(work->game, false);
    exchange_modules(work);
}

static bool renew_modules(retuning *work) {
    dio_game *game = work->game;
    const library *self = &game->library;
    exchange_modules(work);
    open_systems(game, &game->lasting->desc);
    join_modules(game, &work->other, false);
    carry_systems(game, work->other.systems, &work->faults);
    for (uint32_t i = 0; work->has_assets && i < self->factories.count; i++)
        validate_factory(self->factories.items[i], &work->faults);
    if (!work->has_assets)
        validate_revised(&work->revised, &work->faults);
    prepare_modules(game, &work->faults);
    ready_systems(game, true, &work->faults);
    bool good = is_faultless(work) && !(work->watching && has_changes(work->watching));
    for (uint32_t i = 0; good && i < game->systems->count; i++) {
        game->systems->all[i].inbox = work->other.systems->all[i].inbox;
        work->other.systems->all[i].inbox = (letter_list){0};
    }
    if (good)
        exchange_modules(work);
    end_modules(work);
    return good;
}

bool retune(dio_game *game, dio_watcher *watching) {
    retuning work = {.game = game, .watching = watching, .revised.library = &game->library};
    // Only the general way can give the warnings again.
    bool good = !game->was_warned && !game->library.missing_assets.words.count && find_changes(&work);
    game->library.files.attempt++;
    for (uint32_t i = 0; good && i < work.changed.count; i++)
        good = read_changed(&work, work.changed.items[i]);
    good = good && is_faultless(&work) && revise_recipes(&work.revised, &work.faults) && is_faultless(&work) &&
           !visit_parts(&work, is_covered) && renew_modules(&work);
    if (good) {
        game->lasting->reload_count++;
        settle_quietly(game);
        visit_parts(&work, update_part);
    } else {
        put_files_back(&work);
    }
    end_revision(&work.revised, good);
    free(work.changed.items);
    free(work.dropped.items);
    dio_diagnostics_free(&work.faults);
    if (good)
        dio_game_settle(game);
    return good;
}
