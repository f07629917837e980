// Moving things between cells, holders and stacks.
#include <croft/core/spiral.hpp>
#include <croft/core/text.hpp>
#include <croft/things/things.hpp>

#include <ranges>

namespace croft {

Cell Things::landing(KindId kind, Cell cell) const {
    const auto steering = hooks_.steering.of(kind);
    return steering.empty() || !*steering.back() ? cell : (*steering.back())(kind, cell);
}

void Things::attach(ThingId thing, Cell cell, ThingId holder) {
    if (holder) {
        holdings_.add(thing, holder);
    } else {
        index_.insert(thing.index, kind_id(thing).index, cell);
    }
}

void Things::detach(ThingId thing) {
    if (index_.contains(thing.index)) {
        index_.erase(thing.index);
    } else {
        holdings_.remove(thing, holder(thing));
    }
}

ThingId Things::take(ThingId item, int count, Cell cell, ThingId holder) {
    require(kind(item).form == Form::item, "only items can be split or held");
    require(count >= 1 && count <= this->count(item), "a stack cannot give more than it has");
    if (count == this->count(item)) {
        log(Change::What::left, item);
        detach(item);
        attach(item, cell, holder);
        log(Change::What::arrived, item);
        for (Watcher* watcher : hooks_.watchers.of(kind_id(item))) {
            watcher->placed(item);
        }
        return item;
    }
    recount(item, -count);
    Record split = record(item);
    split.count = static_cast<std::uint16_t>(count);
    const ThingId part = add_record(split);
    attach(part, cell, holder);
    wounds_.set(part, wounds_.of(item));
    log(Change::What::arrived, part);
    for (Watcher* watcher : hooks_.watchers.of(kind_id(item))) {
        watcher->created(part, item);
    }
    return part;
}

void Things::hand_to(ThingId item, int count, ThingId holder) {
    const Kind& holders_kind = kind(holder);
    require(holders_kind.form != Form::item, "an item cannot hold things");
    require_in_reach(holder);
    if (this->holder(item) == holder) {
        return;
    }
    const bool adopts = !owner(item) && (holders_kind.works || holders_kind.form != Form::creature);
    const FactionId new_owner = adopts ? owner(holder) : owner(item);
    const Ware handed = ware(item);
    // Only a holder's last few stacks are tried, so that filling a great store takes no longer as it fills.
    const auto held = held_by(holder);
    for (const ThingId stack : held.last(std::min<std::size_t>(held.size(), 16))) {
        const int joining = std::min(count, kind(stack).stack - this->count(stack));
        if (joining > 0 && ware(stack) == handed && owner(stack) == new_owner && !is_worn(stack)) {
            pour(item, joining, stack);
            count -= joining;
        }
    }
    if (count > 0) {
        set_owner(take(item, count, {}, holder), new_owner);
    }
}

ThingId Things::put_down(ThingId item, int count, Cell cell) {
    require(map_.size().contains(cell), "the cell is off the map");
    require_in_reach(Area::of(cell));
    return take(item, count, cell, {});
}

void Things::merge(ThingId item, int count, ThingId into) {
    require(can_merge(item, into), "only different stacks of one kind, owner and variant can merge");
    pour(item, count, into);
}

/// Merges, whoever the owners are.
void Things::pour(ThingId item, int count, ThingId into) {
    require(count >= 1 && count <= this->count(item) && this->count(into) + count <= kind(into).stack,
            "the units do not fit");
    require_in_reach(item);
    require_in_reach(into);
    for (Watcher* watcher : hooks_.watchers.of(kind_id(item))) {
        watcher->merging(item, count, into);
    }
    if (health(item) != health(into)) {
        // Rounded down, so that merging mends nothing.
        const std::int64_t total = std::int64_t{health(item)} * count + std::int64_t{health(into)} * this->count(into);
        wounds_.set(into, kind(into).health - static_cast<int>(total / (count + this->count(into))));
    }
    recount(into, count);
    if (count < this->count(item)) {
        recount(item, -count);
        return;
    }
    const std::string label(name(item));
    remove(item, "merged");
    if (!label.empty() && name(into).empty()) {
        names_.give(into, label);
    }
}

void Things::wear(ThingId item) {
    require(static_cast<bool>(holder(item)), "only what is held can be worn");
    log(Change::What::recounted, item);
    holdings_.worn[item] = true;
}

void Things::spill(ThingId holder) {
    if (held_by(holder).empty()) {
        return;
    }
    for (const ThingId item : cargo(holder) | std::views::reverse) {
        put_down(item, count(item), landing(kind_id(item), cell(holder)));
    }
}

Result<> Things::move_to(ThingId thing, Cell cell) {
    const Kind& what = kind(thing);
    const Area from = area(thing);
    const Area to = from.moved(cell - from.min);
    if (!map_.size().contains(to.min) || !map_.size().contains(to.max)) {
        return refuse(concat(describe(thing), " would be off the map at ", cell));
    }
    if (what.form == Form::site) {
        return refuse(concat(describe(thing), " is a plan for its own cells, and cannot be moved"));
    }
    require_serial_for(what);
    require_in_reach(to);
    bool room = true;
    to.each([&](Cell each) {
        const bool is_own = what.form != Form::item && from.contains(each);
        room = room && (is_own || (is_open(each, way(thing)) && (what.form == Form::item || !at(each, what.form))));
    });
    if (!room) {
        return refuse(concat("there is no room for ", describe(thing), " at ", cell));
    }
    if (what.form == Form::item) {
        put_down(thing, count(thing), cell);
        return {};
    }
    Cover cover = what.cover;
    cover.owner = owner(thing);
    const auto is_open_after = [&](Cell each, Way way) { return map_.would_be_open(map_.terrain(each), cover, way); };
    if (cover.barrier != Barrier::none) {
        if (auto cleared = check_room_to_block(to, is_open_after); !cleared) {
            return cleared;
        }
    }
    if (to != from) {
        relocate(thing, cell);
    }
    return {};
}

void Things::relocate(ThingId thing, Cell to) {
    const Kind& what = kind(thing);
    const Area from = area(thing);
    const detail::Footprint footprint = footprints_.of(thing);
    log(Change::What::left, thing);
    if (what.form == Form::creature) {
        crowd_.place(walker(thing), to);
    }
    footprints_.remove(thing, what.form, from.min);
    index_.move(thing.index, to);
    footprints_.add(thing, what.form, to, footprint);
    if (what.cover != Cover{}) {
        update_cover(from);
        update_cover(area(thing));
    }
    log(Change::What::arrived, thing);
    for (Watcher* watcher : hooks_.watchers.of(kind_id(thing))) {
        watcher->placed(thing);
    }
}

Result<> Things::check_room_to_block(Area area, const std::function<bool(Cell, Way)>& is_open_after) const {
    // Each creature needs a vacant cell, which it might lose to any of the others. Items can all share one.
    std::int64_t creatures = 0;
    std::vector<Way> ways;
    bool items = false;
    area.each([&](Cell cell) {
        if (const ThingId creature = from_walker(crowd_.at(cell)); creature && !is_open_after(cell, way(creature))) {
            ++creatures;
            if (!std::ranges::contains(ways, way(creature))) {
                ways.push_back(way(creature));
            }
        }
        items = items || (at(cell, Form::item) && !is_open_after(cell, any_walker));
    });
    const auto stays_open = [&](Cell cell, Way way) {
        return area.contains(cell) ? is_open_after(cell, way) : map_.open(cell, way);
    };
    const auto has_cells = [&](std::int64_t wanted, const auto& suits) {
        spiral(area.min, map_.size().area(), max_map_side, [&](Cell cell) { return !suits(cell) || --wanted > 0; });
        return wanted == 0;
    };
    const auto has_room = [&](Way way) {
        return has_cells(creatures, [&](Cell cell) { return stays_open(cell, way) && !crowd_.at(cell); });
    };
    if ((items && !has_cells(1, [&](Cell cell) { return stays_open(cell, any_walker); })) ||
        !std::ranges::all_of(ways, has_room)) {
        return refuse(concat("no room elsewhere for what is in ", area));
    }
    return {};
}

} // namespace croft
