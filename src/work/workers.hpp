// What the workforce knows of each creature, and who is waiting to think.
#pragma once

#include "profiles.hpp"

#include <croft/core/column.hpp>

namespace croft::detail {

struct Worker {
    enum class State : std::uint8_t {
        unemployed, ///< it takes no work, or is controlled
        thinking,   ///< it is about to look for a job
        idle,       ///< it has found none, and waits to be called
        walking,
        acting,
    };

    ThingId thing;
    State state = State::unemployed;
    bool controlled = false;
    bool queued = false;
    bool performing = false; ///< only while its action runs, so not state
    bool is_local = false;   ///< whether its step can be done in a lane; derived
    Tick next_act = 0;
    Tick free_since = 0; ///< when it came free or was called, for reports, so not state
    WalkerId walker;     ///< derived, as is the next
    Way way{};
    Job job;
    std::shared_ptr<const Profile> profile; ///< null if its kind does not work
    std::string setback;                    ///< why its last job was aborted

    bool has_job() const { return state == State::walking || state == State::acting; }
    bool is_free() const { return state == State::thinking || state == State::idle; }

    /// The profile that it loads has only its preferences, by the saved world's numbers.
    void fields(auto& visit) {
        visit("thing", thing);
        visit("state", state);
        visit("controlled", controlled);
        visit("queued", queued);
        visit("next_act", next_act);
        visit("job", job);
        Preferences fresh;
        Preferences& preferences = profile && !visit.loading() ? const_cast<Preferences&>(profile->preferences) : fresh;
        visit("priorities", preferences.priorities);
        visit("unneeded", preferences.unneeded);
        if (visit.loading()) {
            profile = std::make_shared<const Profile>(std::move(fresh));
        }
        visit("setback", setback);
    }
};

class Workers {
public:
    Workers(Size size, const WorkRegistry& registry, Boards& boards, const Crowd& crowd, const Things& things);

    // They are numbered as their walkers are.

    std::size_t capacity() const { return all_.size(); }
    const Worker& operator[](std::uint32_t index) const { return all_[index]; }
    Worker& edit(std::uint32_t index) { return all_[index]; }
    /// Null if it is no creature.
    const Worker* find(ThingId pawn) const {
        const WalkerId walker = things_.walker(pawn);
        return walker ? &all_[walker.index] : nullptr;
    }
    Worker& edit(ThingId pawn);
    void prefetch(std::uint32_t index) const {
        __builtin_prefetch(&all_[index]);
        __builtin_prefetch(&all_[index].job.progress);
        __builtin_prefetch(&all_[index].profile);
        __builtin_prefetch(&all_[index].setback);
        crowd_.prefetch(WalkerId{index});
    }
    Cell cell_of(const Worker& worker) const { return crowd_.cell(worker.walker); }
    /// How many are of kinds that work.
    std::int64_t working_count() const { return working_count_; }
    const Profiles& profiles() const { return profiles_; }
    /// They are shelved by the numbers of their profiles.
    const Board& idlers() const { return boards_[idlers_]; }

    void add(ThingId creature);
    /// It must have no job.
    void remove(Worker& worker);
    /// Takes on its creature's faction. It must have no job.
    void enlist(Worker& worker);
    void set_state(Worker& worker, Worker::State state);
    void set_preferences(Worker& worker, const Preferences& preferences);
    /// Has one that has no job think, if it is the sort that does.
    void free_up(Worker& worker);
    /// Queues those that were freed in lanes.
    void take_in_lanes();

    /// The next tick on which anyone can act.
    Tick now = 0;

    /// Those who are to think, first come first served. Some may have been given a job since.
    std::deque<std::uint32_t> thinkers;

    /// `works` gives each saved work's number now, or -1.
    void fields(Visitor& visit, std::span<const int> works);

private:
    void adopt_preferences(Worker& worker, std::span<const int> works);

    const WorkRegistry& registry_;
    Boards& boards_;
    const Crowd& crowd_;
    const Things& things_;
    Profiles profiles_;
    BoardId idlers_;
    Column<Worker> all_;
    std::int64_t working_count_ = 0;
    ByLane<std::vector<std::uint32_t>> freed_;
};

} // namespace croft::detail
