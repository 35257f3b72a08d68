// Definitions for the Lua Language Server, made from a game's declarations.
#include <diorama/lua.h>

#include <string.h>

extern const char script_api_annotations[];

const char *dio_lua_api_annotations(void) {
    return script_api_annotations;
}

typedef struct annotator {
    const dio_schema *schema;
    dio_text *out;
} annotator;

static bool is_word_character(char byte) {
    return byte == '_' || (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

static void add_word(dio_text *out, const char *name) {
    for (; *name; name++)
        if (strncmp(name, "::", 2) != 0)
            dio_text_put(out, (char)(is_word_character(*name) || *name == '.' ? *name : '_'));
}

static void add_quoted(dio_text *out, const char *text) {
    dio_text_put(out, '"');
    for (; *text; text++)
        if ((uint8_t)*text < ' ' || *text == '"' || *text == '\\')
            dio_text_format(out, "\\%03d", *text);
        else
            dio_text_put(out, *text);
    dio_text_put(out, '"');
}

// Ends the line. A description is kept to that one line, after a `#`, so nothing in it is read as an annotation.
static void add_description(dio_text *out, const dio_declared *declared) {
    dio_text_add(out, declared->description ? " # " : "");
    for (const char *at = declared->description; at && *at; at++)
        dio_text_put(out, (char)((uint8_t)*at < ' ' ? ' ' : *at));
    dio_text_put(out, '\n');
}

// Each kind of declaration has its own names, and one that is hidden goes by its package too.
static void add_type_name(const annotator *self, const dio_type *type) {
    bool hidden = dio_schema_type(self->schema, type->declared.name) != type && type->package;
    dio_text_format(self->out, "Type.");
    add_word(self->out, hidden ? type->package : "");
    dio_text_add(self->out, hidden ? "." : "");
    add_word(self->out, type->declared.name);
}

static void add_type(const annotator *self, const dio_type *type) {
    static const char *const plain[] = {[DIO_BOOL] = "boolean",
                                        [DIO_SIGNED] = "integer",
                                        [DIO_UNSIGNED] = "integer",
                                        [DIO_REAL] = "number",
                                        [DIO_ANGLE] = "number",
                                        [DIO_DURATION] = "number",
                                        [DIO_STRING] = "string",
                                        [DIO_ASSET] = "string",
                                        [DIO_BLUEPRINT] = "string",
                                        [DIO_ENTITY] = "Entity?",
                                        [DIO_VECTOR] = "Vector",
                                        [DIO_COLOR] = "Color|string",
                                        [DIO_EVENT] = "table<string, any>?",
                                        [DIO_ANY] = "any",
                                        [DIO_DOCUMENT] = "any",
                                        [DIO_OPAQUE] = "nil"};
    if (plain[type->kind]) {
        dio_text_add(self->out, plain[type->kind]);
    } else if (type->kind == DIO_ENUM || type->kind == DIO_STRUCT || type->kind == DIO_CHOICE) {
        add_type_name(self, type);
    } else if (type->kind == DIO_LIST && type->element->kind == DIO_ENTITY) {
        dio_text_add(self->out, "Entity[]");
    } else {
        dio_text_add(self->out, type->kind == DIO_MAP ? "table<string, " : "(");
        add_type(self, type->element);
        dio_text_add(self->out, type->kind == DIO_MAP ? ">" : type->kind == DIO_LIST ? ")[]" : ")?");
    }
}

// Lua spells a name with `_` for `-`. What is still not a word goes in brackets, as does what reads as a scope.
static void add_key(dio_text *out, const char *name, bool optional) {
    bool is_word = *name && (*name < '0' || *name > '9') && !strstr(" private protected public package ", name);
    for (const char *at = name; *at; at++)
        is_word &= is_word_character(*at) || *at == '-';
    dio_text_add(out, is_word ? "---@field " : "---@field [");
    (is_word ? add_word : add_quoted)(out, name);
    dio_text_format(out, "%s%s ", is_word ? "" : "]", optional ? "?" : "");
}

// Goes on from the name of a class that has just been written from `start`. The fields are those of a base, which lets
// a table that is assigned leave some out.
static void add_class(const annotator *self, size_t start, const dio_declared *declared, const dio_type *type,
                      const char *base) {
    dio_text *out = self->out;
    dio_arena scratch = {0};
    const char *name = dio_arena_string(&scratch, out->bytes + start, out->length - start);
    dio_text_truncate(out, start);
    dio_text_format(out, "\n---@class %s.fields%s\n", name, base);
    for (const dio_field *field = type->fields; field && field < type->fields + type->field_count; field++) {
        add_key(out, field->declared.name, type->kind == DIO_CHOICE);
        add_type(self, field->type);
        add_description(out, &field->declared);
    }
    dio_text_format(out, "\n---@class (partial) %s: %s.fields", name, name);
    add_description(out, declared);
    dio_arena_free(&scratch);
}

static void add_declared_class(const annotator *self, const char *kind, const char *name, const dio_field *value,
                               const char *base) {
    size_t start = self->out->length;
    dio_text_add(self->out, kind);
    add_word(self->out, name);
    add_class(self, start, &value->declared, value->type, base);
}

static void add_named_type(const annotator *self, const dio_type *type) {
    size_t start = self->out->length;
    if (type->kind == DIO_STRUCT || type->kind == DIO_CHOICE) {
        add_type_name(self, type);
        add_class(self, start, &type->declared, type, "");
    } else if (type->kind == DIO_ENUM) {
        dio_text_add(self->out, "\n---@alias ");
        add_type_name(self, type);
        dio_text_put(self->out, '\n');
        for (uint32_t i = 0; i < type->enumerator_count; i++) {
            dio_text_add(self->out, "---| ");
            add_quoted(self->out, type->enumerators[i].name);
            add_description(self->out, &type->enumerators[i]);
        }
    }
}

// A component that has `members` has a struct of its own, which is not among the schema's types.
static bool has_own_struct(const dio_schema *schema, const dio_component *component) {
    for (uint32_t i = 0; dio_schema_type_at(schema, i); i++)
        if (dio_schema_type_at(schema, i) == component->value.type)
            return false;
    return component->value.type->kind == DIO_STRUCT;
}

// `scenery::PortalTarget` as a script would spell it, or null if it has neither capitals nor a namespace.
static const char *snake_case(dio_arena *arena, const char *name) {
    char *snake = dio_arena_allocate(arena, 2 * strlen(name) + 1), *end = snake;
    bool differs = false;
    for (const char *at = name; *at; at++) {
        bool is_capital = *at >= 'A' && *at <= 'Z', follows_word = at > name && at[-1] >= 'a' && at[-1] <= 'z';
        if (is_capital && follows_word)
            *end++ = '_';
        if (strncmp(at, "::", 2) != 0)
            *end++ = (char)(is_capital ? *at | 0x20 : *at == ':' ? '_' : *at);
        differs |= is_capital || *at == ':';
    }
    return differs ? snake : NULL;
}

static void add_component_key(const annotator *self, const dio_component *component, const char *spelling) {
    add_key(self->out, spelling, false);
    if (has_own_struct(self->schema, component)) {
        dio_text_add(self->out, "Component.");
        add_word(self->out, component->name);
    } else {
        add_type(self, component->value.type);
    }
    add_description(self->out, &component->value.declared);
}

static void add_entity(const annotator *self) {
    const dio_component *component;
    const dio_shorthand *shorthand;
    dio_arena scratch = {0};
    dio_text_add(self->out, "\n---@class Entity\n");
    for (uint32_t i = 0; (component = dio_schema_component_at(self->schema, i)); i++) {
        add_component_key(self, component, component->name);
        const char *snake = snake_case(&scratch, component->name);
        if (snake)
            add_component_key(self, component, snake);
        // A second name with a namespace is one that no game's own component is likely to hide.
        const dio_declared *declared = &component->value.declared;
        for (uint32_t j = 0; j < declared->was_count; j++)
            if (strstr(declared->was[j], "::") && !dio_same_name(declared->was[j], component->name))
                add_component_key(self, component, snake_case(&scratch, declared->was[j]));
    }
    dio_arena_free(&scratch);
    for (uint32_t i = 0; (shorthand = dio_schema_shorthand_at(self->schema, i)); i++) {
        if (!dio_schema_shorthand(self->schema, shorthand->name))
            continue;
        add_key(self->out, shorthand->name, false);
        add_type(self, shorthand->field->type);
        add_description(self->out, &shorthand->field->declared);
    }
}

static void add_name_choice(dio_text *out, const char *name, const dio_declared *declared) {
    dio_text_add(out, "---| ");
    add_quoted(out, name);
    add_description(out, declared);
}

void dio_lua_annotate(const dio_schema *schema, dio_text *out) {
    const annotator *self = &(annotator){schema, out};
    const dio_component *component;
    const dio_message *message;
    const dio_step *step;
    dio_text_add(out, "---@meta\n-- Written by `diorama annotations`, from the game's declarations.\n");
    for (uint32_t i = 0; dio_schema_type_at(schema, i); i++)
        add_named_type(self, dio_schema_type_at(schema, i));
    for (uint32_t i = 0; (component = dio_schema_component_at(schema, i)); i++)
        if (has_own_struct(schema, component))
            add_declared_class(self, "Component.", component->name, &component->value, "");
    for (uint32_t i = 0; (message = dio_schema_message_at(schema, i)); i++)
        if (dio_schema_message(schema, message->value.declared.name) == message)
            add_declared_class(self, "Event.", message->value.declared.name, &message->value, ": BareEvent");
    for (uint32_t i = 0; (step = dio_schema_step_at(schema, i)); i++)
        if (dio_schema_step(schema, step->value.declared.name) == step)
            add_declared_class(self, "Step.", step->value.declared.name, &step->value, "");
    add_entity(self);
    dio_text_add(out, "\n---@alias ComponentName\n---| string\n");
    for (uint32_t i = 0; (component = dio_schema_component_at(schema, i)); i++)
        add_name_choice(out, component->name, &component->value.declared);
    dio_text_add(out, "\n---@alias EventType\n---| string\n");
    for (uint32_t i = 0; (message = dio_schema_message_at(schema, i)); i++)
        add_name_choice(out, message->value.declared.name, &message->value.declared);
}
