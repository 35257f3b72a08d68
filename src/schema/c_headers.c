// The generated headers, and what goes in each.
#include "c_output.h"

#include <diorama/generate.h>

#include <string.h>

static bool is_built_in(const char *package) {
    return package && strcmp(package, "std") == 0;
}

static const char *qualify(c_output *self, const char *package, const char *name) {
    return package ? dio_arena_format(&self->arena, "%s.%s", package, name) : name;
}

static void define_component(c_output *self, const dio_component *component) {
    const char *name = c_component_name(self, component);
    const char *words = dio_arena_string(&self->arena, name, strlen(name) - strlen("_component"));
    dio_place place = component->value.declared.place;
    c_define_value(self, &component->value, name, "DIO_LAYOUT_COMPONENT", component->qualified_name);
    c_put(self,
          "static inline const dio_component *%s(const dio_game *game, dio_diagnostics *diagnostics) {\n"
          "    return (const dio_component *)dio_check_layout(dio_game_schema(game), &%s_layout, diagnostics);\n}\n",
          c_claim(self, place, "find_%s", name), name);
    c_put(self,
          "static inline void %s(const dio_run *run, dio_entity entity%s) {\n"
          "    dio_defer_set(run, entity, dio_run_component(run, &%s_layout), %s);\n}\n",
          c_claim(self, place, "defer_set_%s", words),
          component->size ? dio_arena_format(&self->arena, ", const %s *value", name) : "", name,
          component->size ? "value" : "NULL");
    c_put(self,
          "static inline void %s(const dio_run *run, dio_entity entity) {\n"
          "    dio_defer_remove(run, entity, dio_run_component(run, &%s_layout));\n}\n",
          c_claim(self, place, "defer_remove_%s", words), name);
}

static void define_components(c_output *self, bool built_in) {
    const dio_component *component;
    for (uint32_t i = 0; (component = dio_schema_component_at(self->schema, i)); i++)
        if (is_built_in(component->package) == built_in)
            define_component(self, component);
}

static void write_built_in(c_output *self) {
    c_put(self, "#include <diorama/plugin.h>\n\n#include <assert.h>\n#include <stdalign.h>\n");
    define_components(self, true);
}

static bool is_service(const dio_schema *schema, const dio_type *type) {
    const dio_service *service;
    for (uint32_t i = 0; (service = dio_schema_service_at(schema, i)); i++)
        if (service->type == type)
            return true;
    return false;
}

// An opaque type that nothing holds may be of any size, or incomplete, so it is defined only where it is first used.
static void write_components(c_output *self) {
    c_put(self, "#include \"std.h\"\n");
    const dio_type *type;
    for (uint32_t i = 0; (type = dio_schema_type_at(self->schema, i)); i++)
        if (!is_built_in(type->package) && type->kind != DIO_OPAQUE)
            c_define_types(self, type, true);
    define_components(self, false);
}

static void write_messages(c_output *self) {
    c_put(self, "#include \"components.h\"\n");
    const dio_message *message;
    for (uint32_t i = 0; (message = dio_schema_message_at(self->schema, i)); i++)
        c_define_value(self, &message->value, c_message_name(self, message),
                       message->to_systems ? "DIO_LAYOUT_SYSTEM_MESSAGE" : "DIO_LAYOUT_MESSAGE",
                       qualify(self, message->package, message->value.declared.name));
}

static void define_step(c_output *self, const dio_step *step) {
    const dio_declared *declared = &step->value.declared;
    const char *name = dio_arena_format(&self->arena, "%s_step", c_words(self, declared->name));
    c_define_value(self, &step->value, name, "DIO_LAYOUT_STEP", declared->name);
    const char *run = c_claim(self, declared->place, "%s_run", name),
               *call = c_claim(self, declared->place, "%s_call", name);
    c_put(self,
          "// Yours to write. Returns whether the step is done; if not, it is called again in the next tick.\n"
          "DIO_YOURS bool %s(void *state, dio_entity entity, const %s *arguments, dio_map *memory, float dt);\n"
          "static inline bool %s(void *state, dio_entity entity, const void *arguments, dio_map *memory, float dt) {\n"
          "    return %s(state, entity, (const %s *)arguments, memory, dt);\n}\n",
          run, name, call, run, name);
    c_put(self,
          "static inline bool %s(dio_game *game, void *state, dio_diagnostics *diagnostics) {\n"
          "    return dio_check_layout(dio_game_schema(game), &%s_layout, diagnostics) &&\n"
          "           dio_implement_step(game, %s, %s, state, diagnostics);\n}\n",
          c_claim(self, declared->place, "%s_implement", name), name, c_quoted(self, declared->name), call);
}

static void write_steps(c_output *self) {
    c_put(self, "#include \"messages.h\"\n");
    const dio_step *step;
    for (uint32_t i = 0; (step = dio_schema_step_at(self->schema, i)); i++)
        if (!step->source && !dio_step_is_built_in(step) &&
            dio_schema_step(self->schema, step->value.declared.name) == step)
            define_step(self, step);
}

static void define_service(c_output *self, const dio_service *service) {
    const dio_declared *declared = &service->declared;
    const char *name = c_service_name(self, service);
    const char *incomplete = dio_arena_format(&self->arena, "typedef struct %s %s;", name, name);
    if (service->type && service->type->kind != DIO_OPAQUE)
        c_define_types(self, service->type, true);
    c_put(self, "\n");
    c_describe(self, declared, "");
    if (!service->type || !dio_table_find(&self->written, (uintptr_t)service->type)) {
        c_claim(self, declared->place, "%s", name);
        if (service->include)
            c_include(self, service->include, declared->place, incomplete);
        else
            c_put(self, "%s // yours to define\n", incomplete);
    }
    c_put(self,
          "static inline void %s(dio_game *game, %s *service) {\n    dio_provide_service(game, %s, service);\n}\n",
          c_claim(self, declared->place, "provide_%s", c_words(self, declared->name)), name,
          c_quoted(self, declared->name));
}

static void write_services(c_output *self) {
    c_put(self, "#include \"steps.h\"\n");
    const dio_service *service;
    for (uint32_t i = 0; (service = dio_schema_service_at(self->schema, i)); i++) {
        // One that is hidden has the name of the one that hides it, and is provided with it.
        const dio_service *reached = dio_schema_service(self->schema, service->declared.name);
        if (!service->source && (!reached || reached == service || reached->source))
            define_service(self, service);
    }
    const dio_type *type;
    for (uint32_t i = 0; (type = dio_schema_type_at(self->schema, i)); i++) {
        if (type->kind == DIO_OPAQUE && !dio_table_find(&self->written, (uintptr_t)type) &&
            !is_service(self->schema, type)) {
            c_put(self, "\n");
            c_include(self, type->include, type->declared.place, "// Nothing that is declared holds this type.");
        }
    }
}

static void write_systems(c_output *self) {
    c_put(self, "#include \"services.h\"\n");
    const dio_system *system;
    for (uint32_t i = 0; (system = dio_schema_system_at(self->schema, i)); i++)
        if (!system->source)
            c_define_system(self, system);
}

bool dio_generate(const dio_schema *schema, dio_header headers[DIO_HEADER_COUNT], dio_diagnostics *diagnostics) {
    static const struct {
        const char *name, *about;
        void (*write)(c_output *self);
    } parts[DIO_HEADER_COUNT] = {{"std.h", "The built-in components.", write_built_in},
                                 {"components.h", "The game's types and components.", write_components},
                                 {"messages.h", "The game's messages.", write_messages},
                                 {"steps.h", "The game's steps that are written in C.", write_steps},
                                 {"services.h", "The game's services.", write_services},
                                 {"systems.h",
                                  "The game's systems that are written in C. This header brings in the other five.",
                                  write_systems}};
    uint64_t failures = diagnostics->failures;
    c_output self = {.schema = schema, .diagnostics = diagnostics};
    for (size_t i = 0; i < DIO_HEADER_COUNT; i++) {
        headers[i] = (dio_header){.name = parts[i].name};
        self.out = &headers[i].text;
        c_put(&self, DIO_GENERATED_MARK "// %s\n#pragma once\n\n", parts[i].about);
        parts[i].write(&self);
    }
    dio_dictionary_free(&self.claimed);
    dio_table_free(&self.written);
    dio_arena_free(&self.arena);
    return diagnostics->failures == failures;
}
