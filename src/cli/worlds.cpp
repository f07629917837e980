#include "worlds.hpp"

#include <croft/ui/starts.hpp>

#include <filesystem>

namespace croft {
namespace {

/// A saved world can have an option turned on, and nothing else changed.
Rules rules_for_saved_world(const std::string& name, const Rules& rules, const ScenarioOptions& options) {
    const Error refusal{"--seed and --set are for scenarios: a saved world keeps what it has", name};
    if (options.seed) {
        throw BadInput(refusal);
    }
    std::vector<Value> layers;
    for (const std::string& text : options.settings) {
        const Result<Value> setting = Value::parse(text, "--set " + text);
        const auto turns_an_option_on = [&](const Value& key) {
            return key.is_true() && std::ranges::contains(options_of(rules), key.key());
        };
        if (!setting || !std::ranges::all_of(setting->members(), turns_an_option_on)) {
            throw BadInput(refusal);
        }
        layers.push_back(*setting);
    }
    return with_options(rules, layers);
}

} // namespace

bool is_same_file(const std::string& a, const std::string& b) {
    std::error_code ignored;
    return std::filesystem::equivalent(a, b, ignored);
}

void or_write_failure(const Result<>& result) {
    if (!result) {
        throw WriteFailure(result.error());
    }
}

std::string default_world(const std::string& declared, const Rules& rules) {
    const auto scenario = std::ranges::find(built_in_scenarios(), declared, &BuiltInScenario::name);
    return scenario != built_in_scenarios().end() && can_run(*scenario, rules) ? declared : "";
}

OpenWorld OpenWorld::open(const std::string& name, const std::string& save, const Rules& rules,
                          const ScenarioOptions& options, Console console) {
    if (!save.empty() && console.process != nullptr) {
        // Loading may already write to the file, and print notes.
        console.process->survive_failed_writes();
    }
    if (name.empty()) {
        const auto game = new_game_for(rules);
        if (!game) {
            throw BadInput({"these rules have no world of their own: name a scenario or a saved world"});
        }
        return {std::nullopt, or_throw(Scenario::from(game->scenario(game->usual_answers()), rules, options))};
    }
    if (is_built_in(name) || !WorldFile::looks_like_one(name)) {
        return {std::nullopt, or_throw(Scenario::open(name, rules, options))};
    }
    const Rules chosen = rules_for_saved_world(name, rules, options);
    WorldFile file =
        or_throw(WorldFile::open(name, is_same_file(name, save) ? WorldFile::Access::write : WorldFile::Access::read));
    auto world = or_throw(file.load(chosen, options.threads));
    for (const std::string& note : file.notes()) {
        console.err << printable(name) << ": " << note << '\n';
    }
    return {std::move(file), {std::move(world), name}};
}

void OpenWorld::save_to(const std::string& path, bool force) {
    if (file && is_same_file(file->path(), path)) {
        return;
    }
    if (std::error_code ignored;
        std::filesystem::exists(path, ignored) && !(force && std::filesystem::is_regular_file(path, ignored))) {
        throw BadInput(
            {force ? "it is not a file, and will not be replaced" : "it already exists; give --force to replace it",
             path});
    }
    auto created = WorldFile::create(path, scenario.world(), file ? &*file : nullptr);
    if (!created) {
        throw WriteFailure(created.error());
    }
    file = std::move(*created);
}

} // namespace croft
