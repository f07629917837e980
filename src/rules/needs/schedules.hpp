// What each colonist is to do in each hour of the day. Most have no schedule, and cost nothing.
#pragma once

#include <croft/rules/hearths.hpp>
#include <croft/rules/needs.hpp>

namespace croft {

class Schedules {
public:
    enum class Hour : char { anything = 'a', work = 'w', sleep = 's', time_off = 'r' };

    explicit Schedules(Setup& setup);

    Hour now(ThingId pawn) const;

private:
    Result<> set(const SetSchedule& order);
    void begin_hour();
    std::optional<Job> plan_time_off(ThingId pawn) const;

    World& world_;
    Things& things_;
    Pool<std::string>& days_;
    Hearths hearths_{world_};
    Roaming relaxing_;
    Thought had_time_off_;
};

} // namespace croft
