// Making things, harming them and ending them.
#include <croft/core/text.hpp>
#include <croft/things/things.hpp>

namespace croft {

/// Gives the cells of the thing.
Area Things::log(Change::What what, ThingId thing, Cause cause) {
    const Record& found = record(thing);
    const detail::Footprint footprint = any_large() ? footprints_.of(thing) : detail::Footprint{};
    const Cell corner = cell_of(thing.index);
    require_in_reach(footprint.at(corner));
    std::vector<Change>& changes = Lanes::is_in_lane() ? buffers_.here().changes : changes_;
    changes.emplace_back(what, found.kind, thing, corner, cause, found.owner, footprint.width, footprint.height);
    return footprint.at(corner);
}

FactionId Things::owner_for(const Kind& kind, const Making& making) const {
    if (making.owner) {
        return *making.owner;
    }
    // An item that comes of nobody's work is for whoever finds it.
    if (kind.faction == first_faction && (acting() || kind.form == Form::item)) {
        return acting();
    }
    return kind.faction;
}

Gait Things::gait_of(ThingId creature) const {
    constexpr int slowest = 10'000;
    const Kind& what = kind(creature);
    const int walk = physique(creature).walk;
    const int ticks_per_cell = std::clamp((what.ticks_per_cell * 100 + walk / 2) / walk, 1, slowest);
    return {.way = way(creature),
            .team = static_cast<std::uint8_t>(what.team),
            .ticks_per_cell = static_cast<std::uint16_t>(ticks_per_cell),
            .faction = owner(creature)};
}

ThingId Things::add_record(Record record) {
    require(!record.owner || record.owner.index < content_.factions().size(), "no such faction");
    const std::uint32_t place = take_id(record.kind);
    Record& added = records_[place];
    added.kind = record.kind;
    added.count = record.count;
    added.variant = record.variant;
    added.owner = record.owner;
    count_units(record.kind, record.owner, record.count);
    return {place, added.generation};
}

std::uint32_t Things::take_id(KindId kind) {
    if (Lanes::is_in_lane()) {
        const std::uint32_t place = unused_.take_in_lane(kind);
        records_.pages().make_room_for(place);
        return place;
    }
    const std::uint32_t place =
        unused_.take(kind, records_.size()).value_or(static_cast<std::uint32_t>(records_.size()));
    records_.grow_to(place + std::size_t{1});
    return place;
}

void Things::remove_record(ThingId thing) {
    Record& gone = records_[thing.index];
    count_units(gone.kind, gone.owner, -gone.count);
    if (Lanes::is_in_lane()) {
        unused_.add_in_lane(gone.kind, thing.index);
    } else {
        unused_.add(gone.kind, thing.index);
    }
    std::atomic_ref(gone.generation).store(next_generation(thing.generation), std::memory_order_relaxed);
    gone.kind = {};
    gone.count = 0;
    gone.variant = 0;
    gone.owner = unsaved_owner;
}

ThingId Things::create(KindId kind, Cell cell, int count, Cause cause, const Making& making) {
    require(kind.index < content_.kinds().size(), "no such kind");
    const Kind& what = content_[kind];
    const FactionId owner = owner_for(what, making);
    const Area area = area_of(making.size.value_or(what.size), cell, making.turn);
    require(count >= 1 && count <= what.stack, "a thing is from one unit to a full stack");
    require(making.turn >= 0 && making.turn < 4 && (what.form >= Form::fixture || making.turn == 0),
            "only what stands can be turned, and by 0 to 3 quarters");
    require(!making.size ||
                (what.form == Form::site && !area.empty() && std::max(area.width(), area.height()) <= max_thing_side),
            "only a site takes a size, of 1 to 32 cells a side");
    require(owner || !what.works, "a worker needs a faction");
    require_serial_for(what);
    require_in_reach(area);
    require(what.form == Form::item ? map_.size().contains(cell) : fits(kind, cell, making),
            "the thing does not fit there");
    const ThingId thing = add_record({.kind = kind,
                                      .count = static_cast<std::uint16_t>(count),
                                      .variant = variants_.number(kind, making.variant),
                                      .owner = owner});
    attach(thing, cell, {});
    footprints_.add(thing, what.form, cell,
                    {static_cast<std::uint8_t>(area.width()), static_cast<std::uint8_t>(area.height()),
                     static_cast<std::uint8_t>(making.turn)});
    if (what.form == Form::creature) {
        const WalkerId walker = crowd_.add(cell, gait_of(thing));
        walkers_[thing] = walker;
        by_walker_.resize(std::max<std::size_t>(by_walker_.size(), walker.index + 1));
        by_walker_[walker.index] = thing;
    } else if (what.cover != Cover{}) {
        update_cover(area);
    }
    book(thing, cause);
    return thing;
}

ThingId Things::create_held(KindId kind, ThingId holder, int count, Cause cause, const Making& making) {
    require(kind.index < content_.kinds().size() && content_[kind].form == Form::item, "only items can be held");
    require(count >= 1 && count <= content_[kind].stack, "a thing is from one unit to a full stack");
    require(this->kind(holder).form != Form::item, "an item cannot hold things");
    require_in_reach(holder);
    const ThingId thing = add_record({.kind = kind,
                                      .count = static_cast<std::uint16_t>(count),
                                      .variant = variants_.number(kind, making.variant),
                                      .owner = making.owner.value_or(owner(holder) ? owner(holder) : acting())});
    attach(thing, {}, holder);
    book(thing, cause);
    return thing;
}

void Things::book(ThingId thing, Cause cause) {
    log(Change::What::arrived, thing, book_units(kind_id(thing), cause, {.made = count(thing)}));
    for (Watcher* watcher : hooks_.watchers.of(kind_id(thing))) {
        watcher->created(thing, {});
    }
}

void Things::create_stacks(Amount amount, Cell cell, Cause cause, const Made& made, const Making& making) {
    const int stack = content_[amount.kind].stack;
    for (int left = amount.count; left > 0; left -= stack) {
        const ThingId part = create(amount.kind, cell, std::min(left, stack), cause, making);
        if (made) {
            made(part);
        }
    }
}

void Things::destroy(ThingId thing, Cause cause) {
    require_serial_for(kind(thing));
    require_in_reach(thing);
    remove(thing, book_units(kind_id(thing), cause, {.ended = count(thing)}));
}

void Things::remove(ThingId thing, Cause cause) {
    while (!held_by(thing).empty()) {
        put_down(held_by(thing).back(), count(held_by(thing).back()), cell(thing));
    }
    for (Watcher* watcher : hooks_.ending_watchers.of(kind_id(thing))) {
        watcher->ending(thing);
    }
    const Area covered = log(Change::What::ended, thing, cause);
    const Kind& what = kind(thing);
    if (what.form == Form::creature) {
        const WalkerId legs = walker(thing);
        crowd_.remove(legs);
        by_walker_[legs.index] = {};
        walkers_.erase(thing);
        physiques_.erase(thing);
    }
    names_.erase(thing);
    detach(thing);
    footprints_.remove(thing, what.form, covered.min);
    if (what.cover != Cover{}) {
        update_cover(covered);
    }
    wounds_.set(thing, 0);
    holdings_.contents.erase(thing);
    remove_record(thing);
}

Cover Things::cover_for(Cell cell) const {
    Cover cover;
    if (const ThingId fixture = at(cell, Form::fixture)) {
        cover = kind(fixture).cover;
        if (cover.barrier == Barrier::door) {
            cover.owner = owner(fixture);
        }
    }
    if (const ThingId floor = at(cell, Form::floor)) {
        cover.extra_cost += kind(floor).cover.extra_cost;
    }
    if (cover.barrier == Barrier::door && barrier_at(cell) == Barrier::locked_door) {
        cover.barrier = Barrier::locked_door;
    }
    return cover;
}

void Things::update_cover(Area area) {
    area.each([&](Cell cell) { set_cover(cell, cover_for(cell)); });
}

/// Empty if no hook has anything to do.
Things::Made Things::products_hook(ThingId thing) const {
    Made all;
    for (const auto* ask : hooks_.products.of(kind_id(thing))) {
        Made next = (*ask)(thing);
        if (next && all) {
            all = [first = std::move(all), second = std::move(next)](ThingId stack) {
                first(stack);
                second(stack);
            };
        } else if (next) {
            all = std::move(next);
        }
    }
    return all;
}

void Things::turn_into(ThingId thing, std::span<const Amount> items, Cause cause) {
    require_serial_for(kind(thing));
    const Made hook = products_hook(thing);
    const ThingId held_in = holder(thing);
    const Cell where = cell(thing);
    const int units = count(thing);
    // An item changes where it lies, as food does on a fire. What anything else yields is dropped.
    const bool drops = kind(thing).form != Form::item;
    const Making making{.owner = owner(thing) ? owner(thing) : acting()};
    std::string label(name(thing));
    destroy(thing, cause);
    for (const Amount item : items) {
        const int stack = content_[item.kind].stack;
        const Cell to = drops ? landing(item.kind, where) : where;
        for (int left = item.count * units; left > 0; left -= stack) {
            const ThingId part = held_in ? create_held(item.kind, held_in, std::min(left, stack), cause, making)
                                         : create(item.kind, to, std::min(left, stack), cause, making);
            if (!label.empty()) {
                names_.give(part, std::exchange(label, {}));
            }
            if (hook) {
                hook(part);
            }
        }
    }
}

void Things::recount(ThingId thing, int by) {
    log(Change::What::recounted, thing);
    Record& changed = records_[thing.index];
    changed.count = static_cast<std::uint16_t>(changed.count + by);
    count_units(changed.kind, changed.owner, by);
}

void Things::use_up(ThingId thing, int count, Cause cause) {
    require(count >= 1 && count <= this->count(thing), "a stack cannot give more than it has");
    if (count == this->count(thing)) {
        destroy(thing, cause);
        return;
    }
    recount(thing, -count);
    book_units(kind_id(thing), cause, {.ended = count});
}

bool Things::damage(ThingId thing, int amount, Cause cause) {
    const int whole = kind(thing).health;
    if (whole == 0) {
        return false;
    }
    require_in_reach(thing);
    const int before = wounds_.of(thing);
    const bool was_whole = before == 0;
    const auto wounds = static_cast<int>(std::clamp<std::int64_t>(std::int64_t{before} + amount, 0, whole));
    wounds_.set(thing, wounds);
    if (wounds == whole) {
        leave_drops(thing, cause);
        return true;
    }
    notice(thing, Urgency::whenever);
    if (was_whole != (wounds == 0)) {
        log(Change::What::wounded, thing);
    }
    return false;
}

void Things::kill(ThingId thing, Cause cause) {
    if (kind(thing).health > 0) {
        damage(thing, health(thing), cause);
    } else {
        destroy(thing, cause);
    }
}

void Things::leave_drops(ThingId thing, Cause cause) {
    require_serial_for(kind(thing));
    std::vector<Amount> drops = kind(thing).drops;
    for (const auto* adjust : hooks_.drop_rules.of(kind_id(thing))) {
        (*adjust)(thing, drops);
    }
    Making making{.owner = owner(thing) ? owner(thing) : acting()};
    // A faction's dead are for anyone to bury, as it may have nobody left to do it.
    if (kind(thing).form == Form::creature && making.owner != acting()) {
        making.owner = FactionId{};
    }
    const Made hook = products_hook(thing);
    const Cell where = cell(thing);
    const int units = count(thing);
    destroy(thing, cause);
    for (Amount& drop : drops) {
        // In place, as Clang 22 under ThreadSanitizer adds a new Amount's padding to its count.
        drop.count *= units;
        create_stacks(drop, landing(drop.kind, where), "dropped", hook, making);
    }
}

void Things::give_name(ThingId thing, std::string_view name) {
    require(!Lanes::is_in_lane(), "local code gives no names");
    require(alive(thing) && !trimmed(name).empty() && (!named(name) || named(name) == thing),
            "a name must be new, and not blank");
    names_.give(thing, name);
}

void Things::set_physique(ThingId creature, Physique physique) {
    require(!Lanes::is_in_lane() && kind(creature).form == Form::creature,
            "only a creature has a physique, and no lane sets it");
    physique = {std::clamp(physique.walk, 1, Physique::most_percent),
                std::clamp(physique.size, 1, Physique::most_percent), std::clamp(physique.carries_more, 0, max_stack)};
    if (physique == this->physique(creature)) {
        return;
    }
    if (physique == Physique{}) {
        physiques_.erase(creature);
    } else {
        physiques_[creature] = physique;
    }
    crowd_.set_gait(walker(creature), gait_of(creature));
}

void Things::set_owner(ThingId thing, FactionId owner) {
    const Record before = record(thing);
    const Kind& what = content_[before.kind];
    require(owner ? owner.index < content_.factions().size() : !what.works, "no such faction, or a worker has none");
    if (before.owner == owner) {
        return;
    }
    require_serial_for(what);
    require_in_reach(thing);
    count_units(before.kind, before.owner, -before.count);
    count_units(before.kind, owner, before.count);
    records_[thing.index].owner = owner;
    if (what.form == Form::creature) {
        crowd_.set_gait(walker(thing), gait_of(thing));
    } else if (what.cover.barrier == Barrier::door) {
        update_cover(area(thing));
    }
    log(Change::What::reowned, thing);
    for (const ThingId item : held_by(thing)) {
        if (this->owner(item) == before.owner) {
            set_owner(item, owner);
        }
    }
}

} // namespace croft
