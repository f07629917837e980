// The times of any number of ticks, in a fixed amount of memory.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>

namespace croft {

class Timings {
public:
    /// Gives the milliseconds that it took.
    double time(auto&& tick) {
        const auto start = std::chrono::steady_clock::now();
        tick();
        const double ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        add(ms);
        return ms;
    }
    void add(double ms) {
        total_ += ms;
        if (count_ == 0) {
            first_ = ms;
        } else {
            max_after_first_ = std::max(max_after_first_, ms);
        }
        ++count_;
        ++buckets_[std::min(static_cast<std::size_t>(std::log(std::max(ms / least, 1.0)) / std::log(ratio)),
                            buckets_.size() - 1)];
    }

    std::int64_t count() const { return count_; }
    double total() const { return total_; }
    double mean() const { return count_ > 0 ? total_ / static_cast<double>(count_) : 0; }
    double max() const { return std::max(first_, max_after_first_); }
    double first() const { return first_; }
    double max_after_first() const { return max_after_first_; }
    /// Up to 1% too high.
    double p99() const {
        std::size_t bucket = 0;
        for (std::int64_t below = buckets_[0]; below * 100 < count_ * 99; below += buckets_[bucket]) {
            ++bucket;
        }
        return std::min(max(), least * std::pow(ratio, static_cast<double>(bucket + 1)));
    }

private:
    static constexpr double least = 1e-5;
    static constexpr double ratio = 1.01;

    double total_ = 0;
    double first_ = 0;
    double max_after_first_ = 0;
    std::int64_t count_ = 0;
    std::array<std::int64_t, 2800> buckets_{};
};

} // namespace croft
