// `diorama completions` and `diorama man`, which are made from the table of commands and so always agree with it.
#include "commands.h"

#include <string.h>

static const option *end_of_options(const command *about) {
    const option *end = about->options;
    while (end < about->options + MOST_OPTIONS && end->name)
        end++;
    return end;
}

// Puts `before` in front of each of the `special` characters.
static const char *escaped(const char *text, const char *special, const char *before, dio_arena *arena) {
    dio_text out = {0};
    for (; *text; text++)
        dio_text_format(&out, "%s%c", strchr(special, *text) ? before : "", *text);
    const char *kept = dio_arena_string(arena, dio_text_string(&out), out.length);
    dio_text_free(&out);
    return kept;
}

// For use inside single quotes: each is closed, written, and opened again.
static const char *for_shell(const char *text, dio_arena *arena) {
    return escaped(text, "'", "'\\'", arena);
}

static bool takes_path(const option *about) {
    static const char *const kinds[] = {"FILE", "DIR", "SOURCE", "SAVE"};
    for (size_t i = 0; about->value && i < DIO_COUNT(kinds); i++)
        if (dio_starts_with(about->value, kinds[i]))
            return true;
    return false;
}

// The words of a value such as "text|json", with spaces between them; otherwise none.
static const char *choices_in(const char *value, dio_arena *arena) {
    char *words = dio_arena_format(arena, "%s", value && strchr(value, '|') ? value : "");
    for (char *bar = words; (bar = strchr(bar, '|'));)
        *bar = ' ';
    return words;
}

static void write_bash(dio_text *out, dio_arena *arena) {
    const command *about;
    dio_text_add(out, "_diorama() {\n"
                      "    local word=${COMP_WORDS[COMP_CWORD]} words=\n"
                      "    case $COMP_CWORD:${COMP_WORDS[1]}:$word:${COMP_WORDS[COMP_CWORD - 1]} in\n"
                      "    1:*) words='--help --version");
    for (uint32_t i = 0; (about = command_at(i)); i++)
        dio_text_format(out, " %s", about->name);
    dio_text_add(out, "' ;;\n");
    for (uint32_t i = 0; (about = command_at(i)); i++) {
        dio_text_format(out, "    *:%s:-*) words='--help", about->name);
        for (const option *at = about->options; at < end_of_options(about); at++)
            dio_text_format(out, " --%s", at->name);
        dio_text_add(out, "' ;;\n");
        for (const option *at = about->options; at < end_of_options(about); at++)
            if (*choices_in(at->value, arena))
                dio_text_format(out, "    *:%s:*:--%s) words='%s' ;;\n", about->name, at->name,
                                choices_in(at->value, arena));
        if (*choices_in(about->operands, arena))
            dio_text_format(out, "    2:%s:*) words='%s' ;;\n", about->name, choices_in(about->operands, arena));
    }
    dio_text_add(out, "    esac\n"
                      "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                      "}\n"
                      "complete -o default -F _diorama diorama\n");
}

static void write_zsh_option(const option *about, dio_text *out, dio_arena *arena) {
    dio_text_format(out, " \\\n    '%s--%s%s[%s]", strcmp(about->name, "mod") == 0 ? "*" : "", about->name,
                    about->value ? "=" : "", for_shell(escaped(about->help, "[]\\", "\\", arena), arena));
    const char *choices = choices_in(about->value, arena);
    if (about->value)
        dio_text_format(out, ":%s:%s", about->value,
                        *choices            ? dio_arena_format(arena, "(%s)", choices)
                        : takes_path(about) ? "_files"
                                            : " ");
    dio_text_put(out, '\'');
}

static void write_zsh(dio_text *out, dio_arena *arena) {
    const command *about;
    dio_text_add(out, "#compdef diorama\nif ((CURRENT == 2)); then\n    local -a names=(\n");
    for (uint32_t i = 0; (about = command_at(i)); i++)
        dio_text_format(out, "        '%s:%s'\n", about->name, for_shell(about->summary, arena));
    dio_text_add(out, "    )\n    _describe command names\n    return\nfi\n"
                      "shift words\n((CURRENT--))\ncase $words[1] in\n");
    for (uint32_t i = 0; (about = command_at(i)); i++) {
        const char *choices = choices_in(about->operands, arena);
        dio_text_format(out, "%s) _arguments '--help[show the usage]' '*:argument:%s'", about->name,
                        *choices ? dio_arena_format(arena, "(%s)", choices) : "_files");
        for (const option *at = about->options; at < end_of_options(about); at++)
            write_zsh_option(at, out, arena);
        dio_text_add(out, " ;;\n");
    }
    dio_text_add(out, "esac\n");
}

static void write_fish(dio_text *out, dio_arena *arena) {
    const command *about;
    dio_text_add(out, "complete -c diorama -l help -d 'show the usage'\n");
    for (uint32_t i = 0; (about = command_at(i)); i++) {
        const char *start =
            dio_arena_format(arena, "complete -c diorama -n '__fish_seen_subcommand_from %s'", about->name);
        dio_text_format(out, "complete -c diorama -n __fish_use_subcommand -f -a %s -d '%s'\n", about->name,
                        escaped(about->summary, "'\\", "\\", arena));
        if (*choices_in(about->operands, arena))
            dio_text_format(out, "%s -f -a '%s'\n", start, choices_in(about->operands, arena));
        for (const option *at = about->options; at < end_of_options(about); at++)
            dio_text_format(out, "%s -l %s%s -d '%s'\n", start, at->name,
                            !at->value       ? ""
                            : takes_path(at) ? " -r"
                                             : dio_arena_format(arena, " -x -a '%s'", choices_in(at->value, arena)),
                            escaped(at->help, "'\\", "\\", arena));
    }
}

static const char *for_roff(const char *text, dio_arena *arena) {
    return escaped(text, "-\\", "\\", arena);
}

static void write_man_page(dio_text *out, dio_arena *arena) {
    const command *about;
    dio_text_add(out, ".TH DIORAMA 1 \"\" \"Diorama " DIO_VERSION "\"\n"
                      ".SH NAME\ndiorama \\- make, check, play and pack data\\-driven games\n"
                      ".SH SYNOPSIS\n.B diorama\n.I COMMAND\n.RI [ ARGUMENTS ]\n"
                      ".SH DESCRIPTION\n"
                      "A game is YAML or JSON that describes entities, and Lua or C that drives them.\n"
                      ".I GAME\nis a folder or an archive, by default the working folder.\n"
                      "Results go to standard output, and everything else to standard error.\n"
                      ".SH COMMANDS\n");
    for (uint32_t i = 0; (about = command_at(i)); i++) {
        dio_text_format(out, ".SS diorama %s %s\n\\&%s\n", about->name, for_roff(about->operands, arena),
                        for_roff(about->summary, arena));
        for (const option *at = about->options; at < end_of_options(about); at++)
            dio_text_format(out, ".TP\n\\fB\\-\\-%s\\fR \\fI%s\\fR\n\\&%s\n", for_roff(at->name, arena),
                            at->value ? for_roff(at->value, arena) : "", for_roff(at->help, arena));
    }
    dio_text_add(out, ".SH EXIT STATUS\n.TP\n.B 0\ndone\n.TP\n.B 1\n"
                      "the game has errors, or the result could not be written\n.TP\n.B 2\nwrong usage\n"
                      ".SH SEE ALSO\nThe manual, which is installed in\n.IR share/doc/diorama .\n");
}

typedef void describer(dio_text *out, dio_arena *arena);

static int print_description(describer *write) {
    dio_arena arena = {0};
    dio_text out = {0};
    write(&out, &arena);
    dio_arena_free(&arena);
    return print_result(&out);
}

static int print_completions(const invocation *call) {
    static const struct {
        const char *name;
        describer *write;
    } shells[] = {{"bash", write_bash}, {"zsh", write_zsh}, {"fish", write_fish}};
    for (size_t i = 0; i < DIO_COUNT(shells); i++)
        if (strcmp(call->operands[0], shells[i].name) == 0)
            return print_description(shells[i].write);
    return usage_error(call->command, "there are no completions for '%s'", call->operands[0]);
}

static int print_man_page(const invocation *call) {
    (void)call;
    return print_description(write_man_page);
}

const command completions_command = {
    .name = "completions",
    .operands = "bash|zsh|fish",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print the script with which a shell completes this command.",
    .run = print_completions,
};

const command man_command = {
    .name = "man",
    .operands = "",
    .summary = "Print this command's page for man.",
    .run = print_man_page,
};
