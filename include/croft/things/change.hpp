// What has happened to a thing, for rules to react to.
#pragma once

#include <croft/things/ledger.hpp>
#include <croft/things/pool.hpp>

namespace croft {

struct Change {
    enum class What : std::uint8_t {
        arrived,   ///< created on the cell, or put there
        recounted, ///< its stack grew or shrank
        wounded,   ///< it lost its first health, or got the last back
        left,      ///< picked up, or moved off the cell
        ended,
        reowned, ///< it has a new owner
    };

    What what = What::arrived;
    KindId kind{};
    ThingId thing{};
    Cell cell{};   ///< its holder's, if it is held; the top left, if it is large
    Cause cause{}; ///< of its creation or its end, in the world's own copy
    FactionId owner{};
    std::uint8_t width = 1;
    std::uint8_t height = 1;

    Area area() const { return {cell, cell + Cell{width - 1, height - 1}}; }
};

} // namespace croft
