// A place where a new world file is about to go. A world that is there is held meanwhile, which shuts others out.
// Every failure throws BadInput or filesystem_error.
#pragma once

#include "paths.hpp"
#include "tables.hpp"

namespace croft {

class Destination {
public:
    /// Refuses a place that is read-only or in use.
    explicit Destination(const std::string& path);

    bool is_free() const { return !id_; }
    /// The world that is there. It throws the reason if that is not a world.
    const Sql& occupant() const;

    /// Has `fill` make a database beside the place, and moves that into it all at once. It gets the permissions of the
    /// file that it replaces, or else those given, or else the usual ones.
    void publish(std::optional<std::filesystem::perms> permissions, const std::function<void(const Sql&)>& fill);
    void publish(std::optional<std::filesystem::perms> permissions, const Contents& contents);

private:
    std::string real_;
    std::optional<FileId> id_;
    Result<Sql> occupant_ = refuse("there is no such file");
};

} // namespace croft
