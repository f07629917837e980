// A colony in your own program. Link to croft::engine and croft::rules.
#include <croft/rules/rules.hpp>

#include <iostream>

using namespace croft;

int main() {
    const auto world = or_throw(World::create({.rules = builtin_rules(), .layout = {{32, 32}}}));
    or_throw(
        world->apply(Spawn{.kind = world->kind("colonist"), .count = 3, .around = Cell{4, 4}, .name = Label{"Ann"}}));
    or_throw(world->apply(Spawn{.kind = world->kind("tree"), .count = 12, .around = Cell{20, 20}}));
    or_throw(world->apply(Chop{world->size().area()}));
    or_throw(world->apply(Stockpile{.area = {{2, 8}, {5, 9}}}));

    world->step();
    std::cout << "Ann is " << world->why(world->things().named("Ann")) << '\n';
    while (world->tick() < 1000) {
        world->step();
    }
    std::cout << world->tallies()["stocked"]["log"] << " logs are stocked\n";
}

// Output:
// Ann is waiting for a route, to chop the tree at [19, 18]
// 12 logs are stocked
