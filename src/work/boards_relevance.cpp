// Which boards could have anything to say about a cell, found without asking them.
#include "boards.hpp"

namespace croft::detail {

/// To anyone that a board is for.
bool Boards::is_blocked(Cell cell) const {
    return std::ranges::any_of(ways_, [&](Way way) { return !map_.open(cell, way); });
}

bool Boards::has_blocked_side(Cell cell) const {
    return std::ranges::any_of(ways_, [&](Way way) {
        return map_.costs(way, cell.z).with_neighbours(cell, [](auto cost_at) {
            return cost_at(1, 0) == 0 || cost_at(0, 1) == 0 || cost_at(-1, 0) == 0 || cost_at(0, -1) == 0;
        });
    });
}

/// Those that could offer something on a cell, going by what is on it.
Listeners Boards::boards_of_kinds_at(Cell cell, Listeners among) const {
    Listeners boards = on_any_cell_;
    const auto add = [&](KindId kind) { boards |= on_kind_[kind.index]; };
    if ((among & on_creatures_) != 0) {
        things_.each_kind_at(cell, add);
    } else {
        things_.each_kind_but_creatures_at(cell, add);
    }
    return boards & among;
}

Listeners Boards::boards_posted_at(Cell cell) const {
    Listeners boards = 0;
    postings_.each(cell, [&](const Posting& posting) { boards |= listener_of_[posting.board.index]; });
    return boards;
}

/// Leaves out those whose `only_near` rules out a cell's chunk.
Listeners Boards::boards_near(Cell cell, Listeners among) const {
    Listeners near = 0;
    each_bit(among, [&](int bit) {
        for (const Entry* entry : by_bit_[bit]) {
            if (!entry->offers.only_near || entry->offers.only_near(cell)) {
                near |= entry->board.listener_;
            }
        }
    });
    return near;
}

/// Leaves out the boards on which a cell has no posting, and could have none.
Listeners Boards::worth_asking(Cell cell, Listeners listeners, Listeners near) const {
    Listeners worth = boards_of_kinds_at(cell, listeners & near) | boards_posted_at(cell);
    if ((listeners & looking_beside_ & ~worth) != 0 && has_blocked_side(cell)) {
        for (const Cell side : sides) {
            if (map_.size().contains(cell + side) && is_blocked(cell + side)) {
                worth |= boards_of_kinds_at(cell + side, listeners & looking_beside_);
            }
        }
    }
    return listeners & worth;
}

} // namespace croft::detail
