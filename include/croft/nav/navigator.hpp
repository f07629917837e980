// A map, with the zones and the path hierarchy that are derived from it. Edit the map freely, then call `update`.
// Between updates, any number of threads may ask it questions, each through its own Router.
#pragma once

#include <croft/nav/route.hpp>
#include <croft/nav/zones.hpp>

#include <memory>

namespace croft {

class Tiles;

class Navigator {
public:
    explicit Navigator(Map map);
    Navigator(const Navigator&) = delete;
    Navigator& operator=(const Navigator&) = delete;
    ~Navigator();

    Map& map() { return map_; }
    const Map& map() const { return map_; }
    const Zones& zones() const { return zones_; }

    /// Takes in the edits made to the map, and gives them back. They stay valid until the next update.
    std::span<const Map::Edit> update();
    /// How many updates have had edits. It is state, so that what depends on it survives a save.
    std::int64_t revision() const { return revision_; }
    /// The last revision that opened or closed a cell.
    std::int64_t barrier_revision() const { return barrier_revision_; }

    /// False only if no cell of the area has been closed after that revision.
    bool may_have_closed(Area area, std::int64_t since) const;

    /// Whether there is a walk. It compares zones, and never searches.
    bool reachable(Cell from, Goal goal, Way way) const;

    /// Builds the whole hierarchy now, so that no query has to. Results are the same without.
    void prepare(Way way) const;
    /// The memory in use for the map, the zones and the hierarchy.
    std::size_t bytes() const;
    /// The map is the state; the rest is rebuilt on loading.
    void fields(Visitor& visit);

private:
    friend class PortalSearch;
    friend class Router;
    Tiles& tiles() const { return *tiles_; }

    Map map_;
    Zones zones_;
    std::unique_ptr<Tiles> tiles_;
    std::vector<Map::Edit> edits_;
    std::int64_t revision_ = 0;
    std::int64_t barrier_revision_ = 0;
    std::vector<std::int64_t>
        closed_at_; ///< for each square of the map: a revision after which nothing in it has closed
};

} // namespace croft
