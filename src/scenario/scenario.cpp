#include "map_section.hpp"
#include "repeat.hpp"
#include "towns.hpp"
#include "user_content.hpp"

#include <croft/scenario/scenario.hpp>
#include <croft/scenario/spelling.hpp>

#include <filesystem>
#include <set>

namespace croft {
namespace {

constexpr int default_ticks = 1000;
/// In messages, a setting stands in place of a file's name.
constexpr std::string_view setting_prefix = "--set ";

Rules enabled_rules(const Value& file, Rules rules) {
    Keys names;
    std::ranges::transform(rules, std::back_inserter(names), &Rule::name);
    for (const Value& name : each_of(file, "disable")) {
        const std::string& unwanted = names[name.choice("rule", names)];
        std::erase_if(rules, [&](const Rule& rule) { return rule.name == unwanted; });
    }
    return rules;
}

/// Gives an error that has no place of its own that of `value`.
template <class T>
T or_fail_at(const Value& value, Result<T> result) {
    if (!result) {
        throw BadInput(result.error().file.empty() ? value.error(result.error().cause) : result.error());
    }
    return *std::move(result);
}

/// A value that is not TOML is taken as text, as the shell will have eaten its quotes.
Value read_setting(const std::string& text) {
    const std::size_t equals = text.find('=');
    const std::string source = concat(setting_prefix, text);
    if (equals == std::string::npos || text.contains('\n')) {
        throw BadInput({"a setting is KEY=VALUE, on one line", source});
    }
    return or_throw(Value::parse(text, source).or_else([&](const Error&) {
        return Value::parse(concat(text.substr(0, equals), "=", toml_text(trimmed(text.substr(equals + 1)))), source);
    }));
}

struct Entry {
    const Value* table = nullptr;
    bool is_spawn = false;
    Tick tick = 0;
    std::span<const Cell> origins;
};

/// In the order in which they happen.
std::vector<Entry> spawns_and_orders(std::span<const EntryGroup> groups) {
    std::vector<Entry> entries;
    for (const bool is_spawn : {true, false}) {
        for (const EntryGroup& group : groups) {
            for (const Value& table : each_of(group.entries, is_spawn ? "spawn" : "order")) {
                entries.push_back({&table, is_spawn, table.number_or("tick", 0, 0, max_ticks), group.origins});
            }
        }
    }
    std::ranges::stable_sort(entries, {}, &Entry::tick);
    return entries;
}

/// Refuses a name that no earlier spawn has given, so that a slip of the pen shows before the run and not in it.
void check_names(const Value& table, std::set<std::string>& names) {
    for (const char* key : {"who", "holder"}) {
        for (const Value& name : each_of(table, key)) {
            if (!names.contains(name.name())) {
                name.fail(names.empty() ? concat("unknown name ", name.shown(), ": no spawn before this has a \"name\"")
                                        : unknown_name("name", name.name(), Keys(names.begin(), names.end())));
            }
        }
    }
    if (const Value* name = table.find("name")) {
        check_printable(name->name(), *name);
        names.insert(name->name());
    }
}

void check_verb(const Value& where, const std::string& verb, const World& world, const Rules& every_rule) {
    if (std::ranges::contains(world.verbs(), verb)) {
        return;
    }
    const auto whole = World::create({.rules = every_rule, .layout = {{1, 1}}});
    where.fail(whole && std::ranges::contains((*whole)->verbs(), verb)
                   ? concat(in_quotes(verb), " belongs to a rule that \"disable\" leaves out")
                   : unknown_name("order", verb, world.verbs()));
}

/// Empty if the expectations hold for this run.
std::string why_skipped(const ScenarioOptions& options, std::uint64_t own_seed) {
    if (options.seed.value_or(own_seed) != own_seed) {
        return concat("it holds for the scenario's own seed, ", own_seed, ", and the run has seed ", *options.seed);
    }
    return options.settings.empty() ? "" : "it holds for the scenario's own values, and --set changes them";
}

} // namespace

std::span<const BuiltInScenario> built_in_scenarios() {
    static constexpr auto all = std::to_array<BuiltInScenario>({
#include "scenarios.inc"
    });
    return all;
}

bool is_built_in(std::string_view name) {
    return std::ranges::contains(built_in_scenarios(), folded(name), &BuiltInScenario::name);
}

Result<Scenario> Scenario::open(const std::string& name, const Rules& rules, const ScenarioOptions& options) {
    const auto make = [&](const Value& file) { return from(file, rules, options); };
    Keys names;
    for (const BuiltInScenario& built_in : built_in_scenarios()) {
        if (built_in.name == folded(name)) {
            return Value::parse(built_in.text, std::string(built_in.name)).and_then(make);
        }
        names.emplace_back(built_in.name);
    }
    if (std::error_code ignored;
        name.find_first_of("./") == std::string::npos && !std::filesystem::exists(name, ignored)) {
        return refuse(unknown_name("scenario or file", name, names));
    }
    return Value::read(name).and_then(make);
}

Result<Scenario> Scenario::from(const Value& file, const Rules& rules, const ScenarioOptions& options) {
    const auto make = [&](const ScenarioOptions& with) {
        return catch_bad_input([&] { return Scenario(file, or_throw(sorted_rules(rules)), with); });
    };
    Result<Scenario> scenario = make(options);
    if (scenario || scenario.error().file.starts_with(setting_prefix)) {
        return scenario;
    }
    // A setting can make some other value wrong. It is to blame if the fault goes when it is left out.
    for (const std::string& setting : options.settings) {
        ScenarioOptions fewer = options;
        std::erase(fewer.settings, setting);
        if (const auto trial = make(fewer); trial || trial.error().cause != scenario.error().cause) {
            return std::unexpected(blamed_on(scenario.error(), {.file = concat(setting_prefix, setting)}));
        }
    }
    return scenario;
}

Scenario::Scenario(Value file, const Rules& listed, const ScenarioOptions& options) : files_{file.error("").file} {
    // The options come first, as they decide which sections there are.
    std::vector<Value> settings;
    for (const std::string& text : options.settings) {
        settings.push_back(read_setting(text));
        if (std::ranges::contains(options_of(listed), settings.back().members()[0].key())) {
            file.set(settings.back());
        }
    }
    const Rules rules = with_options(listed, {&file, 1});
    Keys keys{"seed", "ticks", "disable", "content", "map", "repeat", "spawn", "order", "expect"};
    keys.append_range(top_level_keys(rules));
    const Keys sections = Content::section_names(content_keys(rules));
    std::vector<Value> content_settings;
    for (const Value& setting : settings) {
        if (std::ranges::contains(sections, setting.allow(keys).members()[0].key())) {
            content_settings.push_back(setting);
        } else {
            file.set(setting);
        }
    }
    const Value* seed = file.allow(keys).find("seed");
    const std::uint64_t own_seed = seed != nullptr ? seed->integer(0, INT64_MAX) : 1;
    ticks_ = file.number_or("ticks", default_ticks, 0, max_ticks);

    WorldDef def{
        .rules = enabled_rules(file, rules), .seed = options.seed.value_or(own_seed), .threads = options.threads};
    for (const Rule& rule : rules) {
        if (!std::ranges::contains(def.rules, rule.name, &Rule::name)) {
            def.left_out.push_back(rule.name);
        }
    }
    std::vector<Value> layers = read_layers(file, rules);
    const auto trace = [&](const Error& fault) { return traced_to_user(fault, rules, def.rules, layers); };
    auto content = content_for(rules, with_settings(rules, layers, content_settings));
    def.content = std::make_shared<const Content>(or_fail_at(file, std::move(content).transform_error(trace)));
    const Value& map = file.at("map");
    const Locate beside_the_file = [this](const Value& name) { return locate(name); };
    def.layout = read_map_section(map, "[map]", {"towns"}, *def.content, def.seed, beside_the_file);
    const Repeat repeat(file.find("repeat"), def.layout.size,
                        each_of(file, "spawn").size() + each_of(file, "order").size());
    def.layout = repeat.whole(def.layout);
    const Towns towns(map.find("towns"), def.layout.size, *def.content, def.seed, beside_the_file);
    towns.lay_ground(def.layout);
    world_ = or_fail_at(map, World::create(def).transform_error(trace));

    layers.append_range(content_settings);
    hints_ = likely_misspellings(*def.content, rules, layers, def.layout.letters);
    read_expectations(file, why_skipped(options, own_seed));
    std::vector<EntryGroup> groups = towns.groups(*world_);
    groups.push_back({std::move(file), repeat.origins()});
    queue_orders(groups, rules);
    check_expectations();
}

Scenario::Scenario(std::unique_ptr<World> world, std::string file)
    : world_(std::move(world)), ticks_(default_ticks), files_{std::move(file)} {}

std::string Scenario::locate(const Value& name) {
    const auto path = std::filesystem::path(files_.front()).parent_path() / trimmed(name.text());
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
        name.fail(concat("there is no file ", name.shown(), "; it was looked for at ", printable(path.string())));
    }
    return files_.emplace_back(path.string());
}

std::vector<Value> Scenario::read_layers(const Value& file, const Rules& rules) {
    std::vector<Value> layers;
    for (const Value& name : each_of(file, "content")) {
        layers.push_back(or_throw(Value::read(locate(name))));
        for (const std::string& option : options_of(rules)) {
            if (layers.back().flag(option) && !file.flag(option)) {
                name.fail(
                    concat(name.shown(), " is content for ", option, " = true, which this scenario does not have"));
            }
        }
        layers.back().allow(top_level_keys(rules));
    }
    layers.push_back(file);
    for (const Value& layer : layers) {
        check_entry_names(layer, rules);
    }
    return layers;
}

void Scenario::read_expectations(const Value& file, std::string_view why_skipped) {
    for (const Value& table : each_of(file, "expect")) {
        for (const Expectation& expectation : Expectation::read(table, ticks_, *world_)) {
            if (why_skipped.empty()) {
                expected_.emplace(expectation.tick, expectation);
            } else {
                skipped_.push_back(expectation.skipped(why_skipped));
            }
        }
    }
}

void Scenario::queue_orders(std::span<const EntryGroup> groups, const Rules& rules) {
    std::set<std::string> names;
    std::vector<std::pair<Entry, Command>> commands;
    for (const Entry& entry : spawns_and_orders(groups)) {
        const Value& table = *entry.table;
        const std::string verb = entry.is_spawn ? "spawn" : table.at("do").name();
        check_verb(entry.is_spawn ? table : table.at("do"), verb, *world_, rules);
        const Keys others = entry.is_spawn ? Keys{"tick", "spread"} : Keys{"tick", "spread", "do"};
        const int spread = table.number_or("spread", 0, 0, max_ticks);
        if (entry.origins.empty()) {
            // A town that has no copy is still checked.
            world_->read_order(verb, table, others);
        }
        for (const Cell origin : entry.origins) {
            const Tick tick = entry.tick + Random(world_->seed(), pack(origin)).below(spread + 1);
            commands.emplace_back(Entry{entry.table, entry.is_spawn, tick, {}},
                                  world_->read_order(verb, table, others, origin));
        }
        check_names(table, names);
    }
    for (const auto& [entry, command] : commands) {
        const Value* count = entry.is_spawn ? entry.table->find("count") : nullptr;
        const Value& where = count != nullptr ? *count : *entry.table;
        if (entry.is_spawn && entry.tick == 0) {
            or_fail_at(where, world_->apply(command));
        } else {
            sources_[or_fail_at(where, world_->order(command, entry.tick))] = {where.error(""), entry.is_spawn};
        }
    }
}

Result<> Scenario::step() {
    world_->step();
    for (const Refusal& refusal : world_->refusals()) {
        const auto found = sources_.find(refusal.ticket);
        Source source = found != sources_.end() ? found->second : Source{};
        source.where.cause = concat("at tick ", world_->tick() - 1, ": ", refusal.cause);
        if (source.is_spawn) {
            return std::unexpected(source.where);
        }
        refused_.push_back(source.where);
    }
    check_expectations();
    return {};
}

void Scenario::check_expectations() {
    auto [each, end] = expected_.equal_range(world_->tick());
    if (each == end) {
        return;
    }
    std::map<FactionId, Figures> by_faction;
    for (; each != end; ++each, ++checked_) {
        const auto acting = world_->acting_for(each->second.faction);
        const Figures& figures = by_faction.try_emplace(each->second.faction, *world_).first->second;
        if (const auto failure = each->second.check(figures)) {
            unmet_.push_back(*failure);
        }
    }
    expected_.erase(world_->tick());
}

std::vector<Error> Scenario::skipped() const {
    std::vector<Error> all = skipped_;
    for (const auto& [tick, expectation] : expected_) {
        all.push_back(expectation.skipped("the run ended before that tick"));
    }
    return all;
}

Result<> check_content(const Value& file, const Rules& listed) {
    return catch_bad_input([&] {
        const Rules rules = with_options(listed, {&file, 1});
        file.allow(top_level_keys(rules));
        check_entry_names(file, rules);
        const auto trace = [&](const Error& fault) { return traced_to_user(fault, rules, rules, {&file, 1}); };
        const auto content =
            std::make_shared<const Content>(or_fail_at(file, content_for(rules, {&file, 1}).transform_error(trace)));
        or_fail_at(file,
                   World::create({.rules = rules, .content = content, .layout = {{1, 1}}}).transform_error(trace));
    });
}

} // namespace croft
