// Finding again the factories that made a snapshot's trees and layers.
#include "../document/lookup.h"
#include "plan.h"

#include <stdlib.h>

enum { DEEPEST_MAKER = DIO_MAX_BLUEPRINT_DEPTH };

scene *resolve_scene(const plan *work, slice name) {
    const dio_game *game = work->game;
    scene *renamed = NULL;
    for (scene *listed = game->scenes.items; listed && listed < game->scenes.items + game->scenes.count; listed++) {
        if (slice_is(name, listed->name))
            return listed;
        renamed = !renamed && was_named(value_under(listed->source->keys, "was"), name) ? listed : renamed;
    }
    return renamed;
}

static void index_former_names(plan *work, const blueprint *renamed) {
    const dio_node *names;
    for (uint32_t count = dio_node_several(value_under(renamed->keys, "was"), &names); count--;) {
        if (!dio_node_text(&names[count]))
            continue;
        const char *mark = strrchr(names[count].text, '#');
        const char *name = mark                              ? mark + 1
                           : renamed->kind == BLUEPRINT_FILE ? dio_path_stem(&work->arena, names[count].text)
                                                             : names[count].text;
        dio_dictionary_insert(&work->former_blueprints, name, strlen(name))->value.constant = renamed;
    }
}

// Nothing leads to a renamed blueprint but its own `was`, so every file is read, once.
static void index_former_blueprints(plan *work) {
    library *self = &work->game->library;
    dio_diagnostics ignored = {0};
    dio_dictionary_insert(&work->former_blueprints, "", 0);
    for (uint32_t source = self->files.sources.count; source--;) {
        dio_paths paths = {0};
        dio_source_list(self->files.sources.items[source].source, "", true, &work->arena, &paths);
        for (uint32_t i = 0; i < paths.count; i++) {
            blueprint *all;
            document *read =
                dio_path_is_document(paths.items[i])
                    ? shelf_document(&self->files, (shelved_path){source, paths.items[i]}, DIO_NOWHERE, &ignored)
                    : NULL;
            for (uint32_t count = read ? blueprints_in(self, read, &all, &ignored) : 0; count--;)
                index_former_names(work, &all[count]);
        }
        free(paths.items);
    }
    dio_diagnostics_free(&ignored);
}

static const blueprint *find_at(library *self, const char *address, dio_diagnostics *faults) {
    dio_node name = {.kind = DIO_NODE_SCALAR, .text = address, .count = (uint32_t)strlen(address)};
    return find_blueprint(self, (whereabouts){0}, &name, NULL, faults);
}

// The first that some value names, and that has or had this name.
static const blueprint *find_known_template(const library *self, const char *file, slice name) {
    for (uint32_t i = 0; i < self->template_names.words.count; i++) {
        const blueprint *node = self->template_names.words.items[i].value.constant;
        if (strcmp(node->file->path, file) == 0 &&
            (slice_is(name, node->name) || was_named(value_under(node->keys, "was"), name)))
            return node;
    }
    return NULL;
}

const char *saved_name(plan *work, const char *address) {
    const char *mark = strrchr(address, '#');
    return mark ? dio_arena_string(&work->arena, mark + 1, strcspn(mark + 1, "~"))
                : dio_path_stem(&work->arena, address);
}

// A blueprint whose file has moved, or has another extension, is found as its name alone would find it.
static const blueprint *find_saved_blueprint(plan *work, const char *address, dio_diagnostics *faults) {
    library *self = &work->game->library;
    dio_diagnostics ignored = {0};
    const blueprint *found = find_at(self, address, &ignored);
    const char *mark = strrchr(address, '#');
    const char *file = mark ? dio_arena_string(&work->arena, address, (size_t)(mark - address)) : address;
    const char *stem = dio_path_stem(&work->arena, file);
    slice name = slice_of(saved_name(work, address));
    bool is_faulty = !found && !mark && shelf_locate(&self->files, file + (*file == '/')).path;
    const char *folders[] = {dio_path_folder(&work->arena, file), NULL};
    for (size_t i = 0; !found && !is_faulty && i < DIO_COUNT(folders); i++)
        found =
            find_at(self,
                    dio_arena_format(&work->arena, "%s%s%s%s%.*s", folders[i] ? folders[i] : "", folders[i] ? "/" : "",
                                     stem, mark ? "#" : "", mark ? (int)name.length : 0, name.text),
                    &ignored);
    dio_diagnostics_free(&ignored);
    // A template node whose parameters have other values now is bound under another address.
    if (mark && (!found || (strchr(mark, '~') && found->parameter_count))) {
        const blueprint *bound = find_known_template(self, file + (*file == '/'), name);
        found = bound ? bound : found;
    }
    if (!found && !is_faulty && !work->former_blueprints.words.count)
        index_former_blueprints(work);
    const dio_word *renamed =
        found || is_faulty ? NULL : dio_dictionary_find(&work->former_blueprints, name.text, name.length);
    self->files.attempt++;
    return found                                ? found
           : renamed && renamed->value.constant ? renamed->value.constant
                                                : find_at(self, address, faults);
}

typedef struct guessing {
    plan *plan;
    const volume *from;
} guessing;

static const char *guess_id(void *data, const char *saved) {
    const guessing *work = data;
    return assumed_id(work->plan, work->from, saved);
}

static dio_node unpack_arguments(plan *work, const volume *from, packed arguments) {
    dio_node saved = unpack_node(&arguments, DIO_NOWHERE, &work->arena, 0);
    return *with_mapped_ids(&saved, guess_id, &(guessing){work, from}, &work->arena);
}

// A template node gets its values back, even if the spawner that gave them is gone.
static const blueprint *find_source(plan *work, const volume *from, packed maker, const char *address,
                                    dio_diagnostics *faults) {
    const blueprint *found = find_saved_blueprint(work, address, faults);
    packed saved = packed_find(maker, "bound"), giver = packed_find(maker, "bound-in");
    const blueprint *node = found && found->binding ? found->binding->node : found;
    if (!node || node->kind != BLUEPRINT_NODE || !node->parameter_count || peek(saved).kind != TOKEN_MAP ||
        (giver && strcmp(found->address, address) == 0))
        return found;
    dio_node values = unpack_arguments(work, from, saved);
    return bind_again(&work->game->library, node, &values, giver ? packed_string(giver, &work->arena) : "", faults);
}

// The shared factory, whatever its arguments.
static factory *find_open(plan *work, const volume *from, packed maker, dio_diagnostics *faults) {
    library *self = &work->game->library;
    packed attached = packed_find(maker, "attached"), address = attached ? attached : packed_find(maker, "blueprint");
    const blueprint *source =
        address ? find_source(work, from, maker, packed_string(address, &work->arena), faults) : NULL;
    const scene *within = resolve_scene(work, packed_text(packed_find(maker, "in")));
    const scene_context *current = self->default_scene;
    self->default_scene = within ? within->context : NULL;
    factory *open =
        source || !address ? shared_factory(self, source, attached ? AS_ATTACHMENT : AS_ENTITY, faults) : NULL;
    self->default_scene = current;
    return open;
}

static factory *find_for_state(plan *work, volume *from, packed maker, dio_diagnostics *faults) {
    factory *host =
        work->maker_depth++ < DEEPEST_MAKER ? resolve_maker(work, from, packed_find(maker, "of"), NULL, NULL) : NULL;
    work->maker_depth--;
    uint32_t node;
    const recipe_state *state =
        host && resolve_node(work, from, host, packed_text(packed_find(maker, "node")), &node)
            ? find_state(host->library, recipe_at(host, node), packed_string(packed_find(maker, "state"), &work->arena))
            : NULL;
    return state ? state_factory(host, state->layer, faults) : NULL;
}

// Arguments that the blueprint has no more use for are left out, rather than lose the entity.
static const dio_node *read_arguments(plan *work, volume *from, const factory *open, packed arguments) {
    if (peek(arguments).kind != TOKEN_MAP)
        return NULL;
    dio_node all = unpack_arguments(work, from, arguments), used = dio_make_map(NULL, 0);
    for (uint32_t i = 0; all.kind == DIO_NODE_MAP && i < all.count; i++) {
        dio_diagnostics unused = {0};
        scope trial = open ? *open->arguments : (scope){0};
        dio_node one = dio_make_map(&all.entries[i], 1);
        trial.arguments = &one;
        trial.mode = SCOPE_GIVEN;
        if (open && !open->structural)
            check_arguments(&trial, "", &unused);
        if (!unused.failures)
            dio_map_node_add(&work->arena, &used, all.entries[i].key.text, all.entries[i].value);
        dio_diagnostics_free(&unused);
    }
    return used.count ? dio_arena_copy(&work->arena, &used, sizeof used) : NULL;
}

static factory *find_maker(plan *work, volume *from, packed maker, dio_diagnostics *faults) {
    packed name = packed_find(maker, "scene");
    scene *listed = name ? resolve_scene(work, packed_text(name)) : NULL;
    if (packed_find(maker, "state"))
        return find_for_state(work, from, maker, faults);
    if (listed)
        return scene_factory(work->game, listed, read_arguments(work, from, NULL, packed_find(maker, "arguments")),
                             faults);
    if (name)
        return slice_is(packed_text(name), "game") ? work->game->root_factory : NULL;
    return find_open(work, from, maker, faults);
}

// A load goes on without what a faulty file made.
static void pass_on(plan *work, dio_diagnostics *faults) {
    for (uint32_t i = 0; i < faults->list.count; i++) {
        const dio_remark *remark = &faults->list.items[i]->remark;
        if (faults->list.items[i]->severity == DIO_ERROR)
            dio_report(work->diagnostics, DIO_MISFIT, DIO_NOWHERE, "%s%s%s", remark->file ? remark->file : "",
                       remark->file ? dio_arena_format(&work->arena, ":%u: ", remark->line) : "", remark->message);
    }
    dio_diagnostics_free(faults);
}

factory *resolve_maker(plan *work, volume *from, packed maker, packed arguments, const dio_node **deferred) {
    if (peek(maker).kind != TOKEN_MAP)
        return NULL;
    // A fault in a file stops a reload.
    dio_diagnostics own = {0}, *faults = work->desc->is_reload ? work->diagnostics : &own;
    size_t size = (size_t)(skip(maker) - maker);
    const dio_word *known = dio_dictionary_find(&from->makers, maker, size);
    factory *made = known ? known->value.pointer : NULL;
    if (!known) {
        work->game->library.files.attempt++;
        made = find_maker(work, from, maker, faults);
        dio_dictionary_insert(&from->makers, maker, size)->value.pointer = made;
    }
    if (made && !made->authored && !made->host && made->plain != made) {
        bool is_layer = recipe_at(made, 0)->is_layer;
        const dio_node *given =
            read_arguments(work, from, made, arguments ? arguments : packed_find(maker, "arguments"));
        if (given && deferred && !made->structural && !is_layer)
            *deferred = given;
        else if (deferred || is_layer || made->structural)
            made = closed_factory(made, given, is_layer ? AS_ATTACHMENT : AS_ENTITY, faults);
    }
    if (own.list.items)
        pass_on(work, &own);
    return made;
}
