#include "target.h"

#include <diorama/memory.h>

static surface make_surface(void) {
    surface made;
    glGenFramebuffers(1, &made.framebuffer);
    glGenRenderbuffers(1, &made.colors);
    glGenRenderbuffers(1, &made.depths);
    return made;
}

static void free_surface(surface old) {
    glDeleteFramebuffers(1, &old.framebuffer);
    glDeleteRenderbuffers(1, &old.colors);
    glDeleteRenderbuffers(1, &old.depths);
}

// The window's has no alpha, since a compositor would show the desktop through anything less than opaque.
static bool size_surface(const render_target *self, surface sized, int32_t samples) {
    glBindFramebuffer(GL_FRAMEBUFFER, sized.framebuffer);
    if (self->in_depth && (samples || self->samples == 1)) {
        glBindRenderbuffer(GL_RENDERBUFFER, sized.depths);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_DEPTH_COMPONENT24, self->width, self->height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, sized.depths);
    }
    glBindRenderbuffer(GL_RENDERBUFFER, sized.colors);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, self->in_depth ? GL_SRGB8_ALPHA8 : GL_RGB8, self->width,
                                     self->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, sized.colors);
    GLint width = 0; // a size that is refused leaves the old one in place
    glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_WIDTH, &width);
    return width == self->width && glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static void copy_picture(const render_target *self, GLuint from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, self->width, self->height, 0, 0, self->width, self->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

void target_open(render_target *self, int32_t samples, bool in_depth) {
    GLint most = 1;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    samples = samples < most ? samples : most;
    *self = (render_target){.samples = samples > 1 ? samples : 1, .in_depth = in_depth, .finished = make_surface()};
    if (self->samples > 1)
        self->sampled = make_surface();
}

void target_close(render_target *self) {
    free_surface(self->finished);
    free_surface(self->sampled);
}

bool target_resize(render_target *self, int32_t width, int32_t height) {
    if (width != self->width || height != self->height) {
        self->width = width;
        self->height = height;
        self->complete = size_surface(self, self->finished, 0) &&
                         (self->samples == 1 || size_surface(self, self->sampled, self->samples));
    }
    return self->complete;
}

void target_begin(render_target *self, dio_viewport viewport, dio_color background, bool smooth) {
    self->smooth = smooth && self->samples > 1;
    glBindFramebuffer(GL_FRAMEBUFFER, (self->smooth ? self->sampled : self->finished).framebuffer);
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    if (viewport.width < self->width || viewport.height < self->height) {
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        glEnable(GL_SCISSOR_TEST);
        glScissor(viewport.x, viewport.y, viewport.width, viewport.height);
    }
    glClearColor(background.r, background.g, background.b, background.a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

void target_end(const render_target *self) {
    if (self->smooth)
        copy_picture(self, self->sampled.framebuffer, self->finished.framebuffer);
}

void target_copy(const render_target *self, GLuint framebuffer) {
    copy_picture(self, self->finished.framebuffer, framebuffer);
}

void target_show(const render_target *self) {
    target_copy(self, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

uint8_t *target_read(const render_target *self) {
    size_t pitch = (size_t)self->width * 3;
    uint8_t *pixels = dio_allocate(pitch * (size_t)self->height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->finished.framebuffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, self->width, self->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    for (uint8_t *top = pixels, *bottom = pixels + pitch * (size_t)(self->height - 1); top < bottom; bottom -= pitch)
        for (size_t i = 0; i < pitch; i++, top++) {
            uint8_t upper = *top;
            *top = bottom[i];
            bottom[i] = upper;
        }
    return pixels;
}
