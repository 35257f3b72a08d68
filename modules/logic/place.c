// A thread's place in its steps. It is a list of numbers: for each step that it is inside, the step's index and which
// branch it took or how many rounds are left; and last the index of the step that it is at.
#include "steps.h"

#include "../hashing/fnv.h"

#include <string.h>

static uint32_t mix_node(uint32_t hash, const dio_node *node) {
    hash = fnv_add(hash, node->kind);
    // An entity's id may change in a new version, and that is no change of the steps.
    for (uint32_t i = 0; i < node->count && node->style != DIO_ID; i++) {
        if (node->kind == DIO_NODE_SCALAR)
            hash = fnv_add(hash, (uint8_t)node->text[i]);
        else if (node->kind == DIO_NODE_LIST)
            hash = mix_node(hash, &node->items[i]);
        else if (node->kind == DIO_NODE_MAP && strcmp(node->entries[i].key.text, "comment") != 0)
            hash = mix_node(mix_node(hash, &node->entries[i].key), &node->entries[i].value);
    }
    return fnv_add(hash, UINT32_MAX);
}

uint32_t fingerprint_of(logic *self, dio_list steps) {
    if (self->fingerprint && steps.block == self->fingerprinted.block)
        return self->fingerprint;
    uint32_t hash = FNV_START;
    for (uint32_t i = 0; i < dio_list_count(steps); i++)
        hash = mix_node(hash, step_at(steps_in(steps), i));
    // Holding on to them keeps another list from getting their address.
    dio_value_assign(self->steps_type, &self->fingerprinted, &steps);
    return self->fingerprint = hash ? hash : 1;
}

bool follow_place(const logic *self, const thread *at, step_list *list, step *holder) {
    const int32_t *place = dio_list_items(at->place);
    uint32_t count = dio_list_count(at->place);
    *list = steps_in(at->steps);
    *holder = (step){0};
    for (uint32_t i = 0; i + 2 < count; i += 2) {
        if ((uint32_t)place[i] >= list->count || !parse_step(self, step_at(*list, (uint32_t)place[i]), holder, NULL) ||
            holder->form->kind < STEP_IF)
            return false;
        *list = holder->branches[holder->form->kind == STEP_IF && place[i + 1]];
    }
    return count % 2 && (uint32_t)place[count - 1] <= list->count;
}

int32_t *edit_place(thread *at) {
    return (int32_t *)dio_list_edit(&at->place) + dio_list_count(at->place) - 1;
}

static void add_number(const logic *self, thread *at, int32_t number) {
    *(int32_t *)dio_list_add(&at->place, self->place_type) = number;
}

void enter_branch(const logic *self, thread *at, int32_t detail) {
    add_number(self, at, detail);
    add_number(self, at, 0);
}

void leave_branch(thread *at) {
    for (int i = 0; i < 2; i++)
        dio_list_remove(&at->place, dio_list_count(at->place) - 1);
}

// The place is at the start of the list.
static bool search(const logic *self, thread *at, step_list list) {
    for (uint32_t i = 0; i < list.count; i++) {
        step parsed;
        *edit_place(at) = (int32_t)i;
        if (!parse_step(self, step_at(list, i), &parsed, NULL))
            continue;
        if (parsed.form->kind == STEP_LABEL && parsed.argument->kind == DIO_NODE_SCALAR &&
            strcmp(parsed.argument->text, dio_string_text(at->label)) == 0)
            return true;
        for (int32_t branch = 0; branch < 2; branch++) {
            enter_branch(self, at, parsed.form->kind == STEP_REPEAT ? ROUNDS_UNKNOWN : branch);
            if (search(self, at, parsed.branches[branch]))
                return true;
            leave_branch(at);
        }
    }
    *edit_place(at) = 0;
    return false;
}

bool find_label(const logic *self, thread *at) {
    dio_value_assign(self->place_type, &at->place, &(dio_list){0});
    add_number(self, at, 0);
    return dio_string_length(at->label) && search(self, at, steps_in(at->steps));
}
