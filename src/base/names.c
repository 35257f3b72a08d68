// Folding names, and finding the one that a misspelling meant.
#include <diorama/text.h>

#include <string.h>

static char lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

// Steps over the separators that do not count.
static const char *significant(const char *at) {
    while (*at == '-' || *at == '_' || (at[0] == ':' && at[1] == ':'))
        at += *at == ':' ? 2 : 1;
    return at;
}

size_t dio_fold(const char *name, size_t length, char folded[DIO_MAX_NAME]) {
    static const char suffix[] = "component";
    const size_t suffix_length = sizeof suffix - 1;
    size_t count = 0;
    for (size_t i = 0; i < length && count < DIO_MAX_NAME - 1; i++) {
        // A leading `-` is the removal operator, and so is not inside the name.
        if ((name[i] == '-' && i > 0) || name[i] == '_')
            continue;
        if (name[i] == ':' && i + 1 < length && name[i + 1] == ':')
            i++;
        else
            folded[count++] = lower(name[i]);
    }
    if (count == DIO_MAX_NAME - 1)
        folded[count - 1] = '?';
    else if (count > suffix_length && memcmp(folded + count - suffix_length, suffix, suffix_length) == 0)
        count -= suffix_length;
    folded[count] = '\0';
    return count;
}

// Compares up to the first difference, and leaves both pointers there.
static bool match(const char **one, const char **other) {
    if ((**one == '-') != (**other == '-'))
        return false;
    const char *first = *one, *second = *other;
    for (;; first++, second++) {
        // Small letters count as they are.
        while (*first == *second && *first >= 'a')
            first++, second++;
        first = significant(first);
        second = significant(second);
        if (!*first || lower(*first) != lower(*second))
            break;
    }
    *one = first;
    *other = second;
    return !*first && !*second;
}

bool dio_same_key(const char *one, const char *other) {
    // Most keys are told apart by their first letters.
    if (*one != *other && *one >= 'a' && *other >= 'a')
        return false;
    return match(&one, &other);
}

bool dio_same_name(const char *one, const char *other) {
    bool both_named = *one && *other;
    if (match(&one, &other))
        return true;
    return both_named && (!*one || !*other) && dio_same_key(*one ? one : other, "component");
}

static size_t least(size_t one, size_t other) {
    return one < other ? one : other;
}

// Insertions, deletions, substitutions and swaps of neighbours.
static size_t edit_distance(const char *one, size_t one_length, const char *other, size_t other_length) {
    size_t rows[3][DIO_MAX_NAME] = {{0}};
    for (size_t j = 0; j <= other_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= one_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= other_length; j++) {
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + (one[i - 1] != other[j - 1]));
            if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1])
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[one_length % 3][other_length];
}

void dio_suggest(dio_suggestion *suggestion, const char *candidate) {
    char wanted[DIO_MAX_NAME], offered[DIO_MAX_NAME];
    size_t wanted_length = dio_fold(suggestion->wanted, strlen(suggestion->wanted), wanted);
    size_t offered_length = dio_fold(candidate, strlen(candidate), offered);
    size_t longer = wanted_length > offered_length ? wanted_length : offered_length;
    size_t allowed = least(longer / 3 + (longer == 2), 4);
    if (longer - least(wanted_length, offered_length) > allowed)
        return;
    size_t distance = edit_distance(wanted, wanted_length, offered, offered_length);
    if (distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
