#include "office.hpp"

#include <croft/rules/resting.hpp>
#include <croft/rules/story/lives.hpp>

namespace croft {
namespace {

constexpr std::size_t most_remembered = 3;

/// For each kind, the amounts under `list` in its table `key`.
std::vector<std::vector<Amount>> amounts_by_kind(const Content& content, std::string_view key, std::string_view list) {
    std::vector<std::vector<Amount>> all(content.kinds().size());
    for (std::size_t kind = 0; kind < all.size(); ++kind) {
        if (const Value* table = content.kinds()[kind].key(key)) {
            for (const Value& item : members_under(*table, list)) {
                all[kind].push_back({content.kind_named(item.key(), item), item.number(0, max_ticks)});
            }
            std::erase_if(all[kind], [](Amount amount) { return amount.count == 0; });
        }
    }
    return all;
}

} // namespace

Reference::Reference(Setup& setup)
    : handbook(setup.world().content(), setup.find_state<Neighbours>()), recipes(setup.needed<RecipeBook>().recipes),
      crafts(setup.needed<Crafts>()), companies(setup.needed<Companies>()), fitness(setup.needed<Combat>().fitness()),
      hearths(setup.world()), people(KindSet::workers(setup.world().things())), beds(setup.needed<Resting>().beds()),
      buildings(setup.world().things(), "build"),
      crops(
          setup.world().things(),
          [](const Kind& kind) { return kind.key("grow") != nullptr && kind.key("grow")->find("yields") != nullptr; }),
      gathered(setup.world().things(), "gather"), attackers(setup.world().things(), "raids"),
      foods(setup.world().things(), "food"), materials(amounts_by_kind(setup.world().content(), "build", "items")),
      yields(amounts_by_kind(setup.world().content(), "grow", "yields")),
      fuels(amounts_by_kind(setup.world().content(), "fuel", "items")) {
    for (const TerrainKind& terrain : setup.world().content().terrains()) {
        fertile.push_back(terrain.keys.flag("fertile"));
    }
}

Office::Office(const World& seen, const Reference& known, Stewardship& remembered, Duty duty, Give give)
    : world(seen), things(seen.things()), reference(known), handbook(known.handbook), own(remembered),
      faction(seen.faction()), people(known.people.units(faction)), duty_(duty), give_(std::move(give)),
      townsman_(known.people.nearest(own.villages.front(), 2 * max_map_side,
                                     [this](ThingId person) { return things.owner(person) == faction; })) {
    own.post(duty).waits.clear();
    if (duty == Duty::defence) {
        return;
    }
    std::erase_if(own.planned, [this](const auto& site) { return !things.at(site.first, Form::site); });
    for (const auto& [cell, kind] : own.planned) {
        ++planned_[kind];
    }
}

void Office::say(const std::string& text) {
    Keys& done = own.post(duty_).done;
    const std::string line = concat("Day ", day_at(world.tick()), ": ", text, ".");
    // The latest stands for all those of one day that begin with the same word.
    const std::size_t verb_end = line.find(' ', line.find(": ") + 2);
    std::erase_if(done, [&](const std::string& earlier) { return earlier.starts_with(line.substr(0, verb_end)); });
    if (done.size() >= most_remembered) {
        done.erase(done.begin());
    }
    done.push_back(line);
}

void Office::wait(const std::string& text) {
    if (std::string& waits = own.post(duty_).waits; waits.empty()) {
        waits = text;
    }
}

/// Where a village is to be has been settled before anything is laid out for it.
bool Office::covers(Area area) const {
    return duty_ == Duty::villages ||
           std::ranges::any_of(own.post(duty_).areas, [&](Area held) { return area.clipped(held) == area; });
}

bool Office::can_reach(Cell cell) const {
    return townsman_ && world.navigator().reachable(things.cell(townsman_), {cell, true}, things.way(townsman_));
}

/// As it was when the review began.
std::int64_t Office::planned(KindId kind) const {
    return planned_.contains(kind) ? planned_.at(kind) : 0;
}

std::string Office::name(KindId kind) const {
    return spaced(world.content()[kind].name);
}

Random Office::dice(Cell place, std::uint64_t purpose) const {
    return Random(world.seed() + scramble(purpose), pack(place));
}

} // namespace croft
