#include "worlds.hpp"

#include <croft/core/system.hpp>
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
    // Made absolute, so that a file with the name of a scenario is still the file.
    const std::string source = resumes ? std::filesystem::absolute(options.save).string() : options.world;
    OpenWorld opened = OpenWorld::open(source, options.save, rules, {.threads = options.threads}, console);
    check_outputs(std::array{resumes ? "" : options.save, keys_file, admin_file, options.invite_file},
                  opened.scenario.files());
    const Interruptions interruptions;
    opened.save_to(options.save, false);

    std::mutex printing;
    const auto log = [&](const std::string& line) {
        const std::scoped_lock lock(printing);
        console.err << line << '\n' << std::flush;
    };
    const auto publish = [&](const std::string& invite) {
        if (!options.invite_file.empty()) {
            write_private_file(options.invite_file, invite + "\n");
            return;
        }
        const std::scoped_lock lock(printing);
        console.out << "invite: " << invite << '\n' << std::flush;
    };
    log(concat(resumes ? "Resuming " : "Starting ", printable(options.save), " at tick ",
               opened.scenario.world().tick()));
    Host host(opened.scenario.take_world(), std::move(opened.file), log);
    auto server = Server::start(host, {keys_file, options.listen, options.port, options.advertise, log, publish});
    or_write_failure(server.and_then([&](const auto& started) {
        return catch_bad_input([&] {
            write_private_file(admin_file, started->admin_invite() + "\n");
            log("The admins' invite is in " + printable(admin_file));
            publish(started->invite());
        });
    }));
    while (!Interruptions::came() && host.is_running()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    server->reset();
    or_write_failure(host.stop());
    log(concat("Saved at tick ", host.world().tick()));
    return 0;
}

} // namespace croft
