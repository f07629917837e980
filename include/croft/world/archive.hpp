// A whole world as bytes that this release and every later one can open: its size, seed, rules and content, and its
// state by the names of its fields. The bytes may come from a stranger. docs/saves.md has the format and its promises.
#pragma once

#include <croft/core/detail/tape.hpp>
#include <croft/world/migrations.hpp>
#include <croft/world/world.hpp>

namespace croft {

/// The format that this release writes.
int archive_format();
/// Such as "0.1.0".
std::string_view release();

/// `pack` is as for `write_named`.
Bytes archive(const World& world, const Pack& pack = {});

/// An archive in two halves: a short one between ticks, and a long one on any thread, while the world runs on or after
/// it is gone. Until the second is done, the world copies aside each value that it changes.
class PendingArchive {
public:
    explicit PendingArchive(const World& world);

    struct Finished {
        Pieces pieces{};        ///< `joined`, they are what `archive` would have given
        std::uint64_t hash = 0; ///< and `World::hash`
    };
    /// `now_and_then` is called about every millisecond, at moments when it can sleep without holding the world up.
    Finished finish(const Pack& pack = {}, const std::function<void()>& now_and_then = {}) &&;

private:
    friend Bytes archive(const World& world, const Pack& pack);
    static Visit origin_of(const World& world);

    Visit origin_;
    std::uint64_t made_with_;
    detail::Tape state_;
};

/// A world of its own with the same rules, content, state and hash, which runs on as the first would. It has none of
/// the first's past events, observers or timings.
std::unique_ptr<World> clone(const World& world, int threads = 1);

struct Unarchived {
    std::unique_ptr<World> world{};
    /// The release that wrote it, as text that is safe to print.
    std::string release{};
    /// Whether it now has another release, other rules or more content than it was written with. It may then not run as
    /// it would have.
    bool upgraded = false;
    /// The saved fields that nothing read and no migration dropped. What they held is not in the world.
    Keys unread{};
};

/// The world gets every one of `rules` but those that it left out on purpose.
Result<Unarchived> unarchive(std::span<const std::byte> bytes, const Rules& rules, int threads = 1,
                             std::span<const EngineMigration> migrations = engine_migrations());

} // namespace croft
