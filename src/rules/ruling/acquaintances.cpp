#include "ruling.hpp"

#include <croft/rules/hands.hpp>
#include <croft/rules/story/acquaintances.hpp>
#include <croft/rules/story/companies.hpp>
#include <croft/rules/story/homes.hpp>

namespace croft {
namespace {

/// As many as the bar of people shows one by one.
constexpr std::int64_t known_while_no_more_than = 16;

class Acquaintances {
public:
    explicit Acquaintances(Setup& setup)
        : world_(setup.world()), things_(world_.things()), lives_(setup.needed<Lives>()),
          homes_(setup.find_state<Homes>()), known_since_(setup.component<Tick>("known since")) {
        lives_.on_arrival(setup, [this](ThingId person, Lives::Arrival) {
            if (lives_.people().units(things_.owner(person)) <= known_while_no_more_than) {
                meet(person);
            }
        });
        setup.order<RememberPerson>([this](const RememberPerson& order) {
            return pawn_named(things_, order.who).transform([&](ThingId person) {
                if (order.forget) {
                    known_since_.erase(person);
                } else {
                    meet(person);
                }
            });
        });
        // These have been carried out by now.
        setup.order<RenamePawn>([this](const RenamePawn& order) { return meet_named(order.to.text); });
        setup.order<DoNow>([this](const DoNow& order) { return meet_named(order.who); });
        setup.order<Move>([this](const Move& order) { return meet_named(order.who); });
        setup.page("known", [this] { return page(); });
    }

private:
    void meet(ThingId person) {
        if (lives_.people().contains(person) && std::as_const(known_since_).find(person) == nullptr) {
            known_since_[person] = world_.tick();
        }
    }

    Result<> meet_named(const std::string& name) {
        meet(things_.named(name));
        return {};
    }

    PageRow row_for(ThingId person, Tick since) const {
        const std::string_view trade = homes_ != nullptr ? homes_->trade_of(person) : "";
        return {
            .heading = things_.describe(person),
            .text = concat(trade.empty() ? "" : concat(trade, ", "), "aged ", lives_.years(person),
                           ", known since day ", day_at(since), "."),
            .buttons = {{.label = "show", .place = things_.cell(person), .thing = person},
                        {"forget", concat(R"(do = "remember", forget = true, who = )", toml_text(id_name(person)))}}};
    }

    std::vector<PageRow> page() const {
        std::multimap<Tick, ThingId> by_time;
        known_since_.each([&](ThingId person, Tick since) {
            if (things_.owner(person) == world_.faction()) {
                by_time.emplace(std::clamp<Tick>(since, 0, world_.tick()), person);
            }
        });
        std::vector<PageRow> rows{{"people whom you know"}};
        for (const auto& [since, person] : by_time) {
            rows.push_back(row_for(person, since));
        }
        return rows;
    }

    const World& world_;
    const Things& things_;
    Lives& lives_;
    const Homes* homes_;
    Pool<Tick>& known_since_;
};

} // namespace

void install_acquaintances(Setup& setup) {
    setup.part<Acquaintances>(setup);
}

} // namespace croft
