// Records of the spawns that have something to remember. Destroying an entity never pays for them: those whose
// entities are all gone are swept out as new ones pile up.
#include "factory.h"

#include <stdlib.h>

static void free_instance(const library *self, instance *record) {
    dio_value_release(dio_schema_type(self->schema, "std.document"), &record->arguments);
    free(record->id);
    free(record->members.items);
    free(record);
}

static void index_instance(library *self, instance *record) {
    dio_table_insert(&self->instances_by_number, record->number)->pointer = record;
    if (record->id)
        dio_dictionary_insert(&self->instances_by_id, record->id, strlen(record->id))->value.number = record->number;
}

static void sweep(library *self) {
    const dio_world *world = self->world;
    // A record is crossed out of the index when one of its entities is found.
    for (uint32_t slot = 1; slot < world->slot_count; slot++)
        if (slot_origin(world, slot) >= MOST_NODES && is_in_use(world, slot))
            dio_table_remove(&self->instances_by_number, slot_origin(world, slot) >> NODE_BITS);
    dio_table unused = self->instances_by_number;
    self->instances_by_number = (dio_table){0};
    dio_dictionary_free(&self->instances_by_id);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->instances.count; i++) {
        instance *record = self->instances.items[i];
        if (dio_table_find(&unused, record->number))
            free_instance(self, record);
        else
            index_instance(self, self->instances.items[kept++] = record);
    }
    dio_table_free(&unused);
    self->instances.count = kept;
    self->next_sweep = 2 * kept + world->slot_count / 8 + 64;
}

instance *add_instance_record(library *self, uint64_t number, uint32_t root, const dio_node *arguments,
                              const char *id) {
    if (self->instances.count >= self->next_sweep)
        sweep(self);
    instance *record = dio_allocate(sizeof *record);
    *record = (instance){.number = number, .root = root, .id = id ? dio_duplicate(id) : NULL};
    if (arguments)
        dio_document_set(&record->arguments, arguments);
    DIO_PUSH(&self->instances, record);
    index_instance(self, record);
    return record;
}

const instance *find_instance(const library *self, uint64_t number) {
    const dio_slot *slot = dio_table_find(&self->instances_by_number, number);
    return slot ? slot->pointer : NULL;
}

bool is_id_taken(const library *self, const char *id) {
    const dio_word *earlier = dio_dictionary_find(&self->instances_by_id, id, strlen(id));
    const instance *record = earlier ? find_instance(self, earlier->value.number) : NULL;
    for (uint32_t i = 0; record && i < record->members.count; i++)
        if (record->members.items[i] && is_current(self->world, record->members.items[i]))
            return true;
    return false;
}

void free_instances(library *self) {
    for (uint32_t i = 0; i < self->instances.count; i++)
        free_instance(self, self->instances.items[i]);
    free(self->instances.items);
    dio_table_free(&self->instances_by_number);
    dio_dictionary_free(&self->instances_by_id);
}

void forget_spawns(library *self) {
    free_instances(self);
    self->instances.items = NULL;
    self->instances.count = self->instances.capacity = self->next_sweep = 0;
    dio_table_free(&self->spawned);
    self->spawned_through = 0;
}
