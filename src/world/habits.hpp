// Following each worker from job to job, to find those who go round in circles.
//
// When a job begins, it is summed up in one number with the state of the places that it goes to. If a pawn has lately
// begun a job with that number, then whatever it did there has been undone, or was nothing. A long streak of such jobs
// is nonsense, unless they make or use up something.
#pragma once

#include <croft/world/sense.hpp>

namespace croft {

class Sense::Habits {
public:
    explicit Habits(const World& world) : world_(world) {}

    /// For a creature whose job has ended in this tick. It may have another before the tick is over.
    void note_free(ThingId creature);
    /// After every step. Gives the pawns that have been found to go in circles.
    std::vector<Suspicion> follow_jobs();
    /// Takes in new workers, and suspects the walkers that get nowhere.
    void look(Lookout& lookout);

private:
    struct Habit {
        bool had_job = false;
        bool was_freed = false;
        std::deque<std::uint64_t> recent_jobs;
        int streak = 0;
        Tick streak_since = 0;
        /// A cell that it has stayed near since its job began, and how often that has changed.
        Cell anchor;
        std::uint64_t anchors = 0;
        /// It has been walking ever since the last look.
        bool walks_on = false;
        /// The most people that it has had to queue among, at this anchor.
        Tick throng = 0;
    };

    std::uint64_t sum_up(const Job& job) const;
    std::int64_t turnover() const;
    void suspect_if_stuck(Lookout& lookout, ThingId pawn, Habit& habit) const;
    std::optional<Suspicion> begin(ThingId pawn, Habit& habit, const Job& job) const;

    const World& world_;
    std::map<ThingId, Habit> habits_;
    /// As of the last tick. It is worked out only while someone has a streak.
    std::optional<std::int64_t> turnover_;
};

} // namespace croft
