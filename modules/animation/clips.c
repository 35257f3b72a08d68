// Stepping sprites through clips. A clip is an entry of the animation, a tag of the sprite's sheet, or both.
#include "animator.h"

#include <diorama/properties.h>

#include <math.h>
#include <string.h>

// A tick is no whole number of milliseconds, so six of them would otherwise fall just short of 100.
#define ROUNDING 1e-5F

// However fast it is told to play, a tick ends.
enum { DEFAULT_FPS = 10, MOST_STEPS_A_TICK = 1024 };

typedef struct clip {
    const char *name, *next;
    const dio_sheet *sheet;
    const int32_t *frames; // or null for a run
    int32_t from, to;
    int32_t steps; // in one round
    float fps;
    bool ping_pong, once;
} clip;

static const dio_sheet_tag *find_tag(const dio_sheet *sheet, const char *name) {
    for (uint32_t i = 0; sheet && i < sheet->tag_count; i++)
        if (strcmp(sheet->tags[i].name, name) == 0)
            return &sheet->tags[i];
    return NULL;
}

static int32_t run_length(const clip *self) {
    return (self->to > self->from ? self->to - self->from : self->from - self->to) + 1;
}

static void take_tag(clip *self, const dio_sheet_tag *tag, bool once) {
    self->from = tag->reverse ? tag->to : tag->from;
    self->to = tag->reverse ? tag->from : tag->to;
    self->ping_pong = tag->ping_pong && tag->to > tag->from;
    self->once = once || tag->repeat;
    // Going to and fro, the frame at each turn is shown only once.
    int64_t passes = tag->repeat ? tag->repeat : 1 + self->ping_pong;
    int64_t steps = passes * (run_length(self) - self->ping_pong) + (self->ping_pong && self->once);
    self->steps = steps < INT32_MAX ? (int32_t)steps : INT32_MAX;
}

static int32_t within_frames(int32_t frame) {
    return frame < 0 ? 0 : frame > UINT16_MAX ? UINT16_MAX : frame;
}

static void take_entry(clip *self, const dio_animation_clip *entry) {
    self->frames = dio_list_count(entry->frames) ? dio_list_items(entry->frames) : NULL;
    self->from = within_frames(entry->from);
    self->to = within_frames(entry->to);
    self->steps = self->frames ? (int32_t)dio_list_count(entry->frames) : run_length(self);
    self->once = entry->once || *self->next;
}

// It has no steps if there is no such clip.
static clip find_clip(const dio_animation *animation, const dio_sheet *sheet, const char *name) {
    if (!*name && dio_map_count(animation->clips))
        name = dio_map_key(animation->clips, 0);
    else if (!*name && sheet && sheet->tag_count)
        name = sheet->tags[0].name;
    const dio_animation_clip *entry = dio_map_find(animation->clips, name);
    const dio_sheet_tag *tag = find_tag(sheet, name);
    clip found = {name, entry ? dio_string_text(entry->next) : "", sheet, .fps = entry ? entry->fps : 0};
    if (entry && (!tag || dio_list_count(entry->frames) || entry->from || entry->to))
        take_entry(&found, entry);
    else if (tag)
        take_tag(&found, tag, entry && (entry->once || *found.next));
    else if (sheet && !*name)
        take_tag(&found, &(dio_sheet_tag){.to = (int32_t)sheet->frame_count - 1}, false);
    return found;
}

static int32_t frame_at(const clip *self, int32_t step) {
    if (self->frames)
        return self->frames[step];
    int32_t length = run_length(self), place = step % (self->ping_pong ? 2 * length - 2 : length);
    place = place < length ? place : 2 * length - 2 - place;
    return self->to > self->from ? self->from + place : self->from - place;
}

static float duration_at(const clip *self, int32_t step) {
    if (self->fps > 0 || !self->sheet)
        return 1 / (self->fps > 0 ? self->fps : DEFAULT_FPS);
    return self->sheet->frames[(uint32_t)frame_at(self, step) % self->sheet->frame_count].duration;
}

static dio_suggestion suggest_clip(const dio_animation *animation, const dio_sheet *sheet, const char *name) {
    dio_suggestion nearest = {.wanted = name};
    for (uint32_t i = 0; i < dio_map_count(animation->clips); i++)
        dio_suggest(&nearest, dio_map_key(animation->clips, i));
    for (uint32_t i = 0; sheet && i < sheet->tag_count; i++)
        dio_suggest(&nearest, sheet->tags[i].name);
    return nearest;
}

static void report_clip(const dio_animation *animation, const dio_sheet *sheet, const char *name,
                        dio_diagnostics *faults) {
    dio_hint_suggestion(faults, dio_report(faults, DIO_UNKNOWN_NAME, DIO_NOWHERE, "there is no clip '%s'", name),
                        suggest_clip(animation, sheet, name));
}

static void log_missing_clip(animator *self, dio_entity entity, const char *name) {
    dio_word *word = dio_dictionary_insert(&self->logged, name, strlen(name));
    if (*name && !word->value.number++)
        dio_log(self->game, DIO_LOG_WARN, "%s has no clip '%s' to play",
                dio_entity_id(self->game, entity, &self->scratch), name);
}

static const dio_sheet *sheet_of(animator *self, const dio_sprite *sprite, dio_diagnostics *diagnostics) {
    return sprite ? find_sheet(self, dio_string_text(sprite->sheet), diagnostics) : NULL;
}

static void begin_clip(dio_animation *animation, const char *name) {
    dio_string_set(&animation->playing, name);
    animation->step = 0;
    animation->time = 0;
    animation->finished = false;
}

static void show_step(const animator *self, dio_entity entity, const clip *playing, int32_t step) {
    const dio_sprite *sprite = dio_get(self->world, entity, self->sprite);
    if (sprite && sprite->frame != frame_at(playing, step))
        ((dio_sprite *)dio_edit(self->world, entity, self->sprite))->frame = frame_at(playing, step);
}

// Returns whether that has finished the clip.
static bool pass_time(dio_animation *animation, const clip *playing, float seconds) {
    animation->time += seconds > 0 ? seconds : 0;
    for (int i = 0; animation->time >= duration_at(playing, animation->step) - ROUNDING; i++) {
        float left = animation->time - duration_at(playing, animation->step);
        animation->time = i < MOST_STEPS_A_TICK && left > ROUNDING ? left : 0;
        if (playing->once && animation->step == playing->steps - 1)
            return animation->finished = true;
        animation->step = (animation->step + 1) % playing->steps;
        if (animation->time == 0)
            break;
    }
    return false;
}

static void advance_clip(animator *self, dio_entity entity, dio_animation *animation) {
    const dio_sheet *sheet = sheet_of(self, dio_get(self->world, entity, self->sprite), NULL);
    clip playing = find_clip(animation, sheet, dio_string_text(animation->clip));
    if (!playing.steps) {
        log_missing_clip(self, entity, playing.name);
        return;
    }
    // An edit may have shortened the clip.
    if (strcmp(dio_string_text(animation->playing), playing.name) != 0 ||
        (uint32_t)animation->step >= (uint32_t)playing.steps)
        begin_clip(animation, playing.name);
    animation->finished &= playing.once;
    bool ended = !animation->finished && pass_time(animation, &playing, own_tick(self, entity) * animation->speed);
    if (ended)
        add_ranked(self, entity, playing.name);
    if (ended && *playing.next) {
        clip next = find_clip(animation, sheet, playing.next);
        dio_string_set(&animation->clip, playing.next);
        if (next.steps)
            begin_clip(animation, (playing = next).name);
    }
    show_step(self, entity, &playing, animation->step);
}

void advance_clips(animator *self) {
    for (dio_batch batch = dio_query_begin(self->animated); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++)
            advance_clip(self, batch.entities[i], (dio_animation *)batch.columns[0] + i);
    tell_ranked(self, "animation-finished");
}

bool dio_play_clip(dio_game *game, dio_entity entity, const char *name, bool restart, dio_diagnostics *diagnostics) {
    animator *self = dio_find_service(game, "animation");
    dio_animation *animation = self ? dio_edit(self->world, entity, self->animation) : NULL;
    if (!animation) {
        dio_report(diagnostics, DIO_NO_TARGET, DIO_NOWHERE, "there is no animation to play the clip '%s'", name);
        return false;
    }
    const dio_sprite *sprite = dio_get(self->world, entity, self->sprite);
    const dio_sheet *sheet = sheet_of(self, sprite, NULL);
    clip wanted = find_clip(animation, sheet, name);
    // A missing sheet has had its warning, and may well have the clip.
    if (!wanted.steps && (sheet || !sprite || !dio_string_length(sprite->sheet))) {
        report_clip(animation, sheet, name, diagnostics);
        return false;
    }
    if (wanted.steps && (restart || strcmp(dio_string_text(animation->playing), wanted.name) != 0)) {
        begin_clip(animation, wanted.name);
        show_step(self, entity, &wanted, 0);
    }
    if (strcmp(dio_string_text(animation->clip), name) != 0)
        dio_string_set(&animation->clip, name);
    return true;
}

static void validate_name(const dio_subject *subject, const char *property, const dio_animation *animation,
                          const dio_sheet *sheet, dio_string name, dio_diagnostics *faults) {
    const char *text = dio_string_text(name);
    if (*text && !find_clip(animation, sheet, text).steps)
        dio_hint_suggestion(
            faults, dio_subject_report(subject, property, faults, DIO_UNKNOWN_NAME, "there is no clip '%s'", text),
            suggest_clip(animation, sheet, text));
}

void validate_clips(animator *self, const dio_subject *subject, dio_diagnostics *diagnostics) {
    const dio_sprite *sprite = dio_subject_value(subject, self->sprite);
    const dio_animation *animation = dio_subject_value(subject, self->animation);
    const dio_sheet *sheet = sheet_of(self, sprite, diagnostics);
    if (!animation || dio_subject_is_partial(subject) || (!sheet && sprite && dio_string_length(sprite->sheet)))
        return;
    validate_name(subject, "animation.clip", animation, sheet, animation->clip, diagnostics);
    for (uint32_t i = 0; i < dio_map_count(animation->clips); i++) {
        const dio_animation_clip *entry = dio_map_value(animation->clips, i);
        validate_name(subject, "animation.clips", animation, sheet, entry->next, diagnostics);
        clip listed = find_clip(animation, sheet, dio_map_key(animation->clips, i));
        int32_t highest = listed.frames ? 0 : listed.from > listed.to ? listed.from : listed.to;
        for (int32_t step = 0; listed.frames && step < listed.steps; step++)
            highest = listed.frames[step] > highest ? listed.frames[step] : highest;
        if (sheet && (uint32_t)highest >= sheet->frame_count)
            dio_subject_report(subject, "animation.clips", diagnostics, DIO_OUT_OF_RANGE,
                               "the clip '%s' has frame %d, but the sheet's last is %u", listed.name, highest,
                               sheet->frame_count - 1);
    }
}
