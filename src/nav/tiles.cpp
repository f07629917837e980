#include "tiles.hpp"

#include <string_view>

namespace croft {
namespace {

std::size_t hash_of(const Pattern& pattern) {
    static_assert(std::has_unique_object_representations_v<Pattern>);
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(&pattern), sizeof pattern});
}

} // namespace

void Tiles::use(Way way) {
    if (auto& directory = directories_[detail::slot_of(way)]; directory.empty()) {
        directory = std::vector<std::atomic<Page*>>(districts_.cell_count());
        ways_.push_back(way);
    }
}

Tiles::Table::iterator Tiles::find(const Pattern& pattern) {
    for (auto [entry, end] = by_pattern_.equal_range(hash_of(pattern)); entry != end; ++entry) {
        if (entry->second.tile.pattern() == pattern) {
            return entry;
        }
    }
    return by_pattern_.end();
}

const Tile& Tiles::build(Cell cell, Way way, Relief relief) {
    const Pattern pattern(map_, chunk_corner(cell), way, relief);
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
    std::atomic<Page*>& page = page_of(cell, way);
    if (page.load() == nullptr) {
        page.store(&pages_.emplace_back());
    }
    if ((*page.load())[place_of(cell, relief)].exchange(&entry->second.tile, std::memory_order_release) == nullptr) {
        ++entry->second.users;
    }
    return entry->second.tile;
}

void Tiles::forget_around(Map::Edit edit) {
    const Size size = map_.size();
    const auto outdate = [&](Cell cell) {
        forget(cell, Relief::real);
        if (edit.ways_changed) {
            forget(cell, Relief::flat);
        }
    };
    outdate(edit.cell);
    for (const Cell side : sides) {
        if (chunk_corner(edit.cell + side) != chunk_corner(edit.cell) && size.contains(edit.cell + side)) {
            outdate(edit.cell + side);
        }
    }
}

void Tiles::forget(Cell cell, Relief relief) {
    for (const Way way : ways_) {
        Page* page = page_of(cell, way).load(std::memory_order_relaxed);
        if (page == nullptr) {
            continue;
        }
        std::atomic<const Tile*>& slot = (*page)[place_of(cell, relief)];
        if (const Tile* tile = slot.load(std::memory_order_relaxed)) {
            slot.store(nullptr, std::memory_order_relaxed);
            if (const auto entry = find(tile->pattern()); --entry->second.users == 0) {
                by_pattern_.erase(entry);
            }
        }
    }
}

std::size_t Tiles::bytes() const {
    std::size_t total = sizeof(Tiles) + pages_.size() * sizeof(Page) +
                        (ways_.size() * districts_.cell_count() + by_pattern_.bucket_count()) * sizeof(void*);
    for (const auto& [hash, shared] : by_pattern_) {
        total += shared.tile.bytes() + 4 * sizeof(void*);
    }
    return total;
}

} // namespace croft
