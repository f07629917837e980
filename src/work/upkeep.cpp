#include "parts.hpp"

#include <croft/core/text.hpp>
#include <croft/work/detail/upkeep.hpp>

namespace croft::detail {

void WorkUpkeep::follow_zones(Threads& threads) {
    parts_.boards.follow_zones(threads);
    parts_.jobs.follow_zones(threads);
}

void WorkUpkeep::touch(std::span<const Change> changes) {
    ++parts_.boards.stirs;
    for (const Change& change : changes) {
        change.area().each([&](Cell cell) { parts_.boards.touch_for_change(cell, change.kind); });
    }
}

bool WorkUpkeep::concerns_jobs(const Change& change) const {
    const Claims& claims = parts_.jobs.claims();
    switch (change.what) {
    case Change::What::reowned:
        return true;
    case Change::What::left:
    case Change::What::ended:
        return claims.find(thing_space, change.thing.index) != nullptr;
    case Change::What::recounted:
        return parts_.things.alive(change.thing) && claims.unclaimed(parts_.things, change.thing) < 0;
    default:
        return false;
    }
}

void WorkUpkeep::follow(const Change& change) {
    parts_.jobs.follow(change);
    if (change.what == Change::What::reowned && parts_.workers.find(change.thing) != nullptr) {
        Worker& worker = parts_.workers.edit(change.thing);
        parts_.jobs.abort(worker, "it changed sides");
        parts_.workers.enlist(worker);
    }
}

bool WorkUpkeep::has_touches() const {
    return parts_.boards.has_touches();
}

void WorkUpkeep::on_touch(const std::optional<Interest>& interest, std::function<bool(Cell)> when,
                          std::function<void(Cell)> react) {
    parts_.boards.add_reaction(interest, std::move(when), std::move(react));
}

void WorkUpkeep::refresh_touched(Threads& threads, const std::function<void(Cell)>& see) {
    parts_.reasons.forget_staff();
    parts_.boards.refresh_touched(threads, parts_.jobs.claims(), see);
}

void WorkUpkeep::do_jobs(Threads& threads) {
    parts_.reasons.forget_staff();
    parts_.boards.is_doing_jobs = true;
    ++parts_.boards.stirs;
    parts_.jobs.advance(threads);
    parts_.boards.is_doing_jobs = false;
}

void WorkUpkeep::give_out_work(Threads& threads, const std::function<void()>& settle) {
    if (on_thinking) {
        for (const std::uint32_t thinker : parts_.workers.thinkers) {
            if (parts_.workers[thinker].state == Worker::State::thinking) {
                on_thinking(parts_.workers[thinker].thing);
            }
        }
    }
    parts_.matching.give_out_work(threads, settle);
}

std::size_t WorkUpkeep::board_count() const {
    return parts_.boards.size();
}

void WorkUpkeep::mark_built_in_boards(std::size_t first) {
    parts_.boards.mark_built_in(first);
}

void WorkUpkeep::audit(Violations& violations, DormantBoards dormant) const {
    parts_.boards.audit(violations,
                        dormant == DormantBoards::ask_in_parts ? std::optional(parts_.jobs.now()) : std::nullopt);
    parts_.jobs.audit(violations);
    if (const ThingId missed = parts_.matching.missed_idler()) {
        violations.push_back(concat(parts_.things.describe(missed), " idles, but could be working"));
    }
}

void WorkUpkeep::fields(Visitor& visit) {
    parts_.jobs.fields(visit);
}

void WorkUpkeep::rebuild(Threads& threads) {
    parts_.reasons.forget_staff();
    for (const Way way : parts_.boards.crews()) {
        parts_.navigator.use(way);
    }
    parts_.jobs.rebuild();
    parts_.boards.rebuild(threads);
}

} // namespace croft::detail
