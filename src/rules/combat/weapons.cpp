#include <croft/rules/weapons.hpp>

namespace croft {
namespace {

/// How much farther a pawn walks for each point of harm that a weapon adds.
constexpr int cells_for_a_point = 4;

int worth_of_weapon(const Kind& kind) {
    const Value* harm = kind.key("weapon");
    const int points = harm != nullptr ? harm->number(1, max_ticks) : Weapons::bare_hands;
    return cells_for_a_point * std::min(points, 1'000'000);
}

} // namespace

Weapons::Weapons(Setup& setup)
    : Equipping(setup, {.key = "weapon",
                        .work = "arm",
                        .priority = 1,
                        .worth = worth_of_weapon,
                        .has_other_use = [](const Kind& kind) { return kind.key("tool") != nullptr; }}) {}

} // namespace croft
