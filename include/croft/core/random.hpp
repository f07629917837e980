// Seeded random numbers that are the same with every compiler and standard library.
#pragma once

#include <croft/core/detail/compiler.hpp>

#include <cstdint>

namespace croft {

/// The SplitMix64 finaliser: every bit of the result depends on every bit of the argument.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

class Random {
public:
    /// Streams of one seed are independent, so a rule that draws from its own does not disturb the others.
    constexpr explicit Random(std::uint64_t seed = 0, std::uint64_t stream = 0)
        : state_(scramble(seed + golden) ^ scramble(stream)) {}

    constexpr std::uint64_t bits() { return scramble(state_ += golden); }
    /// From 0 to `bound` - 1.
    constexpr int below(int bound) { return static_cast<int>((bits() >> 32) * static_cast<unsigned>(bound) >> 32); }
    constexpr int between(int low, int high) { return low + below(high - low + 1); }
    constexpr bool chance(int percent) { return below(100) < percent; }

    void fields(auto& visit) { visit("state", state_); }

private:
    static constexpr std::uint64_t golden = 0x9e3779b97f4a7c15U;
    std::uint64_t state_;
};

} // namespace croft
