#include <croft/core/text.hpp>
#include <croft/core/visitor.hpp>
#include <croft/spatial/index.hpp>

#include <queue>
#include <tuple>

namespace croft {
namespace {

struct SavedEntry {
    Index::Key key = 0;
    Index::Sort sort = 0;
    std::uint64_t cell = UINT64_MAX; ///< packed

    void fields(Visitor& visit) {
        visit("key", key);
        visit("sort", sort);
        visit("cell", cell);
    }
};

} // namespace

Index::Index(Size size, std::vector<Group> groups, std::function<Key(Cell)> walker_at)
    : size_(size), groups_(std::move(groups)), walker_at_(std::move(walker_at)), first_(size), backlogs_(size) {
    for (const Group group : groups_) {
        require(group < walkers || (group == walkers && walker_at_), "no such group, or no way to find its walkers");
    }
}

CellSet& Index::cells_of(Sort sort) {
    if (sort >= cells_.size()) {
        cells_.resize(sort + 1, CellSet(size_));
    }
    return cells_[sort];
}

void Index::insert(Key key, Sort sort, Cell cell) {
    require(key < (Key{1} << Head::key_bits) - 1 && !contains(key) && size_.contains(cell),
            "a new key below 2^28 - 1 and a cell on the map are needed");
    entries_.make_room_for(key);
    entries_.edit(key).sort = sort;
    const bool is_only = link(key, cell);
    if (Lanes::is_in_lane()) {
        ++backlogs_.here().added;
        if (is_only) {
            put_off(sort, cell);
        }
        return;
    }
    ++count_;
    if (is_only) {
        cells_of(sort).insert(cell);
    }
}

void Index::erase(Key key) {
    require(contains(key), "no such key");
    const Cell cell = cell_of(key);
    const Sort sort = sort_of(key);
    const bool was_only = unlink(key);
    entries_.edit(key) = {};
    if (Lanes::is_in_lane()) {
        --backlogs_.here().added;
        if (was_only) {
            put_off(sort, cell);
        }
        return;
    }
    --count_;
    if (was_only) {
        cells_[sort].erase(cell);
    }
}

void Index::move(Key key, Cell to) {
    require(contains(key) && size_.contains(to), "a known key and a cell on the map are needed");
    const Cell from = cell_of(key);
    const Sort sort = sort_of(key);
    const bool emptied = unlink(key);
    link(key, to);
    if (Lanes::is_in_lane()) {
        put_off(sort, from);
        put_off(sort, to);
    } else if (emptied) {
        cells_[sort].move(from, to);
    } else {
        cells_[sort].insert(to);
    }
}

/// The first of the last lower sort, on the cell whose first is given.
inline Index::Key Index::before_sort(Key first, Sort sort) const {
    Key before = none;
    for (Key key = first; key != none && entries_[key].sort < sort; key = next_sort(key)) {
        before = key;
    }
    return before;
}

inline Index::Head Index::head_for(Key first) const {
    Key groups = 0;
    for (Key key = first; key != none; key = next_sort(key)) {
        groups |= Key{1} << group_of(sort_of(key));
    }
    if (std::has_single_bit(groups) && next_sort(first) != none) {
        groups = 0;
    }
    return {groups << Head::key_bits | (first + 1)};
}

/// Puts a key, or none, after the pile whose first is `before`, or else at the head. The key's own links must be set.
inline void Index::set_after(Key before, Head& head, Key key) {
    Key first = key;
    if (before != none) {
        entries_.edit(before).other = key;
        first = head.key();
    }
    head = head_for(first);
}

bool Index::link(Key key, const Cell& cell) {
    Entry& entry = entries_.edit(key);
    entry.put_on(cell);
    if (group_of(entry.sort) == walkers) {
        require(!Lanes::is_in_lane(), "lanes do not place walkers");
        return true;
    }
    Head& head = first_.edit(cell);
    const Key before = before_sort(head.key(), entry.sort);
    const Key after = before == none ? head.key() : next_sort(before);
    entry.next = none;
    entry.other = after;
    entry.first = true;
    if (after != none && sort_of(after) == entry.sort) {
        Entry& older = entries_.edit(after);
        entry.next = after;
        entry.other = std::exchange(older.other, key);
        older.first = false;
    }
    set_after(before, head, key);
    return entry.next == none;
}

bool Index::unlink(Key key) {
    const Entry& entry = entries_[key];
    if (group_of(entry.sort) == walkers) {
        require(!Lanes::is_in_lane(), "lanes do not remove walkers");
        return true;
    }
    if (entry.next != none) {
        Entry& older = entries_.edit(entry.next);
        older.other = entry.other;
        older.first = entry.first;
    }
    if (!entry.first) {
        entries_.edit(entry.other).next = entry.next;
        return false;
    }
    Head& head = first_.edit(entry.cell());
    set_after(before_sort(head.key(), entry.sort), head, entry.next != none ? entry.next : entry.other);
    return entry.next == none;
}

/// Only within the cell's chunk, as to find another chunk costs as much as it saves.
[[gnu::always_inline]] inline void Index::prefetch_rows_around(const Cell& cell) const {
    if (!first_.used_near(cell)) {
        return;
    }
    constexpr int rows = 7;
    const int own_row = cell.y & (chunk_side - 1);
    const int top_row = std::clamp(own_row - rows / 2, 0, chunk_side - rows);
    const Head* top = &first_[cell] + (top_row - own_row) * chunk_side;
#pragma GCC unroll 7
    for (int row = 0; row < rows; ++row) {
        __builtin_prefetch(top + row * chunk_side);
    }
}

Index::Key Index::nearest(Sort sort, Cell from) const {
    require(size_.contains(from), "the cell is off the map");
    if (sort >= cells_.size()) {
        return none;
    }
    const CellSet& cells = cells_[sort];
    if (cells.size() * 64 >= size_.cell_count()) {
        // Where things are thick, the answer is in these rows, which can be fetched while it is looked for.
        prefetch_rows_around(from);
    }
    // Not const, or GCC copies it through memory and stalls the processor.
    std::optional<Cell> cell = cells.nearest(from);
    return cell ? first_present_at(*cell, sort) : none;
}

std::vector<Index::Key> Index::nearest(std::span<const Sort> sorts, Cell from, std::size_t k, int radius,
                                       const Filter& filter, const CellFilter& at_cell) const {
    require(size_.contains(from) && radius >= 0, "a cell on the map and a radius from 0 are needed");
    // No two of these are equal, so every standard library keeps the same ones.
    std::priority_queue<std::tuple<Distance, Cell, Sort, std::size_t, Key>> best;
    Distance bound = std::min(Distance{radius} * radius, any_distance);
    for (auto sort = sorts.begin(); k > 0 && sort != sorts.end(); ++sort) {
        if (*sort >= cells_.size() || std::find(sorts.begin(), sort, *sort) != sort) {
            continue;
        }
        cells_[*sort].search<Straight>(from, bound, [&](Cell cell, Distance distance) {
            if (at_cell && !at_cell(cell)) {
                return;
            }
            std::size_t taken = 0;
            for (Key key = first_present_at(cell, *sort); key != none && taken < k; key = next(key)) {
                if (!filter || filter(key)) {
                    best.emplace(distance, cell, *sort, taken++, key);
                }
            }
            while (best.size() > k) {
                best.pop();
            }
            if (best.size() == k) {
                bound = std::get<0>(best.top());
            }
        });
    }
    std::vector<Key> found(best.size());
    for (; !best.empty(); best.pop()) {
        found[best.size() - 1] = std::get<4>(best.top());
    }
    return found;
}

void Index::audit(Violations& violations) const {
    std::size_t listed = 0;
    std::size_t piles = 0;
    first_.each([&](Cell cell, Head head) {
        if (head != head_for(head.key())) {
            violations.push_back(concat("the index is wrong about which sorts are at ", cell));
        }
        for (Key first = first_at(cell); first != none; first = next_sort(first), ++piles) {
            bool right = cells_[entries_[first].sort].contains(cell);
            for (Key key = first, previous = none; key != none; previous = std::exchange(key, next(key)), ++listed) {
                const Entry& entry = entries_[key];
                right =
                    right && entry.cell() == cell && entry.sort == entries_[first].sort && entry.previous() == previous;
            }
            if (!right) {
                violations.push_back(concat("the index is wrong about ", cell));
            }
        }
    });
    std::size_t present = 0;
    detail::read_through(entries_, [&](std::size_t key, const Entry& entry) {
        if (!entry.present()) {
            return;
        }
        ++present;
        if (group_of(entry.sort) == walkers) {
            ++listed;
            ++piles;
            if (walker_at_(entry.cell()) != key || !cells_[entry.sort].contains(entry.cell())) {
                violations.push_back(concat("the index is wrong about the walker at ", entry.cell()));
            }
        }
    });
    bool is_counted_right = listed == count_ && present == count_;
    for (const CellSet& cells : cells_) {
        piles -= cells.size();
        is_counted_right = is_counted_right && cells.cells().size() == cells.size();
    }
    if (piles != 0 || !is_counted_right) {
        violations.emplace_back("the index lists too many things or too few");
    }
}

/// Each pile is listed oldest first, so that inserting them in turn gives it back, and no link need be trusted.
void Index::fields(Visitor& visit, std::size_t keys) {
    const std::size_t count = visit.count(count_);
    if (visit.loading()) {
        *this = Index(size_, groups_, walker_at_);
        // A few at a time, so that the waits for their cells overlap.
        std::array<SavedEntry, 32> batch;
        for (std::size_t first = 0; first < count; first += batch.size()) {
            const auto some = std::span(batch).first(std::min(batch.size(), count - first));
            for (SavedEntry& saved : some) {
                saved = {};
                saved.fields(visit);
                const Cell cell = unpack(saved.cell);
                require(saved.key < keys && size_.contains(cell),
                        "a saved id is out of range, or its cell off the map");
                prefetch(cell);
                cells_of(saved.sort).prefetch(cell);
            }
            for (const SavedEntry& saved : some) {
                insert(saved.key, saved.sort, unpack(saved.cell));
            }
        }
        return;
    }
    const auto write = [](Visitor& out, auto& entries) {
        const auto write_pile = [&](std::size_t oldest, Entry entry) {
            if (!entry.present() || entry.next != none) {
                return;
            }
            SavedEntry{static_cast<Key>(oldest), entry.sort, pack(entry.cell())}.fields(out);
            for (Key key = entry.previous(); key != none; key = entry.previous()) {
                entry = entries[key];
                SavedEntry{key, entry.sort, pack(entry.cell())}.fields(out);
            }
        };
        for (std::size_t page = 0; page < entries.page_count(); ++page) {
            entries.each_in(page, write_pile);
        }
    };
    detail::write_pages(visit, write, entries_);
}

} // namespace croft
