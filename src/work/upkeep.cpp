#include "parts.hpp"

#include <croft/core/text.hpp>
#include <croft/things/detail/upkeep.hpp>
#include <croft/work/detail/upkeep.hpp>

namespace croft::detail {

void WorkUpkeep::follow_zones() {
    parts_.boards.follow_zones();
    parts_.jobs.follow_zones();
}

void WorkUpkeep::follow(const Change& change) {
    change.area().each([&](Cell cell) { parts_.boards.touch(cell); });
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

void WorkUpkeep::refresh_touched(Threads& threads, const std::function<void(Cell)>& first) {
    parts_.reasons.forget_staff();
    parts_.boards.refresh_touched(threads, [&](std::span<const Cell> cells) {
        const Claims& claims = parts_.jobs.claims();
        constexpr std::size_t ahead = 3;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (i + 3 * ahead < cells.size()) {
                claims.prefetch(pack(cells[i + ahead]));
                parts_.things.index().prefetch(cells[i + 3 * ahead]);
                ThingsUpkeep::prefetch_first_at(parts_.things, cells[i + 2 * ahead]);
                ThingsUpkeep::prefetch_second_at(parts_.things, cells[i + ahead]);
            }
            first(cells[i]);
            if (!claims.any(pack(cells[i]))) {
                continue;
            }
            for (const WorkId work : parts_.registry.reviewers) {
                if (parts_.jobs.any_at(work)) {
                    parts_.registry.works[work.index].review(cells[i]);
                }
            }
        }
    });
}

void WorkUpkeep::do_jobs() {
    parts_.reasons.forget_staff();
    parts_.jobs.advance();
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
    if (parts_.boards.changed) {
        return;
    }
    for (const std::uint32_t missed : parts_.matching.pick_idlers(1)) {
        violations.push_back(
            concat(parts_.things.describe(parts_.workers[missed].thing), " idles, but could be working"));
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
