// What a module may ask of the blueprint that it is validating.
#include "game.h"

const void *dio_subject_value(const dio_subject *subject, const dio_component *component) {
    return row_image_find(&subject->made->image, component);
}

// Leaves the imports that led there as the trail of the diagnostics.
static dio_place trace_property(const dio_subject *subject, const char *property, dio_diagnostics *diagnostics) {
    dio_arena scratch = {0};
    dio_path path;
    dio_place place = DIO_NOWHERE;
    if (dio_path_parse(subject->from->library->schema, property, DIO_NOWHERE, &scratch, &path, diagnostics))
        place = place_of_property(subject->from, subject->made, &path, &diagnostics->trail);
    dio_arena_free(&scratch);
    return place;
}

dio_place dio_subject_place(const dio_subject *subject, const char *property) {
    dio_diagnostics ignored = {0};
    dio_place place = trace_property(subject, property, &ignored);
    dio_diagnostics_free(&ignored);
    return place;
}

static bool was_misread(const dio_subject *subject, const char *property) {
    dio_arena scratch = {0};
    dio_diagnostics ignored = {0};
    dio_path path;
    bool misread = dio_path_parse(subject->from->library->schema, property, DIO_NOWHERE, &scratch, &path, &ignored) &&
                   path.count && is_misread(subject->from, subject->made, &path);
    dio_diagnostics_free(&ignored);
    dio_arena_free(&scratch);
    return misread;
}

dio_diagnostic *dio_subject_report(const dio_subject *subject, const char *property, dio_diagnostics *diagnostics,
                                   dio_code code, const char *format, ...) {
    // A field that could not be read has had its error, and what is left of it is not what the author wrote.
    if (diagnostics->errors && was_misread(subject, property))
        return NULL;
    dio_text message = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(&message, format, arguments);
    va_end(arguments);
    const dio_trail *trail = diagnostics->trail;
    dio_place place = trace_property(subject, property, diagnostics);
    dio_diagnostic *fault = dio_report(diagnostics, code, place, "%s", dio_text_string(&message));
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
