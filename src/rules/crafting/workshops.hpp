// A workshop follows one of its bills at a time. It is brought the items, has its labour or its time on the fire, and
// then holds the products until someone takes them away.
#pragma once

#include "fuel.hpp"
#include "recipes.hpp"

#include <croft/rules/crafting.hpp>
#include <croft/rules/deliveries.hpp>
#include <croft/rules/reach.hpp>
#include <croft/rules/unloading.hpp>
#include <croft/work/chore.hpp>

#include <set>

namespace croft {

struct Bill {
    std::uint32_t recipe = 0;
    int count = 0; ///< times still to go, or the units to keep
    bool keeps = false;

    void fields(auto& visit) {
        visit("recipe", recipe);
        visit("count", count);
        visit("keeps", keeps);
    }
};

struct Workshop {
    std::vector<Bill> bills; ///< no two for one recipe
    std::uint32_t recipe = 0;
    int batch = 0;      ///< how many times over it wants the recipe's items now; 0 if it is idle
    int unsupplied = 0; ///< how many of those times there are no items for
    int labour = 0;
    FactionId faction = first_faction; ///< whose bills they are

    void fields(auto& visit) {
        visit("bills", bills);
        visit("recipe", recipe);
        visit("batch", batch);
        visit("unsupplied", unsupplied);
        visit("labour", labour);
        visit("faction", faction);
    }
};

class Workshops {
public:
    Workshops(Setup& setup, const Cooking& cooking);

    const CellMap<Workshop>& all() const { return shops_; }
    std::span<const Recipe> recipes() const { return recipes_; }
    void fields(Visitor& visit);

private:
    /// The most units that go on a fire together.
    static constexpr int most_cooking = 10;
    /// A workshop chooses among its bills when it is touched, and also this often, as stocks change elsewhere.
    static constexpr Tick review_every = 20;

    /// What a workshop is to follow, as in `Workshop`.
    struct Batch {
        std::uint32_t recipe = 0;
        int times = 0;
        int unsupplied = 0;

        friend bool operator==(Batch, Batch) = default;
    };

    // workshops.cpp
    ThingId building_at(Cell cell) const { return things_.at(cell, Form::fixture); }
    const Workshop* busy_at(Cell cell) const;
    Cell corner_at(Cell cell) const;
    bool is_for(Cell corner, FactionId faction) const;
    bool wants_fuel(Cell corner) const;
    bool is_out_of_fuel(Cell corner) const;
    std::vector<Amount> ingredients_at(Cell corner) const;
    std::vector<Amount> needs_of(const Recipe& recipe, ThingId building) const;
    Demand demand_at(Cell cell) const;

    // bills.cpp
    bool suits(const Recipe& recipe, ThingId building) const;
    Result<> add_bill(const Craft& order);
    void cancel(Area area);
    int times_wanted(const Bill& bill, Cell corner, const Workshop& shop) const;
    ZoneId zone_at(Cell corner, FactionId faction) const;
    void find_under_way();
    void count_under_way(Cell corner, const Workshop& shop, int sign);
    std::int64_t under_way_elsewhere(KindId product, Cell corner, const Workshop& shop) const;
    void follow(Map::Edit edit);
    Batch best_batch(Cell corner, const Workshop& shop) const;
    bool has_changed_hands(Cell corner, const Workshop& shop) const;
    bool has_lapsed(const Bill& bill, Cell corner) const;
    bool is_finished(Cell corner, const Workshop& shop) const;
    std::function<bool(KindId)> fuel_in_reach(Cell corner) const;
    void choose(Cell cell);
    int times_supplied(std::span<const Amount> items, int most, ThingId building, FactionId faction) const;
    int times_supplied(const Recipe& recipe, int most, ThingId building, FactionId faction) const;
    static void tick_off(Workshop& shop, std::uint32_t recipe, int times);

    // reviews.cpp
    bool would_choose_otherwise(Cell corner) const;
    bool must_choose_when_touched(Cell cell) const;
    bool depends_on_stocks(const Workshop& shop) const;
    void add_to_reviews(Cell corner);
    void review_in_turn();

    // labour.cpp
    bool holds_all(ThingId building, std::span<const Amount> items) const;
    Outcome labour_with_fuel(const Turn& turn, Workshop& shop, ThingId building);
    ChoreDef crafting();
    int use_up_ingredients(ThingId building, std::vector<Amount> left);
    void finish(Workshop& shop, ThingId building, ThingId pawn);

    // collecting.cpp
    std::vector<std::pair<ThingId, int>> surplus_at(Cell cell) const;
    bool has_surplus(Cell corner) const;
    ChoreDef collecting();

    // advice.cpp
    void add_advice(Setup& setup);
    Result<> set_bill(const SetBill& order);
    PlaceSettings settings_at(Cell cell) const;
    KindId lack_for(const Recipe& recipe, Cell near) const;
    ThingId nearest_for(const Recipe& recipe, Cell near, const std::function<bool(Cell)>& wanted) const;
    std::optional<ChainLink> source_of(KindId wanted, Cell near) const;

    // rule.cpp
    std::string explain(Cell cell) const;
    std::string lacks_of_other_bills(Cell corner) const;

    World& world_;
    Things& things_;
    Carrying& carrying_;
    const Unloading& unloading_;
    Reach& reach_;
    const Workmanship& workmanship_;
    std::vector<Recipe> recipes_;
    KindSet kinds_; ///< of workshop
    Fuel fuel_;
    CellMap<Workshop> shops_{world_.size()};
    /// The units of each product that a zone's workshops are making and have the items for. It is derived, and is
    /// worked out when first asked for after the zones or the crews may have changed.
    std::optional<std::map<std::tuple<FactionId, ZoneId, KindId>, std::int64_t>> under_way_;
    std::size_t crews_counted_ = 0;
    /// By their turn, every workshop that `depends_on_stocks`, and perhaps others. It is derived.
    std::array<std::set<Cell>, review_every> reviewed_;
    Deliveries deliveries_;
    Chore craft_;
    Chore collect_;
};

} // namespace croft
