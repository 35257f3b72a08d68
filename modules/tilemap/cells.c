// A tile layer's cells, in each of Tiled's encodings.
#include "reading.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum { MOST_CELLS = 16000000 };
enum compression { UNCOMPRESSED, ZLIB, GZIP, ZSTD };

// A layer of a finite map, or one chunk of an infinite one.
typedef struct block {
    reading *work;
    filled_cells *cells;
    dio_cell corner;
    uint32_t width, size, count;
    uint32_t last_checked;
    bool failed;
} block;

static void add_cell(block *self, uint32_t number, dio_place place) {
    uint32_t index = self->count++;
    if (!(number & TILE_NUMBER) || index >= self->size)
        return;
    self->failed |= number != self->last_checked && !check_tile(self->work, number, place);
    self->last_checked = number;
    dio_cell at = {self->corner.x + (int32_t)(index % self->width), self->corner.y + (int32_t)(index / self->width)};
    DIO_PUSH(self->cells, (filled_cell){at, number});
}

static void fail(block *self, dio_place place, const char *message) {
    dio_report(self->work->diagnostics, DIO_BAD_SYNTAX, place, "%s", message);
    self->failed = true;
}

static void read_numbers(block *self, const dio_node *list) {
    for (const dio_node *item = list->items; !self->failed && self->count < list->count; item++) {
        double number;
        if (item->kind == DIO_NODE_MAP)
            add_cell(self, (uint32_t)whole_in(self->work, item, "gid", 0, UINT32_MAX, 0), item->place);
        else if (dio_node_number(item, &number) && number >= 0 && number <= UINT32_MAX && number == floor(number))
            add_cell(self, (uint32_t)number, item->place);
        else
            fail(self, item->place, "this is not the number of a tile");
    }
}

// XML has all its line ends as one byte by now, so a fault is blamed on the row that is as many lines down.
static dio_place line_below(const dio_node *data, uint32_t lines) {
    const dio_file *file = data->place.file;
    uint32_t line = dio_place_line(data->place) - 1 + lines;
    return lines && line < file->line_count ? (dio_place){file, file->line_starts[line], file->line_starts[line]}
                                            : data->place;
}

static void read_csv(block *self, const dio_node *data) {
    uint32_t lines = 0;
    dio_place place = data->place;
    bool separated = true;
    for (const char *at = data->text; *at && !self->failed;) {
        size_t digits = strspn(at, "0123456789");
        unsigned long long number = digits ? strtoull(at, NULL, 10) : 0;
        if (*at == '\n')
            place = line_below(data, ++lines);
        else if (digits && separated && number <= UINT32_MAX)
            add_cell(self, (uint32_t)number, place);
        else if (!strchr(" \t\r", *at) && (*at != ',' || separated))
            fail(self, place, "the layer's cells must be the numbers of tiles, with a comma between each two");
        separated = !digits && (separated || *at == ',');
        at += digits ? digits : 1;
    }
}

static bool decode_base64(const char *text, dio_text *out) {
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0, count = 0;
    for (; *text; text++) {
        const char *digit = strchr(alphabet, *text);
        if (!digit && !strchr(" \t\r\n=", *text))
            return false;
        bits = digit ? bits << 6 | (uint32_t)(digit - alphabet) : bits;
        count += digit ? 6 : 0;
        if (count >= 8)
            dio_text_put(out, (char)(bits >> (count -= 8)));
    }
    return true;
}

// Returns whether it came to just that size.
static bool unpack(enum compression compression, const dio_text *packed, uint8_t *bytes, size_t size) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    const char *input = dio_text_string(packed);
    if (compression == ZSTD)
        return ZSTD_decompress(bytes, size, input, packed->length) == size;
    if (compression == UNCOMPRESSED) {
        memcpy(bytes, input, packed->length < size ? packed->length : size);
        return packed->length == size;
    }
    z_stream stream = {
        .next_in = (Bytef *)input, .avail_in = (uInt)packed->length, .next_out = bytes, .avail_out = (uInt)size};
    bool good =
        inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END && !stream.avail_out;
    inflateEnd(&stream);
    return good;
}

static void read_base64(block *self, const dio_node *data, enum compression compression) {
    dio_text packed = {0};
    uint8_t *bytes = dio_allocate((size_t)self->size * 4 + 1);
    if (!decode_base64(data->text, &packed))
        fail(self, data->place, "the layer's cells are not valid base64");
    else if (!unpack(compression, &packed, bytes, (size_t)self->size * 4))
        fail(self, data->place, "the layer's cells are damaged, or are not as many as its size says");
    for (const uint8_t *at = bytes; !self->failed && self->count < self->size; at += 4)
        add_cell(self, (uint32_t)at[3] << 24 | (uint32_t)at[2] << 16 | (uint32_t)at[1] << 8 | at[0], data->place);
    free(bytes);
    dio_text_free(&packed);
}

static void read_block(reading *self, const dio_node *whole, const dio_node *from, filled_cells *cells) {
    uint64_t failures = self->diagnostics->failures;
    int64_t width = whole_in(self, from, "width", 0, FURTHEST_CELL, self->map->grid.columns);
    int64_t size = width * whole_in(self, from, "height", 0, FURTHEST_CELL, self->map->grid.rows);
    if ((self->cells += (uint64_t)size) > MOST_CELLS)
        dio_report(self->diagnostics, DIO_OVER_LIMIT, from->place,
                   "the map has more cells than the limit of 16 million");
    block part = {.work = self, .cells = cells, .width = (uint32_t)width, .size = (uint32_t)size};
    part.corner = (dio_cell){(int32_t)whole_in(self, from, "x", -FURTHEST_CELL, FURTHEST_CELL, 0),
                             (int32_t)whole_in(self, from, "y", -FURTHEST_CELL, FURTHEST_CELL, 0)};
    bool is_base64 = choice_in(self, whole, "encoding", (const char *const[]){"csv", "base64", NULL});
    int compression =
        choice_in(self, whole, "compression", (const char *const[]){"none", "zlib", "gzip", "zstd", NULL});
    const dio_node *data = dio_node_find(from, "tiles");
    data = data ? data : dio_node_find(from, "data");
    if (!require_field(self, from, "data", "a layer of tiles") || self->diagnostics->failures != failures)
        return;
    if (data->kind == DIO_NODE_LIST)
        read_numbers(&part, data);
    else if (data->kind != DIO_NODE_SCALAR)
        fail(&part, data->place, "the layer's cells must be a list or text");
    else if (is_base64)
        read_base64(&part, data, (enum compression)compression);
    else
        read_csv(&part, data);
    if (!part.failed && part.count != part.size)
        dio_report(self->diagnostics, DIO_OUT_OF_RANGE, data->place, "there are %u cells here, but the size says %u",
                   part.count, part.size);
}

void read_cells(reading *self, const dio_node *from, filled_cells *cells) {
    const dio_node *chunks, *data = dio_node_find(from, "data");
    uint32_t count = list_in(self, from, "chunks", &chunks);
    bool is_blank = !dio_node_find(from, "tiles") &&
                    (!data || (data->kind == DIO_NODE_SCALAR && !data->text[strspn(data->text, " \t\r\n")]));
    // A layer of an infinite map may have no chunks at all.
    if (!count && !(self->is_infinite && is_blank))
        read_block(self, from, from, cells);
    for (uint32_t i = 0; i < count && self->cells <= MOST_CELLS; i++)
        read_block(self, from, &chunks[i], cells);
    if (count > 1 && cells->count)
        qsort(cells->items, cells->count, sizeof *cells->items, compare_cells);
    for (uint32_t i = 1; count > 1 && i < cells->count; i++)
        if (compare_cells(&cells->items[i - 1], &cells->items[i]) == 0) {
            dio_report(self->diagnostics, DIO_DUPLICATE, from->place, "two chunks of this layer overlap");
            return;
        }
}
