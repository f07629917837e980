// The steward of trade answers what the town is asked, and buys from caravans what it cannot make.
#include "wants.hpp"

#include <croft/rules/needs.hpp>
#include <croft/rules/story/lives.hpp>
#include <croft/rules/story/neighbours.hpp>
#include <croft/rules/story/storyteller.hpp>

namespace croft {
namespace {

/// Nobody more is taken in with less food than this many days' for everyone.
constexpr Tick least_days_to_take_people_in = 5;

/// It takes the first choice that the town can afford.
void answer_questions(Office& office) {
    const Content& content = office.world.content();
    if (!std::ranges::contains(content.keys().sections, "incident") || content.has_given_way("incident")) {
        return;
    }
    const Eating* eating = office.world.state<Eating>();
    const bool has_plenty =
        eating == nullptr || eating->food_lasts(office.faction) >= least_days_to_take_people_in * ticks_per_day;
    for (const Value& incident : content.section("incident").members()) {
        for (int number = 1; const Value& choice : members_under(incident, "choices")) {
            if ((has_plenty || choice.find("joiners") == nullptr) &&
                office.give(AnswerIncident{incident.key(), number})) {
                office.say(
                    concat("chose to ", printable(choice.at("label").text()), ", about the ", spaced(incident.key())));
                break;
            }
            ++number;
        }
    }
}

/// As many as the caravan and the purse allow, by asking for half as many each time that it is refused.
template <class Order>
std::int64_t haggle(const Office& office, KindId kind, std::int64_t most) {
    std::int64_t dealt = 0;
    for (auto count = static_cast<int>(std::min<std::int64_t>(most, Deal::most)); count > 0 && dealt < most;
         count /= 2) {
        if (dealt + count <= most && office.give(Order{{kind, count}})) {
            dealt += count;
        }
    }
    return dealt;
}

void trade(Office& office) {
    const Wants wants(office);
    const KindId coin = office.handbook.coin;
    std::int64_t coin_wanted = wants[coin].units;
    for (const KindId kind : wants.kinds()) {
        if (const Value* worth = office.world.content()[kind].key("worth");
            worth != nullptr && wants[kind].needs_trade) {
            coin_wanted += 2 * wants[kind].short_by * worth->number(0, 1'000'000);
        }
    }
    for (const KindId kind : office.handbook.sells) {
        if (office.have(coin) >= coin_wanted) {
            break;
        }
        const std::int64_t spare = office.have(kind) - wants[kind].units / 2;
        if (const std::int64_t sold = haggle<SellGoods>(office, kind, std::min(spare, coin_wanted)); sold > 0) {
            office.say(concat("sold ", sold, " ", office.name(kind), ", as coin was wanted"));
        }
    }
    for (const KindId kind : wants.kinds()) {
        if (wants[kind].needs_trade && haggle<BuyGoods>(office, kind, wants[kind].short_by) > 0) {
            office.say(concat("bought ", office.name(kind), ", as ", wants.shortage_of(kind)));
            // What goes into it is wanted less now.
            return;
        }
    }
}

} // namespace

void deal_with_outsiders(Office& office) {
    std::optional<Tick>& asked_since = office.own.asked_since;
    if (office.world.questions().empty()) {
        asked_since.reset();
    } else if (!asked_since) {
        asked_since = office.world.tick();
    }
    // The player has a while in which to answer first.
    if (asked_since && office.world.tick() - office.handbook.answers_after >= *asked_since) {
        answer_questions(office);
    }
    const Neighbours* neighbours = office.world.state<Neighbours>();
    if (office.handbook.coin && neighbours != nullptr && neighbours->has_caravan(office.faction)) {
        trade(office);
    }
}

} // namespace croft
