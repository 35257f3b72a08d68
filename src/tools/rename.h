// A rename goes in steps, each with a file of its own:
//
//     subject   what the old name is
//     survey    every place where the compiler resolves a name, and to what (values.c, texts.c: inside values)
//     plan      the edits, which stay in memory
//     meaning   the game is surveyed again with those, and must mean the same
//     saving    only then are the files written
#pragma once

#include "../document/mentions.h"
#include "../game/game.h"

#include <diorama/editing.h>
#include <diorama/rename.h>

typedef struct subject {
    dio_rename_kind kind;
    const char *name, *new_name;
    const void *meaning;          // a component or a field
    const dio_declared *declared; // of either
    dio_place definition;         // where a node is named
    uint32_t ordinal;             // of a node that leaves its namesakes, as `torch#3` may; otherwise 0
    const blueprint *scene_file;  // of a node that is a scene
    const char *path;             // of a blueprint's file, without the extension
    bool is_entry;                // of a catalogue, or a template node
} subject;

typedef enum use_kind {
    USE_COMPONENT,
    USE_FIELD,
    USE_BLUEPRINT,
    USE_NODE,
    USE_UNRESOLVED, // a Lua expression, or a name that only the running game can give a meaning
    USE_PLAIN_TEXT, // a string that looks like a use, and counts as one unless the place has another
} use_kind;

// One name in a file.
typedef struct use {
    use_kind kind;
    bool declares;
    bool in_path, in_braces; // of a property; of a text
    dio_place place;
    const char *text; // as it was resolved, with parameters filled in; null if that is not known
    uint32_t offset, length;
    const void *meaning;  // a component, a field or a blueprint
    dio_place definition; // of a node
    uint32_t position;    // of a node among its parent's descendants, or 0 if that is not known
} use;

typedef struct survey {
    dio_game *game;
    const subject *renamed;
    DIO_ARRAY(use) uses;
    DIO_ARRAY(const dio_file *) unread; // documents that are not blueprints, or are faulty ones
    dio_dictionary facts;               // what must hold before and after -> the dio_place that it is about
    uint32_t warnings;

    dio_listener listener;
    dio_diagnostics ignored;        // which have the listener
    editor *edits;                  // while a factory is surveyed
    const factory *within;          // the same
    const recipe *holder;           // whose values are being read
    const recipe *host;             // of which that is a state, or null
    const dio_component *component; // that the value is for, or null
    bool is_reading;                // a value for its names, rather than compiling one
    dio_table roles;                // a built-in dio_field -> its field_role
    dio_arena arena;
} survey;

typedef struct changed_file {
    const dio_file *file;
    const char *location, *new_location; // on disk; they are the same pointer unless the file moves
    const char *new_name;                // as shown to the user, or null
    dio_editing *editing;                // while the plan is made
    dio_text bytes;
} changed_file;

typedef struct plan {
    const survey *found;
    const subject *renamed;
    dio_diagnostics *diagnostics;
    bool leaves_no_was;
    DIO_ARRAY(changed_file *) files;
    dio_dictionary by_location;
    dio_dictionary edited; // places
    dio_dictionary follow; // the places that name a node which is renamed
    dio_arena arena;
} plan;

// rename_subject.c
bool find_subject(survey *work, const dio_rename_desc *desc, subject *found, dio_diagnostics *diagnostics);
const char *without_extension(dio_arena *arena, const char *path);
// Whether the blueprint is the subject, or lies in the file that is.
bool is_subject_blueprint(const subject *renamed, const blueprint *candidate, dio_arena *arena);

// rename_survey.c
// Loads the game as `check` does. Returns false if it has errors.
bool open_survey(survey *work, const dio_game_desc *desc);
void finish_survey(survey *work, const subject *renamed);
void free_survey(survey *work);
// The use is of `length` bytes of the node's text from `offset`. Returns null if the node is in no file.
use *add_use(survey *work, use_kind kind, const dio_node *node, size_t offset, size_t length, const void *meaning);
// Every file of the game's own sources, each under the innermost source that has it.
typedef DIO_ARRAY(shelved_path) shelved_paths;
shelved_paths list_game_files(dio_game *game);

// rename_values.c
// Reads the node as a value, for the names in it.
void survey_value(survey *work, const dio_type *type, const dio_node *node);
// Whether its value is the names of other components.
bool lists_components(const dio_component *component);
void survey_edit(survey *work, const edit *change);
void survey_event(survey *work, const dio_node *event);
void survey_reference(survey *work, const dio_node *reference);
void survey_scene_name(survey *work, const dio_node *name);
void survey_steps(survey *work, const dio_node *node);
// Where a property path leads. Each is null if it leads to none.
typedef struct destination {
    const dio_component *component;
    const dio_field *field; // the last on the way, of which the end may be an item
    const dio_type *type;
} destination;
// The path is `length` bytes of the node's text from `offset`.
destination survey_property_at(survey *work, const dio_node *node, size_t offset, size_t length);

// rename_texts.c
// What a built-in field holds, where its type says only that it is a string or a document.
typedef enum field_role { NO_ROLE, HOLDS_WORDING, HOLDS_PROPERTIES, HOLDS_EVENT, HOLDS_STEPS } field_role;
void find_roles(survey *work);
field_role role_of_field(const survey *work, const dio_field *field);
void survey_by_role(survey *work, const dio_field *field, const dio_node *node);
void survey_by_type(survey *work, const dio_type *type, const dio_node *node);
// The properties in braces, in a text or in all of a language's.
void survey_wording(survey *work, const dio_node *node);
// Where the next property in braces starts, or null.
const char *next_braced(const char *text);

// rename_declarations.c
void survey_declarations(survey *work, shelved_path found);

// rename_meaning.c
void note_factory(survey *work, const factory *made);
void note_uses(survey *work);
// Reports the first thing that differs.
bool means_the_same(const survey *before, const survey *after, dio_diagnostics *diagnostics);

// rename_plan.c
bool make_plan(plan *work);
void free_plan(plan *work);
// Null, with an error, if the file cannot be changed.
changed_file *open_file(plan *work, const dio_file *file, dio_place blame);
// A set of places, which go by where they start.
void note_place(dio_dictionary *places, dio_place place);
bool has_place(const dio_dictionary *places, dio_place place);

// rename_former.c
// Both leave a `was`. The first is for a use that declares the subject, and the second for a file's own keys.
void rename_declaration(plan *work, const use *declaring);
void mark_blueprint(plan *work, const blueprint *marked);

// rename_words.c
typedef enum word_match { MATCH_EXACT, MATCH_FOLDED, MATCH_CODE } word_match;
// The length of the word at `at` if it is the name, or 0. In code a dash may be a minus.
size_t match_word(const char *text, const char *at, const char *name, word_match how);
// Warns of what has the old name and is not changed.
void report_leftovers(const plan *work);
// The same for a use that a parameter completes, as found in the game that has been renamed.
void report_former_names(const survey *after, dio_diagnostics *diagnostics);

// rename_saving.c
// Whether these are the bytes that the file had when it was read.
bool is_original(const changed_file *changed, const dio_text *bytes);
bool check_writable(const plan *work);
bool save_files(const plan *work);
