// What the rules have said there is to do. It does not change once there are creatures.
#pragma once

#include "boards.hpp"

#include <croft/work/workforce.hpp>

namespace croft::detail {

struct WorkRegistry {
    std::vector<Action> actions;
    std::vector<Work> works;
    std::vector<BoardId> boards;     ///< by work
    std::vector<WorkId> by_priority; ///< urges, and then the rest by their usual priorities
    std::vector<Impulse> impulses;
    std::vector<std::vector<std::size_t>> impulses_by_kind;
    std::vector<std::function<int(ThingId, const Job&)>> paces;
    std::vector<std::function<void(ThingId, const Step&)>> step_notes;
    std::function<std::optional<WorkBounds>(ThingId)> confinement;
    bool has_serial_notes = false;
    Keys spaces{"things"};

    const Action& action_of(const Job& job) const { return actions[job.steps[job.done].action.index]; }
    std::string_view name_of(const Job& job) const {
        return job.work ? works.at(job.work.index).name : actions.at(job.steps.at(job.done).action.index).name;
    }
    std::optional<WorkBounds> bounds_of(ThingId pawn) const { return confinement ? confinement(pawn) : std::nullopt; }
    Job plan(WorkId work, const Offer& offer) const {
        Job job = works[work.index].plan(offer);
        job.work = work;
        job.site = offer.cell;
        return job;
    }
    bool is_open(WorkId work, const Shelf& shelf) const {
        return !works[work.index].obstacle.objects(shelf.topic, shelf.zone);
    }
};

} // namespace croft::detail
