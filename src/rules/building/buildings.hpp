// What buildings are made of, and the upkeep of those that stand: repairs, taking down, and what they drop.
//
// A building is repaired only once it has gone unharmed for a while, whoever or whatever harms it, so repairs never
// undo an attack that is going on.
#pragma once

#include <croft/work/chore.hpp>
#include <croft/world/setup.hpp>

namespace croft {

struct Design {
    std::vector<Amount> items;
    int labour = 0;
};

class Buildings {
public:
    explicit Buildings(Setup& setup);

    /// Null if the kind cannot be built.
    const Design* design(KindId kind) const { return designs_[kind.index] ? &*designs_[kind.index] : nullptr; }
    /// The fixture or the floor on a cell, if it is a building.
    ThingId at(Cell cell, Form form) const;
    /// Its materials keep this `freshness` while it stands, and come back no fresher.
    void note_materials(ThingId building, int fresh);
    void fields(Visitor& visit);

private:
    std::optional<ChainLink> source_of(KindId wanted) const;
    /// The building that the acting faction could take down.
    ThingId own_at(Cell cell) const;
    /// Marks are kept at the top left of a large building.
    Cell corner_at(Cell cell) const;
    ThingId wounded_at(Cell cell) const;
    bool is_marked_by(Cell corner, FactionId faction) const;
    ThingId marked_at(Cell cell) const;
    void unmark(Cell corner);
    int freshness_of_materials(ThingId building) const;
    int health_at(Cell corner) const;
    bool awaits_calm(Cell corner) const { return wounded_.contains(corner) && !wounded_.at(corner); }
    void wait_for_calm(Cell corner);
    void look_for_calm();
    Outcome mend(const Turn& turn);
    std::string explain(Cell cell) const;
    ChoreDef repairing();
    ChoreDef taking_down();
    void follow(const Change& change);

    World& world_;
    Things& things_;
    std::vector<std::optional<Design>> designs_;
    Pool<int>& stale_materials_;                   ///< their freshness
    CellMap<bool> wounded_{world_.size()};         ///< whether it has been calm for long enough
    std::map<std::pair<Tick, Cell>, int> calm_at_; ///< if it still has this health then
    CellMap<ThingId> marked_{world_.size()};
    std::map<Cell, FactionId> markers_; ///< of `marked_`, where that is not the first faction
    Chore repair_;
    Chore take_down_;
};

} // namespace croft
