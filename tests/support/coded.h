// For the tests that give systems their code in C.
#pragma once

#include "fixture.h"

#include <diorama/plugin.h>

// The fixture's components.
typedef struct health {
    int32_t hp, max;
} health;

typedef struct tally {
    int32_t n;
    float time;
} tally;

// Loads the game without starting it, and gives each system its code, with the fixture as its state.
void load_with_code(fixture *test, const dio_system_code *codes, size_t count);
// The same, and starts it.
void start_with_code(fixture *test, const dio_system_code *codes, size_t count);
#define START_WITH(test, ...)                                                                                          \
    start_with_code(test, (dio_system_code[]){__VA_ARGS__}, DIO_COUNT(((dio_system_code[]){__VA_ARGS__})))
