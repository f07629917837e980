// A caravan walks in, camps for a while, and walks out again. Goods change hands at once, at its camp.
#include <croft/core/text.hpp>
#include <croft/rules/arrivals.hpp>
#include <croft/rules/story/goods.hpp>
#include <croft/rules/story/neighbours.hpp>

namespace croft {
namespace {

constexpr int traders_in_a_caravan = 2;
/// In cells: how far from its camp a caravan strolls, and how near it must be to trade.
constexpr int camp_radius = 4;
constexpr int trades_within = 10;
constexpr int resting_at_camp = 500;
constexpr Tick caravans_reviewed_every = 100;
/// One that has not got off the map this long after leaving slips away.
constexpr Tick longest_departure = 6000;
/// Each deal of this much coin wins a point of goodwill.
constexpr int coin_for_goodwill = 40;

} // namespace

void Neighbours::add_caravans(Setup& setup) {
    setup.order<BuyGoods>([this](const BuyGoods& order) { return buy(order); });
    setup.order<SellGoods>([this](const SellGoods& order) { return sell(order); });
    setup.system(Phase::late, [this] {
        if (!caravans_.empty() && world_.tick() % caravans_reviewed_every == 0) {
            review_caravans();
        }
    });
    if (terms_.trader) {
        world_.work().add_impulse({[this](const Kind& kind) { return &kind == &world_.content()[terms_.trader]; },
                                   [this](ThingId trader, Router&) { return plan_for(trader); }});
    }
}

std::optional<Cell> Neighbours::send_caravan(ThingId host, const std::string& name, int times, Cell from) {
    const FactionId faction = things_.owner(host);
    if (!terms_.trader || !terms_.coin || has_caravan(faction)) {
        return std::nullopt;
    }
    const Kind& kind = world_.content()[terms_.trader];
    Caravan caravan{.neighbour = name, .camp = things_.cell(host), .leaves_at = world_.tick() + terms_.stays};
    for (int made = 0; made < traders_in_a_caravan; ++made) {
        const Party party{.kind = terms_.trader, .faction = kind.faction, .way_in = way_for(Way::colonist, faction)};
        if (const auto entry = arrive(world_, party, from, host)) {
            caravan.entry = *entry;
            caravan.traders.push_back(things_.at(*entry, Form::creature));
        }
    }
    if (caravan.traders.empty()) {
        return std::nullopt;
    }
    for (const Amount goods : neighbours_.at(name).sells) {
        caravan.stock[goods.kind] = goods.count * times;
    }
    caravan.stock[terms_.coin] = neighbours_.at(name).coin * times;
    return (caravans_[faction] = std::move(caravan)).entry;
}

std::optional<Job> Neighbours::plan_for(ThingId trader) const {
    const auto has_it = [&](const auto& each) { return std::ranges::contains(each.second.traders, trader); };
    const auto found = std::ranges::find_if(caravans_, has_it);
    if (found == caravans_.end()) {
        return std::nullopt;
    }
    const Caravan& caravan = found->second;
    const Cell here = things_.cell(trader);
    const bool is_leaving = world_.tick() >= caravan.leaves_at;
    const Cell goal = is_leaving ? caravan.entry : caravan.camp;
    if (steps_between(here, goal) > camp_radius &&
        world_.navigator().reachable(here, {goal, true}, things_.way(trader))) {
        Job job = travelling_.plan(goal, 0);
        job.steps.front().place.touch = true;
        return job;
    }
    Random dice = world_.dice(trader, 30);
    return travelling_.plan(trader, goal, camp_radius, dice, resting_at_camp)
        .value_or(travelling_.plan(here, resting_at_camp));
}

void Neighbours::review_caravans() {
    for (auto& [faction, caravan] : caravans_) {
        for (const ThingId trader : caravan.traders) {
            if (world_.tick() >= caravan.leaves_at && things_.alive(trader) &&
                (steps_between(things_.cell(trader), caravan.entry) <= camp_radius ||
                 world_.tick() >= caravan.leaves_at + longest_departure)) {
                things_.destroy(trader, "left");
            }
        }
        std::erase_if(caravan.traders, [this](ThingId trader) { return !things_.alive(trader); });
    }
    std::erase_if(caravans_, [](const auto& each) { return each.second.traders.empty(); });
}

const Neighbours::Caravan* Neighbours::open_caravan() const {
    const auto found = caravans_.find(world_.faction());
    if (found == caravans_.end() || world_.tick() >= found->second.leaves_at) {
        return nullptr;
    }
    const Caravan& caravan = found->second;
    const auto is_at_camp = [&](ThingId trader) {
        return things_.alive(trader) && steps_between(things_.cell(trader), caravan.camp) <= trades_within;
    };
    return std::ranges::any_of(caravan.traders, is_at_camp) ? &caravan : nullptr;
}

int Neighbours::worth_of(KindId kind) const {
    const Value* worth = world_.content()[kind].key("worth");
    return worth != nullptr && kind != terms_.coin ? worth->number(0, 1'000'000) : 0;
}

int Neighbours::advantage(const Caravan& caravan) const {
    int best_market = 0;
    for (std::size_t kind = 0; kind < market_.size(); ++kind) {
        if (market_[kind] && things_.units(KindId::at(kind), world_.faction()) > 0) {
            best_market = std::max(best_market, *market_[kind]);
        }
    }
    return best_market + goodwill(world_.faction(), caravan.neighbour) / 10;
}

// Nothing is bought for less than its worth, or sold plain for more, so no round of deals makes coin.

std::int64_t Neighbours::price_to_buy(const Caravan& caravan, Amount goods) const {
    return (std::int64_t{worth_of(goods.kind)} * goods.count * std::max(terms_.buy - advantage(caravan), 100) + 99) /
           100;
}

std::int64_t Neighbours::price_to_sell(const Caravan& caravan, std::int64_t worth) const {
    return worth * std::clamp(terms_.sell + advantage(caravan), 1, 100) / 100;
}

Result<> Neighbours::buy(const Deal& deal) {
    const FactionId faction = world_.faction();
    const Amount goods{deal.kind, deal.count};
    if (open_caravan() == nullptr) {
        return refuse("no caravan is here to trade");
    }
    Caravan& caravan = caravans_.at(faction);
    const auto stock = caravan.stock.find(deal.kind);
    if (worth_of(deal.kind) == 0 || stock == caravan.stock.end() || stock->second < deal.count) {
        return refuse(concat("the caravan does not have ", describe_goods(world_.content(), {&goods, 1}), " to sell"));
    }
    const Amount price{terms_.coin, static_cast<int>(std::min<std::int64_t>(price_to_buy(caravan, goods), max_ticks))};
    return take_goods(world_, faction, {&price, 1}, "spent").transform([&] {
        stock->second -= deal.count;
        caravan.stock[terms_.coin] = std::min(caravan.stock[terms_.coin] + price.count, max_ticks);
        give_goods(world_, faction, {&goods, 1}, caravan.camp, "bought");
        add_goodwill(faction, caravan.neighbour, price.count / coin_for_goodwill);
    });
}

Result<> Neighbours::sell(const Deal& deal) {
    const FactionId faction = world_.faction();
    const Amount goods{deal.kind, deal.count};
    if (open_caravan() == nullptr) {
        return refuse("no caravan is here to trade");
    }
    Caravan& caravan = caravans_.at(faction);
    const auto stacks =
        world_.content()[deal.kind].form == Form::item ? find_goods(world_, faction, goods) : std::nullopt;
    if (!stacks) {
        return refuse(concat("there is not ", describe_goods(world_.content(), {&goods, 1}), " to spare"));
    }
    std::int64_t worth = 0;
    for (const auto& [stack, units] : *stacks) {
        worth += std::int64_t{worth_of(deal.kind)} * units * percent_for_quality(things_.variant(stack).quality) / 100;
    }
    const std::int64_t price = price_to_sell(caravan, worth);
    if (price == 0) {
        return refuse(concat("the caravan would give nothing for ", describe_goods(world_.content(), {&goods, 1})));
    }
    if (price > caravan.stock[terms_.coin]) {
        return refuse(concat("the caravan has only ", caravan.stock[terms_.coin], " coin left"));
    }
    for (const auto& [stack, units] : *stacks) {
        things_.use_up(stack, units, "sold");
    }
    const Amount payment{terms_.coin, static_cast<int>(price)};
    caravan.stock[terms_.coin] -= payment.count;
    give_goods(world_, faction, {&payment, 1}, caravan.camp, "earned");
    add_goodwill(faction, caravan.neighbour, payment.count / coin_for_goodwill);
    return {};
}

} // namespace croft
