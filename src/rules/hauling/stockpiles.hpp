// Which cells are stockpiles, what each stores, and where there is room.
//
// A cell stores one stack, which it adopts from among those that lie on it and that it accepts; any others are loose.
// Room is claimed by the unit, for one ware. Cells that are alike share a policy, and each kind has a list of the
// policies that accept it, so that no question here takes longer among many kinds.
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

    /// What a cell's stack, and the room on it, depend on.
    Interest interest() const { return {.kinds = Form::item, .spaces = {space_}}; }
    ThingId stack_at(Cell cell) const { return slots_[cell].stack; }
    /// The priority at which an item on the ground is stored, or `loose`.
    int priority_of(ThingId item, Cell cell) const {
        return slots_[cell].stack == item ? policy_at(cell).priority : loose;
    }
    /// The faction whose stockpile a cell is.
    FactionId faction_at(Cell cell) const { return policy_at(cell).faction; }
    /// Whether its faction has a stockpile of a higher priority that accepts what a cell stores.
    bool is_outranked(Cell cell) const;
    /// The highest priority that has unclaimed room for a ware, or `loose`.
    int best_priority(Ware ware, ZoneId zone) const;
    /// By the acting faction, or by any if none is.
    bool accepted_anywhere(KindId kind) const;
    /// The cells with unclaimed room for a ware at one priority; and those of them that hold or await it already.
    Shelves room(Ware ware, int priority, ZoneId zone) const;
    const Shelf* begun(Ware ware, int priority, ZoneId zone) const { return board_.shelf(zone, topic(ware, priority)); }
    int unclaimed_room(Ware ware, Cell cell) const;
    Claim claim(Ware ware, int units, Cell cell) const;
    /// Stores as much of a held stack as fits, up to `count`, and says how much that was.
    int store(ThingId item, int count, Cell cell);

    /// A ware and a priority, `loose` included, as one topic.
    static Topic topic(Ware ware, int priority) { return ware << priority_bits | static_cast<Topic>(priority - loose); }
    static Ware ware_of(Topic topic) { return topic >> priority_bits; }
    static int priority_of(Topic topic) { return static_cast<int>(topic % (1U << priority_bits)) + loose; }

    /// The topics from this one on are those of part stacks, one for each ware and policy.
    static constexpr Topic first_part_topic = 0x80000000;
    /// The topic of a cell's stack, if it has room for more and nobody is to add to it or take from it.
    std::optional<Topic> part_topic(Cell cell) const;
    /// The first and the last part topic of the same ware.
    static std::pair<Topic, Topic> parts_like(Topic part) {
        const Topic first = part - policy_of(part);
        return {first, first + ((1U << policy_bits) - 1)};
    }
    int priority_of_part(Topic part) const { return policies_[policy_of(part)].priority; }
    bool is_hot(Cell cell) const { return clearing_.is_hot(cell); }
    /// Whether the stockpiles of a part topic have an empty cell, so that merging would gain nothing.
    bool has_empty_cell(Topic part, ZoneId zone) const {
        return board_.shelf(zone, empty_cell + policy_of(part)) != nullptr;
    }
    /// Whether items that wait under an ordinary topic lack room, and could use a cell that merging frees.
    bool would_make_room(Topic part, Topic waiting, ZoneId zone) const;

    void fields(Visitor& visit);

private:
    struct Policy {
        int priority = 0;
        std::vector<KindId> kinds;
        std::int64_t cells = 0;
        FactionId faction = first_faction;

        bool accepts(KindId kind) const { return kinds.empty() || std::ranges::binary_search(kinds, kind); }
        void fields(auto& visit) {
            visit("priority", priority);
            visit("kinds", kinds);
            visit("cells", cells);
            visit("faction", faction);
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

    static constexpr int priority_bits = 11;
    /// The topic of an empty, unclaimed cell is one of these plus its policy. A hot one is by a hearth.
    static constexpr Topic empty_cell = 0x80000000;
    static constexpr Topic hot_empty_cell = 0xc0000000;

    /// A part topic has this many bits for its policy, below its ware.
    static constexpr int policy_bits = 14;

    static std::uint32_t policy_of(Topic part) { return part % (1U << policy_bits); }
    const Policy& policy_at(Cell cell) const { return policies_[slots_[cell].policy]; }
    /// The policies in use that accept a kind: those that name it, and those that take anything. Each list has the
    /// highest priority first.
    std::array<std::span<const std::uint32_t>, 2> accepting(KindId kind) const {
        return {naming_[kind.index], taking_all_};
    }
    /// The shelves of a policy's empty cells on which a kind is safe. Either may be null.
    std::array<const Shelf*, 2> empty_cells(std::uint32_t policy, KindId kind, ZoneId zone) const {
        return {board_.shelf(zone, empty_cell + policy),
                clearing_.hearths().minds_heat(kind) ? nullptr : board_.shelf(zone, hot_empty_cell + policy)};
    }
    void list_policies();
    void touch_stored_below(const Policy& policy);
    bool is_open_to_view(Cell cell) const {
        return slots_[cell].policy != 0 && things_.is_open_to_view(faction_at(cell));
    }
    int stored_at(Cell cell) const { return things_.alive(slots_[cell].stack) ? things_.count(slots_[cell].stack) : 0; }
    std::uint32_t policy_for(const Stockpile& order);
    Result<> lay_out(Area area, std::uint32_t policy);
    void offer_room(Cell cell, Way way, std::vector<Topic>& topics) const;
    ThingId rightful_stack(Cell cell) const;
    bool honours_claims(Cell cell, ThingId stack) const;
    ThingId adopt(Cell cell);
    bool awaits_harm(Cell cell) const;
    bool is_untidy(Cell cell) const;
    void tidy(Cell cell);
    std::string explain(Cell cell) const;

    // In settings.cpp.
    std::vector<Cell> cells_like(Cell cell) const;
    PlaceSettings settings_at(Cell cell) const;
    Result<> edit(const EditStockpile& order);

    World& world_;
    Things& things_;
    Workforce& work_;
    const Clearing& clearing_;
    const SpareStacks& spare_;
    SpaceId space_;
    /// The first stands for no stockpile. Its `cells` counts down from 0, as others take them.
    std::vector<Policy> policies_{1};
    std::vector<std::vector<std::uint32_t>> naming_; ///< by kind; derived, as is the next
    std::vector<std::uint32_t> taking_all_;
    CellGrid<Slot> slots_;
    const Board& board_;
};

} // namespace croft
