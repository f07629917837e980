// The open list of a search: it gives back the value of least rank, and among equals mostly the newest.
//
// Nearly all of a search's ranks lie close together. Those go into a window of buckets, each a short sorted list, with
// bitmaps to find the first. Whatever falls outside the window, or deep into a long list, goes into a heap.
// Whether a list is empty cannot be foreseen, so that is handled with arithmetic, not with branches.
#pragma once

#include "heap.hpp"

#include <croft/map/map.hpp>

#include <bit>

namespace croft {

inline constexpr std::uint32_t no_value = UINT32_MAX;

/// A bucket takes 2^`Shift` ranks.
template <int Shift>
class Frontier {
public:
    std::size_t bytes() const { return sizeof(*this) + items_.size() * sizeof(Item); }

    void clear() {
        for (; used_rows_ != 0; used_rows_ &= used_rows_ - 1) {
            used_[std::countr_zero(used_rows_)] = 0;
        }
        items_.resize(1);
        others_.clear();
    }

    void push(Cost rank, std::uint32_t value) {
        if (used_rows_ == 0) {
            // Ranks mostly rise, but fall where an estimate is greedy.
            base_ = (rank >> Shift) - buckets / 4;
        }
        const auto bucket = static_cast<std::uint64_t>((rank >> Shift) - base_);
        const auto place = static_cast<std::uint32_t>(items_.size());
        Item& item = items_.emplace_back(rank, value, none);
        if (bucket >= buckets) [[unlikely]] {
            others_.push({rank, value, ~place});
            return;
        }
        std::uint32_t* link = &first_[bucket];
        *link *= static_cast<std::uint32_t>(used_[bucket / 64] >> bucket % 64 & 1);
        for (int passed = 0; items_[*link].rank < rank; link = &items_[*link].next) {
            if (++passed > longest_walk) [[unlikely]] {
                others_.push({rank, value, ~place});
                return;
            }
        }
        item.next = std::exchange(*link, place);
        used_[bucket / 64] |= std::uint64_t{1} << bucket % 64;
        used_rows_ |= std::uint64_t{1} << bucket / 64;
    }

    /// Takes the least, or gives `no_value` if there is none that ranks at most `bound`. An optional here would make
    /// a search a tenth slower.
    std::uint32_t pop(Cost bound = any_cost) {
        const int row = std::countr_zero(used_rows_) % 64;
        const int bucket = 64 * row + std::countr_zero(used_[row]) % 64;
        const Item least = items_[used_rows_ != 0 ? first_[bucket] : none];
        if (!others_.empty() && others_.top().rank < least.rank) [[unlikely]] {
            return others_.top().rank <= bound ? others_.pop().value : no_value;
        }
        if (least.rank > bound) {
            return no_value;
        }
        first_[bucket] = least.next;
        used_[row] &= used_[row] - (least.next == none ? 1 : 0);
        used_rows_ &= used_rows_ - (used_[row] == 0 ? 1 : 0);
        return least.value;
    }

private:
    static constexpr int buckets = 64 * 64;
    static constexpr int longest_walk = 12;
    /// The item that ends every list, and ranks above all.
    static constexpr std::uint32_t none = 0;

    struct Item {
        Cost rank = INT64_MAX;
        std::uint32_t value = 0;
        std::uint32_t next = none; ///< in the heap, less for a newer item

        bool operator<(const Item& other) const { return rank != other.rank ? rank < other.rank : next < other.next; }
    };

    Cost base_ = 0;
    std::uint64_t used_rows_ = 0;
    std::array<std::uint64_t, 64> used_{};
    std::array<std::uint32_t, buckets> first_{}; ///< of those that are used
    std::vector<Item> items_{1};
    Heap<Item> others_;
};

} // namespace croft
