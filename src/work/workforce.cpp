// Setting up, and keeping the boards and claims true. See also jobs.cpp, thinking.cpp and reasons.cpp.
#include <croft/core/text.hpp>
#include <croft/core/visitor.hpp>
#include <croft/work/workforce.hpp>

namespace croft {

Workforce::Workforce(const Navigator& navigator, Crowd& crowd, Things& things)
    : navigator_(navigator), crowd_(crowd), things_(things), impulses_by_kind_(things.content().kinds().size()),
      postings_(navigator.map().size()) {
    things.watch(*this);
    add_board("sleepers", {.at = [this](Cell cell, std::vector<Topic>& topics) {
                  const WalkerId walker = crowd_.at(cell);
                  if (walker && workers_[walker.index].state == State::asleep) {
                      topics.push_back(workers_[walker.index].works());
                  }
              }});
}

ActionId Workforce::add_action(Action action) {
    require(action.perform && action.describe, "an action needs `perform` and `describe`");
    actions_.push_back(std::move(action));
    return ActionId::at(actions_.size() - 1);
}

WorkId Workforce::add_work(Work work) {
    require(works_.size() < max_works && workers_.empty(), "there can be 32 kinds of work, added before any creature");
    require(work.plan && work.priority >= 1 && work.priority <= last_priority,
            "work needs a plan, and a priority from 1 to 9");
    work_boards_.push_back(&add_board(work.name, work.offers));
    work.priority = work.urge ? 1 : work.priority;
    urges_ |= work.urge ? 1U << works_.size() : 0;
    const auto rank = [](const Work& each) { return each.urge ? 0 : each.priority; };
    by_priority_.insert(
        std::ranges::upper_bound(by_priority_, rank(work), {}, [&](std::size_t i) { return rank(works_[i]); }),
        works_.size());
    works_.push_back(std::move(work));
    return WorkId::at(works_.size() - 1);
}

void Workforce::add_impulse(Impulse impulse) {
    require(impulse.able && impulse.plan, "an impulse needs `able` and `plan`");
    for (std::size_t kind = 0; kind < impulses_by_kind_.size(); ++kind) {
        if (impulse.able(things_.content().kinds()[kind])) {
            impulses_by_kind_[kind].push_back(impulses_.size());
        }
    }
    impulses_.push_back(std::move(impulse));
}

SpaceId Workforce::add_space(std::string name) {
    require(static_cast<bool>(SpaceId::at(spaces_.size())), "there are too many spaces of claims");
    spaces_.push_back(std::move(name));
    return SpaceId::at(spaces_.size() - 1);
}
const Board& Workforce::add_board(std::string name, Offers offers) {
    require(offers.at && boards_.size() < 256, "a board needs offers, and there can be 256");
    return boards_
        .emplace_back(std::move(name),
                      Board(navigator_, postings_, static_cast<std::uint32_t>(boards_.size()), std::move(offers)))
        .board;
}

Keys Workforce::work_names() const {
    Keys names;
    for (const Work& work : works_) {
        names.insert(names.end(), work.urge ? 0 : 1, work.name);
    }
    return names;
}

WorkId Workforce::work_named(std::string_view name) const {
    const auto found = std::ranges::find(works_, name, &Work::name);
    return found != works_.end() && !found->urge ? WorkId::at(found - works_.begin()) : WorkId{};
}

int Workforce::priority(ThingId pawn, WorkId work) const {
    const Worker* found = find(pawn);
    return found != nullptr && work.index < found->priorities.size() ? found->priorities[work.index] : 0;
}

const Workforce::Worker* Workforce::find(ThingId pawn) const {
    const WalkerId walker = things_.walker(pawn);
    return walker ? &workers_[walker.index] : nullptr;
}

Workforce::Worker& Workforce::worker(ThingId pawn) {
    const WalkerId walker = things_.walker(pawn);
    require(static_cast<bool>(walker), "no such creature");
    return workers_[walker.index];
}

const Job* Workforce::job(ThingId pawn) const {
    const Worker* found = find(pawn);
    return found != nullptr && found->has_job() ? &found->job : nullptr;
}

std::string_view Workforce::name_of(const Job& job) const {
    return job.work ? works_.at(job.work.index).name : actions_.at(job.steps.at(job.done).action.index).name;
}

bool Workforce::is_controlled(ThingId pawn) const {
    const Worker* found = find(pawn);
    return found != nullptr && found->controlled;
}

void Workforce::created(ThingId thing, ThingId /*source*/) {
    const Kind& kind = things_.kind(thing);
    if (kind.form != Form::creature) {
        return;
    }
    workers_.resize(std::max<std::size_t>(workers_.size(), things_.walker(thing).index + 1));
    Worker& added = worker(thing);
    added.thing = thing;
    set_usual_priorities(added);
    free_up(added);
}

void Workforce::set_usual_priorities(Worker& worker) const {
    const Kind& kind = things_.kind(worker.thing);
    worker.needless = urges_;
    worker.priorities.clear();
    for (std::size_t i = 0; kind.works && i < works_.size(); ++i) {
        worker.priorities.push_back(
            static_cast<std::uint8_t>(!works_[i].able || works_[i].able(kind) ? works_[i].priority : 0));
    }
}

void Workforce::ending(ThingId thing) {
    if (things_.kind(thing).form == Form::creature) {
        Worker& gone = worker(thing);
        abort(gone, "it is gone");
        gone = {.queued = gone.queued};
    }
}

void Workforce::set_controlled(ThingId pawn, bool controlled) {
    Worker& changed = worker(pawn);
    if (std::exchange(changed.controlled, controlled) != controlled) {
        staff_.clear();
        crowd_.pin(legs(changed), controlled);
        abort(changed, controlled ? "it was taken over" : "it was released");
        free_up(changed);
    }
}

void Workforce::rouse(ThingId pawn) {
    if (Worker& roused = worker(pawn); !roused.has_job()) {
        free_up(roused);
    }
}

void Workforce::set_priority(ThingId pawn, WorkId work, int priority) {
    Worker& changed = worker(pawn);
    require(work.index < changed.priorities.size() && priority >= 0 && priority <= last_priority,
            "no such work or priority");
    const Work& what = works_[work.index];
    staff_.clear();
    changed.priorities[work.index] =
        static_cast<std::uint8_t>(!what.able || what.able(things_.kind(pawn)) ? priority : 0);
    if (changed.has_job() && changed.job.work == work && priority == 0) {
        abort(changed, "it was told not to do that work");
    } else if (changed.state == State::asleep) {
        free_up(changed);
    }
}

void Workforce::set_needs(ThingId pawn, WorkId work, bool needs) {
    Worker& changed = worker(pawn);
    require(work.index < works_.size(), "no such work");
    const Topic needless = needs ? changed.needless & ~(1U << work.index) : changed.needless | 1U << work.index;
    if (std::exchange(changed.needless, needless) != needless) {
        staff_.clear();
        touch(crowd_[legs(changed)].cell);
    }
}

void Workforce::follow_zones() {
    for (NamedBoard& each : boards_) {
        unsettled_ = each.board.follow_zones() || unsettled_;
    }
    if (std::ranges::none_of(all_ways, [&](Way way) { return navigator_.zones().changes(way).split; })) {
        return;
    }
    for (Worker& each : workers_) {
        if (!each.has_job()) {
            continue;
        }
        const auto& walker = crowd_[legs(each)];
        const auto cut_off = [&](const Step& step) {
            return !navigator_.reachable(walker.cell, step.place, walker.gait.way);
        };
        if (navigator_.zones().changes(walker.gait.way).split &&
            (cut_off({.place = each.job.heading}) || std::ranges::any_of(each.job.steps_left().subspan(1), cut_off))) {
            abort(each, "the way was cut off");
        }
    }
}

void Workforce::follow(const Change& change) {
    touch(change.cell);
    const Claims::Held* held =
        change.what != Change::What::arrived ? claims_.find(thing_space, change.thing.index) : nullptr;
    if (held == nullptr || change.what == Change::What::wounded) {
        return;
    }
    if (change.what != Change::What::recounted) {
        abort_claimants(thing_space, change.thing.index, "what it wanted is no longer there");
        return;
    }
    while (things_.alive(change.thing) && claims_.unclaimed(things_, change.thing) < 0) {
        abort(claims_.find(thing_space, change.thing.index)->pawns.back(), "too little is left of what it wanted");
    }
}

void Workforce::refresh_touched(Threads& threads, const std::function<void(Cell)>& first) try {
    staff_.clear();
    refreshing_.clear();
    refreshing_.swap(touched_);
    std::ranges::sort(refreshing_, {}, [](Cell cell) { return pack(cell); });
    refreshing_.erase(std::ranges::unique(refreshing_).begin(), refreshing_.end());
    reviewers_.clear();
    for (std::size_t work = 0; work < works_.size(); ++work) {
        if (works_[work].review && jobs_by_work_[work] > 0) {
            reviewers_.push_back(&works_[work]);
        }
    }
    constexpr std::size_t ahead = 8;
    for (std::size_t i = 0; i < refreshing_.size(); ++i) {
        if (i + ahead < refreshing_.size()) {
            claims_.prefetch(pack(refreshing_[i + ahead]));
            things_.index().prefetch(refreshing_[i + ahead]);
            things_.prefetch(things_.index().first_at(refreshing_[i + ahead / 2]));
        }
        const Cell cell = refreshing_[i];
        first(cell);
        for (auto work = reviewers_.begin(); work != reviewers_.end() && claims_.any(pack(cell)); ++work) {
            (*work)->review(cell);
        }
    }
    refresh_boards(threads, refreshing_);
} catch (...) {
    // A board that has missed a touch would stay wrong for good.
    touched_.append_range(refreshing_);
    throw;
}

/// Most boards have nothing new to say of a cell, and finding that out changes nothing.
void Workforce::refresh_boards(Threads& threads, std::span<const Cell> cells) {
    constexpr std::size_t run = 16;
    constexpr std::size_t most_runs = 1024;
    live_boards_.clear();
    for (NamedBoard& each : boards_) {
        if (!each.board.dormant()) {
            live_boards_.push_back(&each.board);
        }
    }
    while (!cells.empty()) {
        const auto some = cells.first(std::min(cells.size(), run * most_runs));
        const std::size_t runs = (some.size() + run - 1) / run;
        cells = cells.subspan(some.size());
        stale_.resize(std::max(stale_.size(), runs));
        threads.for_each(runs, 1, [&](std::size_t i, int) {
            const auto own = some.subspan(i * run, std::min(run, some.size() - i * run));
            for (const Cell cell : own) {
                navigator_.map().prefetch(cell);
                things_.index().prefetch(cell);
                postings_.prefetch(cell);
                claims_.prefetch(pack(cell));
            }
            for (const Cell cell : own) {
                things_.prefetch(things_.index().first_at(cell));
            }
            std::vector<Topic> topics;
            stale_[i].clear();
            for (const Cell cell : own) {
                for (Board* board : live_boards_) {
                    board->each_stale(cell, topics, [&](Cell stale) { stale_[i].emplace_back(board, stale); });
                }
            }
        });
        for (const auto& found : std::span(stale_).first(runs)) {
            for (const auto& [board, cell] : found) {
                unsettled_ = board->refresh(cell) || unsettled_;
            }
        }
    }
}
bool Workforce::has_work_at(Cell cell) const {
    bool found = false;
    for (std::size_t work = 0; work < works_.size(); ++work) {
        for (const Shelf* shelf : work_boards_[work]->shelves_at(cell)) {
            found = found || is_open(work, *shelf);
        }
    }
    for (std::size_t space = 1; space < spaces_.size(); ++space) {
        found = found || claims_.find(SpaceId::at(space), cell) != nullptr;
    }
    things_.each_near(cell, 0,
                      [&](ThingId thing) { found = found || claims_.find(thing_space, thing.index) != nullptr; });
    return found;
}

void Workforce::audit(Violations& violations) const {
    for (const NamedBoard& each : boards_) {
        each.board.audit(each.name, violations);
    }
    Claims recounted;
    for (const Worker& each : workers_) {
        const auto expect = [&](bool holds, std::string_view fault) {
            if (!holds && violations.size() < max_violations) {
                violations.push_back(concat(things_.describe(each.thing), " ", fault));
            }
        };
        expect(each.state != State::thinking || std::ranges::contains(thinkers_, legs(each).index), "will never think");
        if (!each.has_job()) {
            continue;
        }
        const bool under_way = crowd_.is_under_way(legs(each));
        expect(under_way == (each.state == State::walking), "and the crowd disagree on whether it walks");
        for (const Step& step : each.job.steps_left()) {
            recounted.add(each.thing, step.claim);
            if (step.claim.space == thing_space) {
                const ThingId target = things_.from_key(static_cast<Index::Key>(step.claim.key));
                expect(things_.alive(target) && claims_.unclaimed(things_, target) >= 0,
                       "has claimed more than there is");
            }
        }
    }
    if (recounted != claims_) {
        violations.emplace_back("the claims are not those of the jobs");
    }
    if (const auto missed = unsettled_ ? std::vector<std::uint32_t>{} : pick_sleepers(1); !missed.empty()) {
        violations.push_back(concat(things_.describe(workers_[missed[0]].thing), " sleeps, but could be working"));
    }
}

} // namespace croft
