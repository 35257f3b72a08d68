// What Assimp leaves out of glTF: every scene but one, the nodes that only those have, which of two nodes of one name a
// bone is, stepped and cubic keys, skins with no bind pose, and some extensions. These are taken from the JSON, or the
// JSON is rewritten so that Assimp keeps them.
#include "conversion.h"
#include "materials.h"

#include <string.h>
#include <strings.h>

// The header of a binary file, and of its first chunk, which is the JSON.
typedef struct glb_header {
    char magic[4];
    uint32_t version, length, json_length;
    char json_type[4];
} glb_header;

static uint32_t count_of(const dio_node *list) {
    return list && list->kind == DIO_NODE_LIST ? list->count : 0;
}

static double number_or(const dio_node *node, double otherwise) {
    double number;
    return node && dio_node_number(node, &number) ? number : otherwise;
}

static const dio_node *item_at(const dio_node *list, double index) {
    return index >= 0 && index < count_of(list) ? &list->items[(uint32_t)index] : NULL;
}

static const char *text_at(const dio_node *map, const char *key) {
    const dio_node *found = dio_node_find(map, key);
    return found && found->kind == DIO_NODE_SCALAR ? found->text : "";
}

const dio_node *gltf_item(const conversion *self, const char *list, const char *name) {
    double index;
    return dio_parse_number(name, &index) ? item_at(dio_node_find(self->gltf, list), index) : NULL;
}

const char *gltf_name(const dio_node *item) {
    return text_at(item, "name");
}

// A copy of the map in which the key has this value.
static dio_node with(conversion *self, const dio_node *map, const char *key, dio_node value) {
    dio_node copy = dio_make_map(NULL, 0);
    for (uint32_t i = 0; map->kind == DIO_NODE_MAP && i < map->count; i++)
        if (strcmp(map->entries[i].key.text, key) != 0)
            dio_map_node_add(&self->arena, &copy, map->entries[i].key.text, map->entries[i].value);
    dio_map_node_add(&self->arena, &copy, key, value);
    return copy;
}

static const char *name_for(conversion *self, double index) {
    return dio_arena_format(&self->arena, "%.0f", index);
}

static dio_node with_numbered(conversion *self, const dio_node *root, const char *key) {
    const dio_node *list = dio_node_find(root, key);
    dio_node numbered = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < count_of(list); i++)
        dio_list_node_add(&self->arena, &numbered,
                          with(self, &list->items[i], "name", dio_make_string(&self->arena, name_for(self, i))));
    return with(self, root, key, numbered);
}

// A list of one scene, which has every node that has no parent.
static dio_node scenes_of_all(conversion *self) {
    const dio_node *nodes = dio_node_find(self->gltf, "nodes");
    bool *is_child = dio_arena_allocate(&self->arena, count_of(nodes));
    for (uint32_t i = 0; i < count_of(nodes); i++) {
        const dio_node *children = dio_node_find(&nodes->items[i], "children");
        for (uint32_t j = 0; j < count_of(children); j++) {
            const dio_node *child = item_at(nodes, number_or(&children->items[j], -1));
            if (!child || is_child[child - nodes->items])
                fail_conversion(self, "node %u has a child that is not there, or that has another parent", i);
            is_child[child - nodes->items] = true;
        }
    }
    dio_node roots = dio_make_list(NULL, 0), scene = dio_make_map(NULL, 0), scenes = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < count_of(nodes); i++)
        if (!is_child[i])
            dio_list_node_add(&self->arena, &roots, dio_make_integer(&self->arena, i));
    dio_list_node_add(&self->arena, &scenes, with(self, &scene, "nodes", roots));
    return scenes;
}

// Assimp would take these for floats.
static void refuse_whole_numbers(conversion *self, const dio_node *primitive) {
    enum { FLOAT = 5126 };
    static const char *const attributes[] = {"POSITION", "NORMAL", "TANGENT", "TEXCOORD_0", "WEIGHTS_0"};
    for (size_t i = 0; i < DIO_COUNT(attributes); i++) {
        double index = number_or(dio_node_find(dio_node_find(primitive, "attributes"), attributes[i]), -1);
        const dio_node *accessor = item_at(dio_node_find(self->gltf, "accessors"), index);
        if (number_or(dio_node_find(accessor, "componentType"), FLOAT) != FLOAT)
            fail_conversion(self, "its %s is quantized; export it with floats", attributes[i]);
    }
}

static void refuse_what_would_be_misread(conversion *self) {
    const dio_node *required = dio_node_find(self->gltf, "extensionsRequired");
    const dio_node *meshes = dio_node_find(self->gltf, "meshes");
    for (uint32_t i = 0; i < count_of(required); i++) {
        const char *name = required->items[i].kind == DIO_NODE_SCALAR ? required->items[i].text : "";
        if (!dio_starts_with(name, "KHR_materials_") && !dio_starts_with(name, "KHR_lights_") &&
            strcmp(name, "KHR_texture_transform") != 0 && strcmp(name, "KHR_draco_mesh_compression") != 0)
            fail_conversion(self, "it needs the extension %s; export it without", name);
    }
    for (uint32_t i = 0; i < count_of(meshes); i++) {
        const dio_node *primitives = dio_node_find(&meshes->items[i], "primitives");
        for (uint32_t j = 0; j < count_of(primitives); j++)
            refuse_whole_numbers(self, &primitives->items[j]);
    }
}

static dio_node copy_of(conversion *self, const dio_node *list) {
    dio_node copy = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < count_of(list); i++)
        dio_list_node_add(&self->arena, &copy, list->items[i]);
    return copy;
}

// Adds to a copy of one of the root's lists, and returns the item's index.
static dio_node append(conversion *self, dio_node *root, const char *key, dio_node item) {
    dio_node list = copy_of(self, dio_node_find(root, key));
    dio_list_node_add(&self->arena, &list, item);
    *root = with(self, root, key, list);
    return dio_make_integer(&self->arena, list.count - 1);
}

static const dio_node *parsed(conversion *self, const char *json, size_t length) {
    dio_diagnostics faults = {0};
    const dio_file *file = dio_file_decode(&self->arena, self->path, json, length, false, &faults);
    const dio_node *node = file ? dio_parse(&self->arena, file, DIO_JSON, &faults) : NULL;
    if (!node)
        fail_conversion(self, "%s", first_fault_as_text(&faults, &self->arena));
    return node;
}

static DIO_PRINTF(4) dio_node append_json(conversion *self, dio_node *root, const char *key, const char *format, ...) {
    dio_text json = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(&json, format, arguments);
    va_end(arguments);
    return append(self, root, key, *parsed(self, json.bytes, json.length));
}

// Returns the index of a new accessor.
static dio_node append_identities(conversion *self, dio_node *root, uint32_t count) {
    // Base64 starts afresh every three bytes, so three matrices can be repeated.
    static const char three[] = "AACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAACAPw"
                                "AAgD8AAAAAAAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAAAAAAAAAAgD8A"
                                "AIA/AAAAAAAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/";
    dio_text data = {0};
    uint32_t size = 0;
    for (; size < count * sizeof(dio_matrix); size += 3 * sizeof(dio_matrix))
        dio_text_append(&data, three, strlen(three));
    dio_node buffer =
        append_json(self, root, "buffers", "{\"byteLength\": %u, \"uri\": \"data:application/octet-stream;base64,%s\"}",
                    size, dio_text_string(&data));
    dio_node view = append_json(self, root, "bufferViews", "{\"buffer\": %s, \"byteLength\": %u}", buffer.text, size);
    return append_json(self, root, "accessors",
                       "{\"bufferView\": %s, \"componentType\": 5126, \"count\": %u, \"type\": \"MAT4\"}", view.text,
                       count);
}

// Assimp crashes on a skin that leaves out its inverse bind matrices, which glTF says are then identities.
static void complete_skins(conversion *self, dio_node *root) {
    const dio_node *skins = dio_node_find(self->gltf, "skins");
    dio_node completed = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < count_of(skins); i++) {
        dio_node skin = skins->items[i];
        if (!dio_node_find(&skin, "inverseBindMatrices"))
            skin = with(self, &skin, "inverseBindMatrices",
                        append_identities(self, root, count_of(dio_node_find(&skin, "joints"))));
        dio_list_node_add(&self->arena, &completed, skin);
    }
    *root = with(self, root, "skins", completed);
}

static bool interpolates(const dio_node *sampler, const char *way) {
    return strcmp(text_at(sampler, "interpolation"), way) == 0;
}

// A cubic key is a slope, a value and a slope, of which Assimp keeps the value. So each clip gets a twin, after all the
// clips, in which the three are keys of their own. Their times are never used, and so any numbers will do for them.
static void twin_cubic_clips(conversion *self, dio_node *root) {
    const dio_node *clips = dio_node_find(self->gltf, "animations"),
                   *accessors = dio_node_find(self->gltf, "accessors");
    dio_node all = copy_of(self, clips), more = copy_of(self, accessors);
    for (uint32_t i = 0; i < count_of(clips); i++) {
        const dio_node *samplers = dio_node_find(&clips->items[i], "samplers");
        dio_node plain = dio_make_list(NULL, 0);
        for (uint32_t j = 0; j < count_of(samplers); j++) {
            dio_node sampler = samplers->items[j];
            const dio_node *output = item_at(accessors, number_or(dio_node_find(&sampler, "output"), -1));
            if (output && interpolates(&sampler, "CUBICSPLINE")) {
                sampler = with(self, &sampler, "interpolation", dio_make_string(&self->arena, "LINEAR"));
                sampler = with(self, &sampler, "input", dio_make_integer(&self->arena, more.count));
                dio_list_node_add(&self->arena, &more,
                                  with(self, output, "type", dio_make_string(&self->arena, "SCALAR")));
                self->twinned_clips = clips->count;
            }
            dio_list_node_add(&self->arena, &plain, sampler);
        }
        dio_list_node_add(&self->arena, &all, with(self, &clips->items[i], "samplers", plain));
    }
    if (self->twinned_clips) {
        *root = with(self, root, "animations", all);
        *root = with(self, root, "accessors", more);
    }
}

static void parse(conversion *self, const char *json, size_t length) {
    while (length && !json[length - 1]) // some exporters pad it with zeros
        length--;
    self->gltf = parsed(self, json, length);
    if (!dio_starts_with(text_at(dio_node_find(self->gltf, "asset"), "version"), "2"))
        fail_conversion(self, "it is not glTF 2");
}

void prepare_gltf(conversion *self) {
    const char *bytes = dio_text_string(&self->bytes), *extension = strrchr(self->path, '.');
    glb_header header = {0};
    bool binary = dio_starts_with(bytes, "glTF");
    if (!binary && !(extension && (strcasecmp(extension, ".gltf") == 0 || strcasecmp(extension, ".glb") == 0)))
        return;
    if (!binary && strcasecmp(extension, ".glb") == 0)
        fail_conversion(self, "it does not start as binary glTF does");
    size_t start = binary ? sizeof header : 0, size = self->bytes.length;
    memcpy(&header, bytes, start <= size ? start : 0);
    if (start > size || header.length > size || header.json_length > size - start)
        fail_conversion(self, "it is cut off after %zu bytes", size);
    size_t end = binary ? start + header.json_length : size;
    parse(self, bytes + start, end - start);
    refuse_what_would_be_misread(self);

    dio_node root = with_numbered(self, self->gltf, "nodes");
    root = with_numbered(self, &root, "materials");
    root = with(self, &root, "scenes", scenes_of_all(self));
    root = with(self, &root, "scene", dio_make_integer(&self->arena, 0));
    twin_cubic_clips(self, &root);
    complete_skins(self, &root);
    dio_text rewritten = {0};
    dio_text_append(&rewritten, bytes, start);
    dio_write_json(&root, false, &rewritten);
    dio_text_append(&rewritten, "   ", -rewritten.length % 4);
    header.json_length = (uint32_t)(rewritten.length - start);
    dio_text_append(&rewritten, bytes + end, size - end);
    header.length = (uint32_t)rewritten.length;
    memcpy(rewritten.bytes, &header, start);
    self->bytes = rewritten;
}

void take_gltf_scenes(conversion *self) {
    const dio_node *scenes = dio_node_find(self->gltf, "scenes");
    const dio_node *chosen = item_at(scenes, number_or(dio_node_find(self->gltf, "scene"), 0));
    if (!count_of(scenes))
        return;
    file_contents *all = &self->contents;
    all->scene_count = scenes->count;
    all->main_scene = chosen ? (uint32_t)(chosen - scenes->items) : 0;
    all->scenes = dio_arena_allocate(&self->arena, scenes->count * sizeof *all->scenes);
    for (uint32_t i = 0; i < scenes->count; i++) {
        const dio_node *roots = dio_node_find(&scenes->items[i], "nodes");
        all->scenes[i] =
            (file_scene){gltf_name(&scenes->items[i]),
                         dio_arena_allocate(&self->arena, count_of(roots) * sizeof(uint32_t)), count_of(roots)};
        for (uint32_t j = 0; j < count_of(roots); j++)
            all->scenes[i].roots[j] = converted_node(self, name_for(self, number_or(&roots->items[j], -1)));
    }
}

void take_gltf_curves(conversion *self, uint32_t index) {
    static const char *const paths[] = {"translation", "rotation", "scale"};
    const dio_node *animation = item_at(dio_node_find(self->gltf, "animations"), index);
    const dio_node *channels = dio_node_find(animation, "channels"), *samplers = dio_node_find(animation, "samplers");
    const file_clip *clip = &self->contents.clips[index], *twin = clip + self->twinned_clips;
    for (uint32_t i = 0; i < count_of(channels); i++) {
        const dio_node *sampler = item_at(samplers, number_or(dio_node_find(&channels->items[i], "sampler"), -1));
        const dio_node *target = dio_node_find(&channels->items[i], "target");
        bool stepped = interpolates(sampler, "STEP"), cubic = interpolates(sampler, "CUBICSPLINE");
        if (!(stepped || cubic) || !dio_node_find(target, "node"))
            continue;
        uint32_t node = converted_node(self, name_for(self, number_or(dio_node_find(target, "node"), -1)));
        for (uint32_t j = 0; j < clip->track_count; j++) {
            file_track *track = &clip->tracks[j];
            if (track->node != node || strcmp(paths[track->kind], text_at(target, "path")) != 0)
                continue;
            track->stepped = stepped;
            if (cubic && j < twin->track_count && twin->tracks[j].key_count == 3 * track->key_count)
                track->cubic_keys = twin->tracks[j].values;
        }
    }
}

static dio_vec2 pair_or(const dio_node *list, double otherwise) {
    return (dio_vec2){(float)number_or(item_at(list, 0), otherwise), (float)number_or(item_at(list, 1), otherwise)};
}

void take_gltf_material(const dio_node *item, dio_material *material) {
    if (!item) { // glTF's default is a rough metal, which looks black with nothing to reflect
        *material = plain_material();
        return;
    }
    const dio_node *extensions = dio_node_find(item, "extensions");
    const dio_node *texture = dio_node_find(dio_node_find(item, "pbrMetallicRoughness"), "baseColorTexture");
    const dio_node *transform = dio_node_find(dio_node_find(texture, "extensions"), "KHR_texture_transform");
    const dio_node *strength =
        dio_node_find(dio_node_find(extensions, "KHR_materials_emissive_strength"), "emissiveStrength");
    const char *mode = text_at(item, "alphaMode");
    material->name = gltf_name(item);
    material->alpha = strcmp(mode, "BLEND") == 0  ? DIO_ALPHA_BLEND
                      : strcmp(mode, "MASK") == 0 ? DIO_ALPHA_MASK
                                                  : DIO_ALPHA_OPAQUE;
    material->color.a = material->alpha == DIO_ALPHA_OPAQUE ? 1 : material->color.a;
    material->alpha_cutoff = (float)number_or(dio_node_find(item, "alphaCutoff"), material->alpha_cutoff);
    material->unlit = dio_node_find(extensions, "KHR_materials_unlit");
    material->emissive = dio_vec3_scale(material->emissive, (float)number_or(strength, 1));
    material->uv_scale = pair_or(dio_node_find(transform, "scale"), 1);
    material->uv_offset = pair_or(dio_node_find(transform, "offset"), 0);
    if (dio_node_find(extensions, "KHR_materials_pbrSpecularGlossiness") &&
        !dio_node_find(item, "pbrMetallicRoughness"))
        material->metallic = 0;
}
