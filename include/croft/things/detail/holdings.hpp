// Who holds what, and which of that is worn.
#pragma once

#include <croft/things/pool.hpp>

#include <algorithm>
#include <span>

namespace croft::detail {

struct Holdings {
    Pool<std::vector<ThingId>> contents;
    Pool<bool> worn;
    Pool<ThingId> holders; ///< derived from `contents`

    ThingId holder(ThingId item) const {
        const ThingId* found = holders.find(item);
        return found != nullptr ? *found : ThingId{};
    }
    std::span<const ThingId> held_by(ThingId holder) const {
        const auto* held = contents.find(holder);
        return held != nullptr ? *held : std::span<const ThingId>{};
    }

    void add(ThingId item, ThingId holder) {
        holders[item] = holder;
        contents[holder].push_back(item);
    }
    void remove(ThingId item) {
        const ThingId from = holder(item);
        auto& held = contents[from];
        // From the back, where most are taken from.
        held.erase(std::ranges::find(held.rbegin(), held.rend(), item).base() - 1);
        if (held.empty()) {
            contents.erase(from);
        }
        holders.erase(item);
        worn.erase(item);
    }
};

} // namespace croft::detail
