// How one creature differs from its kind.
#pragma once

#include <croft/core/detail/compiler.hpp>

namespace croft {

struct Physique {
    static constexpr int most_percent = 250;

    int walk = 100; ///< its speed, as a percentage from 1
    int size = 100; ///< how large it is drawn, likewise
    int carries_more = 0;

    friend bool operator==(Physique, Physique) = default;
    void fields(auto& visit) {
        visit("walk", walk);
        visit("size", size);
        visit("carries_more", carries_more);
    }
};

} // namespace croft
