// The cells of one zone where some works could be done now, for a pawn to choose the nearest from.
//
// Where a work has few open shelves, they are searched in turn. Where it has many, as hauling does among a thousand
// kinds, the board's one set of all their cells is searched, and only the shelves of the cells that come up are asked
// about their obstacles. If too many of those are closed, it goes back to the first way. Both give the same answer.
#pragma once

#include "registry.hpp"

namespace croft::detail {

/// Which shelves have no obstacle, remembered while the world stands still, for the last zone that each work was asked
/// about. One thread uses it.
class OpenShelves {
public:
    OpenShelves(const WorkRegistry& registry, const Boards& boards) : registry_(registry), boards_(boards) {}

    const WorkRegistry& registry() const { return registry_; }
    const Boards& boards() const { return boards_; }

    /// Says that the world may have changed.
    void forget() {
        known_.resize(registry_.works.size());
        ++epoch_;
    }
    bool knows(WorkId work, ZoneId zone) const {
        return known_[work.index].epoch == epoch_ && known_[work.index].zone == zone;
    }
    /// By topic.
    std::span<const Shelf* const> of(WorkId work, ZoneId zone);
    bool is_open(WorkId work, const Shelf& shelf) const;

private:
    struct Known {
        std::uint64_t epoch = 0;
        ZoneId zone;
        std::vector<const Shelf*> shelves;
    };

    const WorkRegistry& registry_;
    const Boards& boards_;
    std::uint64_t epoch_ = 0;
    std::vector<Known> known_; ///< by work
};

class OpenWork final : public Targets {
public:
    explicit OpenWork(OpenShelves& shelves)
        : shelves_(shelves), registry_(shelves.registry()), boards_(shelves.boards()) {}

    /// The works must outlive its use.
    void gather(std::span<const WorkId> works, ZoneId zone);
    /// Until the next `gather`.
    void leave_out(const Shelf& shelf);
    /// Whether any of its works has a `rival`.
    bool has_rivals() const { return has_rivals_; }
    /// If this is false, it may still turn out to have nothing.
    bool is_surely_empty() const { return open_.empty() && joined_.empty(); }
    /// Of the open shelves that a cell is on, the first work's with the lowest topic. Null if there is none.
    std::pair<WorkId, const Shelf*> shelf_at(Cell cell) const;

    /// `bound` is an `octile` distance.
    std::optional<Cell> nearest(Cell from, Distance bound) const;
    std::optional<Cell> nearest_where(Cell from, Distance bound, const std::function<bool(Cell)>& wanted) const;
    std::optional<Cell> nearest(Cell from) const override { return nearest(from, any_distance); }
    Cell nearest_given(Cell from, Cell known) const override {
        return nearest(from, octile(from, known)).value_or(known);
    }
    bool contains(Cell cell) const override { return shelf_at(cell).second != nullptr; }
    ChunkMask in_chunk_at(Cell corner) const override;

private:
    struct Joined {
        WorkId work;
        const CellSet* cells = nullptr;
        std::size_t tries_left = 0;
    };

    void list_shelves();
    void add_open_shelves(WorkId work) const;

    OpenShelves& shelves_;
    const WorkRegistry& registry_;
    const Boards& boards_;
    std::span<const WorkId> works_;
    ZoneId zone_;
    std::vector<const Shelf*> left_out_;
    bool has_rivals_ = false;
    bool has_had_joined_ = false;
    // A search may move a work from the second to the first.
    mutable Shelves open_;
    mutable std::vector<Joined> joined_;
    mutable std::vector<WorkId> work_of_; ///< each of `open_`
};

} // namespace croft::detail
