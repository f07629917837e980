// The steward of farming keeps so many plots that one harvest would make up what is short, and rests them in a glut.
#include "land.hpp"
#include "wants.hpp"

#include <croft/rules/farming.hpp>

namespace croft {
namespace {

/// In cells: how far a field may be from a well before it gets its own.
constexpr int farthest_well = 16;

void dig_well_if_none_is_near(Office& office, Land& land, const Wants& wants, Cell lot) {
    const KindId well = office.handbook.well;
    if (!well || !wants.can_build(well)) {
        return;
    }
    const Cell middle = land.middle_of(lot);
    const auto is_planned_near = [&](const auto& site) {
        return site.second == well && steps_between(site.first, middle) <= farthest_well;
    };
    if (office.things.count_near(well, middle, farthest_well, 1) == 0 &&
        std::ranges::none_of(office.own.planned, is_planned_near)) {
        land.place_in(lot, well);
    }
}

/// In a lot that lies fallow, or else in a new one. It gives the plots.
int sow_a_field(Office& office, Land& land, const Wants& wants, KindId crop, const std::string& why) {
    const auto is_fallow = [&](const auto& each) {
        return each.second.use == Lot::Use::field && each.second.plots == 0 && land.is_open(each.first);
    };
    const auto fallow = std::ranges::find_if(office.own.lots, is_fallow);
    const auto place = fallow != office.own.lots.end() ? fallow->first : land.claim(Lot::Use::field, why);
    if (!place) {
        return 0;
    }
    dig_well_if_none_is_near(office, land, wants, *place);
    Lot& lot = office.own.lots.at(*place);
    lot.crop = crop;
    for (const Area strip : land.free_strips(land.area_of(*place))) {
        const Preview preview = office.world.preview(Command::of(Farm{crop, strip}));
        lot.plots += office.give(Farm{crop, strip}) ? preview.cells : 0;
    }
    if (lot.plots == 0) {
        // Something has covered it since it was surveyed.
        lot = {};
        return 0;
    }
    office.say(concat("laid out ", counted(lot.plots, "plot"), " of ", office.name(crop), ", as ", why));
    return lot.plots;
}

void rest_a_field(Office& office, const Land& land, KindId crop, const std::string& why) {
    for (auto& [place, lot] : office.own.lots) {
        if (lot.crop != crop || lot.plots == 0 || !land.is_open(place)) {
            continue;
        }
        // A field is known by any of its cells, and may be in several parts.
        land.area_of(place).each([&](Cell cell) {
            if (land.has_mark(cell, "plot")) {
                office.give(EditField{.at = cell, .kind = crop, .remove = true});
            }
        });
        lot.plots = 0;
        office.say(concat("left a field of ", office.name(crop), " fallow, as ", why));
        return;
    }
}

} // namespace

void farm_enough(Office& office) {
    const Wants wants(office);
    Land land(office);
    std::map<KindId, std::int64_t> plots;
    for (const auto& [place, lot] : office.own.lots) {
        plots[lot.crop] += lot.plots;
    }
    for (const KindId crop : office.reference.crops.kinds()) {
        if (office.reference.yields[crop.index].empty()) {
            continue;
        }
        const Amount yield = office.reference.yields[crop.index].front();
        const Wants::Want& want = wants[yield.kind];
        if (want.crop != crop) {
            continue;
        }
        // Those of the player's own fields count too.
        std::int64_t have = std::max(plots[crop], office.things.units(crop, office.faction));
        const std::int64_t enough =
            std::min(times_for(want.short_by, yield.count), office.people * office.handbook.plots_each);
        for (std::int64_t left = 1 + office.people / 400; left > 0 && have < enough; --left) {
            have += sow_a_field(office, land, wants, crop, wants.shortage_of(yield.kind));
        }
        if (plots[crop] > 0 && office.have(yield.kind) > want.units + want.units / 2 + 200) {
            rest_a_field(office, land, crop,
                         concat("there were ", office.have(yield.kind), " ", office.name(yield.kind), " in store"));
        }
    }
}

} // namespace croft
