// Finding what an incident is about.
#include "happenings.hpp"

#include <croft/core/text.hpp>
#include <croft/rules/arrivals.hpp>
#include <croft/rules/story/goods.hpp>

namespace croft {
namespace {

constexpr std::int64_t fewest_plants_for_a_blight = 8;
constexpr std::size_t most_asked_about_rivals = 200;

bool suits(Incident::Subject subject, Neighbours::Temper temper) {
    using enum Neighbours::Temper;
    switch (subject) {
    case Incident::Subject::asker:
        return temper == friendly || temper == allied;
    case Incident::Subject::bully:
        return temper == wary;
    case Incident::Subject::enemy:
        return temper == at_war;
    case Incident::Subject::ally:
        return temper == allied;
    default:
        return temper != at_war;
    }
}

} // namespace

/// How many times its usual amounts a neighbour brings or asks for.
int Happenings::scale_of(FactionId faction) const {
    constexpr std::int64_t people_for_each = 12;
    return static_cast<int>(std::min<std::int64_t>(1 + lives_.people().units(faction) / people_for_each, 100));
}

std::vector<ThingId> Happenings::people_near(Cell cell, FactionId faction, std::size_t most) const {
    return lives_.people().nearest_few(cell, 2 * max_map_side, most,
                                       [&](ThingId person) { return things_.owner(person) == faction; });
}

std::optional<Cast> Happenings::cast_for(Incident::Subject subject, FactionId faction) {
    switch (subject) {
    case Incident::Subject::nothing:
        return Cast{};
    case Incident::Subject::crop:
        return cast_crop(faction);
    case Incident::Subject::rivals:
        return cast_rivals(faction);
    case Incident::Subject::study:
        return crafts_ != nullptr && crafts_->is_studying(faction) ? std::optional(Cast{}) : std::nullopt;
    default:
        return cast_neighbour(subject, faction);
    }
}

std::optional<Cast> Happenings::cast_neighbour(Incident::Subject subject, FactionId faction) {
    if (neighbours_ == nullptr) {
        return std::nullopt;
    }
    const bool asks = subject == Incident::Subject::asker || subject == Incident::Subject::bully;
    Keys names;
    for (const auto& [name, neighbour] : neighbours_->all()) {
        const bool can_trade = !neighbour.sells.empty() && !neighbours_->has_caravan(faction);
        if (suits(subject, neighbours_->temper(faction, name)) && (!asks || !neighbour.asks.empty()) &&
            (subject != Incident::Subject::trader || can_trade)) {
            names.push_back(name);
        }
    }
    if (names.empty()) {
        return std::nullopt;
    }
    Cast cast{.neighbour = names[random_.below(static_cast<int>(names.size()))]};
    if (asks) {
        // Of what it wants, it asks for something that the faction has, if there is any such.
        std::vector<Amount> wants = neighbours_->all().at(cast.neighbour).asks;
        const auto is_lacking = [&](Amount want) { return things_.units(want.kind, faction) == 0; };
        if (!std::ranges::all_of(wants, is_lacking)) {
            std::erase_if(wants, is_lacking);
        }
        cast.asked = {wants[random_.below(static_cast<int>(wants.size()))]};
        cast.asked.front().count *= scale_of(faction);
    }
    return cast;
}

std::optional<Cast> Happenings::cast_rivals(FactionId faction) {
    if (kinship_ == nullptr) {
        return std::nullopt;
    }
    for (const ThingId person : people_near(somewhere(world_.size(), random_), faction, most_asked_about_rivals)) {
        const ThingId rival = kinship_->worst_rival_of(person);
        if (rival && combat_.fitness().can_fight(person) && combat_.fitness().can_fight(rival)) {
            return Cast{.person = person, .other = rival};
        }
    }
    return std::nullopt;
}

/// The one that the faction has most of.
std::optional<Cast> Happenings::cast_crop(FactionId faction) const {
    const KindSet crops(things_, "grow");
    const auto plants = [&](KindId kind) { return things_.units(kind, faction); };
    const auto most = std::ranges::max_element(crops.kinds(), {}, plants);
    if (most == crops.kinds().end() || plants(*most) < fewest_plants_for_a_blight) {
        return std::nullopt;
    }
    return Cast{.crop = *most};
}

std::string Happenings::words(std::string text, const Cast& cast) const {
    const auto name_of = [this](ThingId person) {
        return things_.alive(person) ? things_.describe(person) : "someone";
    };
    const bool has_neighbour = neighbours_ != nullptr && neighbours_->all().contains(cast.neighbour);
    const std::array<std::pair<std::string_view, std::string>, 5> blanks{
        {{"{neighbour}", has_neighbour ? neighbours_->all().at(cast.neighbour).title : "a neighbour"},
         {"{asked}", describe_goods(world_.content(), cast.asked)},
         {"{crop}", cast.crop ? spaced(world_.content()[cast.crop].name) : "crop"},
         {"{name}", name_of(cast.person)},
         {"{other}", name_of(cast.other)}}};
    for (const auto& [blank, name] : blanks) {
        for (std::size_t at = text.find(blank); at != std::string::npos; at = text.find(blank, at + name.size())) {
            text.replace(at, blank.size(), name);
        }
    }
    return text;
}

} // namespace croft
