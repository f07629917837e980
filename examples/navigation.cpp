// Zones, routes and a crowd, with nothing else of Croft. Link to croft::nav.
#include <croft/nav/crowd.hpp>

#include <iostream>

using namespace croft;

int main() {
    Navigator navigator(Map({40, 9}, {Terrain{}}));
    Area{{20, 0}, {20, 8}}.each([&](Cell cell) { navigator.map().set_cover(cell, {Barrier::wall}); });
    navigator.update();
    const Cell west{2, 1};
    const Cell east{37, 1};
    std::cout << std::boolalpha << "past the wall: " << navigator.reachable(west, {east}, Way::colonist) << '\n';

    navigator.map().set_cover({20, 7}, {Barrier::door});
    navigator.update();
    Router router(navigator);
    Route route;
    router.find(west, {east}, Way::colonist, route);
    std::cout << "by the door: " << route.size() << " steps\n";
    std::cout << "for a deer: " << navigator.reachable(west, {east}, Way::animal) << '\n';

    Crowd crowd(navigator);
    for (int y = 0; y < 9; ++y) {
        crowd.send(crowd.add({0, y}, {.ticks_per_cell = 2}), {{39, y}});
        crowd.send(crowd.add({39, y}, {.ticks_per_cell = 3}), {{0, y}});
    }
    Threads threads;
    std::size_t arrived = 0;
    for (int tick = 0; tick < 300; ++tick) {
        crowd.step(threads);
        arrived += std::ranges::count_if(crowd.endings(), &Crowd::Ending::arrived);
    }
    std::cout << "changed sides: " << arrived << '\n';

    const FactionId guests{1};
    const Way guest = way_for(Way::colonist, guests);
    navigator.use(guest);
    navigator.map().set_cover({20, 7}, {.barrier = Barrier::door, .owner = guests});
    navigator.update();
    std::cout << "for a guest: " << navigator.reachable(west, {east}, guest) << '\n';
    std::cout << "for a colonist: " << navigator.reachable(west, {east}, Way::colonist) << '\n';

    // A ladder over the wall, which takes as long as five steps.
    navigator.map().add_link({.from = {19, 1}, .to = {21, 1}, .cost = 50});
    navigator.update();
    router.find(west, {east}, Way::colonist, route);
    std::cout << "by the ladder: " << std::ranges::count_if(route, is_link) << " link\n";
}

// Output:
// past the wall: false
// by the door: 35 steps
// for a deer: false
// changed sides: 18
// for a guest: true
// for a colonist: false
// by the ladder: 1 link
