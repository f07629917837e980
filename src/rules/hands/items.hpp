// Grabbing and dropping.
#pragma once

#include <croft/rules/carrying.hpp>
#include <croft/rules/hands.hpp>

namespace croft {

bool within_reach(const World& world, ThingId pawn, Cell cell);
struct Grasp {
    ThingId item;
    int units = 0;
};
/// What a grab would take.
Result<Grasp> grasp(const World& world, ThingId pawn, Cell aim);
Result<> grab(World& world, ThingId pawn, Cell aim);
Result<> drop(World& world, Carrying& carrying, ThingId pawn, std::optional<Cell> aim);

} // namespace croft
