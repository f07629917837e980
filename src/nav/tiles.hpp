// The tiles of a whole map. One is built when a search first needs it, and chunks that look alike, to any way of
// moving, share one. Whether a tile was already there never changes a result.
#pragma once

#include "tile.hpp"

#include <croft/nav/zones.hpp>

#include <atomic>
#include <deque>
#include <mutex>
#include <unordered_map>

namespace croft {

class Tiles {
public:
    explicit Tiles(const Map& map) : map_(map), districts_(detail::in_districts(map.size())) {}

    /// Makes room for a way's tiles, if there is none. Nobody else may be asking.
    void use(Way way);
    /// The tile of the chunk around a cell. Any number of threads may call this at once.
    const Tile& at(Cell cell, Way way, Relief relief = Relief::real) {
        const Page* page = page_of(cell, way).load(std::memory_order_acquire);
        const Tile* tile = page != nullptr ? (*page)[place_of(cell, relief)].load(std::memory_order_acquire) : nullptr;
        return tile != nullptr ? *tile : build(cell, way, relief);
    }

    /// Drops the tiles that an edit outdates.
    void forget_around(Map::Edit edit);
    std::size_t bytes() const;

private:
    struct Shared {
        Tile tile;
        int users = 0;
    };
    using Table = std::unordered_multimap<std::size_t, Shared>;
    /// The tiles of one way in one district, of both reliefs. It is made when a search first comes there.
    using Page = std::array<std::atomic<const Tile*>, std::size_t{2} * district_chunks>;

    static int place_of(Cell cell, Relief relief) {
        return std::to_underlying(relief) * district_chunks + chunk_in_district(cell);
    }
    std::atomic<Page*>& page_of(Cell cell, Way way) {
        return directories_[detail::slot_of(way)][districts_.index(detail::district_of(cell))];
    }
    Table::iterator find(const Pattern& pattern);
    const Tile& build(Cell cell, Way way, Relief relief);
    void forget(Cell cell, Relief relief);

    const Map& map_;
    Size districts_;
    std::vector<Way> ways_;
    std::array<std::vector<std::atomic<Page*>>, detail::way_slots> directories_;
    std::mutex mutex_; ///< guards what follows
    std::deque<Page> pages_;
    Table by_pattern_;
};

} // namespace croft
