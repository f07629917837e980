// `croft_to_city` on ten seeds until each has 1,000 people, and on one until it has 10,000 and the great work.
#include "bench.hpp"
#include "scenarios.hpp"
#include "town_plots.hpp"

#include <croft/rules/story/census.hpp>
#include <croft/store/world_file.hpp>
#include <croft/world/archive.hpp>
#include <croft/world/sense.hpp>

#include <filesystem>
#include <fstream>
#include <future>

namespace croft::bench {
namespace {

constexpr int town_seeds = 10;
constexpr std::int64_t people_of_a_town = 1000;
constexpr std::int64_t people_of_a_city = 10'000;
constexpr Tick real_ticks_a_second = 20;
const std::filesystem::path towns_folder = "build/towns";

class Town {
public:
    Town(std::string title, std::unique_ptr<World> world) : record{std::move(title)}, world_(std::move(world)) {}

    World& world() { return *world_; }
    std::int64_t people() const { return world_->things().units(world_->kind("colonist"), first_faction); }
    bool has_won() const { return !world_->conditions()["victory"].empty(); }

    /// It is watched for nonsense on every tick, and audited at the end of each day.
    void live_while(const std::function<bool()>& goes_on) {
        Sense sense(*world_);
        while (people() > 0 && goes_on()) {
            TownDay day;
            do {
                const std::int64_t events_before = world_->event_count();
                world_->step();
                sense.watch();
                note_events(day, world_->event_count() - events_before);
            } while (world_->tick() % ticks_per_day != 0);
            day.people = people();
            day.food_days = world_->state<Eating>()->food_lasts() / ticks_per_day;
            day.mood = mean_mood(*world_, *world_->state<Moods>(), first_faction);
            record.days.push_back(day);
            faults.append_range(world_->audit());
        }
        std::ranges::transform(sense.found(), std::back_inserter(faults), &Nonsense::shown);
        record.map.clear();
        for (const PageRow& row : world_->page("time-lapse")) {
            for (const PageRow::Dot& dot : row.time_lapse) {
                record.map.emplace_back(dot, world_->content()[dot.kind].colour);
            }
        }
    }

    /// 0 if it never has.
    std::int64_t day_it_reached(std::int64_t count) const {
        const auto found = std::ranges::find_if(record.days, [&](const TownDay& day) { return day.people >= count; });
        return found != record.days.end() ? found - record.days.begin() + 1 : 0;
    }

    void report(const std::string& file) const {
        std::int64_t deaths = 0;
        std::size_t threats = 0;
        for (const TownDay& day : record.days) {
            deaths += day.deaths;
            threats += day.threats.size();
        }
        note(concat(record.title, ": ", people(), " people on day ", record.days.size()),
             concat("50 on day ", day_it_reached(50), "; ", threats, " threats, ", deaths, " deaths; a ",
                    world_->conditions()["age"]));
        std::ranges::for_each(faults, [](const std::string& fault) { note("  FAULT", fault); });
        std::filesystem::remove(towns_folder / file);
        or_throw(WorldFile::create((towns_folder / file).string(), *world_));
    }

    TownRecord record;
    Keys faults;

private:
    void note_events(TownDay& day, std::int64_t count) const {
        const auto& events = world_->events();
        for (auto event = events.end() - std::min<std::int64_t>(count, std::ssize(events)); event != events.end();
             ++event) {
            const Value* incident = world_->content().section("incident").find(event->kind);
            if (incident != nullptr && incident->flag("threat")) {
                day.threats.push_back(event->kind);
            } else if (event->kind == "death") {
                ++day.deaths;
            }
        }
    }

    std::unique_ptr<World> world_;
};

Town grow_a_town(int seed) {
    Scenario scenario = or_throw(Scenario::open("croft_to_city", builtin_rules(), {.seed = seed}));
    or_throw(scenario.step());
    Town town(concat("seed ", seed), scenario.take_world());
    town.live_while([&] { return town.people() < people_of_a_town && town.world().tick() < 6 * ticks_per_year; });
    return town;
}

struct Outcome {
    TownRecord record;
    std::size_t faults = 0;
    bool has_thriven = false;
    Bytes archived;
};

Outcome outcome_of(Town& town, int seed) {
    town.report(concat("seed_", seed, ".croft"));
    const bool has_thriven =
        town.people() >= people_of_a_town && town.day_it_reached(50) * ticks_per_day <= 2 * ticks_per_year;
    return {town.record, std::exchange(town.faults, {}).size(), has_thriven, archive(town.world())};
}

/// It reports every half year.
void run_on(Town& city) {
    city.record.title += ", run on";
    const auto has_far_to_go = [&] {
        return (city.people() < people_of_a_city || !city.has_won()) && city.world().tick() < 10 * ticks_per_year;
    };
    while (city.people() > 0 && has_far_to_go()) {
        const Tick until = city.world().tick() + ticks_per_year / 2;
        city.live_while([&] { return has_far_to_go() && city.world().tick() < until; });
        city.report("city.croft");
    }
}

struct Pace {
    double times_real_time = 0;
    double stewards_percent = 0;
};

/// Of the next day on two threads, unwatched and with the machine to itself. Its parts are timed as it goes.
Pace pace_of(const Bytes& archived) {
    const auto world = or_throw(unarchive(archived, builtin_rules(), 2)).world;
    world->take_timings(true);
    const double seconds = wall_seconds_of([&] {
        for (Tick tick = 0; tick < ticks_per_day; ++tick) {
            world->step();
        }
    });
    return {static_cast<double>(ticks_per_day) / real_ticks_a_second / seconds,
            100 * world->take_timings(false).at("stewards") / seconds};
}

} // namespace

void towns() {
    std::filesystem::create_directories(towns_folder);
    // The first seed's town is run on, by one thread, while another grows the rest.
    Town city = grow_a_town(1);
    std::vector<Outcome> outcomes{outcome_of(city, 1)};
    auto others = std::async(std::launch::async, [] {
        std::vector<Outcome> all;
        for (int seed = 2; seed <= town_seeds; ++seed) {
            Town town = grow_a_town(seed);
            all.push_back(outcome_of(town, seed));
        }
        return all;
    });
    run_on(city);
    outcomes.append_range(others.get());

    std::vector<TownRecord> records;
    int thriving = 0;
    std::size_t faults = city.faults.size();
    Pace worst{1e9, 0};
    for (const Outcome& outcome : outcomes) {
        records.push_back(outcome.record);
        faults += outcome.faults;
        if (outcome.has_thriven) {
            ++thriving;
            const Pace pace = pace_of(outcome.archived);
            worst = {std::min(worst.times_real_time, pace.times_real_time),
                     std::max(worst.stewards_percent, pace.stewards_percent)};
        }
    }
    records.push_back(city.record);
    std::ofstream(towns_folder / "towns.svg") << plot_of_towns(records);
    note("the plots, and the saved worlds", (towns_folder / "").string());
    at_least("towns with 50 people in two years and 1,000 in six", thriving, 8, "");
    at_least("the slowest town of 1,000 on two threads, over real time", worst.times_real_time, 100, "x");
    at_most("the stewards' greatest share of its tick", worst.stewards_percent, 10, "%");
    at_least("the city's people", static_cast<double>(city.people()), people_of_a_city, "");
    note("the great work",
         city.has_won() ? "was finished " + city.world().conditions()["victory"] : "was NOT finished");
    const Pace pace = pace_of(archive(city.world()));
    note("the city on two threads, over real time", figure(pace.times_real_time) + "x");
    at_most("the stewards' share of its tick", pace.stewards_percent, 10, "%");
    at_most("faults found by the audit and by --sense", static_cast<double>(faults), 0, "");
}

} // namespace croft::bench
