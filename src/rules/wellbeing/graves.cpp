// A colony's own dead are carried to the graveyard, and each gets a grave with their name on it.
#include <croft/core/random.hpp>
#include <croft/core/spiral.hpp>
#include <croft/core/square_root.hpp>
#include <croft/core/text.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/clearing.hpp>
#include <croft/rules/creatures.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/errands.hpp>
#include <croft/world/pursuit.hpp>

namespace croft {
namespace {

/// In cells.
constexpr int farthest_graveyard = 120;
constexpr int widest_graveyard = 24;
constexpr int clear_of_buildings = 2;

struct Burial {
    int labour = 0;
    KindId grave;
};

class Graves {
public:
    explicit Graves(Setup& setup)
        : world_(setup.world()), things_(world_.things()), carrying_(setup.needed<Carrying>()),
          clearing_(setup.needed<Clearing>()),
          burials_(things_.content().read_each<Burial>("inter", Form::item,
                                                       [this](const Value& keys) { return read(keys); })),
          bodies_(things_, "inter"), markers_(KindSet::flagged(things_, "graveyard")),
          graves_(things_, [this](const Kind& kind) {
              return std::ranges::any_of(
                  burials_, [&](const auto& burial) { return burial && &things_.content()[burial->grave] == &kind; });
          }) {
        dig_ = world_.work().add_action(
            {.name = "inter",
             .perform = [this](const Turn& turn) { return dig(turn); },
             .describe = [](const Step& step) { return concat("dig a grave at ", step.place.cell); }});
        Offers offers =
            Offers::where([this](Cell cell, Way way) { return static_cast<bool>(body_at(cell, faction_of(way))); },
                          [this] { return !bodies_.any_on_map(); });
        offers.only_on = bodies_;
        offers.depends_on = Interest{};
        world_.work().add_work({.name = "inter",
                                .priority = 3,
                                .offers = offers,
                                .able = [](const Kind& kind) { return kind.carries > 0; },
                                .plan = [this](const Offer& offer) { return plan(offer); }});
        name_bodies(setup, "inter");
    }

private:
    Burial read(const Value& keys) const {
        const Content& content = things_.content();
        const Burial burial{keys.allow({"labour", "in"}).at("labour").number(1, max_ticks),
                            content.kind_of(keys.at("in"))};
        const Kind& grave = content[burial.grave];
        if (grave.form != Form::fixture || grave.cover.barrier != Barrier::none || grave.is_large()) {
            keys.at("in").fail(
                concat(in_quotes(grave.name), " cannot be a grave: it must stand on one cell, and not block it"));
        }
        return burial;
    }

    ThingId body_at(Cell cell, FactionId faction) const {
        return bodies_.at(cell, [&](ThingId body) { return carrying_.is_spare_for(body, faction); });
    }

    /// Open ground outdoors, on every other cell, and apart from all that the living have built.
    bool is_plot(Cell cell, KindId grave) const {
        if (cell.x % 2 != 0 || cell.y % 2 != 0 || !things_.fits(grave, cell) || things_.at(cell, Form::site) ||
            clearing_.is_reserved(cell) || world_.rooms().climate(cell) != Climate::outdoors ||
            world_.map().open(cell, Way::swimmer) || !world_.why(cell).empty()) {
            return false;
        }
        bool is_apart = true;
        things_.each_near(cell, clear_of_buildings, [&](ThingId thing) {
            const bool is_built = things_.kind(thing).key("build") != nullptr;
            is_apart = is_apart && (!is_built || markers_.contains(thing));
        });
        return is_apart;
    }

    /// By the nearest marker, or else the nearest grave, or else the body.
    Cell graveyard_for(ThingId pawn, Cell body) const {
        const auto is_ours = [&](ThingId each) { return may_use(things_.owner(pawn), things_.owner(each)); };
        for (const KindSet* kinds : {&markers_, &graves_}) {
            if (const ThingId found = nearest_reachable(world_, pawn, *kinds, farthest_graveyard, is_ours)) {
                return things_.cell(found);
            }
        }
        return body;
    }

    /// After a battle, the bearers spread over as much ground as the dead will need. At one spot they would jam.
    Cell spot_for(ThingId pawn, ThingId body, Cell graveyard) const {
        const int spread = std::min(square_root(bodies_.units() - 1), widest_graveyard);
        Random dice(body.number(), pawn.number());
        const Cell spot = graveyard + Cell{dice.between(-spread, spread), dice.between(-spread, spread)};
        const bool will_do =
            world_.size().contains(spot) && world_.navigator().reachable(things_.cell(pawn), {spot}, things_.way(pawn));
        return will_do ? spot : graveyard;
    }

    Job plan(const Offer& offer) const {
        const ThingId body = body_at(offer.cell, offer.faction());
        const Cell spot = spot_for(offer.pawn, body, graveyard_for(offer.pawn, offer.cell));
        return {.steps = {carrying_.pick_up(body, 1), {.action = dig_, .place = {spot, true}}}, .uses_hands = true};
    }

    std::optional<Cell> plot_near(Cell centre, ThingId digger, KindId grave) const {
        std::optional<Cell> plot;
        spiral(centre, world_.size().area(), widest_graveyard, [&](Cell cell) {
            if (is_plot(cell, grave) &&
                world_.navigator().reachable(things_.cell(digger), {cell}, things_.way(digger))) {
                plot = cell;
            }
            return !plot;
        });
        return plot;
    }

    /// The plot is chosen on coming to the graveyard. Where there is none, the body is buried with no stone.
    Outcome dig(const Turn& turn) {
        const ThingId body = carried(things_, turn.pawn, bodies_.kinds());
        if (!body) {
            return Outcome::failed("the body was gone");
        }
        const Burial& burial = *burials_[things_.kind_id(body).index];
        const Cell here = turn.heading.cell;
        if (!is_plot(here, burial.grave)) {
            if (const auto plot = plot_near(turn.cell(), turn.pawn, burial.grave)) {
                turn.progress = 0;
                return Outcome::go({*plot, true});
            }
        }
        if (Outcome going_on = turn.labour_for(burial.labour); !going_on.is_done()) {
            return going_on;
        }
        const std::string whose(things_.name(body));
        things_.use_up(body, 1, "buried");
        if (is_plot(here, burial.grave)) {
            mark(things_.create(burial.grave, here, 1, "dug"), whose);
        }
        return Outcome::done();
    }

    void mark(ThingId grave, const std::string& body) {
        constexpr std::string_view of_a_body = "the body of ";
        if (!body.starts_with(of_a_body)) {
            return;
        }
        const std::string whose = body.substr(of_a_body.size());
        if (const std::string name = "the grave of " + whose; !things_.named(name)) {
            things_.give_name(grave, name);
        }
        world_.announce("burial", whose + " has been laid to rest", grave);
    }

    World& world_;
    Things& things_;
    const Carrying& carrying_;
    const Clearing& clearing_;
    std::vector<std::optional<Burial>> burials_;
    KindSet bodies_;
    KindSet markers_;
    KindSet graves_;
    ActionId dig_;
};

} // namespace

Rule graves_rule() {
    return {.name = "graves",
            .needs = {"disease", "carrying"},
            .keys = {.thing = {"inter", "graveyard"},
                     .mentions = {{.path = "thing.*.inter.in", .needs_all = "thing.*.inter"}}},
            .content = built_in_content("graves"),
            .install = [](Setup& setup) { setup.part<Graves>(setup); },
            .option = story_option};
}

} // namespace croft
