// What rules ask of the workforce, passed on to its parts.
#include "parts.hpp"

#include <croft/things/detail/upkeep.hpp>

namespace croft {

using detail::Worker;

Workforce::Workforce(Navigator& navigator, Crowd& crowd, Things& things)
    : things_(things), parts_(std::make_unique<detail::WorkParts>(navigator, crowd, things)),
      claims_(parts_->jobs.claims()) {}

Workforce::~Workforce() = default;

ActionId Workforce::add_action(Action action) {
    const auto id = ActionId::at(parts_->registry.actions.size());
    require(action.perform && action.describe, "an action needs `perform` and `describe`");
    require(static_cast<bool>(id), "there can be 65,535 actions");
    parts_->registry.actions.push_back(std::move(action));
    return id;
}

WorkId Workforce::add_work(Work work) {
    detail::WorkRegistry& registry = parts_->registry;
    require(parts_->workers.capacity() == 0, "kinds of work are added before any creature");
    require(work.plan && work.priority >= 1 && work.priority <= last_priority,
            "work needs a plan, and a priority from 1 to 9");
    const auto id = WorkId::at(registry.works.size());
    registry.boards.push_back(parts_->boards.add(work.name, work.offers, detail::BoardUse::work));
    if (work.urge) {
        work.priority = 1;
    }
    if (work.review) {
        const auto is_due = [this, id, space = work.review_space, is_needed = work.needs_review](Cell cell) {
            return parts_->jobs.any_at(id) &&
                   (space ? claims_.find(space, cell) != nullptr : claims_.any(pack(cell))) &&
                   (!is_needed || is_needed(cell));
        };
        parts_->boards.add_review(registry.boards.back(), is_due, work.review);
    }
    registry.works.push_back(std::move(work));
    const auto rank = [&](WorkId each) {
        return registry.works[each.index].urge ? 0 : registry.works[each.index].priority;
    };
    registry.by_priority.insert(std::ranges::upper_bound(registry.by_priority, rank(id), {}, rank), id);
    return id;
}

SpaceId Workforce::add_space(std::string name) {
    const auto id = SpaceId::at(parts_->registry.spaces.size());
    require(static_cast<bool>(id), "there can be 65,535 spaces of claims");
    parts_->registry.spaces.push_back(std::move(name));
    return id;
}

void Workforce::add_impulse(Impulse impulse) {
    detail::WorkRegistry& registry = parts_->registry;
    require(impulse.able && impulse.plan, "an impulse needs `able` and `plan`");
    for (std::size_t kind = 0; kind < registry.impulses_by_kind.size(); ++kind) {
        if (impulse.able(things_.content().kinds()[kind])) {
            registry.impulses_by_kind[kind].push_back(registry.impulses.size());
        }
    }
    registry.impulses.push_back(std::move(impulse));
}

void Workforce::add_pace(std::function<int(ThingId, const Job&)> percent) {
    parts_->registry.paces.push_back(std::move(percent));
}

void Workforce::on_step_done(std::function<void(ThingId, const Step&)> note, Scope scope) {
    parts_->registry.step_notes.push_back(std::move(note));
    if (scope == Scope::serial) {
        parts_->registry.has_serial_notes = true;
    }
}

void Workforce::confine(std::function<std::optional<WorkBounds>(ThingId)> bounds_of) {
    require(!parts_->registry.confinement, "one rule can confine pawns");
    parts_->registry.confinement = std::move(bounds_of);
}

const Board& Workforce::add_board(std::string name, Offers offers) {
    parts_->navigator.use(offers.way);
    return parts_->boards[parts_->boards.add(std::move(name), std::move(offers), detail::BoardUse::looking_up)];
}

void Workforce::widen(const Board& board, const std::optional<Interest>& depends_on,
                      const std::optional<KindTest>& only_on) {
    parts_->boards.widen(board, depends_on, only_on);
}

std::uint64_t Workforce::refreshes() const {
    return parts_->boards.refreshes();
}

std::optional<Workforce::Lull> Workforce::lull() const {
    const detail::Boards& boards = parts_->boards;
    if (Lanes::is_in_lane() || boards.is_doing_jobs || detail::ThingsUpkeep(parts_->things).has_changes()) {
        return std::nullopt;
    }
    return Lull{boards.stirs, counts().aborted};
}

Tick Workforce::now() const {
    return parts_->jobs.now();
}

const Workforce::Counts& Workforce::counts() const {
    return parts_->jobs.counts;
}

std::span<const std::int64_t> Workforce::waits_to_set_off() const {
    return parts_->jobs.waits_to_set_off;
}

Keys Workforce::work_names() const {
    Keys names;
    for (const Work& work : parts_->registry.works) {
        if (!work.urge) {
            names.push_back(work.name);
        }
    }
    return names;
}

WorkId Workforce::work_named(std::string_view name) const {
    const std::vector<Work>& works = parts_->registry.works;
    const auto found = std::ranges::find(works, name, &Work::name);
    return found != works.end() && !found->urge ? WorkId::at(found - works.begin()) : WorkId{};
}

std::span<const Action> Workforce::actions() const {
    return parts_->registry.actions;
}

const Board& Workforce::board(WorkId work) const {
    return parts_->boards[parts_->registry.boards.at(work.index)];
}

std::span<const Way> Workforce::crews() const {
    return parts_->boards.crews();
}

std::string_view Workforce::name_of(const Job& job) const {
    return parts_->registry.name_of(job);
}

bool Workforce::has_work_at(Cell cell, ZoneId zone, FactionId faction) const {
    const auto is_theirs = [&](const Claims::Held* held) {
        return held != nullptr && things_.owner(held->pawns.front()) == faction;
    };
    const detail::WorkRegistry& registry = parts_->registry;
    bool found = false;
    parts_->boards.each_posting(cell, [&](detail::BoardId board, const Shelf& shelf) {
        const auto work = std::ranges::lower_bound(registry.boards, board);
        found = found || (work != registry.boards.end() && *work == board && shelf.zone == zone &&
                          registry.is_open(WorkId::at(work - registry.boards.begin()), shelf));
    });
    for (std::size_t space = 1; space < registry.spaces.size() && claims_.any(pack(cell)); ++space) {
        found = found || is_theirs(claims_.find(SpaceId::at(space), cell));
    }
    things_.each_in(Area::of(cell),
                    [&](ThingId thing) { found = found || is_theirs(claims_.find(thing_space, thing.index)); });
    return found;
}

/// Work on a blocked cell is offered at its sides, and so a job counts only if a step of it is at the cell.
std::optional<Job> Workforce::job_at(ThingId pawn, Cell cell, Router& router) const {
    const detail::WorkRegistry& registry = parts_->registry;
    const Worker* worker = parts_->workers.find(pawn);
    if (worker == nullptr || !worker->profile) {
        return std::nullopt;
    }
    const ZoneId zone = zone_of(pawn);
    const Map& map = parts_->navigator.map();
    std::vector<Cell> cells{cell};
    for (const Cell side : sides) {
        if (!map.open(cell, worker->way) && map.open(cell + side, worker->way)) {
            cells.push_back(cell + side);
        }
    }
    for (const WorkId work : registry.by_priority) {
        const Work& what = registry.works[work.index];
        if (!worker->profile->preferences.needs(work.index) || (what.able && !what.able(things_.kind(pawn)))) {
            continue;
        }
        for (const Cell from : cells) {
            for (const Shelf* shelf : board(work).shelves(zone)) {
                if (!shelf->cells.contains(from) || !registry.is_open(work, *shelf)) {
                    continue;
                }
                Job job = registry.plan(work, {pawn, from, *shelf, router, worker->way});
                if (std::ranges::any_of(job.steps, [&](const Step& step) { return step.place.cell == cell; })) {
                    return job;
                }
            }
        }
    }
    return std::nullopt;
}

const Job* Workforce::job(ThingId pawn) const {
    const Worker* found = parts_->workers.find(pawn);
    return found != nullptr && found->has_job() ? &found->job : nullptr;
}

int Workforce::priority(ThingId pawn, WorkId work) const {
    const Worker* found = parts_->workers.find(pawn);
    return found != nullptr && found->profile && work ? found->profile->preferences.priorities.at(work.index) : 0;
}

bool Workforce::needs(ThingId pawn, WorkId work) const {
    const Worker* found = parts_->workers.find(pawn);
    return found == nullptr || !found->profile || found->profile->preferences.needs(work.index);
}

ZoneId Workforce::zone_of(ThingId pawn) const {
    return parts_->navigator.zones().zone(things_.cell(pawn), things_.way(pawn));
}

bool Workforce::is_walking(ThingId pawn) const {
    const Worker* found = parts_->workers.find(pawn);
    return found != nullptr && found->state == Worker::State::walking;
}

bool Workforce::is_barred(ThingId pawn) const {
    return parts_->crowd.is_barred(things_.walker(pawn));
}

bool Workforce::is_controlled(ThingId pawn) const {
    const Worker* found = parts_->workers.find(pawn);
    return found != nullptr && found->controlled;
}

bool Workforce::has_open_urge(ThingId pawn) const {
    const Worker* found = parts_->workers.find(pawn);
    return found != nullptr && parts_->matching.has_open_urge(*found);
}

std::string Workforce::why(ThingId pawn) const {
    const Worker* found = parts_->workers.find(pawn);
    require(found != nullptr, "no such creature");
    return parts_->reasons.why(*found);
}

std::string Workforce::why_claimed(SpaceId space, std::uint64_t key) const {
    return parts_->reasons.why_claimed(space, key);
}

std::string Workforce::why_waiting(WorkId work, Goal place, Topic topic) const {
    return parts_->reasons.why_waiting(work, place, topic);
}

bool Workforce::is_worth_naming(WorkId work, Topic topic) const {
    const auto& name_of_topic = parts_->registry.works.at(work.index).topic_name;
    return !name_of_topic || !name_of_topic(topic).empty();
}

bool Workforce::is_within_reach(Goal place) const {
    return parts_->reasons.is_within_reach(place);
}

bool Workforce::assign(ThingId pawn, Job job) {
    Worker& chosen = parts_->workers.edit(pawn);
    parts_->jobs.abort(chosen, "it was given another job");
    parts_->jobs.prepare(pawn, job);
    if (!parts_->jobs.take_claims(pawn, job)) {
        return false;
    }
    parts_->jobs.start(chosen, std::move(job));
    return true;
}

void Workforce::abort(ThingId pawn, std::string_view reason) {
    parts_->jobs.abort(parts_->workers.edit(pawn), reason);
}

void Workforce::abort_claimants(SpaceId space, std::uint64_t key, std::string_view reason) {
    parts_->jobs.abort_claimants(space, key, reason);
}

void Workforce::set_withheld(ThingId stack, bool withheld) {
    parts_->jobs.set_withheld(stack, withheld);
}

void Workforce::set_controlled(ThingId pawn, bool controlled) {
    Worker& changed = parts_->workers.edit(pawn);
    if (std::exchange(changed.controlled, controlled) != controlled) {
        parts_->reasons.forget_staff();
        parts_->crowd.pin(changed.walker, controlled);
        parts_->jobs.abort(changed, controlled ? "it was taken over" : "it was released");
        parts_->workers.free_up(changed);
    }
}

void Workforce::rouse(ThingId pawn) {
    if (Worker& roused = parts_->workers.edit(pawn); !roused.has_job()) {
        parts_->workers.free_up(roused);
    }
}

void Workforce::set_priority(ThingId pawn, WorkId work, int priority) {
    Worker& changed = parts_->workers.edit(pawn);
    require(changed.profile && work.index < parts_->registry.works.size() && priority >= 0 && priority <= last_priority,
            "no such work or priority");
    const Work& what = parts_->registry.works[work.index];
    detail::Preferences preferences = changed.profile->preferences;
    preferences.priorities[work.index] =
        static_cast<std::uint8_t>(!what.able || what.able(things_.kind(pawn)) ? priority : 0);
    parts_->workers.set_preferences(changed, preferences);
    parts_->reasons.forget_staff();
    if (changed.has_job() && changed.job.work == work && priority == 0) {
        parts_->jobs.abort(changed, "it was told not to do that work");
    } else if (changed.state == Worker::State::idle) {
        parts_->workers.free_up(changed);
    }
}

void Workforce::set_needs(ThingId pawn, WorkId work, bool needs) {
    Worker& changed = parts_->workers.edit(pawn);
    require(work.index < parts_->registry.works.size(), "no such work");
    if (changed.profile && changed.profile->preferences.needs(work.index) != needs) {
        detail::Preferences preferences = changed.profile->preferences;
        preferences.set_needs(work.index, needs);
        parts_->workers.set_preferences(changed, preferences);
        parts_->reasons.forget_staff();
    }
}

void Workforce::touch(Cell cell) {
    parts_->boards.touch(cell);
}

void Workforce::touch(Cell cell, const Board& board) {
    parts_->boards.touch(cell, board);
}

void Workforce::touch_for(ThingId thing) {
    parts_->boards.touch_for_change(things_.cell(thing), things_.kind_id(thing));
}

void Workforce::reconsider() {
    parts_->boards.changed = true;
}

} // namespace croft
