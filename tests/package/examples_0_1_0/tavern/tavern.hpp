// A rule of your own: casks of ale that ages, an order to brew it, a need for company, and a queue at the tap.
#pragma once

#include <croft/world/order.hpp>
#include <croft/world/rule.hpp>

struct Brew {
    static constexpr std::string_view verb = "brew";
    static constexpr croft::Button button{"Click a cask, to fill it with new ale", 'L'};
    croft::Cell at;
    int pints = 10;

    std::optional<croft::Objection> check(const croft::Content& /*content*/) const {
        return croft::outside("pints", pints, 1, 100);
    }
    void fields(auto& visit) {
        visit("at", at);
        visit("pints", pints);
    }
};

croft::Rule tavern_rule();
