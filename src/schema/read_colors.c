// Colours: Sophia's eight forms and #rrggbb[aa], on top of the forms that any struct has.
#include "reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef dio_color color_model(const float *channels);

static dio_color from_rgb(const float *channels) {
    return (dio_color){channels[0], channels[1], channels[2], 1};
}

static dio_color from_grey(const float *channels) {
    return (dio_color){channels[0], channels[0], channels[0], 1};
}

// The pure colour of a hue, stretched to lie between `lowest` and `lowest + chroma`.
static dio_color from_hue(float hue, float chroma, float lowest) {
    float sixths = hue * 6, pure[] = {fabsf(sixths - 3) - 1, 2 - fabsf(sixths - 2), 2 - fabsf(sixths - 4)};
    for (size_t i = 0; i < DIO_COUNT(pure); i++)
        pure[i] = fminf(fmaxf(lowest + chroma * fminf(fmaxf(pure[i], 0), 1), 0), 1);
    return from_rgb(pure);
}

static dio_color from_hsv(const float *channels) {
    float chroma = channels[1] * channels[2];
    return from_hue(channels[0], chroma, channels[2] - chroma);
}

static dio_color from_hsl(const float *channels) {
    float chroma = (1 - fabsf(2 * channels[2] - 1)) * channels[1];
    return from_hue(channels[0], chroma, channels[2] - chroma / 2);
}

static const struct color_form {
    const char *name;
    color_model *convert;
    uint32_t count;
    bool has_alpha;
} forms[] = {{"rgb", from_rgb, 3, false}, {"rgba", from_rgb, 4, true}, {"hsl", from_hsl, 3, false},
             {"hsla", from_hsl, 4, true}, {"hsv", from_hsv, 3, false}, {"hsva", from_hsv, 4, true},
             {"gs", from_grey, 1, false}, {"gsa", from_grey, 2, true}};

static void fill_form(reader *input, read_target target, const struct color_form *form, const dio_node *node) {
    const dio_node *items;
    if (node->kind == DIO_NODE_LIST && !input->unbounded)
        check_decimal_commas(input, node);
    if (dio_node_several(node, &items) != form->count) {
        if (node->kind != DIO_NODE_UNKNOWN)
            read_fault(input, DIO_WRONG_TYPE, node->place, "'%s' takes a list of %u from 0 to 1", form->name,
                       form->count);
        return;
    }
    float channels[4] = {0};
    const dio_field *channel = target.type->fields;
    for (uint32_t i = 0; i < form->count; i++)
        fill_value(input, (read_target){channel->type, &channels[i], channel->defaults, channel}, &items[i]);
    dio_color *color = target.value;
    *color = form->convert(channels);
    if (form->has_alpha)
        color->a = channels[form->count - 1];
}

static void fill_hexadecimal(reader *input, dio_color *color, const dio_node *node) {
    size_t digits = node->count - 1;
    if ((digits != 6 && digits != 8) || strspn(node->text + 1, "0123456789abcdefABCDEF") != digits) {
        read_mismatch(input, node, "a colour as #rrggbb or #rrggbbaa");
        return;
    }
    unsigned long bits = strtoul(node->text + 1, NULL, 16);
    if (digits == 6)
        bits = bits << 8 | 0xFF;
    *color = (dio_color){(float)(bits >> 24) / 255, (float)(bits >> 16 & 0xFF) / 255, (float)(bits >> 8 & 0xFF) / 255,
                         (float)(bits & 0xFF) / 255};
}

// The channels count as set too, for whoever asks where `color.r` came from.
static void trace_channels(reader *input, const dio_type *type, dio_place place) {
    for (uint32_t i = 0; input->hooks && input->hooks->trace && i < type->field_count; i++) {
        read_step step = {.outer = input->step, .name = type->fields[i].declared.name};
        input->hooks->trace(input->context, &step, type->element, EDIT_REPLACE, place);
    }
}

static void report_unknown_form(reader *input, const dio_node *key) {
    dio_suggestion suggestion = {.wanted = key->text};
    for (size_t i = 0; i < DIO_COUNT(forms); i++)
        dio_suggest(&suggestion, forms[i].name);
    dio_diagnostic *fault = read_fault(input, DIO_UNKNOWN_FIELD, key->place, "'%s' is no form of colour", key->text);
    dio_hint(input->diagnostics, fault, "the forms are rgb, rgba, hsl, hsla, hsv, hsva, gs and gsa");
    dio_hint_suggestion(input->diagnostics, fault, suggestion);
}

void fill_color(reader *input, read_target target, const dio_node *node) {
    const dio_entry *only = node->kind == DIO_NODE_MAP && node->count == 1 ? node->entries : NULL;
    for (size_t i = 0; only && i < DIO_COUNT(forms); i++)
        if (dio_same_key(only->key.text, forms[i].name)) {
            trace_channels(input, target.type, node->place);
            fill_form(input, target, &forms[i], &only->value);
            return;
        }
    if (only && only->value.kind == DIO_NODE_LIST && !dio_type_field(target.type, only->key.text)) {
        report_unknown_form(input, &only->key);
    } else if (node->kind == DIO_NODE_SCALAR && node->text[0] == '#') {
        trace_channels(input, target.type, node->place);
        fill_hexadecimal(input, target.value, node);
    } else if (node->kind == DIO_NODE_NULL || (node->kind == DIO_NODE_SCALAR && !strchr(node->text, '='))) {
        // A lone number is refused too: `000000` is meant as black, not as a red channel of zero.
        read_mismatch(input, node, "a colour, such as \"#ff8000\", [1, 0.5, 0] or {hsl: [0.1, 1, 0.5]}");
    } else {
        fill_struct(input, target, node);
    }
}
