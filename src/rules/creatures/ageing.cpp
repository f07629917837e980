#include <croft/rules/creatures.hpp>

namespace croft {

Ageing::Ageing(Setup& setup, bool workers) : things_(setup.world().things()) {
    World& world = setup.world();
    TimerDef def{.name = workers ? "life" : "wild life",
                 .expire = [&world](ThingId creature) { world.things().kill(creature, "old age"); }};
    for (const Kind& kind : world.content().kinds()) {
        const Value* life = kind.works == workers ? kind.key("life") : nullptr;
        def.by_kind.emplace_back();
        adult_.emplace_back();
        if (life != nullptr) {
            Content::require_form(life->allow({"ticks", "adult", "spread"}), kind, Form::creature);
            def.by_kind.back() = {life->at("ticks").number(1, max_ticks), life->number_or("spread", 0, 0, 90)};
            adult_.back() = life->number_or("adult", 0, 0, def.by_kind.back().ticks);
        }
    }
    timer_ = &world.clocks().add(std::move(def));
    setup.on_change({.kinds = Form::creature, .what = {Change::What::arrived}}, [this, &world](const Change& change) {
        if (!timer_->applies(change.kind) || change.cause.empty() || change.cause == born ||
            !things_.alive(change.thing) || age(change.thing) > 0) {
            return;
        }
        const int grown_for = std::max(timer_->ticks_left(change.thing) - adult_[change.kind.index], 1);
        timer_->start_for(change.thing, grown_for - world.dice(change.thing, 1).below(grown_for / 2 + 1));
    });
    setup.details([this](ThingId thing, std::vector<Detail>& details) {
        if (timer_->running(thing)) {
            details.push_back({"age", static_cast<double>(age(thing)) / ticks_per_year});
        }
    });
}

} // namespace croft
