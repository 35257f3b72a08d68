#include "fonts.h"

#include <diorama/platform.h>

#include <stdlib.h>
#include <string.h>

// The default fonts are part of the program, so that a game is laid out the same on every machine.
#define INCLUDE_FILE(symbol, path)                                                                                     \
    __asm__(".pushsection .rodata\n.balign 16\n" #symbol ":\n.incbin \"" path "\"\n" #symbol "_end:\n.popsection");    \
    extern const char symbol[] __attribute__((visibility("hidden"))), /* NOLINT(bugprone-macro-parentheses) */         \
        symbol##_end[] __attribute__((visibility("hidden")))

INCLUDE_FILE(regular_font_file, FONT);
INCLUDE_FILE(bold_font_file, BOLD_FONT);
INCLUDE_FILE(fallback_font_file, FALLBACK_FONT);

static void close_font(font *old) {
    if (!old)
        return;
    hb_font_destroy(old->shaper);
    if (old->face)
        FT_Done_Face(old->face);
    dio_text_free(&old->bytes);
    free(old);
}

static font *open_font(font_cache *self, const char *bytes, size_t size) {
    if (!size || (!self->library && FT_Init_FreeType(&self->library)))
        return NULL;
    font *made = dio_allocate(sizeof *made);
    hb_blob_t *blob = hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    made->number = ++self->count;
    made->shaper = hb_font_create(face);
    hb_font_set_scale(made->shaper, FONT_UNITS, FONT_UNITS);
    bool good = hb_face_get_glyph_count(face) &&
                !FT_New_Memory_Face(self->library, (const FT_Byte *)bytes, (FT_Long)size, 0, &made->face) &&
                FT_IS_SCALABLE(made->face);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    if (!good)
        close_font(made);
    return good ? made : NULL;
}

// Takes the bytes over.
static font *adopt_font(font_cache *self, dio_text bytes) {
    font *made = open_font(self, bytes.bytes, bytes.length);
    if (made)
        made->bytes = bytes;
    else
        dio_text_free(&bytes);
    return made;
}

font *fonts_find(font_cache *self, dio_string path) {
    if (!dio_string_length(path))
        return NULL;
    uint32_t known = self->by_path.words.count;
    dio_word *word = dio_dictionary_insert(&self->by_path, dio_string_text(path), dio_string_length(path));
    if (self->by_path.words.count > known) {
        dio_text bytes = {0};
        dio_diagnostics ignored = {0};
        dio_read_asset(self->game, word->text, &bytes, &ignored);
        dio_diagnostics_free(&ignored);
        word->value.pointer = adopt_font(self, bytes);
    }
    return word->value.pointer;
}

// It is too large to carry, so it is read from fonts/ beside the program, or else from where the build found it.
static font *open_east_asian(font_cache *self) {
    dio_text bytes = {0};
    dio_diagnostics ignored = {0};
    dio_arena scratch = {0};
    const char *program = dio_program_path(&scratch), *folder = program ? dio_path_folder(&scratch, program) : NULL;
    if (!folder ||
        !dio_read_file(dio_arena_format(&scratch, "%s/fonts/%s", folder, dio_path_name(CJK_FONT)), &bytes, &ignored))
        dio_read_file(CJK_FONT, &bytes, &ignored);
    dio_arena_free(&scratch);
    dio_diagnostics_free(&ignored);
    return adopt_font(self, bytes);
}

static font *own(font_cache *self, own_font which) {
    const char *const files[][2] = {{regular_font_file, regular_font_file_end},
                                    {bold_font_file, bold_font_file_end},
                                    {fallback_font_file, fallback_font_file_end}};
    if (!self->tried[which])
        self->own[which] =
            which == EAST_ASIAN_FONT
                ? open_east_asian(self)
                : open_font(self, files[which][0], (uintptr_t)files[which][1] - (uintptr_t)files[which][0]);
    self->tried[which] = true;
    return self->own[which];
}

bool font_has(const font *candidate, uint32_t character) {
    hb_codepoint_t glyph;
    return candidate && hb_font_get_nominal_glyph(candidate->shaper, character, &glyph);
}

font *fonts_choose(font_cache *self, const font_choice *choice, uint32_t character) {
    const own_font order[] = {choice->bold ? HEAVY_FONT : REGULAR_FONT, WIDE_COVERAGE_FONT, EAST_ASIAN_FONT};
    font *found = fonts_find(self, choice->first);
    if (!dio_string_length(choice->first))
        found = own(self, order[0]);
    const dio_string *fallbacks = dio_list_items(choice->fallbacks);
    for (uint32_t i = 0; i < dio_list_count(choice->fallbacks) && !font_has(found, character); i++)
        found = fonts_find(self, fallbacks[i]);
    for (size_t i = 0; i < DIO_COUNT(order) && !font_has(found, character); i++)
        found = own(self, order[i]);
    return font_has(found, character) ? found : own(self, WIDE_COVERAGE_FONT);
}

void fonts_clear(font_cache *self) {
    for (uint32_t i = 0; i < self->by_path.words.count; i++)
        close_font(self->by_path.words.items[i].value.pointer);
    for (int i = 0; i < OWN_FONT_COUNT; i++)
        close_font(self->own[i]);
    dio_dictionary_free(&self->by_path);
    if (self->library)
        FT_Done_FreeType(self->library);
    *self = (font_cache){.game = self->game};
}
