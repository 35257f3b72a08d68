// What the components mean: layers, sound numbers, who collides with whom, gravity and time.
#include "rules.h"

#include <string.h>

static const double SLOWEST_TIME = 1e-6, FASTEST_TIME = 1e3;
// The cosine of the steepest slope that still counts as the top of a one-way piece.
static const double ONE_WAY_TOP = 0.5;

// Zero if no body has named it.
static uint64_t known_bit(const physics *self, const char *name) {
    const dio_word *word = dio_dictionary_find(&self->layer_names, name, strlen(name));
    return word ? (uint64_t)1 << (word - self->layer_names.words.items) : 0;
}

// Zero if there is no room for another layer.
static uint64_t layer_bit(physics *self, const char *name) {
    if (self->layer_names.words.count < MOST_LAYERS)
        dio_dictionary_insert(&self->layer_names, name, strlen(name));
    return known_bit(self, name);
}

bool read_layers(physics *self, dio_list names, uint64_t *bits) {
    const dio_string *items = dio_list_items(names);
    *bits = dio_list_count(names) ? 0 : layer_bit(self, "default");
    for (uint32_t i = 0; i < dio_list_count(names); i++) {
        uint64_t bit = layer_bit(self, dio_string_text(items[i]));
        if (!bit)
            return false;
        *bits |= bit;
    }
    return *bits;
}

uint64_t mask_of(const physics *self, const char *const *names, uint32_t count) {
    uint64_t wanted = 0, unwanted = 0;
    bool chooses = false;
    for (uint32_t i = 0; i < count; i++) {
        bool left_out = *names[i] == '-';
        chooses |= !left_out;
        *(left_out ? &unwanted : &wanted) |= known_bit(self, names[i] + left_out);
    }
    return (chooses ? wanted : UINT64_MAX) & ~unwanted;
}

bool read_mask(physics *self, dio_list names, uint64_t *bits) {
    const char *texts[MOST_LAYERS];
    uint32_t count = dio_list_count(names);
    if (count > MOST_LAYERS)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        texts[i] = dio_string_text(((const dio_string *)dio_list_items(names))[i]);
        if (!layer_bit(self, texts[i] + (*texts[i] == '-')))
            return false;
    }
    *bits = mask_of(self, texts, count);
    return true;
}

collider collider_of(dio_body_kind kind, const void *value) {
    const trigger_region *region = value;
    if (kind == DIO_TRIGGER_REGION)
        return (collider){.shape = region->shape, .offset = region->offset, .mask = region->mask};
    return kind == DIO_STATIC_BODY ? ((const static_body *)value)->collider : ((const moving_body *)value)->collider;
}

// A field's range binds each number in it, however deep.
static const char *unsound_part(const dio_field *field, const dio_type *type, const void *value) {
    if (type->kind == DIO_REAL || type->kind == DIO_ANGLE || type->kind == DIO_DURATION) {
        float number = *(const float *)value;
        bool in_range = !field->has_range || (number >= (float)field->minimum && number <= (float)field->maximum);
        return in_range && fabsf(number) <= LARGEST_NUMBER ? NULL : field->declared.name;
    }
    const char *found = NULL;
    if (type->kind == DIO_STRUCT || type->kind == DIO_VECTOR || (type->kind == DIO_OPTIONAL && *(const bool *)value))
        for (const dio_field *part = type->fields; !found && part < type->fields + type->field_count; part++)
            found =
                unsound_part(type->kind == DIO_STRUCT ? part : field, part->type, (const char *)value + part->offset);
    for (uint32_t i = 0; type->kind == DIO_MAP && !found && i < dio_map_count(*(const dio_map *)value); i++)
        found = unsound_part(field, type->element, dio_map_value(*(const dio_map *)value, i));
    return found;
}

const char *unsound_field(const dio_field *field, const void *value) {
    return unsound_part(field, field->type, value);
}

static uint64_t pair_key(const body *one, const body *other) {
    return one->index < other->index ? (uint64_t)one->index << 32 | other->index : pair_key(other, one);
}

static bool are_tied(const physics *self, const body *one, const body *other) {
    return self->tied_pairs.count && dio_table_find(&self->tied_pairs, pair_key(one, other));
}

void exempt_pair(physics *self, const body *one, const body *other) {
    uint64_t key = pair_key(one, other);
    dio_table_insert(&self->tied_pairs, key);
    DIO_PUSH(&self->tied_keys, key);
}

// The table keeps its memory for the next tick.
void end_exemptions(physics *self) {
    while (self->tied_keys.count)
        dio_table_remove(&self->tied_pairs, self->tied_keys.items[--self->tied_keys.count]);
}

// A body that only moves with its parents would push one of those for ever.
static bool is_fixed_to(const physics *self, const body *part, const body *whole) {
    return part->kind != DIO_DYNAMIC_BODY && !part->is_character &&
           dio_is_ancestor(self->world, whole->entity, part->entity);
}

bool can_collide(const physics *self, const body *one, const body *other) {
    return one != other && other->kind != DIO_TRIGGER_REGION && one->layers & other->mask &&
           other->layers & one->mask && !are_tied(self, one, other) && !is_fixed_to(self, one, other) &&
           !is_fixed_to(self, other, one);
}

bool is_one_way(const piece *part) {
    return part->one_way || part->body->one_way;
}

bool is_from_above(const piece *platform, vec normal) {
    return dot(normal, unit(platform->body->placement.y)) > ONE_WAY_TOP;
}

vec gravity_at(const physics *self, const body *of) {
    const dio_vec3 *given = NULL;
    for (dio_entity entity = of->entity; entity && !given; entity = dio_parent(self->world, entity))
        given = dio_get(self->world, entity, self->gravity);
    vec gravity = confined(of->deep, given ? *given : *(const dio_vec3 *)self->gravity->value.defaults);
    return isfinite(length_of(gravity)) ? at_most(gravity, LARGEST_NUMBER) : NO_VEC;
}

double time_scale_of(const physics *self, dio_entity entity) {
    double scale = dio_time_scale(self->game, entity);
    return scale >= SLOWEST_TIME ? lesser(scale, FASTEST_TIME) : 0;
}
