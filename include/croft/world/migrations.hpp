// How the engine's own saved state is brought from one format to the next. Rules have `Setup::migration`.
#pragma once

#include <croft/core/named_state.hpp>

namespace croft {

class World;

struct EngineMigration {
    /// Optional. Before loading, it moves the fields that have a new place, and drops those that have none.
    std::function<void(NamedState& saved)> reshape{};
    /// Optional. After loading, and before the rules' migrations, it does what a move cannot. It sees the fields as
    /// every `reshape` has left them.
    std::function<void(World& world, const NamedState& saved)> convert{};
};

/// The first leads from format 1 to format 2, and so on. Adding one is what raises the format.
std::span<const EngineMigration> engine_migrations();

} // namespace croft
