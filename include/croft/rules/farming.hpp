// Plots are cleared, tilled, sown, watered, harvested and sown again, until they are cancelled.
#pragma once

#include <croft/rules/cancel.hpp>
#include <croft/world/rule.hpp>

namespace croft {

/// Makes plots of the fertile cells that have no building on them.
struct Farm {
    static constexpr std::string_view verb = "farm";
    static constexpr Button button{"Lay out plots, which are tilled, sown, watered and harvested", 'F'};
    KindId kind{};
    Area area{};

    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("kind", kind);
        visit("area", area);
    }
};

/// Changes the crop of the plot on a cell, and of all that are joined to it and have the same; or removes them.
struct EditField {
    static constexpr std::string_view verb = "edit_field";
    static constexpr Button button{.hidden = true};
    Cell at{};
    KindId kind{};
    bool remove = false;

    std::optional<Objection> check(const Content& content) const { return Farm{.kind = kind}.check(content); }
    void fields(auto& visit) {
        visit("at", at);
        visit("kind", kind);
        visit("remove", remove);
    }
};

Rule farming_rule();

} // namespace croft
