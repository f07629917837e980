#pragma once

#include <croft/rules/creatures.hpp>

namespace croft {

/// `is_fit` says whether an animal is grown and fed.
void install_offspring(Setup& setup, std::function<bool(ThingId)> is_fit);

} // namespace croft
