// The comments of an entry that is written anew, in another format or into brackets, where they cannot keep their
// places. They go above it.
#include "draft.h"
#include "inner_nodes.h"

#include <string.h>

typedef struct rescue {
    pen with;
    const char *text; // of the file that the entry was read from
    bool is_json;
    uint32_t at;
    dio_text *out;
} rescue;

static void write_lines(const rescue *self, const char *from, const char *end) {
    while (from < end) {
        const char *stop = from + strcspn(from, "\r\n");
        stop = stop < end ? stop : end;
        dio_text_format(self->out, "%s%.*s", self->with.work->format == DIO_JSON ? "//" : "#", (int)(stop - from),
                        from);
        break_line(self->with, self->out);
        from = stop + strspn(stop, "\r\n");
    }
}

// No scalar lies before `end`, so each sign of a comment starts one.
static void rescue_until(rescue *self, uint32_t end) {
    while (self->at < end) {
        const char *here = self->text + self->at, *stop = here + 1;
        if (self->is_json && dio_starts_with(here, "/*") && strstr(here + 2, "*/")) {
            stop = strstr(here + 2, "*/") + 2;
            write_lines(self, here + 2, stop - 2);
        } else if (self->is_json ? dio_starts_with(here, "//") : *here == '#' && strchr(" \t\r\n", here[-1])) {
            stop = here + strcspn(here, "\r\n");
            write_lines(self, here + (self->is_json ? 2 : 1), stop);
        }
        self->at = (uint32_t)(stop - self->text);
    }
}

static void rescue_within(rescue *self, const dio_node *node) {
    for (uint32_t i = 0; i < inner_count(node); i++)
        rescue_within(self, &node->items[i]);
    if (node->kind != DIO_NODE_SCALAR)
        return;
    rescue_until(self, node->place.start);
    self->at = node->place.end > self->at ? node->place.end : self->at;
}

void rescue_comments(pen with, const dio_node *value, dio_place span, dio_text *out) {
    rescue work = {with, span.file->text, dio_format_of(span.file->name) == DIO_JSON, span.start, out};
    rescue_within(&work, value);
    rescue_until(&work, span.end);
}
