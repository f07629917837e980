// A table of the section `presentation`, in which every key may be left out.
#pragma once

#include <croft/content/presentation.hpp>
#include <croft/core/text.hpp>

namespace croft {

/// The accessors throw BadInput. `false` counts as left out, so that a layer can take back what an earlier one gave.
class Declaration {
public:
    Declaration(const Value& table, const Keys& keys) : table_(table.allow(keys)) {}

    const Value* find(std::string_view key) const {
        const Value* value = table_.find(key);
        return value != nullptr && !value->is_false() ? value : nullptr;
    }
    std::span<const Value> each(std::string_view key) const {
        return find(key) != nullptr ? find(key)->one_or_more() : std::span<const Value>{};
    }
    bool flag(std::string_view key) const { return table_.flag(key); }
    /// As it was typed.
    std::string words(std::string_view key, const std::string& absent = "") const {
        return find(key) != nullptr ? printable(find(key)->text()) : absent;
    }
    std::string name(std::string_view key) const { return folded(words(key)); }
    Keys names(std::string_view key) const {
        Keys all;
        for (const Value& value : each(key)) {
            all.push_back(printable(value.name()));
        }
        return all;
    }
    std::optional<int> number(std::string_view key, int low, int high) const {
        return find(key) != nullptr ? std::optional(find(key)->number(low, high)) : std::nullopt;
    }
    std::optional<Presentation::Colour> colour(std::string_view key) const {
        return find(key) != nullptr ? std::optional(read_colour(find(key)->name(), *find(key))) : std::nullopt;
    }
    Presentation::Picture picture(std::string_view key) const {
        return find(key) != nullptr ? Shape::read(*find(key)) : Presentation::Picture{};
    }

private:
    const Value& table_;
};

/// An empty table if it is not declared.
inline const Value& part_of(const Value& declared, std::string_view name) {
    static const Value empty;
    const Value* part = declared.find(name);
    return part != nullptr ? *part : empty;
}

template <class Read>
auto read_by_name(const Value& part, Read read) {
    Presentation::ByName<std::invoke_result_t<Read, const Value&>> all;
    for (const Value& entry : part.members()) {
        if (!entry.is_false()) {
            all[printable(entry.key())] = read(entry);
        }
    }
    return all;
}

} // namespace croft
