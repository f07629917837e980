#include <croft/rules/goals.hpp>
#include <croft/things/kind_set.hpp>
#include <croft/world/setup.hpp>

namespace croft {
namespace {

constexpr Tick goals_every = 20;

struct Aim {
    std::string text;
    std::string hint;
    std::map<std::string, Tally> least; ///< by tally
    KindId outlasts;                    ///< some of these must have come, and all gone
    Tick tick = 0;
};

class Goals {
public:
    explicit Goals(Setup& setup) : world_(setup.world()), workers_(KindSet::workers(world_.things())) {
        for (const Value& goal : world_.content().section("goal").members()) {
            aims_.push_back(read(goal.allow({"text", "hint", "counts", "stocked", "outlasts", "tick"})));
        }
        setup.system(Phase::late, [this] {
            if (world_.tick() % goals_every == 0) {
                review();
            }
        });
        setup.level("lost", [this] { return lost_ ? 1 : 0; });
        setup.level("people", [this] { return static_cast<int>(workers_.units()); });
        if (!aims_.empty()) {
            setup.condition("goal", [this] {
                return met_ < aims_.size() ? concat(met_ + 1, " of ", aims_.size(), ": ", aims_[met_].text)
                                           : "Every goal is met";
            });
            setup.condition("hint", [this] {
                return met_ < aims_.size() ? aims_[met_].hint : "The colony is yours to grow as you like.";
            });
        }
    }

    void fields(Visitor& visit) {
        visit("met", met_);
        visit("peopled", peopled_);
        visit("lost", lost_);
    }

private:
    Aim read(const Value& keys) const {
        const Content& content = world_.content();
        Aim aim{printable(keys.at("text").text()),
                keys.find("hint") != nullptr ? printable(keys.at("hint").text()) : ""};
        for (const char* tally : {"counts", "stocked"}) {
            for (const Value& least :
                 keys.find(tally) != nullptr ? keys.at(tally).members() : std::span<const Value>{}) {
                aim.least[tally][content[content.kind_named(least.key(), least)].name] = least.number(1, max_ticks);
            }
        }
        aim.outlasts = keys.find("outlasts") != nullptr ? content.kind_of(keys.at("outlasts")) : KindId{};
        aim.tick = keys.number_or("tick", 0, 0, max_ticks);
        return aim;
    }

    bool is_met(const Aim& aim) const {
        const Ledger& ledger = world_.things().ledger();
        if (world_.tick() < aim.tick ||
            (aim.outlasts && (ledger.page(aim.outlasts).empty() || ledger.balance(aim.outlasts) > 0))) {
            return false;
        }
        auto tallies = world_.tallies();
        return std::ranges::all_of(aim.least, [&](const auto& tally) {
            return std::ranges::all_of(
                tally.second, [&](const auto& least) { return tallies[tally.first][least.first] >= least.second; });
        });
    }

    void review() {
        const bool anyone = workers_.any_on_map();
        if (!std::exchange(lost_, peopled_ && !anyone) && lost_) {
            world_.announce("lost", "The last colonist has died");
        }
        peopled_ = peopled_ || anyone;
        if (anyone && met_ < aims_.size() && is_met(aims_[met_])) {
            world_.announce("goal", "Done: " + aims_[met_++].text);
        }
    }

    World& world_;
    KindSet workers_;
    std::vector<Aim> aims_;
    std::size_t met_ = 0;
    bool peopled_ = false;
    bool lost_ = false;
};

} // namespace

Rule goals_rule() {
    return {.name = "goals",
            .keys = {.sections = {"goal"},
                     .mentions = {{.path = "goal.*.counts", .needs_all = "goal.*"},
                                  {.path = "goal.*.stocked", .needs_all = "goal.*"},
                                  {.path = "goal.*.outlasts", .needs_all = "goal.*"}}},
            .install = [](Setup& setup) { setup.state<Goals>("goals", setup); }};
}

} // namespace croft
