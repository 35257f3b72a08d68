// Moving each `model-animation` on in time, and from one clip to the next.
#include "models.h"

#include "../ranking/ranking.h"

#include <diorama/properties.h>

#include <stdlib.h>
#include <string.h>

// Sixty sixtieths of a second must be a whole one.
#define ROUNDING 1e-5

// However often the clip changes, a pose takes no more than these to work out.
enum { MOST_FADING = 8 };

typedef struct player {
    dio_models *models;
    const assembly *made;
    model_animation *animation;
} player;

static clip_settings settings_of(const model_animation *animation, const char *name) {
    const clip_settings *given = dio_map_find(animation->clips, name);
    clip_settings settings = given ? *given : (clip_settings){.speed = 1};
    settings.once |= dio_string_length(settings.next) > 0;
    return settings;
}

static const file_clip *clip_named(const player *self, const char *name) {
    return find_model_clip(self->models, self->made, self->animation, name).clip;
}

// What is playing joins what is fading, and all of that is gone in `seconds`.
static void fade_out(const player *self, float seconds) {
    model_animation *animation = self->animation;
    const dio_type *list = dio_type_field(self->models->animation->value.type, "fading")->type;
    float left = 1;
    for (uint32_t i = 0; i < dio_list_count(animation->fading); i++)
        left -= ((const fading_clip *)dio_list_items(animation->fading))[i].weight;
    if (left > ROUNDING) {
        fading_clip *last = dio_list_add(&animation->fading, list);
        dio_string_set(&last->clip, dio_string_text(animation->playing));
        last->time = animation->time;
        last->weight = left;
    }
    if (dio_list_count(animation->fading) > MOST_FADING) {
        fading_clip *oldest = dio_list_edit(&animation->fading);
        oldest[1].weight += oldest->weight;
        dio_list_remove(&animation->fading, 0);
    }
    fading_clip *fading = dio_list_edit(&animation->fading);
    for (uint32_t i = 0; i < dio_list_count(animation->fading); i++)
        fading[i].rate = fading[i].weight / seconds;
}

// The first clip starts from the time that it was given, and with no fade.
static void begin_clip(const player *self, const char *name) {
    model_animation *animation = self->animation;
    clip_settings settings = settings_of(animation, name);
    float fade = settings.fade.given ? settings.fade.value : animation->fade;
    if (dio_string_length(animation->playing)) {
        if (fade > ROUNDING)
            fade_out(self, fade);
        while (!(fade > ROUNDING) && dio_list_count(animation->fading))
            dio_list_remove(&animation->fading, 0);
        animation->time = 0;
    }
    dio_string_set(&animation->playing, name);
    animation->finished = false;
}

// Returns whether the clip is at its end, and stays there.
static bool pass_time(const model_animation *animation, const file_clip *clip, double *time, double seconds) {
    clip_settings settings = settings_of(animation, clip->name);
    double step = seconds * animation->speed * settings.speed;
    *time += step > 0 ? step : 0;
    *time = isfinite(*time) && *time > 0 ? *time : 0;
    if (*time < clip->length - ROUNDING)
        return false;
    double over = clip->length > 0 ? fmod(*time + ROUNDING, clip->length) - ROUNDING : 0;
    *time = settings.once ? clip->length : over > ROUNDING ? over : 0;
    return settings.once;
}

static void advance_fades(const player *self, double seconds) {
    dio_list *list = &self->animation->fading;
    for (uint32_t i = dio_list_count(*list); i--;) {
        fading_clip *fading = (fading_clip *)dio_list_edit(list) + i;
        const file_clip *clip = clip_named(self, dio_string_text(fading->clip));
        fading->weight -= fading->rate * (float)seconds;
        if (clip && fading->weight > ROUNDING)
            pass_time(self->animation, clip, &fading->time, seconds);
        else
            dio_list_remove(list, i);
    }
}

// Returns the name of the clip if that has finished it.
static const char *advance(const player *self, dio_entity entity) {
    model_animation *animation = self->animation;
    const file_clip *clip = clip_named(self, dio_string_text(animation->clip));
    if (!clip) {
        if (dio_string_length(animation->clip) && are_clips_known(self->models, self->made, animation))
            complain_of_model(self->models, "a model has no clip '%s' to play", dio_string_text(animation->clip));
        return NULL;
    }
    if (strcmp(dio_string_text(animation->playing), clip->name) != 0)
        begin_clip(self, clip->name);
    double seconds = fmax(dio_time_scale(self->models->game, entity), 0) / DIO_TICKS_PER_SECOND;
    if (seconds == 0)
        return NULL;
    advance_fades(self, seconds);
    bool was_finished = animation->finished;
    animation->finished = pass_time(animation, clip, &animation->time, seconds);
    if (!animation->finished || was_finished)
        return NULL;
    const char *next = dio_string_text(settings_of(animation, clip->name).next);
    if (*next)
        dio_string_set(&animation->clip, next);
    if (*next && clip_named(self, next))
        begin_clip(self, next);
    return clip->name;
}

void advance_model_clips(dio_models *self) {
    ranking endings = {0};
    for (dio_batch batch = dio_query_begin(self->animated); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++) {
            dio_entity entity = batch.entities[i];
            player playing = {self, assembly_of(self, entity), (model_animation *)batch.columns[0] + i};
            const char *ended = playing.made ? advance(&playing, entity) : NULL;
            if (ended)
                rank_entity(self->game, &endings, entity, ended);
        }
    tell_ranking(self->game, &endings, "animation-finished", &self->scratch);
    free(endings.items);
}

// Sets `clip` to null if a stand-in is the reason that there is none.
static bool require_clip(const player *self, const char *name, const file_clip **clip, dio_diagnostics *diagnostics) {
    if (!self->made)
        return false;
    *clip = clip_named(self, name);
    if (*clip || !are_clips_known(self->models, self->made, self->animation))
        return true;
    report_model_name(self->models, self->made, self->animation, (missing_name){.kind = DIO_CLIP_NAMES, .name = name},
                      diagnostics);
    return false;
}

bool dio_model_clip_length(dio_models *models, dio_entity entity, const char *name, float *seconds,
                           dio_diagnostics *diagnostics) {
    const model_animation *own = dio_get(models->world, entity, models->animation);
    model_animation animation = own ? *own : (model_animation){0};
    const file_clip *clip;
    if (!require_clip(&(player){models, require_assembly(models, entity, diagnostics), &animation}, name, &clip,
                      diagnostics))
        return false;
    *seconds = clip ? clip->length : 0;
    return true;
}

bool dio_play_model_clip(dio_models *models, dio_entity entity, const char *name, bool restart,
                         dio_diagnostics *diagnostics) {
    model_animation *animation = dio_edit(models->world, entity, models->animation);
    if (!animation) {
        dio_report(diagnostics, DIO_NO_TARGET, DIO_NOWHERE, "there is no model-animation to play the clip '%s'", name);
        return false;
    }
    player playing = {models, require_assembly(models, entity, diagnostics), animation};
    const file_clip *clip;
    if (!require_clip(&playing, name, &clip, diagnostics))
        return false;
    if (clip && (restart || strcmp(dio_string_text(animation->playing), clip->name) != 0))
        begin_clip(&playing, clip->name);
    if (strcmp(dio_string_text(animation->clip), name) != 0)
        dio_string_set(&animation->clip, name);
    return true;
}
