// Who is in the crowd, and where they are going. How they get there is in traffic.hpp.
#include "traffic.hpp"

#include <croft/core/text.hpp>
#include <croft/core/visitor.hpp>
#include <croft/nav/crowd.hpp>

namespace croft {
namespace {

using detail::Walker;

static_assert(sizeof(Walker) == 128);

void check_loaded(const Walker& walker, Size size) {
    const bool walking = walker.status == Walker::Status::walking;
    require(walker.status <= Walker::Status::walking && walking != walker.ahead.empty() &&
                (walking || walker.held_since < 0) && walker.detours < 8 && size.contains(walker.cell),
            "a walker makes no sense");
    // What follows a link may be out of date, and is checked before the link is taken.
    Cell cell = walker.cell;
    for (std::size_t i = 0; i < walker.ahead.size() && !is_link(walker.ahead[i]); ++i) {
        cell = cell + offsets[walker.ahead[i]];
        require(size.contains(cell), "a route leaves the map");
    }
}

} // namespace

Crowd::Crowd(const Navigator& navigator)
    : navigator_(navigator), map_(navigator.map()), occupant_(map_.size()), traffic_(std::make_unique<Traffic>(*this)) {
}

Crowd::~Crowd() = default;

void Crowd::use(Gait gait) const {
    require(gait.ticks_per_cell > 0, "a step takes at least a tick");
    require(!gait.faction || gait.faction.index < max_factions, "no such faction");
    navigator_.use(gait.way);
}

void Crowd::require_room(Cell cell, Way way) const {
    require(map_.size().contains(cell) && map_.open(cell, way) && !occupant_[cell],
            "a walker needs an open, vacant cell");
}

bool Crowd::make_way(Gait a, Gait b) const {
    const auto opposes = [&](FactionId one, FactionId other) {
        return one && map_.passage().enemies[one.index].contains(other);
    };
    return a.team == b.team && !opposes(a.faction, b.faction) && !opposes(b.faction, a.faction);
}

WalkerId Crowd::add(Cell cell, Gait gait) {
    use(gait);
    require_room(cell, gait.way);
    if (unused_.empty()) {
        unused_.push_back(WalkerId::at(walkers_.size()));
        walkers_.grow_to(walkers_.size() + 1);
        requests_.reserve(walkers_.size());
    }
    const WalkerId who = unused_.back();
    unused_.pop_back();
    Walker& walker = walkers_[who.index];
    walker = {.cell = cell, .gait = gait, .status = Status::idle, .id = who};
    occupant_.edit(cell) = who;
    return who;
}

void Crowd::remove(WalkerId who) {
    Walker& walker = edit(who);
    occupant_.edit(walker.cell) = {};
    walker = {};
    unused_.push_back(who);
}

void Crowd::place(WalkerId who, Cell cell) {
    Walker& walker = edit(who);
    require_room(cell, walker.gait.way);
    occupant_.edit(walker.cell) = {};
    occupant_.edit(cell) = who;
    walker.cell = cell;
    walker.moved = -1;
    if (walker.status == Status::walking) {
        ask_for_route(walker);
    }
}

void Crowd::set_gait(WalkerId who, Gait gait) {
    Walker& walker = edit(who);
    use(gait);
    const Way before = std::exchange(walker.gait, gait).way;
    if (walker.status == Status::walking && gait.way != before) {
        ask_for_route(walker);
    }
}

bool Crowd::send(WalkerId who, Goal goal) {
    require(map_.size().contains(goal.cell), "the goal is off the map");
    Walker& walker = edit(who);
    walker.halt();
    walker.goal = goal;
    walker.since = now_;
    walker.detours = 0;
    walker.posted = goal.met_at(walker.cell, map_, walker.gait.way);
    if (!walker.posted) {
        ask_for_route(walker);
    }
    return walker.posted;
}

void Crowd::ask_for_route(Walker& walker) {
    walker.halt();
    walker.status = Status::routing;
    requests_.add(walker.id.index);
}

void Crowd::forget_last_step() {
    move_count_ = 0;
    pushed_moves_.clear();
    barrier_moves_.clear();
    endings_.clear();
    standoffs_.clear();
}

void Crowd::step(Threads& threads) {
    require(map_.edits().empty(), "update the navigator after editing its map");
    forget_last_step();
    traffic_->step(threads);
    ++now_;
}

WalkerId Crowd::in_the_way_of(WalkerId who) const {
    const Walker& walker = (*this)[who];
    if (walker.held_since < 0) {
        return {};
    }
    const WalkerId there = at(walker.next_cell(map_));
    return there != who ? there : WalkerId{};
}

/// Whether its route takes links that may have gone, or been renumbered, since it was checked.
bool Crowd::may_have_stale_links(const Walker& walker) const {
    return (walker.checked != navigator_.barrier_revision() || !map_.edits().empty()) && walker.ahead.takes_links();
}

Route Crowd::route_of(WalkerId who) const {
    const Walker& walker = (*this)[who];
    Route route = walker.ahead.route();
    if (may_have_stale_links(walker) && walker.end_of_route(map_) != walker.goal.cell) {
        route.erase(std::ranges::find_if(route, is_link), route.end());
    } else if (walker.goal.touch && !route.empty() && !is_link(route.back())) {
        route.pop_back();
    }
    return route;
}

Crowd::Stride Crowd::stride(WalkerId who, float between) const {
    const Walker& walker = (*this)[who];
    if (walker.moved < 0) {
        return {walker.cell};
    }
    const float lasts = static_cast<float>(walker.ready - walker.moved * cell_cost) / cell_cost;
    const float passed = static_cast<float>(now_ - 1 - walker.moved) + between;
    const Cell from = is_link(walker.last_step) ? link_starts_[who.index] : walker.cell - offsets[walker.last_step];
    return {from, std::clamp(passed / std::max(lasts, 1.F), 0.F, 1.F)};
}

Tick Crowd::longest_wait(Gait gait, const Map& map, int level) {
    int dearest = map.dearest(gait.way, level);
    if (!map.links().empty()) {
        dearest = map.links().dearest(gait.way);
        for (int each = map.size().lowest; each <= map.size().highest; ++each) {
            dearest = std::max(dearest, map.dearest(gait.way, each));
        }
    }
    return 2 * patience(gait) + Tick{3} * gait.ticks_per_cell * dearest / normal_cost + 2;
}

void Crowd::audit(Violations& violations) const {
    std::size_t present = 0;
    for (std::size_t index = 0; index < walkers_.size(); ++index) {
        const Walker& walker = walkers_[index];
        if (walker.status == Status::gone) {
            continue;
        }
        ++present;
        const auto expect = [&](bool holds, std::string_view fault) {
            if (!holds) {
                violations.push_back(concat("the walker at ", walker.cell, " ", fault));
            }
        };
        expect(at(walker.cell) == WalkerId::at(index), "does not hold its cell");
        expect(map_.open(walker.cell, walker.gait.way), "is on a blocked cell");
        expect(walker.status != Status::walking || may_have_stale_links(walker) ||
                   walker.end_of_route(map_) == walker.goal.cell,
               "has a route that misses its goal");
    }
    occupant_.each([&](Cell, WalkerId) { --present; });
    if (present != 0) {
        violations.emplace_back("the crowd's cells do not match its walkers");
    }
}

void Crowd::fields(Visitor& visit) {
    visit("now", now_);
    visit("walkers", walkers_);
    visit.bound<WalkerId>(walkers_.size());
    visit("unused", unused_);
    visit.group("routes", [&] { visit("counts", counts_); });
    if (visit.loading()) {
        rebuild();
    }
}

/// A route that is marked as checked is followed blindly, so a loaded mark is kept only if the links bear it out.
void Crowd::doubt_loaded_route(Walker& walker) const {
    const bool misses_goal = walker.ahead.takes_links() && walker.end_of_route(map_) != walker.goal.cell;
    const std::int64_t revision = navigator_.barrier_revision();
    if (walker.checked > revision || (walker.checked == revision && misses_goal)) {
        walker.checked = revision - 1;
    }
}

/// Checks what was loaded, and derives the rest from it.
void Crowd::rebuild() {
    occupant_ = CellGrid<WalkerId>(map_.size());
    forget_last_step();
    requests_ = {};
    requests_.reserve(walkers_.size());
    std::size_t present = 0;
    for (std::size_t index = 0; index < walkers_.size(); ++index) {
        Walker& walker = walkers_[index];
        walker.id = WalkerId::at(index);
        check_loaded(walker, map_.size());
        doubt_loaded_route(walker);
        if (walker.status != Status::gone) {
            use(walker.gait);
            occupant_.edit(walker.cell) = walker.id;
            ++present;
        }
        if (walker.status == Status::routing) {
            requests_.add(walker.id.index);
        }
    }
    std::vector<bool> listed(walkers_.size());
    for (const WalkerId who : unused_) {
        require(who && !contains(who) && !listed[who.index], "a walker's id is in use and free");
        listed[who.index] = true;
    }
    require(present == size(), "the crowd's lists are wrong");
    Violations violations;
    audit(violations);
    require(violations.empty(), "the crowd is in disorder");
    traffic_ = std::make_unique<Traffic>(*this);
}

} // namespace croft
