// The health that things have lost. It is kept by id, one step away, as every stroke of work on a thing asks for it.
#pragma once

#include <croft/things/pool.hpp>

namespace croft::detail {

/// Its things are alive. Lanes may set different ones at once.
class Wounds {
public:
    int of(ThingId thing) const {
        const Wound* found = wounds_.find(thing.index);
        return found != nullptr && found->generation == thing.generation ? found->amount : 0;
    }
    /// 0 makes it whole.
    void set(ThingId thing, int amount) {
        if (amount != of(thing)) {
            wounds_.make_room_for(thing.index);
            wounds_.edit(thing.index) = {thing.generation, amount};
        }
    }
    void prefetch(std::uint32_t index) const { __builtin_prefetch(wounds_.find(index)); }

    /// It is saved as a `Pool<int>` is. `check(thing, amount)` is called for each that is loaded.
    void fields(Visitor& visit, const std::function<void(ThingId, int)>& check);

private:
    struct Wound {
        std::uint32_t generation = 0; ///< so that a snapshot in the background can give the whole id
        int amount = 0;
    };

    Pages<Wound, 256> wounds_;
};

} // namespace croft::detail
