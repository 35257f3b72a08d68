// From an entity's components to the pieces that are drawn.
#include "materials.h"
#include "meshes.h"
#include "models.h"

#include <stdlib.h>
#include <string.h>

static bool is_hidden(const assembly *made, const char *name) {
    const dio_string *names = dio_list_items(made->values.hidden);
    for (uint32_t i = 0; *name && i < dio_list_count(made->values.hidden); i++)
        if (strcmp(dio_string_text(names[i]), name) == 0)
            return true;
    return false;
}

static void change_material(const assembly *made, const char *name, dio_material *material) {
    const material_change *change = *name ? dio_map_find(made->values.materials, name) : NULL;
    if (change)
        apply_material_change(material, change);
}

// `written` is null for a stand-in, which keeps its own look.
static void add_piece(assembly *made, const written_part *written, dio_piece piece, piece_origin origin) {
    dio_material *material = &origin.material;
    if (written) {
        const char *part = dio_string_text(written->name), *ref = dio_string_text(written->material.ref);
        material->name = *material->name ? material->name : *ref ? ref : part;
        apply_written_material(material, &written->material);
        if (strcmp(part, material->name) != 0)
            change_material(made, part, material);
        change_material(made, material->name, material);
    }
    identify_material(material);
    DIO_PUSH(&made->pieces, piece);
    DIO_PUSH(&made->origins, origin);
}

// Null if the value has faults.
static shared_mesh *share_mesh(dio_models *self, const written_mesh *written) {
    uint64_t key = hash_written_mesh(written) >> 1;
    const dio_slot *known = dio_table_find(&self->meshes, key);
    shared_mesh *shared = known ? known->pointer : dio_allocate(sizeof *shared);
    const char *fault = known ? NULL : make_written_mesh(written, &shared->mesh, &shared->arena);
    if (fault) {
        complain_of_model(self, "%s; a stand-in is used", fault);
        dio_arena_free(&shared->arena);
        free(shared);
        return NULL;
    }
    shared->key = key;
    shared->users++;
    dio_table_insert(&self->meshes, key)->pointer = shared;
    return shared;
}

static void add_stand_in(dio_models *self, assembly *made, assembled_part *part) {
    piece_origin origin = {.material = plain_material()};
    origin.material.color = (dio_color){1, 0, 1, 1};
    origin.material.emissive = (dio_vec3){0.2F, 0, 0.2F};
    made->has_stand_in = true;
    part->mesh = share_mesh(self, &(written_mesh){.box = {true, {1, 1, 1}}});
    if (part->mesh)
        add_piece(made, NULL, (dio_piece){.mesh = &part->mesh->mesh, .name = ""}, origin);
}

static void add_file_pieces(dio_models *self, assembly *made, const written_part *written, const file_choice *choice) {
    enum { CHOSEN = 1, HIDDEN = 2 };
    const file_contents *all = &choice->file->contents;
    uint8_t *marks = dio_arena_allocate(&self->scratch, all->node_count);
    for (uint32_t i = 0; i < choice->root_count; i++)
        marks[choice->roots[i]] = CHOSEN;
    for (uint32_t i = 0; i < all->node_count; i++)
        marks[i] |= marks[all->nodes[i].parent] | (is_hidden(made, all->nodes[i].name) ? HIDDEN : 0);
    for (uint32_t i = 0; i < all->piece_count; i++) {
        uint32_t node = all->pieces[i].node;
        const file_mesh *mesh = &all->meshes[all->pieces[i].mesh];
        const char *name = *all->nodes[node].name ? all->nodes[node].name : dio_string_text(written->name);
        if (marks[node] == CHOSEN)
            add_piece(made, written, (dio_piece){.mesh = &mesh->mesh, .name = name},
                      (piece_origin){all->materials[mesh->material].material, mesh, node});
    }
}

// Returns the matrices of the file's nodes, or null if it cannot be used.
static const dio_matrix *add_file(dio_models *self, assembly *made, const written_part *written, assembled_part *part) {
    file_choice choice = choose_from_file(self, dio_string_text(written->mesh.source));
    if (choice.problem)
        complain_of_model(self, "%s", choice.problem);
    if (choice.unusable)
        return NULL;
    part->file = choice.file;
    const dio_matrix *nodes = pose_file_nodes(self, made, choice.file, NULL, &self->scratch);
    // A node is picked out of a file where things stand side by side, so it comes to the origin.
    dio_matrix shift = IDENTITY;
    for (int i = 0; choice.is_node && i < 3; i++)
        shift.columns[3][i] = -nodes[*choice.roots].columns[3][i];
    part->matrix = matrix_product(part->matrix, shift);
    add_file_pieces(self, made, written, &choice);
    return nodes;
}

static void add_part(dio_models *self, assembly *made, const written_part *written, assembled_part *part) {
    *part = (assembled_part){.matrix = dio_transform_matrix(&written->transform), .first_piece = made->pieces.count};
    const dio_matrix *nodes = NULL;
    bool has_form = count_mesh_forms(&written->mesh);
    if (dio_string_length(written->mesh.source))
        nodes = add_file(self, made, written, part);
    else if (has_form && (part->mesh = share_mesh(self, &written->mesh)))
        add_piece(made, written, (dio_piece){.mesh = &part->mesh->mesh, .name = dio_string_text(written->name)},
                  (piece_origin){.material = plain_material()});
    // A `ref` with nothing behind it has had its warning.
    if (!part->file && !part->mesh && (has_form || dio_string_length(written->mesh.ref)))
        add_stand_in(self, made, part);
    // A hidden part keeps its file, for its bones and its clips.
    if (is_hidden(made, dio_string_text(written->name)))
        made->pieces.count = made->origins.count = part->first_piece;
    part->piece_count = made->pieces.count - part->first_piece;
    place_part_pieces(made, part, nodes ? nodes : &IDENTITY, made->pieces.items, &made->joints);
}

assembly *assemble_model(dio_models *self, const written_part *parts, uint32_t count, model_values values) {
    assembly *made = dio_allocate(sizeof *made);
    dio_value_copy(self->model->value.type, &made->values.parts, &values.parts);
    dio_value_copy(self->materials->value.type, &made->values.materials, &values.materials);
    dio_value_copy(self->hidden->value.type, &made->values.hidden, &values.hidden);
    made->parts = dio_allocate(count * sizeof *made->parts);
    made->part_count = count;
    dio_arena mark = self->scratch;
    for (uint32_t i = 0; i < count; i++)
        add_part(self, made, &parts[i], &made->parts[i]);
    dio_arena_rewind(&self->scratch, mark);
    // A scene may have thousands of assemblies, so they keep no room to grow.
    if (made->pieces.count) {
        made->pieces.items = dio_reallocate(made->pieces.items, made->pieces.count * sizeof(dio_piece));
        made->origins.items = dio_reallocate(made->origins.items, made->pieces.count * sizeof(piece_origin));
    }
    for (uint32_t i = 0; i < made->pieces.count; i++)
        made->pieces.items[i].material = &made->origins.items[i].material;
    made->model = model_of_pieces(made->pieces.items, made->pieces.count);
    return made;
}

void free_assembly(dio_models *self, assembly *made) {
    for (uint32_t i = 0; i < made->part_count; i++) {
        shared_mesh *shared = made->parts[i].mesh;
        if (!shared || --shared->users)
            continue;
        dio_table_remove(&self->meshes, shared->key);
        dio_arena_free(&shared->arena);
        free(shared);
    }
    dio_value_release(self->model->value.type, &made->values.parts);
    dio_value_release(self->materials->value.type, &made->values.materials);
    dio_value_release(self->hidden->value.type, &made->values.hidden);
    dio_arena_free(&made->joints);
    free(made->parts);
    free(made->pieces.items);
    free(made->origins.items);
    free(made);
}
