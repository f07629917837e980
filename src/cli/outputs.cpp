#include "outputs.hpp"

#include "commands.hpp"

#include <croft/store/world_file.hpp>

#include <filesystem>
#include <fstream>

namespace croft {
namespace {

/// Where a write would land: at the end of any links, even if nothing is there yet.
std::filesystem::path destination_of(const std::string& output) {
    namespace fs = std::filesystem;
    constexpr int most_links = 40;
    std::error_code ignored;
    fs::path path = fs::absolute(output, ignored);
    for (int links = 0; links < most_links && fs::is_symlink(path, ignored); ++links) {
        path = path.parent_path() / fs::read_symlink(path, ignored);
    }
    return fs::weakly_canonical(path, ignored);
}

/// A pipe or a device is not, and must not be read to find out what it holds.
bool is_file_with_contents(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) && !std::filesystem::is_empty(path, ignored);
}

bool holds_world(const std::string& path) {
    return is_file_with_contents(path) && WorldFile::looks_like_one(path);
}

bool holds_private_key(const std::string& path) {
    if (!is_file_with_contents(path)) {
        return false;
    }
    std::string start(std::size_t{64} << 10, ' ');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start.contains("\n-----BEGIN PRIVATE KEY-----");
}

/// Empty if nothing would be lost by writing there.
std::string_view what_is_kept_in(const std::string& path) {
    if (holds_world(path)) {
        return "a saved world";
    }
    if (holds_private_key(path)) {
        return "a server's keys file";
    }
    // These come and go while a world is open, so their names count even when they are not there.
    for (const auto& [suffix, what] : {std::pair<std::string_view, std::string_view>{"-journal", "a world's journal"},
                                       {"-wal", "a world's journal"},
                                       {"-shm", "a world's journal"},
                                       {".keys", "a server's keys file"}}) {
        if (path.ends_with(suffix) && holds_world(path.substr(0, path.size() - suffix.size()))) {
            return what;
        }
    }
    return {};
}

} // namespace

void protect_saves(std::span<const std::string> reports) {
    for (const std::string& report : reports) {
        if (report.empty()) {
            continue;
        }
        for (const std::string& path : {report, destination_of(report).string()}) {
            if (const std::string_view what = what_is_kept_in(path); !what.empty()) {
                throw BadInput({concat("this is ", what, ", and will not be written over"), report});
            }
        }
    }
}

void check_outputs(std::span<const std::string> outputs, std::span<const std::string> inputs) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    std::vector<fs::path> taken;
    for (const std::string& output : outputs) {
        // Writing to a pipe or a device replaces nothing, so outputs may share one.
        if (output.empty() || fs::is_other(output, ignored)) {
            continue;
        }
        const fs::path path = destination_of(output);
        const auto is_output = [&](const fs::path& other) { return fs::equivalent(other, output, ignored); };
        if (std::ranges::any_of(inputs, is_output)) {
            throw BadInput({"this is one of the files being read, and will not be written over", output});
        }
        if (std::ranges::contains(taken, path) || std::ranges::any_of(taken, is_output)) {
            throw BadInput({"this is named for two different outputs", output});
        }
        if (fs::is_directory(output, ignored)) {
            throw WriteFailure(output, "it is a folder");
        }
        if (!fs::is_directory(fs::absolute(output, ignored).parent_path(), ignored)) {
            throw WriteFailure(output, "its folder does not exist");
        }
        taken.push_back(path);
    }
}

} // namespace croft
