// A whole world as bytes that this release and every later one can open: its size, seed, rules and content, and its
// state by the names of its fields. The bytes may come from a stranger. docs/saves.md has the format and its promises.
#pragma once

#include <croft/world/migrations.hpp>
#include <croft/world/world.hpp>

namespace croft {

/// The format that this release writes.
int archive_format();
/// Such as "0.1.0".
std::string_view release();

/// `pack` is as for `write_named`.
Bytes archive(const World& world, const Pack& pack = {});

struct Unarchived {
    std::unique_ptr<World> world;
    /// The release that wrote it, as text that is safe to print.
    std::string release;
    /// Whether it now has another release, other rules or more content than it was written with. It may then not run as
    /// it would have.
    bool upgraded = false;
    /// The saved fields that nothing read and no migration dropped. What they held is not in the world.
    Keys unread;
};

/// The world gets every one of `rules` but those that it left out on purpose.
Result<Unarchived> unarchive(std::span<const std::byte> bytes, const Rules& rules, int threads = 1,
                             std::span<const EngineMigration> migrations = engine_migrations());

} // namespace croft
