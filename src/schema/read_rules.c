// What some built-in values must satisfy beyond what their declarations can say: a shape has an area, a mesh's indices
// lead to vertices, and `persisted` names components.
#include "../base/look_alikes.h"
#include "reader.h"
#include "registry.h"

#include <math.h>
#include <string.h>

static const void *member(const dio_type *type, const void *value, const char *name) {
    return (const char *)value + dio_type_field(type, name)->offset;
}

// Whether a parameter with no value stands in it, so that the value is not all there.
static bool is_partial(const dio_node *node) {
    bool partial = node->kind == DIO_NODE_UNKNOWN;
    for (uint32_t i = 0; !partial && node->kind == DIO_NODE_LIST && i < node->count; i++)
        partial = is_partial(&node->items[i]);
    for (uint32_t i = 0; !partial && node->kind == DIO_NODE_MAP && i < node->count; i++)
        partial = is_partial(&node->entries[i].value);
    return partial;
}

// Measured against the size of the outline, since points on a line are seldom exactly so once they are floats.
static bool encloses_area(dio_list outline) {
    const dio_vec2 *points = dio_list_items(outline);
    double twice_area = 0, scale = 0;
    for (uint32_t i = 2; i < dio_list_count(outline); i++) {
        double one = ((double)points[i - 1].x - points[0].x) * ((double)points[i].y - points[0].y);
        double other = ((double)points[i - 1].y - points[0].y) * ((double)points[i].x - points[0].x);
        twice_area += one - other;
        scale += fabs(one) + fabs(other);
    }
    return fabs(twice_area) > scale * 1e-6;
}

// What is wrong with the chosen alternative of a shape, or null.
static const char *shape_fault(const dio_field *form, const void *value) {
    const char *name = form->declared.name;
    bool capsule = strcmp(name, "capsule") == 0, triangle = strcmp(name, "triangle") == 0;
    if (strcmp(name, "mesh") == 0)
        return NULL;
    if (!triangle && strcmp(name, "polygon") != 0) {
        for (uint32_t i = 0; i < form->type->field_count; i++)
            if (form->type->fields[i].type->kind == DIO_REAL && ((const float *)value)[i] <= 0)
                return "has zero area";
        const float *sizes = value;
        return capsule && sizes[1] < 2 * sizes[0] ? "must be at least twice as high as its radius" : NULL;
    }
    dio_list outline = *(const dio_list *)(triangle ? value : member(form->type, value, "vertices"));
    uint32_t count = dio_list_count(outline);
    // Its resources are missing, which has had its warning.
    if (!triangle && !count && dio_string_length(*(const dio_string *)member(form->type, value, "ref")))
        return NULL;
    if (triangle ? count != 3 : count < 3)
        return triangle ? "takes three points" : "takes at least three points";
    return encloses_area(outline) ? NULL : "has zero area";
}

// Whether the node only changes a shape that is not known yet, as a parameter's or a fragment's user's is not.
static bool patches_unknown(const reader *input, const dio_node *node) {
    edit_kind kind = EDIT_REPLACE;
    if (input->forgiving && node->kind == DIO_NODE_MAP && node->count == 1)
        split_operator(node->entries->key.text, &kind);
    return kind != EDIT_REPLACE;
}

static void check_shape(reader *input, read_target shape, const dio_node *node) {
    int32_t chosen = *(const int32_t *)shape.value;
    const dio_field *form = chosen ? &shape.type->fields[chosen - 1] : NULL;
    const char *fault = form ? shape_fault(form, (const char *)shape.value + form->offset) : NULL;
    if (fault && !is_partial(node) && !patches_unknown(input, node))
        read_fault(input, DIO_OUT_OF_RANGE, node->place, "the %s %s", form->declared.name, fault);
}

static void check_mesh(reader *input, read_target mesh, const dio_node *node) {
    dio_list indices = *(const dio_list *)member(mesh.type, mesh.value, "indices");
    uint32_t vertex_count = dio_list_count(*(const dio_list *)member(mesh.type, mesh.value, "vertices"));
    const uint32_t *index = dio_list_items(indices);
    uint32_t good = 0;
    while (good < dio_list_count(indices) && index[good] < vertex_count)
        good++;
    if (good < dio_list_count(indices) && !is_partial(node))
        read_fault(input, DIO_OUT_OF_RANGE, node->place, "there is no vertex %u: the mesh has %u, counted from 0",
                   index[good], vertex_count);
}

void check_built_in_value(reader *input, read_target target, const dio_node *node) {
    if (target.type == input->schema->shape)
        check_shape(input, target, node);
    else if (target.type == input->schema->mesh)
        check_mesh(input, target, node);
}

void check_persisted(reader *input, const dio_node *names) {
    for (uint32_t i = 0; names->kind == DIO_NODE_LIST && i < names->count; i++) {
        const char *name = dio_node_text(&names->items[i]);
        if (name && !dio_schema_component(input->schema, name) && !dio_schema_shorthand(input->schema, name))
            dio_report_unknown_component(input->diagnostics, input->schema, name, names->items[i].place);
    }
}

static bool is_bare_digits(const dio_node *node) {
    const char *digits =
        node->kind == DIO_NODE_SCALAR && node->style == DIO_PLAIN ? node->text + (*node->text == '-') : "";
    return *digits && !digits[strspn(digits, "0123456789")];
}

// `[1,5, 2]` gives itself away by its spaces. With none, as in `[1,5]`, it is taken as written.
void check_decimal_commas(reader *input, const dio_node *list) {
    const dio_node *joined = find_lone_tight_comma(list);
    for (const dio_node *item = list->items; joined && item <= joined; item++)
        if (item->place.file && item->place.end + 1 == item[1].place.start &&
            !(is_bare_digits(item) && is_bare_digits(item + 1) &&
              is_decimal_comma(item->place.file->text + item->place.end)))
            return;
    if (joined)
        dio_hint(input->diagnostics,
                 dio_report(input->diagnostics, DIO_LIKELY_SLIP,
                            (dio_place){joined->place.file, joined->place.start, joined[1].place.end},
                            "%s,%s is two numbers", joined->text, joined[1].text),
                 "write a decimal point, or else a space after the comma");
}

void check_untyped_text(reader *input, const dio_node *node) {
    double number;
    const look_alike *minus = look_alike_at(node->text);
    bool has_minus = minus && minus->kind == LIKE_A_DASH;
    const char *end = dio_parse_number(node->text + (has_minus ? strlen(minus->text) : 0), &number);
    bool has_comma = end && is_decimal_comma(end);
    end = has_comma ? dio_parse_number(end + 1, &number) : end;
    if (end && !*end && (has_minus || has_comma))
        dio_hint(input->diagnostics,
                 dio_report(input->diagnostics, DIO_LIKELY_SLIP, node->place,
                            "%s is text, not a number, since it has %s", node->text,
                            has_minus ? minus->name : "a comma"),
                 "write %s, or else put it in quotes", has_minus ? "'-'" : "a decimal point");
}
