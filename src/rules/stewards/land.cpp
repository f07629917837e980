#include "land.hpp"

#include <croft/core/spiral.hpp>
#include <croft/rules/building.hpp>
#include <croft/rules/forestry.hpp>
#include <croft/rules/story/lives.hpp>

namespace croft {
namespace {

/// In cells: how much farther off a lot is taken, rather than one of a patch that leans the other way.
constexpr int cost_of_the_wrong_patch = 70;
constexpr int cost_of_a_midden_in_town = 30;
constexpr int way_to_the_graveyard = 55;
/// Percentages of a lot.
constexpr int least_dry = 55;
constexpr int least_dry_for_a_square = 85;
constexpr int least_fertile = 45;
/// In lots.
constexpr int patch_side = 3;
constexpr int farthest_lot = 80;

bool suits(Lot::Use use, const Lot& lot) {
    if (use == Lot::Use::field) {
        return lot.fertile >= least_fertile;
    }
    return lot.dry >= (use == Lot::Use::square ? least_dry_for_a_square : least_dry);
}

} // namespace

Cell Land::middle_of(Cell lot) const {
    const Area area = streets_.area_of(lot);
    return {(area.min.x + area.max.x) / 2, (area.min.y + area.max.y) / 2};
}

bool Land::is_open(Cell lot) const {
    const auto found = office_.own.lots.find(lot);
    return (found == office_.own.lots.end() || !found->second.is_players) && office_.covers(streets_.area_of(lot));
}

std::uint32_t Land::bit_of(std::string_view mark) const {
    const auto found = std::ranges::find(marks_, mark);
    return found != marks_.end() ? 1U << (found - marks_.begin()) : 0;
}

bool Land::is_dry(Cell cell) const {
    const Map& map = office_.world.map();
    return map.size().contains(cell) && map.open(cell, any_walker) && !map.open(cell, Way::swimmer);
}

bool Land::is_free(Cell cell) const {
    const Things& things = office_.things;
    if (!is_dry(cell) || things.at(cell, Form::site) ||
        office_.reference.buildings.contains(things.at(cell, Form::floor))) {
        return false;
    }
    // What is wild is cleared away.
    const ThingId standing = things.at(cell, Form::fixture);
    return (!standing || !things.owner(standing)) && !office_.reference.buildings.contains(standing) &&
           (office_.world.marks(cell) & zoned_) == 0;
}

const Lot& Land::survey(Cell lot) {
    const auto [found, is_new] = office_.own.lots.try_emplace(lot);
    if (!is_new) {
        return found->second;
    }
    const Area area = streets_.area_of(lot);
    std::int64_t dry = 0;
    std::int64_t fertile = 0;
    area.each([&](Cell cell) {
        if (is_free(cell)) {
            ++dry;
            fertile += office_.reference.fertile[office_.world.map().terrain(cell).index] ? 1 : 0;
        }
    });
    found->second.dry = static_cast<int>(100 * dry / area.cell_count());
    found->second.fertile = static_cast<int>(100 * fertile / area.cell_count());
    return found->second;
}

int Land::cost_of(Lot::Use use, Cell lot, Cell near) const {
    const int walk = octile(middle_of(lot), near) / straight_length;
    if (use == Lot::Use::square) {
        return walk;
    }
    const auto is_heart_of = [&](Cell village) { return steps_between(middle_of(lot), village) <= Streets::pitch + 3; };
    const bool is_heart = std::ranges::any_of(office_.own.villages, is_heart_of);
    // Rows of patches are staggered, and some lots go their own way, so that quarters have ragged edges.
    const Cell patch{(lot.x + patch_side * farthest_lot * 10 + lot.y / 2) / patch_side,
                     (lot.y + patch_side * farthest_lot * 10) / patch_side};
    const bool is_country = !is_heart && office_.dice(patch, 1).chance(58) != office_.dice(lot, 2).chance(8);
    if (use == Lot::Use::midden) {
        return walk + (is_country ? 0 : cost_of_a_midden_in_town);
    }
    if (use == Lot::Use::graveyard) {
        // Graves spread beyond their lot, so it is well away from the houses.
        return std::max(walk, 2 * way_to_the_graveyard - walk) + (is_country ? 0 : cost_of_the_wrong_patch);
    }
    // A small village cannot afford to go far.
    const int wrong_patch = std::min(cost_of_the_wrong_patch, 14 + static_cast<int>(office_.people / 8));
    return walk + (is_country == (use == Lot::Use::field) ? 0 : wrong_patch) +
           office_.dice(lot, 3).below(Streets::pitch / 2);
}

std::optional<Cell> Land::claim_near(Lot::Use use, Cell near, int village, const std::string& why) {
    const Area map = office_.world.size().area();
    const Area all_lots = Area{lot_at(map.min), lot_at(map.max)}.grown(1);
    const Cell first = lot_at(near);
    std::optional<Cell> best;
    int least_cost = INT32_MAX;
    spiral(first, all_lots, farthest_lot, [&](Cell lot) {
        if ((steps_between(first, lot) - 2) * Streets::pitch > least_cost) {
            return false;
        }
        const auto known = office_.own.lots.find(lot);
        if (known != office_.own.lots.end() && (known->second.is_taken() || !suits(use, known->second))) {
            return true;
        }
        const int cost = cost_of(use, lot, near);
        if (cost < least_cost && map.grown(-2).clipped(streets_.area_of(lot)) == streets_.area_of(lot) &&
            is_open(lot) && suits(use, survey(lot)) && office_.can_reach(middle_of(lot))) {
            best = lot;
            least_cost = cost;
        }
        return true;
    });
    if (!best) {
        office_.wait("there is no more land that will do");
        return best;
    }
    Lot& lot = office_.own.lots.at(*best);
    lot.use = use;
    lot.village = village;
    lot.why = concat("the steward of ", office_.duty_name(), " set this lot aside on day ",
                     day_at(office_.world.tick()), ", as ", why);
    office_.give(Chop{area_of(*best).grown(1)});
    return best;
}

std::optional<Cell> Land::claim(Lot::Use use, const std::string& why) {
    const std::vector<Cell>& villages = office_.own.villages;
    std::vector<int> shares(villages.size());
    for (const auto& [place, lot] : office_.own.lots) {
        // A daughter village gets a lot for every two of the mother town's.
        if (lot.use == use) {
            shares[lot.village] += lot.village == 0 ? 1 : 2;
        }
    }
    const auto neediest = static_cast<int>(std::ranges::min_element(shares) - shares.begin());
    return claim_near(use, villages[neediest], neediest, why);
}

std::vector<Area> Land::free_strips(Area area) const {
    std::vector<Area> runs;
    area.each([&](Cell cell) {
        if (!is_free(cell)) {
            return;
        }
        if (!runs.empty() && runs.back().max + Cell{1, 0} == cell) {
            runs.back().max = cell;
        } else {
            runs.push_back(Area::of(cell));
        }
    });
    std::vector<Area> strips;
    for (const Area run : runs) {
        if (!strips.empty() && strips.back().min.x == run.min.x && strips.back().max + Cell{0, 1} == run.max) {
            strips.back().max = run.max;
        } else {
            strips.push_back(run);
        }
    }
    return strips;
}

std::optional<Area> Land::find_site(Cell lot, Size size, KindId kind) const {
    const Area inside = area_of(lot);
    const Area with_streets = inside.grown(1);
    const Size extent{with_streets.width(), with_streets.height()};
    std::vector<bool> is_clear;
    with_streets.each([&](Cell cell) { is_clear.push_back(inside.contains(cell) ? is_free(cell) : true); });

    // A square is filled from its middle, and any other lot from its corner, which leaves most room.
    const bool is_square = office_.own.lots.at(lot).use == Lot::Use::square;
    std::optional<Area> best;
    Area{inside.min, inside.max - Cell{size.width - 1, size.height - 1}}.each([&](Cell corner) {
        if (best && (!is_square || octile(corner, middle_of(lot)) >= octile(best->min, middle_of(lot)))) {
            return;
        }
        const Area site = size.area().moved(corner);
        bool fits = true;
        site.grown(1).each([&](Cell cell) { fits = fits && is_clear[extent.index(cell - with_streets.min)]; });
        // The streets must be there to walk on, or a door might open on to rock or water.
        if (fits) {
            site.grown(1).each([&](Cell cell) { fits = fits && office_.world.map().open(cell, any_walker); });
        }
        if (fits && office_.can_reach(corner) && (!kind || office_.reference.hearths.fire_risk(kind, site).empty())) {
            best = site;
        }
    });
    return best;
}

std::optional<Area> Land::site_for(Lot::Use use, Size size, const std::string& why, KindId kind) {
    const auto cells = static_cast<int>(size.cell_count());
    const auto try_lot = [&](Cell place) {
        const auto site = find_site(place, size, kind);
        if (!site) {
            office_.own.lots.at(place).refused = cells;
        }
        return site;
    };
    for (const auto& [place, lot] : office_.own.lots) {
        if (lot.use == use && cells < lot.refused && is_open(place)) {
            if (const auto site = try_lot(place)) {
                return site;
            }
        }
    }
    return claim(use, why).and_then(try_lot);
}

std::optional<Cell> Land::build(KindId kind, std::optional<Area> site) {
    return site && office_.give(Build{kind, Area::of(site->min)}) ? std::optional(site->min) : std::nullopt;
}

std::optional<Cell> Land::place(KindId kind, Lot::Use use, const std::string& why) {
    const Size size = office_.world.content()[kind].size;
    if (std::max(size.width, size.height) > Streets::pitch - 2) {
        office_.wait(concat("no lot is large enough for the ", office_.name(kind)));
        return std::nullopt;
    }
    const auto corner = build(kind, site_for(use, size, why, kind));
    if (corner) {
        office_.say(concat("planned ", with_article(office_.name(kind)), ", as ", why));
    }
    return corner;
}

std::optional<Cell> Land::place_in(Cell lot, KindId kind) {
    return build(kind, find_site(lot, office_.world.content()[kind].size, kind));
}

} // namespace croft
