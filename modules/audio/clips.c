#include "clips.h"

#include <math.h>
#include <string.h>

enum { HIGHEST_SAMPLE_RATE = 768000 };

static sf_count_t size_of(void *context) {
    return (sf_count_t)((decoder *)context)->bytes->length;
}

static sf_count_t tell(void *context) {
    return ((decoder *)context)->offset;
}

static sf_count_t seek(sf_count_t offset, int whence, void *context) {
    decoder *self = context;
    sf_count_t size = size_of(self), base = whence == SF_SEEK_CUR ? self->offset : whence == SF_SEEK_END ? size : 0;
    self->offset = offset < -base ? 0 : offset > size - base ? size : base + offset;
    return self->offset;
}

static sf_count_t read_bytes(void *out, sf_count_t wanted, void *context) {
    decoder *self = context;
    sf_count_t left = size_of(self) - self->offset, count = wanted < left ? wanted : left;
    if (count <= 0)
        return 0;
    memcpy(out, self->bytes->bytes + self->offset, (size_t)count);
    self->offset += count;
    return count;
}

static const char *fault_in(const SF_INFO *info) {
    if (info->channels > 2)
        return "it has more than two channels";
    if (info->samplerate > HIGHEST_SAMPLE_RATE)
        return "its sample rate is too high";
    if (info->frames == SF_COUNT_MAX)
        return "its end is missing";
    return info->frames > 0 ? NULL : "it has no samples";
}

const char *decoder_open(decoder *self, const dio_text *bytes) {
    SF_VIRTUAL_IO input = {.get_filelen = size_of, .seek = seek, .read = read_bytes, .tell = tell};
    *self = (decoder){.bytes = bytes};
    self->file = sf_open_virtual(&input, SFM_READ, &self->info, self);
    const char *fault = self->file ? fault_in(&self->info) : sf_strerror(NULL);
    if (fault)
        decoder_close(self);
    return fault;
}

void decoder_close(decoder *self) {
    if (self->file)
        sf_close(self->file);
    self->file = NULL;
}

double decoder_seconds(const decoder *self) {
    return (double)self->info.frames / self->info.samplerate;
}

double loop_start_of(const dio_audio_playback *playback, double length) {
    return playback->loop_start > 0 && playback->loop_start < length ? playback->loop_start : 0;
}

float playback_rate(const dio_game *game, dio_entity entity, const dio_audio_playback *playback) {
    float rate = playback->playing ? playback->pitch * dio_time_scale(game, entity) : 0;
    return rate > 0 ? fminf(rate, 1e6F) : 0;
}
