// The cheapest walk within a narrow strip along the straight line between two cells.
//
// The strip is cut into rows across its longer axis, each a vector or two wide. One pass from row to row finds the
// cheapest walk that keeps going forward, at a few dozen instructions a row whatever the ground, where A* would take as
// long for each cell. That is nearly always the cheapest of all. To prove it, further passes go over the rows in which
// a cheaper walk could still lie, and the edges of the strip are checked for one that leaves it.
#pragma once

#include "coarse.hpp"

#include <croft/nav/route.hpp>

namespace croft {

template <int Lanes>
class Strip {
public:
    static constexpr int lanes = Lanes;
    static constexpr int most_steps = 100;
    using Value = std::uint16_t;
    /// Stands for "no way", and so is too much for a walk to cost, in coarse costs. A step can be added to it.
    static constexpr Value far = 0x7fff;

    /// Finds the cheapest walk that keeps going forward, and says whether there is one that is cheap enough to count.
    /// The cells are on one level, and from 1 to `most_steps` apart.
    bool cross(const CostView& ground, Cell from, Cell to);
    /// Looks on, until no walk can cost less than `per_mille` of the one that it has. False if one might, outside the
    /// strip. No cell within reach costs less than `rate`, and no link is in the strip.
    bool prove(int per_mille, int rate);

    Cost cost() const { return fine_cost(value_at(last_)); }
    /// Appends the steps, which cost no more than that.
    void trace(Route& route) const;

private:
    /// Rows before the first cell and after the last, for walks that turn back.
    static constexpr int most_margin = 8;
    static constexpr int most_rows = most_steps + 1 + 2 * (most_margin + 1);
    /// A row's neighbours are read up to two lanes off its own, where there are blocked cells.
    static constexpr int padding = 8;

    struct alignas(32) Row {
        std::array<Value, lanes + 2 * padding> costs{};
        std::array<Value, lanes + 2 * padding> values = all_far();
    };
    struct Spot {
        int row = 0;
        int lane = 0;
    };

    static constexpr std::array<Value, lanes + 2 * padding> all_far() {
        std::array<Value, lanes + 2 * padding> values{};
        values.fill(far);
        return values;
    }
    const Value* costs(int row) const { return rows_[row].costs.data() + padding; }
    const Value* values(int row) const { return rows_[row].values.data() + padding; }
    Value* values(int row) { return rows_[row].values.data() + padding; }
    Value value_at(Spot spot) const { return values(spot.row)[spot.lane]; }

    // These are inlined so that every compiler gives them the widest vectors.
    [[gnu::always_inline]] inline void lay_row(int row);
    [[gnu::always_inline]] inline void step_from(int other, int row);
    [[gnu::always_inline]] inline void step_sideways(int row);
    [[gnu::always_inline]] inline std::array<Value, lanes> least_totals(int row) const;
    [[gnu::always_inline]] inline bool improve(int row, Value limit);
    [[gnu::always_inline]] inline bool may_leave_below(Value limit) const;
    [[gnu::always_inline]] inline bool cross_rows();
    [[gnu::always_inline]] inline bool prove_rows(int per_mille);
    Direction direction_of_step(int rows, int sideways) const;

    std::optional<CostView> ground_;
    Cell from_;
    Cell forward_;  ///< from one row to the next
    Cell sideways_; ///< from one lane to the next
    int steps_ = 0;
    int slope_ = 0; ///< in lanes for each 65,536 rows
    int rate_ = 0;
    Spot first_;
    Spot last_;
    int begin_ = 0; ///< the rows in use
    int end_ = 0;
    std::array<Row, most_rows> rows_;
    /// How far each row is shifted sideways from that of the first cell.
    std::array<int, most_rows> shifts_{};
};

using NarrowStrip = Strip<16>;
using WideStrip = Strip<32>;
extern template class Strip<16>;
extern template class Strip<32>;

} // namespace croft
