// What things keep back while a lane changes them, as other lanes would write to the same place.
#pragma once

#include <croft/map/ground.hpp>
#include <croft/things/change.hpp>

#include <array>
#include <set>

namespace croft::detail {

/// Amounts that are to be added to totals. A few lines serve most bookings. A key may have several, which spares a
/// search.
template <class Line>
class Subtotals {
public:
    /// The last line with this hash, if it `matches`, or else a new one from `make`.
    Line& line(std::size_t hash, auto&& matches, auto&& make) {
        std::uint32_t& last = last_[hash % last_.size()];
        if (last >= lines_.size() || !matches(lines_[last])) {
            last = static_cast<std::uint32_t>(lines_.size());
            lines_.push_back(make());
        }
        return lines_[last];
    }
    void take(auto&& use) {
        for (const Line& each : lines_) {
            use(each);
        }
        lines_.clear();
    }

private:
    std::vector<Line> lines_;
    std::array<std::uint32_t, 61> last_{};
};

struct LaneBuffer {
    struct Booking {
        KindId kind;
        Cause cause;
        Ledger::Line units;
    };
    struct UnitChange {
        std::size_t place = 0;
        std::int64_t by = 0;
    };
    struct Notice {
        Cell cell;
        bool can_wait = false;
    };

    FactionId acting;
    std::vector<Change> changes;
    std::size_t first_change = 0; ///< where they go in the whole log
    Subtotals<Booking> bookings;
    Subtotals<UnitChange> units;
    std::vector<std::pair<Cell, Cover>> covers;
    std::vector<Notice> notices;
    /// Copies of the causes that the ledger had not seen, for changes to point to.
    std::set<std::string, std::less<>> new_causes;
};

} // namespace croft::detail
