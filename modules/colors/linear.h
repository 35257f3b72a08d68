// Files give colours as a screen shows them, and light is added up in linear ones.
#pragma once

#include <diorama/vectors.h>

#include <math.h>

static inline float linear_channel(float channel) {
    return channel > 0.04045F ? powf((channel + 0.055F) / 1.055F, 2.4F) : fmaxf(channel, 0) / 12.92F;
}

static inline dio_color linear_color(dio_color color) {
    return (dio_color){linear_channel(color.r), linear_channel(color.g), linear_channel(color.b), color.a};
}
