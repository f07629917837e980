// The largest worlds, as `croft run` runs them. A tick's time leaves out the first, which sets the world up.
#include "bench.hpp"
#include "runs.hpp"
#include "scenarios.hpp"

#include <cmath>
#include <filesystem>
#include <fstream>

namespace croft::bench {
namespace {

constexpr std::int64_t whole_day = 24'000;
constexpr double real_time_ms = 50;
constexpr const char* day_file = "build/day.croft";

void note_systems(const Run& done) {
    std::multimap<double, std::string, std::greater<>> by_share;
    for (const auto& [name, share] : done.result.at("time_shares").get<std::map<std::string, double>>()) {
        by_share.emplace(share, name);
    }
    std::string text;
    for (const auto& [share, name] : by_share) {
        if (share >= 0.01) {
            text += concat(text.empty() ? "" : ", ", name, " ", figure(100 * share), "%");
        }
    }
    note("  the time is in", text);
}

Run day_with_autosave(const Subject& subject) {
    const std::int64_t ticks = ticks_or(whole_day);
    Run day = run(Release::current, subject, ticks, 2, {"--save", day_file, "--force"});
    std::filesystem::remove(day_file);
    note(concat(ticks, " ticks with autosave: mean; p99; worst; the first"),
         concat(duration(day.tick_seconds()), "; ", duration(day["/tick_ms/p99"] / 1000), "; ",
                duration(day["/tick_ms/max_after_first"] / 1000), "; ", duration(day["/tick_ms/first"] / 1000)));
    note("  starting, and the first and last saves",
         duration(day.wall_seconds - day["/tick_ms/mean"] * day.ticks / 1000));
    day.note_work(subject.name);
    note_systems(day);
    return day;
}

void compare_threads(const Subject& subject, std::int64_t ticks, double target) {
    if (!is_chosen(subject.name)) {
        return;
    }
    const Run one = run(Release::current, subject, ticks, 1);
    const Run two = run(Release::current, subject, ticks, 2);
    require(one.result.at("hash") == two.result.at("hash"), "the threads changed the result");
    at_least(concat(subject.name, ": one thread, ", duration(one.tick_seconds()), ", over two, ",
                    duration(two.tick_seconds())),
             one.tick_seconds() / two.tick_seconds(), target, "x");
    at_most("  of a tick on two threads, only one works for", 100 * two["/threads/one_at_work"], 5, "%");
    const double serial = one["/threads/not_shareable"];
    const auto predicted = [&](int cores) { return figure(1 / (serial + (1 - serial) / cores)); };
    note("  not shareable on one thread; predicts for 8 cores; 16",
         concat(figure(100 * serial), "%; ", predicted(8), "x; ", predicted(16), "x"));
    two.note_work("the work");
    note_systems(two);
}

/// Copies of a square with 2,500 pawns, as thickly wooded as `great_forest`.
Run forest_of(int squares_across) {
    const std::string path = "build/forest.toml";
    std::ofstream file(path);
    file << quiet << concat("repeat = [", squares_across, ", ", squares_across, R"(]
        map.size = [512, 512]
        spawn = [{ kind = "tree", count = 50_000, area = [0, 0, 511, 511] },
                 { kind = "colonist", count = 2500, area = [0, 0, 511, 511] }]
        order = [{ do = "chop", area = [0, 0, 511, 511] })");
    Area{{0, 0}, {3, 3}}.each([&](Cell each) {
        const Cell middle{each.x * 128 + 64, each.y * 128 + 64};
        file << concat(", { do = 'stockpile', accepts = ['log'], area = ", Area::of(middle).grown(4), " }");
    });
    file << "]\n";
    file.close();
    Run done = run(Release::current, {"forest", {path}}, ticks_or(1500), 2);
    std::filesystem::remove(path);
    return done;
}

// Both of the plot's axes are logarithmic.

std::string plot_x(double people) {
    return figure(80 + 160 * std::log10(people / 1000));
}

std::string plot_y(double ms) {
    return figure(310 - 58 * std::log10(ms / 0.01));
}

std::string plot_axes() {
    std::string svg;
    for (const char* ms : {"0.01", "0.1", "1", "10", "100", "1000"}) {
        const std::string y = plot_y(std::stod(ms));
        svg += concat("<path d='M65 ", y, "H590' stroke='#ddd'/><text x='58' y='", y, "' dy='4' text-anchor='end'>", ms,
                      " ms</text>\n");
    }
    for (double people = 1000; const char* label : {"1,000", "10,000", "100,000", "1,000,000"}) {
        svg += concat("<text x='", plot_x(people), "' y='330' text-anchor='middle'>", label, "</text>\n");
        people *= 10;
    }
    return concat(svg, "<path d='M65 ", plot_y(real_time_ms), "H590' stroke='#555' stroke-dasharray='4'/>",
                  "<text x='70' y='", plot_y(real_time_ms), "' dy='-5'>real time</text>\n",
                  "<text x='325' y='350' text-anchor='middle'>colonists</text>\n");
}

std::string plot_line(const std::vector<Run>& runs, const std::function<double(const Run&)>& ms,
                      std::string_view colour) {
    std::string svg;
    std::string points;
    for (const Run& each : runs) {
        const std::string x = plot_x(each["/counts/colonist"]);
        const std::string y = plot_y(ms(each));
        points += concat(x, ",", y, " ");
        svg += concat("<circle cx='", x, "' cy='", y, "' r='3' fill='", colour, "'/>");
    }
    return concat(svg, "<polyline points='", points, "' fill='none' stroke='", colour, "'/>\n");
}

void plot(const std::vector<Run>& runs) {
    const std::string path = "build/colony_size.svg";
    const auto mean = [](const Run& each) { return 1000 * each.tick_seconds(); };
    const auto p99 = [](const Run& each) { return each["/tick_ms/p99"]; };
    std::ofstream(path) << "<svg xmlns='http://www.w3.org/2000/svg' width='620' height='360' font-family='sans-serif' "
                           "font-size='13'>\n<rect width='620' height='360' fill='white'/>\n"
                        << plot_axes() << plot_line(runs, p99, "#d55e00") << plot_line(runs, mean, "#0072b2")
                        << "<text x='480' y='275' fill='#d55e00'>99th percentile</text>"
                           "<text x='480' y='295' fill='#0072b2'>mean tick</text>\n</svg>\n";
    note("the plot", path);
}

} // namespace

void metropolis() {
    // Everyone sets about the first orders at once, which is over before the day is measured.
    run(Release::current, Subject::metropolis(), 1000, 2, {"--save", day_file, "--force"});
    const Run day = day_with_autosave({"metropolis", {day_file}});
    at_most("the worst tick over the mean", day["/tick_ms/max_after_first"] / 1000 / day.tick_seconds(), 4, "x");
    note("peak memory", concat(figure(day["/peak_mb"] / 1024), " GB"));
}

void realm() {
    const Run day = day_with_autosave(Subject::realm());
    at_most("the mean tick", 1000 * day.tick_seconds(), 75, " ms");
    at_most("peak memory", day["/peak_mb"] / 1024, 8, " GB");
}

void cores() {
    compare_threads(Subject::metropolis(), ticks_or(2000), 1.85);
    compare_threads(Subject::realm(), ticks_or(500), 1.85);
    compare_threads(Subject::city(), ticks_or(2000), 1.7);
}

void rationing() {
    std::vector<double> jobs;
    double longest_wait = 0;
    for (const int across : {1, 4, 6}) {
        const Run done = forest_of(std::max(static_cast<int>(across * std::sqrt(options().size_percent / 100.0)), 1));
        done.note_work(concat("a forest, ", duration(done.tick_seconds()), " a tick"));
        jobs.push_back(done["/workers/jobs_each"]);
        longest_wait = std::max(longest_wait, done["/ticks_to_set_off/p99"]);
    }
    at_most("jobs a pawn: the most exceeds the fewest by", 100 * (std::ranges::max(jobs) / std::ranges::min(jobs) - 1),
            10, "%");
    at_most("from free to setting off, the highest p99", longest_wait, 20, " ticks");
}

void colony_size() {
    std::vector<Run> runs;
    double longest_wait = 0;
    const double largest = 8192 * std::sqrt(options().size_percent / 100.0);
    for (int side = 256; side <= largest; side *= 2) {
        const Run& done = runs.emplace_back(run(Release::current, Subject::realm_of(side), ticks_or(1000), 2));
        note(concat("the realm, ", side, " cells a side: the mean tick; p99; memory"),
             concat(duration(done.tick_seconds()), "; ", duration(done["/tick_ms/p99"] / 1000), "; ",
                    figure(done["/peak_mb"]), " MB"));
        done.note_work("the work");
        longest_wait = std::max(longest_wait, done["/ticks_to_set_off/p99"]);
    }
    at_most("from free to setting off, the highest p99", longest_wait, 20, " ticks");
    plot(runs);
}

} // namespace croft::bench
