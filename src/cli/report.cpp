#include "report.hpp"

#include "outputs.hpp"

#include <croft/core/system.hpp>

#include <nlohmann/json.hpp>

#include <format>
#include <fstream>

namespace croft {
namespace {

using Json = nlohmann::ordered_json;

std::string text_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::int64_t peak_mb() {
    return peak_memory_bytes() >> 20;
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

/// What the dumps of a world and of a scene have in common.
Json line_for(const SeenThing& thing, Cell cell, const Content& content) {
    const Kind& kind = content[thing.kind];
    Json line{{"id", thing.id.number()}, {"kind", kind.name}, {"cell", {cell.x, cell.y}}, {"count", thing.count}};
    if (thing.footprint) {
        const Area area = thing.footprint->area;
        line["cell"] = {area.min.x, area.min.y};
        line["size"] = {area.width(), area.height()};
        line["turn"] = thing.footprint->turn;
    }
    if (thing.owner) {
        line["faction"] = content[thing.owner].name;
    }
    if (!thing.name.empty()) {
        line["name"] = thing.name;
    }
    if (thing.holder) {
        line["holder"] = thing.holder.number();
    }
    if (kind.health > 0) {
        line["health"] = thing.health;
    }
    if (thing.variant.material) {
        line["material"] = content[thing.variant.material].name;
    }
    if (thing.variant.quality != 0) {
        line["quality"] = thing.variant.quality;
    }
    return line;
}

/// Each faction's tallies, by its name.
std::map<std::string, std::map<std::string, Tally>> tallies_by_faction(const World& world) {
    std::map<std::string, std::map<std::string, Tally>> all;
    for (FactionId faction = first_faction; faction.index < world.content().factions().size(); ++faction.index) {
        const auto acting = world.acting_for(faction);
        all[world.content()[faction].name] = world.tallies();
    }
    return all;
}

void add_detail(Json& line, const Detail& detail) {
    const Json value = detail.is_flag ? Json(detail.value != 0) : Json(rounded(detail.value));
    line[detail.name] = detail.text.empty() ? value : Json(detail.text);
}

Json events_of(const std::deque<Event>& events, const Content& content) {
    Json all = Json::array();
    for (const Event& event : events) {
        Json& line = all.emplace_back(Json{{"tick", event.tick}, {"kind", event.kind}, {"text", event.text}});
        if (event.cell) {
            line["cell"] = {event.cell->x, event.cell->y};
        }
        if (event.faction) {
            line["faction"] = content[event.faction].name;
        }
    }
    return all;
}

void write_lines(const std::string& path, const auto& each_line) {
    // A world may have been saved there since the run began.
    protect_saves({&path, 1});
    std::ofstream file(path, std::ios::binary);
    each_line([&](const Json& line) { file << text_of(line) << '\n'; });
    file.close();
    if (!file) {
        throw WriteFailure(path, std::generic_category().message(errno));
    }
}

void each_seen(const Scene& scene, const std::function<void(const SeenThing&, Cell)>& use) {
    scene.each_over(scene.area(), use);
    for (const SeenCreature& creature : scene.creatures()) {
        use({.id = creature.id,
             .kind = creature.kind,
             .health = creature.doing.health,
             .name = creature.name,
             .owner = creature.owner},
            creature.cell);
        for (const SeenThing& item : creature.load) {
            use(item, creature.cell);
        }
    }
}

Json describe(const World& world, ThingId thing, ZoneNumbers& zones) {
    const Cell cell = world.things().cell(thing);
    const ZoneId zone = world.navigator().zones().zone(cell, Way::colonist);
    Json line = line_for(SeenThing::of(world.things(), thing), cell, world.content());
    line["zone"] = zone ? Json(zones.try_emplace(zone, zones.size() + 1).first->second) : Json();
    for (const Detail& detail : world.details(thing)) {
        add_detail(line, detail);
    }
    if (const Job* job = world.work().job(thing)) {
        line["job"] = world.work().name_of(*job);
    }
    if (const std::string why = world.why(thing); !why.empty()) {
        line["why"] = why;
    }
    return line;
}

/// The largest first, leaving out those under 1%.
std::string shares_listed(const std::map<std::string, double>& shares) {
    std::vector<std::pair<std::string, double>> sorted(shares.begin(), shares.end());
    std::ranges::stable_sort(sorted, std::greater{}, [](const auto& entry) { return entry.second; });
    std::string text;
    for (const auto& [name, share] : sorted) {
        if (share >= 0.01) {
            text += std::format("{}{:.0f}% {}", text.empty() ? "" : ", ", 100 * share, name);
        }
    }
    return text;
}

void print_measures(const Report& report, const auto& row) {
    const Timings& timings = report.meter.timings();
    const RunFigures figures = report.meter.figures();
    if (figures.workers > 0) {
        row("a worker",
            std::format("{:.1f} jobs, {} steps; ticks from free to setting off: median {}, p99 {}, worst {}",
                        figures.jobs_each, with_commas(std::llround(figures.steps_each)), figures.set_off.median,
                        figures.set_off.p99, figures.set_off.worst));
    }
    row("a tick", std::format("mean {:.3f} ms, p99 {:.3f} ms, worst {:.3f} ms; worst after the first {:.3f} ms",
                              timings.mean(), timings.p99(), timings.max(), timings.max_after_first()));
    if (!figures.systems.empty()) {
        row("time in", shares_listed(figures.systems));
        row("threads",
            std::format("{}; one works alone for {:.1f}% of the time, and {:.1f}% cannot be shared",
                        report.scenario.world().thread_count(), 100 * figures.one_thread, 100 * figures.not_shareable));
    }
    for (const std::string& cause : report.scenario.world().things().serial_hooks()) {
        row("serial", concat("jobs and timers run on one thread, because of ", printable(cause)));
    }
    row("memory", with_commas(peak_mb()) + " MB at most");
}

void add_measures(Json& json, const Report& report) {
    const Timings& timings = report.meter.timings();
    const RunFigures figures = report.meter.figures();
    json["workers"] = {{"mean", rounded(figures.workers)},
                       {"jobs_each", rounded(figures.jobs_each)},
                       {"steps_each", rounded(figures.steps_each)}};
    json["ticks_to_set_off"] = {
        {"median", figures.set_off.median}, {"p99", figures.set_off.p99}, {"max", figures.set_off.worst}};
    json["tick_ms"] = {{"mean", rounded(timings.mean())},
                       {"p99", rounded(timings.p99())},
                       {"max", rounded(timings.max())},
                       {"first", rounded(timings.first())},
                       {"max_after_first", rounded(timings.max_after_first())}};
    json["time_shares"] = Json::object();
    for (const auto& [name, share] : figures.systems) {
        json["time_shares"][name] = rounded(share);
    }
    json["threads"] = {{"count", report.scenario.world().thread_count()},
                       {"one_at_work", rounded(figures.one_thread)},
                       {"not_shareable", rounded(figures.not_shareable)}};
    json["peak_mb"] = peak_mb();
}

void print_summary(const Report& report, std::ostream& out) {
    const World& world = report.scenario.world();
    const Timings& timings = report.meter.timings();
    const auto row = [&](std::string_view name, const std::string& text) {
        out << std::format("  {:10}{}\n", name, printable(text));
    };
    out << std::format("Ran to tick {} in {:.2f} s", with_commas(world.tick()), timings.total() / 1000);
    if (timings.total() > 0) {
        out << std::format(", {} times as fast as play", with_commas(std::llround(50 / timings.mean())));
    }
    out << '\n';
    Figures figures(world);
    row("things", listed(figures.groups.extract("counts").mapped()));
    const Tally jobs = figures.groups.extract("jobs").mapped();
    const Tally paths = figures.groups.extract("paths").mapped();
    for (const auto& [name, tally] : figures.groups) {
        row(name, listed(tally));
    }
    auto factions = tallies_by_faction(world);
    std::erase_if(factions, [](const auto& faction) { return faction.second.at("counts").empty(); });
    if (factions.size() > 1) {
        for (const auto& [name, tallies] : factions) {
            row("faction", concat(name, " has ", listed(tallies.at("counts"))));
        }
    }
    for (const auto& [name, text] : world.conditions()) {
        if (!text.empty()) {
            row(name, text);
        }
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
    print_measures(report, row);
    row("hash", std::format("{:016x}", world.hash()));
    if (report.audited) {
        row("audit", counted(std::ssize(report.violations), "violation"));
    }
    if (report.sense != nullptr) {
        if (report.sense->found().empty()) {
            row("nonsense", "none");
        }
        for (const Nonsense& nonsense : report.sense->found()) {
            row("nonsense", nonsense.shown());
        }
    }
    if (const int checked = report.scenario.expectations_checked(); checked > 0) {
        row("expected", std::format("{} of {} met", checked - std::ssize(report.scenario.unmet()), checked));
    }
    for (const Error& expectation : report.scenario.skipped()) {
        row("skipped", expectation.text());
    }
}

void print_json(const Report& report, std::ostream& out) {
    const World& world = report.scenario.world();
    const Figures figures(world);
    Json json{{"tick", world.tick()}, {"hash", std::format("{:016x}", world.hash())}};
    for (const auto& [name, tally] : figures.groups) {
        json[name] = tally;
    }
    json["factions"] = tallies_by_faction(world);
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
    json["events"] = events_of(world.events(), world.content());
    json["violations"] = report.violations;
    json["nonsense"] = Json::array();
    if (report.sense != nullptr) {
        for (const auto& [tick, sort, text, cell] : report.sense->found()) {
            json["nonsense"].push_back({{"tick", tick}, {"kind", sort}, {"text", text}, {"cell", {cell.x, cell.y}}});
        }
    }
    json["unmet"] = texts_of(report.scenario.unmet());
    json["skipped"] = texts_of(report.scenario.skipped());
    json["refused"] = texts_of(report.scenario.refused());
    add_measures(json, report);
    out << text_of(json) << '\n';
}

} // namespace

void print_report(const Report& report, Format format, std::ostream& out) {
    if (format == Format::json) {
        print_json(report, out);
    } else {
        print_summary(report, out);
    }
}

void write_dump(const World& world, const std::string& path) {
    ZoneNumbers zones;
    write_lines(path, [&](const auto& write) {
        world.things().each([&](ThingId thing) { write(describe(world, thing, zones)); });
    });
}

void print_view(const ViewReport& report, Format format, std::ostream& out) {
    const Scene& scene = report.scene;
    const Area area = scene.area();
    const Size size = scene.welcome().size;
    const std::string& faction = scene.content()[scene.welcome().faction].name;
    const std::string invite = scene.text(InviteTexts::made);
    const std::string admin_invite = scene.text(InviteTexts::made_for_admins);
    Tally counts;
    each_seen(scene, [&](const SeenThing& thing, Cell) { counts[scene.content()[thing.kind].name] += thing.count; });
    if (format == Format::json) {
        Json json{{"tick", scene.tick()},
                  {"faction", faction},
                  {"counts", counts},
                  {"bytes_received", report.bytes_received},
                  {"refused", report.refused},
                  {"events", events_of(scene.events, scene.content())},
                  {"area", {area.min.x, area.min.y, area.max.x, area.max.y}},
                  {"map_size", {size.width, size.height}}};
        if (!invite.empty()) {
            json["invite"] = invite;
        }
        if (!admin_invite.empty()) {
            json["admin_invite"] = admin_invite;
        }
        out << text_of(json) << '\n';
        return;
    }
    out << concat("At tick ", with_commas(scene.tick()), ", ", area, " has ", listed(counts), ".\n");
    out << concat("You play for ", faction, ". ", with_commas(report.bytes_received), " bytes were received.\n");
    if (!invite.empty()) {
        out << "invite: " << invite << '\n';
    }
    if (!admin_invite.empty()) {
        out << "The admins' invite is " << admin_invite << '\n';
    }
    if (area != size.area()) {
        out << concat("The counts are of ", area, " only, on a map of ", size.width, " by ", size.height,
                      ". Choose another part with --view.\n");
    }
}

void write_dump(const Scene& scene, const std::string& path) {
    write_lines(path, [&](const auto& write) {
        each_seen(scene, [&](const SeenThing& thing, Cell cell) {
            Json line = line_for(thing, cell, scene.content());
            for (const Gauge& gauge : thing.gauges) {
                add_detail(line, {gauge.name, scene.value(gauge), gauge.is_flag, gauge.text});
            }
            write(line);
        });
    });
}
} // namespace croft
