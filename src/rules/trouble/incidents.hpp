// Incidents as content gives them. docs/story.md explains each key.
#pragma once

#include <croft/rules/story/lives.hpp>

namespace croft {

class Crafts;

/// What an incident or a choice does. All that is left at its default does nothing.
struct Effects {
    std::string text;
    std::optional<Weather::Freak> weather; ///< whose `until` is how long it lasts
    std::vector<Amount> force;             ///< each kind's percentage of the strength
    int size = 100;                        ///< the percentage of the usual strength
    int least = 1;                         ///< of the kind that has the largest share
    int blight = 0;                        ///< these three are percentages
    int plague = 0;
    int vermin = 0;
    int fires = 0;
    int joiners = 0;
    int joiners_hurt = 0;
    std::vector<Amount> gives;
    std::optional<Feeling> thought;
    int goodwill = 0;
    int regard = 0;
    int teaches = 0;
    bool brawl = false;
    bool caravan = false;
    std::string then;
    int then_chance = 100;
};

struct IncidentChoice {
    std::string label;
    std::vector<Amount> costs;
    std::vector<Amount> costs_each; ///< person
    bool pays_what_is_asked = false;
    Effects does;
};

struct Incident {
    /// Who or what it needs, to be about.
    enum class Subject : std::uint8_t { nothing, crop, rivals, study, trader, asker, bully, enemy, ally };

    std::string omen;
    std::string advice;
    int warning = 0;
    int weight = 0;
    int rests = 0;
    bool is_threat = false;
    int from_age = 0;
    int from_day = 0;
    int until_day = 0;
    int least_people = 0;
    Keys seasons;
    Subject about = Subject::nothing;
    /// With none, the incident only does this. Otherwise it does what the one that is taken does.
    Effects does;
    std::vector<IncidentChoice> choices; ///< the last is taken if there is no answer
};

/// `crafts` may be null. It throws BadInput.
std::map<std::string, Incident> read_incidents(const Content& content, const Crafts* crafts);
std::vector<Mention> mentions_in_incidents();

} // namespace croft
