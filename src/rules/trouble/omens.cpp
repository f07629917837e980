// What a player is told of what is coming.
#include "tales.hpp"

#include <croft/core/text.hpp>
#include <croft/rules/story/goods.hpp>

namespace croft {

std::span<const Storyteller::Foretold> Storyteller::coming() const {
    const auto own = tales_.find(world_.faction());
    return own != tales_.end() ? std::span(own->second.coming) : std::span<const Foretold>{};
}

void Storyteller::advise(Setup& setup) {
    setup.page("omens", [this] {
        std::vector<PageRow> rows{{coming().empty() ? "nothing is foretold" : "what is coming"}};
        for (const Foretold& foretold : coming()) {
            rows.push_back(row_for(foretold));
        }
        return rows;
    });
    setup.questions([this](std::vector<PageRow>& questions) {
        for (const Foretold& foretold : coming()) {
            if (foretold.choice == 0 && !incidents_.at(foretold.incident).choices.empty()) {
                questions.push_back(row_for(foretold));
            }
        }
    });
    setup.alerts([this](std::vector<ActiveAlert>& alerts) {
        for (const Foretold& foretold : coming()) {
            if (incidents_.at(foretold.incident).is_threat) {
                alerts.push_back({"omen"});
            }
        }
    });
    setup.condition("foretold", [this] {
        Keys names;
        std::ranges::transform(coming(), std::back_inserter(names), &Foretold::incident);
        return listed(names);
    });
}

PageRow Storyteller::row_for(const Foretold& foretold) const {
    const Incident& incident = incidents_.at(foretold.incident);
    const Tick hours = (std::max(foretold.due, world_.tick()) - world_.tick()) / ticks_per_hour + 1;
    PageRow row{concat(foretold.incident, ", within ", counted(hours, "hour")),
                happenings_.words(incident.omen + ".", foretold.cast)};
    if (!incident.advice.empty()) {
        row.text += " " + happenings_.words(incident.advice, foretold.cast);
    }
    if (!incident.does.force.empty() && keeps_watch()) {
        const auto force = happenings_.muster(incident.does, strength(tales_.at(world_.faction())));
        row.text += concat(" The watch counts ", describe_goods(world_.content(), force), ".");
    }
    if (foretold.choice > 0) {
        row.text += concat(
            " The answer was: ", happenings_.words(incident.choices[foretold.choice - 1].label, foretold.cast), ".");
        return row;
    }
    for (int number = 1; const IncidentChoice& choice : incident.choices) {
        const std::vector<Amount> cost = cost_of(choice, foretold.cast);
        PageRow::Button button{happenings_.words(choice.label, foretold.cast)};
        if (!cost.empty()) {
            button.label += concat(" (", describe_goods(world_.content(), cost), ")");
        }
        if (seems_to_have(world_, world_.faction(), cost)) {
            button.order = concat(R"(do = "answer", incident = )", toml_text(foretold.incident), ", choice = ", number);
        } else {
            button.hint = "you do not have so much";
        }
        if (&choice == &incident.choices.back()) {
            button.hint = "this is what happens if you give no answer";
        }
        row.buttons.push_back(std::move(button));
        ++number;
    }
    return row;
}

} // namespace croft
