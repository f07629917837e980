#include "cooking.hpp"

#include <croft/rules/hands.hpp>

namespace croft {
namespace {

/// Food that is burning raises a call at each of this many parts of its time, except the first.
constexpr int burning_parts = 8;
/// In cells, by the walk.
constexpr int cook_call_range = 200;

} // namespace

Cooking::Cooking(Setup& setup)
    : world_(setup.world()), things_(world_.things()), hearths_(world_), alarm_(Alarm::shared(setup)),
      becomings_(read_becomings(world_.content(), "cook", "ticks")), cookable_(things_, "cook"),
      cooked_(setup.component<int>("cooked")), heated_since_(setup.component<Tick>("heated since")) {
    things_.watch(*this, {.name = "cooking", .scope = Scope::local, .kinds = [this](KindId kind) {
                              return cookable_.contains(kind);
                          }});
    add_timers();
    add_reactions(setup);
    // Version 1 kept a list of what was by a fire, and counted its ticks one by one.
    setup.drop_saved("cooking.by_fire");
    setup.migration([this](int, const SavedState&) {
        hearths_.each([this](ThingId hearth) { review_round(things_.area(hearth)); });
    });
    setup.details([this](ThingId thing, std::vector<Detail>& details) {
        const bool is_cooking = done_->running(thing);
        if (is_cooking || ticks_cooked(thing) > 0) {
            details.push_back({.name = "cooked",
                               .value = 100.0 * ticks_cooked(thing) / becomes(things_.kind_id(thing))->ticks,
                               .timer = is_cooking ? done_ : nullptr});
        }
    });
    add_use(setup);
}

void Cooking::add_timers() {
    const auto never = [](KindId) { return false; };
    const auto finish = [this](ThingId food) {
        // A creature may have walked off.
        if (is_by_fire(food)) {
            things_.turn_into(food, becomes(things_.kind_id(food))->into, "cooked");
        } else {
            cooked_.erase(food);
            heated_since_.erase(food);
        }
    };
    const auto call = [this](ThingId food) {
        set_call(food);
        call_someone(food);
    };
    const std::vector<Duration> by_kind = durations(becomings_, &Becoming::ticks);
    done_ = &world_.clocks().add(
        {.name = "croft:cooking", .by_kind = by_kind, .starts = never, .expire = finish, .scope = Scope::local});
    next_call_ =
        &world_.clocks().add({.name = "croft:overcooking", .by_kind = by_kind, .starts = never, .expire = call});
}

void Cooking::add_reactions(Setup& setup) {
    using enum Change::What;
    setup.on_change({.kinds = hearths_.kinds(), .what = {arrived, left, ended}}, [this](const Change& change) {
        warm_.add_round(change.area());
        review_round(change.area());
    });
    const auto is_or_was_by_fire = [this](const Change& change) {
        return things_.alive(change.thing) &&
               (done_->running(change.thing) || (warm_.overlaps(change.area()) && is_by_fire(change.thing)));
    };
    setup.on_change({.kinds = cookable_, .what = {arrived, recounted}, .when = is_or_was_by_fire},
                    [this](const Change& change) {
                        if (things_.alive(change.thing)) {
                            review(change.thing);
                        }
                    });
}

void Cooking::fields(Visitor& visit) {
    if (visit.loading()) {
        warm_.add_round(hearths_);
    }
}

int Cooking::ticks_cooked(ThingId thing) const {
    const int* before = std::as_const(cooked_).find(thing);
    const Tick* since = std::as_const(heated_since_).find(thing);
    return (before != nullptr ? *before : 0) + (since != nullptr ? static_cast<int>(now() - *since) : 0);
}

void Cooking::created(ThingId thing, ThingId source) {
    if (source && ticks_cooked(source) > 0) {
        cooked_[thing] = ticks_cooked(source);
    }
}

void Cooking::merging(ThingId from, int count, ThingId into) {
    const std::int64_t total =
        std::int64_t{ticks_cooked(from)} * count + std::int64_t{ticks_cooked(into)} * things_.count(into);
    if (total == 0) {
        return;
    }
    cooked_[into] = static_cast<int>(total / (count + things_.count(into)));
    if (Tick* since = heated_since_.find(into)) {
        *since = now();
    }
}

bool Cooking::is_by_fire(ThingId thing) const {
    if (const ThingId holder = things_.holder(thing)) {
        return hearths_.kinds().contains(holder);
    }
    return hearths_.heats(things_.cell(thing));
}

/// Starts, stops or corrects its timers.
void Cooking::review(ThingId food) {
    const int cooked = ticks_cooked(food);
    if (is_by_fire(food)) {
        if (heated_since_.find(food) == nullptr) {
            heated_since_[food] = now();
        }
        done_->start_for(food, std::max(becomes(things_.kind_id(food))->ticks - cooked, 1));
        set_call(food);
        return;
    }
    if (cooked > 0) {
        cooked_[food] = cooked;
    }
    heated_since_.erase(food);
    done_->stop(food);
    next_call_->stop(food);
}

void Cooking::review_round(Area hearth) {
    things_.each_near(hearth, Hearths::reach, [&](ThingId thing) {
        if (cookable_.contains(thing)) {
            review(thing);
        }
        for (const ThingId held : things_.held_by(thing)) {
            if (cookable_.contains(held)) {
                review(held);
            }
        }
    });
}

void Cooking::set_call(ThingId food) {
    const KindId kind = things_.kind_id(food);
    if (hearths_.overcooks(kind)) {
        const int part = std::max(becomes(kind)->ticks / burning_parts, 1);
        const int cooked = ticks_cooked(food);
        next_call_->start_for(food, std::max(cooked / part + 1, 2) * Tick{part} - cooked);
    }
}

void Cooking::call_someone(ThingId food) {
    const Workforce& work = world_.work();
    const WorkId answer = work.work_named(things_.holder(food) ? "collect" : "clear_hearth");
    const auto could_take_it = [&](ThingId pawn) {
        return may_use(things_.owner(pawn), things_.owner(food)) && work.priority(pawn, answer) > 0;
    };
    if (work.claims().unclaimed(things_, food) > 0) {
        alarm_.raise({.cell = things_.cell(food), .range = cook_call_range, .most = 1, .concerns = could_take_it},
                     answer);
    }
}

void Cooking::add_use(Setup& setup) {
    // What would only burn is kept back.
    const auto is_raw = [this](ThingId item) {
        const auto& becoming = becomes(things_.kind_id(item));
        return becoming &&
               std::ranges::any_of(becoming->into, [&](Amount made) { return becomes(made.kind).has_value(); });
    };
    const auto put_on = [this, is_raw](const Turn& turn) {
        for (const ThingId item : things_.cargo(turn.pawn)) {
            if (is_raw(item) && things_.fits(things_.kind_id(item), turn.cell())) {
                things_.put_down(item, things_.count(item), turn.cell());
            }
        }
        return Outcome::done();
    };
    const ActionId action = world_.work().add_action(
        {"cook", put_on, [](const Step& step) { return concat("put food on the fire at ", step.place.cell); }});
    Uses::add(setup, 5, [this, action, is_raw](ThingId pawn, const Use& order) -> std::optional<Job> {
        if (!hearths_.kinds().contains(things_.at(order.aim, Form::fixture)) ||
            std::ranges::none_of(things_.cargo(pawn), is_raw)) {
            return std::nullopt;
        }
        return Job{.steps = {{.action = action, .place = {order.aim, true}}}};
    });
}

} // namespace croft
