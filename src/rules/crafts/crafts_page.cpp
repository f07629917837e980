// What a player is told of the crafts and the ages.
#include <croft/core/text.hpp>
#include <croft/rules/story/crafts.hpp>
#include <croft/rules/story/lives.hpp>

namespace croft {

void Crafts::advise(Setup& setup) {
    setup.page("crafts", [this] { return page(); });
    setup.alerts([this](std::vector<ActiveAlert>& alerts) { alert(alerts); });
    setup.condition("age", [this] { return spaced(ages_[age_of(world_.faction())].name); });
    setup.condition("next age", [this] { return next_goal(); });
    // It is of all factions when nobody is asking, so that `--sense` sees that study comes to something.
    setup.level("study", [this] {
        std::int64_t ticks = 0;
        for (const auto& [faction, own] : learning_) {
            if (things_.is_open_to_view(faction) && own.studied.contains(own.studying)) {
                ticks += own.studied.at(own.studying);
            }
        }
        return static_cast<int>(ticks % max_ticks);
    });
    setup.explain_thing([this](ThingId thing) {
        if (!desks_.contains(thing)) {
            return std::string();
        }
        const FactionId owner = things_.owner(thing);
        if (!is_studying(owner)) {
            return std::string("no craft has been chosen for study");
        }
        const std::string& craft = learning(owner).studying;
        return concat(craft, " is ", percent_studied(owner, craft), "% learnt; ", study_.why(things_.cell(thing)));
    });
}

int Crafts::percent_studied(FactionId faction, const std::string& name) const {
    const auto& studied = learning(faction).studied;
    const std::int64_t ticks = studied.contains(name) ? studied.at(name) : 0;
    return static_cast<int>(std::clamp<std::int64_t>(100 * ticks / std::max(crafts_.at(name).study, 1), 0, 100));
}

void Crafts::alert(std::vector<ActiveAlert>& alerts) const {
    const FactionId faction = world_.faction();
    if (people_.units(faction) == 0) {
        return;
    }
    if (!is_studying(faction)) {
        if (std::ranges::any_of(crafts_,
                                [&](const auto& craft) { return why_not_studied(faction, craft.first).empty(); })) {
            alerts.push_back({"no_study"});
        }
    } else if (desks_.units(faction) == 0 && !desks_.kinds().empty()) {
        const auto slowest =
            std::ranges::min(desks_.kinds(), {}, [this](KindId desk) { return desk_pace_[desk.index]; });
        alerts.push_back({.kind = "no_desk", .lacks = slowest});
    }
}

std::string Crafts::next_goal() const {
    const FactionId faction = world_.faction();
    const int now = age_of(faction);
    for (const Goal& goal : ages_[now].goals) {
        if (!learning(faction).goals_met.contains(goal.name)) {
            const bool is_last = now + 1 == std::ssize(ages_);
            return concat(is_last ? "To crown the " : "To become a ", spaced(ages_[is_last ? now : now + 1].name), ": ",
                          goal.text, ".");
        }
    }
    return "";
}

PageRow Crafts::row_for(const std::string& name, const Craft& craft) const {
    const FactionId faction = world_.faction();
    PageRow row{.heading = name, .text = craft.text, .kinds = unlocked_by(craft)};
    const std::string reason = why_not_studied(faction, name);
    if (knows(faction, name)) {
        row.buttons.push_back({.label = "known"});
    } else if (learning(faction).studying == name) {
        row.percent = percent_studied(faction, name);
    } else if (reason.empty()) {
        row.buttons.push_back({"study", R"(do = "learn", craft = )" + toml_text(name),
                               concat("about ", counted(craft.study / ticks_per_hour, "hour"), " of study")});
    } else {
        row.buttons.push_back({.label = "not yet", .hint = reason});
    }
    return row;
}

std::vector<PageRow> Crafts::page() const {
    const FactionId faction = world_.faction();
    const int now = age_of(faction);
    std::vector<PageRow> rows{{concat("goals of the ", ages_[now].name)}};
    for (const Goal& goal : ages_[now].goals) {
        rows.push_back({learning(faction).goals_met.contains(goal.name) ? "done" : "to do", goal.text});
    }
    const auto add_crafts = [&](const std::string& title, auto&& belongs) {
        const std::size_t first = rows.size();
        for (const auto& [name, craft] : crafts_) {
            if (belongs(name, craft)) {
                rows.push_back(row_for(name, craft));
            }
        }
        if (rows.size() > first) {
            rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(first), {title});
        }
    };
    add_crafts("crafts to learn",
               [&](const std::string& name, const Craft& craft) { return craft.age <= now && !knows(faction, name); });
    for (int later = now + 1; later < std::ssize(ages_); ++later) {
        add_crafts("crafts of the " + ages_[later].name, [&](const std::string& name, const Craft& craft) {
            return craft.age == later && !knows(faction, name);
        });
    }
    add_crafts("crafts that are known", [&](const std::string& name, const Craft&) { return knows(faction, name); });
    return rows;
}

} // namespace croft
