#pragma once

#include "connection.hpp"

#include <croft/view/words.hpp>

#include <support/colony.hpp>

namespace croft {

/// A colony, and what a remote player who looks at all of it is sent.
struct WatchedColony {
    explicit WatchedColony(std::string_view toml) : colony(toml) {}

    const Scene& see() {
        source.review();
        connection.viewer.look(look);
        connection.update(Viewer::Depth::exact);
        return connection.scene;
    }
    /// In the player's words, the most urgent first.
    Keys alerts() {
        Keys all;
        for (const SeenAlert& alert : see().alerts) {
            all.push_back(words_for(connection.scene.content(), alert));
        }
        return all;
    }
    void order_all(const Keys& orders) {
        for (const std::string& order : orders) {
            colony.order(order);
        }
    }

    Colony colony;
    ViewSource source{colony.world()};
    ViewConnection connection{source};
    Look look{.area = colony.world().size().area(), .summary = true};
};

} // namespace croft
