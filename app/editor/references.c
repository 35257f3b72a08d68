// Keeping `entity(...)` and `child(...)` true when nodes change their ids.
#include "sites.h"

#include <stdlib.h>

typedef struct redirection {
    const request *asked;
    const id_changes *changes;
    open_file *file;
    dio_node steps[DIO_MAX_DOCUMENT_DEPTH + 1];
} redirection;

// The part of the id after the ancestor's and its slash; null if it is no descendant.
static const char *below(const char *ancestor, const char *id) {
    return dio_starts_with(id, ancestor) && id[strlen(ancestor)] == '/' ? id + strlen(ancestor) + 1 : NULL;
}

static const char *new_id(const redirection *work, const char *id) {
    for (uint32_t i = 0; i < work->changes->count; i++) {
        id_change change = work->changes->items[i];
        if (strcmp(change.from, id) == 0 || below(change.from, id))
            return dio_arena_format(work->asked->arena, "%s%s", change.to, id + strlen(change.from));
    }
    return id;
}

// By way of `..`, which holds in a blueprint too; or if the two are in different trees, the id itself.
static const char *way_between(const char *host, const char *target, dio_arena *arena) {
    const char *up = "..";
    for (const char *above = dio_path_folder(arena, host); *above; above = dio_path_folder(arena, above)) {
        if (strcmp(above, target) == 0 || below(above, target))
            return dio_arena_format(arena, "%s%s", up, target + strlen(above));
        up = dio_arena_format(arena, "../%s", up);
    }
    return target;
}

// The id of the nearest descendant with that name or path, or null.
static const char *find_descendant(const redirection *work, dio_outline_node host, const char *path) {
    dio_arena *arena = work->asked->arena;
    const char *rest = dio_arena_format(arena, "/%s", path);
    dio_outline_nodes queue = {0};
    dio_outline_node found = {0};
    DIO_PUSH(&queue, host);
    for (uint32_t i = 0; i < queue.count && !found.from; i++) {
        found = dio_outline_find(entity_round(queue.items[i]), rest);
        dio_outline_children(queue.items[i], &queue);
    }
    free(queue.items);
    return found.from ? address_of(editor_of(work->asked), found, arena) : NULL;
}

// What is to be written for `entity(path)` or `child(path)`; null if it holds as it is.
static const char *redirected(const redirection *work, dio_outline_node host, bool is_child, const char *path) {
    dio_arena *arena = work->asked->arena;
    if (!is_child && !dio_starts_with(path, ".."))
        return new_id(work, path) == path ? NULL : dio_arena_format(arena, "entity(%s)", new_id(work, path));
    const char *from = host.from ? address_of(editor_of(work->asked), entity_round(host), arena) : NULL;
    const char *target = !from ? NULL : is_child ? find_descendant(work, host, path) : dio_path_join(arena, from, path);
    if (!target)
        return NULL;
    const char *new_from = new_id(work, from), *new_target = new_id(work, target);
    const char *inner = below(new_from, new_target);
    const char *reached = is_child ? NULL : dio_path_join(arena, new_from, path);
    if (is_child ? inner && dio_ends_with(new_target, dio_arena_format(arena, "/%s", path))
                 : reached && strcmp(reached, new_target) == 0)
        return NULL;
    return inner ? dio_arena_format(arena, "child(%s)", inner)
                 : dio_arena_format(arena, "entity(%s)", way_between(new_from, new_target, arena));
}

// A reference may be a part of the text, as in `owner=entity(cave/rat)` or `$(owner: child(rat))`, but not of prose.
static bool stands_as_value(const char *text, const char *start, const char *end) {
    const char *before = start - (start > text && strchr("\"'", start[-1]));
    if (before > text && before[-1] == '=')
        return true;
    return start == text ? !*end : strstr(text, "$(") && end[strspn(end, " ")] == ')';
}

static void redirect_text(redirection *work, dio_outline_node host, const char *old, uint32_t depth) {
    dio_arena *arena = work->asked->arena;
    const char *rest = old;
    dio_text done = {0};
    for (const char *open = old, *close; (open = strchr(open, '(')) && (close = strchr(open, ')')); open++) {
        const char *word = open;
        while (word > rest && word[-1] >= 'a' && word[-1] <= 'z')
            word--;
        bool is_child = dio_starts_with(word, "child(");
        const char *reference =
            (is_child || dio_starts_with(word, "entity(")) && word >= rest && stands_as_value(old, word, close + 1)
                ? redirected(work, host, is_child, dio_arena_string(arena, open + 1, (size_t)(close - open - 1)))
                : NULL;
        if (reference) {
            dio_text_format(&done, "%.*s%s", (int)(word - rest), rest, reference);
            rest = close + 1;
        }
    }
    if (rest == old)
        return;
    const char *text = dio_arena_format(arena, "%s%s", done.bytes, rest);
    dio_text_free(&done);
    dio_route route = dio_make_list(work->steps, depth);
    // What an alias repeats has followed its anchor.
    const dio_node *now = node_at(work->file, route);
    if (now && strcmp(now->text, text) != 0)
        set_at(work->asked, work->file, route, dio_make_string(arena, text));
}

// The node that the member at this depth makes or patches; or if it is no such member, the host.
static dio_outline_node host_within(const redirection *work, dio_outline_node host, const dio_node *member,
                                    uint32_t depth) {
    const dio_node *step = &work->steps[depth], *holder = step;
    while (holder > work->steps && is_index_step(--holder)) {
    }
    bool is_instance = is_blueprint_key(holder->text, "instances");
    if (!host.from || holder == step ||
        !(is_instance || is_blueprint_key(holder->text, "children") || is_blueprint_key(holder->text, "scene")))
        return host;
    const dio_node *id = is_instance && is_index_step(step) ? dio_node_find(member, "id") : NULL;
    const char *name = id && dio_node_text(id) ? id->text : is_index_step(step) ? NULL : without_operator(step->text);
    dio_outline_node found = {0};
    if (name && (!is_instance || holder + 1 == step))
        found = dio_outline_find(entity_round(host), dio_arena_format(work->asked->arena, "/%s", name));
    return found.from ? found : host;
}

static void redirect_in(redirection *work, dio_outline_node host, const dio_node *node, uint32_t depth) {
    if (node->kind == DIO_NODE_SCALAR && strchr(node->text, '('))
        redirect_text(work, host, node->text, depth);
    bool has_members = (node->kind == DIO_NODE_MAP || node->kind == DIO_NODE_LIST) && depth < DIO_COUNT(work->steps);
    for (uint32_t i = 0; has_members && i < node->count; i++) {
        const dio_node *member = node->kind == DIO_NODE_MAP ? &node->entries[i].value : &node->items[i];
        work->steps[depth] =
            node->kind == DIO_NODE_MAP ? node->entries[i].key : dio_make_integer(work->asked->arena, i);
        work->steps[depth].style = node->kind == DIO_NODE_MAP ? DIO_QUOTED : DIO_PLAIN;
        redirect_in(work, host_within(work, host, member, depth), member, depth + 1);
    }
}

// Text with a zero in it is UTF-16 or MessagePack, and has to be parsed to tell.
static bool may_refer(const open_file *file) {
    const char *text = dio_text_string(&file->disk.bytes);
    return strlen(text) < file->disk.bytes.length || strstr(text, "entity(");
}

static void redirect_in_source(redirection *work, const dio_source *source, dio_dictionary *seen) {
    dio_arena *arena = work->asked->arena;
    dio_paths paths = {0};
    dio_source_list(source, "", true, arena, &paths);
    for (uint32_t i = 0; i < paths.count && !has_failed(work->asked); i++) {
        const char *name = dio_source_display(source, paths.items[i], arena);
        if (!dio_path_is_document(name) || dio_dictionary_insert(seen, name, strlen(name))->value.number++)
            continue;
        request quiet = *work->asked;
        quiet.diagnostics = &(dio_diagnostics){0};
        work->file = find_file(&quiet, name);
        dio_diagnostics_free(quiet.diagnostics);
        if (work->file && is_writable_file(work->file) && may_refer(work->file) && try_draft(work->asked, work->file))
            redirect_in(work, (dio_outline_node){0}, dio_draft_root(work->file->draft), 0);
    }
    free(paths.items);
}

void redirect_references(const request *asked, dio_outline_node node, const id_changes *changes) {
    dio_outline_node root = {.from = node.from};
    site own = find_site(asked, root);
    if (has_failed(asked))
        return;
    redirection work = {.asked = asked, .changes = changes, .file = own.file};
    // The other entries of a catalogue are other trees.
    uint32_t depth = dio_outline_describe(root).root_entry ? own.route.count : 0;
    for (uint32_t i = 0; i < depth; i++)
        work.steps[i] = own.route.items[i];
    redirect_in(&work, root, node_at(own.file, route_start(own.route, depth)), depth);
    dio_dictionary seen = {0};
    dio_dictionary_insert(&seen, own.file->name, strlen(own.file->name))->value.number++;
    for (uint32_t i = 0; dio_game_source(asked->game, i); i++)
        redirect_in_source(&work, dio_game_source(asked->game, i), &seen);
    dio_dictionary_free(&seen);
}
