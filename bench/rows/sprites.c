// A frame of moving sprites from one atlas, drawn off screen to the last pixel. peers/love.lua does the same.
#include "../row.h"
#include "../stage.h"

#include <diorama/components.h>
#include <diorama/display.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ATLAS_SIDE = 64, CELLS = 64, TGA_HEADER = 18, MOST_DRAW_CALLS = 10, FRAMES = 3 };

extern const char love_script[];

// In pixels, and pixels a tick. None leaves the picture while the row runs.
static dio_vec2 start_of(uint32_t index) {
    return (dio_vec2){(float)(40 + index * 37 % 1201), (float)(40 + index * 53 % 641)};
}

static dio_vec2 step_of(uint32_t index) {
    return (dio_vec2){(float)(index % 7) / 4 - 0.75F, (float)(index % 5) / 4 - 0.5F};
}

// A TGA file, in which every fifth pixel lets the background through.
static void put_atlas(stage *self) {
    uint8_t bytes[TGA_HEADER + ATLAS_SIDE * ATLAS_SIDE * 4] = {
        [2] = 2, [12] = ATLAS_SIDE, [14] = ATLAS_SIDE, [16] = 32, 0x28};
    for (size_t i = TGA_HEADER; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)((i - TGA_HEADER) % 4 < 3 ? i * 7 : i / 4 % 5 ? 255 : 128);
    put_file(self, "atlas.tga", "");
    require(self, dio_write_file(self->files.items[self->files.count - 1], bytes, sizeof bytes, &self->diagnostics));
}

static void spawn_sprites(stage *game, uint32_t count) {
    dio_factory *mote = factory_named(game, "mote");
    for (uint32_t i = 0; i < count; i++) {
        dio_entity made = dio_spawn(mote, 0);
        require(game, made);
        dio_transform *transform = dio_edit(game->world, made, component_named(game, "transform"));
        dio_motion *motion = dio_edit(game->world, made, component_named(game, "motion"));
        transform->position = (dio_vec3){start_of(i).x, start_of(i).y, 0};
        motion->velocity = (dio_vec3){step_of(i).x * DIO_TICKS_PER_SECOND, step_of(i).y * DIO_TICKS_PER_SECOND, 0};
        ((dio_sprite *)dio_edit(game->world, made, component_named(game, "sprite")))->frame = (int32_t)(i % CELLS);
    }
}

static double sum_of_places(stage *game) {
    dio_term terms[] = {{.component = component_named(game, "transform")},
                        {.component = component_named(game, "sprite")}};
    dio_query *query = dio_query_create(game->world, terms, DIO_COUNT(terms));
    double sum = 0;
    for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
        for (const dio_transform *at = batch.columns[0]; batch.count--; at++)
            sum += (double)at->position.x + at->position.y;
    dio_query_destroy(query);
    return sum;
}

static void sprites(trial *self) {
    stage game = open_stage();
    put_atlas(&game);
    put_file(&game, "config.yml", "graphics: {resolution: [1280, 720], fsaa: No}");
    put_file(&game, "game.yml", "game: {scenes: [source: eye.yml]}");
    put_file(&game, "eye.yml", "scene: {eye: {position: [640, 360], camera: {height: 720, pixels-per-unit: 1}}}");
    put_file(&game, "mote.yml", "{motion: , sprite: {image: atlas.tga, cell: [8, 8]}}");
    start_game(&game);
    spawn_sprites(&game, self->size);
    dio_display *display = dio_display_library.open(game.game, DIO_OFFSCREEN, &game.diagnostics);
    require(&game, display);
    while (next_round(self)) {
        dio_frame frame = {0};
        start_clock(self);
        for (int i = 0; i < FRAMES; i++) {
            dio_game_step(game.game);
            frame = dio_display_library.draw_between(display, 0.5F);
            dio_display_library.present(display);
        }
        stop_clock(self);
        self->cost /= FRAMES;
        self->checksum = frame.sprites == self->size && frame.draw_calls <= MOST_DRAW_CALLS ? sum_of_places(&game) : 0;
    }
    dio_display_library.close(display);
    close_stage(&game);
}

#ifdef LOVE_PROGRAM
// It says a line when it is ready, and answers each byte with a round's nanoseconds and checksum.
static void love(trial *self) {
    stage game = open_stage();
    put_atlas(&game);
    put_file(&game, "conf.lua", "function love.conf(t) t.window = nil; t.modules.audio = false end");
    put_file(&game, "main.lua",
             dio_arena_format(&game.arena, "local COUNT, FRAMES = %u, %d\n%s", self->size, FRAMES, love_script));
    int ends[2];
    require(&game, socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    pid_t process = fork();
    if (!process) {
        close(ends[0]);
        dup2(ends[1], STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        setenv("SDL_VIDEODRIVER", "offscreen", true);
        execl(LOVE_PROGRAM, LOVE_PROGRAM, game.folder, NULL);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    FILE *answers = fdopen(ends[0], "r");
    char line[DIO_MAX_NAME], *rest = NULL;
    require(&game, answers && fgets(line, sizeof line, answers));
    while (next_round(self) && send(ends[0], "\n", 1, MSG_NOSIGNAL) == 1 && fgets(line, sizeof line, answers)) {
        self->cost = strtod(line, &rest);
        self->checksum = strtod(rest, NULL);
    }
    fclose(answers);
    waitpid(process, NULL, 0);
    close_stage(&game);
}
#else
#define love NULL
#endif

static double places_reached(const trial *played) {
    double sum = 0;
    for (uint32_t i = 0; i < played->size; i++)
        sum += start_of(i).x + start_of(i).y + (double)(step_of(i).x + step_of(i).y) * played->round * FRAMES;
    return sum;
}

const row sprites_row = {
    .name = "sprites",
    .size = 100000,
    .expected = places_reached,
    .contestants = {{"diorama", sprites}, {"love", love}},
    .goals = {{WITHIN, 1, "love"}},
};
