// The ages, and the goals that lead from each to the next.
#include <croft/core/text.hpp>
#include <croft/rules/story/crafts.hpp>
#include <croft/rules/story/lives.hpp>

namespace croft {

void Crafts::read_ages() {
    const Content& content = world_.content();
    for (const Value& keys : content.section("age").members()) {
        Age age{keys.allow({"place", "goals"}).key(), keys.at("place").number(0, 1000)};
        for (const Value& table : members_under(keys, "goals")) {
            Goal& goal = age.goals.emplace_back(table.allow({"text", "people", "crafts", "counts"}).key());
            goal.text = printable(table.at("text").text());
            goal.people = table.number_or("people", 0, 0, max_ticks);
            goal.crafts = table.number_or("crafts", 0, 0, max_ticks);
            for (const Value& least : members_under(table, "counts")) {
                goal.counts.push_back({content.kind_named(least.key(), least), least.number(1, max_ticks)});
            }
        }
        ages_.push_back(std::move(age));
    }
    if (ages_.empty()) {
        content.section("age").fail("there must be at least one age");
    }
    std::ranges::stable_sort(ages_, {}, &Age::place);
}

int Crafts::age_named(const Value& name) const {
    Keys names;
    std::ranges::transform(ages_, std::back_inserter(names), &Age::name);
    return static_cast<int>(name.choice("age", names));
}

bool Crafts::is_met(const Goal& goal, FactionId faction) const {
    return people_.units(faction) >= goal.people && std::ssize(learning(faction).known) >= goal.crafts &&
           std::ranges::all_of(goal.counts,
                               [&](Amount least) { return things_.units(least.kind, faction) >= least.count; });
}

std::vector<Amount> Crafts::wanted_for_goals(FactionId faction) const {
    std::vector<Amount> wanted;
    for (const Goal& goal : ages_[age_of(faction)].goals) {
        if (!learning(faction).goals_met.contains(goal.name)) {
            wanted.append_range(goal.counts);
        }
    }
    return wanted;
}

void Crafts::review_age(FactionId faction) {
    const int now = age_of(faction);
    const Age& age = ages_[now];
    bool are_all_met = true;
    for (const Goal& goal : age.goals) {
        if (learning(faction).goals_met.contains(goal.name)) {
            continue;
        }
        if (is_met(goal, faction)) {
            learning_[faction].goals_met.insert(goal.name);
            world_.announce_to(faction, "milestone", "Done: " + goal.text);
        } else {
            are_all_met = false;
        }
    }
    if (are_all_met && now + 1 < std::ssize(ages_)) {
        learning_[faction].age = now + 1;
        learning_[faction].goals_met.clear();
        world_.announce_to(
            faction, "age",
            concat("The ", age.name, " has become a ", ages_[now + 1].name, ", and there are new crafts to learn"));
    }
}

} // namespace croft
