#include <croft/view/figures_in.hpp>

namespace croft {

std::vector<Figure> figures_in(const World& world, Area area, float between) {
    const Things& things = world.things();
    std::vector<Figure> figures;
    area.clipped(world.size().area()).each([&](Cell cell) {
        things.each_near(cell, 0, [&](ThingId thing) {
            Figure place{.x = static_cast<float>(cell.x), .y = static_cast<float>(cell.y)};
            if (const WalkerId legs = things.walker(thing); legs && world.crowd()[legs].moved >= 0) {
                const Walker& walker = world.crowd()[legs];
                const float length = static_cast<float>(walker.ready - walker.moved * cell_cost) / cell_cost;
                const float behind = std::clamp(1 - (static_cast<float>(world.tick() - 1 - walker.moved) + between) /
                                                        std::max(length, 1.F),
                                                0.F, 1.F);
                place.x += behind * static_cast<float>(walker.last_cell.x - cell.x);
                place.y += behind * static_cast<float>(walker.last_cell.y - cell.y);
            }
            const auto add = [&](ThingId each) {
                figures.push_back({each, things.kind_id(each), place.x, place.y, things.count(each),
                                   things.health(each), things.holder(each)});
            };
            add(thing);
            std::ranges::for_each(things.held_by(thing), add);
        });
    });
    return figures;
}

} // namespace croft
