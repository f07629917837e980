#pragma once

#include <croft/rules/rules.hpp>
#include <croft/scenario/scenario.hpp>

namespace croft::bench {

inline constexpr std::string_view quiet = "disable = ['needs', 'moods', 'weather', 'raids', 'wildlife', 'disease']\n";

inline Scenario scenario_of(const std::string& toml) {
    return or_throw(Scenario::from(or_throw(Value::parse(toml, "benchmark")), builtin_rules()));
}

/// A third rot, round a cycle; a third grow; and a third dry out. The rot is quick enough to make up for the crops that
/// the rain saves.
inline Scenario living_things(int count) {
    const int side = count > 2'000'000 ? 4096 : 1296;
    const std::string rest =
        concat("count = ", count / 3, ", area = [0, 0, ", side - 1, ", ", side - 1, "], staggered = true }");
    return scenario_of(concat("map.size = [", side, ", ", side, R"(]
        thing.yin = { stack = 1, rot = { after = 8000, into = { yang = 1 } } }
        thing.yang = { stack = 1, rot = { after = 8000, into = { yin = 1 } } }
        thing.moss = { floor = true, grow = { ticks = 10_000, spread = 10 } }
        thing.cress = { wet = { dries_in = 12_000, spread = 10 } }
        spawn = [{ kind = "cress", )",
                              rest, ", { kind = \"moss\", ", rest, ", { kind = \"yin\", ", rest, "]"));
}

} // namespace croft::bench
