// Who may have something to do on a tick, in index order, at almost no cost for those who do not.
//
// It is a wheel of bitmaps, and only a hint: an entry comes up at its tick and may come up early, if that tick is far
// off. The owner keeps the true tick as state, checks it, and calls `add` again. So an agenda is never saved.
#pragma once

#include <croft/core/cell.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace croft {

class Agenda {
public:
    void add(std::uint32_t index, Tick tick) {
        auto& words = wheel_[static_cast<std::size_t>(tick) % spokes];
        if (index / 64 >= words.size()) {
            words.resize(index / 64 + 1);
        }
        words[index / 64] |= std::uint64_t{1} << index % 64;
    }

    /// Replaces `due` with this tick's entries, and forgets them.
    void take(Tick tick, std::vector<std::uint32_t>& due) {
        due.clear();
        auto& words = wheel_[static_cast<std::size_t>(tick) % spokes];
        for (std::uint32_t word = 0; word < words.size(); ++word) {
            for (auto bits = words[word]; bits != 0; bits &= bits - 1) {
                due.push_back(word * 64 + std::countr_zero(bits));
            }
        }
        words.clear();
    }

private:
    static constexpr std::size_t spokes = 64;
    std::array<std::vector<std::uint64_t>, spokes> wheel_;
};

} // namespace croft
