// A blueprint takes its items, then its labour, and then stands. Buildings are repaired, and give their materials back
// when they are taken down or destroyed.
//
// A wall that has had its labour goes up only once that would shut in no colonist, no work and no material that another
// site needs. Idle colonists are sent out of its way.
#pragma once

#include <croft/rules/cancel.hpp>
#include <croft/world/rule.hpp>

namespace croft {

/// Lays a blueprint on each cell that can take one. Those of a large building are laid side by side from the top left.
struct Build {
    static constexpr std::string_view verb = "build";
    static constexpr Button button{"Lay blueprints, which your people supply and build", 'B'};
    KindId kind{};
    Area area{};
    int turn = 0; ///< quarter turns clockwise

    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("kind", kind);
        visit("area", area);
        visit("turn", turn);
    }
};

/// Marks the building on each cell, or else its floor.
struct Deconstruct {
    static constexpr std::string_view verb = "deconstruct";
    static constexpr Button button{"Take buildings down, and get their materials back"};
    Area area{};

    void fields(auto& visit) { visit("area", area); }
};

Rule building_rule();

} // namespace croft
