// Scalars, whose characters mean what the declared type says.
#include "block.h"
#include "reader.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

static bool check_range(reader *input, read_target target, const dio_node *node, double number) {
    const dio_field *range = target.range;
    if (!range || input->unbounded)
        return true;
    // A float is compared as it will be stored, so that what was read back can be written again.
    bool single = target.type->kind >= DIO_REAL && target.type->size == sizeof(float);
    if (single ? (float)number >= (float)range->minimum && (float)number <= (float)range->maximum
               : number >= range->minimum && number <= range->maximum)
        return true;
    char least[DIO_NUMBER_TEXT], most[DIO_NUMBER_TEXT];
    dio_print_double(range->minimum, least);
    dio_print_double(range->maximum, most);
    dio_diagnostic *fault;
    if (isinf(range->maximum))
        fault =
            read_fault(input, DIO_OUT_OF_RANGE, node->place, "%s is out of range: the least is %s", node->text, least);
    else if (isinf(range->minimum))
        fault =
            read_fault(input, DIO_OUT_OF_RANGE, node->place, "%s is out of range: the most is %s", node->text, most);
    else
        fault = read_fault(input, DIO_OUT_OF_RANGE, node->place, "%s is outside the range %s to %s", node->text, least,
                           most);
    if (target.type->kind == DIO_ANGLE && !strpbrk(node->text, "dr"))
        dio_hint(input->diagnostics, fault, "an angle is in turns; for degrees, write %sdeg", node->text);
    return false;
}

typedef struct whole_number {
    bool negative, overflows;
    uint64_t magnitude;
} whole_number;

// Decimal, even with a zero in front; hexadecimal after 0x; or any other number that has no fraction.
static bool parse_whole(const dio_node *node, whole_number *whole) {
    const char *digits = node->text + (*node->text == '-' || *node->text == '+');
    bool hexadecimal = digits[0] == '0' && (digits[1] | 0x20) == 'x';
    digits += hexadecimal ? 2 : 0;
    whole->negative = *node->text == '-';
    size_t length = strspn(digits, hexadecimal ? "0123456789abcdefABCDEF" : "0123456789");
    if (length && !digits[length]) {
        errno = 0;
        whole->magnitude = strtoull(digits, NULL, hexadecimal ? 16 : 10);
        whole->overflows = errno != 0;
        return true;
    }
    double number;
    if (!dio_node_number(node, &number) || number != floor(number))
        return false;
    whole->overflows = fabs(number) >= 0x1p64;
    whole->magnitude = whole->overflows ? 0 : (uint64_t)fabs(number);
    return true;
}

static void read_integer(reader *input, read_target target, const dio_node *node) {
    whole_number whole;
    if (node->kind != DIO_NODE_SCALAR || !parse_whole(node, &whole)) {
        read_mismatch(input, node, "a whole number");
        return;
    }
    bool is_signed = target.type->kind == DIO_SIGNED;
    uint64_t most = UINT64_MAX >> (64 - 8 * target.type->size + is_signed), least = is_signed ? most + 1 : 0;
    if (!check_range(input, target, node, whole.negative ? -(double)whole.magnitude : (double)whole.magnitude))
        return;
    if (whole.overflows || whole.magnitude > (whole.negative ? least : most))
        read_fault(input, DIO_OUT_OF_RANGE, node->place, "%s is outside the range of type %s, %s%llu to %llu",
                   node->text, target.type->declared.name, is_signed ? "-" : "", (unsigned long long)least,
                   (unsigned long long)most);
    else
        dio_value_set_integer(target.type, target.value,
                              (int64_t)(whole.negative ? 0 - whole.magnitude : whole.magnitude));
}

// Converts by the unit that follows a number. A C float's `f` is allowed everywhere.
static bool apply_unit(dio_kind kind, const char *unit, double *number) {
    static const struct {
        dio_kind kind;
        const char *name;
        double multiplier, divisor;
    } units[] = {{DIO_ANGLE, "deg", 1, 360}, {DIO_ANGLE, "rad", 1, 2 * M_PI}, {DIO_DURATION, "ms", 1, 1000},
                 {DIO_DURATION, "s", 1, 1},  {DIO_DURATION, "m", 60, 1},      {DIO_DURATION, "h", 3600, 1}};
    if (!*unit || strcmp(unit, "f") == 0)
        return true;
    for (size_t i = 0; i < DIO_COUNT(units); i++)
        if (units[i].kind == kind && strcmp(unit + (*unit == ' '), units[i].name) == 0) {
            *number = *number * units[i].multiplier / units[i].divisor;
            return true;
        }
    return false;
}

bool parse_quantity(dio_kind kind, const dio_node *node, double *number) {
    const char *unit = node->kind == DIO_NODE_SCALAR ? dio_parse_number(node->text, number) : NULL;
    return unit && apply_unit(kind, unit, number);
}

static bool fits_float(double number) {
    return fabs(number) < 0x1.ffffffp127;
}

static void read_real(reader *input, read_target target, const dio_node *node) {
    dio_kind kind = target.type->kind;
    double number;
    if (!parse_quantity(kind, node, &number)) {
        const char *expected = kind == DIO_ANGLE      ? "an angle, in turns or ending in deg or rad"
                               : kind == DIO_DURATION ? "a duration, in seconds or ending in ms, s, m or h"
                                                      : "a number";
        read_mismatch(input, node, expected);
    } else if (target.type->size == sizeof(float) ? !fits_float(number) : isinf(number)) {
        read_fault(input, DIO_OUT_OF_RANGE, node->place, "%s is too large for type %s", node->text,
                   target.type->declared.name);
    } else if (check_range(input, target, node, number)) {
        dio_value_set_number(target.type, target.value, number);
    }
}

static void read_text(reader *input, read_target target, const dio_node *node) {
    bool path = target.type->kind != DIO_STRING;
    // In a file, JSON's null is what YAML's empty value is converted to.
    bool empty = node->kind == DIO_NODE_NULL && (path || !node->count || (input->authored && !dio_node_text(node)));
    const char *text = empty ? "" : dio_node_text(node);
    if (!text) {
        read_mismatch(input, node, path ? "a path" : "text");
        return;
    }
    if (path && *text && input->hooks && input->hooks->find_file)
        text = input->hooks->find_file(input->context, target.type->kind, node);
    if (target.type->is_name && *text && input->hooks && input->hooks->note_name)
        input->hooks->note_name(input->context, target.type, node);
    dio_string_set(target.value, text);
}

static void read_enum(reader *input, read_target target, const dio_node *node) {
    const dio_type *type = target.type;
    int32_t index = dio_node_text(node) ? dio_type_enumerator(type, node->text) : -1;
    if (index >= 0) {
        *(int32_t *)target.value = index;
        return;
    }
    dio_text all = {0};
    dio_suggestion suggestion = {.wanted = dio_node_text(node) ? node->text : ""};
    if (strrchr(suggestion.wanted, ':'))
        suggestion.wanted = strrchr(suggestion.wanted, ':') + 1;
    dio_text_format(&all, "a value of %s (", type->declared.name);
    for (uint32_t i = 0; i < type->enumerator_count; i++) {
        dio_text_format(&all, "%s%s", i ? ", " : "", type->enumerators[i].name);
        dio_suggest(&suggestion, type->enumerators[i].name);
    }
    dio_text_put(&all, ')');
    dio_hint_suggestion(input->diagnostics, read_mismatch(input, node, all.bytes), suggestion);
    dio_text_free(&all);
}

static void read_entity(reader *input, dio_entity *entity, const dio_node *node) {
    static const char *const relatives[FIRST_NAMED_SYMBOL] = {"null", "self", "parent", "owner"};
    if (node->kind == DIO_NODE_NULL) {
        *entity = 0;
        return;
    }
    if (node->kind == DIO_NODE_SCALAR && node->style == DIO_HANDLE) {
        *entity = strtoull(node->text, NULL, 10);
        return;
    }
    for (uint32_t i = 0; node->kind == DIO_NODE_SCALAR && node->style != DIO_ID && i < FIRST_NAMED_SYMBOL; i++)
        if (strcmp(node->text, relatives[i]) == 0) {
            *entity = i ? SYMBOL_MARK | i : 0;
            return;
        }
    if (node->kind != DIO_NODE_SCALAR)
        read_mismatch(input, node, "an entity: self, parent, owner, null, child(name) or entity(id)");
    else if (input->hooks && input->hooks->find_entity)
        *entity = input->hooks->find_entity(input->context, node);
    else
        read_mismatch(input, node, "self, parent, owner or null");
}

// A handle means nothing to a game, so it is never taken for a number or for text.
static void read_handle(reader *input, read_target target, const dio_node *node) {
    if (target.type->kind == DIO_STRING && input->hooks && input->hooks->id_of)
        dio_string_set(target.value, input->hooks->id_of(input->context, strtoull(node->text, NULL, 10)));
    else
        read_fault(input, DIO_WRONG_TYPE, node->place, "expected a value of %s, not an entity",
                   target.type->declared.name);
}

void fill_scalar(reader *input, read_target target, const dio_node *node) {
    bool flag;
    if (node->kind == DIO_NODE_SCALAR && node->style == DIO_HANDLE && target.type->kind != DIO_ENTITY) {
        read_handle(input, target, node);
        return;
    }
    switch (target.type->kind) {
    case DIO_BOOL:
        if (dio_node_bool(node, &flag))
            *(bool *)target.value = flag;
        else
            read_mismatch(input, node, "true or false");
        break;
    case DIO_SIGNED:
    case DIO_UNSIGNED: read_integer(input, target, node); break;
    case DIO_REAL:
    case DIO_ANGLE:
    case DIO_DURATION: read_real(input, target, node); break;
    case DIO_STRING:
    case DIO_ASSET:
    case DIO_BLUEPRINT: read_text(input, target, node); break;
    case DIO_ENUM: read_enum(input, target, node); break;
    case DIO_ENTITY: read_entity(input, target.value, node); break;
    default:
        if (node->kind != DIO_NODE_NULL)
            read_fault(input, DIO_WRONG_TYPE, node->place, "type %s is opaque, so only C code can set it",
                       target.type->declared.name);
    }
}
