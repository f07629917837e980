#include <croft/rules/hands.hpp>
#include <croft/rules/hunting.hpp>
#include <croft/rules/needs.hpp>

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
    std::vector<ThingId> found;
    const auto is_other = [&](Index::Key key) { return key != pawn.index; };
    for (const Index::Key key :
         things_.index().nearest({&wanted.kind.index, 1}, things_.cell(pawn), wanted.count, range(pawn), is_other)) {
        found.push_back(things_.from_key(key));
    }
    return found;
}

std::vector<ThingId> Tracking::tracked_by(ThingId pawn) const {
    const Amount* wanted = wanted_.find(pawn);
    return wanted != nullptr ? sense(pawn, *wanted) : std::vector<ThingId>{};
}

} // namespace croft
