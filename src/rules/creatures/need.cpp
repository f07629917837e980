#include <croft/rules/creatures.hpp>

namespace croft {
namespace {

Need::Def need_from_key(const Content& content, const std::string& name) {
    using Spans = std::pair<int, int>;
    const auto spans = content.read_each<Spans>(name, Form::creature, [](const Value& value) {
        value.allow({"lasts", "endures"});
        return Spans{value.at("lasts").number(1, max_ticks), value.at("endures").number(1, max_ticks)};
    });
    return {name, name, durations(spans, &Spans::first), durations(spans, &Spans::second)};
}

} // namespace

Need::Need(Setup& setup, const std::string& name, std::function<void(ThingId)> changed)
    : Need(setup, need_from_key(setup.world().content(), name), std::move(changed)) {}

Need::Need(Setup& setup, const Def& def, std::function<void(ThingId)> changed)
    : things_(setup.world().things()), name_(def.name), changed_(std::move(changed)) {
    Clocks& clocks = setup.world().clocks();
    // In this order, so that one that has just begun to endure does not expire in the same pass.
    enduring_ = &clocks.add({.name = def.timer + " endured",
                             .by_kind = def.endures,
                             .starts = [](KindId) { return false; },
                             .expire = changed_});
    lasting_ = &clocks.add({.name = def.timer, .by_kind = def.lasts, .expire = [this](ThingId creature) {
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
