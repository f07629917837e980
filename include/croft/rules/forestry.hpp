// Felling trees, and breaking boulders and rock. An order marks what is there now; a pawn takes 1 health a tick.
#pragma once

#include <croft/rules/cancel.hpp>
#include <croft/rules/mining.hpp>
#include <croft/work/chore.hpp>
#include <croft/world/setup.hpp>

namespace croft {

struct Chop {
    static constexpr std::string_view verb = "chop";
    static constexpr Button button{"Fell trees, for logs and sticks", 'C'};
    Area area{};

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
    Cell corner_at(Cell cell) const { return things_.corner_at(cell, Form::fixture); }
    /// What could be ordered on a cell.
    Task task_at(Cell cell) const;
    /// The same, of the acting faction.
    bool can_order(Cell cell, Task task) const;
    FactionSet markers(Cell corner) const;
    bool shows_mark(Cell cell, Task task) const;
    Result<> mark(Area area, Task task);
    void cancel(Cell corner);
    void set_mark(Cell corner, Task task, FactionSet factions);
    Outcome strike(const Turn& turn);
    std::string explain(Cell cell) const { return chop_.why(cell) + mine_.why(cell); }

    // In sources.cpp.
    std::optional<ChainLink> source_of(KindId wanted, Cell near) const;
    std::optional<Area> way_to_rock(Cell rock, Cell from) const;
    ChainLink link_to(KindId wanted, const std::string& source, Cell cell, Area to_mark) const;

    World& world_;
    Things& things_;
    CellGrid<Task> marks_; ///< at the top left of what is marked
    /// Who has marked it, with the first faction's bit flipped, so that a world with no other needs no memory for this.
    CellGrid<std::uint32_t> markers_{world_.size()};
    std::array<std::int64_t, 3> marked_{}; ///< by task
    Rock rock_;
    std::vector<Task> task_of_kind_;
    Chore chop_;
    Chore mine_;
};

Rule forestry_rule();

} // namespace croft
