// A game's sources in order, with its kits after them, and the search that gives a name its file.
#pragma once

#include <diorama/document.h>
#include <diorama/files.h>

typedef struct shelved_source {
    dio_source *source;
    dio_dictionary probed;    // path -> its dio_path_kind plus one
    dio_dictionary documents; // path -> document
} shelved_source;

typedef struct shelf {
    DIO_ARRAY(shelved_source) sources;
    uint32_t game_count; // the sources after these are kits
    dio_paths roots;     // where blueprints are looked for
    dio_arena arena;
    // Grows with each operation that has its own diagnostics. A faulty file is read again in each, to report again.
    uint32_t attempt;
    // Reads the files of other kinds that modules know, as a module's `translate` does; or null.
    bool (*translate)(void *context, const dio_file *file, const dio_node **root, dio_diagnostics *diagnostics);
    void *context;
} shelf;

typedef struct shelved_path {
    uint32_t source;
    const char *path; // null if nothing was found
} shelved_path;

typedef struct document {
    const dio_file *file;
    const dio_node *root; // null if it could not be read
    uint32_t faulty_in;   // the attempt in which it had errors, or zero
    struct blueprint_file *blueprints;
    dio_arena revision_arena; // holds its file's revision
} document;

// Where a name stands, which decides where it is looked for. Any of these may be null.
typedef struct whereabouts {
    const char *home;       // the folder of the blueprint being instantiated
    const dio_file *holder; // the file that holds the name
    const char *shared;     // the scene's shared folder
    bool names_itself;      // the holder's own name means the holder, and not the file that it hides
    const char *entry;      // of the holder, if it is a catalogue: the one in which the name stands
} whereabouts;

typedef enum search_kind { SEARCH_DOCUMENT, SEARCH_ASSET } search_kind;

// A scene or a folder may have very many names to offer, and nobody reads the hints of more faults than these.
enum { MOST_SEARCHED_HINTS = 100 };

// Takes over the source. Every game source comes before the first kit.
void shelf_add(shelf *files, dio_source *source, bool kit);
void shelf_free(shelf *files);
dio_path_kind shelf_probe(shelf *files, uint32_t source, const char *path);
// The first source that has exactly this path.
shelved_path shelf_locate(shelf *files, const char *path);

// The first match of the search, or with `after` the one that it hides: its path in a later source, or else the next
// match.
shelved_path shelf_search(shelf *files, whereabouts from, search_kind kind, const char *name,
                          const shelved_path *after);
// Reports a name that no search could find because it leaves the sources.
bool shelf_check_name(whereabouts from, const dio_node *name, dio_diagnostics *diagnostics);
// Adds a hint about a name that was not found.
void shelf_hint(shelf *files, whereabouts from, const char *name, dio_diagnostic *fault, dio_diagnostics *diagnostics);

// Reports a file that is past the limit on size, without reading it.
bool shelf_check_size(const shelf *files, shelved_path found, dio_place blame, dio_diagnostics *diagnostics);
// The same for every file that a search has found, such as the images that sheets, maps and models name.
void shelf_check_sizes(const shelf *files, dio_diagnostics *diagnostics);
// Reads and decodes a file into `arena`. A failure is reported at `blame`.
const dio_file *shelf_read(shelf *files, shelved_path found, dio_arena *arena, dio_place blame,
                           dio_diagnostics *diagnostics);
// The file's one document, which is parsed the first time.
DIO_NEVER_NULL document *shelf_document(shelf *files, shelved_path found, dio_place blame,
                                        dio_diagnostics *diagnostics);
// Whether the source is one of those laid over the last, which is the game itself.
bool shelf_is_mod(const shelf *files, uint32_t source);
