// Lines to and from another process.
#include "editor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 2000 };

void close_on_exec(int descriptor) {
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

static bool is_ready(const line_channel *self, short events, int milliseconds) {
    return poll(&(struct pollfd){self->descriptor, events, 0}, 1, milliseconds) > 0;
}

bool fill_channel(line_channel *self) {
    char bytes[1 << 16];
    if (!is_ready(self, POLLIN, 0))
        return true;
    ssize_t count = read(self->descriptor, bytes, sizeof bytes);
    if (count > 0)
        dio_text_append(&self->pending, bytes, (size_t)count);
    return (count > 0 && self->pending.length <= DIO_MAX_FILE_BYTES) ||
           (count < 0 && (errno == EINTR || errno == EAGAIN));
}

bool take_line(line_channel *self, dio_text *line) {
    const char *end = memchr(dio_text_string(&self->pending), '\n', self->pending.length);
    if (!end)
        return false;
    size_t length = (size_t)(end - self->pending.bytes), rest = self->pending.length - length - 1;
    dio_text_truncate(line, 0);
    dio_text_append(line, self->pending.bytes, length);
    memmove(self->pending.bytes, end + 1, rest);
    dio_text_truncate(&self->pending, rest);
    return true;
}

// A reader that has stopped must not stop the writer.
static bool send_bytes(const line_channel *self, const char *bytes, size_t size) {
    while (size && is_ready(self, POLLOUT, PATIENCE_MILLISECONDS)) {
        ssize_t count = write(self->descriptor, bytes, size);
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return false;
        bytes += count > 0 ? count : 0;
        size -= count > 0 ? (size_t)count : 0;
    }
    return !size;
}

bool send_line(line_channel *self, const dio_text *line) {
    return self->descriptor >= 0 && send_bytes(self, line->bytes, line->length) && send_bytes(self, "\n", 1);
}

void close_channel(line_channel *self) {
    if (self->descriptor >= 0)
        close(self->descriptor);
    self->descriptor = -1;
    dio_text_free(&self->pending);
}
