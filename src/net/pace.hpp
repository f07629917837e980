// Holds work to a share of the host's time.
//
// What a piece of work will cost is known only once it is done, and any rule can add orders and previews. So work is
// timed, and is paid for afterwards by a rest. The timing decides only when an order is carried out, and the journal
// has that, so replays are unaffected.
#pragma once

#include <algorithm>
#include <chrono>

namespace croft {

using Clock = std::chrono::steady_clock;

class Pace {
public:
    /// Of time that has gone unused, this much can be spent later, which lets a burst of small work through.
    static constexpr Clock::duration most_saved = std::chrono::milliseconds(500);

    explicit Pace(Clock::duration longest_rest) : longest_rest_(longest_rest) {}

    /// Charges work to one who has one part in `parts` of the time.
    void charge(Clock::time_point start, Clock::time_point end, int parts) {
        rested_at_ = std::min(std::max(rested_at_, start - most_saved) + (end - start) * parts, end + longest_rest_);
    }
    bool is_rested(Clock::time_point when) const { return when >= rested_at_; }

private:
    Clock::duration longest_rest_;
    Clock::time_point rested_at_ = Clock::time_point::min();
};

} // namespace croft
