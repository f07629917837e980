#include <croft/rules/hands.hpp>
#include <croft/rules/needs.hpp>
#include <croft/rules/resting.hpp>
#include <croft/rules/rot.hpp>
#include <croft/work/by_walk.hpp>

namespace croft {
namespace {

constexpr int eating_ticks = 60;
/// In cells: how much farther a colonist will walk for cooked food than raw, for wholesome food than for what would do
/// it harm, and for wholesome food that is about to rot than for fresh.
constexpr int worth_of_cooked = 120;
constexpr int worth_of_wholesome = 200;
constexpr int worth_of_oldest = 40;
/// Nobody digs deeper into a pile than this many spare stacks of each kind.
constexpr int most_stacks_compared = 32;
/// A starving colonist loses all its health in this many rounds of this many ticks.
constexpr int starving_rounds = 25;
constexpr int starving_round = 1000;

} // namespace

Eating::Eating(Setup& setup)
    : world_(setup.world()), things_(world_.things()), carrying_(setup.needed<Carrying>()),
      reach_(setup.needed<Reach>()),
      foods_(things_.content().read_each<Food>(
          "food", Form::item,
          [](const Value& value) {
              return Food{value.allow({"feeds", "cooked"}).at("feeds").number(1, max_ticks), value.flag("cooked")};
          })),
      edible_(things_, "food"), eaters_(things_, "hunger"),
      hunger_(setup, "hunger", [this](ThingId pawn) { follow(pawn); }), ate_well_(setup, "ate_a_meal"),
      ate_raw_(setup, "ate_raw_food"), ate_spoiled_(setup, "ate_spoiled_food") {
    for (const KindId kind : edible_.kinds()) {
        reach_.count(kind);
    }
    if (setup.find_state<Moods>() != nullptr) {
        shun([this](ThingId item) { return is_spoiled(item); });
    }
    const auto starve = [this](ThingId pawn) {
        if (!things_.damage(pawn, std::max(things_.kind(pawn).health / starving_rounds, 1), "starved")) {
            starving_->start(pawn);
        }
    };
    starving_ = &world_.clocks().add({.name = "starving",
                                      .by_kind = eaters_.durations({starving_round}),
                                      .starts = [](KindId) { return false; },
                                      .expire = starve});
    const auto describe = [this](const Step& step) { return "eat " + describe_load(things_.content(), step); };
    action_ = world_.work().add_action({"eat", [this](const Turn& turn) { return eat(turn); }, describe});
    sitting_.emplace(world_, "eat", eating_ticks, describe);
    const auto offer = [this](Cell cell, Way way, std::vector<Topic>& topics) {
        things_.each_item_kind_at(cell, [&](KindId kind) {
            if (edible_.contains(kind) && things_.find_at(cell, kind, [&](ThingId item) {
                    return carrying_.is_spare_for(item, faction_of(way));
                })) {
                topics.push_back(kind.index);
            }
        });
    };
    id_ = world_.work().add_work(
        {.name = "eat",
         .offers = {.dormant = [this] { return !edible_.any_on_map(); }, .at_for = offer, .only_on = edible_},
         .plan = [this](const Offer& at) { return plan(at); },
         .urge = true});
    Thought::condition(setup, "hungry", [this](ThingId pawn) {
        return hunger_.wants(pawn) && hunger_.lacks(pawn) > hunger_.lasts(pawn) * 5 / 4;
    });
    Thought::condition(setup, "starving", [this](ThingId pawn) { return hunger_.has_run_out(pawn); });
    setup.needed<Resting>().hinder_healing([this](ThingId pawn) { return hunger_.has_run_out(pawn); }, Scope::local);
    setup.system(Phase::late, [this] { watch_stores(); });
    setup.alert_about_workers("starving", [this](ThingId pawn) { return hunger_.has_run_out(pawn); });
    setup.alerts([this](std::vector<ActiveAlert>& alerts) { alert_to_stores(alerts); });
    setup.migration([this](int, const SavedState& saved) {
        // Version 1 had a flag, for the one faction that there was.
        saved([&](Visitor& visit) { visit.group("eating", [&] { visit("running_low", running_low_.bits); }); });
    });
    Uses::add(setup, 7, [this](ThingId pawn, const Use& order) { return plan_by_hand(pawn, order.aim); });
}

void Eating::follow(ThingId pawn) {
    world_.work().set_needs(pawn, id_, hunger_.wants(pawn));
    if (!hunger_.has_run_out(pawn)) {
        starving_->stop(pawn);
    } else if (!starving_->running(pawn)) {
        starving_->start(pawn);
        world_.announce("starving", things_.describe(pawn) + " is starving", pawn);
    }
}

bool Eating::is_spoiled(ThingId food) const {
    return freshness(world_, food) < spoiled_below;
}

/// A sitting is no more than takes it from hungry to full, so that the first to come do not take everything.
Job Eating::job_for(ThingId pawn, ThingId item, int most) const {
    const Tick wanted = std::min(hunger_.lacks(pawn), hunger_.lasts(pawn));
    Step step = carrying_.pick_up(item, static_cast<int>(std::clamp<Tick>(wanted / food(item).feeds, 1, most)));
    step.action = action_;
    return {.steps = {step, sitting_.value().after(step)}};
}

bool Eating::is_wholesome(ThingId item) const {
    return std::ranges::none_of(harms_, [&](const auto& harms) { return harms(item); });
}

/// Its worth is how many cells farther it is worth walking for.
Eating::Serving Eating::serving_of(ThingId item) const {
    Serving serving{
        .item = item, .worth = food(item).cooked ? worth_of_cooked : 0, .fresh = freshness(world_, item), .equals = 1};
    if (is_wholesome(item)) {
        serving.worth += worth_of_wholesome + (wholly_fresh - serving.fresh) * worth_of_oldest / wholly_fresh;
    }
    return serving;
}

Eating::Serving Eating::best_at(Cell cell, FactionId faction) const {
    const auto merit = [](const Serving& serving) { return std::pair(serving.worth, -serving.fresh); };
    Serving best;
    things_.each_item_kind_at(cell, [&](KindId kind) {
        if (!edible_.contains(kind)) {
            return;
        }
        int compared = 0;
        things_.find_at(cell, kind, [&](ThingId item) {
            if (!carrying_.is_spare_for(item, faction)) {
                return false;
            }
            if (const Serving serving = serving_of(item); !best.item || merit(serving) > merit(best)) {
                best = serving;
            } else if (merit(serving) == merit(best) && kind == things_.kind_id(best.item)) {
                ++best.equals;
            }
            return ++compared == most_stacks_compared;
        });
    });
    return best;
}

/// A crowd spreads over the top of a tall pile that is all alike, so that those who plan together do not all claim one
/// stack.
ThingId Eating::stack_for(ThingId pawn, Cell cell, FactionId faction) const {
    const Serving best = best_at(cell, faction);
    if (best.equals < most_stacks_compared) {
        return best.item;
    }
    int above = static_cast<int>(pawn.index % most_stacks_compared);
    return things_.find_at(cell, things_.kind_id(best.item),
                           [&](ThingId item) { return carrying_.is_spare_for(item, faction) && above-- == 0; });
}

Job Eating::plan(const Offer& offer) const {
    const ByWalk walk(world_.navigator(), offer.router, things_.cell(offer.pawn), offer.way);
    const Wish<Cell> wish{.bonus = [&](Cell cell) { return best_at(cell, offer.faction()).worth; },
                          .most_bonus = worth_of_cooked + worth_of_wholesome + worth_of_oldest};
    Shelves all;
    Shelves cooked;
    world_.work().board(id_).each_shelf(offer.shelf.zone, [&](const Shelf& shelf) {
        all.add(shelf);
        if (foods_[shelf.topic]->cooked) {
            cooked.add(shelf);
        }
    });
    // Nothing raw can beat a good meal that is not far off, and then the stores need not be looked through.
    std::optional<Cell> cell;
    if (cooked.all().size() < all.all().size()) {
        Wish<Cell> near = wish;
        near.range = worth_of_cooked - worth_of_oldest;
        cell = walk.best(cooked, near);
    }
    if (!cell || best_at(*cell, offer.faction()).worth < worth_of_cooked + worth_of_wholesome) {
        cell = walk.best(all, wish);
    }
    const ThingId item = stack_for(offer.pawn, cell.value_or(offer.cell), offer.faction());
    return job_for(offer.pawn, item, world_.work().claims().unclaimed(things_, item));
}

std::optional<Job> Eating::plan_by_hand(ThingId pawn, Cell aim) const {
    ThingId item = edible_.at(aim);
    for (const ThingId held : things_.cargo(pawn)) {
        if (aim == things_.cell(pawn) && edible_.contains(held)) {
            item = held;
        }
    }
    if (!item || !eaters_.contains(pawn)) {
        return std::nullopt;
    }
    return job_for(pawn, item, things_.count(item));
}

Outcome Eating::eat(const Turn& turn) {
    const ThingId item = turn.step.thing;
    const int units = turn.step.amount.count;
    if (!things_.alive(item) || things_.count(item) < units ||
        (things_.holder(item) && things_.holder(item) != turn.pawn)) {
        return Outcome::failed("its food was no longer there");
    }

    const Thought& tasted = food(item).cooked ? ate_well_ : ate_raw_;
    (is_spoiled(item) ? ate_spoiled_ : tasted).give(turn.pawn);
    std::ranges::for_each(notes_, [&](const auto& note) { note(turn.pawn, item); });
    hunger_.add(turn.pawn, Tick{food(item).feeds} * units);
    things_.use_up(item, units, "eaten");
    return Outcome::done();
}

Tick Eating::food_lasts(FactionId faction) const {
    Tick total = 0;
    for (const KindId kind : edible_.kinds()) {
        total += reach_.units(kind, faction) * foods_[kind.index]->feeds;
    }
    return total / std::max<std::int64_t>(eaters_.units(faction), 1);
}

Tick Eating::food_from(FactionId faction, Cell cell) const {
    Tick total = 0;
    for (const KindId kind : edible_.kinds()) {
        total += reach_.units_from(kind, faction, Area::of(cell)) * foods_[kind.index]->feeds;
    }
    return total;
}

void Eating::alert_to_stores(std::vector<ActiveAlert>& alerts) const {
    const Tick lasts = eaters_.units(world_.faction()) > 0 ? food_lasts(world_.faction()) : ticks_per_day;
    if (lasts >= ticks_per_day) {
        return;
    }
    const auto feeds = [this](KindId kind) { return foods_[kind.index]->feeds; };
    const KindId best = edible_.kinds().empty() ? KindId{} : std::ranges::max(edible_.kinds(), {}, feeds);
    alerts.push_back({.kind = lasts == 0 ? "no_food" : "low_food", .lacks = best});
}

void Eating::watch_stores() {
    if (world_.tick() % ticks_per_hour != ticks_per_hour - 1) {
        return;
    }
    for (FactionId faction{0}; faction.index < things_.content().factions().size(); ++faction.index) {
        if (eaters_.units(faction) == 0) {
            continue;
        }
        const Tick lasts = food_lasts(faction);
        if (lasts >= 2 * ticks_per_day) {
            running_low_.erase(faction);
        } else if (lasts < ticks_per_day && !running_low_.contains(faction)) {
            running_low_.insert(faction);
            world_.announce_to(faction, "food", "Food is running low: there is less than a day's");
        }
    }
}

} // namespace croft
