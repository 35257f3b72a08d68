// `diorama edit`: the server, and the loop that waits for all that the editor listens to.
#include "editor/editor.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// How often the files are looked at while nothing else happens.
enum { IDLE_MILLISECONDS = 50 };

static void greet(void *context, uint64_t client) {
    tell_whole_log(context, client);
}

static void take_message(void *context, uint64_t client, const dio_text *message) {
    editor *self = context;
    responder answering = editor_responder(self);
    dio_text answer = {0};
    self->caller = client;
    answer_message(&answering, dio_text_string(message), message->length, &answer);
    force_utf8(&answer);
    if (answer.length)
        self->web->send(self->server, client, &answer, false);
    dio_text_free(&answer);
}

static void wait_for_work(const editor *self) {
    struct pollfd sources[] = {{self->web->descriptor(self->server), POLLIN, 0},
                               {self->task_output.descriptor, POLLIN, 0},
                               {self->peer.descriptor, POLLIN, 0}};
    double left =
        self->mode == PLAYING && !self->peer_process ? (self->next_tick - clock_now()) * 1e3 + 1 : IDLE_MILLISECONDS;
    poll(sources, DIO_COUNT(sources), left > 0 ? (int)left : 0);
}

// The address goes on the browser's command line, which other users can read; so it goes by way of a private file.
static const char *write_doorway(editor *self) {
    const char *folder = socket_folder(&self->arena);
    const char *location = folder ? dio_arena_format(&self->arena, "%s/%ld.html", folder, (long)getpid()) : NULL;
    const char *page =
        dio_arena_format(&self->arena, "<!doctype html><meta http-equiv=refresh content=\"0; url=%s\">\n",
                         self->web->address(self->server));
    dio_diagnostics diagnostics = {0};
    bool written = location && dio_write_file(location, page, strlen(page), &diagnostics);
    dio_diagnostics_free(&diagnostics);
    return written ? location : NULL;
}

static pid_t open_browser(const char *doorway) {
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    pid_t started = doorway ? start_program((const char *const[]){"xdg-open", doorway, NULL}, nowhere) : 0;
    close(nowhere);
    if (!started)
        fputs("diorama: cannot start a browser; open the address in one\n", stderr);
    return started;
}

static void serve(editor *self, bool with_browser) {
    const char *doorway = with_browser ? write_doorway(self) : NULL;
    pid_t browser = with_browser ? open_browser(doorway) : 0;
    web_handlers handlers = {greet, take_message, read_page_file, read_game_image, self};
    while (!is_interrupted()) {
        tell_status_if_changed(self);
        tell_telemetry(self);
        wait_for_work(self);
        self->web->serve(self->server, &handlers);
        follow_files(self, false);
        follow_task(self);
        follow_peer(self);
        play_on(self);
        browser = browser && waitpid(browser, NULL, WNOHANG) ? 0 : browser;
    }
    if (doorway)
        unlink(doorway);
}

static const web_functions *load_web_library(dio_arena *arena, dio_diagnostics *diagnostics) {
    const char *reason;
    const web_functions *library = load_own_library(WEB_LIBRARY, "diorama_web_library", arena, &reason);
    if (library)
        return library;
    dio_hint(diagnostics,
             dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "cannot load the editor's server: %s", reason),
             WEB_LIBRARY " goes beside the program, and needs civetweb and libjpeg");
    return NULL;
}

static int edit(const invocation *call) {
    uint64_t port = 0;
    if (!option_number(call, "port", &port))
        return STATUS_USAGE;
    if (port > UINT16_MAX)
        return usage_error(call->command, "--port is at most %d", UINT16_MAX);
    editor self = {0};
    dio_diagnostics diagnostics = {0};
    struct stat status;
    if (stat(call->game, &status) != 0 || !S_ISDIR(status.st_mode))
        dio_hint(&diagnostics,
                 dio_report(&diagnostics, DIO_UNREADABLE, DIO_NOWHERE, "'%s' is not a folder", call->game),
                 "the editor opens a game's folder, or an empty one; an archive must be unpacked first");
    else if ((self.web = load_web_library(&self.arena, &diagnostics)))
        self.server = self.web->start((uint16_t)port, &diagnostics);
    if (self.server) {
        catch_signals();
        printf("%s\n", self.web->address(self.server));
        fflush(stdout);
        dio_game_desc desc = describe_game(call, &self.arena);
        open_editor(&self, &desc, NULL);
        serve(&self, !option_value(call, "no-browser"));
        self.web->stop(self.server);
        self.server = NULL;
        close_editor(&self);
    }
    dio_arena_free(&self.arena);
    return print_faults(&diagnostics);
}

const command edit_command = {
    .name = "edit",
    .operands = "[GAME]",
    .most_operands = 1,
    .starts_with_game = true,
    .summary = "Open the editor in a browser.",
    .options = {{"port", "N", "listen on this port; the default, 0, picks a free one"},
                {"no-browser", NULL, "only print the address"},
                MOD_OPTION},
    .run = edit,
};
