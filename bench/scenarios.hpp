#pragma once

#include <croft/rules/rules.hpp>
#include <croft/scenario/scenario.hpp>

namespace croft::bench {

inline constexpr std::string_view quiet = "disable = ['needs', 'moods', 'weather', 'raids', 'wildlife', 'disease']\n";

inline Scenario scenario_of(const std::string& toml) {
    return or_throw(Scenario::from(or_throw(Value::parse(toml, "benchmark")), builtin_rules()));
}

} // namespace croft::bench
