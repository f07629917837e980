#include <croft/scenario/figures.hpp>

namespace croft {
namespace {

constexpr std::int64_t unbounded = INT64_MAX;

Keys keys_of(const auto& map) {
    Keys keys;
    for (const auto& [key, value] : map) {
        keys.push_back(key);
    }
    return keys;
}

Expectation read_range(Tick tick, const std::string& group, const Value& value) {
    Expectation expected{
        .tick = tick, .group = group, .name = value.key(), .most = unbounded, .where = value.error("")};
    if (!value.is_table()) {
        expected.least = expected.most = value.integer(0, unbounded);
        return expected;
    }
    if (value.allow({"min", "max"}).members().empty()) {
        value.fail(R"(give a number, or a table with "min" or "max")");
    }
    if (const Value* least = value.find("min")) {
        expected.least = least->integer(0, unbounded);
    }
    if (const Value* most = value.find("max")) {
        expected.most = most->integer(expected.least, unbounded);
    }
    return expected;
}

std::string subject_of(const Expectation& expectation) {
    std::string figure =
        expectation.group.empty() ? expectation.name : concat(expectation.group, ".", expectation.name);
    if (expectation.faction) {
        figure = concat("factions.", expectation.faction_name, ".", figure);
    }
    return concat("at tick ", expectation.tick, ", ", figure);
}

/// Those of a table such as `counts`, whose keys are kinds.
std::vector<Expectation> read_tally(Tick tick, const Value& tally, const Content& content) {
    std::vector<Expectation> all;
    for (const Value& entry : tally.members()) {
        content.kind_named(entry.key(), entry);
        all.push_back(read_range(tick, tally.key(), entry));
    }
    return all;
}

std::vector<Expectation> read_by_faction(Tick tick, const Value& factions, const World& world) {
    auto tallies = world.tallies();
    tallies.try_emplace("stocked");
    std::vector<Expectation> all;
    for (const Value& entry : factions.members()) {
        const FactionId faction = world.content().find_faction(entry.key());
        if (!faction) {
            entry.fail(unknown_name("faction", entry.key(), world.content().numbering().factions));
        }
        for (const Value& tally : entry.allow(keys_of(tallies)).members()) {
            for (Expectation& expectation : read_tally(tick, tally, world.content())) {
                expectation.faction = faction;
                expectation.faction_name = entry.key();
                all.push_back(std::move(expectation));
            }
        }
    }
    return all;
}

} // namespace

Figures::Figures(const World& world)
    : groups(world.tallies()), claims(static_cast<std::int64_t>(world.work().claims().size())) {
    groups.try_emplace("stocked");
    groups["jobs"] = {{"done", world.work().counts().done}, {"aborted", world.work().counts().aborted}};
    groups["paths"] = {{"searches", world.crowd().counts().searches}, {"failed", world.crowd().counts().failed}};
}

std::vector<Expectation> Expectation::read(const Value& table, Tick default_tick, const World& world) {
    const Figures figures(world);
    Keys keys = keys_of(figures.groups);
    keys.insert(keys.end(), {"claims", "factions", "tick"});
    const Tick tick = table.allow(keys).number_or("tick", static_cast<int>(default_tick), 0, max_ticks);
    std::vector<Expectation> all;
    for (const Value& group : table.members()) {
        if (group.key() == "claims") {
            all.push_back(read_range(tick, "", group));
        } else if (group.key() == "jobs" || group.key() == "paths") {
            for (const Value& entry : group.allow(keys_of(figures.groups.at(group.key()))).members()) {
                all.push_back(read_range(tick, group.key(), entry));
            }
        } else if (group.key() == "factions" && !figures.groups.contains("factions")) {
            all.append_range(read_by_faction(tick, group, world));
        } else if (group.key() != "tick") {
            all.append_range(read_tally(tick, group, world.content()));
        }
    }
    if (all.empty()) {
        table.fail("this [[expect]] expects nothing");
    }
    return all;
}

std::optional<Error> Expectation::check(const Figures& figures) const {
    std::int64_t found = figures.claims;
    if (!group.empty()) {
        const Tally& tally = figures.groups.at(group);
        found = tally.contains(name) ? tally.at(name) : 0;
    }
    if (found >= least && found <= most) {
        return std::nullopt;
    }
    const std::string wanted =
        least == most ? to_text(least) : concat(found < least ? "at least " : "at most ", found < least ? least : most);
    return Error{concat(subject_of(*this), " is ", found, ", but should be ", wanted), where.file, where.line};
}

Error Expectation::skipped(std::string_view why) const {
    return {concat(subject_of(*this), " was not checked: ", why), where.file, where.line};
}

} // namespace croft
