// The engine's own overlays. Rules add others.
#include "faction_view.hpp"

#include <croft/things/kind_set.hpp>

#include <ranges>

namespace croft {
namespace {

constexpr std::size_t most_lines = 30'000;
constexpr std::size_t nearest_shown = 8;
constexpr int tint_percent = 55;

void sketch_zones(const Zones& zones, Area area, Way way, Sketch& sketch) {
    std::map<ZoneId, std::size_t> numbers;
    area.each([&](Cell cell) {
        if (const ZoneId zone = zones.zone(cell, way)) {
            const std::size_t number = numbers.try_emplace(zone, numbers.size() + 1).first->second;
            sketch.tint(cell, static_cast<std::uint8_t>(number), tint_percent);
        }
    });
}

void sketch_regions(const Zones& zones, Area area, Way way, Sketch& sketch) {
    area.each([&](Cell cell) {
        if (const Region* region = zones.region(cell, way)) {
            const Cell first = chunk_corner(cell) + chunk_offset(region->cells.first());
            sketch.tint(cell, static_cast<std::uint8_t>(scramble(pack(first))), tint_percent);
        }
    });
}

} // namespace

void FactionView::sketch_route(ThingId creature, Sketch& sketch) const {
    const Route route = world_.crowd().route_of(things_.walker(creature));
    std::vector<Cell> cells;
    list_cells(world_.map(), things_.cell(creature), route, cells);
    // One line for each straight run, and one for each link.
    for (std::size_t begin = 0, end = 1; end <= route.size(); ++end) {
        if (end == route.size() || route[end] != route[begin] || is_link(route[end])) {
            sketch.line(cells[begin], cells[end], 0);
            begin = end;
        }
    }
}

void FactionView::sketch_things(const std::string& overlay, Cell cell, Sketch& sketch) const {
    ThingId creature = things_.at(cell, Form::creature);
    if (creature && is_anothers(creature)) {
        creature = {};
    }
    const Job* job = world_.work().job(creature);
    if (overlay == "paths" && creature) {
        sketch_route(creature, sketch);
    } else if (overlay == "claims" && job != nullptr) {
        for (const Step& step : job->steps_left()) {
            if (step.claim.space) {
                sketch.box(step.place.cell, 5);
                sketch.line(cell, step.place.cell, 5);
            }
        }
    } else if (overlay == "neighbours") {
        bool occupied = false;
        things_.each_near(cell, 0, [&](ThingId here) { occupied = occupied || can_see(here); });
        if (!occupied) {
            return;
        }
        things_.each_near(cell, 1, [&](ThingId near) {
            if (things_.cell(near) > cell && can_see(near)) {
                sketch.line(cell, things_.cell(near), 1);
            }
        });
    } else if (overlay == "simulated things") {
        things_.each_near(cell, 0, [&](ThingId each) {
            if (is_anothers(each)) {
                return;
            }
            const auto timers = world_.clocks().of(things_.kind_id(each));
            if (world_.work().job(each) != nullptr) {
                sketch.box(cell, 2);
            } else if (std::ranges::any_of(timers, [&](const Timer* timer) { return timer->running(each); })) {
                sketch.box(cell, 1);
            }
        });
    }
}

void FactionView::sketch_nearest(const Look& look, Sketch& sketch) const {
    const bool selected = things_.alive(look.selected) && can_see(look.selected);
    if (!selected && !look.cursor) {
        return;
    }
    const KindSet kinds(things_, [&](const Kind& kind) { return !selected || &kind == &things_.kind(look.selected); });
    const Cell from = look.cursor ? *look.cursor : things_.cell(look.selected);
    for (const ThingId near :
         kinds.nearest_few(from, 2 * max_map_side, nearest_shown, [&](ThingId each) { return can_see(each); })) {
        sketch.line(from, things_.cell(near), 2);
        sketch.box(things_.cell(near), 2);
    }
}

std::vector<std::pair<std::string, Way>> FactionView::zoned_ways() const {
    std::vector<std::pair<std::string, Way>> ways;
    for (const FactionId whose : {faction_, FactionId{}}) {
        for (const Way way : world_.navigator().ways_in_use()) {
            const std::string name = concat(world_.content().ways()[std::to_underlying(plain(way))], " zones");
            if (faction_of(way) == whose && !std::ranges::contains(ways, name, &std::pair<std::string, Way>::first)) {
                ways.emplace_back(name, way);
            }
        }
    }
    return ways;
}

Keys FactionView::overlay_names() const {
    Keys names(std::from_range, zoned_ways() | std::views::keys);
    names.insert(names.end(), {"regions", "paths", "claims", "neighbours", "nearest", "simulated things"});
    names.append_range(world_.overlays());
    return names;
}

Sketch FactionView::overlay(const Look& look) const {
    Sketch sketch;
    if (look.overlay.empty()) {
        return sketch;
    }
    const auto ways = zoned_ways();
    for (const auto& [name, way] : ways) {
        if (look.overlay == name) {
            sketch_zones(world_.navigator().zones(), look.area, way, sketch);
        }
    }
    if (look.overlay == "regions" && !ways.empty()) {
        sketch_regions(world_.navigator().zones(), look.area, ways.front().second, sketch);
    }
    if (look.overlay == "nearest") {
        sketch_nearest(look, sketch);
    }
    look.area.each([&](Cell cell) {
        if (sketch.lines.size() + sketch.boxes.size() < most_lines) {
            sketch_things(look.overlay, cell, sketch);
        }
    });
    world_.sketch(look.overlay, look.area, sketch);
    return sketch;
}

} // namespace croft
