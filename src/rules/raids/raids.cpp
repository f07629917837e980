// When raids come, and how large they are.
#include "newcomers.hpp"
#include "raiders.hpp"

#include <croft/rules/arrivals.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/raids.hpp>
#include <croft/rules/resting.hpp>

namespace croft {
namespace {

class Raids {
public:
    Raids(Setup& setup, Random& random)
        : world_(setup.world()), things_(world_.things()), random_(random),
          people_(things_, [](const Kind& kind) { return kind.works && kind.team == 0; }) {
        const Content& content = world_.content();
        const Value& keys = content.section("raid").allow({"kind", "first", "every", "wealth_each", "most"});
        kind_ = arriving_kind(content, keys);
        next_raid_ = keys.at("first").number(0, max_ticks);
        every_ = keys.at("every").number(1, max_ticks);
        wealth_each_ = keys.at("wealth_each").number(1, max_ticks);
        most_ = keys.at("most").number(0, 100'000);
        content.read_each<int>("worth", [](const Value& value, const Kind&) { return value.number(0, 1'000'000); });
        setup.system(Phase::early, [this, &regular = setup.part<RegularArrivals>()] {
            if (kind_ && regular.raids && world_.tick() >= next_raid_) {
                next_raid_ += every_ / 2 + 1 + random_.below(every_);
                raid();
            }
        });
        setup.condition("wealth", [this] { return to_text(wealth(world_)); });
    }

    void fields(Visitor& visit) { visit("next_raid", next_raid_); }

private:
    /// It comes for whoever is nearest to a random place, of those whom it could get to.
    void raid() {
        const Content& content = world_.content();
        const FactionId raiders = content[kind_].faction;
        const Cell from = somewhere(world_.size(), random_);
        WaysIn ways_in(world_, kind_, raiders);
        const ThingId victim = people_.nearest(from, 2 * max_map_side, [&](ThingId pawn) {
            return (raiders == things_.owner(pawn) || !content.are_friends(raiders, things_.owner(pawn))) &&
                   ways_in.lead_to(things_.cell(pawn), Way::breacher);
        });
        if (!victim) {
            return;
        }
        const std::int64_t count = 1 + wealth_in_reach(things_.owner(victim), ways_in) / wealth_each_;
        arrive(world_, {kind_, static_cast<int>(std::min<std::int64_t>(count, most_)), raiders, Way::breacher}, from,
               victim);
    }

    /// A faction's wealth, less what lies where no raider could get.
    std::int64_t wealth_in_reach(FactionId faction, WaysIn& ways_in) const {
        const auto acting = world_.acting_for(faction);
        std::int64_t total = wealth(world_);
        const KindSet valued(things_, "worth");
        for (const KindId kind : valued.kinds()) {
            const std::int64_t worth = world_.content()[kind].key("worth")->integer(0, INT64_MAX);
            things_.each_cell_of(kind, [&](Cell cell) {
                if (ways_in.lead_to(cell, Way::breacher)) {
                    return;
                }
                things_.find_at(cell, kind, [&](ThingId thing) {
                    if (things_.owner(thing) == faction) {
                        total -= worth * things_.count(thing);
                    }
                    return false;
                });
            });
        }
        return total;
    }

    World& world_;
    Things& things_;
    Random& random_;
    KindSet people_;
    KindId kind_;
    int every_ = 0;
    int wealth_each_ = 0;
    int most_ = 0;
    Tick next_raid_ = 0;
};

} // namespace

std::int64_t wealth(const World& world) {
    const Things& things = world.things();
    std::int64_t total = 0;
    for (KindId kind{0}; kind.index < world.content().kinds().size(); ++kind.index) {
        if (const Value* worth = world.content()[kind].key("worth")) {
            total += worth->integer(0, INT64_MAX) *
                     (things.acting() ? things.units(kind, things.acting()) : things.ledger().balance(kind));
        }
    }
    return total;
}

Rule raids_rule() {
    const auto install = [](Setup& setup) {
        setup.needed<Resting>().mend_wounds();
        Random& random = setup.random("arrivals' dice");
        setup.state<Raids>("arrivals", setup, random);
        install_newcomers(setup, random);
        install_raiders(setup);
    };
    return {.name = "raids",
            .needs = {"carrying", "combat", "resting"},
            .keys = {.sections = {"raid", "newcomer"},
                     .thing = {"raids", "worth"},
                     .mentions = {{"raid.kind"}, {"newcomer.kind"}}},
            .content = built_in_content("raids"),
            .install = install,
            .after = {"moods", "needs"}};
}

} // namespace croft
