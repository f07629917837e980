// Finding the stacks of a pile that are not wholly claimed.
//
// Pawns claim a pile from the top, so under a crowd each would pass over all that the others have claimed. How far that
// goes is therefore remembered for as long as nothing can have freed any of it. No answer depends on that memory.
#pragma once

#include <croft/work/workforce.hpp>

#include <map>
#include <mutex>

namespace croft {

/// It may be used on several threads at once.
class SpareStacks {
public:
    explicit SpareStacks(const Workforce& work) : work_(work), things_(work.things()) {}

    /// The newest stack of a kind on a cell that has unclaimed units and is `wanted`; or none.
    ThingId find(Cell cell, KindId kind, auto&& wanted) const {
        if (things_.content()[kind].form != Form::item) {
            return {};
        }
        for (Index::Key key = first_spare(cell, kind); key != Index::none; key = next_spare(key)) {
            if (wanted(things_.from_key(key))) {
                return things_.from_key(key);
            }
        }
        return {};
    }
    ThingId find(Cell cell, KindId kind) const {
        return find(cell, kind, [](ThingId) { return true; });
    }
    /// The same, of those that a faction may use.
    ThingId find_for(FactionId faction, Cell cell, KindId kind, auto&& wanted) const {
        return find(cell, kind, [&](ThingId item) { return may_use(faction, things_.owner(item)) && wanted(item); });
    }
    ThingId find_for(FactionId faction, Cell cell, KindId kind) const {
        return find_for(faction, cell, kind, [](ThingId) { return true; });
    }

private:
    bool is_spare(Index::Key key) const;
    Index::Key spare_from(Index::Key key) const;
    Index::Key next_spare(Index::Key key) const { return spare_from(things_.index().next(key)); }
    Index::Key first_spare(Cell cell, KindId kind) const;

    const Workforce& work_;
    const Things& things_;
    mutable std::mutex mutex_;
    mutable Workforce::Lull lull_;
    /// For some piles: in that lull, every stack above this one is claimed.
    mutable std::map<std::pair<Cell, KindId>, Index::Key> claimed_above_;
};

} // namespace croft
