// Writing a path from the root, where it may be one of several pairs, a parameter's default, or made with parameters.
#include "luggage.h"

// A part of a scalar's text.
typedef struct stretch {
    const char *start, *end;
} stretch;

static bool is_quote(char byte) {
    return byte == '"' || byte == '\'';
}

// Just after the placeholder that starts here.
static const char *skip_placeholder(const char *at) {
    for (int depth = 0; *at; at++)
        if (!(depth += (*at == '(') - (*at == ')')) && *at == ')')
            return at + 1;
    return at;
}

// The value of `field=`; or all of the text, if it has none.
static stretch value_of_pair(stretch text, const char *field) {
    size_t length = strlen(field);
    for (const char *at = text.start; length && at + length < text.end; at++) {
        if (strncmp(at, field, length) != 0 || at[length] != '=' || (at > text.start && !strchr(" \t\n,\"'", at[-1])))
            continue;
        const char *start = at + length + 1, *end = start + is_quote(*start);
        while (end < text.end && (is_quote(*start) ? *end != *start : !strchr(" \t\n\"'", *end)))
            end = dio_starts_with(end, "$(") ? skip_placeholder(end) : end + 1;
        return (stretch){start + is_quote(*start), end - (!is_quote(*start) && end < text.end && end[-1] == ',')};
    }
    return text;
}

// The first item that is the path, in a default such as `[a.ttf, b.ttf]`; or nothing.
static stretch item_in(stretch text, const char *path) {
    size_t length = strlen(path);
    for (const char *at = text.start + 1; at + length < text.end; at++)
        if (strncmp(at, path, length) == 0 && strchr("[, \"'", at[-1]) && strchr("]}, \"'", at[length]))
            return (stretch){at, at + length};
    return (stretch){0};
}

// A value that is one placeholder is its default, since an argument would have had a place of its own.
static stretch path_in(stretch text, const dio_file_use *path) {
    while (dio_starts_with(text.start, "$(") && skip_placeholder(text.start) == text.end) {
        const char *colon = memchr(text.start, ':', (size_t)(text.end - text.start));
        if (!colon)
            return (stretch){0};
        text = (stretch){colon + 1 + strspn(colon + 1, " \t"), text.end - 1};
        while (text.end > text.start && strchr(" \t", text.end[-1]))
            text.end--;
        if (*text.start == '[' || *text.start == '{')
            return item_in(text, path->text);
        if (is_quote(*text.start) && text.end - text.start >= 2)
            text = (stretch){text.start + 1, text.end - 1};
    }
    return text;
}

static size_t leading_dots(const char *path) {
    const char *at = path;
    while (dio_starts_with(at, "./") || dio_starts_with(at, "../"))
        at = strchr(at, '/') + 1;
    return (size_t)(at - path);
}

// The folder in which the search found the path, with a slash at each end; or null.
static const char *folder_searched(const dio_file_use *path, dio_arena *arena) {
    const char *name = path->text + leading_dots(path->text), *last = NULL;
    const char *tail = dio_arena_format(arena, "/%.*s", (int)strcspn(name, "#"), name);
    for (const char *at = path->target; tail[1] && (at = strstr(at, tail)); at++)
        last = at;
    return last ? dio_arena_string(arena, path->target, (size_t)(last + 1 - path->target)) : NULL;
}

// A blueprint that was named without its extension stays so.
static const char *whole_path(const dio_file_use *path, const char *written, dio_arena *arena) {
    const char *entry = path->target + strcspn(path->target, "#");
    const char *file = dio_arena_string(arena, path->target, (size_t)(entry - path->target));
    bool is_bare = path->kind == DIO_USES_BLUEPRINT && dio_path_is_document(file) &&
                   !dio_path_is_document(dio_arena_string(arena, written, strcspn(written, "#")));
    return is_bare ? dio_arena_format(arena, "%.*s%s", (int)(strrchr(file, '.') - file), file, entry) : path->target;
}

const char *root_path_in(const char *written, const dio_file_use *path, dio_arena *arena) {
    stretch found = path_in(value_of_pair((stretch){written, strchr(written, '\0')}, path->field), path);
    if (!found.start || *found.start == '/' || *path->target != '/')
        return written;
    const char *old = dio_arena_string(arena, found.start, (size_t)(found.end - found.start));
    bool is_made = strstr(old, "$(");
    const char *start = is_made ? folder_searched(path, arena) : whole_path(path, old, arena);
    return start ? dio_arena_format(arena, "%.*s%s%s", (int)(found.start - written), written, start,
                                    is_made ? found.start + leading_dots(old) : found.end)
                 : written;
}
