// Finds routes. It tries a straight walk, then exact A* for a short trip or the hierarchy for a long one, whose
// result it pulls taut. No search starts unless the zones say that it will succeed.
//
// A route depends on the map and the query alone. A Router is only working memory: keep one for each thread.
#pragma once

#include <croft/nav/navigator.hpp>

#include <functional>

namespace croft {

class CellSearch;
class PortalSearch;
enum class Relief : std::uint8_t;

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

/// One search outward from a hub, which serves everyone who is going there or close by. It grows as far as they need,
/// and gives each the same route whoever asked before.
class SharedRoute {
public:
    SharedRoute(const Navigator& navigator, Cell hub, Way way);
    SharedRoute(const SharedRoute&) = delete;
    SharedRoute& operator=(const SharedRoute&) = delete;
    ~SharedRoute();

    /// The hub that serves a trip without making it much longer, or none if the trip is better found alone.
    static std::optional<Cell> hub_for(const Map& map, Cell from, Cell to, Way way);
    std::size_t bytes() const;

private:
    friend class Router;
    const Navigator& navigator_;
    Cell hub_;
    Way way_;
    std::int64_t revision_ = -1;
    std::unique_ptr<PortalSearch> search_;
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
    /// By way of a shared search, whose hub must be the `hub_for` this trip.
    Found find_shared(Cell from, Cell to, SharedRoute& shared, Route& route);
    /// The cheapest route if entering each cell that `avoid` names costs `toll` more.
    Found find_around(Cell from, Cell to, Way way, const std::function<bool(Cell)>& avoid, Cost toll, Route& route);

    /// The target that is nearest to walk to, counting what blocks the way and not what slows it. If none is within a
    /// search of about 50 open chunks, the one that is nearest as the crow flies from where the search has got to.
    std::optional<Cell> nearest(Cell from, Way way, const Targets& targets);
    /// How many times it has needed the hierarchy. Whether it does depends on the map and the query alone.
    std::size_t long_searches() const { return long_searches_; }

private:
    bool begin(Cell from, Goal goal, Way way, Route& route) const;
    Found find_open(Cell from, Cell to, Way way, Route& route);
    bool try_directly(Cell from, Cell to, Way way, Route& route);
    bool search_cells(Cell from, Cell to, Way way, Cost limit, int effort);
    bool try_as_if_flat(Cell from, Cell to, Way way, Route& route);
    bool find_by_portals(Cell from, Cell to, Way way, Relief relief, Route& route);
    void refine(Cell from, Cell to, Way way, Route& route);
    void polish(Cell from, Way way, Relief relief, Route& route);
    std::optional<Cell> nearest_by_portals(Cell from, Way way, const Targets& targets, Cell closest);

    const Navigator& navigator_;
    const Map& map_;
    std::unique_ptr<CellSearch> cells_;
    std::unique_ptr<PortalSearch> portals_;
    Route scratch_;
    std::size_t long_searches_ = 0;
};

std::size_t long_searches(std::span<const Router> routers);

} // namespace croft
