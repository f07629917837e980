#pragma once

#include <croft/rules/hunting.hpp>

namespace croft {

/// Standing orders are looked at this often.
inline constexpr Tick standing_review = 500;

/// They take a creature only where there are this many of its kind, so that it can breed again.
inline constexpr std::size_t fewest_taken_from = 3;

/// Whether colonists would go after it.
inline bool is_game(const Kind& kind) {
    return kind.form == Form::creature && !kind.works && kind.team == 0 && kind.health > 0;
}
/// Units of what `keep` counts.
std::int64_t meat_in(const World& world);
void install_fishing(Setup& setup);

} // namespace croft
