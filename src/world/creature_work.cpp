#include <croft/world/creature_work.hpp>
#include <croft/world/pursuit.hpp>

namespace croft {
namespace {

/// In steps. Without stopping, a creature that is as quick as the pawn would never be caught up with.
constexpr int stops_within = 6;

} // namespace

CreatureWork::CreatureWork(Setup& setup, CreatureWorkDef def)
    : world_(setup.world()), things_(world_.things()), work_(world_.work()), def_(std::move(def)),
      space_(work_.add_space(def_.name)) {
    require(def_.wanted && (def_.perform || def_.destination),
            "work on a creature needs `wanted`, and `perform` or `destination`");
    add_actions();
    Offers offers = Offers::where([this](Cell cell, Way way) { return is_offered(cell, way); }, def_.dormant);
    offers.moves_with = def_.wanted;
    offers.only_on = Form::creature;
    if (def_.depends_on) {
        def_.depends_on->kinds = def_.depends_on->kinds | Form::creature;
        def_.depends_on->spaces.push_back(space_);
        offers.depends_on = def_.depends_on;
    }
    id_ = work_.add_work({.name = def_.name,
                          .priority = def_.priority,
                          .offers = offers,
                          .obstacle = [this](Topic, ZoneId zone) { return def_.obstacle(zone); },
                          .able = def_.able,
                          .plan = [this](const Offer& offer) { return plan(offer); }});
    if (def_.depends_on) {
        setup.on_touch(
            *def_.depends_on, [this](Cell cell) { return needs_review(cell); }, [this](Cell cell) { review(cell); });
    } else {
        setup.on_touch([this](Cell cell) { review(cell); });
    }
    setup.on_change({.kinds = Form::creature, .what = {Change::What::ended}}, [this](const Change& change) {
        work_.abort_claimants(space_, change.thing.number(), "the one that it was for was gone");
    });
    setup.explain_thing([this](ThingId thing) { return explain(thing); });
}

void CreatureWork::add_actions() {
    attend_ =
        work_.add_action({.name = def_.name,
                          .perform = [this](const Turn& turn) { return attend(turn); },
                          .describe = [this](const Step& step) { return concat(def_.name, " ", name_of(step.thing)); },
                          .skill = def_.skill,
                          .looks_every = pursuit_looks_every});
    lead_ = work_.add_action(
        {.name = def_.name + ", on the way",
         .perform = [this](const Turn& turn) { return lead(turn); },
         .describe = [this](const Step& step) { return concat("take ", name_of(step.thing), " to ", step.place.cell); },
         .looks_every = 1});
    // Wherever the creature is pushed or taken, it stays.
    const auto wait = [this](const Turn& turn) {
        if (pawn_for(turn.pawn) != turn.step.thing) {
            return Outcome::done();
        }
        return turn.there ? Outcome::working(pursuit_looks_every) : Outcome::go({things_.cell(turn.pawn), true});
    };
    wait_ = work_.add_action(
        {.name = def_.name + ", waiting",
         .perform = wait,
         .describe = [this](const Step& step) { return concat("let ", name_of(step.thing), " ", def_.name, " it"); },
         .looks_every = 1});
}

ThingId CreatureWork::pawn_for(ThingId creature) const {
    const Claims::Held* held = work_.claims().find(space_, creature.number());
    return held != nullptr ? held->pawns.front() : ThingId{};
}

bool CreatureWork::is_for(ThingId creature, FactionId faction) const {
    return def_.is_for ? def_.is_for(creature, faction) : may_use(faction, things_.owner(creature));
}

bool CreatureWork::is_offered(Cell cell, Way way) const {
    const ThingId creature = things_.at(cell, Form::creature);
    return creature && def_.wanted(creature) && is_for(creature, faction_of(way)) && !pawn_for(creature);
}

Job CreatureWork::plan(const Offer& offer) const {
    const ThingId creature = things_.at(offer.cell, Form::creature);
    Job job{.steps = {{.action = attend_, .place = {offer.cell, true}, .thing = creature}}};
    if (def_.destination) {
        job.steps.push_back({.action = lead_, .place = {def_.destination(offer, creature), true}, .thing = creature});
    }
    // A claim is held until the end of its step.
    job.steps.back().claim = {space_, creature.number()};
    if (def_.extend) {
        def_.extend(offer, creature, job);
    }
    return job;
}

bool CreatureWork::needs_review(Cell cell) const {
    const ThingId creature = things_.at(cell, Form::creature);
    return creature && (def_.wanted(creature) || pawn_for(creature) || !work_.needs(creature, id_));
}

void CreatureWork::review(Cell cell) {
    const ThingId creature = things_.at(cell, Form::creature);
    if (!creature) {
        return;
    }
    const bool wanted = def_.wanted(creature);
    work_.set_needs(creature, id_, !wanted);
    // One that is on its way somewhere is taken there, though it may no longer want it.
    if (const ThingId pawn = pawn_for(creature); pawn && !wanted && !work_.is_doing(pawn, lead_)) {
        work_.abort(pawn, "it was no longer needed");
    }
}

void CreatureWork::hold_still(ThingId creature, ThingId pawn) {
    if (!work_.is_controlled(creature) && !work_.is_doing(creature, wait_) &&
        !things_.content().are_enemies(things_.owner(creature), things_.owner(pawn))) {
        work_.assign(creature, {.steps = {{.action = wait_, .place = {things_.cell(creature), true}, .thing = pawn}}});
    }
}

Outcome CreatureWork::attend(const Turn& turn) {
    const ThingId creature = turn.step.thing;
    if (!things_.alive(creature) || !def_.wanted(creature)) {
        return Outcome::failed("it was no longer needed");
    }
    const Cell from = things_.cell(turn.pawn);
    const Goal goal{things_.cell(creature), true};
    if (work_.is_walking(creature) && steps_between(from, goal.cell) <= stops_within) {
        hold_still(creature, turn.pawn);
    }
    if (!goal.met_at(from, world_.map(), things_.way(turn.pawn))) {
        return can_reach(world_, turn.pawn, creature) ? approach(world_, turn, goal)
                                                      : Outcome::failed("it could no longer get to the one it was for");
    }
    if (!turn.there) {
        return Outcome::go(goal);
    }
    return def_.perform ? def_.perform(turn, creature) : Outcome::done();
}

/// To the pawn's neighbour that is nearest to where the creature is. If none has room, it catches up later.
void CreatureWork::bring_beside(ThingId creature, ThingId pawn) {
    const Cell own = things_.cell(creature);
    const Cell pawns = things_.cell(pawn);
    std::array cells = offsets;
    std::ranges::stable_sort(cells, {}, [&](Cell offset) { return octile(own, pawns + offset); });
    for (const Cell offset : cells) {
        if (world_.map().reaches(pawns, pawns + offset, things_.way(pawn)) &&
            things_.move_to(creature, pawns + offset)) {
            return;
        }
    }
}

Outcome CreatureWork::lead(const Turn& turn) {
    const ThingId creature = turn.step.thing;
    if (!things_.alive(creature) || work_.is_controlled(creature)) {
        return Outcome::failed("the one that it was for could no longer be taken");
    }
    hold_still(creature, turn.pawn);
    if (!turn.there) {
        if (steps_between(things_.cell(creature), things_.cell(turn.pawn)) > 1) {
            bring_beside(creature, turn.pawn);
        }
        return Outcome::working();
    }
    if (!things_.move_to(creature, turn.cell())) {
        bring_beside(creature, turn.pawn);
    }
    work_.abort(creature, "it was set down");
    if (def_.delivered) {
        def_.delivered(turn.pawn, creature);
    }
    return Outcome::done();
}

std::string CreatureWork::name_of(ThingId thing) const {
    return things_.alive(thing) ? things_.describe(thing) : "someone who has gone";
}

std::string CreatureWork::explain(ThingId thing) const {
    if (things_.kind(thing).form != Form::creature) {
        return "";
    }
    if (pawn_for(thing)) {
        return work_.why_claimed(space_, thing.number());
    }
    if (!def_.wanted(thing) || (things_.acting() && !is_for(thing, things_.acting()))) {
        return "";
    }
    return concat("someone is to ", def_.name, " it, but ", work_.why_waiting(id_, {things_.cell(thing)}, 0));
}

} // namespace croft
