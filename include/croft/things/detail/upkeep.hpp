// What the world does to its things between the rules' turns. No rule calls these.
#pragma once

#include <croft/things/things.hpp>

namespace croft::detail {

class ThingsUpkeep {
public:
    explicit ThingsUpkeep(Things& things) : things_(things) {}

    bool has_changes() const { return !things_.changes_.empty(); }
    /// Moves the log into `changes`, and starts a new one.
    void take_changes(std::vector<Change>& changes) {
        changes.clear();
        changes.swap(things_.changes_);
    }
    /// Catches up with the crowd's last step. Steps are not logged as changes.
    void follow_crowd(Threads& threads);
    /// Moves whatever can no longer be on these cells to the nearest free ones.
    void clear_blocked(std::span<const Cell> cells);

    /// Has the processor fetch what ending these things will need, so that the waits for memory overlap.
    static void prefetch(const Things& things, std::span<const Index::Key> keys);
    /// The same, for asking what and where one is.
    static void prefetch(const Things& things, Index::Key key) { things.prefetch(key); }
    /// The same, for looking at what is on a cell.
    static void prefetch_first_at(const Things& things, Cell cell) { things.prefetch(things.index().first_at(cell)); }
    /// A while after that: the first of the next kind there, and the wounds of both.
    static void prefetch_second_at(const Things& things, Cell cell) {
        if (const Index::Key first = things.index().first_at(cell); first != Index::none) {
            const Index::Key second = things.index().next_sort(first);
            things.prefetch(second);
            things.wounds_.prefetch(first);
            things.wounds_.prefetch(second);
        }
    }
    static void prefetch_occupant(const Things& things, Cell cell) { things.crowd_.prefetch(cell); }

private:
    Things& things_;
    std::vector<Index::Move> moves_;
};

} // namespace croft::detail
