// The `items` of a declared need or of a workshop's fuel.
#pragma once

#include <croft/content/content.hpp>
#include <croft/core/text.hpp>

namespace croft::detail {

struct ItemTicks {
    KindId kind{};
    int ticks = 0; ///< that a unit gives
};

/// Reads a table such as `{ rod = 2000 }`. It throws BadInput.
inline std::vector<ItemTicks> read_ticks_by_item(const Content& content, const Value& table) {
    std::vector<ItemTicks> items;
    for (const Value& member : table.members()) {
        const KindId kind = content.kind_named(member.key(), member);
        if (content[kind].form != Form::item) {
            member.fail(concat(in_quotes(member.key()), " is not an item: it has no \"stack\""));
        }
        items.push_back({kind, member.number(1, max_ticks)});
    }
    return items;
}

} // namespace croft::detail
