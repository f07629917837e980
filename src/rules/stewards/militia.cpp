// The steward of defence calls out a militia, to meet attackers together at the edge of the houses.
#include "land.hpp"

#include <croft/rules/story/lives.hpp>

namespace croft {
namespace {

constexpr std::string_view militia = company_names.back();
constexpr std::size_t defenders_for_each = 4;
// In cells.
constexpr int musters_within = 150;
constexpr int marches_again_beyond = 9;
/// While nobody has got into the town, a post is kept unless a new one would be this far from it.
constexpr int keeps_post_within = 24;
constexpr std::size_t most_attackers_followed = 48;

struct Threat {
    Cell post; ///< where to meet it
    int distance = INT32_MAX;
};

/// Beside the houses that an attacker is nearest to.
Threat approach_of(const Office& office, std::span<const Cell> attackers) {
    const Streets plan = streets_of(office.world, office.own);
    Threat nearest;
    const auto is_own = [&](ThingId bed) { return office.things.owner(bed) == office.faction; };
    for (const Cell attacker : attackers) {
        const ThingId bed = office.reference.beds.nearest(attacker, musters_within, is_own);
        const Cell home = bed ? office.things.cell(bed) : office.own.villages.front();
        if (steps_between(attacker, home) < nearest.distance && office.covers(Area::of(home))) {
            // A corner of its lot, where the streets leave room to stand.
            const Area streets = plan.area_of(plan.lot_at(home)).grown(1).clipped(office.world.size().area());
            const Cell corner{attacker.x < home.x ? streets.min.x : streets.max.x,
                              attacker.y < home.y ? streets.min.y : streets.max.y};
            nearest = {office.can_reach(corner) && office.world.map().open(corner, any_walker) ? corner : home,
                       steps_between(attacker, home)};
        }
    }
    return nearest;
}

/// The nearest to the post of those that are among the houses.
std::optional<Cell> intruder_near(const Office& office, std::span<const Cell> attackers, Cell post) {
    constexpr int among_the_houses = 20;
    const auto is_own = [&](ThingId bed) { return office.things.owner(bed) == office.faction; };
    std::optional<Cell> nearest;
    for (const Cell attacker : attackers) {
        if ((!nearest || octile(post, attacker) < octile(post, *nearest)) && office.covers(Area::of(attacker)) &&
            office.reference.beds.nearest(attacker, among_the_houses, is_own)) {
            nearest = attacker;
        }
    }
    return nearest;
}

/// It leaves alone whoever has the player's orders.
bool call_out(Office& office, Cell post, std::size_t attackers) {
    const Workforce& work = office.world.work();
    const auto is_free = [&](ThingId person) {
        const Job* job = work.job(person);
        const std::string_view doing =
            job != nullptr ? std::string_view(work.actions()[job->steps.back().action.index].name) : "";
        return office.things.owner(person) == office.faction && office.reference.fitness.can_fight(person) &&
               !work.is_controlled(person) && !office.reference.companies.is_enlisted(person) && doing != "guard" &&
               doing != "hold";
    };
    Enlist order{.company = std::string(militia)};
    std::ranges::transform(
        office.reference.people.nearest_few(post, 2 * max_map_side, defenders_for_each * (attackers + 2), is_free),
        std::back_inserter(order.group.who), id_name);
    if (order.group.who.empty() || !office.give(order)) {
        office.wait("there is nobody to call out");
        return false;
    }
    office.say(concat("called out ", order.group.who.size(), ", as ",
                      counted(static_cast<std::int64_t>(attackers), "attacker"), attackers == 1 ? " was" : " were",
                      " coming"));
    return true;
}

void march(Office& office, Cell post) {
    if (office.give(March{{std::string(militia)}, post})) {
        office.own.muster.post = post;
    }
}

} // namespace

void defend(Office& office) {
    std::vector<Cell> attackers;
    for (const KindId kind : office.reference.attackers.kinds()) {
        office.things.each_cell_of(kind, [&](Cell cell) { attackers.push_back(cell); });
    }
    Stewardship::Muster& muster = office.own.muster;
    if (attackers.empty()) {
        if (muster.post && !muster.is_players) {
            office.give(StandDown{{std::string(militia)}, true});
            office.say("sent the militia home, as the attack was over");
        }
        muster = {};
        return;
    }
    if (muster.is_players) {
        office.wait("you have taken command");
        return;
    }
    std::ranges::sort(attackers);
    std::vector<Cell> followed;
    for (std::size_t next = 0; next < attackers.size(); next += 1 + attackers.size() / most_attackers_followed) {
        followed.push_back(attackers[next]);
    }
    const Threat threat = approach_of(office, followed);
    if (!muster.post) {
        if (threat.distance <= musters_within && call_out(office, threat.post, attackers.size())) {
            muster.post = threat.post;
            march(office, threat.post);
        }
    } else if (const auto intruder = intruder_near(office, followed, *muster.post)) {
        if (steps_between(*intruder, *muster.post) > marches_again_beyond) {
            march(office, *intruder);
        }
    } else if (threat.distance <= musters_within && steps_between(threat.post, *muster.post) > keeps_post_within) {
        march(office, threat.post);
    }
}

} // namespace croft
