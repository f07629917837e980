#include "reasons.hpp"

#include <croft/core/text.hpp>

#include <ranges>

namespace croft::detail {
namespace {

constexpr std::string_view goes_to_rivals = "the little that there is goes to others that are nearer to it";

} // namespace

Reasons::Reasons(const WorkRegistry& registry, const Boards& boards, const Workers& workers, const Jobs& jobs,
                 const Navigator& navigator, const Crowd& crowd, const Things& things)
    : registry_(registry), boards_(boards), workers_(workers), claims_(jobs.claims()), census_(jobs.census()),
      navigator_(navigator), crowd_(crowd), things_(things) {}

std::string Reasons::why(const Worker& worker) const {
    if (worker.has_job()) {
        return why_busy(worker);
    }
    return worker.setback.empty() ? why_idle(worker)
                                  : concat(why_idle(worker), "; its last job ended because ", worker.setback);
}

std::string Reasons::why_busy(const Worker& worker) const {
    const Step& step = worker.job.steps[worker.job.done];
    const std::string task = registry_.action_of(worker.job).describe(step);
    if (worker.job.waits_since >= 0 && !worker.job.let_in) {
        return concat("waiting for ", step.wait.company > 1 ? "company" : "its turn", ", to ", task);
    }
    if (worker.state == Worker::State::acting) {
        return concat("working to ", task);
    }
    if (crowd_.awaits_route(worker.walker)) {
        return concat("waiting for a route, to ", task);
    }
    if (crowd_.waits_at_hazard(worker.walker)) {
        return concat("going to ", task, ", but waiting until it is safe to pass");
    }
    const ThingId other = things_.from_walker(crowd_.in_the_way_of(worker.walker));
    if (!other) {
        return concat("going to ", task);
    }
    std::string_view because;
    if (!crowd_.make_way(worker.walker, things_.walker(other))) {
        because = ", who is an enemy";
    } else if (workers_.find(other)->controlled) {
        because = ", who is under direct control";
    }
    return concat("going to ", task, ", but held up by ", things_.describe(other), because);
}

/// Of the cell of a shelf that is nearest to this one.
bool Reasons::yields_to_rival(WorkId work, const Shelf& shelf, Cell near) const {
    const FactionId faction = boards_.faction_in(registry_.boards[work.index], shelf.zone);
    const Cell cell = shelf.cells.nearest<Walk>(near, any_distance).value();
    return census_.yields_to_rival(faction, registry_.works[work.index], shelf, cell);
}

void Reasons::add_why_not(WorkId work, Cell from, ZoneId zone, Keys& reasons) const {
    constexpr int most_named = 3;
    const Work& what = registry_.works[work.index];
    const Board& board = boards_[registry_.boards[work.index]];
    if (board.shelves(zone).empty()) {
        // Another faction's work is no reason.
        const auto is_own = [&](ZoneId other) {
            return boards_.faction_in(registry_.boards[work.index], other) == things_.acting();
        };
        if (what.urge || (boards_.crews().size() == 1 ? !board.empty() : std::ranges::any_of(board.zones(), is_own))) {
            reasons.push_back(concat("it cannot reach anything that there is to ", what.name));
        }
        return;
    }
    int named = 0;
    bool has_far_work = false;
    for (const Shelf* shelf : board.shelves(zone)) {
        std::string reason = what.obstacle(shelf->topic, zone);
        if (reason.empty() && yields_to_rival(work, *shelf, from)) {
            reason = goes_to_rivals;
        }
        if (reason.empty() && (what.urge || shelf->cells.nearest<Walk>(from, commute))) {
            reasons.push_back(concat("it waits its turn to ", what.name));
            return;
        }
        if (reason.empty()) {
            has_far_work = true;
        } else if (!what.topic_name) {
            reasons.push_back(concat("it cannot ", what.name, ", as ", reason));
        } else if (const std::string topic = what.topic_name(shelf->topic); !topic.empty() && ++named <= most_named) {
            reasons.push_back(concat("it cannot ", what.name, " ", topic, ", as ", reason));
        }
    }
    if (has_far_work) {
        reasons.push_back(concat("what there is to ", what.name, " is far off, and is left to those who are nearer"));
    }
}

std::string Reasons::why_idle(const Worker& worker) const {
    if (worker.controlled) {
        return "under direct control";
    }
    if (!worker.profile) {
        return "idle: it takes no work";
    }
    if (registry_.bounds_of(worker.thing)) {
        return "idle: there is no work within the area that it is kept to";
    }
    const Things::Acting acting(things_, faction_of(worker.way));
    const Preferences& preferences = worker.profile->preferences;
    const ZoneId zone = navigator_.zones().zone(workers_.cell_of(worker), worker.way);
    Keys reasons;
    for (std::size_t index = 0; index < registry_.works.size(); ++index) {
        const WorkId work = WorkId::at(index);
        if (!preferences.needs(work.index)) {
            continue;
        }
        const std::size_t before = reasons.size();
        add_why_not(work, workers_.cell_of(worker), zone, reasons);
        if (preferences.priorities[work.index] == 0 && reasons.size() > before) {
            reasons.resize(before);
            reasons.push_back(concat("it is not to ", registry_.works[work.index].name));
        }
    }
    if (reasons.empty()) {
        return "idle: there is no unclaimed work";
    }
    return "idle: " + std::string(std::from_range, reasons | std::views::join_with(std::string_view("; ")));
}

std::string Reasons::why_claimed(SpaceId space, std::uint64_t key) const {
    const Claims::Held* held = claims_.find(space, key);
    if (held == nullptr) {
        return "";
    }
    const ThingId pawn = held->pawns.front();
    if (!things_.is_open_to_view(things_.owner(pawn))) {
        return "claimed by another faction";
    }
    const std::string others =
        held->pawns.size() > 1 ? concat(" and ", counted(std::ssize(held->pawns) - 1, "other")) : "";
    return concat("claimed by ", things_.describe(pawn), others, ", to ", registry_.name_of(workers_.find(pawn)->job));
}

const Reasons::Staff& Reasons::staff() const {
    if (staff_) {
        return *staff_;
    }
    Staff& staff = staff_.emplace();
    for (std::uint32_t index = 0; index < workers_.capacity(); ++index) {
        if (const Worker& each = workers_[index]; each.profile) {
            auto& profiles = staff.profiles[navigator_.zones().zone(workers_.cell_of(each), each.way)];
            if (!each.controlled) {
                profiles.insert(each.profile->number);
            }
        }
    }
    staff.commonest_kind = "worker";
    std::int64_t most = -1;
    for (KindId kind{0}; kind.index < things_.content().kinds().size(); ++kind.index) {
        if (things_.content()[kind].works && things_.ledger().balance(kind) > most) {
            most = things_.ledger().balance(kind);
            staff.commonest_kind = things_.content()[kind].name;
        }
    }
    return staff;
}

/// Those from which the place can be worked on, and that have workers of the acting faction, or of any if none is.
std::vector<ZoneId> Reasons::staffed_zones_at(Goal place) const {
    const ThingId standing = things_.at(place.cell, Form::fixture);
    const Area area = standing ? things_.area(standing) : Area::of(place.cell);
    std::vector<ZoneId> zones;
    for (const Way way : boards_.crews()) {
        const auto add = [&](Cell cell) {
            const ZoneId zone = navigator_.zones().zone(cell, way);
            if (staff().profiles.contains(zone) && !std::ranges::contains(zones, zone)) {
                zones.push_back(zone);
            }
        };
        if (!things_.is_open_to_view(faction_of(way))) {
            continue;
        }
        if (!place.touch || navigator_.map().open(place.cell, way)) {
            add(place.cell);
            continue;
        }
        area.each([&](Cell cell) { std::ranges::for_each(sides, [&](Cell side) { add(cell + side); }); });
    }
    return zones;
}

std::string Reasons::why_waiting(WorkId work, Goal place, Topic topic) const {
    const Work& what = registry_.works.at(work.index);
    const auto takes_it = [&](Topic profile) { return workers_.profiles()[profile].preferences.takes(work); };
    std::string reason;
    for (const ZoneId zone : staffed_zones_at(place)) {
        std::string obstacle = what.obstacle(topic, zone);
        const Shelf* shelf = boards_[registry_.boards[work.index]].shelf(zone, topic);
        if (obstacle.empty() && shelf != nullptr && yields_to_rival(work, *shelf, place.cell)) {
            obstacle = goes_to_rivals;
        }
        if (obstacle.empty() && std::ranges::any_of(staff().profiles.at(zone), takes_it)) {
            const auto is_taker = [&](const Shelf* idlers) { return takes_it(idlers->topic); };
            const auto is_far = [&](const Shelf* idlers) { return !idlers->cells.nearest<Walk>(place.cell, commute); };
            auto takers = workers_.idlers().shelves(zone) | std::views::filter(is_taker);
            return !takers.empty() && std::ranges::all_of(takers, is_far)
                       ? "everyone who could do it is busy, or too far off"
                       : "everyone who could do it is busy";
        }
        if (reason.empty()) {
            reason = obstacle.empty() ? concat("nobody who can reach it is free to ", what.name) : obstacle;
        }
    }
    return reason.empty() ? concat("no ", staff().commonest_kind, " can reach it") : reason;
}

} // namespace croft::detail
