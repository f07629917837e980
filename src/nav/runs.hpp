// A route as runs of like steps, which is shorter to keep and quicker to smooth.
#pragma once

#include <croft/nav/route.hpp>

#include <cstring>

namespace croft {

/// Up to 15 steps in a byte.
struct PackedRun {
    std::uint8_t bits = 0;

    static constexpr PackedRun of(Direction step, int length = 1) {
        return {static_cast<std::uint8_t>(length << 4 | step)};
    }
    /// One step over a border that could be crossed beside it too.
    static constexpr PackedRun wide_crossing(Direction step) { return of(step, 0); }
    Direction step() const { return bits & 15; }
    int length() const { return std::max(bits >> 4, 1); }
    bool is_wide_crossing() const { return bits >> 4 == 0; }
    PackedRun reversed() const { return {static_cast<std::uint8_t>(bits ^ 4)}; }
};

struct Run {
    int direction = 0;
    int steps = 0;

    Direction step() const { return static_cast<Direction>(direction); }
    int length() const { return steps; }
};

/// Appends the steps of some runs, packed or not.
template <class AnyRun>
void append_steps(std::span<const AnyRun> runs, Route& route) {
    // Writing too many steps at once is quicker than a loop whose end cannot be foreseen.
    constexpr int at_once = 16;
    unsigned count = 0;
    for (const AnyRun run : runs) {
        count += run.length();
    }
    const std::size_t before = route.size();
    route.insert(route.end(), std::size_t{count} + at_once, 0);
    Direction* steps = route.data() + before;
    for (const AnyRun run : runs) {
        std::memset(steps, run.step(), at_once);
        for (int done = at_once; done < run.length(); done += at_once) {
            std::memset(steps + done, run.step(), at_once);
        }
        steps += run.length();
    }
    route.erase(route.end() - at_once, route.end());
}

} // namespace croft
