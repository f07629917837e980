#include "commands.hpp"

#include <croft/store/world_file.hpp>

namespace croft {

int backup_command(const std::string& world, const std::string& copy, Console console) {
    if (const Result<> copied = WorldFile::back_up(world, copy); !copied) {
        if (copied.error().file == world) {
            throw BadInput(copied.error());
        }
        throw WriteFailure(copied.error());
    }
    console.out << printable(world) << " is backed up in " << printable(copy) << '\n';
    return 0;
}

} // namespace croft
