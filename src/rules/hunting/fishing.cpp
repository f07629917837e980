#include "game.hpp"

#include <croft/rules/hands.hpp>
#include <croft/things/kind_set.hpp>
#include <croft/work/chore.hpp>

namespace croft {
namespace {

/// A square of this side has one spot at most. A line reaches fish this many cells from it.
constexpr int spot_spacing = 8;
constexpr int line_reach = 8;

struct Spot {
    int keep = 0;
    bool biting = false;
    FactionId faction = first_faction;

    void fields(auto& visit) {
        visit("keep", keep);
        visit("biting", biting);
        visit("faction", faction);
    }
};

class Fishing {
public:
    explicit Fishing(Setup& setup)
        : world_(setup.world()), things_(world_.things()),
          fish_(things_, [](const Kind& kind) { return is_game(kind) && kind.way == Way::swimmer; }),
          labour_(world_.content().section("hunting").at("fishing").number(1, max_ticks)),
          chore_(world_.work(), world_.map(), casting()) {
        setup.order<Fish>([this](const Fish& order) { return lay_out(order); });
        setup.order<Cancel>([this](const Cancel& order) {
            spots_.each_in(order.area, [&](Cell cell, Spot& spot) {
                if (spot.faction == world_.faction()) {
                    set_biting(cell, spot, false);
                    spots_.erase(cell);
                }
            });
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

    Result<> lay_out(const Fish& order) {
        const Map& map = world_.map();
        std::map<Cell, Cell> by_square;
        order.area.each([&](Cell cell) {
            const auto is_bank = [&](Cell side) { return map.open(cell + side, any_walker); };
            const bool is_taken = spots_.contains(cell) && !is_open_to_view(cell);
            if (map.open(cell, Way::swimmer) && !is_taken && std::ranges::any_of(sides, is_bank)) {
                by_square.try_emplace({cell.x / spot_spacing, cell.y / spot_spacing}, cell);
            }
        });
        if (by_square.empty()) {
            return refuse(concat("there is no water by a bank in ", order.area));
        }
        for (const auto& [square, cell] : by_square) {
            spots_[cell].keep = order.keep;
            spots_[cell].faction = world_.faction();
            world_.work().touch(cell);
        }
        review(order.area);
        return {};
    }

    /// No more spots are opened than there is meat wanted. One that is open stays so until it has had its cast.
    void review(Area area) {
        spots_.each_in(area, [&](Cell cell, Spot& spot) {
            if (!spot.biting && meat_of(world_, spot.faction) + biting_[spot.faction.index] < spot.keep &&
                is_stocked(cell)) {
                set_biting(cell, spot, true);
            }
        });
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
        return concat("a fishing spot, at rest while ",
                      is_stocked(cell) ? "there is meat enough" : "too few fish are near");
    }

    World& world_;
    Things& things_;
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
