// Carrying the fallen to bed, tending the hurt, and feeding those who cannot get up.
#include "wounds.hpp"

#include <croft/core/spiral.hpp>
#include <croft/rules/story/errands.hpp>
#include <croft/work/by_walk.hpp>

namespace croft {
namespace {

constexpr int tending_ticks = 80;
constexpr int spoon_feeding_ticks = 60;
/// In cells: how much farther someone is carried to a bed that is made for nursing.
constexpr int worth_of_a_sickbed = 40;

int feeds_of(const Kind& kind) {
    return kind.key("food")->at("feeds").number(1, max_ticks);
}

} // namespace

void Wounded::add_nursing(Setup& setup) {
    const Content& content = world_.content();
    const auto read_percent = [](const Value& value) { return value.number(0, 100); };
    remedy_ = content.read_each<int>("remedy", Form::item, read_percent);
    nursing_ = content.read_each<int>("nursing", Form::fixture, read_percent);
    remedies_.append_range(KindSet(things_, "remedy").kinds());
    std::ranges::stable_sort(remedies_, std::greater{}, [&](KindId kind) { return remedy_[kind.index]; });
    foods_.append_range(KindSet(things_, "food").kinds());
    std::ranges::stable_sort(foods_, std::greater{}, [&](KindId kind) { return feeds_of(content[kind]); });

    settle_in_ =
        work_.add_action({.name = "tuck in",
                          .perform = [](const Turn&) { return Outcome::done(); },
                          .describe = [](const Step& step) { return concat("see to the bed at ", step.place.cell); }});
    rescue_ = &setup.part<CreatureWork>(setup, rescuing());
    setup.part<CreatureWork>(setup, tending());
    setup.part<CreatureWork>(setup, feeding());
}

void Wounded::track_supplies() {
    for (const KindId kind : remedies_) {
        carrying_.track(kind);
    }
    if (!down_.empty()) {
        for (const KindId kind : foods_) {
            carrying_.track(kind);
        }
    }
}

CreatureWorkDef Wounded::rescuing() {
    const auto nearest_bed = [this](const Offer& offer, ThingId) {
        const auto bonus = [this](Cell cell) {
            return nursing_[things_.kind_id(things_.at(cell, Form::fixture)).index] ? worth_of_a_sickbed : 0;
        };
        return ByWalk(world_.navigator(), offer.router, offer.cell, offer.way)
            .best(Shelves(*resting_.free_beds(offer.shelf.zone)), {.bonus = bonus, .most_bonus = worth_of_a_sickbed})
            .value_or(offer.cell);
    };
    // Or everyone who fell in one fight would be carried to the same bed.
    const auto keep_the_bed = [this](const Offer&, ThingId, Job& job) {
        const Goal bed = job.steps.back().place;
        job.steps.push_back({.action = settle_in_, .place = bed, .claim = resting_.claim_on_bed(bed.cell)});
    };
    return {
        .name = "rescue",
        .priority = 2,
        .dormant = [this] { return down_.empty(); },
        .wanted = [this](ThingId person) { return hurt(person).is_down && !hurt(person).is_in_bed; },
        .destination = nearest_bed,
        .delivered = [this](ThingId bearer,
                            ThingId patient) { tuck_in(patient, work_.job(bearer)->steps.back().place.cell); },
        .extend = keep_the_bed,
        .obstacle = [this](ZoneId zone) { return resting_.free_beds(zone) != nullptr ? "" : "there is no free bed"; },
        .depends_on = Interest{}};
}

/// Moves whoever is on a cell to the nearest free one, unless they are under direct control.
void Wounded::move_aside(Cell cell) {
    constexpr int farthest = 4;
    const ThingId other = things_.at(cell, Form::creature);
    if (!other || work_.is_controlled(other)) {
        return;
    }
    spiral(cell, world_.size().area(), farthest, [&](Cell near) {
        return near == cell || !walk_straight(world_.map(), things_.way(other), cell, near, any_cost, nullptr) ||
               !things_.move_to(other, near);
    });
}

/// The patient takes the bed over from the bearer at the start of the next tick.
void Wounded::tuck_in(ThingId patient, Cell bed) {
    if (things_.cell(patient) != bed) {
        move_aside(bed);
        std::ignore = things_.move_to(patient, bed);
    }
    if (hurt(patient).is_down && things_.cell(patient) == bed) {
        hurts_[patient].is_in_bed = true;
    }
}

CreatureWorkDef Wounded::tending() {
    const auto fetch_remedy = [this](const Offer& offer, ThingId, Job& job) {
        const KindId remedy = first_in_supply(carrying_, remedies_, offer.shelf.zone);
        if (remedy && things_.carries(offer.pawn) > 0) {
            fetch_first(carrying_, offer, {remedy, 1}, job);
        }
    };
    return {.name = "nurse",
            .priority = 1,
            .dormant = [this] { return hurts_.size() == 0; },
            .wanted = [this](ThingId person) { return hurt(person).wants_tending; },
            .perform = [this](const Turn& turn, ThingId patient) { return tend(turn, patient); },
            .extend = fetch_remedy,
            .skill = "healing",
            .depends_on = Interest{}};
}

Outcome Wounded::tend(const Turn& turn, ThingId patient) {
    if (Outcome going_on = turn.labour_for(tending_ticks); !going_on.is_done()) {
        return going_on;
    }
    int percent = numbers_.tending_heals + skills_.level(turn.pawn, "healing") / 2;
    if (const ThingId remedy = carried(things_, turn.pawn, remedies_)) {
        percent += *remedy_[things_.kind_id(remedy).index];
        things_.use_up(remedy, 1, "used in tending");
    }
    if (const ThingId bed = things_.at(things_.cell(patient), Form::fixture)) {
        percent += nursing_[things_.kind_id(bed).index].value_or(0);
    }
    Hurt& tended = hurts_[patient];
    tended.bleeds_until = 0;
    tended.was_tended = true;
    tended.wants_tending = false;
    tended.tended_until = world_.tick() + numbers_.tending_lasts;
    things_.damage(patient,
                   static_cast<int>(-std::int64_t{things_.kind(patient).health} * std::min(percent, 100) / 100));
    lives_.remember(patient, was_tended_, lives_.first_name(turn.pawn));
    work_.touch(things_.cell(patient));
    return Outcome::done();
}

CreatureWorkDef Wounded::feeding() {
    const auto fetch_food = [this](const Offer& offer, ThingId patient, Job& job) {
        const KindId food = first_in_supply(carrying_, foods_, offer.shelf.zone);
        const Tick units = eating_.hunger().lasts(patient) / feeds_of(world_.content()[food]);
        fetch_first(carrying_, offer, {food, static_cast<int>(std::clamp<Tick>(units, 1, things_.carries(offer.pawn)))},
                    job);
    };
    return {
        .name = "spoon_feed",
        .priority = 2,
        .dormant = [this] { return down_.empty(); },
        .wanted = [this](ThingId person) { return hurt(person).wants_food; },
        .perform = [this](const Turn& turn, ThingId patient) { return feed(turn, patient); },
        .extend = fetch_food,
        .obstacle = [this](ZoneId zone) { return first_in_supply(carrying_, foods_, zone) ? "" : "there is no food"; },
        .able = [](const Kind& kind) { return kind.carries > 0; },
        .depends_on = Interest{}};
}

Outcome Wounded::feed(const Turn& turn, ThingId patient) {
    if (Outcome going_on = turn.labour_for(spoon_feeding_ticks); !going_on.is_done()) {
        return going_on;
    }
    while (const ThingId food = carried(things_, turn.pawn, foods_)) {
        eating_.hunger().add(patient, Tick{feeds_of(things_.kind(food))} * things_.count(food));
        things_.use_up(food, things_.count(food), "eaten");
    }
    hurts_[patient].wants_food = false;
    work_.touch(things_.cell(patient));
    return Outcome::done();
}

} // namespace croft
