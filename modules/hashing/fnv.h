// FNV-1a in 32 bits. Saves and recordings hold what it gives, so it must never change.
#pragma once

#include <stdint.h>

#define FNV_START 2166136261U

static inline uint32_t fnv_add(uint32_t hash, uint32_t value) {
    return (hash ^ value) * 16777619U;
}
