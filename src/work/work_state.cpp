// Saving and loading. Works, actions and spaces are stored by name, as a later release may have others.
#include <croft/core/visitor.hpp>
#include <croft/work/workforce.hpp>

namespace croft {

struct Workforce::Renumbering {
    std::vector<int> works;
    std::vector<int> actions;
    std::vector<int> spaces;
};

void Workforce::fields(Visitor& visit) {
    Keys works;
    Keys actions;
    std::ranges::transform(works_, std::back_inserter(works), &Work::name);
    std::ranges::transform(actions_, std::back_inserter(actions), &Action::name);
    const Renumbering places{visit.renumbering("works", works), visit.renumbering("actions", actions),
                             visit.renumbering("spaces", spaces_)};
    visit("now", now_);
    visit("workers", workers_);
    visit("thinkers", thinkers_);
    visit("counts", counts_);
    if (!visit.loading()) {
        return;
    }
    require(workers_.size() == crowd_.capacity() && places.works.size() <= max_works &&
                std::ranges::all_of(thinkers_, [&](std::uint32_t each) { return each < workers_.size(); }),
            "the workers are not those of the crowd");
    for (Worker& each : workers_) {
        require(each.thing == things_.from_walker(legs(each)) && each.state <= State::acting &&
                    each.has_job() != each.job.steps.empty() &&
                    each.job.done < std::max<std::size_t>(each.job.steps.size(), 1) &&
                    (each.thing || (each.state == State::idle && each.priorities.empty())),
                "a worker makes no sense");
        if (each.thing) {
            adopt(each, places);
        }
    }
}

void Workforce::adopt(Worker& worker, const Renumbering& places) {
    const auto priorities = worker.priorities;
    const Topic needless = worker.needless;
    set_usual_priorities(worker);
    for (std::size_t was = 0; was < places.works.size(); ++was) {
        const int now = places.works[was];
        if (now >= 0) {
            worker.needless = (worker.needless & ~(1U << now)) | (needless >> was & 1) << now;
        }
        if (now >= 0 && !worker.priorities.empty()) {
            worker.priorities[now] = std::min<std::uint8_t>(priorities.at(was), last_priority);
        }
    }
    require(worker.state != State::asleep || !worker.priorities.empty(),
            "a creature that takes no work waits for some");
    if (!adopt(worker.job, places)) {
        worker.job = {};
        worker.setback = "this release has no such job";
        crowd_.halt(legs(worker));
        free_up(worker);
    }
}

/// Says whether this release has everything that the job uses.
bool Workforce::adopt(Job& job, const Renumbering& places) const {
    bool known = true;
    const auto renumber = [&]<class Id>(Id& id, const std::vector<int>& place) {
        known = known && (!id || place.at(id.index) >= 0);
        id = id ? Id::at(place.at(id.index)) : id;
    };
    require(job.pace >= 1 && (!job.steps.empty() || (!job.work && job.waits_since < 0)), "a job makes no sense");
    renumber(job.work, places.works);
    for (Step& step : job.steps) {
        require(step.action && step.wait.seats >= 0 && (step.wait.timeout == 0 || step.claim.space) &&
                    (step.claim.space != thing_space || step.claim.key < things_.capacity()),
                "a step makes no sense");
        renumber(step.action, places.actions);
        renumber(step.claim.space, places.spaces);
    }
    return known;
}

void Workforce::rebuild(Threads& threads) {
    claims_ = {};
    agenda_ = {};
    jobs_by_work_ = {};
    staff_.clear();
    for (const Worker& each : workers_) {
        if (each.job.work) {
            ++jobs_by_work_.at(each.job.work.index);
        }
        for (const Step& step : each.job.steps_left()) {
            claims_.add(each.thing, step.claim);
        }
        agenda_.add(legs(each).index, now_);
    }
    for (NamedBoard& each : boards_) {
        each.board.clear();
    }
    const Size size = navigator_.map().size();
    postings_ = Postings(size);
    for (int y = 0; y < size.height; ++y) {
        refreshing_.clear();
        Area{{0, y}, {size.width - 1, y}}.each([&](Cell cell) { refreshing_.push_back(cell); });
        refresh_boards(threads, refreshing_);
    }
    touched_.clear();
    unsettled_ = true;
}

} // namespace croft
