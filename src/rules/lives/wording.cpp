#include <croft/core/text.hpp>
#include <croft/rules/story/lives.hpp>

namespace croft {

std::string spaced(std::string name) {
    std::ranges::replace(name, '_', ' ');
    return name;
}

std::string with_article(std::string_view noun) {
    return concat(noun.find_first_of("aeiou") == 0 ? "an " : "a ", noun);
}

std::string listed(std::span<const std::string> parts) {
    std::string text;
    for (const std::string& part : parts) {
        text += concat(text.empty() ? "" : ", ", spaced(part));
    }
    return text;
}

std::span<const Value> members_under(const Value& table, std::string_view key) {
    const Value* value = table.find(key);
    return value != nullptr && !value->is_false() ? value->members() : std::span<const Value>{};
}

Keys names_under(const Value& table, std::string_view key) {
    Keys names;
    if (const Value* value = table.find(key); value != nullptr && !value->is_false()) {
        std::ranges::transform(value->one_or_more(), std::back_inserter(names), &Value::name);
    }
    return names;
}

} // namespace croft
