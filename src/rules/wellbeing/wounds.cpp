#include "wounds.hpp"

#include <croft/core/text.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/story.hpp>

namespace croft {
namespace {

/// One who bleeds loses a hundredth of their health at each.
constexpr int wound_review = 400;
/// The percentage of health below which a person slows, down to half at none.
constexpr int slows_below = 75;

} // namespace

Wounded::Wounded(Setup& setup)
    : world_(setup.world()), things_(world_.things()), work_(world_.work()), lives_(setup.needed<Lives>()),
      characters_(setup.find_state<Characters>()), skills_(setup.needed<Skills>()), resting_(setup.needed<Resting>()),
      eating_(setup.needed<Eating>()), carrying_(setup.needed<Carrying>()), hurts_(setup.component<Hurt>("hurts")),
      was_tended_(Feeling::named(world_.content(), "was_tended_by")) {
    const Value& keys =
        world_.content().section("wounds").allow({"falls_at", "rises_at", "tended_below", "bleeds", "scars",
                                                  "scars_untended", "tending_heals", "tending_lasts", "mends_in"});
    const auto percent = [&](std::string_view key) { return keys.at(key).number(0, 100); };
    numbers_ = {percent("falls_at"),
                percent("rises_at"),
                percent("tended_below"),
                keys.at("bleeds").number(0, max_ticks),
                percent("scars"),
                percent("scars_untended"),
                percent("tending_heals"),
                keys.at("tending_lasts").number(1, max_ticks),
                keys.at("mends_in").number(Resting::round, max_ticks)};

    reviews_ = &world_.clocks().add({.name = "story: wound",
                                     .by_kind = lives_.people().durations({wound_review}),
                                     .starts = [](KindId) { return false; },
                                     .expire =
                                         [this](ThingId person) {
                                             const int blood = std::max(things_.kind(person).health / 100, 1);
                                             if (!is_bleeding(person) || !things_.damage(person, blood, "wounds")) {
                                                 review(person);
                                             }
                                         }});
    lie_ = work_.add_action({.name = "lie fallen",
                             .perform = [this](const Turn& turn) { return lie(turn); },
                             .describe = [](const Step& step) { return concat("lie helpless at ", step.place.cell); }});
    setup.system(Phase::early, [this] { keep_down(); });
    setup.on_change({.kinds = lives_.people(), .what = {Change::What::wounded}}, [this](const Change& change) {
        if (things_.alive(change.thing)) {
            review(change.thing);
        }
    });
    lives_.on_arrival(setup, [this](ThingId person, Lives::Arrival) {
        if (things_.is_wounded(person)) {
            review(person);
        }
    });
    lives_.add_modifiers([this](ThingId person, Modifiers& all) { include_slowness(person, all); });
    resting_.hinder_healing([this](ThingId person) { return !may_mend(person); }, Scope::local);
    Fitness::shared(setup).judge_by(
        [this](ThingId creature) { return hurt(creature).is_down ? Fitness::State::down : Fitness::State::fit; });

    Combat& combat = setup.needed<Combat>();
    combat.on_blow([this](Blow& blow) {
        if (lives_.people().contains(blow.target) && numbers_.falls_at > 0) {
            blow.harm = std::min(blow.harm, things_.health(blow.target) - 1);
        }
    });
    combat.on_threat([this](ThingId attacker, ThingId target, bool struck) {
        if (struck && lives_.people().contains(target)) {
            follow_blow(attacker, target);
        }
    });
    add_nursing(setup);
    show(setup);
}

void Wounded::show(Setup& setup) {
    setup.alert_about_workers("fallen", [this](ThingId person) { return hurt(person).is_down; });
    setup.details([this](ThingId thing, std::vector<Detail>& details) {
        if (is_bleeding(thing)) {
            details.push_back({"bleeding", 1, true});
        }
    });
    setup.audit([this](Violations& violations) {
        hurts_.each([&](ThingId person, const Hurt& each) {
            if (each.is_down != down_.contains(person)) {
                violations.push_back(things_.describe(person) + " is down by one account, and not by another");
            }
        });
    });
}

Wounded::Hurt Wounded::hurt(ThingId creature) const {
    const Hurt* found = std::as_const(hurts_).find(creature);
    return found != nullptr ? *found : Hurt{};
}

int Wounded::percent_of_health(ThingId person) const {
    return static_cast<int>(std::int64_t{100} * things_.health(person) / std::max(things_.kind(person).health, 1));
}

/// The fallen mend in only one of every few rounds of rest.
bool Wounded::may_mend(ThingId person) const {
    return !is_bleeding(person) && (!hurt(person).is_down || world_.tick() % numbers_.mends_in < Resting::round);
}

void Wounded::include_slowness(ThingId person, Modifiers& all) const {
    if (things_.is_wounded(person)) {
        const int percent = 50 + 50 * std::min(percent_of_health(person), slows_below) / slows_below;
        all.include({.pace = percent, .walk = percent});
    }
}

void Wounded::follow_blow(ThingId attacker, ThingId person) {
    const bool is_beaten =
        numbers_.falls_at > 0 && (percent_of_health(person) <= numbers_.falls_at || things_.health(person) == 1);
    if (!is_beaten || hurt(person).is_down) {
        return;
    }
    hurts_[person] = {.is_down = true,
                      .bleeds_until = world_.tick() + world_.dice(person, 27).below(numbers_.bleeds + 1)};
    down_.insert(person);
    lay_down(person);
    review(person);
    const std::string foe =
        things_.name(attacker).empty() ? with_article(spaced(things_.kind(attacker).name)) : things_.describe(attacker);
    lives_.tell("fallen", person, "was struck down by " + foe);
}

void Wounded::rise(ThingId person) {
    const int risk = hurt(person).was_tended ? numbers_.scars : numbers_.scars_untended;
    hurts_[person] = {};
    down_.erase(person);
    work_.abort(person, "it got up again");
    if (characters_ != nullptr && world_.dice(person, 28).chance(risk)) {
        characters_->scar(person);
    }
}

void Wounded::review(ThingId person) {
    if (hurt(person).is_down && !is_bleeding(person) && percent_of_health(person) >= numbers_.rises_at) {
        rise(person);
    }
    lives_.review(person);
    work_.touch(things_.cell(person));
    if (!things_.is_wounded(person) && !hurt(person).is_down) {
        hurts_.erase(person);
        reviews_->stop(person);
        return;
    }
    Hurt& now = hurts_[person];
    const bool is_lying = now.is_down || resting_.posture(person) != Resting::Posture::up;
    now.wants_tending =
        is_lying && now.tended_until <= world_.tick() && percent_of_health(person) < numbers_.tended_below;
    now.wants_food = now.is_down && eating_.hunger().wants(person);
    if (now.wants_tending || now.wants_food) {
        track_supplies();
    }
    if (!reviews_->running(person)) {
        reviews_->start(person);
    }
}

void Wounded::keep_down() {
    std::erase_if(down_, [this](ThingId person) { return !hurt(person).is_down || !lives_.people().contains(person); });
    for (const ThingId person : down_) {
        const Job* job = work_.job(person);
        const ThingId bearer = rescue_->pawn_for(person);
        const bool is_carried = bearer && job != nullptr && !job->work && job->steps.front().thing == bearer;
        // One who has been pushed aside crawls back only to a bed that is next to them.
        const int pushed =
            work_.is_doing(person, lie_) ? steps_between(things_.cell(person), job->steps.front().place.cell) : 0;
        if (!is_carried && (!work_.is_doing(person, lie_) || pushed > (hurt(person).is_in_bed ? 1 : 0))) {
            lay_down(person);
        }
    }
}

/// They take the bed that they are on, even from one who was coming to it.
void Wounded::lay_down(ThingId person) {
    const Cell cell = things_.cell(person);
    const ThingId bed = things_.at(cell, Form::fixture);
    Step step{.action = lie_, .place = {cell}};
    work_.set_controlled(person, false);
    work_.abort(person, "it could not stand");
    if (resting_.beds().contains(bed)) {
        step.claim = resting_.claim_on_bed(things_.cell(bed));
        const Claims::Held* held = work_.claims().find(step.claim.space, step.claim.key);
        if (held != nullptr && hurt(held->pawns.front()).is_down) {
            step.claim = {};
        } else {
            work_.abort_claimants(step.claim.space, step.claim.key, "its bed was needed");
        }
    }
    hurts_[person].is_in_bed = static_cast<bool>(step.claim.space);
    work_.assign(person, {.steps = {step}});
    work_.touch(cell);
}

Outcome Wounded::lie(const Turn& turn) {
    const bool is_in_bed = hurt(turn.pawn).is_in_bed;
    if (is_in_bed && !resting_.beds().contains(things_.at(turn.cell(), Form::fixture))) {
        return Outcome::failed("its bed was gone");
    }
    if (std::exchange(turn.progress, 1) > 0) {
        resting_.rest_a_round(turn.pawn, is_in_bed ? Resting::Posture::in_bed : Resting::Posture::on_the_ground);
    }
    return Outcome::working(Resting::round);
}

Rule wounds_rule() {
    return {.name = "wounds",
            .needs = {"lives", "needs", "combat", "resting", "carrying"},
            .keys = {.sections = {"wounds"}, .thing = {"remedy", "nursing"}},
            .content = built_in_content("wounds"),
            .install = [](Setup& setup) { setup.state<Wounded>("wounded", setup); },
            .after = {"characters", "defences"},
            .option = story_option};
}

} // namespace croft
