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
    const auto perform = [this](const Turn& turn) {
        return def_.possible(corner(turn.cell())) ? def_.perform(turn) : Outcome::failed(work_gone);
    };
    action_ = work.add_action({.name = def_.name,
                               .perform = perform,
                               .describe = [this](const Step& step) { return def_.describe(corner(step.place.cell)); },
                               .skill = def_.skill,
                               .scope = def_.scope});
    const auto target_from = [this](Cell cell, Way way) {
        return here_or_beside(map_, cell, way, [&](Cell at) {
            const Cell key = corner(at);
            return is_wanted(key, faction_of(way)) && work_.claims().find(space_, key) == nullptr;
        });
    };
    Offers offers = Offers::where([=](Cell cell, Way way) { return target_from(cell, way).has_value(); }, def_.dormant);
    offers.looks_beside = true;
    offers.depends_on = def_.depends_on;
    if (offers.depends_on) {
        offers.depends_on->spaces.push_back(space_);
    }
    offers.only_on = def_.only_on;
    if (def_.only_near) {
        offers.only_near = [this](Cell cell) { return may_be_ordered_near(cell); };
    }
    id_ = work.add_work({
        .name = def_.name,
        .priority = def_.priority,
        .offers = offers,
        .plan = [=, this](const Offer& at) { return job_at(target_from(at.cell, at.way).value()).value(); },
        .review = [this](Cell cell) { work_.abort(work_.claims().find(space_, cell)->pawns.front(), work_gone); },
        .review_space = space_,
        .needs_review = [this](Cell cell) { return has_lost_its_point(cell); },
    });
}

std::optional<Job> Chore::job_at(Cell cell) const {
    if (!def_.possible(corner(cell))) {
        return std::nullopt;
    }
    Job job{.steps = {step_at(cell)}};
    if (def_.extend) {
        def_.extend(corner(cell), job);
    }
    return job;
}

/// Work on a large thing is ordered at its top left, which may be in a chunk above or to the left.
bool Chore::may_be_ordered_near(Cell cell) const {
    const int back = def_.corner && work_.things().any_large() ? max_thing_side - 1 : 0;
    const Cell last = chunk_corner(cell);
    const Cell first = chunk_corner({std::max(last.x - back, 0), std::max(last.y - back, 0)});
    for (int y = first.y; y <= last.y; y += chunk_side) {
        for (int x = first.x; x <= last.x; x += chunk_side) {
            if (def_.only_near({x, y})) {
                return true;
            }
        }
    }
    return false;
}

bool Chore::has_lost_its_point(Cell claimed) const {
    const ThingId pawn = work_.claims().find(space_, claimed)->pawns.front();
    return !is_wanted(claimed, work_.things().owner(pawn)) && work_.job(pawn)->work == id_;
}

void Chore::abort(Cell cell, std::string_view reason) {
    const Things& things = work_.things();
    const Claims::Held* held = work_.claims().find(space_, corner(cell));
    if (held != nullptr && things.is_open_to_view(things.owner(held->pawns.front()))) {
        work_.abort(held->pawns.front(), reason);
    }
}

std::string Chore::why(Cell cell) const {
    const Things& things = work_.things();
    const Cell key = corner(cell);
    const Claims::Held* held = work_.claims().find(space_, key);
    if (held != nullptr && things.is_open_to_view(things.owner(held->pawns.front()))) {
        return work_.why_claimed(space_, pack(key));
    }
    for (FactionId faction{0}; faction.index < things.content().factions().size(); ++faction.index) {
        if (things.is_open_to_view(faction) && is_wanted(key, faction)) {
            const Things::Acting acting(things, def_.is_for ? faction : things.acting());
            return concat("someone is to ", def_.describe(key), ", but ",
                          held != nullptr ? "another faction is at it" : work_.why_waiting(id_, {key, true}, 0));
        }
    }
    return "";
}

} // namespace croft
