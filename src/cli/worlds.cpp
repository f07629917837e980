#include "worlds.hpp"

#include <atomic>
#include <csignal>
#include <filesystem>

namespace croft {
namespace {

// A signal's handler can reach nothing else.
std::atomic<bool> interrupted;

void note_interruption(int signal) {
    interrupted = true;
    std::signal(signal, SIG_DFL);
}

#ifndef _WIN32
/// A terminal that closes sends it twice, once through the shell, so the second must not end the program.
void note_hangup(int /*signal*/) {
    interrupted = true;
}
#endif

/// A closed pipe, or a limit on the size of files, is then a failed write, like a full disk.
void survive_failed_writes() {
#ifndef _WIN32
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

} // namespace

bool is_same_file(const std::string& a, const std::string& b) {
    std::error_code ignored;
    return std::filesystem::equivalent(a, b, ignored);
}

void or_write_failure(const Result<>& result) {
    if (!result) {
        throw WriteFailure(result.error());
    }
}

OpenWorld OpenWorld::open(const std::string& name, const std::string& save, const Rules& rules,
                          const ScenarioOptions& options, Console console) {
    if (!save.empty()) {
        // Loading may already write to the file, and print notes.
        survive_failed_writes();
    }
    if (is_built_in(name) || !WorldFile::looks_like_one(name)) {
        return {std::nullopt, or_throw(Scenario::open(name, rules, options))};
    }
    if (options.seed || !options.settings.empty()) {
        throw BadInput({"--seed and --set are for scenarios: a saved world keeps what it has", name});
    }
    WorldFile file =
        or_throw(WorldFile::open(name, is_same_file(name, save) ? WorldFile::Access::write : WorldFile::Access::read));
    auto world = or_throw(file.load(rules, options.threads));
    for (const std::string& note : file.notes()) {
        console.err << printable(name) << ": " << note << '\n';
    }
    return {std::move(file), {std::move(world), name}};
}

void OpenWorld::save_to(const std::string& path, bool force) {
    if (file && is_same_file(file->path(), path)) {
        return;
    }
    if (std::error_code ignored;
        std::filesystem::exists(path, ignored) && !(force && std::filesystem::is_regular_file(path, ignored))) {
        throw BadInput(
            {force ? "it is not a file, and will not be replaced" : "it already exists; give --force to replace it",
             path});
    }
    auto created = WorldFile::create(path, scenario.world(), file ? &*file : nullptr);
    if (!created) {
        throw WriteFailure(created.error());
    }
    file = std::move(*created);
}

Interruptions::Interruptions() {
    interrupted = false;
    std::signal(SIGINT, note_interruption);
    std::signal(SIGTERM, note_interruption);
#ifndef _WIN32
    // Under nohup it is ignored, and stays so.
    on_hangup_ = std::signal(SIGHUP, SIG_IGN);
    if (on_hangup_ != SIG_IGN) {
        std::signal(SIGHUP, note_hangup);
    }
#endif
    survive_failed_writes();
}

Interruptions::~Interruptions() {
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
#ifndef _WIN32
    std::signal(SIGHUP, on_hangup_);
#endif
}

bool Interruptions::came() {
    return interrupted;
}

} // namespace croft
