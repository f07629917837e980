// Where a kind could be gathered, for a chain of reasons.
#include <croft/core/spiral.hpp>
#include <croft/rules/forestry.hpp>

namespace croft {
namespace {

/// In cells: how far it looks, and the longest tunnel that it suggests.
constexpr int gathering_range = 96;
constexpr int longest_tunnel = 24;

bool drops_any(const Named& source, KindId wanted) {
    return std::ranges::contains(source.drops, wanted, &Amount::kind);
}

} // namespace

/// `cell` is that of the nearest source, which is marked already or else is within `to_mark`.
ChainLink Forestry::link_to(KindId wanted, const std::string& source, Cell cell, Area to_mark) const {
    const std::string comes = concat(world_.content()[wanted].name, " comes from the ", source);
    const std::string verb = task_at(cell) == Task::chop ? "chop" : "mine";
    bool is_marked = shows_mark(cell, task_at(cell));
    to_mark.each([&](Cell each) { is_marked = is_marked && (!rock_.is_at(each) || shows_mark(each, Task::mine)); });
    if (is_marked) {
        return {.text = concat(comes, ", and some is marked; ", explain(cell)), .cell = cell};
    }
    return {.text = concat(comes, ", and none is marked"),
            .cell = cell,
            .remedy = concat("do = ", toml_text(verb), ", area = ", to_mark),
            .remedy_text = concat(verb, " the nearest")};
}

/// The shortest straight run of rock from a cell to ground that can be walked to.
std::optional<Area> Forestry::way_to_rock(Cell rock, Cell from) const {
    const Way way = world_.work().crews().front();
    std::optional<Area> shortest;
    for (const Cell side : sides) {
        Cell end = rock;
        while (steps_between(rock, end) < longest_tunnel && world_.size().contains(end + side) &&
               rock_.is_at(end + side)) {
            end = end + side;
        }
        const Area run = Area::between(rock, end);
        const bool is_open = world_.size().contains(end + side) && world_.map().open(end + side, way) &&
                             (!world_.map().open(from, way) || world_.navigator().reachable(from, {end + side}, way));
        if (is_open && (!shortest || run.cell_count() < shortest->cell_count())) {
            shortest = run;
        }
    }
    return shortest;
}

std::optional<ChainLink> Forestry::source_of(KindId wanted, Cell near) const {
    const KindSet sources = KindSet(things_, "gather").those([&](KindId kind) {
        return can_gather(kind) && drops_any(world_.content()[kind], wanted);
    });
    const auto is_marked = [&](ThingId thing) { return shows_mark(things_.cell(thing), task_at(things_.cell(thing))); };
    const auto is_free = [&](ThingId thing) { return may_use(world_.faction(), things_.owner(thing)); };
    ThingId standing = sources.nearest(near, gathering_range, is_marked);
    if (!standing) {
        standing = sources.nearest(near, gathering_range, is_free);
    }
    if (standing) {
        const Cell cell = things_.cell(standing);
        const bool is_wood = task_at(cell) == Task::chop && !is_marked(standing);
        return link_to(wanted, things_.kind(standing).name, cell,
                       Area::of(cell).grown(is_wood ? 2 : 0).clipped(world_.size().area()));
    }
    const auto gives_it = [&](const TerrainKind& terrain) { return terrain.health > 0 && drops_any(terrain, wanted); };
    if (std::ranges::none_of(world_.content().terrains(), gives_it)) {
        return std::nullopt;
    }
    std::optional<ChainLink> link;
    spiral(near, world_.size().area(), gathering_range, [&](Cell cell) {
        if (const auto run = gives_it(rock_.terrain_at(cell)) ? way_to_rock(cell, near) : std::nullopt) {
            link = link_to(wanted, rock_.terrain_at(cell).name, cell, *run);
        }
        return !link;
    });
    return link;
}

} // namespace croft
