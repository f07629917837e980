// Orders that change the world by decree, for scenarios, tests and admins.
#pragma once

#include <croft/world/order.hpp>
#include <croft/world/rule.hpp>

namespace croft {

/// Makes things: all of them, or none if there is no room. Exactly one of `at`, `around`, `area` and `holder` says
/// where.
struct Spawn {
    static constexpr std::string_view verb = "spawn";
    static constexpr Button button{.hint = "Make things out of nothing", .sandbox = true};
    KindId kind{};
    int count = 1;
    std::optional<Cell> at{};            ///< items, as stacks, or else one thing
    std::optional<Cell> around{};        ///< one each, in a spiral over free cells
    std::optional<Area> area{};          ///< one each, on random free cells
    std::optional<std::string> holder{}; ///< items, in the hands of the thing with this name
    std::optional<Label> name{};         ///< of the first
    std::optional<int> rot{};            ///< percent
    std::optional<int> growth{};         ///< percent
    bool staggered = false;              ///< whether each is a random way through whatever time it has left
    /// If not given, they are the acting faction's, unless their kind is wild or another faction's.
    std::optional<std::string> faction{};
    int turn = 0; ///< quarter turns clockwise
    std::optional<KindId> material{};
    int quality = 0;

    static Keys choices(std::string_view field, const Content& content);
    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("kind", kind);
        visit("count", count);
        visit("at", at);
        visit("around", around);
        visit("area", area);
        visit("holder", holder);
        visit("name", name);
        visit("rot", rot);
        visit("growth", growth);
        visit("staggered", staggered);
        visit("faction", faction);
        visit("turn", turn);
        visit("material", material);
        visit("quality", quality);
    }
};

/// Makes cells what a letter of a map's rows stands for. What stood there goes, without drops.
struct SetCell {
    static constexpr std::string_view verb = "set_cell";
    static constexpr Button button{.hint = "Change the ground, or wall it", .sandbox = true};
    Area area{};
    std::string to{};

    static Keys choices(std::string_view field, const Content& content);

    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("area", area);
        visit("to", to);
    }
};

/// Harms everything there that has health.
struct Damage {
    static constexpr std::string_view verb = "damage";
    static constexpr Button button{.hint = "Harm everything here", .sandbox = true};
    Area area{};
    int amount = 10;

    std::optional<Objection> check(const Content& /*content*/) const { return outside("amount", amount, 1, max_ticks); }
    void fields(auto& visit) {
        visit("area", area);
        visit("amount", amount);
    }
};

Rule sandbox_rule();

} // namespace croft
