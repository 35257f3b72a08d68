#include <diorama/modules.h>

const dio_module *const *dio_engine_modules(uint32_t *count) {
    static const dio_module *const modules[] = {&dio_script_module,     &dio_logic_module,   &dio_ui_module,
                                                &dio_motion_module,     &dio_physics_module, &dio_model_module,
                                                &dio_animation_module,  &dio_audio_module,   &dio_tilemap_module,
                                                &dio_navigation_module, &dio_picking_module};
    *count = DIO_COUNT(modules);
    return modules;
}
