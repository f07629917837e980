// The parts of a workforce, each of which uses only those before it.
#pragma once

#include "matching.hpp"
#include "reasons.hpp"

namespace croft::detail {

struct WorkParts final : Watcher {
    WorkParts(Navigator& map_navigator, Crowd& all_walkers, Things& all_things)
        : navigator(map_navigator), crowd(all_walkers), things(all_things), boards(navigator, things),
          workers(navigator.map().size(), registry, boards, crowd, things),
          jobs(registry, boards, workers, navigator, crowd, things),
          matching(registry, boards, workers, jobs, navigator, crowd, things),
          reasons(registry, boards, workers, jobs, navigator, crowd, things) {
        registry.impulses_by_kind.resize(things.content().kinds().size());
        const auto is_creature = [this](KindId kind) { return things.content()[kind].form == Form::creature; };
        things.watch(*this, {.name = "work", .kinds = is_creature});
    }

    void created(ThingId creature, ThingId /*source*/) override {
        workers.add(creature);
        reasons.forget_staff();
    }
    void ending(ThingId creature) override {
        Worker& gone = workers.edit(creature);
        jobs.abort(gone, "it is gone");
        workers.remove(gone);
        reasons.forget_staff();
    }

    Navigator& navigator;
    Crowd& crowd;
    Things& things;
    WorkRegistry registry;
    Boards boards;
    Workers workers;
    Jobs jobs;
    Matching matching;
    Reasons reasons;
};

} // namespace croft::detail
