// Each person has a bed of their own, and a trade.
//
// Both follow from what they do. Their trade is the skill that they have used most of late, and their place of work is
// the running mean of where they used one. On their round they move house if a spare bed is much nearer to it.
#pragma once

#include <croft/rules/resting.hpp>
#include <croft/rules/story/lives.hpp>

namespace croft {

class Homes {
public:
    explicit Homes(Setup& setup);

    /// Their bed; or none.
    ThingId home_of(ThingId person) const;
    /// Such as "farmer"; empty until they have settled into one.
    std::string_view trade_of(ThingId person) const;
    /// None until they have done any skilled work.
    std::optional<Cell> workplace_of(ThingId person) const;
    /// None if they have no home.
    std::optional<Job> walk_home(ThingId person) const;

    void fields(Visitor& visit);

private:
    struct Calling {
        std::string skill;
        int lead = 0; ///< the recent steps with that skill, less those with any other
        std::optional<Cell> workplace;

        void fields(auto& visit) {
            visit("skill", skill);
            visit("lead", lead);
            visit("workplace", workplace);
        }
    };

    void show(Setup& setup);
    void follow_step(ThingId person, const Step& step);
    int pace_at(ThingId person, const Job& job) const;
    bool is_spare_bed(Cell cell, Way way) const;
    void look_for_home(ThingId person);
    void leave_the_crowd(ThingId person);
    void move_out(ThingId person);

    World& world_;
    Things& things_;
    const KindSet& beds_;
    Pool<Calling>& callings_;
    Pool<ThingId>& sleepers_; ///< of beds
    std::map<ThingId, ThingId> homes_;
    const Board& spare_beds_;
    Roaming walking_;
    std::map<std::string, std::string, std::less<>> trades_; ///< by skill
    int pace_at_own_trade_ = 100;
    int longest_commute_ = 0;
};

} // namespace croft
