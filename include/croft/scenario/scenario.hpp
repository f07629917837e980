// A world made from a scenario file, with its orders queued and its expectations waiting. See docs/scenarios.md.
#pragma once

#include <croft/scenario/figures.hpp>

namespace croft {

struct BuiltInScenario {
    std::string_view name{};
    std::string_view text{};

    /// Its opening comment's first line.
    std::string_view summary() const { return trimmed(text.substr(1, text.find('\n'))); }
};

std::span<const BuiltInScenario> built_in_scenarios();
bool is_built_in(std::string_view name);

struct ScenarioOptions {
    /// In place of the file's own. Its expectations are then skipped.
    std::optional<std::uint64_t> seed{};
    /// 0 means one for each core.
    int threads = 1;
    /// Each is KEY=VALUE, where the key is a path such as `thing.tree.health` or `spawn.0.count`. With any, the
    /// expectations are skipped.
    Keys settings{};
};

struct EntryGroup;

class Scenario {
public:
    /// A built-in scenario's name, or else the path of a file.
    static Result<Scenario> open(const std::string& name, const Rules& rules, const ScenarioOptions& options = {});
    /// Files that it names are looked for beside the one that it was read from.
    static Result<Scenario> from(const Value& file, const Rules& rules, const ScenarioOptions& options = {});

    /// One that goes on from a world as it is, and expects nothing. `file` is where that came from.
    Scenario(std::unique_ptr<World> world, std::string file);

    std::unique_ptr<World> take_world() { return std::move(world_); }
    World& world() { return *world_; }
    const World& world() const { return *world_; }
    /// How long it runs, unless told otherwise.
    Tick ticks() const { return ticks_; }
    /// Every file that was read.
    std::span<const std::string> files() const { return files_; }

    /// One tick. It fails if a spawn finds no room: that is a fault in the file, which only shows now.
    Result<> step();
    /// The orders that could not be carried out, and the expectations that failed, so far.
    std::span<const Error> refused() const { return refused_; }
    std::span<const Error> unmet() const { return unmet_; }
    int expectations_checked() const { return checked_; }
    /// The expectations that have not been checked, each with the reason, were the run to end here.
    std::vector<Error> skipped() const;
    /// What is no fault but is probably a slip: see spelling.hpp.
    std::span<const Error> hints() const { return hints_; }

private:
    struct Source {
        Error where;
        bool is_spawn = false;
    };

    Scenario(Value file, const Rules& listed, const ScenarioOptions& options);
    std::string locate(const Value& name);
    std::vector<Value> read_layers(const Value& file, const Rules& rules);
    void read_expectations(const Value& file, std::string_view why_skipped);
    void queue_orders(std::span<const EntryGroup> groups, const Rules& rules);
    void check_expectations();

    std::unique_ptr<World> world_;
    Tick ticks_ = 0;
    std::vector<std::string> files_;
    std::map<Ticket, Source> sources_;
    std::multimap<Tick, Expectation> expected_; ///< those still to come
    std::vector<Error> skipped_;
    std::vector<Error> hints_;
    std::vector<Error> refused_;
    std::vector<Error> unmet_;
    int checked_ = 0;
};

/// Checks a file of content as the rules would read it, laid over their own.
Result<> check_content(const Value& file, const Rules& listed);

} // namespace croft
