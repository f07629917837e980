#pragma once

#include <croft/rules/defence.hpp>

namespace croft {

/// A worker whose way is held by one of a hostile faction fights it. Any other stranger that is idle gives way.
void install_standoffs(Setup& setup, const Combat& combat, Defence& defence);

} // namespace croft
