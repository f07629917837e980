// What a ruler looks at. None of it changes what anyone does.
#pragma once

#include <croft/world/setup.hpp>

namespace croft {

/// Maps of hunger, mood and traffic.
void install_town_maps(Setup& setup);
/// Where work waits, and why.
void install_waiting_work(Setup& setup);
/// What is made and used each day.
void install_accounts(Setup& setup);
/// The people whom the player has come to know.
void install_acquaintances(Setup& setup);

} // namespace croft
