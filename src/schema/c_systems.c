// A system as C: a typed view of each family, the functions to write, those to call, and the glue between. The glue
// is inline, so that the compiler sees the loop and its body together.
#include "c_output.h"

#include <inttypes.h>
#include <string.h>

typedef struct system_writer {
    c_output *output;
    const dio_system *system;
    const char *prefix;
} system_writer;

const char *c_service_name(c_output *self, const dio_service *service) {
    const char *words = c_words(self, service->declared.name);
    if (service->type || service->include)
        return service->type ? c_type_name(self, service->type) : c_foreign_name(self, service->declared.name);
    return dio_ends_with(words, "_service") ? words : dio_arena_format(&self->arena, "%s_service", words);
}

static const char *claim(const system_writer *self, const char *verb, const char *noun) {
    return c_claim(self->output, self->system->declared.place, "%s_%s%s", self->prefix, verb, noun);
}

static const char *view_name(const system_writer *self, const dio_family *family) {
    return dio_arena_format(&self->output->arena, "%s_%s_view", self->prefix,
                            c_words(self->output, family->declared.name));
}

// A tag that every member has says nothing.
static bool is_in_view(const dio_term *term) {
    return term->access != DIO_WITHOUT && (term->component->size || term->optional);
}

static const char *term_member(c_output *output, const dio_term *term) {
    const char *member = c_member(output, term->component->name);
    bool taken = strcmp(member, "entity") == 0 || strcmp(member, "dt") == 0 || strcmp(member, "cursor") == 0;
    return taken ? dio_arena_format(&output->arena, "%s_", member) : member;
}

static const char *term_type(c_output *output, const dio_term *term) {
    return dio_arena_format(&output->arena, "%s%s", term->access == DIO_READ ? "const " : "",
                            c_component_name(output, term->component));
}

static void put_view(const system_writer *self, const dio_family *family) {
    c_output *output = self->output;
    const char *view = c_claim(output, family->declared.place, "%s", view_name(self, family));
    c_put(output,
          "\ntypedef struct %s {\n    dio_entity entity;\n    float dt; // in seconds, by the entity's time scale\n",
          view);
    for (const dio_term *term = family->terms; term < family->terms + family->term_count; term++) {
        if (is_in_view(term) && term->component->size)
            c_put(output, "    %s *%s;%s\n", term_type(output, term), term_member(output, term),
                  term->optional ? " // or null" : "");
        else if (is_in_view(term))
            c_put(output, "    bool %s;\n", term_member(output, term));
    }
    c_put(output, "    dio_cursor cursor;\n} %s;\n", view);
    c_put(output,
          "static inline %s %s(const dio_slice *slice, uint32_t row) {\n"
          "    %s view;\n    view.entity = slice->entities[row];\n    view.dt = slice->dt;\n",
          view, c_claim(output, family->declared.place, "%s_at", view), view);
    for (uint32_t i = 0; i < family->term_count; i++) {
        const dio_term *term = &family->terms[i];
        if (!is_in_view(term))
            continue;
        c_put(output, "    view.%s = ", term_member(output, term));
        if (!term->component->size)
            c_put(output, "slice->columns[%u] != NULL;\n", i);
        else if (term->optional)
            c_put(output, "slice->columns[%u] ? (%s *)slice->columns[%u] + row : NULL;\n", i, term_type(output, term),
                  i);
        else
            c_put(output, "(%s *)slice->columns[%u] + row;\n", term_type(output, term), i);
    }
    c_put(output, "    view.cursor.slice = view.cursor.next_row = 0;\n    return view;\n}\n");
}

// The chunks of a parallel system must not see what the others are writing.
static bool is_shared_out(const dio_system *system, const dio_component *component) {
    for (uint32_t i = 0; system->in_chunks && i < system->main->term_count; i++)
        if (system->main->terms[i].access == DIO_WRITE && (!component || system->main->terms[i].component == component))
            return true;
    return false;
}

static void put_walk(const system_writer *self, const dio_family *family) {
    c_output *output = self->output;
    const char *view = view_name(self, family), *words = c_words(output, family->declared.name);
    long index = family - self->system->families;
    c_put(output, "static inline uint32_t %s(const dio_run *run) {\n    return run->families[%ld].count;\n}\n",
          claim(self, "count_", words), index);
    if (family == self->system->main && is_shared_out(self->system, NULL))
        return;
    const char *next = claim(self, "next_", words);
    c_put(output,
          "// for (%s each = {0}; %s(run, &each);)\n"
          "static inline bool %s(const dio_run *run, %s *view) {\n"
          "    dio_cursor cursor = view->cursor;\n"
          "    const dio_slice *slice = dio_next_member(&run->families[%ld], &cursor);\n"
          "    if (slice)\n        *view = %s_at(slice, cursor.next_row - 1);\n"
          "    view->cursor = cursor;\n    return slice != NULL;\n}\n",
          view, next, next, view, index, view);
}

static void put_getters(const system_writer *self) {
    c_output *output = self->output;
    const dio_system *system = self->system;
    dio_table done = {0};
    for (uint32_t i = 0; i < system->family_count; i++) {
        for (uint32_t j = 0; j < system->families[i].term_count; j++) {
            const dio_term *term = &system->families[i].terms[j];
            if (term->access == DIO_WITHOUT || is_shared_out(system, term->component) ||
                dio_table_insert(&done, term->component->index)->number++)
                continue;
            const char *type = c_component_name(output, term->component);
            c_put(output,
                  "%sstatic inline const %s *%s(const dio_run *run, dio_entity entity) {\n"
                  "    return (const %s *)dio_get(run->world, entity, "
                  "run->system->families[%u].terms[%u].component);\n}\n",
                  done.count == 1 ? "\n// Any entity's component, or null.\n" : "", type,
                  claim(self, "get_", c_words(output, term->component->name)), type, i, j);
        }
    }
    dio_table_free(&done);
}

static void put_services(const system_writer *self) {
    c_output *output = self->output;
    for (uint32_t i = 0; i < self->system->service_count; i++) {
        const dio_service_use *use = &self->system->services[i];
        if (use->service->source)
            continue;
        const char *type =
            dio_arena_format(&output->arena, "%s%s", use->writes ? "" : "const ", c_service_name(output, use->service));
        c_put(output, "\nstatic inline %s *%s(const dio_run *run) {\n    return (%s *)run->services[%u];\n}\n", type,
              claim(self, "use_", c_words(output, use->service->declared.name)), type, i);
    }
}

static const char *message_words(const system_writer *self, const dio_message_use *use) {
    c_output *output = self->output;
    return !use->message ? c_words(output, use->name)
                         : dio_arena_format(&output->arena, "%s%s", use->message->to_systems ? "system_" : "",
                                            c_message_words(output, use->message));
}

static bool has_data(const dio_message_use *use) {
    return use->message && use->message->value.type->size;
}

static const char *data_parameter(const system_writer *self, const dio_message_use *use) {
    return has_data(use) ? dio_arena_format(&self->output->arena, ", const %s *message",
                                            c_message_name(self->output, use->message))
                         : "";
}

static void put_senders(const system_writer *self) {
    for (uint32_t i = 0; i < self->system->message_count; i++) {
        const dio_message_use *use = &self->system->messages[i];
        if (use->sends)
            c_put(self->output,
                  "\nstatic inline void %s(const dio_run *run%s%s) {\n    dio_run_send(run, %u, %s, %s);\n}\n",
                  claim(self, "send_", message_words(self, use)), use->message->to_systems ? "" : ", dio_entity to",
                  data_parameter(self, use), i, use->message->to_systems ? "DIO_EVERYONE" : "to",
                  has_data(use) ? "message" : "NULL");
    }
}

static const char *view_parameter(const system_writer *self, const dio_family *family) {
    return family ? dio_arena_format(&self->output->arena, ", %s self", view_name(self, family)) : "";
}

static const char *reply_parameter(const system_writer *self, const dio_message_use *use) {
    const dio_message *reply = dio_message_reply(use->message);
    return reply ? dio_arena_format(&self->output->arena, ", %s *reply", c_message_name(self->output, reply)) : "";
}

// Returns whether the system receives anything.
static bool put_prototypes(const system_writer *self) {
    const dio_system *system = self->system;
    bool receives = false;
    c_put(self->output, "\n// Yours to write. They are inlined if they are in the file that calls %s_implement.\n",
          self->prefix);
    c_put(self->output, "DIO_YOURS void %s(const dio_run *run%s);\n", claim(self, "update", ""),
          view_parameter(self, system->strategy == DIO_GLOBAL ? NULL : system->main));
    for (uint32_t i = 0; i < system->message_count; i++) {
        const dio_message_use *use = &system->messages[i];
        receives |= use->receives;
        if (use->receives)
            c_put(self->output, "DIO_YOURS void %s(const dio_run *run%s%s%s);\n",
                  claim(self, "on_", message_words(self, use)), view_parameter(self, use->family),
                  data_parameter(self, use), reply_parameter(self, use));
    }
    return receives;
}

// The slice and the run are copied so that the compiler knows that no write to a component changes them.
static void put_loop(const system_writer *self) {
    const dio_family *family = self->system->main;
    c_put(self->output,
          "\nstatic inline DIO_FLATTEN void %s(const dio_run *run, const dio_slice *slice) {\n    void *const "
          "columns[] = {",
          claim(self, "update_slice", ""));
    for (uint32_t i = 0; i < family->term_count; i++)
        c_put(self->output, "%sslice->columns[%u]", i ? ", " : "", i);
    c_put(self->output,
          "%s};\n    const dio_slice rows = {slice->count, slice->dt, slice->entities, columns};\n"
          "    dio_run visit = *run;\n"
          "    for (uint32_t row = 0; row < rows.count; row++) {\n"
          "        visit.entity = rows.entities[row];\n"
          "        %s_update(&visit, %s_at(&rows, row));\n    }\n}\n",
          family->term_count ? "" : "NULL", self->prefix, view_name(self, family));
}

static void put_handler_call(const system_writer *self, const dio_message_use *use, const char *last) {
    c_output *output = self->output;
    c_put(output, "        %s_on_%s(run", self->prefix, message_words(self, use));
    if (use->family)
        c_put(output, ", %s_at(slice, 0)", view_name(self, use->family));
    if (has_data(use))
        c_put(output, ",\n            (const %s *)dio_any_value(run->event->data)",
              c_message_name(output, use->message));
    c_put(output, "%s);\n", last);
}

// The reply starts with its defaults, and is released once a copy has been sent.
static void put_answering_call(const system_writer *self, const dio_message_use *use, const dio_message *reply) {
    c_output *output = self->output;
    c_put(output,
          "        const dio_field *form = &dio_message_reply(run->system->messages[message].message)->value;\n"
          "        %s reply;\n        __builtin_memset(&reply, 0, sizeof reply);\n"
          "        dio_value_assign(form->type, &reply, form->defaults);\n",
          c_message_name(output, reply));
    put_handler_call(self, use, ", &reply");
    c_put(output,
          "        %s_send_%s(run, run->event->source ? run->event->source : DIO_EVERYONE, &reply);\n"
          "        dio_value_release(form->type, &reply);\n",
          self->prefix, c_message_words(output, reply));
}

static void put_receiver(const system_writer *self) {
    c_output *output = self->output;
    c_put(output,
          "\nstatic inline void %s(const dio_run *run, uint32_t message, const dio_slice *slice) {\n    (void)slice;\n",
          claim(self, "receive", ""));
    for (uint32_t i = 0; i < self->system->message_count; i++) {
        const dio_message_use *use = &self->system->messages[i];
        if (!use->receives)
            continue;
        c_put(output, "    if (message == %u) {\n", i);
        if (dio_message_reply(use->message))
            put_answering_call(self, use, dio_message_reply(use->message));
        else
            put_handler_call(self, use, "");
        c_put(output, "    }\n");
    }
    c_put(output, "}\n");
}

static void put_layouts(const system_writer *self) {
    c_output *output = self->output;
    const dio_system *system = self->system;
    dio_table done = {0};
    c_put(output,
          "    static const dio_layout own = {DIO_LAYOUT_SYSTEM, %s, 0x%016" PRIx64 "U};\n"
          "    static const dio_layout *const layouts[] = {\n        &own,\n",
          c_quoted(output, system->declared.name), dio_system_hash(system));
    for (const dio_family *family = system->families; family < system->families + system->family_count; family++)
        for (const dio_term *term = family->terms; term < family->terms + family->term_count; term++)
            if (term->access != DIO_WITHOUT && !dio_table_insert(&done, term->component->index)->number++)
                c_put(output, "        &%s_layout,\n", c_component_name(output, term->component));
    for (uint32_t i = 0; i < system->message_count; i++)
        if (system->messages[i].message)
            c_put(output, "        &%s_layout,\n", c_message_name(output, system->messages[i].message));
    for (uint32_t i = 0; i < system->service_count; i++) {
        const dio_type *type = system->services[i].service->type;
        if (type && type->kind != DIO_OPAQUE)
            c_put(output, "        &%s_layout,\n", c_type_name(output, type));
    }
    c_put(output, "    };\n");
    dio_table_free(&done);
}

static void put_implement(const system_writer *self, bool receives) {
    c_output *output = self->output;
    bool global = self->system->strategy == DIO_GLOBAL;
    const char *update =
        dio_arena_format(&output->arena, global ? "NULL, %s_update" : "%s_update_slice, NULL", self->prefix);
    c_put(output,
          "\n// Gives the system its code. `state` becomes run->state.\n"
          "static inline bool %s(dio_game *game, void *state, dio_diagnostics *diagnostics) {\n",
          claim(self, "implement", ""));
    put_layouts(self);
    c_put(output,
          "    const dio_system_code code = {own.name, %s, %s%s, layouts, DIO_COUNT(layouts)};\n"
          "    return dio_implement_system(game, &code, state, diagnostics);\n}\n",
          update, receives ? self->prefix : "NULL", receives ? "_receive" : "");
}

void c_define_system(c_output *self, const dio_system *system) {
    static const char *const strategies[] = {"individual", "global", "parallel"};
    static const char *const timelines[] = {"fixed", "variable", "render"};
    system_writer writer = {self, system, c_words(self, system->declared.name)};
    c_put(self, "\n// ---- %s: %s, on the %s timeline\n", c_remark(self, system->declared.name),
          strategies[system->strategy], timelines[system->timeline]);
    c_describe(self, &system->declared, "");
    for (uint32_t i = 0; i < system->family_count; i++) {
        put_view(&writer, &system->families[i]);
        put_walk(&writer, &system->families[i]);
    }
    put_getters(&writer);
    put_services(&writer);
    put_senders(&writer);
    bool receives = put_prototypes(&writer);
    if (system->strategy != DIO_GLOBAL)
        put_loop(&writer);
    if (receives)
        put_receiver(&writer);
    put_implement(&writer, receives);
}
