// `service`, `system` and `timelines` declarations, and the order in which systems run.
#include "declaring.h"

#include <string.h>

static const dio_node *declared_script(declarer *batch, const dio_node *body) {
    const dio_node *source = value_under(body, "source");
    if (!source || (source->kind == DIO_NODE_SCALAR && source->count))
        return source;
    dio_report_expected(batch->diagnostics, source, "the path of a script");
    return NULL;
}

static bool create_service(declarer *batch, declaration *entry) {
    dio_service *service = entry->made = dio_arena_allocate(&batch->schema->arena, sizeof *service);
    *service = (dio_service){.declared = entry->declared,
                             .include = declared_text(batch, entry->body, "include"),
                             .source = declared_script(batch, entry->body)};
    if (service->include && service->source)
        dio_report(batch->diagnostics, DIO_MISPLACED_KEY, service->source->place,
                   "a service has 'include' or 'source', not both");
    if (!claim_names(batch, "service", &batch->schema->service_names, entry))
        return false;
    DIO_PUSH(&batch->schema->services, service);
    return true;
}

static const char *const service_keys[] = {"name",    "include",     "source",   "was", "description",
                                           "comment", "displayName", "category", NULL};
const declaration_kind service_declarations = {"service", service_keys, create_service, NULL, NULL};

static uint32_t turn_of(const dio_schema *schema, const system_record *record) {
    uint32_t turn = 0;
    while (schema->systems.items[turn] != record)
        turn++;
    return turn;
}

// `turn` is not after the one that it has.
static void move_up(dio_schema *schema, system_record *record, uint32_t turn) {
    system_record **all = schema->systems.items;
    memmove(all + turn + 1, all + turn, (turn_of(schema, record) - turn) * sizeof *all);
    all[turn] = record;
}

static void withdraw(dio_schema *schema, const system_record *record) {
    system_record **all = schema->systems.items;
    uint32_t turn = turn_of(schema, record);
    memmove(all + turn, all + turn + 1, (--schema->systems.count - turn) * sizeof *all);
}

// Mods are read before the game, but what they add runs after it.
static void give_turn(declarer *batch, system_record *record, uint32_t source) {
    dio_schema *schema = batch->schema;
    uint32_t turn = schema->systems.count;
    while (turn && schema->systems.items[turn - 1]->system.package == batch->package &&
           schema->systems.items[turn - 1]->source < source)
        turn--;
    record->source = source;
    DIO_PUSH(&schema->systems, record);
    move_up(schema, record, turn);
}

// A system that replaces another, a kit's or a later source's, takes its turn.
static bool create_system(declarer *batch, declaration *entry) {
    dio_schema *schema = batch->schema;
    const char *name = entry->declared.name;
    system_record *record = entry->made = dio_arena_allocate(&schema->arena, sizeof *record);
    record->system = (dio_system){.declared = entry->declared, .package = batch->package};
    system_record *rival = names_find(&schema->system_names, name);
    uint32_t source = entry->declared.place.file ? entry->declared.place.file->source : 0;
    if (!claim_names(batch, "system", &schema->system_names, entry)) {
        if (rival) {
            withdraw(schema, rival);
            give_turn(batch, rival, source);
        }
        return false;
    }
    give_turn(batch, record, source);
    if (rival && dio_same_name(rival->system.declared.name, name)) {
        dio_report(batch->diagnostics, DIO_HIDDEN_NAME, entry->declared.place, "system '%s' replaces an earlier one",
                   name);
        uint32_t turn = turn_of(schema, rival);
        withdraw(schema, record);
        schema->systems.items[turn] = record;
        record->source = rival->source;
        for (uint32_t i = 0; i < schema->system_names.words.count; i++)
            if (schema->system_names.words.items[i].value.pointer == rival)
                schema->system_names.words.items[i].value.pointer = record;
    }
    return true;
}

// Halley's names follow ours, in the same order.
enum { TIMELINE_COUNT = 3 };
static const char *const timeline_keys[] = {"fixed", "variable", "render", "fixedUpdate", "variableUpdate", NULL};

static void set_timeline(declarer *batch, system_record *record, int index, dio_place place) {
    dio_timeline timeline = (dio_timeline)(index % TIMELINE_COUNT);
    if (record->timeline_said.file && record->system.timeline != timeline)
        dio_relate(batch->diagnostics,
                   dio_report(batch->diagnostics, DIO_REFUSED, place, "system '%s' is on the %s timeline already",
                              record->system.declared.name, timeline_keys[record->system.timeline]),
                   record->timeline_said, "it is put there here");
    record->system.timeline = timeline;
    record->timeline_said = place;
}

static void read_timeline(declarer *batch, system_record *record, const dio_node *body) {
    static const char *const methods[] = {"update", "render", NULL};
    const dio_node *method = value_under(body, "method"), *timeline = value_under(body, "timeline");
    if (read_choice(batch, method, methods, "'update' or 'render'") == 1)
        set_timeline(batch, record, DIO_RENDER, method->place);
    int index = read_choice(batch, timeline, timeline_keys, "'fixed', 'variable' or 'render'");
    if (index >= 0)
        set_timeline(batch, record, index, timeline->place);
}

static void read_reach(declarer *batch, dio_system *system, const dio_node *written) {
    static const char *const words[] = {"pure", "structure", "world", "api", "resources", "messageBridge", NULL};
    enum { STRUCTURE = 1, WORLD };
    const dio_node *items = NULL;
    int reach = system->source ? WORLD : 0;
    for (uint32_t i = 0, count = written ? dio_node_several(written, &items) : 0; i < count; i++) {
        int index = read_choice(batch, &items[i], words, "'structure' or 'world'");
        reach = index > reach ? index : reach;
    }
    system->changes_structure = reach >= STRUCTURE;
    system->runs_alone = reach >= WORLD;
}

static bool excludes(const dio_family *one, const dio_family *other) {
    for (const dio_term *banned = one->terms; banned < one->terms + one->term_count; banned++)
        for (const dio_term *term = other->terms; term < other->terms + other->term_count; term++)
            if (banned->access == DIO_WITHOUT && term->component == banned->component && term->access != DIO_WITHOUT &&
                !term->optional)
                return true;
    return false;
}

static bool family_writes(const dio_family *family, const dio_component *component) {
    for (uint32_t i = 0; i < family->term_count; i++)
        if (family->terms[i].component == component)
            return family->terms[i].access == DIO_WRITE;
    return false;
}

// Why chunks of the main family could not run at once, or null.
static const char *find_race(const dio_system *system, dio_arena *arena) {
    if (system->runs_alone)
        return "it has access to the whole game";
    for (uint32_t i = 0; i < system->service_count; i++)
        if (system->services[i].writes)
            return dio_arena_format(arena, "it writes the service '%s'", system->services[i].service->declared.name);
    for (const dio_family *other = system->families; other < system->families + system->family_count; other++) {
        bool apart = excludes(other, system->main) || excludes(system->main, other);
        for (const dio_term *term = other->terms; other != system->main && term < other->terms + other->term_count;
             term++) {
            if (term->access == DIO_WRITE)
                return dio_arena_format(arena, "every chunk could write '%s' in the family '%s'", term->component->name,
                                        other->declared.name);
            if (term->access == DIO_READ && !apart && family_writes(system->main, term->component))
                return dio_arena_format(arena, "one chunk could read '%s' in the family '%s' while another writes it",
                                        term->component->name, other->declared.name);
        }
    }
    return NULL;
}

static void connect_system(declarer *batch, declaration *entry) {
    static const char *const strategies[] = {"individual", "global", "parallel", NULL};
    system_record *record = entry->made;
    dio_system *system = &record->system;
    const dio_node *strategy = value_under(entry->body, "strategy");
    int index = read_choice(batch, strategy, strategies, "'individual', 'global' or 'parallel'");
    system->source = declared_script(batch, entry->body);
    read_timeline(batch, record, entry->body);
    read_reach(batch, system, value_under(entry->body, "access"));
    read_families(batch, system, value_under(entry->body, "families"));
    system->strategy = !system->main ? DIO_GLOBAL : index < 0 ? DIO_INDIVIDUAL : (dio_strategy)index;
    read_message_uses(batch, system, entry->body);
    read_service_uses(batch, system, value_under(entry->body, "services"));
    // A script has one thread, and needs no warning of that.
    if (system->strategy != DIO_PARALLEL || system->source)
        return;
    const char *race = find_race(system, &batch->schema->arena);
    system->in_chunks = !race;
    if (race)
        dio_report(batch->diagnostics, DIO_NOT_PARALLEL, strategy->place, "system '%s' runs on one thread, since %s",
                   system->declared.name, race);
}

static bool receives(const dio_system *system, const dio_message *message) {
    for (uint32_t i = 0; i < system->message_count; i++)
        if (system->messages[i].message == message && system->messages[i].receives)
            return true;
    return false;
}

static void check_sole_receiver(declarer *batch, const dio_system *system, const dio_message *message) {
    const dio_system *rival = NULL;
    for (uint32_t i = 0; i < batch->schema->systems.count; i++) {
        const dio_system *each = &batch->schema->systems.items[i]->system;
        if (each == system && rival)
            dio_relate(batch->diagnostics,
                       dio_report(batch->diagnostics, DIO_REFUSED, system->declared.place,
                                  "'%s' is not multicast, but both '%s' and '%s' receive it",
                                  message->value.declared.name, rival->declared.name, system->declared.name),
                       rival->declared.place, "the other is here");
        rival = receives(each, message) ? each : rival;
    }
}

static void finish_system(declarer *batch, declaration *entry) {
    const dio_system *system = &((system_record *)entry->made)->system;
    for (uint32_t i = 0; i < system->message_count; i++) {
        const dio_message_use *use = &system->messages[i];
        if (use->receives && use->message && ((const message_record *)use->message)->for_one)
            check_sole_receiver(batch, system, use->message);
    }
}

static const char *const system_keys[] = {
    "name",     "families", "messages", "systemMessages", "services", "strategy",    "timeline", "method",
    "source",   "access",   "was",      "smearing",       "language", "description", "comment",  "displayName",
    "category", "generate", NULL};
const declaration_kind system_declarations = {"system", system_keys, create_system, connect_system, finish_system};

static bool create_timelines(declarer *batch, declaration *entry) {
    (void)batch;
    (void)entry;
    return true;
}

static system_record *find_listed(declarer *batch, const dio_node *name) {
    const dio_schema *schema = batch->schema;
    if (name->kind != DIO_NODE_SCALAR) {
        dio_report_expected(batch->diagnostics, name, "the name of a system");
        return NULL;
    }
    system_record *record = names_find(&schema->system_names, name->text);
    if (record)
        return record;
    dio_suggestion suggestion = {.wanted = name->text};
    for (uint32_t i = 0; i < schema->systems.count; i++)
        dio_suggest(&suggestion, schema->systems.items[i]->system.declared.name);
    dio_hint_suggestion(
        batch->diagnostics,
        dio_report(batch->diagnostics, DIO_UNKNOWN_NAME, name->place, "unknown system '%s'", name->text), suggestion);
    return NULL;
}

// Those listed go first, in that order, and the others keep theirs.
static void order_timeline(declarer *batch, int timeline, const dio_node *list) {
    const dio_node *names = NULL;
    uint32_t turn = 0;
    for (uint32_t i = 0, count = dio_node_several(list, &names); i < count; i++) {
        system_record *record = find_listed(batch, &names[i]);
        if (record && turn_of(batch->schema, record) < turn) {
            dio_report_duplicate(batch->diagnostics, "system", names[i].text, record->listed, names[i].place);
        } else if (record) {
            record->listed = names[i].place;
            set_timeline(batch, record, timeline, names[i].place);
            move_up(batch->schema, record, turn++);
        }
    }
}

// A timeline is claimed as a name is, so a mod's list replaces the game's.
static void finish_timelines(declarer *batch, declaration *entry) {
    for (int i = 0; timeline_keys[i]; i++) {
        const dio_entry *list = dio_node_find_key(entry->body, timeline_keys[i]);
        if (!list)
            continue;
        dio_dictionary unused = {0};
        declaration claim = {.declared = {.name = timeline_keys[i % TIMELINE_COUNT], .place = list->key.place}};
        if (claim_names(batch, "timeline", &unused, &claim))
            order_timeline(batch, i, &list->value);
        dio_dictionary_free(&unused);
    }
}

const declaration_kind timeline_declarations = {"timelines", timeline_keys, create_timelines, NULL, finish_timelines};
