#include <croft/core/text.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/homes.hpp>

namespace croft {
namespace {

constexpr int lead_of_a_trade = 4;
constexpr int most_lead = 24;
/// Each step of work moves the place of work this part of the way to it.
constexpr int steps_to_move_workplace = 6;

} // namespace

Homes::Homes(Setup& setup)
    : world_(setup.world()), things_(world_.things()), beds_(setup.needed<Resting>().beds()),
      callings_(setup.component<Calling>("callings")), sleepers_(setup.component<ThingId>("sleepers")),
      spare_beds_(world_.work().add_board("spare beds",
                                          [this] {
                                              Offers offers = Offers::where(std::bind_front(&Homes::is_spare_bed, this),
                                                                            [this] { return !beds_.any_on_map(); });
                                              offers.depends_on = Interest{};
                                              offers.only_on = beds_;
                                              return offers;
                                          }())),
      walking_(world_, "go home", "go home to") {
    const Value& keys = world_.content().section("homes").allow({"longest_commute", "pace_at_own_trade", "trades"});
    longest_commute_ = keys.at("longest_commute").number(1, max_map_side);
    pace_at_own_trade_ = keys.at("pace_at_own_trade").number(1, 1000);
    for (const Value& trade : members_under(keys, "trades")) {
        trades_[trade.key()] = printable(trade.text());
    }
    auto& lives = setup.needed<Lives>();
    lives.on_arrival(setup, [this](ThingId person, Lives::Arrival) {
        callings_[person] = {};
        look_for_home(person);
    });
    lives.on_round([this](ThingId person) {
        look_for_home(person);
        leave_the_crowd(person);
    });
    setup.on_change({.kinds = lives.people(), .what = {Change::What::ended, Change::What::reowned}},
                    [this](const Change& change) { move_out(change.thing); });
    setup.needed<Resting>().prefer([this](ThingId person) { return home_of(person); });
    world_.work().on_step_done([this](ThingId person, const Step& step) { follow_step(person, step); }, Scope::local);
    world_.work().add_pace([this](ThingId person, const Job& job) { return pace_at(person, job); });
    show(setup);
}

void Homes::show(Setup& setup) {
    setup.details([this](ThingId thing, std::vector<Detail>& details) {
        if (const std::string_view trade = trade_of(thing); !trade.empty()) {
            details.push_back({.name = "trade", .text = std::string(trade)});
        }
        if (const ThingId bed = home_of(thing); bed && workplace_of(thing)) {
            const int steps = steps_between(things_.cell(bed), *workplace_of(thing));
            details.push_back({.name = "home", .text = counted(steps, "step") + " from work"});
        }
        if (const ThingId* sleeper = std::as_const(sleepers_).find(thing);
            sleeper != nullptr && things_.alive(*sleeper)) {
            details.push_back({.name = "belongs to", .text = things_.describe(*sleeper)});
        }
    });
    setup.sketch_thing([this](ThingId thing, Sketch& sketch) {
        if (const ThingId bed = home_of(thing); bed && things_.is_open_to_view(things_.owner(thing))) {
            sketch.box(things_.cell(bed), 2);
        }
    });
    setup.audit([this](Violations& violations) {
        sleepers_.each([&](ThingId bed, ThingId sleeper) {
            if (home_of(sleeper) != bed) {
                violations.push_back(things_.describe(bed) + " belongs to someone who does not live there");
            }
        });
    });
}

ThingId Homes::home_of(ThingId person) const {
    const auto found = homes_.find(person);
    return found != homes_.end() && things_.alive(found->second) ? found->second : ThingId{};
}

std::string_view Homes::trade_of(ThingId person) const {
    const Calling* calling = std::as_const(callings_).find(person);
    if (calling == nullptr || calling->lead < lead_of_a_trade || !trades_.contains(calling->skill)) {
        return "";
    }
    return trades_.at(calling->skill);
}

std::optional<Cell> Homes::workplace_of(ThingId person) const {
    const Calling* calling = std::as_const(callings_).find(person);
    return calling != nullptr ? calling->workplace : std::nullopt;
}

void Homes::follow_step(ThingId person, const Step& step) {
    const std::string& skill = world_.work().actions()[step.action.index].skill;
    Calling* calling = skill.empty() ? nullptr : callings_.find(person);
    if (calling == nullptr) {
        return;
    }
    if (calling->skill == skill) {
        calling->lead = std::min(calling->lead, most_lead - 1) + 1;
    } else if (calling->lead > 0) {
        --calling->lead;
    } else {
        calling->skill = skill;
    }
    const Cell before = calling->workplace.value_or(step.place.cell);
    const Cell way = step.place.cell - before;
    calling->workplace = before + Cell{way.x / steps_to_move_workplace, way.y / steps_to_move_workplace};
}

int Homes::pace_at(ThingId person, const Job& job) const {
    const std::string& skill = world_.work().actions()[job.steps.back().action.index].skill;
    const Calling* calling = skill.empty() ? nullptr : std::as_const(callings_).find(person);
    return calling != nullptr && calling->lead >= lead_of_a_trade && calling->skill == skill ? pace_at_own_trade_ : 100;
}

/// A sickbed is nobody's home.
bool Homes::is_spare_bed(Cell cell, Way way) const {
    const ThingId bed = things_.at(cell, Form::fixture);
    return beds_.contains(bed) && things_.cell(bed) == cell && may_use(faction_of(way), things_.owner(bed)) &&
           std::as_const(sleepers_).find(bed) == nullptr && things_.kind(bed).key("nursing") == nullptr;
}

void Homes::look_for_home(ThingId person) {
    const Shelf* spare = spare_beds_.shelf(world_.work().zone_of(person), 0);
    if (spare == nullptr) {
        return;
    }
    const Cell work = workplace_of(person).value_or(things_.cell(person));
    const ThingId home = home_of(person);
    Distance within = any_distance;
    if (home && world_.navigator().reachable(things_.cell(person), {things_.cell(home)}, things_.way(person))) {
        if (!workplace_of(person) || steps_between(things_.cell(home), work) <= longest_commute_) {
            return;
        }
        within = octile(things_.cell(home), work) / 2;
    }
    // The board has yet to hear of the beds that others have taken in this tick.
    const auto cell =
        spare->cells.nearest<Walk>(work, within, [&](Cell each) { return is_spare_bed(each, things_.way(person)); });
    if (!cell) {
        return;
    }
    move_out(person);
    const ThingId bed = things_.at(*cell, Form::fixture);
    homes_[person] = bed;
    sleepers_[bed] = person;
    world_.work().touch(*cell, spare_beds_);
}

/// Idlers stay where they finished, so they would heap up wherever many have been served.
void Homes::leave_the_crowd(ThingId person) {
    constexpr int close_by = 3;
    constexpr std::size_t crowd = 12;
    const Workforce& work = world_.work();
    const ThingId bed = home_of(person);
    if (bed && work.job(person) == nullptr && !work.is_controlled(person) &&
        steps_between(things_.cell(person), things_.cell(bed)) > 2 * close_by &&
        things_.count_near(things_.kind_id(person), things_.cell(person), close_by, crowd) == crowd &&
        world_.navigator().reachable(things_.cell(person), {things_.cell(bed)}, things_.way(person))) {
        world_.work().assign(person, walk_home(person).value());
    }
}

std::optional<Job> Homes::walk_home(ThingId person) const {
    const ThingId bed = home_of(person);
    if (!bed) {
        return std::nullopt;
    }
    Job walk = walking_.plan(things_.cell(bed), 0);
    walk.steps.front().place.touch = true;
    return walk;
}

void Homes::move_out(ThingId person) {
    if (const ThingId bed = home_of(person)) {
        sleepers_.erase(bed);
        world_.work().touch(things_.cell(bed), spare_beds_);
    }
    homes_.erase(person);
}

void Homes::fields(Visitor& visit) {
    visit("homes", homes_);
    if (visit.loading()) {
        callings_.each([this](ThingId, const Calling& calling) {
            require(!calling.workplace || world_.size().contains(*calling.workplace), "someone works off the map");
        });
    }
}

Rule homes_rule() {
    return {.name = "homes",
            .needs = {"lives", "resting"},
            .keys = {.sections = {"homes"}},
            .content = built_in_content("homes"),
            .install = [](Setup& setup) { setup.state<Homes>("homes", setup); },
            .option = story_option};
}

} // namespace croft
