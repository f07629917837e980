#include "recipes.hpp"

#include <croft/rules/carrying.hpp>

namespace croft {
namespace {

class Tools {
public:
    explicit Tools(Setup& setup)
        : things_(setup.world().things()), work_(setup.world().work()), carrying_(setup.needed<Carrying>()),
          tools_(things_, "tool"), paces_(things_.content().read_each<int>("tool", read_pace)) {
        const auto take_up = [this](const Turn& turn) {
            for (const ThingId item : things_.cargo(turn.pawn)) {
                if (tools_.contains(item)) {
                    things_.wear(item);
                }
            }
            return Outcome::done();
        };
        take_up_ = work_.add_action({"equip", take_up, [](const Step&) { return "take up a tool"; }});
        id_ = work_.add_work({
            .name = "equip",
            .priority = 2,
            .offers = {.at = [this](Cell cell, std::vector<Topic>& topics) { topics.resize(spare_at(cell) ? 1 : 0); },
                       .dormant = [this] { return !tools_.any_on_map(); }},
            .able = [](const Kind& kind) { return kind.carries > 0; },
            .plan =
                [this](const Offer& offer) {
                    return Job{.steps = {carrying_.pick_up(spare_at(offer.cell), 1),
                                         {.action = take_up_, .place = {offer.cell, true}}},
                               .uses_hands = true};
                },
        });
        work_.add_pace([this](ThingId pawn) { return pace_of(pawn).value_or(100); });
        setup.on_change([this](const Change& change) {
            if (const ThingId pawn =
                    tools_.contains(change.kind) ? things_.at(change.cell, Form::creature) : ThingId{}) {
                work_.set_needs(pawn, id_, !pace_of(pawn));
            }
        });
    }

    void fields(Visitor& /*visit*/) {}

private:
    static int read_pace(const Value& value, const Kind& kind) {
        if (kind.form != Form::item) {
            value.fail(concat(in_quotes(kind.name), " cannot be a tool: it is not an item"));
        }
        return value.allow({"pace"}).at("pace").number(100, 1000);
    }

    std::optional<int> pace_of(ThingId pawn) const {
        for (const ThingId item : things_.held_by(pawn)) {
            if (things_.is_worn(item) && tools_.contains(item)) {
                return paces_[things_.kind_id(item).index];
            }
        }
        return std::nullopt;
    }

    ThingId spare_at(Cell cell) const {
        const Index& index = things_.index();
        for (const KindId kind : tools_.kinds()) {
            for (Index::Key key = index.first_at(cell, kind.index); key != Index::none; key = index.next(key)) {
                if (carrying_.is_spare(things_.from_key(key))) {
                    return things_.from_key(key);
                }
            }
        }
        return {};
    }

    Things& things_;
    Workforce& work_;
    const Carrying& carrying_;
    KindSet tools_;
    std::vector<std::optional<int>> paces_;
    ActionId take_up_;
    WorkId id_;
};

} // namespace

void install_tools(Setup& setup) {
    setup.state<Tools>("tools", setup);
}

} // namespace croft
