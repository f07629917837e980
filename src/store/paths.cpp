#include "paths.hpp"

#include <croft/store/world_file.hpp>

#include <sqlite3.h>
#include <sys/stat.h>

namespace croft {
namespace {

/// `what` is how a message names the path.
void check_access(const std::string& path, std::string_view what) {
    sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
    int allowed = 0;
    errno = 0;
    system->xAccess(system, path.c_str(), SQLITE_ACCESS_READWRITE, &allowed);
    if (allowed == 0) {
        throw BadInput({concat(what, errno == EROFS ? " is on a read-only disk" : " is read-only for this user")});
    }
}

} // namespace

std::optional<FileId> file_id(const std::string& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
        return std::nullopt;
    }
    return FileId{status.st_dev, status.st_ino};
}

std::string real_path(const std::string& path) {
    namespace fs = std::filesystem;
    constexpr int most_links = 40;
    fs::path real = fs::absolute(path);
    for (int links = 0; fs::is_symlink(real); ++links) {
        if (links == most_links) {
            throw BadInput({"it is a link that leads round in a circle"});
        }
        real = real.parent_path() / fs::read_symlink(real);
    }
    return fs::weakly_canonical(real).string();
}

void check_is_file(const std::string& path) {
    if (!std::filesystem::is_regular_file(path)) {
        throw BadInput(
            {std::filesystem::exists(path) ? "it is not a file, and so not a Croft world" : "there is no such file"});
    }
}

void check_writable(const std::string& real) {
    namespace fs = std::filesystem;
    if (fs::exists(real)) {
        // The system lets root write to anything, but a file with no write permission is meant to stay as it is.
        constexpr auto write = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
        if ((fs::status(real).permissions() & write) == fs::perms::none) {
            throw BadInput({"it is read-only"});
        }
        check_access(real, "it");
    }
    // The journal, and the draft of a new file, go beside it.
    const fs::path folder = fs::path(real).parent_path();
    if (!fs::is_directory(folder)) {
        throw BadInput({"its folder does not exist"});
    }
    check_access(folder.string(), "its folder");
    if (const std::string journal = real + "-journal"; fs::exists(real) && fs::exists(journal)) {
        check_access(journal, concat("its journal, ", printable(journal), ","));
    }
}

std::string labelled_path(const std::string& path, const std::string& label, int number) {
    const std::string stem = std::filesystem::path(path).replace_extension().string();
    return concat(stem, ".", label, number > 1 ? concat("-", number) : "", WorldFile::extension);
}

} // namespace croft
