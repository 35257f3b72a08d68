// Which widget the input is meant for. All of it is read from the layout.
#include "ui.h"

// A step to the side counts as this many ahead, so that the focus keeps to its row or column.
#define SIDEWAYS_COST 4

const ui_node *ui_active_menu(const ui *self) {
    for (uint32_t i = self->nodes.count; i--;)
        if (self->nodes.items[i].menu && takes_input(self, &self->nodes.items[i]))
            return &self->nodes.items[i];
    return NULL;
}

const ui_node *ui_focused(const ui *self, const ui_node *menu) {
    const ui_node *found = NULL;
    for (const ui_node *at = menu; at && at < self->nodes.items + menu->end; at++)
        if ((!found || at->entity == menu->menu->focus) && is_usable(self, at))
            found = at;
    return found;
}

static const ui_node *next_in_order(const ui *self, const ui_node *menu, const ui_node *from) {
    ptrdiff_t count = self->nodes.items + menu->end - menu;
    for (ptrdiff_t i = 1; i < count; i++)
        if (is_usable(self, menu + (from - menu + i) % count))
            return menu + (from - menu + i) % count;
    return NULL;
}

// How far `to` lies beyond `from` along the axis; negative if it does not clear it.
static float clearance(const ui_node *from, const ui_node *to, enum axis axis) {
    return to->at[axis] - from->at[axis] - from->size[axis];
}

// What lies behind counts as a screen's length further on than it is, which is how the focus wraps.
const ui_node *ui_neighbour(const ui *self, const ui_node *menu, menu_command direction) {
    const ui_node *from = ui_focused(self, menu), *best = NULL;
    if (!from || direction == GO_NEXT)
        return from ? next_in_order(self, menu, from) : NULL;
    enum axis along = direction <= GO_DOWN ? DOWN : ACROSS, other = along == DOWN ? ACROSS : DOWN;
    bool forward = direction == GO_DOWN || direction == GO_RIGHT;
    double least = INFINITY;
    for (const ui_node *to = menu; to < self->nodes.items + menu->end; to++) {
        float ahead = forward ? clearance(from, to, along) : clearance(to, from, along);
        float behind = forward ? clearance(to, from, along) : clearance(from, to, along);
        float overlap = -fminf(from->size[along], to->size[along]) / 2;
        if (to == from || !is_usable(self, to) || !(ahead > overlap || (menu->menu->wrap && behind > overlap)))
            continue;
        float aside = fmaxf(fmaxf(clearance(from, to, other), clearance(to, from, other)), 0);
        double cost = (ahead > overlap ? ahead : 1e9 - behind) + SIDEWAYS_COST * aside;
        best = cost < least ? to : best;
        least = fmin(cost, least);
    }
    return best;
}

static bool contains(const ui_node *node, dio_vec2 point) {
    dio_box box = box_of(node);
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y && point.y < box.y + box.height;
}

// A panel inside a control is a part of that.
const ui_node *ui_hit(const ui *self, dio_vec2 point) {
    const ui_node *menu = ui_active_menu(self), *hit = menu;
    for (uint32_t i = menu ? (uint32_t)(menu - self->nodes.items) : 0; i < self->nodes.count; i++) {
        const ui_node *node = &self->nodes.items[i];
        bool is_part = hit && is_control(hit) && i < hit->end;
        if ((is_control(node) || (node->panel && !is_part)) && !node->followed && contains(node, point))
            hit = node;
    }
    return hit;
}
