// Weapons as gear. Colonists take them up while they are called for, and before a hunt or a fight.
#pragma once

#include <croft/rules/equipping.hpp>

namespace croft {

class Weapons : public Equipping {
public:
    /// The harm of a blow from a creature with no weapon.
    static constexpr int bare_hands = 5;
    /// In cells: the farthest that a hunter goes for a weapon.
    static constexpr int before_a_hunt = 100;

    explicit Weapons(Setup& setup);
};

} // namespace croft
