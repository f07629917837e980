// The steward of housing keeps some beds spare, gives each quarter a square, and has the streets made up. Daughter
// villages begin in the same way.
#include "land.hpp"
#include "wants.hpp"

#include <croft/core/square_root.hpp>
#include <croft/rules/building.hpp>
#include <croft/rules/story/lives.hpp>
#include <croft/rules/story/stewards.hpp>

namespace croft {
namespace {

/// In cells.
constexpr int farthest_square = 30;
constexpr int least_between_villages = 60;

/// None if none can be built. Each quarter has its own taste, unless a goal calls for one of them.
KindId choose_material(const Office& office, const Wants& wants, std::span<const KindId> kinds, Cell lot) {
    std::vector<KindId> possible;
    std::ranges::copy_if(kinds, std::back_inserter(possible), [&](KindId kind) { return wants.can_build(kind); });
    for (const Amount goal : office.reference.crafts.wanted_for_goals(office.faction)) {
        if (std::ranges::contains(possible, goal.kind) && office.have(goal.kind) < goal.count) {
            return goal.kind;
        }
    }
    if (possible.empty()) {
        return {};
    }
    // The last is only for want of anything better.
    const int choices = std::max(static_cast<int>(possible.size()) - 1, 1);
    return possible[office.dice({lot.x >> 1, lot.y >> 1}, 4).below(choices)];
}

std::int64_t beds_in(const Office& office, const Wants& wants, const HousePlan& plan) {
    return std::ranges::count_if(plan.pieces, [&](const HousePlan::Piece& piece) {
        return std::ranges::any_of(
            piece.kinds, [&](KindId kind) { return office.reference.beds.contains(kind) && wants.can_build(kind); });
    });
}

std::optional<HousePlan> choose_plan(const Office& office, const Wants& wants, std::int64_t beds) {
    std::vector<const HousePlan*> fitting;
    for (const HousePlan& plan : office.own.players_plans.empty() ? office.handbook.plans : office.own.players_plans) {
        if (office.people >= plan.from && office.people < plan.until && beds_in(office, wants, plan) > 0) {
            fitting.push_back(&plan);
        }
    }
    if (fitting.empty()) {
        return std::nullopt;
    }
    Random dice = office.dice({}, 5 + static_cast<std::uint64_t>(beds));
    const HousePlan& plan = *fitting[dice.below(static_cast<int>(fitting.size()))];
    return plan.turned(dice.below(2));
}

/// A plan's door is at its foot, and is turned toward the nearer street.
void build_house(Office& office, const Land& land, const Wants& wants, const HousePlan& plan, Area site) {
    const Cell lot = land.lot_at(site.min);
    const Area inside = land.area_of(lot);
    const bool is_at_top = site.min.y == inside.min.y && site.max.y != inside.max.y;
    std::map<std::vector<KindId>, KindId> materials;
    for (const HousePlan::Piece& piece : plan.turned(is_at_top ? 2 : 0).pieces) {
        if (!materials.contains(piece.kinds)) {
            materials[piece.kinds] = choose_material(office, wants, piece.kinds, lot);
        }
        if (const KindId kind = materials.at(piece.kinds)) {
            office.give(Build{kind, Area::of(site.min + piece.area.min), piece.turn});
        }
    }
}

void give_it_a_square(Office& office, Land& land, Cell houses) {
    const Cell middle = land.middle_of(houses);
    const auto is_near = [&](const auto& each) {
        return each.second.use == Lot::Use::square &&
               steps_between(land.middle_of(each.first), middle) <= farthest_square;
    };
    if (std::ranges::none_of(office.own.lots, is_near)) {
        land.claim_near(Lot::Use::square, middle, office.own.lots.at(houses).village, "the houses here had no square");
    }
}

void add_houses(Office& office, Land& land, const Wants& wants) {
    std::int64_t beds = 0;
    for (const KindId bed : office.reference.beds.kinds()) {
        beds += office.have(bed) + office.planned(bed);
    }
    const std::int64_t wanted = office.people + 1 + office.people * office.handbook.spare_beds / 100;
    for (std::int64_t left = 1 + office.people / 1000; left > 0 && beds < wanted; --left) {
        const std::string why = concat(office.people, " people had ", counted(beds, "bed"));
        const auto plan = choose_plan(office, wants, beds);
        if (!plan) {
            office.wait("it has no plan whose beds can be built yet");
            return;
        }
        if (const auto site = land.site_for(Lot::Use::houses, plan->size, why)) {
            build_house(office, land, wants, *plan, *site);
            give_it_a_square(office, land, land.lot_at(site->min));
            office.say(concat("planned ", with_article(spaced(plan->name)), ", as ", why));
            beds += beds_in(office, wants, *plan);
        }
    }
}

/// One thing more at each review. What finds no room is not tried again, but for a hearth: the trees and the grass that
/// it would set alight may go.
void furnish_square(Office& office, Land& land, const Wants& wants, Cell place, Lot& lot) {
    for (const auto& [kind, thresholds] : office.handbook.square) {
        const auto due = std::ranges::count_if(thresholds, [&](int people) { return office.people >= people; });
        if (lot.furnished[kind] >= due || !wants.can_build(kind)) {
            continue;
        }
        const auto cell = land.place_in(place, kind);
        const bool is_hearth = office.reference.hearths.kinds().contains(kind);
        if (cell || !is_hearth || lot.furnished[kind] > 0) {
            ++lot.furnished[kind];
        }
        if (cell && is_hearth) {
            office.own.workshops[kind].push_back(*cell);
        }
        if (cell) {
            return;
        }
    }
}

/// Where a lesser street is down already, it stays.
void make_up_streets(Office& office, const Land& land, Cell place, KindId street) {
    const Area ring = land.area_of(place).grown(1);
    for (const Area side : {Area{ring.min, {ring.max.x, ring.min.y}}, Area{{ring.min.x, ring.max.y}, ring.max},
                            Area{ring.min, {ring.min.x, ring.max.y}}, Area{{ring.max.x, ring.min.y}, ring.max}}) {
        for (const Area stretch : land.free_strips(side)) {
            office.give(Build{street, stretch});
        }
    }
}

} // namespace

void house_everyone(Office& office) {
    const Wants wants(office);
    Land land(office);
    add_houses(office, land, wants);
    // Only squares are worth the best paving.
    std::vector<KindId> streets;
    std::ranges::copy_if(office.handbook.streets, std::back_inserter(streets),
                         [&](KindId kind) { return wants.can_build(kind); });
    std::int64_t streets_left = 1 + office.people / 1000;
    for (auto& [place, lot] : office.own.lots) {
        if (lot.use == Lot::Use::square && land.is_open(place)) {
            furnish_square(office, land, wants, place, lot);
        }
        const bool is_in_town = lot.use == Lot::Use::houses || lot.use == Lot::Use::square ||
                                lot.use == Lot::Use::workshops || lot.use == Lot::Use::stores;
        if (is_in_town && !lot.street && !streets.empty() && streets_left > 0 && land.is_open(place)) {
            lot.street = lot.use == Lot::Use::square ? streets.front() : streets.back();
            make_up_streets(office, land, place, lot.street);
            --streets_left;
        }
    }
}

Result<> found_village(Office& office, Cell at) {
    std::vector<Cell>& villages = office.own.villages;
    if (villages.size() > FoundVillage::most) {
        return refuse(concat("a town can have at most ", FoundVillage::most, " daughter villages"));
    }
    if (std::ranges::any_of(villages, [&](Cell other) { return steps_between(at, other) < least_between_villages; })) {
        return refuse(concat("a village must be at least ", least_between_villages, " cells from any other"));
    }
    if (!office.can_reach(at)) {
        return refuse(concat("nobody can get to ", at));
    }
    Land land(office);
    const int village = static_cast<int>(villages.size());
    const std::string why = "a village was to be founded";
    const auto square = land.claim_near(Lot::Use::square, at, village, why);
    if (!square) {
        return refuse("there is no land for a village");
    }
    villages.push_back(land.middle_of(*square));
    const Wants wants(office);
    furnish_square(office, land, wants, *square, office.own.lots.at(*square));
    const auto plan = choose_plan(office, wants, village);
    const auto houses = land.claim_near(Lot::Use::houses, villages.back(), village, why);
    if (const auto site = plan && houses ? land.find_site(*houses, plan->size) : std::nullopt) {
        build_house(office, land, wants, *plan, *site);
    }
    office.say(concat("founded a village, ", steps_between(villages.front(), villages.back()), " steps from the town"));
    return {};
}

/// Each new one is for as many people again as all before it, and lies a little beyond the fields.
void found_villages(Office& office) {
    const std::vector<Cell>& villages = office.own.villages;
    const std::int64_t due_at = std::int64_t{office.handbook.people_to_a_village}
                                << std::min<std::size_t>(villages.size() - 1, 20);
    if (office.people < due_at) {
        office.wait(concat("the next village is for when there are ", due_at, " people"));
        return;
    }
    Random dice = office.dice({}, 6 + static_cast<std::uint64_t>(office.world.tick()));
    const int reach = 70 + 3 * static_cast<int>(square_root(office.people));
    const int across = dice.between(-reach, reach);
    const Cell at = villages.front() + Cell{across, dice.between(-reach, reach)};
    const auto is_there = [&](Area held) { return held.grown(-2 * Streets::pitch).contains(at); };
    const auto lot = office.own.lots.find(Land(office).lot_at(at));
    const bool is_beyond = steps_between(at, villages.front()) >= reach * 2 / 3 &&
                           (lot == office.own.lots.end() || !lot->second.is_taken());
    if (!is_beyond || std::ranges::none_of(office.own.post(Duty::villages).areas, is_there) ||
        !found_village(office, at)) {
        office.wait("it is looking for a place for a village");
    }
}

} // namespace croft
