#pragma once

#include <croft/rules/needs.hpp>

namespace croft {

void install_chatting(Setup& setup);

} // namespace croft
