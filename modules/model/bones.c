// Where bones are, and the entities that go with them.
#include "models.h"

const assembled_part *part_with_bone(const assembly *made, const char *name) {
    for (const assembled_part *part = made->parts; part < made->parts + made->part_count; part++)
        if (part->file && file_node_named(part->file, name))
            return part;
    return NULL;
}

// In the entity's space. Returns false if there is no such bone.
static bool find_bone(dio_models *self, dio_entity entity, const assembly *made, const char *name, dio_matrix *matrix) {
    const assembled_part *part = part_with_bone(made, name);
    if (!part)
        return false;
    const dio_matrix *nodes =
        pose_file_nodes(self, made, part->file, dio_get(self->world, entity, self->animation), &self->scratch);
    *matrix = matrix_product(part->matrix, nodes[file_node_named(part->file, name)]);
    dio_arena_clear(&self->scratch);
    return true;
}

// Files often scale their skeletons, as from centimetres, which what a bone holds must not share.
static dio_transform without_scale(const dio_matrix *matrix) {
    return (dio_transform){dio_matrix_column(matrix, 3), rotation_of_matrix(matrix), {1, 1, 1}};
}

void follow_bone(dio_models *self, dio_entity entity) {
    const bone_attachment *attachment = dio_get(self->world, entity, self->attachment);
    const dio_transform *old = dio_get(self->world, entity, self->transform);
    if (!attachment || !old)
        return;
    dio_entity parent = dio_parent(self->world, entity);
    const assembly *made = assembly_of(self, parent);
    const char *name = dio_string_text(attachment->bone);
    dio_matrix matrix;
    if (!made || !find_bone(self, parent, made, name, &matrix)) {
        if (!made || !made->has_stand_in)
            complain_of_model(self, "an entity's parent has no model with a bone '%s' to attach it to", name);
        return;
    }
    dio_transform place = without_scale(&matrix), offset = {attachment->position, attachment->rotation, {1, 1, 1}};
    matrix = matrix_product(dio_transform_matrix(&place), dio_transform_matrix(&offset));
    place = without_scale(&matrix);
    place.scale = old->scale;
    if (are_finite(&place, sizeof place) && !dio_value_equal(self->transform->value.type, &place, old))
        dio_set(self->world, entity, self->transform, &place);
}

bool dio_locate_bone(dio_models *models, dio_entity entity, const char *bone, dio_transform *place,
                     dio_diagnostics *diagnostics) {
    const assembly *made = require_assembly(models, entity, diagnostics);
    dio_matrix matrix = IDENTITY;
    if (!made)
        return false;
    if (!find_bone(models, entity, made, bone, &matrix) && !made->has_stand_in) {
        report_model_name(models, made, NULL, (missing_name){.kind = DIO_NODE_NAMES, .name = bone}, diagnostics);
        return false;
    }
    matrix = matrix_product(dio_current_matrix(models->world, entity), matrix);
    *place = without_scale(&matrix);
    return true;
}
