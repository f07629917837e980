#include "smoother.hpp"

#include "room.hpp"
#include "straight.hpp"

#include <cstdlib>

namespace croft {
namespace {

Cell offset_of(int direction, int steps) {
    return {offsets[direction].x * steps, offsets[direction].y * steps};
}

/// A route on even ground being pulled taut.
///
/// A route is as short as it can be, among those that pass each obstacle on the same side, when it has no bend that
/// could be moved inward. A bend is a sharp turn, or else a run between a step that turns into it and a step that turns
/// on out of it; cutting it makes one straight run between the same two cells. Runs move one at a time from `ahead` to
/// `done`. When one completes a bend whose cut is clear, the bend is taken off `done` and the cut is put back on
/// `ahead`, as it may make a new bend with what came before. Each cut shortens the route, so this ends, and it needs no
/// search and no test of a line of sight.
///
/// A walk within a tile is taut already, so only the bends that take in a wide crossing or a cut are looked at.
class Taut {
public:
    /// A cut crosses no cell that costs more than `dearest`. `done` and `ahead` are scratch.
    Taut(const CostView& ground, int dearest, Cell from, std::vector<Run>& done, std::vector<Run>& ahead)
        : ground_(ground), dearest_(dearest), x_(from.x), y_(from.y), done_(done), ahead_(ahead) {
        room_in(done_, 1);
    }

    void add(PackedRun run) {
        Run next{run.step(), run.length()};
        if (run.is_wide_crossing()) {
            turns_to_check_ = turns_in_a_bend;
        }
        if (turns_to_check_ <= 0) {
            append(next);
            return;
        }
        while (true) {
            if (next.direction == last_.direction || !cut_bend(next)) {
                append(next);
            }
            if (ahead_.empty()) {
                return;
            }
            next = ahead_.back();
            ahead_.pop_back();
            turns_to_check_ = turns_in_a_bend;
        }
    }

    std::span<const Run> runs() {
        done_[count_] = last_;
        return std::span(done_).subspan(1, count_);
    }

private:
    /// The turn into a step, the turn out of it, and the next.
    static constexpr int turns_in_a_bend = 3;
    static constexpr int no_direction = -1;

    /// Whether the route turns here cannot be foreseen, so this has no branch.
    void append(Run run) {
        const int turns = static_cast<int>(run.direction != last_.direction);
        room_in(done_, count_ + 2)[count_] = last_;
        count_ += turns;
        turns_to_check_ -= turns;
        last_ = {run.direction, run.steps + (1 - turns) * last_.steps};
        x_ += offsets[run.direction].x * run.steps;
        y_ += offsets[run.direction].y * run.steps;
    }

    void drop_last() { last_ = done_[--count_]; }

    bool cut_bend(Run out) {
        if (count_ == 0) {
            return false;
        }
        const int turn = (out.direction - last_.direction) & 7;
        const bool gentle = turn == 1 || turn == 7;
        const int in = gentle ? (last_.direction - turn) & 7 : last_.direction;
        if (gentle && done_[count_ - 1].direction != in) {
            return false;
        }
        const Cell along = offset_of(last_.direction, gentle ? last_.steps : 0);
        const Cell start = Cell{x_, y_} - along - offsets[in];
        const Cell across = offsets[in] + along + offsets[out.direction];
        const Run cut{direction_of(across), steps_between({}, across)};
        if (!ground_.is_clear(start, cut.step(), cut.steps, dearest_)) {
            return false;
        }
        if (gentle) {
            drop_last();
        }
        if (--last_.steps == 0) {
            drop_last();
        }
        if (out.steps > 1) {
            ahead_.push_back({out.direction, out.steps - 1});
        }
        if (cut.steps > 0) {
            ahead_.push_back(cut);
        }
        x_ = start.x;
        y_ = start.y;
        turns_to_check_ = turns_in_a_bend;
        return true;
    }

    CostView ground_;
    int dearest_;
    int x_; ///< where the last run ends
    int y_;
    int turns_to_check_ = 0;
    Run last_{no_direction, 0};
    int count_ = 0; ///< of the runs before the last. The first is in no direction
    std::vector<Run>& done_;
    std::vector<Run>& ahead_; ///< the next last
};

/// Stretches are searched again this many steps at a time, and the last few of each again with the next.
constexpr int longest_stretch = 64;
constexpr int shortest_stretch = 10;
constexpr int overlap = 10;

/// The first steps of a route, with the cell and the cost after each.
struct Stretch {
    std::array<Cell, longest_stretch + 1> cells;
    std::array<Cost, longest_stretch + 1> costs;
    int length = 0;

    /// Whether they stay well inside the strip between the first cell and the last.
    bool fits_a_strip() const {
        const Cell chord = cells[length] - cells[0];
        const int steps = steps_between(cells[0], cells[length]);
        int widest = 0;
        for (int i = 1; i < length; ++i) {
            const Cell offset = cells[i] - cells[0];
            widest = std::max(widest, std::abs(offset.x * chord.y - offset.y * chord.x));
        }
        return widest <= steps * (NarrowStrip::lanes / 2 - 3) && 4 * steps >= 3 * length;
    }
};

} // namespace

[[gnu::flatten]] void Smoother::pull_taut(const CostView& ground, int dearest, Cell from,
                                          std::span<const PackedRun> runs, Route& route) {
    Taut taut(ground, dearest, from, runs_, runs_ahead_);
    for (const PackedRun run : runs) {
        taut.add(run);
    }
    append_steps(taut.runs(), route);
}

void Smoother::polish(const CostView& ground, Cell from, std::span<const PackedRun> runs, Route& route) {
    ahead_.clear();
    append_steps(runs, ahead_);
    polish_ahead(ground, from, route);
}

int Smoother::pull_taut_and_polish(const CostView& ground, Cell from, std::span<const PackedRun> runs, Route& route) {
    ahead_.clear();
    pull_taut(ground, breach_cost, from, runs, ahead_);
    const int length = length_of(ahead_);
    polish_ahead(ground, from, route);
    return length;
}

void Smoother::polish_ahead(const CostView& ground, Cell from, Route& route) {
    std::ranges::reverse(ahead_);
    Stretch old; // NOLINT(cppcoreguidelines-pro-type-member-init): each part is written before it is read
    while (!ahead_.empty()) {
        old.length = std::min(longest_stretch, static_cast<int>(ahead_.size()));
        old.cells[0] = from;
        old.costs[0] = 0;
        for (int i = 0, here = ground.cost(from); i < old.length; ++i) {
            const Direction step = ahead_[ahead_.size() - 1 - i];
            old.cells[i + 1] = old.cells[i] + offsets[step];
            const int there = ground.cost(old.cells[i + 1]);
            old.costs[i + 1] = old.costs[i] + (is_diagonal(step) ? coarse_diagonal : coarse_straight) * (here + there);
            here = there;
        }
        while (old.length > shortest_stretch && (old.costs[old.length] >= NarrowStrip::far || !old.fits_a_strip())) {
            old.length = old.length * 3 / 4;
        }
        const Cell to = old.cells[old.length];
        stretch_.clear();
        if (to != from) {
            if (strip_.cross(ground, from, to) &&
                strip_.cost() < fine_cost(static_cast<Coarse>(old.costs[old.length]))) {
                strip_.trace(stretch_);
            } else {
                stretch_.assign(ahead_.rbegin(), ahead_.rbegin() + old.length);
            }
        }
        ahead_.erase(ahead_.end() - old.length, ahead_.end());
        if (!ahead_.empty()) {
            const std::ptrdiff_t again = std::min<std::ptrdiff_t>(overlap, std::ssize(stretch_) / 2);
            ahead_.insert(ahead_.end(), stretch_.rbegin(), stretch_.rbegin() + again);
            stretch_.erase(stretch_.end() - again, stretch_.end());
        }
        for (const Direction step : stretch_) {
            from = from + offsets[step];
        }
        route.append_range(stretch_);
    }
}

} // namespace croft
