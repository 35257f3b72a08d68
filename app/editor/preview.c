// Values that show in the world while a handle is dragged, and are in no file.
#include "editor.h"

#include <diorama/paths.h>
#include <diorama/properties.h>

#include <stdlib.h>

typedef struct set_aside {
    dio_entity entity;
    const dio_component *component;
    void *value; // null if the entity did not have it
} set_aside;

typedef struct preview {
    DIO_ARRAY(set_aside) values;
    dio_arena arena;
} preview;

void take_back_preview(editor *self) {
    preview *shown = self->preview;
    if (!shown)
        return;
    dio_world *world = dio_game_world(self->loop.game);
    while (shown->values.count) {
        set_aside old = shown->values.items[--shown->values.count];
        if (!old.value) {
            dio_remove(world, old.entity, old.component);
            continue;
        }
        dio_set(world, old.entity, old.component, old.value);
        dio_value_release(old.component->value.type, old.value);
    }
    dio_game_settle(self->loop.game);
    free(shown->values.items);
    dio_arena_free(&shown->arena);
    free(shown);
    self->preview = NULL;
}

static void set_component_aside(preview *shown, const dio_world *world, dio_entity entity,
                                const dio_component *component) {
    const void *live = dio_get(world, entity, component);
    void *copy = live ? dio_arena_allocate(&shown->arena, component->size) : NULL;
    if (live)
        dio_value_copy(component->value.type, copy, live);
    DIO_PUSH(&shown->values, (set_aside){entity, component, copy});
}

static void show_change(const request *asked, preview *shown, const dio_node *change) {
    const dio_node *node = dio_node_find(change, "node"), *property = dio_node_find(change, "property"),
                   *value = dio_node_find(change, "value");
    if (!node || !property || !value || !dio_node_text(node) || !dio_node_text(property)) {
        dio_report_expected(asked->diagnostics, change, "{node, property, value}");
        return;
    }
    dio_entity entity = dio_find_entity(asked->game, node->text, asked->diagnostics);
    dio_path path;
    if (!entity || !dio_path_parse(dio_game_schema(asked->game), property->text, DIO_NOWHERE, asked->arena, &path,
                                   asked->diagnostics))
        return;
    for (uint32_t i = 0; i < path.component->dependency_count; i++)
        set_component_aside(shown, dio_game_world(asked->game), entity, path.component->dependencies[i]);
    set_component_aside(shown, dio_game_world(asked->game), entity, path.component);
    dio_set_property(asked->game, entity, property->text, value, true, asked->diagnostics);
}

static dio_node show_preview(const request *asked) {
    editor *self = editor_of(asked);
    const dio_node *changes = asked->parameters[0];
    take_back_preview(self);
    self->preview = changes->count ? dio_allocate(sizeof(preview)) : NULL;
    for (uint32_t i = 0; i < changes->count && !has_failed(asked); i++)
        show_change(asked, self->preview, &changes->items[i]);
    if (has_failed(asked))
        take_back_preview(self);
    return dio_make_null();
}

const editor_method preview_methods[] = {
    {{"value.preview", show_preview, 1, {{"changes", LIST}}}, 0},
    {{0}, 0},
};
