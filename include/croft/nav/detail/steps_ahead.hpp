// The steps that a walker has yet to take, as a stack with the next on top.
//
// A step is four bits, and the top word is kept in place. So a route of up to 16 steps needs no other memory, and a
// longer one looks there once in 16 steps.
#pragma once

#include <croft/nav/route.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <ranges>
#include <span>
#include <utility>

namespace croft::detail {

class StepsAhead {
public:
    StepsAhead() = default;
    StepsAhead(const StepsAhead& other) : top_(other.top_), size_(other.size_) { reallocate(other.below(), 0); }
    StepsAhead(StepsAhead&& other) noexcept { swap(other); }
    StepsAhead& operator=(StepsAhead other) noexcept {
        swap(other);
        return *this;
    }
    ~StepsAhead() = default;

    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }
    Direction next() const { return step_in(top_, 0); }
    /// Counting from the next.
    Direction operator[](std::size_t i) const {
        const std::size_t in_top = size_ - below().size() * steps_in_a_word;
        if (i < in_top) {
            return step_in(top_, i);
        }
        return step_in(below().rbegin()[static_cast<std::ptrdiff_t>((i - in_top) / steps_in_a_word)],
                       (i - in_top) % steps_in_a_word);
    }
    bool takes_links() const {
        static_assert(first_link_step == 8 && max_links_at_a_cell == 8);
        constexpr Word link_bits = 0x8888'8888'8888'8888;
        return (top_ & link_bits) != 0 ||
               std::ranges::any_of(below(), [](Word word) { return (word & link_bits) != 0; });
    }
    /// In the order of walking.
    Route route() const {
        Route steps(size_);
        for (std::size_t i = 0; i < size_; ++i) {
            steps[i] = (*this)[i];
        }
        return steps;
    }

    void clear() {
        top_ = 0;
        size_ = 0;
    }
    void pop() {
        top_ >>= step_bits;
        --size_;
        if (size_ % steps_in_a_word == 0 && size_ > 0) {
            top_ = below_[size_ / steps_in_a_word - 1];
        }
    }
    void pop(std::size_t steps) {
        for (; steps > 0; --steps) {
            pop();
        }
    }
    void push(Direction step) {
        if (size_ % steps_in_a_word == 0 && size_ > 0) {
            const std::size_t full = below().size();
            if (full == room_) {
                reallocate(below(), full + 3);
            }
            below_[full] = std::exchange(top_, 0);
        }
        top_ = top_ << step_bits | step;
        ++size_;
    }
    /// Puts a route before the steps that it has.
    void push(std::span<const Direction> route) {
        for (const Direction step : std::views::reverse(route)) {
            push(step);
        }
    }

private:
    using Word = std::uint64_t;
    /// A vector would not leave a walker within two cache lines.
    using Words = Word[]; // NOLINT(*-avoid-c-arrays)
    static constexpr unsigned step_bits = 4;
    static constexpr unsigned steps_in_a_word = 16;

    static Direction step_in(Word word, std::size_t i) { return static_cast<Direction>(word >> step_bits * i & 15); }
    /// The full words under the top one, from the end of the route.
    std::span<const Word> below() const { return {below_.get(), empty() ? 0 : (size_ - 1) / steps_in_a_word}; }

    /// Keeps these words in new memory, with room for `spare` more.
    void reallocate(std::span<const Word> words, std::size_t spare) {
        room_ = static_cast<std::uint32_t>(words.size() + spare);
        if (room_ > 0) {
            auto copy = std::make_unique<Words>(room_);
            std::ranges::copy(words, copy.get());
            below_ = std::move(copy);
        }
    }
    void swap(StepsAhead& other) noexcept {
        std::swap(top_, other.top_);
        std::swap(size_, other.size_);
        std::swap(room_, other.room_);
        std::swap(below_, other.below_);
    }

    Word top_ = 0;
    std::uint32_t size_ = 0;
    std::uint32_t room_ = 0; ///< in words
    std::unique_ptr<Words> below_;
};

} // namespace croft::detail
