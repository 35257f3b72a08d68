// The curves of a tween. std.easing lists `linear` and then each curve three times: in, out, and in-out.
#include "logic.h"

#include <math.h>

enum shape { QUAD, CUBIC, QUART, QUINT, SINE, EXPO, CIRC, BACK, ELASTIC, BOUNCE, SHAPE_COUNT };

// A ball that falls from 1 and rebounds three times, each to a quarter of the height. Time is in first falls.
static double ball_height(double time) {
    static const double peaks[] = {0, 1.5, 2.25, 2.625};
    double half_width = 1;
    size_t arc = 0;
    for (; arc + 1 < DIO_COUNT(peaks) && time > peaks[arc] + half_width; arc++)
        half_width /= 2;
    return half_width * half_width - (time - peaks[arc]) * (time - peaks[arc]);
}

static double ease_in(enum shape curve, double time) {
    const double overshoot = 1.70158; // by a tenth
    switch (curve) {
    case SINE: return 1 - cos(time * M_PI / 2);
    case EXPO: return exp2(10 * (time - 1));
    case CIRC: return 1 - sqrt(1 - time * time);
    case BACK: return time * time * ((overshoot + 1) * time - overshoot);
    case ELASTIC: return exp2(10 * (time - 1)) * cos((time - 1) * 2 * M_PI / 0.3);
    case BOUNCE: return ball_height((1 - time) * 2.75);
    default: return pow(time, 2 + (double)(curve - QUAD));
    }
}

double ease(int32_t curve, double time) {
    if (time <= 0 || time >= 1)
        return time >= 1;
    if (curve < 1 || curve > 3 * SHAPE_COUNT)
        return time;
    enum shape shape = (enum shape)((curve - 1) / 3);
    switch ((curve - 1) % 3) {
    case 0: return ease_in(shape, time);
    case 1: return 1 - ease_in(shape, 1 - time);
    default: return time < 0.5 ? ease_in(shape, 2 * time) / 2 : 1 - ease_in(shape, 2 - 2 * time) / 2;
    }
}
