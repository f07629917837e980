#include "raiders.hpp"

#include <croft/core/spiral.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/needs.hpp>
#include <croft/rules/raids.hpp>
#include <croft/rules/resting.hpp>

namespace croft {
namespace {

class Arrivals {
public:
    explicit Arrivals(Setup& setup)
        : world_(setup.world()), things_(world_.things()), random_(setup.random("arrivals' dice")),
          eating_(setup.find_state<Eating>()), moods_(setup.find_state<Moods>()), resting_(setup.needed<Resting>()),
          colonists_(things_, [](const Kind& kind) { return kind.works && kind.team == 0; }) {
        const Content& content = world_.content();
        const Value& raids = content.section("raid").allow({"kind", "first", "every", "wealth_each", "most"});
        raider_ = creature_of(raids);
        next_raid_ = raids.at("first").number(0, max_ticks);
        raid_every_ = raids.at("every").number(1, max_ticks);
        wealth_each_ = raids.at("wealth_each").number(1, max_ticks);
        most_raiders_ = raids.at("most").number(0, 100'000);
        const Value& newcomers = content.section("newcomer").allow({"kind", "every", "food", "mood"});
        newcomer_ = creature_of(newcomers);
        newcomer_every_ = newcomers.at("every").number(1, max_ticks);
        food_wanted_ = newcomers.at("food").number(0, max_ticks);
        mood_wanted_ = newcomers.at("mood").number(0, 100);
        content.read_each<int>("worth", [](const Value& value, const Kind&) { return value.number(0, 1'000'000); });
        setup.system(Phase::early, [this] {
            if (raider_ && world_.tick() >= next_raid_) {
                next_raid_ += raid_every_ / 2 + 1 + random_.below(raid_every_);
                arrive(raider_,
                       static_cast<int>(std::min<std::int64_t>(1 + wealth(world_) / wealth_each_, most_raiders_)),
                       Way::breacher);
            }
            if (newcomer_ && world_.tick() % newcomer_every_ == newcomer_every_ - 1 && thrives()) {
                welcome();
            }
        });
        setup.condition("wealth", [this] { return to_text(wealth(world_)); });
    }

    void fields(Visitor& visit) { visit("next_raid", next_raid_); }

private:
    /// None if the section names no kind, and then none come.
    KindId creature_of(const Value& section) const {
        const KindId kind = world_.content().kind_if_given(section, "kind");
        if (kind) {
            Content::require_form(section.at("kind"), world_.content()[kind], Form::creature);
        }
        return kind;
    }

    /// It has food in store, a spare bed, and people who are content on the whole.
    bool thrives() const {
        const std::int64_t people = colonists_.units();
        if (eating_ == nullptr || eating_->food_lasts() < food_wanted_ || resting_.beds().units() <= people) {
            return false;
        }
        std::int64_t surplus = 0;
        for (const ThingId pawn : colonists_.nearest_few({}, 2 * max_map_side, moods_ != nullptr ? 100 : 0)) {
            surplus += moods_->mood(pawn) - mood_wanted_;
        }
        return surplus >= 0;
    }

    void welcome() {
        if (const auto cell = arrive(newcomer_, 1, world_.content()[newcomer_].way)) {
            world_.settle();
            world_.announce("newcomer", things_.describe(things_.at(*cell, Form::creature)) + " has joined the colony",
                            cell);
        }
    }

    /// At a place on the edge from which a colonist can be reached in this way. Gives the first one's cell.
    std::optional<Cell> arrive(KindId kind, int count, Way way) {
        const Size size = world_.size();
        const int x = random_.below(size.width);
        const Cell somewhere{x, random_.below(size.height)};
        const ThingId host = colonists_.nearest(somewhere, 2 * max_map_side, [](ThingId) { return true; });
        const auto leads_in = [&](Cell cell) {
            return things_.fits(kind, cell) && world_.navigator().reachable(cell, {things_.cell(host)}, way);
        };
        const auto entry = host && count > 0 && things_.size() + count <= max_things
                               ? edge_cell(size, somewhere, leads_in)
                               : std::nullopt;
        if (entry) {
            spiral(*entry, size.area(), 4 + square_root(4 * Distance{count}), [&](Cell cell) {
                if (things_.fits(kind, cell) &&
                    world_.navigator().reachable(*entry, {cell}, world_.content()[kind].way)) {
                    things_.create(kind, cell, 1, "arrived");
                    --count;
                }
                return count > 0;
            });
        }
        return entry;
    }

    World& world_;
    Things& things_;
    Random& random_;
    const Eating* eating_;
    const Moods* moods_;
    const Resting& resting_;
    KindSet colonists_;
    KindId raider_;
    KindId newcomer_;
    int raid_every_ = 0;
    int wealth_each_ = 0;
    int most_raiders_ = 0;
    int newcomer_every_ = 0;
    int food_wanted_ = 0;
    int mood_wanted_ = 0;
    Tick next_raid_ = 0;
};

} // namespace

std::optional<Cell> edge_cell(Size size, Cell from, const std::function<bool(Cell)>& wanted) {
    // The edge is numbered clockwise from the top left corner.
    const int w = size.width - 1;
    const int h = size.height - 1;
    const int round = std::max(2 * (w + h), 1);
    const auto cell_at = [&](int place) {
        const int back = std::max(place - w - h, 0);
        return Cell{std::min(place, w) - std::min(back, w), std::clamp(place - w, 0, h) - std::max(back - w, 0)};
    };
    const int first = std::min({std::pair(from.y, from.x),
                                {w - from.x, w + from.y},
                                {h - from.y, 2 * w + h - from.x},
                                {from.x, 2 * (w + h) - from.y}})
                          .second;
    for (int i = 0; i < round; ++i) {
        if (const Cell cell = cell_at((first + round + (i % 2 == 0 ? i / 2 : -(i + 1) / 2)) % round); wanted(cell)) {
            return cell;
        }
    }
    return std::nullopt;
}

std::int64_t wealth(const World& world) {
    std::int64_t total = 0;
    for (std::size_t kind = 0; kind < world.content().kinds().size(); ++kind) {
        if (const Value* worth = world.content().kinds()[kind].key("worth")) {
            total += worth->integer(0, INT64_MAX) * world.things().ledger().balance(KindId::at(kind));
        }
    }
    return total;
}

Rule raids_rule() {
    const auto install = [](Setup& setup) {
        setup.needed<Resting>().mend_wounds();
        setup.state<Arrivals>("arrivals", setup);
        install_raiders(setup);
    };
    return {.name = "raids",
            .needs = {"carrying", "combat", "resting"},
            .keys = {.sections = {"raid", "newcomer"},
                     .thing = {"raids", "worth"},
                     .mentions = {{"raid.kind"}, {"newcomer.kind"}}},
            .content = built_in_content("raids"),
            .install = install,
            .after = {"moods", "needs"}};
}

} // namespace croft
