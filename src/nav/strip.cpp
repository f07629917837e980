#include "strip.hpp"

#include "vectors.hpp"

#include <cstdlib>

namespace croft {

template <int Lanes>
bool Strip<Lanes>::cross(const CostView& ground, Cell from, Cell to) {
    const Cell offset = to - from;
    const bool along_x = std::abs(offset.x) > std::abs(offset.y);
    ground_ = ground;
    from_ = from;
    steps_ = steps_between(from, to);
    forward_ = along_x ? Cell{offset.x / steps_, 0} : Cell{0, offset.y / steps_};
    sideways_ = along_x ? Cell{0, 1} : Cell{1, 0};
    slope_ = (along_x ? offset.y : offset.x) * 65'536 / steps_;
    first_ = {most_margin + 1, lanes / 2};
    last_ = {first_.row + steps_, lanes / 2};
    return run_vectorised([this] { return cross_rows(); });
}

template <int Lanes>
bool Strip<Lanes>::cross_rows() {
    // Reading a row soon after it was written a cell at a time would stall the processor, so a few are laid ahead.
    constexpr int ahead = 4;
    begin_ = first_.row;
    end_ = last_.row + 1;
    for (int row = begin_; row < std::min(begin_ + ahead, end_); ++row) {
        lay_row(row);
    }
    values(begin_)[first_.lane] = 0;
    step_sideways(begin_);
    step_sideways(begin_);
    for (int row = begin_ + 1; row < end_; ++row) {
        if (row + ahead - 1 < end_) {
            lay_row(row + ahead - 1);
        }
        step_from(row - 1, row);
        step_sideways(row);
        if (row % 4 == 0 && std::ranges::min(std::span<const Value, lanes>(values(row), lanes)) == far) {
            return false;
        }
    }
    return value_at(last_) < far;
}

template <int Lanes>
void Strip<Lanes>::lay_row(int row) {
    const int along = row - first_.row;
    shifts_[row] = (along * slope_ + 32'768) >> 16;
    const int across = shifts_[row] - first_.lane;
    const Cell cell =
        from_ + Cell{forward_.x * along + sideways_.x * across, forward_.y * along + sideways_.y * across};
    ground_->line(cell, sideways_, std::span(rows_[row].costs).template subspan<padding, lanes>());
    std::fill_n(values(row), lanes, far);
}

/// Improves a row by the three steps into each cell from the row before or after it.
template <int Lanes>
void Strip<Lanes>::step_from(int other, int row) {
    const int shift = shifts_[row] - shifts_[other];
    const Value* __restrict here = costs(row);
    const Value* __restrict there = costs(other) + shift;
    const Value* __restrict before = values(other) + shift;
    Value* __restrict own = values(row);
#pragma GCC unroll 1
    for (int lane = 0; lane < lanes; ++lane) {
        const auto unless_blocked = [](int cost) { return static_cast<Value>(cost == 0 ? far : 0); };
        const auto by = [&](int side, int length) {
            return static_cast<Value>(before[lane + side] + length * (here[lane] + there[lane + side]));
        };
        const auto by_diagonal = [&](int side) {
            return static_cast<Value>(by(side, coarse_diagonal) | unless_blocked(here[lane + side]));
        };
        const auto diagonal =
            static_cast<Value>(std::min(by_diagonal(-1), by_diagonal(1)) | unless_blocked(there[lane]));
        const auto best = static_cast<Value>(std::min(by(0, coarse_straight), diagonal) | unless_blocked(here[lane]));
        own[lane] = std::min(own[lane], best);
    }
}

/// Improves a row by one step along it, either way.
template <int Lanes>
void Strip<Lanes>::step_sideways(int row) {
    const Value* here = costs(row);
    const Value* before = values(row);
    std::array<Value, lanes> after{};
#pragma GCC unroll 1
    for (int lane = 0; lane < lanes; ++lane) {
        const auto by = [&](int side) {
            return static_cast<Value>(before[lane + side] + coarse_straight * (here[lane] + here[lane + side]));
        };
        const auto best = static_cast<Value>(std::min(by(-1), by(1)) | (here[lane] == 0 ? far : 0));
        after[lane] = std::min(before[lane], best);
    }
    std::ranges::copy(after, values(row));
}

template <int Lanes>
bool Strip<Lanes>::prove(int per_mille, int rate) {
    rate_ = rate;
    return run_vectorised([&] { return prove_rows(per_mille); });
}

/// This is the invariant of A*: a walk that is cheaper than the limit passes through a cell whose improvement has not
/// been passed on, and whose cost and estimate add up to less than the limit.
template <int Lanes>
bool Strip<Lanes>::prove_rows(int per_mille) {
    constexpr int most_passes = 12;
    // Every walk pays for half a step on the last cell, which the estimates take to cost the least.
    const int at_last = coarse_straight * std::max(costs(last_.row)[last_.lane] - rate_, 0);
    const auto limit = [&] { return static_cast<Value>(std::max(value_at(last_) * per_mille / 1000 - at_last, 0)); };
    // Each row of turning back costs two steps, or two diagonals in the place of a step sideways.
    const int spare = limit() - rate_ * coarse_length({steps_, std::abs(shifts_[last_.row])});
    const int margin = std::clamp(spare / (rate_ * 4 * coarse_straight) + 2, 2, most_margin);
    for (int i = 0; i < margin; ++i) {
        lay_row(--begin_);
        lay_row(end_++);
    }
    std::array<bool, most_rows> due{};
    std::fill(&due[first_.row - 1], &due[last_.row + 2], true);
    for (int pass = 0; pass < most_passes; ++pass) {
        bool any = false;
        for (int i = begin_; i < end_; ++i) {
            const int row = pass % 2 == 0 ? begin_ + end_ - 1 - i : i;
            if (std::exchange(due[row], false) && improve(row, limit())) {
                due[row - 1] = due[row] = due[row + 1] = true;
                any = true;
            }
        }
        if (!any) {
            return !may_leave_below(limit());
        }
    }
    return false;
}

/// The least that a walk through each cell of a row could cost.
template <int Lanes>
auto Strip<Lanes>::least_totals(int row) const -> std::array<Value, lanes> {
    const auto along = static_cast<std::int16_t>(std::abs(last_.row - row));
    const auto aim = static_cast<std::int16_t>(last_.lane + shifts_[last_.row] - shifts_[row]);
    const auto rate = static_cast<std::int16_t>(rate_);
    const auto longest = static_cast<std::int16_t>(far / rate_);
    std::array<Value, lanes> totals{};
#pragma GCC unroll 1
    for (std::int16_t lane = 0; lane < lanes; ++lane) {
        const auto across = static_cast<std::int16_t>(std::abs(static_cast<std::int16_t>(lane - aim)));
        const auto length =
            static_cast<std::int16_t>(2 * coarse_straight * std::max(along, across) +
                                      2 * (coarse_diagonal - coarse_straight) * std::min(along, across));
        totals[lane] = static_cast<Value>(values(row)[lane] + std::min(length, longest) * rate);
    }
    return totals;
}

/// Says whether a cell has improved that a walk below the limit could pass through.
template <int Lanes>
bool Strip<Lanes>::improve(int row, Value limit) {
    std::array<Value, lanes> before{};
    std::copy_n(values(row), lanes, before.begin());
    if (row > begin_) {
        step_from(row - 1, row);
    }
    if (row + 1 < end_) {
        step_from(row + 1, row);
    }
    step_sideways(row);
    const std::array<Value, lanes> totals = least_totals(row);
    Value least = far;
#pragma GCC unroll 1
    for (int lane = 0; lane < lanes; ++lane) {
        least = std::min(least, static_cast<Value>(totals[lane] | (values(row)[lane] == before[lane] ? far : 0)));
    }
    return least < limit;
}

template <int Lanes>
bool Strip<Lanes>::may_leave_below(Value limit) const {
    std::array<Value, lanes> least{};
    least.fill(far);
    for (int row = begin_; row < end_; ++row) {
        const std::array<Value, lanes> totals = least_totals(row);
        if ((row == begin_ || row + 1 == end_) && std::ranges::min(totals) < limit) {
            return true;
        }
#pragma GCC unroll 1
        for (int lane = 0; lane < lanes; ++lane) {
            least[lane] = std::min(least[lane], totals[lane]);
        }
    }
    // Where rows are shifted, a diagonal leads out from the second lane.
    const int edge = slope_ == 0 ? 0 : 1;
    return std::min({least[0], least[edge], least[lanes - 1 - edge], least[lanes - 1]}) < limit;
}

template <int Lanes>
Direction Strip<Lanes>::direction_of_step(int rows, int sideways) const {
    return direction_of({forward_.x * rows + sideways_.x * sideways, forward_.y * rows + sideways_.y * sideways});
}

template <int Lanes>
void Strip<Lanes>::trace(Route& route) const {
    const std::array<Direction, 3> ahead{direction_of_step(1, -1), direction_of_step(1, 0), direction_of_step(1, 1)};
    // Of equal walks it takes the one farthest to one hand, so that streams going opposite ways keep apart.
    const int hand = forward_.x + forward_.y;
    const auto before = std::ssize(route);
    // Going back, any cell will do whose value and step add up to no more than this one's.
    for (Spot at = last_; value_at(at) != 0;) {
        const Value* here = costs(at.row) + at.lane;
        const int value = value_at(at);
        const auto fits = [&](int rows, int side) {
            const int row = at.row - rows;
            const int lane = at.lane + shifts_[at.row] - shifts_[row] - side;
            const Value* there = costs(row) + lane;
            const bool diagonal = rows != 0 && side != 0;
            const bool clear = !diagonal || std::min(there[side], here[-side]) != 0;
            const int length = diagonal ? coarse_diagonal : coarse_straight;
            return row >= begin_ && row < end_ && clear && values(row)[lane] + length * (*here + *there) <= value;
        };
        // Which of the three steps forward fits cannot be foreseen, so all are tried, with no branch.
        const unsigned forward = (fits(1, hand) ? 1 : 0) | (fits(1, 0) ? 2 : 0) | (fits(1, -hand) ? 4 : 0);
        if (forward != 0) [[likely]] {
            const int side = hand * (1 - std::countr_zero(forward));
            route.push_back(ahead[side + 1]);
            at = {at.row - 1, at.lane + shifts_[at.row] - shifts_[at.row - 1] - side};
            continue;
        }
        for (const auto& [rows, side] : {std::pair{0, 1}, {0, -1}, {-1, 0}, {-1, 1}, {-1, -1}}) {
            if (fits(rows, side)) {
                route.push_back(direction_of_step(rows, side));
                at = {at.row - rows, at.lane + shifts_[at.row] - shifts_[at.row - rows] - side};
                break;
            }
        }
    }
    std::reverse(route.begin() + before, route.end());
}

template class Strip<16>;
template class Strip<32>;

} // namespace croft
