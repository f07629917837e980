// Stewards, to whom a player hands work over: one duty, and one area, at a time.
//
// A steward only looks at the world and gives the orders that a player could. It adds to what is there, and keeps off
// any lot of land or workshop where the player has withdrawn or changed what it ordered.
#pragma once

#include <croft/world/order.hpp>

namespace croft {

/// `duty` is "stocks", "farming", "housing", "crafts", "defence", "trade", "villages" or "all".
struct DutyOrder {
    std::string duty{};

    static Keys choices(std::string_view field, const Content& content);
    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) { visit("duty", duty); }
};

/// Hands a duty over in an area, beside any that it has there already; or else everywhere.
struct Appoint : DutyOrder {
    static constexpr std::string_view verb = "appoint";
    static constexpr Button button{"Hand a duty over to a steward, in this area"};
    static constexpr std::size_t most_areas = 64;
    std::optional<Area> area{};

    void fields(auto& visit) {
        DutyOrder::fields(visit);
        visit("area", area);
    }
};

/// Takes a duty back. What its steward has ordered stands.
struct Relieve : DutyOrder {
    static constexpr std::string_view verb = "relieve";
    static constexpr Button button{.hidden = true};
};

/// Tells the steward of stocks how many of an item to keep; or, with no count, to judge that itself.
struct KeepStock {
    static constexpr std::string_view verb = "keep_stock";
    static constexpr Button button{"Tell the steward of stocks how many of something to keep"};
    static constexpr int most = 1'000'000;
    KindId kind{};
    std::optional<int> count{};

    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("kind", kind);
        visit("count", count);
    }
};

/// Has the stewards lay out a new village about a cell, and give it a share of all that they build from then on.
struct FoundVillage {
    static constexpr std::string_view verb = "found_village";
    static constexpr Button button{"Have the stewards found a daughter village here"};
    static constexpr std::size_t most = 32;
    Cell at{};

    void fields(auto& visit) { visit("at", at); }
};

/// Copies the buildings and blueprints of an area, which must have a bed, as a plan for the steward of housing. While
/// it has any of the player's plans, it builds only those.
struct AdoptPlan {
    static constexpr std::string_view verb = "adopt_plan";
    static constexpr Button button{"Drag over a house, to have the steward of housing build more like it"};
    static constexpr std::size_t most = 16;
    static constexpr int longest_side = 11;
    Area area{};

    void fields(auto& visit) { visit("area", area); }
};

/// The steward of housing goes back to its own plans.
struct DropPlans {
    static constexpr std::string_view verb = "drop_plans";
    static constexpr Button button{.hidden = true};

    void fields(auto& /*visit*/) {}
};

} // namespace croft
