// Where things are: by cell, and by kind and distance. Things are small numbers, below 2^28 - 1, that the caller gives
// out.
//
// Any number may share a cell. They are listed there by kind and then newest first, and that order is state. No
// operation takes longer for a larger pile. A search by distance stays on its own level.
//
// Things that walk are the exception. Their owner already knows who is on a cell, so they are in no list, and a step
// changes only their own entry and their sort's set of cells.
//
// Lanes may insert, erase and move other things within their reach. What is found by sort, and `size`, stay as they
// were until `close_lanes`.
#pragma once

#include <croft/core/cell_grid.hpp>
#include <croft/core/error.hpp>
#include <croft/core/lanes.hpp>
#include <croft/spatial/cell_set.hpp>

#include <bit>
#include <functional>
#include <span>

namespace croft {

class Index {
public:
    using Key = std::uint32_t;
    using Sort = std::uint16_t; ///< the kind of a thing
    using Filter = std::function<bool(Key)>;
    static constexpr Key none = 0xffffffff;

    using CellFilter = std::function<bool(Cell)>;
    /// Sorts that are looked for together. A cell knows which of the first four groups it has.
    using Group = std::uint8_t;
    static constexpr Group walkers = 4;

    /// A sort that `groups` does not cover is in group 0. There is at most one of the `walkers` on a cell, which
    /// `walker_at` gives.
    explicit Index(Size size, std::vector<Group> groups = {}, std::function<Key(Cell)> walker_at = {});

    bool contains(Key key) const {
        const Entry* entry = entries_.find(key);
        return entry != nullptr && entry->present();
    }
    void insert(Key key, Sort sort, Cell cell);
    void erase(Key key);
    void move(Key key, Cell to);
    struct Move {
        Key key{};
        Cell to{};
    };
    /// Each is one of the `walkers`, and moves once.
    void move_all(std::span<const Move> moves, Threads& threads);
    void close_lanes(Threads& threads);

    // These take a key that is in the index, or a cell that is on the map, unchecked.
    Cell cell_of(Key key) const { return entries_[key].cell(); }
    /// The first of the lowest sort that is listed on a cell.
    Key first_at(Cell cell) const { return first_[cell].key(); }
    Key first_at(Cell cell, Sort sort) const {
        if (group_of(sort) == walkers) {
            const Key walker = walker_at_(cell);
            return walker != none && sort_of(walker) == sort ? walker : none;
        }
        const Head head = first_[cell];
        Key key = head.may_have(group_of(sort)) ? head.key() : none;
        while (key != none && entries_[key].sort != sort) {
            key = next_sort(key);
        }
        return key;
    }
    /// The first of the lowest sort of a group other than the `walkers`.
    Key first_in_group(Cell cell, Group group) const {
        const Head head = first_[cell];
        Key key = head.may_have(group) ? head.key() : none;
        while (key != none && head.mixed() && group_of(sort_of(key)) != group) {
            key = next_sort(key);
        }
        return key;
    }
    /// The next of the same sort on the same cell.
    Key next(Key key) const { return entries_[key].next; }
    /// Given the first of one sort on a cell, the first of the next.
    Key next_sort(Key key) const { return entries_[key].other; }

    Sort sort_of(Key key) const { return entries_[key].sort; }
    Group group_of(Sort sort) const { return sort < groups_.size() ? groups_[sort] : 0; }
    std::size_t size() const { return count_; }
    bool has_any(Sort sort) const { return sort < cells_.size() && !cells_[sort].empty(); }
    void each_cell(Sort sort, const std::function<void(Cell)>& use) const {
        if (has_any(sort)) {
            cells_[sort].each(use);
        }
    }

    /// Calls `use(cell, key)` for the first of a sort on each cell of an area, in no set order.
    void each_in(Sort sort, Area area, auto&& use) const {
        area = area.clipped(size_.area());
        if (!has_any(sort) || area.empty()) {
            return;
        }
        for (int z = area.min.z; z <= area.max.z; ++z) {
            const Cell middle{(area.min.x + area.max.x) / 2, (area.min.y + area.max.y) / 2, z};
            Distance bound = Straight::of(gap(middle, area.max));
            cells_[sort].search<Straight>(middle, bound, [&](Cell cell, Distance) {
                if (area.contains(cell)) {
                    use(cell, first_present_at(cell, sort));
                }
            });
        }
    }

    /// Hints that a key is about to be erased: first the one, and a while later the other.
    void prefetch(Key key) const { __builtin_prefetch(entries_.find(key)); }
    void prefetch(Cell cell) const { __builtin_prefetch(&first_[cell]); }
    void prefetch_cell(Key key) const {
        __builtin_prefetch(&first_[cell_of(key)]);
        cells_[entries_[key].sort].prefetch(cell_of(key));
    }

    /// Up to `k` things of these sorts that pass the filter, if there is one, and are no farther than `radius`.
    /// They come nearest first, in a straight line; then by cell in reading order; then by sort. A cell that fails
    /// `at_cell` is passed over without a look at its things.
    std::vector<Key> nearest(std::span<const Sort> sorts, Cell from, std::size_t k, int radius = 2 * CellSet::max_side,
                             const Filter& filter = {}, const CellFilter& at_cell = {}) const;
    std::vector<Key> within(std::span<const Sort> sorts, Cell from, int radius, const Filter& filter = {}) const {
        return nearest(sorts, from, SIZE_MAX, radius, filter);
    }
    /// The first that `nearest` would give, or `none`.
    Key nearest(Sort sort, Cell from) const;
    /// The same, among several sorts, within a radius and with a filter.
    Key nearest_where(std::span<const Sort> sorts, Cell from, int radius, auto&& wanted) const {
        return nearest_where(sorts, from, radius, wanted, [](Cell) { return true; });
    }
    Key nearest_where(std::span<const Sort> sorts, Cell from, int radius, auto&& wanted, auto&& at_cell) const {
        require(size_.contains(from) && radius >= 0, "a cell on the map and a radius from 0 are needed");
        Distance bound = std::min(Distance{radius} * radius, any_distance);
        Key best = none;
        const auto rank = [&](Key key) {
            return std::tuple(Straight::of(gap(cell_of(key), from)), cell_of(key), entries_[key].sort);
        };
        for (const Sort sort : sorts) {
            const auto first_wanted = [&](Cell cell) {
                Key key = first_present_at(cell, sort);
                while (key != none && !wanted(key)) {
                    key = next(key);
                }
                return key;
            };
            const auto suits = [&](Cell cell) { return at_cell(cell) && first_wanted(cell) != none; };
            const auto cell = has_any(sort) ? cells_[sort].nearest(from, bound, suits) : std::nullopt;
            if (const Key found = cell ? first_wanted(*cell) : none;
                found != none && (best == none || rank(found) < rank(best))) {
                best = found;
                bound = Straight::of(gap(*cell, from));
            }
        }
        return best;
    }

    void audit(Violations& violations) const;
    /// A key that is loaded must be below `keys`.
    void fields(Visitor& visit, std::size_t keys);

private:
    struct Entry {
        static constexpr std::int8_t nowhere = INT8_MIN;

        std::uint32_t in_level = 0;
        Key next = none;
        Key other = none; ///< for the first of its sort on its cell, the first of the next sort; else the one before
        Sort sort = 0;
        bool first = true;
        std::int8_t level = nowhere;

        bool present() const { return level != nowhere; }
        Cell cell() const { return unpack_in_level(in_level, level); }
        void put_on(const Cell& cell) {
            in_level = pack_in_level(cell);
            level = static_cast<std::int8_t>(cell.z);
        }
        Key previous() const { return first ? none : other; }
    };

    /// The first key on a cell, and a summary that answers most questions without a look at any entry. All zeros is an
    /// empty cell.
    struct Head {
        static constexpr int key_bits = 28;

        Key bits = 0; ///< the key plus one, under `groups`

        friend bool operator==(Head, Head) = default;
        Key key() const { return (bits & ((Key{1} << key_bits) - 1)) - 1; }
        /// A bit for each that is there; but none if there are several sorts, all of one group.
        unsigned groups() const { return bits >> key_bits; }
        bool may_have(Group group) const { return groups() == 0 || (groups() >> group & 1) != 0; }
        /// Whether a cell that has anything has several sorts.
        bool mixed() const { return !std::has_single_bit(groups()); }
    };

    /// The cell must have the sort. If it has no other, this reads no entry, which in a large index is a cache miss.
    Key first_present_at(Cell cell, Sort sort) const {
        if (group_of(sort) == walkers) {
            return walker_at_(cell);
        }
        const Head head = first_[cell];
        return head.mixed() ? first_at(cell, sort) : head.key();
    }

    /// A cell that a sort may have entered or left, which its set of cells has yet to hear of.
    struct Stale {
        Cell cell;
        Sort sort = 0;
    };
    /// A walker's, within a block. One that leaves its block is two of these, each with one cell twice.
    struct Step {
        Cell from;
        Cell to;
        Sort sort = 0;
    };
    struct Backlog {
        std::vector<Stale> stale;
        std::size_t sorts = 0; ///< above all of those
        std::ptrdiff_t added = 0;
    };

    /// A row of the blocks of a CellSet, which one thread works on, and what it leaves until all have finished.
    struct alignas(64) Band {
        std::vector<std::pair<Sort, int>> recounts;
        std::vector<Stale> stale;

        /// Where to add a change in the size of a sort's set. The last few are tried, and then a sort gets another.
        int& recount(Sort sort) {
            for (auto& [listed, by] : std::span(recounts).last(std::min<std::size_t>(recounts.size(), 16))) {
                if (listed == sort) {
                    return by;
                }
            }
            return recounts.emplace_back(sort, 0).second;
        }
    };

    /// Each says whether the thing is, or was, the only one of its sort on its cell.
    bool link(Key key, const Cell& cell);
    bool unlink(Key key);
    void set_after(Key before, Head& head, Key key);
    Key before_sort(Key first, Sort sort) const;
    Cell move_walker(Key key, const Cell& to);
    void move_walkers(std::span<const Move> moves, std::span<std::vector<Step>> by_band);
    void take_steps(std::span<const Step> steps, Band& band);
    void toggle_within_block(const Stale& stale, Band& band);
    Head head_for(Key first) const;
    void put_off(Sort sort, const Cell& cell);
    void open_bands();
    void refresh_within_block(const Stale& stale, Band& band);
    void close_bands(Threads& threads);
    void prefetch_rows_around(const Cell& cell) const;
    CellSet& cells_of(Sort sort);

    Size size_;
    std::vector<Group> groups_;
    std::function<Key(Cell)> walker_at_;
    std::size_t count_ = 0;
    detail::Pages<Entry, 1024> entries_;
    CellGrid<Head> first_;
    ByLane<Backlog> backlogs_;
    std::vector<Band> bands_;
    std::vector<std::vector<Step>> steps_;     ///< by slice of the moves, and then by band
    std::vector<std::vector<Cell>> left_over_; ///< by sort: what the bands could not do
    std::vector<Sort> sorts_left_over_;
    std::vector<CellSet> cells_; ///< by sort
};

} // namespace croft
