#include "colony_watch.hpp"

#include <ranges>

namespace croft {
namespace {

constexpr std::size_t walkers_at_a_time = 10'000;
constexpr Tick home_found_every = 500;
/// Alerts that name their place are merged within this many cells, and into no more than this many of a kind.
constexpr int same_place = 24;
constexpr std::size_t most_places = 3;
constexpr std::size_t most_alerts = 64;

} // namespace

void ColonyWatch::merge(const ActiveAlert& alert, std::vector<SeenAlert>& merged) const {
    const bool names_place =
        declared_for(world_.content().presentation().warnings, alert.kind).many.contains("{place}");
    const auto distance_to = [&](const SeenAlert& other) {
        return names_place && alert.cell && other.cell ? steps_between(*alert.cell, *other.cell) : 0;
    };
    SeenAlert* nearest = nullptr;
    std::size_t places = 0;
    for (SeenAlert& other : merged) {
        if (other.kind == alert.kind && other.lacks == alert.lacks) {
            ++places;
            nearest = nearest == nullptr || distance_to(other) < distance_to(*nearest) ? &other : nearest;
        }
    }
    if (nearest != nullptr && (distance_to(*nearest) <= same_place || places == most_places)) {
        ++nearest->count;
    } else if (merged.size() < most_alerts) {
        const Things& things = world_.things();
        SeenAlert& added = merged.emplace_back(alert.kind, 1, alert.cell, alert.thing);
        added.lacks = alert.lacks;
        if (things.alive(alert.thing)) {
            added.name = things.name(alert.thing).empty() ? things.kind(alert.thing).name : things.name(alert.thing);
        }
    }
}

void ColonyWatch::count_worker(ThingId pawn, std::vector<ActiveAlert>& scratch) {
    scratch.clear();
    world_.add_alerts_about(pawn, scratch);
    for (const ActiveAlert& alert : scratch) {
        merge(alert, counting_.alerts);
    }
    if (std::ssize(counting_.first_workers) <= Look::most_in_bar) {
        counting_.first_workers.push_back(pawn);
    }
    const Job* job = world_.work().job(pawn);
    const std::string_view doing = job != nullptr ? world_.work().name_of(*job) : "idle";
    auto group = counting_.groups.find(doing);
    if (group == counting_.groups.end()) {
        group =
            counting_.groups.emplace(doing, PeopleGroup{std::string(doing), 0, pawn, world_.things().cell(pawn)}).first;
    }
    ++group->second.count;
}

void ColonyWatch::finish_count() {
    Count whole = std::exchange(counting_, {});
    next_walker_ = 0;
    about_workers_ = std::move(whole.alerts);
    few_.clear();
    groups_.clear();
    if (std::ssize(whole.first_workers) <= Look::most_in_bar) {
        few_ = std::move(whole.first_workers);
    } else {
        groups_.append_range(whole.groups | std::views::values);
    }
}

void ColonyWatch::look_on() {
    const Things& things = world_.things();
    const FactionView view(world_, faction_);
    if (!home_found_at_ || world_.tick() >= *home_found_at_ + home_found_every) {
        home_found_at_ = world_.tick();
        home_ = view.home();
    }
    std::vector<ActiveAlert> scratch;
    const std::size_t end = std::min(next_walker_ + walkers_at_a_time, world_.crowd().capacity());
    for (; next_walker_ < end; ++next_walker_) {
        const ThingId pawn = things.from_walker(WalkerId::at(next_walker_));
        if (pawn && things.kind(pawn).works && things.owner(pawn) == faction_) {
            count_worker(pawn, scratch);
        }
    }
    if (next_walker_ >= world_.crowd().capacity()) {
        finish_count();
    }
    alerts_ = about_workers_;
    for (const ActiveAlert& alert : world_.alerts()) {
        merge(alert, alerts_);
    }
    for (SeenAlert& alert : alerts_) {
        alert.place = alert.cell ? view.place_name(*alert.cell, home_) : "";
    }
    std::ranges::stable_sort(alerts_, {}, [&](const SeenAlert& alert) {
        const int rank = declared_for(world_.content().presentation().warnings, alert.kind).rank;
        return std::tuple(-rank, alert.kind, alert.lacks, -alert.count);
    });
}

} // namespace croft
