#include "repeat.hpp"

namespace croft {

Repeat::Repeat(const Value* value, Size single, std::size_t entries) : one_(single) {
    if (value == nullptr) {
        return;
    }
    if (value->list().size() != 2) {
        value->fail(concat("\"repeat\" must be [across, down], not ", value->shown()));
    }
    times_ = {value->list()[0].number(1, max_map_side), value->list()[1].number(1, max_map_side)};
    if (!Size{single.width * times_.width, single.height * times_.height}.valid()) {
        value->fail(concat(value->shown(), " copies of a map of ", single.width, " by ", single.height,
                           " pass the limit of ", max_map_side, " cells a side"));
    }
    if (std::max<std::size_t>(entries, 1) * times_.cell_count() > most_repeated_entries) {
        value->fail(concat(value->shown(), " copies pass the limit of ", most_repeated_entries, " spawns and orders"));
    }
}

Layout Repeat::whole(const Layout& single) const {
    Layout all{{one_.width * times_.width, one_.height * times_.height}};
    for (int y = 0; y < all.size.height && !single.letters.empty(); ++y) {
        for (int copy = 0; copy < times_.width; ++copy) {
            all.letters.append(single.letters, one_.index({0, y % one_.height}), one_.width);
        }
    }
    return all;
}

std::vector<Cell> Repeat::origins() const {
    std::vector<Cell> cells;
    times_.area().each([&](Cell copy) { cells.push_back({copy.x * one_.width, copy.y * one_.height}); });
    return cells;
}

} // namespace croft
