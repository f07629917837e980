#include "hierarchy.hpp"

namespace croft {
namespace {

/// By tier, in tenths of a microsecond: about what a search loses for the lack of a block, and what it takes to build
/// one from its parts. Only their ratios matter, and only to speed.
constexpr std::array<int, top_tier + 1> time_lost_without{0, 12, 18, 30, 45};
constexpr std::array<int, top_tier + 1> time_from_parts{60, 20, 60, 250, 1500};
/// Marks a block that is not to be built, until it is edited.
constexpr int never = -1;

} // namespace

void Hierarchy::use(Way way) {
    if (auto& directory = directories_[detail::slot_of(way)]; directory.empty()) {
        directory = std::vector<std::atomic<Page*>>(top_blocks_.cell_count());
        ways_.push_back(way);
    }
}

Hierarchy::Page& Hierarchy::add_page(Cell cell, Way way) {
    const std::scoped_lock lock(mutex_);
    std::atomic<Page*>& page = page_of(cell, way);
    if (page.load() == nullptr) {
        page.store(&pages_.emplace_back());
    }
    return *page.load();
}

Hierarchy::Tiles::iterator Hierarchy::find(const Pattern& pattern, std::size_t hash) {
    for (auto [entry, end] = tiles_.equal_range(hash); entry != end; ++entry) {
        if (entry->second.value.pattern() == pattern) {
            return entry;
        }
    }
    return tiles_.end();
}

const Tile& Hierarchy::build_tile(Cell cell, Way way, Relief relief) {
    Slot& own = slot(cell, way, 0, relief);
    const Pattern pattern(map_, chunk_corner(cell), way, relief);
    const std::size_t hash = pattern.hash();
    // The lock is held only to look in the table. Two threads may build the same tile, but neither waits for the other.
    std::unique_lock lock(mutex_);
    auto entry = find(pattern, hash);
    if (entry == tiles_.end()) {
        lock.unlock();
        Tile fresh(pattern);
        lock.lock();
        entry = find(pattern, hash);
        if (entry == tiles_.end()) {
            entry = tiles_.emplace(hash, Shared<Tile>{std::move(fresh)});
        }
    }
    if (own.block.exchange(&entry->second.value, std::memory_order_release) == nullptr) {
        ++entry->second.users;
    }
    return entry->second.value;
}

const Block* Hierarchy::build_if_it_pays(Cell cell, Way way, int tier) {
    // Threads may lose each other's sums here, which only puts the building off.
    std::atomic<int>& time_lost = slot(cell, way, tier).time_lost;
    const int before = time_lost.load(std::memory_order_relaxed);
    if (before == never) {
        return nullptr;
    }
    const int lost = before + time_lost_without[tier];
    time_lost.store(lost, std::memory_order_relaxed);
    // Adding up what is missing takes time too, so it is done once for each time that the block itself is paid for.
    const Cell corner = block_corner(cell, tier);
    const bool pays =
        lost / time_from_parts[tier] > before / time_from_parts[tier] && lost >= time_to_build(corner, way, tier);
    return pays ? build(corner, way, tier) : nullptr;
}

int Hierarchy::time_to_build(Cell corner, Way way, int tier) {
    if (slot(corner, way, tier).block.load(std::memory_order_relaxed) != nullptr || !map_.size().contains(corner)) {
        return 0;
    }
    int time = time_from_parts[tier];
    if (tier > 0) {
        for (int part = 0; part < 4; ++part) {
            time += time_to_build(corner + part_offset(part, tier), way, tier - 1);
        }
    }
    return time;
}

/// Null if it has too many portals.
const Block* Hierarchy::build(Cell corner, Way way, int tier) {
    if (tier == 0) {
        return &tile(corner, way, Relief::real);
    }
    Slot& own = slot(corner, way, tier);
    if (const Block* found = own.block.load(std::memory_order_acquire)) {
        return found;
    }
    Block::Parts parts{};
    int portals = 0;
    for (int part = 0; part < 4; ++part) {
        parts[part] = build(corner + part_offset(part, tier), way, tier - 1);
        portals += parts[part] != nullptr ? parts[part]->portal_count() : Block::most_portals_in_parts + 1;
    }
    if (portals > Block::most_portals_in_parts) {
        own.time_lost.store(never, std::memory_order_relaxed);
        return nullptr;
    }
    std::unique_lock lock(mutex_);
    auto entry = blocks_.find(parts);
    if (entry == blocks_.end()) {
        lock.unlock();
        Block fresh(parts);
        lock.lock();
        entry = blocks_.try_emplace(parts, std::move(fresh)).first;
    }
    if (own.block.exchange(&entry->second.value, std::memory_order_release) == nullptr) {
        ++entry->second.users;
    }
    return &entry->second.value;
}

void Hierarchy::build_all(Way way) {
    top_blocks_.area().each(
        [&](Cell place) { build({place.x * top_side, place.y * top_side, place.z}, way, top_tier); });
}

void Hierarchy::forget_around(Map::Edit edit) {
    forget(edit.cell, edit);
    for (const Cell side : sides) {
        if (chunk_corner(edit.cell + side) != chunk_corner(edit.cell) && map_.size().contains(edit.cell + side)) {
            forget(edit.cell + side, edit);
        }
    }
    if (edit.ways_changed) {
        for (const CellLink& link : map_.links().at(edit.cell)) {
            forget(link.to, edit);
        }
    }
}

/// Drops what lies over a cell, for an edit at it or next to it.
void Hierarchy::forget(Cell cell, Map::Edit edit) {
    for (const Way way : ways_) {
        Page* page = page_of(cell, way).load(std::memory_order_relaxed);
        if (page == nullptr) {
            continue;
        }
        for (int tier = top_tier; tier >= 0; --tier) {
            release((*page)[place_of(cell, tier, Relief::real)]);
        }
        if (edit.ways_changed) {
            release((*page)[place_of(cell, 0, Relief::flat)]);
        }
    }
}

void Hierarchy::release(Slot& slot) {
    const Block* block = slot.block.load(std::memory_order_relaxed);
    slot.block.store(nullptr, std::memory_order_relaxed);
    slot.time_lost.store(0, std::memory_order_relaxed);
    if (block == nullptr) {
        return;
    }
    const auto leave = [](auto& table, auto entry) {
        if (--entry->second.users == 0) {
            table.erase(entry);
        }
    };
    if (block->tier() == 0) {
        const Pattern& pattern = static_cast<const Tile*>(block)->pattern();
        leave(tiles_, find(pattern, pattern.hash()));
    } else {
        leave(blocks_, blocks_.find(block->parts()));
    }
}

std::size_t Hierarchy::bytes() const {
    constexpr std::size_t for_an_entry = 8 * sizeof(void*);
    std::size_t total = sizeof(Hierarchy) + pages_.size() * sizeof(Page) +
                        (ways_.size() * top_blocks_.cell_count() + tiles_.bucket_count()) * sizeof(void*);
    for (const auto& [hash, shared] : tiles_) {
        total += shared.value.bytes_with_walks() + for_an_entry;
    }
    for (const auto& [parts, shared] : blocks_) {
        total += shared.value.bytes() + for_an_entry;
    }
    return total;
}

} // namespace croft
