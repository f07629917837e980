// What users can get wrong is an Error, returned in a Result. What a program gets wrong fails `require`, which throws
// std::logic_error in every kind of build.
#pragma once

#include <croft/core/detail/compiler.hpp>

#include <exception>
#include <expected>
#include <string>
#include <utility>
#include <vector>

namespace croft {

struct Error {
    std::string cause{};
    std::string file{};
    int line = 0;

    /// "FILE:LINE: cause", without the parts that are unknown.
    std::string text() const;
};

template <class T = void>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> refuse(std::string cause) {
    return std::unexpected(Error{.cause = std::move(cause)});
}

/// Carries an Error out of nested readers, up to the `catch_bad_input` in the public function that called them.
class BadInput : public std::exception {
public:
    explicit BadInput(Error error) : error_(std::move(error)) {}
    const Error& error() const { return error_; }
    const char* what() const noexcept override { return error_.cause.c_str(); }

private:
    Error error_;
};

template <class Read>
auto catch_bad_input(const Read& read) -> Result<decltype(read())> {
    try {
        if constexpr (std::is_void_v<decltype(read())>) {
            read();
            return {};
        } else {
            return read();
        }
    } catch (const BadInput& bad) {
        return std::unexpected(bad.error());
    }
}

template <class T>
T or_throw(Result<T> result) {
    if (!result) {
        throw BadInput(std::move(result.error()));
    }
    return std::move(result).value();
}

[[noreturn]] void fail_requirement(const char* rule);

inline void require(bool holds, const char* rule) {
    if (!holds) [[unlikely]] {
        fail_requirement(rule);
    }
}

/// What an audit found to be wrong, one sentence each.
using Violations = std::vector<std::string>;
/// An audit may stop listing once it has this many.
inline constexpr std::size_t max_violations = 100;

} // namespace croft
