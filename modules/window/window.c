// The window and its OpenGL context, which are all that the renderer needs of the platform.
#include "../render/renderer.h"
#include "devices.h"

#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>
#include <link.h>
#endif

struct dio_display {
    dio_game *game;
    dio_display_kind kind;
    SDL_Window *window;
    SDL_GLContext context;
    renderer *renderer;
    devices devices;
    bool fullscreen, vsync; // as the config had them when it was last followed
};

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

// Returns null, or why there is nowhere to show a window.
static const char *connect_to_screen(void) {
#ifdef __linux__
    // Left to search, SDL would have Wayland's library complain on standard error, or take over the console.
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("SDL_VIDEODRIVER"))
        return "neither DISPLAY nor WAYLAND_DISPLAY is set";
#endif
    if (SDL_VideoInit(NULL) != 0)
        return SDL_GetError();
    const char *driver = SDL_GetCurrentVideoDriver();
    bool unseen = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 || strcmp(driver, "evdev") == 0;
    return unseen ? "no display server answers" : NULL;
}

static SDL_Window *create_window(const dio_display *self) {
    if (self->kind == DIO_OFFSCREEN)
        return SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    const dio_config *config = dio_game_config(self->game);
    SDL_Rect size = {.w = config->width, .h = config->height};
    // With no window manager, as in a kiosk, nothing else would enlarge it.
    if (config->fullscreen)
        SDL_GetDisplayBounds(0, &size);
    return SDL_CreateWindow(dio_game_name(self->game), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.w, size.h,
                            SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                (config->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
}

static void set_vsync(dio_display *self, bool vsync) {
    self->vsync = vsync;
    if (SDL_GL_SetSwapInterval(vsync) != 0)
        dio_log(self->game, DIO_LOG_DEBUG, "the graphics driver gives no choice of vsync: %s", SDL_GetError());
}

static bool open_context(dio_display *self) {
    const dio_config *config = dio_game_config(self->game);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    // The window only receives a finished picture.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    self->window = create_window(self);
    self->context = self->window ? SDL_GL_CreateContext(self->window) : NULL;
    if (self->context && self->kind == DIO_WINDOW)
        set_vsync(self, config->vsync);
    self->fullscreen = config->fullscreen;
    return self->context;
}

static bool open_parts(dio_display *self, dio_diagnostics *diagnostics) {
    // Whoever runs the game decides what an interrupt means.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    const char *reason = self->kind == DIO_WINDOW ? connect_to_screen() : NULL;
    if (reason) {
        dio_report(diagnostics, DIO_NO_DISPLAY, DIO_NOWHERE, "there is no display: %s", reason);
        return false;
    }
    if ((self->kind == DIO_OFFSCREEN && SDL_VideoInit("offscreen") != 0) || !open_context(self)) {
        dio_hint(diagnostics,
                 dio_report(diagnostics, DIO_NO_GRAPHICS, DIO_NOWHERE, "cannot start OpenGL 3.3: %s", SDL_GetError()),
                 "Mesa draws without a graphics card; its Debian packages are libegl1, libegl-mesa0, libgl1-mesa-dri");
        return false;
    }
    if (self->kind == DIO_WINDOW) {
        // SDL starts out taking text, in which case an input method may swallow keys.
        SDL_StopTextInput();
        devices_open(&self->devices, self->game, self->window);
    }
    self->renderer = renderer_create(self->game, diagnostics);
    return self->renderer;
}

// What a driver keeps in its globals would look leaked once it was unloaded. This way no leak needs suppressing.
static void keep_drivers_loaded(void) {
#ifdef __SANITIZE_ADDRESS__
    for (const struct link_map *library = _r_debug.r_map; library; library = library->l_next)
        dlopen(library->l_name, RTLD_LAZY | RTLD_NOLOAD);
#endif
}

static void close_display(dio_display *self) {
    if (!self)
        return;
    keep_drivers_loaded();
    renderer_destroy(self->renderer);
    devices_close(&self->devices);
    if (self->context)
        SDL_GL_DeleteContext(self->context);
    if (self->window)
        SDL_DestroyWindow(self->window);
    SDL_VideoQuit();
    SDL_Quit();
    free(self);
}

static dio_display *open_display(dio_game *game, dio_display_kind kind, dio_diagnostics *diagnostics) {
    dio_display *self = dio_allocate(sizeof *self);
    *self = (dio_display){.game = game, .kind = kind};
    if (open_parts(self, diagnostics))
        return self;
    close_display(self);
    return NULL;
}

// With no window manager the window is sized by hand, as when it was made.
static void set_fullscreen(dio_display *self, bool fullscreen) {
    const dio_config *config = dio_game_config(self->game);
    SDL_Rect screen = {0};
    SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(self->window), &screen);
    self->fullscreen = fullscreen;
    if (fullscreen)
        SDL_SetWindowSize(self->window, screen.w, screen.h);
    if (SDL_SetWindowFullscreen(self->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0)
        dio_log(self->game, DIO_LOG_WARN, "cannot switch fullscreen: %s", SDL_GetError());
    if (!fullscreen)
        SDL_SetWindowSize(self->window, config->width, config->height);
    SDL_SetWindowPosition(self->window, screen.x + (fullscreen ? 0 : (screen.w - config->width) / 2),
                          screen.y + (fullscreen ? 0 : (screen.h - config->height) / 2));
}

static SDL_Point picture_size(const dio_display *self) {
    SDL_Point size = {dio_game_config(self->game)->width, dio_game_config(self->game)->height};
    if (self->kind == DIO_WINDOW)
        SDL_GL_GetDrawableSize(self->window, &size.x, &size.y);
    return (SDL_Point){size.x > 0 ? size.x : 1, size.y > 0 ? size.y : 1};
}

static void report_size(const dio_display *self) {
    SDL_Point size = picture_size(self);
    dio_vec2 known = dio_window_size(self->game);
    if (known.x == (float)size.x && known.y == (float)size.y)
        return;
    dio_diagnostics faults = {0};
    dio_input(self->game, "window.width", (float)size.x, &faults);
    dio_input(self->game, "window.height", (float)size.y, &faults);
    dio_log_diagnostics(self->game, &faults);
}

static bool poll_display(dio_display *self) {
    if (self->kind != DIO_WINDOW)
        return true;
    const dio_config *config = dio_game_config(self->game);
    if (config->fullscreen != self->fullscreen)
        set_fullscreen(self, config->fullscreen);
    if (config->vsync != self->vsync)
        set_vsync(self, config->vsync);
    devices_follow_game(&self->devices);
    bool stays_open = true;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        stays_open &= event.type != SDL_QUIT;
        devices_handle(&self->devices, &event);
    }
    report_size(self);
    return stays_open;
}

static dio_frame draw_between(dio_display *self, float lag) {
    SDL_Point size = picture_size(self);
    dio_frame frame = renderer_draw(self->renderer, &(dio_shot){.width = size.x, .height = size.y}, lag);
    SDL_DisplayMode mode = {0};
    if (self->kind == DIO_WINDOW && SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(self->window), &mode) == 0)
        frame.refresh_rate = (float)mode.refresh_rate;
    return frame;
}

static dio_frame draw(dio_display *self) {
    return draw_between(self, -1);
}

static void present(dio_display *self) {
    if (self->kind != DIO_WINDOW) {
        renderer_finish();
        return;
    }
    renderer_show(self->renderer);
    SDL_GL_SwapWindow(self->window);
}

static bool screenshot(dio_display *self, const char *location, dio_diagnostics *diagnostics) {
    return renderer_write_png(self->renderer, location, diagnostics);
}

static dio_frame draw_shot(dio_display *self, const dio_shot *shot) {
    return renderer_draw(self->renderer, shot, -1);
}

static uint8_t *read_pixels(dio_display *self) {
    return renderer_read(self->renderer);
}

const dio_display_functions dio_display_library = {.version = DIO_VERSION,
                                                   .open = open_display,
                                                   .close = close_display,
                                                   .poll = poll_display,
                                                   .draw = draw,
                                                   .draw_between = draw_between,
                                                   .present = present,
                                                   .screenshot = screenshot,
                                                   .draw_shot = draw_shot,
                                                   .read_pixels = read_pixels};
