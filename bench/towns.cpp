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
             concat("50 on day ", day_it_reached(50), "; ", threats, " threats, ", deaths, " deaths; a ", world_->conditions()["age"]));
        std::ranges::for_each(faults, [](const std::string& fault) { note("  FAULT", fault); });
        std::filesystem::remove(towns_folder / file);
        or_throw(WorldFile::create((towns_folder / file).string(), *world_));
    }

    TownRecord record;
    Keys faults;

private:
    void note_events(TownDay& day, std::int64_t count) const {
        const auto& events = world_->events();
        for (auto event = events.end() - std::min<std::int64_t>(count, std::ssize(events)); event != events.end(); ++event) {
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

std::unique_ptr<World> copy_for_two_threads(const World& world) {
    return or_throw(unarchive(archive(world), builtin_rules(), 2)).world;
}

struct Pace {
    double times_real_time = 0;
    double stewards_percent = 0;
};

/// Of the next day, unwatched and with the machine to itself.
Pace pace_of(const World& world) {
    const auto live_a_day = [](World& copy) {
        for (Tick tick = 0; tick < ticks_per_day; ++tick) {
            copy.step();
        }
    };
    const auto plain = copy_for_two_threads(world);
    const double seconds = wall_seconds_of([&] { live_a_day(*plain); });
    const auto timed = copy_for_two_threads(world);
    timed->take_timings(true);
    const double timed_seconds = wall_seconds_of([&] { live_a_day(*timed); });
    return {static_cast<double>(ticks_per_day) / real_ticks_a_second / seconds,
            100 * timed->take_timings(false).at("stewards") / timed_seconds};
}

} // namespace

void towns() {
    std::filesystem::create_directories(towns_folder);
    std::vector<TownRecord> records;
    std::optional<Town> city;
    int thriving = 0;
    std::size_t faults = 0;
    Pace worst{1e9, 0};
    for (int first = 1; first <= town_seeds; first += 2) {
        auto second = std::async(std::launch::async, grow_a_town, first + 1);
        std::array pair{grow_a_town(first), second.get()};
        for (int seed = first; Town & town : pair) {
            town.report(concat("seed_", seed++, ".croft"));
            records.push_back(town.record);
            faults += town.faults.size();
            if (town.people() < people_of_a_town) {
                continue;
            }
            thriving += town.day_it_reached(50) <= 2 * ticks_per_year / ticks_per_day ? 1 : 0;
            const Pace pace = pace_of(town.world());
            worst = {std::min(worst.times_real_time, pace.times_real_time), std::max(worst.stewards_percent, pace.stewards_percent)};
            if (!city) {
                city.emplace(town.record.title + ", run on", copy_for_two_threads(town.world()));
                city->record.days = town.record.days;
            }
        }
    }
    at_least("towns with 50 people in two years and 1,000 in six", thriving, 8, "");
    at_least("the slowest town of 1,000 on two threads, over real time", worst.times_real_time, 100, "x");
    at_most("the stewards' greatest share of its tick", worst.stewards_percent, 10, "%");
    if (city) {
        city->live_while([&] { return (city->people() < people_of_a_city || !city->has_won()) && city->world().tick() < 12 * ticks_per_year; });
        city->report("city.croft");
        records.push_back(city->record);
        faults += city->faults.size();
        at_least("the city's people", static_cast<double>(city->people()), people_of_a_city, "");
        note("the great work", city->has_won() ? "was finished " + city->world().conditions()["victory"] : "was NOT finished");
        const Pace pace = pace_of(city->world());
        note("the city on two threads, over real time", figure(pace.times_real_time) + "x");
        at_most("the stewards' share of its tick", pace.stewards_percent, 10, "%");
    }
    at_most("faults found by the audit and by --sense", static_cast<double>(faults), 0, "");
    std::ofstream(towns_folder / "towns.svg") << plot_of_towns(records);
    note("the plots, and the saved worlds", (towns_folder / "").string());
}

} // namespace croft::bench
