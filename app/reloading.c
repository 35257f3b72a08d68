// Bringing edits into the game that `run` plays, and telling of how they fared.
#include "loop.h"

#include <diorama/watching.h>

// There is room in a window for the first few. The log has them all.
enum { MOST_FAULTS_SHOWN = 3 };

static void describe_faults(const dio_diagnostics *diagnostics, dio_text *out) {
    uint32_t shown = 0;
    for (uint32_t i = 0; i < diagnostics->list.count && shown < MOST_FAULTS_SHOWN; i++) {
        if (diagnostics->list.items[i]->severity != DIO_ERROR)
            continue;
        const dio_diagnostic *fault = diagnostics->list.items[i];
        if (fault->remark.file)
            dio_text_format(out, "%s:%u:%u: ", fault->remark.file, fault->remark.line, fault->remark.column);
        dio_text_format(out, "%s\n", fault->remark.message);
        if (fault->hint)
            dio_text_format(out, "    %s\n", fault->hint);
        shown++;
    }
    if (diagnostics->errors > shown)
        dio_text_format(out, "The log has %u more. ", diagnostics->errors - shown);
    dio_text_add(out, "The last good version plays on.");
}

void follow_edits(game_loop *self) {
    dio_diagnostics diagnostics = {0};
    double start = clock_now();
    dio_watch_result result = dio_reload_if_edited(self->game, &diagnostics);
    if (result == DIO_NOT_EDITED) {
        dio_diagnostics_free(&diagnostics);
        return;
    }
    dio_text notice = {0};
    if (result == DIO_RELOAD_FAILED)
        describe_faults(&diagnostics, &notice);
    dio_text_truncate(&notice, dio_utf8_valid_length(dio_text_string(&notice), notice.length));
    dio_set_notice(self->game, dio_text_string(&notice));
    dio_log_diagnostics(self->game, &diagnostics);
    if (result == DIO_RELOADED)
        dio_log(self->game, DIO_LOG_INFO, "reloaded in %.0f ms", (clock_now() - start) * 1e3);
    else
        dio_log(self->game, DIO_LOG_INFO, "not reloaded: the last good version plays on");
    dio_text_free(&notice);
}
