#include "game.hpp"

#include <croft/rules/hands.hpp>
#include <croft/things/kind_set.hpp>
#include <croft/work/chore.hpp>

#include <map>

namespace croft {
namespace {

/// A square of this side has one spot at most. A line reaches fish this many cells from it.
constexpr int spot_spacing = 8;
constexpr int line_reach = 8;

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
        setup.system(Phase::late, [this] { review(band_of(world_.size(), world_.tick(), standing_review)); });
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
            spots_.each([&](Cell, Spot spot) {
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
                .is_for = [this](Cell cell, FactionId faction) { return spots_.at(cell).faction == faction; }};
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
        return fish_near(cell) && fish_.nearest_few(cell, line_reach, fewest_taken_from).size() == fewest_taken_from;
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
            Spot& spot = spots_[cell];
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
            if (area.contains(cell) && !move_spot(cell, [](Cell) { return true; })) {
                remove_spot(cell);
            }
        }
    }

    void remove_spot(Cell cell) {
        set_biting(cell, spots_.at(cell), false);
        spots_.erase(cell);
    }

    /// To the first other cell of its order that is `wanted`, if there is one.
    std::optional<Cell> move_spot(Cell from, const std::function<bool(Cell)>& wanted) {
        Spot spot = spots_.at(from);
        std::optional<Cell> to;
        square_round(from).each([&](Cell cell) {
            if (!to && (spot.ordered & bit_in_square(cell)) != 0 && is_by_a_bank(cell) && !spots_.contains(cell) &&
                wanted(cell)) {
                to = cell;
            }
        });
        if (to) {
            remove_spot(from);
            spot.biting = false;
            spots_[*to] = spot;
            world_.work().touch(*to);
        }
        return to;
    }

    void review(Area area) {
        std::map<FactionId, std::vector<Cell>> by_faction;
        spots_.each_in(area, [&](Cell cell, const Spot& spot) { by_faction[spot.faction].push_back(cell); });
        for (const auto& [faction, cells] : by_faction) {
            review(faction, cells);
        }
    }

    /// No more spots are opened than there is meat wanted. One that is open stays so until it has had its cast, or
    /// nobody can get to it.
    void review(FactionId faction, std::span<const Cell> cells) {
        const std::int64_t meat = meat_of(world_, reach_, faction);
        Reach::Survey survey(reach_, faction);
        const auto can_get_to = [&](Cell cell) { return survey.can_get_to(cell); };
        for (const Cell cell : cells) {
            Spot& spot = spots_.at(cell);
            if (spot.biting && !can_get_to(cell)) {
                set_biting(cell, spot, false);
            }
            if (spot.biting || meat + biting_[faction.index] >= spot.keep) {
                continue;
            }
            const std::optional<Cell> place = can_get_to(cell) ? cell : move_spot(cell, can_get_to);
            if (place && is_stocked(*place)) {
                set_biting(*place, spots_.at(*place), true);
            }
        }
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
        if (const ThingId fish = fish_near(turn.cell())) {
            for (const Amount drop : things_.kind(fish).drops) {
                things_.create_stacks(drop, things_.cell(turn.pawn), "caught");
            }
            things_.destroy(fish, "caught");
        }
        if (Spot* spot = spots_.find(turn.cell())) {
            set_biting(turn.cell(), *spot, false);
        }
        return Outcome::done();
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
        return concat("a fishing spot, at rest while ",
                      is_stocked(cell) ? "there is meat enough" : "too few fish are near");
    }

    World& world_;
    Things& things_;
    const Reach& reach_;
    KindSet fish_;
    int labour_;
    CellMap<Spot> spots_{world_.size()};
    std::array<std::int64_t, max_factions> biting_{}; ///< how many are, by faction
    Chore chore_;
};

} // namespace

void install_fishing(Setup& setup) {
    setup.state<Fishing>("fishing", setup);
}

} // namespace croft
