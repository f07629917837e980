// Felling trees, and breaking boulders and rock. An order marks what is there now; a pawn takes 1 health a tick.
#pragma once

#include <croft/rules/cancel.hpp>
#include <croft/work/chore.hpp>
#include <croft/world/setup.hpp>

namespace croft {

struct Chop {
    static constexpr std::string_view verb = "chop";
    static constexpr Button button{"Fell trees, for logs and sticks", 'C'};
    Area area;

    void fields(auto& visit) { visit("area", area); }
};

struct Mine {
    static constexpr std::string_view verb = "mine";
    static constexpr Button button{"Break boulders, rock and ore", 'M'};
    Area area;

    void fields(auto& visit) { visit("area", area); }
};

class Forestry {
public:
    explicit Forestry(Setup& setup);

    bool can_gather(KindId kind) const { return task_of_kind_[kind.index] != Task::none; }
    void fields(Visitor& visit);

private:
    enum class Task : std::uint8_t { none, chop, mine };

    ChoreDef chore_for(Task task);
    const TerrainKind& terrain_at(Cell cell) const { return world_.content()[world_.map().terrain(cell)]; }
    /// What could be ordered on a cell.
    Task task_at(Cell cell) const;
    Result<> mark(Area area, Task task);
    void set_mark(Cell cell, Task task);
    Outcome strike(const Turn& turn);
    std::string explain(Cell cell) const { return chop_.why(cell) + mine_.why(cell); }

    World& world_;
    Things& things_;
    CellGrid<Task> marks_;
    std::array<std::int64_t, 3> marked_{}; ///< by task
    CellGrid<int> rock_wounds_{world_.size()};
    std::vector<Task> task_of_kind_;
    Chore chop_;
    Chore mine_;
};

Rule forestry_rule();

} // namespace croft
