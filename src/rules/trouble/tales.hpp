#pragma once

#include "happenings.hpp"

#include <croft/rules/story/storyteller.hpp>

namespace croft {

class Storyteller {
public:
    explicit Storyteller(Setup& setup);
    void fields(Visitor& visit);

private:
    struct Foretold {
        std::string incident;
        Tick due = 0;
        Cast cast;
        int choice = 0; ///< from 1, once it is answered

        void fields(auto& visit) {
            visit("incident", incident);
            visit("due", due);
            visit("cast", cast);
            visit("choice", choice);
        }
    };
    /// One faction's.
    struct Tale {
        Tick began = 0;
        Tick next_omen = 0;
        Tick next_threat = 0;
        bool has_been_threatened = false;
        std::vector<Foretold> coming; ///< no two of one incident
        std::map<std::string, Tick> last_foretold;
        std::vector<Tick> losses; ///< when its people have died, lately

        void fields(auto& visit) {
            visit("began", began);
            visit("next_omen", next_omen);
            visit("next_threat", next_threat);
            visit("has_been_threatened", has_been_threatened);
            visit("coming", coming);
            visit("last_foretold", last_foretold);
            visit("losses", losses);
        }
    };
    struct Pacing {
        int first_omen = 0;
        int omens_every = 0;
        int first_threat = 0;
        int threats_every = 0;
        std::string opens_with;
        int strength = 0;
        int each_person = 0;
        int each_day = 0;
        int days_counted = 0;
        int each_age = 0;
        int wealth_each = 0;
        int mourns = 0;
        int most_mercy = 0;
    };

    // In storyteller.cpp. All but the first are for the acting faction.
    void review_all();
    Tale& tale();
    void review();
    std::int64_t days_told(const Tale& tale) const { return (world_.tick() - tale.began) / ticks_per_day; }
    /// The percentage by which recent losses weaken a threat.
    int mercy(const Tale& tale) const;
    /// In tenths of a raider.
    std::int64_t strength(const Tale& tale) const;
    bool is_possible(const Incident& incident) const;
    bool is_timely(const std::string& name, const Incident& incident, const Tale& tale) const;
    bool foretell_one(bool threat);
    Result<> foretell(const std::string& name, const Cast& cast);
    Result<> foretell(const std::string& name);
    std::vector<Amount> cost_of(const IncidentChoice& choice, const Cast& cast) const;
    Result<> answer(const AnswerIncident& order);
    void happen(const Foretold& foretold);
    bool keeps_watch() const { return watchtowers_.units(world_.faction()) > 0; }

    // In omens.cpp.
    void advise(Setup& setup);
    std::span<const Foretold> coming() const;
    PageRow row_for(const Foretold& foretold) const;

    World& world_;
    Things& things_;
    Random& random_;
    const Lives& lives_;
    const Crafts* crafts_;
    Happenings happenings_;
    KindSet watchtowers_;
    std::map<std::string, Incident> incidents_;
    Pacing pacing_;
    std::map<FactionId, Tale> tales_;
};

} // namespace croft
