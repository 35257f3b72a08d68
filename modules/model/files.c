// The model files that have been read, and the scenes and nodes that `#Name` picks from them.
#include "models.h"

#include <stdlib.h>
#include <string.h>

static void release(model_file *file) {
    if (--file->users)
        return;
    dio_dictionary_free(&file->nodes_by_name);
    free(file->inputs.items);
    dio_text_free(&file->message);
    dio_arena_free(&file->arena);
    free(file);
}

static model_file *read_file(dio_game *game, const char *path) {
    model_file *file = dio_allocate(sizeof *file);
    if (is_mesh_file(path))
        read_mesh_file(game, path, file);
    else
        import_model_file(game, path, file);
    const char *fault = file->contents.fault ? file->contents.fault : inspect_model_file(file);
    if (fault) {
        file->contents = (file_contents){.fault = fault};
        dio_dictionary_free(&file->nodes_by_name);
    }
    return file;
}

static const dio_word *find_file(dio_models *self, const char *path, size_t length) {
    dio_word *word = dio_dictionary_insert(&self->files, path, length);
    if (word->value.pointer)
        return word;
    const dio_word *former = dio_dictionary_find(&self->former_files, path, length);
    model_file *file = former && inputs_are_unchanged(self->game, former->value.pointer)
                           ? former->value.pointer
                           : read_file(self->game, word->text);
    file->users++;
    word->value.pointer = file;
    return word;
}

uint32_t file_node_named(const model_file *file, const char *name) {
    const dio_word *word = dio_dictionary_find(&file->nodes_by_name, name, strlen(name));
    return word ? (uint32_t)word->value.number : 0;
}

// Returns whether the file has a scene or a node of this name.
static bool choose_by_name(dio_models *self, const char *name, file_choice *choice) {
    const file_contents *all = &choice->file->contents;
    const file_scene *scene = *name ? NULL : &all->scenes[all->main_scene];
    for (uint32_t i = 0; !scene && i < all->scene_count; i++)
        scene = strcmp(all->scenes[i].name, name) == 0 ? &all->scenes[i] : NULL;
    uint32_t node = scene ? 0 : file_node_named(choice->file, name);
    if (scene || node) {
        choice->is_node = !scene;
        choice->roots = scene ? scene->roots : dio_arena_copy(&self->scratch, &node, sizeof node);
        choice->root_count = scene ? scene->root_count : 1;
        return true;
    }
    choice->nearest.wanted = name;
    for (uint32_t i = 0; i < all->scene_count; i++)
        dio_suggest(&choice->nearest, all->scenes[i].name);
    for (uint32_t i = 0; i < all->node_count; i++)
        dio_suggest(&choice->nearest, all->nodes[i].name);
    return false;
}

file_choice choose_from_file(dio_models *self, const char *path) {
    size_t length = strcspn(path, "#");
    const char *name = path + length + (path[length] == '#');
    const dio_word *word = find_file(self, path, length);
    const model_file *file = word->value.pointer;
    file_choice choice = {.file = file, .unusable = true};
    dio_arena *scratch = &self->scratch;
    if (file->missing)
        choice.problem = dio_arena_format(scratch, "cannot find '%s'; a stand-in is used", word->text);
    else if (file->contents.fault)
        choice.problem = dio_arena_format(scratch, "cannot read the model '%s': %s; a stand-in is used", word->text,
                                          file->contents.fault);
    else if (!choose_by_name(self, name, &choice))
        choice.problem =
            dio_arena_format(scratch, "'%s' has no scene or node '%s'; a stand-in is used", word->text, name);
    else
        choice.unusable = false;
    if (!choice.unusable && file->contents.warning)
        choice.problem = dio_arena_format(scratch, "the model '%s' %s", word->text, file->contents.warning);
    return choice;
}

void inherit_model_files(dio_models *self, const dio_models *former) {
    for (uint32_t i = 0; i < former->files.words.count; i++) {
        const dio_word *word = &former->files.words.items[i];
        ((model_file *)word->value.pointer)->users++;
        dio_dictionary_insert(&self->former_files, word->text, word->length)->value = word->value;
    }
}

static void release_all(dio_dictionary *files) {
    for (uint32_t i = 0; i < files->words.count; i++)
        release(files->words.items[i].value.pointer);
    dio_dictionary_free(files);
}

void release_model_files(dio_models *self) {
    release_all(&self->files);
    release_all(&self->former_files);
}
