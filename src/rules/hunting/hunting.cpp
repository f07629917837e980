// Boards hold cells, and quarry moves. So a marked animal is offered at its spoor, the cell where it was last noted,
// and the hunter goes after the animal itself.
#include "game.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/rules/combat.hpp>
#include <croft/rules/creatures.hpp>
#include <croft/rules/weapons.hpp>

#include <set>

namespace croft {
namespace {

constexpr int herd_range = 8;
/// A standing order takes the animal in the middle of its area if that is within this walk of a worker. If not, it
/// takes the nearest by the walk, of this many.
constexpr Distance short_walk = 32 * straight_length;
constexpr std::size_t most_quarry_compared = 128;

/// What is left of an area without another, in up to four pieces.
std::vector<Area> without(Area whole, Area other) {
    const Area cut = whole.clipped(other);
    if (cut.empty()) {
        return {whole};
    }
    std::vector<Area> pieces{{whole.min, {whole.max.x, cut.min.y - 1}},
                             {{whole.min.x, cut.min.y}, {cut.min.x - 1, cut.max.y}},
                             {{cut.max.x + 1, cut.min.y}, {whole.max.x, cut.max.y}},
                             {{whole.min.x, cut.max.y + 1}, whole.max}};
    std::erase_if(pieces, [](Area piece) { return piece.empty(); });
    return pieces;
}

struct StandingHunt : Hunt {
    FactionId faction = first_faction;
    std::vector<Area> pieces{}; ///< what is left of the area, if some of it has been cancelled

    std::span<const Area> left() const { return pieces.empty() ? std::span(&area, 1) : std::span(pieces); }
    bool covers(Cell cell) const {
        return std::ranges::any_of(left(), [&](Area piece) { return piece.contains(cell); });
    }
    /// Says whether any of it is left.
    bool withdraw_from(Area cancelled) {
        std::vector<Area> rest;
        for (const Area piece : left()) {
            rest.append_range(without(piece, cancelled));
        }
        pieces = std::move(rest);
        return !pieces.empty();
    }

    void fields(auto& visit) {
        Hunt::fields(visit);
        visit("faction", faction);
        visit("pieces", pieces);
    }
};

class Hunting {
public:
    explicit Hunting(Setup& setup)
        : world_(setup.world()), things_(world_.things()), work_(world_.work()), combat_(setup.needed<Combat>()),
          reach_(setup.needed<Reach>()), weapons_(setup.needed<Weapons>()),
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
        Offers offers =
            Offers::where([this](Cell cell, Way way) { return static_cast<bool>(quarry_at(cell, faction_of(way))); },
                          [this] { return spoors_.empty(); });
        offers.depends_on = Interest{.spaces = {space_}};
        id_ = work_.add_work({
            .name = "hunt",
            .priority = 4,
            .offers = offers,
            .plan = [this](const Offer& offer) { return plan(offer); },
        });
        setup.order<Hunt>([this](const Hunt& order) { return take(order); });
        setup.source([this](KindId wanted, Cell) -> std::optional<ChainLink> {
            const Content& content = world_.content();
            if (wanted != content.kind_if_given(content.section("hunting"), "keeps")) {
                return std::nullopt;
            }
            return ChainLink{.text = concat(content[wanted].name, " comes from hunting and fishing"),
                             .remedy = R"(do = "hunt")",
                             .remedy_text = "choose animals to hunt"};
        });
        setup.mark("hunt", [this](Cell cell) { return static_cast<bool>(quarry_at(cell, things_.acting())); });
        setup.preview<Hunt>([this](const Hunt& order, Cell cell, std::vector<Amount>&) {
            return order.keep || game_.contains(things_.at(cell, Form::creature)) ? "" : "there is no animal";
        });
        setup.order<Cancel>([this](const Cancel& order) {
            cancel(order.area);
            return Result<>{};
        });
        setup.on_change({.kinds = game_, .what = {Change::What::ended}}, [this](const Change& change) {
            if (spoors_.contains(change.thing)) {
                unmark(change.thing);
                work_.abort_claimants(space_, change.thing.index, "its quarry was gone");
            }
        });
        setup.system(Phase::late, [this] { review(); });
        setup.explain_thing([this](ThingId thing) { return explain(thing); });
    }

    void fields(Visitor& visit) {
        visit("spoors", spoors_);
        visit("hunters", hunters_);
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

    FactionSet hunters_of(ThingId quarry) const {
        if (!spoors_.contains(quarry)) {
            return {};
        }
        return hunters_.contains(quarry) ? hunters_.at(quarry) : FactionSet{1};
    }
    /// No faction stands for any.
    bool is_hunted_by(ThingId quarry, FactionId faction) const {
        return faction ? hunters_of(quarry).contains(faction) : spoors_.contains(quarry);
    }

    ThingId quarry_at(Cell cell, FactionId faction) const {
        const std::set<ThingId>* marked = by_spoor_.find(cell);
        if (marked == nullptr) {
            return {};
        }
        const auto found = std::ranges::find_if(
            *marked, [&](ThingId each) { return !is_claimed(each) && is_hunted_by(each, faction); });
        return found != marked->end() ? *found : ThingId{};
    }

    std::vector<ThingId> marked_in(Area area) {
        std::vector<ThingId> found;
        by_spoor_.each_in(area, [&](Cell, const std::set<ThingId>& marked) { found.append_range(marked); });
        return found;
    }
    void unmark(ThingId quarry) {
        hunters_.erase(quarry);
        if (const auto spoor = spoors_.extract(quarry)) {
            by_spoor_.at(spoor.mapped()).erase(quarry);
            if (by_spoor_.at(spoor.mapped()).empty()) {
                by_spoor_.erase(spoor.mapped());
            }
            work_.touch(spoor.mapped());
        }
    }

    /// Notes where it is now, and adds a faction to its hunters if one is given.
    void mark(ThingId quarry, FactionId faction = {}) {
        FactionSet hunters = hunters_of(quarry);
        if (faction) {
            hunters.insert(faction);
        }
        set_hunters(quarry, hunters);
    }

    void set_hunters(ThingId quarry, FactionSet hunters) {
        unmark(quarry);
        if (hunters.empty()) {
            return;
        }
        if (hunters != FactionSet{1}) {
            hunters_[quarry] = hunters;
        }
        spoors_[quarry] = things_.cell(quarry);
        by_spoor_[things_.cell(quarry)].insert(quarry);
        work_.touch(things_.cell(quarry));
    }

    std::vector<ThingId> game_in(Area area, std::size_t most, const std::function<bool(ThingId)>& wanted) const {
        const Cell middle{(area.min.x + area.max.x) / 2, (area.min.y + area.max.y) / 2};
        return game_.nearest_few(middle, (area.width() + area.height()) / 2 + 1, most,
                                 [&](ThingId animal) { return area.contains(things_.cell(animal)) && wanted(animal); });
    }

    void cancel(Area area) {
        const FactionId faction = world_.faction();
        for (auto hunt = standing_.begin(); hunt != standing_.end();) {
            const bool goes_on = hunt->faction != faction || hunt->withdraw_from(area);
            hunt = goes_on ? hunt + 1 : standing_.erase(hunt);
        }
        for (const auto& [quarry, spoor] : std::map(spoors_)) {
            FactionSet hunters = hunters_of(quarry);
            if (!area.contains(things_.cell(quarry)) || !hunters.contains(faction)) {
                continue;
            }
            hunters.erase(faction);
            set_hunters(quarry, hunters);
            if (const Claims::Held* held = work_.claims().find(space_, quarry.index);
                held != nullptr && things_.owner(held->pawns.front()) == faction) {
                work_.abort(held->pawns.front(), "the order was cancelled");
            }
        }
    }

    Result<> take(const Hunt& order) {
        if (order.keep) {
            std::erase_if(standing_, [&](const StandingHunt& hunt) {
                return hunt.area == order.area && hunt.faction == world_.faction();
            });
            standing_.push_back({order, world_.faction()});
            return {};
        }
        for (const ThingId animal : game_in(
                 order.area, SIZE_MAX, [&](ThingId each) { return may_use(world_.faction(), things_.owner(each)); })) {
            mark(animal, world_.faction());
        }
        return {};
    }

    void renew_spoors(Area area) {
        for (const ThingId quarry : marked_in(area)) {
            if (!is_claimed(quarry)) {
                mark(quarry);
            }
        }
    }

    void review() {
        if (!spoors_.empty()) {
            renew_spoors(band_of(world_.size(), world_.tick(), standing_review));
        }
        for (std::size_t i = world_.tick() % standing_review; i < standing_.size(); i += standing_review) {
            review(standing_[i]);
        }
    }

    /// It marks one more animal, unless there is meat enough, a hunt there is under way, or three are waiting. Only
    /// those that can be got to count.
    void review(const StandingHunt& hunt) {
        if (meat_of(world_, reach_, hunt.faction) >= hunt.keep) {
            return;
        }
        Reach::Survey survey(reach_, hunt.faction);
        const auto is_ours = [&](ThingId each) { return is_hunted_by(each, hunt.faction); };
        const auto is_on_our_ground = [&](ThingId each) {
            return hunt.covers(things_.cell(each)) && survey.can_get_to(things_.cell(each));
        };
        const auto is_waiting = [&](ThingId each) { return is_ours(each) && survey.can_get_to(things_.cell(each)); };
        if (std::ranges::count_if(marked_in(hunt.area), is_waiting) >= 3 ||
            !game_in(hunt.area, 1, [&](ThingId each) { return is_claimed(each) && is_ours(each); }).empty()) {
            return;
        }
        // Those that have a weapon of their own are left alone.
        const auto is_meek = [&](ThingId each) {
            return things_.kind(each).key("weapon") == nullptr && !is_ours(each) &&
                   may_use(hunt.faction, things_.owner(each)) && is_on_our_ground(each) &&
                   are_enough_near(world_, game_, each, things_.cell(each), herd_range);
        };
        const auto trip_to_one_of = [&](std::size_t most) {
            std::vector<Cell> cells;
            for (const ThingId animal : game_in(hunt.area, most, is_meek)) {
                cells.push_back(things_.cell(animal));
            }
            return survey.shortest_trip(cells, router_);
        };
        std::optional<Reach::Trip> trip = trip_to_one_of(1);
        if (trip && trip->length > short_walk) {
            trip = trip_to_one_of(most_quarry_compared);
        }
        if (trip) {
            mark(game_.at(trip->to, is_meek), hunt.faction);
        }
    }

    Job plan(const Offer& offer) const {
        const ThingId quarry = quarry_at(offer.cell, offer.faction());
        Job job = weapons_.plan_before(offer.pawn, offer.cell, Weapons::before_a_hunt, offer.router);
        job.steps.push_back({action_, {offer.cell, true}, quarry, {}, {space_, quarry.index}});
        return job;
    }

    Outcome chase(const Turn& turn) {
        Outcome outcome = combat_.engage(turn, turn.step.thing);
        if (outcome.status == Outcome::Status::failed) {
            mark(turn.step.thing);
        }
        return outcome;
    }

    std::string explain(ThingId thing) const {
        if (!is_hunted_by(thing, things_.acting())) {
            return "";
        }
        return is_claimed(thing) ? work_.why_claimed(space_, thing.index)
                                 : "it is to be hunted, but " + work_.why_waiting(id_, {spoors_.at(thing)}, 0);
    }

    World& world_;
    Things& things_;
    Workforce& work_;
    Combat& combat_;
    const Reach& reach_;
    const Weapons& weapons_;
    KindSet game_;
    Router router_{world_.navigator()};
    SpaceId space_;
    ActionId action_;
    WorkId id_;
    std::map<ThingId, Cell> spoors_;
    std::map<ThingId, FactionSet> hunters_; ///< where that is not just the first faction
    std::vector<StandingHunt> standing_;
    CellMap<std::set<ThingId>> by_spoor_{world_.size()};
};

void install_hunting(Setup& setup) {
    const Content& content = setup.world().content();
    const Value& keys = content.section("hunting").allow({"keeps", "tracks", "tracks_per_level", "fishing"});
    if (const KindId kept = content.kind_if_given(keys, "keeps")) {
        setup.needed<Reach>().count(kept);
    }
    setup.part<Tracking>(setup);
    setup.state<Hunting>("hunting", setup);
    install_fishing(setup);
    add_disposal(setup, "butcher", 3, "hunting");
}

} // namespace

bool are_enough_near(const World& world, const KindSet& game, ThingId one, Cell cell, int range) {
    const Things& things = world.things();
    const Zones& zones = world.navigator().zones();
    const Way way = things.way(one);
    const auto is_fellow = [&](ThingId other) {
        return things.kind_id(other) == things.kind_id(one) &&
               zones.zone(things.cell(other), way) == zones.zone(cell, way);
    };
    return game.nearest_few(cell, range, fewest_taken_from, is_fellow).size() == fewest_taken_from;
}

std::int64_t meat_of(const World& world, const Reach& reach, FactionId faction) {
    const KindId kept = world.content().kind_if_given(world.content().section("hunting"), "keeps");
    return kept ? reach.units(kept, faction) : 0;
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
