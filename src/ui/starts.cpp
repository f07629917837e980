#include <croft/ui/starts.hpp>

namespace croft {
namespace {

Keys names_of_rules(const Rules& rules) {
    Keys names;
    std::ranges::transform(rules, std::back_inserter(names), &Rule::name);
    return names;
}

std::optional<NewGame> plain_new_game(const Rules& rules) {
    const auto content = content_for(rules);
    if (!content) {
        return std::nullopt;
    }
    const std::string size = R"({ name = "size", unit = "cells a side", usual = 64, least = 16, most = 1024 })";
    const std::string ground = R"({ toml = "map.size = [${size}, ${size}]" })";
    Keys candidates;
    if (const auto worker = std::ranges::find_if(content->kinds(), &Kind::works); worker != content->kinds().end()) {
        const std::string workers = concat("spawn = [{ kind = ", toml_text(worker->name),
                                           ", count = ${people}, around = [${size/2}, ${size/2}] }]");
        candidates.push_back(concat("numbers = [", size, R"(, { name = "people", usual = 5, least = 1, most = 200 }])",
                                    "\nparts = [", ground, ", { toml = ", toml_text(workers), " }]"));
    }
    // The rules may have no way to spawn anyone.
    candidates.push_back(concat("numbers = [", size, "]\nparts = [", ground, "]"));
    for (const std::string& toml : candidates) {
        NewGame game = NewGame::read(or_throw(Value::parse(toml, "the new game")), nullptr);
        if (Scenario::from(game.scenario(game.usual_answers()), rules)) {
            return game;
        }
    }
    return std::nullopt;
}

} // namespace

/// Making the largest scenarios takes seconds. So this makes one cell of it, with all its content and rules, and then
/// looks up what its spawns and orders name.
bool can_run(const BuiltInScenario& scenario, const Rules& rules) {
    Value file = or_throw(Value::parse(scenario.text, std::string(scenario.name)));
    std::vector<Value> plans{file};
    if (const Value* towns = file.at("map").find("towns")) {
        plans.append_range(towns->members());
    }
    for (const char* key : {"map", "repeat", "expect", "spawn", "order"}) {
        file.take(key);
    }
    file.overlay(or_throw(Value::parse("map.size = [1, 1]", "")), 1);
    const auto made = Scenario::from(file, rules);
    if (!made) {
        return false;
    }
    const World& world = made->world();
    const auto is_known = [&](const Value& table) {
        const Value* verb = table.find("do");
        const Value* kind = table.find("kind");
        // A table with neither is what `take` gives for a list that is not there.
        return (verb == nullptr && kind == nullptr) ||
               (std::ranges::contains(world.verbs(), verb != nullptr ? verb->name() : table.key()) &&
                (kind == nullptr || world.kind(kind->name())));
    };
    return std::ranges::all_of(plans, [&](Value& plan) {
        const Value spawns = plan.take("spawn");
        const Value orders = plan.take("order");
        return std::ranges::all_of(spawns.one_or_more(), is_known) &&
               std::ranges::all_of(orders.one_or_more(), is_known);
    });
}

std::optional<NewGame> new_game_for(const Rules& rules) {
    return or_throw(presentation_for(rules)).new_game(names_of_rules(rules)).or_else([&] {
        return plain_new_game(rules);
    });
}

std::vector<BuiltInScenario> scenarios_for(const Rules& rules) {
    std::vector<BuiltInScenario> runnable;
    std::ranges::copy_if(built_in_scenarios(), std::back_inserter(runnable),
                         [&](const BuiltInScenario& scenario) { return can_run(scenario, rules); });
    return runnable;
}

} // namespace croft
