#include <croft/core/text.hpp>
#include <croft/work/chore.hpp>

namespace croft {
namespace {

constexpr std::string_view work_gone = "the work was no longer there to do";

} // namespace

Chore::Chore(Workforce& work, const Map& map, ChoreDef def)
    : work_(work), map_(map), def_(std::move(def)), space_(work.add_space(def_.name)) {
    require(def_.ordered && def_.possible && def_.perform && def_.describe,
            "a chore needs `ordered`, `possible`, `perform` and `describe`");
    action_ = work.add_action({
        .name = def_.name,
        .perform =
            [this](const Turn& turn) {
                return def_.possible(turn.cell()) ? def_.perform(turn) : Outcome::failed(work_gone);
            },
        .describe = [this](const Step& step) { return def_.describe(step.place.cell); },
        .skill = def_.skill,
    });
    const auto offer = [this](Cell cell, std::vector<Topic>& topics) {
        if (target_from(cell)) {
            topics.push_back(0);
        }
    };
    id_ = work.add_work({
        .name = def_.name,
        .priority = def_.priority,
        .offers = {.at = offer, .looks_beside = true, .dormant = def_.dormant},
        .plan = [this](const Offer& at) { return job_at(target_from(at.cell).value()).value(); },
        .review = [this](Cell cell) { review(cell); },
    });
}

/// What is offered at an open cell: its own work, or that of a blocked neighbour.
std::optional<Cell> Chore::target_from(Cell cell) const {
    const auto is_open_work = [&](Cell at) { return wanted(at) && work_.claims().find(space_, at) == nullptr; };
    if (is_open_work(cell)) {
        return cell;
    }
    for (const Cell side : sides) {
        if (!map_.open(cell + side, Way::colonist) && map_.size().contains(cell + side) && is_open_work(cell + side)) {
            return cell + side;
        }
    }
    return std::nullopt;
}

std::optional<Job> Chore::job_at(Cell cell) const {
    if (!def_.possible(cell)) {
        return std::nullopt;
    }
    Job job{.steps = {step_at(cell)}};
    if (def_.extend) {
        def_.extend(cell, job);
    }
    return job;
}

void Chore::review(Cell cell) {
    const Claims::Held* held = work_.claims().find(space_, cell);
    if (held != nullptr && !wanted(cell) && work_.job(held->pawns.front())->work == id_) {
        abort(cell, work_gone);
    }
}

std::string Chore::why(Cell cell) const {
    std::string claimed = work_.why_claimed(space_, pack(cell));
    if (!claimed.empty() || !wanted(cell)) {
        return claimed;
    }
    return concat("someone is to ", def_.describe(cell), ", but ", work_.why_waiting(id_, {cell, true}, 0));
}

} // namespace croft
