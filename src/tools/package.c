// What goes in a package. Every file keeps its name and its source, so searches, mods, saves and recordings find in the
// package just what they found in the folder. Only a file that the engine reads as a document is converted.
#include "package.h"

#include "../document/packed.h"

#include <stdlib.h>

typedef struct gathering {
    dio_game *game;
    dio_package *package;
    dio_diagnostics *diagnostics;
    char *output;             // with links resolved, or null if there is no such file yet
    const char **folders;     // where each source goes in the archive
    dio_dictionary documents; // paths in the archive that are read as documents
    dio_dictionary in_scripts, added, known_folders;
    dio_arena scratch;
} gathering;

static const char *in_folder(dio_arena *arena, const char *folder, const char *path) {
    return dio_arena_format(arena, "%s%s%s", folder, *folder ? "/" : "", path);
}

static bool holds(const dio_dictionary *set, const char *text) {
    return dio_dictionary_find(set, text, strlen(text));
}

// Returns null if the path has been added already, as it has when one source lies in another.
static dio_package_file *add_entry(gathering *self, const char *path) {
    if (dio_dictionary_insert(&self->added, path, strlen(path))->value.number++)
        return NULL;
    dio_package *package = self->package;
    DIO_PUSH(&package->files,
             ((dio_package_file){.path = dio_arena_string(&package->arena, path, strlen(path)), .bytes = ""}));
    return &package->files.items[package->files.count - 1];
}

static bool convert(const char *path, const dio_text *bytes, dio_text *packed) {
    dio_arena arena = {0};
    dio_diagnostics faults = {0};
    dio_format format = dio_format_of(path);
    const dio_file *file =
        dio_file_decode(&arena, path, dio_text_string(bytes), bytes->length, format == DIO_MESSAGEPACK, &faults);
    const dio_node *documents = file ? dio_parse_all(&arena, file, format, &faults) : NULL;
    bool converted = documents && !faults.failures && pack_documents(documents, packed);
    dio_diagnostics_free(&faults);
    dio_arena_free(&arena);
    return converted;
}

static void add_file(gathering *self, const dio_source *source, const char *path, const char *packed_path) {
    dio_package_file *entry = add_entry(self, packed_path);
    if (!entry)
        return;
    dio_arena *arena = &self->package->arena;
    bool is_kit_blueprint = dio_starts_with(packed_path, PACKED_KITS "/") && dio_starts_with(path, "blueprints/") &&
                            dio_path_is_document(path);
    // A script may want the text of a file that it names in full.
    bool is_document = (holds(&self->documents, packed_path) || is_always_document(path) || is_kit_blueprint) &&
                       !holds(&self->in_scripts, dio_path_name(path));
    if (!is_document && dio_source_folder(source)) {
        entry->location = in_folder(arena, dio_source_folder(source), path);
        return;
    }
    dio_text bytes = {0}, packed = {0};
    bool converted = dio_source_read(source, path, &bytes, DIO_NOWHERE, self->diagnostics) && is_document &&
                     convert(path, &bytes, &packed);
    const dio_text *kept = converted ? &packed : &bytes;
    entry->bytes = dio_arena_string(arena, dio_text_string(kept), kept->length);
    entry->size = kept->length;
    self->package->document_count += converted;
    dio_text_free(&bytes);
    dio_text_free(&packed);
}

static const char *label_of(gathering *self, uint32_t source) {
    return dio_source_display(self->game->library.files.sources.items[source].source, "", &self->scratch);
}

static const char *folder_for(gathering *self, uint32_t source) {
    const char *label = label_of(self, source);
    if (source >= self->game->library.files.game_count)
        return in_folder(&self->scratch, PACKED_KITS, dio_path_name(label));
    bool is_inside = *label != '/' && dio_path_join(&self->scratch, "", label) &&
                     dio_source_probe(self->game->home, label) == DIO_PATH_FOLDER;
    return is_inside || !*label ? label : packed_source_folder(label, &self->scratch);
}

// Either may be met through a source that holds the other source.
static bool is_test_or_source(gathering *self, const char *name) {
    for (uint32_t i = 0; i < self->game->library.files.sources.count; i++) {
        const char *label = label_of(self, i);
        if (strcmp(name, label) == 0 || dio_starts_with(name, in_folder(&self->scratch, label, "tests/")))
            return true;
    }
    return false;
}

static bool is_the_output(gathering *self, const dio_source *source, const char *path) {
    const char *root = dio_source_folder(source);
    return root && self->output && strcmp(in_folder(&self->scratch, root, path), self->output) == 0;
}

static bool is_left_out(gathering *self, const dio_source *source, const char *path) {
    const char *root = dio_source_folder(source);
    return is_test_or_source(self, dio_source_display(source, path, &self->scratch)) ||
           (is_for_developers(dio_path_name(path)) && !holds(&self->in_scripts, dio_path_name(path))) ||
           is_the_output(self, source, path) || (root && is_output(root, path, &self->known_folders, &self->scratch));
}

static void add_needed_file(gathering *self, const dio_source *source, const char *path, const char *folder) {
    if (is_the_output(self, source, path))
        dio_report(self->diagnostics, DIO_REFUSED, DIO_NOWHERE, "the package would replace '%s', which the game needs",
                   dio_source_display(source, path, &self->scratch));
    add_file(self, source, path, in_folder(&self->scratch, folder, path));
}

static void add_source(gathering *self, const shelved_source *shelved, const char *folder) {
    dio_paths paths = {0};
    dio_dictionary left_out = {0};
    if (*folder)
        add_entry(self, in_folder(&self->scratch, folder, ""));
    dio_source_list(shelved->source, "", true, &self->scratch, &paths);
    for (uint32_t i = 0; i < paths.count; i++)
        if (is_left_out(self, shelved->source, paths.items[i]))
            dio_dictionary_insert(&left_out, paths.items[i], strlen(paths.items[i]));
        else
            add_file(self, shelved->source, paths.items[i], in_folder(&self->scratch, folder, paths.items[i]));
    // What the game names goes in wherever it lies. That the check has read a script says nothing, as it reads them
    // all.
    for (uint32_t i = 0; i < shelved->probed.words.count; i++) {
        const dio_word *asked = &shelved->probed.words.items[i];
        if (asked->value.number - 1 == DIO_PATH_FILE &&
            !(dio_ends_with(asked->text, ".lua") && holds(&left_out, asked->text)))
            add_needed_file(self, shelved->source, asked->text, folder);
    }
    dio_dictionary_free(&left_out);
    free(paths.items);
}

static void note_document(gathering *self, const char *folder, const char *path) {
    const char *packed_path = in_folder(&self->scratch, folder, path);
    dio_dictionary_insert(&self->documents, packed_path, strlen(packed_path));
}

// A file that an earlier source hides is a document too, if the one that hides it is.
static void note_documents(gathering *self) {
    const shelf *files = &self->game->library.files;
    for (uint32_t source = 0; source < files->sources.count; source++) {
        const dio_dictionary *read = &files->sources.items[source].documents;
        for (uint32_t i = 0; i < read->words.count; i++)
            for (uint32_t any = 0; any < files->sources.count && dio_path_is_document(read->words.items[i].text); any++)
                note_document(self, self->folders[any], read->words.items[i].text);
    }
}

static void add_config(gathering *self) {
    const char *name = config_name(self->game);
    if (!name)
        return;
    note_document(self, "", name);
    add_needed_file(self, self->game->home, name, "");
}

static void add_plugins(gathering *self) {
    dio_arena *arena = &self->package->arena;
    const char *name, *location;
    for (uint32_t i = 0; find_loaded_plugin(self->game, i, &name, &location); i++) {
        const char *path = dio_arena_format(&self->scratch, PACKED_PLUGINS "/%s.so", name);
        dio_package_file *entry = location ? add_entry(self, path) : NULL;
        if (entry) {
            entry->location = dio_arena_string(arena, location, strlen(location));
            DIO_PUSH(&self->package->plugins, entry->location);
        } else {
            add_file(self, self->game->home, path, path);
        }
    }
}

static int compare_files(const void *one, const void *other) {
    return strcmp(((const dio_package_file *)one)->path, ((const dio_package_file *)other)->path);
}

static void gather(gathering *self) {
    const shelf *files = &self->game->library.files;
    dio_package *package = self->package;
    dio_package_file *mark = add_entry(self, PACKAGE_MARK);
    mark->bytes =
        dio_arena_format(&package->arena, "{\"format\": %d, \"engine\": \"%s\"}\n", PACKAGE_FORMAT, DIO_VERSION);
    mark->size = strlen(mark->bytes);
    self->folders = dio_arena_allocate(&self->scratch, files->sources.count * sizeof *self->folders);
    for (uint32_t i = 0; i < files->sources.count; i++)
        self->folders[i] = folder_for(self, i);
    note_documents(self);
    add_config(self);
    for (uint32_t i = 0; i < files->sources.count; i++)
        add_source(self, &files->sources.items[i], self->folders[i]);
    add_plugins(self);
    qsort(package->files.items, package->files.count, sizeof *package->files.items, compare_files);
}

bool dio_package_gather(const dio_game_desc *desc, const char *output, dio_package *package,
                        dio_diagnostics *diagnostics) {
    dio_game_desc plain = *desc;
    plain.mod_count = 0;
    uint64_t failures = diagnostics->failures;
    uint32_t warnings = diagnostics->warnings;
    gathering self = {.game = load_checked_game(&plain, diagnostics),
                      .package = package,
                      .diagnostics = diagnostics,
                      .output = output ? realpath(output, NULL) : NULL};
    if (self.game) {
        uint32_t before_guesses = diagnostics->warnings;
        read_script_paths(self.game, &self.in_scripts, diagnostics);
        warnings += diagnostics->warnings - before_guesses;
        gather(&self);
    }
    dio_game_destroy(self.game);
    dio_dictionary *const sets[] = {&self.documents, &self.in_scripts, &self.added, &self.known_folders};
    for (size_t i = 0; i < DIO_COUNT(sets); i++)
        dio_dictionary_free(sets[i]);
    dio_arena_free(&self.scratch);
    free(self.output);
    return diagnostics->failures == failures && diagnostics->warnings == warnings;
}

void dio_package_free(dio_package *package) {
    free(package->files.items);
    free(package->plugins.items);
    dio_arena_free(&package->arena);
    *package = (dio_package){0};
}
