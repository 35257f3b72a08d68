#include "stage.h"

#include <stdlib.h>

void capture(stage *self) {
    const char *location = path_of(self->test, "shot.png");
    assert_true(dio_display_library.screenshot(self->display, location, &self->test->diagnostics));
    self->shown = read_picture(self->test, location);
}

void draw(stage *self) {
    self->frame = dio_display_library.draw(self->display);
    capture(self);
}

stage *show(void **state, const char *nodes) {
    stage *self = *state;
    fixture *test = self->test;
    dio_entity scene = entity(test, "main");
    dio_text_truncate(&test->log, 0);
    while (dio_first_child(test->world, scene))
        dio_destroy(test->world, dio_first_child(test->world, scene));
    const char *name = dio_arena_format(&test->arena, "nodes-%d.yml", self->shows++);
    put(test, name, dio_arena_format(&test->arena, "children: {%s}", nodes));
    if (!try_spawn(test, name, NULL))
        fail_msg("%s", test->diagnostics.list.items[0]->remark.message);
    draw(self);
    return self;
}

dio_entity node(const stage *self, const char *name) {
    return dio_find_child(self->test->game, dio_game_root(self->test->game), name);
}

void set(const stage *self, const char *name, const char *property, const char *value) {
    fixture *test = self->test;
    assert_true(try_set(test, dio_entity_id(test->game, node(self, name), &test->arena), property, value));
}

void *edit(const stage *self, const char *name, const char *component_name) {
    return dio_add(self->test->world, node(self, name), component(self->test, component_name));
}

void assert_only_box_at(const stage *self, int left, int top, int width, int height, uint32_t color, const char *file,
                        int line) {
    for (int y = 0; y < self->shown.height; y++)
        for (int x = 0; x < self->shown.width; x++)
            assert_pixel_at(self->shown, x, y,
                            x >= left && x < left + width && y >= top && y < top + height ? color : SKY, file, line);
}

static int open_stage(void **state, const char *graphics) {
    if (fixture_set_up(state) != 0)
        return -1;
    fixture *test = *state;
    put(test, "config.yml", dio_arena_format(&test->arena, "graphics: {resolution: [200, 100], %s}", graphics));
    put_squares(test, "four.png", 2, 2, 16, (const uint32_t[]){0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff});
    put_squares(test, "wide.png", 2, 1, 100, (const uint32_t[]){0xff00ff00, 0xff00ff00});
    put_squares(test, "glass.png", 2, 1, 4, (const uint32_t[]){0x80ff0000, 0x0000ff00});
    start(test);
    // On pictures this small, Mesa would spend longer on optimising shaders than on running them.
    setenv("GALLIVM_PERF", "nopt", false);
    stage *self = *state = dio_arena_allocate(&test->arena, sizeof *self);
    *self = (stage){.test = test, .display = dio_display_library.open(test->game, DIO_OFFSCREEN, &test->diagnostics)};
    return self->display ? 0 : -1;
}

int open_plain_stage(void **state) {
    return open_stage(state, "fsaa: No");
}

int open_smooth_stage(void **state) {
    return open_stage(state, "fsaa: 4x, debug: Yes");
}

int close_stage(void **state) {
    stage *self = *state;
    dio_display_library.close(self->display);
    *state = self->test;
    return fixture_tear_down(state);
}
