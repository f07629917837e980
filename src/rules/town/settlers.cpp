// Newcomers and births grow with a colony, for as long as it has beds, food, good spirits and peace to offer.
#include <croft/core/text.hpp>
#include <croft/rules/arrivals.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/needs.hpp>
#include <croft/rules/raids.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/census.hpp>
#include <croft/rules/story/homes.hpp>
#include <croft/rules/story/kinship.hpp>
#include <croft/rules/story/neighbours.hpp>

namespace croft {
namespace {

constexpr Tick parties_a_day = 4;
constexpr Tick between_parties = ticks_per_day / parties_a_day;
/// People are reckoned in these parts, so that a small colony's few add up.
constexpr std::int64_t whole_person = 10'000;
/// What is remembered of the dead falls to this percentage at each party.
constexpr int grief_kept = 80;

class Settlers {
public:
    explicit Settlers(Setup& setup)
        : world_(setup.world()), things_(world_.things()), random_(setup.random("settlers' dice")),
          people_(setup.needed<Lives>().people()), beds_(setup.needed<Resting>().beds()),
          eating_(setup.needed<Eating>()), reach_(setup.needed<Reach>()), moods_(setup.find_state<Moods>()),
          homes_(setup.find_state<Homes>()), attackers_(things_, "raids"),
          kind_(arriving_kind(world_.content(), world_.content().section("newcomer"))) {
        read(world_.content().section("settlers"));
        setup.needed<RegularArrivals>().newcomers = false;
        setup.system(Phase::early, [this] {
            if (world_.tick() % between_parties == between_parties - 1) {
                each_peopled_faction(world_, people_, [this](FactionId faction) { review(faction); });
            }
        });
        setup.on_change({.kinds = people_, .what = {Change::What::ended}},
                        [this](const Change& change) { repute_[change.owner].dead += whole_person; });
        if (auto* kinship = setup.find_state<Kinship>()) {
            kinship->scale_births(
                [this](FactionId faction) { return repute_.contains(faction) ? repute_.at(faction).births : 100; });
        }
        setup.page("town", [this] { return page(); });
        setup.condition("growth", [this] { return hold_up(offer_of(world_.faction())); });
    }

    void fields(Visitor& visit) {
        visit("repute", repute_);
        if (visit.loading()) {
            for (auto& [faction, repute] : repute_) {
                repute.coming = std::clamp<std::int64_t>(repute.coming, 0, whole_person);
                repute.dead = std::clamp<std::int64_t>(repute.dead, 0, whole_person * max_things);
                repute.births = std::clamp(repute.births, 0, 1000);
            }
        }
    }

private:
    struct Repute {
        std::int64_t coming = 0; ///< in parts of a person, as is the next
        std::int64_t dead = 0;
        int births = 100;

        void fields(auto& visit) {
            visit("coming", coming);
            visit("dead", dead);
            visit("births", births);
        }
    };
    /// What a faction has to offer just now.
    struct Appeal {
        ThingId host;
        std::int64_t people = 0;
        std::int64_t spare_beds = 0;
        std::int64_t spare_food = 0; ///< for so many more people
        std::int64_t food_days = 0;
        int mood = 0;
        int by_mood = 100; ///< percentages of the usual number
        int by_safety = 100;

        std::int64_t room() const { return std::max<std::int64_t>(std::min(spare_beds, spare_food), 0); }
    };

    void read(const Value& keys) {
        keys.allow({"least", "each_hundred", "food_days", "none_at_mood", "usual_at_mood", "deaths_deter"});
        least_ = keys.at("least").number(0, 10'000);
        each_hundred_ = keys.at("each_hundred").number(0, 100);
        none_at_mood_ = keys.at("none_at_mood").number(0, 99);
        usual_at_mood_ = keys.at("usual_at_mood").number(none_at_mood_ + 1, 100);
        deaths_deter_ = keys.at("deaths_deter").number(0, 1000);
        const Value& days = keys.at("food_days").allow({season_names.begin(), season_names.end()});
        for (const std::string_view season : season_names) {
            food_days_[season] = days.at(season).number(1, 1000);
        }
    }

    int food_days_wanted() const { return food_days_.at(season_at(world_.tick())); }

    Appeal offer_of(FactionId faction) const {
        Appeal offer{host_of(world_, faction, {world_.size().width / 2, world_.size().height / 2}),
                     people_.units(faction)};
        if (!offer.host || offer.people == 0) {
            return offer;
        }
        const Cell home = things_.cell(offer.host);
        offer.spare_beds = -offer.people;
        for (const KindId bed : beds_.kinds()) {
            offer.spare_beds += reach_.units_from(bed, faction, Area::of(home));
        }
        const Tick food = eating_.food_from(faction, home);
        offer.food_days = food / ticks_per_day / offer.people;
        offer.spare_food = food / ticks_per_day / food_days_wanted() - offer.people;
        if (moods_ != nullptr) {
            offer.mood = mean_mood(world_, *moods_, faction);
            offer.by_mood = std::clamp(100 * (offer.mood - none_at_mood_) / (usual_at_mood_ - none_at_mood_), 0, 125);
        }
        const std::int64_t dead = repute_.contains(faction) ? repute_.at(faction).dead : 0;
        const std::int64_t deterred = 100 * dead * deaths_deter_ / (dead + offer.people * whole_person);
        offer.by_safety = attackers_.any_on_map() ? 0 : static_cast<int>(100 - std::min<std::int64_t>(deterred, 100));
        return offer;
    }

    /// In parts of a person, were there room for all.
    std::int64_t drawn_in_a_day(const Appeal& offer) const {
        const std::int64_t hundredths = std::max<std::int64_t>(least_, offer.people * each_hundred_);
        return hundredths * (whole_person / 100) * offer.by_mood / 100 * offer.by_safety / 100;
    }

    void review(FactionId faction) {
        const Appeal offer = offer_of(faction);
        Repute& repute = repute_[faction];
        repute.dead = repute.dead * grief_kept / 100;
        // Children come in hard times too, but fewer.
        repute.births = offer.room() > 0 ? std::max(offer.by_mood, 50) : 50;
        repute.coming += drawn_in_a_day(offer) / parties_a_day;
        const std::int64_t party = std::min(repute.coming / whole_person, offer.room());
        repute.coming = std::min(repute.coming - party * whole_person, whole_person);
        if (kind_ && party > 0 && offer.by_safety > 0) {
            welcome(faction, offer.host, static_cast<int>(party));
        }
    }

    void welcome(FactionId faction, ThingId host, int count) {
        const Party party{kind_, count, faction, way_for(world_.content()[kind_].way, faction)};
        const std::int64_t before = people_.units(faction);
        world_.navigator().use(party.way_in);
        const auto entry = arrive(world_, party, somewhere(world_.size(), random_), host);
        if (!entry) {
            return;
        }
        // They have names and homes once the world has settled.
        world_.settle();
        const std::int64_t come = people_.units(faction) - before;
        const auto is_new = [&](ThingId person) {
            return things_.owner(person) == faction && world_.work().job(person) == nullptr;
        };
        for (const ThingId person : people_.nearest_few(*entry, max_map_side, come, is_new)) {
            if (auto walk = homes_ != nullptr ? homes_->walk_home(person) : std::nullopt) {
                world_.work().assign(person, std::move(*walk));
            }
        }
        const ThingId first = things_.at(*entry, Form::creature);
        world_.announce("newcomer",
                        come == 1 && first ? things_.describe(first) + " has joined the colony"
                                           : concat(come, " newcomers have joined the colony"),
                        entry);
    }

    /// What holds growth back most; empty if nothing does.
    std::string hold_up(const Appeal& offer) const {
        if (offer.people == 0 || !offer.host || !kind_) {
            return "";
        }
        if (offer.room() * whole_person < std::max(drawn_in_a_day(offer) / parties_a_day, whole_person)) {
            return offer.spare_beds <= offer.spare_food ? "too few spare beds" : "too little food in store";
        }
        if (std::min(offer.by_mood, offer.by_safety) < 90) {
            return offer.by_mood < offer.by_safety ? "low spirits" : "raids and deaths";
        }
        return WaysIn(world_, kind_, world_.faction())
                       .lead_to(things_.cell(offer.host), way_for(Way::colonist, world_.faction()))
                   ? ""
                   : "no way in from the edge of the map";
    }

    std::vector<PageRow> page() const {
        const Appeal offer = offer_of(world_.faction());
        const std::string held_by = hold_up(offer);
        const std::int64_t tenths = std::min(drawn_in_a_day(offer) * 10 / whole_person, offer.room() * 10);
        return {
            {"growth"},
            {concat(offer.people, offer.people == 1 ? " person" : " people"),
             concat(tenths > 0 ? concat("about ", tenths / 10, ".", tenths % 10, " come each day. ")
                               : "nobody is coming. ",
                    held_by.empty() ? "Nothing holds growth back." : concat("Growth is held back by ", held_by, "."))},
            {"beds", concat(std::max<std::int64_t>(offer.spare_beds, 0), " are spare, and each newcomer needs one.")},
            {"food", concat("there is enough for ", counted(offer.food_days, "day"), ". In ", season_at(world_.tick()),
                            ", newcomers look for ", food_days_wanted(), ".")},
            {"spirits",
             concat("the mean mood is ", offer.mood, ", which draws ", offer.by_mood, "% of the usual number.")},
            {"safety", concat(100 - offer.by_safety, "% are kept away by raids and deaths.")}};
    }

    World& world_;
    Things& things_;
    Random& random_;
    const KindSet& people_;
    const KindSet& beds_;
    const Eating& eating_;
    const Reach& reach_;
    const Moods* moods_;
    const Homes* homes_;
    KindSet attackers_;
    KindId kind_;
    int least_ = 0;
    int each_hundred_ = 0;
    int none_at_mood_ = 0;
    int usual_at_mood_ = 0;
    int deaths_deter_ = 0;
    std::map<std::string_view, int> food_days_;
    std::map<FactionId, Repute> repute_;
};

} // namespace

Rule settlers_rule() {
    return {.name = "settlers",
            .needs = {"raids", "lives", "needs", "resting", "carrying"},
            .keys = {.sections = {"settlers"}},
            .content = built_in_content("settlers"),
            .install = [](Setup& setup) { setup.state<Settlers>("settlers", setup); },
            .after = {"moods", "kinship", "homes"},
            .option = story_option};
}

} // namespace croft
