// Where world files are, and who may write to them. Every failure throws BadInput or filesystem_error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace croft {

/// Tells a file from another that has taken its name.
struct FileId {
    std::uint64_t device = 0;
    std::uint64_t number = 0;

    friend bool operator==(FileId, FileId) = default;
};

/// None if nothing is there. Links are followed.
std::optional<FileId> file_id(const std::string& path);
/// Absolute, with every link followed, even one that leads to no file yet.
std::string real_path(const std::string& path);
/// Refuses a path that names no file.
void check_is_file(const std::string& path);
/// Refuses a world file that cannot be written, or made. `real` is a `real_path`.
void check_writable(const std::string& real);
/// NAME.LABEL.croft, beside NAME.croft. From 2 on, `number` is added to the label.
std::string labelled_path(const std::string& path, const std::string& label, int number);

} // namespace croft
