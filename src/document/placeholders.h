// YAML would take `$(a: b)` for a map, and `$(a: [1, 2])` for an error. So before parsing, the punctuation inside each
// placeholder is swapped for Unicode noncharacters, one for one, which leaves every character position as it was.
#pragma once

#include <diorama/text.h>

// Appends the text with the swaps made. Returns false if it already holds one of the noncharacters.
bool hide_placeholders(const char *text, dio_text *out);
// Swaps back, in place. Returns the new length.
size_t reveal_placeholders(char *text);
