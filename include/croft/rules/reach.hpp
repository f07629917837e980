// What a faction's workers can get to: places, and the units of some kinds.
//
// A board shelves each cell under the binary digits of the units that lie on it, so the sizes of a zone's shelves add
// up to the units in it, and no count looks at an item. A tall pile has a shelf to itself, and is counted
// only if it is out of reach, so that taking from it costs no more than from a short one. What is out of reach is taken
// from the faction's total. So what is held counts, and a count is right at once when something within reach is made,
// moved or used. A worker's cargo is where that worker is; but in a great colony it counts everywhere, as there are too
// many to ask.
#pragma once

#include <croft/things/kind_set.hpp>
#include <croft/world/setup.hpp>

#include <map>

namespace croft {

class Reach {
public:
    explicit Reach(Setup& setup);

    /// While setting up: has a kind counted by where it lies. All the units of any other count as within reach.
    void count(KindId kind);

    /// The units that a faction may use, and that a worker could walk to from a cell of an area or from beside it.
    std::int64_t units_from(KindId kind, FactionId faction, Area place) const;
    /// Those that any of its workers could walk to from where it is. It looks for a worker in each zone that has some,
    /// so it is for reviews, and not for plans.
    std::int64_t units(KindId kind, FactionId faction) const;

    /// A worker's walk to a place. Lengths are in the units of `octile`.
    struct Trip {
        Cell to{};
        Distance length = 0;
        Distance flight = 0;
    };

    /// Says where a faction's workers can get to, and looks for one in each zone only once. It is for one review.
    class Survey {
    public:
        Survey(const Reach& reach, FactionId faction) : reach_(reach), faction_(faction) {}
        /// Whether any could walk to the cell, or to beside it if it is blocked.
        bool can_get_to(Cell cell);
        /// Whether one who moves in this way is in the zone of this open cell.
        bool is_peopled(Cell cell, Way way);
        /// The shortest walk to any of some places, for the few workers who are closest to the first that can be got
        /// to. None if none can.
        std::optional<Trip> shortest_trip(std::span<const Cell> places, Router& router);
        /// How far the closest of its workers is, as the crow flies, whether or not it can get there.
        Distance flight_to(Cell place) const;

    private:
        std::vector<ThingId> workers_near(Cell place) const;

        const Reach& reach_;
        FactionId faction_;
        std::map<ZoneId, bool> peopled_;
    };

private:
    bool any_counted_on_map() const;
    /// None if there are more than `most_stacks`.
    std::optional<std::int64_t> units_at(Cell cell, KindId kind, FactionId faction, std::size_t most_stacks) const;
    std::int64_t units_on(const Shelf& shelf, FactionId faction) const;
    void offer(Cell cell, Way way, std::vector<Topic>& topics) const;
    std::int64_t held_out_of_reach(KindId kind, FactionId faction,
                                   const std::function<bool(Cell, Way)>& is_in_reach) const;
    std::int64_t units_where(KindId kind, FactionId faction, const std::function<bool(Cell, Way)>& is_in_reach) const;

    const World& world_;
    Workforce& work_;
    const Things& things_;
    const Zones& zones_;
    KindSet workers_;
    std::vector<KindId> counted_;
    std::vector<bool> is_counted_; ///< by kind
    const Board& board_;
};

} // namespace croft
