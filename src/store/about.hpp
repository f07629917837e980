// Turning the store's exceptions into the errors that its callers get.
#pragma once

#include <croft/core/error.hpp>
#include <croft/core/text.hpp>

#include <filesystem>

namespace croft {

/// Gives any failure the file's name. A file from a stranger may hold a world that breaks a rule's `require`.
template <class Work>
auto about(const std::string& path, const Work& work) -> Result<decltype(work())> {
    try {
        return catch_bad_input(work).transform_error(
            [&](const Error& error) { return Error{error.file.empty() ? error.cause : error.text(), path}; });
    } catch (const std::filesystem::filesystem_error& fault) {
        return std::unexpected(Error{fault.code().message(), path});
    } catch (const std::logic_error& fault) {
        return std::unexpected(Error{concat("it is damaged: ", fault.what()), path});
    }
}

inline Error unwritten(Error error) {
    error.cause = "cannot write it: " + error.cause;
    return error;
}

} // namespace croft
