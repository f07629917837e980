// Finding what an incident is about, and doing to the world what it says.
#pragma once

#include "incidents.hpp"

#include <croft/rules/combat.hpp>
#include <croft/rules/story/crafts.hpp>
#include <croft/rules/story/kinship.hpp>
#include <croft/rules/story/neighbours.hpp>

namespace croft {

/// Those of its parts that an incident does not need are empty.
struct Cast {
    std::string neighbour;
    std::vector<Amount> asked;
    ThingId person;
    ThingId other;
    KindId crop;

    void fields(auto& visit) {
        visit("neighbour", neighbour);
        visit("asked", asked);
        visit("person", person);
        visit("other", other);
        visit("crop", crop);
    }
};

class Happenings {
public:
    Happenings(Setup& setup, Random& random);

    /// Whether the world has the rules and the kinds that it takes.
    bool is_possible(const Effects& effects) const;
    /// None if the faction has nothing for it to be about.
    std::optional<Cast> cast_for(Incident::Subject subject, FactionId faction);
    /// With the cast's names in place of "{neighbour}", "{asked}", "{name}", "{other}" and "{crop}".
    std::string words(std::string text, const Cast& cast) const;
    /// How many of each kind come. `strength` is in tenths of a raider.
    std::vector<Amount> muster(const Effects& effects, std::int64_t strength) const;
    /// For the acting faction. It gives where it happened, or none if those who were to come had no way in.
    std::optional<Cell> bring_about(const Effects& effects, const Cast& cast, std::int64_t strength);

private:
    std::optional<Cast> cast_neighbour(Incident::Subject subject, FactionId faction);
    std::optional<Cast> cast_rivals(FactionId faction);
    std::optional<Cast> cast_crop(FactionId faction) const;
    std::vector<ThingId> people_near(Cell cell, FactionId faction, std::size_t most) const;
    /// The acting faction's, on the map.
    std::vector<ThingId> all_of(KindId kind) const;
    int scale_of(FactionId faction) const;

    std::optional<Cell> send_force(std::span<const Amount> force);
    std::optional<Cell> welcome(const Effects& effects, ThingId host);
    void strike_the_land(const Effects& effects, const Cast& cast, Cell home);
    void strike_people(const Effects& effects, const Cast& cast, Cell home);

    World& world_;
    Things& things_;
    Random& random_;
    Lives& lives_;
    const Combat& combat_;
    Weather* weather_;
    Kinship* kinship_;
    Crafts* crafts_;
    Neighbours* neighbours_;
    std::vector<std::optional<int>> might_; ///< by kind
    KindId newcomer_;
    int most_raiders_ = 0;
};

} // namespace croft
