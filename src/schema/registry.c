// Making a schema, and finding things in it by name.
#include "registry.h"

#include <diorama/values.h>

#include <stdlib.h>
#include <string.h>

// std.yml, which the build turns into JSON where it can run its own tools.
extern const char std_declarations[];

void *names_find(const dio_dictionary *names, const char *name) {
    char folded[DIO_MAX_NAME];
    const dio_word *word = dio_dictionary_find(names, folded, dio_fold(name, strlen(name), folded));
    return word ? word->value.pointer : NULL;
}

dio_slot *names_insert(dio_dictionary *names, const char *name) {
    char folded[DIO_MAX_NAME];
    return &dio_dictionary_insert(names, folded, dio_fold(name, strlen(name), folded))->value;
}

static bool declare_text(dio_schema *schema, const char *file_name, const char *text, const char *package,
                         dio_diagnostics *diagnostics) {
    uint64_t failures = diagnostics->failures;
    const dio_file *file = dio_file_decode(&schema->arena, file_name, text, strlen(text), false, diagnostics);
    const dio_node *documents =
        file ? dio_parse_all(&schema->arena, file, dio_format_of(file_name), diagnostics) : NULL;
    if (documents)
        schema_declare(schema, &documents, 1, package, diagnostics);
    return diagnostics->failures == failures;
}

bool dio_schema_declare(dio_schema *schema, const char *file_name, const char *text, dio_diagnostics *diagnostics) {
    return declare_text(schema, file_name, text, NULL, diagnostics);
}

static void declare_shorthands(dio_schema *schema) {
    static const char *const names[SHORTHAND_COUNT][2] = {
        {"transform", "position"}, {"transform", "rotation"}, {"transform", "scale"}, {"time-aware", "independent"}};
    for (size_t i = 0; i < SHORTHAND_COUNT; i++) {
        const dio_component *component = dio_schema_component(schema, names[i][0]);
        schema->shorthands[i] =
            (dio_shorthand){names[i][1], component, dio_type_field(component->value.type, names[i][1])};
    }
}

static void find_special_cases(dio_schema *schema) {
    schema->model = dio_schema_component(schema, "model");
    schema->persisted = dio_schema_component(schema, "persisted");
    schema->shape = dio_schema_type(schema, "shape");
    schema->polygon = dio_schema_type(schema, "polygon");
    schema->mesh = dio_schema_type(schema, "mesh");
}

dio_schema *dio_schema_create(void) {
    dio_schema *schema = dio_allocate(sizeof *schema);
    dio_diagnostics diagnostics = {0}; // a test holds std.yml to having none
    declare_primitives(schema);
    declare_text(schema, std_declarations[0] == '[' ? "std.json" : "std.yml", std_declarations, "std", &diagnostics);
    declare_shorthands(schema);
    find_special_cases(schema);
    dio_diagnostics_free(&diagnostics);
    return schema;
}

void dio_schema_destroy(dio_schema *schema) {
    if (!schema)
        return;
    for (uint32_t i = 0; i < schema->components.count; i++)
        dio_value_release(schema->components.items[i]->value.type, (void *)schema->components.items[i]->value.defaults);
    for (uint32_t i = 0; i < schema->records.count; i++)
        dio_value_release(&schema->records.items[i]->type, (void *)schema->records.items[i]->type.defaults);
    free(schema->records.items);
    free(schema->types.items);
    free(schema->components.items);
    free(schema->messages.items);
    free(schema->steps.items);
    free(schema->systems.items);
    free(schema->services.items);
    dio_dictionary_free(&schema->system_names);
    dio_dictionary_free(&schema->service_names);
    dio_dictionary_free(&schema->type_names);
    dio_dictionary_free(&schema->component_names);
    dio_dictionary_free(&schema->message_names);
    dio_dictionary_free(&schema->system_message_names);
    dio_dictionary_free(&schema->step_names);
    dio_dictionary_free(&schema->generics);
    dio_arena_free(&schema->arena);
    free(schema);
}

const dio_component *dio_schema_component(const dio_schema *schema, const char *name) {
    return names_find(&schema->component_names, name);
}

const dio_type *dio_schema_type(const dio_schema *schema, const char *name) {
    return names_find(&schema->type_names, name);
}

const dio_message *dio_schema_message(const dio_schema *schema, const char *name) {
    return names_find(&schema->message_names, name);
}

const dio_message *dio_schema_system_message(const dio_schema *schema, const char *name) {
    return names_find(&schema->system_message_names, name);
}

const dio_system *dio_schema_system(const dio_schema *schema, const char *name) {
    return names_find(&schema->system_names, name);
}

const dio_service *dio_schema_service(const dio_schema *schema, const char *name) {
    return names_find(&schema->service_names, name);
}

const dio_step *dio_schema_step(const dio_schema *schema, const char *name) {
    return names_find(&schema->step_names, name);
}

const dio_shorthand *dio_schema_shorthand(const dio_schema *schema, const char *name) {
    for (size_t i = 0; i < SHORTHAND_COUNT; i++)
        if (dio_same_name(name, schema->shorthands[i].name))
            return dio_schema_component(schema, name) ? NULL : &schema->shorthands[i];
    return NULL;
}

static bool was_named(const dio_declared *declared, const char *name) {
    for (uint32_t i = 0; i < declared->was_count; i++)
        if (dio_same_name(declared->was[i], name))
            return true;
    return false;
}

const dio_field *dio_type_field(const dio_type *type, const char *name) {
    const dio_field *end = type->fields + type->field_count;
    // Most names are written as they were declared, and this is the hottest lookup of a load.
    for (const dio_field *field = type->fields; field != end; field++)
        if (field->declared.name[0] == name[0] && strcmp(field->declared.name, name) == 0)
            return field;
    for (const dio_field *field = type->fields; field != end; field++)
        if (dio_same_name(field->declared.name, name) || was_named(&field->declared, name))
            return field;
    return NULL;
}

static int32_t find_enumerator(const dio_type *type, const char *name) {
    for (uint32_t i = 0; i < type->enumerator_count; i++)
        if (dio_same_name(type->enumerators[i].name, name) || was_named(&type->enumerators[i], name))
            return (int32_t)i;
    return -1;
}

int32_t dio_type_enumerator(const dio_type *type, const char *name) {
    int32_t index = find_enumerator(type, name);
    const char *last = strrchr(name, ':');
    size_t length = last && last > name && last[-1] == ':' ? (size_t)(last - 1 - name) : 0;
    if (index >= 0 || !length || length >= DIO_MAX_NAME)
        return index;
    char prefix[DIO_MAX_NAME] = {0};
    memcpy(prefix, name, length);
    const char *inner = strrchr(prefix, ':');
    bool own = dio_same_name(prefix, type->declared.name) || was_named(&type->declared, prefix) ||
               (inner && dio_same_name(inner + 1, type->declared.name));
    return own ? find_enumerator(type, last + 1) : -1;
}

const dio_component *dio_schema_component_at(const dio_schema *schema, uint32_t index) {
    return index < schema->components.count ? schema->components.items[index] : NULL;
}

const dio_type *dio_schema_type_at(const dio_schema *schema, uint32_t index) {
    return index < schema->types.count ? schema->types.items[index] : NULL;
}

const dio_message *dio_schema_message_at(const dio_schema *schema, uint32_t index) {
    return index < schema->messages.count ? schema->messages.items[index] : NULL;
}

const dio_step *dio_schema_step_at(const dio_schema *schema, uint32_t index) {
    return index < schema->steps.count ? schema->steps.items[index] : NULL;
}

const dio_service *dio_schema_service_at(const dio_schema *schema, uint32_t index) {
    return index < schema->services.count ? schema->services.items[index] : NULL;
}

const dio_system *dio_schema_system_at(const dio_schema *schema, uint32_t index) {
    return index < schema->systems.count ? &schema->systems.items[index]->system : NULL;
}

const dio_shorthand *dio_schema_shorthand_at(const dio_schema *schema, uint32_t index) {
    return index < SHORTHAND_COUNT ? &schema->shorthands[index] : NULL;
}

uint32_t dio_schema_component_count(const dio_schema *schema) {
    return schema->components.count;
}

dio_diagnostic *dio_report_unknown_component(dio_diagnostics *diagnostics, const dio_schema *schema, const char *name,
                                             dio_place place) {
    dio_diagnostic *fault = dio_report(diagnostics, DIO_UNKNOWN_COMPONENT, place, "unknown component '%s'", name);
    dio_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; fault && i < schema->components.count; i++)
        dio_suggest(&suggestion, schema->components.items[i]->name);
    for (size_t i = 0; fault && i < SHORTHAND_COUNT; i++)
        if (schema->shorthands[i].name)
            dio_suggest(&suggestion, schema->shorthands[i].name);
    dio_hint_suggestion(diagnostics, fault, suggestion);
    const dio_shorthand *shorthand = schema->shorthands[0].name ? dio_schema_shorthand(schema, name) : NULL;
    if (shorthand)
        dio_hint(diagnostics, fault, "'%s' is a field of the component '%s'", name, shorthand->component->name);
    return fault;
}

dio_diagnostic *dio_report_unknown_field(dio_diagnostics *diagnostics, const dio_type *type, const char *name,
                                         dio_place place) {
    dio_diagnostic *fault =
        dio_report(diagnostics, DIO_UNKNOWN_FIELD, place, "%s has no field '%s'", type->declared.name, name);
    dio_suggestion suggestion = {.wanted = name};
    dio_text all = {0};
    for (uint32_t i = 0; fault && i < type->field_count; i++) {
        dio_suggest(&suggestion, type->fields[i].declared.name);
        dio_text_format(&all, "%s%s", i ? ", " : "", type->fields[i].declared.name);
    }
    if (all.length)
        dio_hint(diagnostics, fault, "its fields are %s", all.bytes);
    dio_hint_suggestion(diagnostics, fault, suggestion);
    dio_text_free(&all);
    return fault;
}
