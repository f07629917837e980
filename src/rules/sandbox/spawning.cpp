#include "spawning.hpp"

#include <croft/core/spiral.hpp>

namespace croft {
namespace {

/// Calls `wanted_more(cell)` for the cells of an area in a random order, until it says false. The order is a keyed
/// permutation of the cells' numbers, so it needs no memory and repeats none.
void shuffled(Area area, std::uint64_t key, auto&& wanted_more) {
    const auto cells = static_cast<std::uint32_t>(area.cell_count());
    const auto width = static_cast<std::uint32_t>(area.width());
    const int half = (static_cast<int>(std::bit_width(cells - 1)) + 1) / 2;
    const std::uint64_t mask = (std::uint64_t{1} << half) - 1;
    const std::uint64_t end = std::uint64_t{1} << 2 * half;
    // Up to three numbers in four are past the last cell, at random. Dropping them a batch at a time needs no branch.
    std::array<std::uint32_t, 64> batch{};
    for (std::uint64_t first = 0; first < end; first += batch.size()) {
        std::size_t kept = 0;
        for (std::uint64_t i = first; i < std::min(first + batch.size(), end); ++i) {
            std::uint64_t high = i >> half;
            std::uint64_t low = i & mask;
            for (std::uint64_t round = 0; round < 4; ++round) {
                high = std::exchange(low, high ^ (scramble(key + (low << 2 | round)) & mask));
            }
            batch[kept] = static_cast<std::uint32_t>(high << half | low);
            kept += static_cast<std::size_t>(batch[kept] < cells);
        }
        for (const std::uint32_t number : std::span(batch).first(kept)) {
            if (!wanted_more(area.min + Cell{static_cast<int>(number % width), static_cast<int>(number / width)})) {
                return;
            }
        }
    }
}

Making making_of(const Content& content, const Spawn& order) {
    Making making{.variant = {order.material.value_or(KindId{}), order.quality}, .turn = order.turn};
    if (order.faction) {
        making.owner = content.find_faction(*order.faction);
    }
    return making;
}

/// The top left cell of each.
Result<CellSet> free_cells(const World& world, Random& random, const Spawn& order) {
    CellSet cells(world.size());
    const Making making = making_of(world.content(), order);
    const Kind& kind = world.content()[order.kind];
    CellSet covered(world.size());
    // Large things keep clear of each other, and within the area.
    const auto reserve = [&](Area area) {
        bool room = !order.area || order.area->contains(area.max);
        area.each([&](Cell cell) { room = room && !covered.contains(cell); });
        if (room) {
            area.each([&](Cell cell) { covered.insert(cell); });
        }
        return room;
    };
    const auto take = [&](Cell cell) {
        if (world.things().is_free(order.kind, cell, making) &&
            (!kind.is_large() || reserve(area_of(kind.size, cell, order.turn)))) {
            cells.insert(cell);
        }
        return std::cmp_less(cells.size(), order.count);
    };
    Random drawn = random;
    if (order.area) {
        shuffled(*order.area, drawn.bits(), take);
    } else if (order.around) {
        spiral(*order.around, world.size().area(), max_map_side, take);
    }
    if (std::cmp_less(cells.size(), order.count)) {
        return refuse(concat("no room for ", order.count, " ", world.content()[order.kind].name, ": ",
                             order.area ? concat("the area ", *order.area) : "the map", " has ",
                             counted(std::ssize(cells), "free cell")));
    }
    random = drawn;
    return cells;
}

/// Sets the timers of new things as an order says.
class Ageing {
public:
    Ageing(World& world, Random& random, const Spawn& order) : random_(random), staggered_(order.staggered) {
        for (Timer* timer : world.clocks().of(order.kind)) {
            std::optional<int> percent;
            if (timer->name() == "rot") {
                percent = order.rot;
            } else if (timer->name() == "growth") {
                percent = order.growth;
            }
            if (percent || staggered_) {
                timers_.emplace_back(timer, percent);
            }
        }
    }

    void apply_to(ThingId thing) {
        for (const auto& [timer, percent] : timers_) {
            Units left = percent ? timer->span(thing) * (100 - *percent) / 100 : timer->left(thing);
            if (staggered_ && left > 0) {
                left = 1 + static_cast<Units>(random_.bits() % left);
            }
            if (percent || left > 0) {
                timer->start(thing, left);
            }
        }
    }

private:
    Random& random_;
    bool staggered_;
    std::vector<std::pair<Timer*, std::optional<int>>> timers_; ///< each with how much of it has passed
};

Result<ThingId> spawn_apart(World& world, Random& random, const Spawn& order) {
    return free_cells(world, random, order).transform([&](const CellSet& cells) {
        // The first is the one nearest the centre. The rest follow the map, so that neighbours are close in memory.
        const Making making = making_of(world.content(), order);
        const Cell first = cells.nearest(order.around.value_or(cells.cells(1).front())).value_or(Cell{});
        Ageing ageing(world, random, order);
        const ThingId named = world.things().create(order.kind, first, 1, "spawned", making);
        ageing.apply_to(named);
        const bool blocks = world.content()[order.kind].cover.barrier != Barrier::none;
        int made = 0;
        cells.each([&](Cell cell) {
            if (cell != first) {
                ageing.apply_to(world.things().create(order.kind, cell, 1, "spawned", making));
            }
            if (++made % (blocks ? 1 << 22 : 1 << 12) == 0) {
                world.settle();
            }
        });
        return named;
    });
}

Result<ThingId> spawn_together(World& world, Random& random, const Spawn& order) {
    Things& things = world.things();
    const Kind& kind = world.content()[order.kind];
    const ThingId holder = order.holder ? things.named(*order.holder) : ThingId{};
    if (order.holder && (!holder || things.kind(holder).form == Form::item)) {
        return refuse(concat("nothing that can hold things is named ", in_quotes(*order.holder)));
    }
    if (holder && things.kind(holder).form == Form::creature &&
        things.units_held(holder) + order.count > things.kind(holder).carries) {
        return refuse(concat(things.describe(holder), " carries ", counted(things.kind(holder).carries, "unit"),
                             " at most, and cannot take ", order.count, " more"));
    }
    const Cell cell = holder ? things.cell(holder) : order.at.value_or(Cell{});
    const Making making = making_of(world.content(), order);
    if (!holder && !things.fits(order.kind, cell, making)) {
        const ThingId there = things.at(cell, kind.form == Form::item ? Form::fixture : kind.form);
        return refuse(concat(
            "no room for ", kind.name, " at ", cell, ": ",
            there ? things.describe(there) + " is there"
                  : (kind.is_large() ? "one of its cells is blocked, taken or off the map" : "the cell is blocked")));
    }
    if (kind.cover.barrier != Barrier::none) {
        Cover cover = kind.cover;
        cover.owner = making.owner.value_or(world.faction());
        const auto is_open_after = [&](Cell at, Way way) {
            return world.map().would_be_open(world.map().terrain(at), cover, way);
        };
        if (auto room = things.check_room_to_block(area_of(kind.size, cell, order.turn), is_open_after); !room) {
            return std::unexpected(room.error());
        }
    }
    Ageing ageing(world, random, order);
    ThingId first;
    for (int left = order.count, made = 1; left > 0; left -= kind.stack, ++made) {
        const ThingId thing =
            holder ? things.create_held(order.kind, holder, std::min(left, kind.stack), "spawned", making)
                   : things.create(order.kind, cell, std::min(left, kind.stack), "spawned", making);
        ageing.apply_to(thing);
        if (!first) {
            first = thing;
        }
        if (made % (1 << 12) == 0) {
            world.settle();
        }
    }
    return first;
}

std::optional<Objection> check_making(const Content& content, const Spawn& order) {
    if (order.faction && !content.find_faction(*order.faction)) {
        return Objection{"faction", unknown_name("faction", *order.faction, Spawn::choices("faction", content))};
    }
    if (const Kind& kind = content[order.kind];
        order.turn != 0 && (kind.form == Form::item || kind.form == Form::creature)) {
        return Objection{"turn", concat(in_quotes(kind.name), " is an item or a creature, and cannot be turned")};
    }
    return outside("turn", order.turn, 0, 3).or_else([&] {
        return outside("quality", order.quality, 0, Variant::best_quality);
    });
}

} // namespace

Keys Spawn::choices(std::string_view field, const Content& content) {
    return field == "faction" ? content.numbering().factions : Keys{};
}

std::optional<Objection> Spawn::check(const Content& content) const {
    const Kind& what = content[kind];
    if (std::ranges::count(std::array{at.has_value(), around.has_value(), area.has_value(), holder.has_value()},
                           true) != 1) {
        return Objection{"", R"(a spawn needs exactly one of "at", "around", "area" and "holder")"};
    }
    if (count < 0 || (at || holder ? (count - 1) / what.stack + 1 : count) > max_things) {
        return Objection{"count", concat("\"count\" must make from 0 to ", max_things, " things, which is the limit; ",
                                         count, " does not")};
    }
    if (what.form == Form::site) {
        return Objection{
            "kind", concat(in_quotes(what.name), " is made by an order, such as \"build\", and cannot be spawned")};
    }
    for (const auto& [key, needed, percent] : {std::tuple{"rot", "rot", rot}, {"growth", "grow", growth}}) {
        if (const Value* has = what.keys.find(needed); percent && (has == nullptr || !has->is_table())) {
            return Objection{key, concat(in_quotes(what.name), " does not ", needed)};
        }
        if (auto objection = outside(key, percent.value_or(0), 0, 100)) {
            return objection;
        }
    }
    if (holder && what.form != Form::item) {
        return Objection{"holder", concat(in_quotes(what.name), " is not an item, and cannot be held")};
    }
    if (at && count > 1 && what.form != Form::item) {
        return Objection{"count",
                         concat("no room for ", count, " ", what.name, " on one cell; use \"around\" or \"area\"")};
    }
    if (area && count > area->cell_count()) {
        return Objection{"count", concat("no room for ", count, " ", what.name, ": the area ", *area, " has ",
                                         counted(area->cell_count(), "cell"))};
    }
    return check_making(content, *this);
}

Result<> check_limit(const Things& things, std::int64_t more) {
    if (things.size() + more > max_things) {
        return refuse(concat(more, " more things would pass the limit of ", max_things));
    }
    return {};
}

Result<> spawn(World& world, Random& random, const Spawn& order) {
    if (order.count == 0) {
        return {};
    }
    if (order.name && world.things().named(order.name->text)) {
        return refuse(concat("the name ", in_quotes(order.name->text), " is taken"));
    }
    if ((order.material || order.quality != 0) && world.things().variant_count() >= max_variants) {
        return refuse(concat("the world has had ", max_variants, " variants of things, which is the limit"));
    }
    const bool apart = order.around || order.area;
    return check_limit(world.things(), apart ? order.count : (order.count - 1) / world.content()[order.kind].stack + 1)
        .and_then([&] { return apart ? spawn_apart(world, random, order) : spawn_together(world, random, order); })
        .transform([&](ThingId first) {
            if (order.name && world.things().alive(first)) {
                world.things().give_name(first, order.name->text);
            }
        });
}

} // namespace croft
