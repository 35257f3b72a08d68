// What a module may ask of the blueprint that it is validating.
#include "game.h"

const void *dio_subject_value(const dio_subject *subject, const dio_component *component) {
    return row_image_find(&subject->made->image, component);
}

typedef struct traced {
    dio_place place;
    bool is_misread_field;
} traced;

// Leaves the imports that led there as the trail of the diagnostics.
static traced trace_property(const dio_subject *subject, const char *property, dio_diagnostics *diagnostics) {
    dio_arena scratch = {0};
    dio_path path;
    traced found = {.place = DIO_NOWHERE};
    if (dio_path_parse(subject->from->library->schema, property, DIO_NOWHERE, &scratch, &path, diagnostics)) {
        bool misread;
        found.place = place_of_property(subject->from, subject->made, &path, &diagnostics->trail, &misread);
        found.is_misread_field = misread && path.count;
    }
    dio_arena_free(&scratch);
    return found;
}

dio_place dio_subject_place(const dio_subject *subject, const char *property) {
    dio_diagnostics ignored = {0};
    dio_place place = trace_property(subject, property, &ignored).place;
    dio_diagnostics_free(&ignored);
    return place;
}

dio_diagnostic *dio_subject_report(const dio_subject *subject, const char *property, dio_diagnostics *diagnostics,
                                   dio_code code, const char *format, ...) {
    dio_text message = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(&message, format, arguments);
    va_end(arguments);
    const dio_trail *trail = diagnostics->trail;
    traced found = trace_property(subject, property, diagnostics);
    // A field that could not be read has had its error, and what is left of it is not what the author wrote.
    dio_diagnostic *fault = diagnostics->errors && found.is_misread_field
                                ? NULL
                                : dio_report(diagnostics, code, found.place, "%s", dio_text_string(&message));
    diagnostics->trail = trail;
    dio_text_free(&message);
    return fault;
}

bool dio_subject_is_partial(const dio_subject *subject) {
    const recipe *made = subject->made;
    return subject->from->in_fragment || made->is_layer || made->incomplete || made->extras->deferred_count;
}

void dio_subject_visit_tree(const dio_subject *subject, void (*visit)(void *data, const dio_subject *each),
                            void *data) {
    const factory *from = subject->from;
    for (uint32_t i = 0; subject->made == recipe_at(from, 0) && i < from->count; i++)
        visit(data, &(dio_subject){from, recipe_at(from, i), NULL});
}

void dio_subject_visit_children(const dio_subject *subject, void (*visit)(void *context, const dio_subject *child),
                                void *data) {
    for (uint32_t i = 0; i < subject->made->child_count; i++)
        visit(data, &(dio_subject){subject->from, subject->made->children[i].made, NULL});
}

bool dio_subject_check_state(const dio_subject *subject, const char *state, dio_place place,
                             dio_diagnostics *diagnostics) {
    const library *self = subject->from->library;
    if (!subject->host || find_state(self, subject->host, state))
        return true;
    report_unknown_state(self, subject->host, state, place, diagnostics);
    return false;
}
