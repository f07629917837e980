// Text that a caller hands to the engine. None of these types can be left pointing at a string that has gone.
#pragma once

#include <croft/core/detail/compiler.hpp>

#include <concepts>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace croft {

/// A copy of any text. Unlike a `std::string`, it is made from a `std::string_view` without a cast.
class Text : public std::string {
public:
    Text() = default;
    Text(std::string text) : std::string(std::move(text)) {}
    Text(std::string_view text) : std::string(text) {}
    Text(const char* text) : std::string(text) {}
};

/// Text that is known when the program is compiled, and so lasts as long as it runs.
class Literal : public std::string_view {
public:
    constexpr Literal() = default;
    consteval Literal(const char* text) : std::string_view(text) {}
    consteval Literal(std::string_view text) : std::string_view(text) {}
};

/// A callback that says why something cannot be done, or gives empty text if it can. It may return any type of text.
/// Most callers only ask whether there is a reason, and that copies nothing.
template <class... Arguments>
class WhyNot {
public:
    WhyNot() = default;
    WhyNot(std::nullptr_t) {}
    template <std::invocable<Arguments...> Callback>
        requires(!std::same_as<Callback, WhyNot>)
    WhyNot(Callback callback)
        : ask_([callback = std::move(callback)](Arguments... arguments, std::string* copy) mutable {
              const auto& answer = callback(arguments...);
              const std::string_view reason = answer;
              if (copy != nullptr) {
                  *copy = reason;
              }
              return !reason.empty();
          }) {}

    explicit operator bool() const { return static_cast<bool>(ask_); }
    /// False if there is no callback.
    bool objects(Arguments... arguments) const { return ask_ && ask_(arguments..., nullptr); }
    /// Empty if there is no callback.
    std::string operator()(Arguments... arguments) const {
        std::string reason;
        if (ask_) {
            ask_(arguments..., &reason);
        }
        return reason;
    }

private:
    std::function<bool(Arguments..., std::string*)> ask_;
};

} // namespace croft

// Each converts to the other, so range algorithms must be told which to compare them as.
template <>
struct std::common_type<croft::Text, std::string_view> : std::type_identity<std::string_view> {};
template <>
struct std::common_type<std::string_view, croft::Text> : std::type_identity<std::string_view> {};
