// The parts of a `system` declaration that name other things: its families, its messages and its services.
#include "declaring.h"

#include <diorama/layouts.h>

#include <stdlib.h>
#include <string.h>

typedef DIO_ARRAY(dio_entry) entry_list;

// A map, or a list of names and maps, as one list. A name alone has a null value.
static entry_list flatten(declarer *batch, const dio_node *written, const char *expected) {
    entry_list entries = {0};
    const dio_node *items = NULL;
    for (uint32_t i = 0, count = written ? dio_node_several(written, &items) : 0; i < count; i++) {
        if (items[i].kind == DIO_NODE_SCALAR)
            DIO_PUSH(&entries, (dio_entry){items[i], {.kind = DIO_NODE_NULL, .text = "", .place = items[i].place}});
        else if (items[i].kind != DIO_NODE_MAP)
            dio_report_expected(batch->diagnostics, &items[i], expected);
        for (uint32_t j = 0; items[i].kind == DIO_NODE_MAP && j < items[i].count; j++)
            DIO_PUSH(&entries, items[i].entries[j]);
    }
    return entries;
}

typedef struct word_set {
    unsigned known;    // a bit for each of the known words that stands in the value
    const char *other; // one that is not among them
    bool readable;     // the value is words, with no more than one other
} word_set;

// Reads `read optional`, or `[read, optional]`.
static word_set read_words(declarer *batch, const dio_node *value, const char *const *known) {
    static const char *const gaps = " ,\t\n";
    word_set words = {.readable = true};
    const dio_node *items = NULL;
    for (uint32_t i = 0, count = dio_node_several(value, &items); i < count && words.readable; i++) {
        words.readable = items[i].kind == DIO_NODE_SCALAR;
        for (const char *at = words.readable ? items[i].text : ""; *(at += strspn(at, gaps));) {
            const char *word = dio_arena_string(&batch->schema->arena, at, strcspn(at, gaps));
            at += strlen(word);
            unsigned index = 0;
            while (known[index] && !dio_same_key(word, known[index]))
                index++;
            words.readable &= known[index] || !words.other;
            if (known[index])
                words.known |= 1U << index;
            else
                words.other = word;
        }
    }
    return words;
}

// Reports a name that stands twice in one list.
static bool is_first(declarer *batch, dio_dictionary *seen, const char *what, const char *name, const dio_node *key) {
    dio_slot *slot = names_insert(seen, name);
    if (slot->constant) {
        dio_report_duplicate(batch->diagnostics, what, key->text, *(const dio_place *)slot->constant, key->place);
        return false;
    }
    slot->constant = dio_arena_copy(&batch->schema->arena, &key->place, sizeof key->place);
    return true;
}

static bool read_access(declarer *batch, const dio_node *value, dio_term *term) {
    static const char *const known[] = {"read", "write", "optional", "without", NULL};
    enum { WRITE = 2, OPTIONAL = 4, WITHOUT = 8 };
    word_set words = read_words(batch, value, known);
    if (!words.readable || words.other || (words.known & WITHOUT && words.known != WITHOUT)) {
        dio_diagnostic *fault =
            dio_report_expected(batch->diagnostics, value, "'read' or 'write', perhaps with 'optional'; or 'without'");
        dio_suggestion suggestion = {.wanted = words.other};
        for (size_t i = 0; words.other && known[i]; i++)
            dio_suggest(&suggestion, known[i]);
        dio_hint_suggestion(batch->diagnostics, fault, suggestion);
        return false;
    }
    term->access = words.known & WITHOUT ? DIO_WITHOUT : words.known & WRITE ? DIO_WRITE : DIO_READ;
    term->optional = words.known & OPTIONAL;
    return true;
}

static void add_term(declarer *batch, dio_family *family, dio_dictionary *seen, const dio_node *name, dio_term term) {
    const dio_shorthand *shorthand = dio_schema_shorthand(batch->schema, name->text);
    term.component = dio_schema_component(batch->schema, name->text);
    if (shorthand)
        dio_report(batch->diagnostics, DIO_UNKNOWN_COMPONENT, name->place,
                   "'%s' is a field of '%s', and a family names whole components", name->text,
                   shorthand->component->name);
    else if (!term.component)
        dio_report_unknown_component(batch->diagnostics, batch->schema, name->text, name->place);
    else if (family->term_count == DIO_MAX_TERMS)
        dio_report(batch->diagnostics, DIO_OVER_LIMIT, name->place, "a family has the limit of %d components",
                   DIO_MAX_TERMS);
    else if (is_first(batch, seen, "component", term.component->qualified_name, name))
        family->terms[family->term_count++] = term;
}

// `without: [a, b]` is another way to write `a: without` and `b: without`.
static void add_exclusions(declarer *batch, dio_family *family, dio_dictionary *seen, const dio_node *written) {
    const dio_node *names = NULL;
    for (uint32_t i = 0, count = dio_node_several(written, &names); i < count; i++) {
        if (names[i].kind == DIO_NODE_SCALAR)
            add_term(batch, family, seen, &names[i], (dio_term){.access = DIO_WITHOUT});
        else
            dio_report_expected(batch->diagnostics, &names[i], "the name of a component");
    }
}

static void read_terms(declarer *batch, dio_family *family, const dio_node *written) {
    entry_list entries = flatten(batch, written, "a component, as in '- health: write'");
    dio_dictionary seen = {0};
    for (uint32_t i = 0; i < entries.count; i++) {
        const dio_entry *entry = &entries.items[i];
        dio_term term = {0};
        if (dio_same_key(entry->key.text, "without") && !dio_schema_component(batch->schema, entry->key.text))
            add_exclusions(batch, family, &seen, &entry->value);
        else if (read_access(batch, &entry->value, &term))
            add_term(batch, family, &seen, &entry->key, term);
    }
    dio_dictionary_free(&seen);
    free(entries.items);
}

static const dio_family *find_family(const dio_system *system, const char *name) {
    for (uint32_t i = 0; i < system->family_count; i++)
        if (dio_same_name(system->families[i].declared.name, name))
            return &system->families[i];
    return NULL;
}

void read_families(declarer *batch, dio_system *system, const dio_node *written) {
    static const char *const expected = "a family, as in '- main: [health: write]'";
    entry_list entries = flatten(batch, written, expected);
    dio_family *families = dio_arena_allocate(&batch->schema->arena, entries.count * sizeof *families);
    system->families = families;
    dio_dictionary seen = {0};
    for (uint32_t i = 0; i < entries.count; i++) {
        const dio_entry *entry = &entries.items[i];
        dio_family *family = &families[system->family_count];
        if (entry->value.kind != DIO_NODE_LIST && entry->value.kind != DIO_NODE_MAP) {
            dio_report_expected(batch->diagnostics, &entry->key, expected);
        } else if (read_declared(batch, &entry->key, NULL, &family->declared) &&
                   is_first(batch, &seen, "family", entry->key.text, &entry->key)) {
            read_terms(batch, family, &entry->value);
            system->family_count++;
        }
    }
    system->main = find_family(system, "main");
    if (!system->main && system->family_count)
        system->main = families;
    dio_dictionary_free(&seen);
    free(entries.items);
}

// `start` and `tick` are left out: they are queued only for the entities that listen.
static const char *const built_in_events[] = {
    "action",         "user-input",    "state-changed",      "collided",
    "region-entered", "region-exited", "animation-finished", "particles-finished"};

static bool find_message(declarer *batch, const dio_node *name, bool to_systems, dio_message_use *use) {
    const dio_schema *schema = batch->schema;
    use->message = (to_systems ? dio_schema_system_message : dio_schema_message)(schema, name->text);
    use->name = use->message ? use->message->value.declared.name : NULL;
    for (size_t i = 0; !use->name && !to_systems && i < DIO_COUNT(built_in_events); i++)
        if (dio_same_name(built_in_events[i], name->text))
            use->name = built_in_events[i];
    if (use->name)
        return true;
    const char *kind = to_systems ? "systemMessage" : "message";
    dio_diagnostic *fault =
        dio_report(batch->diagnostics, DIO_UNKNOWN_NAME, name->place, "unknown %s '%s'", kind, name->text);
    dio_hint(batch->diagnostics, fault, "declare it, as in '%s: {name: %s}'", kind, name->text);
    dio_suggestion suggestion = {.wanted = name->text};
    for (uint32_t i = 0; i < schema->messages.count; i++)
        if (schema->messages.items[i]->to_systems == to_systems)
            dio_suggest(&suggestion, schema->messages.items[i]->value.declared.name);
    for (size_t i = 0; !to_systems && i < DIO_COUNT(built_in_events); i++)
        dio_suggest(&suggestion, built_in_events[i]);
    dio_hint_suggestion(batch->diagnostics, fault, suggestion);
    if ((to_systems ? dio_schema_message : dio_schema_system_message)(schema, name->text))
        dio_hint(batch->diagnostics, fault, "it belongs under '%s'", to_systems ? "messages" : "systemMessages");
    return false;
}

static bool read_direction(declarer *batch, const dio_system *system, const dio_node *value, bool to_systems,
                           dio_message_use *use) {
    static const char *const known[] = {"send", "receive", NULL};
    word_set words = read_words(batch, value, known);
    use->sends = words.known & 1;
    use->receives = words.known & 2;
    if (!words.readable || !words.known || (words.other && (to_systems || !use->receives))) {
        dio_report_expected(batch->diagnostics, value,
                            to_systems ? "'send', 'receive' or both"
                                       : "'send', 'receive' or both, and perhaps the family that receives it");
        return false;
    }
    use->family = to_systems ? NULL : words.other ? find_family(system, words.other) : system->main;
    if (use->family || !words.other)
        return true;
    dio_diagnostic *fault = dio_report(batch->diagnostics, DIO_UNKNOWN_NAME, value->place,
                                       "system '%s' has no family '%s'", system->declared.name, words.other);
    dio_suggestion suggestion = {.wanted = words.other};
    for (uint32_t i = 0; i < system->family_count; i++)
        dio_suggest(&suggestion, system->families[i].declared.name);
    for (size_t i = 0; known[i]; i++)
        dio_suggest(&suggestion, known[i]);
    dio_hint_suggestion(batch->diagnostics, fault, suggestion);
    return false;
}

typedef DIO_ARRAY(dio_message_use) use_list;

// A system sends the reply to each message that it receives, without having to say so.
static void add_replies(use_list *uses) {
    for (uint32_t i = 0; i < uses->count; i++) {
        const dio_message *reply = uses->items[i].receives ? dio_message_reply(uses->items[i].message) : NULL;
        if (!reply)
            continue;
        uint32_t index = 0;
        while (index < uses->count && uses->items[index].message != reply)
            index++;
        if (index == uses->count)
            DIO_PUSH(uses, (dio_message_use){.name = reply->value.declared.name, .message = reply});
        uses->items[index].sends = true;
    }
}

void read_message_uses(declarer *batch, dio_system *system, const dio_node *body) {
    use_list uses = {0};
    for (int to_systems = 0; to_systems < 2; to_systems++) {
        entry_list entries = flatten(batch, value_under(body, to_systems ? "systemMessages" : "messages"),
                                     "a message, as in '- hit: receive'");
        dio_dictionary seen = {0};
        for (uint32_t i = 0; i < entries.count; i++) {
            const dio_entry *entry = &entries.items[i];
            dio_message_use use = {0};
            if (!find_message(batch, &entry->key, to_systems, &use) ||
                !read_direction(batch, system, &entry->value, to_systems, &use) ||
                !is_first(batch, &seen, "message", use.name, &entry->key))
                continue;
            if (use.sends && !use.message)
                dio_report(batch->diagnostics, DIO_REFUSED, entry->value.place,
                           "a system can only receive the built-in event '%s'", use.name);
            else
                DIO_PUSH(&uses, use);
        }
        dio_dictionary_free(&seen);
        free(entries.items);
    }
    add_replies(&uses);
    system->message_count = uses.count;
    system->messages =
        uses.count ? dio_arena_copy(&batch->schema->arena, uses.items, uses.count * sizeof *uses.items) : NULL;
    free(uses.items);
}

static const dio_service *find_service(declarer *batch, const dio_node *name) {
    dio_schema *schema = batch->schema;
    const dio_service *known = dio_schema_service(schema, name->text);
    const dio_type *type = dio_schema_type(schema, name->text);
    for (uint32_t i = 0; !known && type && i < schema->services.count; i++)
        if (schema->services.items[i]->type == type)
            known = schema->services.items[i];
    if (known)
        return known;
    if (type && type->declared.place.file) {
        dio_service *made = dio_arena_allocate(&schema->arena, sizeof *made);
        *made = (dio_service){.declared = type->declared, .include = type->include, .type = type};
        DIO_PUSH(&schema->services, made);
        return made;
    }
    dio_diagnostic *fault =
        dio_report(batch->diagnostics, DIO_UNKNOWN_NAME, name->place, "unknown service '%s'", name->text);
    dio_suggestion suggestion = {.wanted = name->text};
    for (uint32_t i = 0; i < schema->services.count; i++)
        dio_suggest(&suggestion, schema->services.items[i]->declared.name);
    for (uint32_t i = 0; i < schema->types.count; i++)
        if (schema->types.items[i]->include)
            dio_suggest(&suggestion, schema->types.items[i]->declared.name);
    dio_hint_suggestion(batch->diagnostics, fault, suggestion);
    return NULL;
}

void read_service_uses(declarer *batch, dio_system *system, const dio_node *written) {
    static const char *const known[] = {"read", "write", NULL};
    entry_list entries = flatten(batch, written, "the name of a service");
    dio_service_use *uses = dio_arena_allocate(&batch->schema->arena, entries.count * sizeof *uses);
    system->services = uses;
    dio_dictionary seen = {0};
    for (uint32_t i = 0; i < entries.count; i++) {
        const dio_entry *entry = &entries.items[i];
        const dio_service *service = find_service(batch, &entry->key);
        word_set words = read_words(batch, &entry->value, known);
        // The chunks of a parallel system share its services, so it only reads them unless it says otherwise.
        bool writes = words.known ? words.known & 2 : system->strategy != DIO_PARALLEL;
        if (!words.readable || words.other)
            dio_report_expected(batch->diagnostics, &entry->value, "'read' or 'write'");
        else if (service && is_first(batch, &seen, "service", service->declared.name, &entry->key))
            uses[system->service_count++] = (dio_service_use){service, writes, entry->key.place};
    }
    dio_dictionary_free(&seen);
    free(entries.items);
}
