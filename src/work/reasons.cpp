// Putting into words what pawns do, and why work waits. It reads the same boards and obstacles that thinking does.
#include <croft/core/text.hpp>
#include <croft/work/workforce.hpp>

namespace croft {

std::string Workforce::why(ThingId pawn) const {
    const Worker* found = find(pawn);
    require(found != nullptr, "no such creature");
    if (found->has_job()) {
        return why_busy(*found);
    }
    return found->setback.empty() ? why_idle(*found)
                                  : concat(why_idle(*found), "; its last job ended because ", found->setback);
}

std::string Workforce::why_busy(const Worker& worker) const {
    const Step& step = worker.job.steps[worker.job.done];
    const std::string task = actions_[step.action.index].describe(step);
    if (worker.job.waits_since >= 0 && !worker.job.let_in) {
        return concat("waiting for ", step.wait.company > 1 ? "company" : "its turn", ", to ", task);
    }
    if (worker.state == State::acting) {
        return concat("working to ", task);
    }
    if (crowd_.awaits_route(legs(worker))) {
        return concat("waiting for a route, to ", task);
    }
    const WalkerId other = crowd_.in_the_way_of(legs(worker));
    if (!other) {
        return concat("going to ", task);
    }
    std::string_view because;
    if (crowd_[other].pinned) {
        because = ", who is under direct control";
    } else if (crowd_[other].gait.team != crowd_[legs(worker)].gait.team) {
        because = ", who is an enemy";
    }
    return concat("going to ", task, ", but held up by ", things_.describe(things_.from_walker(other)), because);
}

std::string Workforce::why_idle(const Worker& worker) const {
    if (worker.controlled) {
        return "under direct control";
    }
    if (worker.priorities.empty()) {
        return "idle: it takes no work";
    }
    const ZoneId zone = navigator_.zones().zone(crowd_[legs(worker)].cell, Way::colonist);
    std::string reasons;
    for (std::size_t work = 0; work < works_.size(); ++work) {
        const auto add = [&](const auto&... parts) { reasons += concat(reasons.empty() ? "" : "; ", parts...); };
        const Work& what = works_[work];
        if ((work_boards_[work]->empty() && !what.urge) || (worker.needless >> work & 1) != 0) {
            continue;
        }
        if (worker.priorities[work] == 0) {
            add("it is not to ", what.name);
            continue;
        }
        int shelves = 0;
        int named = 0;
        work_boards_[work]->each_shelf(zone, [&](const Shelf& shelf) {
            const std::string reason = what.obstacle(shelf.topic, shelf.zone);
            if (reason.empty()) {
                add("it waits its turn to ", what.name);
            } else if (!what.topic_name) {
                add("it cannot ", what.name, ", as ", reason);
            } else if (const std::string topic = what.topic_name(shelf.topic); !topic.empty() && ++named <= 3) {
                add("it cannot ", what.name, " ", topic, ", as ", reason);
            }
            ++shelves;
        });
        if (shelves == 0) {
            add("it cannot reach anything that there is to ", what.name);
        }
    }
    return concat("idle: ", reasons.empty() ? "there is no unclaimed work" : reasons);
}

std::string Workforce::why_claimed(SpaceId space, std::uint64_t key) const {
    const Claims::Held* held = claims_.find(space, key);
    if (held == nullptr) {
        return "";
    }
    const ThingId pawn = held->pawns.front();
    const std::string others =
        held->pawns.size() > 1 ? concat(" and ", counted(std::ssize(held->pawns) - 1, "other")) : "";
    return concat("claimed by ", things_.describe(pawn), others, ", to ", name_of(find(pawn)->job));
}

std::string Workforce::why_waiting(WorkId work, Goal place, Topic topic) const {
    if (staff_.empty()) {
        staff_[{}] = 0;
        for (const Worker& each : workers_) {
            if (!each.priorities.empty()) {
                staff_[navigator_.zones().zone(crowd_[legs(each)].cell, Way::colonist)] |=
                    each.controlled ? 0 : each.works();
            }
        }
    }
    const Work& what = works_.at(work.index);
    ZoneId zone = navigator_.zones().zone(place.cell, Way::colonist);
    for (int side = 0; place.touch && !zone && side < 4; ++side) {
        const ZoneId beside = navigator_.zones().zone(place.cell + sides[side], Way::colonist);
        zone = staff_.contains(beside) ? beside : zone;
    }
    const auto staff = staff_.find(zone);
    if (!zone || staff == staff_.end()) {
        return "no colonist can reach it";
    }
    if (std::string reason = what.obstacle(topic, zone); !reason.empty()) {
        return reason;
    }
    return (staff->second >> work.index & 1) != 0 ? "everyone who could do it is busy"
                                                  : concat("nobody who can reach it is free to ", what.name);
}

} // namespace croft
