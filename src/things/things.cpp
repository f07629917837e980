// Looking at things, and making and ending them. Moving them is in moving.cpp.
#include <croft/core/text.hpp>
#include <croft/core/visitor.hpp>
#include <croft/things/things.hpp>

namespace croft {

Things::Things(const Content& content, Map& map, Crowd& crowd)
    : content_(content), map_(map), crowd_(crowd), unused_(content.kinds().size()), index_(map.size()),
      ledger_(content.kinds().size()) {}

int Things::health(ThingId thing) const {
    const int* wounds = wounds_.find(thing);
    return kind(thing).health - (wounds != nullptr ? *wounds : 0);
}

Cell Things::cell(ThingId thing) const {
    require(alive(thing), "no such thing");
    return index_.cell_of(index_.contains(thing.index) ? thing.index : holder(thing).index);
}

ThingId Things::holder(ThingId thing) const {
    const ThingId* found = index_.contains(thing.index) ? nullptr : holders_.find(thing);
    return found != nullptr ? *found : ThingId{};
}

std::span<const ThingId> Things::held_by(ThingId holder) const {
    const auto* held = contents_.find(holder);
    return held != nullptr ? *held : std::span<const ThingId>{};
}

std::vector<ThingId> Things::cargo(ThingId holder) const {
    std::vector all(std::from_range, held_by(holder));
    std::erase_if(all, [&](ThingId item) { return is_worn(item); });
    return all;
}

int Things::units_held(ThingId holder, KindId kind) const {
    int units = 0;
    for (const ThingId item : held_by(holder)) {
        units += (!kind || kind_id(item) == kind) && !is_worn(item) ? count(item) : 0;
    }
    return units;
}

std::string_view Things::name(ThingId thing) const {
    const std::string* found = names_.find(thing);
    return found != nullptr ? *found : std::string_view{};
}

ThingId Things::named(std::string_view name) const {
    const auto found = by_name_.find(folded(name));
    if (found != by_name_.end()) {
        return found->second;
    }
    const auto number = trimmed(name).starts_with('#') ? whole_number(trimmed(name).substr(1)) : std::nullopt;
    return number && alive(ThingId::from_number(*number)) ? ThingId::from_number(*number) : ThingId{};
}
std::string Things::describe(ThingId thing) const {
    if (!name(thing).empty()) {
        return printable(name(thing));
    }
    return concat(count(thing) == 1 ? "the" : to_text(count(thing)), " ", kind(thing).name, " at ", cell(thing));
}

WalkerId Things::walker(ThingId creature) const {
    const WalkerId* found = walkers_.find(creature);
    return found != nullptr ? *found : WalkerId{};
}

ThingId Things::at(Cell cell, Form form) const {
    Index::Key key = index_.first_at(cell);
    while (key != Index::none && content_[records_[key].kind].form != form) {
        key = index_.next_sort(key);
    }
    return from_key(key);
}

std::vector<ThingId> Things::all_at(Cell cell) const {
    std::vector<ThingId> all;
    each_near(cell, 0, [&](ThingId thing) { all.push_back(thing); });
    return all;
}

void Things::each(const std::function<void(ThingId)>& use) const {
    for (Index::Key key = 0; key < records_.size(); ++key) {
        if (records_[key].kind) {
            use(from_key(key));
        }
    }
}

std::vector<ThingId> Things::creatures() const {
    std::vector<ThingId> all;
    walkers_.each([&](ThingId thing, WalkerId) { all.push_back(thing); });
    return all;
}

bool Things::fits(KindId kind, Cell cell) const {
    const Kind& what = content_[kind];
    return map_.size().contains(cell) && map_.open(cell, what.way) && (what.form == Form::item || !at(cell, what.form));
}

void Things::log(Change::What what, ThingId thing, Cause cause) {
    changes_.push_back({what, kind_id(thing), thing, cell(thing), cause});
}

void Things::take_changes(std::vector<Change>& changes) {
    changes.clear();
    changes.swap(changes_);
}

ThingId Things::add_record(KindId kind, int count) {
    const std::uint32_t place =
        unused_.take(kind, records_.size()).value_or(static_cast<std::uint32_t>(records_.size()));
    records_.grow_to(place + std::size_t{1});
    records_[place] = {std::max(records_[place].generation + 1, 1U), kind, static_cast<std::uint16_t>(count)};
    return from_key(place);
}

ThingId Things::create(KindId kind, Cell cell, int count, Cause cause) {
    require(kind.index < content_.kinds().size(), "no such kind");
    const Kind& what = content_[kind];
    require(count >= 1 && count <= what.stack, "a thing is from one unit to a full stack");
    require(what.form == Form::item ? map_.size().contains(cell) : fits(kind, cell), "the thing does not fit there");
    const ThingId thing = add_record(kind, count);
    attach(thing, cell, {});
    if (what.form == Form::creature) {
        const WalkerId walker = crowd_.add(
            cell, {what.way, static_cast<std::uint8_t>(what.team), static_cast<std::uint16_t>(what.ticks_per_cell)});
        walkers_[thing] = walker;
        by_walker_.resize(std::max<std::size_t>(by_walker_.size(), walker.index + 1));
        by_walker_[walker.index] = thing;
    } else if (what.cover != Cover{}) {
        update_cover(cell);
    }
    announce(thing, cause);
    return thing;
}

ThingId Things::create_held(KindId kind, ThingId holder, int count, Cause cause) {
    require(kind.index < content_.kinds().size() && content_[kind].form == Form::item, "only items can be held");
    require(count >= 1 && count <= content_[kind].stack, "a thing is from one unit to a full stack");
    require(this->kind(holder).form != Form::item, "an item cannot hold things");
    const ThingId thing = add_record(kind, count);
    attach(thing, {}, holder);
    announce(thing, cause);
    return thing;
}

void Things::announce(ThingId thing, Cause cause) {
    log(Change::What::arrived, thing, ledger_.book_made(kind_id(thing), cause, count(thing)));
    for (Watcher* watcher : watchers_) {
        watcher->created(thing, {});
    }
}

void Things::create_stacks(Amount amount, Cell cell, Cause cause, const Made& made) {
    for (int left = amount.count; left > 0; left -= content_[amount.kind].stack) {
        const ThingId stack = create(amount.kind, cell, std::min(left, content_[amount.kind].stack), cause);
        if (made) {
            made(stack);
        }
    }
}

void Things::destroy(ThingId thing, Cause cause) {
    remove(thing, ledger_.book_ended(kind_id(thing), cause, count(thing)));
}

void Things::remove(ThingId thing, Cause cause) {
    while (!held_by(thing).empty()) {
        put_down(held_by(thing).back(), count(held_by(thing).back()), cell(thing));
    }
    for (Watcher* watcher : watchers_) {
        watcher->ending(thing);
    }
    log(Change::What::ended, thing, cause);
    if (const WalkerId legs = walker(thing)) {
        crowd_.remove(legs);
        by_walker_[legs.index] = {};
        walkers_.erase(thing);
    }
    if (!name(thing).empty()) {
        by_name_.erase(folded(name(thing)));
        names_.erase(thing);
    }
    const Cell where = cell(thing);
    detach(thing);
    if (kind(thing).cover != Cover{}) {
        update_cover(where);
    }
    wounds_.erase(thing);
    unused_.add(kind_id(thing), thing.index);
    records_[thing.index] = {.generation = thing.generation};
}

Cover Things::cover_for(Cell cell) const {
    Cover cover;
    if (const ThingId fixture = at(cell, Form::fixture)) {
        cover = kind(fixture).cover;
    }
    if (const ThingId floor = at(cell, Form::floor)) {
        cover.extra_cost += kind(floor).cover.extra_cost;
    }
    if (cover.barrier == Barrier::door && map_.cover(cell).barrier == Barrier::locked_door) {
        cover.barrier = Barrier::locked_door;
    }
    return cover;
}

void Things::update_cover(Cell cell) {
    map_.set_cover(cell, cover_for(cell));
}

std::vector<Things::Made> Things::heirs_of(ThingId thing) const {
    std::vector<Made> heirs;
    for (const auto& leave : bequests_) {
        if (Made heir = leave(thing)) {
            heirs.push_back(std::move(heir));
        }
    }
    return heirs;
}

void Things::turn_into(ThingId thing, std::span<const Amount> items, Cause cause) {
    const std::vector<Made> heirs = heirs_of(thing);
    const ThingId hands = holder(thing);
    const Cell where = cell(thing);
    const int units = count(thing);
    std::string label(name(thing));
    destroy(thing, cause);
    for (const Amount item : items) {
        const int stack = content_[item.kind].stack;
        for (int left = item.count * units; left > 0; left -= stack) {
            const ThingId part = hands ? create_held(item.kind, hands, std::min(left, stack), cause)
                                       : create(item.kind, where, std::min(left, stack), cause);
            if (!label.empty()) {
                give_name(part, std::exchange(label, {}));
            }
            for (const Made& heir : heirs) {
                heir(part);
            }
        }
    }
}

void Things::prefetch(std::span<const Index::Key> keys) const {
    for (const Index::Key key : keys) {
        __builtin_prefetch(&records_[key]);
        index_.prefetch(key);
    }
    for (const Index::Key key : keys) {
        if (index_.contains(key)) {
            index_.prefetch_cell(key);
            map_.prefetch(index_.cell_of(key));
        }
        if (records_[key].kind && content_[records_[key].kind].form == Form::creature) {
            __builtin_prefetch(&crowd_[walker(from_key(key))]);
        }
    }
}

void Things::recount(ThingId thing, int by) {
    records_[thing.index].count = static_cast<std::uint16_t>(count(thing) + by);
    log(Change::What::recounted, thing);
}

void Things::use_up(ThingId thing, int count, Cause cause) {
    require(count >= 1 && count <= this->count(thing), "a stack cannot give more than it has");
    if (count == this->count(thing)) {
        destroy(thing, cause);
        return;
    }
    ledger_.book_ended(kind_id(thing), cause, count);
    recount(thing, -count);
}

bool Things::damage(ThingId thing, int amount, Cause cause) {
    const Kind& what = kind(thing);
    if (what.health == 0) {
        return false;
    }
    int& wounds = wounds_[thing];
    const bool was_whole = wounds == 0;
    wounds = static_cast<int>(std::clamp<std::int64_t>(std::int64_t{wounds} + amount, 0, what.health));
    if (wounds < what.health) {
        notice(thing, true);
        if (was_whole != (wounds == 0)) {
            log(Change::What::wounded, thing);
        }
        if (wounds == 0) {
            wounds_.erase(thing);
        }
        return false;
    }
    std::vector<Amount> drops = what.drops;
    for (const auto& adjust : drop_rules_) {
        adjust(thing, drops);
    }
    const std::vector<Made> heirs = heirs_of(thing);
    const Cell where = cell(thing);
    const int units = count(thing);
    destroy(thing, cause);
    for (Amount& drop : drops) {
        // In place, as Clang 22 under ThreadSanitizer adds a new Amount's padding to its count.
        drop.count *= units;
        create_stacks(drop, where, "dropped",
                      [&](ThingId stack) { std::ranges::for_each(heirs, [stack](const Made& heir) { heir(stack); }); });
    }
    return true;
}

void Things::give_name(ThingId thing, std::string_view name) {
    require(alive(thing) && !trimmed(name).empty() && !named(name), "a name must be new, and not blank");
    by_name_.erase(folded(this->name(thing)));
    names_[thing] = trimmed(name);
    by_name_[folded(name)] = thing;
}

void Things::audit(Violations& violations) const {
    index_.audit(violations);
    std::vector<std::int64_t> units(content_.kinds().size());
    each([&](ThingId thing) {
        const Kind& what = kind(thing);
        units[kind_id(thing).index] += count(thing);
        const auto expect = [&](bool holds, std::string_view fault) {
            if (!holds && violations.size() < max_violations) {
                violations.push_back(concat(describe(thing), " ", fault));
            }
        };
        const bool on_ground = index_.contains(thing.index);
        expect(count(thing) >= 1 && count(thing) <= what.stack, "is not a legal stack");
        const ThingId* hands = holders_.find(thing);
        expect(on_ground ? hands == nullptr : hands != nullptr && std::ranges::contains(held_by(*hands), thing),
               "is not in exactly one place");
        expect(what.form == Form::item || at(cell(thing), what.form) == thing,
               "shares its cell with another of its form");
        if (what.form == Form::creature) {
            expect(from_walker(crowd_.at(cell(thing))) == thing, "is not where the crowd has it");
        } else if (what.cover != Cover{}) {
            Cover cover = cover_for(cell(thing));
            cover.extra_cost = std::max(cover.extra_cost, 1 - content_[map_.terrain(cell(thing))].terrain.cost);
            expect(cover == map_.cover(cell(thing)), "is missing from the map");
        } else if (what.form == Form::item && on_ground) {
            expect(map_.open(cell(thing), what.way), "lies on a blocked cell");
        }
    });
    for (std::size_t kind = 0; kind < units.size(); ++kind) {
        if (const std::int64_t booked = ledger_.balance(KindId::at(kind)); booked != units[kind]) {
            violations.push_back(
                concat("the ledger has ", booked, " ", content_.kinds()[kind].name, ", but there are ", units[kind]));
        }
    }
}

} // namespace croft
