#include "stage.h"

#include <diorama/modules.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char declarations[] =
    "component: {name: place, members: [x: float, y: float, z: float]}\n---\n"
    "component: {name: velocity, members: [x: float, y: float, z: float]}\n---\n"
    "component: {name: health, members: [points: int, most: int]}\n---\n"
    "component: {name: tint, members: [red: float, green: float, blue: float, alpha: float]}\n---\n"
    "component: {name: bounds, members: [left: float, bottom: float, right: float, top: float]}\n---\n"
    "component:\n  name: burning\n"
    "  members: [heat: {type: float, defaultValue: 3}, time: {type: float, defaultValue: 2}]\n---\n"
    "component:\n  name: sparse-burning\n  storage: sparse\n"
    "  members: [heat: {type: float, defaultValue: 3}, time: {type: float, defaultValue: 2}]\n";

static const char node[] = "transform: {position: [1, 2, 3], rotation: [0, 0, 0.125]}\n"
                           "health: [70, 100]\n"
                           "tint: [1, 0.5, 0.25, 1]\n";

static const char tree[] = "import: node\n"
                           "children:\n"
                           "  a: {import: node, children: {d: {import: node}, e: {import: node}}}\n"
                           "  b: {import: node, children: {f: {import: node}}}\n"
                           "  c: {import: node, children: {g: {import: node}}}\n";

void require(stage *self, bool good) {
    if (good)
        return;
    dio_text faults = {0};
    dio_diagnostics_print(&self->diagnostics, DIO_WARNING, &faults);
    fputs(dio_text_string(&faults), stderr);
    dio_text_free(&faults);
    close_stage(self);
    exit(EXIT_FAILURE);
}

stage open_stage(void) {
    stage self = {0};
    const char *temporary = getenv("TMPDIR");
    self.folder = mkdtemp(dio_arena_format(&self.arena, "%s/diorama-bench-XXXXXX", temporary ? temporary : "/tmp"));
    if (!self.folder) {
        perror("diorama-bench: cannot make a temporary folder");
        exit(EXIT_FAILURE);
    }
    put_file(&self, "game.yml", "game: {scenes: [source: main.json]}");
    put_file(&self, "main.json", "{\"scene\": {}}");
    put_file(&self, "ecs/work.yml", declarations);
    put_file(&self, "node.yml", node);
    put_file(&self, "unit.yml", dio_arena_format(&self.arena, "%svelocity: [4, 5, 6]\nbounds: [-1, -2, 7, 8]", node));
    put_file(&self, "tree.yml", tree);
    return self;
}

void put_file(stage *self, const char *path, const char *text) {
    const char *location = dio_arena_format(&self->arena, "%s/%s", self->folder, path);
    DIO_PUSH(&self->files, location);
    require(self, dio_write_file(location, text, strlen(text), &self->diagnostics));
}

void start_game(stage *self) {
    dio_game_desc desc = {.path = self->folder};
    desc.modules = dio_engine_modules(&desc.module_count);
    self->game = dio_game_load(&desc, &self->diagnostics);
    if (self->game && self->join)
        self->join(self);
    require(self, self->game && dio_game_start(self->game, NULL, &self->diagnostics));
    self->world = dio_game_world(self->game);
}

void end_game(stage *self) {
    dio_game_destroy(self->game);
    dio_diagnostics_free(&self->diagnostics);
    self->game = NULL;
}

stage start_stage(void) {
    stage self = open_stage();
    start_game(&self);
    return self;
}

void close_stage(stage *self) {
    end_game(self);
    // A folder goes with the last of its files.
    while (self->files.count) {
        char *location = (char *)self->files.items[--self->files.count];
        remove(location);
        *strrchr(location, '/') = '\0';
        remove(location);
    }
    free(self->files.items);
    dio_arena_free(&self->arena);
}

const dio_component *component_named(stage *self, const char *name) {
    const dio_schema *schema = dio_game_schema(self->game);
    const dio_component *found = dio_schema_component(schema, name);
    if (!found)
        dio_report_unknown_component(&self->diagnostics, schema, name, DIO_NOWHERE);
    require(self, found);
    return found;
}

dio_factory *factory_named(stage *self, const char *name) {
    dio_factory *found = dio_find_factory(self->game, name, NULL, &self->diagnostics);
    require(self, found);
    return found;
}

double world_sum(stage *self) {
    dio_term terms[] = {{component_named(self, "transform"), DIO_READ, false},
                        {component_named(self, "health"), DIO_READ, false},
                        {component_named(self, "tint"), DIO_READ, false},
                        {component_named(self, "velocity"), DIO_READ, true},
                        {component_named(self, "bounds"), DIO_READ, true}};
    dio_query *query = dio_query_create(self->world, terms, DIO_COUNT(terms));
    double sum = 0;
    for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);) {
        void **columns = batch.columns;
        for (uint32_t i = 0; i < batch.count; i++) {
            sum += node_sum((dio_transform *)columns[0] + i, (health *)columns[1] + i, (tint *)columns[2] + i);
            sum += columns[3] && columns[4] ? extras_sum((velocity *)columns[3] + i, (bounds *)columns[4] + i) : 0;
        }
    }
    dio_query_destroy(query);
    return sum;
}
