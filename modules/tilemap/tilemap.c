// The module: it reads maps as blueprints, keeps their time, and keeps their bodies in step with their tiles.
#include "tilemap.h"

#include <diorama/modules.h>

#include <stdlib.h>
#include <string.h>

static tiled_map *load(tilemaps *self, const char *path, const dio_file *file, dio_diagnostics *diagnostics) {
    tiled_map *map = file ? read_map(self->game, file, &self->arena, diagnostics) : NULL;
    dio_slot *slot = &dio_dictionary_insert(&self->maps, path, strlen(path))->value;
    free_map(slot->pointer);
    return slot->pointer = map;
}

static bool is_map(const char *path) {
    return dio_ends_with(path, ".tmx") || dio_ends_with(path, ".tmj");
}

static const tiled_map *look_up(tilemaps *self, const char *path, dio_diagnostics *diagnostics) {
    const dio_word *known = dio_dictionary_find(&self->maps, path, strlen(path));
    if (known)
        return known->value.pointer;
    return load(self, path, is_map(path) ? dio_read_text_asset(self->game, path, DIO_NOWHERE, diagnostics) : NULL,
                diagnostics);
}

const tiled_map *find_map(tilemaps *self, dio_string path) {
    dio_diagnostics faults = {0};
    const tiled_map *map = look_up(self, dio_string_text(path), &faults);
    if (faults.list.count)
        dio_log_diagnostics(self->game, &faults);
    return map;
}

static bool translate(void *state, const dio_file *file, const dio_node **blueprint, dio_diagnostics *diagnostics) {
    tilemaps *self = state;
    const tiled_map *map = is_map(file->path) ? load(self, file->path, file, diagnostics) : NULL;
    dio_node made = map ? make_blueprint(map, &self->arena) : dio_make_null();
    *blueprint = map ? dio_arena_copy(&self->arena, &made, sizeof made) : NULL;
    return is_map(file->path);
}

static void validate(void *state, const dio_subject *subject, dio_diagnostics *diagnostics) {
    tilemaps *self = state;
    const dio_tilemap *whole = dio_subject_value(subject, self->whole);
    const dio_tile_layer *own = dio_subject_value(subject, self->tile_layer);
    if (dio_subject_is_partial(subject))
        return;
    if (whole && whole->cell.x == 0)
        dio_hint(diagnostics,
                 dio_subject_report(subject, "std.tilemap", diagnostics, DIO_MISPLACED_KEY,
                                    "'tilemap' only describes a map that has been imported"),
                 "a map is a blueprint: write 'import: %s'",
                 dio_string_length(whole->source) ? dio_string_text(whole->source) : "level.tmx");
    uint64_t failures = diagnostics->failures;
    const tiled_map *map = own ? look_up(self, dio_string_text(own->source), diagnostics) : NULL;
    if (own && diagnostics->failures == failures && (!map || !find_layer(map, dio_string_text(own->name))))
        dio_subject_report(subject, "std.tile-layer", diagnostics, DIO_UNKNOWN_NAME,
                           "'%s' is not a map with a layer of tiles named '%s'", dio_string_text(own->source),
                           dio_string_text(own->name));
}

static void update(void *state, dio_phase phase) {
    tilemaps *self = state;
    for (dio_batch batch = dio_query_begin(self->wholes); phase == DIO_PHASE_INPUT && dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++) {
            const tiled_map *map = find_map(self, ((const dio_tilemap *)batch.columns[0])[i].source);
            if (map && map->is_animated)
                ((dio_tilemap *)dio_edit(self->world, batch.entities[i], self->whole))->time +=
                    (double)dio_time_scale(self->game, batch.entities[i]) / DIO_TICKS_PER_SECOND;
        }
}

// However many cells were set, each layer is outlined once.
static void settle(void *state) {
    tilemaps *self = state;
    dio_table done = {0};
    for (dio_change change; dio_observer_next(self->changed_layers, &change);)
        if (!dio_table_insert(&done, change.entity)->number++) {
            sort_changes(self, change.entity);
            give_outlines(self, change.entity);
        }
    dio_table_free(&done);
}

static void *create(dio_game *game, const dio_module *module) {
    (void)module;
    const dio_schema *schema = dio_game_schema(game);
    tilemaps *self = dio_allocate(sizeof *self);
    *self = (tilemaps){.game = game,
                       .world = dio_game_world(game),
                       .whole = dio_schema_component(schema, "std.tilemap"),
                       .tile_layer = dio_schema_component(schema, "std.tile-layer"),
                       .map_tile = dio_schema_component(schema, "std.map-tile"),
                       .service = {self, get_tile, set_tile, find_cell_at, find_cell_position, paint_tiles}};
    self->wholes = dio_query_create(self->world, &(dio_term){.component = self->whole}, 1);
    self->changed_layers = dio_observer_create(self->world, self->tile_layer, DIO_ADDED | DIO_CHANGED | DIO_REMOVED);
    dio_provide_service(game, "tilemaps", &self->service);
    return self;
}

static void destroy(void *state) {
    tilemaps *self = state;
    dio_query_destroy(self->wholes);
    dio_observer_destroy(self->changed_layers);
    for (uint32_t i = 0; i < self->maps.words.count; i++)
        free_map(self->maps.words.items[i].value.pointer);
    for (uint32_t i = 0; i < self->images.words.count; i++)
        dio_string_set(&(dio_string){self->images.words.items[i].value.pointer}, NULL);
    dio_dictionary_free(&self->maps);
    dio_dictionary_free(&self->images);
    dio_arena_free(&self->arena);
    free(self->found.items);
    free(self);
}

const dio_module dio_tilemap_module = {.name = "tilemap",
                                       .create = create,
                                       .destroy = destroy,
                                       .validate = validate,
                                       .update = update,
                                       .settle = settle,
                                       .translate = translate,
                                       .renews = true};
