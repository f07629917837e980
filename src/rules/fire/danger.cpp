#include "danger.hpp"

#include <croft/rules/detail/sift.hpp>

#include <set>

namespace croft {
namespace {

/// In rounds.
constexpr int alarm_every = 5;
constexpr int hearths_every = 2;
/// Each square of this side that has flames raises one alarm.
constexpr int alarm_square = 8;
/// How many cells a creature considers for a way out.
constexpr std::size_t most_refuges = 400;
constexpr std::size_t hearths_in_a_run = 1024;

} // namespace

FireDanger::FireDanger(Setup& setup, const Flames& flames)
    : world_(setup.world()), things_(world_.things()), work_(world_.work()), flames_(flames), hearths_(world_),
      alarm_(Alarm::shared(setup)) {
    if (!world_.content().has_given_way("fire")) {
        const Value& keys = world_.content().section("fire").allow({"harm", "alarm"});
        if (const Value* harm = keys.find("harm")) {
            harm_ = harm->number(0, 1'000'000);
        }
        if (const Value* range = keys.find("alarm")) {
            alarm_range_ = range->number(0, 200);
        }
    }
    things_.keep_creatures_off(flames);
    setup.on_change({.kinds = hearths_.kinds()}, [this](const Change&) { hearth_cells_.reset(); });

    const auto walk = [this](const Turn& turn) {
        return turn.there || work_.is_barred(turn.pawn) ? Outcome::done() : Outcome::working(fire_round);
    };
    step_out_ = work_.add_action(
        {.name = "step out",
         .perform = walk,
         .describe = [](const Step& step) { return concat("get out of the fire, to ", step.place.cell); },
         .looks_every = fire_round,
         .scope = Scope::local});
}

std::vector<ThingId> FireDanger::creatures_in_flames() const {
    std::vector<ThingId> found;
    flames_.each_in(world_.size().area(), [&](Cell cell) {
        if (const ThingId creature = things_.from_walker(world_.crowd().at(cell))) {
            found.push_back(creature);
        }
    });
    return found;
}

std::vector<ThingId> FireDanger::creatures_in_hearths() {
    // What has just burnt may have dropped a hearth.
    world_.settle();
    if (!hearth_cells_) {
        std::vector<Cell>& cells = hearth_cells_.emplace();
        hearths_.each([&](ThingId hearth) { things_.area(hearth).each([&](Cell cell) { cells.push_back(cell); }); });
    }
    const auto is_occupied = [&crowd = world_.crowd()](Cell cell) { return static_cast<bool>(crowd.at(cell)); };
    std::vector<ThingId> found;
    for (const Cell cell : detail::sift(world_.threads(), *hearth_cells_, hearths_in_a_run, is_occupied)) {
        found.push_back(things_.from_walker(world_.crowd().at(cell)));
    }
    std::ranges::sort(found);
    return found;
}

void FireDanger::hurt() {
    for (const ThingId creature : creatures_in_flames()) {
        things_.damage(creature, harm_, "burnt");
    }
}

void FireDanger::warn() {
    const Tick round = world_.tick() / fire_round;
    if (round % alarm_every == 0) {
        raise_alarms();
    }
    for (const ThingId creature : creatures_in_flames()) {
        if (is_standing(creature)) {
            step_out(creature, std::nullopt);
        }
    }
    if (round % hearths_every != 0) {
        return;
    }
    for (const ThingId creature : creatures_in_hearths()) {
        if (is_standing(creature)) {
            // It moves only to where it can go on with its work. Otherwise it would come straight back, for ever.
            const Job* job = work_.job(creature);
            step_out(creature, job != nullptr && job->heading.touch ? std::optional(job->heading) : std::nullopt);
        }
    }
}

/// One under direct control stands wherever its player likes.
bool FireDanger::is_standing(ThingId creature) const {
    return !work_.is_controlled(creature) && (!work_.is_walking(creature) || work_.is_barred(creature));
}

/// The vacant cell that is the fewest steps away, has neither flames nor a hearth, and is in touch with `work`.
std::optional<Cell> FireDanger::refuge(ThingId creature, const std::optional<Goal>& work) const {
    const Map& map = world_.map();
    const Way way = things_.way(creature);
    std::vector<Cell> queue{things_.cell(creature)};
    std::set<Cell> seen{queue.front()};
    for (std::size_t next = 0; next < std::min(queue.size(), most_refuges); ++next) {
        const Cell cell = queue[next];
        if (!flames_.contains(cell) && !world_.crowd().at(cell) && !hearths_.is_in_one(cell) &&
            (!work || work->met_at(cell, map, way))) {
            return cell;
        }
        for (Direction step = 0; step < 8; ++step) {
            const Cell onward = cell + offsets[step];
            if (map.step_cost(cell, step, way) != 0 && (!work || steps_between(onward, work->cell) <= 2) &&
                seen.insert(onward).second) {
                queue.push_back(onward);
            }
        }
    }
    return std::nullopt;
}

void FireDanger::step_out(ThingId creature, const std::optional<Goal>& work) {
    if (const auto cell = refuge(creature, work)) {
        work_.abort(creature, "it was standing in a fire");
        work_.assign(creature, {.steps = {{.action = step_out_, .place = {*cell}}}});
    }
}

void FireDanger::raise_alarms() {
    if (flames_.empty() || alarm_range_ == 0) {
        return;
    }
    // An alarm is heard by the walk, and what has just burnt may have changed the map.
    world_.settle();
    const WorkId douse = work_.work_named("douse");
    std::set<Cell> squares;
    flames_.each_in(world_.size().area(), [&](Cell cell) {
        if (squares.insert({cell.x / alarm_square, cell.y / alarm_square, cell.z}).second) {
            alarm_.raise({.cell = cell, .range = alarm_range_}, douse);
        }
    });
}

} // namespace croft
