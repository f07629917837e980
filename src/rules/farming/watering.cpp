#include "watering.hpp"

#include <croft/rules/carrying.hpp>
#include <croft/work/by_walk.hpp>
#include <croft/work/chore.hpp>

namespace croft {
namespace {

constexpr int thirsty_at_percent = 50;
constexpr int crops_per_fill = 12;
constexpr int filling_ticks = 10;
constexpr int pouring_ticks = 5;

} // namespace

Watering::Watering(Setup& setup, std::function<FactionId(Cell)> tended)
    : world_(setup.world()), things_(world_.things()), work_(world_.work()), growth_(setup.needed<Growth>()),
      tended_(std::move(tended)), wells_(KindSet::flagged(things_, "well")), water_(setup.component<int>("water")),
      thirst_(growth_.add_drying_timer(setup, thirst_timer())), sources_(work_.add_board("water", source_offers())),
      space_(work_.add_space("water")) {
    add_actions();
    water_.allow_late_snapshots();
    const auto wants_water = [this](Cell cell, Way way) {
        return thirsty_.contains(cell) && tended_(cell) == faction_of(way) &&
               work_.claims().find(space_, cell) == nullptr;
    };
    Offers offers = Offers::where(wants_water, [this] { return thirsty_.empty(); });
    offers.depends_on = Interest{.spaces = {space_}};
    offers.only_on = KindSet(things_, "wet");
    id_ = work_.add_work({
        .name = "water",
        .priority = 2,
        .offers = offers,
        .obstacle =
            [this](Topic, ZoneId zone) {
                return sources_.shelf(zone, 0) != nullptr ? "" : "no river or well can be reached";
            },
        .plan = [this](const Offer& at) { return plan(at); },
    });
    if (const Weather* weather = setup.find_state<Weather>()) {
        setup.system(Phase::early, [this, weather] {
            if (weather->rains_on(Climate::outdoors)) {
                thirsty_.each_in(band_of(world_.size(), world_.tick(), 50), [&](Cell cell) {
                    if (weather->rains_on(world_.rooms().climate(cell))) {
                        quench(crop_at(cell));
                    }
                });
            }
        });
    }
    Uses::add(setup, 7, [this](ThingId pawn, const Use& order) { return plan_by_hand(pawn, order.aim); });
}

Offers Watering::source_offers() const {
    Offers offers = Offers::where([this](Cell cell, Way way) { return sources_known_ && source_from(cell, way); },
                                  [this] { return !sources_known_; });
    offers.looks_beside = true;
    offers.depends_on = Interest{.kinds = wells_};
    offers.only_near = [this](Cell cell) { return sources_known_ && may_have_source_near(cell); };
    return offers;
}

bool Watering::may_have_source_near(Cell cell) const {
    const Area chunk = chunk_area(chunk_corner(cell));
    bool found = false;
    chunk.clipped(world_.size().area()).each([&](Cell at) { found = found || world_.map().open(at, Way::swimmer); });
    for (const KindId well : wells_.kinds()) {
        things_.index().each_in(well.index, chunk.grown(max_thing_side), [&](Cell, Index::Key) { found = true; });
    }
    return found;
}

TimerDef Watering::thirst_timer() {
    TimerDef def{.name = "thirst", .by_kind = growth_.drying(), .starts = [](KindId) { return false; }};
    for (Duration& duration : def.by_kind) {
        // Of the shortest that the crop's own spread allows.
        const auto ticks = std::int64_t{duration.ticks} * (100 - duration.spread) * (100 - thirsty_at_percent) / 10'000;
        duration = {duration.ticks > 0 ? std::max(static_cast<int>(ticks), 1) : 0, std::min(duration.spread, 20)};
    }
    def.expire = [this](ThingId crop) {
        thirsty_.insert(things_.cell(crop));
        work_.touch(things_.cell(crop), work_.board(id_));
    };
    return def;
}

void Watering::add_actions() {
    const auto fill = [this](const Turn& turn) {
        if (Outcome going_on = turn.labour_for(filling_ticks); !going_on.is_done()) {
            return going_on;
        }
        if (!world_.map().open(turn.cell(), Way::swimmer) && !wells_.contains(things_.at(turn.cell(), Form::fixture))) {
            return Outcome::failed("the water was gone");
        }
        water_[turn.pawn] = crops_per_fill;
        return Outcome::done();
    };
    // A crop that has gone since is passed over, so that the rest of the round is not lost for it.
    const auto pour = [this](const Turn& turn) {
        const ThingId crop = crop_at(turn.cell());
        if (Outcome going_on = turn.labour_for(pouring_ticks); crop && !going_on.is_done()) {
            return going_on;
        }
        if (crop) {
            --water_[turn.pawn];
            quench(crop);
        }
        return Outcome::done();
    };
    fill_ = work_.add_action({.name = "fetch water",
                              .perform = fill,
                              .describe = [](const Step& step) { return concat("fetch water at ", step.place.cell); },
                              .scope = Scope::local});
    pour_ =
        work_.add_action({.name = "water",
                          .perform = pour,
                          .describe = [](const Step& step) { return concat("water the crop at ", step.place.cell); },
                          .scope = Scope::local});
}

ThingId Watering::crop_at(Cell cell) const {
    const ThingId standing = things_.at(cell, Form::fixture);
    return standing && thirst_.applies(things_.kind_id(standing)) ? standing : ThingId{};
}

void Watering::quench(ThingId crop) {
    const Cell cell = things_.cell(crop);
    growth_.wetness().start(crop);
    forget_thirst(cell);
    if (tended_(cell)) {
        start_thirst(crop);
    } else {
        thirst_.stop(crop);
    }
}

void Watering::start_thirst(ThingId crop) {
    const Units dried = growth_.wetness().span(crop) - growth_.wetness().left(crop);
    thirst_.start(crop, std::max<Units>(thirst_.span(crop) - dried, 0));
    if (!sources_known_) {
        world_.serially([this] { find_sources(); });
    }
}

void Watering::forget_thirst(Cell cell) {
    if (thirsty_.contains(cell)) {
        world_.serially([this, cell] { thirsty_.erase(cell); });
        work_.touch(cell, work_.board(id_));
    }
}

bool Watering::needs_review(Cell cell) const {
    const ThingId crop = crop_at(cell);
    const bool is_watched = thirsty_.contains(cell) || (crop && thirst_.running(crop));
    return is_watched != (crop && tended_(cell));
}

void Watering::review(Cell cell) {
    if (!needs_review(cell)) {
        return;
    }
    const ThingId crop = crop_at(cell);
    if (crop && tended_(cell)) {
        start_thirst(crop);
        return;
    }
    forget_thirst(cell);
    if (crop) {
        thirst_.stop(crop);
    }
}

/// Shores are many, so they go on the board only once something needs water.
void Watering::find_sources() {
    if (std::exchange(sources_known_, true)) {
        return;
    }
    // Open water is touched too, as some workers may cross it.
    for (int chunk = 0; chunk < world_.size().chunk_count(); ++chunk) {
        for (const Region& region : world_.navigator().zones().regions(chunk, Way::swimmer)) {
            region.cells.each(
                [&](int place) { work_.touch(world_.size().corner_of(chunk) + chunk_offset(place), sources_); });
        }
    }
    for (const KindId well : wells_.kinds()) {
        things_.each_cell_of(well, [this](Cell cell) { work_.touch(cell, sources_); });
    }
}

std::optional<Cell> Watering::source_from(Cell cell, Way way) const {
    return here_or_beside(world_.map(), cell, way, [&](Cell at) {
        if (world_.map().open(at, Way::swimmer)) {
            return true;
        }
        const ThingId standing = wells_.any_on_map() ? things_.at(at, Form::fixture) : ThingId{};
        return wells_.contains(standing) && may_use(faction_of(way), things_.owner(standing));
    });
}

/// At the source that makes the shortest trip to a crop that the pawn can get to.
Step Watering::fill_step(ThingId pawn, Cell crop, Router& router) const {
    const Way way = things_.way(pawn);
    const ByWalk walk(world_.navigator(), router, things_.cell(pawn), way);
    const Cell shore = walk.best(Shelves(*sources_.shelf(work_.zone_of(pawn), 0)), {.then = crop}).value();
    return {.action = fill_, .place = {source_from(shore, way).value(), true}};
}

Job Watering::plan(const Offer& offer) const {
    Job job;
    const int* carried = water_.find(offer.pawn);
    const bool dry = carried == nullptr || *carried <= 0;
    for (std::optional<Cell> cell = offer.cell; cell;) {
        job.steps.push_back(pour_step(*cell));
        const bool more = std::ssize(job.steps) < (dry ? crops_per_fill : *carried);
        cell = more ? offer.shelf.cells.nearest<Walk>(*cell, Carrying::next_stop,
                                                      NewAndNear{world_.map(), job.steps, *cell, offer.way})
                    : std::nullopt;
    }
    if (dry) {
        job.steps.insert(job.steps.begin(), fill_step(offer.pawn, offer.cell, offer.router));
    }
    return job;
}

std::optional<Job> Watering::plan_by_hand(ThingId pawn, Cell aim) {
    if (world_.map().open(aim, Way::swimmer) || wells_.contains(things_.at(aim, Form::fixture))) {
        return Job{.steps = {{.action = fill_, .place = {aim, true}}}};
    }
    if (!crop_at(aim)) {
        return std::nullopt;
    }
    if (const int* carried = water_.find(pawn); carried != nullptr && *carried > 0) {
        return Job{.steps = {pour_step(aim)}};
    }
    find_sources();
    world_.settle();
    if (sources_.shelf(work_.zone_of(pawn), 0) == nullptr ||
        !world_.navigator().reachable(things_.cell(pawn), {aim, true}, things_.way(pawn))) {
        return std::nullopt;
    }
    Router router(world_.navigator());
    return Job{.steps = {fill_step(pawn, aim, router), pour_step(aim)}};
}

std::string Watering::why(Cell cell) const {
    const std::string claimed = work_.why_claimed(space_, pack(cell));
    return claimed.empty() && thirsty_.contains(cell) ? "it needs water, but " + work_.why_waiting(id_, {cell}, 0)
                                                      : claimed;
}

void Watering::fields(Visitor& visit) {
    visit("thirsty", thirsty_);
    visit("sources_known", sources_known_);
}

} // namespace croft
