// Areas that a player paints: the home area, in which what is burnt or broken is planned again, and three to which a
// worker can be kept. The home area grows round whatever is built.
#pragma once

#include <croft/world/order.hpp>
#include <croft/world/rule.hpp>

namespace croft {

/// Adds cells to the area "home", "a", "b" or "c"; or takes them out of it.
struct PaintArea {
    static constexpr std::string_view verb = "paint_area";
    static constexpr Button button{"Paint the home area, or one that people can be kept to"};
    static constexpr std::int64_t most_cells = 1 << 20;
    std::string name{};
    Area area{};
    bool erase = false;

    static Keys choices(std::string_view field, const Content& content);
    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("name", name);
        visit("area", area);
        visit("erase", erase);
    }
};

/// Keeps the work of one pawn, or of all, to an area, or lets it be "anywhere". They still leave it to eat and sleep.
struct KeepToArea {
    static constexpr std::string_view verb = "keep_to";
    static constexpr Button button{.hidden = true};
    std::optional<std::string> who{};
    std::string name{};

    static Keys choices(std::string_view field, const Content& content);
    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("who", who);
        visit("name", name);
    }
};

Rule areas_rule();

} // namespace croft
