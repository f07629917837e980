#include "report.hpp"

#include "commands.hpp"

#include <nlohmann/json.hpp>
#include <sys/resource.h>

#include <format>
#include <fstream>

namespace croft {
namespace {

using Json = nlohmann::ordered_json;

std::string text_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::int64_t peak_mb() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss >> 20;
#else
    return usage.ru_maxrss >> 10;
#endif
}

std::string with_commas(std::int64_t number) {
    return number < 1000 ? to_text(number) : std::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string listed(const Tally& tally) {
    std::string text;
    for (const auto& [name, count] : tally) {
        text += concat(text.empty() ? "" : ", ", with_commas(count), " ", name);
    }
    return text.empty() ? "nothing" : text;
}

Keys texts_of(std::span<const Error> errors) {
    Keys texts;
    for (const Error& error : errors) {
        texts.push_back(error.text());
    }
    return texts;
}

double rounded(double value) {
    return std::round(value * 1e6) / 1e6;
}

/// Zone ids depend on the order of edits, so a dump numbers zones as it meets them.
using ZoneNumbers = std::map<ZoneId, std::size_t>;

Json describe(const World& world, ThingId thing, ZoneNumbers& zones) {
    const Things& things = world.things();
    const Cell cell = things.cell(thing);
    const ZoneId zone = world.navigator().zones().zone(cell, Way::colonist);
    Json line{{"id", thing.number()},
              {"kind", things.kind(thing).name},
              {"cell", {cell.x, cell.y}},
              {"count", things.count(thing)}};
    line["zone"] = zone ? Json(zones.try_emplace(zone, zones.size() + 1).first->second) : Json();
    if (!things.name(thing).empty()) {
        line["name"] = things.name(thing);
    }
    if (const ThingId holder = things.holder(thing)) {
        line["holder"] = holder.number();
    }
    if (things.kind(thing).health > 0) {
        line["health"] = things.health(thing);
    }
    for (const Detail& detail : world.details(thing)) {
        const Json value = detail.is_flag ? Json(detail.value != 0) : Json(rounded(detail.value));
        line[detail.name] = detail.text.empty() ? value : Json(detail.text);
    }
    if (const Job* job = world.work().job(thing)) {
        line["job"] = world.work().name_of(*job);
    }
    if (const std::string why = world.why(thing); !why.empty()) {
        line["why"] = why;
    }
    return line;
}

} // namespace

void print_summary(const Report& report, std::ostream& out) {
    const World& world = report.scenario.world();
    const Timings& timings = report.timings;
    const auto row = [&](std::string_view name, const std::string& text) {
        out << std::format("  {:10}{}\n", name, text);
    };
    out << std::format("Ran to tick {} in {:.2f} s", with_commas(world.tick()), timings.total() / 1000);
    out << (timings.total() > 0
                ? std::format(", {} times as fast as play\n", with_commas(std::llround(50 / timings.mean())))
                : "\n");
    Figures figures(world);
    row("things", listed(figures.groups.extract("counts").mapped()));
    const Tally jobs = figures.groups.extract("jobs").mapped();
    const Tally paths = figures.groups.extract("paths").mapped();
    for (const auto& [name, tally] : figures.groups) {
        row(name, listed(tally));
    }
    for (const auto& [name, text] : world.conditions()) {
        row(name, text);
    }
    constexpr std::size_t events_shown = 5;
    const auto& events = world.events();
    for (std::size_t i = events.size() - std::min(events.size(), events_shown); i < events.size(); ++i) {
        row(i + events_shown == events.size() || i == 0 ? "lately" : "",
            concat("tick ", with_commas(events[i].tick), ": ", events[i].text));
    }
    row("jobs", std::format("{} done, {} aborted, {} claims held", with_commas(jobs.at("done")),
                            with_commas(jobs.at("aborted")), with_commas(figures.claims)));
    row("paths",
        std::format("{} searches, {} failed", with_commas(paths.at("searches")), with_commas(paths.at("failed"))));
    row("a tick",
        std::format("mean {:.3f} ms, p99 {:.3f} ms, worst {:.3f} ms", timings.mean(), timings.p99(), timings.max()));
    row("memory", with_commas(peak_mb()) + " MB at most");
    row("hash", std::format("{:016x}", world.hash()));
    if (report.audited) {
        row("audit", counted(std::ssize(report.violations), "violation"));
    }
    if (const int checked = report.scenario.expectations_checked(); checked > 0) {
        row("expected", std::format("{} of {} met", checked - std::ssize(report.scenario.unmet()), checked));
    }
}

void print_json(const Report& report, std::ostream& out) {
    const World& world = report.scenario.world();
    const Figures figures(world);
    Json json{{"tick", world.tick()}, {"hash", std::format("{:016x}", world.hash())}};
    for (const auto& [name, tally] : figures.groups) {
        json[name] = tally;
    }
    json["claims"] = figures.claims;
    for (const auto& [name, text] : world.conditions()) {
        json[name] = text;
    }
    json["ledger"] = Json::object();
    for (const Kind& kind : world.content().kinds()) {
        for (const auto& [cause, line] : world.things().ledger().page(world.content().find(kind.name))) {
            json["ledger"][kind.name][cause] = line.made - line.ended;
        }
    }
    json["events"] = Json::array();
    for (const Event& event : world.events()) {
        Json& line =
            json["events"].emplace_back(Json{{"tick", event.tick}, {"kind", event.kind}, {"text", event.text}});
        if (event.cell) {
            line["cell"] = {event.cell->x, event.cell->y};
        }
    }
    json["violations"] = report.violations;
    json["unmet"] = texts_of(report.scenario.unmet());
    json["refused"] = texts_of(report.scenario.refused());
    json["tick_ms"] = {{"mean", rounded(report.timings.mean())},
                       {"p99", rounded(report.timings.p99())},
                       {"max", rounded(report.timings.max())}};
    json["peak_mb"] = peak_mb();
    out << text_of(json) << '\n';
}

void write_dump(const World& world, const std::string& path) {
    std::ofstream file(path, std::ios::binary);
    ZoneNumbers zones;
    world.things().each([&](ThingId thing) {
        if (file) {
            file << text_of(describe(world, thing, zones)) << '\n';
        }
    });
    file.close();
    if (!file) {
        throw WriteFailure(path, std::generic_category().message(errno));
    }
}

} // namespace croft
