#include "solid_painter.h"

#include "shader.h"

#include <stdlib.h>

// The least alpha that throws a shadow, and the least that hides what is behind it.
#define SHADOW_ALPHA 0.5F
#define CORE_ALPHA 0.99F

typedef struct turn {
    const solid *drawn;
} turn;

void prepare_solids(solid_painter *self, const solid_list *solids) {
    if (!self->instances) {
        glGenBuffers(1, &self->instances);
        glGenBuffers(1, &self->joint_buffer);
        glGenTextures(1, &self->joint_texture);
    }
    if (solids->joints.count)
        bind_texels(JOINT_UNIT, self->joint_texture, self->joint_buffer, solids->joints.items, solids->joints.count);
    glEnable(GL_PROGRAM_POINT_SIZE);
}

static bool takes_part(pass_kind kind, const solid *drawn, const look *shared) {
    bool covers = shared->style.blend == DIO_BLEND_NORMAL;
    switch (kind) {
    case SHADOW_PASS: return drawn->throws && covers;
    case OPAQUE_PASS: return !shared->blended;
    case CORE_PASS: return !shared->material && covers && drawn->drawn.color.a >= CORE_ALPHA;
    default: return shared->blended;
    }
}

static int compare_turns(const void *one, const void *other) {
    const solid *first = ((const turn *)one)->drawn, *second = ((const turn *)other)->drawn;
    if (first->distance != second->distance)
        return first->distance < second->distance ? 1 : -1;
    return first->layer != second->layer ? (first->layer > second->layer ? 1 : -1) : first > second ? 1 : -1;
}

static void group_by_look(solid_painter *self, uint32_t look_count) {
    self->starts.count = 0;
    for (uint32_t i = 0; i <= look_count; i++)
        DIO_PUSH(&self->starts, 0);
    uint32_t *starts = self->starts.items;
    DIO_RESERVE(&self->spare, self->turns.count);
    for (uint32_t i = 0; i < self->turns.count; i++) {
        self->spare.items[i] = self->turns.items[i];
        starts[self->turns.items[i].drawn->look + 1]++;
    }
    for (uint32_t i = 0; i < look_count; i++)
        starts[i + 1] += starts[i];
    for (uint32_t i = 0; i < self->turns.count; i++)
        self->turns.items[starts[self->spare.items[i].drawn->look]++] = self->spare.items[i];
}

// Leaves the instances in the bound buffer, in the order of `turns`.
static void choose_solids(solid_painter *self, const solid_list *solids, const pass *wanted) {
    enum { NEAR_PLANE = 4 };
    frustum seen = frustum_of(&wanted->to_clip);
    if (wanted->endless)
        seen.planes[NEAR_PLANE] = (dio_vec4){0};
    self->turns.count = self->batch.count = 0;
    for (uint32_t i = 0; i < solids->all.count; i++) {
        const solid *at = &solids->all.items[i];
        if (takes_part(wanted->kind, at, &solids->looks.items[at->look]) && may_be_in_frustum(&seen, &at->bounds))
            DIO_PUSH(&self->turns, (turn){at});
    }
    if (!self->turns.count)
        return;
    if (wanted->kind == BLENDED_PASS)
        qsort(self->turns.items, self->turns.count, sizeof(turn), compare_turns);
    else
        group_by_look(self, solids->looks.count);
    for (uint32_t i = 0; i < self->turns.count; i++)
        DIO_PUSH(&self->batch, self->turns.items[i].drawn->drawn);
    glBindBuffer(GL_ARRAY_BUFFER, self->instances);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(self->batch.count * sizeof(instance)), self->batch.items,
                 GL_STREAM_DRAW);
}

static GLuint sampler_for(solid_painter *self, const dio_texture *texture) {
    static const GLint wraps[] = {
        [DIO_WRAP_REPEAT] = GL_REPEAT, [DIO_WRAP_CLAMP] = GL_CLAMP_TO_EDGE, [DIO_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint *sampler = &self->samplers[texture->nearest][texture->wrap_u][texture->wrap_v];
    if (!*sampler) {
        *sampler = make_sampler(texture->nearest ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER,
                            texture->nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[texture->wrap_u]);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[texture->wrap_v]);
    }
    return *sampler;
}

// Not every picture has mipmaps, so a quad's is read by its own settings or without any.
static void bind_images(solid_painter *self, const look *shared) {
    for (GLuint role = 0; role < DIO_TEXTURE_ROLES; role++)
        if (shared->images[role])
            bind_texture(role, shared->images[role]->texture,
                         shared->material        ? sampler_for(self, &shared->material->textures[role])
                         : shared->style.nearest ? self->quads->nearest
                                                 : 0);
}

static uint32_t features_for(const look *shared, const pass *wanted) {
    uint32_t features = shared->features;
    if (wanted->kind == OPAQUE_PASS || wanted->kind == BLENDED_PASS)
        return features & WITH_LIGHT ? features | wanted->features
                                     : features & ~(uint32_t)(WITH_NORMAL_MAP | WITH_METAL_MAP | WITH_OCCLUSION_MAP);
    if (shared->blended || features & WITH_MASK)
        return (features & (WITH_SKIN | WITH_SPRITE | WITH_COLOR_MAP)) | WITH_MASK | WITH_DEPTH_ONLY;
    return (features & WITH_SKIN) | WITH_DEPTH_ONLY;
}

static float least_alpha(const look *shared, pass_kind kind) {
    if (kind == CORE_PASS)
        return CORE_ALPHA;
    if (shared->material && shared->material->alpha == DIO_ALPHA_MASK)
        return shared->material->alpha_cutoff;
    return kind == BLENDED_PASS ? 0 : SHADOW_ALPHA;
}

// Returns false if there is no program to draw with.
static bool use_look(solid_painter *self, const solid_list *solids, const look *shared, const pass *wanted) {
    static const dio_material of_quads = {.roughness = 1, .double_sided = true};
    const dio_material *material = shared->material ? shared->material : &of_quads;
    const quad_effect *effect = shared->style.effect ? &solids->standing.effects.items[shared->style.effect - 1] : NULL;
    const program *used = use_variant(&self->programs, self->game, SOLID_PROGRAM, features_for(shared, wanted),
                                      effect ? effect->own : NULL);
    if (!used->id)
        return false;
    glUniformMatrix4fv(used->to_clip, 1, false, wanted->to_clip.columns[0]);
    glUniform1f(used->point_size, wanted->point_size);
    glUniform4f(used->finish, material->metallic, material->roughness, least_alpha(shared, wanted->kind),
                shared->blended ? 0 : 1);
    glUniform4f(used->glow, material->emissive.x, material->emissive.y, material->emissive.z,
                shared->style.blend == DIO_BLEND_ADD ? 0 : 1);
    bind_images(self, shared);
    if (effect)
        set_uniforms(&solids->standing, effect, used->id, FIRST_FREE_UNIT,
                     shared->style.nearest ? self->quads->nearest : self->quads->linear);
    // A thin wall throws a shadow whichever way it faces.
    if (material->double_sided || wanted->kind == SHADOW_PASS)
        glDisable(GL_CULL_FACE);
    else
        glEnable(GL_CULL_FACE);
    glFrontFace(shared->mirrored ? GL_CW : GL_CCW);
    set_blending(shared->style.blend);
    return true;
}

static void draw_instances(solid_painter *self, const dio_mesh *mesh, uint32_t first, uint32_t count) {
    const loaded_mesh *loaded = load_mesh(&self->meshes, mesh);
    glBindVertexArray(loaded->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->instances);
    for (GLuint i = 0; i < INSTANCE_INPUTS; i++)
        glVertexAttribPointer(FIRST_INSTANCE_INPUT + i, i + 1 < INSTANCE_INPUTS ? 4 : 1, GL_FLOAT, false,
                              sizeof(instance), as_offset(first * sizeof(instance) + i * sizeof(dio_vec4)));
    glVertexAttrib4f(VERTEX_COLOR_INPUT, 1, 1, 1, 1);
    glDrawElementsInstanced(loaded->mode, loaded->index_count, GL_UNSIGNED_INT, NULL, (GLsizei)count);
}

pass_report paint_pass(solid_painter *self, const solid_list *solids, const pass *wanted) {
    pass_report report = {0};
    choose_solids(self, solids, wanted);
    for (uint32_t first = 0, end = 0; first < self->turns.count; first = end) {
        uint32_t number = self->turns.items[first].drawn->look;
        const look *shared = &solids->looks.items[number];
        while (end < self->turns.count && self->turns.items[end].drawn->look == number)
            end++;
        if (!use_look(self, solids, shared, wanted))
            continue;
        draw_instances(self, shared->mesh, first, end - first);
        report.calls++;
        *(shared->material ? &report.meshes : &report.quads) += end - first;
    }
    glDisable(GL_CULL_FACE);
    return report;
}

void cover_viewport(solid_painter *self) {
    if (!self->no_vertices)
        glGenVertexArrays(1, &self->no_vertices);
    glBindVertexArray(self->no_vertices);
    glDisable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void close_solid_painter(solid_painter *self) {
    free_variants(&self->programs);
    free_meshes(&self->meshes);
    glDeleteBuffers(1, &self->instances);
    glDeleteBuffers(1, &self->joint_buffer);
    glDeleteTextures(1, &self->joint_texture);
    glDeleteVertexArrays(1, &self->no_vertices);
    glDeleteSamplers(2 * WRAPS * WRAPS, self->samplers[0][0]);
    free(self->turns.items);
    free(self->spare.items);
    free(self->starts.items);
    free(self->batch.items);
}
