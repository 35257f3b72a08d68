// What finding a blueprint by its name asks of a file.
#pragma once

#include "library.h"

typedef struct blueprint_file {
    blueprint *all;
    uint32_t count;
    bool is_catalogue, templates_listed;
    dio_dictionary entries;   // names and aliases -> blueprint
    dio_dictionary templates; // name -> template_node
} blueprint_file;

// Both return null if the file has none of that name. The second looks among a catalogue's entries first.
blueprint *template_in(library *self, document *read, const char *name, dio_place blame, dio_diagnostics *diagnostics);
blueprint *entry_in(library *self, document *read, const char *entry, dio_place blame, dio_diagnostics *diagnostics);
void report_missing_entry(const document *read, const char *entry, const dio_node *name, dio_diagnostics *diagnostics);
