#include <croft/core/error.hpp>
#include <croft/map/detail/ground_table.hpp>

#include <algorithm>

namespace croft::detail {
namespace {

std::uint32_t key_of(const Ground& ground) {
    const auto byte = [](auto value) { return static_cast<std::uint32_t>(value) & 0xffU; };
    return byte(ground.terrain.index) << 24 | byte(ground.cover.barrier) << 16 | byte(ground.cover.owner.index) << 8 |
           byte(ground.cost);
}

} // namespace

GroundTable::GroundTable(std::vector<Terrain> terrains, Passage passage)
    : terrains_(std::move(terrains)), passage_(std::move(passage)), grounds_(1), costs_(way_slots * capacity_) {
    require(std::cmp_greater_equal(passage_.ways, all_ways.size()) && passage_.ways <= max_ways,
            "a map has from 5 to 32 ways of moving");
    for (const Terrain& terrain : terrains_) {
        require(terrain.cost >= 1 && terrain.cost <= max_cost, "a terrain's cost is from 1 to 100");
    }
    passage_.friends.resize(max_factions);
    passage_.enemies.resize(max_factions);
}

Ground GroundTable::describe(TerrainId terrain, Cover cover) const {
    require(terrain.index < terrains_.size(), "no such terrain");
    require(cover.barrier <= Barrier::locked_door, "no such barrier");
    require(cover.extra_cost >= -max_cost && cover.extra_cost <= max_cost, "a cover's extra cost is from -100 to 100");
    require(!cover.owner || cover.owner.index < max_factions, "no such faction");
    const Terrain& bare = terrains_[terrain.index];
    Ground ground{.terrain = terrain, .cover = cover, .cost = std::max(bare.cost + cover.extra_cost, 1)};
    ground.cover.extra_cost = ground.cost - bare.cost;
    ground.ways = bare.ways & ~Ways{0} >> (max_ways - passage_.ways);
    if (cover.barrier == Barrier::door) {
        ground.ways &= passage_.break_in | passage_.open_doors;
    } else if (cover.barrier != Barrier::none) {
        ground.ways &= passage_.break_in;
    }
    if (cover.barrier == Barrier::door && cover.owner) {
        ground.shut_out.bits = ~passage_.friends[cover.owner.index].bits;
        ground.shut_out.erase(cover.owner);
    }
    return ground;
}

int GroundTable::cost_to(const Ground& ground, Way way) const {
    if ((ground.ways & bit(way)) == 0) {
        return 0;
    }
    if (ground.cover.barrier != Barrier::none && (passage_.break_in & bit(way)) != 0) {
        return breach_cost;
    }
    return ground.shut_out.contains(faction_of(way)) ? 0 : ground.cost;
}

std::optional<GroundId> GroundTable::intern(const Ground& ground) {
    if (const auto known = ids_.find(key_of(ground)); known != ids_.end()) {
        return known->second;
    }
    if (unused_.empty()) {
        if (grounds_.size() == max_grounds) {
            return std::nullopt;
        }
        unused_.push_back(static_cast<GroundId>(grounds_.size()));
        grounds_.emplace_back();
    }
    const GroundId id = unused_.back();
    unused_.pop_back();
    grounds_[id] = ground;
    ids_.emplace(key_of(ground), id);
    if (id == capacity_) {
        std::vector<std::uint8_t> wider(2 * costs_.size());
        for (std::size_t slot = 0; slot < way_slots; ++slot) {
            std::copy_n(&costs_[slot * capacity_], capacity_, &wider[slot * 2 * capacity_]);
        }
        costs_ = std::move(wider);
        capacity_ *= 2;
    }
    tabulate(id);
    return id;
}

void GroundTable::tabulate(std::size_t id) {
    for (int number = 0; number < passage_.ways; ++number) {
        // It starts from "none", which is -1.
        for (int faction = -1; faction < max_factions; ++faction) {
            const Way way = way_for(static_cast<Way>(number), FactionId::at(faction));
            costs_[slot_of(way) * capacity_ + id] = static_cast<std::uint8_t>(cost_to(grounds_[id], way));
        }
    }
}

void GroundTable::keep_only(const std::vector<bool>& used) {
    unused_.clear();
    ids_.clear();
    for (std::size_t id = off_the_map + 1; id < grounds_.size(); ++id) {
        if (used[id]) {
            ids_.emplace(key_of(grounds_[id]), static_cast<GroundId>(id));
        } else {
            unused_.push_back(static_cast<GroundId>(id));
        }
    }
}

std::size_t GroundTable::bytes() const {
    return costs_.size() + grounds_.capacity() * (sizeof(Ground) + 4 * sizeof(void*));
}

} // namespace croft::detail
