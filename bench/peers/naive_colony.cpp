#include "naive_colony.hpp"

#include <optional>
#include <unordered_set>

namespace croft::bench {
namespace {

struct Pawn {
    enum class Doing : std::uint8_t { nothing, felling, carrying };

    Cell cell;
    Cell goal;
    Doing doing = Doing::nothing;
    int ticks = 0;
};

int squared_distance(Cell a, Cell b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

std::optional<Cell> nearest_unclaimed(const std::unordered_set<std::uint32_t>& trees, const std::vector<bool>& claimed,
                                      Size size, Cell from) {
    std::optional<Cell> best;
    int least = INT32_MAX;
    for (const std::uint32_t tree : trees) {
        if (const int distance = squared_distance(from, unpack(tree));
            distance < least && !claimed[size.index(unpack(tree))]) {
            least = distance;
            best = unpack(tree);
        }
    }
    return best;
}

} // namespace

std::int64_t NaiveColony::run() const {
    std::unordered_set<std::uint32_t> standing;
    standing.reserve(trees.size());
    for (const Cell tree : trees) {
        standing.insert(pack_in_level(tree));
    }
    std::vector<bool> claimed(size.cell_count());
    std::size_t unclaimed = trees.size(); // so that idle pawns do not scan in vain
    std::vector<Pawn> colony;
    for (const Cell cell : pawns) {
        colony.push_back({cell});
    }
    std::int64_t stocked = 0;
    while (stocked < std::ssize(trees)) {
        for (Pawn& pawn : colony) {
            if (pawn.doing == Pawn::Doing::nothing) {
                if (const auto tree =
                        unclaimed > 0 ? nearest_unclaimed(standing, claimed, size, pawn.cell) : std::nullopt) {
                    claimed[size.index(*tree)] = true;
                    --unclaimed;
                    pawn = {pawn.cell, *tree, Pawn::Doing::felling};
                }
            } else if (pawn.cell != pawn.goal) {
                if (++pawn.ticks == ticks_per_cell) {
                    pawn.cell = pawn.cell + offsets[direction_of(pawn.goal - pawn.cell)];
                    pawn.ticks = 0;
                }
            } else if (pawn.doing == Pawn::Doing::carrying) {
                ++stocked;
                pawn = {pawn.cell};
            } else if (++pawn.ticks == tree_health) {
                standing.erase(pack_in_level(pawn.goal));
                const Cell store =
                    std::ranges::min(stockpiles, {}, [&](Cell cell) { return squared_distance(cell, pawn.cell); });
                pawn = {pawn.cell, store, Pawn::Doing::carrying};
            }
        }
    }
    return stocked;
}

} // namespace croft::bench
