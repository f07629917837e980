// What a hearth does to the things on and beside it: the one question behind where items are stored and dropped, where
// crops are sown, where creatures stand, and the preview of a build.
//
// It has no state, so any rule may keep one of its own, and plans may ask it from several threads.
#pragma once

#include <croft/things/kind_set.hpp>
#include <croft/world/world.hpp>

namespace croft {

class Hearths {
public:
    /// How many steps away a hearth cooks and lights things.
    static constexpr int reach = 1;

    explicit Hearths(const World& world);

    /// The kinds that are hearths.
    const KindSet& kinds() const { return hearths_; }
    /// Whether a hearth is on the cell, so that nobody should stand there.
    bool is_in_one(Cell cell) const { return hearths_.any_on_map() && hearths_.at(cell); }
    /// Whether one is on it or beside it.
    bool heats(Cell cell) const;
    /// Calls `use(hearth)` for one of each kind on each cell that has any.
    void each(const std::function<void(ThingId)>& use) const;
    /// Whether a kind catches fire or cooks by a hearth.
    bool minds_heat(KindId kind) const { return cooks_.contains(kind) || catches_fire(kind); }
    /// Whether a kind would burn or spoil on a cell.
    bool would_harm(KindId kind, Cell cell) const { return minds_heat(kind) && heats(cell); }
    /// Whether it is food that more cooking turns into something that is not.
    bool overcooks(KindId kind) const { return overcooks_.contains(kind); }
    /// False in a world that has no `fire` rule.
    bool catches_fire(KindId kind) const;

    /// What would catch fire if a kind stood on an area, such as "it would set the tree at [3, 4] alight" or "the
    /// campfire at [3, 4] would set it alight". Empty if nothing would.
    std::string fire_risk(KindId kind, Area area) const;

private:
    const World& world_;
    const Things& things_;
    KindSet hearths_;
    KindSet burns_;
    KindSet cooks_;
    KindSet overcooks_;
};

} // namespace croft
