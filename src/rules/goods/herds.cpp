// Tame animals keep to a pen. Now and then each is brought fodder, and gives its wool, milk or eggs, and perhaps young.
#include <croft/core/text.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/creatures.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/errands.hpp>
#include <croft/rules/story/goods.hpp>
#include <croft/world/creature_work.hpp>
#include <croft/world/pursuit.hpp>

namespace croft {
namespace {

/// In cells.
constexpr int farthest_pen = 200;
constexpr int straying_range = 3;
constexpr int grazing_ticks = 400;

struct Tame {
    int every = 0;
    std::vector<Amount> gives;
};

class Herds {
public:
    explicit Herds(Setup& setup)
        : world_(setup.world()), things_(world_.things()), carrying_(setup.needed<Carrying>()),
          tame_(things_.content().read_each<Tame>("tame", Form::creature,
                                                  [this](const Value& keys) {
                                                      const Value* gives = keys.allow({"every", "gives"}).find("gives");
                                                      return Tame{keys.at("every").number(1, max_ticks),
                                                                  gives != nullptr ? things_.content().amounts(*gives)
                                                                                   : std::vector<Amount>{}};
                                                  })),
          room_(things_.content().read_each<int>("pen", Form::floor,
                                                 [](const Value& holds) { return holds.number(1, 1000); })),
          beasts_(things_, "tame"), pens_(things_, "pen"), grazing_(world_, "graze", "graze at") {
        const Value& keys = world_.content().section("herds").allow({"fodder", "labour", "breeds"});
        if (const KindId fodder = world_.content().kind_if_given(keys, "fodder")) {
            Content::require_form(keys.at("fodder"), world_.content()[fodder], Form::item);
            fodder_.push_back(fodder);
        }
        labour_ = keys.at("labour").number(1, max_ticks);
        breeds_ = keys.at("breeds").number(0, 100);
        yielding_ = &world_.clocks().add({.name = "story: yield",
                                          .by_kind = durations(tame_, &Tame::every),
                                          .expire = [this](ThingId beast) { fall_due(beast); }});
        world_.work().add_impulse({[](const Kind& kind) { return kind.key("tame") != nullptr; },
                                   [this](ThingId beast, Router&) { return std::optional(plan(beast)); }});
        setup.part<CreatureWork>(setup, herding());
        setup.explain_thing([this](ThingId thing) {
            return beasts_.contains(thing) && !pen_under(thing) ? "it gives nothing until it is in a pen" : "";
        });
    }

private:
    CreatureWorkDef herding() {
        return {.name = "herd",
                .priority = 3,
                .dormant = [this] { return !beasts_.any_on_map(); },
                .wanted =
                    [this](ThingId beast) {
                        return beasts_.contains(beast) && !yielding_->running(beast) && pen_under(beast);
                    },
                .perform = [this](const Turn& turn, ThingId beast) { return see_to(turn, beast); },
                .extend =
                    [this](const Offer& offer, ThingId, Job& job) {
                        for (const KindId fodder : fodder_) {
                            fetch_first(carrying_, offer, {fodder, 1}, job);
                        }
                    },
                .obstacle =
                    [this](ZoneId zone) {
                        return fodder_.empty() || first_in_supply(carrying_, fodder_, zone) ? "" : "there is no fodder";
                    },
                .able = [](const Kind& kind) { return kind.carries > 0; },
                .skill = "farming",
                .depends_on = Interest{.kinds = pens_}};
    }

    void fall_due(ThingId beast) {
        for (const KindId fodder : fodder_) {
            carrying_.track(fodder);
        }
        world_.work().touch(things_.cell(beast));
    }

    ThingId pen_under(ThingId beast) const {
        const ThingId floor = things_.at(things_.cell(beast), Form::floor);
        return pens_.contains(floor) && may_use(things_.owner(beast), things_.owner(floor)) ? floor : ThingId{};
    }

    std::vector<ThingId> herd_in(ThingId pen) const {
        std::vector<ThingId> herd;
        things_.area(pen).each([&](Cell cell) {
            if (const ThingId creature = things_.at(cell, Form::creature); beasts_.contains(creature)) {
                herd.push_back(creature);
            }
        });
        return herd;
    }

    bool has_room(ThingId pen) const { return std::ssize(herd_in(pen)) < *room_[things_.kind_id(pen).index]; }

    Job plan(ThingId beast) const {
        const Cell here = things_.cell(beast);
        ThingId pen = pen_under(beast);
        if (!pen && pens_.any_on_map()) {
            pen = nearest_reachable(world_, beast, pens_, farthest_pen, [&](ThingId each) {
                return may_use(things_.owner(beast), things_.owner(each)) && has_room(each);
            });
        }
        Random dice = world_.dice(beast, 25);
        if (!pen) {
            return grazing_.plan(beast, here, straying_range, dice, grazing_ticks)
                .value_or(grazing_.plan(here, grazing_ticks));
        }
        const Area area = things_.area(pen);
        const int x = dice.between(area.min.x, area.max.x);
        const Cell to{x, dice.between(area.min.y, area.max.y)};
        const bool is_free =
            !things_.at(to, Form::creature) && world_.navigator().reachable(here, {to}, things_.way(beast));
        return grazing_.plan(is_free ? to : here, grazing_ticks);
    }

    Outcome see_to(const Turn& turn, ThingId beast) {
        if (Outcome going_on = turn.labour_for(labour_); !going_on.is_done()) {
            return going_on;
        }
        if (const ThingId fodder = carried(things_, turn.pawn, fodder_)) {
            things_.use_up(fodder, 1, "eaten");
        } else if (!fodder_.empty()) {
            return Outcome::failed("its fodder was gone");
        }
        const Cell cell = things_.cell(beast);
        give_goods(world_, world_.faction(), tame_[things_.kind_id(beast).index]->gives, cell, "yielded");
        yielding_->start(beast);
        world_.work().touch(cell);
        breed(beast);
        return Outcome::done();
    }

    /// In a full pen, the young one takes the place of its parent, which is slaughtered.
    void breed(ThingId parent) {
        const ThingId pen = pen_under(parent);
        const KindId kind = things_.kind_id(parent);
        const auto is_mate = [&](ThingId other) { return other != parent && things_.kind_id(other) == kind; };
        if (!world_.dice(parent, 26).chance(breeds_) || std::ranges::none_of(herd_in(pen), is_mate)) {
            return;
        }
        const bool was_full = !has_room(pen);
        if (put_beside(world_, kind, things_.cell(parent), things_.owner(parent), Ageing::born) && was_full) {
            things_.kill(parent, "slaughtered");
        }
    }

    World& world_;
    Things& things_;
    Carrying& carrying_;
    std::vector<std::optional<Tame>> tame_;
    std::vector<std::optional<int>> room_; ///< by kind of pen
    KindSet beasts_;
    KindSet pens_;
    Roaming grazing_;
    std::vector<KindId> fodder_; ///< one kind, or none if they need none
    int labour_ = 0;
    int breeds_ = 0;
    Timer* yielding_ = nullptr;
};

} // namespace

Rule herds_rule() {
    return {.name = "herds",
            .needs = {"wildlife", "carrying"},
            .keys = {.sections = {"herds"},
                     .thing = {"tame", "pen"},
                     .mentions = {{"herds.fodder"}, {"thing.*.tame.gives"}}},
            .content = built_in_content("herds"),
            .install = [](Setup& setup) { setup.part<Herds>(setup); },
            .option = story_option};
}

} // namespace croft
