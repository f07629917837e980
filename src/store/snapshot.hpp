// A world's archive, packed as a run of zstd frames. Every failure throws BadInput.
#pragma once

#include <croft/world/archive.hpp>

namespace croft {

struct Snapshot {
    std::uint64_t hash = 0; ///< of the world
    Pieces packed;

    static Snapshot of(const World& world);
    /// On any thread. `now_and_then` is as for `PendingArchive::finish`.
    static Snapshot of(PendingArchive pending, const std::function<void()>& now_and_then);
    static Bytes unpack(std::span<const std::byte> packed);
};

} // namespace croft
