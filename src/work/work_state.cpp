// Saving and loading jobs. Works, actions and spaces are stored by name, as a later release may have others.
#include "jobs.hpp"

#include <croft/core/visitor.hpp>

namespace croft::detail {

struct Jobs::Renumbering {
    std::vector<int> works;
    std::vector<int> actions;
    std::vector<int> spaces;
};

void Jobs::fields(Visitor& visit) {
    Keys works;
    Keys actions;
    std::ranges::transform(registry_.works, std::back_inserter(works), &Work::name);
    std::ranges::transform(registry_.actions, std::back_inserter(actions), &Action::name);
    const Renumbering places{visit.renumbering("works", works), visit.renumbering("actions", actions),
                             visit.renumbering("spaces", registry_.spaces)};
    visit("now", workers_.now);
    boards_.visit_crews(visit);
    workers_.fields(visit, places.works);
    visit("counts", counts);
    visit("withheld", claims_.withheld);
    if (!visit.loading()) {
        return;
    }
    for (std::uint32_t index = 0; index < workers_.capacity(); ++index) {
        if (Worker& each = workers_.edit(index); !adopt(each.job, places)) {
            each.job = {};
            each.setback = "this release has no such job";
            crowd_.halt(each.walker);
            workers_.free_up(each);
        }
    }
}

/// Says whether this release has everything that the job uses.
bool Jobs::adopt(Job& job, const Renumbering& places) const {
    bool known = true;
    const auto renumber = [&]<class Id>(Id& id, const std::vector<int>& place) {
        if (id) {
            known = known && place.at(id.index) >= 0;
            id = Id::at(place.at(id.index));
        }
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
    if (!job.steps.empty()) {
        job.site = job.site.value_or(job.steps.front().place.cell);
        require(navigator_.map().size().contains(*job.site), "a job is off the map");
    }
    return known;
}

void Jobs::rebuild() {
    std::set<ThingId> withheld = std::move(claims_.withheld);
    claims_ = {};
    claims_.withheld = std::move(withheld);
    agenda_ = {};
    census_.reset(registry_.works.size());
    for (std::uint32_t index = 0; index < workers_.capacity(); ++index) {
        Worker& each = workers_.edit(index);
        if (each.has_job()) {
            each.is_local = is_local(each.job);
            count(each, each.job, 1);
        }
        for (const Step& step : each.job.steps_left()) {
            claims_.add(each.thing, step.claim);
        }
        agenda_.add(index, now());
    }
}

} // namespace croft::detail
