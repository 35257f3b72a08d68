// Bodies that lie still are left out of the solver. Whether one sleeps follows from the components alone, so it does in
// a loaded game just as in one that went on: it keeps a digest of itself and of all that is near it, and sleeps for as
// long as that still holds and nothing that is awake comes near.
#include "sleep.h"
#include "bodies.h"
#include "dynamics.h"
#include "placing.h"
#include "rules.h"

#include <string.h>

static const float DROWSY_SECONDS = 0.5F;
// For a body of at least one unit; a smaller one must be that much slower.
static const double STILL_SPEED = 0.01;

static const dynamic_body *dynamic_of(const physics *self, const body *of) {
    return (const dynamic_body *)moving_of(self, of);
}

static uint64_t digest_vectors(uint64_t digest, const vec *vectors, size_t count) {
    for (size_t i = 0; i < count; i++) {
        vec plain = plus(vectors[i], NO_VEC); // without -0
        uint64_t bits[3];
        memcpy(bits, &plain, sizeof bits);
        for (size_t j = 0; j < DIO_COUNT(bits); j++) {
            digest = (digest ^ bits[j]) * 0x9E3779B97F4A7C15U;
            digest ^= digest >> 32;
        }
    }
    return digest;
}

static uint32_t digest_surroundings(physics *self, const body *of) {
    const dynamic_body *value = dynamic_of(self, of);
    const vec own[] = {widen(value->moving.velocity),
                       widen(value->moving.spin),
                       gravity_at(self, of),
                       {value->moving.mass, value->gravity_scale, value->fixed_rotation}};
    uint64_t digest = digest_vectors(0, own, DIO_COUNT(own));
    extent reach = padded(of->bounds, CONTACT_RANGE);
    find_pieces(self, of->deep, reach);
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        const piece *part = self->nearby.items[i];
        const body *other = part->body;
        if (!bounds_meet(reach, part->bounds) || (other != of && !can_collide(self, of, other)))
            continue;
        const vec traits[] = {
            part->bounds.least,
            part->bounds.most,
            other->placement.x,
            other->placement.y,
            {thickness_of_form(&part->placed), other->friction, is_free(other) + 2 * is_one_way(part)}};
        digest = digest_vectors(digest, traits, DIO_COUNT(traits));
    }
    return (uint32_t)digest;
}

void find_sleepers(physics *self) {
    self->sleepers = 0;
    for (uint32_t i = 0; i < self->movers.count; i++) {
        body *each = self->movers.items[i];
        if (!is_free(each) || !each->active || dynamic_of(self, each)->rest.time < DROWSY_SECONDS)
            continue;
        each->asleep = dynamic_of(self, each)->rest.surroundings == digest_surroundings(self, each);
        each->restless = !each->asleep;
        self->sleepers += each->asleep;
    }
}

void wake_body(physics *self, body *of) {
    if (!of->asleep)
        return;
    of->asleep = false;
    self->sleepers--;
    load_dynamic(self, of);
}

void wake_neighbours(physics *self) {
    body_list *wakers = &self->wakers;
    wakers->count = 0;
    for (uint32_t i = 0; self->sleepers && i < self->movers.count; i++) {
        body *each = self->movers.items[i];
        if (is_solved(each) || !is_zero(each->velocity) || !is_zero(each->spin))
            DIO_PUSH(wakers, each);
    }
    for (uint32_t i = 0; self->sleepers && i < wakers->count; i++) {
        const body *waker = wakers->items[i];
        extent reach = swept_bounds(waker->bounds, scaled(waker->velocity, SUBSTEP_SECONDS), CONTACT_RANGE);
        find_pieces(self, waker->deep, reach);
        for (uint32_t j = 0; j < self->nearby.count; j++) {
            const piece *other = self->nearby.items[j];
            if (other->body->asleep && bounds_meet(reach, other->bounds) && can_collide(self, waker, other->body)) {
                wake_body(self, other->body);
                DIO_PUSH(wakers, other->body);
            }
        }
    }
}

// What touches nothing drifts on, however slowly.
static bool is_still(const body *of) {
    double size = diagonal_of(of->bounds);
    double speed = greater(length_of(of->velocity), length_of(of->journey) / TICK_SECONDS);
    double most = of->touches.count ? STILL_SPEED * lesser(size, 1) * of->time_scale : 0;
    return !of->restless && speed + length_of(of->spin) * size / 2 <= most;
}

static void store_rest(physics *self, const body *of) {
    const dynamic_body *value = dynamic_of(self, of);
    if (of->asleep) {
        if (is_zero(confined(of->deep, value->moving.velocity)) && is_zero(confined_turn(of->deep, value->moving.spin)))
            return;
        store_velocity(self, of, NO_VEC);
        store_spin(self, of, NO_VEC);
    }
    dynamic_body *edited = (dynamic_body *)edit_moving(self, of);
    double time = edited->rest.time + of->time_scale * TICK_SECONDS;
    edited->rest.time = of->asleep || is_still(of) ? (float)between(time, 0, DROWSY_SECONDS) : 0;
    edited->rest.surroundings = edited->rest.time < DROWSY_SECONDS ? 0 : digest_surroundings(self, of);
}

void store_rests(physics *self) {
    for (uint32_t i = 0; i < self->movers.count; i++)
        if (is_free(self->movers.items[i]) && self->movers.items[i]->active)
            store_rest(self, self->movers.items[i]);
}
