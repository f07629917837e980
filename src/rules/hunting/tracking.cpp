#include <croft/rules/hands.hpp>
#include <croft/rules/hunting.hpp>
#include <croft/rules/skills.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {

Tracking::Tracking(Setup& setup)
    : things_(setup.world().things()), skills_(setup.find_state<Skills>()),
      wanted_(setup.component<Amount>("tracked")) {
    const Value& keys = things_.content().section("hunting");
    range_ = keys.at("tracks").number(0, max_map_side);
    range_per_level_ = keys.at("tracks_per_level").number(0, max_map_side);
    setup.order<Track>([this](const Track& order) {
        return pawn_named(things_, order.who).transform([&](ThingId pawn) {
            wanted_[pawn] = {order.kind, order.count};
        });
    });
    setup.sketch_thing([this](ThingId thing, Sketch& sketch) {
        for (const ThingId found : tracked_by(thing)) {
            sketch.line(things_.cell(thing), things_.cell(found), 2);
        }
    });
    setup.details([this](ThingId thing, std::vector<Detail>& details) {
        if (const Amount* wanted = wanted_.find(thing); wanted != nullptr && wanted->count > 0) {
            std::string text;
            for (const ThingId found : tracked_by(thing)) {
                text += concat(text.empty() ? "" : ", ", things_.describe(found));
            }
            details.push_back({.name = "senses",
                               .text = text.empty() ? concat("no ", things_.content()[wanted->kind].name, " within ",
                                                             counted(range(thing), "cell"))
                                                    : text});
        }
    });
}

int Tracking::range(ThingId pawn) const {
    return range_ + range_per_level_ * (skills_ != nullptr ? skills_->level(pawn, "hunting") : 0);
}

std::vector<ThingId> Tracking::sense(ThingId pawn, Amount wanted) const {
    const KindSet kind(things_, [&](const Kind& each) { return &each == &things_.content()[wanted.kind]; });
    // Another faction's stores and plans are not to be spied out.
    return kind.nearest_few(things_.cell(pawn), range(pawn), wanted.count, [&](ThingId other) {
        const Form form = things_.kind(other).form;
        return other != pawn &&
               ((form != Form::item && form != Form::site) || may_use(things_.owner(pawn), things_.owner(other)));
    });
}

std::vector<ThingId> Tracking::tracked_by(ThingId pawn) const {
    const Amount* wanted = wanted_.find(pawn);
    return wanted != nullptr ? sense(pawn, *wanted) : std::vector<ThingId>{};
}

} // namespace croft
