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
      becomings_(read_becomings(world_.content(), "cook", "ticks")), cooked_(setup.component<int>("cooked")) {
    things_.watch(*this, {.name = "cooking", .scope = Scope::local, .kinds = [this](KindId kind) {
                              return becomes(kind).has_value();
                          }});
    setup.on_change([this](const Change& change) { follow(change); });
    setup.system(Phase::late, [this] { cook(); });
    setup.details([this](ThingId thing, std::vector<Detail>& details) {
        if (ticks_cooked(thing) > 0) {
            details.push_back({"cooked", 100.0 * ticks_cooked(thing) / becomes(things_.kind_id(thing))->ticks});
        }
    });
    add_use(setup);
}

void Cooking::created(ThingId thing, ThingId source) {
    if (source && ticks_cooked(source) > 0) {
        cooked_[thing] = ticks_cooked(source);
    }
}

void Cooking::merging(ThingId from, int count, ThingId into) {
    const std::int64_t total =
        std::int64_t{ticks_cooked(from)} * count + std::int64_t{ticks_cooked(into)} * things_.count(into);
    if (total > 0) {
        cooked_[into] = static_cast<int>(total / (count + things_.count(into)));
    }
}

bool Cooking::is_by_fire(ThingId thing) const {
    if (const ThingId holder = things_.holder(thing)) {
        return hearths_.kinds().contains(holder);
    }
    return hearths_.heats(things_.cell(thing));
}

void Cooking::follow(const Change& change) {
    if (change.what != Change::What::arrived || !things_.alive(change.thing)) {
        return;
    }
    if (is_hearth(change.kind)) {
        things_.each_near(change.area(), 1, [&](ThingId thing) {
            if (becomes(things_.kind_id(thing))) {
                by_fire_[thing] = true;
            }
        });
    } else if (becomes(change.kind) && hearths_.kinds().any_on_map() && is_by_fire(change.thing)) {
        by_fire_[change.thing] = true;
    }
}

void Cooking::cook() {
    std::vector<ThingId> burning;
    for (auto next = by_fire_.begin(); next != by_fire_.end();) {
        const ThingId food = next->first;
        if (!things_.alive(food) || !is_by_fire(food)) {
            next = by_fire_.erase(next);
            continue;
        }
        ++next;
        const Becoming& becoming = *becomes(things_.kind_id(food));
        things_.notice(food);
        if (++cooked_[food] >= becoming.ticks) {
            things_.turn_into(food, becoming.into, "cooked");
            continue;
        }
        const int part = std::max(becoming.ticks / burning_parts, 1);
        if (cooked_[food] > part && cooked_[food] % part == 0 && hearths_.overcooks(things_.kind_id(food))) {
            burning.push_back(food);
        }
    }
    for (const ThingId food : burning) {
        call_someone(food);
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
