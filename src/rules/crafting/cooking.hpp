// Food cooks while a hearth holds it or it lies beside one. Such things are few, and are simply updated each tick.
// When cooked food is left to burn, someone is called to take it off, out of bed if need be.
#pragma once

#include <croft/rules/alarm.hpp>
#include <croft/rules/hearths.hpp>
#include <croft/rules/rot.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {

class Cooking final : public Watcher {
public:
    explicit Cooking(Setup& setup);

    bool is_hearth(KindId kind) const { return hearths_.kinds().contains(kind); }
    const std::optional<Becoming>& becomes(KindId kind) const { return becomings_[kind.index]; }
    void fields(Visitor& visit) { visit("by_fire", by_fire_); }

private:
    void created(ThingId thing, ThingId source) override;
    void merging(ThingId from, int count, ThingId into) override;
    int ticks_cooked(ThingId thing) const { return cooked_.find(thing) != nullptr ? *cooked_.find(thing) : 0; }
    bool is_by_fire(ThingId thing) const;
    void follow(const Change& change);
    void cook();
    void call_someone(ThingId food);
    void add_use(Setup& setup);

    World& world_;
    Things& things_;
    Hearths hearths_;
    Alarm& alarm_;
    std::vector<std::optional<Becoming>> becomings_;
    Pool<int>& cooked_;
    std::map<ThingId, bool> by_fire_;
};

} // namespace croft
