// Listening to the compiler for the paths that it follows.
#include "../document/inner_nodes.h"
#include "../document/mentions.h"
#include "../game/game.h"

#include <diorama/file_uses.h>

#include <stdlib.h>
#include <string.h>

// In a blueprint that is read by itself, a step's path is taken to lead to a file that some user could supply.
typedef struct guess {
    uint32_t use, line, column;
} guess;

typedef struct hearing {
    const char *file; // the only one whose uses are wanted, or null
    dio_arena *arena;
    dio_file_uses *uses;
    dio_listener listener;
    dio_diagnostics ignored; // which have the listener
    dio_place key;           // of the field that was named last
    char field[DIO_MAX_NAME];
    const dio_subject *subject; // whose values are being read again, or null
    DIO_ARRAY(guess) guesses;
} hearing;

// Pairs have places of their own only where the file spells them plainly. Otherwise each has the whole scalar's.
static bool follows_key(dio_place key, dio_place value) {
    return key.file == value.file &&
           (key.start == value.start ||
            (key.end < value.start && value.start <= key.end + 2 && key.file->text[key.end] == '='));
}

static bool is_wanted(const hearing *self, const dio_node *node) {
    return node->kind == DIO_NODE_SCALAR && node->place.file &&
           (!self->file || strcmp(node->place.file->name, self->file) == 0);
}

static void add_use(hearing *self, dio_file_use_kind kind, const dio_node *name, const char *target,
                    uint32_t definition) {
    if (!is_wanted(self, name))
        return;
    dio_arena *arena = self->arena;
    if (self->file && *target && *name->text == '/')
        DIO_PUSH(&self->guesses,
                 (guess){self->uses->count, dio_place_line(name->place), dio_place_column(name->place)});
    DIO_PUSH(
        self->uses,
        (dio_file_use){.kind = kind,
                       .file = self->file ? self->file : dio_arena_format(arena, "%s", name->place.file->name),
                       .offset = name->place.start,
                       .field = follows_key(self->key, name->place) ? dio_arena_format(arena, "%s", self->field) : "",
                       .text = dio_arena_string(arena, name->text, name->count),
                       .target = dio_arena_string(arena, target, strlen(target)),
                       .definition = definition});
}

static void add_asset(hearing *self, const dio_node *name, const char *path) {
    if (is_wanted(self, name))
        add_use(self, DIO_USES_ASSET, name,
                path ? dio_arena_format(self->arena, "/%s%s", path, name->text + strcspn(name->text, "#")) : "", 0);
}

static void add_blueprint(hearing *self, const dio_node *name, const blueprint *found) {
    bool is_local = found->kind == BLUEPRINT_NODE && found->file == name->place.file;
    add_use(self, DIO_USES_BLUEPRINT, name, found->address, is_local ? found->keys->place.start : 0);
}

// The script of a `call` step is looked for by its module, which has no listener. It may be named as `require` would.
static void add_script(hearing *self, const dio_node *function) {
    const factory *from = self->subject->from;
    dio_node name = dio_subject_locate_name(self->subject, function, DIO_ASSET, self->arena);
    char *path = dio_arena_string(self->arena, name.text, strcspn(name.text, "#"));
    bool is_module = !dio_ends_with(path, ".lua");
    for (char *dot = path; is_module && !strchr(name.text, '/') && (dot = strchr(dot, '.'));)
        *dot = '/';
    whereabouts where = {.holder = name.place.file, .shared = from->scene ? from->scene->shared : NULL};
    add_asset(self, &name,
              shelf_search(&from->library->files, where, SEARCH_ASSET,
                           is_module ? dio_arena_format(self->arena, "%s.lua", path) : path, NULL)
                  .path);
}

static void add_scripts_in(hearing *self, const dio_node *steps) {
    const dio_entry *call = dio_node_find_key(steps, "call");
    if (call && is_wanted(self, &call->value) && strchr(call->value.text, '#'))
        add_script(self, &call->value);
    for (uint32_t i = 0; i < inner_count(steps); i++)
        add_scripts_in(self, &steps->items[i]);
}

static void read_again(hearing *self, const factory *from, const recipe *made) {
    editor edits = make_editor(from->library, from->scene, &self->ignored);
    edits.in_fragment = from->in_fragment;
    edits.forgiving = true;
    dio_subject subject = {from, made, NULL};
    self->subject = &subject;
    for (uint32_t i = 0; i < made->image.part_count; i++) {
        const dio_component *component = made->image.parts[i].component;
        void *value = dio_arena_allocate(&edits.scratch, component->size);
        if (replay_edits(&edits, made, component, value))
            dio_value_release(component->value.type, value);
    }
    self->subject = NULL;
    dio_arena_free(&edits.scratch);
}

static void add_scripts_of(hearing *self, const factory *from) {
    for (uint32_t i = 0; i < from->recipes.count; i++) {
        const recipe *made = from->recipes.items[i];
        const edit *own = made->edits;
        while (own && !(own->key.file && strcmp(own->key.file->name, self->file) == 0))
            own = own->next;
        if (own)
            read_again(self, from, made);
    }
}

static void hear(void *data, mention_kind kind, const dio_node *node, const void *meaning) {
    hearing *self = data;
    const dio_type *type = kind == MENTION_VALUE ? meaning : NULL;
    if (kind == MENTION_FIELD && node->count < sizeof self->field) {
        self->key = node->place;
        memcpy(self->field, node->text, node->count + 1);
    } else if (kind == MENTION_ASSET) {
        add_asset(self, node, meaning);
    } else if (kind == MENTION_BLUEPRINT) {
        add_blueprint(self, node, meaning);
    } else if (kind == MENTION_FRAGMENT) {
        add_scripts_of(self, meaning);
    } else if (type && type->kind == DIO_STRING && self->file) {
        add_use(self, DIO_USES_NO_FILE, node, "", 0);
    } else if (type && type->kind == DIO_DOCUMENT && self->subject) {
        add_scripts_in(self, node);
    }
}

static void start_hearing(hearing *self) {
    self->listener = (dio_listener){hear, self};
    self->ignored.listener = &self->listener;
}

// With its template nodes, which join the list of what is unchecked.
static void read_blueprint(hearing *self, library *within, const char *name) {
    dio_node named = dio_make_string(self->arena, name);
    const blueprint *found = find_blueprint(within, (whereabouts){0}, &named, NULL, &self->ignored);
    uint32_t next = within->unchecked.count;
    within->checking = true;
    if (found)
        note_reachable(within, found, NULL);
    for (; !within->met_limit && next < within->unchecked.count; next++)
        check_fragment(within, within->unchecked.items[next], false, &self->ignored);
}

// Where a real user has been seen to find nothing.
static void drop_wrong_guesses(hearing *self) {
    for (uint32_t i = 0; i < self->ignored.list.count; i++) {
        const dio_diagnostic *fault = self->ignored.list.items[i];
        if (fault->code != DIO_MISSING_FILE || !fault->remark.file || strcmp(fault->remark.file, self->file) != 0)
            continue;
        for (uint32_t j = 0; j < self->guesses.count; j++)
            if (self->guesses.items[j].line == fault->remark.line &&
                self->guesses.items[j].column == fault->remark.column)
                self->uses->items[self->guesses.items[j].use].target = "";
    }
}

void dio_list_file_uses(const dio_game_desc *game, const char *file, const char *also, dio_arena *arena,
                        dio_file_uses *uses) {
    hearing self = {.file = dio_arena_format(arena, "%s", file), .arena = arena, .uses = uses};
    start_hearing(&self);
    dio_game *loaded = load_checked_game(game, &self.ignored);
    self.key = DIO_NOWHERE;
    // The fault may lie in a blueprint that nothing uses.
    if (!loaded) {
        dio_diagnostics faults = {0};
        loaded = dio_game_load(game, &faults);
        dio_diagnostics_free(&faults);
    }
    for (uint32_t i = 0; loaded && i < loaded->library.scenes.words.count; i++)
        add_scripts_of(&self, loaded->library.scenes.words.items[i].value.pointer);
    if (loaded && also)
        read_blueprint(&self, &loaded->library, also);
    drop_wrong_guesses(&self);
    free(self.guesses.items);
    dio_game_destroy(loaded);
    dio_diagnostics_free(&self.ignored);
}

// What was imported is in the contexts of the edits that it brought. `seen` has contexts and recipes.
static void hear_recipe(hearing *self, const factory *from, const recipe *made, dio_table *seen) {
    if (dio_table_insert(seen, (uintptr_t)made)->number++)
        return;
    for (const edit *change = made->edits; change; change = change->next)
        for (const context *at = change->where; at && !dio_table_insert(seen, (uintptr_t)at)->number++;
             at = at->outer) {
            dio_place place = at->trail.place;
            if (at->entered && place.file)
                add_blueprint(self,
                              &(dio_node){.kind = DIO_NODE_SCALAR,
                                          .place = place,
                                          .text = place.file->text + place.start,
                                          .count = place.end - place.start},
                              at->entered);
        }
    read_again(self, from, made);
    for (uint32_t i = 0; i < made->extras->state_count; i++)
        hear_recipe(self, from, made->extras->states[i].layer, seen);
    // The modules read the steps.
    if (!from->structural && from->library->hooks.validate)
        validate_recipe(from, made, &self->ignored);
    for (uint32_t i = 0; i < made->child_count; i++)
        hear_recipe(self, from, made->children[i].made, seen);
}

void dio_outline_file_uses(dio_outline_node node, dio_arena *arena, dio_file_uses *uses) {
    hearing self = {.arena = arena, .uses = uses};
    start_hearing(&self);
    dio_table seen = {0};
    dio_outline_nodes waiting = {0};
    if (node.from)
        DIO_PUSH(&waiting, node);
    while (waiting.count) {
        node = waiting.items[--waiting.count];
        if (node.group)
            dio_outline_children(node, &waiting);
        else
            hear_recipe(&self, node.from, recipe_at(node.from, node.node), &seen);
    }
    free(waiting.items);
    dio_table_free(&seen);
    dio_diagnostics_free(&self.ignored);
}
