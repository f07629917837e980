// The built-in content is compiled into the library, so that a program needs no files beside it.
#pragma once

#include <croft/core/detail/compiler.hpp>

#include <string_view>

namespace croft {

/// The text of content/NAME.toml, as it was when the library was built.
std::string_view built_in_content(std::string_view name);

} // namespace croft
