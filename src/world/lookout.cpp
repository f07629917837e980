#include <croft/world/sense.hpp>

namespace croft {

Lookout::Lookout(const World& world) : world_(world) {
    const Things& things = world.things();
    for (const ThingId creature : things.creatures()) {
        if (!things.kind(creature).works) {
            continue;
        }
        workers_.push_back(creature);
        if (const Job* job = world.work().job(creature)) {
            for (const Step& step : job->steps_left()) {
                approaches_[step.place.cell] += scramble(pack(things.cell(creature)));
            }
        } else if (!world.work().is_controlled(creature)) {
            idlers_.push_back(creature);
        }
    }
    for (KindId kind{0}; kind.index < world.content().kinds().size(); ++kind.index) {
        if (world.content()[kind].form == Form::site) {
            things.each_cell_of(kind, [&](Cell cell) { sites_.push_back(things.find_at(cell, kind)); });
        }
    }
}

std::uint64_t Lookout::approach_to(Area area) const {
    std::uint64_t sum = 0;
    area.each([&](Cell cell) { sum += approaches_.contains(cell) ? approaches_.at(cell) : 0; });
    return sum;
}

bool Lookout::can_reach(ThingId pawn, Area area) const {
    const Things& things = world_.things();
    bool reaches = false;
    area.each([&](Cell cell) {
        reaches = reaches || world_.navigator().reachable(things.cell(pawn), {cell, true}, things.way(pawn));
    });
    return reaches;
}

ThingId Lookout::idler_for(Area area, FactionId faction, const Keys& works) const {
    const Workforce& work = world_.work();
    for (const ThingId pawn : idlers_) {
        const auto may_do = [&](const std::string& name) { return work.priority(pawn, work.work_named(name)) > 0; };
        if (may_use(world_.things().owner(pawn), faction) && can_reach(pawn, area) &&
            std::ranges::all_of(works, may_do)) {
            return pawn;
        }
    }
    return {};
}

std::int64_t Lookout::units_in_reach(ThingId pawn, KindId kind) const {
    const Things& things = world_.things();
    // A zone is of one way of moving, and so of one faction.
    const ZoneId zone = world_.work().zone_of(pawn);
    const auto [entry, is_new] = in_reach_.try_emplace({zone, kind}, 0);
    std::int64_t& units = entry->second;
    if (!is_new) {
        return units;
    }
    things.each_cell_of(kind, [&](Cell cell) {
        if (world_.navigator().zones().zone(cell, things.way(pawn)) != zone) {
            return;
        }
        things.each_in(Area::of(cell), [&](ThingId item) {
            if (things.kind_id(item) == kind && may_use(things.owner(pawn), things.owner(item))) {
                units += world_.work().claims().unclaimed(things, item);
            }
        });
    });
    return units;
}

/// It adds up, so that neither the order of a pile nor how its units are split into stacks makes a difference.
std::uint64_t Lookout::state_of(const World& world, Cell cell) {
    const Things& things = world.things();
    const auto units_of = [&](ThingId thing) { return scramble(things.ware(thing) + 1) * things.count(thing); };
    std::uint64_t state = scramble(world.map().terrain(cell).index) + world.marks(cell);
    things.each_in(Area::of(cell), [&](ThingId thing) {
        const Form form = things.kind(thing).form;
        if (form == Form::creature) {
            return;
        }
        state += units_of(thing);
        if (form == Form::item) {
            return;
        }
        state += scramble(things.health(thing));
        for (const ThingId held : things.held_by(thing)) {
            state += 3 * units_of(held);
        }
        for (const std::string& component : world.components(thing)) {
            state += std::hash<std::string>{}(component);
        }
    });
    return state;
}

} // namespace croft
