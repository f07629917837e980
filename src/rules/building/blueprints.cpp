#include "buildings.hpp"
#include "enclosure.hpp"

#include <croft/rules/building.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/clearing.hpp>
#include <croft/rules/hands.hpp>
#include <croft/rules/rot.hpp>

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
              setup, "deliver", 3, [this] { return sites_.size() == 0; },
              [this](Cell cell) { return demand_at(cell); }),
          build_(world_.work(), world_.map(), labour()) {
        if (const Kind& kind = world_.content()[blueprint_]; kind.form != Form::site) {
            kind.keys.fail("\"blueprint\" must stay a site");
        }
        step_out_ = world_.work().add_action(
            {"step out", [](const Turn&) { return Outcome::done(); },
             [](const Step& step) { return concat("get out of the way of a wall, to ", step.place.cell); }});
        setup.order<Build>([this](const Build& order) { return lay_out(order); });
        setup.preview<Build>([this](const Build& order, Cell cell, std::vector<Amount>& cost) {
            cost = buildings_.design(order.kind)->items;
            return (can_stand(world_.content()[order.kind], cell) && things_.fits(blueprint_, cell)) ||
                           replaces_wall(order.kind, cell)
                       ? ""
                       : "the cell is blocked, built on or planned";
        });
        setup.details([this](ThingId thing, std::vector<Detail>& details) {
            if (sites_.find(thing) != nullptr) {
                details.push_back({.name = "plan", .text = kind_of(thing).name});
            }
        });
        setup.order<Cancel>([this](const Cancel& order) {
            order.area.each([&](Cell cell) {
                remove(cell, "cancelled");
                doors_to_come_.erase(cell);
            });
            return Result<>{};
        });
        setup.on_change([this](const Change& change) {
            if (change.kind == blueprint_ && change.what == Change::What::ended && !blueprint_at(change.cell)) {
                clearing_.set(user_, change.cell, Clearing::Ground::free);
                planned_walls_.edit(change.cell) = false;
            }
            if (change.what == Change::What::ended && doors_to_come_.contains(change.cell) &&
                !things_.at(change.cell, Form::fixture)) {
                std::ignore = lay_out({doors_to_come_.extract(change.cell).mapped(), Area::of(change.cell)});
            }
        });
        setup.on_touch([this](Cell cell) { tidy(cell); });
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
    ThingId blueprint_at(Cell cell) const {
        return sites_.size() > 0 ? things_.from_key(things_.index().first_at(cell, blueprint_.index)) : ThingId{};
    }
    const Design& design_of(ThingId blueprint) const { return *buildings_.design(sites_.find(blueprint)->kind); }
    const Kind& kind_of(ThingId blueprint) const { return world_.content()[sites_.find(blueprint)->kind]; }
    bool can_stand(const Kind& kind, Cell cell) const {
        return world_.map().open(cell, Way::colonist) && !buildings_.at(cell, kind.form);
    }

    /// A door takes the place of a wall, planned or built.
    bool replaces_wall(KindId kind, Cell cell) const {
        const bool built = buildings_.at(cell, Form::fixture) && world_.map().cover(cell).barrier == Barrier::wall;
        return world_.content()[kind].cover.barrier == Barrier::door && (built || planned_walls_[cell]);
    }

    Demand demand_at(Cell cell) const {
        const ThingId blueprint = blueprint_at(cell);
        return blueprint ? Demand{blueprint, design_of(blueprint).items} : Demand{};
    }

    ChoreDef labour() {
        const auto possible = [this](Cell cell) {
            const ThingId blueprint = blueprint_at(cell);
            return blueprint && sites_.find(blueprint)->labour < design_of(blueprint).labour &&
                   deliveries_.missing(cell).empty() &&
                   (kind_of(blueprint).form == Form::floor || !clearing_.obstruction(cell));
        };
        const auto hammer = [this](const Turn& turn) {
            const ThingId blueprint = blueprint_at(turn.cell());
            const Outcome outcome = turn.labour_on(sites_[blueprint].labour, design_of(blueprint).labour);
            if (outcome.is_done()) {
                look_at(blueprint, world_.tick());
            }
            return outcome;
        };
        const auto describe = [this](Cell cell) {
            return concat("build the ", blueprint_at(cell) ? kind_of(blueprint_at(cell)).name : "site", " at ", cell);
        };
        return {"build",
                3,
                [this] { return sites_.size() == 0; },
                [](Cell) { return true; },
                possible,
                hammer,
                describe,
                {},
                "building"};
    }

    Result<> lay_out(const Build& order) {
        const Kind& kind = world_.content()[order.kind];
        if (things_.size() + order.area.cell_count() > max_things) {
            return refuse(concat("blueprints for ", order.area, " would pass the limit of ", max_things, " things"));
        }
        bool any = false;
        order.area.each([&](Cell cell) {
            if (replaces_wall(order.kind, cell)) {
                remove(cell, "cancelled");
                if (!can_stand(kind, cell) && world_.map().cover(cell).barrier == Barrier::wall) {
                    or_throw(world_.apply(Deconstruct{Area::of(cell)}));
                    doors_to_come_[cell] = order.kind;
                    any = true;
                }
            }
            if (can_stand(kind, cell) && things_.fits(blueprint_, cell)) {
                sites_[things_.create(blueprint_, cell, 1, "planned")].kind = order.kind;
                clearing_.set(user_, cell,
                              kind.form == Form::floor ? Clearing::Ground::free : Clearing::Ground::to_clear);
                planned_walls_.edit(cell) = kind.cover.barrier == Barrier::wall;
                any = true;
            }
        });
        if (!any) {
            return refuse(concat("no cell of ", order.area, " has room for a ", kind.name,
                                 ": each is blocked, built on or planned"));
        }
        for (const Amount item : buildings_.design(order.kind)->items) {
            carrying_.track(item.kind);
        }
        return {};
    }

    void remove(Cell cell, Cause cause) {
        if (const ThingId blueprint = blueprint_at(cell)) {
            things_.destroy(blueprint, cause);
        }
    }

    void tidy(Cell cell) {
        const ThingId blueprint = blueprint_at(cell);
        if (blueprint && !can_stand(kind_of(blueprint), cell)) {
            remove(cell, "built over");
        } else if (blueprint) {
            // Such as what a delivered item has rotted into.
            for (const ThingId item : things_.cargo(blueprint)) {
                if (!std::ranges::contains(design_of(blueprint).items, things_.kind_id(item), &Amount::kind)) {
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
        if (const ThingId litter = kind_of(blueprint).form == Form::floor ? ThingId{} : clearing_.litter(cell)) {
            return {things_.describe(litter) + " must be cleared away"};
        }
        return kind_of(blueprint).cover.barrier == Barrier::wall
                   ? hindrance_to_wall(world_, deliveries_, planned_walls_, cell)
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
        const Cell cell = things_.cell(blueprint);
        const KindId kind = sites_[blueprint].kind;
        const int fresh = use_up_cargo(world_, blueprint, "built");
        things_.destroy(blueprint, "built");
        if (const ThingId plant = things_.at(cell, world_.content()[kind].form)) {
            things_.destroy(plant, "built over");
        }
        buildings_.note_materials(things_.create(kind, cell, 1, "built"), fresh);
        for (const Cell offset : offsets) {
            const ThingId beside = world_.size().contains(cell + offset) ? blueprint_at(cell + offset) : ThingId{};
            if (beside && sites_[beside].next_look > world_.tick()) {
                look_at(beside, world_.tick() + 1);
            }
        }
    }

    std::string explain(Cell cell) const {
        const ThingId blueprint = blueprint_at(cell);
        if (!blueprint) {
            return doors_to_come_.contains(cell)
                       ? concat("a ", world_.content()[doors_to_come_.at(cell)].name, " is to take the wall's place")
                       : "";
        }
        std::string state = deliveries_.why(cell) + build_.why(cell);
        if (state.empty()) {
            state = hindrance(blueprint).reason;
            state = state.empty() ? "it is about to stand" : "it waits, as " + state;
        }
        const int percent = static_cast<int>(std::min<std::int64_t>(
            std::int64_t{100} * sites_.find(blueprint)->labour / design_of(blueprint).labour, 100));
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
    std::map<std::pair<Tick, ThingId>, bool> looks_;
    CellGrid<bool> planned_walls_{world_.size()};
    std::map<Cell, KindId> doors_to_come_; ///< once the walls there are down
    Deliveries deliveries_;
    Chore build_;
    ActionId step_out_;
};

} // namespace

std::optional<Objection> Build::check(const Content& content) const {
    Keys buildings;
    for (const Kind& each : content.kinds()) {
        const Value* build = each.keys.find("build");
        buildings.insert(buildings.end(), build != nullptr && build->is_table() ? 1 : 0, each.name);
    }
    if (!std::ranges::contains(buildings, content[kind].name)) {
        return Objection{"kind", unknown_name("building", content[kind].name, buildings)};
    }
    return std::nullopt;
}

Rule building_rule() {
    return {.name = "building",
            .needs = {"carrying"},
            .keys = {.thing = {"build"}, .mentions = {{.path = "thing.*.build.items", .needs_all = "thing.*.build"}}},
            .content = built_in_content("building"),
            .install =
                [](Setup& setup) {
                    setup.state<Blueprints>("blueprints", setup, setup.state<Buildings>("buildings", setup));
                },
            .after = {"hands"}};
}

} // namespace croft
