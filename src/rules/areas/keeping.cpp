// A pawn that is kept to an area takes only the work within it, and goes back there when it is free.
#include "painted_areas.hpp"

#include <croft/core/spiral.hpp>
#include <croft/rules/creatures.hpp>
#include <croft/rules/hands.hpp>

namespace croft {
namespace {

constexpr std::string_view anywhere = "anywhere";
/// Nobody calls it to work, so it looks for some this often while it is idle.
constexpr Tick looks_for_work_every = 20;
/// How far into the box round an area it looks for a way in, in cells.
constexpr int deepest_entry = 64;

class Keeping {
public:
    Keeping(Setup& setup, PaintedAreas& areas)
        : world_(setup.world()), things_(world_.things()), areas_(areas), kept_(setup.component<int>("kept to")),
          returning_(world_, "return", "go back to its area at") {
        setup.order<KeepToArea>([this](const KeepToArea& order) {
            return workers_named(world_, order.who).transform([&](const std::vector<ThingId>& pawns) {
                std::ranges::for_each(pawns, [&](ThingId pawn) { keep(pawn, order.name); });
            });
        });
        // An area that gets its first cell, or loses its last, changes who can be called.
        areas.on_change([this] { rouse_all(); });
        setup.system(Phase::late, [this] {
            if (kept_.size() > 0 && world_.tick() % looks_for_work_every == 0) {
                rouse_all();
            }
        });
        setup.details([this](ThingId thing, std::vector<Detail>& details) {
            if (const auto area = area_of(thing)) {
                details.push_back({.name = KeepToArea::verb, .text = std::string(PaintedAreas::names.at(*area))});
            }
        });
        world_.work().confine([this](ThingId pawn) { return bounds_of(pawn); });
        world_.work().add_impulse(
            {[](const Kind& kind) { return kind.works; }, [this](ThingId pawn, Router&) { return plan_return(pawn); }});
    }

private:
    std::optional<int> area_of(ThingId pawn) const {
        const int* area = kept_.size() > 0 ? std::as_const(kept_).find(pawn) : nullptr;
        const bool is_known = area != nullptr && *area >= 0 && *area < std::ssize(PaintedAreas::names);
        return is_known ? std::optional(*area) : std::nullopt;
    }

    std::optional<WorkBounds> bounds_of(ThingId pawn) const {
        return area_of(pawn).and_then([&](int area) { return areas_.bounds(things_.owner(pawn), area); });
    }

    void rouse_all() {
        kept_.each([this](ThingId pawn, int) { world_.work().rouse(pawn); });
    }

    void keep(ThingId pawn, const std::string& name) {
        if (name == anywhere) {
            kept_.erase(pawn);
        } else {
            kept_[pawn] = PaintedAreas::number_of(name);
        }
        const Job* job = world_.work().job(pawn);
        const auto bounds = bounds_of(pawn);
        if (job != nullptr && job->work && bounds && !bounds->contains(job->steps.back().place.cell)) {
            world_.work().abort(pawn, "it was kept to an area");
        }
        world_.work().rouse(pawn);
    }

    /// One that is just outside counts as in, as it may have worked from there.
    std::optional<Job> plan_return(ThingId pawn) const {
        const auto bounds = bounds_of(pawn);
        if (!bounds) {
            return std::nullopt;
        }
        const Cell from = things_.cell(pawn);
        bool is_in = false;
        Area::of(from).grown(1).clipped(world_.size().area()).each([&](Cell cell) {
            is_in = is_in || bounds->contains(cell);
        });
        if (is_in) {
            return std::nullopt;
        }
        const Area box = bounds->box;
        const Cell closest{std::min(std::max(from.x, box.min.x), box.max.x),
                           std::min(std::max(from.y, box.min.y), box.max.y)};
        std::optional<Job> job;
        spiral(closest, box, deepest_entry, [&](Cell cell) {
            if (bounds->contains(cell) && !things_.at(cell, Form::creature) &&
                world_.navigator().reachable(from, {cell}, things_.way(pawn))) {
                job = returning_.plan(cell, 0);
            }
            return !job;
        });
        return job;
    }

    World& world_;
    Things& things_;
    const PaintedAreas& areas_;
    Pool<int>& kept_;
    Roaming returning_;
};

} // namespace

Keys KeepToArea::choices(std::string_view field, const Content& content) {
    if (field != "name") {
        return {};
    }
    Keys all{std::string(anywhere)};
    all.append_range(PaintArea::choices(field, content));
    return all;
}

std::optional<Objection> KeepToArea::check(const Content& content) const {
    if (const Keys known = choices("name", content); !std::ranges::contains(known, name)) {
        return Objection{"name", unknown_name("area", name, known)};
    }
    return std::nullopt;
}

void install_keeping(Setup& setup, PaintedAreas& areas) {
    setup.part<Keeping>(setup, areas);
}

} // namespace croft
