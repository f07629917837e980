// The tiles of a whole map. One is built when a search first needs it, and chunks that look alike, to any way of
// moving, share one. Whether a tile was already there never changes a result.
#pragma once

#include "tile.hpp"

#include <atomic>
#include <mutex>
#include <unordered_map>

namespace croft {

class Tiles {
public:
    explicit Tiles(const Map& map);

    /// Any number of threads may call this at once.
    const Tile& at(int chunk, Way way, Relief relief = Relief::real) {
        const Tile* tile = slot(chunk, way, relief).load(std::memory_order_acquire);
        return tile != nullptr ? *tile : build(chunk, way, relief);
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

    std::atomic<const Tile*>& slot(int chunk, Way way, Relief relief) {
        return slots_[(2 * std::to_underlying(plain(way)) + std::to_underlying(relief)) * chunks_ + chunk];
    }
    Table::iterator find(const Pattern& pattern);
    const Tile& build(int chunk, Way way, Relief relief);
    void forget(int chunk, Relief relief);

    const Map& map_;
    std::size_t chunks_;
    std::vector<std::atomic<const Tile*>> slots_;
    std::mutex mutex_;
    Table by_pattern_;
};

} // namespace croft
