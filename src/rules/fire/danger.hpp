// What fire means for creatures: it hurts them, they get out of it and out of hearths, and it raises the alarm.
#pragma once

#include <croft/rules/alarm.hpp>
#include <croft/rules/flames.hpp>
#include <croft/rules/hearths.hpp>

namespace croft {

class FireDanger {
public:
    FireDanger(Setup& setup, const Flames& flames);

    // Both are called once a round: the first before the fire spreads and the second after, so that whoever steps away
    // at once is not hurt.
    void hurt();
    void warn();
    void loaded() { hearth_cells_.reset(); }

private:
    std::vector<ThingId> creatures_in_flames() const;
    std::vector<ThingId> creatures_in_hearths();
    bool is_standing(ThingId creature) const;
    std::optional<Cell> refuge(ThingId creature, const std::optional<Goal>& work) const;
    void step_out(ThingId creature, const std::optional<Goal>& work);
    void raise_alarms();

    World& world_;
    Things& things_;
    Workforce& work_;
    const Flames& flames_;
    Hearths hearths_;
    Alarm& alarm_;
    // These two stand for a world whose content does not give them.
    int harm_ = 3;
    int alarm_range_ = 24;
    ActionId step_out_;
    /// Derived, and listed when first asked for after a hearth has changed.
    std::optional<std::vector<Cell>> hearth_cells_;
};

} // namespace croft
