// `message`, `systemMessage` and `step` declarations. Each starts with a field: its name and a struct of its members.
#include "declaring.h"

#include <diorama/layouts.h>

#include <string.h>

static bool create_any_message(declarer *batch, declaration *entry, bool to_systems) {
    dio_schema *schema = batch->schema;
    dio_message *message = dio_arena_allocate(&schema->arena, sizeof(message_record));
    *message = (dio_message){.value.declared = entry->declared, .package = batch->package, .to_systems = to_systems};
    entry->made = message;
    if (!claim_names(batch, to_systems ? "systemMessage" : "message",
                     to_systems ? &schema->system_message_names : &schema->message_names, entry))
        return false;
    message->value.type = &create_struct(batch, entry, DIO_STRUCT, "members")->type;
    DIO_PUSH(&schema->messages, message);
    return true;
}

static bool create_message(declarer *batch, declaration *entry) {
    return create_any_message(batch, entry, false);
}

static const dio_node *return_type(const declaration *entry) {
    const dio_node *type = value_under(entry->body, "returnType");
    return type && dio_node_text(type) && strcmp(type->text, "void") == 0 ? NULL : type;
}

// `returnType: T` stands for `message: {name: NAME-reply, members: {value: T}}`.
static declaration reply_entry(declarer *batch, const declaration *entry) {
    dio_arena *arena = &batch->schema->arena;
    dio_entry *made = dio_arena_allocate(arena, 2 * sizeof *made);
    made[0] = (dio_entry){.key = dio_make_string(arena, "value"), .value = *return_type(entry)};
    made[1] = (dio_entry){.key = dio_make_string(arena, "members"), .value = dio_make_map(made, 1)};
    dio_node body = dio_make_map(made + 1, 1);
    return (declaration){
        .body = dio_arena_copy(arena, &body, sizeof body),
        .declared = {.name = dio_arena_format(arena, "%s-reply", entry->declared.name), .place = made->value.place},
        .made = (void *)dio_message_reply(entry->made)};
}

const dio_message *dio_message_reply(const dio_message *message) {
    return message ? ((const message_record *)message)->reply : NULL;
}

static bool create_system_message(declarer *batch, declaration *entry) {
    static const char *const destinations[] = {"remoteClients", "local", "host", "allClients", NULL};
    if (!create_any_message(batch, entry, true))
        return false;
    message_record *record = entry->made;
    record->for_one = !declared_flag(batch, entry->body, "multicast", true);
    record->for_peers = read_choice(batch, value_under(entry->body, "destination"), destinations,
                                    "'local', 'host', 'allClients' or 'remoteClients'") == 0;
    if (return_type(entry)) {
        declaration reply = reply_entry(batch, entry);
        record->reply = create_message(batch, &reply) ? reply.made : NULL;
    }
    return true;
}

static bool create_step(declarer *batch, declaration *entry) {
    dio_step *step = entry->made = dio_arena_allocate(&batch->schema->arena, sizeof *step);
    *step = (dio_step){.value.declared = entry->declared, .source = declared_function(batch, entry->body, "source")};
    if (!claim_names(batch, "step", &batch->schema->step_names, entry))
        return false;
    step->value.type = &create_struct(batch, entry, DIO_STRUCT, "members")->type;
    DIO_PUSH(&batch->schema->steps, step);
    return true;
}

static void connect_members(declarer *batch, declaration *entry) {
    const dio_field *value = entry->made;
    read_members(batch, (type_record *)value->type, value_under(entry->body, "members"));
}

static void finish_members(declarer *batch, declaration *entry) {
    (void)batch;
    dio_field *value = entry->made;
    value->defaults = value->type->defaults;
}

static void connect_system_message(declarer *batch, declaration *entry) {
    connect_members(batch, entry);
    if (dio_message_reply(entry->made)) {
        declaration reply = reply_entry(batch, entry);
        connect_members(batch, &reply);
    }
}

static void finish_system_message(declarer *batch, declaration *entry) {
    finish_members(batch, entry);
    if (dio_message_reply(entry->made))
        finish_members(batch, &(declaration){.made = (void *)dio_message_reply(entry->made)});
}

// Halley's files have `destination` here too, where it means nothing.
static const char *const message_keys[] = {"name",        "members",  "was",          "description", "comment",
                                           "displayName", "category", "serializable", "destination", NULL};
const declaration_kind message_declarations = {"message", message_keys, create_message, connect_members,
                                               finish_members};

static const char *const system_message_keys[] = {"name",        "members",     "was",        "description",
                                                  "comment",     "displayName", "category",   "serializable",
                                                  "destination", "multicast",   "returnType", NULL};
const declaration_kind system_message_declarations = {"systemMessage", system_message_keys, create_system_message,
                                                      connect_system_message, finish_system_message};

static const char *const step_keys[] = {"name",    "members",     "source",   "was", "description",
                                        "comment", "displayName", "category", NULL};
const declaration_kind step_declarations = {"step", step_keys, create_step, connect_members, finish_members};
