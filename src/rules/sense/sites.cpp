#include <croft/rules/sense_checks.hpp>

namespace croft {
namespace {

struct Planned {
    ThingId site;
    const Kind* kind = nullptr;
    std::vector<Amount> lacking{};
};

std::vector<Planned> planned_buildings(const Lookout& lookout) {
    const World& world = lookout.world();
    std::vector<Planned> all;
    for (const ThingId site : lookout.sites()) {
        const auto details = world.details(site);
        const auto plan = std::ranges::find(details, std::string_view("plan"), &Detail::name);
        const KindId kind = plan != details.end() ? world.kind(plan->text) : KindId{};
        const Value* design = kind ? world.content()[kind].key("build") : nullptr;
        if (design == nullptr) {
            continue;
        }
        Planned& planned = all.emplace_back(site, &world.content()[kind]);
        if (const Value* items = design->find("items")) {
            planned.lacking = world.content().amounts(*items);
        }
        for (Amount& item : planned.lacking) {
            item.count -= world.things().units_held(site, item.kind);
        }
        std::erase_if(planned.lacking, [](Amount item) { return item.count <= 0; });
    }
    return all;
}

/// What the sites that cannot be built yet are holding is in reach too, as they could give it up, unless the rest is on
/// its way.
bool could_supply(const Lookout& lookout, ThingId pawn, const Planned& planned, std::span<const Planned> all) {
    const Things& things = lookout.world().things();
    return std::ranges::all_of(planned.lacking, [&](Amount item) {
        std::int64_t units = lookout.units_in_reach(pawn, item.kind);
        for (auto other = all.begin(); other != all.end() && units < item.count; ++other) {
            const int held = things.units_held(other->site, item.kind);
            if (held > 0 && other->site != planned.site && !other->lacking.empty() &&
                lookout.approach_to(things.area(other->site)) == 0 && things.owner(other->site) == things.owner(pawn) &&
                lookout.can_reach(pawn, things.area(other->site))) {
                units += held;
            }
        }
        return units >= item.count;
    });
}

void suspect_stalled_sites(Lookout& lookout) {
    const World& world = lookout.world();
    const Things& things = world.things();
    if (lookout.idlers().empty()) {
        return;
    }
    const std::vector<Planned> all = planned_buildings(lookout);
    for (const Planned& planned : all) {
        // A wall that has its items may rightly wait, so as to shut nothing in.
        if (planned.lacking.empty() && planned.kind->cover.barrier == Barrier::wall) {
            continue;
        }
        const Area area = things.area(planned.site);
        const ThingId pawn = lookout.idler_for(area, things.owner(planned.site), {"clear", "deliver", "build"});
        if (pawn && could_supply(lookout, pawn, planned, all)) {
            lookout.suspect(
                {.sort = "stalled",
                 .thing = planned.site,
                 .text = concat("the ", planned.kind->name, " planned at ", area.min, " stands still, though ",
                                things.describe(pawn),
                                " idles and its items are in reach; it says: ", world.why(planned.site)),
                 .progress = Lookout::state_of(world, area.min) + lookout.approach_to(area) + pawn.number()});
        }
    }
}

} // namespace

void watch_sites(Setup& setup) {
    setup.sense(suspect_stalled_sites);
}

} // namespace croft
