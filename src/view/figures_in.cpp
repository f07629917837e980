#include <croft/view/figures_in.hpp>

namespace croft {

std::vector<Figure> figures_in(const World& world, Area area, float between) {
    const Things& things = world.things();
    std::vector<Figure> figures;
    area.clipped(world.size().area()).each([&](Cell cell) {
        things.each_near(cell, 0, [&](ThingId thing) {
            const Area whole = things.area(thing);
            if (whole.clipped(area).min != cell) {
                return;
            }
            Figure place{.x = static_cast<float>(whole.min.x), .y = static_cast<float>(whole.min.y)};
            if (const WalkerId legs = things.walker(thing)) {
                const Crowd::Stride stride = world.crowd().stride(legs, between);
                place.x += (1 - stride.done) * static_cast<float>(stride.from.x - cell.x);
                place.y += (1 - stride.done) * static_cast<float>(stride.from.y - cell.y);
            }
            const auto add = [&](ThingId each) {
                figures.push_back({each, things.kind_id(each), place.x, place.y, things.count(each),
                                   things.health(each), things.holder(each), things.owner(each),
                                   footprint_of(things, each)});
            };
            add(thing);
            std::ranges::for_each(things.held_by(thing), add);
        });
    });
    return figures;
}

} // namespace croft
