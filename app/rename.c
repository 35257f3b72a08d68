// `diorama rename`.
#include "commands.h"

#include <diorama/rename.h>

#include <string.h>

static int rename_everywhere(const invocation *call) {
    dio_rename_desc desc = {
        .from = call->operands[0], .to = call->operands[1], .dry_run = option_value(call, "dry-run")};
    const char *kind = option_value(call, "kind");
    for (dio_rename_kind known = DIO_RENAME_COMPONENT; kind && dio_rename_kind_name(known); known++)
        if (strcmp(kind, dio_rename_kind_name(known)) == 0)
            desc.kind = known;
    if (kind && !desc.kind)
        return usage_error(call->command, "--kind is component, field, node or blueprint, not '%s'", kind);
    dio_arena arena = {0};
    dio_diagnostics diagnostics = {0};
    dio_text summary = {0};
    dio_game_desc game = describe_game(call, &arena);
    dio_rename(&game, &desc, &summary, &diagnostics);
    dio_arena_free(&arena);
    int status = print_faults(&diagnostics);
    return print_result(&summary) | status;
}

const command rename_command = {
    .name = "rename",
    .operands = "GAME OLD NEW",
    .least_operands = 3,
    .most_operands = 3,
    .starts_with_game = true,
    .summary = "Rename a component, a field, a node or a blueprint in every file, and leave a 'was'.",
    .options = {{"kind", "KIND", "which of those four OLD is, if it could be several"},
                {"dry-run", NULL, "list the files that would change, and change none"},
                MOD_OPTION},
    .run = rename_everywhere,
};
