#include "colony.hpp"

#include <croft/core/text_file.hpp>

#include <filesystem>
#include <fstream>

namespace croft {
namespace {

Result<Scenario> scenario_of(std::string_view toml, int threads) {
    return Value::parse(toml, "test").and_then([&](const Value& file) {
        return Scenario::from(file, builtin_rules(), {.threads = threads});
    });
}

} // namespace

std::string with_only(std::string_view rules, std::string_view toml) {
    std::string names;
    for (const char* rule : {"needs", "moods", "weather", "raids", "wildlife", "disease"}) {
        names += rules.contains(rule) ? "" : concat("'", rule, "', ");
    }
    return concat("disable = [", names, "]\n", toml);
}
std::string fault_in(std::string_view toml) {
    const auto scenario = scenario_of(toml, 1);
    return scenario ? "" : scenario.error().text();
}

testing::AssertionResult mentions(std::string_view text, std::string_view part) {
    return testing::AssertionResult(text.contains(part)) << "in: " << text;
}

testing::AssertionResult has_pinned_hash(const World& world, std::string_view name) {
    std::ostringstream line;
    line << name << ' ' << std::hex << world.hash() << '\n';
    const bool pinned = or_throw(read_text(CROFT_SOURCE_DIR "/tests/pinned_hashes.txt")).contains("\n" + line.str());
    return testing::AssertionResult(pinned) << "if the simulation was meant to change, pin: " << line.str();
}

Colony::Colony(std::string_view toml, int threads) : scenario_(or_throw(scenario_of(toml, threads))) {}

std::vector<ThingId> Colony::all(std::string_view kind) {
    std::vector<ThingId> found;
    things().each([&](ThingId thing) {
        if (things().kind(thing).name == kind) {
            found.push_back(thing);
        }
    });
    return found;
}

std::int64_t Colony::figure(const std::string& group, const std::string& name) {
    return Figures(world()).groups.at(group)[name];
}

double Colony::detail(ThingId thing, std::string_view name) {
    const auto details = world().details(thing);
    const auto found = std::ranges::find(details, name, &Detail::name);
    return found != details.end() ? found->value : -1;
}

Result<> Colony::attempt(const std::string& order) {
    const Value file = or_throw(Value::parse("order = { " + order + " }", "order"));
    return world().apply(world().read_order(file.at("order")));
}

void Colony::run(Tick ticks) {
    run_until([] { return false; }, ticks);
}

bool Colony::run_until(const std::function<bool()>& done, Tick most) {
    for (; most > 0 && !done(); --most) {
        or_throw(scenario_.step());
        if (const Violations found = world().tick() % audit_every_ == 0 ? world().audit() : Violations{};
            !found.empty()) {
            throw std::runtime_error(concat("the audit of tick ", world().tick(), ": ", found.front()));
        }
    }
    return done();
}

Scratch::Scratch() : folder_(std::filesystem::temp_directory_path() / "croft-test-XXXXXX") {
    require(mkdtemp(folder_.data()) != nullptr, "no temporary folder");
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view text) const {
    std::ofstream(path(name), std::ios::binary) << text;
    return path(name);
}

} // namespace croft
