// Changing the world on several threads, with the same result on any number.
//
// The map is cut into lanes, which are bands of rows. A piece of work belongs to the lane of its cell, and reaches no
// more than `Lanes::reach` rows from there. So two lanes that are not neighbours have no cell in common: the even ones
// run together, and then the odd ones. Within a lane, work is done in the order in which it was given.
//
// What lanes share, such as totals, logs and queues, is not written from a lane. Each lane has a buffer of its own, and
// the buffers are taken in afterwards, in the order of the lanes. They belong to the lane and never to the thread,
// which is why threads leave no trace.
#pragma once

#include <croft/core/cell.hpp>
#include <croft/core/threads.hpp>

#include <optional>
#include <span>
#include <vector>

namespace croft {

/// Where a callback may run. See docs/callbacks.md.
enum class Scope : std::uint8_t {
    serial, ///< on the world's own thread, while nothing else runs
    local,  ///< in a lane, while others run in theirs
};

class Lanes {
public:
    static constexpr int rows = 32;
    static constexpr int reach = rows / 2 - 1;
    /// Less work than this is not worth sorting into lanes. It affects results, so it does not follow the threads.
    static constexpr std::size_t worth_sharing = 48;

    /// A store that work in lanes changes.
    class Client {
    public:
        virtual ~Client() = default;
        /// Before a run. `loads` is how many pieces of work each lane has.
        virtual void open_lanes(std::span<const std::uint32_t> /*loads*/) {}
        /// After it, to take in the lanes' buffers.
        virtual void close_lanes(Threads& threads) = 0;
    };

    explicit Lanes(Size size) : lanes_(count_on(size)) {}

    static constexpr int count_on(Size size) { return (size.height + rows - 1) / rows; }
    static constexpr int of(Cell cell) { return cell.y / rows; }
    /// The lane that this thread is running, or -1.
    static int current() { return current_; }
    static bool is_in_lane() { return current_ >= 0; }
    /// Whether this thread may change what is on a cell.
    static bool reaches(Cell cell) {
        return current_ < 0 || (cell.y >= current_ * rows - reach && cell.y < (current_ + 1) * rows + reach);
    }

    int count() const { return static_cast<int>(lanes_.size()); }
    /// It must outlive this. They are opened and closed in the order of adding.
    void add(Client& client) { clients_.push_back(&client); }

    /// Calls `work(items)` once for each lane that has any, with its items in rising order. `place_of(item)`, which
    /// runs on several threads, gives the cell of each item below `count`, or none if it cannot go in a lane. Those are
    /// given back, in order, for the caller to do. If there are too few to share, that is all of them.
    std::span<const std::uint32_t> run(Threads& threads, std::size_t count,
                                       const std::function<std::optional<Cell>(std::uint32_t)>& place_of,
                                       const std::function<void(std::span<const std::uint32_t>)>& work);

    /// Does it now. Called from a lane, it does it on the world's own thread once every lane has finished and every
    /// client is closed, in the order of the lanes.
    template <class Work>
    void serially(Work&& work) {
        if (is_in_lane()) {
            lanes_[current_].later.emplace_back(std::forward<Work>(work));
        } else {
            work();
        }
    }

private:
    struct alignas(64) Lane {
        std::vector<std::function<void()>> later;
    };

    void sort_into_lanes(Threads& threads, std::size_t count,
                         const std::function<std::optional<Cell>(std::uint32_t)>& place_of);
    std::span<const std::uint32_t> items_of(std::size_t lane) const;
    void close(Threads& threads);

    /// It is set only while `run` has a thread in a lane, so worlds share nothing through it.
    static inline thread_local int current_ = -1;

    std::vector<Lane> lanes_;
    std::vector<Client*> clients_;
    // Working memory. In the last three, the items that are in no lane count as one more lane.
    std::vector<std::uint32_t> busy_;
    std::vector<std::uint16_t> lane_of_; ///< by item
    std::vector<std::uint32_t> loads_;
    std::vector<std::uint32_t> ends_;
    std::vector<std::uint32_t> items_;
};

/// A buffer for each lane.
template <class T>
class ByLane {
public:
    explicit ByLane(Size size) : all_(Lanes::count_on(size)) {}

    /// That of the lane that this thread is running.
    T& here() { return all_[Lanes::current()].value; }
    T& operator[](std::size_t lane) { return all_[lane].value; }
    std::size_t size() const { return all_.size(); }
    /// In the order of the lanes.
    void each(auto&& use) {
        for (Padded& lane : all_) {
            use(lane.value);
        }
    }

private:
    /// So that two threads do not write to one cache line.
    struct alignas(64) Padded {
        T value{};
    };

    std::vector<Padded> all_;
};

} // namespace croft
