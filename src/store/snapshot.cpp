#include "snapshot.hpp"

#include <croft/store/world_file.hpp>

#include <zstd.h>

namespace croft {
namespace {

/// Packs the pieces of one snapshot.
Pack new_packer() {
    return [total = std::size_t{0}](std::span<const std::byte> plain) mutable {
        total += plain.size();
        if (total > WorldFile::max_snapshot_bytes) {
            throw BadInput({"the world is past the limit of 4 GB for a snapshot"});
        }
        Bytes frame(ZSTD_compressBound(plain.size()));
        const std::size_t size =
            ZSTD_compress(frame.data(), frame.size(), plain.data(), plain.size(), ZSTD_CLEVEL_DEFAULT);
        require(ZSTD_isError(size) == 0, "a snapshot could not be packed");
        frame.resize(size);
        frame.shrink_to_fit();
        return frame;
    };
}

} // namespace

Snapshot Snapshot::of(const World& world) {
    Snapshot snapshot{world.hash()};
    snapshot.packed.push_back(archive(world, new_packer()));
    return snapshot;
}

Snapshot Snapshot::of(PendingArchive pending, const std::function<void()>& now_and_then) try {
    auto [pieces, hash] = std::move(pending).finish(new_packer(), now_and_then);
    return {hash, std::move(pieces)};
} catch (const std::bad_alloc&) {
    throw BadInput({"there is not enough memory for a snapshot"});
}

Bytes Snapshot::unpack(std::span<const std::byte> packed) {
    std::size_t total = 0;
    for (auto rest = packed; !rest.empty();) {
        const std::size_t frame = ZSTD_findFrameCompressedSize(rest.data(), rest.size());
        const auto size = ZSTD_getFrameContentSize(rest.data(), rest.size());
        if (frame > rest.size() || size > WorldFile::max_snapshot_bytes - total) {
            throw BadInput({"it is damaged, or past the limit of 4 GB for a snapshot"});
        }
        total += size;
        rest = rest.subspan(frame);
    }
    Bytes plain(total);
    if (ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size()) != total) {
        throw BadInput({"it is damaged: a snapshot does not unpack"});
    }
    return plain;
}

} // namespace croft
