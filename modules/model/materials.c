#include "materials.h"

#include <xxhash.h>

dio_material plain_material(void) {
    return (dio_material){
        .name = "", .color = {1, 1, 1, 1}, .roughness = 0.8F, .alpha_cutoff = 0.5F, .uv_scale = {1, 1}};
}

// Returns whether there is a path.
static bool take_texture(dio_material *material, dio_texture_role role, dio_string path) {
    if (dio_string_length(path))
        material->textures[role] = (dio_texture){.id = XXH3_64bits(dio_string_text(path), dio_string_length(path)),
                                                 .path = dio_string_text(path)};
    return dio_string_length(path);
}

static void take_color(dio_material *material, dio_color color) {
    material->color = color;
    if (color.a < 1)
        material->alpha = DIO_ALPHA_BLEND;
}

void apply_material_change(dio_material *material, const material_change *change) {
    // The clear parts of an image are expected to be holes.
    if (take_texture(material, DIO_TEXTURE_COLOR, change->texture) && material->alpha == DIO_ALPHA_OPAQUE)
        material->alpha = DIO_ALPHA_MASK;
    if (change->color.given)
        take_color(material, linear_color(change->color.value));
    material->metallic = change->metallic.given ? change->metallic.value : material->metallic;
    material->roughness = change->roughness.given ? change->roughness.value : material->roughness;
    material->unlit = change->unlit.given ? change->unlit.value : material->unlit;
    dio_color light = {material->emissive.x, material->emissive.y, material->emissive.z, 1};
    light = change->emissive.given ? linear_color(change->emissive.value) : light;
    float strength = change->emissive_strength;
    material->emissive = (dio_vec3){light.r * strength, light.g * strength, light.b * strength};
}

void apply_written_material(dio_material *material, const written_material *written) {
    take_texture(material, DIO_TEXTURE_NORMAL, written->normal_texture);
    take_texture(material, DIO_TEXTURE_OCCLUSION, written->occlusion_texture);
    // These two are multiplied by numbers whose defaults would hide them.
    if (take_texture(material, DIO_TEXTURE_METALLIC_ROUGHNESS, written->metallic_roughness_texture))
        material->metallic = material->roughness = 1;
    if (take_texture(material, DIO_TEXTURE_EMISSIVE, written->emissive_texture))
        material->emissive = (dio_vec3){1, 1, 1};
    apply_material_change(material, &(material_change){.texture = written->texture,
                                                       .metallic = written->metallic,
                                                       .roughness = written->roughness,
                                                       .emissive = written->emissive,
                                                       .emissive_strength = written->emissive_strength,
                                                       .unlit = written->unlit});
    dio_color own = material->color, tint = linear_color(written->color);
    material->color = (dio_color){own.r * tint.r, own.g * tint.g, own.b * tint.b, own.a * tint.a};
    if (written->alpha || tint.a < 1)
        material->alpha = written->alpha ? (dio_alpha_mode)(written->alpha - 1) : DIO_ALPHA_BLEND;
    material->alpha_cutoff = written->alpha_cutoff.given ? written->alpha_cutoff.value : material->alpha_cutoff;
    material->double_sided = written->double_sided.given ? written->double_sided.value : material->double_sided;
    dio_vec2 scale = written->uv_scale;
    material->uv_scale = (dio_vec2){material->uv_scale.x * scale.x, material->uv_scale.y * scale.y};
    material->uv_offset = (dio_vec2){material->uv_offset.x * scale.x + written->uv_offset.x,
                                     material->uv_offset.y * scale.y + written->uv_offset.y};
    for (int role = 0; written->filter != DIO_FILTER_AUTO && role < DIO_TEXTURE_ROLES; role++)
        material->textures[role].nearest = written->filter == DIO_FILTER_NEAREST;
}

void identify_material(dio_material *material) {
    const float numbers[] = {material->emissive.x,   material->emissive.y,   material->emissive.z,
                             material->metallic,     material->roughness,    (float)material->alpha,
                             material->alpha_cutoff, material->double_sided, material->unlit,
                             material->uv_scale.x,   material->uv_scale.y,   material->uv_offset.x,
                             material->uv_offset.y};
    material->id = XXH3_64bits(numbers, sizeof numbers);
    for (const dio_texture *at = material->textures; at < material->textures + DIO_TEXTURE_ROLES; at++) {
        const uint64_t facts[] = {at->id, at->wrap_u, at->wrap_v, at->nearest};
        material->id = XXH3_64bits_withSeed(facts, at->path ? sizeof facts : 0, material->id);
    }
}
