// A paragraph is cut into runs of one direction, script and font. It is shaped once to find where its lines break, and
// then line by line, since letters join and kern differently at the end of one.
#include "shaping.h"

#include <fribidi.h>
#include <linebreak.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct letter {
    font *from;
    hb_script_t script;
    float advance; // of the cluster that starts here
    bool starts_cluster;
} letter;

typedef struct run {
    uint32_t start, end;
} run;

typedef struct shaper {
    const shaping_request *request;
    font_cache *fonts;
    hb_buffer_t *buffer;
    DIO_ARRAY(placed_glyph) glyphs;
    DIO_ARRAY(text_line) lines;
    DIO_ARRAY(run) runs;
    dio_arena scratch;
    // Of the paragraph.
    const uint32_t *characters;
    uint32_t count;
    letter *letters;
    FriBidiLevel *levels;
    bool right_to_left;
} shaper;

static void find_levels(shaper *self) {
    FriBidiStrIndex count = (FriBidiStrIndex)self->count;
    FriBidiCharType *types = dio_arena_allocate(&self->scratch, self->count * sizeof *types);
    FriBidiBracketType *brackets = dio_arena_allocate(&self->scratch, self->count * sizeof *brackets);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    self->levels = dio_arena_allocate(&self->scratch, self->count);
    fribidi_get_bidi_types(self->characters, count, types);
    fribidi_get_bracket_types(self->characters, count, types, brackets);
    self->right_to_left = fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, self->levels) &&
                          FRIBIDI_IS_RTL(direction);
}

// Marks and joiners stay with the letter before them, since they are shaped with it.
static void choose_fonts(shaper *self) {
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    self->letters = dio_arena_allocate(&self->scratch, self->count * sizeof *self->letters);
    letter before = {.script = HB_SCRIPT_COMMON};
    for (uint32_t i = 0; i < self->count; i++) {
        uint32_t character = self->characters[i];
        hb_script_t script = hb_unicode_script(unicode, character);
        bool unseen = hb_unicode_general_category(unicode, character) == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
        if (!before.from || !(unseen || (script == HB_SCRIPT_INHERITED && font_has(before.from, character))))
            before.from = fonts_choose(self->fonts, &self->request->fonts, character);
        if (script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED)
            before.script = script;
        self->letters[i] = before;
    }
}

static void find_runs(shaper *self, run whole) {
    self->runs.count = 0;
    for (uint32_t i = whole.start; i < whole.end; i++) {
        const letter *at = &self->letters[i];
        if (i == whole.start || at->from != at[-1].from || at->script != at[-1].script ||
            self->levels[i] != self->levels[i - 1])
            DIO_PUSH(&self->runs, (run){i, i});
        self->runs.items[self->runs.count - 1].end++;
    }
}

// Leaves the glyphs in the buffer, and returns how many there are. `context` is what the run's letters may join to.
static uint32_t shape_run(shaper *self, run part, run context) {
    hb_buffer_clear_contents(self->buffer);
    hb_buffer_add_utf32(self->buffer, self->characters + context.start, (int)(context.end - context.start),
                        part.start - context.start, (int)(part.end - part.start));
    hb_buffer_set_direction(self->buffer, self->levels[part.start] & 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(self->buffer, self->letters[part.start].script);
    hb_buffer_set_language(self->buffer, hb_language_from_string(self->request->language, -1));
    if (!self->letters[part.start].from)
        return 0;
    hb_shape(self->letters[part.start].from->shaper, self->buffer, NULL, 0);
    return hb_buffer_get_length(self->buffer);
}

static void measure_letters(shaper *self) {
    run whole = {0, self->count};
    find_runs(self, whole);
    for (uint32_t i = 0; i < self->runs.count; i++) {
        uint32_t count = shape_run(self, self->runs.items[i], whole);
        const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(self->buffer, NULL);
        const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(self->buffer, NULL);
        for (uint32_t j = 0; j < count; j++) {
            self->letters[glyphs[j].cluster].advance += (float)positions[j].x_advance / FONT_UNITS;
            self->letters[glyphs[j].cluster].starts_cluster = true;
        }
    }
}

// Unicode's rule L2: from the highest level down, each stretch of runs at that level or above is turned round.
static void order_runs(shaper *self) {
    run *runs = self->runs.items;
    int highest = 0;
    for (uint32_t i = 0; i < self->runs.count; i++)
        highest = self->levels[runs[i].start] > highest ? self->levels[runs[i].start] : highest;
    for (int level = highest; level > 0; level--)
        for (uint32_t first = 0, end; first < self->runs.count; first = end + 1) {
            for (end = first; end < self->runs.count && self->levels[runs[end].start] >= level;)
                end++;
            for (uint32_t low = first, high = end; low + 1 < high; low++, high--) {
                run kept = runs[low];
                runs[low] = runs[high - 1];
                runs[high - 1] = kept;
            }
        }
}

static void add_line(shaper *self, run whole) {
    text_line line = {.first = self->glyphs.count, .right_to_left = self->right_to_left};
    while (whole.end > whole.start && whole.end < self->count && self->characters[whole.end - 1] == ' ')
        whole.end--;
    find_runs(self, whole);
    order_runs(self);
    for (uint32_t i = 0; i < self->runs.count; i++) {
        uint32_t count = shape_run(self, self->runs.items[i], whole);
        const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(self->buffer, NULL);
        const hb_glyph_position_t *at = hb_buffer_get_glyph_positions(self->buffer, NULL);
        for (uint32_t j = 0; j < count; j++) {
            DIO_PUSH(&self->glyphs, (placed_glyph){self->letters[self->runs.items[i].start].from, glyphs[j].codepoint,
                                                   line.width + (float)at[j].x_offset / FONT_UNITS,
                                                   (float)-at[j].y_offset / FONT_UNITS});
            line.width += (float)at[j].x_advance / FONT_UNITS;
        }
    }
    line.count = self->glyphs.count - line.first;
    DIO_PUSH(&self->lines, line);
}

// A word that is too long for a line of its own is cut between two clusters.
static uint32_t find_line_end(const shaper *self, const char *breaks, uint32_t start) {
    float width = 0;
    uint32_t last_break = 0;
    for (uint32_t i = start; i < self->count; i++) {
        width += self->letters[i].advance;
        if (width > self->request->width && i > start && self->letters[i].starts_cluster && self->characters[i] != ' ')
            return last_break ? last_break : i;
        if (breaks[i] == LINEBREAK_MUSTBREAK)
            return i + 1;
        last_break = breaks[i] == LINEBREAK_ALLOWBREAK ? i + 1 : last_break;
    }
    return self->count;
}

static void add_paragraph(shaper *self) {
    if (!self->count) {
        DIO_PUSH(&self->lines, (text_line){0});
        return;
    }
    find_levels(self);
    choose_fonts(self);
    measure_letters(self);
    char *breaks = dio_arena_allocate(&self->scratch, self->count);
    set_linebreaks_utf32(self->characters, self->count, self->request->language, breaks);
    for (run line = {0}; line.end < self->count; line.start = line.end) {
        line.end = find_line_end(self, breaks, line.start);
        add_line(self, line);
    }
}

// The line end that a YAML block leaves at the very end starts no new line.
static void add_paragraphs(shaper *self) {
    hb_buffer_add_utf8(self->buffer, self->request->text, -1, 0, -1);
    unsigned decoded_count;
    const hb_glyph_info_t *decoded = hb_buffer_get_glyph_infos(self->buffer, &decoded_count);
    uint32_t *all = dio_arena_allocate(&self->scratch, (decoded_count + 1) * sizeof *all), count = 0;
    for (uint32_t i = 0; i < decoded_count; i++)
        if (decoded[i].codepoint != '\r')
            all[count++] = decoded[i].codepoint == '\t' ? ' ' : decoded[i].codepoint;
    for (uint32_t start = 0; start < count || !start; start += self->count + 1) {
        self->characters = all + start;
        for (self->count = 0; start + self->count < count && self->characters[self->count] != '\n';)
            self->count++;
        add_paragraph(self);
    }
}

static shaped_text *shape_afresh(shape_cache *cache, font_cache *fonts, const shaping_request *request) {
    shaper self = {.request = request, .fonts = fonts, .buffer = hb_buffer_create()};
    DIO_RESERVE(&self.glyphs, 1);
    add_paragraphs(&self);
    size_t glyphs_size = self.glyphs.count * sizeof(placed_glyph), lines_size = self.lines.count * sizeof(text_line);
    shaped_text *made = dio_arena_allocate(&cache->arena, sizeof *made);
    *made = (shaped_text){.glyphs = dio_arena_copy(&cache->arena, self.glyphs.items, glyphs_size),
                          .lines = dio_arena_copy(&cache->arena, self.lines.items, lines_size),
                          .line_count = self.lines.count};
    for (uint32_t i = 0; i < made->line_count; i++)
        made->width = fmaxf(made->width, made->lines[i].width);
    cache->size += glyphs_size + lines_size;
    hb_buffer_destroy(self.buffer);
    free(self.glyphs.items);
    free(self.lines.items);
    free(self.runs.items);
    dio_arena_free(&self.scratch);
    return made;
}

static void add_to_key(dio_text *key, const char *part) {
    dio_text_append(key, part, strlen(part) + 1);
}

const shaped_text *shape_text(shape_cache *cache, font_cache *fonts, const shaping_request *request) {
    dio_text *key = &cache->key;
    dio_text_truncate(key, 0);
    dio_text_append(key, &request->width, sizeof request->width);
    dio_text_put(key, (char)request->fonts.bold);
    add_to_key(key, request->text);
    add_to_key(key, request->language);
    add_to_key(key, dio_string_text(request->fonts.first));
    for (uint32_t i = 0; i < dio_list_count(request->fonts.fallbacks); i++)
        add_to_key(key, dio_string_text(((const dio_string *)dio_list_items(request->fonts.fallbacks))[i]));
    dio_slot *slot = &dio_dictionary_insert(&cache->known, key->bytes, key->length)->value;
    if (!slot->pointer) {
        slot->pointer = shape_afresh(cache, fonts, request);
        cache->size += key->length + sizeof(dio_word) + sizeof(shaped_text);
    }
    return slot->pointer;
}

void shapes_clear(shape_cache *cache) {
    dio_dictionary_free(&cache->known);
    dio_arena_free(&cache->arena);
    dio_text_free(&cache->key);
    *cache = (shape_cache){0};
}
