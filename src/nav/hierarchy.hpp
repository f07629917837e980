// The tiles and blocks of a whole map. Squares that look alike, to any way of moving, share one. An edit drops the tile
// that it is in and the blocks above that, and builds nothing.
//
// A search must have a tile, so one is built as soon as it is asked for. A block only saves time: a search that finds
// none goes through its parts, and comes to the same result. So a block is built only once searches have lost as much
// time for the lack of it as building it takes. Ground that changes faster than it is crossed never pays for blocks,
// and trips that cross the same ground share the work, wherever they are going.
#pragma once

#include "tile.hpp"

#include <croft/nav/zones.hpp>

#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <unordered_map>

namespace croft {

inline constexpr int top_side = side_of_tier(top_tier);

/// A map with a cell for each top block of this one.
constexpr Size in_top_blocks(Size size) {
    return {(size.width + top_side - 1) / top_side, (size.height + top_side - 1) / top_side, size.lowest, size.highest};
}
constexpr Cell top_block_of(Cell cell) {
    return {cell.x >> (chunk_shift + top_tier), cell.y >> (chunk_shift + top_tier), cell.z};
}
constexpr Cell block_corner(Cell cell, int tier) {
    return {cell.x & -side_of_tier(tier), cell.y & -side_of_tier(tier), cell.z};
}

/// Any number of threads may ask for tiles and blocks at once.
class Hierarchy {
public:
    explicit Hierarchy(const Map& map) : map_(map), top_blocks_(in_top_blocks(map.size())) {}

    /// Makes room for a way, if there is none. Nobody else may be asking.
    void use(Way way);

    /// Of the chunk around a cell.
    const Tile& tile(Cell cell, Way way, Relief relief) {
        const Block* found = slot(cell, way, 0, relief).block.load(std::memory_order_acquire);
        return found != nullptr ? static_cast<const Tile&>(*found) : build_tile(cell, way, relief);
    }
    /// The block of a tier above 0 around a cell. Null if the asker is to go through its parts.
    const Block* block(Cell cell, Way way, int tier) {
        const Block* found = slot(cell, way, tier).block.load(std::memory_order_acquire);
        return found != nullptr ? found : build_if_it_pays(cell, way, tier);
    }
    void build_all(Way way);

    /// Drops what an edit outdates. Nobody else may be asking.
    void forget_around(Map::Edit edit);
    std::size_t bytes() const;

private:
    struct Slot {
        std::atomic<const Block*> block;
        std::atomic<int> time_lost; ///< for the lack of it
    };
    static constexpr int top_chunks = 1 << 2 * top_tier;
    /// All of one way within one top block, made when a search first comes there. The tiles of both reliefs come
    /// first, and then each tier.
    using Page = std::array<Slot, 2 * top_chunks + (top_chunks - 1) / 3>;

    template <class T>
    struct Shared {
        T value;
        int users = 0;
    };
    using Tiles = std::unordered_multimap<std::size_t, Shared<Tile>>;

    static int place_of(Cell cell, int tier, Relief relief) {
        constexpr std::array<int, top_tier + 1> first{top_chunks, 2 * top_chunks, 2 * top_chunks + 64,
                                                      2 * top_chunks + 80, 2 * top_chunks + 84};
        const int shift = chunk_shift + tier;
        const int place = (cell.y & (top_side - 1)) >> shift << (top_tier - tier) | (cell.x & (top_side - 1)) >> shift;
        return relief == Relief::flat ? place : first[tier] + place;
    }
    std::atomic<Page*>& page_of(Cell cell, Way way) {
        return directories_[detail::slot_of(way)][top_blocks_.index(top_block_of(cell))];
    }
    Slot& slot(Cell cell, Way way, int tier, Relief relief = Relief::real) {
        Page* page = page_of(cell, way).load(std::memory_order_acquire);
        return (page != nullptr ? *page : add_page(cell, way))[place_of(cell, tier, relief)];
    }

    [[gnu::noinline]] Page& add_page(Cell cell, Way way);
    Tiles::iterator find(const Pattern& pattern, std::size_t hash);
    [[gnu::noinline]] const Tile& build_tile(Cell cell, Way way, Relief relief);
    [[gnu::noinline]] const Block* build_if_it_pays(Cell cell, Way way, int tier);
    int time_to_build(Cell corner, Way way, int tier);
    const Block* build(Cell corner, Way way, int tier);
    void forget(Cell cell, Map::Edit edit);
    void release(Slot& slot);

    const Map& map_;
    Size top_blocks_;
    std::vector<Way> ways_;
    std::array<std::vector<std::atomic<Page*>>, detail::way_slots> directories_;
    std::mutex mutex_; ///< guards what follows
    std::deque<Page> pages_;
    Tiles tiles_;
    /// Wherever a block is used, so are its parts, which therefore outlive it.
    std::map<Block::Parts, Shared<Block>> blocks_;
};

} // namespace croft
