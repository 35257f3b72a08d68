// The `diorama` command: finding the command that is asked for, and reading its arguments.
#include "commands.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each is defined in the file of its name, but for the two in describe.c.
extern const command annotations_command;
extern const command check_command;
extern const command completions_command;
extern const command convert_command;
extern const command dump_command;
extern const command edit_command;
extern const command explain_command;
extern const command gen_command;
extern const command man_command;
extern const command new_command;
extern const command pack_command;
extern const command rename_command;
extern const command rpc_command;
extern const command run_command;
extern const command schema_command;
extern const command test_command;

static const command *const commands[] = {
    &new_command,

    &run_command,

    &edit_command,

    &check_command,

    &test_command,

    &pack_command,

    &dump_command,

    &explain_command,

    &rename_command,

    &schema_command,

    &annotations_command,

    &gen_command,

    &convert_command,

    &rpc_command,

    &completions_command,

    &man_command,
};

const command *command_at(uint32_t index) {
    return index < DIO_COUNT(commands) ? commands[index] : NULL;
}

static void print_usage(const command *about, FILE *to) {
    fprintf(to, "usage: diorama %s %s%s\n\n%s\n", about->name, about->operands,
            about->options[0].name ? " [OPTIONS]" : "", about->summary);
    for (const option *at = about->options; at < about->options + MOST_OPTIONS && at->name; at++) {
        char spelling[DIO_MAX_NAME];
        snprintf(spelling, sizeof spelling, "--%s %s", at->name, at->value ? at->value : "");
        fprintf(to, "%s  %-24s%s\n", at == about->options ? "\n" : "", spelling, at->help);
    }
}

static void print_commands(FILE *to) {
    fputs("usage: diorama COMMAND [ARGUMENTS]\n\n", to);
    for (size_t i = 0; i < DIO_COUNT(commands); i++)
        fprintf(to, "  %-13s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nGAME is a folder or an archive, by default the working folder. 'diorama COMMAND --help' says more.\n", to);
}

int usage_error(const command *about, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dio_text message = {0};
    dio_text_format_list(&message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "diorama: %s\n\n", dio_text_string(&message));
    dio_text_free(&message);
    if (about)
        print_usage(about, stderr);
    else
        print_commands(stderr);
    return STATUS_USAGE;
}

// The option's index, or -1.
static int find_option(const command *within, const char *name, size_t length) {
    for (int i = 0; i < MOST_OPTIONS && within->options[i].name; i++)
        if (strlen(within->options[i].name) == length && strncmp(within->options[i].name, name, length) == 0)
            return i;
    return -1;
}

const char *option_value(const invocation *call, const char *name) {
    int index = find_option(call->command, name, strlen(name));
    return index < 0 ? NULL : call->values[index];
}

bool option_number(const invocation *call, const char *name, uint64_t *number) {
    const char *text = option_value(call, name);
    if (!text)
        return true;
    errno = 0;
    *number = strtoull(text, NULL, 10);
    if (*text && !text[strspn(text, "0123456789")] && !errno)
        return true;
    usage_error(call->command, "--%s takes a whole number, not '%s'", name, text);
    return false;
}

// Reads the option at `*words`, and steps over its value if that is the next word.
static int read_option(invocation *call, char ***words) {
    const char *name = **words + strspn(**words, "-"), *equals = strchr(name, '=');
    int index = find_option(call->command, name, equals ? (size_t)(equals - name) : strlen(name));
    if (index < 0)
        return usage_error(call->command, "'%s' has no option '%s'", call->command->name, **words);
    const option *known = &call->command->options[index];
    if (!known->value && equals)
        return usage_error(call->command, "--%s takes no value", known->name);
    if (known->value && !equals && !(*words)[1])
        return usage_error(call->command, "--%s needs %s", known->name, known->value);
    call->values[index] = !known->value ? "" : equals ? equals + 1 : *++*words;
    if (strcmp(known->name, "mod") == 0)
        DIO_PUSH(&call->mods, call->values[index]);
    return STATUS_DONE;
}

static int read_arguments(invocation *call, char **words) {
    const command *wanted = call->command;
    const char *operands[MOST_OPERANDS + 1] = {0};
    int count = 0;
    for (bool options = true; *words; words++) {
        if (options && strcmp(*words, "--") == 0) {
            options = false;
        } else if (options && **words == '-' && (*words)[1]) {
            if (read_option(call, &words) != STATUS_DONE)
                return STATUS_USAGE;
        } else if (count == wanted->most_operands) {
            return usage_error(wanted, "'%s' is one argument too many", *words);
        } else {
            operands[count++] = *words;
        }
    }
    bool has_game = wanted->starts_with_game && count >= wanted->least_operands && count;
    if (count + (wanted->starts_with_game && !has_game) < wanted->least_operands)
        return usage_error(wanted, "'%s' needs %s", wanted->name, wanted->operands);
    call->game = has_game ? operands[0] : ".";
    memcpy(call->operands, operands + has_game, sizeof call->operands);
    return STATUS_DONE;
}

static bool asks_for_help(char **words) {
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0)
            return true;
    return false;
}

static int invoke(const command *wanted, char **words) {
    if (asks_for_help(words)) {
        print_usage(wanted, stdout);
        return STATUS_DONE;
    }
    invocation call = {.command = wanted};
    int status = read_arguments(&call, words);
    if (status == STATUS_DONE && !option_number(&call, "threads", &call.threads))
        status = STATUS_USAGE;
    if (status == STATUS_DONE)
        status = wanted->run(&call);
    free(call.mods.items);
    return status;
}

int main(int count, char **words) {
    // A reader that has gone away, or a limit on the size of files, is then an ordinary failure to write.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (count < 2)
        return usage_error(NULL, "a command is needed");
    dio_suggestion suggestion = {.wanted = words[1]};
    for (size_t i = 0; i < DIO_COUNT(commands); i++) {
        if (strcmp(words[1], commands[i]->name) == 0)
            return invoke(commands[i], words + 2);
        dio_suggest(&suggestion, commands[i]->name);
    }
    if (strcmp(words[1], "--version") == 0)
        puts("diorama " DIO_VERSION);
    else if (strcmp(words[1], "help") == 0 || asks_for_help(words + 1))
        print_commands(stdout);
    else if (suggestion.best)
        return usage_error(NULL, "there is no command '%s'; did you mean '%s'?", words[1], suggestion.best);
    else
        return usage_error(NULL, "there is no command '%s'", words[1]);
    return STATUS_DONE;
}
