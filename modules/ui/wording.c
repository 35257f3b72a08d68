// What a text says: its translation, with properties in place of the braces.
#include "ui.h"

#include <diorama/properties.h>
#include <diorama/scratch.h>

#include <string.h>

const char *ui_next_slot(const char *text, dio_text *out, text_slot *slot, dio_arena *arena) {
    for (; *text && (*text != '{' || text[1] == '{'); text++) {
        dio_text_put(out, *text);
        text += (*text == '{' || *text == '}') && text[1] == *text;
    }
    if (!*text)
        return NULL;
    const char *end = strchr(text, '}');
    *slot = (text_slot){0};
    if (!end) {
        dio_text_put(out, '{');
        return text + 1;
    }
    char *inside = dio_arena_string(arena, text + 1, (size_t)(end - text - 1)), *bar = strrchr(inside, '|');
    if (bar)
        *bar = '\0';
    *slot = (text_slot){inside, bar ? bar + 1 : NULL};
    return end + 1;
}

static bool try_property(ui *self, dio_entity entity, const char *property, dio_arena *arena, dio_node *value) {
    dio_diagnostics ignored = {0};
    bool found =
        dio_alive(self->world, entity) && dio_get_property(self->game, entity, property, arena, value, &ignored);
    dio_diagnostics_free(&ignored);
    return found;
}

dio_entity ui_read_bound(ui *self, dio_entity entity, optional_entity of, const char *property, dio_arena *arena,
                         dio_node *value) {
    const dio_component *component =
        dio_schema_component(dio_game_schema(self->game), dio_arena_string(arena, property, strcspn(property, ".[")));
    for (dio_entity at = entity; at && component && !of.given; at = dio_parent(self->world, at))
        if (dio_get(self->world, at, component) && try_property(self, at, property, arena, value))
            return at;
    // What no entity has may still read as its default, and then it is the game's.
    entity = of.given ? of.value : component && component->implicit ? dio_game_root(self->game) : entity;
    return try_property(self, entity, property, arena, value) ? entity : 0;
}

double ui_bound_number(ui *self, dio_entity entity, gui_binding bound, double otherwise) {
    dio_scratch space;
    dio_arena arena = dio_scratch_arena(&space);
    dio_node value;
    double number = otherwise;
    bool flag;
    if (dio_string_length(bound.property) &&
        ui_read_bound(self, entity, bound.of, dio_string_text(bound.property), &arena, &value) &&
        !dio_node_number(&value, &number))
        number = dio_node_bool(&value, &flag) ? flag : otherwise;
    dio_arena_free(&arena);
    return number;
}

// As many digits before the point as the pattern has, at least, and as many after it. A `%` shows hundredths, and
// `0:00` minutes and seconds.
static void add_number(dio_text *out, double number, const char *pattern) {
    const char *point = strchr(pattern, '.'), *colon = strchr(pattern, ':');
    bool percent = strchr(pattern, '%');
    int decimals = point ? (int)fmin((double)strspn(point + 1, "0"), 9) : 0;
    int digits = (int)fmin((double)strspn(pattern, "0"), 20);
    double scale = pow(10, decimals), parts = fabs(number) * (percent ? 100 : 1) * scale;
    parts = colon ? floor(parts + 1e-6) : round(parts);
    double whole = floor(parts / scale);
    dio_text_add(out, number < 0 && parts > 0 ? "-" : "");
    if (colon)
        dio_text_format(out, "%0*.0f:%02.0f", digits, floor(whole / 60), fmod(whole, 60));
    else
        dio_text_format(out, "%0*.0f", digits, whole);
    if (decimals)
        dio_text_format(out, ".%0*.0f", decimals, fmod(parts, scale));
    dio_text_add(out, percent ? "%" : "");
}

static void add_value(dio_text *out, const dio_node *value, const char *pattern) {
    double number;
    if (value->kind == DIO_NODE_LIST) {
        for (uint32_t i = 0; i < value->count; i++) {
            dio_text_add(out, i ? ", " : "");
            add_value(out, &value->items[i], pattern);
        }
    } else if (value->kind == DIO_NODE_MAP) {
        dio_write_json(value, false, out);
    } else if (value->kind == DIO_NODE_SCALAR && value->style == DIO_PLAIN && dio_node_number(value, &number) &&
               (pattern || strpbrk(value->text, ".e"))) {
        double hundredths = round(number * 100);
        add_number(out, number,
                   pattern                      ? pattern
                   : fmod(hundredths, 10) != 0  ? "0.00"
                   : fmod(hundredths, 100) != 0 ? "0.0"
                                                : "0");
    } else if (value->kind == DIO_NODE_SCALAR) {
        dio_text_add(out, value->text);
    }
}

const char *ui_translate(void *state, const char *key) {
    ui *self = state;
    const language_list *all = ui_languages(self, NULL);
    const dio_node *found = languages_look_up(all, dio_string_text(settings_of(self)->language), key);
    found = found ? found : languages_look_up(all, dio_string_text(settings_of(self)->fallback_language), key);
    return found ? found->text : NULL;
}

const char *ui_wording(ui *self, dio_entity entity, const gui_text *text, dio_arena *arena) {
    const char *key = dio_string_text(text->key), *rest = *key ? ui_translate(self, key) : NULL;
    rest = rest ? rest : dio_string_length(text->value) ? dio_string_text(text->value) : key;
    dio_text *out = &self->wording;
    dio_text_truncate(out, 0);
    text_slot slot;
    dio_node value;
    while ((rest = ui_next_slot(rest, out, &slot, arena)))
        if (slot.property && ui_read_bound(self, entity, text->of, slot.property, arena, &value))
            add_value(out, &value, slot.pattern);
    return dio_arena_string(arena, dio_text_string(out), out->length);
}

const shaped_text *ui_shape(ui *self, dio_entity entity, const gui_text *text, float size, float width) {
    const gui_settings *settings = settings_of(self);
    dio_string usual = text->bold && dio_string_length(settings->bold_font) ? settings->bold_font : settings->font;
    dio_scratch space;
    dio_arena arena = dio_scratch_arena(&space);
    shaping_request request = {
        .text = ui_wording(self, entity, text, &arena),
        .language = dio_string_text(settings->language),
        .fonts = {dio_string_length(text->font) ? text->font : usual, settings->fallback_fonts, text->bold},
        .width = (text->width > 0 ? fminf(text->width, width) : width) / size};
    const shaped_text *shaped = shape_text(&self->shapes, &self->fonts, &request);
    dio_arena_free(&arena);
    return shaped;
}
