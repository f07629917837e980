#include "faulty_disk.hpp"

#include <sqlite3.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

namespace croft {

struct FaultyDisk::State {
    Fault fault{};
    int at = 0;
    int operations = 0;
    sqlite3_vfs* real = sqlite3_vfs_find(nullptr);
    sqlite3_vfs vfs = *real;
    const sqlite3_io_methods* real_methods = nullptr;
    /// One table for each that the real files have, as SQLite locks databases but not their journals.
    std::map<const sqlite3_io_methods*, sqlite3_io_methods> methods;
    std::map<sqlite3_file*, std::string> paths;
    /// What each file that has been written to since its last sync would hold after a power cut.
    std::map<std::string, std::string> lasting;

    bool is_cut() const { return fault >= Fault::power_cut && operations > at; }
    bool fails() { return fault == Fault::full_once ? operations++ == at : operations++ >= at; }
    std::string& lasting_of(sqlite3_file* file) {
        const auto [entry, added] = lasting.try_emplace(paths.at(file));
        sqlite3_int64 size = 0;
        if (added && real_methods->xFileSize(file, &size) == SQLITE_OK) {
            entry->second.resize(size);
            real_methods->xRead(file, entry->second.data(), static_cast<int>(size), 0);
        }
        return entry->second;
    }
};

namespace {

FaultyDisk::State& disk() {
    return *static_cast<FaultyDisk::State*>(sqlite3_vfs_find("faulty")->pAppData);
}

int faulty_write(sqlite3_file* file, const void* bytes, int length, sqlite3_int64 offset) {
    if (disk().fails()) {
        return SQLITE_FULL;
    }
    std::string& lasting = disk().lasting_of(file);
    if (disk().fault == FaultyDisk::Fault::torn_power_cut && (disk().operations + disk().at) % 2 == 0) {
        lasting.resize(std::max<std::size_t>(lasting.size(), offset + length));
        lasting.replace(offset, length, static_cast<const char*>(bytes), length);
    }
    return disk().real_methods->xWrite(file, bytes, length, offset);
}

int faulty_truncate(sqlite3_file* file, sqlite3_int64 size) {
    if (disk().fails()) {
        return SQLITE_IOERR_TRUNCATE;
    }
    disk().lasting_of(file);
    return disk().real_methods->xTruncate(file, size);
}

/// The real sync is left out, as only its effect on `lasting` matters.
int faulty_sync(sqlite3_file* file, int /*flags*/) {
    if (disk().fails()) {
        return SQLITE_IOERR_FSYNC;
    }
    disk().lasting.erase(disk().paths.at(file));
    return SQLITE_OK;
}

int faulty_delete(sqlite3_vfs* /*vfs*/, const char* path, int /*sync*/) {
    if (disk().fails() && disk().is_cut()) {
        return SQLITE_IOERR_DELETE;
    }
    disk().lasting.erase(path);
    return disk().real->xDelete(disk().real, path, 0);
}

int faulty_open(sqlite3_vfs* /*vfs*/, const char* path, sqlite3_file* file, int flags, int* given) {
    const int code = disk().real->xOpen(disk().real, path, file, flags, given);
    if (code == SQLITE_OK && path != nullptr) {
        disk().paths[file] = path;
        disk().real_methods = file->pMethods;
        sqlite3_io_methods& methods = disk().methods.try_emplace(file->pMethods, *file->pMethods).first->second;
        methods.xWrite = faulty_write;
        methods.xTruncate = faulty_truncate;
        methods.xSync = faulty_sync;
        file->pMethods = &methods;
    }
    return code;
}

} // namespace

FaultyDisk::FaultyDisk(Fault fault, int at) : state_(std::make_unique<State>(fault, at)) {
    state_->vfs.zName = "faulty";
    state_->vfs.pAppData = state_.get();
    state_->vfs.xOpen = faulty_open;
    state_->vfs.xDelete = faulty_delete;
    sqlite3_vfs_register(&state_->vfs, 1);
}

FaultyDisk::~FaultyDisk() {
    sqlite3_vfs_unregister(&state_->vfs);
    sqlite3_vfs_register(state_->real, 1);
    for (const auto& [path, bytes] : state_->lasting) {
        if (std::error_code ignored; state_->is_cut() && std::filesystem::exists(path, ignored)) {
            std::ofstream(path, std::ios::binary) << bytes;
        }
    }
}

bool FaultyDisk::has_struck() const {
    return state_->operations > state_->at;
}

} // namespace croft
