// Who may have something to do on a tick, in index order, at almost no cost for those who do not.
//
// An agenda is a wheel of sets, and only a hint: an entry comes up at its tick and may come up early, if that tick is
// far off. The owner keeps the true tick as state, checks it, and calls `add` again. So an agenda is never saved.
#pragma once

#include <croft/core/cell.hpp>

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace croft {

/// A bit for each index, and above those a bit for each word that has any set.
class IndexSet {
public:
    /// Makes room for the indexes below `count`.
    void reserve(std::size_t count) {
        if (count > words_.size() * word_bits) {
            used_.resize((count + indexes_in_a_group - 1) / indexes_in_a_group);
            words_.resize(used_.size() * word_bits);
        }
    }

    /// Threads may add at once, if there is room for their indexes.
    void add(std::uint32_t index) {
        if (index / word_bits >= words_.size()) [[unlikely]] {
            reserve(std::size_t{index} + 1);
        }
        set(words_, index);
        set(used_, index / word_bits);
    }

    /// Quicker than `add`, for a set that no other thread is using.
    void add_all(std::span<const std::uint32_t> indexes) {
        for (const std::uint32_t index : indexes) {
            reserve(std::size_t{index} + 1);
            words_[index / word_bits] |= std::uint64_t{1} << index % word_bits;
            used_[index / indexes_in_a_group] |= std::uint64_t{1} << index / word_bits % word_bits;
        }
    }

    /// Replaces `all` with the indexes, in order, and forgets them.
    void take(std::vector<std::uint32_t>& all) {
        all.clear();
        for (std::uint32_t group = 0; group < used_.size(); ++group) {
            for (auto used = std::exchange(used_[group], 0); used != 0; used &= used - 1) {
                const std::uint32_t word = group * word_bits + std::countr_zero(used);
                for (auto bits = std::exchange(words_[word], 0); bits != 0; bits &= bits - 1) {
                    all.push_back(word * word_bits + std::countr_zero(bits));
                }
            }
        }
    }

private:
    static constexpr std::uint32_t word_bits = 64;
    static constexpr std::uint32_t indexes_in_a_group = word_bits * word_bits;

    static void set(std::vector<std::uint64_t>& words, std::uint32_t bit) {
        const std::atomic_ref word(words[bit / word_bits]);
        const std::uint64_t mask = std::uint64_t{1} << bit % word_bits;
        if ((word.load(std::memory_order_relaxed) & mask) == 0) {
            word.fetch_or(mask, std::memory_order_relaxed);
        }
    }

    std::vector<std::uint64_t> words_;
    std::vector<std::uint64_t> used_;
};

class Agenda {
public:
    /// Makes room for the indexes below `count`. It costs almost nothing if there is room already.
    void reserve(std::size_t count) {
        if (count > reserved_) {
            reserved_ = count;
            for (IndexSet& spoke : wheel_) {
                spoke.reserve(count);
            }
        }
    }

    /// Threads may add at once, if there is room for their indexes.
    void add(std::uint32_t index, Tick tick) { spoke_of(tick).add(index); }
    /// Replaces `due` with this tick's entries, and forgets them.
    void take(Tick tick, std::vector<std::uint32_t>& due) { spoke_of(tick).take(due); }

private:
    static constexpr std::size_t spokes = 64;

    IndexSet& spoke_of(Tick tick) { return wheel_[static_cast<std::size_t>(tick) % spokes]; }

    std::array<IndexSet, spokes> wheel_;
    std::size_t reserved_ = 0;
};

} // namespace croft
