// The names of a model's clips, nodes and materials.
#include "models.h"

#include <string.h>

static void add_name(dio_dictionary *names, const char *name) {
    if (*name)
        dio_dictionary_insert(names, name, strlen(name));
}

static void add_file_names(const file_contents *all, dio_name_kind kind, dio_dictionary *names) {
    for (uint32_t i = 0; kind == DIO_CLIP_NAMES && i < all->clip_count; i++)
        add_name(names, all->clips[i].name);
    for (uint32_t i = 0; kind == DIO_NODE_NAMES && i < all->node_count; i++)
        add_name(names, all->nodes[i].name);
    for (uint32_t i = 0; kind == DIO_MATERIAL_NAMES && i < all->material_count; i++)
        add_name(names, all->materials[i].material.name);
}

static dio_dictionary collect_names(dio_models *self, const assembly *made, const model_animation *animation,
                                    dio_name_kind kind) {
    dio_dictionary names = {0};
    for (uint32_t i = 0; i <= made->part_count; i++) {
        const model_file *file = clip_file(self, made, kind == DIO_CLIP_NAMES ? animation : NULL, i);
        if (file)
            add_file_names(&file->contents, kind, &names);
    }
    const written_part *parts = dio_list_items(made->values.parts);
    for (uint32_t i = 0; kind != DIO_CLIP_NAMES && i < dio_list_count(made->values.parts); i++) {
        add_name(&names, dio_string_text(parts[i].name));
        add_name(&names, kind == DIO_MATERIAL_NAMES ? dio_string_text(parts[i].material.ref) : "");
    }
    return names;
}

bool has_model_name(dio_models *self, const assembly *made, const model_animation *animation, dio_name_kind kind,
                    dio_suggestion *name) {
    dio_dictionary names = collect_names(self, made, animation, kind);
    bool found = dio_dictionary_find(&names, name->wanted, strlen(name->wanted));
    for (uint32_t i = 0; !found && i < names.words.count; i++)
        dio_suggest(name, names.words.items[i].text);
    name->best = name->best ? dio_arena_format(&self->scratch, "%s", name->best) : NULL;
    dio_dictionary_free(&names);
    return found;
}

dio_node dio_model_names(dio_models *models, dio_entity entity, dio_name_kind kind, dio_arena *arena) {
    const assembly *made = assembly_of(models, entity);
    dio_node list = dio_make_list(NULL, 0);
    if (!made)
        return list;
    dio_dictionary names = collect_names(models, made, dio_get(models->world, entity, models->animation), kind);
    for (uint32_t i = 0; i < names.words.count; i++)
        dio_list_node_add(arena, &list, dio_make_string(arena, names.words.items[i].text));
    dio_dictionary_free(&names);
    return list;
}

const assembly *require_assembly(dio_models *self, dio_entity entity, dio_diagnostics *diagnostics) {
    const assembly *made = assembly_of(self, entity);
    if (!made)
        dio_report(diagnostics, DIO_NO_TARGET, DIO_NOWHERE, "the entity has no model");
    return made;
}

void report_model_name(dio_models *self, const assembly *made, const model_animation *animation, missing_name missing,
                       dio_diagnostics *diagnostics) {
    static const char *const nouns[] = {"clip", "bone or node", "material"};
    dio_suggestion nearest = {.wanted = missing.name};
    has_model_name(self, made, animation, missing.kind, &nearest);
    const char *message =
        dio_arena_format(&self->scratch, "the model has no %s '%s'", nouns[missing.kind], missing.name);
    dio_code code = missing.harmless ? DIO_LIKELY_SLIP : DIO_UNKNOWN_NAME;
    dio_hint_suggestion(diagnostics,
                        missing.subject
                            ? dio_subject_report(missing.subject, missing.property, diagnostics, code, "%s", message)
                            : dio_report(diagnostics, code, DIO_NOWHERE, "%s", message),
                        nearest);
}
