// Which cells are stockpiles, what each stores, and where there is room.
//
// A cell stores one stack, which it adopts from among those that lie on it and that it accepts; any others are loose.
// Room is claimed by the unit, for one kind.
#pragma once

#include <croft/rules/clearing.hpp>
#include <croft/rules/hauling.hpp>
#include <croft/world/setup.hpp>

namespace croft {

class Stockpiles {
public:
    /// Below every priority.
    static constexpr int loose = -Stockpile::max_priority - 1;

    explicit Stockpiles(Setup& setup);

    ThingId stack_at(Cell cell) const { return slots_[cell].stack; }
    /// The priority at which an item on the ground is stored, or `loose`.
    int priority_of(ThingId item, Cell cell) const {
        return slots_[cell].stack == item ? policy_at(cell).priority : loose;
    }
    /// The highest priority that has unclaimed room for a kind, or `loose`.
    int best_priority(KindId kind, ZoneId zone) const;
    bool accepted_anywhere(KindId kind) const;
    /// The cells with unclaimed room for a kind at one priority; and those of them that hold or await it already.
    Shelves room(KindId kind, int priority, ZoneId zone) const;
    const Shelf* begun(KindId kind, int priority, ZoneId zone) const {
        return board_.shelf(zone, topic(kind, priority));
    }

    int unclaimed_room(KindId kind, Cell cell) const;
    Claim claim(Amount amount, Cell cell) const;
    /// Stores as much of a held stack as fits, up to `count`, and says how much that was.
    int store(ThingId item, int count, Cell cell);

    /// A kind and a priority, `loose` included, as one topic.
    static Topic topic(KindId kind, int priority) {
        return Topic{kind.index} << 16 | static_cast<Topic>(priority - loose);
    }
    static KindId kind_of(Topic topic) { return KindId::at(topic >> 16); }
    static int priority_of(Topic topic) { return static_cast<int>(topic & 0xffff) + loose; }

    void fields(Visitor& visit);

private:
    struct Policy {
        int priority = 0;
        std::vector<KindId> kinds;
        std::int64_t cells = 0;

        bool accepts(KindId kind) const { return kinds.empty() || std::ranges::binary_search(kinds, kind); }
        void fields(auto& visit) {
            visit("priority", priority);
            visit("kinds", kinds);
            visit("cells", cells);
        }
    };

    struct Slot {
        std::uint32_t policy = 0; ///< 0 where there is no stockpile
        ThingId stack;

        friend bool operator==(Slot, Slot) = default;
        void fields(auto& visit) {
            visit("policy", policy);
            visit("stack", stack);
        }
    };

    /// The topic of an empty, unclaimed cell is this plus its policy.
    static constexpr Topic empty_cell = 0x80000000;

    const Policy& policy_at(Cell cell) const { return policies_[slots_[cell].policy]; }
    int priority_for(KindId kind, Topic room) const;
    int stored_at(Cell cell) const { return things_.alive(slots_[cell].stack) ? things_.count(slots_[cell].stack) : 0; }
    std::uint32_t policy_for(const Stockpile& order);
    Result<> lay_out(Area area, std::uint32_t policy);
    void offer_room(Cell cell, std::vector<Topic>& topics) const;
    ThingId rightful_stack(Cell cell) const;
    bool honours_claims(Cell cell, ThingId stack) const;
    void tidy(Cell cell);
    std::string explain(Cell cell) const;

    Things& things_;
    Workforce& work_;
    const Clearing& clearing_;
    SpaceId space_;
    /// The first stands for no stockpile. Its `cells` counts down from 0, as others take them.
    std::vector<Policy> policies_{1};
    CellGrid<Slot> slots_;
    const Board& board_;
};

} // namespace croft
