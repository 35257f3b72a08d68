// A draft's states. Each is a list of ingredients like a child's, and resolves to a layer for the live entity.
#include "resolver.h"

static member *find_drafted(resolver *work, draft *entity, const char *name) {
    uint32_t number = intern(work->editor.library, name, strlen(name));
    for (uint32_t i = 0; i < entity->states.count; i++)
        if (entity->states.items[i].name == number && !entity->states.items[i].removed)
            return &entity->states.items[i];
    return NULL;
}

static void report_missing_state(resolver *work, const draft *entity, const dio_node *key, const char *name) {
    dio_diagnostic *fault = report_no_target(work, entity, key, "state", name);
    dio_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; fault && i < entity->states.count; i++)
        dio_suggest(&suggestion, name_text(work->editor.library, entity->states.items[i].name));
    dio_hint_suggestion(work->editor.diagnostics, fault, suggestion);
}

static void edit_state(resolver *work, draft *entity, const layer *from, const dio_node *key, edit_kind kind,
                       const char *name, const dio_node *value) {
    member *state = find_drafted(work, entity, name);
    if (!state && kind != EDIT_REPLACE)
        report_missing_state(work, entity, key, name);
    if (state && kind != EDIT_PATCH)
        report_dropped(work, state, "the state ", key->place);
    if (kind == EDIT_REMOVE) {
        if (value && value->kind != DIO_NODE_NULL)
            dio_report(work->editor.diagnostics, DIO_BAD_OPERATOR, key->place,
                       "'%s' removes the state, and takes no value", key->text);
        else if (state)
            state->removed = true;
        return;
    }
    if (!state) {
        DIO_PUSH(&entity->states, (member){.name = intern(work->editor.library, name, strlen(name)), .copies = 1});
        state = &entity->states.items[entity->states.count - 1];
    }
    if (kind == EDIT_REPLACE)
        state->ingredients = (ingredient_list){0};
    state->place = key->place;
    *add_ingredient(work, &state->ingredients) =
        value->kind == DIO_NODE_SCALAR ? (ingredient){.source = value,
                                                      .source_context = from->where,
                                                      .how = "used as a state here",
                                                      .how_place = value->place}
                                       : (ingredient){.own = open_layer(work, value, from->where, LAYER_NODE, NULL)};
}

static void read_named(resolver *work, draft *entity, const layer *from, const dio_node *map) {
    for (const dio_entry *entry = map->entries; entry < map->entries + map->count; entry++) {
        const dio_node *key = settle(work, &entry->key, from->where);
        edit_kind kind;
        const char *name = split_operator(key->text, &kind);
        if (key->kind == DIO_NODE_SCALAR)
            edit_state(work, entity, from, key, kind, name, settle(work, &entry->value, from->where));
        else
            entity->incomplete = true;
    }
}

// A path, or a state with its `name` in it. A file's own `name` comes before its stem.
static void read_listed(resolver *work, draft *entity, const layer *from, const dio_node *item) {
    const blueprint *file = item->kind == DIO_NODE_MAP ? NULL : find_named(&work->editor, from->where, item);
    const dio_entry *named = dio_node_find_key(file ? file->keys : item, "name");
    const dio_node *name = named ? settle(work, &named->value, from->where) : NULL;
    if (name && !dio_node_text(name))
        dio_report_expected(work->editor.diagnostics, name, "a name for the state");
    else if (name || file)
        edit_state(work, entity, from, item, EDIT_REPLACE, name ? name->text : file->name, item);
    else if (item->kind == DIO_NODE_MAP && item->count == 1 &&
             meaning_of(work->editor.library, &item->entries->key)->key == KEY_COMPONENT)
        read_named(work, entity, from, item);
    else if (item->kind == DIO_NODE_MAP)
        dio_report(work->editor.diagnostics, DIO_MISSING_KEY, item->place, "a state in a list needs a 'name'");
    else
        entity->incomplete = true;
}

static void remove_states(resolver *work, draft *entity, const layer *from, const dio_entry *entry) {
    const dio_node *value = settle_fully(work, &entry->value, from->where), *names;
    if (value->kind == DIO_NODE_NULL) {
        if (!entity->states.count)
            report_no_target(work, entity, &entry->key, "section", "states");
        entity->states.count = 0;
        entity->default_state = NULL;
    }
    for (uint32_t i = 0, count = dio_node_several(value, &names); i < count; i++)
        if (dio_node_text(&names[i]))
            edit_state(work, entity, from, &names[i], EDIT_REMOVE, names[i].text, NULL);
        else
            dio_report_expected(work->editor.diagnostics, &names[i], "the name of a state to remove");
}

void set_default_state(resolver *work, draft *entity, const dio_node *name, const context *where) {
    if (name && entity->default_state)
        report_overruled(&work->editor, "", "default-state", name->place, entity->default_state->place);
    entity->default_state = name;
    entity->default_state_context = where;
}

void read_states(resolver *work, draft *entity, const layer *from, const dio_entry *entry, edit_kind kind) {
    const dio_node *node = settle(work, &entry->value, from->where), *items;
    bool singular = node->kind == DIO_NODE_SCALAR && dio_same_key(entry->key.text, "state");
    bool missing = false;
    if (singular && !find_drafted(work, entity, node->text))
        find_blueprint(work->editor.library, whereabouts_of(&work->editor, from->where, node), node, &missing,
                       work->editor.diagnostics);
    entity->incomplete |= node->kind == DIO_NODE_UNKNOWN;
    if (kind == EDIT_REMOVE) {
        remove_states(work, entity, from, entry);
    } else if (singular && (missing || find_drafted(work, entity, node->text))) {
        set_default_state(work, entity, node, from->where);
    } else if (node->kind == DIO_NODE_MAP) {
        read_named(work, entity, from, node);
    } else {
        for (uint32_t i = 0, count = dio_node_several(node, &items); i < count; i++)
            read_listed(work, entity, from, settle(work, &items[i], from->where));
    }
}

static const recipe_state *state_in(const library *self, const recipe_extras *extras, const char *name) {
    for (uint32_t i = 0; i < extras->state_count; i++)
        if (strcmp(name_text(self, extras->states[i].name), name) == 0)
            return &extras->states[i];
    return NULL;
}

const recipe_state *find_state(const library *self, const recipe *made, const char *name) {
    return state_in(self, made->extras, name);
}

dio_diagnostic *report_unknown_state(const library *self, const recipe *made, const char *name, dio_place place,
                                     dio_diagnostics *diagnostics) {
    dio_diagnostic *fault = dio_report(diagnostics, DIO_UNKNOWN_NAME, place, "the entity has no state '%s'", name);
    dio_suggestion suggestion = {.wanted = name};
    dio_text all = {0};
    for (uint32_t i = 0; fault && i < made->extras->state_count; i++) {
        dio_suggest(&suggestion, name_text(self, made->extras->states[i].name));
        dio_text_format(&all, "%s%s", i ? ", " : "", name_text(self, made->extras->states[i].name));
    }
    if (all.length)
        dio_hint(diagnostics, fault, "its states are %s", all.bytes);
    dio_hint_suggestion(diagnostics, fault, suggestion);
    dio_text_free(&all);
    return fault;
}

void finish_states(resolver *work, draft *entity, const recipe *made, recipe_extras *extras) {
    const library *self = work->editor.library;
    recipe_state *states = arena_take(work->arena, entity->states.count * sizeof *states);
    extras->states = states;
    for (uint32_t i = 0; i < entity->states.count && !work->gave_up; i++) {
        const member *state = &entity->states.items[i];
        const recipe *resolved = state->removed ? NULL : resolve_member(work, state, AS_STATE);
        if (resolved)
            states[extras->state_count++] = (recipe_state){resolved, state->name};
    }
    const dio_node *name = entity->default_state;
    if (!name || name->kind == DIO_NODE_NULL || work->gave_up)
        return;
    work->editor.diagnostics->trail = &entity->default_state_context->trail;
    if (name->kind != DIO_NODE_SCALAR) {
        dio_report_expected(work->editor.diagnostics, name, "the name of a state");
    } else if (!(extras->default_state = state_in(self, extras, name->text))) {
        // A fragment that has states of its own means one of them.
        if ((!work->editor.forgiving || extras->state_count) && !entity->incomplete)
            report_unknown_state(self, &(recipe){.extras = extras}, name->text, name->place, work->editor.diagnostics);
    } else {
        const recipe *first = extras->default_state->layer;
        extras->brought += first->size - 1 + first->extras->brought;
        check_size(work, find_drafted(work, entity, name->text), made, extras);
    }
}
