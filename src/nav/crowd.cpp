// Who is in the crowd, and their trips. How they get past each other is in crowd_steps.cpp.
#include <croft/core/text.hpp>
#include <croft/core/visitor.hpp>
#include <croft/nav/crowd.hpp>

namespace croft {
namespace {

using Phase = Walker::Phase;

/// For one tick. It grows with the crowd, to well above what the crowd can walk.
RouteQueue::Budget routing_budget(std::size_t walkers) {
    return {32768 + static_cast<std::int64_t>(walkers) / 4, 12 + walkers / 256};
}
} // namespace

Crowd::Crowd(const Navigator& navigator)
    : navigator_(navigator), map_(navigator.map()), routes_(navigator), occupant_(map_.size()) {}

void Crowd::admit(Gait gait) const {
    require(gait.ticks_per_cell > 0, "a step takes at least a tick");
    require(!gait.faction || gait.faction.index < max_factions, "no such faction");
    navigator_.use(gait.way);
}

bool Crowd::make_way(const Walker& a, const Walker& b) const {
    const auto opposes = [&](FactionId one, FactionId other) {
        return one && map_.passage().enemies[one.index].contains(other);
    };
    return a.gait.team == b.gait.team && !opposes(a.gait.faction, b.gait.faction) &&
           !opposes(b.gait.faction, a.gait.faction);
}

WalkerId Crowd::add(Cell cell, Gait gait) {
    admit(gait);
    require(map_.size().contains(cell) && map_.open(cell, gait.way) && !at(cell),
            "a walker needs an open, vacant cell");
    if (unused_.empty()) {
        unused_.push_back(WalkerId::at(walkers_.size()));
        walkers_.emplace_back();
    }
    const WalkerId who = unused_.back();
    unused_.pop_back();
    Walker& walker = walkers_[who.index];
    walker = {.cell = cell, .gait = gait, .phase = Phase::idle, .queued = walker.queued};
    occupant_.edit(cell) = who;
    return who;
}

void Crowd::remove(WalkerId who) {
    Walker& walker = edit(who);
    occupant_.edit(walker.cell) = {};
    walker = {.queued = walker.queued};
    unused_.push_back(who);
}

void Crowd::place(WalkerId who, Cell cell) {
    Walker& walker = edit(who);
    require(map_.size().contains(cell) && map_.open(cell, walker.gait.way) && !at(cell),
            "a walker needs an open, vacant cell");
    occupant_.edit(std::exchange(walker.cell, cell)) = {};
    occupant_.edit(cell) = who;
    if (walker.phase == Phase::walking) {
        ask_for_route(walker);
    }
}

void Crowd::set_gait(WalkerId who, Gait gait) {
    Walker& walker = edit(who);
    admit(gait);
    const Way before = std::exchange(walker.gait, gait).way;
    if (walker.phase == Phase::walking && gait.way != before) {
        ask_for_route(walker);
    }
}

bool Crowd::send(WalkerId who, Goal goal) {
    require(map_.size().contains(goal.cell), "the goal is off the map");
    halt(who);
    Walker& walker = edit(who);
    walker.goal = goal;
    walker.since = now_;
    walker.detours = 0;
    walker.posted = goal.met_at(walker.cell, map_, walker.gait.way);
    if (!walker.posted) {
        ask_for_route(walker);
    }
    return walker.posted;
}

void Crowd::halt(WalkerId who) {
    Walker& walker = edit(who);
    walker.phase = Phase::idle;
    walker.ahead.clear();
    walker.held_since = -1;
    walker.barred = false;
    walker.posted = false;
}

void Crowd::pin(WalkerId who, bool pinned) {
    edit(who).pinned = pinned;
}

void Crowd::ask_for_route(Walker& walker) {
    halt(id_of(walker));
    walker.phase = Phase::routing;
    if (!std::exchange(walker.queued, true)) {
        routes_.add(id_of(walker).index);
    }
}

void Crowd::end_trip(Walker& walker, bool arrived) {
    halt(id_of(walker));
    walker.posted = arrived;
    endings_.push_back({id_of(walker), arrived});
}

void Crowd::schedule(const Walker& walker, Tick earliest) {
    (walker.held_since >= 0 ? held_agenda_ : agenda_).add(id_of(walker).index, next_step_of(walker, earliest));
}

void Crowd::step(Threads& threads) {
    require(map_.edits().empty(), "update the navigator after editing its map");
    moved_.clear();
    endings_.clear();
    serve_routes(threads);
    take_steps(threads);
    ++now_;
}

void Crowd::serve_routes(Threads& threads) {
    const auto ask = [&](std::uint32_t index) -> std::optional<RouteQueue::Trip> {
        Walker& walker = walkers_[index];
        walker.queued = false;
        if (walker.phase == Phase::routing && walker.goal.met_at(walker.cell, map_, walker.gait.way)) {
            end_trip(walker, true);
        }
        if (walker.phase != Phase::routing) {
            return std::nullopt;
        }
        return RouteQueue::Trip{index, walker.cell, walker.goal, walker.gait.way, &walker.ahead};
    };
    for (const RouteQueue::Trip& trip : routes_.serve(routing_budget(walkers_.size()), threads, ask)) {
        Walker& walker = walkers_[trip.who];
        if (trip.found != Found::yes) {
            end_trip(walker, false);
            continue;
        }
        std::ranges::reverse(walker.ahead);
        walker.phase = Phase::walking;
        walker.checked = navigator_.barrier_revision();
        walker.ready = std::max(walker.ready, now_ * cell_cost);
        schedule(walker, now_);
    }
}

WalkerId Crowd::in_the_way_of(WalkerId who) const {
    const Walker& walker = (*this)[who];
    return walker.held_since >= 0 ? at(walker.cell + offsets[walker.ahead.back()]) : WalkerId{};
}

Route Crowd::route_of(WalkerId who) const {
    const Walker& walker = (*this)[who];
    return {walker.ahead.rbegin(), walker.ahead.rend() - (walker.goal.touch && !walker.ahead.empty() ? 1 : 0)};
}

void Crowd::audit(Violations& violations) const {
    std::size_t present = 0;
    std::size_t queued = 0;
    for (const Walker& walker : walkers_) {
        queued += walker.queued ? 1 : 0;
        if (walker.phase == Phase::gone) {
            continue;
        }
        ++present;
        const auto expect = [&](bool holds, std::string_view fault) {
            if (!holds) {
                violations.push_back(concat("the walker at ", walker.cell, " ", fault));
            }
        };
        expect(at(walker.cell) == id_of(walker), "does not hold its cell");
        expect(map_.open(walker.cell, walker.gait.way), "is on a blocked cell");
        expect(walker.phase != Phase::routing || walker.queued, "waits for a route that it has not asked for");
        Cell end = walker.cell;
        for (const Direction step : walker.ahead) {
            end = end + offsets[step];
        }
        expect(walker.phase != Phase::walking || end == walker.goal.cell, "has a route that misses its goal");
    }
    occupant_.each([&](Cell, WalkerId) { --present; });
    if (present != 0 || queued != routes_.size()) {
        violations.emplace_back("the crowd's cells or its route queue do not match its walkers");
    }
}

void Crowd::fields(Visitor& visit) {
    visit("now", now_);
    visit("walkers", walkers_);
    visit.bound<WalkerId>(walkers_.size());
    visit("unused", unused_);
    visit("routes", routes_);
    if (!visit.loading()) {
        return;
    }
    occupant_ = CellGrid<WalkerId>(map_.size());
    agenda_ = {};
    held_agenda_ = {};
    turns_.clear();
    moved_.clear();
    endings_.clear();
    for (Walker& walker : walkers_) {
        walker.moved = walker.tried = -1;
        check_loaded(walker);
        if (walker.phase != Phase::gone) {
            admit(walker.gait);
            occupant_.edit(walker.cell) = id_of(walker);
            schedule(walker, now_);
        }
    }
    std::vector<bool> listed(walkers_.size());
    for (const WalkerId who : unused_) {
        require(walkers_.at(who.index).phase == Phase::gone && !listed[who.index], "a walker's id is in use and free");
        listed[who.index] = true;
    }
    require(std::cmp_equal(std::ranges::count(walkers_, Phase::gone, &Walker::phase), unused_.size()) &&
                std::ranges::all_of(routes_.waiting(), [&](std::uint32_t who) { return who < walkers_.size(); }),
            "the crowd's lists are wrong");
    Violations violations;
    audit(violations);
    require(violations.empty(), "the crowd is in disorder");
}

void Crowd::check_loaded(const Walker& walker) const {
    const bool walking = walker.phase == Phase::walking;
    require(walker.phase <= Phase::walking && walking != walker.ahead.empty() && (walking || walker.held_since < 0) &&
                walker.gait.ticks_per_cell > 0 && walker.detours < 8,
            "a walker makes no sense");
    Cell cell = walker.cell;
    for (auto step = walker.ahead.rbegin(); step != walker.ahead.rend(); ++step) {
        cell = cell + offsets.at(*step);
        require(map_.size().contains(cell), "a route leaves the map");
    }
}

} // namespace croft
