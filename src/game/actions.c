// Turning controls into actions. Each change is taken in turn, so a key that is pressed and let go between two ticks
// still gives both events.
#include "actions.h"

#include "../replay/tape.h"

#include <math.h>
#include <stdlib.h>

// Past this, an analogue control presses a button.
#define PRESS_POINT 0.5F

void read_actions(dio_game *game, dio_diagnostics *diagnostics) {
    input_state *input = game->input = dio_allocate(sizeof *input);
    input->controls = dio_allocate((control_count() + 1U) * sizeof *input->controls);
    input->levels_stale = true;
    const dio_type *type = dio_type_field(settings_type(game), "input")->type->element;
    dio_map listed = *(const dio_map *)game_setting(game, "input");
    for (uint32_t i = 0; i < dio_map_count(listed); i++) {
        const void *entry = dio_map_value(listed, i);
        action added = {
            .shown = {.name = dio_map_key(listed, i), .type = *(const dio_action_type *)setting(type, entry, "type")},
            .dead_zone = *(const float *)setting(type, entry, "dead-zone"),
            .context = dio_string_text(*(const dio_string *)setting(type, entry, "context")),
            .defaults = dio_document_root(*(const dio_document *)setting(type, entry, "default"))};
        read_bindings(added.defaults, added.shown.type, &added.bindings, diagnostics);
        DIO_PUSH(&input->actions, added);
    }
    if (game->lasting->desc.user_folder && !diagnostics->failures)
        load_bindings(game, diagnostics);
}

void free_actions(dio_game *game) {
    input_state *input = game->input;
    if (!input)
        return;
    for (uint32_t i = 0; i < input->actions.count; i++) {
        free(input->actions.items[i].bindings.items);
        block_release(input->actions.items[i].chosen.block);
    }
    free(input->actions.items);
    free(input->controls);
    free(input->queue.items);
    free(input->contexts.items);
    free(input);
}

static action *same_action(const dio_game *game, const action *old) {
    dio_diagnostics ignored = {0};
    action *found = find_action(game, old->shown.name, &ignored);
    dio_diagnostics_free(&ignored);
    return found && found->shown.type == old->shown.type ? found : NULL;
}

void carry_input(dio_game *game, const input_state *previous) {
    input_state *input = game->input;
    memcpy(input->controls, previous->controls, (control_count() + 1U) * sizeof *input->controls);
    input->had_changes = previous->had_changes;
    for (const action *old = previous->actions.items; old && old < previous->actions.items + previous->actions.count;
         old++) {
        action *kept = same_action(game, old);
        if (!kept)
            continue;
        const char *name = kept->shown.name;
        kept->shown = old->shown;
        kept->shown.name = name;
        kept->driven = old->driven;
        if (old->chosen.block && !game->lasting->desc.user_folder)
            dio_bind_action(game, name, dio_document_root(old->chosen), &(dio_diagnostics){0});
    }
    for (uint32_t i = 0; i < previous->queue.count; i++) {
        incoming change = previous->queue.items[i];
        const action *driven = change.control || !previous->actions.items
                                   ? NULL
                                   : same_action(game, &previous->actions.items[change.action]);
        change.action = driven ? (uint32_t)(driven - input->actions.items) : 0;
        if (change.control || driven)
            DIO_PUSH(&input->queue, change);
    }
}

action *find_action(const dio_game *game, const char *name, dio_diagnostics *diagnostics) {
    action *all = game->input->actions.items, *alike = NULL;
    for (uint32_t i = 0; i < game->input->actions.count; i++) {
        if (strcmp(all[i].shown.name, name) == 0)
            return &all[i];
        alike = !alike && dio_same_key(all[i].shown.name, name) ? &all[i] : alike;
    }
    dio_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; !alike && i < game->input->actions.count; i++)
        dio_suggest(&suggestion, all[i].shown.name);
    if (!alike)
        dio_hint_suggestion(
            diagnostics,
            dio_report(diagnostics, DIO_UNKNOWN_NAME, DIO_NOWHERE, "game.yml has no action '%s' under 'input'", name),
            suggestion);
    return alike;
}

const dio_action *dio_find_action(const dio_game *game, const char *name, dio_diagnostics *diagnostics) {
    const action *found = find_action(game, name, diagnostics);
    return found ? &found->shown : NULL;
}

const dio_action *dio_action_at(const dio_game *game, uint32_t index) {
    return index < game->input->actions.count ? &game->input->actions.items[index].shown : NULL;
}

static bool is_finite(dio_vec2 value, dio_diagnostics *diagnostics) {
    if (!isfinite(value.x) || !isfinite(value.y))
        dio_report(diagnostics, DIO_OUT_OF_RANGE, DIO_NOWHERE, "an input's value must be a finite number");
    return isfinite(value.x) && isfinite(value.y);
}

bool dio_input(dio_game *game, const char *name, float value, dio_diagnostics *diagnostics) {
    incoming change = {.control = find_control(name, DIO_NOWHERE, diagnostics), .value.x = value};
    if (!change.control || !is_finite(change.value, diagnostics))
        return false;
    control_kind kind = kind_of_control(change.control);
    if (kind != CONTROL_WHEEL && kind != CONTROL_PLACE)
        change.value.x = fminf(fmaxf(value, kind == CONTROL_STICK ? -1 : 0), 1);
    if (admit_deed(game, &(deed){ENTRY_INPUT, .name = control_name(change.control), .value = change.value}))
        DIO_PUSH(&game->input->queue, change);
    return true;
}

dio_vec2 dio_window_size(const dio_game *game) {
    const control_state *size = &game->input->controls[control_count() - 1];
    if (size[0].value < 1 || size[1].value < 1)
        return (dio_vec2){(float)game->config.width, (float)game->config.height};
    return (dio_vec2){floorf(fminf(size[0].value, UINT16_MAX)), floorf(fminf(size[1].value, UINT16_MAX))};
}

float dio_control_value(const dio_game *game, const char *name) {
    return game->input->controls[control_named(name)].value;
}

bool dio_drive_action(dio_game *game, const char *name, dio_vec2 value, dio_diagnostics *diagnostics) {
    const action *driven = find_action(game, name, diagnostics);
    if (!driven || !is_finite(value, diagnostics))
        return false;
    incoming change = {.action = (uint32_t)(driven - game->input->actions.items), .value = value};
    if (admit_deed(game, &(deed){ENTRY_DRIVE, .name = driven->shown.name, .value = value}))
        DIO_PUSH(&game->input->queue, change);
    return true;
}

static bool take_off(input_state *input, const char *name) {
    uint32_t kept = 0, count = input->contexts.count;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(input->contexts.items[i], name) != 0)
            input->contexts.items[kept++] = input->contexts.items[i];
    input->contexts.count = kept;
    input->levels_stale = true;
    return kept < count;
}

bool dio_pop_context(dio_game *game, const char *name) {
    return admit_deed(game, &(deed){ENTRY_POP, .name = name}) && take_off(game->input, name);
}

bool dio_push_context(dio_game *game, const char *name, dio_diagnostics *diagnostics) {
    input_state *input = game->input;
    dio_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; *name && i < input->actions.count; i++) {
        const char *known = input->actions.items[i].context;
        dio_suggest(&suggestion, known);
        if (strcmp(known, name) != 0)
            continue;
        if (admit_deed(game, &(deed){ENTRY_PUSH, .name = name})) {
            take_off(input, name);
            DIO_PUSH(&input->contexts, known);
        }
        return true;
    }
    dio_hint_suggestion(diagnostics,
                        dio_report(diagnostics, DIO_UNKNOWN_NAME, DIO_NOWHERE, "no action has the context '%s'", name),
                        suggestion);
    return false;
}

static void claim(int32_t *levels, const action *claimant) {
    for (const binding *at = claimant->bindings.items; at && at < claimant->bindings.items + claimant->bindings.count;
         at++)
        for (int axis = 0; axis < 2; axis++) {
            control pair[] = {at->positive[axis].control, at->negative[axis].control};
            for (size_t i = 0; i < DIO_COUNT(pair); i++)
                levels[pair[i]] = levels[pair[i]] > claimant->level ? levels[pair[i]] : claimant->level;
        }
}

static void update_levels(input_state *input) {
    int32_t *levels = dio_allocate((control_count() + 1U) * sizeof *levels);
    for (action *at = input->actions.items; at && at < input->actions.items + input->actions.count; at++) {
        at->level = *at->context ? -1 : 0;
        for (uint32_t i = 0; i < input->contexts.count; i++)
            at->level = strcmp(input->contexts.items[i], at->context) == 0 ? (int32_t)i + 1 : at->level;
        claim(levels, at);
    }
    for (control number = 1; number <= control_count(); number++) {
        control_state *held = &input->controls[number];
        held->carried |= held->level != levels[number] && fabsf(held->value) >= PRESS_POINT;
        held->level = levels[number];
    }
    free(levels);
    input->levels_stale = false;
}

static float value_of(const input_state *input, const action *user, bound_control bound) {
    const control_state *held = &input->controls[bound.control];
    bool presses = user->shown.type == DIO_BUTTON || user->shown.type == DIO_TOUCH;
    // Where the pointer is stays known to everyone.
    if (!bound.control || held->taken ||
        (kind_of_control(bound.control) != CONTROL_PLACE && (held->level != user->level || (presses && held->carried))))
        return 0;
    return bound.half ? fmaxf(held->value * (float)bound.half, 0) : held->value;
}

static dio_vec2 binding_value(const input_state *input, const action *user, const binding *bound) {
    dio_vec2 value = {value_of(input, user, bound->positive[0]) - value_of(input, user, bound->negative[0]),
                      value_of(input, user, bound->positive[1]) - value_of(input, user, bound->negative[1])};
    control_kind kind = kind_of_control(bound->positive[0].control);
    float length = hypotf(value.x, value.y);
    if (user->shown.type == DIO_BUTTON)
        return (dio_vec2){length >= PRESS_POINT ? 1.0F : 0.0F, 0};
    if ((kind == CONTROL_STICK || kind == CONTROL_TRIGGER) && length <= user->dead_zone)
        return (dio_vec2){0};
    // Two keys together must not be faster than one.
    bool bounded = kind != CONTROL_PLACE && kind != CONTROL_WHEEL;
    return bounded && length > 1 ? (dio_vec2){value.x / length, value.y / length} : value;
}

// Of several bindings, the one that is pushed furthest counts.
static dio_action evaluate(const input_state *input, const action *user) {
    dio_action now = user->shown;
    now.value = user->level < 0 ? (dio_vec2){0} : user->driven;
    now.pressed = false;
    for (const binding *at = user->bindings.items;
         at && user->level >= 0 && at < user->bindings.items + user->bindings.count; at++) {
        if (now.type == DIO_TOUCH && value_of(input, user, at->negative[0]) >= PRESS_POINT) {
            now.value = (dio_vec2){value_of(input, user, at->positive[0]), value_of(input, user, at->positive[1])};
            now.pressed = true;
        }
        dio_vec2 value = now.type == DIO_TOUCH ? (dio_vec2){0} : binding_value(input, user, at);
        if (hypotf(value.x, value.y) > hypotf(now.value.x, now.value.y))
            now.value = value;
    }
    now.pressed |= now.value.x != 0 || now.value.y != 0;
    // A touch ends where it last was.
    if (now.type == DIO_TOUCH && !now.pressed)
        now.value = user->shown.value;
    return now;
}

static dio_node number_node(dio_arena *arena, float number) {
    char text[DIO_NUMBER_TEXT];
    dio_print_float(number, text);
    dio_node node = dio_make_string(arena, text);
    node.style = DIO_PLAIN;
    return node;
}

static void post(dio_game *game, const char *type, dio_node data) {
    dio_diagnostics diagnostics = {0};
    dio_send(game, &(dio_event_desc){.type = type, .data = &data}, &diagnostics);
    dio_log_diagnostics(game, &diagnostics);
}

static void announce_action(dio_game *game, const dio_action *now, dio_arena *arena) {
    dio_node data = dio_make_map(NULL, 0), value = number_node(arena, now->value.x);
    if (now->type == DIO_STICK || now->type == DIO_TOUCH) {
        dio_node both = dio_make_map(NULL, 0);
        dio_map_node_add(arena, &both, "x", value);
        dio_map_node_add(arena, &both, "y", number_node(arena, now->value.y));
        value = both;
    }
    dio_map_node_add(arena, &data, "action", dio_make_string(arena, now->name));
    dio_map_node_add(arena, &data, "value", value);
    dio_map_node_add(arena, &data, "pressed", dio_make_bool(now->pressed));
    post(game, "action", data);
}

static void update_actions(dio_game *game, dio_arena *arena) {
    input_state *input = game->input;
    for (action *at = input->actions.items; at && at < input->actions.items + input->actions.count; at++) {
        dio_action now = evaluate(input, at), before = at->shown;
        now.just_pressed |= now.pressed && !before.pressed;
        now.just_released |= !now.pressed && before.pressed;
        at->shown = now;
        if (now.pressed != before.pressed || now.value.x != before.value.x || now.value.y != before.value.y)
            announce_action(game, &now, arena);
    }
}

static bool is_intercepted(dio_game *game, incoming change) {
    for (uint32_t i = 0; i < game->modules.count; i++) {
        const joined_module *joined = &game->modules.items[i];
        if (joined->module->intercept &&
            joined->module->intercept(joined->state, control_name(change.control), change.value.x))
            return true;
    }
    return false;
}

static void take_change(dio_game *game, incoming change, dio_arena *arena) {
    control_state *held = &game->input->controls[change.control];
    if (!change.control) {
        game->input->actions.items[change.action].driven = change.value;
    } else if (kind_of_control(change.control) == CONTROL_WHEEL || held->value != change.value.x) {
        held->value = change.value.x + (kind_of_control(change.control) == CONTROL_WHEEL ? held->value : 0);
        held->carried &= fabsf(held->value) >= PRESS_POINT;
        bool was_taken = held->taken;
        held->taken = is_intercepted(game, change);
        dio_node data = dio_make_map(NULL, 0);
        dio_map_node_add(arena, &data, "control", dio_make_string(arena, control_name(change.control)));
        dio_map_node_add(arena, &data, "value", number_node(arena, change.value.x));
        if (!held->taken && !(was_taken && change.value.x == 0))
            post(game, "user-input", data);
    }
    update_actions(game, arena);
}

void take_input(dio_game *game) {
    input_state *input = game->input;
    bool changed = input->levels_stale;
    for (uint32_t i = 0; i < input->actions.count; i++)
        input->actions.items[i].shown.just_pressed = input->actions.items[i].shown.just_released = false;
    for (control number = 1; input->had_changes && number <= control_count(); number++)
        if (kind_of_control(number) == CONTROL_WHEEL && input->controls[number].value != 0) {
            input->controls[number] = (control_state){.level = input->controls[number].level};
            changed = true;
        }
    if (input->levels_stale)
        update_levels(input);
    dio_arena arena = {0};
    if (changed)
        update_actions(game, &arena);
    for (uint32_t i = 0; i < input->queue.count; i++)
        take_change(game, input->queue.items[i], &arena);
    input->had_changes = input->queue.count;
    input->queue.count = 0;
    dio_arena_free(&arena);
}
