// Template nodes: each instance becomes one of the draft's children.
#include "children.h"

// A template node while its instances are read.
typedef struct template_reading {
    reading at;
    const layer *own;
    bool listed;
    const char *const *parameters; // that its own keys use
    uint32_t parameter_count;
    uint32_t uncounted; // how many instances there are, until one has stood for them all
} template_reading;

static bool has_own_keys(const dio_node *arguments) {
    for (uint32_t i = 0; arguments->kind == DIO_NODE_MAP && i < arguments->count; i++)
        if (is_instance_key(arguments->entries[i].key.text))
            return true;
    return false;
}

static void add_instance(template_reading *node, const dio_node *name, const dio_node *arguments) {
    resolver *work = node->at.work;
    const layer *own = node->own;
    arguments = settle(work, arguments, own->where);
    const dio_entry *id = node->listed ? dio_node_find_key(arguments, "id") : NULL;
    if (id)
        name = settle(work, &id->value, own->where);
    if (!dio_node_text(name)) {
        dio_report_expected(work->editor.diagnostics, name, "a name for the instance");
        node->at.entity->incomplete = true;
        return;
    }
    dio_place place = node->listed ? arguments->place : name->place;
    bool numbered = node->listed && !id;
    member *child = add_member(&node->at, name->text, numbered ? name->place : place, !numbered);
    if (!child)
        return;
    child->written = arguments;
    child->listed = numbered;
    const context *inside = enter_instance(work, arguments, node->listed, own->where);
    *add_ingredient(work, &child->ingredients) =
        (ingredient){.source = settle(work, &own->source->value, own->where),
                     .source_context = inside,
                     .how = "instantiated here",
                     .how_place = place,
                     .is_instance = true,
                     .own = node->parameter_count ? share_arguments(work, own, inside->scope) : own};
    scope_add_user(inside->scope, node->parameters, node->parameter_count, work->arena);
    if (own->was && numbered)
        child->was = &own->was->value;
    if (has_own_keys(arguments)) {
        add_own_keys(work, child, open_layer(work, arguments, own->where, LAYER_INSTANCE, NULL));
    } else if (node->uncounted) {
        child->copies = node->uncounted;
        node->uncounted = 0;
    }
}

// A spawner names a template node by its name alone. Each entry of a catalogue is as a file of its own.
static void claim_template_name(resolver *work, const dio_node *key, const context *where) {
    where = entering_context(where);
    if (!where || where->entered->file != key->place.file)
        return;
    uintptr_t identity[] = {(uintptr_t)where->entered, intern(work->editor.library, key->text, key->count)};
    dio_slot *slot = &dio_dictionary_insert(&work->templates, identity, sizeof identity)->value;
    const dio_node *first = slot->constant ? slot->constant : (slot->constant = key);
    if (first->place.start != key->place.start)
        dio_report_duplicate(work->editor.diagnostics, "template node", key->text, first->place, key->place);
}

static void list_own_parameters(template_reading *node) {
    resolver *work = node->at.work;
    const layer *own = node->own;
    dio_node values = dio_make_list(NULL, 0);
    for (const dio_entry *entry = own->keys->entries; entry < own->keys->entries + own->keys->count; entry++)
        if (entry->value.has_placeholder && entry != own->instances && entry != own->source)
            dio_list_node_add(&work->editor.scratch, &values, entry->value);
    values.has_placeholder = true;
    if (values.count)
        node->parameters = list_parameters(&values, work->arena, &node->parameter_count);
}

void read_template(const reading *at, const dio_node *key, const layer *own) {
    resolver *work = at->work;
    claim_template_name(work, key, own->where);
    const dio_node *instances = own->instances ? settle(work, &own->instances->value, own->where) : NULL;
    if (instances && instances->kind == DIO_NODE_SCALAR)
        dio_report_expected(work->editor.diagnostics, instances,
                            "a map of names to parameters, or a list of parameters");
    at->entity->incomplete |= instances && instances->kind == DIO_NODE_UNKNOWN;
    bool listed = instances && instances->kind == DIO_NODE_LIST;
    uint32_t count = instances && (listed || instances->kind == DIO_NODE_MAP) ? instances->count : 0;
    template_reading node = {.at = *at, .own = own, .listed = listed, .uncounted = count};
    node.at.within = add_group(at, key, own);
    list_own_parameters(&node);
    for (uint32_t i = 0; i < count && !work->gave_up; i++)
        add_instance(&node, listed ? key : settle(work, &instances->entries[i].key, own->where),
                     listed ? &instances->items[i] : &instances->entries[i].value);
    // One that makes nothing now is still checked, since a spawner or a script may use it.
    if (!count && key->place.file && work->editor.library->checking && !own->source->value.has_placeholder)
        note_template(&work->editor, own->keys, key, at->within ? at->within->kept : NULL);
}
