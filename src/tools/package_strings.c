// The strings in a script, and what the code round each says of it.
#include "package.h"

#include <ctype.h>
#include <stdlib.h>

// What an open bracket holds.
typedef enum bracket {
    OTHER_CODE,
    START_ARGUMENTS, // of `entity:start`
    ANY_TABLE,
    STEPS,      // a list of them, or one
    INVOCATION, // {blueprint = ..., parameters = ...}
} bracket;

typedef struct scan {
    char *code; // the script, with blanks for the comments that have been passed
    DIO_ARRAY(bracket) open;
    dio_arena arena;
} scan;

// Whether the code before `end` ends with the words, blanks apart. A longer name that ends in them does not count.
static bool comes_after(const char *text, const char *end, const char *words) {
    for (const char *last = words + strlen(words); last > words; end--) {
        if (end == text || (!isspace((uint8_t)end[-1]) && end[-1] != *--last))
            return false;
    }
    return !isalpha((uint8_t)*words) || end == text || (!isalnum((uint8_t)end[-1]) && end[-1] != '_');
}

static bool starts_field(const scan *self, const char *at, const char *lead) {
    char words[32] = {0};
    memcpy(words + 1, lead, strlen(lead) + 1);
    for (const char *separator = "{,;"; (*words = *separator); separator++)
        if (comes_after(self->code, at, words))
            return true;
    return false;
}

static bool has_key(scan *self, const char *value, const char *key) {
    dio_arena mark = self->arena;
    bool found = starts_field(self, value, dio_arena_format(&self->arena, "%s=", key)) ||
                 starts_field(self, value, dio_arena_format(&self->arena, "[\"%s\"]=", key)) ||
                 starts_field(self, value, dio_arena_format(&self->arena, "['%s']=", key));
    dio_arena_rewind(&self->arena, mark);
    return found;
}

static bool has_key_of_step(scan *self, const char *value) {
    return has_key(self, value, "spawn") || has_key(self, value, "attach") || has_key(self, value, "detach");
}

static bracket innermost(const scan *self) {
    return self->open.count ? self->open.items[self->open.count - 1] : OTHER_CODE;
}

static bracket bracket_at(scan *self, const char *at) {
    bracket outer = innermost(self);
    if (comes_after(self->code, at, ":start"))
        return *at == '(' ? START_ARGUMENTS : STEPS;
    if (*at == '(')
        return OTHER_CODE;
    if (outer == START_ARGUMENTS && (comes_after(self->code, at, "(") || comes_after(self->code, at, ",")))
        return STEPS;
    if (outer != STEPS)
        return ANY_TABLE;
    if (starts_field(self, at, "") || has_key(self, at, "do") || has_key(self, at, "else"))
        return STEPS;
    return has_key_of_step(self, at) ? INVOCATION : ANY_TABLE;
}

// `quote` opens the string, and `after` follows it.
static string_role role_at(scan *self, const char *quote, const char *after) {
    static const struct {
        const char *lead;
        string_role role;
    } leads[] = {{"game.spawn", BLUEPRINT_NAME},   {":spawn", BLUEPRINT_NAME},
                 {":attach", BLUEPRINT_NAME},      {":detach", BLUEPRINT_NAME},
                 {":is_attached", BLUEPRINT_NAME}, {"spawner.template=", BLUEPRINT_NAME},
                 {"game.read", FILE_NAME},         {"require", MODULE_NAME}};
    if (dio_starts_with(after + strspn(after, " \t\r\n"), ".."))
        return ANY_TEXT;
    bracket within = innermost(self);
    if (within >= ANY_TABLE && has_key_of_step(self, quote))
        return within == STEPS ? BLUEPRINT_NAME : PERHAPS_BLUEPRINT;
    if (within >= ANY_TABLE && has_key(self, quote, "blueprint"))
        return within == INVOCATION ? BLUEPRINT_NAME : PERHAPS_BLUEPRINT;
    while (quote > self->code && (quote[-1] == '(' || isspace((uint8_t)quote[-1])))
        quote--;
    for (size_t i = 0; i < DIO_COUNT(leads); i++)
        if (comes_after(self->code, quote, leads[i].lead))
            return leads[i].role;
    return ANY_TEXT;
}

// Steps over a long bracket such as [==[ ... ]==], if one opens here.
static char *skip_long_bracket(char *at, dio_arena *arena) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return at;
    char *end = strstr(at, dio_arena_format(arena, "]%.*s]", (int)level, at + 1));
    return end ? end + level + 2 : at + strlen(at);
}

void list_script_strings(const dio_file *file, script_strings *strings) {
    scan self = {0};
    self.code = dio_arena_string(&self.arena, file->text, file->length);
    for (char *at = self.code; *(at += strcspn(at, "\"'-[(){}"));) {
        char *end = at + 1;
        if (*at == '"' || *at == '\'') {
            while (*end && *end != *at)
                end += *end == '\\' && end[1] ? 2 : 1;
            dio_place place = {file, (uint32_t)(at + 1 - self.code), (uint32_t)(end - self.code)};
            end += *end != '\0';
            DIO_PUSH(strings, (script_string){place, role_at(&self, at, end)});
        } else if (*at == '-' && at[1] == '-') {
            end = skip_long_bracket(at + 2, &self.arena);
            end += end == at + 2 ? strcspn(end, "\r\n") : 0;
            memset(at, ' ', (size_t)(end - at));
        } else if (*at == '[') {
            end = skip_long_bracket(at, &self.arena);
            end += end == at;
        } else if (*at == '(' || *at == '{') {
            bracket opened = bracket_at(&self, at);
            DIO_PUSH(&self.open, opened);
        } else if (*at != '-' && self.open.count) {
            self.open.count--;
        }
        at = end;
    }
    free(self.open.items);
    dio_arena_free(&self.arena);
}
