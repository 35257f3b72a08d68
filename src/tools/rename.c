// The steps of a rename, in order.
#include "rename.h"

#include <stdlib.h>

const char *dio_rename_kind_name(dio_rename_kind kind) {
    static const char *const names[] = {NULL, "component", "field", "node", "blueprint"};
    return (size_t)kind < DIO_COUNT(names) ? names[kind] : NULL;
}

static bool verify(const plan *work, dio_game_desc desc) {
    DIO_ARRAY(dio_unsaved_file) unsaved = {0};
    for (uint32_t i = 0; i < work->files.count; i++) {
        const changed_file *changed = work->files.items[i];
        if (changed->new_name)
            DIO_PUSH(&unsaved, (dio_unsaved_file){.location = changed->location});
        DIO_PUSH(&unsaved,
                 (dio_unsaved_file){changed->new_location, dio_text_string(&changed->bytes), changed->bytes.length});
    }
    desc.unsaved = unsaved.items;
    desc.unsaved_count = unsaved.count;
    survey after = {0};
    bool good = open_survey(&after, &desc) && after.warnings <= work->found->warnings;
    if (good) {
        finish_survey(&after, work->renamed);
        good = means_the_same(work->found, &after, work->diagnostics);
        if (good)
            report_former_names(&after, work->diagnostics);
    } else {
        dio_game_check(&desc, work->diagnostics);
        dio_report(work->diagnostics, DIO_REFUSED, DIO_NOWHERE,
                   "the game would have these faults once '%s' is '%s', so no file is changed", work->renamed->name,
                   work->renamed->new_name);
    }
    free_survey(&after);
    free(unsaved.items);
    return good;
}

static void summarise(const plan *work, bool dry_run, dio_text *out) {
    for (uint32_t i = 0; i < work->files.count; i++) {
        const changed_file *changed = work->files.items[i];
        dio_text_format(out, "%s%s%s\n", changed->file->name, changed->new_name ? " -> " : "",
                        changed->new_name ? changed->new_name : "");
    }
    dio_text_format(out, "%s the %s '%s' to '%s' in %u file%s\n", dry_run ? "would rename" : "renamed",
                    dio_rename_kind_name(work->renamed->kind), work->renamed->name, work->renamed->new_name,
                    work->files.count, work->files.count == 1 ? "" : "s");
}

bool dio_rename(const dio_game_desc *game, const dio_rename_desc *desc, dio_text *summary,
                dio_diagnostics *diagnostics) {
    survey before = {0};
    subject renamed = {0};
    plan work = {
        .found = &before, .renamed = &renamed, .diagnostics = diagnostics, .leaves_no_was = desc->leaves_no_was};
    bool good = !game->unsaved_count && open_survey(&before, game);
    if (!good) {
        dio_game_check(game, diagnostics);
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "nothing can be renamed while the game has %s",
                   game->unsaved_count ? "unsaved files" : "errors");
    }
    good = good && find_subject(&before, desc, &renamed, diagnostics);
    if (good)
        finish_survey(&before, &renamed);
    good = good && make_plan(&work) && check_writable(&work) && verify(&work, *game) &&
           (desc->dry_run || save_files(&work));
    for (uint32_t i = 0; good && desc->take && i < work.files.count; i++)
        desc->take(desc->context, work.files.items[i]->file->name, work.files.items[i]->new_name,
                   &work.files.items[i]->bytes);
    if (good) {
        report_leftovers(&work);
        summarise(&work, desc->dry_run, summary);
    }
    free_plan(&work);
    free_survey(&before);
    return good;
}
