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
    bool has_serial_notes = false;
    Keys spaces{"things"};

    const Action& action_of(const Job& job) const { return actions[job.steps[job.done].action.index]; }
    std::string_view name_of(const Job& job) const {
        return job.work ? works.at(job.work.index).name : actions.at(job.steps.at(job.done).action.index).name;
    }
    bool is_open(WorkId work, const Shelf& shelf) const {
        return !works[work.index].obstacle.objects(shelf.topic, shelf.zone);
    }
};

} // namespace croft::detail
