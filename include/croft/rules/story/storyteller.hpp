// The storyteller chooses incidents, foretells each, and brings it about when its time comes. Incidents are content.
//
// Something is foretold every day or two, and now and then it is a threat. A threat's strength goes by a faction's
// people, wealth, age and days, and a faction that has just lost people gets a weaker one, later.
#pragma once

#include <croft/world/order.hpp>

namespace croft {

/// Takes one of the choices of an incident that has been foretold. They are numbered from 1.
struct AnswerIncident {
    static constexpr std::string_view verb = "answer";
    static constexpr Button button{.hidden = true};
    std::string incident{};
    int choice = 1;

    static Keys choices(std::string_view field, const Content& content);
    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("incident", incident);
        visit("choice", choice);
    }
};

/// Foretells an incident now, whatever the season or the age. A sandbox order.
struct Foretell {
    static constexpr std::string_view verb = "foretell";
    static constexpr Button button{.hint = "Bring on an incident", .sandbox = true};
    std::string incident{};

    static Keys choices(std::string_view field, const Content& content) {
        return AnswerIncident::choices(field, content);
    }
    std::optional<Objection> check(const Content& content) const { return AnswerIncident{incident}.check(content); }
    void fields(auto& visit) { visit("incident", incident); }
};

} // namespace croft
