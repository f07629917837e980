// Who holds what, and which of that is worn.
#pragma once

#include <croft/spatial/index.hpp>
#include <croft/things/pool.hpp>

#include <algorithm>
#include <span>

namespace croft::detail {

class Holdings {
public:
    /// A list is kept when it empties, as its holder will most likely fill it again.
    Pool<std::vector<ThingId>> contents;
    Pool<bool> worn;

    /// `Index::none` if it is not held.
    Index::Key holder(Index::Key item) const {
        const Index::Key* found = holders_.find(item);
        return found != nullptr ? *found : Index::none;
    }
    std::span<const ThingId> held_by(ThingId holder) const {
        const auto* held = contents.find(holder);
        return held != nullptr ? *held : std::span<const ThingId>{};
    }

    void add(ThingId item, ThingId holder) {
        set_holder(item, holder);
        contents[holder].push_back(item);
    }
    void remove(ThingId item, ThingId holder) {
        auto& held = contents[holder];
        // From the back, where most are taken from.
        held.erase(std::ranges::find(held.rbegin(), held.rend(), item).base() - 1);
        holders_.edit(item.index) = Index::none;
        worn.erase(item);
    }

    /// After loading.
    void rebuild(const std::function<bool(ThingId)>& can_hold, const std::function<bool(ThingId)>& can_be_held) {
        holders_ = {};
        contents.each([&](ThingId holder, const std::vector<ThingId>& held) {
            require(can_hold(holder), "a thing holds others that cannot");
            for (const ThingId item : held) {
                require(can_be_held(item) && this->holder(item.index) == Index::none, "a thing is held that cannot be");
                set_holder(item, holder);
            }
        });
    }

private:
    void set_holder(ThingId item, ThingId holder) {
        holders_.make_room_for(item.index, Index::none);
        holders_.edit(item.index) = holder.index;
    }

    Pages<Index::Key, 256> holders_; ///< by item
};

} // namespace croft::detail
