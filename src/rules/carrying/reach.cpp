#include <croft/rules/reach.hpp>

#include <bit>

namespace croft {
namespace {

/// A topic is a kind and one of this many binary digits.
constexpr Topic digits = 64;

} // namespace

Reach::Reach(Setup& setup)
    : world_(setup.world()), things_(world_.things()), zones_(world_.navigator().zones()),
      workers_(KindSet::workers(things_)), is_counted_(things_.content().kinds().size()),
      board_(setup.world().work().add_board("units", {.dormant = [this] { return !any_counted_on_map(); },
                                                      .at_for = std::bind_front(&Reach::offer, this)})) {}

void Reach::count(KindId kind) {
    if (!is_counted_[kind.index]) {
        is_counted_[kind.index] = true;
        counted_.push_back(kind);
    }
}

bool Reach::any_counted_on_map() const {
    return std::ranges::any_of(counted_, [&](KindId kind) { return things_.any_on_map(kind); });
}

void Reach::offer(Cell cell, Way way, std::vector<Topic>& topics) const {
    things_.each_kind_at(cell, [&](KindId kind) {
        if (!is_counted_[kind.index]) {
            return;
        }
        std::uint64_t units = 0;
        things_.find_at(cell, kind, [&](ThingId thing) {
            if (may_use(faction_of(way), things_.owner(thing)) && things_.cell(thing) == cell) {
                units += things_.count(thing);
            }
            return false;
        });
        for (; units != 0; units &= units - 1) {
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
                lost += static_cast<std::int64_t>(shelf.cells.size()) << shelf.topic % digits;
            }
        });
        least_lost = std::min(lost, least_lost.value_or(lost));
    }
    return std::max<std::int64_t>(all - least_lost.value_or(0), 0);
}

std::int64_t Reach::units_from(KindId kind, FactionId faction, Area place) const {
    return units_where(kind, faction, [&](Cell there, Way way) {
        bool reached = false;
        place.each([&](Cell cell) { reached = reached || world_.navigator().reachable(there, {cell, true}, way); });
        return reached;
    });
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

} // namespace croft
