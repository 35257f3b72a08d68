// Finding fault with cameras, lights and shadows that would load, and then show nothing.
#include "animator.h"

#include <diorama/lights.h>

// Other engines give this name to what throws the shadow.
static void check_caster(const animator *self, const dio_subject *subject, dio_diagnostics *diagnostics) {
    if (!dio_subject_value(subject, self->shadow_caster) || dio_subject_value(subject, self->light_source) ||
        dio_subject_value(subject, self->dynamic_shadow) ||
        !(dio_subject_value(subject, self->model) || dio_subject_value(subject, self->sprite)))
        return;
    dio_hint(diagnostics,
             dio_subject_report(subject, "std.shadow-caster", diagnostics, DIO_LIKELY_SLIP,
                                "shadow-caster marks a light, and this entity has no light-source"),
             "what throws a shadow needs dynamic-shadow");
}

static void check_map(const dio_subject *subject, const dio_component *map, dio_diagnostics *diagnostics) {
    const dio_shape *shape = dio_subject_value(subject, map); // the first field of both kinds of map
    if (shape && !shape->form)
        dio_subject_report(subject, map->name, diagnostics, DIO_LIKELY_SLIP,
                           "the map has no shape, so it does nothing");
}

void validate_staging(const animator *self, const dio_subject *subject, dio_diagnostics *diagnostics) {
    if (dio_subject_is_partial(subject))
        return;
    const dio_camera *camera = dio_subject_value(subject, self->camera);
    if (camera && camera->far <= camera->near)
        dio_subject_report(subject, "std.camera", diagnostics, DIO_OUT_OF_RANGE,
                           "the camera sees nothing: 'far' must be more than 'near'");
    check_caster(self, subject, diagnostics);
    check_map(subject, self->light_map, diagnostics);
    check_map(subject, self->shadow_map, diagnostics);
}
