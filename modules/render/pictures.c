#include "pictures.h"

#include <stdlib.h>

enum { LARGEST_SIDE = 8192 };

static own_picture *make_picture(dio_entity entity) {
    own_picture *made = dio_allocate(sizeof *made);
    made->entity = entity;
    glGenTextures(1, &made->image.texture);
    glGenFramebuffers(1, &made->framebuffer);
    return made;
}

static float allowed_side(int32_t side) {
    GLint largest = LARGEST_SIDE;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    largest = largest < LARGEST_SIDE ? largest : LARGEST_SIDE;
    return (float)(side < 1 ? 1 : side < largest ? side : largest);
}

static void resize(own_picture *picture, dio_vec2 size, GLint format) {
    picture->image.size = size;
    picture->figure_count = 0;
    picture->hash = 0;
    glBindTexture(GL_TEXTURE_2D, picture->image.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, (GLsizei)size.x, (GLsizei)size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, format == GL_RGBA8 ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, format == GL_RGBA8 ? GL_LINEAR : GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture->image.texture, 0);
    begin_picture(picture, true);
}

static own_picture *find_in_format(picture_cache *self, dio_entity entity, int32_t width, int32_t height,
                                   GLint format) {
    dio_slot *slot = dio_table_insert(&self->by_entity, entity);
    if (!slot->pointer) {
        slot->pointer = make_picture(entity);
        DIO_PUSH(&self->all, slot->pointer);
    }
    own_picture *found = slot->pointer;
    dio_vec2 size = {allowed_side(width), allowed_side(height)};
    if (size.x != found->image.size.x || size.y != found->image.size.y)
        resize(found, size, format);
    found->wanted = true;
    quads_clear(&found->quads);
    return found;
}

own_picture *find_picture(picture_cache *self, dio_entity entity, int32_t width, int32_t height) {
    return find_in_format(self, entity, width, height, GL_RGBA8);
}

own_picture *find_fine_picture(picture_cache *self, dio_entity entity, int32_t width, int32_t height) {
    return find_in_format(self, entity, width, height, GL_R32F);
}

void begin_picture(const own_picture *picture, bool clear) {
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    glViewport(0, 0, (GLsizei)picture->image.size.x, (GLsizei)picture->image.size.y);
    glClearColor(0, 0, 0, 0);
    if (clear)
        glClear(GL_COLOR_BUFFER_BIT);
}

static void free_picture(own_picture *old) {
    glDeleteFramebuffers(1, &old->framebuffer);
    glDeleteTextures(1, &old->image.texture);
    quads_free(&old->quads);
    solids_free(&old->solids);
    target_close(&old->in_depth);
    free(old);
}

void sweep_pictures(picture_cache *self) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->all.count; i++) {
        own_picture *picture = self->all.items[i];
        if (picture->wanted) {
            picture->wanted = false;
            self->all.items[kept++] = picture;
        } else {
            dio_table_remove(&self->by_entity, picture->entity);
            free_picture(picture);
        }
    }
    self->all.count = kept;
}

void free_pictures(picture_cache *self) {
    for (uint32_t i = 0; i < self->all.count; i++)
        free_picture(self->all.items[i]);
    free(self->all.items);
    dio_table_free(&self->by_entity);
    *self = (picture_cache){0};
}
