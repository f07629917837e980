// A game with its own grid and its own renderer: first with croft::nav alone, and then with the engine.
#include <croft/rules/rules.hpp>
#include <croft/view/figures_in.hpp>

#include <iomanip>
#include <iostream>

using namespace croft;

enum Tile { road, mud, lava };
constexpr Size size{8, 3};
constexpr std::array tiles{road, road, road, lava, road, road, road, road, //
                           road, mud,  mud,  mud,  mud,  mud,  mud,  road, //
                           road, road, road, road, road, road, road, road};

void with_nav_alone() {
    const std::vector<Terrain> terrains{{.cost = 10}, {.cost = 40}, {.ways = 0}};
    Navigator navigator(Map(size, terrains, [](Cell cell) { return TerrainId::at(tiles[size.index(cell)]); }));
    Router router(navigator);
    Route route;
    router.find({0, 0}, {{7, 0}}, Way::colonist, route);
    std::cout << "round the lava: " << route.size() << " steps\n";

    navigator.map().set_terrain({3, 0}, TerrainId::at(road));
    navigator.update();
    router.find({0, 0}, {{7, 0}}, Way::colonist, route);
    std::cout << "once it has cooled: " << route.size() << " steps\n";
}

void with_the_engine() {
    const Rules rules = builtin_rules();
    const auto content = or_throw(content_from(rules, R"(
        terrain.mud = { letter = "m", move_cost = 4 }
        terrain.lava = { letter = "l", walk = false })"));
    const auto world =
        or_throw(World::create({.rules = rules, .content = content, .layout = Layout::of(size, tiles, ".ml")}));
    or_throw(world->apply(Spawn{.kind = world->kind("colonist"), .at = Cell{0, 0}, .name = Label{"Ann"}}));
    or_throw(world->apply(SetCell{Area::of({3, 0}), "."}));
    or_throw(world->apply(Move{"ann", {7, 0}}));

    // Two frames to a tick.
    for (int frame = 0; frame < 6; ++frame) {
        if (frame % 2 == 0) {
            world->step();
        }
        for (const Figure& figure : figures_in(*world, size.area(), static_cast<float>(frame % 2) / 2)) {
            std::cout << "draw " << world->content()[figure.kind].name << " at " << std::fixed << std::setprecision(3)
                      << figure.x << '\n';
        }
    }
}

int main() {
    with_nav_alone();
    with_the_engine();
}

// Output:
// round the lava: 9 steps
// once it has cooled: 7 steps
// draw colonist at 0.000
// draw colonist at 0.125
// draw colonist at 0.250
// draw colonist at 0.375
// draw colonist at 0.500
// draw colonist at 0.625
