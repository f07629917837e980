// Finding the idlers who should go to open work.
//
// It starts from the work, a block of the map at a time: a *spot* is the cells of one open shelf in one block. A spot
// calls the idlers who are nearest to it, no more of them than it has tasks. If none is within a commute, it calls only
// as many as the census says should make the trek. So the cost follows the blocks that have work, and not the idlers.
//
// Spots are listed in an order that depends on history, as zones are. Nothing that comes out depends on that order.
#pragma once

#include "planner.hpp"

namespace croft::detail {

/// Which blocks are looked at in a tick. Among many pawns, the rows of blocks take turns. Looking for idlers who are
/// more than a commute away costs more and matters less, so the blocks of a row take turns at that too.
struct Sweep {
    int period = 1;
    Tick now = 0;

    static Sweep among(std::int64_t workers, Tick now);
    /// The ticks in which every block has had each of its turns.
    int whole() const { return period * period; }
    bool looks_at(Cell cell) const { return (cell.y / CellSet::block_side + now) % period == 0; }
    bool looks_far_from(Cell cell) const { return (cell.x / CellSet::block_side + now / period) % period == 0; }
};

class Calling {
public:
    struct Called {
        std::uint32_t pawn = 0;
        Distance away = 0;
        Call call;
    };

    Calling(const WorkRegistry& registry, const Boards& boards, const Workers& workers, const Census& census,
            const Crowd& crowd, const Things& things);

    /// Lists the spots of one work whose turn it is.
    void begin(WorkId work, Sweep sweep, Threads& threads);
    /// Up to `most_each` idlers for each of those that still has any, the nearest first. The world may change between
    /// calls, but for its zones. They are valid until it does.
    std::span<const Called> pick(std::size_t most_each, Threads& threads, std::deque<Planner>& planners);

private:
    /// One shelf that was open when the spots were listed.
    struct Source {
        ZoneId zone;
        Topic topic = 0;
        const Shelf* shelf = nullptr; ///< null if it has since gone or closed
        Shelves takers;
        std::vector<Cell> blocks;
    };
    struct Spot {
        std::uint32_t source = 0;
        Cell cell;        ///< in its block; once it has a taker, its first task
        WalkerId taker{}; ///< the nearest, as the crow flies; none if it can call nobody
        Distance away = 0;
        std::optional<Trek> trek{};
    };

    void look_up_sources();
    void find_taker(Spot& spot) const;
    void pick_for(const Spot& spot, std::size_t most, Router& router, std::vector<Called>& picked) const;

    const WorkRegistry& registry_;
    const Boards& boards_;
    const Workers& workers_;
    const Census& census_;
    const Crowd& crowd_;
    const Things& things_;

    WorkId work_;
    Sweep sweep_;
    bool is_fresh_ = false; ///< whether the sources are as `begin` found them
    std::vector<Source> sources_;
    std::vector<Spot> spots_;
    std::vector<const Spot*> calling_;
    std::vector<std::vector<Called>> picked_; ///< for each of those
    std::vector<Called> called_;
};

} // namespace croft::detail
