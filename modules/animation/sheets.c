// Aseprite's JSON, as an array or a hash of frames. Keys that say nothing about frames or tags are passed over.
#include "animator.h"

#include <math.h>
#include <string.h>

enum { LARGEST_NUMBER = 1 << 20 };

typedef struct reader {
    dio_arena *arena;
    dio_diagnostics *diagnostics;
} reader;

// Null, with an error, if it is absent. A null map has had its error.
static const dio_node *require(const reader *self, const dio_node *map, const char *key) {
    const dio_node *found = dio_node_find(map, key);
    if (map && !found)
        dio_report(self->diagnostics, DIO_MISSING_KEY, map->place, "a sprite sheet needs '%s' here", key);
    return found;
}

static float read_whole(const reader *self, const dio_node *node, int32_t least, int32_t most) {
    double number = 0;
    if (node && !(dio_node_number(node, &number) && number >= least && number <= most && number == floor(number))) {
        dio_report_expected(self->diagnostics, node,
                            dio_arena_format(self->arena, "a whole number from %d to %d", least, most));
        return (float)least;
    }
    return (float)number;
}

static dio_vec2 read_pair(const reader *self, const dio_node *map, const char *x, const char *y, int32_t least) {
    float first = read_whole(self, require(self, map, x), least, LARGEST_NUMBER);
    return (dio_vec2){first, read_whole(self, require(self, map, y), least, LARGEST_NUMBER)};
}

static const char *read_text(const reader *self, const dio_node *node) {
    const char *text = node ? dio_node_text(node) : "";
    if (!text)
        dio_report_expected(self->diagnostics, node, "text");
    return dio_arena_format(self->arena, "%s", text ? text : "");
}

static dio_sheet_frame read_frame(const reader *self, const dio_node *node) {
    const dio_node *region = require(self, node, "frame"), *trimmed = dio_node_find(node, "spriteSourceSize");
    const dio_node *whole = dio_node_find(node, "sourceSize"), *duration = dio_node_find(node, "duration");
    const dio_node *rotated = dio_node_find(node, "rotated");
    bool is_rotated = false;
    if (rotated && dio_node_bool(rotated, &is_rotated) && is_rotated)
        dio_report(self->diagnostics, DIO_REFUSED, rotated->place, "frames cannot be rotated; export without that");
    dio_vec2 corner = read_pair(self, region, "x", "y", 0), size = read_pair(self, region, "w", "h", 1);
    return (dio_sheet_frame){.region = {corner.x, corner.y, size.x, size.y},
                             .offset = read_pair(self, trimmed, "x", "y", -LARGEST_NUMBER),
                             .size = whole ? read_pair(self, whole, "w", "h", 1) : size,
                             .duration = (duration ? read_whole(self, duration, 1, LARGEST_NUMBER) : 100) / 1000};
}

static void read_frames(const reader *self, const dio_node *frames, dio_sheet *sheet) {
    if (!frames)
        return;
    if ((frames->kind != DIO_NODE_LIST && frames->kind != DIO_NODE_MAP) || !frames->count) {
        dio_report_expected(self->diagnostics, frames, "a list or a map of at least one frame");
        return;
    }
    dio_sheet_frame *read = dio_arena_allocate(self->arena, frames->count * sizeof *read);
    for (uint32_t i = 0; i < frames->count; i++)
        read[i] = read_frame(self, frames->kind == DIO_NODE_LIST ? &frames->items[i] : &frames->entries[i].value);
    sheet->frames = read;
    sheet->frame_count = frames->count;
}

static dio_sheet_tag read_tag(const reader *self, const dio_node *node, int32_t last_frame) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    dio_sheet_tag tag = {.name = read_text(self, require(self, node, "name"))};
    tag.from = (int32_t)read_whole(self, require(self, node, "from"), 0, last_frame);
    tag.to = (int32_t)read_whole(self, require(self, node, "to"), tag.from, last_frame);
    tag.repeat = (int32_t)read_whole(self, dio_node_find(node, "repeat"), 0, UINT16_MAX);
    const dio_node *direction = dio_node_find(node, "direction");
    const char *name = direction ? read_text(self, direction) : directions[0];
    size_t index = 0;
    while (index < DIO_COUNT(directions) && strcmp(name, directions[index]) != 0)
        index++;
    if (index == DIO_COUNT(directions))
        dio_report_expected(self->diagnostics, direction, "forward, reverse, pingpong or pingpong_reverse");
    tag.reverse = index & 1;
    tag.ping_pong = index & 2;
    return tag;
}

static void read_tags(const reader *self, const dio_node *tags, dio_sheet *sheet) {
    if (!tags || !sheet->frame_count)
        return;
    if (tags->kind != DIO_NODE_LIST) {
        dio_report_expected(self->diagnostics, tags, "a list of tags");
        return;
    }
    dio_sheet_tag *read = dio_arena_allocate(self->arena, tags->count * sizeof *read);
    for (uint32_t i = 0; i < tags->count; i++)
        read[i] = read_tag(self, &tags->items[i], (int32_t)sheet->frame_count - 1);
    sheet->tags = read;
    sheet->tag_count = tags->count;
}

// Aseprite names the image from the sheet's folder, or by where it was on the artist's machine.
static const char *find_image(animator *self, const reader *input, const dio_node *node, const char *sheet_path) {
    char *name = dio_arena_format(input->arena, "%s", read_text(input, node));
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    const char *folder = dio_path_folder(input->arena, sheet_path), *names[] = {name, dio_path_name(name)};
    for (size_t i = 0; node && i < DIO_COUNT(names); i++) {
        const char *path = dio_path_join(input->arena, folder, names[i]);
        if (path && dio_find_asset(self->game, dio_arena_format(input->arena, "/%s", path), NULL))
            return path;
    }
    if (node)
        dio_hint_asset(
            self->game, name, node->place.file,
            dio_report(input->diagnostics, DIO_MISSING_ASSET, node->place, "cannot find the sheet's image '%s'", name),
            input->diagnostics);
    return *name ? name : sheet_path;
}

static const dio_sheet *read_sheet(animator *self, const char *path, const dio_text *bytes, dio_diagnostics *faults) {
    reader input = {&self->sheet_memory, faults};
    uint64_t failures = faults->failures;
    dio_arena scratch = {0};
    const dio_file *file = dio_file_decode(&scratch, path, dio_text_string(bytes), bytes->length, false, faults);
    const dio_node *root = file ? dio_parse(&scratch, file, dio_format_of(path), faults) : NULL;
    dio_sheet *sheet = dio_arena_allocate(input.arena, sizeof *sheet);
    read_frames(&input, require(&input, root, "frames"), sheet);
    const dio_node *meta = require(&input, root, "meta");
    read_tags(&input, dio_node_find(meta, "frameTags"), sheet);
    sheet->image = find_image(self, &input, require(&input, meta, "image"), path);
    dio_arena_free(&scratch);
    return faults->failures == failures ? sheet : NULL;
}

const dio_sheet *find_sheet(animator *self, const char *path, dio_diagnostics *diagnostics) {
    if (!*path)
        return NULL;
    const dio_word *known = dio_dictionary_find(&self->sheets, path, strlen(path));
    if (known && (known->value.constant || !diagnostics))
        return known->value.constant;
    dio_diagnostics logged = {0}, *faults = diagnostics ? diagnostics : &logged;
    dio_text bytes = {0};
    bool found = dio_read_asset(self->game, path, &bytes, faults);
    const dio_sheet *sheet = found ? read_sheet(self, path, &bytes, faults) : NULL;
    if (!found && !diagnostics)
        dio_report(faults, DIO_MISSING_ASSET, DIO_NOWHERE, "cannot find the sprite sheet '%s'", path);
    dio_log_diagnostics(self->game, &logged);
    dio_text_free(&bytes);
    dio_dictionary_insert(&self->sheets, path, strlen(path))->value.constant = sheet;
    return sheet;
}

const dio_sheet *dio_find_sheet(dio_game *game, const char *path) {
    animator *self = dio_find_service(game, "animation");
    return self ? find_sheet(self, path, NULL) : NULL;
}
