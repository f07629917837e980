// Other settlements, beyond the map. Each has goodwill toward each faction, which decides whether it sends caravans or
// war parties, and what its goods cost.
#pragma once

#include <croft/rules/creatures.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {

/// With the caravan that is here.
struct Deal {
    static constexpr int most = 100'000;
    KindId kind{};
    int count = 1;

    std::optional<Objection> check(const Content& /*content*/) const { return outside("count", count, 1, most); }
    void fields(auto& visit) {
        visit("kind", kind);
        visit("count", count);
    }
};

struct BuyGoods : Deal {
    static constexpr std::string_view verb = "buy";
    static constexpr Button button{.hidden = true};
};

struct SellGoods : Deal {
    static constexpr std::string_view verb = "sell";
    static constexpr Button button{.hidden = true};
};

struct Embassy {
    std::string neighbour{};

    static Keys choices(std::string_view field, const Content& content);
    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) { visit("neighbour", neighbour); }
};

/// Coin, for goodwill.
struct SendGift : Embassy {
    static constexpr std::string_view verb = "gift";
    static constexpr Button button{.hidden = true};
};

/// A weaker neighbour pays, and resents it. A stronger one goes to war.
struct DemandTribute : Embassy {
    static constexpr std::string_view verb = "demand";
    static constexpr Button button{.hidden = true};
};

class Neighbours {
public:
    enum class Temper : std::uint8_t { at_war, wary, friendly, allied };

    struct Neighbour {
        std::string title{};
        std::string text{};
        int goodwill = 0; ///< at first
        int strength = 0; ///< in fighters
        int coin = 0;
        std::vector<Amount> sells{};
        std::vector<Amount> asks{};
    };

    explicit Neighbours(Setup& setup);

    const std::map<std::string, Neighbour>& all() const { return neighbours_; }
    int goodwill(FactionId faction, const std::string& name) const;
    Temper temper(FactionId faction, const std::string& name) const;
    bool has_caravan(FactionId faction) const { return caravans_.contains(faction); }

    void add_goodwill(FactionId faction, const std::string& name, int more);
    /// It brings its usual goods and coin `times` over, and camps by `host`. It gives where it came on to the map, or
    /// none if it has no way in.
    std::optional<Cell> send_caravan(ThingId host, const std::string& name, int times, Cell from);

    void fields(Visitor& visit);

private:
    struct Dealings {
        int goodwill = 0; ///< over what it began with
        Tick next_demand = 0;

        void fields(auto& visit) {
            visit("goodwill", goodwill);
            visit("next_demand", next_demand);
        }
    };
    struct Caravan {
        std::string neighbour;
        std::vector<ThingId> traders;
        Cell entry;
        Cell camp;
        Tick leaves_at = 0;
        std::map<KindId, int> stock; ///< its coin among it

        void fields(auto& visit) {
            visit("neighbour", neighbour);
            visit("traders", traders);
            visit("entry", entry);
            visit("camp", camp);
            visit("leaves_at", leaves_at);
            visit("stock", stock);
        }
    };
    struct Terms {
        KindId coin;
        KindId trader;
        int stays = 0;
        int buy = 0; ///< percentages of a thing's worth
        int sell = 0;
        int war_below = 0;
        int allied_from = 0;
        int gift = 0;
        int gift_wins = 0;
    };

    // In neighbours.cpp.
    Dealings dealings(FactionId faction, const std::string& name) const;
    Result<> send_gift(const std::string& name);
    int strength_of(FactionId faction) const;
    Result<> demand_tribute(const std::string& name);

    // In caravans.cpp.
    void add_caravans(Setup& setup);
    std::optional<Job> plan_for(ThingId trader) const;
    void review_caravans();
    /// The acting faction's, once it has come to its camp and until it leaves; or null.
    const Caravan* open_caravan() const;
    int worth_of(KindId kind) const;
    /// The percentage points by which goodwill and markets better the acting faction's prices.
    int advantage(const Caravan& caravan) const;
    std::int64_t price_to_buy(const Caravan& caravan, Amount goods) const;
    std::int64_t price_to_sell(const Caravan& caravan, std::int64_t worth) const;
    Result<> buy(const Deal& deal);
    Result<> sell(const Deal& deal);

    // In neighbours_page.cpp.
    void advise(Setup& setup);
    PageRow row_for(const std::string& name) const;
    PageRow row_for(const Caravan& caravan, KindId id) const;
    std::vector<PageRow> page() const;

    World& world_;
    Things& things_;
    std::map<std::string, Neighbour> neighbours_;
    Terms terms_;
    std::vector<std::optional<int>> market_; ///< by kind
    Roaming travelling_;
    std::map<std::pair<FactionId, std::string>, Dealings> dealings_;
    std::map<FactionId, Caravan> caravans_;
};

/// What visitors make for: a faction's market, or else a hearth or a bed, or else one of its people. It is the nearest
/// to a cell, and none if the faction has nobody.
ThingId host_of(const World& world, FactionId faction, Cell near);

} // namespace croft
