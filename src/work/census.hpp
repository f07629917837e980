// How many pawns are at work in each district, and what follows from that: how far a pawn's priorities hold, and
// whether far work is worth the walk. Both depend on who is near, and never on how many there are elsewhere.
//
// It is derived from the jobs. A job counts at its site from its start, so those who are on their way count too.
#pragma once

#include <croft/work/workforce.hpp>

namespace croft::detail {

/// Work that is farther off than this is left first to idlers who are nearer.
inline constexpr Distance far_off = 32 * straight_length;

struct Trek {
    FactionId faction;
    WorkId work;
    Cell site;
    Distance length = 0;
    std::int64_t tasks = 0; ///< roughly how many jobs wait in the district

    /// To a cell of a shelf.
    static Trek to(const Things& things, Way way, WorkId work, const Shelf& shelf, Cell site, Distance length);
};

class Census {
public:
    /// A job has started or ended.
    struct Entry {
        Cell site;
        WorkId work;
        FactionId faction; ///< none if its creature is no worker
        std::int8_t change = 0;
    };

    explicit Census(Size size);

    /// Forgets every job.
    void reset(std::size_t works);
    void count(const Entry& entry, std::size_t works);

    /// Of every creature.
    std::int64_t jobs() const { return jobs_; }
    bool any_at(WorkId work) const { return work.index < by_work_.size() && by_work_[work.index] > 0; }
    /// In a cell's district and the eight round it.
    int workers_round(FactionId faction, Cell cell) const;
    /// How far from a cell a pawn's priorities hold. What is farther off is sure to have others nearer to it.
    Distance horizon(FactionId faction, Cell cell) const;
    /// How many more pawns should make a trek.
    std::int64_t room_for(const Trek& trek) const;
    /// Whether a cell of a work's shelf is passed over for its `Work::rival`.
    bool yields_to_rival(FactionId faction, const Work& work, const Shelf& shelf, Cell cell) const;

    /// Whether any count has changed since this was last set to false.
    bool changed = true;

private:
    /// Both are empty until the faction has had a job.
    struct Counts {
        std::vector<int> by_district;
        std::vector<int> by_district_and_work;
    };

    std::size_t district_of(Cell cell) const {
        return static_cast<std::size_t>(cell.y >> district_shift) * across_ + (cell.x >> district_shift);
    }

    int across_;
    int down_;
    std::int64_t jobs_ = 0;
    std::vector<int> by_work_;
    std::array<Counts, max_factions> factions_;
};

} // namespace croft::detail
