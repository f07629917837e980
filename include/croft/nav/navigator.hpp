// A map, with the zones and the path hierarchy that are derived from it. Edit the map freely, then call `update`.
// Between updates, any number of threads may ask it questions, each through its own Router.
#pragma once

#include <croft/core/cell_grid.hpp>
#include <croft/nav/route.hpp>
#include <croft/nav/zones.hpp>

#include <memory>

namespace croft {

class Hierarchy;
class Savings;

class Navigator {
public:
    explicit Navigator(Map map);
    Navigator(const Navigator&) = delete;
    Navigator& operator=(const Navigator&) = delete;
    ~Navigator();

    Map& map() { return map_; }
    const Map& map() const { return map_; }
    const Zones& zones() const { return zones_; }

    /// Gives a way its zones and routes, from here on. The five of `all_ways` have them from the start, and asking
    /// about any other first fails a `require`. No answer depends on when this was called, which is why it is const,
    /// but no other thread may be asking at the time. Repeating it costs nothing.
    void use(Way way) const {
        if (!zones_.has(way)) {
            add_way(way);
        }
    }
    /// In rising order. It is valid until another way is used.
    std::span<const Way> ways_in_use() const { return zones_.ways(); }

    /// Takes in the edits made to the map, and gives them back. They stay valid until the next update.
    std::span<const Map::Edit> update();
    /// How many updates have had edits. It is state, so that what depends on it survives a save.
    std::int64_t revision() const { return revision_; }
    /// The last revision that opened or closed a cell.
    std::int64_t barrier_revision() const { return barrier_revision_; }

    /// False only if no cell of the area has been closed after that revision.
    bool may_have_closed(Area area, std::int64_t since) const;

    /// Whether there is a walk. It compares zones, and never searches.
    bool reachable(Cell from, const Goal& goal, Way way) const;

    /// Builds the whole hierarchy now, so that no query has to. Results are the same without.
    void prepare(Way way) const;
    /// The memory in use for the map, the zones and the hierarchy.
    std::size_t bytes() const;
    /// The map is the state; the rest is rebuilt on loading.
    void fields(Visitor& visit);

private:
    friend class PortalSearch;
    friend class Router;
    Hierarchy& hierarchy() const { return *hierarchy_; }
    const Savings& savings() const { return *savings_; }
    void add_way(Way way) const;
    void forget_routes();

    Map map_;
    mutable Zones zones_;
    std::unique_ptr<Hierarchy> hierarchy_;
    std::unique_ptr<Savings> savings_;
    std::vector<Map::Edit> edits_;
    std::int64_t revision_ = 0;
    std::int64_t barrier_revision_ = 0;
    /// Nothing in a square of the map has closed after the later of these two revisions.
    CellGrid<std::int64_t> closed_at_;
    std::int64_t loaded_at_ = 0;
};

} // namespace croft
