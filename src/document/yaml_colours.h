// Unquoted colours, which YAML takes for comments. Each of these reports what it finds.
#pragma once

#include "builder.h"

// The colour that an empty value, which ends at `end`, was meant to be; or null.
char *report_colour_after(builder *tree, size_t end, bool in_brackets);
// In brackets, a colour that is taken for a comment swallows the closing bracket, and the error comes lines later.
bool report_colour_between(builder *tree, size_t from, size_t to);
// In brackets that span lines, a colour on a line of its own is lost with no error from YAML.
void report_lost_colours(builder *tree, size_t from, size_t to);
