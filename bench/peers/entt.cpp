// EnTT at its fastest: cached storages, no signals, and an owning group's raw pages for iterating. It has no prefabs
// or hierarchy, so these are the plain fast ones: values at hand, and a component of links.
#define ENTT_NO_MIXIN
#include "peers.h"

#include <entt/entity/registry.hpp>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <vector>

namespace {

using entities = std::vector<entt::entity>;
using order = std::unique_ptr<uint32_t[], decltype(&std::free)>;
template <typename type> using storage = entt::storage_for_t<type> &;

struct links {
    entt::entity parent, first_child, next_sibling, previous_sibling;
};

struct tag {};

// Flattening inlines all of EnTT into a function, which the compiler would otherwise stop short of.
struct peer {
    entt::registry registry;
    storage<entt::entity> ids = registry.storage<entt::entity>();
    storage<dio_transform> transforms = registry.storage<dio_transform>();
    storage<health> lives = registry.storage<health>();
    storage<tint> colors = registry.storage<tint>();
    storage<velocity> speeds = registry.storage<velocity>();
    storage<bounds> boxes = registry.storage<bounds>();
    storage<links> family = registry.storage<links>();
    storage<dio_matrix> matrices = registry.storage<dio_matrix>();

    entt::entity spawn_node() {
        entt::entity made = ids.generate();
        transforms.emplace(made, unit_transform);
        lives.emplace(made, unit_health);
        colors.emplace(made, unit_tint);
        return made;
    }

    [[gnu::flatten]] entt::entity spawn_unit() {
        entt::entity made = spawn_node();
        speeds.emplace(made, unit_velocity);
        boxes.emplace(made, unit_bounds);
        return made;
    }

    [[gnu::flatten]] void spawn_units(entities &made) {
        ids.generate(made.begin(), made.end());
        transforms.insert(made.begin(), made.end(), unit_transform);
        lives.insert(made.begin(), made.end(), unit_health);
        colors.insert(made.begin(), made.end(), unit_tint);
        speeds.insert(made.begin(), made.end(), unit_velocity);
        boxes.insert(made.begin(), made.end(), unit_bounds);
    }

    // The links are worked out on the stack, so that each node's are stored once.
    [[gnu::flatten]] entt::entity spawn_tree() {
        entt::entity nodes[TREE_SIZE];
        links all[TREE_SIZE];
        for (uint32_t i = 0; i < TREE_SIZE; i++) {
            nodes[i] = spawn_node();
            all[i] = {i ? nodes[tree_parents[i]] : entt::entity{entt::null}, entt::null, entt::null, entt::null};
        }
        uint32_t eldest[TREE_SIZE] = {};
        for (uint32_t i = TREE_SIZE - 1; i; i--) {
            uint32_t parent = tree_parents[i];
            all[i].next_sibling = all[parent].first_child;
            if (eldest[parent])
                all[eldest[parent]].previous_sibling = nodes[i];
            all[parent].first_child = nodes[i];
            eldest[parent] = i;
        }
        for (uint32_t i = 0; i < TREE_SIZE; i++)
            family.emplace(nodes[i], all[i]);
        return nodes[0];
    }

    // Naming the storages spares a look into every other one, which registry.destroy would take.
    [[gnu::flatten]] void destroy_tree(entt::entity node) {
        for (entt::entity child = family.get(node).first_child, next; child != entt::null; child = next) {
            next = family.get(child).next_sibling;
            destroy_tree(child);
        }
        transforms.erase(node);
        lives.erase(node);
        colors.erase(node);
        family.erase(node);
        ids.erase(node);
    }

    void update_below(entt::entity node, const links &own, const dio_matrix &above) {
        dio_matrix &matrix = matrices.get(node);
        place_matrix(&matrix, &above, &transforms.get(node));
        for (entt::entity child = own.first_child; child != entt::null;) {
            const links &below = family.get(child);
            update_below(child, below, matrix);
            child = below.next_sibling;
        }
    }

    const dio_matrix &matrix_above(const links &own) const {
        return own.parent == entt::null ? identity_matrix : matrices.get(own.parent);
    }

    // The storages are in the order of making, which is parents first, so they are walked side by side.
    [[gnu::flatten]] void update_all() {
        auto matrix = matrices.rbegin();
        auto own = family.rbegin();
        for (auto local = transforms.rbegin(), end = transforms.rend(); local != end; ++local, ++matrix, ++own)
            place_matrix(&*matrix, &matrix_above(*own), &*local);
    }

    void plant_with_matrices(uint32_t size) {
        for (uint32_t i = 0; i < size / TREE_SIZE; i++)
            spawn_tree();
        matrices.insert(family.data(), family.data() + size, identity_matrix);
    }

    void pose(uint32_t index, uint32_t round) {
        transforms.get(family.data()[index]) = pose_at(index, round);
    }

    void pose_all(uint32_t round) {
        for (uint32_t i = 0; i < family.size(); i++)
            pose(i, round);
    }

    void make_movers(uint32_t count, uint32_t tag_count) {
        for (uint32_t i = 0; i < count; i++) {
            entt::entity made = ids.generate();
            for (uint32_t bit = 0; bit < tag_count; bit++)
                if (i >> bit & 1)
                    registry.storage<tag>(bit).emplace(made);
            registry.emplace<place>(made, place{});
            speeds.emplace(made, velocity_at(i));
        }
    }

    double world_sum() const {
        double sum = 0;
        for (auto [node, transform] : transforms.each())
            sum += node_sum(&transform, &lives.get(node), &colors.get(node)) +
                   (speeds.contains(node) ? extras_sum(&speeds.get(node), &boxes.get(node)) : 0);
        return sum;
    }

    double matrices_sum() const {
        double sum = 0;
        for (auto matrix = matrices.rbegin(); matrix != matrices.rend(); ++matrix)
            sum += matrix_sum(&*matrix);
        return sum;
    }
};

// Both storages are filled in one order, which is the layout that an owning group keeps.
void iterate_with_tags(trial *self, uint32_t tag_count) {
    constexpr size_t page = entt::component_traits<place>::page_size;
    peer ecs;
    ecs.make_movers(self->size, tag_count);
    place **places = ecs.registry.storage<place>().raw();
    while (next_round(self)) {
        start_clock(self);
        for (size_t done = 0; done < self->size; done += page)
            move_all(places[done / page], ecs.speeds.raw()[done / page], std::min(page, self->size - done));
        stop_clock(self);
        self->checksum = 0;
        for (size_t done = 0; done < self->size; done += page)
            self->checksum += places_sum(places[done / page], std::min(page, self->size - done));
    }
}

template <typename summer> void look_up(trial *self, summer sum_of) {
    peer ecs;
    ecs.make_movers(self->size, 0);
    order shuffle(shuffled(self->size), std::free);
    entities handles(self->size);
    for (uint32_t i = 0; i < self->size; i++)
        handles[i] = ecs.speeds.data()[shuffle[i]];
    while (next_round(self)) {
        start_clock(self);
        int64_t sum = sum_of(ecs, handles);
        stop_clock(self);
        self->checksum = static_cast<double>(sum);
    }
}

void spawn_units(trial *self, bool in_bulk) {
    peer ecs;
    entities made(self->size);
    while (next_round(self)) {
        start_clock(self);
        if (in_bulk)
            ecs.spawn_units(made);
        else
            for (uint32_t left = self->size; left; left--)
                ecs.spawn_unit();
        stop_clock(self);
        self->checksum = ecs.world_sum();
        ecs.registry.clear();
    }
}

void plant_and_fell(trial *self, bool times_felling) {
    peer ecs;
    entities roots(self->size / TREE_SIZE);
    trial untimed{}, *planting = times_felling ? &untimed : self, *felling = times_felling ? self : &untimed;
    while (next_round(self)) {
        start_clock(planting);
        for (entt::entity &root : roots)
            root = ecs.spawn_tree();
        stop_clock(planting);
        self->checksum = ecs.world_sum();
        start_clock(felling);
        for (entt::entity root : roots)
            ecs.destroy_tree(root);
        stop_clock(felling);
        self->checksum -= ecs.world_sum();
    }
}

} // namespace

void play_entt_iterate(trial *self) {
    iterate_with_tags(self, 0);
}

void play_entt_iterate_tables(trial *self) {
    iterate_with_tags(self, TAG_COUNT);
}

void play_entt_get(trial *self) {
    look_up(self, [](peer &ecs, const entities &handles) {
        int64_t sum = 0;
        for (entt::entity handle : handles)
            sum += static_cast<int64_t>(ecs.speeds.get(handle).x);
        return sum;
    });
}

// It has no call for many, but the values can be found and fetched before any is read.
void play_entt_get_many(trial *self) {
    look_up(self, [](peer &ecs, const entities &handles) {
        int64_t sum = 0;
        for (size_t done = 0; done < handles.size(); done += BATCH_SIZE) {
            const void *found[BATCH_SIZE];
            uint32_t size = batch_after(done, handles.size());
            for (uint32_t i = 0; i < size; i++)
                __builtin_prefetch(found[i] = &ecs.speeds.get(handles[done + i]));
            sum += speeds_in_batch(found, size);
        }
        return sum;
    });
}

void play_entt_spawn(trial *self) {
    spawn_units(self, false);
}

void play_entt_spawn_bulk(trial *self) {
    spawn_units(self, true);
}

void play_entt_spawn_tree(trial *self) {
    plant_and_fell(self, false);
}

void play_entt_destroy_tree(trial *self) {
    plant_and_fell(self, true);
}

[[gnu::flatten]] void play_entt_add_remove(trial *self) {
    peer ecs;
    entities units(self->size);
    ecs.spawn_units(units);
    auto &fires = ecs.registry.storage<burning>();
    while (next_round(self)) {
        start_clock(self);
        for (entt::entity unit : units)
            fires.emplace(unit, fresh_burning);
        stop_clock(self);
        self->checksum = 0;
        for (entt::entity unit : units)
            self->checksum += fires.get(unit).heat;
        start_clock(self);
        for (entt::entity unit : units)
            fires.erase(unit);
        stop_clock(self);
        self->checksum += ecs.world_sum() - static_cast<double>(fires.size());
    }
}

void play_entt_transform_all(trial *self) {
    peer ecs;
    ecs.plant_with_matrices(self->size);
    while (next_round(self)) {
        ecs.pose_all(self->round);
        start_clock(self);
        ecs.update_all();
        stop_clock(self);
        self->checksum = ecs.matrices_sum();
    }
}

void play_entt_transform_few(trial *self) {
    peer ecs;
    ecs.plant_with_matrices(self->size);
    ecs.pose_all(0);
    ecs.update_all();
    order shuffle(shuffled(self->size), std::free);
    while (next_round(self)) {
        const uint32_t *few = few_of(self, shuffle.get());
        start_clock(self);
        for (uint32_t i = 0; i < self->size / FEW_IN; i++)
            ecs.pose(few[i], self->round);
        for (uint32_t i = 0; i < self->size / FEW_IN; i++) {
            entt::entity node = ecs.family.data()[few[i]];
            const links &own = ecs.family.get(node);
            ecs.update_below(node, own, ecs.matrix_above(own));
        }
        stop_clock(self);
        self->checksum = ecs.matrices_sum();
    }
}

void play_entt_memory(trial *self) {
    while (next_round(self)) {
        peer ecs;
        start_weighing(self);
        ecs.plant_with_matrices(self->size);
        stop_weighing(self);
        self->cost -= static_cast<double>(self->size) * static_cast<int>(NODE_BYTES);
        self->checksum = ecs.world_sum();
    }
}
