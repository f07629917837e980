#include "buildings.hpp"
#include "enclosure.hpp"

#include <croft/rules/building.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/clearing.hpp>
#include <croft/rules/hands.hpp>
#include <croft/rules/hearths.hpp>
#include <croft/rules/rot.hpp>
#include <croft/rules/sense_checks.hpp>

namespace croft {
namespace {

/// A blueprint that waits to stand is looked at again after this many ticks, and one more for each so many cells that
/// it took to say why.
constexpr Tick least_wait = 8;
constexpr std::int64_t cells_per_tick = 32;

struct Site {
    KindId kind;
    int labour = 0;
    Tick next_look = -1; ///< once it has had its labour
    int looks = 0;

    void fields(auto& visit) {
        visit("kind", kind);
        visit("labour", labour);
        visit("next_look", next_look);
        visit("looks", looks);
    }
};

class Blueprints {
public:
    Blueprints(Setup& setup, Buildings& buildings)
        : world_(setup.world()), things_(world_.things()), buildings_(buildings), carrying_(setup.needed<Carrying>()),
          clearing_(setup.needed<Clearing>()), user_(clearing_.add_user()),
          blueprint_(world_.content().kind_needed_by("building", "blueprint")), sites_(setup.component<Site>("sites")),
          deliveries_(
              setup, "deliver", 3, [this] { return sites_.size() == 0; }, [this](Cell cell) { return demand_at(cell); },
              Form::site, Scope::local),
          build_(world_.work(), world_.map(), labour()) {
        if (const Kind& kind = world_.content()[blueprint_]; kind.form != Form::site) {
            kind.keys.fail("\"blueprint\" must stay a site");
        }
        step_out_ = world_.work().add_action(
            {.name = "step out",
             .perform = [](const Turn&) { return Outcome::done(); },
             .describe = [](const Step& step) { return concat("get out of the way of a wall, to ", step.place.cell); },
             .scope = Scope::local});
        setup.order<Build>([this](const Build& order) { return lay_out(order); });
        sites_.allow_late_snapshots();
        setup.preview_whole<Build>([this](const Build& order) { return preview(order); });
        setup.details([this](ThingId thing, std::vector<Detail>& details) {
            if (sites_.find(thing) != nullptr) {
                details.push_back({.name = "plan", .text = kind_of(thing).name});
            }
        });
        setup.order<Cancel>([this](const Cancel& order) {
            order.area.each([&](Cell cell) { cancel(cell); });
            return Result<>{};
        });
        const auto leaves_a_gap = [this](const Change& change) {
            return change.kind == blueprint_ || doors_to_come_.contains(change.cell);
        };
        setup.on_change({.kinds = {Form::site, Form::fixture}, .what = {Change::What::ended}, .when = leaves_a_gap},
                        [this](const Change& change) { follow_end(change); });
        setup.on_touch(
            {.kinds = all_but_creatures()}, [this](Cell cell) { return is_untidy(cell); },
            [this](Cell cell) { tidy(cell); });
        setup.system(Phase::late, [this] { raise_due(); });
        setup.explain_cell([this](Cell cell) { return explain(cell); });
        setup.explain_thing(
            [this](ThingId thing) { return things_.kind_id(thing) == blueprint_ ? explain(things_.cell(thing)) : ""; });
        Uses::add(setup, 4, [this](ThingId, const Use& order) { return build_.job_at(order.aim); });
    }

    void fields(Visitor& visit) {
        visit("looks", looks_);
        visit("planned_walls", planned_walls_);
        visit("doors_to_come", doors_to_come_);
        visit("door_planners", door_planners_);
        if (visit.loading()) {
            for (const auto& [cell, door] : doors_to_come_) {
                require(door && buildings_.design(door) != nullptr, "a door is no building");
            }
            require(std::cmp_equal(sites_.size(), things_.ledger().balance(blueprint_)), "a blueprint has no site");
            sites_.each([&](ThingId thing, const Site& site) {
                require(things_.kind_id(thing) == blueprint_ && site.kind && buildings_.design(site.kind) != nullptr,
                        "a site is for no building");
            });
            for (const auto& [look, present] : looks_) {
                require(!things_.alive(look.second) || sites_.find(look.second) != nullptr, "a look is at no site");
            }
        }
    }

private:
    static KindTest all_but_creatures() { return {Form::item, Form::fixture, Form::floor, Form::site}; }
    ThingId blueprint_at(Cell cell) const {
        const ThingId site = things_.at(cell, Form::site);
        return site && things_.kind_id(site) == blueprint_ ? site : ThingId{};
    }
    const Site& site_of(ThingId blueprint) const { return *std::as_const(sites_).find(blueprint); }
    const Design& design_of(ThingId blueprint) const { return *buildings_.design(site_of(blueprint).kind); }
    const Kind& kind_of(ThingId blueprint) const { return world_.content()[site_of(blueprint).kind]; }
    /// Whether the ground is open, with no building on it, and no plant of another faction's.
    bool can_stand(const Kind& kind, Area area, FactionId faction) const {
        bool room = world_.size().contains(area.max);
        area.each([&](Cell cell) {
            room = room && world_.map().open(cell, any_walker) && !buildings_.at(cell, kind.form);
            if (const ThingId standing = room ? things_.at(cell, kind.form) : ThingId{}) {
                room = may_use(faction, things_.owner(standing));
            }
        });
        return room;
    }

    /// A door of one cell takes the place of a wall of one cell, planned or built, of its own faction.
    bool replaces_wall(KindId kind, Cell cell) const {
        if (world_.content()[kind].cover.barrier != Barrier::door || world_.content()[kind].is_large()) {
            return false;
        }
        ThingId wall = planned_walls_[cell] ? blueprint_at(cell) : ThingId{};
        if (world_.map().cover(cell).barrier == Barrier::wall) {
            wall = buildings_.at(cell, Form::fixture);
        }
        return wall && things_.area(wall).cell_count() == 1 && may_use(world_.faction(), things_.owner(wall));
    }

    /// The first thing on a site's cells that `find` gives. Nothing is in the way of a floor.
    ThingId in_the_way_of(ThingId blueprint, ThingId (Clearing::*find)(Cell) const) const {
        ThingId found;
        things_.area(blueprint).each([&](Cell cell) {
            if (!found && kind_of(blueprint).form != Form::floor) {
                found = (clearing_.*find)(cell);
            }
        });
        return found;
    }

    /// The cells of the building that an order would put on a cell of its area.
    Area plot_of(const Build& order, Cell cell) const {
        const Area first = area_of(world_.content()[order.kind].size, order.area.min, order.turn);
        const Cell offset = cell - order.area.min;
        return first.moved({offset.x - offset.x % first.width(), offset.y - offset.y % first.height()});
    }

    Making making_of(const Build& order) const {
        return {.owner = world_.faction(), .turn = order.turn, .size = world_.content()[order.kind].size};
    }

    bool has_room(const Build& order, Area plot) const {
        return can_stand(world_.content()[order.kind], plot, world_.faction()) &&
               things_.fits(blueprint_, plot.min, making_of(order));
    }

    std::string_view foresee(const Build& order, Cell cell, std::vector<Amount>& cost) const {
        const Area plot = plot_of(order, cell);
        if (cell == plot.min) {
            cost = buildings_.design(order.kind)->items;
        }
        return has_room(order, plot) || replaces_wall(order.kind, cell) ? ""
                                                                        : "the cell is blocked, built on or planned";
    }

    /// What would catch fire if a kind stood on a plot, counting what is planned beside it. Empty if nothing would.
    std::string fire_risk(KindId kind, Area plot) const {
        std::string risk = hearths_.fire_risk(kind, plot);
        things_.each_near(plot, Hearths::reach, [&](ThingId thing) {
            const Site* site = std::as_const(sites_).find(thing);
            if (!risk.empty() || site == nullptr || !things_.is_open_to_view(things_.owner(thing))) {
                return;
            }
            const std::string planned = concat("the ", kind_of(thing).name, " planned at ", things_.cell(thing));
            if (hearths_.kinds().contains(kind) && hearths_.catches_fire(site->kind)) {
                risk = concat("it would set ", planned, " alight");
            } else if (hearths_.kinds().contains(site->kind) && hearths_.catches_fire(kind)) {
                risk = concat(planned, " would set it alight");
            }
        });
        return risk;
    }

    /// A fire matters more than a cell that is passed over, but it does not stop the order.
    Preview preview(const Build& order) const {
        std::string risk;
        Preview preview = Setup::preview_of(order.area, [&](Cell cell, std::vector<Amount>& cost) {
            const std::string_view why_not = foresee(order, cell, cost);
            if (const Area plot = plot_of(order, cell); why_not.empty() && risk.empty() && cell == plot.min) {
                risk = fire_risk(order.kind, plot);
            }
            return why_not;
        });
        if (!risk.empty()) {
            preview.objection = "it would start a fire: " + risk;
        }
        return preview;
    }

    Demand demand_at(Cell cell) const {
        const ThingId blueprint = blueprint_at(cell);
        return blueprint ? Demand{blueprint, design_of(blueprint).items} : Demand{};
    }

    ChoreDef labour() {
        const auto possible = [this](Cell cell) {
            const ThingId blueprint = blueprint_at(cell);
            return blueprint && site_of(blueprint).labour < design_of(blueprint).labour &&
                   deliveries_.missing(cell).empty() && !in_the_way_of(blueprint, &Clearing::obstruction);
        };
        const auto hammer = [this](const Turn& turn) {
            const ThingId blueprint = blueprint_at(turn.cell());
            Outcome outcome = turn.labour_on(sites_[blueprint].labour, design_of(blueprint).labour);
            if (outcome.is_done()) {
                world_.serially([this, blueprint] {
                    if (things_.alive(blueprint)) {
                        look_at(blueprint, world_.tick());
                    }
                });
            }
            return outcome;
        };
        const auto describe = [this](Cell cell) {
            return concat("build the ", blueprint_at(cell) ? kind_of(blueprint_at(cell)).name : "site", " at ", cell);
        };
        return {.name = "build",
                .priority = 3,
                .dormant = [this] { return sites_.size() == 0; },
                .ordered = [](Cell) { return true; },
                .possible = possible,
                .perform = hammer,
                .describe = describe,
                .skill = "building",
                .is_for = [this](Cell cell,
                                 FactionId faction) { return may_use(faction, things_.owner(blueprint_at(cell))); },
                .corner = [this](Cell cell) { return things_.corner_at(cell, Form::site); },
                .scope = Scope::local,
                .depends_on = Interest{.kinds = {Form::item, Form::fixture}},
                .only_on = Form::site};
    }

    /// Says whether the door must wait for a wall to be taken down.
    bool make_way_for_door(KindId door, Cell cell) {
        if (const ThingId planned = blueprint_at(cell)) {
            things_.destroy(planned, "cancelled");
        }
        if (world_.map().cover(cell).barrier != Barrier::wall) {
            return false;
        }
        or_throw(world_.apply(Deconstruct{Area::of(cell)}));
        doors_to_come_[cell] = door;
        door_planners_.erase(cell);
        if (world_.faction() != first_faction) {
            door_planners_[cell] = world_.faction();
        }
        return true;
    }

    void plan_at(const Build& order, Area plot) {
        const Kind& kind = world_.content()[order.kind];
        const auto ground = kind.form == Form::floor ? Clearing::Ground::free : Clearing::Ground::to_clear;
        sites_[things_.create(blueprint_, plot.min, 1, "planned", making_of(order))].kind = order.kind;
        plot.each([&](Cell cell) {
            clearing_.set(user_, cell, ground, world_.faction());
            planned_walls_.edit(cell) = kind.cover.barrier == Barrier::wall;
        });
    }

    /// Whether a wall is ordered where the faction has a wall or a door, planned or built, as when rooms share a side.
    bool is_there_already(KindId kind, Cell cell) const {
        const ThingId planned = blueprint_at(cell);
        const ThingId there = planned ? planned : buildings_.at(cell, Form::fixture);
        if (!there || world_.content()[kind].cover.barrier != Barrier::wall) {
            return false;
        }
        const Kind& what = planned ? kind_of(planned) : things_.kind(there);
        return what.cover.barrier != Barrier::none && !what.is_large() &&
               may_use(world_.faction(), things_.owner(there));
    }

    Result<> lay_out(const Build& order) {
        if (things_.size() + order.area.cell_count() > max_things) {
            return refuse(concat("blueprints for ", order.area, " would pass the limit of ", max_things, " things"));
        }
        bool any = false;
        order.area.each([&](Cell cell) {
            const Area plot = plot_of(order, cell);
            if (replaces_wall(order.kind, cell) && make_way_for_door(order.kind, cell)) {
                any = true;
            } else if (cell == plot.min && has_room(order, plot)) {
                plan_at(order, plot);
                any = true;
            } else {
                any = any || is_there_already(order.kind, cell);
            }
        });
        if (!any) {
            return refuse(concat("no cell of ", order.area, " has room for a ", world_.content()[order.kind].name,
                                 ": each is blocked, built on or planned"));
        }
        for (const Amount item : buildings_.design(order.kind)->items) {
            carrying_.track(item.kind);
        }
        return {};
    }

    FactionId door_planner(Cell cell) const {
        return door_planners_.contains(cell) ? door_planners_.at(cell) : first_faction;
    }

    void cancel(Cell cell) {
        if (const ThingId blueprint = blueprint_at(cell);
            blueprint && may_use(world_.faction(), things_.owner(blueprint))) {
            things_.destroy(blueprint, "cancelled");
        }
        if (!doors_to_come_.empty() && door_planner(cell) == world_.faction()) {
            doors_to_come_.erase(cell);
            door_planners_.erase(cell);
        }
    }

    void follow_end(const Change& change) {
        if (change.kind == blueprint_) {
            change.area().each([&](Cell cell) {
                if (!blueprint_at(cell)) {
                    clearing_.set(user_, cell, Clearing::Ground::free);
                    planned_walls_.edit(cell) = false;
                }
            });
        }
        if (doors_to_come_.contains(change.cell) && !things_.at(change.cell, Form::fixture)) {
            const auto acting = world_.acting_for(door_planner(change.cell));
            door_planners_.erase(change.cell);
            std::ignore = lay_out({doors_to_come_.extract(change.cell).mapped(), Area::of(change.cell)});
        }
    }

    bool is_built_over(ThingId blueprint, Cell cell) const {
        return !can_stand(kind_of(blueprint), Area::of(cell), things_.owner(blueprint));
    }
    /// Such as what a delivered item has rotted into.
    bool is_useless_to(ThingId blueprint, ThingId item) const {
        return !std::ranges::contains(design_of(blueprint).items, things_.kind_id(item), &Amount::kind);
    }

    bool is_untidy(Cell cell) const {
        const ThingId blueprint = blueprint_at(cell);
        return blueprint && (is_built_over(blueprint, cell) ||
                             std::ranges::any_of(things_.held_by(blueprint),
                                                 [&](ThingId item) { return is_useless_to(blueprint, item); }));
    }

    void tidy(Cell cell) {
        const ThingId blueprint = blueprint_at(cell);
        if (blueprint && is_built_over(blueprint, cell)) {
            things_.destroy(blueprint, "built over");
        } else if (blueprint) {
            for (const ThingId item : things_.cargo(blueprint)) {
                if (is_useless_to(blueprint, item)) {
                    things_.put_down(item, things_.count(item), cell);
                }
            }
        }
    }

    void look_at(ThingId blueprint, Tick tick) {
        Site& site = sites_[blueprint];
        looks_.erase({site.next_look, blueprint});
        site.next_look = tick;
        looks_[{tick, blueprint}] = true;
    }

    Hindrance hindrance(ThingId blueprint) const {
        const Cell cell = things_.cell(blueprint);
        if (!deliveries_.missing(cell).empty()) {
            return {"some of its materials are gone"};
        }
        if (const ThingId litter = in_the_way_of(blueprint, &Clearing::litter)) {
            return {things_.describe(litter) + " must be cleared away"};
        }
        return kind_of(blueprint).cover.barrier == Barrier::wall
                   ? hindrance_to_wall(world_, deliveries_, planned_walls_, blueprint)
                   : Hindrance{};
    }

    void raise_due() {
        while (!looks_.empty() && looks_.begin()->first.first <= world_.tick()) {
            const ThingId blueprint = looks_.extract(looks_.begin()).key().second;
            if (!things_.alive(blueprint)) {
                continue;
            }
            const Hindrance found = hindrance(blueprint);
            if (found.reason.empty()) {
                raise(blueprint);
            } else {
                // One that has waited long is looked at less often.
                look_at(blueprint, world_.tick() + least_wait + std::min(sites_[blueprint].looks++, 56) +
                                       found.cells / cells_per_tick);
            }
            for (const auto& [pawn, refuge] : found.to_send) {
                world_.work().assign(pawn, {.steps = {{.action = step_out_, .place = {refuge}}}});
            }
            world_.settle();
        }
    }

    void raise(ThingId blueprint) {
        const Area area = things_.area(blueprint);
        const KindId kind = sites_[blueprint].kind;
        const Making making{.owner = things_.owner(blueprint), .turn = things_.turn(blueprint)};
        const int fresh = use_up_cargo(world_, blueprint, "built");
        things_.destroy(blueprint, "built");
        area.each([&](Cell cell) {
            if (const ThingId plant = things_.at(cell, world_.content()[kind].form)) {
                things_.destroy(plant, "built over");
            }
        });
        buildings_.note_materials(things_.create(kind, area.min, 1, "built", making), fresh);
        area.grown(1).clipped(world_.size().area()).each([&](Cell cell) {
            if (const ThingId beside = blueprint_at(cell); beside && sites_[beside].next_look > world_.tick()) {
                look_at(beside, world_.tick() + 1);
            }
        });
    }

    std::string explain(Cell cell) const {
        const ThingId blueprint = blueprint_at(cell);
        if (blueprint && !things_.is_open_to_view(things_.owner(blueprint))) {
            return "";
        }
        if (!blueprint) {
            return doors_to_come_.contains(cell) && things_.is_open_to_view(door_planner(cell))
                       ? concat("a ", world_.content()[doors_to_come_.at(cell)].name, " is to take the wall's place")
                       : "";
        }
        std::string state = deliveries_.why(cell) + build_.why(cell);
        if (state.empty()) {
            const auto acting = world_.acting_for(things_.owner(blueprint));
            state = hindrance(blueprint).reason;
            state = state.empty() ? "it is about to stand" : "it waits, as " + state;
        }
        const int percent = static_cast<int>(
            std::min<std::int64_t>(std::int64_t{100} * site_of(blueprint).labour / design_of(blueprint).labour, 100));
        return concat("a ", kind_of(blueprint).name, ", ", percent, "% built; ", state);
    }

    World& world_;
    Things& things_;
    Buildings& buildings_;
    Carrying& carrying_;
    Clearing& clearing_;
    Clearing::User user_;
    KindId blueprint_;
    Pool<Site>& sites_;
    Hearths hearths_{world_};
    std::map<std::pair<Tick, ThingId>, bool> looks_;
    CellGrid<bool> planned_walls_{world_.size()};
    std::map<Cell, KindId> doors_to_come_;    ///< once the walls there are down
    std::map<Cell, FactionId> door_planners_; ///< of those, where that is not the first faction
    Deliveries deliveries_;
    Chore build_;
    ActionId step_out_;
};

} // namespace

std::optional<Objection> Build::check(const Content& content) const {
    Keys buildings;
    for (const Kind& each : content.kinds()) {
        const Value* build = each.keys.find("build");
        if (build != nullptr && build->is_table()) {
            buildings.push_back(each.name);
        }
    }
    if (!std::ranges::contains(buildings, content[kind].name)) {
        return Objection{"kind", unknown_name("building", content[kind].name, buildings)};
    }
    return outside("turn", turn, 0, 3);
}

Rule building_rule() {
    return {.name = "building",
            .needs = {"carrying"},
            .keys = {.thing = {"build"}, .mentions = {{.path = "thing.*.build.items", .needs_all = "thing.*.build"}}},
            .content = built_in_content("building"),
            .install =
                [](Setup& setup) {
                    setup.state<Blueprints>("blueprints", setup, setup.state<Buildings>("buildings", setup));
                    watch_sites(setup);
                },
            .after = {"hands"}};
}

} // namespace croft
