// Finds routes. It tries a straight walk, then a search of cells for a short trip, and then the hierarchy, whose
// result it smooths. No search starts unless the zones say that it will succeed.
//
// A route depends on the map and the query alone. A Router is only working memory: keep one for each thread.
#pragma once

#include <croft/nav/navigator.hpp>

#include <functional>

namespace croft {

enum class Found : std::uint8_t {
    yes,
    unreachable, ///< the zones said so, and nothing was searched
    lost,        ///< a search ran and found nothing, which would be a fault in the zones
};

/// Cells to choose the nearest from. All must be open, and in the zone of whoever asks.
class Targets {
public:
    virtual ~Targets() = default;
    /// By `octile` distance.
    virtual std::optional<Cell> nearest(Cell from) const = 0;
    /// The same, for one who knows of a target already, which bounds the search.
    virtual Cell nearest_given(Cell from, Cell known) const { return nearest(from).value_or(known); }
    virtual bool contains(Cell cell) const = 0;
    /// Those in the chunk that has this corner.
    virtual ChunkMask in_chunk_at(Cell corner) const;
};

class Router {
public:
    explicit Router(const Navigator& navigator);
    Router(Router&&) noexcept;
    ~Router();

    // Each of these replaces `route`, and leaves it empty if there is none.

    /// Close to the cheapest route: see docs/navigation.md.
    Found find(Cell from, Goal goal, Way way, Route& route);
    /// The cheapest route.
    Found find_exact(Cell from, Cell to, Way way, Route& route);
    /// The cheapest route if entering each cell that `avoid` names costs `toll` more.
    Found find_around(Cell from, Cell to, Way way, const std::function<bool(Cell)>& avoid, Cost toll, Route& route);

    /// The cost of a walk to the goal, or to beside it if it is blocked, with no route built. None if there is no walk,
    /// or if it costs more than `limit`, which keeps the search small. See docs/navigation.md for how close it is.
    /// While the map has edits that the navigator has not taken in, it is the crow's flight over bare ground.
    std::optional<Cost> distance(Cell from, Goal goal, Way way, Cost limit = any_cost);

    /// The target that is nearest to walk to. Between 16 cells and a long way round, it counts what blocks the way and
    /// not what slows it. If none is within 256 steps as the crow flies, it takes the closest, with no search; and
    /// so it does while the map has edits that the navigator has not taken in.
    std::optional<Cell> nearest(Cell from, Way way, const Targets& targets);
    /// The same, for one who has found the closest as the crow flies, and that `walk_straight` does not get there.
    std::optional<Cell> nearest_round(Cell from, Way way, const Targets& targets, Cell closest);
    /// How many times it has needed the hierarchy. Whether it does depends on the map and the query alone.
    std::size_t long_searches() const { return long_searches_; }

private:
    struct Searches;
    /// Between two open cells of one zone.
    struct Trip {
        Cell from;
        Cell to;
        Way way;
    };

    bool is_reachable(Cell from, Goal goal, Way way) const;
    std::optional<Cell> last_cell(Cell from, Goal goal, Way way);
    std::optional<Cost> measure(const Trip& trip, Cost limit);
    std::optional<Cost> search_cells(const Trip& trip, Cost limit, Route* route);
    bool is_within_region(const Trip& trip) const;
    std::optional<Cost> try_short(const Trip& trip, Route* route);
    std::optional<Cost> try_nearby(const Trip& trip, Route* route);
    std::optional<Cost> try_flat(const Trip& trip, Route* route);
    std::optional<Cost> try_straight(const Trip& trip, Route* route) const;
    std::optional<Cost> try_strip(auto& strip, const Trip& trip, Route* route);
    bool find_by_portals(const Trip& trip, Route& route);
    void finish_by_portals(const Trip& trip, Route& route);
    void trace_portals(const Trip& trip, Route& route);
    std::optional<Cell> nearest_by_portals(Cell from, Way way, const Targets& targets, Cell closest);
    std::optional<Cell> nearest_by_blocks(Cell from, Way way, const Targets& targets);

    const Navigator& navigator_;
    const Map& map_;
    std::unique_ptr<Searches> searches_;
    std::size_t long_searches_ = 0;
};

} // namespace croft
