#include "game.hpp"

#include <croft/rules/hands.hpp>
#include <croft/things/kind_set.hpp>
#include <croft/work/chore.hpp>

#include <map>
#include <ranges>

namespace croft {
namespace {

/// A square of this side has one spot at most. A line reaches fish this many cells from it.
constexpr int spot_spacing = 8;
constexpr int line_reach = 8;
constexpr std::int64_t most_reviewed_together = 128;
/// A spot stays where it is if the walk to it is no more than this beyond the crow's flight.
constexpr Distance small_detour = 12 * straight_length;
constexpr Distance long_way_round = 48 * straight_length;

struct Spot {
    int keep = 0;
    bool biting = false;
    FactionId faction = first_faction;
    /// The cells of its square that the order covers, a bit each. It moves to another if its own is no use.
    std::uint64_t ordered = 0;

    void fields(auto& visit) {
        visit("keep", keep);
        visit("biting", biting);
        visit("faction", faction);
        visit("ordered", ordered);
    }
};

Area square_round(Cell cell) {
    const Cell corner{cell.x - cell.x % spot_spacing, cell.y - cell.y % spot_spacing, cell.z};
    return {corner, corner + Cell{spot_spacing - 1, spot_spacing - 1}};
}

std::uint64_t bit_in_square(Cell cell) {
    return std::uint64_t{1} << (cell.y % spot_spacing * spot_spacing + cell.x % spot_spacing);
}

/// The cells of an area that are in the square round a cell.
std::uint64_t bits_of(Area area, Cell in_square) {
    std::uint64_t bits = 0;
    area.clipped(square_round(in_square)).each([&](Cell cell) { bits |= bit_in_square(cell); });
    return bits;
}

class Fishing {
public:
    explicit Fishing(Setup& setup)
        : world_(setup.world()), things_(world_.things()), reach_(setup.needed<Reach>()),
          fish_(things_, [](const Kind& kind) { return is_game(kind) && kind.way == Way::swimmer; }),
          labour_(world_.content().section("hunting").at("fishing").number(1, max_ticks)),
          chore_(world_.work(), world_.map(), casting()) {
        setup.order<Fish>([this](const Fish& order) { return lay_out(order); });
        setup.order<Cancel>([this](const Cancel& order) {
            cancel(order.area);
            return Result<>{};
        });
        setup.system(Phase::late, [this] { review_in_turn(); });
        setup.mark("fish", [this](Cell cell) { return is_open_to_view(cell); });
        setup.preview<Fish>([this](const Fish&, Cell cell, std::vector<Amount>&) {
            return world_.map().open(cell, Way::swimmer) ? "" : "there is no water";
        });
        setup.explain_cell([this](Cell cell) { return explain(cell); });
        Uses::add(setup, 6, [this](ThingId, const Use& order) {
            return fish_near(order.aim) ? chore_.job_at(order.aim) : std::nullopt;
        });
    }

    void fields(Visitor& visit) {
        spots_.visit_as("spots", visit);
        if (visit.loading()) {
            biting_ = {};
            spot_count_ = 0;
            spots_.each([&](Cell, Spot spot) {
                ++spot_count_;
                require(spot.faction.index < world_.content().factions().size(), "a fishing spot has no such faction");
                if (spot.biting) {
                    ++biting_[spot.faction.index];
                }
            });
        }
    }

private:
    ChoreDef casting() {
        return {.name = "fish",
                .priority = 4,
                .dormant = [this] { return spots_.empty(); },
                .ordered = [this](Cell cell) { return spots_.contains(cell) && spots_.at(cell).biting; },
                .possible = [this](Cell cell) { return world_.map().open(cell, Way::swimmer); },
                .perform = [this](const Turn& turn) { return cast(turn); },
                .describe = [](Cell cell) { return concat("fish at ", cell); },
                .skill = "hunting",
                .is_for = [this](Cell cell, FactionId faction) { return spots_.at(cell).faction == faction; },
                .scope = Scope::local,
                .depends_on = Interest{}};
    }

    bool is_open_to_view(Cell cell) const {
        return spots_.contains(cell) && things_.is_open_to_view(spots_.at(cell).faction);
    }

    ThingId fish_near(Cell cell) const {
        const Zones& zones = world_.navigator().zones();
        const ZoneId water = zones.zone(cell, Way::swimmer);
        return water
                   ? fish_.nearest(cell, line_reach,
                                   [&](ThingId fish) { return zones.zone(things_.cell(fish), Way::swimmer) == water; })
                   : ThingId{};
    }

    bool is_stocked(Cell cell) const {
        const ThingId fish = fish_near(cell);
        return fish && are_enough_near(world_, fish_, fish, cell, line_reach);
    }

    bool is_by_a_bank(Cell cell) const {
        const Map& map = world_.map();
        return map.open(cell, Way::swimmer) &&
               std::ranges::any_of(sides, [&](Cell side) { return map.open(cell + side, any_walker); });
    }

    std::vector<Cell> spots_in(Area area) {
        std::vector<Cell> cells;
        spots_.each_in(area, [&](Cell cell, const Spot&) { cells.push_back(cell); });
        return cells;
    }

    Result<> lay_out(const Fish& order) {
        std::map<Cell, Cell> by_square;
        order.area.each([&](Cell cell) {
            if (!is_by_a_bank(cell)) {
                return;
            }
            if (!spots_.contains(cell)) {
                by_square.try_emplace(square_round(cell).min, cell);
            } else if (is_open_to_view(cell)) {
                by_square[square_round(cell).min] = cell;
            }
        });
        if (by_square.empty()) {
            return refuse(concat("there is no water by a bank in ", order.area));
        }
        for (const auto& [square, cell] : by_square) {
            Spot& spot = spot_at(cell);
            spot.keep = order.keep;
            spot.faction = world_.faction();
            spot.ordered |= bits_of(order.area, cell);
            world_.work().touch(cell);
        }
        review(order.area);
        return {};
    }

    void cancel(Area area) {
        for (const Cell cell : spots_in({square_round(area.min).min, square_round(area.max).max})) {
            Spot& spot = spots_.at(cell);
            if (spot.faction != world_.faction()) {
                continue;
            }
            spot.ordered &= ~bits_of(area, cell);
            if (!area.contains(cell)) {
                continue;
            }
            if (const std::vector<Cell> banks = other_banks(cell); banks.empty()) {
                remove_spot(cell);
            } else {
                move_spot(cell, banks.front());
            }
        }
    }

    /// It makes one if there is none.
    Spot& spot_at(Cell cell) {
        if (!spots_.contains(cell)) {
            ++spot_count_;
        }
        return spots_[cell];
    }

    void remove_spot(Cell cell) {
        --spot_count_;
        set_biting(cell, spots_.at(cell), false);
        spots_.erase(cell);
    }

    /// The cells of its order that a spot could move to.
    std::vector<Cell> other_banks(Cell from) const {
        const std::uint64_t ordered = spots_.at(from).ordered;
        std::vector<Cell> banks;
        square_round(from).each([&](Cell cell) {
            if ((ordered & bit_in_square(cell)) != 0 && is_by_a_bank(cell) && !spots_.contains(cell)) {
                banks.push_back(cell);
            }
        });
        return banks;
    }

    void move_spot(Cell from, Cell to) {
        Spot spot = spots_.at(from);
        remove_spot(from);
        spot.biting = false;
        spot_at(to) = spot;
        world_.work().touch(to);
    }

    /// A few spots are reviewed together, so that the nearest are chosen. Many take turns.
    void review_in_turn() {
        if (spot_count_ > most_reviewed_together) {
            review(band_of(world_.size(), world_.tick(), standing_review));
        } else if (world_.tick() % standing_review == 0) {
            review(world_.size().area());
        }
    }

    void review(Area area) {
        std::map<FactionId, std::vector<Cell>> by_faction;
        spots_.each_in(area, [&](Cell cell, const Spot& spot) { by_faction[spot.faction].push_back(cell); });
        for (const auto& [faction, cells] : by_faction) {
            review(faction, cells);
        }
    }

    /// No more spots are opened than there is meat wanted, and the nearest first. One that is open stays so until it
    /// has had its cast, or nobody can get to it.
    void review(FactionId faction, std::span<const Cell> cells) {
        Reach::Survey survey(reach_, faction);
        for (const Cell cell : cells) {
            if (Spot& spot = spots_.at(cell); spot.biting && !survey.can_get_to(cell)) {
                set_biting(cell, spot, false);
            }
        }
        const std::int64_t meat = meat_of(world_, reach_, faction);
        const auto is_wanted = [&](Cell cell) {
            return !spots_.at(cell).biting && meat + biting_[faction.index] < spots_.at(cell).keep;
        };
        std::vector<std::pair<Reach::Trip, Cell>> trips;
        const auto measure = [&](Cell cell) {
            if (const auto trip = trip_to_fish(cell, survey)) {
                trips.emplace_back(*trip, cell);
            }
        };
        // Those that are farther off, even as the crow flies, than enough others are by the walk will not be opened.
        for (const auto& [flight, cell] : by_flight(cells | std::views::filter(is_wanted), survey)) {
            const auto is_nearer = [&](const auto& each) { return each.first.length <= flight; };
            if (meat + biting_[faction.index] + std::ranges::count_if(trips, is_nearer) < spots_.at(cell).keep) {
                measure(cell);
            }
        }
        // The others matter only as what a long way round is compared with.
        const auto is_roundabout = [](const auto& each) {
            return each.first.length > 2 * each.first.flight + long_way_round;
        };
        if (std::ranges::any_of(trips, is_roundabout)) {
            std::ranges::for_each(cells | std::views::filter(std::not_fn(is_wanted)), measure);
        }
        std::ranges::stable_sort(trips, {}, [](const auto& each) { return each.first.length; });
        for (const auto& [trip, cell] : trips) {
            // Nobody is sent a long way round while there are fish to be had much nearer.
            const bool is_too_far =
                trip.length > 2 * std::max(trip.flight, trips.front().first.length) + long_way_round;
            if (is_too_far || !is_wanted(cell) || (trip.to != cell && spots_.contains(trip.to))) {
                continue;
            }
            if (trip.to != cell) {
                move_spot(cell, trip.to);
            }
            set_biting(trip.to, spots_.at(trip.to), true);
        }
    }

    /// Each with how far the closest worker is from it, the least first. Spots that take turns are not compared.
    std::vector<std::pair<Distance, Cell>> by_flight(auto&& cells, const Reach::Survey& survey) const {
        std::vector<std::pair<Distance, Cell>> sorted;
        for (const Cell cell : cells) {
            sorted.emplace_back(spot_count_ > most_reviewed_together ? 0 : survey.flight_to(cell), cell);
        }
        std::ranges::sort(sorted);
        return sorted;
    }

    /// To where a spot is, or to the best cell of its order if it is at rest and would be better moved.
    std::optional<Reach::Trip> trip_to_fish(Cell cell, Reach::Survey& survey) {
        // Spots that take turns cannot be compared, so no walk is measured for them.
        if (spot_count_ > most_reviewed_together && survey.can_get_to(cell)) {
            return is_stocked(cell) ? std::optional(Reach::Trip{cell}) : std::nullopt;
        }
        const bool biting = spots_.at(cell).biting;
        std::vector<Cell> places;
        if (biting || is_stocked(cell)) {
            places.push_back(cell);
        }
        const auto trip = survey.shortest_trip(places, router_);
        if (biting || (trip && trip->length <= trip->flight + small_detour)) {
            return trip;
        }
        std::ranges::copy_if(other_banks(cell), std::back_inserter(places),
                             [&](Cell bank) { return is_stocked(bank); });
        return survey.shortest_trip(places, router_);
    }

    void set_biting(Cell cell, Spot& spot, bool biting) {
        if (std::exchange(spot.biting, biting) != biting) {
            biting_[spot.faction.index] += biting ? 1 : -1;
        }
        world_.work().touch(cell);
    }
    Outcome cast(const Turn& turn) {
        if (Outcome going_on = turn.labour_for(labour_); !going_on.is_done()) {
            return going_on;
        }
        world_.serially([this, water = turn.cell(), bank = things_.cell(turn.pawn)] { land_catch(water, bank); });
        return Outcome::done();
    }

    void land_catch(Cell water, Cell bank) {
        if (const ThingId fish = fish_near(water)) {
            for (const Amount drop : things_.kind(fish).drops) {
                things_.create_stacks(drop, bank, "caught");
            }
            things_.destroy(fish, "caught");
        }
        if (Spot* spot = spots_.find(water)) {
            set_biting(water, *spot, false);
        }
    }

    std::string explain(Cell cell) const {
        if (!is_open_to_view(cell)) {
            return "";
        }
        if (spots_.at(cell).biting) {
            return chore_.why(cell);
        }
        if (!Reach::Survey(reach_, spots_.at(cell).faction).can_get_to(cell)) {
            return "a fishing spot, at rest while nobody can get to its bank";
        }
        if (!is_stocked(cell)) {
            return "a fishing spot, at rest while too few fish are near";
        }
        const Spot& spot = spots_.at(cell);
        if (meat_of(world_, reach_, spot.faction) + biting_[spot.faction.index] < spot.keep) {
            return "a fishing spot, at rest between casts, or while there is much nearer fishing";
        }
        return "a fishing spot, at rest while there is meat enough";
    }

    World& world_;
    Things& things_;
    const Reach& reach_;
    KindSet fish_;
    int labour_;
    CellMap<Spot> spots_{world_.size()};
    std::array<std::int64_t, max_factions> biting_{}; ///< how many are, by faction
    std::int64_t spot_count_ = 0;
    Router router_{world_.navigator()};
    Chore chore_;
};

} // namespace

void install_fishing(Setup& setup) {
    setup.state<Fishing>("fishing", setup);
}

} // namespace croft
