#include <croft/rules/rules.hpp>
#include <croft/scenario/scenario.hpp>

using namespace croft;

namespace {

/// Huge worlds are legal and only slow, and other files are not the fuzzer's to read.
bool is_worth_making(const Value& file) {
    const auto is_small = [](const Value& value) { return value.as_toml().size() < 3; };
    const Value& map = file.at("map");
    const Value* sized = map.find("generate") != nullptr ? map.find("generate") : &map;
    const auto spawns = file.find("spawn") != nullptr ? file.at("spawn").one_or_more() : std::span<const Value>{};
    return file.find("content") == nullptr && map.find("file") == nullptr &&
           (sized->find("size") == nullptr || std::ranges::all_of(sized->at("size").list(), is_small)) &&
           std::ranges::all_of(spawns, [&](const Value& spawn) {
               return spawn.find("count") == nullptr || is_small(spawn.at("count"));
           });
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* text, std::size_t size) {
    static const Rules rules = builtin_rules();
    const auto file = Value::parse({text, size}, "input");
    if (file && catch_bad_input([&] { return is_worth_making(*file); }).value_or(false)) {
        auto scenario = Scenario::from(*file, rules);
        for (int tick = 0; tick < 30 && scenario && scenario->step(); ++tick) {
        }
        require(!scenario || scenario->world().audit().empty(), "a scenario failed its audit");
    }
    return 0;
}
