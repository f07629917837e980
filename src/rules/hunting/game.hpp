#pragma once

#include <croft/rules/hunting.hpp>
#include <croft/rules/reach.hpp>

namespace croft {

/// Standing orders are looked at this often.
inline constexpr Tick standing_review = 500;

/// They take a creature only where there are this many of its kind, so that it can breed again.
inline constexpr std::size_t fewest_taken_from = 3;

/// Whether colonists would go after it.
inline bool is_game(const Kind& kind) {
    return kind.form == Form::creature && !kind.works && kind.team == 0 && !kind.faction && kind.health > 0;
}
/// Whether enough of a creature's kind are round a cell for one to be taken. Those that cannot get there do not count.
bool are_enough_near(const World& world, const KindSet& game, ThingId one, Cell cell, int range);
/// Units of what `keep` counts, that a faction may use and can get to.
std::int64_t meat_of(const World& world, const Reach& reach, FactionId faction);
void install_fishing(Setup& setup);

} // namespace croft
