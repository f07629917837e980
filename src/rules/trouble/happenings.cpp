// Doing to the world what an incident says.
#include "happenings.hpp"

#include <croft/rules/arrivals.hpp>
#include <croft/rules/disease.hpp>
#include <croft/rules/fire.hpp>
#include <croft/rules/story/goods.hpp>

namespace croft {
namespace {

constexpr int might_of_a_raider = 10;
/// In cells: how far from home lightning strikes.
constexpr int lightning_range = 12;
/// A plague spreads from these by itself.
constexpr std::int64_t most_first_cases = 200;

} // namespace

Happenings::Happenings(Setup& setup, Random& random)
    : world_(setup.world()), things_(world_.things()), random_(random), lives_(setup.needed<Lives>()),
      combat_(setup.needed<Combat>()), weather_(setup.find_state<Weather>()), kinship_(setup.find_state<Kinship>()),
      crafts_(setup.find_state<Crafts>()), neighbours_(setup.find_state<Neighbours>()),
      might_(world_.content().read_each<int>("might", Form::creature,
                                             [](const Value& tenths) { return tenths.number(1, 100'000); })),
      newcomer_(arriving_kind(world_.content(), world_.content().section("newcomer"))),
      most_raiders_(world_.content().section("raid").at("most").number(0, 100'000)) {}

bool Happenings::is_possible(const Effects& effects) const {
    const auto has_order = [this](std::string_view verb) { return std::ranges::contains(world_.verbs(), verb); };
    return (!effects.weather || (weather_ != nullptr && !weather_->has_freak())) &&
           (effects.force.empty() || most_raiders_ > 0) && (effects.plague == 0 || has_order(Infect::verb)) &&
           (effects.fires == 0 || has_order(Ignite::verb)) && (effects.joiners == 0 || newcomer_);
}

std::vector<Amount> Happenings::muster(const Effects& effects, std::int64_t strength) const {
    std::vector<Amount> force;
    if (effects.force.empty()) {
        return force;
    }
    const Amount chief = std::ranges::max(effects.force, {}, &Amount::count);
    std::int64_t total = 0;
    for (const Amount share : effects.force) {
        const std::int64_t count =
            strength * effects.size / 100 * share.count / 100 / might_[share.kind.index].value_or(might_of_a_raider);
        const std::int64_t least = share.kind == chief.kind ? effects.least : 1;
        total += force
                     .emplace_back(share.kind,
                                   static_cast<int>(std::min<std::int64_t>(std::max(count, least), most_raiders_)))
                     .count;
    }
    if (total > most_raiders_) {
        for (Amount& part : force) {
            part.count = static_cast<int>(std::int64_t{part.count} * most_raiders_ / total);
        }
    }
    std::erase_if(force, [](Amount part) { return part.count == 0; });
    return force;
}

/// It comes for whoever is nearest to a random place, of those whom it could break through to.
std::optional<Cell> Happenings::send_force(std::span<const Amount> force) {
    const Content& content = world_.content();
    const Cell from = somewhere(world_.size(), random_);
    WaysIn ways_in(world_, force.front().kind, content[force.front().kind].faction);
    const ThingId victim = lives_.people().nearest(from, 2 * max_map_side, [&](ThingId person) {
        return things_.owner(person) == world_.faction() && ways_in.lead_to(things_.cell(person), Way::breacher);
    });
    std::optional<Cell> entry;
    if (!victim) {
        return entry;
    }
    for (const Amount part : force) {
        if (const auto cell =
                arrive(world_, {part.kind, part.count, content[part.kind].faction, Way::breacher}, from, victim)) {
            entry = cell;
        }
    }
    return entry;
}

std::optional<Cell> Happenings::welcome(const Effects& effects, ThingId host) {
    const Cell from = somewhere(world_.size(), random_);
    const Party party{
        .kind = newcomer_, .faction = world_.faction(), .way_in = way_for(Way::colonist, world_.faction())};
    world_.navigator().use(party.way_in);
    std::optional<Cell> entry;
    for (int left = effects.joiners * scale_of(world_.faction()); left > 0; --left) {
        if (const auto cell = arrive(world_, party, from, host)) {
            const std::int64_t wounds = std::int64_t{world_.content()[newcomer_].health} * effects.joiners_hurt / 100;
            things_.damage(things_.at(*cell, Form::creature), static_cast<int>(wounds));
            entry = cell;
        }
    }
    return entry;
}

std::vector<ThingId> Happenings::all_of(KindId kind) const {
    std::vector<ThingId> all;
    things_.each_cell_of(kind, [&](Cell cell) {
        things_.find_at(cell, kind, [&](ThingId thing) {
            if (things_.owner(thing) == world_.faction()) {
                all.push_back(thing);
            }
            return false;
        });
    });
    return all;
}

void Happenings::strike_the_land(const Effects& effects, const Cast& cast, Cell home) {
    if (effects.weather && weather_ != nullptr) {
        weather_->set_freak({world_.tick() + effects.weather->until, effects.weather->degrees, effects.weather->rain});
    }
    if (effects.blight > 0 && cast.crop) {
        for (const ThingId plant : all_of(cast.crop)) {
            if (random_.chance(effects.blight)) {
                things_.destroy(plant, "blight");
            }
        }
    }
    if (effects.vermin > 0) {
        const KindSet foods(things_, "food");
        const KindSet stores(things_, "store");
        for (const KindId kind : foods.kinds()) {
            for (const ThingId stack : all_of(kind)) {
                const int eaten = things_.count(stack) * effects.vermin / 100;
                if (eaten > 0 && world_.rooms().climate(things_.cell(stack)) == Climate::outdoors &&
                    !stores.contains(things_.at(things_.cell(stack), Form::floor))) {
                    things_.use_up(stack, eaten, "vermin");
                }
            }
        }
    }
    const KindSet kindling(things_,
                           [](const Kind& kind) { return kind.form == Form::fixture && kind.key("burn") != nullptr; });
    for (int left = effects.fires; left > 0; --left) {
        const int across = random_.between(-lightning_range, lightning_range);
        const Area struck = Area::of(home + Cell{across, random_.between(-lightning_range, lightning_range)})
                                .clipped(world_.size().area());
        if (const ThingId thing =
                kindling.nearest(struck.empty() ? home : struck.min, lightning_range, [](ThingId) { return true; })) {
            std::ignore = world_.apply(Ignite{Area::of(things_.cell(thing))});
        }
    }
}

void Happenings::strike_people(const Effects& effects, const Cast& cast, Cell home) {
    const FactionId faction = world_.faction();
    if (effects.plague > 0) {
        const std::int64_t cases =
            std::clamp<std::int64_t>(lives_.people().units(faction) * effects.plague / 100, 1, most_first_cases);
        for (const ThingId person : people_near(home, faction, cases)) {
            std::ignore = world_.apply(Infect{Area::of(things_.cell(person))});
        }
    }
    if (effects.thought) {
        for (const ThingId person : things_.creatures()) {
            if (lives_.people().contains(person) && things_.owner(person) == faction) {
                lives_.remember(person, *effects.thought);
            }
        }
    }
    const auto is_here = [this](ThingId person) { return things_.alive(person) && lives_.people().contains(person); };
    if (!is_here(cast.person) || !is_here(cast.other) || cast.person == cast.other) {
        return;
    }
    if (kinship_ != nullptr && effects.regard != 0) {
        kinship_->add_regard(cast.person, cast.other, effects.regard);
    }
    for (const auto& [one, other] : {std::pair(cast.person, cast.other), std::pair(cast.other, cast.person)}) {
        if (effects.brawl && combat_.fitness().can_fight(one) && !world_.work().is_controlled(one)) {
            lives_.note(one, "came to blows with " + things_.describe(other));
            world_.work().assign(one, {.steps = {combat_.attack(other)}});
        }
    }
}

std::optional<Cell> Happenings::bring_about(const Effects& effects, const Cast& cast, std::int64_t strength) {
    const FactionId faction = world_.faction();
    const Cell from = somewhere(world_.size(), random_);
    const ThingId host = host_of(world_, faction, from);
    if (!host) {
        return std::nullopt;
    }
    std::optional<Cell> place = things_.cell(things_.alive(cast.person) ? cast.person : host);
    const Cell home = things_.cell(host);
    if (neighbours_ != nullptr && neighbours_->all().contains(cast.neighbour)) {
        neighbours_->add_goodwill(faction, cast.neighbour, effects.goodwill);
        if (effects.caravan) {
            place = neighbours_->send_caravan(host, cast.neighbour, scale_of(faction), from);
        }
    }
    if (crafts_ != nullptr && effects.teaches > 0) {
        crafts_->add_study(faction, effects.teaches);
    }
    if (effects.joiners > 0 && newcomer_) {
        place = welcome(effects, host);
    }
    if (const std::vector<Amount> force = muster(effects, strength); !force.empty()) {
        place = send_force(force);
    }
    give_goods(world_, faction, effects.gives, home, "given");
    strike_the_land(effects, cast, home);
    strike_people(effects, cast, home);
    return place;
}

} // namespace croft
