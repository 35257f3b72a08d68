// Telling whether compiled code still matches the declarations.
#include <diorama/layouts.h>

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static void add_number(uint64_t *hash, uint64_t number) {
    *hash = XXH3_64bits_withSeed(&number, sizeof number, *hash);
}

static void add_name(uint64_t *hash, const char *name) {
    char folded[DIO_MAX_NAME];
    *hash = XXH3_64bits_withSeed(folded, dio_fold(name, strlen(name), folded), *hash);
}

// Types can hold each other through lists, so one that is met again counts by when it was first met.
uint64_t dio_type_hash(const dio_type *type) {
    uint64_t hash = 0;
    dio_table met = {0};
    DIO_ARRAY(const dio_type *) due = {0};
    DIO_PUSH(&due, type);
    for (uint32_t next = 0; next < due.count; next++) {
        type = due.items[next];
        dio_slot *first = dio_table_insert(&met, (uintptr_t)type);
        add_number(&hash, first->number);
        if (first->number)
            continue;
        first->number = next + 1;
        add_number(&hash, (uint64_t)type->kind << 32 | type->size);
        for (uint32_t i = 0; i < type->enumerator_count; i++)
            add_name(&hash, type->enumerators[i].name);
        for (uint32_t i = 0; i < type->field_count; i++) {
            add_name(&hash, type->fields[i].declared.name);
            add_number(&hash, type->fields[i].offset);
            DIO_PUSH(&due, type->fields[i].type);
        }
        if (type->element)
            DIO_PUSH(&due, type->element);
    }
    free(due.items);
    dio_table_free(&met);
    return hash;
}

static uint64_t family_number(const dio_system *system, const dio_family *family) {
    return family ? (uint64_t)(family - system->families) + 1 : 0;
}

uint64_t dio_system_hash(const dio_system *system) {
    uint64_t hash = 0;
    add_number(&hash, system->strategy);
    add_number(&hash, (uint64_t)system->in_chunks << 1 | system->runs_alone);
    add_number(&hash, family_number(system, system->main));
    for (const dio_family *family = system->families; family < system->families + system->family_count; family++) {
        add_name(&hash, family->declared.name);
        for (const dio_term *term = family->terms; term < family->terms + family->term_count; term++) {
            add_name(&hash, term->component->qualified_name);
            add_number(&hash, (uint64_t)term->access << 1 | term->optional);
        }
    }
    for (uint32_t i = 0; i < system->message_count; i++) {
        const dio_message_use *use = &system->messages[i];
        add_name(&hash, use->name);
        add_number(&hash, family_number(system, use->family) << 2 | (uint64_t)use->sends << 1 | use->receives);
        add_number(&hash, use->message && use->message->to_systems);
    }
    for (uint32_t i = 0; i < system->service_count; i++) {
        add_name(&hash, system->services[i].service->declared.name);
        add_number(&hash, system->services[i].writes);
    }
    return hash;
}

typedef struct found_layout {
    const void *declaration;
    dio_place place;
    uint64_t hash;
} found_layout;

static found_layout describe(const void *declaration, const dio_field *value) {
    return (found_layout){declaration, value->declared.place, dio_type_hash(value->type)};
}

static found_layout find_layout(const dio_schema *schema, dio_layout_kind kind, const char *name) {
    const dio_component *component = kind == DIO_LAYOUT_COMPONENT ? dio_schema_component(schema, name) : NULL;
    const dio_message *message = kind == DIO_LAYOUT_MESSAGE          ? dio_schema_message(schema, name)
                                 : kind == DIO_LAYOUT_SYSTEM_MESSAGE ? dio_schema_system_message(schema, name)
                                                                     : NULL;
    const dio_step *step = kind == DIO_LAYOUT_STEP ? dio_schema_step(schema, name) : NULL;
    const dio_type *type = kind == DIO_LAYOUT_TYPE ? dio_schema_type(schema, name) : NULL;
    const dio_system *system = kind == DIO_LAYOUT_SYSTEM ? dio_schema_system(schema, name) : NULL;
    return component ? describe(component, &component->value)
           : message ? describe(message, &message->value)
           : step    ? describe(step, &step->value)
           : type    ? (found_layout){type, type->declared.place, dio_type_hash(type)}
           : system  ? (found_layout){system, system->declared.place, dio_system_hash(system)}
                     : (found_layout){0};
}

const void *dio_check_layout(const dio_schema *schema, const dio_layout *layout, dio_diagnostics *diagnostics) {
    static const char *const kinds[] = {"component", "message", "systemMessage", "step", "type", "system"};
    found_layout found = find_layout(schema, layout->kind, layout->name);
    if (found.declaration && found.hash == layout->hash)
        return found.declaration;
    dio_diagnostic *fault =
        dio_report(diagnostics, DIO_STALE_CODE, found.place, "compiled code has a stale layout of %s '%s', which %s",
                   layout->kind < DIO_COUNT(kinds) ? kinds[layout->kind] : "declaration", layout->name,
                   found.declaration ? "has changed since" : "is not declared any more");
    dio_hint(diagnostics, fault, "run 'diorama gen' and build the code again");
    return NULL;
}
