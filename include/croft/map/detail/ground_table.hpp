// The grounds of a map: each pair of a terrain and a cover that occurs on it, numbered, with what follows from them.
//
// A map has few, so the table holds every answer ready. What a cell costs to a way is one byte, whatever the rules of
// doors and owners that led to it. Numbers depend on the order of edits, and are never saved.
#pragma once

#include <croft/map/ground.hpp>

#include <optional>
#include <unordered_map>
#include <vector>

namespace croft::detail {

using GroundId = std::uint16_t;
/// The ground around a map, which nothing enters.
inline constexpr GroundId off_the_map = 0;
inline constexpr std::size_t max_grounds = std::size_t{1} << 16;

/// A number for each way, below `way_slots`.
constexpr std::size_t slot_of(Way way) {
    return static_cast<std::uint8_t>(faction_of(way).index + 1) * std::size_t{max_ways} +
           std::to_underlying(plain(way));
}
inline constexpr std::size_t way_slots = std::size_t{max_factions + 1} * max_ways;

struct Ground {
    TerrainId terrain;
    Cover cover;
    int cost = 0;
    Ways ways = 0;       ///< that can enter, for a faction that is not shut out
    FactionSet shut_out; ///< by the owner of its door
};

class GroundTable {
public:
    GroundTable(std::vector<Terrain> terrains, Passage passage);

    const Passage& passage() const { return passage_; }
    const std::vector<Ground>& grounds() const { return grounds_; }
    const Ground& operator[](GroundId id) const { return grounds_[id]; }
    /// By id, what each ground costs to a way; 0 if it is blocked.
    const std::uint8_t* costs_to(Way way) const { return &costs_[slot_of(way) * capacity_]; }

    Ground describe(TerrainId terrain, Cover cover) const;
    int cost_to(const Ground& ground, Way way) const;
    /// Its number, which it is given if it has none. None if the table is full.
    std::optional<GroundId> intern(const Ground& ground);
    /// Frees the numbers that are not `used`, for other grounds.
    void keep_only(const std::vector<bool>& used);

    std::size_t bytes() const;

private:
    void tabulate(std::size_t id);

    std::vector<Terrain> terrains_;
    Passage passage_;
    std::vector<Ground> grounds_;
    std::unordered_map<std::uint32_t, GroundId> ids_;
    std::vector<GroundId> unused_;
    std::size_t capacity_ = 8;
    std::vector<std::uint8_t> costs_; ///< a row of `capacity_` for each slot
};

} // namespace croft::detail
