#include <croft/rules/creatures.hpp>

namespace croft {

Roaming::Roaming(World& world, const std::string& name, const std::string& describe) : world_(world) {
    constexpr int looks_every = 60;
    const auto walk = [&world](const Turn& turn) {
        if (!turn.there) {
            return is_barred(world, turn.pawn) ? Outcome::done() : Outcome::working(looks_every);
        }
        const int lingers = turn.step.amount.count;
        return lingers > 0 && turn.progress++ == 0 ? Outcome::working(lingers) : Outcome::done();
    };
    action_ = world.work().add_action(
        {.name = name,
         .perform = walk,
         .describe = [describe](const Step& step) { return concat(describe, " ", step.place.cell); },
         .looks_every = looks_every,
         .scope = Scope::local});
}

std::optional<Job> Roaming::plan(ThingId creature, Cell centre, int radius, Random& dice, int lingers) const {
    constexpr int tries = 6;
    const Cell from = world_.things().cell(creature);
    const Way way = world_.things().way(creature);
    const Area whole = world_.size().area();
    for (int i = 0; i < tries; ++i) {
        const int x = std::clamp(centre.x + dice.between(-radius, radius), whole.min.x, whole.max.x);
        const Cell to{x, std::clamp(centre.y + dice.between(-radius, radius), whole.min.y, whole.max.y)};
        if (world_.map().open(to, way) && !world_.things().at(to, Form::creature) &&
            walk_straight(world_.map(), way, from, to, any_cost, nullptr)) {
            return plan(to, lingers);
        }
    }
    return std::nullopt;
}

} // namespace croft
