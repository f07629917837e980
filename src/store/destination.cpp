#include "destination.hpp"

#include "connecting.hpp"

#include <croft/core/system.hpp>

namespace croft {

Destination::Destination(const std::string& path) : real_(real_path(path)), id_(file_id(real_)) {
    check_writable(real_);
    if (is_free()) {
        return;
    }
    if (!std::filesystem::is_regular_file(real_)) {
        throw BadInput({"it is not a file, and will not be replaced"});
    }
    try {
        occupant_ = connect_to_world(real_, WorldFile::Access::write);
    } catch (const InUse&) {
        throw;
    } catch (const BadInput& bad) {
        occupant_ = std::unexpected(bad.error());
    }
}

const Sql& Destination::occupant() const {
    if (!occupant_) {
        throw BadInput(occupant_.error());
    }
    return *occupant_;
}

void Destination::publish(std::optional<std::filesystem::perms> permissions,
                          const std::function<void(const Sql&)>& fill) {
    namespace fs = std::filesystem;
    const fs::path folder = fs::path(real_).parent_path();
    const std::string draft = (folder / concat(".", fs::path(real_).filename().string(), ".new")).string();
    const auto discard_draft = [&] {
        std::error_code ignored;
        fs::remove(draft, ignored);
        fs::remove(draft + "-journal", ignored);
    };
    // A draft that nobody holds was left by a crash.
    if (fs::is_regular_file(draft)) {
        Sql(draft, Sql::Mode::alone).lock_to_read();
    }
    discard_draft();
    if (!is_free()) {
        permissions = fs::status(real_).permissions();
    }
    try {
        {
            const Sql built(draft, Sql::Mode::create);
            if (permissions) {
                fs::permissions(draft, *permissions | fs::perms::owner_write);
            }
            built.run("PRAGMA journal_mode = MEMORY");
            fill(built);
        }
        if (file_id(real_) != id_) {
            throw BadInput({"another file was put there meanwhile"});
        }
        // What is beside the old file must not meet the new one, and the old one must be whole until it is replaced.
        if (occupant_) {
            occupant_->leave_wal_mode();
        }
        for (const char* suffix : {"-journal", "-wal", "-shm"}) {
            fs::remove(real_ + suffix);
        }
        fs::rename(draft, real_);
    } catch (...) {
        discard_draft();
        throw;
    }
    occupant_ = refuse("it has been replaced");
    sync_folder(folder.string());
}

void Destination::publish(std::optional<std::filesystem::perms> permissions, const Contents& contents) {
    publish(permissions, [&](const Sql& built) { write_contents(built, contents); });
}

} // namespace croft
