// The steward of crafts keeps one being studied, and builds what the town's learning, its goals and its comfort call
// for.
#include "land.hpp"
#include "wants.hpp"

#include <croft/rules/story/lives.hpp>

namespace croft {
namespace {

void choose_a_craft(Office& office) {
    Keys crafts = office.handbook.learns;
    crafts.append_range(LearnCraft::choices("craft", office.world.content()));
    for (const std::string& craft : crafts) {
        if (!office.reference.crafts.knows(office.faction, craft) && office.give(LearnCraft{craft})) {
            office.say(concat("chose ", spaced(craft), ", as nothing was being studied"));
            return;
        }
    }
    office.wait("there is nothing more to study in this age");
}

} // namespace

void learn_crafts(Office& office) {
    if (!office.reference.crafts.is_studying(office.faction)) {
        choose_a_craft(office);
    }
    const Wants wants(office);
    Land land(office);
    const auto is_short = [&](KindId kind, std::int64_t wanted) {
        return office.planned(kind) == 0 && office.have(kind) < wanted;
    };
    for (const Amount goal : office.reference.crafts.wanted_for_goals(office.faction)) {
        // Walls come with the houses.
        const Kind& kind = office.world.content()[goal.kind];
        const bool is_a_wall = kind.cover.barrier != Barrier::none && !kind.is_large();
        if (!is_a_wall && wants.could_build(goal.kind) && is_short(goal.kind, goal.count) &&
            land.place(goal.kind, Lot::Use::workshops, "a goal of the age calls for it")) {
            return;
        }
    }
    for (const Quota& amenity : office.handbook.amenities) {
        if (wants.can_build(amenity.kind) && is_short(amenity.kind, amenity.of(office.people))) {
            const bool is_graveyard = office.world.content()[amenity.kind].key("graveyard") != nullptr;
            land.place(amenity.kind, is_graveyard ? Lot::Use::graveyard : Lot::Use::workshops,
                       concat(office.people, " people had only ", office.have(amenity.kind)));
        }
    }
}

} // namespace croft
