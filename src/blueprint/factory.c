// Compiling factories, and keeping one for each blueprint.
#include "factory.h"
#include "resolver.h"

#include <stdlib.h>

enum { FEW_CHILDREN = 16 };

static void classify(factory *made, uint32_t node) {
    const library *self = made->library;
    const recipe *at = recipe_at(made, node);
    if (at->is_layer)
        return;
    if (at->has_references || at->extras->deferred_count)
        DIO_PUSH(&made->referring, node);
    if (at->extras->deferred_count)
        DIO_PUSH(&made->deferred, node);
    if (row_image_find(&at->image, self->global))
        DIO_PUSH(&made->globals, node);
    if (self->hooks.needs_finish && self->hooks.needs_finish(self->hooks.context, at))
        DIO_PUSH(&made->special, node);
}

// A child's size shows in the next one's offset, which spares looking at the recipes of leaves.
static void lay_out_children(factory *made, uint32_t node) {
    const recipe *parent = recipe_at(made, node);
    for (const recipe_child *child = parent->children, *end = child + parent->child_count; child < end; child++) {
        made->nodes[node + child->offset] = (tree_node){&child->made->image, node};
        made->labels[node + child->offset] = child;
        if ((child + 1 < end ? child[1].offset : parent->size) > child->offset + 1)
            lay_out_children(made, node + child->offset);
    }
}

static void flatten(factory *made, const recipe *root, const char *name) {
    made->count = root->size;
    made->nodes = dio_reallocate(NULL, made->count * sizeof *made->nodes);
    made->labels = dio_reallocate(NULL, made->count * sizeof *made->labels);
    recipe_child label = {.made = root, .name = intern(made->library, name, strlen(name)), .ordinal = 1};
    made->labels[0] = dio_arena_copy(&made->arena, &label, sizeof label);
    made->nodes[0] = (tree_node){&root->image, 0};
    if (root->child_count)
        lay_out_children(made, 0);
    for (uint32_t node = 0; node < made->count; node++) {
        prefetch_recipes(made, node);
        classify(made, node);
    }
    made->only_copies = !made->referring.count && !made->globals.count && !made->special.count;
}

void validate_recipe(const factory *from, const recipe *made, dio_diagnostics *diagnostics) {
    const library_hooks *hooks = &from->library->hooks;
    bool is_root = made == recipe_at(from, 0);
    bool states_known =
        !made->incomplete && !made->is_layer && !(from->in_fragment && is_root && !made->extras->state_count);
    if (!made->is_layer || is_root)
        hooks->validate(hooks->context, from, made, states_known ? made : NULL, diagnostics);
    for (uint32_t i = 0; i < made->extras->state_count; i++)
        hooks->validate(hooks->context, from, made->extras->states[i].layer, states_known ? made : NULL, diagnostics);
}

void validate_factory(const factory *made, dio_diagnostics *diagnostics) {
    for (uint32_t i = 0; i < made->recipes.count && !made->structural && made->library->hooks.validate; i++) {
        if (i + 2 * RECIPES_AHEAD < made->recipes.count)
            prefetch_recipe_pair(made->recipes.items[i + RECIPES_AHEAD], made->recipes.items[i + 2 * RECIPES_AHEAD]);
        validate_recipe(made, made->recipes.items[i], diagnostics);
    }
}

static scope *root_scope(factory *made, const factory_request *request) {
    const dio_node *arguments = request->arguments;
    if (arguments && !arguments->place.file && !request->is_scene) {
        dio_node copy = dio_node_copy(&made->arena, arguments);
        arguments = dio_arena_copy(&made->arena, &copy, sizeof copy);
    }
    return dio_arena_copy(&made->arena, &(scope){.arguments = arguments, .mode = request->mode}, sizeof(scope));
}

// A state's children are made long after the spawn, from a factory that all spawns share. So they cannot have values
// that wait for its arguments.
static bool defers_in_state(const recipe *made, bool in_state, dio_table *seen) {
    if (dio_table_insert(seen, (uintptr_t)made | in_state)->number++)
        return false;
    bool found = in_state && made->extras->deferred_count;
    for (uint32_t i = 0; !found && i < made->child_count; i++)
        found = defers_in_state(made->children[i].made, in_state, seen);
    for (uint32_t i = 0; !found && i < made->extras->state_count; i++)
        found = defers_in_state(made->extras->states[i].layer, true, seen);
    return found;
}

factory *resolve_factory(library *self, const factory_request *request, dio_diagnostics *diagnostics) {
    factory *made = dio_allocate(sizeof *made);
    *made = (factory){.library = self,
                      .source = request->source,
                      .scene = request->scene,
                      .in_fragment = request->mode == SCOPE_FRAGMENT};
    made->arguments = root_scope(made, request);
    resolver work = {.editor = make_editor(self, request->scene, diagnostics),
                     .arena = &made->arena,
                     .own_file = request->source ? request->source->file : NULL,
                     .stands_alone = request->stands_alone};
    work.editor.compiling = true;
    work.editor.in_fragment = made->in_fragment;
    // A scene's nodes each have the folder of what they import.
    context outermost = {.home = request->source && !request->is_scene ? request->source->folder : NULL,
                         .scope = made->arguments};
    const recipe *root = resolve_blueprint(&work, request->source,
                                           dio_arena_copy(&made->arena, &outermost, sizeof outermost), request->use);
    made->recipes = work.made;
    made->has_layers = work.made_layers;
    made->borrowers = work.borrowers;
    dio_table seen = {0};
    made->structural = work.editor.structural ||
                       (root && made->has_layers && request->mode == SCOPE_OPEN && defers_in_state(root, false, &seen));
    dio_table_free(&seen);
    self->met_limit |= work.gave_up;
    resolver_free(&work);
    if (!root) {
        free_factory(made);
        return NULL;
    }
    made->root = root;
    made->count = root->size;
    return made;
}

void expand_factory(factory *made, const factory_request *request, dio_diagnostics *diagnostics) {
    const char *name = request->name ? request->name : request->source ? request->source->name : "entity";
    if (!request->ignores_unused && !made->root->incomplete)
        check_arguments(made->arguments, name, diagnostics);
    flatten(made, made->root, name);
    if (request->is_scene)
        made->authored = dio_allocate(made->count * sizeof *made->authored);
    validate_factory(made, diagnostics);
}

factory *compile_factory(library *self, const factory_request *request, dio_diagnostics *diagnostics) {
    factory *made = resolve_factory(self, request, diagnostics);
    if (made)
        expand_factory(made, request, diagnostics);
    return made;
}

bool register_factory(factory *made, dio_diagnostics *diagnostics) {
    library *self = made->library;
    if (made->count >= MOST_NODES - self->node_count) {
        dio_report(diagnostics, DIO_OVER_LIMIT, made->source->keys->place,
                   "the game's scenes and blueprints together describe more entities than the limit of %d",
                   MOST_NODES - 1);
        free_factory(made);
        return false;
    }
    made->first_node = self->node_count;
    self->node_count += made->count;
    DIO_PUSH(&self->factories, made);
    return true;
}

void free_factory(factory *doomed) {
    if (!doomed)
        return;
    for (uint32_t i = 0; i < doomed->recipes.count; i++)
        row_image_release(&doomed->recipes.items[i]->image);
    free(doomed->recipes.items);
    free(doomed->nodes);
    free(doomed->borrowers.items);
    free(doomed->labels);
    free(doomed->referring.items);
    free(doomed->deferred.items);
    free(doomed->globals.items);
    free(doomed->special.items);
    free(doomed->authored);
    free(doomed->address);
    dio_table_free(&doomed->targets);
    dio_table_free(&doomed->child_index);
    dio_arena_free(&doomed->arena);
    free(doomed);
}

factory *keep_factory(library *self, factory *made, const void *key, size_t key_size, uint64_t failures,
                      dio_diagnostics *diagnostics) {
    if (made && !made->structural)
        link_factory(made, diagnostics);
    if (diagnostics->failures != failures) {
        free_factory(made);
        return NULL;
    }
    if (!made || !register_factory(made, diagnostics))
        return NULL;
    return dio_dictionary_insert(&self->factories_by_key, key, key_size)->value.pointer = made;
}

factory *shared_factory(library *self, const blueprint *source, recipe_use use, dio_diagnostics *diagnostics) {
    const scene_context *scene = source ? self->default_scene : NULL;
    uintptr_t key[] = {(uintptr_t)source, (uintptr_t)scene, use};
    const dio_word *known = dio_dictionary_find(&self->factories_by_key, key, sizeof key);
    if (known)
        return known->value.pointer;
    uint64_t failures = diagnostics->failures;
    if (source && use == AS_ENTITY)
        check_node_name(source->name, DIO_NOWHERE, diagnostics);
    factory *made = compile_factory(
        self, &(factory_request){.source = source, .scene = scene, .mode = SCOPE_OPEN, .use = use}, diagnostics);
    made = keep_factory(self, made, key, sizeof key, failures, diagnostics);
    if (made && !made->structural && !made->deferred.count)
        made->plain = made;
    return made;
}

factory *todays_factory(factory *from, dio_diagnostics *diagnostics) {
    if (!from || !from->address)
        return from;
    dio_node name = {.kind = DIO_NODE_SCALAR, .text = from->address, .count = (uint32_t)strlen(from->address)};
    from->library->files.attempt++;
    const blueprint *source =
        name.count ? find_blueprint(from->library, (whereabouts){0}, &name, NULL, diagnostics) : NULL;
    return source || !name.count ? shared_factory(from->library, source, AS_ENTITY, diagnostics) : NULL;
}

factory *closed_factory(factory *open, const dio_node *arguments, recipe_use use, dio_diagnostics *diagnostics) {
    library *self = open->library;
    dio_text key = {0};
    dio_text_format(&key, "%u:", open->first_node);
    if (arguments)
        add_arguments_key(arguments, &key);
    const dio_word *known = dio_dictionary_find(&self->factories_by_key, key.bytes, key.length);
    factory *made = known ? known->value.pointer : NULL;
    if (!made) {
        uint64_t failures = diagnostics->failures;
        made = compile_factory(
            self, &(factory_request){.source = open->source, .scene = open->scene, .arguments = arguments, .use = use},
            diagnostics);
        made = keep_factory(self, made, key.bytes, key.length, failures, diagnostics);
    }
    dio_text_free(&key);
    return made;
}

factory *state_factory(const factory *host, const recipe *state, dio_diagnostics *diagnostics) {
    library *self = host->library;
    const dio_word *known = dio_dictionary_find(&self->factories_by_key, &state, sizeof state);
    if (known)
        return known->value.pointer;
    factory *made = dio_allocate(sizeof *made);
    *made = (factory){
        .library = self, .source = host->source, .scene = host->scene, .arguments = host->arguments, .host = host};
    flatten(made, state, "state");
    return keep_factory(self, made, &state, sizeof state, diagnostics->failures, diagnostics);
}

static uint64_t child_key(uint32_t parent, uint32_t name, uint32_t ordinal) {
    return ((uint64_t)parent << 32 | name) * 0x9E3779B97F4A7C15U >> 1 ^ ordinal;
}

static bool is_child(const factory *within, uint32_t node, uint32_t parent, uint32_t name, uint32_t ordinal) {
    return within->nodes[node].parent == parent && within->labels[node]->name == name &&
           within->labels[node]->ordinal == ordinal;
}

uint32_t numbered_child(factory *within, uint32_t parent, uint32_t name, uint32_t ordinal) {
    const recipe *made = recipe_at(within, parent);
    if (made->child_count > FEW_CHILDREN) {
        bool is_indexed = dio_table_insert(&within->child_index, child_key(parent, 0, 0))->number++;
        for (uint32_t i = 0; !is_indexed && i < made->child_count; i++)
            dio_table_insert(&within->child_index, child_key(parent, made->children[i].name, made->children[i].ordinal))
                ->number = parent + made->children[i].offset;
        const dio_slot *found = dio_table_find(&within->child_index, child_key(parent, name, ordinal));
        // The keys are hashes, so a hit is checked, and two that met fall back on the search below.
        if (!found ||
            (found->number < within->count && is_child(within, (uint32_t)found->number, parent, name, ordinal)))
            return found ? (uint32_t)found->number : 0;
    }
    for (uint32_t i = 0; i < made->child_count; i++)
        if (is_child(within, parent + made->children[i].offset, parent, name, ordinal))
            return parent + made->children[i].offset;
    return 0;
}

uint32_t child_node(factory *within, uint32_t parent, const char *name, size_t length) {
    const char *mark = memchr(name, '#', length);
    const dio_dictionary *names = &within->library->names;
    const dio_word *word = dio_dictionary_find(names, name, mark ? (size_t)(mark - name) : length);
    size_t digits = mark ? strspn(mark + 1, "0123456789") : 0;
    if (!word || (mark && (mark + 1 + digits != name + length || digits > 9 || mark[1] == '0')))
        return 0;
    uint32_t ordinal = mark ? (uint32_t)strtoul(mark + 1, NULL, 10) : 1;
    return mark && ordinal < 2 ? 0 : numbered_child(within, parent, (uint32_t)(word - names->words.items), ordinal);
}
