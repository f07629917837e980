#include <croft/rules/equipping.hpp>

namespace croft {

Equipping::Equipping(Setup& setup, const std::string& gear, const std::string& work, int priority, bool called_for)
    : world_(setup.world()), things_(world_.things()), carrying_(setup.needed<Carrying>()),
      gear_(things_, [&](const Kind& kind) { return kind.form == Form::item && kind.key(gear) != nullptr; }),
      called_for_(called_for) {
    const auto take_up = [this](const Turn& turn) {
        for (const ThingId item : things_.cargo(turn.pawn)) {
            if (gear_.contains(item)) {
                things_.wear(item);
            }
        }
        return Outcome::done();
    };
    take_up_ = world_.work().add_action({work, take_up, [gear](const Step&) { return "take up a " + gear; }});
    id_ = world_.work().add_work({
        .name = work,
        .priority = priority,
        .offers = Offers::where([this](Cell cell, Way way) { return called_for_ && spare_at(cell, faction_of(way)); },
                                [this] { return !called_for_ || !gear_.any_on_map(); }),
        .able = [](const Kind& kind) { return kind.carries > 0; },
        .plan = [this](const Offer& offer) { return plan_at(offer.cell, offer.faction()); },
    });
    setup.on_change([this](const Change& change) {
        if (const ThingId pawn = gear_.contains(change.kind) ? things_.at(change.cell, Form::creature) : ThingId{}) {
            world_.work().set_needs(pawn, id_, !worn_by(pawn));
        }
    });
}

ThingId Equipping::worn_by(ThingId pawn) const {
    const auto held = things_.held_by(pawn);
    const auto found =
        std::ranges::find_if(held, [&](ThingId item) { return gear_.contains(item) && things_.is_worn(item); });
    return found != held.end() ? *found : ThingId{};
}

ThingId Equipping::spare_at(Cell cell, FactionId faction) const {
    return gear_.at(cell, [&](ThingId item) { return carrying_.is_spare_for(item, faction); });
}

Job Equipping::plan_at(Cell cell, FactionId faction) const {
    return {.steps = {carrying_.pick_up(spare_at(cell, faction), 1), {.action = take_up_, .place = {cell, true}}},
            .uses_hands = true};
}

Job Equipping::plan_near(ThingId pawn, int radius) const {
    const Shelf* shelf = world_.work().board(id_).shelf(world_.work().zone_of(pawn), 0);
    if (shelf == nullptr || worn_by(pawn) || things_.kind(pawn).carries == 0) {
        return {};
    }
    // The board may be a little behind, in the middle of a tick.
    const FactionId faction = things_.owner(pawn);
    const auto cell = shelf->cells.nearest<Walk>(things_.cell(pawn), Distance{radius} * straight_length,
                                                 [&](Cell at) { return static_cast<bool>(spare_at(at, faction)); });
    return cell ? plan_at(*cell, faction) : Job{};
}

void Equipping::call_for(bool called_for) {
    if (std::exchange(called_for_, called_for) != called_for) {
        for (const KindId kind : gear_.kinds()) {
            things_.each_cell_of(kind, [this](Cell cell) { world_.work().touch(cell); });
        }
    }
}

} // namespace croft
