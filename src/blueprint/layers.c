// Putting an entity's layers in order: following its imports and template sources, each file once.
#include "resolver.h"

// What an instance that passes parameters on is charged against their limit: about what resolving it takes.
enum { FORWARDING_COST = 512 };

// A scene is not read again by itself, since the ids in it would then be looked for in the scene that has changed.
static void check_by_itself(editor *edits, const context *where) {
    where = entering_context(where);
    const blueprint *holder = where && where->depth > 1 ? where->entered : NULL;
    if (holder && holder->kind != BLUEPRINT_GAME && !dio_node_find_key(holder->keys, "scene"))
        note_reachable(edits->library, holder, edits->scene);
}

void report_dropped(resolver *work, const member *dropped, const char *what, dio_place place) {
    for (const ingredient *at = dropped->ingredients.first; at && work->editor.library->checking; at = at->next) {
        report_overruled(&work->editor, what, name_text(work->editor.library, dropped->name), place,
                         at->own ? at->own->keys->place : at->how_place);
        check_by_itself(&work->editor, at->own ? at->own->where : at->source_context);
    }
}

static context *extend(resolver *work, const context *from) {
    context *inner = dio_arena_allocate(work->arena, sizeof *inner);
    *inner = (context){
        .trail.outer = &from->trail, .outer = from, .home = from->home, .scope = from->scope, .depth = from->depth};
    return inner;
}

static void add_label(const blueprint *named, dio_text *out) {
    bool whole = named->kind == BLUEPRINT_FILE || named->kind == BLUEPRINT_GAME;
    dio_text_format(out, "%s%s%s", named->file->name, whole ? "" : "#", whole ? "" : named->name);
}

static void add_cycle(const context *at, const blueprint *start, dio_text *out) {
    if (at->entered != start)
        add_cycle(at->outer, start, out);
    if (at->entered) {
        add_label(at->entered, out);
        dio_text_add(out, " -> ");
    }
}

static bool makes_cycle(resolver *work, const blueprint *entered, const context *from, dio_place place) {
    const context *at = from;
    while (at && at->entered != entered)
        at = at->outer;
    if (!at)
        return false;
    dio_text cycle = {0};
    add_cycle(from, entered, &cycle);
    add_label(entered, &cycle);
    dio_diagnostic *fault = fault_in(work, from, DIO_CYCLE, place, "a cycle of blueprints: %s", cycle.bytes);
    if (place.file == entered->file && entered->kind == BLUEPRINT_FILE)
        dio_hint(work->editor.diagnostics, fault,
                 "a file may name itself only to build on one that it hides, and no later source has one");
    dio_text_free(&cycle);
    return true;
}

const context *enter_blueprint(resolver *work, const blueprint *entered, const context *from, dio_place place,
                               const char *how, bool becomes_home) {
    if (makes_cycle(work, entered, from, place))
        return NULL;
    if (from->depth > DIO_MAX_BLUEPRINT_DEPTH) {
        fault_in(work, from, DIO_OVER_LIMIT, place, "imports and templates nest deeper than the limit of 1,000 levels");
        work->gave_up = true;
        return NULL;
    }
    context *inner = extend(work, from);
    inner->trail.place = place;
    inner->trail.what = how;
    inner->entered = entered;
    inner->home = becomes_home ? entered->folder : from->home;
    inner->depth++;
    scope_add_user(inner->scope, entered->parameters, entered->parameter_count, work->arena);
    return inner;
}

// Instances with the same arguments get the same scope, and so come to share their recipes.
static scope *shared_scope(resolver *work, scope made, const dio_node *arguments, const context *from) {
    if (from->depth <= 1)
        return dio_arena_copy(work->arena, &made, sizeof made);
    const void *identity[] = {arguments->entries, made.instance, made.instance ? made.outer : NULL};
    dio_text key = {0};
    dio_text_append(&key, identity, sizeof identity);
    if (!made.instance)
        add_origins(arguments, made.outer, &key);
    dio_slot *slot = &dio_dictionary_insert(&work->scopes, key.bytes, key.length)->value;
    dio_text_free(&key);
    if (!slot->pointer) {
        slot->pointer = dio_arena_copy(work->arena, &made, sizeof made);
        work->gave_up |= made.outer && !charge_expansion(&work->editor.expander, FORWARDING_COST, arguments->place);
    }
    return slot->pointer;
}

static scope *scope_for(resolver *work, const dio_node *arguments, bool listed, const context *from) {
    if (arguments->kind != DIO_NODE_MAP || !arguments->count)
        return NULL;
    scope made = {.arguments = arguments,
                  .outer = arguments->has_placeholder ? from->scope : NULL,
                  .is_instance = true,
                  .listed = listed};
    return shared_scope(work, made, arguments, from);
}

static const layer *moved_to(resolver *work, const layer *own, const context *where) {
    layer *moved = dio_arena_copy(&work->editor.scratch, own, sizeof *own);
    moved->where = where;
    return moved;
}

const layer *share_arguments(resolver *work, const layer *own, scope *of_instance) {
    if (!of_instance || !of_instance->arguments)
        return own;
    context *where = extend(work, own->where);
    where->scope = shared_scope(work, (scope){.outer = own->where->scope, .instance = of_instance},
                                of_instance->arguments, own->where);
    return moved_to(work, own, where);
}

const context *enter_instance(resolver *work, const dio_node *arguments, bool listed, const context *from) {
    if (arguments->kind != DIO_NODE_MAP && arguments->kind != DIO_NODE_NULL)
        dio_report_expected(work->editor.diagnostics, arguments, "an instance, which is a map of parameters");
    context *inner = extend(work, from);
    inner->scope = scope_for(work, arguments, listed, from);
    if (arguments->kind == DIO_NODE_UNKNOWN)
        inner->scope = dio_arena_copy(work->arena, &(scope){.mode = SCOPE_FRAGMENT}, sizeof(scope));
    return inner;
}

// A file that is there already is not applied again, unless the list that names it now is the one that reached it.
static bool stack_again(resolver *work, draft *entity, const blueprint *found, uint32_t list_start) {
    for (uint32_t i = 0; i < entity->layers.count; i++) {
        if (entity->layers.items[i]->of != found)
            continue;
        if (i >= list_start) {
            layer *again = dio_arena_copy(&work->editor.scratch, entity->layers.items[i], sizeof *again);
            again->repeating = true;
            DIO_PUSH(&entity->layers, again);
        }
        return true;
    }
    return false;
}

// If `first_home` is given, the file is one that a node names: it is the blueprint being instantiated.
static void stack_file(resolver *work, draft *entity, const ingredient *named, uint32_t list_start,
                       const char **first_home) {
    dio_diagnostics *diagnostics = work->editor.diagnostics;
    diagnostics->trail = &named->source_context->trail;
    blueprint *found = work->gave_up ? NULL : find_named(&work->editor, named->source_context, named->source);
    if (found && first_home && !*first_home)
        *first_home = found->folder;
    if (found && stack_again(work, entity, found, list_start))
        return;
    const context *inner =
        found ? enter_blueprint(work, found, named->source_context, named->how_place, named->how, first_home) : NULL;
    if (!inner) {
        entity->incomplete = true;
        return;
    }
    found->imported = true;
    found->overlaid |= entity->layers.count > 0;
    stack_blueprint(work, entity, found, inner);
}

static void stack_imports(resolver *work, draft *entity, const layer *own, uint32_t list_start,
                          const char **first_home) {
    for (uint32_t i = 0; i < own->keys->count; i++) {
        if (!own->meanings[i] || own->meanings[i]->key != KEY_IMPORT)
            continue;
        work->editor.diagnostics->trail = &own->where->trail;
        const dio_node *value = settle_fully(work, &own->keys->entries[i].value, own->where);
        const dio_node *names = value->kind == DIO_NODE_LIST ? value->items : value;
        for (uint32_t j = 0; j < (value->kind == DIO_NODE_LIST ? value->count : 1); j++) {
            ingredient named = {
                .source = &names[j], .source_context = own->where, .how = "imported here", .how_place = names[j].place};
            stack_file(work, entity, &named, list_start, first_home);
        }
    }
}

static void stack_layer(resolver *work, draft *entity, const layer *own, uint32_t list_start, const char **first_home) {
    if (own->has_imports)
        stack_imports(work, entity, own, list_start, first_home);
    if (first_home && *first_home && *first_home != own->where->home) {
        context *where = extend(work, own->where);
        where->home = *first_home;
        own = moved_to(work, own, where);
    }
    DIO_PUSH(&entity->layers, own);
}

// The one instance of a file whose root is a template node; null if it lists none, and so passes its own arguments on.
static const dio_node *only_instance(resolver *work, const layer *root, bool *listed) {
    const dio_node *instances =
        root->instances && root->of->kind != BLUEPRINT_NODE ? settle(work, &root->instances->value, root->where) : NULL;
    if (!instances || instances->kind == DIO_NODE_UNKNOWN)
        return instances;
    *listed = instances->kind == DIO_NODE_LIST;
    if ((!*listed && instances->kind != DIO_NODE_MAP) || instances->count != 1) {
        fault_in(work, root->where, DIO_WRONG_TYPE, root->instances->key.place,
                 "a file has one root entity, so its template node has exactly one instance");
        return &unknown_node;
    }
    return settle(work, *listed ? instances->items : &instances->entries->value, root->where);
}

static void stack_template_root(resolver *work, draft *entity, const layer *root) {
    const dio_node *defaults = root->of->defaults;
    for (uint32_t i = 0; defaults && i < defaults->count; i++)
        DIO_PUSH(&entity->layers, open_layer(work, &defaults->items[i], root->where, LAYER_DEFAULTS, NULL));
    uint32_t list_start = entity->layers.count;
    bool listed = false;
    const dio_node *arguments = only_instance(work, root, &listed);
    ingredient named = {.source = settle(work, &root->source->value, root->where),
                        .source_context =
                            arguments ? enter_instance(work, arguments, listed, root->where) : root->where,
                        .how = "used as a template here",
                        .how_place = root->source->value.place};
    // A spawner's template node is a scene's node like any other, so its source is the blueprint being instantiated.
    const char *first_home = NULL, **home = root->of->kind == BLUEPRINT_NODE ? &first_home : NULL;
    stack_file(work, entity, &named, list_start, home);
    stack_layer(work, entity, root, list_start, home);
    if (!arguments || arguments->kind != DIO_NODE_MAP)
        return;
    const layer *overrides = open_layer(work, arguments, root->where, LAYER_INSTANCE, NULL);
    DIO_PUSH(&entity->layers, overrides);
    DIO_PUSH(&entity->instances, named);
}

void stack_blueprint(resolver *work, draft *entity, const blueprint *root, const context *where) {
    const layer *own = open_layer(work, root->keys, where, LAYER_FILE, root);
    if (own->type == NODE_GROUP) {
        fault_in(work, where, DIO_MISPLACED_KEY, own->keys->place,
                 "a blueprint's root cannot be a group, which makes no entity");
        entity->incomplete = true;
    } else if (own->source) {
        stack_template_root(work, entity, own);
    } else {
        stack_layer(work, entity, own, entity->layers.count, NULL);
    }
}

void stack_layers(resolver *work, draft *entity, const ingredient *first) {
    for (const ingredient *at = first; at; at = at->next) {
        const char *first_home = NULL, **home = entity->is_state ? NULL : &first_home;
        if (at->source)
            stack_file(work, entity, at, 0, home);
        if (at->is_instance)
            DIO_PUSH(&entity->instances, *at);
        if (at->own)
            stack_layer(work, entity, at->own, 0, home);
    }
}
