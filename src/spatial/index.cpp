#include <croft/core/text.hpp>
#include <croft/core/threads.hpp>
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

CellSet& Index::cells_of(Sort sort) {
    if (sort >= cells_.size()) {
        cells_.resize(sort + 1, CellSet(size_));
    }
    return cells_[sort];
}

void Index::insert(Key key, Sort sort, Cell cell) {
    require(key < Head::mixed_bit - 1 && !contains(key) && size_.contains(cell),
            "a new key below 2^31 - 1 and a cell on the map are needed");
    entries_.make_room_for(key);
    entries_.edit(key).sort = sort;
    const bool is_only = link(key, cell, first_.edit(cell));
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
    const bool was_only = unlink(key, first_.edit(cell));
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
    const bool emptied = unlink(key, first_.edit(from));
    link(key, to, first_.edit(to));
    if (Lanes::is_in_lane()) {
        put_off(sort, from);
        put_off(sort, to);
    } else if (emptied) {
        cells_[sort].move(from, to);
    } else {
        cells_[sort].insert(to);
    }
}

void Index::put_off(Sort sort, const Cell& cell) {
    Backlog& backlog = backlogs_.here();
    backlog.stale.push_back({cell, sort});
    backlog.sorts = std::max<std::size_t>(backlog.sorts, sort + 1);
}

void Index::close_lanes(Threads& threads) {
    std::size_t sorts = 0;
    backlogs_.each([&](Backlog& backlog) {
        count_ += std::exchange(backlog.added, 0);
        sorts = std::max(sorts, std::exchange(backlog.sorts, 0));
    });
    if (sorts == 0) {
        return;
    }
    cells_of(static_cast<Sort>(sorts - 1));
    open_bands();
    threads.for_each(bands_.size(), 1, [&](std::size_t band, int) {
        constexpr std::size_t lanes_in_a_band = CellSet::block_side / Lanes::rows;
        // The lanes on either side reach into it too.
        const std::size_t first = std::max<std::size_t>(band * lanes_in_a_band, 1) - 1;
        const std::size_t end = std::min((band + 1) * lanes_in_a_band + 1, backlogs_.size());
        for (std::size_t lane = first; lane < end; ++lane) {
            for (const Stale& stale : backlogs_[lane].stale) {
                if (std::cmp_equal(stale.cell.y / CellSet::block_side, band)) {
                    refresh_within_block(stale, bands_[band]);
                }
            }
        }
    });
    backlogs_.each([](Backlog& backlog) { backlog.stale.clear(); });
    close_bands(threads);
}

/// Changes within different blocks of a CellSet write to nothing in common, so bands of them go to different threads.
void Index::open_bands() {
    bands_.resize((size_.height + CellSet::block_side - 1) / CellSet::block_side);
}

/// The set is told what the links say now, so the order of stale cells does not matter.
void Index::refresh_within_block(const Stale& stale, Band& band) {
    CellSet& cells = cells_[stale.sort];
    int& change = band.recount(stale.sort);
    const bool is_there = first_at(stale.cell, stale.sort) != none;
    if (!(is_there ? cells.insert_within_block(stale.cell, change) : cells.erase_within_block(stale.cell, change))) {
        band.stale.push_back(stale);
    }
}

/// What changes a set above its blocks is shared out by sort.
void Index::close_bands(Threads& threads) {
    left_over_.resize(cells_.size());
    sorts_left_over_.clear();
    for (Band& band : bands_) {
        for (const auto& [sort, by] : band.recounts) {
            cells_[sort].recount(by);
        }
        for (const auto& [cell, sort] : band.stale) {
            if (left_over_[sort].empty()) {
                sorts_left_over_.push_back(sort);
            }
            left_over_[sort].push_back(cell);
        }
        band.moves.clear();
        band.recounts.clear();
        band.stale.clear();
    }
    threads.for_each(sorts_left_over_.size(), 1, [&](std::size_t i, int) {
        const Sort sort = sorts_left_over_[i];
        for (const Cell& cell : left_over_[sort]) {
            if (first_at(cell, sort) != none) {
                cells_[sort].insert(cell);
            } else {
                cells_[sort].erase(cell);
            }
        }
        left_over_[sort].clear();
    });
}

void Index::move_all(std::span<const Move> moves, Threads& threads) {
    constexpr std::size_t worth_sharing = 512;
    if (moves.size() < worth_sharing) {
        std::ranges::for_each(moves, [&](const Move& each) { move(each.key, each.to); });
        return;
    }
    open_bands();
    std::vector<Move> between_blocks;
    for (const Move& each : moves) {
        if (CellSet::in_one_block(each.from, each.to)) {
            bands_[each.to.y / CellSet::block_side].moves.push_back(each);
        } else {
            between_blocks.push_back(each);
        }
    }
    threads.for_each(bands_.size(), 1, [&](std::size_t band, int) { move_within_blocks(bands_[band]); });
    close_bands(threads);
    for (const Move& each : between_blocks) {
        prefetch(each.key);
        prefetch(each.from);
        prefetch(each.to);
    }
    std::ranges::for_each(between_blocks, [&](const Move& each) { move(each.key, each.to); });
}

/// Each move goes through three stages, a few moves apart, so that what one stage needs has been fetched by the last.
void Index::move_within_blocks(Band& band) {
    constexpr std::size_t apart = 8;
    const std::vector<Move>& moves = band.moves;
    struct Heads {
        Head* from = nullptr;
        Head* to = nullptr;
    };
    std::array<Heads, 4 * apart> found;
    const auto heads_of = [&](std::size_t i) -> Heads& { return found[i % found.size()]; };
    for (std::size_t lead = 0; lead < moves.size() + 2 * apart; ++lead) {
        if (lead < moves.size()) {
            heads_of(lead) = {&first_.edit(moves[lead].from), &first_.edit(moves[lead].to)};
            __builtin_prefetch(heads_of(lead).from);
            __builtin_prefetch(heads_of(lead).to);
            prefetch(moves[lead].key);
        }
        if (const std::size_t i = lead - apart; lead >= apart && i < moves.size()) {
            cells_[sort_of(moves[i].key)].prefetch(moves[i].from);
            prefetch(heads_of(i).from->key());
            prefetch(heads_of(i).to->key());
        }
        if (lead < 2 * apart) {
            continue;
        }
        const std::size_t i = lead - 2 * apart;
        const auto& [key, from, to] = moves[i];
        const auto source = unlink(key, *heads_of(i).from) ? CellSet::Source::emptied : CellSet::Source::stays;
        link(key, to, *heads_of(i).to);
        const Sort sort = sort_of(key);
        if (!cells_[sort].move_within_block(from, to, source, band.recount(sort))) {
            band.stale.push_back({from, sort});
            band.stale.push_back({to, sort});
        }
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

/// Puts a key, or none, after the pile whose first is `before`, or else at the head. The key's own links must be set.
inline void Index::set_after(Key before, Head& head, Key key) {
    Key first = key;
    if (before != none) {
        entries_.edit(before).other = key;
        first = head.key();
    }
    head.bits = first + 1;
    if (first != none && next_sort(first) != none) {
        head.bits |= Head::mixed_bit;
    }
}

inline bool Index::link(Key key, const Cell& cell, Head& head) {
    Entry& entry = entries_.edit(key);
    const Key before = before_sort(head.key(), entry.sort);
    const Key after = before == none ? head.key() : next_sort(before);
    entry = {
        .in_level = pack_in_level(cell), .other = after, .sort = entry.sort, .level = static_cast<std::int8_t>(cell.z)};
    if (after != none && sort_of(after) == entry.sort) {
        Entry& older = entries_.edit(after);
        entry.next = after;
        entry.other = std::exchange(older.other, key);
        older.first = false;
    }
    set_after(before, head, key);
    return entry.next == none;
}

inline bool Index::unlink(Key key, Head& head) {
    const Entry& entry = entries_[key];
    if (entry.next != none) {
        Entry& older = entries_.edit(entry.next);
        older.other = entry.other;
        older.first = entry.first;
    }
    if (!entry.first) {
        entries_.edit(entry.other).next = entry.next;
        return false;
    }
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
                                       const Filter& filter) const {
    require(size_.contains(from) && radius >= 0, "a cell on the map and a radius from 0 are needed");
    // No two of these are equal, so every standard library keeps the same ones.
    std::priority_queue<std::tuple<Distance, Cell, Sort, std::size_t, Key>> best;
    Distance bound = std::min(Distance{radius} * radius, any_distance);
    for (auto sort = sorts.begin(); k > 0 && sort != sorts.end(); ++sort) {
        if (*sort >= cells_.size() || std::find(sorts.begin(), sort, *sort) != sort) {
            continue;
        }
        cells_[*sort].search<Straight>(from, bound, [&](Cell cell, Distance distance) {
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
        if (head.key() == none || head.mixed() != (next_sort(head.key()) != none)) {
            violations.push_back(concat("the index is wrong about how many sorts are at ", cell));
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
    bool is_counted_right = listed == count_;
    detail::read_through(entries_, [&](std::size_t, const Entry& entry) {
        if (entry.present()) {
            --listed;
        }
    });
    for (const CellSet& cells : cells_) {
        piles -= cells.size();
        is_counted_right = is_counted_right && cells.cells().size() == cells.size();
    }
    if (listed != 0 || piles != 0 || !is_counted_right) {
        violations.emplace_back("the index lists too many things or too few");
    }
}

/// Each pile is listed oldest first, so that inserting them in turn gives it back, and no link need be trusted.
void Index::fields(Visitor& visit, std::size_t keys) {
    const std::size_t count = visit.count(count_);
    if (visit.loading()) {
        *this = Index(size_);
        for (std::size_t i = 0; i < count; ++i) {
            SavedEntry saved;
            saved.fields(visit);
            require(saved.key < keys, "a saved id is out of range");
            insert(saved.key, saved.sort, unpack(saved.cell));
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
