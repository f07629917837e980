#include <croft/rules/creatures.hpp>

namespace croft {

Need::Need(Setup& setup, const std::string& name, std::function<void(ThingId)> changed)
    : things_(setup.world().things()), name_(name), changed_(std::move(changed)) {
    using Spans = std::pair<int, int>;
    const auto spans = things_.content().read_each<Spans>(name, Form::creature, [](const Value& value) {
        value.allow({"lasts", "endures"});
        return Spans{value.at("lasts").number(1, max_ticks), value.at("endures").number(1, max_ticks)};
    });
    Clocks& clocks = setup.world().clocks();
    // In this order, so that one that has just begun to endure does not expire in the same pass.
    enduring_ = &clocks.add({.name = name + " endured",
                             .by_kind = durations(spans, &Spans::second),
                             .starts = [](KindId) { return false; },
                             .expire = changed_});
    lasting_ =
        &clocks.add({.name = name, .by_kind = durations(spans, &Spans::first), .expire = [this](ThingId creature) {
                         enduring_->start(creature);
                         changed_(creature);
                     }});
    setup.details([this](ThingId thing, std::vector<Detail>& details) {
        if (applies(things_.kind_id(thing))) {
            details.push_back({name_, 100.0 * static_cast<double>(lacks(thing)) /
                                          static_cast<double>(lasts(thing) + endures(thing))});
        }
    });
}

Tick Need::lacks(ThingId creature) const {
    return lasts(creature) - lasting_->ticks_left(creature) +
           (wants(creature) ? endures(creature) - enduring_->ticks_left(creature) : 0);
}

void Need::add(ThingId creature, Tick ticks) {
    const Tick spare = lasts(creature) - lacks(creature) + ticks;
    lasting_->stop(creature);
    enduring_->stop(creature);
    if (spare > 0) {
        lasting_->start_for(creature, spare);
    } else if (endures(creature) + spare > 0) {
        enduring_->start_for(creature, endures(creature) + spare);
    }
    changed_(creature);
}

} // namespace croft
