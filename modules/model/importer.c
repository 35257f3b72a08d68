// Running Assimp, which a damaged file can crash, hang or make take all memory. So each file is read in a process of
// its own, with limits on its time and its memory. That process asks this one for each file, and so sees only the
// sources.
#include "conversion.h"

#include <diorama/game.h>
#include <diorama/platform.h>

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

// What the importer may use: these, and as much again for each ALLOWANCE_BYTES that it reads. Its time is the
// processor's, so that whether a model loads does not depend on how busy the machine is.
enum { SECONDS = 2, MEMORY_MIB = 512, ALLOWANCE_BYTES = 2 << 20 };
enum { IDLE_SECONDS = 2, MOST_TRIES = 3, MOST_INPUTS = 4096, MOST_MESSAGE_BYTES = 1 << 30 };

typedef enum message_kind { READ_FILE, PROBE_FILE, CONTENTS, FOUND, NOT_FOUND } message_kind;

static bool move_all(int socket, void *bytes, size_t size, bool sending) {
    for (size_t done = 0; done < size;) {
        char *at = (char *)bytes + done;
        ssize_t moved = sending ? send(socket, at, size - done, MSG_NOSIGNAL) : recv(socket, at, size - done, 0);
        if (moved <= 0 && (!moved || errno != EINTR))
            return false;
        done += moved > 0 ? (size_t)moved : 0;
    }
    return true;
}

static bool send_message(int socket, message_kind kind, const char *bytes, size_t size) {
    uint64_t header[] = {kind, size};
    return move_all(socket, header, sizeof header, true) && move_all(socket, (char *)bytes, size, true);
}

// Replaces the text.
static bool receive_message(int socket, message_kind *kind, dio_text *text) {
    uint64_t header[2];
    dio_text_free(text);
    if (!move_all(socket, header, sizeof header, false) || header[0] > NOT_FOUND || header[1] > MOST_MESSAGE_BYTES)
        return false;
    *kind = (message_kind)header[0];
    *text = (dio_text){dio_allocate(header[1] + 1), header[1], header[1] + 1};
    return move_all(socket, text->bytes, text->length, false);
}

// The importer's side.

static void raise_limit(int resource, rlim_t from, rlim_t by) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return;
    rlim_t wanted = (from ? from : limit.rlim_cur) + by;
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    setrlimit(resource, &limit);
}

static void allow_for(size_t bytes) {
    rlim_t shares = (bytes + ALLOWANCE_BYTES / 2) / ALLOWANCE_BYTES;
    raise_limit(RLIMIT_CPU, 0, shares * SECONDS);
    raise_limit(RLIMIT_AS, 0, shares * MEMORY_MIB << 20);
}

static void confine(void) {
    // The game's handlers must not run here, nor a crash be taken for the game's.
    for (int number = 1; number < SIGRTMIN; number++)
        signal(number, SIG_DFL);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    raise_limit(RLIMIT_CPU, SECONDS, 0);
    size_t mapped = dio_mapped_bytes();
    raise_limit(RLIMIT_AS, mapped ? mapped : RLIM_INFINITY / 2, (rlim_t)MEMORY_MIB << 20);
}

bool ask_for_file(conversion *self, const char *path, dio_text *bytes) {
    message_kind answer;
    dio_text nothing = {0};
    if (!send_message(self->socket, bytes ? READ_FILE : PROBE_FILE, path, strlen(path)) ||
        !receive_message(self->socket, &answer, bytes ? bytes : &nothing))
        _exit(EXIT_FAILURE);
    allow_for(bytes ? bytes->length : 0);
    return answer == FOUND;
}

void finish_conversion(conversion *self) {
    dio_text parcel = {0};
    pack_file_contents(&self->contents, &parcel);
    _exit(send_message(self->socket, CONTENTS, parcel.bytes, parcel.length) ? EXIT_SUCCESS : EXIT_FAILURE);
}

void fail_conversion(conversion *self, const char *format, ...) {
    enum { LONGEST = 240 };
    dio_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(&text, format, arguments);
    va_end(arguments);
    // Assimp's messages quote the file, whatever it holds.
    for (size_t i = 0; i < text.length; i++)
        if ((uint8_t)text.bytes[i] < ' ')
            text.bytes[i] = ' ';
    dio_text_truncate(&text, dio_utf8_valid_length(text.bytes, text.length < LONGEST ? text.length : LONGEST));
    while (text.length && strchr(". ", text.bytes[text.length - 1]))
        dio_text_truncate(&text, text.length - 1);
    self->contents = (file_contents){.fault = dio_text_string(&text)};
    finish_conversion(self);
}

// The game's side.

// Returns the input's hash as it is now.
static uint64_t read_input(dio_game *game, const file_input *input, dio_text *bytes, dio_diagnostics *faults) {
    if (!input->only_probed)
        return dio_read_asset(game, input->path, bytes, faults) ? XXH3_64bits(bytes->bytes, bytes->length) | 1 : 0;
    dio_text_format(bytes, "/%s", input->path);
    bool found = dio_find_asset(game, bytes->bytes, NULL);
    dio_text_truncate(bytes, 0);
    return found;
}

bool inputs_are_unchanged(dio_game *game, const model_file *file) {
    dio_text bytes = {0};
    dio_diagnostics ignored = {0};
    bool same = file->inputs.count;
    for (uint32_t i = 0; same && i < file->inputs.count; i++) {
        dio_text_truncate(&bytes, 0);
        same = read_input(game, &file->inputs.items[i], &bytes, &ignored) == file->inputs.items[i].hash;
    }
    dio_diagnostics_free(&ignored);
    dio_text_free(&bytes);
    return same;
}

static bool take_input(dio_game *game, model_file *file, const char *path, bool only_probed, dio_text *bytes) {
    dio_diagnostics faults = {0};
    file_input input = {dio_arena_format(&file->arena, "%s", path), only_probed, 0};
    input.hash = read_input(game, &input, bytes, &faults);
    if (!file->inputs.count && !input.hash) {
        file->missing = !faults.failures;
        file->contents.fault = first_fault_as_text(&faults, &file->arena);
    }
    DIO_PUSH(&file->inputs, input);
    dio_diagnostics_free(&faults);
    return input.hash;
}

typedef enum outcome { IMPORTED, NOT_STARTED, CRASHED, OUT_OF_TIME, STUCK } outcome;

// Returns false if the importer neither speaks nor works, which its limit on time would never end.
static bool await_message(int socket, pid_t importer) {
    struct timespec used = {0}, before = {0};
    clockid_t clock;
    bool timed = clock_getcpuclockid(importer, &clock) == 0;
    for (int idle = 0; idle < IDLE_SECONDS; before = used) {
        int ready = poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, 1000);
        if (ready > 0 || !timed || clock_gettime(clock, &used) != 0)
            return true;
        idle = used.tv_sec == before.tv_sec && used.tv_nsec == before.tv_nsec ? idle + !ready : 0;
    }
    return false;
}

// Assimp reads these byte by byte, so it would lose the line after a byte-order mark, and all of UTF-16. Text that
// is only not UTF-8 is left as it is, since modelling programs write names in any encoding. Returns what is wrong.
static const char *decode_text_model(const char *path, dio_text *bytes, dio_arena *arena) {
    const char *extension = strrchr(path, '.');
    if (!extension || (strcasecmp(extension, ".obj") != 0 && strcasecmp(extension, ".mtl") != 0) || bytes->length < 2 ||
        ((uint8_t)bytes->bytes[0] < 0xEF && bytes->bytes[0] && bytes->bytes[1]))
        return NULL;
    dio_diagnostics faults = {0};
    const dio_file *text = dio_file_decode(&faults.arena, path, bytes->bytes, bytes->length, false, &faults);
    const char *fault = text ? NULL : first_fault_as_text(&faults, arena);
    if (text) {
        dio_text_truncate(bytes, 0);
        dio_text_add(bytes, text->text);
    }
    dio_diagnostics_free(&faults);
    return fault;
}

// Answers the importer until it sends the contents.
static outcome serve(dio_game *game, int socket, pid_t importer, model_file *file) {
    for (bool alive = true; alive && file->inputs.count < MOST_INPUTS;) {
        message_kind kind;
        if (!await_message(socket, importer))
            return STUCK;
        if (!receive_message(socket, &kind, &file->message))
            break;
        if (kind == CONTENTS)
            return unpack_file_contents(&file->message, &file->contents) ? IMPORTED : CRASHED;
        dio_text bytes = {0};
        bool found = take_input(game, file, dio_text_string(&file->message), kind == PROBE_FILE, &bytes);
        decode_text_model(dio_text_string(&file->message), &bytes, &file->arena);
        alive = send_message(socket, found ? FOUND : NOT_FOUND, bytes.bytes, bytes.length);
        dio_text_free(&bytes);
    }
    return CRASHED;
}

// The library stays loaded, so that only the first file waits for it.
static bool load_assimp(assimp_functions *assimp) {
    void *library = dlopen(ASSIMP_NAME, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!library)
        return false;
    *assimp = (assimp_functions){dlsym(library, "aiImportFileEx"), dlsym(library, "aiGetErrorString"),
                                 dlsym(library, "aiGetMaterialFloatArray"), dlsym(library, "aiGetMaterialIntegerArray"),
                                 dlsym(library, "aiGetMaterialString")};
    dlclose(library);
    return assimp->import && assimp->error && assimp->floats && assimp->integers && assimp->string;
}

static outcome run_importer(dio_game *game, conversion *work, model_file *file) {
    int sockets[2], status = 0;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return NOT_STARTED;
    pid_t importer = fork();
    if (!importer) {
        close(sockets[0]);
        work->socket = sockets[1];
        confine();
        allow_for(work->bytes.length);
        convert_model_file(work);
    }
    close(sockets[1]);
    outcome result = importer > 0 ? serve(game, sockets[0], importer, file) : NOT_STARTED;
    if (importer > 0 && result != IMPORTED)
        kill(importer, SIGKILL);
    close(sockets[0]);
    while (importer > 0 && waitpid(importer, &status, 0) < 0 && errno == EINTR)
        continue;
    return result == CRASHED && WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU ? OUT_OF_TIME : result;
}

// Returns why there are no contents, or null.
static const char *import(dio_game *game, conversion *work, model_file *file) {
    if (!load_assimp(&work->assimp))
        return "the library " ASSIMP_NAME " cannot be loaded";
    // Unless it is the C library's own, an allocator stays locked in the copy if another thread was using it at the
    // fork. That is no fault of the file's, so it gets more tries.
    outcome result = STUCK;
    for (int tries = 0; result == STUCK && tries < MOST_TRIES; tries++)
        result = run_importer(game, work, file);
    switch (result) {
    case IMPORTED: return NULL;
    case NOT_STARTED: return "the importer cannot be started";
    case CRASHED: return "it is damaged, and the importer crashed on it";
    default: return "it is damaged, and the importer came to no end";
    }
}

void import_model_file(dio_game *game, const char *path, model_file *file) {
    conversion work = {.path = path};
    bool found = take_input(game, file, path, false, &work.bytes);
    const char *fault = decode_text_model(path, &work.bytes, &file->arena);
    fault = found && !fault ? import(game, &work, file) : fault;
    if (fault)
        file->contents.fault = fault;
    dio_text_free(&work.bytes);
}
