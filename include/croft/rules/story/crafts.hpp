// Crafts are learnt by study, and unlock buildings, crops and recipes. Each belongs to an age, and a faction comes to
// the next age by meeting the goals of the one that it is in.
#pragma once

#include <croft/things/kind_set.hpp>
#include <croft/work/chore.hpp>
#include <croft/world/setup.hpp>

#include <set>

namespace croft {

/// Chooses the craft to study. What has been done on another is kept.
struct LearnCraft {
    static constexpr std::string_view verb = "learn";
    static constexpr Button button{.hidden = true};
    std::string craft{};

    static Keys choices(std::string_view field, const Content& content);
    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) { visit("craft", craft); }
};

class Crafts {
public:
    explicit Crafts(Setup& setup);

    /// The first is 0.
    int age_of(FactionId faction) const { return std::min(learning(faction).age, static_cast<int>(ages_.size()) - 1); }
    /// It throws BadInput.
    int age_named(const Value& name) const;
    bool knows(FactionId faction, const std::string& craft) const;
    bool is_studying(FactionId faction) const { return crafts_.contains(learning(faction).studying); }
    /// The things that the unmet goals of a faction's age call for.
    std::vector<Amount> wanted_for_goals(FactionId faction) const;
    /// Adds ticks of study to the craft that is being studied, if any is.
    void add_study(FactionId faction, int ticks);

    void fields(Visitor& visit);

private:
    struct Craft {
        std::string text;
        int age = 0;
        int study = 0;
        Keys after;
        std::vector<KindId> builds;
        Keys recipes;
    };
    struct Goal {
        std::string name;
        std::string text;
        int people = 0;
        int crafts = 0;
        std::vector<Amount> counts;
    };
    struct Age {
        std::string name;
        int place = 0;
        std::vector<Goal> goals;
    };
    struct Learning {
        std::set<std::string> known;
        std::map<std::string, int> studied; ///< ticks, of those that are begun
        std::string studying;
        int age = 0;
        std::set<std::string> goals_met; ///< of that age

        void fields(auto& visit) {
            visit("known", known);
            visit("studied", studied);
            visit("studying", studying);
            visit("age", age);
            visit("goals_met", goals_met);
        }
    };

    // In crafts.cpp.
    void read_crafts();
    const Learning& learning(FactionId faction) const;
    /// Empty if it can be.
    std::string why_not_studied(FactionId faction, const std::string& name) const;
    std::string why_locked(std::string_view verb, std::string_view choice) const;
    std::string why_no_workshop(std::string_view recipe) const;
    Result<> choose(const std::string& name);
    ChoreDef studying();
    void touch_desks();
    void grant_what_is_in_use(FactionId faction);
    std::vector<KindId> unlocked_by(const Craft& craft) const;

    // In ages.cpp.
    void read_ages();
    bool is_met(const Goal& goal, FactionId faction) const;
    void review_age(FactionId faction);

    // In crafts_page.cpp.
    void advise(Setup& setup);
    int percent_studied(FactionId faction, const std::string& name) const;
    void alert(std::vector<ActiveAlert>& alerts) const;
    std::string next_goal() const;
    PageRow row_for(const std::string& name, const Craft& craft) const;
    std::vector<PageRow> page() const;

    World& world_;
    Things& things_;
    KindSet people_;
    KindSet desks_;
    std::vector<std::optional<int>> desk_pace_;
    std::vector<Age> ages_;
    std::map<std::string, Craft> crafts_;
    /// The craft that each building, crop or recipe waits for.
    std::map<std::string, std::string, std::less<>> kind_needs_;
    std::map<std::string, std::string, std::less<>> recipe_needs_;
    std::map<FactionId, Learning> learning_;
    Chore study_;
};

} // namespace croft
