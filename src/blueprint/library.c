#include "factory.h"

#include <stdlib.h>

void library_start(library *self) {
    self->files.attempt = 1;
    // These get the numbers that the fixed symbols have.
    static const char *const first_names[FIRST_NAMED_SYMBOL] = {"", "self", "parent", "owner"};
    for (size_t i = 0; i < DIO_COUNT(first_names); i++)
        intern(self, first_names[i], strlen(first_names[i]));
}

void library_attach(library *self, const dio_schema *schema, dio_world *world) {
    self->schema = schema;
    self->world = world;
    self->global = dio_schema_component(schema, "std.global");
    // The empty blueprint is node 0, which is the origin of what dio_create makes.
    dio_diagnostics none = {0};
    shared_factory(self, NULL, AS_ENTITY, &none);
    dio_diagnostics_free(&none);
}

void library_free(library *self) {
    for (uint32_t i = 0; i < self->factories.count; i++)
        free_factory(self->factories.items[i]);
    free_instances(self);
    free_blueprint_files(self);
    dio_dictionary *dictionaries[] = {&self->names,          &self->meanings,         &self->found,
                                      &self->template_names, &self->missing_assets,   &self->noted,
                                      &self->user_folders,   &self->factories_by_key, &self->scenes};
    for (size_t i = 0; i < DIO_COUNT(dictionaries); i++)
        dio_dictionary_free(dictionaries[i]);
    dio_table_free(&self->spawned);
    free(self->factories.items);
    free(self->unchecked.items);
    free(self->late_references.items);
    free(self->names_used.items);
    dio_dictionary_free(&self->names_given);
    free(self->made.items);
    shelf_free(&self->files);
}
