#include <croft/work/by_walk.hpp>
#include <croft/world/pursuit.hpp>

namespace croft {

Goal goal_at(const World& world, ThingId pawn, ThingId target) {
    const Things& things = world.things();
    const Area area = things.area(target);
    Goal best{area.min, true};
    if (area.min == area.max) {
        return best;
    }
    const Cell from = things.cell(pawn);
    int least = INT32_MAX;
    area.each([&](Cell cell) {
        if (octile(from, cell) < least && world.navigator().reachable(from, {cell, true}, things.way(pawn))) {
            least = octile(from, cell);
            best.cell = cell;
        }
    });
    return best;
}

bool can_reach(const World& world, ThingId pawn, ThingId target) {
    const Things& things = world.things();
    return world.navigator().reachable(things.cell(pawn), goal_at(world, pawn, target), things.way(pawn));
}

ThingId nearest_reachable(const World& world, ThingId pawn, const KindSet& kinds, int radius,
                          const std::function<bool(ThingId)>& wanted) {
    const Things& things = world.things();
    const Zones& zones = world.navigator().zones();
    const Way way = things.way(pawn);
    const ZoneId own = zones.zone(things.cell(pawn), way);
    return kinds.nearest(things.cell(pawn), radius, [&](ThingId other) {
        if (other == pawn || (wanted && !wanted(other))) {
            return false;
        }
        const ZoneId zone = zones.zone(things.cell(other), way);
        return zone ? zone == own : can_reach(world, pawn, other);
    });
}

ThingId nearest_on_foot(const World& world, Router& router, ThingId pawn, const KindSet& kinds, int range,
                        const std::function<bool(ThingId)>& wanted) {
    const Things& things = world.things();
    const auto will_do = [&](ThingId other) {
        return other != pawn && (!wanted || wanted(other)) ? std::optional(0) : std::nullopt;
    };
    return ByWalk(world.navigator(), router, things.cell(pawn), things.way(pawn))
        .best(things, kinds, {.range = range, .bonus = will_do});
}

Outcome approach(const World& world, const Turn& turn, Goal goal) {
    // A far goal may drift a good way before a new route is worth its cost.
    const int drift = steps_between(turn.heading.cell, goal.cell);
    if (turn.there || drift * 4 >= steps_between(world.things().cell(turn.pawn), goal.cell)) {
        return Outcome::go(goal);
    }
    return Outcome::working(pursuit_looks_every);
}

} // namespace croft
