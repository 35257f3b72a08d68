// Resolving one entity: its layers are stacked, merged in order into a draft, and frozen as a recipe.
#include "resolver.h"

#include <stdlib.h>

static void read_own_components(resolver *work, draft *entity, const layer *from, const dio_entry *entry,
                                const key_meaning *meaning) {
    bool removes = meaning->key == KEY_COMPONENTS && meaning->kind == EDIT_REMOVE;
    if (removes && entry->value.kind == DIO_NODE_NULL)
        dio_report(work->editor.diagnostics, DIO_BAD_OPERATOR, entry->key.place,
                   "'%s' needs the names of those to remove", entry->key.text);
    else if (removes || meaning->key == KEY_REMOVE)
        read_removals(work, entity, from, &entry->value);
    else if (meaning->key == KEY_COMPONENTS || meaning->key == KEY_ADD || meaning->key == KEY_PERSIST)
        read_components(work, entity, from, &entry->value, meaning->key == KEY_PERSIST);
    else if (meaning->key == KEY_DISPLAY_NAME)
        add_edit(work, entity,
                 (edit){.component = dio_schema_component(work->editor.library->schema, "std.name"),
                        .node = &entry->value,
                        .where = from->where,
                        .key = entry->key.place,
                        .kind = (uint8_t)meaning->kind});
}

static void read_section(resolver *work, draft *entity, const layer *from, const dio_entry *entry,
                         const key_meaning *meaning) {
    if (entity->is_layer && (meaning->key == KEY_STATES || meaning->key == KEY_DEFAULT_STATE)) {
        dio_report(work->editor.diagnostics, DIO_MISPLACED_KEY, entry->key.place, "%s cannot bring states of its own",
                   entity->is_state ? "a state" : "a blueprint that is attached");
        return;
    }
    switch (meaning->key) {
    case KEY_SCENE:
    case KEY_CHILDREN: read_children(work, entity, from, entry, meaning->kind); break;
    case KEY_THREADS: read_threads(work, entity, from, entry, meaning->kind); break;
    case KEY_TRIGGERS: read_triggers(work, entity, from, entry, meaning->kind); break;
    case KEY_EXIT: read_exit(work, entity, from, entry); break;
    case KEY_STATES: read_states(work, entity, from, entry, meaning->kind); break;
    case KEY_DEFAULT_STATE:
        set_default_state(work, entity, meaning->kind == EDIT_REMOVE ? NULL : settle(work, &entry->value, from->where),
                          from->where);
        break;
    case KEY_DEFAULTS:
        dio_hint(
            work->editor.diagnostics,
            dio_report(work->editor.diagnostics, DIO_MISPLACED_KEY, entry->key.place, "'defaults' belongs on a group"),
            "add 'type: group' beside it");
        break;
    default: break;
    }
}

typedef void key_reader(resolver *work, draft *entity, const layer *from, const dio_entry *entry,
                        const key_meaning *meaning);

// `state: NAME` may name a state that stands after it, so with `late` only it is read, and without all the rest.
static void read_keys(resolver *work, draft *entity, const layer *from, key_reader *read, bool late) {
    for (uint32_t i = 0; i < from->keys->count && !work->gave_up; i++) {
        const key_meaning *meaning = from->meanings[i];
        if (!meaning || meaning->key == KEY_COMPONENT || is_loose_component(entity, from, meaning))
            continue;
        work->editor.diagnostics->trail = &from->where->trail;
        if (late == (meaning->key == KEY_STATES && dio_same_key(meaning->name, "state")))
            read(work, entity, from, &from->keys->entries[i], meaning);
    }
}

static void merge_layer(resolver *work, draft *entity, const layer *from) {
    work->editor.diagnostics->trail = &from->where->trail;
    entity->incomplete |= from->keys->kind == DIO_NODE_UNKNOWN || from->has_unknowns;
    if (from->kind == LAYER_DEFAULTS)
        read_components(work, entity, from, from->keys, false);
    if (!from->meanings)
        return;
    if (from->has_sections)
        read_keys(work, entity, from, read_own_components, false);
    read_loose_components(work, entity, from);
    if (from->repeating || !from->has_sections)
        return;
    read_keys(work, entity, from, read_section, false);
    read_keys(work, entity, from, read_section, true);
    if (from->blueprint_kind)
        entity->kind = from->blueprint_kind;
}

static draft *begin_draft(resolver *work, recipe_use use) {
    if (work->depth == work->drafts.count)
        DIO_PUSH(&work->drafts, dio_allocate(sizeof(draft)));
    draft *entity = work->drafts.items[work->depth++], old = *entity;
    *entity = (draft){.layers = old.layers,
                      .parts = old.parts,
                      .members = old.members,
                      .states = old.states,
                      .instances = old.instances,
                      .edits_end = &entity->edits,
                      .is_layer = use != AS_ENTITY,
                      .is_state = use == AS_STATE};
    entity->layers.count = entity->parts.count = entity->members.count = entity->states.count =
        entity->instances.count = 0;
    return entity;
}

static void check_instances(resolver *work, const draft *entity) {
    for (uint32_t i = 0; i < entity->instances.count && !entity->incomplete && !work->gave_up; i++) {
        const ingredient *used = &entity->instances.items[i];
        work->editor.diagnostics->trail = &used->source_context->trail;
        check_arguments(used->source_context->scope, used->source->text, work->editor.diagnostics);
    }
}

static bool borrows(const resolver *work, const recipe *made) {
    for (const edit *change = made->edits; change; change = change->next)
        if (change->node->place.file && change->node->place.file != work->own_file)
            return true;
    return false;
}

static const recipe *finish_draft(resolver *work, draft *entity) {
    static const recipe_extras no_extras = {0};
    for (uint32_t i = 0; i < entity->layers.count && !work->gave_up; i++)
        merge_layer(work, entity, entity->layers.items[i]);
    recipe *made = arena_take(work->arena, sizeof *made);
    recipe_extras extras = {.kind = entity->kind};
    *made = (recipe){.edits = entity->edits, .is_layer = entity->is_layer, .extras = &no_extras};
    DIO_PUSH(&work->made, made);
    work->made_layers |= made->is_layer;
    if (borrows(work, made))
        DIO_PUSH(&work->borrowers, made);
    finish_parts(work, entity, made, &extras);
    if (work->editor.library->checking)
        report_conflicts(&work->editor, made->edits);
    finish_children(work, entity, made, &extras);
    finish_states(work, entity, made, &extras);
    if (extras.kind || extras.state_count || extras.deferred_count || extras.groups || extras.brought)
        made->extras = dio_arena_copy(work->arena, &extras, sizeof extras);
    made->incomplete = entity->incomplete;
    made->has_gaps |= entity->incomplete;
    check_instances(work, entity);
    if (entity->members_by_name.entries)
        dio_table_free(&entity->members_by_name);
    work->depth--;
    return work->gave_up ? NULL : made;
}

static void stack_defaults(resolver *work, draft *entity, const group *innermost) {
    if (!innermost)
        return;
    stack_defaults(work, entity, innermost->outer);
    stack_layers(work, entity, innermost->defaults.first);
}

static void add_identity(dio_text *key, const ingredient *first) {
    for (const ingredient *at = first; at; at = at->next) {
        const context *source = at->source_context, *own = at->own ? at->own->where : NULL;
        const void *identity[] = {
            at->source ? at->source->text : NULL, source ? source->home : NULL, source ? source->scope : NULL,
            own ? at->own->keys->entries : NULL,  own ? own->home : NULL,       own ? own->scope : NULL};
        dio_text_append(key, identity, sizeof identity);
        // An empty map's entries may lie where another's do.
        dio_text_put(key, (char)(own ? at->own->kind * 2 + (at->own->keys->count > 0) : 0));
    }
}

// The nodes of the file being compiled are met only once, and so are instances with arguments of their own there.
static bool may_recur(const member *child) {
    const ingredient *last = child->ingredients.last;
    const context *written = last->own ? last->own->where : last->source_context;
    return written->depth > 1 || (last->is_instance && !last->source_context->scope);
}

static const recipe *resolve_anew(resolver *work, const member *child, recipe_use use) {
    const dio_trail *trail = work->editor.diagnostics->trail;
    dio_arena mark = work->editor.scratch;
    bool forgiving = work->editor.forgiving;
    work->editor.forgiving = child->is_supplied;
    draft *entity = begin_draft(work, use);
    stack_defaults(work, entity, child->group);
    stack_layers(work, entity, child->ingredients.first);
    const recipe *made = finish_draft(work, entity);
    work->editor.forgiving = forgiving;
    dio_arena_rewind(&work->editor.scratch, mark);
    work->editor.diagnostics->trail = trail;
    return made;
}

const recipe *resolve_member(resolver *work, const member *child, recipe_use use) {
    if (!may_recur(child))
        return resolve_anew(work, child, use);
    dio_text key = {0};
    dio_text_put(&key, (char)(use * 2 + child->is_supplied));
    for (const group *outer = child->group; outer; outer = outer->outer)
        add_identity(&key, outer->defaults.first);
    add_identity(&key, child->ingredients.first);
    const dio_word *known = dio_dictionary_find(&work->recipes, key.bytes, key.length);
    const recipe *made = known ? known->value.constant : NULL;
    if (!made) {
        made = resolve_anew(work, child, use);
        dio_dictionary_insert(&work->recipes, key.bytes, key.length)->value.constant = made;
    }
    dio_text_free(&key);
    return made;
}

const recipe *resolve_blueprint(resolver *work, const blueprint *root, const context *where, recipe_use use) {
    const dio_trail *trail = work->editor.diagnostics->trail;
    work->copies = 1;
    work->editor.forgiving = work->editor.in_fragment;
    draft *entity = begin_draft(work, use);
    const context *inner = root ? enter_blueprint(work, root, where, DIO_NOWHERE, NULL, false) : NULL;
    if (inner)
        stack_blueprint(work, entity, root, inner);
    const recipe *made = finish_draft(work, entity);
    work->editor.diagnostics->trail = trail;
    return made;
}

void resolver_free(resolver *work) {
    for (uint32_t i = 0; i < work->drafts.count; i++) {
        draft *entity = work->drafts.items[i];
        free(entity->layers.items);
        free(entity->parts.items);
        free(entity->members.items);
        free(entity->states.items);
        free(entity->instances.items);
        free(entity);
    }
    free(work->drafts.items);
    dio_dictionary_free(&work->recipes);
    dio_dictionary_free(&work->scopes);
    dio_dictionary_free(&work->templates);
    dio_arena_free(&work->editor.scratch);
}
