// The entry that libFuzzer calls. DIORAMA_FUZZ names the target.
#include "targets.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *name = getenv("DIORAMA_FUZZ");
    const fuzz_target *target = NULL;
    for (size_t i = 0; name && (target = fuzz_target_at(i)) && strcmp(target->name, name) != 0;)
        i++;
    insist(target, "DIORAMA_FUZZ names a target");
    if (target)
        target->run((const char *)bytes, size);
    return 0;
}
