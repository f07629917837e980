#include <croft/rules/reach.hpp>
#include <croft/work/by_walk.hpp>

#include <bit>

namespace croft {
namespace {

/// A topic is a kind and one of this many binary digits.
constexpr Topic digits = 64;
/// This stands in place of a digit for a pile of more than so many stacks.
constexpr Topic tall_pile = digits - 1;
constexpr std::size_t most_stacks_counted = 16;
/// With more workers than this in the world, none is asked what it holds.
constexpr std::int64_t most_asked = 64;
/// A trip is measured for this many workers, who are at most this many cells farther off than the closest.
constexpr std::size_t most_measured = 3;
constexpr int farther_than_closest = 32;

/// The cells of a walker's zone from which it can touch some places.
class Stands final : public Targets {
public:
    Stands(const Navigator& navigator, std::span<const Cell> places, Cell walker, Way way) {
        const Zones& zones = navigator.zones();
        const auto add = [&](Cell stand, Cell place) {
            if (navigator.map().open(stand, way) && zones.zone(stand, way) == zones.zone(walker, way)) {
                places_.try_emplace(stand, place);
            }
        };
        for (const Cell place : places) {
            if (navigator.map().open(place, way)) {
                add(place, place);
            } else {
                std::ranges::for_each(sides, [&](Cell side) { add(place + side, place); });
            }
        }
    }

    Cell place_of(Cell stand) const { return places_.at(stand); }
    bool contains(Cell cell) const override { return places_.contains(cell); }
    std::optional<Cell> nearest(Cell from) const override {
        const auto found =
            std::ranges::min_element(places_, {}, [&](const auto& each) { return octile(from, each.first); });
        return found != places_.end() ? std::optional(found->first) : std::nullopt;
    }

private:
    std::map<Cell, Cell> places_; ///< by stand
};

} // namespace

Reach::Reach(Setup& setup)
    : world_(setup.world()), work_(setup.world().work()), things_(world_.things()), zones_(world_.navigator().zones()),
      workers_(KindSet::workers(things_)), is_counted_(things_.content().kinds().size()),
      board_(work_.add_board("units", {.dormant = [this] { return !any_counted_on_map(); },
                                       .at_for = std::bind_front(&Reach::offer, this),
                                       .depends_on = Interest{},
                                       .only_on = KindTest{}})) {}

void Reach::count(KindId kind) {
    if (!is_counted_[kind.index]) {
        is_counted_[kind.index] = true;
        counted_.push_back(kind);
        const Kind* counted = &things_.content()[kind];
        work_.widen(board_, Interest{}, [counted](const Kind& each) { return &each == counted; });
    }
}

bool Reach::any_counted_on_map() const {
    return std::ranges::any_of(counted_, [&](KindId kind) { return things_.any_on_map(kind); });
}

std::optional<std::int64_t> Reach::units_at(Cell cell, KindId kind, FactionId faction, std::size_t most_stacks) const {
    std::int64_t units = 0;
    std::size_t stacks = 0;
    things_.find_at(cell, kind, [&](ThingId thing) {
        if (may_use(faction, things_.owner(thing)) && things_.cell(thing) == cell) {
            units += things_.count(thing);
        }
        return ++stacks > most_stacks;
    });
    return stacks <= most_stacks ? std::optional(units) : std::nullopt;
}

std::int64_t Reach::units_on(const Shelf& shelf, FactionId faction) const {
    if (shelf.topic % digits != tall_pile) {
        return static_cast<std::int64_t>(shelf.cells.size()) << shelf.topic % digits;
    }
    std::int64_t units = 0;
    shelf.cells.each(
        [&](Cell cell) { units += units_at(cell, KindId::at(shelf.topic / digits), faction, SIZE_MAX).value_or(0); });
    return units;
}

void Reach::offer(Cell cell, Way way, std::vector<Topic>& topics) const {
    things_.each_kind_but_creatures_at(cell, [&](KindId kind) {
        if (!is_counted_[kind.index]) {
            return;
        }
        const auto counted = units_at(cell, kind, faction_of(way), most_stacks_counted);
        if (!counted) {
            topics.push_back(kind.index * digits + tall_pile);
            return;
        }
        for (auto units = static_cast<std::uint64_t>(*counted); units != 0; units &= units - 1) {
            topics.push_back(kind.index * digits + std::countr_zero(units));
        }
    });
}

/// If the faction's workers move in several ways, it is for the way that reaches most.
std::int64_t Reach::units_where(KindId kind, FactionId faction,
                                const std::function<bool(Cell, Way)>& is_in_reach) const {
    const std::int64_t all = things_.usable_units(kind, faction);
    if (!is_counted_[kind.index] || !things_.any_on_map(kind)) {
        return all;
    }
    std::optional<std::int64_t> least_lost;
    for (const Way way : world_.work().crews()) {
        if (faction_of(way) != faction) {
            continue;
        }
        std::int64_t lost = 0;
        board_.each_shelf_of(kind.index * digits, kind.index * digits + digits - 1, [&](const Shelf& shelf) {
            const Cell cell = shelf.cells.cells(1).front();
            if (zones_.zone(cell, way) == shelf.zone && !is_in_reach(cell, way)) {
                lost += units_on(shelf, faction);
            }
        });
        least_lost = std::min(lost, least_lost.value_or(lost));
    }
    return std::max<std::int64_t>(all - least_lost.value_or(0), 0);
}

std::int64_t Reach::held_out_of_reach(KindId kind, FactionId faction,
                                      const std::function<bool(Cell, Way)>& is_in_reach) const {
    if (!is_counted_[kind.index] || workers_.units() > most_asked) {
        return 0;
    }
    std::int64_t units = 0;
    for (const KindId worker : workers_.kinds()) {
        things_.each_cell_of(worker, [&](Cell cell) {
            things_.find_at(cell, worker, [&](ThingId pawn) {
                int held = 0;
                for (const ThingId item : things_.held_by(pawn)) {
                    if (things_.kind_id(item) == kind) {
                        held += things_.count(item);
                    }
                }
                if (held > 0 && things_.owner(pawn) == faction && !is_in_reach(cell, things_.way(pawn))) {
                    units += held;
                }
                return false;
            });
        });
    }
    return units;
}

std::int64_t Reach::units_from(KindId kind, FactionId faction, Area place) const {
    const auto is_in_reach = [&](Cell there, Way way) {
        bool reached = false;
        place.each([&](Cell cell) { reached = reached || world_.navigator().reachable(there, {cell, true}, way); });
        return reached;
    };
    const std::int64_t units = units_where(kind, faction, is_in_reach);
    return units > 0 ? std::max<std::int64_t>(units - held_out_of_reach(kind, faction, is_in_reach), 0) : 0;
}

std::int64_t Reach::units(KindId kind, FactionId faction) const {
    Survey survey(*this, faction);
    return units_where(kind, faction, [&](Cell there, Way way) { return survey.is_peopled(there, way); });
}

bool Reach::Survey::can_get_to(Cell cell) {
    return std::ranges::any_of(reach_.world_.work().crews(), [&](Way way) {
        if (faction_of(way) != faction_) {
            return false;
        }
        if (reach_.world_.map().open(cell, way)) {
            return is_peopled(cell, way);
        }
        return std::ranges::any_of(sides, [&](Cell side) { return is_peopled(cell + side, way); });
    });
}

bool Reach::Survey::is_peopled(Cell cell, Way way) {
    const ZoneId zone = reach_.zones_.zone(cell, way);
    if (!zone) {
        return false;
    }
    const auto [known, is_new] = peopled_.try_emplace(zone, false);
    if (is_new) {
        // No two cells of a zone are farther apart than it has cells.
        const auto radius = static_cast<int>(std::min<std::int64_t>(reach_.zones_.cells_in(zone), 2 * max_map_side));
        const Things& things = reach_.things_;
        known->second = static_cast<bool>(reach_.workers_.nearest(cell, radius, [&](ThingId pawn) {
            return reach_.zones_.zone(things.cell(pawn), way) == zone && things.way(pawn) == way;
        }));
    }
    return known->second;
}

Distance Reach::Survey::flight_to(Cell place) const {
    const Things& things = reach_.things_;
    const ThingId closest =
        reach_.workers_.nearest(place, 2 * max_map_side, [&](ThingId pawn) { return things.owner(pawn) == faction_; });
    return closest ? octile(place, things.cell(closest)) : any_distance;
}

std::vector<ThingId> Reach::Survey::workers_near(Cell place) const {
    const Things& things = reach_.things_;
    const auto can_come = [&](ThingId pawn) {
        return things.owner(pawn) == faction_ &&
               reach_.world_.navigator().reachable(things.cell(pawn), {place, true}, things.way(pawn));
    };
    const ThingId closest = reach_.workers_.nearest(place, 2 * max_map_side, can_come);
    if (!closest) {
        return {};
    }
    const auto away = static_cast<int>(octile(place, things.cell(closest)) / straight_length);
    return reach_.workers_.nearest_few(place, away + farther_than_closest, most_measured, can_come);
}

std::optional<Reach::Trip> Reach::Survey::shortest_trip(std::span<const Cell> places, Router& router) {
    const auto first = std::ranges::find_if(places, [this](Cell place) { return can_get_to(place); });
    if (first == places.end()) {
        return std::nullopt;
    }
    const Navigator& navigator = reach_.world_.navigator();
    std::optional<Trip> best;
    for (const ThingId pawn : workers_near(*first)) {
        const Cell from = reach_.things_.cell(pawn);
        const Way way = reach_.things_.way(pawn);
        const Stands stands(navigator, places, from, way);
        const auto stand = router.nearest(from, way, stands);
        if (!stand || (best && octile(from, *stand) >= best->length)) {
            continue;
        }
        const auto length = ByWalk(navigator, router, from, way).length_to(*stand);
        if (length && (!best || *length < best->length)) {
            best = Trip{stands.place_of(*stand), *length, octile(from, *stand)};
        }
    }
    return best;
}

} // namespace croft
