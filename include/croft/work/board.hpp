// Places that offer something, shelved by zone and topic, so that nobody ever looks at one that they cannot reach.
//
// A board is derived. Its owner gives one pure function that says what a cell offers, and the board asks it again
// whenever that cell is touched. So nothing is ever posted or withdrawn by hand, and an audit can ask about every cell.
#pragma once

#include <croft/core/cell_grid.hpp>
#include <croft/nav/router.hpp>
#include <croft/spatial/cell_set.hpp>
#include <croft/work/postings.hpp>

#include <map>

namespace croft {

/// Means what the board's owner wants it to.
using Topic = std::uint32_t;

struct Shelf {
    ZoneId zone;
    Topic topic = 0;
    CellSet cells;
};

struct Offers {
    /// Appends what an open cell offers, each topic once. It runs on several threads at once.
    std::function<void(Cell, std::vector<Topic>&)> at;
    /// Whether that also depends on blocked cells at its four sides, as when work on rock is offered beside it.
    bool looks_beside = false;
    Way way = Way::colonist;
    /// Optional. While it says true, no cell may offer anything, and touches cost the board nothing.
    std::function<bool()> dormant;
};

class Board {
public:
    /// `number` is its own among the boards that share the postings.
    Board(const Navigator& navigator, Postings& postings, std::uint32_t number, Offers offers);

    bool empty() const { return slots_.empty(); }
    bool dormant() const { return empty() && offers_.dormant && offers_.dormant(); }

    /// The shelves of one zone, by topic. None is empty.
    void each_shelf(ZoneId zone, auto&& use) const {
        for (auto slot = slots_.lower_bound({zone, 0}); slot != slots_.end() && slot->first.first == zone; ++slot) {
            use(*shelf_in(slot->second));
        }
    }
    const Shelf* shelf(ZoneId zone, Topic topic) const;
    /// The zones that have any, in an order that must not affect a result.
    std::vector<ZoneId> zones() const;
    /// The shelves that a cell is on.
    std::vector<const Shelf*> shelves_at(Cell cell) const;

    /// Calls `use(cell)` for this cell, or those that look at it from beside, if `refresh` would change them. `topics`
    /// is overwritten.
    void each_stale(Cell cell, std::vector<Topic>& topics, auto&& use) const {
        const Map& map = navigator_.map();
        const bool seen_from_beside = offers_.looks_beside && !map.open(cell, offers_.way);
        if (is_stale(cell, topics)) {
            use(cell);
        }
        for (int side = 0; seen_from_beside && side < 4; ++side) {
            if (map.size().contains(cell + sides[side]) && is_stale(cell + sides[side], topics)) {
                use(cell + sides[side]);
            }
        }
    }

    // These say whether anything changed.
    bool refresh(Cell cell);
    /// Follows the navigator's last update.
    bool follow_zones();
    /// The postings must have been emptied, and every cell must then be refreshed.
    void clear();
    void audit(std::string_view name, Violations& violations) const;

private:
    using Slot = Postings::Slot;

    bool is_stale(Cell cell, std::vector<Topic>& topics) const;
    std::span<const Slot> slots_at(Cell cell) const { return postings_.at(cell, number_); }
    std::size_t place_of(Slot slot) const { return slot - (number_ << Postings::board_shift); }
    Shelf* shelf_in(Slot slot) const { return shelves_[place_of(slot)].get(); }
    Slot slot_for(ZoneId zone, Topic topic);

    const Navigator& navigator_;
    Postings& postings_;
    std::uint32_t number_;
    Offers offers_;
    std::vector<std::unique_ptr<Shelf>> shelves_; ///< by slot, from 1
    std::vector<Slot> unused_;
    std::map<std::pair<ZoneId, Topic>, Slot> slots_;

    std::vector<Topic> topics_;
    std::vector<Slot> wanted_;
};

/// Some shelves of one zone, taken together.
class Shelves final : public Targets {
public:
    void add(const Shelf& shelf) {
        all_.reserve(usual_count);
        all_.push_back(&shelf);
    }
    void clear() { all_.clear(); }
    std::span<const Shelf* const> all() const { return all_; }
    bool empty() const { return all_.empty(); }
    /// A cell counts once for each shelf that it is on.
    std::size_t size() const;
    std::vector<Cell> cells(std::size_t most) const;

    bool contains(Cell cell) const override;
    ChunkMask in_chunk_at(Cell corner) const override;
    std::optional<Cell> nearest(Cell from) const override;
    Cell nearest_given(Cell from, Cell known) const override;
    /// `bound` is an `octile` distance.
    std::optional<Cell> nearest(Cell from, Distance bound, auto&& wanted) const {
        std::optional<Cell> best;
        for (const Shelf* shelf : all_) {
            const auto found = shelf->cells.nearest<Walk>(from, bound, wanted);
            if (found && (!best || octile(from, *found) < bound || *found < *best)) {
                best = found;
                bound = octile(from, *found);
            }
        }
        return best;
    }

private:
    static constexpr std::size_t usual_count = 16;

    std::vector<const Shelf*> all_;
};

} // namespace croft
