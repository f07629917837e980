// Boards hold cells, and quarry moves. So a marked animal is offered at its spoor, the cell where it was last noted,
// and the hunter goes after the animal itself.
#include "game.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/rules/combat.hpp>
#include <croft/rules/creatures.hpp>

#include <set>

namespace croft {
namespace {

constexpr int herd_range = 8;

class Hunting {
public:
    explicit Hunting(Setup& setup)
        : world_(setup.world()), things_(world_.things()), work_(world_.work()), combat_(setup.needed<Combat>()),
          game_(things_, [](const Kind& kind) { return is_game(kind) && kind.way != Way::swimmer; }),
          space_(work_.add_space("quarry")) {
        action_ = work_.add_action({.name = "hunt",
                                    .perform = [this](const Turn& turn) { return chase(turn); },
                                    .describe =
                                        [this](const Step& step) {
                                            return "hunt " + (things_.alive(step.thing) ? things_.describe(step.thing)
                                                                                        : "what has gone");
                                        },
                                    .skill = "hunting",
                                    .looks_every = Combat::looks_every});
        id_ = work_.add_work({
            .name = "hunt",
            .priority = 4,
            .offers = {.at = [this](Cell cell, std::vector<Topic>& topics) { topics.resize(quarry_at(cell) ? 1 : 0); },
                       .dormant = [this] { return spoors_.empty(); }},
            .plan =
                [this](const Offer& offer) {
                    const ThingId quarry = quarry_at(offer.cell);
                    return Job{.steps = {{action_, {offer.cell, true}, quarry, {}, {space_, quarry.index}}}};
                },
        });
        setup.order<Hunt>([this](const Hunt& order) { return take(order); });
        setup.mark("hunt", [this](Cell cell) { return static_cast<bool>(quarry_at(cell)); });
        setup.preview<Hunt>([this](const Hunt& order, Cell cell, std::vector<Amount>&) {
            return order.keep || game_.contains(things_.at(cell, Form::creature)) ? "" : "there is no animal";
        });
        setup.order<Cancel>([this](const Cancel& order) {
            std::erase_if(standing_, [&](const Hunt& hunt) { return !hunt.area.clipped(order.area).empty(); });
            for (const auto& [quarry, spoor] : std::map(spoors_)) {
                if (order.area.contains(things_.cell(quarry))) {
                    unmark(quarry);
                    work_.abort_claimants(space_, quarry.index, "the order was cancelled");
                }
            }
            return Result<>{};
        });
        setup.on_change([this](const Change& change) {
            if (change.what == Change::What::ended && spoors_.contains(change.thing)) {
                unmark(change.thing);
                work_.abort_claimants(space_, change.thing.index, "its quarry was gone");
            }
        });
        setup.system(Phase::late, [this] { review(); });
        setup.explain_thing([this](ThingId thing) { return explain(thing); });
    }

    void fields(Visitor& visit) {
        visit("spoors", spoors_);
        visit("standing", standing_);
        if (visit.loading()) {
            by_spoor_ = CellMap<std::set<ThingId>>(world_.size());
            for (const auto& [quarry, spoor] : spoors_) {
                by_spoor_[spoor].insert(quarry);
            }
        }
    }

private:
    bool is_claimed(ThingId quarry) const { return work_.claims().find(space_, quarry.index) != nullptr; }

    ThingId quarry_at(Cell cell) const {
        const std::set<ThingId>* marked = by_spoor_.find(cell);
        if (marked == nullptr) {
            return {};
        }
        const auto found = std::ranges::find_if(*marked, [&](ThingId each) { return !is_claimed(each); });
        return found != marked->end() ? *found : ThingId{};
    }

    std::vector<ThingId> marked_in(Area area) {
        std::vector<ThingId> found;
        by_spoor_.each_in(area, [&](Cell, const std::set<ThingId>& marked) { found.append_range(marked); });
        return found;
    }
    void unmark(ThingId quarry) {
        if (const auto spoor = spoors_.extract(quarry)) {
            by_spoor_.at(spoor.mapped()).erase(quarry);
            if (by_spoor_.at(spoor.mapped()).empty()) {
                by_spoor_.erase(spoor.mapped());
            }
            work_.touch(spoor.mapped());
        }
    }

    void mark(ThingId quarry) {
        unmark(quarry);
        spoors_[quarry] = things_.cell(quarry);
        by_spoor_[things_.cell(quarry)].insert(quarry);
        work_.touch(things_.cell(quarry));
    }

    std::vector<ThingId> game_in(Area area, std::size_t most, const std::function<bool(ThingId)>& wanted) const {
        const Cell middle{(area.min.x + area.max.x) / 2, (area.min.y + area.max.y) / 2};
        return game_.nearest_few(middle, (area.width() + area.height()) / 2 + 1, most,
                                 [&](ThingId animal) { return area.contains(things_.cell(animal)) && wanted(animal); });
    }

    Result<> take(const Hunt& order) {
        if (order.keep) {
            std::erase_if(standing_, [&](const Hunt& hunt) { return hunt.area == order.area; });
            standing_.push_back(order);
            return {};
        }
        for (const ThingId animal : game_in(order.area, SIZE_MAX, [&](ThingId each) { return !is_claimed(each); })) {
            mark(animal);
        }
        return {};
    }

    void review() {
        for (const ThingId quarry : marked_in(band_of(world_.size(), world_.tick(), standing_review))) {
            if (!is_claimed(quarry)) {
                mark(quarry);
            }
        }
        for (std::size_t i = world_.tick() % standing_review; i < standing_.size(); i += standing_review) {
            const Hunt& hunt = standing_[i];
            // Those that have a weapon of their own are left alone. So is everything, while a hunt there is under way.
            const bool wanted = meat_in(world_) < hunt.keep &&
                                game_in(hunt.area, 1, [&](ThingId each) { return is_claimed(each); }).empty();
            const auto is_meek = [&](ThingId each) {
                const Index::Sort sort = things_.kind_id(each).index;
                return things_.kind(each).key("weapon") == nullptr && !spoors_.contains(each) &&
                       things_.index().nearest({&sort, 1}, things_.cell(each), fewest_taken_from, herd_range).size() ==
                           fewest_taken_from;
            };
            const bool waiting = marked_in(hunt.area).size() >= 3;
            for (const ThingId animal : game_in(hunt.area, wanted && !waiting ? 1 : 0, is_meek)) {
                mark(animal);
            }
        }
    }

    Outcome chase(const Turn& turn) {
        const Outcome outcome = combat_.engage(turn, turn.step.thing);
        if (outcome.status == Outcome::Status::failed) {
            mark(turn.step.thing);
        }
        return outcome;
    }

    std::string explain(ThingId thing) const {
        if (!spoors_.contains(thing)) {
            return "";
        }
        return is_claimed(thing) ? work_.why_claimed(space_, thing.index)
                                 : "it is to be hunted, but " + work_.why_waiting(id_, {spoors_.at(thing)}, 0);
    }

    World& world_;
    Things& things_;
    Workforce& work_;
    Combat& combat_;
    KindSet game_;
    SpaceId space_;
    ActionId action_;
    WorkId id_;
    std::map<ThingId, Cell> spoors_;
    std::vector<Hunt> standing_;
    CellMap<std::set<ThingId>> by_spoor_{world_.size()};
};

void install_hunting(Setup& setup) {
    const Content& content = setup.world().content();
    content.kind_if_given(content.section("hunting").allow({"keeps", "tracks", "tracks_per_level", "fishing"}),
                          "keeps");
    setup.part<Tracking>(setup);
    setup.state<Hunting>("hunting", setup);
    install_fishing(setup);
    add_disposal(setup, "butcher", 3, "hunting");
}

} // namespace

std::int64_t meat_in(const World& world) {
    const KindId kept = world.content().kind_if_given(world.content().section("hunting"), "keeps");
    return kept ? world.things().ledger().balance(kept) : 0;
}

Rule hunting_rule() {
    return {.name = "hunting",
            .needs = {"carrying", "combat"},
            .keys = {.sections = {"hunting"},
                     .thing = {"butcher"},
                     .mentions = {{"hunting.keeps"}, {"thing.*.butcher.into"}}},
            .content = built_in_content("hunting"),
            .install = install_hunting,
            .after = {"hands", "needs"}};
}

} // namespace croft
