// One alarm for every danger. It gets people up, and off work that can wait.
#pragma once

#include <croft/rules/fitness.hpp>
#include <croft/things/kind_set.hpp>
#include <croft/world/setup.hpp>

namespace croft {

/// It is raised from systems, actions and reactions, and never from a plan.
class Alarm {
public:
    /// Nobody lies down for this many ticks after being stirred by an alarm.
    static constexpr int keeps_up_for = 300;

    struct Danger {
        Cell cell{};   ///< if it is blocked, as a wall is, the alarm is heard on both sides
        int range = 0; ///< in cells, by the walk
        std::size_t most = 4;
        /// Optional: whether it is any business of this worker's.
        std::function<bool(ThingId)> concerns{};
    };

    /// The world's one alarm. A built-in rule that calls this names "combat" and "resting" in its `after`.
    static Alarm& shared(Setup& setup);
    explicit Alarm(Setup& setup);

    /// Says that pawns at this action are lying down.
    void wakes_from(ActionId action) { resting_ = action; }
    bool keeps_up(ThingId pawn) const { return awake_->running(pawn); }
    bool is_resting(ThingId pawn) const { return work_.is_doing(pawn, resting_); }

    /// Gives the workers who hear of a danger; the caller gives them their jobs. Nobody under direct control
    /// hears, and the badly hurt only of what is upon them.
    std::vector<ThingId> call(const Danger& danger);
    /// For a danger that a kind of work answers. It wakes those who hear, and ends jobs of a later priority than that.
    void raise(const Danger& danger, WorkId answer);
    /// The same for one pawn, wherever it is. It says whether that ended its job.
    bool stir(ThingId pawn, WorkId answer);

private:
    bool hears(ThingId pawn, const Danger& danger);
    bool can_wait(ThingId pawn, WorkId answer) const;

    const Navigator& navigator_;
    const Things& things_;
    Workforce& work_;
    const Fitness& fitness_;
    KindSet workers_;
    Router router_;
    Timer* awake_ = nullptr;
    ActionId resting_;
};

} // namespace croft
