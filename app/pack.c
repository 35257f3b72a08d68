// `diorama pack`.
#include "pack.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A terminal has one line that is written over. Anything else gets a line for each tenth.
static void show_progress(void *context, double done) {
    packing *self = context;
    int step = self->on_terminal ? 1 : 10, percent = (int)(done * 100) / step * step;
    if (percent <= self->percent_shown)
        return;
    self->percent_shown = percent;
    fprintf(stderr, "%sWriting %u files: %d%%%s", self->on_terminal ? "\r" : "", self->package.files.count, percent,
            self->on_terminal ? "" : "\n");
}

static bool check_game(packing *self, const dio_game_desc *desc) {
    fputs("Checking the game\n", stderr);
    if (dio_package_gather(desc, self->target, &self->package, &self->diagnostics))
        return true;
    if (!self->diagnostics.errors)
        dio_report(&self->diagnostics, DIO_REFUSED, DIO_NOWHERE, "a game with warnings is not packed");
    return false;
}

static bool write_archive(packing *self, const char *location) {
    void *library = dlopen(dio_arena_format(&self->arena, "%s/" ZIP_LIBRARY, program_folder(&self->arena)), RTLD_NOW);
    zip_writer *write = library ? __extension__(zip_writer *) dlsym(library, "dio_write_zip") : NULL;
    if (!write)
        return fail_to_write(self, dlerror());
    zip_progress progress = {show_progress, must_stop_packing, self};
    const char *fault = write(&self->package, location, &progress, &self->arena);
    fputs(self->on_terminal && self->percent_shown ? "\n" : "", stderr);
    return !fault || fail_to_write(self, fault);
}

// An archive is exact about letter case where a folder may not be, and takes fewer names.
static bool check_archive(packing *self, dio_game_desc desc, const char *location) {
    fputs("Checking the package\n", stderr);
    const char *reason;
    dio_source *archive = dio_source_open(location, "", &reason);
    if (!archive)
        return fail_to_write(self, reason ? reason : "it has gone");
    for (uint32_t i = 0; i < self->package.files.count; i++) {
        const char *path = self->package.files.items[i].path;
        if (dio_source_probe(archive, path) == DIO_PATH_ABSENT)
            dio_hint(&self->diagnostics,
                     dio_report(&self->diagnostics, DIO_BAD_PATH, DIO_NOWHERE, "an archive cannot hold '%s'", path),
                     "rename it: a name is UTF-8, with no ':' or '\\'");
    }
    dio_source_close(archive);
    desc.path = location;
    if (self->diagnostics.errors)
        return false;
    uint32_t warnings = self->diagnostics.warnings;
    if (dio_game_check(&desc, &self->diagnostics) && self->diagnostics.warnings == warnings)
        return true;
    dio_report(&self->diagnostics, DIO_REFUSED, DIO_NOWHERE,
               "the game needs a file that a package leaves out, or names one in the wrong letter case");
    return false;
}

static bool make_output(packing *self, const dio_game_desc *desc, bool standalone) {
    const char *folder = dio_arena_format(&self->arena, "%s/new", self->workshop);
    const char *archive = dio_arena_format(&self->arena, "%s/game.zip", standalone ? folder : self->workshop);
    // The player comes first: it takes the libraries that are loaded, and libzip is not to be one of them.
    if (standalone) {
        fputs("Copying the player and its libraries\n", stderr);
        if (!make_player(self, folder))
            return false;
    }
    if (!write_archive(self, archive) || !check_archive(self, *desc, archive))
        return false;
    if (standalone)
        chmod(archive, 0644);
    return !must_stop_packing() && put_in_place(self, standalone ? folder : archive);
}

static int pack(const invocation *call) {
    packing self = {.output = option_value(call, "out"), .on_terminal = isatty(STDERR_FILENO)};
    if (!self.output || !*self.output)
        return usage_error(call->command, "'pack' needs --out FILE");
    bool standalone = option_value(call, "standalone");
    dio_game_desc desc = describe_game(call, &self.arena);
    bool packed = check_output(&self, standalone) && check_game(&self, &desc) && open_workshop(&self) &&
                  make_output(&self, &desc, standalone);
    close_workshop(&self);
    print_faults(&self.diagnostics);
    dio_text printed = {0};
    if (packed)
        dio_text_format(&printed, "Packed the game into '%s'.%s\n", self.output,
                        standalone ? " There, './play' starts it." : "");
    dio_package_free(&self.package);
    dio_arena_free(&self.arena);
    return packed ? print_result(&printed) : STATUS_FAULTY;
}

const command pack_command = {
    .name = "pack",
    .operands = "[GAME] --out FILE",
    .most_operands = 1,
    .starts_with_game = true,
    .summary = "Check the game strictly, and build the package that players get.",
    .options = {{"out", "FILE", "the archive to write, or with --standalone the folder"},
                {"standalone", NULL, "add the player and its libraries, so that nothing need be installed"}},
    .run = pack,
};
