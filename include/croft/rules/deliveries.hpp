// Bringing items to whatever needs them, such as a blueprint or a workshop. One trip serves several that are close.
// `Shortages` says who comes first when there is too little.
#pragma once

#include <croft/rules/shortages.hpp>

namespace croft {

/// Something that stands on a cell, and all that it wants to be holding.
struct Demand {
    ThingId holder{}; ///< none if nothing there needs anything
    std::vector<Amount> items{};
    /// Who brings them. If none, the holder's owner does, or anyone if it has no owner.
    FactionId faction{};
    /// The part of `items` that it needs to go on, if that is not all. Empty if it has nothing to make just now.
    std::optional<std::vector<Amount>> enough{};
};

class Deliveries {
public:
    /// `demand_at` is asked about any cell of a large holder. The owner touches a cell when its need changes, and has
    /// `Carrying::track` the kinds. If `holders` are given, only those have demands, which depend on no claim and on no
    /// other thing but items. The scope is that of `demand_at`, when a load is handed over.
    Deliveries(Setup& setup, const std::string& name, int priority, std::function<bool()> dormant,
               std::function<Demand(Cell)> demand_at, const std::optional<KindTest>& holders = {},
               Scope scope = Scope::serial);
    Deliveries(const Deliveries&) = delete;
    Deliveries& operator=(const Deliveries&) = delete;

    /// What has yet to arrive.
    std::vector<Amount> missing(Cell cell) const;
    /// Whether anything in a zone lacks a kind that nobody is bringing.
    bool lacks(KindId kind, ZoneId zone) const { return work_.board(id_).shelf(zone, kind.index) != nullptr; }
    /// The units of a kind that a holder has, is being brought, or could be brought from a zone, counting up to `most`.
    int obtainable(ThingId holder, Amount most, ZoneId zone) const;
    /// Empty if nothing is missing.
    std::string why(Cell cell) const;
    /// A kind that is missing, that nobody is bringing, and of which none can be had; or none.
    KindId lack_at(Cell cell) const;
    /// Gives the units of the pawn's cargo that were taken.
    int hand_over(ThingId pawn, Cell cell, Amount most = {});

private:
    friend class Shortages;

    bool is_dormant() const { return dormant_ && dormant_(); }
    void offer(Cell cell, Way way, std::vector<Topic>& topics) const;
    bool is_owed_by_stalled(ThingId holder, KindId kind) const;
    std::string_view obstacle(Topic topic, ZoneId zone) const;
    std::optional<Cell> rival(Cell cell, const Shelf& shelf) const;
    int missing(Cell cell, KindId kind) const;
    Demand lacking_at(Cell cell) const;
    bool is_for(const Demand& demand, FactionId faction) const;
    int unclaimed(ThingId holder, Amount missing) const;
    void each_need_from(Cell cell, Way way, auto&& use) const;
    std::optional<Step> stop_from(Cell cell, Way way, KindId kind, std::span<const Step> earlier) const;
    Step stop_at(Cell place, ThingId holder, Amount missing) const;
    Job plan(const Offer& offer) const;
    Job plan_round(const Offer& offer) const;
    Job plan_transfer(const Offer& offer) const;
    void alert_to_lacks(std::vector<ActiveAlert>& alerts) const;
    bool awaits_too_much(Cell cell) const;
    void review(Cell cell);

    const Map& map_;
    Things& things_;
    Workforce& work_;
    Carrying& carrying_;
    Shortages& shortages_;
    std::function<bool()> dormant_;
    std::function<Demand(Cell)> demand_at_;
    SpaceId space_;
    ActionId deliver_;
    WorkId id_;
};

} // namespace croft
