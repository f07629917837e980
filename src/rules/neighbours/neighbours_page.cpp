// What a player is told of the neighbours, and the caravan's wares.
#include <croft/core/text.hpp>
#include <croft/rules/story/goods.hpp>
#include <croft/rules/story/neighbours.hpp>

namespace croft {
namespace {

constexpr std::array temper_names{"at war", "wary", "friendly", "an ally"};
constexpr std::array lots{1, 10};

std::string deal_order(std::string_view verb, const Kind& kind, int count) {
    return concat("do = ", toml_text(verb), ", kind = ", toml_text(kind.name), ", count = ", count);
}

} // namespace

void Neighbours::advise(Setup& setup) {
    setup.page("neighbours", [this] { return page(); });
    setup.alerts([this](std::vector<ActiveAlert>& alerts) {
        if (const Caravan* caravan = open_caravan()) {
            alerts.push_back({"caravan", caravan->camp});
        }
    });
}

PageRow Neighbours::row_for(const std::string& name) const {
    const FactionId faction = world_.faction();
    const Neighbour& neighbour = neighbours_.at(name);
    PageRow row{neighbour.title,
                concat(neighbour.text, " It is ", temper_names.at(std::to_underlying(temper(faction, name))),
                       ", with goodwill ", goodwill(faction, name), ".")};
    std::ranges::transform(neighbour.sells, std::back_inserter(row.kinds), &Amount::kind);
    if (!terms_.coin) {
        return row;
    }
    const std::string whom = ", neighbour = " + toml_text(name);
    const bool can_give = things_.units(terms_.coin, faction) >= terms_.gift;
    row.buttons.push_back({"send a gift", can_give ? R"(do = "gift")" + whom : "",
                           concat(terms_.gift, " coin wins ", terms_.gift_wins, " goodwill")});
    const bool can_demand = world_.tick() >= dealings(faction, name).next_demand;
    row.buttons.push_back(
        {"demand tribute", can_demand ? R"(do = "demand")" + whom : "",
         concat("it has ", neighbour.strength, " fighters, and you have the strength of ", strength_of(faction),
                ". It pays if you are as strong, and goes to war if you are not")});
    return row;
}

/// It has no buttons if there is nothing of the kind to buy or sell.
PageRow Neighbours::row_for(const Caravan& caravan, KindId id) const {
    const Kind& kind = world_.content()[id];
    const int theirs = caravan.stock.contains(id) ? caravan.stock.at(id) : 0;
    const std::int64_t ours = kind.form == Form::item ? things_.units(id, world_.faction()) : 0;
    PageRow row{kind.name, concat("they have ", theirs, ", you have ", things_.units(id, world_.faction())), {id}};
    for (const int lot : lots) {
        if (const std::int64_t price = price_to_buy(caravan, {id, lot}); theirs >= lot) {
            const bool can_pay = things_.units(terms_.coin, world_.faction()) >= price;
            row.buttons.push_back(
                {concat("buy ", lot, " for ", price), can_pay ? deal_order(BuyGoods::verb, kind, lot) : ""});
        }
    }
    for (const int lot : lots) {
        if (const std::int64_t price = price_to_sell(caravan, std::int64_t{worth_of(id)} * lot);
            ours >= lot && price > 0) {
            row.buttons.push_back({concat("sell ", lot, " for ", price), deal_order(SellGoods::verb, kind, lot),
                                   kind.stack == 1 ? "what is well made fetches more" : ""});
        }
    }
    return row;
}

std::vector<PageRow> Neighbours::page() const {
    std::vector<PageRow> rows;
    if (const Caravan* caravan = open_caravan()) {
        const auto coin = caravan->stock.find(terms_.coin);
        rows.push_back({concat("the caravan from ", neighbours_.at(caravan->neighbour).title)});
        rows.push_back({world_.content()[terms_.coin].name,
                        concat("they have ", coin != caravan->stock.end() ? coin->second : 0, ", you have ",
                               things_.units(terms_.coin, world_.faction()), ". They leave in ",
                               counted((caravan->leaves_at - world_.tick()) / ticks_per_hour + 1, "hour"), "."),
                        {terms_.coin}});
        for (KindId kind{0}; kind.index < world_.content().kinds().size(); ++kind.index) {
            if (PageRow row = worth_of(kind) > 0 ? row_for(*caravan, kind) : PageRow{}; !row.buttons.empty()) {
                rows.push_back(std::move(row));
            }
        }
    }
    rows.push_back({"neighbours"});
    for (const auto& [name, neighbour] : neighbours_) {
        rows.push_back(row_for(name));
    }
    return rows;
}

} // namespace croft
