// `message`, `systemMessage` and `step` declarations. Each starts with a field: its name and a struct of its members.
#include "declaring.h"

static bool create_any_message(declarer *batch, declaration *entry, bool to_systems) {
    dio_schema *schema = batch->schema;
    dio_message *message = dio_arena_allocate(&schema->arena, sizeof *message);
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

static bool create_system_message(declarer *batch, declaration *entry) {
    return create_any_message(batch, entry, true);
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
    read_members(batch, (type_record *)value->type, declared_value(entry->body, "members"));
}

static void finish_members(declarer *batch, declaration *entry) {
    (void)batch;
    dio_field *value = entry->made;
    value->defaults = value->type->defaults;
}

static const char *const message_keys[] = {"name",        "members",     "was",        "description",
                                           "comment",     "displayName", "category",   "serializable",
                                           "destination", "multicast",   "returnType", NULL};
const declaration_kind message_declarations = {"message", message_keys, create_message, connect_members,
                                               finish_members};
const declaration_kind system_message_declarations = {"systemMessage", message_keys, create_system_message,
                                                      connect_members, finish_members};

static const char *const step_keys[] = {"name",    "members",     "source",   "was", "description",
                                        "comment", "displayName", "category", NULL};
const declaration_kind step_declarations = {"step", step_keys, create_step, connect_members, finish_members};
