#include <croft/rules/built_in_content.hpp>
#include <croft/rules/goals.hpp>
#include <croft/rules/reach.hpp>
#include <croft/things/kind_set.hpp>
#include <croft/world/setup.hpp>

#include <set>

namespace croft {
namespace {

constexpr Tick goals_every = 20;

struct Aim {
    std::string text;
    std::string hint;
    std::vector<Amount> counts{}; ///< the least of each, as are the next
    std::vector<Amount> stocked{};
    KindId outlasts{}; ///< some of these must have come, and all gone
    Tick tick = 0;
};

/// How far one faction has got.
struct Progress {
    std::size_t met = 0;             ///< all before this one are
    std::set<std::size_t> met_early; ///< of those after it
    bool peopled = false;
    bool lost = false;

    bool has_met(std::size_t goal) const { return goal < met || met_early.contains(goal); }
    void fields(auto& visit) {
        visit("met", met);
        visit("met_early", met_early);
        visit("peopled", peopled);
        visit("lost", lost);
    }
};

class Goals {
public:
    explicit Goals(Setup& setup)
        : world_(setup.world()), reach_(setup.find_state<Reach>()), workers_(KindSet::workers(world_.things())) {
        for (const Value& goal : world_.content().section("goal").members()) {
            aims_.push_back(read(goal.allow({"text", "hint", "counts", "stocked", "outlasts", "tick"})));
        }
        for (const Aim& aim : aims_) {
            for (const Amount least : aim.counts) {
                if (counts_by_reach(least.kind)) {
                    reach_->count(least.kind);
                }
            }
        }
        setup.system(Phase::late, [this] {
            if (world_.tick() % goals_every == 0) {
                for (FactionId faction{0}; faction.index < world_.content().factions().size(); ++faction.index) {
                    review(faction);
                }
            }
        });
        setup.level("lost", [this] { return progress().lost ? 1 : 0; });
        setup.level("people", [this] {
            return static_cast<int>(world_.things().acting() ? workers_.units(world_.faction()) : workers_.units());
        });
        if (!aims_.empty()) {
            setup.condition("goal", [this] {
                const std::size_t met = progress().met;
                return met < aims_.size() ? concat(met + 1, " of ", aims_.size(), ": ", aims_[met].text)
                                          : "Every goal is met";
            });
            setup.condition("hint", [this] {
                const std::size_t met = progress().met;
                return met < aims_.size() ? aims_[met].hint : "The colony is yours to grow as you like.";
            });
            setup.condition("later goals", [this] { return later_goals(); });
        }
    }

    void fields(Visitor& visit) {
        first_.fields(visit);
        visit("others", others_);
    }

private:
    Progress progress() const {
        if (world_.faction() == first_faction) {
            return first_;
        }
        return others_.contains(world_.faction()) ? others_.at(world_.faction()) : Progress{};
    }

    std::string later_goals() const {
        constexpr int most_named = 2;
        const Progress so_far = progress();
        std::string text;
        int named = 0;
        for (std::size_t goal = so_far.met + 1; goal < aims_.size() && named < most_named; ++goal) {
            if (!so_far.has_met(goal)) {
                text += concat(named++ == 0 ? "In any order: " : " ", aims_[goal].text, ".");
            }
        }
        return text;
    }

    std::vector<Amount> read_least(const Value* table) const {
        std::vector<Amount> amounts;
        if (table != nullptr) {
            for (const Value& least : table->members()) {
                amounts.push_back({world_.content().kind_named(least.key(), least), least.number(1, max_ticks)});
            }
        }
        return amounts;
    }

    Aim read(const Value& keys) const {
        const Content& content = world_.content();
        Aim aim{printable(keys.at("text").text()),
                keys.find("hint") != nullptr ? printable(keys.at("hint").text()) : ""};
        aim.counts = read_least(keys.find("counts"));
        aim.stocked = read_least(keys.find("stocked"));
        aim.outlasts = keys.find("outlasts") != nullptr ? content.kind_of(keys.at("outlasts")) : KindId{};
        aim.tick = keys.number_or("tick", 0, 0, max_ticks);
        return aim;
    }

    /// Of items, only those that can be reached count.
    bool counts_by_reach(KindId kind) const { return reach_ != nullptr && world_.content()[kind].form == Form::item; }

    /// What is wild counts too.
    bool has_enough(Amount least) const {
        const FactionId faction = world_.faction();
        return world_.things().usable_units(least.kind, faction) >= least.count &&
               (!counts_by_reach(least.kind) || reach_->units(least.kind, faction) >= least.count);
    }

    bool is_stocked(std::span<const Amount> amounts) const {
        // What is stocked has to be counted, so the totals are asked first.
        const auto exists = [&](Amount least) { return world_.things().ledger().balance(least.kind) >= least.count; };
        if (!std::ranges::all_of(amounts, exists)) {
            return false;
        }
        Tally stocked = amounts.empty() ? Tally{} : world_.tallies()["stocked"];
        return std::ranges::all_of(
            amounts, [&](Amount least) { return stocked[world_.content()[least.kind].name] >= least.count; });
    }

    bool is_met(const Aim& aim) const {
        const Ledger& ledger = world_.things().ledger();
        if (world_.tick() < aim.tick ||
            (aim.outlasts && (ledger.page(aim.outlasts).empty() || ledger.balance(aim.outlasts) > 0))) {
            return false;
        }
        return std::ranges::all_of(aim.counts, [&](Amount least) { return has_enough(least); }) &&
               is_stocked(aim.stocked);
    }

    void review(FactionId faction) {
        const bool anyone = workers_.units(faction) > 0;
        if (!anyone && faction != first_faction && !others_.contains(faction)) {
            return;
        }
        const auto acting = world_.acting_for(faction);
        Progress& so_far = faction == first_faction ? first_ : others_[faction];
        auto& [met, met_early, peopled, lost] = so_far;
        if (!std::exchange(lost, peopled && !anyone) && lost) {
            world_.announce("lost", "The last colonist has died");
        }
        peopled = peopled || anyone;
        for (std::size_t goal = met; anyone && goal < aims_.size(); ++goal) {
            if (!so_far.has_met(goal) && is_met(aims_[goal])) {
                met_early.insert(goal);
                world_.announce("goal", "Done: " + aims_[goal].text);
            }
        }
        while (met_early.erase(met) > 0) {
            ++met;
        }
    }

    World& world_;
    Reach* reach_; ///< null in a game with no carrying
    KindSet workers_;
    std::vector<Aim> aims_;
    Progress first_;
    std::map<FactionId, Progress> others_; ///< of those that have ever had people
};

} // namespace

Rule goals_rule() {
    return {.name = "goals",
            .keys = {.sections = {"goal"},
                     .mentions = {{.path = "goal.*.counts", .needs_all = "goal.*"},
                                  {.path = "goal.*.stocked", .needs_all = "goal.*"},
                                  {.path = "goal.*.outlasts", .needs_all = "goal.*"}}},
            .content = built_in_content("goals"),
            .install = [](Setup& setup) { setup.state<Goals>("goals", setup); },
            .after = {"carrying"}};
}

} // namespace croft
