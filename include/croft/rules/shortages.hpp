// Sharing out items that are too few for all that await deliveries, so that something is finished.
//
// A holder *waits* if it is short of what it needs to go on and nothing is on its way to it. It is *stalled* if the
// items lying within reach cannot make that good, and *feasible* if they can together with those that stalled holders
// have. Feasible ones come first, then begun ones, and of those the nearest to complete.
//
// Scarce items are delivered in that order, and the first of a zone's stalled holders is brought what the other stalled
// ones have. Items thus only move to something that they will finish, and never back.
//
// Holders that have and lack the same are shelved together, so ten thousand walls are weighed as one.
#pragma once

#include <croft/rules/carrying.hpp>

namespace croft {

class Shortages {
public:
    /// The tag of a claim on a holder whose items are to be taken. It keeps deliveries away meanwhile.
    static constexpr int giving_up = -1;

    /// Where a delivery should go.
    struct Destination {
        const Deliveries* deliveries = nullptr;
        Cell cell{};
    };

    Shortages(Setup& setup, const Carrying& carrying);
    /// `offers` are those of its work.
    void add(const Deliveries& deliveries, const Offers& offers);

    /// The units that could be brought to a holder, from the ground or from stalled holders, counting up to `most`.
    int obtainable(ThingId holder, Amount most, ZoneId zone) const;
    /// A holder that has a better right to what this one wants, if there is too little for both. Some must be in
    /// supply.
    std::optional<Destination> comes_before(ThingId holder, Amount wanted, const Offer& offer) const;

    /// The kind that a holder is to be brought from stalled ones, if any.
    KindId granted(ThingId holder) const { return grants_.contains(holder) ? grants_.at(holder) : KindId{}; }
    bool can_be_given_up(KindId kind, ZoneId zone) const { return !donors(line_in(zone), kind).empty(); }
    /// A step that takes up to an amount from the stalled holder nearest the offer. It must be that it
    /// `can_be_given_up`.
    Step take_from_stalled(const Offer& offer, Amount most) const;

    void fields(Visitor& visit);

private:
    struct Waiter {
        const Deliveries* deliveries = nullptr;
        ThingId holder{};
        Cell place{};
        std::vector<Amount> held{};
        std::vector<Amount> lacks{}; ///< empty if it has nothing to make
        Topic topic = 0;
    };
    /// The waiters of one shelf, of which this is one.
    struct Group : Waiter {
        const Shelf* shelf = nullptr;
        Way way{};
        bool is_beside = false; ///< whether they block their cells, and so may each be shelved several times
        bool is_stalled = false;
    };
    using Line = std::vector<Group>;
    /// The greater comes first: whether it is feasible, whether it is begun, and minus the units that a begun one
    /// lacks.
    using Rank = std::tuple<bool, bool, std::int64_t>;

    std::optional<Waiter> waiter_at(std::size_t work, Cell place, Cell cell, Way way) const;
    void each_waiter_from(Cell cell, Way way, auto&& use) const;
    void offer_waiters(Cell cell, Way way, std::vector<Topic>& topics) const;
    std::optional<Waiter> waiter_from(Cell cell, Way way, Topic topic) const;
    Way way_in(const Shelf& shelf, Cell cell) const;
    Line line_in(ZoneId zone) const;
    int lying(Amount most, ZoneId zone) const;
    int in_stalled(const Line& line, Amount most, ThingId except) const;
    Rank rank_of(const Line& line, const Group& group) const;
    Shelves donors(const Line& line, KindId kind) const;
    Outcome take(const Turn& turn);
    void grant_in(ZoneId zone, std::map<ThingId, KindId>& grants) const;
    void review();

    World& world_;
    Things& things_;
    const Carrying& carrying_;
    std::vector<const Deliveries*> deliveries_;
    const Board& waiting_;
    ActionId take_;
    std::map<ThingId, KindId> grants_; ///< at most one in a zone
    /// `Workforce::refreshes` at the last review. While that stands, another would come out the same.
    std::optional<std::uint64_t> reviewed_at_;
};

} // namespace croft
