#include "buildings.hpp"

#include <croft/rules/building.hpp>
#include <croft/rules/hands.hpp>
#include <croft/rules/rot.hpp>

namespace croft {
namespace {

/// How long a building must go unharmed: several blows' time.
constexpr Tick calm_ticks = 40;

} // namespace

Buildings::Buildings(Setup& setup)
    : world_(setup.world()), things_(world_.things()), stale_materials_(setup.component<int>("materials")),
      repair_(world_.work(), world_.map(), repairing()), take_down_(world_.work(), world_.map(), taking_down()) {
    designs_ = world_.content().read_each<Design>("build", [&](const Value& value, const Kind& kind) {
        if (kind.form != Form::fixture && kind.form != Form::floor) {
            value.fail(concat(in_quotes(kind.name), " cannot be built: it is an item or a creature"));
        }
        const Value* items = value.allow({"items", "labour"}).find("items");
        return Design{items != nullptr ? world_.content().amounts(*items) : std::vector<Amount>{},
                      value.at("labour").number(1, max_ticks)};
    });
    stale_materials_.allow_late_snapshots();
    const HookUse for_buildings{
        .name = "building", .scope = Scope::local, .kinds = [this](KindId kind) { return design(kind) != nullptr; }};
    const auto drop_materials = [this](ThingId building, std::vector<Amount>& drops) {
        if (things_.kind(building).keys.find("drops") == nullptr) {
            drops.append_range(design(things_.kind_id(building))->items);
        }
    };
    things_.adjust_drops(drop_materials, for_buildings);
    things_.on_products([this](ThingId thing) { return no_fresher_than(world_, freshness_of_materials(thing)); },
                        for_buildings);

    setup.order<Deconstruct>([this](const Deconstruct& order) {
        order.area.each([&](Cell cell) {
            if (const ThingId building = own_at(cell)) {
                const Cell corner = things_.cell(building);
                unmark(corner);
                marked_[corner] = building;
                if (world_.faction() != first_faction) {
                    markers_[corner] = world_.faction();
                }
                world_.work().touch(cell);
            }
        });
        return Result<>{};
    });
    setup.mark("deconstruct", [this](Cell cell) {
        const Cell corner = corner_at(cell);
        return things_.acting() ? is_marked_by(corner, things_.acting()) : marked_.contains(corner);
    });
    setup.preview<Deconstruct>([this](const Deconstruct&, Cell cell, std::vector<Amount>&) {
        return own_at(cell) ? "" : "there is no building";
    });
    setup.order<Cancel>([this](const Cancel& order) {
        order.area.each([&](Cell cell) {
            if (is_marked_by(corner_at(cell), world_.faction())) {
                unmark(corner_at(cell));
                take_down_.abort(cell, "the order was cancelled");
                world_.work().touch(cell);
            }
        });
        return Result<>{};
    });
    setup.on_change({.kinds = KindSet(things_, "build")}, [this](const Change& change) { follow(change); });
    setup.system(Phase::late, [this] { look_for_calm(); });
    setup.explain_cell([this](Cell cell) { return explain(cell); });
    setup.explain_thing([this](ThingId thing) {
        return design(things_.kind_id(thing)) != nullptr ? explain(things_.cell(thing)) : "";
    });
    setup.source([this](KindId wanted, Cell) { return source_of(wanted); });
    Uses::add(setup, 4, [this](ThingId, const Use& order) {
        return take_down_.job_at(order.aim).or_else([&] { return repair_.job_at(order.aim); });
    });
}

ThingId Buildings::at(Cell cell, Form form) const {
    const ThingId thing = things_.at(cell, form);
    return thing && design(things_.kind_id(thing)) != nullptr ? thing : ThingId{};
}

std::optional<ChainLink> Buildings::source_of(KindId wanted) const {
    if (design(wanted) == nullptr) {
        return std::nullopt;
    }
    const std::string& name = world_.content()[wanted].name;
    ChainLink link{.text = concat("a ", name, " has to be built"),
                   .remedy = R"(do = "build", kind = )" + toml_text(name),
                   .remedy_text = "build a " + name};
    for (const Amount item : design(wanted)->items) {
        if (!link.lacks && things_.usable_units(item.kind, world_.faction()) < item.count) {
            link.lacks = item.kind;
            link.text += ", and there is too little " + world_.content()[item.kind].name;
        }
    }
    return link;
}

ThingId Buildings::own_at(Cell cell) const {
    const ThingId building = at(cell, Form::fixture) ? at(cell, Form::fixture) : at(cell, Form::floor);
    return building && may_use(world_.faction(), things_.owner(building)) ? building : ThingId{};
}

Cell Buildings::corner_at(Cell cell) const {
    if (!things_.any_large()) {
        return cell;
    }
    return things_.corner_at(cell, at(cell, Form::fixture) ? Form::fixture : Form::floor);
}

bool Buildings::is_marked_by(Cell corner, FactionId faction) const {
    return marked_.contains(corner) && faction == (markers_.contains(corner) ? markers_.at(corner) : first_faction);
}

void Buildings::unmark(Cell corner) {
    marked_.erase(corner);
    markers_.erase(corner);
}

void Buildings::note_materials(ThingId building, int fresh) {
    if (fresh < wholly_fresh) {
        stale_materials_[building] = fresh;
        limit_freshness(world_, building, fresh);
    }
}

int Buildings::freshness_of_materials(ThingId building) const {
    const int* fresh = std::as_const(stale_materials_).find(building);
    return fresh != nullptr ? std::max(*fresh, 0) : wholly_fresh;
}

ThingId Buildings::wounded_at(Cell cell) const {
    for (const Form form : {Form::fixture, Form::floor}) {
        if (const ThingId building = at(cell, form);
            building && things_.health(building) < things_.kind(building).health) {
            return building;
        }
    }
    return {};
}

ThingId Buildings::marked_at(Cell cell) const {
    const ThingId* mark = marked_.find(cell);
    return mark != nullptr && things_.alive(*mark) ? *mark : ThingId{};
}

void Buildings::follow(const Change& change) {

    if (!wounded_at(change.cell)) {
        wounded_.erase(change.cell);
    } else if (!wounded_.contains(change.cell)) {
        wait_for_calm(change.cell);
    }
    const ThingId marked = marked_at(change.cell);
    if (!marked || things_.cell(marked) != change.cell ||
        (marked == change.thing && change.what == Change::What::reowned)) {
        unmark(change.cell);
    }
}

/// That of the fixture and the floor together.
int Buildings::health_at(Cell corner) const {
    int health = 0;
    for (const Form form : {Form::fixture, Form::floor}) {
        if (const ThingId building = at(corner, form)) {
            health += things_.health(building);
        }
    }
    return health;
}

void Buildings::wait_for_calm(Cell corner) {
    wounded_[corner] = false;
    calm_at_[{world_.tick() + calm_ticks, corner}] = health_at(corner);
    world_.work().touch(corner);
}

void Buildings::look_for_calm() {
    while (!calm_at_.empty() && calm_at_.begin()->first.first <= world_.tick()) {
        const auto look = calm_at_.extract(calm_at_.begin());
        const Cell corner = look.key().second;
        if (!awaits_calm(corner)) {
            continue;
        }
        if (health_at(corner) < look.mapped()) {
            wait_for_calm(corner);
        } else {
            wounded_[corner] = true;
            world_.work().touch(corner);
        }
    }
}

/// The turn's progress is the health that it last left the building with.
Outcome Buildings::mend(const Turn& turn) {
    const Cell corner = corner_at(turn.cell());
    // One who was sent by hand stands by meanwhile. Anyone else loses the job, as it is no longer ordered.
    if (health_at(corner) < turn.progress) {
        world_.serially([this, corner] {
            if (wounded_at(corner) && !awaits_calm(corner)) {
                wait_for_calm(corner);
            }
        });
    } else if (!awaits_calm(corner)) {
        things_.damage(wounded_at(corner), -turn.effort);
    }
    turn.progress = health_at(corner);
    return wounded_at(corner) ? Outcome::working() : Outcome::done();
}

std::string Buildings::explain(Cell cell) const {
    const Cell corner = corner_at(cell);
    if (const ThingId wounded = wounded_at(corner); wounded && awaits_calm(corner) && !marked_.contains(corner) &&
                                                    things_.is_open_to_view(things_.owner(wounded))) {
        return "it has just been damaged, and is to be repaired once that stops";
    }
    return take_down_.why(cell) + repair_.why(cell);
}

ChoreDef Buildings::repairing() {
    return {
        .name = "repair",
        .priority = 5,
        .dormant = [this] { return wounded_.empty(); },
        .ordered =
            [this](Cell cell) { return wounded_.contains(cell) && wounded_.at(cell) && !marked_.contains(cell); },
        .possible = [this](Cell cell) { return static_cast<bool>(wounded_at(cell)); },
        .perform = [this](const Turn& turn) { return mend(turn); },
        .describe = [](Cell cell) { return concat("repair the building at ", cell); },
        .skill = "building",
        .is_for = [this](Cell cell, FactionId faction) { return may_use(faction, things_.owner(wounded_at(cell))); },
        .corner = [this](Cell cell) { return corner_at(cell); },
        .scope = Scope::local,
        .only_on = KindSet(things_, "build")};
}

ChoreDef Buildings::taking_down() {
    const auto is_marked = [this](Cell cell) { return static_cast<bool>(marked_at(cell)); };
    const auto take_down = [this](const Turn& turn) {
        const ThingId building = marked_at(corner_at(turn.cell()));
        const Design& made_of = *design(things_.kind_id(building));
        const int labour = std::min((made_of.labour + 1) / 2, spell_of_labour);
        if (Outcome going_on = turn.labour_for(labour); !going_on.is_done()) {
            return going_on;
        }
        things_.turn_into(building, made_of.items, "taken down");
        return Outcome::done();
    };
    return {.name = "deconstruct",
            .priority = 3,
            .dormant = [this] { return marked_.empty(); },
            .ordered = is_marked,
            .possible = is_marked,
            .perform = take_down,
            .describe = [](Cell cell) { return concat("take down the building at ", cell); },
            .is_for = std::bind_front(&Buildings::is_marked_by, this),
            .corner = [this](Cell cell) { return corner_at(cell); },
            .scope = Scope::local,
            .only_on = KindSet(things_, "build")};
}

void Buildings::fields(Visitor& visit) {
    wounded_.visit_as("wounded", visit);
    visit("calm_at", calm_at_);
    marked_.visit_as("marked", visit);
    visit("markers", markers_);
}

} // namespace croft
