// The world against a simple model, through seeded runs of random changes.
#include "fixture.h"

#include <diorama/query.h>
#include <diorama/spawn.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 1500, CROWD = 60, NOBODY = -1 };
enum { PLAIN, TEXT, RARE, RARE_TEXT, TAG, KINDS };

static const char *const kind_names[KINDS] = {"plain", "text", "rare", "rare-text", "tag"};

typedef struct labelled {
    int32_t number;
    dio_string text; // the number again, so that a handle which is lost or wrongly shared shows
} labelled;

// Members are never used again, so every handle that ever existed stays in the model.
typedef struct member {
    dio_entity handle;
    bool alive;
    int parent, owner;
    int arrival; // siblings are in this order
    bool has[KINDS], seen[KINDS];
    int32_t numbers[KINDS];
} member;

typedef struct model {
    dio_world *world;
    uint64_t seed;
    const dio_component *kinds[KINDS];
    dio_observer *observers[KINDS];
    dio_factory *single, *bare, *tree;
    dio_query *query;
    dio_term terms[KINDS];
    int term_kinds[KINDS];
    uint32_t term_count, others; // `others` are the game and its scene
    int count, arrivals;
    member members[MOST];
} model;

static bool has_text(int kind) {
    return kind == TEXT || kind == RARE_TEXT;
}

static int below(model *self, int bound) {
    return (int)random_below(&self->seed, (uint32_t)bound);
}

// Mostly a live member; now and then a dead one, to see that calls on it do nothing.
static int pick(model *self) {
    int index = below(self, self->count);
    for (int left = below(self, 10) ? self->count : 0; left && !self->members[index].alive; left--)
        index = (index + 1) % self->count;
    return index;
}

static int index_of(const model *self, dio_entity handle) {
    for (int i = self->count - 1; i >= 0; i--)
        if (self->members[i].handle == handle)
            return i;
    return NOBODY;
}

static bool is_at_or_above(const model *self, int ancestor, int index) {
    while (index != NOBODY && index != ancestor)
        index = self->members[index].parent;
    return index == ancestor;
}

static member *enrol(model *self, dio_entity handle, int owner) {
    assert_true(handle && self->count < MOST);
    assert_int_equal(index_of(self, handle), NOBODY);
    self->members[self->count] = (member){handle, true, owner, owner, .arrival = self->arrivals++};
    return &self->members[self->count++];
}

static void give(member *to, int kind, int32_t number) {
    to->has[kind] = true;
    to->numbers[kind] = number;
}

static void enrol_spawned(model *self, const dio_factory *from, dio_entity root, int owner) {
    int top = self->count;
    member *made = enrol(self, root, owner);
    give(made, PLAIN, 1);
    if (from == self->bare)
        return;
    give(made, TEXT, 2);
    give(made, RARE_TEXT, 3);
    if (from != self->tree)
        return;
    dio_entity arm = dio_first_child(self->world, root);
    give(enrol(self, arm, top), RARE, 4);
    give(enrol(self, dio_first_child(self->world, arm), top + 1), TEXT, 5);
    give(enrol(self, dio_next_sibling(self->world, arm), top), TAG, 0);
}

static void make_some(model *self) {
    int owner = pick(self);
    const member *above = &self->members[owner];
    dio_factory *from = (dio_factory *[]){self->single, self->bare, self->tree}[below(self, 3)];
    dio_entity roots[4] = {0};
    uint32_t count = 1;
    dio_diagnostics diagnostics = {0};
    switch (below(self, 3)) {
    case 0:
        roots[0] = dio_create(self->world, above->handle);
        from = NULL;
        break;
    case 1: roots[0] = dio_spawn(from, above->handle); break;
    default:
        count = (uint32_t)below(self, 5);
        assert_int_equal(dio_spawn_many(from, above->handle, count, roots, &diagnostics), above->alive);
    }
    dio_diagnostics_free(&diagnostics);
    for (uint32_t i = 0; i < count; i++)
        if (!above->alive)
            assert_int_equal(roots[i], 0);
        else if (from)
            enrol_spawned(self, from, roots[i], owner);
        else
            enrol(self, roots[i], owner);
}

// Survivors that lose their parent arrive at the new one in the order of a walk of the old tree.
static void destroy_one(model *self, int index) {
    member *all = self->members;
    int walk[MOST], length = 0;
    for (dio_entity at = all[index].alive ? all[index].handle : 0; at;
         at = dio_next_in_tree(self->world, all[index].handle, at))
        walk[length++] = index_of(self, at);
    dio_destroy(self->world, all[index].handle);
    for (int i = 0; i < length; i++)
        all[walk[i]].alive = i && all[all[walk[i]].owner].alive;
    for (int i = 0; i < length; i++) {
        member *at = &all[walk[i]];
        if (!at->alive || all[at->parent].alive)
            continue;
        while (!all[at->parent].alive)
            at->parent = all[at->parent].parent;
        at->arrival = self->arrivals++;
    }
}

// Tries the links, and takes them back if any member is then not below its owner.
static dio_link_result relink(model *self, int index, int parent, int owner) {
    member *moved = &self->members[index], before = *moved;
    if (is_at_or_above(self, index, parent))
        return DIO_LINK_CYCLE;
    moved->parent = parent;
    moved->owner = owner;
    if (parent != before.parent)
        moved->arrival = self->arrivals++;
    for (int i = 1; i < self->count; i++)
        if (self->members[i].alive && !is_at_or_above(self, self->members[i].owner, self->members[i].parent)) {
            *moved = before;
            return DIO_LINK_LEAVES_OWNER;
        }
    return DIO_LINKED;
}

static void link_two(model *self, int index, bool as_owner) {
    int other = pick(self);
    const member *moved = &self->members[index], *target = &self->members[other];
    dio_link_result expected = DIO_LINK_DEAD;
    if (moved->alive && target->alive && as_owner)
        expected = relink(self, index, is_at_or_above(self, other, moved->parent) ? moved->parent : other, other);
    else if (moved->alive && target->alive)
        expected = relink(self, index, other, moved->owner);
    assert_int_equal((as_owner ? dio_set_owner : dio_set_parent)(self->world, moved->handle, target->handle), expected);
}

static void write_number(void *value, int kind, int32_t number) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    assert_non_null(value);
    if (!value)
        return;
    if (kind != TAG)
        *(int32_t *)value = number;
    if (has_text(kind))
        dio_string_set(&((labelled *)value)->text, text);
}

static void change_component(model *self, member *changed) {
    int kind = below(self, KINDS), choice = below(self, 4), number = kind == TAG ? 0 : below(self, 1000);
    const dio_component *type = self->kinds[kind];
    const member *source = &self->members[pick(self)];
    bool had = changed->alive && changed->has[kind];
    if (choice == 0) {
        assert_int_equal(dio_remove(self->world, changed->handle, type), had);
        changed->has[kind] = false;
    } else if (choice == 1 && source->alive && source->has[kind]) {
        dio_set(self->world, changed->handle, type, dio_get(self->world, source->handle, type));
        give(changed, kind, source->numbers[kind]);
    } else {
        void *value = (choice == 2 ? dio_edit : dio_add)(self->world, changed->handle, type);
        assert_int_equal(value != NULL, choice == 2 ? had : changed->alive);
        if (value) {
            write_number(value, kind, number);
            give(changed, kind, number);
        }
    }
}

static void assert_value(const void *value, int kind, int32_t number) {
    assert_non_null(value);
    if (!value)
        return;
    if (kind != TAG)
        assert_int_equal(*(const int32_t *)value, number);
    if (has_text(kind))
        assert_int_equal(strtol(dio_string_text(((const labelled *)value)->text), NULL, 10), number);
}

static void compare_components(const model *self, const member *expected) {
    const dio_component *next = NULL;
    for (int kind = 0; kind < KINDS; kind++) {
        const void *value = dio_get(self->world, expected->handle, self->kinds[kind]);
        assert_int_equal(value != NULL, expected->alive && expected->has[kind]);
        if (!value)
            continue;
        assert_value(value, kind, expected->numbers[kind]);
        next = dio_next_component(self->world, expected->handle, next);
        assert_ptr_equal(next, self->kinds[kind]);
    }
    assert_null(dio_next_component(self->world, expected->handle, next));
}

static void compare_members(const model *self) {
    uint32_t alive = 0, counts[KINDS] = {0};
    for (const member *at = self->members; at < self->members + self->count; at++) {
        assert_int_equal(dio_alive(self->world, at->handle), at->alive);
        compare_components(self, at);
        alive += at->alive;
        for (int kind = 0; kind < KINDS; kind++)
            counts[kind] += at->alive && at->has[kind];
        if (at == self->members)
            continue;
        assert_int_equal(dio_parent(self->world, at->handle), at->alive ? self->members[at->parent].handle : 0);
        assert_int_equal(dio_owner(self->world, at->handle), at->alive ? self->members[at->owner].handle : 0);
        dio_entity next = dio_next_sibling(self->world, at->handle);
        assert_true(!next || self->members[index_of(self, next)].arrival > at->arrival);
    }
    assert_int_equal(dio_world_entity_count(self->world), alive + self->others);
    for (int kind = 0; kind < KINDS; kind++)
        assert_int_equal(dio_count(self->world, self->kinds[kind]), counts[kind]);
}

// The query is kept for a while, so that it meets tables which are made after it.
static void choose_query(model *self) {
    dio_query_destroy(self->query);
    self->term_count = 0;
    for (int first = below(self, KINDS), i = 0; i < KINDS; i++) {
        if (below(self, 2))
            continue;
        int kind = self->term_kinds[self->term_count] = (first + i) % KINDS;
        dio_access access = (dio_access)below(self, 3);
        self->terms[self->term_count++] =
            (dio_term){self->kinds[kind], access, access != DIO_WITHOUT && !below(self, 3)};
    }
    self->query = dio_query_create(self->world, self->terms, self->term_count);
}

static bool matches_query(const model *self, const member *candidate) {
    for (uint32_t i = 0; i < self->term_count; i++)
        if (!self->terms[i].optional && candidate->has[self->term_kinds[i]] == (self->terms[i].access == DIO_WITHOUT))
            return false;
    return candidate->alive;
}

static void visit_row(model *self, const dio_batch *batch, uint32_t row, member *found) {
    for (uint32_t i = 0; i < self->term_count; i++) {
        int kind = self->term_kinds[i];
        assert_int_equal(batch->columns[i] != NULL, found->has[kind]);
        if (!found->has[kind])
            continue;
        char *value = (char *)batch->columns[i] + (size_t)row * self->kinds[kind]->size;
        assert_value(value, kind, found->numbers[kind]);
        if (self->terms[i].access == DIO_WRITE && kind != TAG)
            write_number(value, kind, ++found->numbers[kind]);
    }
}

static void compare_query(model *self) {
    int visits[MOST] = {0};
    for (dio_batch batch = dio_query_begin(self->query); dio_query_next(&batch);)
        for (uint32_t row = 0; row < batch.count; row++) {
            int index = index_of(self, batch.entities[row]);
            if (index != NOBODY && !visits[index]++)
                visit_row(self, &batch, row, &self->members[index]);
        }
    for (int i = 0; i < self->count; i++)
        assert_int_equal(visits[i], matches_query(self, &self->members[i]));
}

// Playing the changes back must give exactly the members that have the component.
static void compare_observer(model *self, int kind) {
    if (!self->observers[kind])
        self->observers[kind] =
            dio_observer_create(self->world, self->kinds[kind], DIO_ADDED | DIO_REMOVED | DIO_CHANGED);
    for (dio_change change; dio_observer_next(self->observers[kind], &change);) {
        int index = index_of(self, change.entity);
        assert_int_not_equal(index, NOBODY);
        assert_int_equal(self->members[index].seen[kind], change.kind != DIO_ADDED);
        self->members[index].seen[kind] = change.kind != DIO_REMOVED;
        if (change.kind == DIO_REMOVED)
            assert_value(change.old_value, kind, self->kinds[kind]->size ? *(const int32_t *)change.old_value : 0);
    }
    for (const member *at = self->members; at < self->members + self->count; at++)
        assert_int_equal(at->seen[kind], at->alive && at->has[kind]);
}

static void change_something(model *self) {
    int index = pick(self), choice = below(self, 10);
    bool crowded = dio_world_entity_count(self->world) > CROWD;
    if (!index || (choice < 2 && !crowded))
        make_some(self);
    else if (choice < 3)
        destroy_one(self, index);
    else if (choice < 7)
        link_two(self, index, choice < 5);
    else
        change_component(self, &self->members[index]);
}

static void run_model(fixture *test, uint64_t seed) {
    start(test);
    model *self = dio_arena_allocate(&test->arena, sizeof *self);
    self->world = test->world;
    self->seed = seed;
    self->others = dio_world_entity_count(test->world);
    self->single = dio_find_factory(test->game, "single", NULL, &test->diagnostics);
    self->bare = dio_find_factory(test->game, "bare", NULL, &test->diagnostics);
    self->tree = dio_find_factory(test->game, "tree", NULL, &test->diagnostics);
    for (int kind = 0; kind < KINDS; kind++)
        self->kinds[kind] = component(test, kind_names[kind]);
    enrol(self, dio_create(test->world, 0), NOBODY);
    for (int round = 0; round < 600 && self->count < MOST - 16; round++) {
        change_something(self);
        assert_null(dio_world_verify(test->world));
        if (round % 30 == 0)
            choose_query(self);
        if (round % 5)
            continue;
        compare_members(self);
        compare_query(self);
        // Storage takes another path once it is observed, so observers come late.
        if (round > 300)
            compare_observer(self, below(self, KINDS));
    }
}

static void random_changes_match_the_model(void **state) {
    fixture *test = *state;
    put(test, "ecs/model.yml",
        "component: {name: plain, members: [number: int]}\n---\n"
        "component: {name: text, members: [number: int, text: string]}\n---\n"
        "component: {name: rare, storage: sparse, members: [number: int]}\n---\n"
        "component: {name: rare-text, storage: sparse, members: [number: int, text: string]}\n---\n"
        "component: {name: tag}\n");
    put(test, "bare.yml", "plain: 1");
    put(test, "single.yml", "{import: bare, text: [2, '2'], rare-text: [3, '3']}");
    put(test, "tree.yml",
        "{import: single, children: {arm: {rare: 4, children: {hand: {text: [5, '5']}}}, leg: {tag: }}}");
    for (uint64_t seed = 1; seed <= 8; seed++)
        run_model(test, seed);
}

static void a_handle_stays_dead_however_often_its_slot_is_used(void **state) {
    fixture *test = *state;
    start(test);
    dio_entity first = dio_create(test->world, 0);
    dio_destroy(test->world, first);
    bool revived = false;
    for (int i = 0; i < (1 << 20) + 8; i++) {
        dio_entity later = dio_create(test->world, 0);
        revived |= dio_alive(test->world, first) || !dio_alive(test->world, later);
        dio_destroy(test->world, later);
    }
    assert_false(revived);
    assert_null(dio_world_verify(test->world));
}

static void a_long_chain_is_made_and_destroyed_without_recursion(void **state) {
    fixture *test = *state;
    start(test);
    uint32_t before = dio_world_entity_count(test->world);
    dio_entity top = dio_create(test->world, 0), last = top;
    for (int i = 0; i < 100000; i++)
        last = dio_create(test->world, last);
    assert_int_equal(dio_set_parent(test->world, top, last), DIO_LINK_CYCLE);
    dio_destroy(test->world, top);
    assert_int_equal(dio_world_entity_count(test->world), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(random_changes_match_the_model),
        GAME_TEST(a_handle_stays_dead_however_often_its_slot_is_used),
        GAME_TEST(a_long_chain_is_made_and_destroyed_without_recursion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
