// Lying down: in the nearest free bed, or else on the ground. Other rules give the reasons for it.
#pragma once

#include <croft/rules/alarm.hpp>

namespace croft {

class Resting {
public:
    /// Rest is counted in rounds of this many ticks.
    static constexpr int round = 100;

    enum class Posture : std::uint8_t { up, on_the_ground, in_bed };
    enum class Depth : std::uint8_t {
        enough,
        light, ///< it gets up for an urge
        deep,
    };

    struct Reason {
        /// Whether the pawn should lie down. The owner rouses it when this comes true.
        std::function<bool(ThingId)> calls{};
        /// Called for each round that any pawn rests, whatever the reason was.
        std::function<Depth(ThingId, Posture)> rest{};
        /// Of `rest`. While any is serial, nobody rests in a lane.
        Scope scope = Scope::serial;
    };

    explicit Resting(Setup& setup);

    void add_reason(Reason reason);
    /// Has the wounded rest and heal, however many rules ask for that.
    void mend_wounds() { mends_ = true; }
    /// Nobody heals while any of these is true of them.
    void hinder_healing(std::function<bool(ThingId)> hindered, Scope scope = Scope::serial);

    /// A pawn that is unhurt goes to the bed that `own_bed` gives, if that is free and not too far. It is asked on
    /// several threads.
    void prefer(std::function<ThingId(ThingId pawn)> own_bed) { own_bed_ = std::move(own_bed); }

    Posture posture(ThingId pawn) const;
    const KindSet& beds() const { return beds_; }
    /// The beds in a zone that nobody has claimed; null if there are none.
    const Shelf* free_beds(ZoneId zone) const { return free_beds_.shelf(zone, 0); }
    Claim claim_on_bed(Cell cell) const { return Claim::on(space_, cell); }
    /// For a rule that keeps a pawn lying down itself: gives it a round of rest.
    Depth rest_a_round(ThingId pawn, Posture lying) const;

private:
    // In healing.cpp.
    void add_healing(Setup& setup);
    bool should_heal(ThingId pawn) const;

    Offers offers_of_beds() const;
    bool has_free_bed(Cell cell, Way way) const;
    bool is_called(ThingId pawn) const;
    Job job_at(Cell cell, bool bed) const;
    std::optional<Job> plan(ThingId pawn, Router& router) const;
    Outcome rest(const Turn& turn);

    World& world_;
    Things& things_;
    Alarm& alarm_;
    KindSet beds_;
    SpaceId space_;
    const Board& free_beds_;
    ActionId action_;
    std::vector<Reason> reasons_;
    std::vector<std::function<bool(ThingId)>> hindrances_;
    std::function<ThingId(ThingId)> own_bed_;
    bool mends_ = false;
    bool has_serial_callbacks_ = false;
};

Rule resting_rule();

} // namespace croft
