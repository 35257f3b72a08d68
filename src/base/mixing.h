// SplitMix64, whose whole state is one word: easy to save, and any seed is a good one. Saves and recordings hold what
// it gives, so it must never change.
#pragma once

#include <stdint.h>

#define GOLDEN_STEP 0x9E3779B97F4A7C15U

static inline uint64_t mix_bits(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

// From 0 up to, but not including, 1.
static inline double fraction_of(uint64_t bits) {
    return (double)(bits >> 11) * 0x1p-53;
}
