// How the module joins a game. A reload makes it anew, so its caches are never stale.
#include "ui.h"

#include <diorama/modules.h>

#include <stdlib.h>

const language_list *ui_languages(ui *self, dio_diagnostics *diagnostics) {
    dio_diagnostics logged = {0};
    if (!self->has_languages)
        languages_read(&self->languages, self->game, diagnostics ? diagnostics : &logged);
    self->has_languages = true;
    dio_log_diagnostics(self->game, &logged);
    return &self->languages;
}

static const char *language_at(void *state, uint32_t index) {
    const language_list *all = ui_languages(state, NULL);
    return index < all->all.count ? all->all.items[index].name : NULL;
}

static dio_widget_report describe(void *state, dio_entity entity, dio_arena *arena) {
    ui *self = state;
    ui_lay_out(self, 0);
    const gui_text *text = part_of(self, entity, PART_TEXT);
    const ui_node *node = ui_find_node(self, entity);
    dio_widget_report report = {.on_screen = node, .text = text ? ui_wording(self, entity, text, arena) : NULL};
    if (!node)
        return report;
    report.focused = node == ui_focused(self, ui_active_menu(self));
    report.box = box_of(node);
    report.pointer = (dio_vec2){(2 * report.box.x + report.box.width) / self->screen[ACROSS] - 1,
                                1 - (2 * report.box.y + report.box.height) / self->screen[DOWN]};
    return report;
}

static void visit_widgets(void *state, dio_vec2 window, dio_widget_visitor *visit, void *context) {
    ui *self = state;
    ui_lay_out(self, window.x / window.y);
    float scale = window.y / self->screen[DOWN];
    for (uint32_t i = 0; i < self->nodes.count; i++) {
        const ui_node *node = &self->nodes.items[i];
        dio_box box = box_of(node);
        if (!(node->widget->opacity > 0))
            i = node->end - 1;
        else if (node->menu && node->menu->backdrop.a > 0)
            visit(context, node->entity, 0, (dio_box){0, 0, window.x, window.y});
        else if (node->panel || node->icon || node->bar || node->text || is_control(node))
            visit(context, node->entity, node->followed,
                  (dio_box){box.x * scale, box.y * scale, box.width * scale, box.height * scale});
    }
}

static void *create(dio_game *game, const dio_module *module) {
    (void)module;
    static const char *const names[PART_COUNT] = {"std.text", "std.widget", "std.row",      "std.column", "std.panel",
                                                  "std.icon", "std.menu",   "std.button",   "std.toggle", "std.slider",
                                                  "std.bar",  "std.gui",    "std.gui-input"};
    ui *self = dio_allocate(sizeof *self);
    *self = (ui){.game = game,
                 .world = dio_game_world(game),
                 .service = {self, describe, ui_translate, language_at, ui_paint, visit_widgets, ui_measure_text},
                 .fonts.game = game};
    for (int i = 0; i < PART_COUNT; i++)
        self->parts[i] = dio_schema_component(dio_game_schema(game), names[i]);
    const dio_term in_world[] = {{.component = self->parts[PART_TEXT]},
                                 {.component = self->parts[PART_WIDGET], .access = DIO_WITHOUT}};
    self->widgets = dio_query_create(self->world, &(dio_term){.component = self->parts[PART_WIDGET]}, 1);
    self->texts = dio_query_create(self->world, in_world, DIO_COUNT(in_world));
    dio_provide_service(game, "gui", &self->service);
    return self;
}

static void destroy(void *state) {
    ui *self = state;
    shapes_clear(&self->shapes);
    atlas_free(&self->stamps);
    fonts_clear(&self->fonts);
    languages_free(&self->languages);
    dio_query_destroy(self->widgets);
    dio_query_destroy(self->texts);
    free(self->nodes.items);
    free(self->pieces.items);
    free(self->outermost.items);
    dio_text_free(&self->wording);
    free(self);
}

static void prepare(void *state, bool checking, dio_diagnostics *diagnostics) {
    ui_check_languages(state, checking, diagnostics);
}

static void update(void *state, dio_phase phase) {
    if (phase == DIO_PHASE_INPUT)
        ui_repeat(state);
}

const dio_module dio_ui_module = {.name = "ui",
                                  .create = create,
                                  .destroy = destroy,
                                  .validate = ui_validate,
                                  .prepare = prepare,
                                  .update = update,
                                  .intercept = ui_intercept,
                                  .renews = true};
