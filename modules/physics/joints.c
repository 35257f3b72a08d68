// Which joints hold in this tick, what they leave open, and when they break.
#include "joints.h"
#include "events.h"
#include "rules.h"
#include "sleep.h"

#include <diorama/properties.h>

#include <string.h>

const affine *far_placement(const tie *link) {
    return link->other ? &link->other->placement : &link->fixed;
}

static void complete_rest(joint *settings, bool deep, const affine *mine, const affine *theirs) {
    if (!deep && !settings->rest_angle.known)
        settings->rest_angle = (optional_number){true, (float)((angle_of(mine) - angle_of(theirs)) / TURN) + 0.0F};
    if (deep && !settings->rest_rotation.known) {
        affine base = rotation_within(theirs), relative = chained(inverse_of(&base), rotation_within(mine));
        settings->rest_rotation.value = angles_within(&relative, (dio_vec3){0});
        settings->rest_rotation.known = true;
    }
}

// What was left open is taken from where the two are when the joint begins.
static void complete(tie *link) {
    joint *settings = &link->settings;
    bool deep = link->owner->deep, spans = is_spanning(settings);
    const affine *mine = &link->owner->placement, *theirs = far_placement(link);
    vec anchor = map_point(mine, confined(deep, settings->anchor));
    if (!settings->to_anchor.known) {
        affine inverse = inverse_of(theirs);
        settings->to_anchor.value = spans && settings->to ? (dio_vec3){0} : narrow(map_point(&inverse, anchor));
    }
    vec span = minus(anchor, map_point(theirs, confined(deep, settings->to_anchor.value)));
    if (spans && !settings->length.known)
        settings->length = (optional_number){true, (float)length_of(span)};
    complete_rest(settings, deep, mine, theirs);
    settings->to_anchor.known = true;
    settings->tied = settings->to;
}

static void keep_awake(physics *self, body *of) {
    wake_body(self, of);
    of->restless = true;
}

static void add_tie(physics *self, body *owner, uint32_t index, const joint *settings) {
    dio_entity to = dio_alive(self->world, settings->to) ? settings->to : 0;
    body *other = find_body(self, to, false);
    other = other && other->active && other->deep == owner->deep ? other : NULL;
    if (settings->broken || (settings->tied && !to) || other == owner)
        return;
    if (other && !settings->collide)
        exempt_pair(self, owner, other);
    tie link = {.owner = owner,
                .other = other,
                .fixed = other ? IN_PLACE : placement_in(owner->deep, dio_world_matrix(self->world, to)),
                .index = index,
                .settings = *settings,
                .pace = greater(owner->time_scale, other ? other->time_scale : 0)};
    if (!(is_free(owner) || (other && is_free(other))) || !isnormal(volume_scale(&link.fixed)) ||
        placement_fault((extent){link.fixed.origin, link.fixed.origin}))
        return;
    keep_awake(self, owner);
    if (other)
        keep_awake(self, other);
    link.settings.to = to;
    complete(&link);
    DIO_PUSH(&self->ties, link);
}

void gather_joints(physics *self) {
    self->ties.count = 0;
    if (!dio_count(self->world, self->watched[JOINTS]))
        return;
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        body *each = self->bodies.items[i];
        const dio_map *all = dio_get(self->world, each->entity, self->watched[JOINTS]);
        for (uint32_t j = 0; all && each->active && each->kind != DIO_TRIGGER_REGION && j < dio_map_count(*all); j++)
            add_tie(self, each, j, dio_map_value(*all, j));
    }
}

static void store_tie(physics *self, tie *link) {
    joint *settings = &link->settings;
    double force = link->force / (link->pace * link->pace);
    settings->broken = settings->break_force > 0 && force > settings->break_force;
    const dio_component *joints = self->watched[JOINTS];
    dio_map *all = dio_edit(self->world, link->owner->entity, joints);
    const char *name = dio_map_key(*all, link->index);
    name = dio_arena_string(&self->scratch, name, strlen(name));
    *(joint *)dio_map_edit(all, joints->value.type, name) = *settings;
    if (settings->broken) {
        dio_node data = dio_make_map(NULL, 0);
        dio_map_node_add(&self->scratch, &data, "joint", dio_make_string(&self->scratch, name));
        send_built_in(self,
                      (dio_event_desc){"joint-broke", &data, .to = link->owner->entity, .source = link->owner->entity});
    }
}

void store_joints(physics *self) {
    for (uint32_t i = 0; i < self->ties.count; i++)
        store_tie(self, &self->ties.items[i]);
}
