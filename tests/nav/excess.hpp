#pragma once

#include <croft/map/ground.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace croft {

/// How much dearer than the cheapest some walks are.
class Excess {
public:
    /// `trip` is what a failure says of the worst.
    void add(Cost found, Cost least, const std::string& trip = {}) {
        ASSERT_GE(found, least) << "the route is not legal: " << trip;
        const double share = least > 0 ? static_cast<double>(found - least) / static_cast<double>(least) : 0;
        total_ += share;
        ++count_;
        if (share > worst_) {
            worst_ = share;
            worst_trip_ = trip;
        }
    }

    void expect_worst_within(double share) const {
        EXPECT_GT(count_, 100);
        EXPECT_LE(worst_, share) << worst_trip_;
    }
    void expect_mean_within(double share) const { EXPECT_LE(total_ / count_, share); }
    /// Those that hold for routes of any length.
    void expect_within_bounds() const {
        expect_mean_within(0.02);
        expect_worst_within(0.10);
    }

private:
    double total_ = 0;
    double worst_ = 0;
    std::string worst_trip_;
    int count_ = 0;
};

} // namespace croft
