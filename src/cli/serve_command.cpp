#include "outputs.hpp"
#include "worlds.hpp"

#include <croft/net/server.hpp>

#include <filesystem>
#include <mutex>
#include <thread>

namespace croft {

int serve_command(const ServeOptions& options, const Rules& rules, Console console) {
    std::error_code ignored;
    const bool resumes = std::filesystem::exists(options.save, ignored);
    const std::string keys_file = options.save + ".keys";
    const std::string admin_file = options.save + ".admin-invite";
    if (resumes && !WorldFile::looks_like_one(options.save)) {
        throw BadInput({"it is not a Croft world", options.save});
    }
    protect_saves(std::array{admin_file, options.invite_file});
    std::string source = options.world;
    if (resumes) {
        // Made absolute, so that a file with the name of a scenario is still the file.
        source = std::filesystem::absolute(options.save).string();
    } else if (source.empty()) {
        source = default_world(or_throw(presentation_for(rules)).game.serve, rules);
    }
    OpenWorld opened = OpenWorld::open(source, options.save, rules, {.threads = options.threads}, console);
    check_outputs(std::array{resumes ? "" : options.save, keys_file, admin_file, options.invite_file},
                  opened.scenario.files());
    console.note_interruptions();
    opened.save_to(options.save, false);

    std::mutex printing;
    // The game goes on if nobody is reading.
    const auto print = [&](std::ostream& stream, const std::string& line) {
        const std::scoped_lock lock(printing);
        const bool printed = (stream << line << '\n' << std::flush).good();
        stream.clear();
        return printed;
    };
    const auto log = [&](const std::string& line) { print(console.err, line); };
    const auto publish = [&](const std::string& invite) {
        if (options.invite_file.empty() && !print(console.out, "invite: " + invite)) {
            log("The invite cannot be printed, since the standard output is full or closed. See --invite-file.");
        }
    };
    log(concat(resumes ? "Resuming " : "Starting ", printable(options.save), " at tick ",
               opened.scenario.world().tick()));
    Host host(opened.scenario.take_world(), std::move(opened.file), log);
    auto server = Server::start(host, {keys_file, options.listen, options.port, options.advertise, log, publish,
                                       options.invite_file, admin_file});
    if (!server) {
        throw WriteFailure(server.error());
    }
    log("The admins' invite is in " + printable(admin_file));
    publish((*server)->invite());
    while (!console.was_interrupted() && host.is_running()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    server->reset();
    or_write_failure(host.stop());
    log(concat("Saved at tick ", host.world().tick(), " in ", printable(host.path())));
    return 0;
}

} // namespace croft
