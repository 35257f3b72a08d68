// Trying something that may have to be done again, without leaving its faults behind.
#pragma once

#include <diorama/diagnostics.h>

// Takes back what has been reported since `before` was copied. A missing asset stays, since it is reported only once.
static inline void take_back_faults(dio_diagnostics *diagnostics, const dio_diagnostics *before) {
    uint32_t kept = before->list.count;
    if (diagnostics->list.count > kept)
        dio_dictionary_free(&diagnostics->seen);
    for (uint32_t i = kept; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i]->code == DIO_MISSING_ASSET)
            diagnostics->list.items[kept++] = diagnostics->list.items[i];
    diagnostics->list.count = kept;
    diagnostics->warnings = before->warnings + kept - before->list.count;
    diagnostics->errors = before->errors;
    diagnostics->unlisted = before->unlisted;
    diagnostics->failures = before->failures;
}
