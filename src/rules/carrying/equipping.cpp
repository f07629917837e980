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
        .offers = {.at = [this](Cell cell,
                                std::vector<Topic>& topics) { topics.resize(called_for_ && spare_at(cell) ? 1 : 0); },
                   .dormant = [this] { return !called_for_ || !gear_.any_on_map(); }},
        .able = [](const Kind& kind) { return kind.carries > 0; },
        .plan = [this](const Offer& offer) { return plan_at(offer.cell); },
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

ThingId Equipping::spare_at(Cell cell) const {
    return gear_.at(cell, [&](ThingId item) { return carrying_.is_spare(item); });
}

Job Equipping::plan_at(Cell cell) const {
    return {.steps = {carrying_.pick_up(spare_at(cell), 1), {.action = take_up_, .place = {cell, true}}},
            .uses_hands = true};
}

Job Equipping::plan_near(ThingId pawn, int radius) const {
    const Cell from = things_.cell(pawn);
    const Shelf* shelf = world_.work().board(id_).shelf(world_.navigator().zones().zone(from, Way::colonist), 0);
    // The board may be a little behind, in the middle of a tick.
    const auto cell = shelf != nullptr && !worn_by(pawn) && things_.kind(pawn).carries > 0
                          ? shelf->cells.nearest<Walk>(from, Distance{radius} * straight_length,
                                                       [&](Cell at) { return static_cast<bool>(spare_at(at)); })
                          : std::nullopt;
    return cell ? plan_at(*cell) : Job{};
}

void Equipping::call_for(bool called_for) {
    if (std::exchange(called_for_, called_for) != called_for) {
        for (const KindId kind : gear_.kinds()) {
            things_.index().each_cell(kind.index, [this](Cell cell) { world_.work().touch(cell); });
        }
    }
}

} // namespace croft
