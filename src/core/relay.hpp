// Lets one visitor hand its calls on to another.
#pragma once

#include <croft/core/visitor.hpp>

namespace croft::detail {

struct Relay {
    Visitor& to;

    void number(std::string_view name, std::int64_t value) const { to.number(name, value); }
    void block(std::span<std::byte> bytes) const { to.block(bytes); }
    void open(std::string_view name) const { to.open(name); }
    void close() const { to.close(); }
};

} // namespace croft::detail
