// Assimp's materials, and the images that they name or hold.
#include "conversion.h"
#include "materials.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct material_source {
    conversion *work;
    const struct aiMaterial *material;
} material_source;

// A key, a texture's type and its index name a property; Assimp's AI_MATKEY macros stand for all three.
static bool take_floats(material_source from, const char *key, unsigned type, unsigned index, void *out,
                        unsigned count) {
    return from.work->assimp.floats(from.material, key, type, index, out, &count) == aiReturn_SUCCESS;
}

static int integer_of(material_source from, const char *key, unsigned type, unsigned index) {
    int value = 0;
    from.work->assimp.integers(from.material, key, type, index, &value, &(unsigned){1});
    return value;
}

static char *text_of(material_source from, const char *key, unsigned type, unsigned index) {
    struct aiString text;
    bool found = from.work->assimp.string(from.material, key, type, index, &text) == aiReturn_SUCCESS;
    return dio_arena_format(&from.work->arena, "%s", found ? text.data : "");
}

// Bare pixels are given the header that makes them a TGA file.
static file_image convert_image(const struct aiTexture *source) {
    if (!source->mHeight)
        return (file_image){(const char *)source->pcData, source->mWidth};
    enum { TRUE_COLOR = 2, TOP_DOWN_WITH_ALPHA = 0x28 };
    const uint8_t header[] = {[2] = TRUE_COLOR,         [12] = (uint8_t)source->mWidth,  (uint8_t)(source->mWidth >> 8),
                              (uint8_t)source->mHeight, (uint8_t)(source->mHeight >> 8), 32,
                              TOP_DOWN_WITH_ALPHA};
    dio_text bytes = {0};
    dio_text_append(&bytes, header, sizeof header);
    dio_text_append(&bytes, source->pcData, sizeof *source->pcData * source->mWidth * source->mHeight);
    return (file_image){bytes.bytes, (uint32_t)bytes.length};
}

// One more than the index of the image inside the file that has this name, or 0.
static uint32_t embedded_image(const struct aiScene *scene, const char *name) {
    unsigned long index = *name == '*' ? strtoul(name + 1, NULL, 10) : scene->mNumTextures;
    if (index < scene->mNumTextures)
        return (uint32_t)index + 1;
    for (uint32_t i = 0; i < scene->mNumTextures; i++)
        if (strcmp(scene->mTextures[i]->mFilename.data, name) == 0)
            return i + 1;
    return 0;
}

// glTF names files by URIs, and other formats often by Windows' paths.
static void make_plain_path(char *name, bool is_uri) {
    char *out = name;
    for (const char *at = name; *at; at++) {
        bool escaped = is_uri && *at == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2]);
        *out++ = (char)(escaped ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at == '\\' ? '/' : *at);
        at += escaped ? 2 : 0;
    }
    *out = 0;
}

// An exporter may write where the image was on the artist's machine, so it is looked for beside the model too.
static const char *find_side_image(conversion *self, char *name) {
    make_plain_path(name, self->gltf);
    const char *folder = dio_path_folder(&self->arena, self->path);
    const char *named = dio_path_join(&self->arena, folder, name);
    const char *beside = dio_path_join(&self->arena, folder, dio_path_name(name));
    if (named && ask_for_file(self, named, NULL))
        return named;
    if (beside && ask_for_file(self, beside, NULL))
        return beside;
    if (!self->contents.warning)
        self->contents.warning =
            dio_arena_format(&self->arena, "cannot find its texture '%s' in the game's sources", name);
    return named ? named : beside;
}

static dio_wrap wrap_of(int mode) {
    return mode == aiTextureMapMode_Mirror ? DIO_WRAP_MIRROR
           : mode == aiTextureMapMode_Wrap ? DIO_WRAP_REPEAT
                                           : DIO_WRAP_CLAMP;
}

static void take_texture(material_source from, unsigned type, dio_texture_role role, file_material *made) {
    enum { GLTF_NEAREST = 9728 };
    conversion *self = from.work;
    dio_texture *texture = &made->material.textures[role];
    char *name = text_of(from, _AI_MATKEY_TEXTURE_BASE, type, 0);
    if (!*name || texture->path)
        return;
    uint32_t image = made->images[role] = embedded_image(self->scene, name);
    if (image) {
        const struct aiTexture *held = self->scene->mTextures[image - 1];
        texture->path = dio_arena_format(&self->arena, "%s#image%u.%.8s", self->path, image,
                                         held->mHeight ? "tga" : held->achFormatHint);
    } else {
        texture->path = find_side_image(self, name);
    }
    texture->wrap_u = wrap_of(integer_of(from, _AI_MATKEY_MAPPINGMODE_U_BASE, type, 0));
    texture->wrap_v = wrap_of(integer_of(from, _AI_MATKEY_MAPPINGMODE_V_BASE, type, 0));
    texture->nearest = integer_of(from, "$tex.mappingfiltermag", type, 0) == GLTF_NEAREST;
}

// Older formats have a shininess and an opacity, and a colour that their texture replaces.
static void take_older_material(material_source from, dio_material *material) {
    float shininess = 0;
    if (take_floats(from, AI_MATKEY_SHININESS, &shininess, 1) && shininess > 0)
        material->roughness = fminf(powf(2 / (shininess + 2), 0.25F), 1);
    if (material->textures[DIO_TEXTURE_COLOR].path) {
        material->color = (dio_color){1, 1, 1, 1};
        material->alpha = DIO_ALPHA_MASK;
    }
    material->color.a = 1;
    if (take_floats(from, AI_MATKEY_OPACITY, &material->color.a, 1) && material->color.a < 1)
        material->alpha = DIO_ALPHA_BLEND;
}

static void convert_material(material_source from, file_material *made) {
    dio_material *material = &made->material;
    *material = plain_material();
    material->name = text_of(from, AI_MATKEY_NAME);
    take_floats(from, AI_MATKEY_COLOR_DIFFUSE, &material->color, 4);
    take_floats(from, AI_MATKEY_COLOR_EMISSIVE, &material->emissive, 3);
    take_floats(from, AI_MATKEY_METALLIC_FACTOR, &material->metallic, 1);
    material->double_sided = integer_of(from, AI_MATKEY_TWOSIDED);
    take_texture(from, aiTextureType_DIFFUSE, DIO_TEXTURE_COLOR, made);
    take_texture(from, aiTextureType_BASE_COLOR, DIO_TEXTURE_COLOR, made);
    take_texture(from, aiTextureType_NORMALS, DIO_TEXTURE_NORMAL, made);
    take_texture(from, aiTextureType_EMISSIVE, DIO_TEXTURE_EMISSIVE, made);
    if (!from.work->gltf) {
        take_older_material(from, material);
        return;
    }
    take_floats(from, AI_MATKEY_ROUGHNESS_FACTOR, &material->roughness, 1);
    take_texture(from, aiTextureType_LIGHTMAP, DIO_TEXTURE_OCCLUSION, made);
    take_texture(from, aiTextureType_METALNESS, DIO_TEXTURE_METALLIC_ROUGHNESS, made);
    take_gltf_material(gltf_item(from.work, "materials", material->name), material);
}

void convert_materials(conversion *self) {
    file_contents *all = &self->contents;
    all->image_count = self->scene->mNumTextures;
    all->images = dio_arena_allocate(&self->arena, all->image_count * sizeof *all->images);
    for (uint32_t i = 0; i < all->image_count; i++)
        all->images[i] = convert_image(self->scene->mTextures[i]);
    all->material_count = self->scene->mNumMaterials;
    all->materials = dio_arena_allocate(&self->arena, all->material_count * sizeof *all->materials);
    for (uint32_t i = 0; i < all->material_count; i++)
        convert_material((material_source){self, self->scene->mMaterials[i]}, &all->materials[i]);
}
