#include "comforts.hpp"

#include <croft/core/text.hpp>
#include <croft/rules/needs.hpp>
#include <croft/rules/story/kinship.hpp>
#include <croft/world/pursuit.hpp>

namespace croft {
namespace {

constexpr int evening_begins = 18;
constexpr int evening_ends = 22;
constexpr int comfort_ticks = 200;
/// In cells, by the walk.
constexpr int farthest_comfort = 50;
/// How many can be at one fixture together.
constexpr int places_at_a_comfort = 4;

struct Comfort {
    Feeling feeling;
    bool is_for_mourners = false;
    bool is_for_children = true;
};

class Comforts {
public:
    explicit Comforts(Setup& setup)
        : world_(setup.world()), things_(world_.things()), work_(world_.work()), lives_(setup.needed<Lives>()),
          carrying_(setup.needed<Carrying>()), kinship_(setup.find_state<Kinship>()),
          comforts_(things_.content().read_each<Comfort>(
              "comfort", [this](const Value& keys, const Kind& kind) { return read(keys, kind); })),
          kinds_(things_, "comfort"), space_(work_.add_space("comforts")) {
        action_ =
            work_.add_action({.name = "enjoy",
                              .perform = [this](const Turn& turn) { return enjoy(turn); },
                              .describe =
                                  [this](const Step& step) {
                                      return concat("spend a while with the ", things_.content()[step.amount.kind].name,
                                                    " at ", step.place.cell);
                                  }});
        work_.add_impulse({[](const Kind& kind) { return kind.works; },
                           [this](ThingId person, Router& router) { return plan(person, router); }});
        lives_.on_round([this](ThingId person) {
            if (is_evening() && kinds_.any_on_map()) {
                work_.rouse(person);
            }
        });
        const auto treats = things_.content().read_each<Feeling>(
            "treat", Form::item, [this](const Value& name) { return Feeling::named(things_.content(), name.name()); });
        setup.needed<Eating>().on_eat([this, treats](ThingId person, ThingId food) {
            if (const auto& treat = treats[things_.kind_id(food).index]; treat && lives_.people().contains(person)) {
                lives_.remember(person, *treat, spaced(things_.kind(food).name));
            }
        });
    }

private:
    Comfort read(const Value& keys, const Kind& kind) const {
        if (kind.form != Form::item) {
            Content::require_form(keys, kind, Form::fixture);
        }
        return {Feeling::named(things_.content(), keys.allow({"thought", "mourners", "adults"}).at("thought").name()),
                keys.flag("mourners"), !keys.flag("adults")};
    }

    bool is_evening() const {
        return hour_at(world_.tick()) >= evening_begins && hour_at(world_.tick()) < evening_ends;
    }

    bool would_like(ThingId person, KindId kind) const {
        const Comfort& comfort = *comforts_[kind.index];
        return things_.any_on_map(kind) && comfort.feeling.lasts > 0 && !lives_.remembers(person, comfort.feeling) &&
               (comfort.is_for_children || lives_.stage(person) >= Lives::Stage::adult) &&
               (!comfort.is_for_mourners || (kinship_ != nullptr && kinship_->is_grieving(person)));
    }

    Step step_at(ThingId person, ThingId source) const {
        if (things_.kind(source).form == Form::item) {
            Step step = carrying_.pick_up(source, 1);
            step.action = action_;
            return step;
        }
        return {.action = action_,
                .place = goal_at(world_, person, source),
                .thing = source,
                .amount = {things_.kind_id(source), 1},
                .claim = {.space = space_, .key = source.number(), .limit = places_at_a_comfort}};
    }

    std::optional<Job> plan(ThingId person, Router& router) const {
        const auto is_liked = [&](KindId kind) { return would_like(person, kind); };
        if (!is_evening() || std::ranges::none_of(kinds_.kinds(), is_liked)) {
            return std::nullopt;
        }
        const ThingId source =
            nearest_on_foot(world_, router, person, kinds_.those(is_liked), farthest_comfort, [&](ThingId each) {
                if (things_.kind(each).form == Form::item) {
                    return carrying_.is_spare_for(each, things_.owner(person));
                }
                return may_use(things_.owner(person), things_.owner(each)) &&
                       work_.claims().is_available(step_at(person, each).claim);
            });
        return source ? std::optional(Job{.steps = {step_at(person, source)}}) : std::nullopt;
    }

    Outcome enjoy(const Turn& turn) {
        const ThingId source = turn.step.thing;
        if (!things_.alive(source) || !kinds_.contains(source)) {
            return Outcome::failed("what it wanted is no longer there");
        }
        if (std::exchange(turn.progress, 1) == 0) {
            return Outcome::working(comfort_ticks);
        }
        lives_.remember(turn.pawn, comforts_[things_.kind_id(source).index]->feeling);
        if (things_.kind(source).form == Form::item) {
            things_.use_up(source, 1, "enjoyed");
        }
        return Outcome::done();
    }

    World& world_;
    Things& things_;
    Workforce& work_;
    Lives& lives_;
    const Carrying& carrying_;
    const Kinship* kinship_;
    std::vector<std::optional<Comfort>> comforts_;
    KindSet kinds_;
    SpaceId space_;
    ActionId action_;
};

} // namespace

void install_comforts(Setup& setup) {
    setup.part<Comforts>(setup);
}

} // namespace croft
