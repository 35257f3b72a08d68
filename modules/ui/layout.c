// Where the widgets are. Sizes are measured from the leaves up, and then places are given from the roots down.
#include "ui.h"

#include <diorama/input.h>
#include <diorama/properties.h>
#include <diorama/view.h>

#include <stdlib.h>

// Widgets that lie deeper than this inside others are left out.
enum { DEEPEST = 128 };

// In bytes. A counter that changes in every tick leaves a trail of shaped text behind it.
enum { SHAPE_CACHE_SIZE = 4 << 20 };

// In GUI pixels.
enum { TEXT_SIZE = 26, MENU_WIDTH = 280, TRACK_WIDTH = 200, SWITCH_WIDTH = 52, TRACK_HEIGHT = 28, LABEL_GAP = 24 };
enum { BAR_WIDTH = 220, BAR_HEIGHT = 22, CONTROL_PADDING_ACROSS = 24, CONTROL_PADDING_DOWN = 11 };

// For each anchor, how far along the spare room it lies.
static const float anchors[][2] = {{0.5F, 0.5F}, {0, 0}, {0.5F, 0}, {1, 0}, {0, 0.5F},
                                   {1, 0.5F},    {0, 1}, {0.5F, 1}, {1, 1}, {0.5F, 0.5F}};

static const float *anchor_of(const ui_node *node) {
    return anchors[(uint32_t)node->widget->anchor < DIO_COUNT(anchors) ? node->widget->anchor : 0];
}

static bool fills(const ui_node *node, enum axis axis) {
    return node->widget->fill & (axis == ACROSS ? FILL_WIDTH : FILL_HEIGHT);
}

static float side_or(optional_float side, float otherwise) {
    return length_of(side.given ? side.value : otherwise);
}

dio_sides ui_sides(const insets *given) {
    float down = side_or(given->y, given->x);
    return (dio_sides){side_or(given->left, given->x), side_or(given->top, down), side_or(given->right, given->x),
                       side_or(given->bottom, down)};
}

float ui_text_size(const gui_text *text, bool in_world) {
    return text->size > 0 ? length_of(text->size) : in_world ? 0.5F : TEXT_SIZE;
}

dio_box ui_inner_box(const ui_node *node) {
    const float(*padding)[2] = node->padding;
    return (dio_box){node->at[ACROSS] + padding[ACROSS][0], node->at[DOWN] + padding[DOWN][0],
                     node->size[ACROSS] - padding[ACROSS][0] - padding[ACROSS][1],
                     node->size[DOWN] - padding[DOWN][0] - padding[DOWN][1]};
}

static float track_width(const ui_node *node) {
    return (float)(node->slider ? TRACK_WIDTH : node->toggle ? SWITCH_WIDTH : 0);
}

dio_box ui_track_box(const ui_node *node) {
    dio_box inner = ui_inner_box(node);
    float width = track_width(node);
    if (node->slider && node->text)
        width = bounded(inner.width - ceilf(node->shaped->width * ui_text_size(node->text, false)) - LABEL_GAP,
                        SWITCH_WIDTH, width);
    else if (node->slider)
        width = inner.width;
    return (dio_box){inner.x + inner.width - width, inner.y + (inner.height - TRACK_HEIGHT) / 2, width, TRACK_HEIGHT};
}

static dio_sides padding_of(const ui_node *node) {
    if (node->line && node->line->padding.given)
        return ui_sides(&node->line->padding.value);
    if (node->panel)
        return ui_sides(&node->panel->padding);
    if (is_control(node))
        return (dio_sides){CONTROL_PADDING_ACROSS, CONTROL_PADDING_DOWN, CONTROL_PADDING_ACROSS, CONTROL_PADDING_DOWN};
    return (dio_sides){0};
}

static void collect(ui *self, dio_entity entity, dio_entity followed, int depth) {
    ui_node node = {.entity = entity,
                    .followed = followed,
                    .widget = part_of(self, entity, PART_WIDGET),
                    .text = part_of(self, entity, PART_TEXT)};
    if (!(node.widget || node.text) || depth > DEEPEST || !dio_is_visible(self->game, entity))
        return;
    bool holds_others = node.widget;
    node.widget = node.widget ? node.widget : self->parts[PART_WIDGET]->value.defaults;
    node.panel = part_of(self, entity, PART_PANEL);
    node.icon = part_of(self, entity, PART_ICON);
    node.menu = part_of(self, entity, PART_MENU);
    node.button = part_of(self, entity, PART_BUTTON);
    node.toggle = part_of(self, entity, PART_TOGGLE);
    node.slider = part_of(self, entity, PART_SLIDER);
    node.bar = part_of(self, entity, PART_BAR);
    node.axis = part_of(self, entity, PART_ROW) ? ACROSS : DOWN;
    node.line = part_of(self, entity, node.axis == ACROSS ? PART_ROW : PART_COLUMN);
    if (!node.line && node.menu)
        node.line = self->parts[PART_COLUMN]->value.defaults;
    dio_sides padding = padding_of(&node);
    node.padding[ACROSS][0] = padding.left;
    node.padding[ACROSS][1] = padding.right;
    node.padding[DOWN][0] = padding.top;
    node.padding[DOWN][1] = padding.bottom;
    uint32_t index = self->nodes.count;
    DIO_PUSH(&self->nodes, node);
    for (dio_entity child = holds_others ? dio_first_child(self->world, entity) : 0; child;
         child = dio_next_sibling(self->world, child))
        collect(self, child, followed, depth + 1);
    self->nodes.items[index].end = self->nodes.count;
}

#define EACH_CHILD(self, node, child)                                                                                  \
    for (ui_node *child = (node) + 1; /* NOLINT(bugprone-macro-parentheses): it is declared here */                    \
         (child) < (self)->nodes.items + (node)->end; (child) = (self)->nodes.items + (child)->end)

static float gap_of(const ui_node *node) {
    return node->line ? bounded(node->line->gap, -1e6F, 1e6F) : 0;
}

// The size of what the node itself shows.
static void measure_own(ui *self, ui_node *node, float room, float content[2]) {
    float track = track_width(node) + (node->text && track_width(node) != 0 ? (float)LABEL_GAP : 0);
    if (node->text) {
        float size = ui_text_size(node->text, false);
        node->shaped = ui_shape(self, node->entity, node->text, size, fmaxf(room - track, room / 2));
        content[ACROSS] = ceilf(node->shaped->width * size);
        content[DOWN] = ceilf((float)node->shaped->line_count * length_of(node->text->line_height) * size);
    }
    content[ACROSS] += track;
    const dio_vec2 least[] = {{0, track > 0 ? (float)TRACK_HEIGHT : 0},
                              node->icon ? node->icon->size : (dio_vec2){0},
                              node->bar ? (dio_vec2){BAR_WIDTH, BAR_HEIGHT} : (dio_vec2){0},
                              {node->menu && node->axis == DOWN ? fminf(MENU_WIDTH, room) : 0, 0}};
    for (size_t i = 0; i < DIO_COUNT(least); i++) {
        content[ACROSS] = fmaxf(content[ACROSS], length_of(least[i].x));
        content[DOWN] = fmaxf(content[DOWN], length_of(least[i].y));
    }
}

static void measure(ui *self, ui_node *node, float room);

// In a row, those that fill are measured last, and share the room that the others have left.
static void measure_children(ui *self, ui_node *node, float room, float content[2]) {
    bool in_row = node->line && node->axis == ACROSS;
    float sum = -gap_of(node), fillers = 0;
    EACH_CHILD(self, node, child) {
        bool later = in_row && fills(child, ACROSS);
        if (!later)
            measure(self, child, in_row ? fmaxf(room - sum - gap_of(node), room / 2) : room);
        fillers += (float)later;
        sum += gap_of(node) + (later ? 0 : child->size[node->axis]);
    }
    float share = fillers != 0 ? (room - sum) / fillers : 0;
    EACH_CHILD(self, node, child) {
        if (in_row && fills(child, ACROSS)) {
            measure(self, child, share);
            sum += child->size[ACROSS];
        }
        content[ACROSS] = fmaxf(content[ACROSS], child->size[ACROSS]);
        content[DOWN] = fmaxf(content[DOWN], child->size[DOWN]);
    }
    if (node->line)
        content[node->axis] = fmaxf(content[node->axis], sum);
}

// `room` is the width at which its text has to wrap.
static void measure(ui *self, ui_node *node, float room) {
    const float *given = node->widget->size;
    float content[2] = {0};
    room = (given[ACROSS] > 0 ? length_of(given[ACROSS]) : room) - node->padding[ACROSS][0] - node->padding[ACROSS][1];
    measure_own(self, node, room, content);
    measure_children(self, node, room, content);
    for (int axis = ACROSS; axis <= DOWN; axis++)
        node->size[axis] =
            given[axis] > 0 ? length_of(given[axis]) : content[axis] + node->padding[axis][0] + node->padding[axis][1];
}

static float fraction_of(int32_t align, float otherwise) {
    return align == ALIGN_START ? 0 : align == ALIGN_CENTER ? 0.5F : align == ALIGN_END ? 1 : otherwise;
}

static void place(ui_node *node, enum axis axis, float start, float room, float fraction, bool stretched) {
    node->size[axis] = stretched ? fmaxf(room, 0) : node->size[axis];
    node->at[axis] = start + (room - node->size[axis]) * fraction;
}

static void place_in_line(ui *self, ui_node *node, const float start[2], const float room[2]) {
    enum axis along = node->axis, other = along == ACROSS ? DOWN : ACROSS;
    float gap = gap_of(node), spare = room[along] + gap, fillers = 0, count = 0;
    EACH_CHILD(self, node, child) {
        spare -= child->size[along] + gap;
        fillers += (float)fills(child, along);
        count++;
    }
    float at =
        start[along] + (fillers != 0 ? 0 : spare * fraction_of(node->line->justify, along == ACROSS ? node->lean : 0));
    if (node->line->justify == ALIGN_STRETCH && fillers == 0 && count > 1) {
        at = start[along];
        gap += spare / (count - 1);
    }
    float lean = fraction_of(node->line->align, along == DOWN ? node->lean : 0.5F);
    EACH_CHILD(self, node, child) {
        bool by_default = node->line->align == ALIGN_AUTO && along == DOWN && !child->icon;
        bool stretched = (by_default || node->line->align == ALIGN_STRETCH) && !(child->widget->size[other] > 0);
        child->size[along] += fills(child, along) ? fmaxf(spare, 0) / fillers : 0;
        child->at[along] = at;
        at += child->size[along] + gap;
        place(child, other, start[other], room[other], lean, stretched || fills(child, other));
        child->lean = along == DOWN ? lean : 0;
    }
}

static void place_by_anchor(ui_node *node, const float start[2], const float room[2], float margin) {
    for (enum axis axis = ACROSS; axis <= DOWN; axis++) {
        float inset = fills(node, axis) ? 0 : margin;
        place(node, axis, start[axis] + inset, room[axis] - 2 * inset, anchor_of(node)[axis], fills(node, axis));
    }
    node->lean = anchor_of(node)[ACROSS];
}

static void arrange(ui *self, ui_node *node) {
    node->at[ACROSS] += length_of(node->widget->offset[ACROSS]) - length_of(-node->widget->offset[ACROSS]);
    node->at[DOWN] -= length_of(node->widget->offset[DOWN]) - length_of(-node->widget->offset[DOWN]);
    node->lean = node->button || node->bar ? 0.5F : is_control(node) ? 0 : node->lean;
    dio_box inner = ui_inner_box(node);
    const float start[] = {inner.x, inner.y}, room[] = {inner.width, inner.height};
    if (node->line)
        place_in_line(self, node, start, room);
    EACH_CHILD(self, node, child) {
        if (!node->line)
            place_by_anchor(child, start, room, 0);
        arrange(self, child);
    }
}

static int by_layer(const void *one, const void *other) {
    const ranked *first = one, *second = other;
    return first->layer != second->layer ? (first->layer > second->layer) - (first->layer < second->layer)
                                         : (first->rank > second->rank) - (first->rank < second->rank);
}

const ranked_list *ui_outermost(ui *self, ui_part part) {
    ranked_list *found = &self->outermost;
    found->count = 0;
    bool widgets = part == PART_WIDGET;
    for (dio_batch batch = dio_query_begin(widgets ? self->widgets : self->texts); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++) {
            dio_entity entity = batch.entities[i];
            int32_t layer = widgets ? ((const gui_widget *)batch.columns[0])[i].layer : 0;
            if (!part_of(self, dio_parent(self->world, entity), PART_WIDGET) && dio_is_visible(self->game, entity))
                DIO_PUSH(found, (ranked){layer, dio_entity_rank(self->game, entity), entity});
        }
    if (found->count)
        qsort(found->items, found->count, sizeof(ranked), by_layer);
    return found;
}

static void size_screen(ui *self, float aspect) {
    dio_vec2 least = settings_of(self)->size, window = dio_window_size(self->game);
    aspect = bounded(aspect > 0 ? aspect : window.x / window.y, 0.001F, 1000);
    self->screen[DOWN] = fmaxf(bounded(least.y, 1, 1e6F), bounded(least.x, 1, 1e6F) / aspect);
    self->screen[ACROSS] = self->screen[DOWN] * aspect;
}

void ui_lay_out(ui *self, float aspect) {
    static const float origin[2] = {0};
    if (self->shapes.size > SHAPE_CACHE_SIZE)
        shapes_clear(&self->shapes);
    size_screen(self, aspect);
    self->nodes.count = 0;
    const ranked_list *roots = ui_outermost(self, PART_WIDGET);
    // Those that follow entities belong to the world, and so lie under the rest.
    for (int following = 1; following >= 0; following--)
        for (uint32_t i = 0; i < roots->count; i++) {
            dio_entity entity = roots->items[i].entity;
            if ((((const gui_widget *)part_of(self, entity, PART_WIDGET))->anchor == ANCHOR_ENTITY) == following)
                collect(self, entity, following ? entity : 0, 0);
        }
    float margin = length_of(settings_of(self)->margin);
    for (uint32_t i = 0; i < self->nodes.count; i = self->nodes.items[i].end) {
        ui_node *root = &self->nodes.items[i];
        measure(self, root, self->screen[ACROSS] - (fills(root, ACROSS) ? 0 : 2 * margin));
        place_by_anchor(root, origin, root->followed ? origin : self->screen, margin);
        arrange(self, root);
    }
}

const ui_node *ui_find_node(const ui *self, dio_entity entity) {
    for (uint32_t i = 0; entity && i < self->nodes.count; i++)
        if (self->nodes.items[i].entity == entity)
            return &self->nodes.items[i];
    return NULL;
}
