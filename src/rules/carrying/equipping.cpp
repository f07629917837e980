#include <croft/rules/equipping.hpp>
#include <croft/work/by_walk.hpp>
#include <croft/world/pursuit.hpp>

namespace croft {
namespace {

/// In cells: the most that a pawn looks beyond the nearest gear for better.
constexpr int farthest_better = 100;

} // namespace

Equipping::Equipping(Setup& setup, GearDef def)
    : world_(setup.world()), things_(world_.things()), carrying_(setup.needed<Carrying>()), def_(std::move(def)),
      gear_(things_, [this](const Kind& kind) { return kind.form == Form::item && kind.key(def_.key) != nullptr; }),
      kept_(things_, [this](const Kind& kind) { return def_.has_other_use && def_.has_other_use(kind); }),
      called_for_(def_.called_for) {
    std::ranges::transform(things_.content().kinds(), std::back_inserter(worth_), def_.worth);
    const auto perform = [this](const Turn& turn) {
        take_up(turn.pawn);
        return Outcome::done();
    };
    take_up_ = world_.work().add_action({.name = def_.work,
                                         .perform = perform,
                                         .describe = [this](const Step&) { return "take up a " + def_.key; },
                                         .scope = Scope::local});
    Offers offers = Offers::where([this](Cell cell, Way way) { return called_for_ && spare_at(cell, faction_of(way)); },
                                  [this] { return !called_for_ || !gear_.any_on_map(); });
    offers.depends_on = Interest{};
    offers.only_on = gear_;
    id_ = world_.work().add_work({
        .name = def_.work,
        .priority = def_.priority,
        .offers = offers,
        .able = [](const Kind& kind) { return kind.carries > 0; },
        .plan = [this](const Offer& offer) { return plan(offer); },
    });
    setup.on_change({.kinds = gear_}, [this](const Change& change) {
        if (const ThingId pawn = things_.at(change.cell, Form::creature)) {
            world_.work().set_needs(pawn, id_, !worn_by(pawn));
        }
    });
}

ThingId Equipping::worn_by(ThingId pawn) const {
    ThingId best;
    for (const ThingId item : things_.held_by(pawn)) {
        if (gear_.contains(item) && things_.is_worn(item) && (!best || worth(item) > worth(best))) {
            best = item;
        }
    }
    return best;
}

void Equipping::take_up(ThingId pawn) {
    const ThingId old = worn_by(pawn);
    for (const ThingId item : things_.cargo(pawn)) {
        if (gear_.contains(item)) {
            things_.wear(item);
        }
    }
    if (old && old != worn_by(pawn) && !kept_.contains(old)) {
        things_.put_down(old, things_.count(old), things_.cell(pawn));
    }
}

ThingId Equipping::spare_at(Cell cell, FactionId faction) const {
    ThingId found;
    things_.each_item_kind_at(cell, [&](KindId kind) {
        if (!found && gear_.contains(kind)) {
            found = carrying_.spare().find_for(faction, cell, kind);
        }
    });
    return found;
}

ThingId Equipping::nearest_spare(ThingId pawn, KindId kind, int range, Router& router) const {
    if (!things_.any_on_map(kind)) {
        return {};
    }
    return nearest_on_foot(world_, router, pawn, gear_.those([kind](KindId each) { return each == kind; }), range,
                           [&](ThingId item) { return carrying_.is_spare_for(item, things_.owner(pawn)); });
}

Job Equipping::job_for(ThingId item) const {
    return {.steps = {carrying_.pick_up(item, 1), {.action = take_up_, .place = {things_.cell(item), true}}},
            .uses_hands = true};
}

/// The offer is the nearest gear. A better piece is taken instead if it is worth the longer walk.
Job Equipping::plan(const Offer& offer) const {
    const Cell from = things_.cell(offer.pawn);
    const ByWalk walk(world_.navigator(), offer.router, from, offer.way);
    ThingId best = spare_at(offer.cell, offer.faction());
    for (const KindId kind : gear_.kinds()) {
        const int gain = worth_[kind.index] - worth(best);
        if (gain <= 0 || !things_.any_on_map(kind)) {
            continue;
        }
        const Distance to_best = walk.length_to(things_.cell(best)).value_or(0);
        const auto range = static_cast<int>(to_best / straight_length) + std::min(gain, farthest_better);
        if (const ThingId better = nearest_spare(offer.pawn, kind, range, offer.router)) {
            best = better;
        }
    }
    return job_for(best);
}

Job Equipping::plan_before(ThingId pawn, Cell bound_for, int range, Router& router) const {
    if (things_.kind(pawn).carries == 0 || world_.work().priority(pawn, id_) == 0) {
        return {};
    }
    const ThingId worn = worn_by(pawn);
    const int has = std::max(worth(pawn), worn ? worth(worn) : 0);
    const auto walk = [&](Cell from, Cell to) {
        return ByWalk(world_.navigator(), router, from, things_.way(pawn)).length_to(to).value_or(0);
    };
    const Cell from = things_.cell(pawn);
    ThingId best;
    Distance most_gained = 0;
    for (const KindId kind : gear_.kinds()) {
        const ThingId item = worth_[kind.index] > has ? nearest_spare(pawn, kind, range, router) : ThingId{};
        if (!item) {
            continue;
        }
        const Cell cell = things_.cell(item);
        const Distance detour = walk(from, cell) + walk(cell, bound_for) - walk(from, bound_for);
        if (const Distance gained = Distance{worth(item) - has} * straight_length - detour; gained > most_gained) {
            most_gained = gained;
            best = item;
        }
    }
    return best ? job_for(best) : Job{};
}

void Equipping::call_for(bool called_for) {
    if (std::exchange(called_for_, called_for) != called_for) {
        for (const KindId kind : gear_.kinds()) {
            things_.each_cell_of(kind, [this](Cell cell) { world_.work().touch(cell, world_.work().board(id_)); });
        }
    }
}

} // namespace croft
