// Putting parts of a world into the terms of an update.
#pragma once

#include <croft/view/messages.hpp>

namespace croft {

SeenThing see_thing(const World& world, ThingId thing);
SeenCell see_cell(const World& world, Cell cell);
Doing see_doing(const World& world, ThingId creature);
Welcome see_world(const World& world);
std::uint16_t see_pixel(const World& world, Cell cell);

Inspection inspect(const World& world, ThingId thing);
std::vector<Person> see_people(const World& world, int from, int count);

void sketch_route(const World& world, ThingId creature, Sketch& sketch);
Keys overlay_names(const World& world);
Sketch see_overlay(const World& world, const Look& look);

} // namespace croft
