// What a game means, as a set of facts: the tree and the values of each blueprint, and what the names in each file
// lead to. The old name and the new are both left out of them, so a right rename changes none.
#include "rename.h"

#include <xxhash.h>

static const char *blind(const survey *work, const char *name) {
    return strcmp(name, work->renamed->name) == 0 || strcmp(name, work->renamed->new_name) == 0 ? "" : name;
}

static void add_file(survey *work, const dio_file *file, dio_text *out) {
    dio_arena mark = work->arena;
    dio_text_format(out, "%u:%.*s%s ", file->source, (int)(dio_path_name(file->path) - file->path), file->path,
                    blind(work, dio_path_stem(&work->arena, file->path)));
    dio_arena_rewind(&work->arena, mark);
}

static void add_blueprint(survey *work, const blueprint *named, dio_text *out) {
    add_file(work, named->file, out);
    dio_text_format(out, "%s ", blind(work, named->name));
}

static void add_fact(survey *work, dio_text *fact, dio_place place) {
    dio_slot *slot = &dio_dictionary_insert(&work->facts, fact->bytes, fact->length)->value;
    if (!slot->pointer)
        slot->pointer = dio_arena_copy(&work->arena, &place, sizeof place);
    dio_text_free(fact);
}

static uint64_t mix_text(uint64_t hash, const char *text) {
    return XXH3_64bits_withSeed(text, strlen(text), hash);
}

static uint64_t mix_number(uint64_t hash, uint64_t number) {
    return XXH3_64bits_withSeed(&number, sizeof number, hash);
}

// All but what is in braces.
static uint64_t mix_wording(uint64_t hash, const char *text) {
    for (const char *braced; (braced = next_braced(text)); text = strchr(braced, '}'))
        hash = XXH3_64bits_withSeed(text, (size_t)(braced - text), hash);
    return mix_text(hash, text);
}

// Entities, blueprints, scenes, properties, events and steps hold names, whose meanings are among the uses.
static uint64_t mix_value(const survey *work, uint64_t hash, const dio_type *type, const void *value) {
    switch (type->kind) {
    case DIO_STRING:
    case DIO_ASSET:
        return type->is_name && !type->keys_of ? hash : mix_text(hash, dio_string_text(*(const dio_string *)value));
    case DIO_BLUEPRINT:
    case DIO_ENTITY:
    case DIO_EVENT:
    case DIO_DOCUMENT: return hash;
    case DIO_ANY: {
        dio_any any = *(const dio_any *)value;
        return dio_any_type(any) ? mix_value(work, hash, dio_any_type(any), dio_any_value(any)) : hash;
    }
    case DIO_LIST: {
        dio_list list = *(const dio_list *)value;
        for (size_t i = 0; i < dio_list_count(list); i++)
            hash = mix_value(work, hash, type->element, (const char *)dio_list_items(list) + i * type->element->size);
        return mix_number(hash, dio_list_count(list));
    }
    case DIO_MAP: {
        dio_map map = *(const dio_map *)value;
        for (uint32_t i = 0; i < dio_map_count(map); i++)
            hash = mix_value(work, mix_text(hash, dio_map_key(map, i)), type->element, dio_map_value(map, i));
        return hash;
    }
    default:
        for (uint32_t i = 0; i < type->field_count; i++) {
            const void *inner = (const char *)value + type->fields[i].offset;
            field_role role = role_of_field(work, &type->fields[i]);
            if (role == HOLDS_WORDING)
                hash = mix_wording(hash, dio_string_text(*(const dio_string *)inner));
            else if (role == NO_ROLE)
                hash = mix_value(work, hash, type->fields[i].type, inner);
        }
        return type->field_count ? hash : XXH3_64bits_withSeed(value, type->size, hash);
    }
}

// `known` has the hash of each recipe, since many nodes may share one.
static uint64_t hash_recipe(const survey *work, const recipe *made, dio_table *known) {
    const dio_slot *slot = dio_table_find(known, (uintptr_t)made);
    if (slot)
        return slot->number;
    const library *self = &work->game->library;
    uint64_t hash = mix_text(0, made->extras->kind ? made->extras->kind : "");
    for (uint32_t i = 0; i < made->image.part_count; i++) {
        const dio_component *component = made->image.parts[i].component;
        hash = mix_number(hash, component->index);
        if (!lists_components(component))
            hash = mix_value(work, hash, component->value.type, made->image.parts[i].value);
    }
    for (uint32_t i = 0; i < made->child_count; i++) {
        const recipe_child *child = &made->children[i];
        dio_place renamed = work->renamed->definition;
        bool leaves =
            work->renamed->ordinal && child->place.file == renamed.file && child->place.start == renamed.start;
        hash = mix_text(mix_number(hash, leaves ? 1 : child->ordinal), blind(work, name_text(self, child->name)));
        hash = mix_number(hash, hash_recipe(work, child->made, known));
    }
    for (uint32_t i = 0; i < made->extras->state_count; i++) {
        const recipe_state *state = &made->extras->states[i];
        hash = mix_number(mix_text(hash, name_text(self, state->name)), hash_recipe(work, state->layer, known));
    }
    return dio_table_insert(known, (uintptr_t)made)->number = hash;
}

void note_factory(survey *work, const factory *made) {
    dio_table known = {0};
    dio_text fact = {0};
    add_blueprint(work, made->source, &fact);
    dio_text_format(&fact, "is %llx", (unsigned long long)hash_recipe(work, recipe_at(made, 0), &known));
    add_fact(work, &fact,
             (dio_place){made->source->file, made->source->keys->place.start, made->source->keys->place.start});
    dio_table_free(&known);
}

void note_uses(survey *work) {
    for (const use *at = work->uses.items; at && at < work->uses.items + work->uses.count; at++) {
        if (at->kind != USE_BLUEPRINT && at->kind != USE_COMPONENT && !at->position)
            continue;
        dio_text fact = {0};
        add_file(work, at->place.file, &fact);
        dio_text_format(&fact, "uses %d ", at->kind);
        if (at->kind == USE_BLUEPRINT)
            add_blueprint(work, at->meaning, &fact);
        else
            dio_text_format(&fact, "%u", at->position ? at->position : ((const dio_component *)at->meaning)->index);
        add_fact(work, &fact, at->place);
    }
}

static const dio_place *first_missing(const dio_dictionary *facts, const dio_dictionary *from) {
    for (uint32_t i = 0; i < facts->words.count; i++)
        if (!dio_dictionary_find(from, facts->words.items[i].text, facts->words.items[i].length))
            return facts->words.items[i].value.pointer;
    return NULL;
}

bool means_the_same(const survey *before, const survey *after, dio_diagnostics *diagnostics) {
    const dio_place *place = first_missing(&before->facts, &after->facts);
    if (!place && !(place = first_missing(&after->facts, &before->facts)))
        return true;
    dio_diagnostic *fault = dio_report(diagnostics, DIO_REFUSED, *place,
                                       "this would mean something else once '%s' is '%s', so no file is changed",
                                       before->renamed->name, before->renamed->new_name);
    dio_hint(diagnostics, fault,
             "the new name may hide another, or the old one may also serve as a value or as a thread's name");
    return false;
}
