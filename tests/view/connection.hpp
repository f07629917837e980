#pragma once

#include <croft/net/wire.hpp>
#include <croft/view/scene.hpp>
#include <croft/view/viewer.hpp>

namespace croft {

/// A viewer and a scene, with the network's packing between them.
struct ViewConnection {
    explicit ViewConnection(ViewSource& source, FactionId faction = first_faction)
        : viewer(source, Viewer::Line::remote, faction) {}

    /// Gives the bytes.
    std::size_t update(Viewer::Depth depth) {
        Update update;
        if (!viewer.update(depth, update)) {
            return 0;
        }
        viewer.seal(update);
        const Bytes bytes = packer.pack(std::move(update));
        or_throw(scene.apply(or_throw(unpacker.unpack(bytes))));
        return bytes.size();
    }

    Viewer viewer;
    UpdatePacker packer;
    UpdateUnpacker unpacker;
    Scene scene;
};

} // namespace croft
