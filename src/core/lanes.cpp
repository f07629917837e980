#include <croft/core/error.hpp>
#include <croft/core/lanes.hpp>

#include <numeric>

namespace croft {
namespace {

/// Marks a thread as being in a lane, until it leaves by any way.
class InLane {
public:
    InLane(int& current, int lane) : current_(current) { current_ = lane; }
    InLane(const InLane&) = delete;
    InLane& operator=(const InLane&) = delete;
    ~InLane() { current_ = -1; }

private:
    int& current_;
};

} // namespace

std::span<const std::uint32_t> Lanes::items_of(std::size_t lane) const {
    return std::span(items_).subspan(ends_[lane] - loads_[lane], loads_[lane]);
}

void Lanes::sort_into_lanes(Threads& threads, std::size_t count,
                            const std::function<std::optional<Cell>(std::uint32_t)>& place_of) {
    lane_of_.resize(count);
    threads.for_each(count, 128, [&](std::size_t item, int) {
        const std::optional<Cell> place = place_of(static_cast<std::uint32_t>(item));
        lane_of_[item] = static_cast<std::uint16_t>(place ? of(*place) : this->count());
    });
    loads_.assign(lanes_.size() + 1, 0);
    for (const std::uint16_t lane : lane_of_) {
        ++loads_[lane];
    }
    ends_.resize(loads_.size());
    std::exclusive_scan(loads_.begin(), loads_.end(), ends_.begin(), 0U);
    for (std::uint32_t item = 0; item < count; ++item) {
        items_[ends_[lane_of_[item]]++] = item;
    }
}

std::span<const std::uint32_t> Lanes::run(Threads& threads, std::size_t count,
                                          const std::function<std::optional<Cell>(std::uint32_t)>& place_of,
                                          const std::function<void(std::span<const std::uint32_t>)>& work) {
    require(!is_in_lane(), "lanes cannot be run from a lane");
    items_.resize(count);
    if (count < worth_sharing) {
        std::iota(items_.begin(), items_.end(), 0U);
        return items_;
    }
    sort_into_lanes(threads, count, place_of);
    if (loads_.back() == count) {
        return items_;
    }
    for (Client* client : clients_) {
        client->open_lanes(std::span(loads_).first(lanes_.size()));
    }
    const auto run_every_other = [&](std::uint32_t first) {
        busy_.clear();
        for (std::uint32_t lane = first; lane < lanes_.size(); lane += 2) {
            if (loads_[lane] > 0) {
                busy_.push_back(lane);
            }
        }
        threads.for_each(busy_.size(), 1, [&](std::size_t i, int) {
            const InLane in_lane(current_, static_cast<int>(busy_[i]));
            work(items_of(busy_[i]));
        });
    };
    try {
        run_every_other(0);
        run_every_other(1);
    } catch (...) {
        // So that what was changed can still be looked at.
        close(threads);
        throw;
    }
    close(threads);
    return items_of(lanes_.size());
}

void Lanes::close(Threads& threads) {
    for (Client* client : clients_) {
        client->close_lanes(threads);
    }
    for (Lane& lane : lanes_) {
        for (const auto& work : std::exchange(lane.later, {})) {
            work();
        }
    }
}

} // namespace croft
