// `diorama pack`. All is made in a hidden folder beside the output, and takes its place only when it is whole.
#pragma once

#include "commands.h"
#include "zip/writing.h"

typedef struct packing {
    const char *output; // as it was given
    const char *target; // with links resolved
    const char *workshop;
    dio_package package;
    bool on_terminal;
    int percent_shown;
    dio_arena arena;
    dio_diagnostics diagnostics;
} packing;

// pack_output.c
// Reports that the output cannot be written, and returns false.
bool fail_to_write(packing *self, const char *reason);
// Sets `target`. Returns false if what is there must not be replaced.
bool check_output(packing *self, bool standalone);
// Makes `workshop`. Until it is closed, a signal to stop is held back, and must_stop_packing tells of it.
bool open_workshop(packing *self);
void close_workshop(packing *self);
bool must_stop_packing(void);
// Moves a finished file or folder to the target.
bool put_in_place(packing *self, const char *made);
// Writes a file, whatever the umask, and makes missing folders.
bool write_with_mode(packing *self, const char *location, const dio_text *bytes, unsigned mode);

// pack_player.c
// Fills the folder with all that plays game.zip, which is yet to be put there.
bool make_player(packing *self, const char *folder);

// pack_linux.c
// Appends the files of all the system's libraries that these need, the C library's own among them. Each is a path or
// a name to search for.
bool find_needed_libraries(packing *self, const dio_paths *libraries, dio_paths *needed);
// Whether every system has the library of this name.
bool is_part_of_libc(const char *name);
// Whether a system's own copy must be preferred, since its graphics driver, desktop or sound server may rely on it.
bool is_shared_with_system(const char *name);
// The script that starts the player. `system_folder` is where this system keeps its C library.
void write_launcher(const char *system_folder, dio_text *out);
// Appends the licence of each package that the files belong to, and the texts that those refer to. `titles` gets a name
// for each. Returns how many of the files have none.
uint32_t find_licences(packing *self, const dio_paths *files, dio_paths *licences, dio_paths *titles);
