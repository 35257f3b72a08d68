// Finding fault with a blueprint's model, and with the names that it and its children expect the model to have.
#include "meshes.h"
#include "models.h"

typedef struct model_check {
    dio_models *models;
    const dio_subject *subject;
    dio_diagnostics *diagnostics;
    model_values values;
    assembly *made; // once it is needed
} model_check;

static const assembly *assembled(model_check *check) {
    if (!check->made)
        check->made = assemble_model(check->models, dio_list_items(check->values.parts),
                                     dio_list_count(check->values.parts), check->values);
    return check->made;
}

static void check_file(const model_check *check, dio_string path, const char *property) {
    file_choice choice =
        dio_string_length(path) ? choose_from_file(check->models, dio_string_text(path)) : (file_choice){0};
    if (!choice.problem)
        return;
    complain_of_model(check->models, "%s", choice.problem);
    // Reading the name has warned of a file that is not there.
    if (!choice.file->missing)
        dio_hint_suggestion(
            check->diagnostics,
            dio_subject_report(check->subject, property, check->diagnostics, DIO_MISSING_ASSET, "%s", choice.problem),
            choice.nearest);
}

static void check_mesh(const model_check *check, const written_mesh *mesh, uint32_t index) {
    const char *property = dio_arena_format(&check->models->scratch, "std.model[%u].mesh", index);
    const char *fault = written_mesh_fault(mesh);
    check_file(check, mesh->source, property);
    if (dio_subject_is_partial(check->subject))
        return;
    if (fault)
        dio_subject_report(check->subject, property, check->diagnostics, DIO_OUT_OF_RANGE, "%s", fault);
    else if (!count_mesh_forms(mesh) && !dio_string_length(mesh->ref))
        dio_subject_report(check->subject, property, check->diagnostics, DIO_LIKELY_SLIP,
                           "the mesh is empty: give it a source, vertices, or a solid such as `box: [1, 1, 1]`");
}

static void check_clip(model_check *check, const model_animation *animation, const char *name, const char *property) {
    if (*name && !find_model_clip(check->models, assembled(check), animation, name).clip &&
        are_clips_known(check->models, check->made, animation))
        report_model_name(check->models, check->made, animation,
                          (missing_name){DIO_CLIP_NAMES, name, check->subject, property, false}, check->diagnostics);
}

static void check_clips(model_check *check, const model_animation *animation) {
    check_clip(check, animation, dio_string_text(animation->clip), "std.model-animation.clip");
    for (uint32_t i = 0; i < dio_map_count(animation->clips); i++) {
        const clip_settings *settings = dio_map_value(animation->clips, i);
        check_clip(check, animation, dio_map_key(animation->clips, i), "std.model-animation.clips");
        check_clip(check, animation, dio_string_text(settings->next), "std.model-animation.clips");
    }
}

static void check_name(model_check *check, dio_name_kind kind, const char *name, const char *property) {
    if (!assembled(check)->has_stand_in &&
        !has_model_name(check->models, check->made, NULL, kind, &(dio_suggestion){.wanted = name}))
        report_model_name(check->models, check->made, NULL, (missing_name){kind, name, check->subject, property, true},
                          check->diagnostics);
}

static void check_child(void *context, const dio_subject *child) {
    model_check *check = context;
    const bone_attachment *attachment = dio_subject_value(child, check->models->attachment);
    if (!attachment || dio_subject_is_partial(child) || assembled(check)->has_stand_in)
        return;
    const char *bone = dio_string_text(attachment->bone);
    if (!part_with_bone(check->made, bone))
        report_model_name(check->models, check->made, NULL,
                          (missing_name){DIO_NODE_NAMES, bone, child, "std.bone-attachment.bone", false},
                          check->diagnostics);
}

static void check_names(model_check *check, const model_animation *animation) {
    const dio_map *materials = dio_subject_value(check->subject, check->models->materials);
    const dio_list *hidden = dio_subject_value(check->subject, check->models->hidden);
    if (animation)
        check_clips(check, animation);
    for (uint32_t i = 0; materials && i < dio_map_count(*materials); i++)
        check_name(check, DIO_MATERIAL_NAMES, dio_map_key(*materials, i), "std.materials");
    for (uint32_t i = 0; hidden && i < dio_list_count(*hidden); i++)
        check_name(check, DIO_NODE_NAMES, dio_string_text(((const dio_string *)dio_list_items(*hidden))[i]),
                   "std.hidden-nodes");
    dio_subject_visit_children(check->subject, check_child, check);
}

void validate_model(void *state, const dio_subject *subject, dio_diagnostics *diagnostics) {
    dio_models *self = state;
    const dio_list *parts = dio_subject_value(subject, self->model);
    const model_animation *animation = dio_subject_value(subject, self->animation);
    if (!parts && !animation)
        return;
    model_check check = {self, subject, diagnostics, .values.parts = parts ? *parts : (dio_list){0}};
    self->validating = true;
    for (uint32_t i = 0; parts && i < dio_list_count(*parts); i++)
        check_mesh(&check, &((const written_part *)dio_list_items(*parts))[i].mesh, i);
    if (animation)
        check_file(&check, animation->source, "std.model-animation.source");
    if (dio_list_count(check.values.parts) && !dio_subject_is_partial(subject))
        check_names(&check, animation);
    if (check.made)
        free_assembly(self, check.made);
    self->validating = false;
    dio_arena_clear(&self->scratch);
}
