// Moving things between cells, hands and stacks.
#include <croft/core/spiral.hpp>
#include <croft/core/text.hpp>
#include <croft/things/things.hpp>

#include <ranges>

namespace croft {
namespace {

/// Finds the nearest cell that passes a test, for many askers. It tests each chunk once, and only when an answer could
/// lie in it, so a flooded valley costs its area and not its area for each thing in it.
class NearestFree {
public:
    NearestFree(Size size, std::function<bool(Cell)> is_free)
        : size_(size), is_free_(std::move(is_free)), free_(size), tested_(size.chunk_count()) {}

    std::optional<Cell> find(Cell from) {
        for (int radius = 1;; radius *= 2) {
            test(Area::of(from).grown(radius).clipped(size_.area()));
            const bool everywhere = radius >= std::max(size_.width, size_.height);
            const auto found = free_.nearest(from, everywhere ? any_distance : Distance{radius} * radius);
            if (found || everywhere) {
                return found;
            }
        }
    }

    void take(Cell cell) { free_.erase(cell); }

private:
    void test(Area area) {
        for (int y = chunk_corner(area.min).y; y <= area.max.y; y += chunk_side) {
            for (int x = chunk_corner(area.min).x; x <= area.max.x; x += chunk_side) {
                if (!tested_[size_.chunk_of({x, y})]) {
                    tested_[size_.chunk_of({x, y})] = true;
                    chunk_area({x, y}).clipped(size_.area()).each([&](Cell cell) {
                        is_free_(cell) && free_.insert(cell);
                    });
                }
            }
        }
    }

    Size size_;
    std::function<bool(Cell)> is_free_;
    CellSet free_;
    std::vector<bool> tested_;
};

} // namespace

void Things::attach(ThingId thing, Cell cell, ThingId holder) {
    if (holder) {
        holders_[thing] = holder;
        contents_[holder].push_back(thing);
    } else {
        index_.insert(thing.index, kind_id(thing).index, cell);
    }
}

void Things::detach(ThingId thing) {
    const ThingId from = holder(thing);
    if (!from) {
        index_.erase(thing.index);
        return;
    }
    auto& held = contents_[from];
    held.erase(std::ranges::find(held.rbegin(), held.rend(), thing).base() - 1);
    if (held.empty()) {
        contents_.erase(from);
    }
    holders_.erase(thing);
    worn_.erase(thing);
}

ThingId Things::take(ThingId item, int count, Cell cell, ThingId holder) {
    require(kind(item).form == Form::item, "only items can be moved about");
    require(count >= 1 && count <= this->count(item), "a stack cannot give more than it has");
    if (count == this->count(item)) {
        log(Change::What::left, item);
        detach(item);
        attach(item, cell, holder);
        log(Change::What::arrived, item);
        for (Watcher* watcher : watchers_) {
            watcher->placed(item);
        }
        return item;
    }
    recount(item, -count);
    const ThingId part = add_record(kind_id(item), count);
    attach(part, cell, holder);
    if (const int* wounds = wounds_.find(item)) {
        wounds_[part] = *wounds;
    }
    log(Change::What::arrived, part);
    for (Watcher* watcher : watchers_) {
        watcher->created(part, item);
    }
    return part;
}

void Things::hand_to(ThingId item, int count, ThingId holder) {
    require(kind(holder).form != Form::item, "an item cannot hold things");
    if (this->holder(item) == holder) {
        return;
    }
    // Only a holder's last few stacks are tried, so that filling a great store takes no longer as it fills.
    const auto held = held_by(holder);
    for (const ThingId stack : held.last(std::min<std::size_t>(held.size(), 16))) {
        const int joining = std::min(count, kind(stack).stack - this->count(stack));
        if (joining > 0 && kind_id(stack) == kind_id(item) && !is_worn(stack)) {
            merge(item, joining, stack);
            count -= joining;
        }
    }
    if (count > 0) {
        take(item, count, {}, holder);
    }
}

ThingId Things::put_down(ThingId item, int count, Cell cell) {
    require(map_.size().contains(cell), "the cell is off the map");
    return take(item, count, cell, {});
}

void Things::merge(ThingId item, int count, ThingId into) {
    require(item != into && kind_id(item) == kind_id(into), "only different stacks of one kind can merge");
    require(count >= 1 && count <= this->count(item) && this->count(into) + count <= kind(into).stack,
            "the units do not fit");
    for (Watcher* watcher : watchers_) {
        watcher->merging(item, count, into);
    }
    if (health(item) != health(into)) {
        // Rounded down, so that merging mends nothing.
        const std::int64_t total = std::int64_t{health(item)} * count + std::int64_t{health(into)} * this->count(into);
        wounds_[into] = kind(into).health - static_cast<int>(total / (count + this->count(into)));
    }
    recount(into, count);
    if (count < this->count(item)) {
        recount(item, -count);
        return;
    }
    const std::string label(name(item));
    remove(item, "merged");
    if (!label.empty() && name(into).empty()) {
        give_name(into, label);
    }
}

void Things::wear(ThingId item) {
    require(static_cast<bool>(holder(item)), "only what is held can be worn");
    worn_[item] = true;
    log(Change::What::recounted, item);
}

void Things::spill(ThingId holder) {
    if (held_by(holder).empty()) {
        return;
    }
    for (const ThingId item : cargo(holder) | std::views::reverse) {
        put_down(item, count(item), cell(holder));
    }
}

void Things::relocate(ThingId thing, Cell to) {
    log(Change::What::left, thing);
    if (const WalkerId legs = walker(thing)) {
        crowd_.place(legs, to);
    }
    index_.move(thing.index, to);
    log(Change::What::arrived, thing);
    for (Watcher* watcher : watchers_) {
        watcher->placed(thing);
    }
}

Result<> Things::check_room_to_block(Area area, const std::function<Ways(Cell)>& ways_after) const {
    // Each creature needs a vacant cell, which it might lose to any of the others. Items can all share one.
    std::int64_t creatures = 0;
    Ways creature_ways = 0;
    bool items = false;
    area.each([&](Cell cell) {
        if (const WalkerId walker = crowd_.at(cell); walker && (ways_after(cell) & bit(crowd_[walker].gait.way)) == 0) {
            ++creatures;
            creature_ways |= bit(crowd_[walker].gait.way);
        }
        items = items || (at(cell, Form::item) && (ways_after(cell) & bit(Way::colonist)) == 0);
    });
    const auto has_room = [&](Way way, std::int64_t cells, bool vacant) {
        spiral(area.min, map_.size().area(), max_map_side, [&](Cell cell) {
            const Ways ways = area.contains(cell) ? ways_after(cell) : map_.ways(cell);
            cells -= (ways & bit(way)) != 0 && !(vacant && crowd_.at(cell)) ? 1 : 0;
            return cells > 0;
        });
        return cells <= 0;
    };
    const auto stuck = [&](Way way) { return (creature_ways & bit(way)) != 0 && !has_room(way, creatures, true); };
    if ((items && !has_room(Way::colonist, 1, false)) || std::ranges::any_of(all_ways, stuck)) {
        return refuse(concat("no room elsewhere for what is in ", area));
    }
    return {};
}

void Things::clear_blocked(std::span<const Cell> cells) {
    std::vector<ThingId> buried;
    for (const Cell cell : cells) {
        for (const ThingId thing : index_.first_at(cell) != Index::none ? all_at(cell) : std::vector<ThingId>{}) {
            const Kind& what = kind(thing);
            if ((what.form == Form::item || what.form == Form::creature) && !map_.open(cell, what.way)) {
                buried.push_back(thing);
            }
        }
    }
    // Items first, as a cell that a creature has moved to is no longer free.
    std::ranges::stable_sort(buried, {}, [&](ThingId thing) { return kind(thing).form; });
    // If no cell is free, any that a thing fits on will do.
    std::map<std::tuple<bool, Form, Way>, NearestFree> finders;
    for (const bool strict : {true, false}) {
        for (const ThingId thing : buried) {
            const Kind& what = kind(thing);
            if (map_.open(cell(thing), what.way)) {
                continue;
            }
            const auto test = [this, strict, id = kind_id(thing)](Cell at) {
                return strict ? is_free(id, at) : fits(id, at);
            };
            if (const auto to = finders.try_emplace({strict, what.form, what.way}, map_.size(), test)
                                    .first->second.find(cell(thing))) {
                relocate(thing, *to);
                for (auto& [key, finder] : finders) {
                    if (what.form == Form::creature && std::get<Form>(key) == Form::creature) {
                        finder.take(*to);
                    }
                }
            }
        }
    }
}

void Things::follow_crowd(Threads& threads) {
    moves_.clear();
    for (const Crowd::Move& move : crowd_.moved()) {
        moves_.push_back({by_walker_[move.who.index].index, move.from, move.to});
    }
    index_.move_all(moves_, threads);
}

} // namespace croft
