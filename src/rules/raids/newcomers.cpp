#include "newcomers.hpp"

#include <croft/rules/arrivals.hpp>
#include <croft/rules/needs.hpp>
#include <croft/rules/raids.hpp>
#include <croft/rules/reach.hpp>
#include <croft/rules/resting.hpp>

#include <map>

namespace croft {
namespace {

class Newcomers {
public:
    Newcomers(Setup& setup, Random& random)
        : world_(setup.world()), things_(world_.things()), random_(random), eating_(setup.find_state<Eating>()),
          moods_(setup.find_state<Moods>()), resting_(setup.needed<Resting>()), reach_(setup.needed<Reach>()),
          people_(things_, [](const Kind& kind) { return kind.works && kind.team == 0; }) {
        const Value& keys = world_.content().section("newcomer").allow({"kind", "every", "food", "mood"});
        kind_ = arriving_kind(world_.content(), keys);
        food_wanted_ = keys.at("food").number(0, max_ticks);
        mood_wanted_ = keys.at("mood").number(0, 100);
        for (const KindId bed : resting_.beds().kinds()) {
            reach_.count(bed);
        }
        setup.system(Phase::early, [this, every = keys.at("every").number(1, max_ticks),
                                    &regular = setup.needed<RegularArrivals>()] {
            if (!kind_ || !regular.newcomers || world_.tick() % every != every - 1) {
                return;
            }
            for (FactionId faction{0}; faction.index < world_.content().factions().size(); ++faction.index) {
                if (people_.units(faction) > 0 && eating_ != nullptr && is_content(faction)) {
                    welcome(faction);
                }
            }
        });
    }

private:
    /// Whether its people are content on the whole.
    bool is_content(FactionId faction) const {
        constexpr std::size_t asked = 100;
        if (moods_ == nullptr) {
            return true;
        }
        std::int64_t surplus = 0;
        for (const ThingId pawn : people_.nearest_few({}, 2 * max_map_side, asked,
                                                      [&](ThingId each) { return things_.owner(each) == faction; })) {
            surplus += moods_->mood(pawn) - mood_wanted_;
        }
        return surplus >= 0;
    }

    /// Whether there is food in store and a spare bed, for so many people, within a pawn's reach.
    bool has_plenty(ThingId host, std::int64_t people) const {
        const FactionId faction = things_.owner(host);
        std::int64_t beds = 0;
        for (const KindId bed : resting_.beds().kinds()) {
            beds += reach_.units_from(bed, faction, Area::of(things_.cell(host)));
        }
        return beds > people && eating_->food_from(faction, things_.cell(host)) >= people * food_wanted_;
    }

    /// One of each part of a faction that can be walked to from the edge, and that has plenty.
    std::vector<ThingId> hosts_of(FactionId faction) const {
        struct Settlement {
            ThingId host;
            std::int64_t people = 0;
        };
        std::map<ZoneId, Settlement> settlements;
        for (const ThingId pawn : things_.creatures()) {
            if (people_.contains(pawn) && things_.owner(pawn) == faction) {
                Settlement& own = settlements.try_emplace(world_.work().zone_of(pawn), pawn).first->second;
                own.host = std::min(own.host, pawn);
                ++own.people;
            }
        }
        WaysIn ways_in(world_, kind_, faction);
        std::vector<ThingId> hosts;
        for (const auto& [zone, each] : settlements) {
            if (ways_in.lead_to(things_.cell(each.host), things_.way(each.host)) &&
                has_plenty(each.host, each.people)) {
                hosts.push_back(each.host);
            }
        }
        std::ranges::sort(hosts);
        return hosts;
    }

    void welcome(FactionId faction) {
        const std::vector<ThingId> hosts = hosts_of(faction);
        if (hosts.empty()) {
            return;
        }
        const Cell from = somewhere(world_.size(), random_);
        const ThingId host =
            std::ranges::min(hosts, {}, [&](ThingId each) { return octile(from, things_.cell(each)); });
        const Party party{.kind = kind_, .faction = faction, .way_in = things_.way(host)};
        if (const auto cell = arrive(world_, party, from, host)) {
            // It has a name once the world has settled.
            world_.settle();
            const ThingId newcomer = things_.at(*cell, Form::creature);
            world_.announce("newcomer", things_.describe(newcomer) + " has joined the colony", newcomer);
        }
    }

    World& world_;
    Things& things_;
    Random& random_;
    const Eating* eating_;
    const Moods* moods_;
    const Resting& resting_;
    Reach& reach_;
    KindSet people_;
    KindId kind_;
    int food_wanted_ = 0;
    int mood_wanted_ = 0;
};

} // namespace

void install_newcomers(Setup& setup, Random& random) {
    setup.part<Newcomers>(setup, random);
}

} // namespace croft
