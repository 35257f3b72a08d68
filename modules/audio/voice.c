#include "voice.h"

#include <AL/alext.h>
#include <math.h>
#include <stdlib.h>

// Of what a buffer holds. Together they carry the sound over a frame that takes half a second.
#define BUFFER_SECONDS 0.1
// Where a stereo pair's speakers stand, in radians from the front.
#define SPEAKER_ANGLE 0.5236F
#define FASTEST_RATE 16.0F
#define LOUDEST_GAIN 16.0F

enum { LARGEST_BUFFER = 1 << 17 };

voice *voice_start(const heard_sound *sound, const dio_text *bytes) {
    voice *self = dio_allocate(sizeof *self);
    if (decoder_open(&self->reader, bytes)) {
        free(self);
        return NULL;
    }
    self->entity = sound->entity;
    self->placed = sound->placed;
    double frame = fmax(sound->playback->time, 0) * self->reader.info.samplerate;
    if (frame > 0)
        sf_seek(self->reader.file, (sf_count_t)fmin(frame, (double)self->reader.info.frames), SF_SEEK_SET);
    alGenSources(1, &self->source);
    alGenBuffers(VOICE_BUFFERS, self->buffers);
    for (; self->spare_count < VOICE_BUFFERS; self->spare_count++)
        self->spare[self->spare_count] = self->buffers[self->spare_count];
    alSourcef(self->source, AL_MAX_GAIN, LOUDEST_GAIN);
    return self;
}

void voice_destroy(voice *self) {
    alDeleteSources(1, &self->source);
    alDeleteBuffers(VOICE_BUFFERS, self->buffers);
    decoder_close(&self->reader);
    free(self);
}

bool voice_continues(const voice *self, const heard_sound *sound, uint64_t ticks) {
    double length = decoder_seconds(&self->reader), moved = sound->playback->time - self->time;
    if (moved < 0 && self->loops)
        moved += length - loop_start_of(sound->playback, length);
    double most = ((double)ticks + 1) * fmaxf(self->rate, sound->rate) / DIO_TICKS_PER_SECOND;
    return sound->placed == self->placed && moved >= 0 && moved <= most;
}

void voice_follow(voice *self, const heard_sound *sound) {
    self->time = sound->playback->time;
    self->rate = sound->rate;
    self->loops = sound->playback->loop;
    self->loop_start =
        llround(loop_start_of(sound->playback, decoder_seconds(&self->reader)) * self->reader.info.samplerate);
    alSourcef(self->source, AL_GAIN, fminf(sound->gain, LOUDEST_GAIN));
    alSourcef(self->source, AL_PITCH, fminf(sound->rate, FASTEST_RATE));
    alSource3f(self->source, AL_POSITION, sinf(sound->pan * SPEAKER_ANGLE), 0, -cosf(sound->pan * SPEAKER_ANGLE));
}

bool voice_is_ending(const voice *self) {
    return !self->loops && self->time + 2.0 * self->rate / DIO_TICKS_PER_SECOND >= decoder_seconds(&self->reader);
}

static sf_count_t decode(voice *self, float *samples, sf_count_t wanted) {
    sf_count_t count = 0;
    for (bool rewound = false; count < wanted;) {
        sf_count_t read =
            sf_readf_float(self->reader.file, samples + count * self->reader.info.channels, wanted - count);
        if (read <= 0 && (rewound || !self->loops || sf_seek(self->reader.file, self->loop_start, SF_SEEK_SET) < 0))
            break;
        rewound = read <= 0;
        count += rewound ? 0 : read;
    }
    return count;
}

static bool queue_next(voice *self) {
    const SF_INFO *info = &self->reader.info;
    sf_count_t wanted =
        (sf_count_t)fmin(ceil(BUFFER_SECONDS * info->samplerate * fmaxf(self->rate, 1)), LARGEST_BUFFER);
    float *samples = dio_allocate((size_t)(wanted * info->channels) * sizeof *samples);
    sf_count_t frames = decode(self, samples, wanted);
    // One sample that is not a number would spoil the whole mix.
    for (sf_count_t i = 0; i < frames * info->channels; i++)
        samples[i] = fabsf(samples[i]) <= LOUDEST_GAIN ? samples[i] : 0;
    bool stereo = info->channels == 2 && !self->placed;
    for (sf_count_t i = 0; info->channels == 2 && !stereo && i < frames; i++)
        samples[i] = (samples[2 * i] + samples[2 * i + 1]) / 2;
    if (frames) {
        ALuint buffer = self->spare[--self->spare_count];
        alBufferData(buffer, stereo ? AL_FORMAT_STEREO_FLOAT32 : AL_FORMAT_MONO_FLOAT32, samples,
                     (ALsizei)((size_t)frames * (stereo ? 2 : 1) * sizeof *samples), info->samplerate);
        alSourceQueueBuffers(self->source, 1, &buffer);
    }
    free(samples);
    return frames;
}

bool voice_feed(voice *self) {
    // The state is asked first: a source that stops after that has its buffers taken back next time, not played again.
    ALint state = AL_STOPPED, played = 0;
    alGetSourcei(self->source, AL_SOURCE_STATE, &state);
    alGetSourcei(self->source, AL_BUFFERS_PROCESSED, &played);
    alSourceUnqueueBuffers(self->source, played, self->spare + self->spare_count);
    self->spare_count += played;
    while (self->spare_count && queue_next(self))
        continue;
    bool has_more = self->spare_count < VOICE_BUFFERS;
    if (has_more && state != AL_PLAYING)
        alSourcePlay(self->source);
    return has_more;
}
