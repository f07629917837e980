// People who are colder than they can bear grow chilled, then slow, and then freeze. They go to warm up by themselves.
#include <croft/core/text.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/combat.hpp>
#include <croft/rules/moods.hpp>
#include <croft/rules/resting.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/lives.hpp>
#include <croft/world/pursuit.hpp>

namespace croft {
namespace {

constexpr int cold_review = 500;
constexpr int warming_look = 20;
/// Chill runs from 0 to 100, at which a person freezes.
constexpr int feels_cold_at = 30;
constexpr int seeks_warmth_at = 60;
constexpr int freezes_at = 100;
constexpr int warmed_in_a_review = 25;
/// In cells.
constexpr int warms_outdoors = 3;
constexpr int warms_indoors = 10;
constexpr int farthest_warmth = 150;
/// Those on their way count, or a chilled army would all make for the nearest.
constexpr int places_at_a_fire = 10;
/// No trait takes off more degrees than this, so nobody is looked at while it is that much warmer than they need.
constexpr int thinnest_blood = 6;

class Cold {
public:
    explicit Cold(Setup& setup)
        : world_(setup.world()), things_(world_.things()), work_(world_.work()), lives_(setup.needed<Lives>()),
          weather_(setup.needed<Weather>()), resting_(setup.needed<Resting>()), combat_(setup.needed<Combat>()),
          fitness_(Fitness::shared(setup)),
          warms_(things_.content().read_each<int>("warms", Form::fixture,
                                                  [](const Value& degrees) { return degrees.number(1, 100); })),
          fires_(things_, "warms"), chills_(setup.component<int>("chills")), router_(world_.navigator()),
          places_(work_.add_space("firesides")) {
        const Value& keys = world_.content().section("cold").allow({"bearable", "in_bed", "harm", "pace"});
        bearable_ = keys.at("bearable").number(-60, 60);
        in_bed_ = keys.at("in_bed").number(0, 100);
        harm_ = keys.at("harm").number(0, 1'000'000);
        lives_.add_modifiers([this, pace = keys.at("pace").number(1, 100)](ThingId person, Modifiers& all) {
            if (chill(person) >= feels_cold_at) {
                all.include({.pace = pace});
            }
        });
        setup.needed<Resting>().hinder_healing([this](ThingId person) { return chill(person) >= freezes_at; },
                                               Scope::local);
        warm_up_ =
            work_.add_action({.name = "warm up",
                              .perform = [this](const Turn& turn) { return warm_up(turn); },
                              .describe = [](const Step& step) { return concat("warm up at ", step.place.cell); },
                              .looks_every = warming_look});
        setup.system(Phase::late, [this] { review_in_turn(); });
        Thought::several(setup, [this, feeling = Feeling::named(world_.content(), "cold")](ThingId person,
                                                                                           const Thought::Note& note) {
            if (chill(person) >= feels_cold_at) {
                note(feeling.name, feeling.points);
            }
        });
        setup.alert_about_workers("freezing", [this](ThingId person) { return chill(person) >= freezes_at; });
        setup.details([this](ThingId thing, std::vector<Detail>& details) {
            if (chill(thing) > 0) {
                details.push_back({"chill", static_cast<double>(chill(thing))});
            }
        });
    }

private:
    int chill(ThingId person) const {
        const int* found = std::as_const(chills_).find(person);
        return found != nullptr ? std::clamp(*found, 0, freezes_at) : 0;
    }

    int warmth_of_fires(Cell cell, Climate climate) const {
        if (!fires_.any_on_map()) {
            return 0;
        }
        const ThingId fire =
            fires_.nearest(cell, climate == Climate::indoors ? warms_indoors : warms_outdoors, [&](ThingId each) {
                return steps_between(cell, things_.cell(each)) <= 1 ||
                       walk_straight(world_.map(), any_walker, cell, things_.cell(each), any_cost, nullptr);
            });
        return fire ? *warms_[things_.kind_id(fire).index] : 0;
    }

    /// How many degrees colder it is than they can bear; 0 or less if it is not.
    int shortfall(ThingId person) const {
        const Cell cell = things_.cell(person);
        const Climate climate = world_.rooms().climate(cell);
        int degrees = bearable_ - weather_.temperature(climate) - lives_.modifiers(person).warmth;
        if (degrees > 0 && resting_.beds().contains(things_.at(cell, Form::fixture))) {
            degrees -= in_bed_;
        }
        return degrees > 0 ? degrees - warmth_of_fires(cell, climate) : degrees;
    }

    void review_in_turn() {
        if (chills_.size() == 0 && weather_.temperature(Climate::outdoors) >= bearable_ + thinnest_blood) {
            return;
        }
        for (std::size_t walker = world_.tick() % cold_review; walker < world_.crowd().capacity();
             walker += cold_review) {
            if (const ThingId person = things_.from_walker(WalkerId::at(walker)); lives_.people().contains(person)) {
                review(person);
            }
        }
    }

    void review(ThingId person) {
        const int before = chill(person);
        const int degrees = shortfall(person);
        const int now = std::clamp(before + (degrees > 0 ? degrees : -warmed_in_a_review), 0, freezes_at);
        if (now == 0) {
            chills_.erase(person);
        } else {
            chills_[person] = now;
        }
        if ((before >= feels_cold_at) != (now >= feels_cold_at)) {
            lives_.review(person);
        }
        if (now == freezes_at && things_.damage(person, harm_, "cold")) {
            return;
        }
        if (now >= seeks_warmth_at && degrees > 0 && can_leave_off(person)) {
            seek_warmth(person);
        }
    }

    bool can_leave_off(ThingId person) const {
        const Job* job = work_.job(person);
        const bool is_urgent = job != nullptr && job->work && work_.priority(person, job->work) == 1;
        return !is_urgent && !work_.is_controlled(person) && !fitness_.is_down(person) &&
               !combat_.is_fighting(person) && !work_.is_doing(person, warm_up_);
    }

    bool has_room(ThingId fire) const {
        const Claims::Held* taken = work_.claims().find(places_, things_.cell(fire));
        return taken == nullptr || taken->amount < places_at_a_fire;
    }

    void seek_warmth(ThingId person) {
        const auto is_ours = [&](ThingId fire) {
            return may_use(things_.owner(person), things_.owner(fire)) && has_room(fire);
        };
        const ThingId fire = fires_.any_on_map()
                                 ? nearest_on_foot(world_, router_, person, fires_, farthest_warmth, is_ours)
                                 : ThingId{};
        if (fire) {
            const Claim place{.space = places_, .key = pack(things_.cell(fire)), .limit = places_at_a_fire};
            work_.assign(
                person,
                {.steps = {
                     {.action = warm_up_, .place = goal_at(world_, person, fire), .thing = fire, .claim = place}}});
        }
    }

    /// Those who have come close enough stay where they are, and leave the places beside it to the rest.
    Outcome warm_up(const Turn& turn) const {
        if (chill(turn.pawn) == 0 || !things_.alive(turn.step.thing) || work_.has_open_urge(turn.pawn)) {
            return Outcome::done();
        }
        const Cell here = things_.cell(turn.pawn);
        const bool is_warm = shortfall(turn.pawn) <= 0;
        if (turn.there) {
            return is_warm ? Outcome::working(warming_look) : Outcome::done();
        }
        const bool is_close = steps_between(here, turn.cell()) < warms_outdoors;
        return is_warm && is_close ? Outcome::go({here}) : Outcome::working(warming_look);
    }

    World& world_;
    Things& things_;
    Workforce& work_;
    Lives& lives_;
    const Weather& weather_;
    const Resting& resting_;
    const Combat& combat_;
    const Fitness& fitness_;
    std::vector<std::optional<int>> warms_;
    KindSet fires_;
    Pool<int>& chills_;
    Router router_;
    SpaceId places_;
    ActionId warm_up_;
    int bearable_ = 0;
    int in_bed_ = 0;
    int harm_ = 0;
};

} // namespace

Rule cold_rule() {
    return {.name = "cold",
            .needs = {"lives", "weather", "combat", "resting"},
            .keys = {.sections = {"cold"}, .thing = {"warms"}},
            .content = built_in_content("cold"),
            .install = [](Setup& setup) { setup.part<Cold>(setup); },
            .after = {"moods"},
            .option = story_option};
}

} // namespace croft
