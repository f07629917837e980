#include "outputs.hpp"
#include "picture.hpp"
#include "progress.hpp"
#include "report.hpp"
#include "series.hpp"
#include "worlds.hpp"

#include <croft/world/auditor.hpp>

namespace croft {
namespace {

/// What `--audit` and `--sense` do on each tick.
class Checks {
public:
    Checks(World& world, const RunOptions& options) : world_(world) {
        if (options.audit) {
            auditor_.emplace(world);
        }
        if (options.sense) {
            sense_ = std::make_unique<Sense>(world);
        }
    }

    void after_tick() {
        if (auditor_) {
            keep(auditor_->audit());
            keep(auditor_->audit_order());
        }
        if (sense_) {
            sense_->watch();
        }
    }
    /// The last audit leaves nothing to a later tick.
    void after_last_tick() {
        if (auditor_) {
            auditor_.emplace(world_);
        }
        after_tick();
    }

    const Violations& violations() const { return violations_; }
    const Sense* sense() const { return sense_.get(); }
    bool passed() const { return violations_.empty() && (!sense_ || sense_->found().empty()); }

private:
    void keep(const Violations& found) {
        for (const std::string& violation : found) {
            if (violations_.size() < max_violations) {
                violations_.push_back(concat("tick ", world_.tick(), ": ", violation));
            }
        }
    }

    const World& world_;
    std::optional<Auditor> auditor_;
    std::unique_ptr<Sense> sense_;
    Violations violations_;
};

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

/// Prints what the world's file has to tell, each note once.
class NotePrinter {
public:
    /// The notes that it has so far were printed when it was opened.
    NotePrinter(const WorldFile& file, std::string name, std::ostream& err)
        : file_(file), name_(std::move(name)), err_(err), printed_(file.notes().size()) {}

    /// Takes the result of a save, so that a note which explains a failure comes before it.
    void after(const Result<>& saved) {
        for (; printed_ < file_.notes().size(); ++printed_) {
            err_ << printable(name_) << ": " << printable(file_.notes()[printed_]) << '\n';
        }
        or_write_failure(saved);
    }

private:
    const WorldFile& file_;
    std::string name_;
    std::ostream& err_;
    std::size_t printed_;
};

void print_complaints(const Scenario& scenario, const Violations& violations, std::ostream& err) {
    for (const Error& refusal : scenario.refused()) {
        err << refusal.text() << " (the order was left undone)\n";
    }
    for (const Error& failure : scenario.unmet()) {
        err << failure.text() << '\n';
    }
    for (const std::string& violation : violations) {
        err << "audit: " << printable(violation) << '\n';
    }
}

} // namespace

int run_command(const RunOptions& options, const Rules& rules, Console console) {
    const Keys overlays = checked_overlays(options.overlays);
    const std::string name =
        options.world.empty() ? default_world(or_throw(presentation_for(rules)).game.run, rules) : options.world;
    OpenWorld opened = OpenWorld::open(name, options.save, rules, options.scenario, console);
    Scenario& scenario = opened.scenario;
    const bool saves = !options.save.empty();
    check_outputs(std::array{options.dump, options.png, options.csv,
                             opened.file && is_same_file(options.world, options.save) ? "" : options.save},
                  scenario.files());
    protect_saves(std::array{options.dump, options.png, options.csv});
    for (const Error& hint : scenario.hints()) {
        console.err << hint.text() << '\n';
    }
    std::optional<NotePrinter> notes;
    if (saves) {
        console.note_interruptions();
        opened.save_to(options.save, options.force);
        notes.emplace(*opened.file, options.save, console.err);
    }

    const Tick start = scenario.world().tick();
    const Tick ticks = options.ticks.value_or(scenario.ticks());
    RunMeter meter(scenario.world());
    Checks checks(scenario.world(), options);
    Series series(scenario.world(), options.csv);
    for (Progress progress(console.err, "tick", ticks, options.json);; progress.show(scenario.world().tick() - start)) {
        const bool ends = scenario.world().tick() == start + ticks || console.was_interrupted();
        if (ends || (scenario.world().tick() - start) % options.csv_every == 0) {
            series.add_row();
        }
        if (ends) {
            checks.after_last_tick();
            break;
        }
        checks.after_tick();
        meter.time([&] {
            or_throw(scenario.step());
            if (saves) {
                notes->after(opened.file->autosave(scenario.world()));
            }
        });
    }
    std::string saved_in;
    if (saves) {
        notes->after(opened.file->save(scenario.world()));
        saved_in = opened.file->path();
    }
    opened.file.reset();
    print_complaints(scenario, checks.violations(), console.err);
    print_report({scenario, meter, checks.violations(), options.audit, checks.sense()}, format_of(options),
                 console.out);
    console.out.flush();
    if (!options.dump.empty()) {
        write_dump(scenario.world(), options.dump);
    }
    if (!options.png.empty()) {
        draw(scenario.world(), overlays, options.png);
    }
    if (scenario.world().tick() < start + ticks) {
        console.err << "Stopped at tick " << scenario.world().tick() << ", and saved in " << printable(saved_in)
                    << '\n';
        return exit_interrupted;
    }
    return checks.passed() && scenario.unmet().empty() ? 0 : exit_failure;
}

} // namespace croft
