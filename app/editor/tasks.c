// Running `test` and `pack` as processes of their own, and passing on what they print.
#include "editor.h"

#include <diorama/platform.h>

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

pid_t start_program(const char *const *words, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    pid_t process;
    errno = posix_spawnp(&process, words[0], &actions, NULL, (char *const *)words, environ);
    pid_t started = errno ? 0 : process;
    posix_spawn_file_actions_destroy(&actions);
    return started;
}

static void launch(const request *asked, const char *name, const char *out) {
    editor *self = editor_of(asked);
    const char *program = dio_program_path(asked->arena);
    dio_paths words = {0};
    DIO_PUSH(&words, program);
    DIO_PUSH(&words, name);
    DIO_PUSH(&words, self->folder);
    if (out)
        DIO_PUSH(&words, dio_arena_format(asked->arena, "--out=%s", out));
    for (uint32_t i = 0; !out && i < self->desc.mod_count; i++)
        DIO_PUSH(&words, dio_arena_format(asked->arena, "--mod=%s", self->desc.mods[i]));
    DIO_PUSH(&words, NULL);
    int ends[2] = {-1, -1};
    if (program && pipe(ends) == 0) {
        close_on_exec(ends[0]);
        close_on_exec(ends[1]);
        self->task_process = start_program(words.items, ends[1]);
    }
    if (!self->task_process)
        refuse_call(asked, "cannot start '%s': %s", name, strerror(errno));
    close(ends[1]);
    self->task_output.descriptor = ends[0];
    self->task_name = self->task_process ? name : NULL;
    if (!self->task_process)
        close_channel(&self->task_output);
    free(words.items);
}

static dio_node start_task(const request *asked) {
    const editor *self = editor_of(asked);
    const char *name = asked->parameters[0]->text;
    bool packs = strcmp(name, "pack") == 0;
    if (!packs && strcmp(name, "test") != 0)
        return refuse_call(asked, "a task is 'test' or 'pack', not '%s'", name);
    if (self->task_process)
        return refuse_call(asked, "'%s' is still running", self->task_name);
    if (packs != (asked->parameters[1] != NULL))
        return refuse_call(asked, "%s", packs ? "'pack' needs 'out'" : "'test' takes no 'out'");
    const char *out = packs ? confine(self, asked->parameters[1]->text, asked->arena, asked->diagnostics) : NULL;
    if (!has_failed(asked))
        launch(asked, packs ? "pack" : "test", out);
    return dio_make_null();
}

static dio_node cancel_task(const request *asked) {
    if (editor_of(asked)->task_process)
        kill(editor_of(asked)->task_process, SIGTERM);
    return dio_make_null();
}

// With no line, it tells of the end.
static void tell_task(editor *self, const char *line, int status) {
    dio_arena arena = {0};
    record news = new_record(&arena);
    put_text(&news, "name", self->task_name);
    if (line)
        put_text(&news, "line", line);
    else
        put_number(&news, "status", status);
    notify(self, ALL_CLIENTS, "task", news.node);
    dio_arena_free(&arena);
}

static void reap_task(editor *self) {
    int status = 0;
    close_channel(&self->task_output);
    waitpid(self->task_process, &status, 0);
    tell_task(self, NULL, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    self->task_process = 0;
    self->task_name = NULL;
}

void follow_task(editor *self) {
    if (!self->task_process)
        return;
    bool goes_on = fill_channel(&self->task_output);
    if (!goes_on && self->task_output.pending.length)
        dio_text_put(&self->task_output.pending, '\n');
    dio_text line = {0};
    while (take_line(&self->task_output, &line))
        tell_task(self, dio_text_string(&line), 0);
    dio_text_free(&line);
    if (!goes_on)
        reap_task(self);
}

void end_task(editor *self) {
    if (!self->task_process)
        return;
    kill(self->task_process, SIGKILL);
    reap_task(self);
}

const editor_method task_methods[] = {
    {{"task.start", start_task, 1, {{"name", TEXT}, {"out", TEXT}}}, WORLDLESS},
    {{"task.cancel", cancel_task, 0, {{0}}}, WORLDLESS},
    {{0}, 0},
};
