#include "tiles.hpp"

#include <string_view>

namespace croft {
namespace {

std::size_t hash_of(const Pattern& pattern) {
    static_assert(std::has_unique_object_representations_v<Pattern>);
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(&pattern), sizeof pattern});
}

} // namespace

Tiles::Tiles(const Map& map) : map_(map), chunks_(map.size().chunk_count()), slots_(chunks_ * all_ways.size()) {}

Tiles::Table::iterator Tiles::find(const Pattern& pattern) {
    for (auto [entry, end] = by_pattern_.equal_range(hash_of(pattern)); entry != end; ++entry) {
        if (entry->second.tile.pattern() == pattern) {
            return entry;
        }
    }
    return by_pattern_.end();
}

const Tile& Tiles::build(int chunk, Way way) {
    const Pattern pattern(map_, map_.size().corner_of(chunk), way);
    std::unique_lock lock(mutex_);
    auto entry = find(pattern);
    if (entry == by_pattern_.end()) {
        lock.unlock();
        Tile tile(pattern);
        lock.lock();
        entry = find(pattern);
        if (entry == by_pattern_.end()) {
            entry = by_pattern_.emplace(hash_of(pattern), Shared{std::move(tile)});
        }
    }
    if (slot(chunk, way).exchange(&entry->second.tile, std::memory_order_release) == nullptr) {
        ++entry->second.users;
    }
    return entry->second.tile;
}

void Tiles::forget_around(Cell cell) {
    const Size size = map_.size();
    forget(size.chunk_of(cell));
    for (const Cell side : sides) {
        if (chunk_corner(cell + side) != chunk_corner(cell) && size.contains(cell + side)) {
            forget(size.chunk_of(cell + side));
        }
    }
}

void Tiles::forget(int chunk) {
    for (const Way way : all_ways) {
        if (const Tile* tile = slot(chunk, way).load(std::memory_order_relaxed)) {
            slot(chunk, way).store(nullptr, std::memory_order_relaxed);
            if (const auto entry = find(tile->pattern()); --entry->second.users == 0) {
                by_pattern_.erase(entry);
            }
        }
    }
}

std::size_t Tiles::bytes() const {
    std::size_t total = (slots_.size() + by_pattern_.bucket_count()) * sizeof(void*);
    for (const auto& [hash, shared] : by_pattern_) {
        total += shared.tile.bytes() + 4 * sizeof(void*);
    }
    return total;
}

} // namespace croft
