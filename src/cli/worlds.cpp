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
#ifdef SIGXFSZ
    // A limit on the size of files is then a failed write, like a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

Interruptions::~Interruptions() {
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
}

bool Interruptions::came() {
    return interrupted;
}

} // namespace croft
