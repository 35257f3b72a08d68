// The clips that an entity can play: those of its model's files, and then those of its animation's source.
#include "models.h"

#include <string.h>

const model_file *clip_file(dio_models *self, const assembly *made, const model_animation *animation, uint32_t index) {
    if (index < made->part_count)
        return made->parts[index].file;
    if (!animation || !dio_string_length(animation->source))
        return NULL;
    file_choice choice = choose_from_file(self, dio_string_text(animation->source));
    if (choice.unusable)
        complain_of_model(self, "%s", choice.problem);
    return choice.file;
}

const file_clip *file_clip_named(const model_file *file, const char *name) {
    for (uint32_t i = 0; file && i < file->contents.clip_count; i++)
        if (!*name || strcmp(file->contents.clips[i].name, name) == 0)
            return &file->contents.clips[i];
    return NULL;
}

found_clip find_model_clip(dio_models *self, const assembly *made, const model_animation *animation, const char *name) {
    if (!*name && dio_map_count(animation->clips))
        name = dio_map_key(animation->clips, 0);
    found_clip found = {0};
    for (uint32_t i = 0; !found.clip && i <= made->part_count; i++) {
        found.file = clip_file(self, made, animation, i);
        found.clip = file_clip_named(found.file, name);
    }
    return found;
}

bool are_clips_known(dio_models *self, const assembly *made, const model_animation *animation) {
    const model_file *source = clip_file(self, made, animation, made->part_count);
    return !made->has_stand_in && !(source && source->contents.fault);
}
