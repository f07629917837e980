// Taking back a player's own orders, the newest first.
//
// It works from what the player could see. It remembers the cells of an order that had no such work before, and
// withdraws the work from those on which it has not begun. So it needs no state in the world, and never takes back
// what an earlier order asked for.
#pragma once

#include <croft/view/scene.hpp>

namespace croft {

class UndoList {
public:
    static constexpr std::size_t most_kept = 50;

    /// Just before the orders of one gesture are sent. It does nothing if the verb has no `undo`.
    void remember(const Scene& scene, const std::string& verb, std::span<const Area> areas);
    bool empty() const { return given_.empty(); }
    /// The orders that take the newest back; none if all of it is begun or done.
    Keys take_back(const Scene& scene);

private:
    struct Given {
        std::string undone_by;
        std::vector<Cell> cells;
    };

    std::deque<Given> given_;
};

} // namespace croft
