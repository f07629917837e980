// Making items from recipes at workshops, cooking by a hearth, and tools that speed work.
#pragma once

#include <croft/rules/cancel.hpp>
#include <croft/world/rule.hpp>

namespace croft {

/// Asks the workshop on a cell, or the one that is planned there, to follow a recipe.
struct Craft {
    static constexpr std::string_view verb = "craft";
    static constexpr Button button{"Click a workshop or a campfire, to have it follow a recipe", 'K'};
    static constexpr int most = 1'000'000;
    Cell at{};
    std::string recipe{};
    std::optional<int> count{}; ///< times; once, if neither this nor `keep` is given
    std::optional<int> keep{};  ///< whenever the colony has fewer than this of the product

    static Keys choices(std::string_view field, const Content& content);
    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("at", at);
        visit("recipe", recipe);
        visit("count", count);
        visit("keep", keep);
    }
};

/// Replaces a workshop's bill for a recipe, or adds it. A count of 0 removes it.
struct SetBill {
    static constexpr std::string_view verb = "set_bill";
    static constexpr Button button{.hidden = true};
    Cell at{};
    std::string recipe{};
    int count = 1;
    bool keep_in_stock = false; ///< whether the count is a stock to keep, and not the times to go
    bool sooner = false;        ///< whether it moves up the list by one

    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("at", at);
        visit("recipe", recipe);
        visit("count", count);
        visit("keep_in_stock", keep_in_stock);
        visit("sooner", sooner);
    }
};

struct Recipe {
    std::string name{};
    std::vector<KindId> workshops{};
    std::vector<Amount> items{};
    std::vector<Amount> makes{}; ///< the first is the product that is counted
    int labour = 0;              ///< 0 if the fire does the work
};

/// The `crafting` rule's part, for a later rule to read.
struct RecipeBook {
    std::span<const Recipe> recipes{};
};

/// The `crafting` rule's part, for a later rule to fill in.
struct Workmanship {
    /// Optional: the quality of what a pawn has just made. It is called from lanes, and changes nothing.
    std::function<int(ThingId pawn, KindId product)> quality{};
};

Rule crafting_rule();

} // namespace croft
