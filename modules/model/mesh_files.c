// Files that hold one value of the type `mesh`: as YAML or JSON, or as MessagePack.
#include "materials.h"
#include "meshes.h"
#include "model_file.h"

#include <diorama/properties.h>

bool is_mesh_file(const char *path) {
    return dio_ends_with(path, ".mesh") || dio_path_is_document(path);
}

// No text starts as a MessagePack map does.
static dio_format format_of(const char *path, const dio_text *bytes) {
    uint8_t first = (uint8_t)*dio_text_string(bytes);
    return (first & 0xF0) == 0x80 || first == 0xDE || first == 0xDF ? DIO_MESSAGEPACK : dio_format_of(path);
}

static void hold_mesh(model_file *file, dio_mesh mesh) {
    dio_arena *arena = &file->arena;
    file->contents = (file_contents){
        .nodes = dio_arena_copy(arena, &(file_node){.name = "", .matrix = IDENTITY}, sizeof(file_node)),
        .meshes = dio_arena_copy(arena, &(file_mesh){.mesh = mesh}, sizeof(file_mesh)),
        .pieces = dio_arena_allocate(arena, sizeof(file_piece)),
        .materials = dio_arena_copy(arena, &(file_material){.material = plain_material()}, sizeof(file_material)),
        .scenes = dio_arena_copy(arena, &(file_scene){"", dio_arena_allocate(arena, sizeof(uint32_t)), 1},
                                 sizeof(file_scene)),
        .node_count = 1,
        .mesh_count = 1,
        .piece_count = 1,
        .material_count = 1,
        .scene_count = 1};
}

static void read_mesh(dio_game *game, const dio_node *root, model_file *file, dio_diagnostics *faults) {
    const dio_type *type = dio_schema_type(dio_game_schema(game), "std.mesh");
    written_mesh written;
    dio_mesh mesh;
    dio_value_copy(type, &written, type->defaults);
    dio_field field = {.declared.name = "mesh", .type = type, .defaults = type->defaults};
    if (dio_read_value(game, 0, &field, &written, root, true, faults)) {
        const char *fault = count_mesh_forms(&written) && !dio_string_length(written.source)
                                ? make_written_mesh(&written, &mesh, &file->arena)
                                : "a mesh file needs 'vertices' or a solid";
        if (fault)
            dio_report(faults, DIO_WRONG_TYPE, root->place, "%s", fault);
        else
            hold_mesh(file, mesh);
    }
    dio_value_release(type, &written);
}

void read_mesh_file(dio_game *game, const char *path, model_file *file) {
    dio_arena scratch = {0};
    dio_text bytes = {0};
    dio_diagnostics faults = {0};
    bool found = dio_read_asset(game, path, &bytes, &faults);
    if (!found && !faults.failures && dio_ends_with(path, ".mesh"))
        found = dio_read_asset(game, path = dio_arena_format(&scratch, "%s.yaml", path), &bytes, &faults);
    dio_format format = format_of(path, &bytes);
    const dio_file *text = found ? dio_file_decode(&scratch, path, dio_text_string(&bytes), bytes.length,
                                                   format == DIO_MESSAGEPACK, &faults)
                                 : NULL;
    const dio_node *root = text ? dio_parse(&scratch, text, format, &faults) : NULL;
    if (root && !faults.failures)
        read_mesh(game, root, file, &faults);
    file->missing = !found && !faults.failures;
    if (!file->contents.mesh_count)
        file->contents.fault = first_fault_as_text(&faults, &file->arena);
    else
        dio_log_diagnostics(game, &faults);
    dio_diagnostics_free(&faults);
    dio_text_free(&bytes);
    dio_arena_free(&scratch);
}

const char *first_fault_as_text(const dio_diagnostics *faults, dio_arena *arena) {
    for (uint32_t i = 0; i < faults->list.count; i++) {
        const dio_diagnostic *fault = faults->list.items[i];
        if (fault->severity != DIO_ERROR)
            continue;
        const char *line = fault->remark.line ? dio_arena_format(arena, "on line %u, ", fault->remark.line) : "";
        return dio_arena_format(arena, fault->hint ? "%s%s (%s)" : "%s%s", line, fault->remark.message, fault->hint);
    }
    return "it is not there";
}
