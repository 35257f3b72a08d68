// `diorama explain`.
#include "commands.h"

#include <diorama/properties.h>
#include <diorama/scenes.h>

#include <string.h>

typedef struct explainer {
    dio_game *game;
    dio_entity entity;
    dio_arena *arena;
    dio_diagnostics *diagnostics;
    dio_text out;
} explainer;

static void add_property(explainer *work, const char *property) {
    dio_node layers, value;
    if (!dio_explain(work->game, work->entity, property, work->arena, &layers, work->diagnostics))
        return;
    // That a layer has removed it is an answer too.
    dio_diagnostics absent = {0};
    bool present = dio_get_property(work->game, work->entity, property, work->arena, &value,
                                    layers.count ? &absent : work->diagnostics);
    dio_diagnostics_free(&absent);
    if (!present && !layers.count)
        return;
    dio_text_format(&work->out, "%s %s", property, present ? "= " : "is absent");
    if (present)
        dio_write_json(&value, false, &work->out);
    dio_text_add(&work->out, layers.count ? "\n" : "\n  no layer sets it\n");
    for (const dio_node *layer = layers.items; layer && layer < layers.items + layers.count; layer++) {
        dio_text_format(&work->out, "  %s:%s:%s: ", dio_node_find(layer, "file")->text,
                        dio_node_find(layer, "line")->text, dio_node_find(layer, "column")->text);
        dio_write_json(dio_node_find(layer, "value"), false, &work->out);
        dio_text_put(&work->out, '\n');
    }
}

static void add_everything(explainer *work) {
    for (const dio_component *at = NULL; (at = dio_next_component(dio_game_world(work->game), work->entity, at));) {
        const dio_type *type = at->value.type;
        if (type->kind != DIO_STRUCT || !type->field_count)
            add_property(work, at->name);
        for (uint32_t i = 0; type->kind == DIO_STRUCT && i < type->field_count; i++)
            add_property(work, dio_arena_format(work->arena, "%s.%s", at->name, type->fields[i].declared.name));
    }
    if (!work->out.length)
        dio_text_add(&work->out, "it has no components\n");
}

// The entity may be in a scene that the game does not start with.
static dio_entity find_anywhere(const explainer *work, const char *id) {
    dio_diagnostics ignored = {0};
    if (!dio_find_entity(work->game, id, NULL))
        dio_load_scene(work->game, dio_arena_string(work->arena, id, strcspn(id, "/")), NULL, &ignored);
    dio_diagnostics_free(&ignored);
    return dio_find_entity(work->game, id, work->diagnostics);
}

static int explain(const invocation *call) {
    dio_arena arena = {0};
    dio_diagnostics diagnostics = {0};
    dio_game_desc desc = describe_game(call, &arena);
    explainer work = {.game = start_game(call, &desc), .arena = &arena, .diagnostics = &diagnostics};
    work.entity = work.game ? find_anywhere(&work, call->operands[0]) : 0;
    if (work.entity && call->operands[1])
        add_property(&work, call->operands[1]);
    else if (work.entity)
        add_everything(&work);
    int status = print_faults(&diagnostics) | print_result(&work.out);
    dio_game_destroy(work.game);
    dio_arena_free(&arena);
    return work.entity ? status : STATUS_FAULTY;
}

const command explain_command = {
    .name = "explain",
    .operands = "GAME ID [PROPERTY]",
    .least_operands = 2,
    .most_operands = 3,
    .starts_with_game = true,
    .summary = "Show each layer that set a value, with its file and line.",
    .options = {MOD_OPTION},
    .run = explain,
};
