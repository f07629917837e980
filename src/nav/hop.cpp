#include "hop.hpp"

#include "open_steps.hpp"

#include <algorithm>
#include <bit>

namespace croft {
namespace {

class Hop {
public:
    Hop(const CostView& ground, const LeastLeft& least, Cost limit, int per_mille)
        : ground_(ground), least_(least), bound_(limit), per_mille_(per_mille) {}

    std::optional<Cost> cost() const { return cost_; }
    std::span<const Direction> steps() const { return std::span(best_).first(length_); }

    /// Tries every walk on from a cell, which was reached in `taken` steps. False if it gave up.
    bool go_on(Cell cell, Cost spent, std::size_t taken) {
        if (taken == most_steps || ++looks_ > most_looks) {
            return false;
        }
        std::array<Cost, 8> costs{};
        // Each is the least that a walk by a step could cost, above the step.
        std::array<Cost, 8> ranks{};
        std::size_t count = 0;
        for (unsigned open = open_steps(ground_, cell, spent, costs); open != 0; open &= open - 1) {
            const int d = std::countr_zero(open);
            const Cost total = costs[d] + least_(cell + offsets[d]);
            ranks[count] = total << 3 | d;
            count += static_cast<std::size_t>(total < bound_);
        }
        while (count > 0) {
            Cost& likeliest = *std::ranges::min_element(std::span(ranks).first(count));
            const Cost rank = std::exchange(likeliest, ranks[--count]);
            if (rank >> 3 >= bound_) {
                break;
            }
            const auto d = static_cast<Direction>(rank & 7);
            walk_[taken] = d;
            if (cell + offsets[d] == least_.goal()) {
                keep(costs[d], taken + 1);
            } else if (!go_on(cell + offsets[d], costs[d], taken + 1)) {
                return false;
            }
        }
        return true;
    }

private:
    static constexpr std::size_t most_steps = 8;
    static constexpr int most_looks = 20;

    void keep(Cost cost, std::size_t length) {
        cost_ = cost;
        bound_ = cost * per_mille_ / 1000;
        best_ = walk_;
        length_ = length;
    }

    CostView ground_;
    LeastLeft least_;
    Cost bound_; ///< only a walk that costs less is wanted
    int per_mille_;
    int looks_ = 0;
    std::array<Direction, most_steps> walk_{};
    std::array<Direction, most_steps> best_{};
    std::size_t length_ = 0;
    std::optional<Cost> cost_;
};

} // namespace

std::optional<Cost> hop(const CostView& ground, Cell from, const LeastLeft& least, Cost limit, int per_mille,
                        Route* route) {
    Hop search(ground, least, limit, per_mille);
    if (!search.go_on(from, 0, 0)) {
        return std::nullopt;
    }
    if (route != nullptr) {
        route->append_range(search.steps());
    }
    return search.cost();
}

} // namespace croft
