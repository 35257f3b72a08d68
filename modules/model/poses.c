// Where a model's nodes, joints and pieces are. A pose follows from the components alone, and is worked out when asked
// for.
#include "models.h"

#include <string.h>

// The Hermite curve from a key to the next. Its slopes are by the second.
static dio_vec4 curve_from(const file_track *track, size_t key, float share) {
    const dio_vec4 *from = &track->cubic_keys[3 * key + 1], *to = from + 3;
    float span = track->times[key + 1] - track->times[key], rest = 1 - share;
    dio_vec4 value = plus4(*from, plus4(*to, *from, -1), share * share * (3 - 2 * share));
    value = plus4(value, from[1], span * share * rest * rest);
    value = plus4(value, to[-1], -span * share * share * rest);
    float length = sqrtf(dot4(value, value));
    return track->kind == TRACK_ROTATION && length > 0 ? plus4((dio_vec4){0}, value, 1 / length) : value;
}

static dio_vec4 sample(const file_track *track, float time) {
    uint32_t before = 0, after = track->key_count;
    while (after - before > 1) {
        uint32_t middle = (before + after) / 2;
        *(track->times[middle] <= time ? &before : &after) = middle;
    }
    dio_vec4 from = track->values[before];
    if (after == track->key_count || track->stepped || !(time > track->times[before]))
        return from;
    float share = (time - track->times[before]) / (track->times[after] - track->times[before]);
    if (track->cubic_keys)
        return curve_from(track, before, share);
    return track->kind == TRACK_ROTATION ? turn_between(from, track->values[after], share)
                                         : plus4(from, plus4(track->values[after], from, -1), share);
}

// For each node of `from`, the one of its name in `to`, or 0.
static const uint32_t *map_nodes(dio_models *self, const model_file *from, const model_file *to) {
    const model_file *const pair[] = {from, to};
    dio_word *word = dio_dictionary_insert(&self->node_maps, pair, sizeof pair);
    if (!word->value.pointer) {
        uint32_t *map = word->value.pointer =
            dio_arena_allocate(&self->memory, from->contents.node_count * sizeof *map);
        for (uint32_t i = 0; i < from->contents.node_count; i++)
            map[i] = file_node_named(to, from->contents.nodes[i].name);
    }
    return word->value.pointer;
}

// The weighted sum of what the clips say of one node, by track_kind.
typedef struct node_blend {
    dio_vec4 sums[TRACK_KINDS];
    float weights[TRACK_KINDS];
} node_blend;

static void add_to_blend(node_blend *blend, uint32_t kind, dio_vec4 value, float weight) {
    dio_vec4 sum = blend->sums[kind];
    // A quaternion and its negative are one rotation, and the nearer is wanted.
    bool opposed = kind == TRACK_ROTATION && dot4(sum, value) < 0;
    blend->sums[kind] = plus4(sum, value, opposed ? -weight : weight);
    blend->weights[kind] += weight;
}

typedef struct posing {
    dio_models *models;
    const assembly *made;
    const model_file *file;
    const model_animation *animation;
    node_blend *blends;
} posing;

// A file that lacks the clip follows the one that has it, as a coat follows a body.
static void blend_clip(const posing *work, const char *name, double time, float weight) {
    found_clip found = find_model_clip(work->models, work->made, work->animation, name);
    const file_clip *own =
        found.clip && found.file != work->file ? file_clip_named(work->file, found.clip->name) : found.clip;
    const file_clip *clip = own ? own : found.clip;
    const uint32_t *map = clip && !own ? map_nodes(work->models, found.file, work->file) : NULL;
    for (uint32_t i = 0; clip && weight > 0 && i < clip->track_count; i++) {
        const file_track *track = &clip->tracks[i];
        uint32_t node = map ? map[track->node] : track->node;
        if (node)
            add_to_blend(&work->blends[node], track->kind, sample(track, (float)time), weight);
    }
}

static void blend_clips(const posing *work) {
    const model_animation *animation = work->animation;
    const fading_clip *fading = dio_list_items(animation->fading);
    float left = 1;
    for (uint32_t i = 0; i < dio_list_count(animation->fading); i++) {
        float weight = fmaxf(fminf(fading[i].weight, left), 0);
        blend_clip(work, dio_string_text(fading[i].clip), fading[i].time, weight);
        left -= weight;
    }
    // Nothing is `playing` before the first tick.
    blend_clip(work, dio_string_text(dio_string_length(animation->playing) ? animation->playing : animation->clip),
               animation->time, left);
}

// What the clips leave unsaid is as it is at rest.
static dio_matrix blended_matrix(const file_node *node, node_blend *blend) {
    if (blend->weights[TRACK_POSITION] + blend->weights[TRACK_ROTATION] + blend->weights[TRACK_SCALE] == 0)
        return node->matrix;
    const dio_vec4 rest[] = {node->pose.position, node->pose.rotation, node->pose.scale};
    for (uint32_t kind = 0; kind < TRACK_KINDS; kind++)
        add_to_blend(blend, kind, rest[kind], 1 - blend->weights[kind]);
    return matrix_of_pose(
        (node_pose){blend->sums[TRACK_POSITION], blend->sums[TRACK_ROTATION], blend->sums[TRACK_SCALE]});
}

dio_matrix *pose_file_nodes(dio_models *self, const assembly *made, const model_file *file,
                            const model_animation *animation, dio_arena *arena) {
    const file_contents *all = &file->contents;
    dio_matrix *matrices = dio_arena_allocate(arena, all->node_count * sizeof *matrices);
    posing work = {self, made, file, animation, dio_arena_allocate(arena, all->node_count * sizeof(node_blend))};
    if (animation)
        blend_clips(&work);
    matrices[0] = IDENTITY;
    for (uint32_t i = 1; i < all->node_count; i++)
        matrices[i] = matrix_product(matrices[all->nodes[i].parent], blended_matrix(&all->nodes[i], &work.blends[i]));
    return matrices;
}

// A vertex lies between the places that its joints would put it, so the bounds of all those hold it.
static void skin_piece(const file_mesh *mesh, const dio_matrix *nodes, dio_piece *piece, dio_arena *arena) {
    dio_matrix *joints = dio_arena_allocate(arena, mesh->joint_count * sizeof *joints);
    dio_bounds bounds = NO_BOUNDS;
    for (uint32_t i = 0; i < mesh->joint_count; i++) {
        const file_joint *joint = &mesh->joints[i];
        joints[i] = matrix_product(nodes[joint->node], joint->inverse_bind);
        if (joint->bounds.least.x <= joint->bounds.most.x)
            bounds = join_bounds(bounds, dio_transform_bounds(&joints[i], joint->bounds));
    }
    piece->joints = joints;
    piece->joint_count = mesh->joint_count;
    piece->bounds = dio_transform_bounds(&piece->matrix, bounds);
}

void place_part_pieces(const assembly *made, const assembled_part *part, const dio_matrix *nodes, dio_piece *pieces,
                       dio_arena *arena) {
    for (uint32_t i = part->first_piece; i < part->first_piece + part->piece_count; i++) {
        const piece_origin *origin = &made->origins.items[i];
        if (origin->mesh && origin->mesh->joint_count) {
            pieces[i].matrix = part->matrix;
            skin_piece(origin->mesh, nodes, &pieces[i], arena);
        } else {
            pieces[i].matrix = matrix_product(part->matrix, nodes[origin->node]);
            pieces[i].bounds = dio_transform_bounds(&pieces[i].matrix, pieces[i].mesh->bounds);
        }
    }
}

dio_model model_of_pieces(const dio_piece *pieces, uint32_t count) {
    dio_model model = {.pieces = pieces, .piece_count = count};
    for (uint32_t i = 0; i < count; i++)
        model.bounds = i ? join_bounds(model.bounds, pieces[i].bounds) : pieces[i].bounds;
    return model;
}

const dio_model *dio_posed_model(dio_models *models, dio_entity entity, dio_arena *arena) {
    const assembly *made = assembly_of(models, entity);
    const model_animation *animation = dio_get(models->world, entity, models->animation);
    if (!made || !animation || !made->pieces.count)
        return made ? &made->model : NULL;
    dio_piece *pieces = dio_arena_copy(arena, made->pieces.items, made->pieces.count * sizeof *pieces);
    for (const assembled_part *part = made->parts; part < made->parts + made->part_count; part++) {
        if (part->file && part->piece_count)
            place_part_pieces(made, part, pose_file_nodes(models, made, part->file, animation, &models->scratch),
                              pieces, arena);
        dio_arena_clear(&models->scratch);
    }
    dio_model posed = model_of_pieces(pieces, made->pieces.count);
    return dio_arena_copy(arena, &posed, sizeof posed);
}
