// Food cooks while a hearth holds it or it lies beside one. It costs nothing meanwhile: a timer says when it is done.
// When cooked food is left to burn, someone is called to take it off, out of bed if need be.
#pragma once

#include <croft/rules/alarm.hpp>
#include <croft/rules/detail/warm_cells.hpp>
#include <croft/rules/hearths.hpp>
#include <croft/rules/rot.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {

class Cooking final : public Watcher {
public:
    explicit Cooking(Setup& setup);

    bool is_hearth(KindId kind) const { return hearths_.kinds().contains(kind); }
    const std::optional<Becoming>& becomes(KindId kind) const { return becomings_[kind.index]; }
    void fields(Visitor& visit);

private:
    void created(ThingId thing, ThingId source) override;
    void merging(ThingId from, int count, ThingId into) override;
    void add_timers();
    void add_reactions(Setup& setup);
    /// By the timers' clock, which moves on in the middle of a tick.
    Tick now() const { return done_->reading(Climate::outdoors).reading / units_per_tick; }
    int ticks_cooked(ThingId thing) const;
    bool is_by_fire(ThingId thing) const;
    void review(ThingId food);
    void review_round(Area hearth);
    void set_call(ThingId food);
    void call_someone(ThingId food);
    void add_use(Setup& setup);

    World& world_;
    Things& things_;
    Hearths hearths_;
    Alarm& alarm_;
    std::vector<std::optional<Becoming>> becomings_;
    KindSet cookable_;
    detail::WarmCells warm_{world_};
    Pool<int>& cooked_;        ///< in ticks, before it last came to the fire
    Pool<Tick>& heated_since_; ///< of what is by the fire
    // These two follow from those, and are set afresh whenever a stack changes.
    Timer* done_ = nullptr;
    Timer* next_call_ = nullptr;
};

} // namespace croft
