#include "commands.hpp"
#include "picture.hpp"
#include "progress.hpp"
#include "report.hpp"

namespace croft {
namespace {

void audit(const World& world, Violations& violations) {
    for (const std::string& violation : world.audit()) {
        if (violations.size() < max_violations) {
            violations.push_back(concat("tick ", world.tick(), ": ", violation));
        }
    }
}

Keys checked_overlays(const Keys& given) {
    const Keys known{"zones", "claims", "paths"};
    Keys names;
    for (const std::string& name : given) {
        if (!std::ranges::contains(known, names.emplace_back(folded(name)))) {
            throw BadInput({unknown_name("overlay", name, known)});
        }
    }
    return names;
}

void draw(const World& world, const Keys& overlays, const std::string& path) {
    Picture picture(world);
    if (std::ranges::contains(overlays, "zones")) {
        picture.tint_zones();
    }
    if (std::ranges::contains(overlays, "paths")) {
        picture.draw_routes();
    }
    picture.draw_things();
    if (std::ranges::contains(overlays, "claims")) {
        picture.draw_claims();
    }
    picture.write(path);
}

} // namespace

int run_command(const RunOptions& options, const Rules& rules, Console console) {
    const Keys overlays = checked_overlays(options.overlays);
    Scenario scenario = or_throw(Scenario::open(options.world, rules, options.scenario));
    check_outputs(std::array{options.dump, options.png}, scenario.files());

    const Tick ticks = options.ticks.value_or(scenario.ticks());
    Timings timings;
    Violations violations;
    for (Progress progress(console.err, "tick", ticks, options.json);; progress.show(scenario.world().tick())) {
        if (options.audit) {
            audit(scenario.world(), violations);
        }
        if (scenario.world().tick() == ticks) {
            break;
        }
        const auto start = std::chrono::steady_clock::now();
        or_throw(scenario.step());
        timings.add(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }

    for (const Error& refusal : scenario.refused()) {
        console.err << refusal.text() << " (the order was left undone)\n";
    }
    for (const Error& failure : scenario.unmet()) {
        console.err << failure.text() << '\n';
    }
    for (const std::string& violation : violations) {
        console.err << "audit: " << violation << '\n';
    }
    (options.json ? print_json : print_summary)({scenario, timings, violations, options.audit}, console.out);
    console.out.flush();
    if (!options.dump.empty()) {
        write_dump(scenario.world(), options.dump);
    }
    if (!options.png.empty()) {
        draw(scenario.world(), overlays, options.png);
    }
    return violations.empty() && scenario.unmet().empty() ? 0 : exit_failure;
}

} // namespace croft
