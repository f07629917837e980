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
    const std::string figure =
        expectation.group.empty() ? expectation.name : concat(expectation.group, ".", expectation.name);
    return concat("at tick ", expectation.tick, ", ", figure);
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
    keys.insert(keys.end(), {"claims", "tick"});
    const Tick tick = table.allow(keys).number_or("tick", static_cast<int>(default_tick), 0, max_ticks);
    std::vector<Expectation> all;
    for (const Value& group : table.members()) {
        if (group.key() == "claims") {
            all.push_back(read_range(tick, "", group));
        } else if (group.key() != "tick") {
            for (const Value& entry : group.members()) {
                if (group.key() == "jobs" || group.key() == "paths") {
                    group.allow(keys_of(figures.groups.at(group.key())));
                } else {
                    world.content().kind_named(entry.key(), entry);
                }
                all.push_back(read_range(tick, group.key(), entry));
            }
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
