#include <croft/core/text.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/goods.hpp>
#include <croft/rules/story/neighbours.hpp>

#include <ranges>

namespace croft {
namespace {

constexpr int most_goodwill = 100;
constexpr int tribute_for_each_fighter = 12;
constexpr int resentment = 35;
constexpr Tick between_demands = ticks_per_season;

} // namespace

Keys Embassy::choices(std::string_view /*field*/, const Content& content) {
    return {std::from_range, content.section("neighbour").members() | std::views::transform(&Value::key)};
}

std::optional<Objection> Embassy::check(const Content& content) const {
    if (content.section("neighbour").find(neighbour) == nullptr) {
        return Objection{"neighbour", unknown_name("neighbour", neighbour, choices("neighbour", content))};
    }
    return std::nullopt;
}

ThingId host_of(const World& world, FactionId faction, Cell near) {
    const Things& things = world.things();
    const auto is_own = [&](ThingId thing) { return things.owner(thing) == faction; };
    const ThingId person = KindSet::workers(things).nearest(near, 2 * max_map_side, is_own);
    if (!person) {
        return {};
    }
    constexpr int working_range = 128;
    for (const char* key : {"market", "hearth", "bed"}) {
        const auto can_be_stood_on = [&](ThingId thing) {
            return is_own(thing) && world.map().open(things.cell(thing), any_walker);
        };
        if (const ThingId building =
                KindSet(things, key).nearest(things.cell(person), working_range, can_be_stood_on)) {
            return building;
        }
    }
    return person;
}

Neighbours::Neighbours(Setup& setup)
    : world_(setup.world()), things_(world_.things()),
      market_(world_.content().read_each<int>("market", Form::fixture,
                                              [](const Value& points) { return points.number(0, 100); })),
      travelling_(world_, "travel", "travel to") {
    const Content& content = world_.content();
    for (const Value& keys : content.section("neighbour").members()) {
        keys.allow({"title", "text", "goodwill", "strength", "coin", "sells", "asks"});
        const Value* asks = keys.find("asks");
        neighbours_[keys.key()] = {printable(keys.at("title").text()),
                                   printable(keys.at("text").text()),
                                   keys.number_or("goodwill", 0, -most_goodwill, most_goodwill),
                                   keys.at("strength").number(1, 100'000),
                                   keys.number_or("coin", 0, 0, 100'000),
                                   read_goods(content, keys, "sells"),
                                   asks != nullptr ? content.amounts(*asks) : std::vector<Amount>{}};
    }
    const Value& keys = content.section("trade").allow(
        {"coin", "trader", "stays", "buy", "sell", "war_below", "allied_from", "gift", "gift_wins"});
    terms_ = {content.kind_if_given(keys, "coin"),
              content.kind_if_given(keys, "trader"),
              keys.at("stays").number(1, max_ticks),
              keys.at("buy").number(100, 1000),
              keys.at("sell").number(1, 100),
              keys.at("war_below").number(-most_goodwill, 0),
              keys.at("allied_from").number(1, most_goodwill),
              keys.at("gift").number(1, 10'000),
              keys.at("gift_wins").number(0, 2 * most_goodwill)};
    if (terms_.coin) {
        Content::require_form(keys.at("coin"), content[terms_.coin], Form::item);
    }
    if (terms_.trader) {
        Content::require_form(keys.at("trader"), content[terms_.trader], Form::creature);
    }
    setup.order<SendGift>([this](const SendGift& order) { return send_gift(order.neighbour); });
    setup.order<DemandTribute>([this](const DemandTribute& order) { return demand_tribute(order.neighbour); });
    add_caravans(setup);
    advise(setup);
}

Neighbours::Dealings Neighbours::dealings(FactionId faction, const std::string& name) const {
    const auto found = dealings_.find({faction, name});
    return found != dealings_.end() ? found->second : Dealings{};
}

int Neighbours::goodwill(FactionId faction, const std::string& name) const {
    const std::int64_t sum = std::int64_t{neighbours_.at(name).goodwill} + dealings(faction, name).goodwill;
    return static_cast<int>(std::clamp<std::int64_t>(sum, -most_goodwill, most_goodwill));
}

Neighbours::Temper Neighbours::temper(FactionId faction, const std::string& name) const {
    const int now = goodwill(faction, name);
    if (now < 0) {
        return now < terms_.war_below ? Temper::at_war : Temper::wary;
    }
    return now >= terms_.allied_from ? Temper::allied : Temper::friendly;
}

void Neighbours::add_goodwill(FactionId faction, const std::string& name, int more) {
    const Neighbour& neighbour = neighbours_.at(name);
    const Temper before = temper(faction, name);
    const int goodwill_now = std::clamp(goodwill(faction, name) + more, -most_goodwill, most_goodwill);
    dealings_[{faction, name}].goodwill = goodwill_now - neighbour.goodwill;
    const Temper now = temper(faction, name);
    if (now == before) {
        return;
    }
    if (now == Temper::at_war) {
        world_.announce_to(faction, "war", neighbour.title + " has declared war");
    } else if (before == Temper::at_war) {
        world_.announce_to(faction, "truce", neighbour.title + " has made peace");
    } else if (now == Temper::allied) {
        world_.announce_to(faction, "alliance", neighbour.title + " is now an ally");
    }
}

Result<> Neighbours::send_gift(const std::string& name) {
    if (!terms_.coin) {
        return refuse("this world has no coin");
    }
    const Amount gift{terms_.coin, terms_.gift};
    return take_goods(world_, world_.faction(), {&gift, 1}, "given away").transform([&] {
        add_goodwill(world_.faction(), name, terms_.gift_wins);
    });
}

/// Each person counts as half a fighter, and as a whole one if there is a weapon for them.
int Neighbours::strength_of(FactionId faction) const {
    const std::int64_t people = KindSet::workers(things_).units(faction);
    const KindSet weapons(things_,
                          [](const Kind& kind) { return kind.form == Form::item && kind.key("weapon") != nullptr; });
    return static_cast<int>((people + std::min(people, weapons.units(faction))) / 2);
}

Result<> Neighbours::demand_tribute(const std::string& name) {
    const FactionId faction = world_.faction();
    const Neighbour& neighbour = neighbours_.at(name);
    const ThingId host = host_of(world_, faction, {});
    if (!terms_.coin || !host) {
        return refuse("there is no coin to demand, or nobody to demand it");
    }
    if (world_.tick() < dealings(faction, name).next_demand) {
        return refuse(concat(neighbour.title, " will hear no demand again so soon"));
    }
    dealings_[{faction, name}].next_demand = world_.tick() + between_demands;
    if (strength_of(faction) < neighbour.strength) {
        world_.announce("defiance", neighbour.title + " has laughed at the demand");
        add_goodwill(faction, name, -2 * most_goodwill);
        return {};
    }
    const Amount tribute{terms_.coin, tribute_for_each_fighter * neighbour.strength};
    give_goods(world_, faction, {&tribute, 1}, things_.cell(host), "tribute");
    world_.announce("tribute paid",
                    concat(neighbour.title, " has paid ", describe_goods(world_.content(), {&tribute, 1})),
                    things_.cell(host));
    add_goodwill(faction, name, -resentment);
    return {};
}

void Neighbours::fields(Visitor& visit) {
    visit("dealings", dealings_);
    visit("caravans", caravans_);
    if (!visit.loading()) {
        return;
    }
    // Its neighbour, or the coin, may have been taken out of the content since.
    std::erase_if(caravans_,
                  [this](const auto& each) { return !neighbours_.contains(each.second.neighbour) || !terms_.coin; });
    for (const auto& [faction, caravan] : caravans_) {
        require(faction.index < world_.content().factions().size(), "a caravan has come to no faction");
        for (const auto& [kind, units] : caravan.stock) {
            require(kind && units >= 0 && units <= max_ticks &&
                        (world_.content()[kind].form == Form::item || world_.content()[kind].form == Form::creature),
                    "a caravan's stock makes no sense");
        }
    }
}

Rule neighbours_rule() {
    return {.name = "neighbours",
            .needs = {"raids"},
            .keys = {.sections = {"neighbour", "trade"},
                     .thing = {"market"},
                     .mentions = {{"neighbour.*.sells"}, {"neighbour.*.asks"}, {"trade.coin"}, {"trade.trader"}}},
            .content = built_in_content("neighbours"),
            .install = [](Setup& setup) { setup.state<Neighbours>("neighbours", setup); },
            .option = story_option};
}

} // namespace croft
