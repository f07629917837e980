// The engine's own overlays. Rules add others.
#include "seeing.hpp"

namespace croft {
namespace {

constexpr std::size_t most_lines = 30'000;
constexpr std::size_t nearest_shown = 8;

void sketch_zones(const World& world, Area area, Way way, bool regions, Sketch& sketch) {
    std::map<std::uint64_t, std::size_t> numbers;
    area.each([&](Cell cell) {
        if (const Region* region = world.navigator().zones().region(cell, way)) {
            const std::uint64_t key = regions ? pack(chunk_corner(cell) + chunk_offset(region->cells.first()))
                                              : world.navigator().zones().zone_of(*region).index;
            sketch.tint(cell,
                        static_cast<std::uint8_t>(regions ? scramble(key)
                                                          : numbers.try_emplace(key, numbers.size() + 1).first->second),
                        55);
        }
    });
}

void sketch_things(const World& world, const std::string& overlay, Cell cell, Sketch& sketch) {
    const Things& things = world.things();
    const ThingId creature = things.at(cell, Form::creature);
    const Job* job = world.work().job(creature);
    if (overlay == "paths" && creature) {
        sketch_route(world, creature, sketch);
    } else if (overlay == "claims" && job != nullptr) {
        for (const Step& step : job->steps_left()) {
            if (step.claim.space) {
                sketch.box(step.place.cell, 5);
                sketch.line(cell, step.place.cell, 5);
            }
        }
    } else if (overlay == "neighbours" && things.index().first_at(cell) != Index::none) {
        things.each_near(cell, 1, [&](ThingId near) {
            if (things.cell(near) > cell) {
                sketch.line(cell, things.cell(near), 1);
            }
        });
    } else if (overlay == "simulated things") {
        things.each_near(cell, 0, [&](ThingId thing) {
            const auto timers = world.clocks().of(things.kind_id(thing));
            if (world.work().job(thing) != nullptr) {
                sketch.box(cell, 2);
            } else if (std::ranges::any_of(timers, [&](const Timer* timer) { return timer->running(thing); })) {
                sketch.box(cell, 1);
            }
        });
    }
}

void sketch_nearest(const World& world, const Look& look, Sketch& sketch) {
    const Things& things = world.things();
    const bool selected = things.alive(look.selected);
    if (!selected && !look.cursor) {
        return;
    }
    std::vector<Index::Sort> sorts;
    for (std::size_t kind = 0; kind < world.content().kinds().size(); ++kind) {
        sorts.insert(sorts.end(), !selected || things.kind_id(look.selected).index == kind ? 1 : 0,
                     static_cast<Index::Sort>(kind));
    }
    const Cell from = look.cursor ? *look.cursor : things.cell(look.selected);
    for (const Index::Key key : things.index().nearest(sorts, from, nearest_shown)) {
        sketch.line(from, things.index().cell_of(key), 2);
        sketch.box(things.index().cell_of(key), 2);
    }
}

} // namespace

Keys overlay_names(const World& world) {
    Keys names;
    for (const std::string_view way : way_names) {
        names.push_back(concat(way, " zones"));
    }
    names.insert(names.end(), {"regions", "paths", "claims", "neighbours", "nearest", "simulated things"});
    names.append_range(world.overlays());
    return names;
}

Sketch see_overlay(const World& world, const Look& look) {
    Sketch sketch;
    if (look.overlay.empty()) {
        return sketch;
    }
    for (const Way way : all_ways) {
        if (look.overlay == concat(way_names[std::to_underlying(way)], " zones") ||
            (look.overlay == "regions" && way == Way::colonist)) {
            sketch_zones(world, look.area, way, look.overlay == "regions", sketch);
        }
    }
    if (look.overlay == "nearest") {
        sketch_nearest(world, look, sketch);
    }
    look.area.each([&](Cell cell) {
        if (sketch.lines.size() + sketch.boxes.size() < most_lines) {
            sketch_things(world, look.overlay, cell, sketch);
        }
    });
    world.sketch(look.overlay, look.area, sketch);
    return sketch;
}

} // namespace croft
