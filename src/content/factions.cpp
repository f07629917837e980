// The sections `faction` and `way`: who there is, and how they move.
#include <croft/content/content.hpp>
#include <croft/core/text.hpp>

namespace croft {
namespace {

/// The names that are `given`, then those that a saved world had numbered, and then the rest of a section's.
Keys numbered_names(Keys given, const Keys& saved, const Value& section, std::size_t most) {
    const auto add = [&](const std::string& name) {
        if (!std::ranges::contains(given, name)) {
            given.push_back(name);
        }
    };
    require(saved.size() <= most, "too many names are numbered");
    std::ranges::for_each(saved, add);
    for (const Value& entry : section.members()) {
        if (entry.key().empty() || entry.key().size() > 60 || printable(entry.key()) != entry.key()) {
            entry.fail(concat("a name is 1 to 60 printable letters, unlike ", in_quotes(entry.key())));
        }
        add(entry.key());
        if (given.size() > most) {
            entry.fail(
                concat(in_quotes(entry.key()), " is past the limit of ", most, " in ", in_quotes(section.key())));
        }
    }
    return given;
}

void include(Ways& ways, Way way, bool included) {
    ways = included ? ways | bit(way) : ways & ~bit(way);
}

} // namespace

void Content::read_factions(const Keys& first) {
    // They can be told apart without telling red from green.
    constexpr std::array<std::uint32_t, 8> colours{0xffffff, 0xd55e00, 0x56b4e9, 0xf0e442,
                                                   0x009e73, 0xcc79a7, 0xe69f00, 0x0072b2};
    const Value& section = engine_section("faction");
    for (const std::string& name : numbered_names({"colony"}, first, section, max_factions)) {
        factions_.push_back({name, colours[factions_.size() % colours.size()]});
    }
    passage_.friends.resize(factions_.size());
    passage_.enemies.resize(factions_.size());
    for (const Value& keys : section.members()) {
        const FactionId faction = find_faction(keys.allow({"colour", "hostile", "friends"}).key());
        if (const Value* colour = keys.find("colour")) {
            factions_[faction.index].colour = read_colour(colour->name(), *colour);
        }
        read_relations(faction, keys);
    }
    // This comes last, as it spares those who are friends on either side's word.
    for (const Value& keys : section.members()) {
        const Value* hostile = keys.find("hostile");
        if (hostile == nullptr || !hostile->is_true()) {
            continue;
        }
        const FactionId faction = find_faction(keys.key());
        for (std::size_t index = 0; index < factions_.size(); ++index) {
            if (const FactionId other = FactionId::at(index); !are_friends(faction, other)) {
                passage_.enemies[faction.index].insert(other);
                passage_.enemies[other.index].insert(faction);
            }
        }
    }
}

void Content::read_relations(FactionId faction, const Value& keys) {
    const auto relate = [&](std::string_view key, std::vector<FactionSet>& relation) {
        const Value* names = keys.find(key);
        if (names == nullptr || names->is_false() || (names->is_true() && key == "hostile")) {
            return;
        }
        for (const Value& name : names->one_or_more()) {
            const FactionId other = faction_of(name);
            relation[faction.index].insert(other);
            relation[other.index].insert(faction);
            if (are_friends(faction, other) && are_enemies(faction, other)) {
                name.fail(other == faction ? concat(name.shown(), " cannot be hostile to itself")
                                           : concat(in_quotes(keys.key()), " and ", name.shown(),
                                                    " cannot be both friends and enemies"));
            }
        }
    };
    relate("friends", passage_.friends);
    relate("hostile", passage_.enemies);
}

FactionId Content::find_faction(std::string_view name) const {
    const auto found = std::ranges::find(factions_, name, &Faction::name);
    return found != factions_.end() ? FactionId::at(found - factions_.begin()) : FactionId{};
}

FactionId Content::faction_of(const Value& name) const {
    const FactionId faction = find_faction(name.name());
    if (!faction) {
        name.fail(unknown_name("faction", name.name(), numbering().factions));
    }
    return faction;
}

void Content::read_owner(Kind& kind) const {
    if (const Value* faction = engine_key(kind, "faction")) {
        kind.faction = faction->is_false() ? FactionId{} : faction_of(*faction);
        if (kind.works && !kind.faction) {
            faction->fail(concat(in_quotes(kind.name), " works, and so must have a faction"));
        }
        return;
    }
    const auto has = [&](const std::string& key) { return kind.key(key) != nullptr; };
    const bool wild = kind.form == Form::creature ? !kind.works : std::ranges::any_of(keys_.wild, has);
    kind.faction = wild ? FactionId{} : first_faction;
}

void Content::read_ways(const Keys& first) {
    const Value& section = engine_section("way");
    ways_ = numbered_names({way_names.begin(), way_names.end()}, first, section, max_ways);
    passage_.ways = static_cast<int>(ways_.size());
    for (const Value& keys : section.members()) {
        read_way(static_cast<Way>(std::ranges::find(ways_, keys.key()) - ways_.begin()), keys);
    }
}

/// A key that is left out is as the usual way of that name has it, and for a new way as for a colonist.
void Content::read_way(Way way, const Value& keys) {
    keys.allow({"walks", "swims", "crosses", "avoids", "doors", "breaks_in"});
    const Way usual = std::to_underlying(way) < all_ways.size() ? way : Way::colonist;
    const auto flag = [&](std::string_view key, Ways usually) {
        return keys.find(key) != nullptr ? keys.flag(key) : (usually & bit(usual)) != 0;
    };
    include(passage_.open_doors, way, flag("doors", Passage{}.open_doors));
    include(passage_.break_in, way, flag("breaks_in", Passage{}.break_in));
    const bool walks = flag("walks", land_ways);
    const bool swims = flag("swims", bit(Way::swimmer));
    for (TerrainKind& terrain : terrains_) {
        const bool walkable = terrain.keys.find("walk") == nullptr || terrain.keys.flag("walk");
        include(terrain.terrain.ways, way, (walks && walkable) || (swims && terrain.keys.flag("swim")));
    }
    const Keys terrains = numbering().terrains;
    for (const std::string_view key : {"crosses", "avoids"}) {
        if (const Value* names = keys.find(key)) {
            for (const Value& name : names->one_or_more()) {
                include(terrains_[name.choice("terrain", terrains)].terrain.ways, way, key == "crosses");
            }
        }
    }
}

} // namespace croft
