// What makes colonists people: hunger, tiredness and loneliness, a name, an age, and skills.
//
// Content can declare more, as `[need.NAME]`. For one that is met in some other way, make a `Need`, meet it by a work
// that is an `urge` or by an `Impulse`, and give it a `Thought`.
#pragma once

#include <croft/rules/carrying.hpp>
#include <croft/rules/creatures.hpp>
#include <croft/rules/moods.hpp>
#include <croft/rules/reach.hpp>
#include <croft/rules/skills.hpp>

namespace croft {

/// Sets the day of one colonist, or of all. `hours` has a letter for each hour from midnight: "a" for anything, "w" for
/// work, "s" for sleep and "r" for time off.
struct SetSchedule {
    static constexpr std::string_view verb = "schedule";
    static constexpr Button button{.hidden = true};
    std::optional<std::string> who{};
    std::string hours{};

    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("who", who);
        visit("hours", hours);
    }
};

/// A hungry colonist claims as much as it needs of the best food near it, helps itself, and then sits over it. Of what
/// is wholesome, the oldest is best.
class Eating {
public:
    explicit Eating(Setup& setup);

    const Need& hunger() const { return hunger_; }
    Need& hunger() { return hunger_; }
    /// `note` is told just before the food is used up.
    void on_eat(std::function<void(ThingId pawn, ThingId food)> note) { notes_.push_back(std::move(note)); }
    /// Food that `harms` is eaten only if nothing wholesome is near. It is asked on several threads, as a plan is.
    void shun(std::function<bool(ThingId food)> harms) { harms_.push_back(std::move(harms)); }
    bool is_spoiled(ThingId food) const;
    /// How long the food that a faction may eat, and can get to, would feed its people, as it is.
    Tick food_lasts(FactionId faction = first_faction) const;
    /// How long what they could walk to from a cell would feed one of them.
    Tick food_from(FactionId faction, Cell cell) const;

    void fields(Visitor& visit) { visit("running_low_for", running_low_); }

private:
    struct Food {
        int feeds = 0;
        bool cooked = false;
    };

    struct Serving {
        ThingId item;
        int worth = 0;
        int fresh = 0;
        int equals = 0; ///< how many of the stacks that were compared are just as good, itself included
    };

    const Food& food(ThingId item) const { return *foods_[things_.kind_id(item).index]; }
    void follow(ThingId pawn);
    bool is_wholesome(ThingId item) const;
    Serving serving_of(ThingId item) const;
    Serving best_at(Cell cell, FactionId faction) const;
    ThingId stack_for(ThingId pawn, Cell cell, FactionId faction) const;
    Job job_for(ThingId pawn, ThingId item, int most) const;
    Job plan(const Offer& offer) const;
    std::optional<Job> plan_by_hand(ThingId pawn, Cell aim) const;
    Outcome eat(const Turn& turn);
    void alert_to_stores(std::vector<ActiveAlert>& alerts) const;
    void watch_stores();

    World& world_;
    Things& things_;
    const Carrying& carrying_;
    Reach& reach_;
    std::vector<std::optional<Food>> foods_;
    KindSet edible_;
    KindSet eaters_;
    Need hunger_;
    Thought ate_well_;
    Thought ate_raw_;
    Thought ate_spoiled_;
    Timer* starving_ = nullptr;
    ActionId action_;
    std::optional<Sitting> sitting_;
    WorkId id_;
    std::vector<std::function<void(ThingId, ThingId)>> notes_;
    std::vector<std::function<bool(ThingId)>> harms_;
    FactionSet running_low_;
};

Rule needs_rule();

} // namespace croft
