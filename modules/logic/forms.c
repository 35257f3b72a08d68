// Which step a map is, and checking lists of them.
#include "steps.h"

#include <string.h>

static const step_form forms[] = {
    {"wait", STEP_WAIT, false, wait_step},
    {"set", STEP_ACTION, true, set_step},
    {"increase", STEP_ACTION, true, increase_step},
    {"tween", STEP_WAIT, true, tween_step},
    {"send", STEP_ACTION, true, send_step},
    {"state", STEP_ACTION, true, state_step},
    {"attach", STEP_ACTION, true, attach_step},
    {"detach", STEP_ACTION, true, detach_step},
    {"spawn", STEP_ACTION, true, spawn_step},
    {"destroy", STEP_ACTION, true, destroy_step},
    {"scene", STEP_ACTION, false, scene_step},
    {"save", STEP_WAIT, false, save_step},
    {"load", STEP_WAIT, false, load_step},
    {"call", STEP_ACTION, true, call_step},
    {"start", STEP_ACTION, true, start_step},
    {"stop", STEP_ACTION, true, stop_step},
    {"quit", STEP_ACTION, false, quit_step},
    {"label", STEP_LABEL, false, NULL},
    {"if", STEP_IF, false, NULL},
    {"while", STEP_WHILE, false, NULL},
    {"repeat", STEP_REPEAT, false, NULL},
};

static const step_form declared_form = {"", STEP_WAIT, true, declared_step};

enum modifier { KEY_ON, KEY_DO, KEY_ELSE, KEY_COMMENT, MODIFIER_COUNT };
static const char *const modifiers[MODIFIER_COUNT] = {"on", "do", "else", "comment"};

step_list steps_in(dio_list documents) {
    return (step_list){.documents = dio_list_items(documents), .count = dio_list_count(documents)};
}

const dio_node *step_at(step_list list, uint32_t index) {
    return list.documents ? dio_document_root(list.documents[index]) : &list.nodes[index];
}

// Steps are parsed each time that they run, so the usual spelling is tried before any is folded.
static bool identify(const logic *self, const char *key, bool exactly, step *parsed, enum modifier *modifier) {
    for (*modifier = 0; *modifier < MODIFIER_COUNT; ++*modifier)
        if (exactly ? strcmp(key, modifiers[*modifier]) == 0 : dio_same_key(key, modifiers[*modifier]))
            return true;
    if (exactly && dio_schema_step_at(self->schema, 0) && (parsed->declared = dio_schema_step(self->schema, key)))
        return (parsed->form = &declared_form);
    key += dio_starts_with(key, "std.") ? strlen("std.") : 0;
    for (const step_form *form = forms; form < forms + DIO_COUNT(forms); form++)
        if (exactly ? strcmp(key, form->name) == 0 : dio_same_key(key, form->name))
            return (parsed->form = form);
    return false;
}

static void report_unknown_step(const logic *self, const dio_node *key, dio_diagnostics *diagnostics) {
    dio_suggestion suggestion = {.wanted = key->text};
    for (size_t i = 0; i < DIO_COUNT(forms); i++)
        dio_suggest(&suggestion, forms[i].name);
    for (size_t i = 0; i < MODIFIER_COUNT; i++)
        dio_suggest(&suggestion, modifiers[i]);
    const dio_step *declared;
    for (uint32_t i = 0; (declared = dio_schema_step_at(self->schema, i)); i++)
        dio_suggest(&suggestion, declared->value.declared.name);
    dio_hint_suggestion(diagnostics,
                        dio_report(diagnostics, DIO_UNKNOWN_KEY, key->place, "there is no step '%s'", key->text),
                        suggestion);
}

static void read_modifiers(step *parsed, const dio_entry *action, const dio_entry *const given[MODIFIER_COUNT],
                           dio_diagnostics *diagnostics) {
    bool has_body = parsed->form->kind >= STEP_IF;
    const bool fits[] = {parsed->form->takes_target, has_body, parsed->form->kind == STEP_IF, true};
    for (enum modifier i = 0; i < MODIFIER_COUNT; i++)
        if (given[i] && !fits[i])
            dio_report(diagnostics, DIO_MISPLACED_KEY, given[i]->key.place, "'%s' takes no '%s'", action->key.text,
                       modifiers[i]);
    if (has_body && !given[KEY_DO] && !given[KEY_ELSE])
        dio_report(diagnostics, DIO_MISSING_KEY, action->key.place, "'%s' needs 'do'", action->key.text);
    parsed->argument = &action->value;
    parsed->target = given[KEY_ON] ? &given[KEY_ON]->value : NULL;
    for (int i = 0; i < 2; i++)
        if (given[KEY_DO + i])
            parsed->branches[i].count = dio_node_several(&given[KEY_DO + i]->value, &parsed->branches[i].nodes);
}

static void read_keys(const logic *self, step *parsed, dio_diagnostics *diagnostics) {
    uint64_t failures = diagnostics->failures;
    const dio_entry *action = NULL, *given[MODIFIER_COUNT] = {0};
    for (const dio_entry *entry = parsed->node->entries; entry < parsed->node->entries + parsed->node->count; entry++) {
        enum modifier modifier;
        if (!identify(self, entry->key.text, true, parsed, &modifier) &&
            !identify(self, entry->key.text, false, parsed, &modifier))
            report_unknown_step(self, &entry->key, diagnostics);
        else if (modifier < MODIFIER_COUNT && given[modifier])
            dio_report_duplicate(diagnostics, "key", entry->key.text, given[modifier]->key.place, entry->key.place);
        else if (modifier < MODIFIER_COUNT)
            given[modifier] = entry;
        else if (!action)
            action = entry;
        else
            dio_hint(diagnostics,
                     dio_report(diagnostics, DIO_MISPLACED_KEY, entry->key.place,
                                "a step does one thing, but this has both '%s' and '%s'", action->key.text,
                                entry->key.text),
                     "%s", dio_same_key(action->key.text, "if") ? "put it under 'do'" : "start each step with a dash");
    }
    if (diagnostics->failures == failures && action)
        read_modifiers(parsed, action, given, diagnostics);
    else if (diagnostics->failures == failures)
        dio_report(diagnostics, DIO_MISSING_KEY, parsed->node->place, "this step does not say what to do");
}

bool parse_step(const logic *self, const dio_node *node, step *parsed, dio_diagnostics *diagnostics) {
    dio_diagnostics ignored = {0}, *faults = diagnostics ? diagnostics : &ignored;
    uint64_t failures = faults->failures;
    *parsed = (step){.node = node};
    if (node->kind == DIO_NODE_MAP)
        read_keys(self, parsed, faults);
    else
        dio_report_expected(faults, node, "a step, as in {wait: 1}");
    bool good = parsed->argument && faults->failures == failures;
    if (ignored.failures)
        dio_diagnostics_free(&ignored);
    return good;
}

bool prepare_call(step_call *call, const step *parsed) {
    uint64_t failures = call->diagnostics->failures;
    call->declared = parsed->declared;
    call->target = call->entity;
    if ((call->has_target = parsed->target)) {
        dio_node target = evaluate(call, parsed->target);
        call->target = read_entity(call, call->entity, "on", &target);
    }
    if (!call->checking && !dio_alive(call->self->world, call->target))
        return false;
    call->argument = evaluate(call, parsed->argument);
    return call->checking ? call->argument.kind != DIO_NODE_UNKNOWN : call->diagnostics->failures == failures;
}

static const char *kit_of(const dio_step *declared) {
    return dio_step_is_built_in(declared) ? NULL : declared->value.type->package;
}

// A game's own step hides a kit's on purpose, but neither of two kits was written with the other in mind.
static bool is_ambiguous(const step_call *call, const step *parsed) {
    const dio_step *meant = parsed->declared, *other;
    const char *name = meant->value.declared.name;
    const dio_entry *bare = kit_of(meant) ? dio_node_find_key(parsed->node, name) : NULL;
    for (uint32_t i = 0; bare && (other = dio_schema_step_at(call->self->schema, i)); i++)
        if (other != meant && kit_of(other) && dio_same_name(other->value.declared.name, name)) {
            dio_hint(call->diagnostics,
                     dio_report(call->diagnostics, DIO_DUPLICATE, bare->key.place,
                                "the kits '%s' and '%s' both have a step '%s'", kit_of(other), kit_of(meant), name),
                     "say which: '%s.%s' or '%s.%s'", kit_of(other), name, kit_of(meant), name);
            return true;
        }
    return false;
}

static void check_step(step_call *call, const step *parsed) {
    int32_t rounds;
    if (parsed->declared && is_ambiguous(call, parsed))
        return;
    switch (parsed->form->kind) {
    case STEP_LABEL: read_name(call, parsed->argument, "a name for the label"); break;
    case STEP_IF:
    case STEP_WHILE: holds(call, parsed->argument); break;
    case STEP_REPEAT: read_rounds(call, parsed->argument, &rounds); break;
    default:
        if (prepare_call(call, parsed))
            parsed->form->perform(call);
        dio_value_assign(call->self->wait_type, &call->wait, call->self->wait_type->defaults);
    }
}

void check_steps(step_call *call, step_list list) {
    dio_place blamed = call->diagnostics->blamed;
    for (uint32_t i = 0; i < list.count; i++) {
        step parsed;
        call->diagnostics->blamed = step_at(list, i)->place;
        if (parse_step(call->self, step_at(list, i), &parsed, call->diagnostics))
            check_step(call, &parsed);
        check_steps(call, parsed.branches[0]);
        check_steps(call, parsed.branches[1]);
    }
    call->diagnostics->blamed = blamed;
}

const char *awaited_event(const step *parsed) {
    const dio_entry *event = parsed->form->perform == wait_step ? dio_node_find_key(parsed->argument, "event") : NULL;
    return event && event->value.kind == DIO_NODE_SCALAR && !is_expression(&event->value) ? event->value.text : NULL;
}
