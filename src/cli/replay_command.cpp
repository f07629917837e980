#include "outputs.hpp"
#include "progress.hpp"
#include "report.hpp"
#include "worlds.hpp"

namespace croft {

int replay_command(const RunOptions& options, const Rules& rules, Console console) {
    const WorldFile file = or_throw(WorldFile::open(options.world, WorldFile::Access::read));
    check_outputs(std::array{options.dump}, {&options.world, 1});
    protect_saves({&options.dump, 1});
    Replay replay = or_throw(file.replay(rules, options.scenario.threads));
    if (replay.upgraded()) {
        console.err
            << printable(options.world) << ": it was saved by release " << replay.release()
            << ", or with other rules, so its journal cannot be replayed by these. The world itself still opens.\n";
        return exit_failure;
    }
    const Tick start = replay.world().tick();
    const Tick end = options.ticks.value_or(replay.end());
    if (end < start || end > replay.end()) {
        throw BadInput({concat("its history runs from tick ", start, " to tick ", replay.end(), ", and not to ", end),
                        options.world});
    }
    replay.run_to(start);
    RunMeter meter(replay.world());
    for (Progress progress(console.err, "tick", end, options.json);
         replay.world().tick() < end && !replay.departed_at(); progress.show(replay.world().tick())) {
        meter.time([&] { replay.run_to(replay.world().tick() + 1); });
    }
    const Scenario scenario(replay.take_world(), options.world);
    print_report({scenario, meter, {}}, format_of(options), console.out);
    if (!options.dump.empty()) {
        write_dump(scenario.world(), options.dump);
    }
    if (replay.departed_at()) {
        console.err << printable(options.world) << ": the replay does not have the hash that was stored for tick "
                    << *replay.departed_at() << '\n';
        return exit_failure;
    }
    (options.json ? console.err : console.out)
        << "Every stored hash on the way matched: " << replay.hashes_checked() << " of them.\n";
    return 0;
}

} // namespace croft
