// The steps that write properties: at once, by an amount, or gradually.
#include "steps.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NUMBERS = 4 };

// A number, a vector or a colour.
typedef struct numbers {
    double items[MOST_NUMBERS];
    uint32_t count;
} numbers;

// Mirrors std.tween-progress.
typedef struct tween_progress {
    dio_string property;
    int32_t ease;
    double ticks, elapsed;
    dio_list from, to;
    bool whole;
} tween_progress;

// Reads the node as a value of the field, and returns that in the form of a result.
static bool normalise(step_call *call, const dio_field *field, const dio_node *node, bool bounded, dio_node *result) {
    void *value = dio_arena_allocate(call->arena, field->type->size);
    bool good = dio_read_value(call->self->game, call->entity, field, value, node, bounded, call->diagnostics);
    *result = dio_write_value(call->self->game, field->type, value, call->arena);
    result->place = node->place;
    dio_value_release(field->type, value);
    return good;
}

static void check_assignment(step_call *call, const dio_entry *entry) {
    const dio_component *whole = dio_schema_component(call->self->schema, entry->key.text);
    dio_field field;
    dio_node unused;
    if (dio_check_property(call->self->game, entry->key.text, entry->key.place, &field, call->diagnostics))
        normalise(call, whole ? &whole->value : &field, &entry->value, true, &unused);
    if (call->subject && !call->has_target && dio_same_key(entry->key.text, "state") &&
        entry->value.kind == DIO_NODE_SCALAR)
        dio_subject_check_state(call->subject, entry->value.text, entry->value.place, call->diagnostics);
}

static uint32_t count_assignments(step_call *call) {
    if (call->argument.kind != DIO_NODE_MAP)
        dio_report_expected(call->diagnostics, &call->argument, "a map of properties, as in {health.hp: 3}");
    return call->argument.kind == DIO_NODE_MAP ? call->argument.count : 0;
}

void set_step(step_call *call) {
    for (uint32_t i = 0, count = count_assignments(call); i < count; i++) {
        const dio_entry *entry = &call->argument.entries[i];
        if (call->checking)
            check_assignment(call, entry);
        else
            dio_set_property(call->self->game, call->target, entry->key.text, &entry->value, false, call->diagnostics);
    }
}

static bool to_numbers(step_call *call, const dio_node *node, numbers *read) {
    const dio_node *items;
    read->count = dio_node_several(node, &items);
    bool good = read->count && read->count <= MOST_NUMBERS;
    for (uint32_t i = 0; good && i < read->count; i++)
        good = dio_node_number(&items[i], &read->items[i]);
    if (!good)
        dio_report_expected(call->diagnostics, node, "a number, a vector or a colour");
    return good;
}

static bool is_whole(const dio_type *type) {
    const dio_type *number = type->kind == DIO_VECTOR ? type->element : type;
    return number->kind == DIO_SIGNED || number->kind == DIO_UNSIGNED;
}

static bool describe_numeric(step_call *call, const dio_node *property, dio_field *field) {
    if (!dio_check_property(call->self->game, property->text, property->place, field, call->diagnostics))
        return false;
    dio_kind kind = field->type->kind;
    if ((kind >= DIO_SIGNED && kind <= DIO_DURATION) || kind == DIO_VECTOR || kind == DIO_COLOR || kind == DIO_ANY)
        return true;
    dio_report(call->diagnostics, DIO_WRONG_TYPE, property->place, "'%s' is not a number, a vector or a colour",
               property->text);
    return false;
}

// What an amount leaves out is zero, and it may be negative whatever the field's own type.
static bool read_numbers(step_call *call, dio_field field, const dio_node *node, bool relative, numbers *read) {
    if (relative) {
        const char *stand_in = field.type->kind == DIO_UNSIGNED ? "std.int64" : "std.vec4";
        if (field.type->kind == DIO_UNSIGNED || field.type->kind == DIO_COLOR)
            field.type = dio_schema_type(call->self->schema, stand_in);
        field.defaults = field.type->defaults;
    }
    dio_node value;
    if (node->kind == DIO_NODE_UNKNOWN || !normalise(call, &field, node, call->checking && !relative, &value))
        return false;
    // An expression in a list has no value while it is checked.
    return !(call->checking && value.kind == DIO_NODE_LIST) && to_numbers(call, &value, read);
}

// A key of `vars` that has no value yet counts as zero.
static bool get_numbers(step_call *call, const dio_field *field, uint32_t count, numbers *read) {
    dio_diagnostics ignored = {0};
    dio_node value = dio_make_null();
    bool untyped = field->type->kind == DIO_ANY;
    bool found = dio_get_property(call->self->game, call->target, field->declared.name, call->arena, &value,
                                  untyped ? &ignored : call->diagnostics);
    dio_diagnostics_free(&ignored);
    *read = (numbers){.count = count};
    if (untyped && value.kind == DIO_NODE_NULL)
        return true;
    if (!found || !to_numbers(call, &value, read))
        return false;
    if (read->count != count)
        dio_report(call->diagnostics, DIO_WRONG_TYPE, DIO_NOWHERE, "'%s' holds %u numbers, but %u are given",
                   field->declared.name, read->count, count);
    return read->count == count;
}

static void set_numbers(step_call *call, const char *property, const numbers *value, bool whole) {
    dio_node items[MOST_NUMBERS];
    for (uint32_t i = 0; i < value->count; i++) {
        double number = whole ? round(value->items[i]) : value->items[i];
        items[i] = number == trunc(number) && fabs(number) < 0x1p63 ? dio_make_integer(call->arena, (int64_t)number)
                                                                    : dio_make_number(call->arena, number);
    }
    dio_node node = value->count == 1 ? items[0] : dio_make_list(items, value->count);
    dio_set_property(call->self->game, call->target, property, &node, false, call->diagnostics);
}

static void add_numbers(numbers *sum, const numbers *amount) {
    for (uint32_t i = 0; i < sum->count; i++)
        sum->items[i] += amount->items[i];
}

void increase_step(step_call *call) {
    for (uint32_t i = 0, count = count_assignments(call); i < count; i++) {
        const dio_entry *entry = &call->argument.entries[i];
        dio_field field;
        numbers amount, sum;
        if (describe_numeric(call, &entry->key, &field) && read_numbers(call, field, &entry->value, true, &amount) &&
            !call->checking && get_numbers(call, &field, amount.count, &sum)) {
            add_numbers(&sum, &amount);
            set_numbers(call, entry->key.text, &sum, is_whole(field.type));
        }
    }
}

static void store_numbers(const logic *self, dio_list *list, const numbers *value) {
    for (uint32_t i = 0; i < value->count; i++)
        *(double *)dio_list_add(list, dio_type_field(self->tween_type, "from")->type) = value->items[i];
}

static bool read_ends(step_call *call, const dio_field *field, numbers *from, numbers *to) {
    const dio_entry *start = dio_node_find_key(&call->argument, "from"),
                    *end = dio_node_find_key(&call->argument, "to"), *amount = dio_node_find_key(&call->argument, "by");
    if (!end == !amount) {
        dio_report(call->diagnostics, end ? DIO_MISPLACED_KEY : DIO_MISSING_KEY, call->argument.place,
                   "'tween' needs either 'to' or 'by'");
        return false;
    }
    bool good = read_numbers(call, *field, end ? &end->value : &amount->value, !end, to);
    if (start)
        good &= read_numbers(call, *field, &start->value, false, from);
    if (!good || call->checking || (!start && !get_numbers(call, field, to->count, from)))
        return false;
    if (amount)
        add_numbers(to, from);
    return true;
}

static bool begin_tween(step_call *call) {
    static const char *const keys[] = {"property", "from", "to", "by", "time", "ease", NULL};
    const dio_node *given = &call->argument;
    uint64_t failures = call->diagnostics->failures;
    if (given->kind != DIO_NODE_MAP)
        dio_report_expected(call->diagnostics, given, "a map, as in {property: position.x, to: 4, time: 1}");
    if (given->kind != DIO_NODE_MAP || !dio_node_check_keys(given, keys, "'tween'", call->diagnostics))
        return false;
    const dio_entry *curve = dio_node_find_key(given, "ease");
    const dio_node *property = require_key(call, given, "property", "tween");
    tween_progress progress = {0};
    read_ticks(call, require_key(call, given, "time", "tween"), &progress.ticks);
    read_as(call, "std.easing", "ease", curve ? &curve->value : NULL, &progress.ease);
    dio_field field;
    numbers from = {0}, to;
    if (!read_name(call, property, "a property") || !describe_numeric(call, property, &field) ||
        !read_ends(call, &field, &from, &to) || call->diagnostics->failures != failures)
        return false;
    progress.whole = is_whole(field.type);
    tween_progress *stored = dio_any_set(&call->wait.arguments, call->self->tween_type, &progress);
    dio_string_set(&stored->property, property->text);
    store_numbers(call->self, &stored->from, &from);
    store_numbers(call->self, &stored->to, &to);
    return true;
}

void tween_step(step_call *call) {
    if (!call->resumed && !begin_tween(call))
        return;
    tween_progress *progress = dio_any_edit(&call->wait.arguments);
    progress->elapsed += call->credit;
    call->credit = fmax(0, progress->elapsed - progress->ticks);
    call->wait.timed = progress->elapsed < progress->ticks - TICK_TOLERANCE;
    double share = call->wait.timed ? ease(progress->ease, progress->elapsed / progress->ticks) : 1;
    const double *from = dio_list_items(progress->from), *to = dio_list_items(progress->to);
    numbers now = {0};
    for (; now.count < MOST_NUMBERS && now.count < dio_list_count(progress->to); now.count++) {
        double start = now.count < dio_list_count(progress->from) ? from[now.count] : 0;
        now.items[now.count] = share == 1 ? to[now.count] : start + (to[now.count] - start) * share;
    }
    set_numbers(call, dio_string_text(progress->property), &now, progress->whole);
}
