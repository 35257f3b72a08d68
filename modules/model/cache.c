// Finding an entity's assembly by the handles of its components, and dropping those that are no longer used.
#include "meshes.h"
#include "models.h"

#include <string.h>
#include <xxhash.h>

enum { FEWEST_TO_SWEEP = 64 };

static assembly *keep(dio_models *self, uint64_t key, assembly *made) {
    made->key = key;
    DIO_PUSH(&self->assembled, made);
    dio_table_insert(&self->assemblies, key)->pointer = made;
    return made;
}

static model_values values_of(const dio_models *self, dio_entity entity, const dio_list *parts) {
    const dio_map *materials = dio_get(self->world, entity, self->materials);
    const dio_list *hidden = dio_get(self->world, entity, self->hidden);
    return (model_values){*parts, materials ? *materials : (dio_map){0}, hidden ? *hidden : (dio_list){0}};
}

// Even, as those of lone meshes are not.
static uint64_t key_of(const model_values *values) {
    return XXH3_64bits(values, sizeof *values) << 1;
}

static assembly *find_assembly(const dio_models *self, const model_values *values) {
    const dio_slot *slot = dio_table_find(&self->assemblies, key_of(values));
    assembly *known = slot ? slot->pointer : NULL;
    return known && memcmp(&known->values, values, sizeof *values) == 0 ? known : NULL;
}

assembly *assembly_of(dio_models *self, dio_entity entity) {
    const dio_list *parts = dio_get(self->world, entity, self->model);
    if (!parts)
        return NULL;
    model_values values = values_of(self, entity, parts);
    assembly *known = find_assembly(self, &values);
    return known ? known
                 : keep(self, key_of(&values),
                        assemble_model(self, dio_list_items(*parts), dio_list_count(*parts), values));
}

const dio_model *dio_model_of(dio_models *models, dio_entity entity) {
    const assembly *made = assembly_of(models, entity);
    return made ? &made->model : NULL;
}

// A part that has only this mesh, whose handles it borrows.
static written_part lone_part(const dio_models *self, const written_mesh *mesh) {
    written_part part = *(const written_part *)self->model->value.type->element->defaults;
    part.mesh = *mesh;
    return part;
}

const dio_model *dio_model_of_mesh(dio_models *models, const void *mesh) {
    uint64_t key = hash_written_mesh(mesh) >> 1 | 1;
    const dio_slot *slot = dio_table_find(&models->assemblies, key);
    written_part part = lone_part(models, mesh);
    const assembly *made =
        slot ? slot->pointer : keep(models, key, assemble_model(models, &part, 1, (model_values){0}));
    return &made->model;
}

const dio_model *dio_model_of_shape(dio_models *models, const void *mesh, dio_entity entity) {
    const dio_model *model = dio_model_of_mesh(models, mesh);
    return model->piece_count ? model : entity ? dio_model_of(models, entity) : NULL;
}

static void mark_those_in_use(dio_models *self) {
    for (dio_batch batch = dio_query_begin(self->modelled); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++) {
            model_values values = values_of(self, batch.entities[i], (const dio_list *)batch.columns[0] + i);
            assembly *used = find_assembly(self, &values);
            if (used)
                used->in_use = true;
        }
}

void sweep_assemblies(dio_models *self) {
    if (self->assembled.count < self->sweep_at + FEWEST_TO_SWEEP)
        return;
    mark_those_in_use(self);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->assembled.count; i++) {
        assembly *made = self->assembled.items[i];
        if (made->in_use) {
            made->in_use = false;
            self->assembled.items[kept++] = made;
        } else {
            dio_table_remove(&self->assemblies, made->key);
            free_assembly(self, made);
        }
    }
    self->assembled.count = kept;
    self->sweep_at = 2 * kept;
}
