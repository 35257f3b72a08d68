// Finding a name in text that is not compiled, and pointing it out.
#include "rename.h"

#include <ctype.h>
#include <stdlib.h>

static bool is_letter(char byte) {
    return isalnum((uint8_t)byte) || byte == '_' || (uint8_t)byte >= 0x80;
}

// How many bytes at `at` carry a word on.
static size_t continuation(const char *at, word_match how) {
    if (is_letter(*at))
        return 1;
    if (how == MATCH_CODE)
        return 0;
    return *at == '-' && is_letter(at[1]) ? 1 : at[0] == ':' && at[1] == ':' ? 2 : 0;
}

size_t match_word(const char *text, const char *at, const char *name, word_match how) {
    bool joined = how != MATCH_CODE && at - text >= 2 &&
                  ((at[-1] == '-' && is_letter(at[-2])) || (at[-1] == ':' && at[-2] == ':'));
    if (joined || (at > text && is_letter(at[-1])))
        return 0;
    size_t length = strlen(name);
    if (strncmp(at, name, length) == 0 && !continuation(at + length, how))
        return length;
    if (how == MATCH_EXACT || !is_letter(*at))
        return 0;
    for (length = 0; length < DIO_MAX_NAME - 2 && continuation(at + length, how);)
        length += continuation(at + length, how);
    char word[DIO_MAX_NAME] = {0};
    memcpy(word, at, length);
    return dio_same_name(word, name) ? length : 0;
}

// Warns once for each line of the range that has the name.
static void report_range(const plan *work, dio_place range, const char *why) {
    const subject *renamed = work->renamed;
    const char *text = range.file->text;
    for (uint32_t at = range.start; range.file->encoding != DIO_BINARY && at < range.end; at++) {
        size_t length = match_word(text, text + at, renamed->name, MATCH_CODE);
        if (!length || (!renamed->declared && strncmp(text + at, renamed->name, strlen(renamed->name)) != 0))
            continue;
        dio_report(work->diagnostics, DIO_NOT_RENAMED, (dio_place){range.file, at, at + (uint32_t)length},
                   "'%s' is not changed here, since %s", renamed->name, why);
        at += (uint32_t)strcspn(text + at, "\r\n");
    }
}

static void report_values(const plan *work) {
    const use *uses = work->found->uses.items;
    dio_dictionary understood = {0};
    for (uint32_t i = 0; i < work->found->uses.count; i++)
        if (uses[i].kind != USE_PLAIN_TEXT)
            note_place(&understood, uses[i].place);
    for (uint32_t i = 0; i < work->found->uses.count; i++)
        if (uses[i].kind == USE_UNRESOLVED && !has_place(&work->edited, uses[i].place))
            report_range(work, uses[i].place, "only the running game can tell what it means");
        else if (uses[i].kind == USE_PLAIN_TEXT && !has_place(&understood, uses[i].place))
            report_range(work, uses[i].place, "nothing says that this text is a name");
    dio_dictionary_free(&understood);
}

void report_leftovers(const plan *work) {
    const survey *found = work->found;
    report_values(work);
    for (uint32_t i = 0; i < found->unread.count; i++)
        report_range(work, (dio_place){found->unread.items[i], 0, found->unread.items[i]->length},
                     "the file does not read as a blueprint");
    shelved_paths files = list_game_files(found->game);
    for (uint32_t i = 0; i < files.count; i++) {
        dio_arena scratch = {0};
        dio_diagnostics ignored = {0};
        const char *path = files.items[i].path;
        bool is_code = dio_ends_with(path, ".lua") || dio_ends_with(path, ".c") || dio_ends_with(path, ".cpp");
        const dio_file *file =
            is_code ? shelf_read(&found->game->library.files, files.items[i], &scratch, DIO_NOWHERE, &ignored) : NULL;
        if (file)
            report_range(work, (dio_place){file, 0, file->length}, "it is in code");
        dio_diagnostics_free(&ignored);
        dio_arena_free(&scratch);
    }
    free(files.items);
}

// The `was` keeps these working, so nothing else would tell of them.
void report_former_names(const survey *after, dio_diagnostics *diagnostics) {
    const subject *renamed = after->renamed;
    use_kind kind = renamed->kind == DIO_RENAME_FIELD ? USE_FIELD : USE_COMPONENT;
    for (uint32_t i = 0; renamed->declared && i < after->uses.count; i++) {
        const use *found = &after->uses.items[i];
        if (found->kind != kind || !found->text)
            continue;
        const dio_field *field = kind == USE_FIELD ? found->meaning : &((const dio_component *)found->meaning)->value;
        const char *name = found->text + found->offset;
        if (strcmp(field->declared.name, renamed->new_name) == 0 && !dio_same_name(renamed->name, renamed->new_name) &&
            match_word(name, name, renamed->name, MATCH_FOLDED) == found->length)
            dio_report(diagnostics, DIO_NOT_RENAMED, found->place,
                       "'%s' is not changed here, since a parameter brings it", renamed->name);
    }
}
