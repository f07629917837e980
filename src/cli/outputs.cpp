#include "commands.hpp"

#include <filesystem>

namespace croft {

void check_outputs(std::span<const std::string> outputs, std::span<const std::string> inputs) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    std::vector<fs::path> taken;
    for (const std::string& output : outputs) {
        if (output.empty()) {
            continue;
        }
        const fs::path path = fs::weakly_canonical(fs::absolute(output, ignored), ignored);
        if (std::ranges::any_of(inputs,
                                [&](const std::string& input) { return fs::equivalent(input, output, ignored); })) {
            throw BadInput({"this is one of the files being read, and will not be written over", output});
        }
        if (std::ranges::contains(taken, path)) {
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
