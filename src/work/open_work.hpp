// The cells of one zone where some works could be done now, for a pawn to choose the nearest from.
//
// Where a work has few shelves, each is asked about its obstacle, and the open ones are searched in turn. Where it has
// many, as hauling does among a thousand kinds, the board's one set of all their cells is searched, and only the
// shelves of the cells that come up are asked. If too many of those are closed, it goes back to the first way. Both
// give the same answer.
#pragma once

#include "registry.hpp"

namespace croft::detail {

class OpenWork final : public Targets {
public:
    OpenWork(const WorkRegistry& registry, const Boards& boards) : registry_(registry), boards_(boards) {}

    /// The works must outlive its use.
    void gather(std::span<const WorkId> works, ZoneId zone);
    /// If this is false, it may still turn out to have nothing.
    bool is_surely_empty() const { return open_.empty() && joined_.empty(); }
    /// Of the open shelves that a cell is on, the first work's with the lowest topic. Null if there is none.
    std::pair<WorkId, const Shelf*> shelf_at(Cell cell) const;

    /// `bound` is an `octile` distance.
    std::optional<Cell> nearest(Cell from, Distance bound) const;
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

    void add_open_shelves(WorkId work) const;

    const WorkRegistry& registry_;
    const Boards& boards_;
    std::span<const WorkId> works_;
    ZoneId zone_;
    // A search may move a work from the second to the first.
    mutable Shelves open_;
    mutable std::vector<Joined> joined_;
};

} // namespace croft::detail
