// Faults in text, widgets and translations that their types do not catch.
#include "ui.h"

#include <diorama/input.h>
#include <diorama/properties.h>
#include <diorama/script.h>

#include <string.h>

// Where a fault is reported: at a property of a blueprint, or else at a place in a file.
typedef struct inspection {
    ui *self;
    const dio_subject *subject;
    const char *property;
    dio_place place;
    dio_arena *arena;
    dio_diagnostics *diagnostics;
} inspection;

static inspection at_property(inspection check, const char *property) {
    check.property = property;
    return check;
}

static dio_diagnostic *complain(inspection check, dio_code code, const char *message) {
    return check.subject ? dio_subject_report(check.subject, check.property, check.diagnostics, code, "%s", message)
                         : dio_report(check.diagnostics, code, check.place, "%s", message);
}

// Returns the property's type, or null.
static const dio_type *check_property(inspection check, const char *property, const char *usual_hint) {
    dio_diagnostics found = {0};
    dio_field field;
    bool good = dio_check_property(check.self->game, property, DIO_NOWHERE, &field, &found);
    for (uint32_t i = 0; i < found.list.count; i++) {
        const dio_diagnostic *fault = found.list.items[i];
        dio_diagnostic *placed = complain(check, fault->code, fault->remark.message);
        if (fault->hint || usual_hint)
            dio_hint(check.diagnostics, placed, "%s", fault->hint ? fault->hint : usual_hint);
    }
    dio_diagnostics_free(&found);
    return good ? field.type : NULL;
}

static bool is_pattern(const char *pattern) {
    const char *at = pattern + strspn(pattern, "0");
    if (at == pattern)
        return false;
    at += dio_starts_with(at, ":00") ? strlen(":00") : 0;
    at += dio_starts_with(at, ".0") ? 1 + strspn(at + 1, "0") : 0;
    return !at[*at == '%'];
}

static void check_wording(inspection check, const char *rest) {
    static const char hint[] = "braces hold a property, as in {health.hp}; write {{ for a brace itself";
    dio_text ignored = {0};
    text_slot slot;
    while ((rest = ui_next_slot(rest, &ignored, &slot, check.arena))) {
        if (!slot.property)
            dio_hint(check.diagnostics, complain(check, DIO_BAD_SYNTAX, "the text has a '{' that is never closed"),
                     hint);
        else if (check_property(check, slot.property, hint) && slot.pattern && !is_pattern(slot.pattern))
            complain(
                check, DIO_BAD_SYNTAX,
                dio_arena_format(check.arena, "'%s' is not a pattern such as 000, 0.0, 0%% or 0:00", slot.pattern));
    }
    dio_text_free(&ignored);
}

// That some languages lack a key which others have is reported at those others.
static void check_key(inspection check, const char *key) {
    const language_list *all = ui_languages(check.self, check.diagnostics);
    dio_suggestion suggestion = {.wanted = key};
    for (uint32_t i = 0; i < all->all.count; i++)
        if (languages_look_up(all, all->all.items[i].name, key))
            return;
    for (uint32_t i = 0; i < all->all.count; i++)
        for (uint32_t j = 0; j < all->all.items[i].entries.words.count; j++)
            dio_suggest(&suggestion, all->all.items[i].entries.words.items[j].text);
    const char *message = dio_arena_format(check.arena, "no file in languages/ has the key '%s'", key);
    dio_hint_suggestion(check.diagnostics, complain(check, DIO_MISSING_TRANSLATION, message), suggestion);
}

// Loading has warned of a file that is missing.
static void check_font(inspection check, dio_string path) {
    const char *name = dio_string_text(path);
    if (*name && !fonts_find(&check.self->fonts, path) && dio_find_asset(check.self->game, name, NULL))
        complain(
            check, DIO_MISSING_ASSET,
            dio_arena_format(check.arena, "'%s' is not a TrueType or OpenType font, so the default is used", name));
}

static void check_text(inspection check, const gui_text *text) {
    check_wording(at_property(check, "std.text.value"), dio_string_text(text->value));
    check_font(at_property(check, "std.text.font"), text->font);
    if (dio_string_length(text->key))
        check_key(at_property(check, "std.text.key"), dio_string_text(text->key));
}

static void check_binding(inspection check, dio_string property, bool is_flag) {
    const dio_type *type = dio_string_length(property) ? check_property(check, dio_string_text(property), NULL) : NULL;
    type = type && type->kind == DIO_OPTIONAL ? type->element : type;
    if (type && type->kind != DIO_ANY &&
        !(is_flag ? type->kind == DIO_BOOL : type->kind >= DIO_SIGNED && type->kind <= DIO_DURATION))
        complain(check, DIO_WRONG_TYPE,
                 dio_arena_format(check.arena, "'%s' has type %s, but %s is needed here", dio_string_text(property),
                                  type->declared.name, is_flag ? "a bool" : "a number"));
}

static void check_effect(inspection check, const gui_effect *effect) {
    const dio_logic_service *logic = dio_find_service(check.self->game, "logic");
    dio_node steps = ui_steps_of(effect, check.arena);
    if (logic)
        logic->check(logic->state, check.subject, &steps, check.diagnostics);
}

static void check_range(inspection check, double min, double max) {
    if (min >= max && !dio_subject_is_partial(check.subject))
        complain(check, DIO_OUT_OF_RANGE, "'max' must be greater than 'min'");
}

static void check_control(inspection check, const char *name) {
    dio_suggestion suggestion = {.wanted = name += *name == '+' || *name == '-'};
    for (uint32_t i = 0; dio_control_at(i); i++) {
        if (dio_same_key(name, dio_control_at(i)))
            return;
        dio_suggest(&suggestion, dio_control_at(i));
    }
    const char *message = dio_arena_format(check.arena, "there is no control '%s'", name);
    dio_hint_suggestion(check.diagnostics, complain(check, DIO_UNKNOWN_NAME, message), suggestion);
}

static void check_settings(inspection check, const gui_settings *settings) {
    check_font(at_property(check, "std.gui.font"), settings->font);
    check_font(at_property(check, "std.gui.bold-font"), settings->bold_font);
    for (uint32_t i = 0; i < dio_list_count(settings->fallback_fonts); i++)
        check_font(at_property(check, "std.gui.fallback-fonts"),
                   ((const dio_string *)dio_list_items(settings->fallback_fonts))[i]);
    for (int command = 0; command < COMMAND_COUNT; command++)
        for (uint32_t i = 0; i < dio_list_count(settings->controls[command]); i++)
            check_control(at_property(check, "std.gui.controls"),
                          dio_string_text(((const dio_string *)dio_list_items(settings->controls[command]))[i]));
    const language_list *all = ui_languages(check.self, check.diagnostics);
    const char *name = dio_string_text(settings->language);
    if (all->all.count && !languages_find(all, name) &&
        !languages_find(all, dio_arena_string(check.arena, name, strcspn(name, "-_"))))
        complain(at_property(check, "std.gui.language"), DIO_MISSING_TRANSLATION,
                 dio_arena_format(check.arena, "languages/ has no file for '%s'", name));
}

static void check_controls(inspection check) {
    const dio_component *const *parts = check.self->parts;
    const gui_button *button = dio_subject_value(check.subject, parts[PART_BUTTON]);
    const gui_toggle *toggle = dio_subject_value(check.subject, parts[PART_TOGGLE]);
    const gui_slider *slider = dio_subject_value(check.subject, parts[PART_SLIDER]);
    const gui_bar *bar = dio_subject_value(check.subject, parts[PART_BAR]);
    if (button)
        check_effect(check, &button->effect);
    if (toggle) {
        check_binding(at_property(check, "std.toggle.property"), toggle->bound.property, true);
        check_effect(check, &toggle->effect);
    }
    if (slider) {
        check_binding(at_property(check, "std.slider.property"), slider->bound.property, false);
        check_range(at_property(check, "std.slider"), slider->min, slider->max);
        check_effect(check, &slider->effect);
    }
    if (bar) {
        check_binding(at_property(check, "std.bar.property"), bar->bound.property, false);
        check_binding(at_property(check, "std.bar.max-property"), bar->max_property, false);
        check_range(at_property(check, "std.bar"), bar->min,
                    dio_string_length(bar->max_property) ? INFINITY : bar->max);
    }
    if (dio_subject_value(check.subject, parts[PART_ROW]) && dio_subject_value(check.subject, parts[PART_COLUMN]))
        complain(at_property(check, "std.column"), DIO_MISPLACED_KEY, "a widget is a row or a column, but not both");
}

void ui_validate(void *state, const dio_subject *subject, dio_diagnostics *diagnostics) {
    dio_arena arena = {0};
    inspection check = {.self = state, .subject = subject, .arena = &arena, .diagnostics = diagnostics};
    const gui_text *text = dio_subject_value(subject, check.self->parts[PART_TEXT]);
    const gui_settings *settings = dio_subject_value(subject, check.self->parts[PART_SETTINGS]);
    if (text)
        check_text(check, text);
    if (settings)
        check_settings(check, settings);
    check_controls(check);
    dio_arena_free(&arena);
}

// Each missing key is reported once, at the first language that has it.
static void check_others_have(inspection check, const language_list *all, const language *owner, const char *key) {
    for (const language *earlier = all->all.items; earlier < owner; earlier++)
        if (dio_dictionary_find(&earlier->entries, key, strlen(key)))
            return;
    for (uint32_t i = 0; i < all->all.count; i++)
        if (!languages_look_up(all, all->all.items[i].name, key))
            dio_report(check.diagnostics, DIO_MISSING_TRANSLATION, check.place, "the language '%s' lacks the key '%s'",
                       all->all.items[i].name, key);
}

void ui_check_languages(ui *self, bool thoroughly, dio_diagnostics *diagnostics) {
    const language_list *all = ui_languages(self, diagnostics);
    dio_arena arena = {0};
    for (uint32_t i = 0; i < all->all.count; i++)
        for (uint32_t j = 0; j < all->all.items[i].entries.words.count; j++) {
            const dio_word *entry = &all->all.items[i].entries.words.items[j];
            const dio_node *node = entry->value.constant;
            inspection check = {.self = self, .place = node->place, .arena = &arena, .diagnostics = diagnostics};
            check_wording(check, node->text);
            if (thoroughly)
                check_others_have(check, all, &all->all.items[i], entry->text);
        }
    dio_arena_free(&arena);
}
