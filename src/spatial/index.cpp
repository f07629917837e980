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
    entries_.grow_to(key + 1);
    entries_[key].sort = sort;
    ++count_;
    if (link(key, cell, first_.edit(cell))) {
        cells_of(sort).insert(cell);
    }
}

void Index::erase(Key key) {
    require(contains(key), "no such key");
    if (const Cell cell = cell_of(key); unlink(key, first_.edit(cell))) {
        cells_[sort_of(key)].erase(cell);
    }
    entries_[key] = {};
    --count_;
}

void Index::move(Key key, Cell to) {
    require(contains(key) && size_.contains(to), "a known key and a cell on the map are needed");
    const Cell from = cell_of(key);
    const bool emptied = unlink(key, first_.edit(from));
    link(key, to, first_.edit(to));
    CellSet& cells = cells_[sort_of(key)];
    if (emptied) {
        cells.move(from, to);
    } else {
        cells.insert(to);
    }
}

/// Moves within different blocks of a CellSet write to nothing in common, so bands of blocks go to different threads.
void Index::move_all(std::span<const Move> moves, Threads& threads) {
    constexpr std::size_t worth_sharing = 512;
    if (moves.size() < worth_sharing) {
        std::ranges::for_each(moves, [&](const Move& each) { move(each.key, each.to); });
        return;
    }
    // The last is for those that must wait until the threads are done.
    const std::size_t last = (size_.height + CellSet::block_side - 1) / CellSet::block_side;
    bands_.resize(last + 1);
    for (Band& band : bands_) {
        band.moves.clear();
        band.recounts.clear();
        band.unmade.clear();
    }
    for (const Move& each : moves) {
        const bool local = CellSet::in_one_block(each.from, each.to) && first_.used_near(each.to);
        bands_[local ? each.to.y / CellSet::block_side : last].moves.push_back(each);
    }
    threads.for_each(last, 1, [&](std::size_t band, int) { move_within_blocks(bands_[band]); });
    for (const Band& band : bands_) {
        finish_moves(band);
    }
    for (const Move& each : bands_[last].moves) {
        prefetch(each.key);
        prefetch(each.from);
        prefetch(each.to);
    }
    std::ranges::for_each(bands_[last].moves, [&](const Move& each) { move(each.key, each.to); });
}

/// Later moves may have passed through the cells of an unmade one, so the sets are told what the links say now.
void Index::finish_moves(const Band& band) {
    for (const auto& [sort, by] : band.recounts) {
        cells_[sort].recount(by);
    }
    for (const auto& [sort, unmade] : band.unmade) {
        CellSet& cells = cells_[sort];
        const bool emptied = first_at(unmade.from, sort) == none;
        const bool filled = first_at(unmade.to, sort) != none;
        if (emptied && filled) {
            cells.move(unmade.from, unmade.to);
        } else if (emptied) {
            cells.erase(unmade.from);
        } else if (filled) {
            cells.insert(unmade.to);
        }
    }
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
        if (int change = 0; !cells_[sort].move_within_block(from, to, source, change)) {
            band.unmade.emplace_back(sort, moves[i]);
        } else if (change != 0) {
            band.recounts.emplace_back(sort, change);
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
        entries_[before].other = key;
        first = head.key();
    }
    head.bits = first + 1;
    if (first != none && next_sort(first) != none) {
        head.bits |= Head::mixed_bit;
    }
}

inline bool Index::link(Key key, const Cell& cell, Head& head) {
    Entry& entry = entries_[key];
    const Key before = before_sort(head.key(), entry.sort);
    const Key after = before == none ? head.key() : next_sort(before);
    entry = {
        .in_level = pack_in_level(cell), .other = after, .sort = entry.sort, .level = static_cast<std::int8_t>(cell.z)};
    if (after != none && sort_of(after) == entry.sort) {
        Entry& older = entries_[after];
        entry.next = after;
        entry.other = std::exchange(older.other, key);
        older.first = false;
    }
    set_after(before, head, key);
    return entry.next == none;
}

inline bool Index::unlink(Key key, Head& head) {
    const Entry& entry = std::as_const(entries_)[key];
    if (entry.next != none) {
        Entry& older = entries_[entry.next];
        older.other = entry.other;
        older.first = entry.first;
    }
    if (!entry.first) {
        entries_[entry.other].next = entry.next;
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
    for (Key key = 0; key < entries_.size(); ++key) {
        if (contains(key)) {
            --listed;
        }
    }
    for (const CellSet& cells : cells_) {
        piles -= cells.cells().size();
    }
    if (listed != 0 || piles != 0) {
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
    detail::write_pages(visit, write, entries_.pages());
}

} // namespace croft
