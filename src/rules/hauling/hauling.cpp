// The hauling job: fill the hands with one kind from stacks that lie close together, and store it.
//
// When something has no room, haulers also put part stacks together. Units only ever go one way between two stacks:
// out of a stockpile that is short of room, or else towards a hearth, or else to the larger. So that comes to an end.
#include "stockpiles.hpp"

#include <croft/rules/built_in_content.hpp>

namespace croft {
namespace {

/// How far a hauler goes from the nearest room for a better cell or a second one.
constexpr Distance other_cell = 16 * straight_length;
constexpr std::size_t most_cells = 4;
constexpr std::size_t usual_steps = 4;

class Hauling {
public:
    Hauling(Setup& setup, Stockpiles& stockpiles)
        : map_(setup.world().map()), things_(setup.world().things()), work_(setup.world().work()),
          carrying_(setup.needed<Carrying>()), stockpiles_(stockpiles) {
        store_ = work_.add_action({
            .name = "store",
            .perform = [this](const Turn& turn) { return store(turn.pawn, turn.step); },
            .describe = [this](const Step& step) { return "store " + describe_load(things_.content(), step); },
            .scope = Scope::local,
        });
        haul_ = work_.add_work({
            .name = "haul",
            .priority = 6,
            .offers = {.at_for = std::bind_front(&Hauling::offer, this),
                       .depends_on = stockpiles.interest(),
                       .only_on = Form::item},
            .obstacle =
                [this](Topic topic, ZoneId zone) {
                    return is_part(topic) ? merging_obstacle(topic, zone) : obstacle(topic, zone);
                },
            .topic_name =
                [this](Topic topic) {
                    return !is_part(topic) && Stockpiles::priority_of(topic) == Stockpiles::loose
                               ? things_.content()[things_.kind_of(Stockpiles::ware_of(topic))].name
                               : "";
                },
            .able = [](const Kind& kind) { return kind.carries > 0; },
            .plan = [this](const Offer& offer) { return is_part(offer.shelf.topic) ? plan_merge(offer) : plan(offer); },
        });
        setup.explain_thing([this](ThingId thing) { return explain(thing); });
    }

private:
    static bool is_part(Topic topic) { return topic >= Stockpiles::first_part_topic; }

    Topic topic_of(ThingId item, Cell cell) const {
        return Stockpiles::topic(things_.ware(item), stockpiles_.priority_of(item, cell));
    }

    void offer(Cell cell, Way way, std::vector<Topic>& topics) const {
        const ThingId stored = stockpiles_.stack_at(cell);
        things_.each_item_kind_at(cell, [&](KindId kind) {
            // One loose stack speaks for the pile, unless that may have several variants.
            carrying_.spare().find_for(faction_of(way), cell, kind, [&](ThingId item) {
                if (item == stored || carrying_.is_left_in_the_wild(item, cell)) {
                    return false;
                }
                if (const Topic topic = topic_of(item, cell); !std::ranges::contains(topics, topic)) {
                    topics.push_back(topic);
                }
                return !things_.has_variants(kind);
            });
        });
        // Most of what is stored has nowhere better to go, and is kept off the board.
        if (things_.alive(stored) && stockpiles_.is_outranked(cell) &&
            carrying_.is_spare_for(stored, faction_of(way))) {
            topics.push_back(topic_of(stored, cell));
        }
        if (stored && stockpiles_.faction_at(cell) == faction_of(way)) {
            if (const auto part = stockpiles_.part_topic(cell)) {
                topics.push_back(*part);
            }
        }
    }

    std::string_view obstacle(Topic topic, ZoneId zone) const {
        const Ware ware = Stockpiles::ware_of(topic);
        if (stockpiles_.best_priority(ware, zone) > Stockpiles::priority_of(topic)) {
            return "";
        }
        if (Stockpiles::priority_of(topic) != Stockpiles::loose) {
            return "it is stored, and no better stockpile has room";
        }
        return stockpiles_.accepted_anywhere(things_.kind_of(ware)) ? "no stockpile that can be reached has room for it"
                                                                    : "no stockpile accepts it";
    }

    /// Whether something waits for a cell of the stockpiles of a part topic.
    bool is_short_of_room(Topic part, ZoneId zone) const {
        const auto gains = [&](const Shelf* waiting) {
            return stockpiles_.would_make_room(part, waiting->topic, zone);
        };
        return !stockpiles_.has_empty_cell(part, zone) &&
               std::ranges::any_of(work_.board(haul_).shelves(zone, 0, Stockpiles::first_part_topic - 1), gains);
    }

    /// The part stacks that those of a topic can be merged with: each other, or else those of a stockpile that accepts
    /// other kinds. It has the same priority, as ordinary hauling fills a higher one and would empty a lower one again.
    const Shelf* partners(Topic part, ZoneId zone) const {
        const Board& board = work_.board(haul_);
        const Shelf* own = board.shelf(zone, part);
        if (own == nullptr || own->cells.size() > 1) {
            return own;
        }
        const auto [first, last] = Stockpiles::parts_like(part);
        for (const Shelf* other : board.shelves(zone, first, last)) {
            if (other != own && stockpiles_.priority_of_part(other->topic) == stockpiles_.priority_of_part(part)) {
                return other;
            }
        }
        return nullptr;
    }

    std::string_view merging_obstacle(Topic part, ZoneId zone) const {
        if (partners(part, zone) == nullptr || !is_short_of_room(part, zone)) {
            return "it is stored, and merging it would make room for nothing";
        }
        return "";
    }

    Job plan_merge(const Offer& offer) const {
        const auto units_at = [&](Cell cell) { return things_.count(stockpiles_.stack_at(cell)); };
        // The cell to empty is the one that takes more kinds, being away from hearths, and then the one with less.
        const auto rank = [&](Cell cell) { return std::pair(stockpiles_.is_hot(cell), units_at(cell)); };
        const Shelf& others = *partners(offer.shelf.topic, offer.shelf.zone);
        Cell from = offer.cell;
        Cell to = partner_for(offer, others.cells);
        if (rank(from) > rank(to) && is_short_of_room(others.topic, others.zone)) {
            std::swap(from, to);
        }
        const ThingId stack = stockpiles_.stack_at(from);
        const Ware ware = things_.ware(stack);
        const int units = std::min({units_at(from), stockpiles_.unclaimed_room(ware, to), things_.carries(offer.pawn)});
        return {
            .steps = {carrying_.pick_up(stack, units),
                      {store_, {to, true}, {}, {things_.kind_id(stack), units}, stockpiles_.claim(ware, units, to)}},
            .uses_hands = true};
    }

    /// One of the stacks, other than the offer's: one that is a short, straight walk away if there is any.
    Cell partner_for(const Offer& offer, const CellSet& stacks) const {
        const std::vector<Step> taken{{.place = {offer.cell}}};
        if (const auto near =
                stacks.nearest<Walk>(offer.cell, other_cell, NewAndNear{map_, taken, offer.cell, offer.way})) {
            return *near;
        }
        return stacks.nearest<Walk>(offer.cell, any_distance, [&](Cell cell) { return cell != offer.cell; }).value();
    }

    Job plan(const Offer& offer) const {
        const KindId kind = things_.kind_of(Stockpiles::ware_of(offer.shelf.topic));
        Job job{.uses_hands = true};
        job.steps.reserve(usual_steps);
        const auto on_offer = [&](ThingId item, Cell cell) {
            return topic_of(item, cell) == offer.shelf.topic && !carrying_.is_left_in_the_wild(item, cell);
        };
        const int load = carrying_.plan_pick_ups(offer.shelf, offer.cell, {kind, things_.carries(offer.pawn)}, on_offer,
                                                 job.steps, offer.way);
        const std::vector<Step> stores = plan_stores(offer, {kind, load}, job.steps.back().place.cell);

        // Nothing is lifted that has no room waiting for it.
        int room = 0;
        for (const Step& step : stores) {
            room += step.amount.count;
        }
        for (Step& step : job.steps) {
            step.amount.count = step.claim.amount = std::min(step.amount.count, room);
            room -= step.amount.count;
        }
        std::erase_if(job.steps, [](const Step& step) { return step.amount.count == 0; });
        job.steps.append_range(stores);
        return job;
    }

    std::vector<Step> plan_stores(const Offer& offer, Amount load, Cell from) const {
        const Ware ware = Stockpiles::ware_of(offer.shelf.topic);
        const auto new_and_near = [&](const std::vector<Step>& steps, Cell cell) {
            return NewAndNear{map_, steps, cell, offer.way};
        };
        const int priority = stockpiles_.best_priority(ware, offer.shelf.zone);
        const Shelves room = stockpiles_.room(ware, priority, offer.shelf.zone);
        const Shelf* begun = stockpiles_.begun(ware, priority, offer.shelf.zone);
        std::vector<Step> steps;
        for (auto cell = offer.router.nearest(from, offer.way, room); cell;) {
            // Topping up a stack leaves empty cells for other kinds.
            const Cell here =
                begun != nullptr
                    ? begun->cells.nearest<Walk>(*cell, other_cell, new_and_near(steps, *cell)).value_or(*cell)
                    : *cell;
            const Amount amount{load.kind, std::min(load.count, stockpiles_.unclaimed_room(ware, here))};
            steps.push_back({store_, {here, true}, {}, amount, stockpiles_.claim(ware, amount.count, here)});
            load.count -= amount.count;
            cell = load.count > 0 && steps.size() < most_cells
                       ? room.nearest(here, other_cell, new_and_near(steps, here))
                       : std::nullopt;
        }
        return steps;
    }

    Outcome store(ThingId pawn, const Step& step) {
        int left = step.amount.count;
        for (const ThingId item : things_.cargo(pawn)) {
            if (left > 0 && std::cmp_equal(things_.ware(item), step.claim.tag)) {
                left -= stockpiles_.store(item, std::min(left, things_.count(item)), step.place.cell);
            }
        }
        return left < step.amount.count ? Outcome::done() : Outcome::failed("its load could no longer be stored there");
    }

    std::string explain(ThingId thing) const {
        if (things_.kind(thing).form != Form::item || things_.holder(thing) ||
            work_.claims().unclaimed(things_, thing) == 0) {
            return "";
        }
        const Cell cell = things_.cell(thing);
        if (thing == stockpiles_.stack_at(cell)) {
            return "stored";
        }
        if (carrying_.is_left_in_the_wild(thing, cell)) {
            return "loose: it is nobody's, and too far from any building to be fetched";
        }
        return concat("loose: ", work_.why_waiting(haul_, {cell}, topic_of(thing, cell)));
    }

    const Map& map_;
    Things& things_;
    Workforce& work_;
    const Carrying& carrying_;
    Stockpiles& stockpiles_;
    ActionId store_;
    WorkId haul_;
};

} // namespace

Rule hauling_rule() {
    return {.name = "hauling",
            .needs = {"carrying"},
            .content = built_in_content("hauling"),
            .install = [](Setup& setup) { setup.part<Hauling>(setup, setup.state<Stockpiles>("stockpiles", setup)); },
            .gives_way = {.verbs = {"edit_stockpile"}}};
}

} // namespace croft
