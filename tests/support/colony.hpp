// A scenario under test. Every tick that it runs is audited.
#pragma once

#include <croft/rules/rules.hpp>
#include <croft/scenario/scenario.hpp>

#include <gtest/gtest.h>

namespace croft {

inline void PrintTo(Cell cell, std::ostream* out) {
    *out << to_text(cell);
}

/// Puts a line before the text that leaves out every rule by which things happen unprompted, but for those named.
std::string with_only(std::string_view rules, std::string_view toml);
inline std::string quiet(std::string_view toml) {
    return with_only("", toml);
}
/// The error that a scenario gets, as the user would see it; empty if there is none.
std::string fault_in(std::string_view toml);
testing::AssertionResult mentions(std::string_view text, std::string_view part);

/// Compares with the line of this name in tests/pinned_hashes.txt.
testing::AssertionResult has_pinned_hash(const World& world, std::string_view name);

class Colony {
public:
    explicit Colony(std::string_view toml, int threads = 1);

    World& world() { return scenario_.world(); }
    Things& things() { return world().things(); }
    KindId kind(std::string_view name) { return world().content().find(name); }
    ThingId named(std::string_view name) { return things().named(name); }
    std::vector<ThingId> all(std::string_view kind);
    std::string why(std::string_view name) { return world().why(named(name)); }
    /// One of the figures of a run, such as ("stocked", "log").
    std::int64_t figure(const std::string& group, const std::string& name);
    std::int64_t count(const std::string& kind) { return figure("counts", kind); }
    std::int64_t stocked(const std::string& kind) { return figure("stocked", kind); }
    std::size_t claims() { return world().work().claims().size(); }
    bool has_event(std::string_view kind) { return std::ranges::contains(world().events(), kind, &Event::kind); }
    /// -1 if the thing has no such detail.
    double detail(ThingId thing, std::string_view name);

    /// Carries out an order at once, given as the inside of a TOML table: `do = "chop", at = [1, 1]`.
    Result<> attempt(const std::string& order);
    void order(const std::string& order) { or_throw(attempt(order)); }
    void run(Tick ticks);
    /// Says whether it came true within that many ticks.
    bool run_until(const std::function<bool()>& done, Tick most);
    /// For worlds too large to audit on every tick.
    void audit_every(Tick ticks) { audit_every_ = ticks; }

private:
    Scenario scenario_;
    Tick audit_every_ = 1;
};

/// A folder that is removed at the end of the test.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    std::string path(const std::string& name) const { return folder_ + "/" + name; }
    /// Gives its path.
    std::string write(const std::string& name, std::string_view text) const;

private:
    std::string folder_;
};

} // namespace croft
