#include "tavern.hpp"

#include <croft/rules/creatures.hpp>
#include <croft/rules/moods.hpp>

using namespace croft;

namespace {

constexpr std::string_view content = R"(
    thought.had_a_pint = { points = 10, lasts = 12_000 }
    thing.colonist.company = { lasts = 300, endures = 48_000 }

    [thing.cask]
    health = 40
    build = { items = { log = 2 }, labour = 60 }
    matures = 200
    sprite = ["box 3 2 13 15 3 #9a6630", "line 3.4 5.5 12.6 5.5 0.5 #555560", "line 3.4 11.5 12.6 11.5 0.5 #555560"]
)";

/// A component. Its field list is all that saves, replay, co-op and the inspector need.
struct Ale {
    int pints = 0;

    void fields(auto& visit) { visit("pints", pints); }
};

class Tavern {
public:
    explicit Tavern(Setup& setup)
        : world_(setup.world()), things_(world_.things()), work_(world_.work()), casks_(things_, "matures"),
          ale_(setup.component<Ale>("ale")), cheer_(setup, "had_a_pint"), tap_(work_.add_space("taps")),
          company_(setup, "company", [this](ThingId pawn) { work_.set_needs(pawn, visit_, company_.wants(pawn)); }) {
        const auto ticks = world_.content().read_each<int>(
            "matures", Form::fixture, [](const Value& value) { return value.number(1, max_ticks); });
        ageing_ = &world_.clocks().add({.name = "ale",
                                        .by_kind = durations(ticks, std::identity{}),
                                        .starts = [](KindId) { return false; },
                                        .expire = [this](ThingId cask) { work_.touch(things_.cell(cask)); }});
        drink_ =
            work_.add_action({.name = "drink",
                              .perform = [this](const Turn& turn) { return drink(turn); },
                              .describe = [](const Step& step) { return concat("have a pint at ", step.place.cell); }});
        visit_ = work_.add_work({.name = "visit the tavern",
                                 .offers = Offers::where([this](Cell cell, Way) { return pints_free(cell) > 0; }),
                                 .plan = [this](const Offer& offer) { return plan(offer.cell); },
                                 .urge = true});
        setup.order<Brew>([this](const Brew& order) { return brew(order); });
        setup.details([this](ThingId thing, std::vector<Detail>& details) {
            if (ageing_->running(thing)) {
                details.push_back(Detail::of("matured", *ageing_, thing));
            }
        });
    }

private:
    ThingId cask_at(Cell cell) const {
        return casks_.at(cell, [](ThingId) { return true; });
    }

    int pints_ready(Cell cell) const {
        const Ale* ale = ale_.find(cask_at(cell));
        return ale != nullptr && !ageing_->running(cask_at(cell)) ? ale->pints : 0;
    }

    int pints_free(Cell cell) const {
        const Claims::Held* claimed = work_.claims().find(tap_, cell);
        return pints_ready(cell) - (claimed != nullptr ? claimed->amount : 0);
    }

    Result<> brew(const Brew& order) {
        const ThingId cask = cask_at(order.at);
        if (!cask) {
            return refuse(concat("there is no cask at ", order.at));
        }
        ale_[cask].pints = order.pints;
        ageing_->start(cask);
        work_.touch(order.at);
        return {};
    }

    /// Each who comes has claimed a pint, and they are served one at a time.
    Job plan(Cell cell) const {
        return {.steps = {{.action = drink_,
                           .place = {cell, true},
                           .claim = {.space = tap_, .key = pack(cell), .limit = pints_ready(cell)},
                           .wait = {.timeout = 500, .seats = 1}}}};
    }

    Outcome drink(const Turn& turn) {
        if (pints_ready(turn.cell()) == 0) {
            return Outcome::failed("the ale was gone");
        }
        if (const Outcome going_on = turn.labour_for(40); !going_on.is_done()) {
            return going_on;
        }
        --ale_[cask_at(turn.cell())].pints;
        company_.add(turn.pawn, company_.lacks(turn.pawn));
        cheer_.give(turn.pawn);
        return Outcome::done();
    }

    World& world_;
    Things& things_;
    Workforce& work_;
    KindSet casks_;
    Pool<Ale>& ale_;
    Thought cheer_;
    SpaceId tap_;
    Need company_;
    Timer* ageing_ = nullptr;
    ActionId drink_;
    WorkId visit_;
};

} // namespace

Rule tavern_rule() {
    return {.name = "tavern",
            .keys = {.thing = {"company", "matures"}},
            .content = content,
            .install = [](Setup& setup) { setup.part<Tavern>(setup); }};
}
