#include "newcomers.hpp"

#include "edge.hpp"

#include <croft/rules/needs.hpp>
#include <croft/rules/resting.hpp>

namespace croft {
namespace {

class Newcomers {
public:
    Newcomers(Setup& setup, Random& random)
        : world_(setup.world()), things_(world_.things()), random_(random), eating_(setup.find_state<Eating>()),
          moods_(setup.find_state<Moods>()), resting_(setup.needed<Resting>()),
          people_(things_, [](const Kind& kind) { return kind.works && kind.team == 0; }) {
        const Value& keys = world_.content().section("newcomer").allow({"kind", "every", "food", "mood"});
        kind_ = arriving_kind(world_.content(), keys);
        food_wanted_ = keys.at("food").number(0, max_ticks);
        mood_wanted_ = keys.at("mood").number(0, 100);
        setup.system(Phase::early, [this, every = keys.at("every").number(1, max_ticks)] {
            if (!kind_ || world_.tick() % every != every - 1) {
                return;
            }
            for (FactionId faction{0}; faction.index < world_.content().factions().size(); ++faction.index) {
                if (thrives(faction)) {
                    welcome(faction);
                }
            }
        });
    }

private:
    std::vector<ThingId> some_people(FactionId faction, Cell from, std::size_t count) const {
        return people_.nearest_few(from, 2 * max_map_side, count,
                                   [&](ThingId pawn) { return things_.owner(pawn) == faction; });
    }

    /// It has food in store, a spare bed, and people who are content on the whole.
    bool thrives(FactionId faction) const {
        constexpr std::size_t asked = 100;
        const std::int64_t people = people_.units(faction);
        if (people == 0 || eating_ == nullptr || eating_->food_lasts(faction) < food_wanted_ ||
            resting_.beds().units(faction) + resting_.beds().units(FactionId{}) <= people) {
            return false;
        }
        if (moods_ == nullptr) {
            return true;
        }
        std::int64_t surplus = 0;
        for (const ThingId pawn : some_people(faction, {}, asked)) {
            surplus += moods_->mood(pawn) - mood_wanted_;
        }
        return surplus >= 0;
    }

    void welcome(FactionId faction) {
        const Cell from = somewhere(world_.size(), random_);
        const ThingId host = some_people(faction, from, 1).front();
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
