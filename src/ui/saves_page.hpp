// The list of saved worlds, with their pictures and dates.
#pragma once

#include "thumbnail.hpp"

#include <filesystem>

namespace croft {

class SavesPage {
public:
    /// Reads the folder.
    SavesPage();

    /// Gives the path of one that is chosen, or else nothing. A failure to delete one goes in `message`.
    std::string show(std::string& message);

private:
    struct Entry {
        std::filesystem::path path;
        std::string date;
        bool has_looked_for_picture = false;
        std::unique_ptr<ShownThumbnail> picture{};
    };

    static void show_picture(Entry& entry);

    std::vector<Entry> entries_;
    std::filesystem::path doomed_; ///< whose deletion is yet to be confirmed
};

} // namespace croft
